use crate::engine::{Clear, Spin};

/// The combo and the back-to-back chain. The game and the bot's search both keep one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chains {
    /// How many pieces in a row have cleared.
    pub clearing_run: u32,
    /// How many clears in a row have been difficult.
    pub difficult_run: u32,
    /// In the league a perfect clear counts as difficult, and the length of the run is worth rows.
    pub is_league: bool,
}

impl Chains {
    /// The length of the back-to-back chain as players count it: its first clear is not yet one.
    pub fn back_to_back(self) -> u32 {
        self.difficult_run.saturating_sub(1)
    }

    /// Carries both chains past a lock, and describes what it cleared.
    #[inline]
    pub fn after_lock(&mut self, lines: u8, spin: Spin, is_well_empty: bool) -> Clear {
        let mut clear = Clear { lines, spin, ..Clear::default() };
        if lines == 0 {
            self.clearing_run = 0;
            return clear;
        }
        clear.perfect = is_well_empty;
        clear.combo = self.clearing_run;
        self.clearing_run = self.clearing_run.saturating_add(1);
        if clear.is_difficult() || (self.is_league && clear.perfect) {
            self.difficult_run = self.difficult_run.saturating_add(1);
        } else {
            clear.broken_run = std::mem::take(&mut self.difficult_run);
        }
        clear.run = self.difficult_run;
        clear.back_to_back = self.back_to_back() > 0;
        clear
    }
}
