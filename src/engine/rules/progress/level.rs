use crate::engine::rules::patch::{Missing, Patchable, patchable};
use crate::engine::{FieldPath, Invalid};

/// The highest level that a file may name, unless `last_level` is higher.
pub(crate) const HIGHEST_LEVEL: u32 = 999;

patchable! {
    /// How the level rises.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub enum Leveling / LevelingPatch {
        Fixed,
        /// A level for `every` rows, as far as `last`.
        Rows {
            every: u32,
            last: u32,
        },
        /// Level n lasts n times this many hundredths of a row, rounded up.
        Growing(value: u32),
        /// The NES: a level for ten rows, after a first rise that comes later from a higher start.
        Console,
        /// TGM: a level for each piece and each row, as far as `last_level`. Only a row passes a level stop.
        Arcade,
    }
}

impl Leveling {
    pub(crate) fn check(self) -> Result<(), Invalid> {
        match self {
            Self::Rows { every, last } => {
                Invalid::unless_within("every", every, 1..=10_000).within("leveling")?;
                Invalid::unless_within("last", last, 0..=HIGHEST_LEVEL).within("leveling")
            }
            Self::Growing(hundredths) => Invalid::unless_within("leveling", hundredths, 1..=10_000),
            Self::Fixed | Self::Console | Self::Arcade => Ok(()),
        }
    }
}
