//! A fumen as openers. Its pieces may be placed page by page, or painted in their colours.

use super::stage::{FULL_ROW, Place, Stage};
use super::{Opener, diagram};
use crate::bot::Field;
use crate::engine::{Block, MAX_HEIGHT, Stack};
use crate::exchange::fumen::{Page, WIDTH};
use crate::text::Fnv;

const BAG: usize = 7;
/// An opener ends with the stage that reaches this many pieces, and the next begins there.
const MAX_OPENER_PIECES: usize = 4 * BAG;
const MAX_PAGES: usize = 200;

/// An opener for each run of pages in which one builds on what the last left.
pub fn of_fumen(pages: &[Page]) -> Vec<Opener> {
    let pages = &pages[..pages.len().min(MAX_PAGES)];
    let mut openers = Vec::new();
    let mut first = 0;
    while let Some(page) = pages.get(first) {
        // Where pieces are placed page by page, the colours are what has been built already.
        let (board, (stages, used)) = [grey_cells(&standing(page)), standing(page)]
            .into_iter()
            .skip(usize::from(page.piece().is_some()))
            .map(|board| (board.clone(), stages(field_of(&board), &pages[first..])))
            .find(|(_, (stages, _))| !stages.is_empty())
            .unwrap_or_default();
        if !stages.is_empty() {
            let title = format!("Fumen, page {}", first + 1);
            let text = page.comment().into();
            let board = without_full_rows(&board);
            openers.push(Opener { name: name_of(&stages), title, text, board, stages });
        }
        first += used.max(1);
    }
    openers
}

/// The stages that `pages` build on `field`, and how many pages those take.
fn stages(mut field: Field, pages: &[Page]) -> (Vec<Stage>, usize) {
    let mut stages = Vec::<Stage>::new();
    let mut used = 0;
    while used < pages.len() && stages.iter().map(Stage::pieces).sum::<usize>() < MAX_OPENER_PIECES
    {
        let Some(painted) = diagram::read(&field, &standing(&pages[used])) else { break };
        let stage = if painted.pieces() > 0 { painted } else { placed(field, &pages[used..]) };
        let is_painted = field_of(&standing(&pages[used])) != field;
        // A piece on a painted page is placed next, so that page is read again.
        let is_read_again = is_painted && pages[used].piece().is_some();
        used += if is_painted { usize::from(!is_read_again) } else { stage.pieces().max(1) };
        field = stage.result();
        stages.extend((stage.pieces() > 0).then_some(stage));
        if let Some(piece) = pages.get(used).and_then(Page::piece).filter(|_| is_read_again) {
            let stage = Stage::new(field, vec![Place { kind: piece.kind, cells: piece.cells() }]);
            let fits = piece.cells().into_iter().all(|cell| field.is_free(cell));
            used += 1;
            field = if fits { stage.result() } else { field };
            stages.extend(fits.then_some(stage));
        }
    }
    (stages, used)
}

/// The pieces of the first pages, up to a bag of them or the first clear.
fn placed(before: Field, pages: &[Page]) -> Stage {
    let mut field = before;
    let mut places = Vec::new();
    for page in pages.iter().take(BAG) {
        let Some(piece) = page.piece() else { break };
        let mut cells = piece.cells();
        if field_of(&standing(page)) != field || !cells.into_iter().all(|cell| field.is_free(cell))
        {
            break;
        }
        cells.sort_by_key(|cell| (-cell.y, cell.x));
        places.push(Place { kind: piece.kind, cells });
        if field.place(cells) > 0 {
            break;
        }
    }
    Stage::new(before, places)
}

/// What stands on the floor. Many fumens draw other ways to stack in the air above that.
fn standing(page: &Page) -> Stack {
    let rows = page.stack().rows().iter().take_while(|row| row.iter().any(Option::is_some));
    Stack::from_floor(rows.cloned().collect())
}

fn field_of(stack: &Stack) -> Field {
    Field::of_cells(WIDTH, MAX_HEIGHT, stack.rows())
}

fn grey_cells(stack: &Stack) -> Stack {
    let grey = |block: &Option<Block>| block.filter(|&block| block == Block::Garbage);
    Stack::from_floor(stack.rows().iter().map(|row| row.iter().map(grey).collect()).collect())
}

fn without_full_rows(stack: &Stack) -> Stack {
    let field = field_of(stack);
    let rows = stack.rows().iter().zip(field.rows()).filter(|&(_, &row)| row != FULL_ROW);
    Stack::from_floor(rows.map(|(row, _)| row.clone()).collect())
}

/// The same pictures get the same name, so that results are found again.
fn name_of(stages: &[Stage]) -> String {
    let mut hash = Fnv::EMPTY;
    for line in stages.iter().flat_map(|stage| stage.picture().lines()) {
        hash.feed(line.as_bytes());
    }
    format!("fumen-{:08x}", hash.0)
}
