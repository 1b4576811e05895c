//! The attack of TETR.IO's league, which changes how the tables of a match are used.

use super::patch::{Missing, Patchable, patchable};
use crate::engine::{Clear, Frames, Invalid, Spin, Versus};

/// The rows that a lock sends, in order: three packets of surge, the clear's own, and that of a
/// perfect clear. Each has one hole, and those that do not apply are zero.
pub type Packets = [u8; 5];

/// A margin multiplier of 1. With this unit it gains a whole number each frame.
const WHOLE_MARGIN: u128 = 60 * 1000;
/// An attack has this many binary places until it is rounded down.
const FRACTION_BITS: u32 = 32;
const LN_2: u128 = 2_977_044_472;

patchable! {
    /// The numbers of a league match.
    ///
    /// A combo multiplies the attack, in place of the table of combos. A perfect clear is a packet
    /// of its own and counts as difficult, and a mini of three rows or more sends as a plain clear.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct League / LeaguePatch {
        /// Breaking a run of this many difficult clears, or more, sends a row for each but the first.
        pub surge_from: u32,
        /// Added to a difficult clear that removes garbage.
        pub special_bonus: u8,
        /// For this many pieces a packet cancels double, unless more has been sent than is waiting.
        pub opener_pieces: u32,
        /// From this time on, attacks grow.
        pub margin_time: Frames,
        /// In thousandths.
        pub margin_per_second: u32,
    }
}

impl League {
    /// What `clear` sends, `time` into the round.
    pub fn packets(&self, versus: &Versus, clear: Clear, time: Frames) -> Packets {
        if clear.lines == 0 {
            return Packets::default();
        }
        let late = u128::from((time - self.margin_time).0);
        let margin = WHOLE_MARGIN + u128::from(self.margin_per_second) * late;
        let rows = |attack: u128| {
            let scaled = ((attack * margin) >> FRACTION_BITS).try_into().unwrap_or(u64::MAX);
            (scaled / WHOLE_MARGIN as u64).try_into().unwrap_or(u8::MAX)
        };
        let surge = rows(u128::from(self.surge(clear.broken_run)) << FRACTION_BITS);
        let third = surge / 3 + u8::from(surge % 3 == 2);
        let bonus = if clear.is_difficult() && clear.has_garbage { self.special_bonus } else { 0 };
        let perfect = if clear.perfect { versus.perfect } else { 0 };
        [
            third,
            third,
            surge - 2 * third,
            rows(with_combo(base_attack(versus, clear), clear.combo)).saturating_add(bonus),
            rows(u128::from(perfect) << FRACTION_BITS),
        ]
    }

    /// The rows that the end of `difficult_run` releases, before margin time.
    fn surge(&self, difficult_run: u32) -> u32 {
        if difficult_run >= self.surge_from { difficult_run - 1 } else { 0 }
    }

    pub(crate) fn check(&self) -> Result<(), Invalid> {
        Invalid::unless_within("surge_from", self.surge_from, 1..=1000)?;
        Invalid::unless_within("margin_per_second", self.margin_per_second, 0..=1000)
    }
}

fn base_attack(versus: &Versus, clear: Clear) -> u8 {
    let is_long_mini = clear.spin == Spin::Mini && usize::from(clear.lines) > versus.minis.len();
    versus.without_combo(if is_long_mini { Clear { spin: Spin::None, ..clear } } else { clear })
}

/// `attack` times 1 + n/4. From the second combo on it is at least ln(1 + 1.25n), which is less
/// than any attack but zero.
fn with_combo(attack: u8, combo: u32) -> u128 {
    let combo = u128::from(combo);
    match (attack, combo) {
        (0, 2..) => ln((4 + 5 * combo) << (FRACTION_BITS - 2)),
        _ => (u128::from(attack) * (4 + combo)) << (FRACTION_BITS - 2),
    }
}

/// The natural logarithm of a number of at least 1. Both have `FRACTION_BITS` binary places.
fn ln(number: u128) -> u128 {
    let whole = number.ilog2() - FRACTION_BITS;
    let mut log2 = u128::from(whole);
    let mut rest = number >> whole;
    // Squaring doubles a logarithm, which brings its next binary place in front of the point.
    for _ in 0..FRACTION_BITS {
        rest = (rest * rest) >> FRACTION_BITS;
        let place = rest >> (FRACTION_BITS + 1);
        log2 = log2 << 1 | place;
        rest >>= place;
    }
    (log2 * LN_2) >> FRACTION_BITS
}

impl Versus {
    /// What `clear` sends, `time` into a round under `league` or under these tables alone.
    pub fn packets(&self, league: Option<&League>, clear: Clear, time: Frames) -> Packets {
        match league {
            Some(league) => league.packets(self, clear, time),
            None => [self.attack(clear), 0, 0, 0, 0],
        }
    }
}
