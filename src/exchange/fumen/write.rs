//! From a position or a replay to a string.

use super::quiz::Quiz;
use super::{FumenError, HEIGHT, MAX_PAGES, PagePiece, WIDTH, field};
use std::ops::RangeBounds;

use crate::engine::{Block, Board, Event, Frames, Piece, Position};
use crate::replay::Replay;

/// A comment holds 4095 characters, and the quiz's own marks need a few.
const MAX_QUIZ_PIECES: usize = 4000;
/// By custom a `?` follows every so many characters, so that a forum can wrap the string.
const LINE: usize = 47;
const CUT_NOTE: &str = "The cells above this field are left out.";

/// One page: the board, with the hold and the first 4000 pieces of the queue as a quiz.
pub fn encode_position(position: &Position, width: u8) -> Result<String, FumenError> {
    check_width(width)?;
    let stack = position.board.clone().unwrap_or_default();
    check_height(stack.rows().len())?;
    let in_play = position.piece.map(|piece| piece.kind);
    let queue = in_play.into_iter().chain(position.queue.iter().copied()).take(MAX_QUIZ_PIECES);
    let quiz = Quiz::new(position.hold, queue);
    let has_pieces = quiz.hold().or(quiz.queue().next()).is_some();
    let comment = has_pieces.then(|| quiz.to_string());
    Ok(encode_pages(vec![fumen::Page {
        field: field::from_stack(&stack),
        comment,
        ..Default::default()
    }]))
}

/// A page for each piece that the first player locked, or the starting board if there was none.
///
/// A top-out may push cells into hidden rows that a field lacks. Such a page says so in its comment.
pub fn encode_replay(
    replay: &Replay,
    span: impl RangeBounds<Frames>,
) -> Result<String, FumenError> {
    check_width(replay.setup().rules().width)?;
    let mut playback = replay.playback();
    let mut pages = Vec::new();
    let mut was_cut = false;
    let mut locks = Vec::new();
    while playback.step_observed(|player, event, game| {
        if let (0, Event::Lock(lock)) = (player, event) {
            locks.push(page_of(game.board(), lock.piece));
        }
    }) {
        for page in locks.drain(..).filter(|_| span.contains(&playback.elapsed())) {
            if pages.len() == MAX_PAGES {
                return Err(FumenError::TooManyPages);
            }
            let (mut page, is_cut) = page?;
            page.comment = (is_cut != was_cut).then(|| if is_cut { CUT_NOTE } else { "" }.into());
            was_cut = is_cut;
            pages.push(page);
        }
    }
    if pages.is_empty() {
        return encode_position(&playback.game().position(), WIDTH);
    }
    Ok(encode_pages(pages))
}

/// The page, and whether it had to leave cells out.
fn page_of(board: &Board, piece: Piece) -> Result<(fumen::Page, bool), FumenError> {
    let reach = usize::from(board.stack_height().max(piece.top() as u8 + 1));
    if board.height() > HEIGHT {
        check_height(reach)?;
    }
    let mut page = fumen::Page {
        field: field::from_stack(&board.stack()),
        piece: PagePiece::covering(piece).and_then(PagePiece::in_field),
        ..Default::default()
    };
    if page.piece.is_none() {
        for cell in piece.covered_cells().filter(|cell| cell.y < HEIGHT as i8) {
            page.field[cell.y as usize][cell.x as usize] =
                field::colour(Some(Block::Piece(piece.kind())));
        }
    }
    Ok((page, reach > HEIGHT.into()))
}

fn check_width(width: u8) -> Result<(), FumenError> {
    if width == WIDTH { Ok(()) } else { Err(FumenError::Width(width)) }
}

fn check_height(rows: usize) -> Result<(), FumenError> {
    if rows <= HEIGHT.into() { Ok(()) } else { Err(FumenError::Height(rows)) }
}

fn encode_pages(pages: Vec<fumen::Page>) -> String {
    let whole = fumen::Fumen { pages, guideline: true }.encode();
    let lines: Vec<_> = whole.as_bytes().chunks(LINE).map(String::from_utf8_lossy).collect();
    lines.join("?")
}
