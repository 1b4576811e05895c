//! From a string to its pages, checking everything on the way.

use std::str::Chars;

use fumen::CellColor;

use super::field::{self, CELLS};
use super::quiz::Quiz;
use super::{Comment, FumenError, HEIGHT, MAX_BYTES, MAX_PAGES, Page, PageFault, PagePiece, WIDTH};
use crate::engine::{Block, Point, Queue, Rotation, Stack};

const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const COLUMNS: usize = WIDTH as usize;
/// Each version's number, and the rows of its field.
const VERSIONS: [(&str, u8); 2] = [("115", HEIGHT), ("110", 21)];
const OLD_VERSIONS: [&str; 4] = ["105", "100", "095", "090"];
/// What a browser or a chat program may do to the characters of an address.
const ADDRESS_ESCAPES: [(&str, &str); 7] = [
    ("%40", "@"),
    ("%2B", "+"),
    ("%2b", "+"),
    ("%2F", "/"),
    ("%2f", "/"),
    ("%3F", ""),
    ("%3f", ""),
];
/// A change of a cell's code is stored with this added.
const UNCHANGED: usize = 8;

const RISE: usize = 1;
const MIRROR: usize = 2;
const HAS_COMMENT: usize = 8;
const NO_LOCK: usize = 16;

/// The pages of a fumen, of which there is at least one. `text` may be a whole web address.
pub fn decode(text: &str) -> Result<Vec<Page>, FumenError> {
    if text.len() > MAX_BYTES {
        return Err(FumenError::TooLong);
    }
    let text = text.replace(|c: char| c == '?' || c.is_whitespace(), "");
    let text = ADDRESS_ESCAPES.iter().fold(text, |text, (escape, c)| text.replace(escape, c));
    let mut reader = Reader::new(&text).ok_or_else(|| {
        let old = OLD_VERSIONS.into_iter().find(|version| data_of(&text, version).is_some());
        old.map_or(FumenError::NoHeader, FumenError::OldVersion)
    })?;
    let mut stored = Vec::new();
    while !reader.digits.as_str().is_empty() {
        if stored.len() == MAX_PAGES {
            return Err(FumenError::TooManyPages);
        }
        let page = stored.len() + 1;
        stored.push(reader.page().map_err(|fault| FumenError::Page { page, fault })?);
    }
    if stored.is_empty() { Err(FumenError::Empty) } else { Ok(as_shown(stored)) }
}

/// What follows a header such as `v115@`, up to the next part of an address.
fn data_of<'a>(text: &'a str, version: &str) -> Option<&'a str> {
    let mark = format!("{version}@");
    let is_header = |at: &usize| text[..*at].ends_with(['v', 'm', 'd', 'V', 'M', 'D']);
    let at = text.match_indices(&mark).map(|(at, _)| at).find(is_header)?;
    text[at + mark.len()..].split(['&', '#']).next()
}

/// A page as the string has it, before comments and quizzes are carried forward.
struct StoredPage {
    stack: Stack,
    piece: Option<PagePiece>,
    locks: bool,
    comment: Option<String>,
}

fn as_shown(stored: Vec<StoredPage>) -> Vec<Page> {
    // A piece that is moved about over several pages before it locks is dealt only once.
    let kind = |index: usize| Some(stored.get(index)?.piece?.kind);
    let dealt: Vec<_> = (0..stored.len())
        .map(|index| kind(index).filter(|_| stored[index].locks || kind(index + 1) != kind(index)))
        .collect();
    let pieces: Queue = dealt.iter().flatten().copied().collect();

    let mut comment = Comment::default();
    let mut quiz = None;
    let mut pieces_before = 0;
    let show = |(page, dealt): (StoredPage, Option<_>)| {
        if let Some(text) = &page.comment {
            comment = Comment::new(text);
            quiz = Quiz::parse(text);
        }
        let shown = Page {
            stack: page.stack,
            piece: page.piece,
            comment: comment.clone(),
            quiz: quiz.clone(),
            pieces: pieces.clone(),
            pieces_before,
        };
        pieces_before += usize::from(dealt.is_some());
        let locked = page.piece.filter(|_| page.locks).map(|piece| piece.kind);
        match quiz.take().map(|quiz: Quiz| quiz.after(locked)) {
            Some(Ok(next)) => {
                comment = Comment::new(&next.to_string());
                quiz = Some(next);
            }
            Some(Err(following)) => comment = Comment::new(&following),
            None => {}
        }
        shown
    };
    stored.into_iter().zip(dealt).map(show).collect()
}

/// The digits of a fumen that are still to be read, and what the pages so far have left.
struct Reader<'a> {
    digits: Chars<'a>,
    rows: usize,
    /// The field as the previous page left it.
    previous: fumen::Page,
    /// How many more pages leave out their field.
    repeats: usize,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Option<Self> {
        let (data, rows) = VERSIONS
            .into_iter()
            .find_map(|(version, rows)| Some((data_of(text, version)?, rows.into())))?;
        Some(Self { digits: data.chars(), rows, previous: fumen::Page::default(), repeats: 0 })
    }

    /// The cells of the field and of the row of waiting garbage below it.
    fn cells(&self) -> usize {
        (self.rows + 1) * COLUMNS
    }

    /// Digits are in base 64, with the least significant first.
    fn number(&mut self, digits: usize) -> Result<usize, PageFault> {
        (0..digits).try_fold(0, |number, place| {
            let digit = self.digits.next().ok_or(PageFault::CutShort)?;
            Ok(number | DIGITS.find(digit).ok_or(PageFault::Character(digit))? << (6 * place))
        })
    }

    fn page(&mut self) -> Result<StoredPage, PageFault> {
        match self.repeats.checked_sub(1) {
            Some(repeats) => self.repeats = repeats,
            None => self.change_field()?,
        }
        let action = self.number(3)?;
        let piece = self.piece(action);
        let flags = action / 32 / self.cells();
        let comment = (flags & HAS_COMMENT != 0).then(|| self.comment()).transpose()?;
        let stack = field::to_stack(&self.previous.field);
        let locks = flags & NO_LOCK == 0;
        if locks {
            let inside = |piece: PagePiece| piece.in_field().ok_or(PageFault::PieceOutside);
            self.previous.piece = piece.map(inside).transpose()?;
            self.previous.rise = flags & RISE != 0;
            self.previous.mirror = flags & MIRROR != 0;
            self.previous = self.previous.next_page();
            self.previous.field[self.rows..].fill([CellColor::Empty; COLUMNS]);
        }
        Ok(StoredPage { stack, piece, locks, comment })
    }

    /// Changes come as runs of cells, from the top left.
    fn change_field(&mut self) -> Result<(), PageFault> {
        let cells = self.cells();
        let mut done = 0;
        while done < cells {
            let run = self.number(2)?;
            let change = run / cells;
            let length = run % cells + 1;
            // Some published fumens have a last run that is one cell too long.
            if done + length > cells + 1 {
                return Err(PageFault::TooManyCells);
            }
            if (change, length) == (UNCHANGED, cells) {
                self.repeats = self.number(1)?;
            }
            let rows = self.previous.field[..self.rows].iter_mut().rev();
            for cell in
                rows.chain([&mut self.previous.garbage_row]).flatten().skip(done).take(length)
            {
                let code = (*cell as usize + change).checked_sub(UNCHANGED);
                *cell = code.and_then(|code| CELLS.get(code)).ok_or(PageFault::Colour)?.0;
            }
            done += length;
        }
        Ok(())
    }

    fn piece(&self, action: usize) -> Option<PagePiece> {
        let Some(Block::Piece(kind)) = CELLS[action % 8].1 else { return None };
        let states = [Rotation::Reverse, Rotation::Right, Rotation::Spawn, Rotation::Left];
        let cell = action / 32 % self.cells();
        let place =
            Point::new((cell % COLUMNS) as i8, self.rows as i8 - 1 - (cell / COLUMNS) as i8);
        Some(PagePiece::written_at(kind, states[action / 8 % 4], place))
    }

    /// Five digits hold four characters, in base 96 from the space on.
    fn comment(&mut self) -> Result<String, PageFault> {
        let length = self.number(2)?;
        let mut escaped = String::new();
        while escaped.len() < length {
            let group = self.number(5)?;
            let character = |place| char::from(b' ' + (group / 96_usize.pow(place) % 96) as u8);
            escaped.extend((0..4).map(character));
        }
        Ok(unescape(&escaped[..length]))
    }
}

/// Undoes JavaScript's `escape`: `%XX` and `%uXXXX` are UTF-16 units, and any other `%` is itself.
fn unescape(mut ascii: &str) -> String {
    let mut units = Vec::new();
    while let Some(byte) = ascii.bytes().next() {
        let escape = |mark: &str, digits: usize| {
            let hex =
                ascii.strip_prefix(mark)?.get(..digits).filter(|hex| !hex.starts_with('+'))?;
            Some((u16::from_str_radix(hex, 16).ok()?, mark.len() + digits))
        };
        let (unit, length) = escape("%u", 4).or_else(|| escape("%", 2)).unwrap_or((byte.into(), 1));
        units.push(unit);
        ascii = &ascii[length..];
    }
    String::from_utf16_lossy(&units)
}
