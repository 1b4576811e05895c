use std::fmt;
use std::str::FromStr;

use crate::engine::rules::patch::{Missing, Patchable, replaced_whole};
use crate::text::{ParseError, serde_as_string};

/// Every grade, from the lowest. Files hold names and never places, so grades can be added anywhere.
fn names() -> impl Iterator<Item = &'static str> {
    include_str!("../../../../config/grades.txt").split_ascii_whitespace()
}

/// An arcade grade. From lowest to highest: 9 to 1, S1 to S13, m1 to m9, M, MK, MV, MO, MM and GM.
///
/// ```
/// use wallkick::Grade;
/// assert!("S1".parse::<Grade>()? > "1".parse()?);
/// # Ok::<(), wallkick::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grade(u8);

impl Grade {
    pub(crate) fn named(name: &str) -> Option<Self> {
        names().position(|known| known.eq_ignore_ascii_case(name)).map(|rank| Self(rank as u8))
    }

    /// How many grades lie below this one.
    pub(crate) fn rank(self) -> u8 {
        self.0
    }
}

impl FromStr for Grade {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::named(text).ok_or_else(|| {
            let known = names().collect::<Vec<_>>().join(", ");
            ParseError::new(None, format_args!("a grade is one of {known}"))
        })
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(names().nth(self.0.into()).unwrap_or_default())
    }
}

serde_as_string!(Grade);

replaced_whole!(Grade);
