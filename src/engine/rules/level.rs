use super::patch::{Missing, Patchable, patchable};
use crate::engine::{Frames, Invalid};

pub(crate) const LAST_LEVEL: u32 = 999;
pub(crate) const SECTIONS: usize = 10;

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
        /// The NES: a level for ten rows, after a first rise that comes later from a higher start.
        Console,
        /// TGM: a level for each piece and each row, as far as 999. Only a row passes a level stop.
        Arcade,
    }
}

impl Leveling {
    /// The level that a piece cannot pass without a clear: x99, and 998.
    pub fn stop(self, level: u32) -> Option<u32> {
        (self == Self::Arcade).then(|| (level / 100 * 100 + 99).min(LAST_LEVEL - 1))
    }

    pub(crate) fn after_spawn(self, level: u32) -> u32 {
        level + u32::from(self.stop(level).is_some_and(|stop| level < stop))
    }

    /// The level after `cleared` more rows have brought the total to `lines`.
    pub(crate) fn after_clear(self, start: u32, level: u32, lines: u32, cleared: u8) -> u32 {
        match self {
            Self::Fixed => level,
            Self::Rows { every, last } => (start + lines / every).min(last).max(start),
            Self::Console => {
                let first_rise = (10 * start + 10).min((10 * start).saturating_sub(50).max(100));
                lines.checked_sub(first_rise).map_or(start, |beyond| start + 1 + beyond / 10)
            }
            Self::Arcade => (level + u32::from(cleared)).min(LAST_LEVEL),
        }
    }

    pub(crate) fn check(self) -> Result<(), Invalid> {
        let Self::Rows { every, last } = self else { return Ok(()) };
        Invalid::unless_within("every", every, 1..=10_000)?;
        Invalid::unless_within("last", last, 0..=LAST_LEVEL)
    }
}

/// The times and tetrises of the arcade's sections of a hundred levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sections {
    /// `None` for a section that has not been finished.
    pub times: [Option<Frames>; SECTIONS],
    pub tetrises: [u32; SECTIONS],
    began: Frames,
}

impl Sections {
    /// Notes a clear that took the level from `before` to `after`. Returns the time of the section
    /// that it ended.
    pub fn after_clear(
        &mut self,
        [before, after]: [u32; 2],
        lines: u8,
        clock: Frames,
    ) -> Option<Frames> {
        let section = before as usize / 100;
        self.tetrises[section] += u32::from(lines >= 4);
        let reaches_last = before < LAST_LEVEL && after == LAST_LEVEL;
        if after as usize / 100 == section && !reaches_last {
            return None;
        }
        self.times[section] = Some(clock - std::mem::replace(&mut self.began, clock));
        self.times[section]
    }
}
