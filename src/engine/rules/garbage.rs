use arrayvec::ArrayVec;

use super::set::patch::{Missing, Patchable, patchable};
use crate::engine::{Board, Clear, Frames, Invalid, Random, Spin, Steps};

/// Far more waiting attacks than any well survives. Beyond this, new ones join the last.
const MAX_WAITING: usize = 16;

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
    pub fn attack(&self, clear: Clear) -> u8 {
        if clear.lines == 0 {
            return 0;
        }
        if clear.perfect {
            return self.perfect;
        }
        let plain = match clear.spin {
            Spin::None => self.clears[clear.index()],
            Spin::Mini => self.minis[clear.index().min(1)],
            Spin::Full => self.spins[clear.index().min(2)],
        };
        let chained = if clear.back_to_back { self.back_to_back } else { 0 };
        plain.saturating_add(chained).saturating_add(self.combo.at(clear.combo))
    }

    pub(crate) fn check(&self) -> Result<(), Invalid> {
        Invalid::unless_within("wins", self.wins, 1..=10)?;
        Invalid::unless_within("most_at_once", self.most_at_once, 1..=40)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Attack {
    rows: u8,
    hole: u8,
    arrived: Frames,
}

/// The grey rows of a game: those to dig through, and those that an opponent sends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Garbage {
    random: Random,
    last_hole: Option<u8>,
    /// Oldest first.
    waiting: ArrayVec<Attack, MAX_WAITING>,
    /// Rows on their way to the opponent.
    pub outgoing: u8,
    pub rows_cleared: u32,
}

impl Garbage {
    pub fn new(seed: u64) -> Self {
        // The inverted seed keeps the holes unrelated to the pieces.
        let random = Random::new(!seed);
        Self { random, last_hole: None, waiting: ArrayVec::new(), outgoing: 0, rows_cleared: 0 }
    }

    /// Keeps `at_once` rows in the well until `total` have been dealt. Returns the rows added.
    pub fn refill(&mut self, board: &mut Board, total: u32, at_once: u8, now: Frames) -> u8 {
        let wanted = total.saturating_sub(self.rows_cleared).min(at_once.into());
        let rows = wanted.saturating_sub(board.garbage_rows()) as u8;
        for _ in 0..rows {
            let width = usize::from(board.width());
            let hole = match self.last_hole {
                Some(last) => (usize::from(last) + 1 + self.random.below(width - 1)) % width,
                None => self.random.below(width),
            } as u8;
            self.last_hole = Some(hole);
            board.push_garbage(!(1 << hole), now);
        }
        rows
    }

    pub fn receive(&mut self, rows: u8, width: u8, now: Frames) {
        let hole = self.random.below(width.into()) as u8;
        if self.waiting.try_push(Attack { rows, hole, arrived: now }).is_err() {
            let last = &mut self.waiting[MAX_WAITING - 1];
            last.rows = last.rows.saturating_add(rows);
        }
    }

    /// The waiting rows that arrived at least `age` ago.
    pub fn waiting(&self, age: Frames, now: Frames) -> u32 {
        let old_enough = self.waiting.iter().filter(|attack| now - attack.arrived >= age);
        old_enough.map(|attack| u32::from(attack.rows)).sum()
    }

    /// Cancels waiting rows with an attack, oldest first, and sends what is left of it. Returns the
    /// rows cancelled.
    pub fn counter(&mut self, attack: u8) -> u8 {
        let cancelled = (0..attack).map_while(|_| self.take_oldest_row()).count() as u8;
        self.outgoing = self.outgoing.saturating_add(attack - cancelled);
        cancelled
    }

    /// Lets the garbage that is old enough into the well. Returns the rows added.
    pub fn rise(&mut self, board: &mut Board, versus: &Versus, now: Frames) -> u8 {
        let rows = self.waiting(versus.delay, now).min(versus.most_at_once.into()) as u8;
        for hole in (0..rows).filter_map(|_| self.take_oldest_row()) {
            board.push_garbage(!(1 << hole), now);
        }
        rows
    }

    /// Returns the row's hole.
    fn take_oldest_row(&mut self) -> Option<u8> {
        let oldest = self.waiting.first_mut()?;
        oldest.rows -= 1;
        let Attack { rows, hole, .. } = *oldest;
        if rows == 0 {
            self.waiting.remove(0);
        }
        Some(hole)
    }
}
