//! Fumen, the strings in which players share boards: a run of pages, each with a field, a piece
//! and a comment.
//!
//! The `fumen` crate writes the strings and leads from one page to the next. Its decoder panics on
//! some damaged strings and knows nothing of addresses or quizzes, so reading is done here.

mod field;
mod pages;
mod piece;
mod quiz;
mod read;
mod write;

use std::sync::Arc;

pub use pages::Pages;
pub use piece::PagePiece;
pub use read::decode;
pub use write::{encode_position, encode_replay};

use self::quiz::Quiz;
use crate::engine::{Position, Queue, Stack};
use crate::text::printable;

/// The columns of a field.
pub const WIDTH: u8 = 10;
const HEIGHT: u8 = 23;
const MAX_PAGES: usize = 10_000;
/// Room for `MAX_PAGES` that each change every cell.
const MAX_BYTES: usize = 8 << 20;

/// Why a string cannot be read, or a game written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FumenError {
    #[error("this is not a fumen: it should begin with v115@")]
    NoHeader,
    #[error(
        "this fumen is of an old version, v{0}; open it in a fumen editor and copy it again as v115"
    )]
    OldVersion(&'static str),
    #[error("this fumen has no pages")]
    Empty,
    #[error("this fumen is longer than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLong,
    #[error("a fumen may have at most {MAX_PAGES} pages, one for each piece")]
    TooManyPages,
    #[error("page {page} of this fumen {fault}")]
    Page { page: usize, fault: PageFault },
    #[error("a fumen holds only a well {WIDTH} wide, and this one is {0} wide")]
    Width(u8),
    #[error("a fumen holds only {HEIGHT} rows, and this stack reaches row {0}")]
    Height(usize),
}

/// What is wrong with a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PageFault {
    #[error("holds {0:?}, which is not a letter, a digit, + or /")]
    Character(char),
    #[error("is cut short; copy the whole string")]
    CutShort,
    #[error("has more cells than a field")]
    TooManyCells,
    #[error("has a cell of no known colour")]
    Colour,
    #[error("locks a piece outside the field")]
    PieceOutside,
}

/// A page as a reader sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    stack: Stack,
    piece: Option<PagePiece>,
    comment: Comment,
    quiz: Option<Quiz>,
    /// The pieces of the whole fumen, and how many of them belong to earlier pages.
    pieces: Queue,
    pieces_before: usize,
}

/// A page's comment, as written and as shown. It is shared, because one comment may stand on thousands of pages.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Comment {
    raw: Arc<str>,
    safe: Arc<str>,
}

impl Comment {
    fn new(text: &str) -> Self {
        Self { raw: text.into(), safe: printable(&text.replace(['\t', '\r', '\n'], " ")).into() }
    }
}

impl Page {
    /// The field, without the page's piece.
    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    pub fn piece(&self) -> Option<PagePiece> {
        self.piece
    }

    /// One line that is safe to show.
    pub fn comment(&self) -> &str {
        &self.comment.safe
    }

    /// The comment as it was written, control characters included.
    pub fn raw_comment(&self) -> &str {
        &self.comment.raw
    }

    /// The field with the hold and queue of its quiz. Without a quiz, the queue is the pieces of
    /// this page and the following ones.
    pub fn position(&self) -> Position {
        let (hold, queue) = match &self.quiz {
            Some(quiz) => (quiz.hold(), quiz.queue().collect()),
            None => (None, self.pieces[self.pieces_before..].iter().copied().collect()),
        };
        Position { board: Some(self.stack.clone()), queue, hold, piece: None }
    }
}
