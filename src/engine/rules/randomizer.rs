//! The ways to choose the next piece.

use super::patch::{Missing, Patchable, patchable};
use crate::engine::{Invalid, PieceKind, Queue, Rotation};

pub const MAX_PREVIEWS: u8 = 6;

/// How many of the latest pieces a randomizer remembers.
pub const HISTORY: usize = 4;

patchable! {
    /// How the next piece is chosen.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub enum Randomizer / RandomizerPatch {
        /// Shuffled bags of all seven.
        Bag,
        Uniform,
        /// Uniform over every state of every piece, so a piece with more states comes more often.
        UniformByState,
        /// Rolls up to `rolls` times for a piece that is not among the last four. The first piece is
        /// one of `first`, and `history` holds the pieces that count as dealt before it.
        History {
            rolls: u8,
            first: Queue,
            history: Queue,
        },
        /// TGM3: as `History`, from a pool of 35 that fills up with the pieces longest not dealt.
        Pool {
            rolls: u8,
            first: Queue,
            history: Queue,
        },
        /// The NES: a repeat is rolled once more.
        Console,
        /// Any of these, with equal chances.
        Only(value: Queue),
    }
}

impl Randomizer {
    pub(crate) fn check(&self) -> Result<(), Invalid> {
        if matches!(self, Self::Only(kinds) if !(1..=100).contains(&kinds.len())) {
            return Err(Invalid::new("Only", "must name 1 to 100 pieces"));
        }
        let (Self::History { rolls, first, history } | Self::Pool { rolls, first, history }) = self
        else {
            return Ok(());
        };
        Invalid::unless_within("rolls", *rolls, 1..=100)?;
        if !(1..=7).contains(&first.len()) {
            return Err(Invalid::new("first", "must name 1 to 7 pieces"));
        }
        if history.len() >= HISTORY {
            return Err(Invalid::new("history", "must name 0 to 3 pieces"));
        }
        Ok(())
    }
}

/// A coming piece, and the state that it will spawn in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dealt {
    pub kind: PieceKind,
    pub rotation: Rotation,
    /// Whether it has no colour.
    pub is_bone: bool,
}

impl From<PieceKind> for Dealt {
    fn from(kind: PieceKind) -> Self {
        Self::new(kind, Rotation::Spawn)
    }
}

impl Dealt {
    pub fn new(kind: PieceKind, rotation: Rotation) -> Self {
        Self { kind, rotation, is_bone: false }
    }
}
