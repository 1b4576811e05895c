//! How the level rises under a set of rules.

use crate::engine::rules::progress::level::HIGHEST_LEVEL;
use crate::engine::{Clear, Leveling, RuleSet, SECTION_LEVELS};

impl RuleSet {
    /// The level that a piece cannot pass without a clear: x99, and the one before the last.
    pub fn level_stop(&self, level: u32) -> Option<u32> {
        let section_end = (level / SECTION_LEVELS + 1) * SECTION_LEVELS;
        self.has_sections().then(|| section_end.min(self.last_level) - 1)
    }

    pub fn has_sections(&self) -> bool {
        self.leveling == Leveling::Arcade
    }

    /// The first level of each section, for a mode that has them.
    pub fn section_starts(&self) -> impl Iterator<Item = u32> + use<> {
        let end = if self.has_sections() { self.last_level } else { 0 };
        (0..end).step_by(SECTION_LEVELS as usize)
    }

    /// The rows at which `Console` levelling first rises from `start`.
    pub fn first_rise(&self, start: u32) -> u32 {
        if !self.late_level_ups {
            return (10 * start + 10).min((10 * start).saturating_sub(50).max(100));
        }
        // The NES compares the level with the tens of its row count, which it keeps in decimal code.
        let as_the_nes_reads = |tens: u32| tens / 100 * 256 + tens / 10 % 10 * 16 + tens % 10;
        10 * (1..).find(|&tens| as_the_nes_reads(tens) > start).unwrap_or_default()
    }

    /// The rows that a game from `level` begins with.
    pub fn start_rows(&self, level: u32) -> u32 {
        let short = self.start_before_rise.filter(|_| self.leveling == Leveling::Console);
        short.map_or(0, |short| self.first_rise(level).saturating_sub(short))
    }

    pub(crate) fn level_after_spawn(&self, level: u32) -> u32 {
        level + u32::from(self.level_stop(level).is_some_and(|stop| level < stop))
    }

    /// The level after `clear` has brought the total of rows to `lines`.
    pub(crate) fn level_after_clear(
        &self,
        start: u32,
        level: u32,
        lines: u32,
        clear: Clear,
    ) -> u32 {
        match self.leveling {
            Leveling::Rows { every, last } => (start + lines / every).min(last).max(start),
            Leveling::Growing(hundredths) => {
                let mut rows_to_finish = 0;
                for level in start..HIGHEST_LEVEL {
                    rows_to_finish += (level.max(1) * hundredths).div_ceil(100);
                    if rows_to_finish > lines {
                        return level;
                    }
                }
                HIGHEST_LEVEL
            }
            Leveling::Console => {
                let beyond = lines.checked_sub(self.first_rise(start));
                beyond.map_or(start, |beyond| start + 1 + beyond / 10)
            }
            Leveling::Arcade if clear.lines > 0 => {
                let gained = self.clear_levels[clear.index()] + clear.lines.saturating_sub(4);
                (level + u32::from(gained)).min(self.last_level)
            }
            Leveling::Arcade | Leveling::Fixed => level,
        }
    }
}
