//! From a picture of coloured cells to the pieces that it is made of.

use super::stage::{FULL_ROW, MAX_PIECES, Place, Stage};
use crate::bot::Field;
use crate::engine::{Block, MAX_HEIGHT, PieceKind, Point, Rotation, Stack};
use crate::exchange::fumen::{PagePiece, WIDTH};

/// A field of one colour can be cut up in very many ways that all fail at its last cell.
const MAX_CUTS: usize = 2000;

/// The stage that adds to `before` what `picture` has besides. `None` if the picture lacks a cell
/// of `before`, or if the rest is not whole pieces.
pub(super) fn read(before: &Field, picture: &Stack) -> Option<Stage> {
    let filled = Field::of_cells(WIDTH, MAX_HEIGHT, picture.rows());
    let row = |y: usize| filled.rows().get(y).copied().unwrap_or(0);
    if before.rows().iter().enumerate().any(|(y, earlier)| earlier & !row(y) != 0) {
        return None;
    }
    let mut cells = Vec::new();
    for (y, blocks) in picture.rows().iter().enumerate() {
        for (x, block) in blocks.iter().enumerate() {
            let at = Point::new(x as i8, y as i8);
            match block.filter(|_| before.is_free(at)) {
                Some(Block::Piece(kind)) => cells.push((kind, at)),
                Some(Block::Garbage) => return None,
                None => {}
            }
        }
    }
    let is_whole = cells.len().is_multiple_of(4) && cells.len() <= 4 * MAX_PIECES;
    if !is_whole {
        return None;
    }
    let mut cuts_left = MAX_CUTS;
    Some(Stage::new(*before, cut(&cells, filled.rows(), &mut cuts_left)?))
}

/// `cells` go from the floor up, and from the left.
fn cut(cells: &[(PieceKind, Point)], rows: &[u16], cuts_left: &mut usize) -> Option<Vec<Place>> {
    let Some(&(kind, first)) = cells.first() else { return Some(Vec::new()) };
    *cuts_left = cuts_left.checked_sub(1)?;
    let mut shapes = shapes_from(kind, first, rows);
    shapes.retain(|shape| shape.iter().all(|&cell| cells.contains(&(kind, cell))));
    shapes.into_iter().find_map(|shape| {
        let rest: Vec<_> = cells.iter().copied().filter(|(_, at)| !shape.contains(at)).collect();
        let mut places = cut(&rest, rows, cuts_left)?;
        places.push(Place { kind, cells: shape });
        Some(places)
    })
}

/// The ways for a piece to have `first` as the leftmost of its lowest cells. It may skip full rows,
/// which will have cleared before it is placed. Those that skip the fewest come first.
fn shapes_from(kind: PieceKind, first: Point, rows: &[u16]) -> Vec<[Point; 4]> {
    let mut shapes = Vec::new();
    for rotation in Rotation::ALL {
        let mut cells = PagePiece { kind, rotation, centre: Point::default() }.cells();
        cells.sort_by_key(|cell| (cell.y, cell.x));
        add_stretched(cells.map(|cell| cell - cells[0] + first), 1, rows, &mut shapes);
    }
    shapes.sort_by_key(|shape| (shape[3].y, *shape));
    shapes.dedup();
    shapes
}

/// Adds `cells`, and every way to lift those from `from` on over full rows.
fn add_stretched(mut cells: [Point; 4], from: usize, rows: &[u16], shapes: &mut Vec<[Point; 4]>) {
    let Some(above) = (from..4).find(|&index| cells[index].y > cells[index - 1].y) else {
        return shapes.push(cells);
    };
    for _ in 0..=4 {
        add_stretched(cells, above + 1, rows, shapes);
        if rows.get(cells[above].y as usize) != Some(&FULL_ROW) {
            break;
        }
        for cell in &mut cells[above..] {
            cell.y += 1;
        }
    }
}
