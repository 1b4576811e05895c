//! The code of a private room, such as `K7M2-Q4X9`.
//!
//! Letters and digits alternate, as they do in no ordinary name. So a code that is mistyped or has
//! expired can still be told from the name of a room that is to be made.

use std::fmt;
use std::str::FromStr;

use rand::seq::IndexedRandom;

use crate::text::{Label, serde_as_string};

/// `A` stands for a letter, and `9` for a digit.
const FORM: &str = "A9A9-A9A9";
/// None of these is easily taken for another.
const LETTERS: &[u8] = b"ABCDEFGHJKMNPQRSTUVWXYZ";
const DIGITS: &[u8] = b"23456789";

/// The secret that opens a private room.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoomCode(Label);

/// It names a folder, so nothing but a code's form is taken.
impl FromStr for RoomCode {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let fits = |(c, place): (u8, u8)| match place {
            b'A' => c.is_ascii_alphabetic(),
            b'9' => c.is_ascii_digit(),
            _ => c == place,
        };
        let is_code = text.len() == FORM.len() && text.bytes().zip(FORM.bytes()).all(fits);
        let code = is_code.then(|| Self(Label::lossy(&text.to_uppercase())));
        code.ok_or("a room's code is like K7M2-Q4X9")
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

serde_as_string!(RoomCode);

impl RoomCode {
    pub fn fresh() -> Self {
        let pick = |choices: &[u8]| choices.choose(&mut rand::rng()).copied().map(char::from);
        let code = FORM.chars().filter_map(|place| match place {
            'A' => pick(LETTERS),
            '9' => pick(DIGITS),
            other => Some(other),
        });
        Self(Label::lossy(&code.collect::<String>()))
    }

    pub fn label(&self) -> &Label {
        &self.0
    }

    /// Whether `typed` is this code, in either letter case and with or without its hyphen.
    pub fn is(&self, typed: &str) -> bool {
        significant(typed) == significant(&self.0)
    }

    /// Whether `typed` has the form of a code, with at most one character wrong, missing, added
    /// or out of place.
    pub fn resembles(typed: &str) -> bool {
        let class = |c: char| match c {
            _ if c.is_alphabetic() => 'A',
            _ if c.is_numeric() => '9',
            _ if c.is_whitespace() => '-',
            other => other,
        };
        let form: String = typed.chars().map(class).collect();
        let is_near = |form: &str| strsim::osa_distance(form, FORM) <= 1;
        // Quotes, brackets or a full stop may have been copied along with it.
        is_near(&form) || is_near(form.trim_matches(|c| c != 'A' && c != '9'))
    }
}

/// The letters and digits of `text`, in one case.
pub(super) fn significant(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_uppercase).collect()
}
