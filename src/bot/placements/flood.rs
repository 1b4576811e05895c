//! A flood fill of the places that a piece can reach: each shift, fall and turn is applied to all
//! the reached places at once.

use super::plane::{Distance, Plane};
use super::tables::{PieceTable, StateTable, Test, TurnTable};
use crate::engine::{Handling, KickCondition};

/// What gravity does between two moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fall {
    /// Nothing: the piece goes down a row when the player wants it to.
    Free,
    /// The same with an instant soft drop: it goes down only as far as it can.
    Sonic,
    /// 20G: the piece is on the stack after every move.
    Instant,
}

impl Fall {
    /// How a piece falls for a player with all the time that they want.
    pub fn by_hand(handling: Handling) -> Self {
        if handling.soft_drop == 0 { Self::Sonic } else { Self::Free }
    }
}

/// A plane for each state of the piece.
pub(super) type Planes<const BLOCKS: usize> = [Plane<BLOCKS>; 4];

/// An array with a value for each state. It is written out, so that the values can stay in registers.
macro_rules! each_state {
    (|$state:ident| $value:expr) => {
        each_state!($state, $value, 0 1 2 3)
    };
    ($state:ident, $value:expr, $($number:literal)*) => {
        [$({ let $state: usize = $number; $value }),*]
    };
}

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
    fn watched(&self, _state: usize) -> Option<Plane<BLOCKS>> {
        None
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
    #[inline(always)]
    pub fn new(piece: &'a PieceTable, stack: Plane<BLOCKS>, fall: Fall) -> Self {
        let none = Plane::EMPTY;
        let taken = each_state!(|state| match piece.states.get(state) {
            Some(&StateTable { cell_distances: [a, b, c, d], .. }) =>
                stack >> a | stack >> b | stack >> c | stack >> d,
            None => none,
        });
        let unseen = each_state!(|state| match piece.states.get(state) {
            Some(table) => (!taken[state]).within(&table.inside),
            None => none,
        });
        let resting = each_state!(|state| unseen[state] & !(unseen[state] << piece.rows[0]));
        Self { piece, fall, stack, taken, resting, unseen, new: [none; 4] }
    }

    pub fn stack(&self) -> Plane<BLOCKS> {
        self.stack
    }

    pub fn free(&self, state: usize) -> Plane<BLOCKS> {
        (!self.taken[state]).within(&self.piece.states[state].inside)
    }

    pub fn resting(&self, state: usize) -> Plane<BLOCKS> {
        self.resting[state]
    }

    /// The resting places of `state` that have been reached.
    #[inline(always)]
    pub fn landings(&self, state: usize) -> Plane<BLOCKS> {
        self.resting[state] & !self.unseen[state]
    }

    /// The places where the piece can lock, under the first state of each shape.
    #[inline(always)]
    pub fn distinct_landings(&self) -> Planes<BLOCKS> {
        if !self.piece.has_twins {
            return each_state!(|state| self.landings(state));
        }
        let mut landings = [Plane::EMPTY; 4];
        for (index, state) in self.piece.states.iter().enumerate().take(4) {
            landings[state.twin % 4] |= self.landings(index);
        }
        landings
    }

    /// The landings of `state` from which the piece can move no way at all. Only a turn leads there.
    pub fn stuck(&self, state: usize) -> Plane<BLOCKS> {
        let free = self.free(state);
        self.landings(state) & !self.shifted(free) & !(free >> self.piece.rows[0])
    }

    /// Starts from every place that can be fallen into from above a stack that is `height` high.
    #[inline(always)]
    pub fn start_from_the_sky(&mut self, height: u8) {
        let [one, two, four] = self.piece.rows;
        let mut shadows = each_state!(|state| self.taken[state] | self.taken[state] >> one);
        shadows = each_state!(|state| shadows[state] | shadows[state] >> two);
        for _ in 1..height.div_ceil(4) {
            shadows = each_state!(|state| shadows[state] | shadows[state] >> four);
        }
        self.new = each_state!(|state| self.unseen[state] & !shadows[state]);
    }

    pub fn start_from(&mut self, state: usize, places: Plane<BLOCKS>) {
        self.new[state] |= places;
    }

    /// Floods again through places that were already reached, and keeps the result of both passes.
    pub fn spread_afresh(&mut self, notes: &mut impl TurnNotes<BLOCKS>) {
        let before = self.unseen;
        for state in 0..self.piece.states.len() {
            self.unseen[state] = self.free(state);
        }
        self.spread(notes);
        for (unseen, before) in self.unseen.iter_mut().zip(before) {
            *unseen &= before;
        }
    }

    /// Spreads from the starts until every resting place is reached, or nothing new is.
    #[inline(always)]
    pub fn spread(&mut self, notes: &mut impl TurnNotes<BLOCKS>) {
        loop {
            if !self.missing(notes).any() {
                let new = self.take_new();
                self.unseen = each_state!(|state| self.unseen[state] & !new[state]);
                return;
            }
            let sources = self.slide();
            if !self.missing(notes).any() {
                return;
            }
            let mut found = Plane::EMPTY;
            for (to, state) in self.piece.states.iter().enumerate().take(4) {
                if !or_watched(self.unseen[to], notes.watched(to)).any() {
                    continue;
                }
                let mut arrived = Plane::EMPTY;
                for turn in &state.turns_into {
                    if sources[turn.from % 4].any() {
                        arrived |= self.turn(sources[turn.from % 4], turn, to, notes);
                    }
                }
                self.new[to] = arrived & self.unseen[to];
                found |= self.new[to];
            }
            if !found.any() {
                return;
            }
        }
    }

    /// The places, of any state, that are worth flooding on for.
    #[inline(always)]
    fn missing(&self, notes: &impl TurnNotes<BLOCKS>) -> Plane<BLOCKS> {
        union(each_state!(|state| {
            let unreached = self.resting[state] & self.unseen[state] & !self.new[state];
            or_watched(unreached, notes.watched(state))
        }))
    }

    #[inline(always)]
    fn take_new(&mut self) -> Planes<BLOCKS> {
        std::mem::replace(&mut self.new, [Plane::EMPTY; 4])
    }

    /// The places to the left and right of `places`.
    #[inline(always)]
    fn shifted(&self, places: Plane<BLOCKS>) -> Plane<BLOCKS> {
        // A piece one column wide fits at both ends of a row, which are neighbours in a plane.
        let not_last = &self.piece.has_room_to_the_right;
        places.within(not_last) << Distance::ONE | (places >> Distance::ONE).within(not_last)
    }

    /// Takes the new places, with all that shifts and falls lead to, and marks them seen. The states
    /// share one loop, because a mispredicted loop exit costs more than a few extra iterations.
    #[inline(always)]
    fn slide(&mut self) -> Planes<BLOCKS> {
        let mut edges = self.take_new();
        let mut unseen = self.unseen;
        if self.fall == Fall::Free {
            let a_row = self.piece.rows[0];
            while union(edges).any() {
                unseen = each_state!(|state| unseen[state] & !edges[state]);
                edges =
                    each_state!(|state| (self.shifted(edges[state]) | edges[state] >> a_row)
                        & unseen[state]);
            }
        } else if self.fall == Fall::Sonic {
            while union(edges).any() {
                for state in 0..4 {
                    unseen[state] &= !edges[state];
                    let moved = self.shifted(edges[state]) | self.dropped(state, edges[state]);
                    edges[state] = moved & unseen[state];
                }
            }
        } else {
            while union(edges).any() {
                for state in 0..4 {
                    let landed = self.dropped(state, edges[state]) & unseen[state];
                    unseen[state] &= !landed;
                    edges[state] = self.shifted(landed) & unseen[state];
                }
            }
        }
        let reached = each_state!(|state| self.unseen[state] & !unseen[state]);
        self.unseen = unseen;
        reached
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

#[inline(always)]
fn union<const BLOCKS: usize>([a, b, c, d]: Planes<BLOCKS>) -> Plane<BLOCKS> {
    a | b | c | d
}

#[inline(always)]
fn or_watched<const BLOCKS: usize>(
    places: Plane<BLOCKS>,
    watched: Option<Plane<BLOCKS>>,
) -> Plane<BLOCKS> {
    if let Some(watched) = watched { places | watched } else { places }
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
