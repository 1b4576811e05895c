//! The attack of TETR.IO's league, which changes how the tables of a match are used.

use super::patch::{Missing, Patchable, patchable};
use crate::engine::{Clear, FieldPath, Frames, Invalid, Spin, Versus};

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
        pub room: Option<LeagueRoom> = None,
    }
}

patchable! {
    /// The settings in which a private room, or the league's first season, can differ.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct LeagueRoom / LeagueRoomPatch {
        /// Whether the back-to-back bonus grows with the chain, in place of the table's.
        pub chain_levels: bool,
        /// Whether a perfect clear counts as difficult.
        pub perfect_chains: bool,
        /// The rows of the least surge. Each further clear of the run adds one.
        pub least_surge: u32,
        /// Of every attack before margin time, in thousandths.
        pub multiplier: u32,
    }
}

impl LeaguePatch {
    /// Score tables are keyed by a hash of what is written, and `room` came after the first of them.
    pub(crate) fn without_unset_room(self) -> Self {
        Self { room: self.room.clone().filter(Option::is_some), ..self }
    }
}

impl League {
    /// What `clear` sends, `time` into the round.
    pub fn packets(&self, versus: &Versus, clear: Clear, time: Frames) -> Packets {
        if clear.lines == 0 {
            return Packets::default();
        }
        let late = u128::from((time - self.margin_time).0);
        let room = self.room();
        let margin = 60 * u128::from(room.multiplier) + u128::from(self.margin_per_second) * late;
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
            rows(with_combo(base_attack(versus, clear, room), clear.combo)).saturating_add(bonus),
            rows(u128::from(perfect) << FRACTION_BITS),
        ]
    }

    /// The rows that the end of `difficult_run` releases, before margin time.
    fn surge(&self, difficult_run: u32) -> u32 {
        let beyond = difficult_run.checked_sub(self.surge_from);
        beyond.map_or(0, |beyond| beyond.saturating_add(self.room().least_surge))
    }

    /// The room's settings, or else the league's own.
    pub fn room(&self) -> LeagueRoom {
        self.room.unwrap_or(LeagueRoom {
            chain_levels: false,
            perfect_chains: true,
            least_surge: self.surge_from.saturating_sub(1),
            multiplier: 1000,
        })
    }

    pub(crate) fn check(&self) -> Result<(), Invalid> {
        Invalid::unless_within("surge_from", self.surge_from, 1..=1000)?;
        Invalid::unless_within("least_surge", self.room().least_surge, 0..=1000).within("room")?;
        Invalid::unless_within("multiplier", self.room().multiplier, 0..=100_000).within("room")?;
        Invalid::unless_within("margin_per_second", self.margin_per_second, 0..=1000)
    }
}

/// The attack before the combo, with `FRACTION_BITS` binary places.
fn base_attack(versus: &Versus, mut clear: Clear, room: LeagueRoom) -> u128 {
    if clear.spin == Spin::Mini && usize::from(clear.lines) > versus.minis.len() {
        clear.spin = Spin::None;
    }
    let mut bonus = 0;
    if room.chain_levels && std::mem::take(&mut clear.back_to_back) {
        bonus = chain_level(clear.run);
    }
    (u128::from(versus.without_combo(clear)) << FRACTION_BITS) + bonus
}

/// The bonus of the `run`th difficult clear in a row: the whole part of 1 + L, where L is
/// ln(1 + 0.8 (run − 1)), and from the third on also a third of 1 and L's fraction.
fn chain_level(run: u32) -> u128 {
    const ONE: u128 = 1 << FRACTION_BITS;
    let logarithm = ln((4 * u128::from(run) + 1) * ONE / 5);
    let fraction = logarithm % ONE;
    ONE + logarithm - fraction + if run >= 3 { (ONE + fraction) / 3 } else { 0 }
}

/// `attack` times 1 + n/4. From the second combo on it is at least ln(1 + 1.25n), which is less
/// than any attack but zero.
fn with_combo(attack: u128, combo: u32) -> u128 {
    let combo = u128::from(combo);
    match (attack, combo) {
        (0, 2..) => ln((4 + 5 * combo) << (FRACTION_BITS - 2)),
        _ => attack * (4 + combo) / 4,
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
