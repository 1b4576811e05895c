use std::fmt::{self, Write};
use std::ops::Deref;
use std::str::FromStr;
use std::sync::Arc;

use crate::engine::PieceKind;
use crate::text::serde_as_string;

/// Pieces in order, written as their letters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Queue(Arc<[PieceKind]>);

impl Queue {
    pub const MAX_PIECES: usize = 1_000_000;
}

impl Deref for Queue {
    type Target = [PieceKind];

    fn deref(&self) -> &[PieceKind] {
        &self.0
    }
}

impl FromIterator<PieceKind> for Queue {
    fn from_iter<I: IntoIterator<Item = PieceKind>>(kinds: I) -> Self {
        Self(kinds.into_iter().collect())
    }
}

impl FromStr for Queue {
    type Err = String;

    fn from_str(letters: &str) -> Result<Self, String> {
        if letters.len() > Self::MAX_PIECES {
            return Err(format!("a queue holds at most {} pieces", Self::MAX_PIECES));
        }
        let kind = |letter| {
            PieceKind::from_letter(letter)
                .ok_or_else(|| format!("{letter:?} is not a piece; the pieces are I O T S Z J L"))
        };
        letters.chars().filter(|c| !c.is_whitespace()).map(kind).collect()
    }
}

impl fmt::Display for Queue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for kind in self.iter() {
            f.write_char(kind.letter())?;
        }
        Ok(())
    }
}

serde_as_string!(Queue);
