use super::patch::{Missing, Patchable, patchable};
use crate::engine::{Clear, Frames, Invalid, Spin, Steps};

patchable! {
    /// The rules of a match between two wells. Attacks are counted in rows of garbage.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Versus / VersusPatch {
        /// The rounds that win the match.
        pub wins: u8,
        /// For 1 to 4 rows.
        pub clears: [u8; 4],
        /// For 1 to 2 rows.
        pub minis: [u8; 2],
        /// For 1 to 3 rows.
        pub spins: [u8; 3],
        pub back_to_back: u8,
        pub combo: Steps<u8>,
        /// In place of everything else.
        pub perfect: u8,
        /// How old garbage must be before it can rise.
        pub delay: Frames,
        pub most_at_once: u8,
    }
}

impl Versus {
    pub const MAX_WINS: u8 = 99;

    pub fn attack(&self, clear: Clear) -> u8 {
        if clear.lines == 0 {
            return 0;
        }
        if clear.perfect {
            return self.perfect;
        }
        self.without_combo(clear).saturating_add(self.combo.at(clear.combo))
    }

    pub(super) fn without_combo(&self, clear: Clear) -> u8 {
        let plain = match clear.spin {
            Spin::None => self.clears[clear.index()],
            Spin::Mini => self.minis[clear.index().min(1)],
            Spin::Full => self.spins[clear.index().min(2)],
        };
        let chained = if clear.back_to_back { self.back_to_back } else { 0 };
        plain.saturating_add(chained)
    }

    pub(crate) fn check(&self) -> Result<(), Invalid> {
        Invalid::unless_within("wins", self.wins, 1..=Self::MAX_WINS)?;
        Invalid::unless_within("most_at_once", self.most_at_once, 1..=40)
    }
}
