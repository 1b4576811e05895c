//! Spreads a piece over the well: every shift, fall and turn, from every place at once.

use super::Fall;
use super::plane::Plane;
use super::tables::{PieceTable, StateTable, TurnTable};
use crate::engine::KickCondition;

/// A plane for each state of the piece.
pub(super) type Planes<const WORDS: usize> = [Plane<WORDS>; 4];

/// What becomes of an upward kick.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FloorKicks {
    Unlimited,
    /// The piece goes on in the next round of flooding, with one kick fewer.
    Counted,
    Spent,
}

pub(super) struct Flood<'a, const WORDS: usize> {
    states: &'a [StateTable],
    width: u32,
    fall: Fall,
    stack: Plane<WORDS>,
    /// Where the piece would overlap the stack.
    taken: Planes<WORDS>,
    free: Planes<WORDS>,
    resting: Planes<WORDS>,
    /// The resting places at which a T has three corners blocked.
    cornered: Planes<WORDS>,
    /// The places that a turn has led to.
    turned: Planes<WORDS>,
    /// Those that it led to by the kick that makes any spin a full one.
    turned_far: Planes<WORDS>,
    /// The places that a counted floor kick has led to.
    risen: Planes<WORDS>,
}

impl<'a, const WORDS: usize> Flood<'a, WORDS> {
    const NONE: Planes<WORDS> = [Plane::EMPTY; 4];

    #[inline(always)]
    pub fn new(piece: &'a PieceTable, stack: Plane<WORDS>, width: u32, fall: Fall) -> Self {
        let mut flood = Self {
            states: &piece.states[..piece.states.len().min(4)],
            width: width % 64,
            fall,
            stack,
            taken: Self::NONE,
            free: Self::NONE,
            resting: Self::NONE,
            cornered: Self::NONE,
            turned: Self::NONE,
            turned_far: Self::NONE,
            risen: Self::NONE,
        };
        for (index, state) in flood.states.iter().enumerate() {
            let taken = overlaps(state, stack);
            let free = !taken & state.inside.cut();
            let resting = free & !(free << flood.width);
            (flood.taken[index], flood.free[index], flood.resting[index]) = (taken, free, resting);
            if let Some(corners) = &state.corners {
                let [a, b, c, d] = corners.each_ref().map(|corner| !corner.misses(stack));
                flood.cornered[index] = resting & ((a & b & (c | d)) | (c & d & (a | b)));
            }
        }
        flood
    }

    pub fn free(&self, state: usize) -> Plane<WORDS> {
        self.free[state]
    }

    /// The places that a piece can fall straight into from above a stack that is `height` high.
    #[inline(always)]
    pub fn open_to_the_sky(&self, height: u8) -> Planes<WORDS> {
        let mut shadow = self.stack;
        let mut rows = 1;
        while rows < u32::from(height) {
            shadow |= shadow >> (rows * self.width);
            rows *= 2;
        }
        let mut open = Self::NONE;
        for (open, state) in open.iter_mut().zip(self.states) {
            *open = !overlaps(state, shadow) & state.inside.cut();
        }
        open
    }

    /// The resting places that a piece gets to from `starts`.
    #[inline(always)]
    pub fn landings(&mut self, mut starts: Planes<WORDS>, limit: Option<u8>) -> Planes<WORDS> {
        let (mut reached, mut landings) = (Self::NONE, Self::NONE);
        for spent in 0..=limit.unwrap_or(0) {
            let floor_kicks = match limit {
                None => FloorKicks::Unlimited,
                Some(limit) if spent < limit => FloorKicks::Counted,
                Some(_) => FloorKicks::Spent,
            };
            if floor_kicks == FloorKicks::Spent {
                // Its turns may now pass a later test, so the places seen before are new again.
                reached = Self::NONE;
            }
            self.spread(starts, &mut reached, floor_kicks);
            for index in 0..4 {
                landings[index] |= reached[index] & self.resting[index];
            }
            starts = std::mem::replace(&mut self.risen, Self::NONE);
            if !starts.iter().any(|start| start.any()) {
                break;
            }
        }
        landings
    }

    /// The landings of `state` that can be a spin of any kind, and those that can be a full one.
    pub fn spins(&self, state: usize) -> (Plane<WORDS>, Plane<WORDS>) {
        let spins = self.turned[state] & self.cornered[state];
        match &self.states[state].corners {
            Some([left, right, ..]) if spins.any() => {
                let both_in_front = !(left.misses(self.stack) | right.misses(self.stack));
                (spins, spins & (both_in_front | self.turned_far[state]))
            }
            _ => (Plane::EMPTY, Plane::EMPTY),
        }
    }

    #[inline(always)]
    fn spread(&mut self, mut new: Planes<WORDS>, reached: &mut Planes<WORDS>, kicks: FloorKicks) {
        loop {
            let mut missing = Plane::EMPTY;
            for index in 0..self.states.len() {
                if new[index].any() {
                    new[index] = self.slid(index, new[index]) & !reached[index];
                    reached[index] |= new[index];
                }
                missing |= (self.resting[index] & !reached[index]) | self.cornered[index];
            }
            if !missing.any() {
                return;
            }
            let sources = std::mem::replace(&mut new, Self::NONE);
            let mut found = Plane::EMPTY;
            for (from, state) in self.states.iter().enumerate() {
                if !sources[from].any() {
                    continue;
                }
                for turn in &state.turns {
                    let to = turn.to % 4;
                    let unseen = self.free[to] & !reached[to];
                    if (unseen | self.cornered[to]).any() {
                        let arrived = self.turn(from, sources[from], turn, kicks) & unseen;
                        new[to] |= arrived;
                        found |= arrived;
                    }
                }
            }
            if !found.any() {
                return;
            }
        }
    }

    /// Everywhere that shifts and falls lead from `places`.
    #[inline(always)]
    fn slid(&self, state: usize, mut places: Plane<WORDS>) -> Plane<WORDS> {
        let free = self.free[state];
        // A piece one column wide fits at both ends of a row, which are neighbours in a plane.
        let not_last = self.states[state].has_room_to_the_right.cut();
        let shifted = |places: Plane<WORDS>| (places & not_last) << 1 | (places >> 1 & not_last);
        if self.fall == Fall::Instant {
            places = self.dropped(state, places);
        }
        loop {
            let new = match self.fall {
                Fall::Free => (shifted(places) | places >> self.width) & free,
                Fall::Instant => self.dropped(state, shifted(places) & free & !places),
            } & !places;
            if !new.any() {
                return places;
            }
            places |= new;
        }
    }

    #[inline(always)]
    fn dropped(&self, state: usize, mut places: Plane<WORDS>) -> Plane<WORDS> {
        let mut landed = Plane::EMPTY;
        while places.any() {
            landed |= places & self.resting[state];
            places = (places & !self.resting[state]) >> self.width;
        }
        landed
    }

    /// Where `turn` leads from `places`. Each test takes the places that failed those before it.
    #[inline(always)]
    fn turn(
        &mut self,
        from: usize,
        mut places: Plane<WORDS>,
        turn: &TurnTable,
        floor_kicks: FloorKicks,
    ) -> Plane<WORDS> {
        let to = turn.to % 4;
        let taken = self.taken[to];
        let fits = turn.in_place.misses(taken);
        let mut arrived = (places & fits).moved(turn.in_place.bits);
        places &= !fits;
        match turn.when {
            KickCondition::Always => {}
            KickCondition::Grounded => places &= self.resting[from],
            KickCondition::CentreColumnFree => places &= !self.blocked_in_the_centre(turn),
        }
        for kick in &turn.kicks {
            if kick.is_floor_kick && floor_kicks == FloorKicks::Spent {
                continue;
            }
            let fits = kick.probe.misses(taken);
            let kicked = (places & fits).moved(kick.probe.bits);
            places &= !fits;
            if kick.makes_full_spin {
                self.turned_far[to] |= kicked;
            }
            if kick.is_floor_kick && floor_kicks == FloorKicks::Counted {
                self.risen[to] |= kicked;
                self.turned[to] |= kicked;
            } else {
                arrived |= kicked;
            }
        }
        self.turned[to] |= arrived;
        arrived
    }

    /// The places from which the first blocked cell of `turn` is in the centre column.
    fn blocked_in_the_centre(&self, turn: &TurnTable) -> Plane<WORDS> {
        turn.turned_cells.iter().rev().fold(Plane::EMPTY, |later, (cell, is_central)| {
            let empty = cell.misses(self.stack);
            if *is_central { later | !empty } else { later & empty }
        })
    }
}

/// The places from which a cell of the piece is in `cells`.
#[inline(always)]
fn overlaps<const WORDS: usize>(state: &StateTable, cells: Plane<WORDS>) -> Plane<WORDS> {
    state.cell_bits.iter().fold(Plane::EMPTY, |all, &bits| all | cells >> (bits % 64))
}
