//! A flood fill of the places that a piece can reach: each shift, fall and turn is applied to all
//! the reached places at once.

use std::array::from_fn;

use super::Fall;
use super::plane::{Distance, Plane};
use super::tables::{PieceTable, Test, TurnTable};
use crate::engine::KickCondition;

/// A plane for each state of the piece.
pub(super) type Planes<const BLOCKS: usize> = [Plane<BLOCKS>; 4];

/// The places where a piece fits in a stack, and which of them it has reached.
pub(super) struct Flood<'a, const BLOCKS: usize> {
    piece: &'a PieceTable,
    fall: Fall,
    stack: Plane<BLOCKS>,
    /// Where the piece would overlap the stack.
    taken: Planes<BLOCKS>,
    resting: Planes<BLOCKS>,
    /// The free places that have not been reached yet.
    unseen: Planes<BLOCKS>,
    /// The places that have been reached, and not yet moved on from.
    new: Planes<BLOCKS>,
}

/// What a flood must know of turns besides where they lead. Most pieces need nothing, and their
/// flood is compiled without it.
pub(super) trait TurnNotes<const BLOCKS: usize> {
    /// The places of `state` at which a turn matters even if they have been reached another way.
    fn watched(&self, _state: usize) -> Plane<BLOCKS> {
        Plane::EMPTY
    }

    fn may_rise(&self) -> bool {
        true
    }

    /// Notes that a test has passed into `places`. Returns those that the flood goes on from.
    fn note(&mut self, _state: usize, places: Plane<BLOCKS>, _test: &Test) -> Plane<BLOCKS> {
        places
    }
}

impl<const BLOCKS: usize> TurnNotes<BLOCKS> for () {}

impl<'a, const BLOCKS: usize> Flood<'a, BLOCKS> {
    const NONE: Planes<BLOCKS> = [Plane::EMPTY; 4];

    #[inline(always)]
    pub fn new(piece: &'a PieceTable, stack: Plane<BLOCKS>, fall: Fall) -> Self {
        let (mut taken, mut resting, mut unseen) = (Self::NONE, Self::NONE, Self::NONE);
        for (index, state) in piece.states.iter().enumerate().take(4) {
            taken[index] =
                state.cell_distances.iter().fold(Plane::EMPTY, |all, &to| all | stack >> to);
            let free = !taken[index] & state.inside.cut();
            (resting[index], unseen[index]) = (free & !(free << piece.rows[0]), free);
        }
        Self { piece, fall, stack, taken, resting, unseen, new: Self::NONE }
    }

    pub fn stack(&self) -> Plane<BLOCKS> {
        self.stack
    }

    pub fn free(&self, state: usize) -> Plane<BLOCKS> {
        !self.taken[state] & self.piece.states[state].inside.cut()
    }

    pub fn resting(&self, state: usize) -> Plane<BLOCKS> {
        self.resting[state]
    }

    /// The resting places of `state` that have been reached.
    #[inline(always)]
    pub fn landings(&self, state: usize) -> Plane<BLOCKS> {
        self.resting[state] & !self.unseen[state]
    }

    /// The landings of `state` from which the piece can move no way at all. Only a turn leads there.
    pub fn stuck(&self, state: usize) -> Plane<BLOCKS> {
        let (free, not_last) = (self.free(state), self.piece.has_room_to_the_right.cut());
        let beside_free = (free & not_last) << Distance::ONE | (free >> Distance::ONE & not_last);
        self.landings(state) & !beside_free & !(free >> self.piece.rows[0])
    }

    /// Starts from every place that can be fallen into from above a stack that is `height` high.
    #[inline(always)]
    pub fn start_from_the_sky(&mut self, height: u8) {
        let [one, two, four] = self.piece.rows;
        let mut shadows = self.taken;
        for shadow in &mut shadows {
            for rows in [one, two, four] {
                *shadow |= *shadow >> rows;
            }
        }
        for _ in 2..height.div_ceil(4) {
            shadows = shadows.map(|shadow| shadow | shadow >> four);
        }
        self.new = from_fn(|state| self.unseen[state] & !shadows[state]);
    }

    pub fn start_from(&mut self, state: usize, places: Plane<BLOCKS>) {
        self.new[state] |= places;
    }

    /// Floods again through places that were already reached, and keeps the result of both passes.
    pub fn spread_afresh(&mut self, notes: &mut impl TurnNotes<BLOCKS>) {
        let before = self.unseen;
        (0..self.piece.states.len()).for_each(|state| self.unseen[state] = self.free(state));
        self.spread(notes);
        self.unseen.iter_mut().zip(before).for_each(|(unseen, before)| *unseen &= before);
    }

    /// Spreads from the starts until every resting place is reached, or nothing new is.
    #[inline(always)]
    pub fn spread(&mut self, notes: &mut impl TurnNotes<BLOCKS>) {
        loop {
            if !self.misses_any(notes) {
                let new = std::mem::replace(&mut self.new, Self::NONE);
                self.unseen = from_fn(|state| self.unseen[state] & !new[state]);
                return;
            }
            let sources = self.slide();
            if !self.misses_any(notes) {
                return;
            }
            let mut found = Plane::EMPTY;
            for (to, state) in self.piece.states.iter().enumerate().take(4) {
                if !(self.unseen[to] | notes.watched(to)).any() {
                    continue;
                }
                let mut arrived = Plane::EMPTY;
                for turn in &state.turns_into {
                    arrived |= self.turn(sources[turn.from % 4], turn, to, notes);
                }
                self.new[to] = arrived & self.unseen[to];
                found |= self.new[to];
            }
            if !found.any() {
                return;
            }
        }
    }

    #[inline(always)]
    fn misses_any(&self, notes: &impl TurnNotes<BLOCKS>) -> bool {
        let missing = |state: usize| {
            (self.resting[state] & self.unseen[state] & !self.new[state]) | notes.watched(state)
        };
        (missing(0) | missing(1) | missing(2) | missing(3)).any()
    }

    /// Takes the new places, with all that shifts and falls lead to, and marks them seen. The states
    /// share one loop, because a mispredicted loop exit costs more than a few extra iterations.
    #[inline(always)]
    fn slide(&mut self) -> Planes<BLOCKS> {
        // A piece one column wide fits at both ends of a row, which are neighbours in a plane.
        let not_last = self.piece.has_room_to_the_right.cut();
        let shifted = |places: Plane<BLOCKS>| {
            (places & not_last) << Distance::ONE | (places >> Distance::ONE & not_last)
        };
        let mut edges = std::mem::replace(&mut self.new, Self::NONE);
        let mut unseen = self.unseen;
        loop {
            for state in 0..4 {
                let (edge, unseen) = (&mut edges[state], &mut unseen[state]);
                if self.fall == Fall::Free {
                    *unseen &= !*edge;
                    *edge = (shifted(*edge) | *edge >> self.piece.rows[0]) & *unseen;
                } else {
                    let landed = self.dropped(state, *edge) & *unseen;
                    *unseen &= !landed;
                    *edge = shifted(landed) & *unseen;
                }
            }
            if !(edges[0] | edges[1] | edges[2] | edges[3]).any() {
                let before = std::mem::replace(&mut self.unseen, unseen);
                return from_fn(|state| before[state] & !unseen[state]);
            }
        }
    }

    #[inline(always)]
    fn dropped(&self, state: usize, mut places: Plane<BLOCKS>) -> Plane<BLOCKS> {
        let mut landed = Plane::EMPTY;
        while places.any() {
            landed |= places & self.resting[state];
            places = (places & !self.resting[state]) >> self.piece.rows[0];
        }
        landed
    }

    /// Where `turn` leads from `places`. Each test takes the places that failed those before it.
    #[inline(always)]
    fn turn(
        &self,
        mut places: Plane<BLOCKS>,
        turn: &TurnTable,
        to: usize,
        notes: &mut impl TurnNotes<BLOCKS>,
    ) -> Plane<BLOCKS> {
        let taken = self.taken[to];
        let passed = turn.in_place.probe.take(&mut places, taken);
        let mut arrived = notes.note(to, passed, &turn.in_place);
        match turn.when {
            KickCondition::Always => {}
            KickCondition::Grounded => places &= self.resting[turn.from % 4],
            KickCondition::CentreColumnFree => places &= !blocked_in_the_centre(turn, self.stack),
        }
        if places.any() {
            for kick in &turn.kicks {
                if notes.may_rise() || !kick.is_floor_kick {
                    arrived |= notes.note(to, kick.probe.take(&mut places, taken), kick);
                }
            }
        }
        arrived
    }
}

/// The places from which the first blocked cell of `turn` is in the centre column.
#[inline(never)]
fn blocked_in_the_centre<const BLOCKS: usize>(
    turn: &TurnTable,
    stack: Plane<BLOCKS>,
) -> Plane<BLOCKS> {
    turn.turned_cells.iter().rev().fold(Plane::EMPTY, |later, (cell, is_central)| {
        let empty = cell.misses(stack);
        if *is_central { later | !empty } else { later & empty }
    })
}
