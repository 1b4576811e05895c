//! What the flood fill records of turns: whether a T has spun, and how many floor kicks are left.

use super::flood::{Flood, Planes, TurnNotes};
use super::plane::Plane;
use super::tables::{PieceTable, Test};

/// What becomes of an upward kick.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FloorKicks {
    Unlimited,
    /// The piece goes on in the next round of flooding, with one kick fewer.
    Counted,
    Spent,
}

/// The turns of one flood, for a piece that can spin or whose floor kicks are limited.
pub(super) struct TurnLog<const BLOCKS: usize> {
    floor_kicks: FloorKicks,
    /// The places that a counted floor kick has led to.
    risen: Planes<BLOCKS>,
    /// The resting places at which a T has three corners blocked.
    cornered: Planes<BLOCKS>,
    /// The places that a turn has led to.
    turned: Planes<BLOCKS>,
    /// Where a spin is a full one: both front corners are blocked, or the long kick has led there.
    full: Planes<BLOCKS>,
}

impl<const BLOCKS: usize> TurnLog<BLOCKS> {
    /// Spreads `flood`, with a `limit` on floor kicks if there is one.
    pub fn spread(flood: &mut Flood<BLOCKS>, piece: &PieceTable, limit: Option<u8>) -> Self {
        let none = [Plane::EMPTY; 4];
        let floor_kicks = if limit.is_some() { FloorKicks::Counted } else { FloorKicks::Unlimited };
        let mut log = Self { floor_kicks, risen: none, cornered: none, turned: none, full: none };
        for (index, state) in piece.states.iter().enumerate() {
            let Some(corners) = &state.corners else { continue };
            let [a, b, c, d] = corners.each_ref().map(|corner| !corner.misses(flood.stack()));
            log.cornered[index] = flood.resting(index) & ((a & b & (c | d)) | (c & d & (a | b)));
            log.full[index] = a & b;
        }
        for _ in 0..limit.unwrap_or(1) {
            flood.spread(&mut log);
            let risen = std::mem::replace(&mut log.risen, none);
            if !risen.iter().any(|places| places.any()) {
                return log;
            }
            for (state, places) in risen.into_iter().enumerate() {
                flood.start_from(state, places);
            }
        }
        // With no floor kick left a turn may pass a later test, so every place is new again.
        log.floor_kicks = FloorKicks::Spent;
        flood.spread_afresh(&mut log);
        log
    }

    /// The landings of `state` that can be a spin of any kind, and those that can be a full one.
    pub fn spins(&self, state: usize) -> (Plane<BLOCKS>, Plane<BLOCKS>) {
        let spins = self.turned[state] & self.cornered[state];
        (spins, spins & self.full[state])
    }
}

impl<const BLOCKS: usize> TurnNotes<BLOCKS> for TurnLog<BLOCKS> {
    #[inline(always)]
    fn watched(&self, state: usize) -> Option<Plane<BLOCKS>> {
        Some(self.cornered[state])
    }

    #[inline(always)]
    fn may_rise(&self) -> bool {
        self.floor_kicks != FloorKicks::Spent
    }

    #[inline(always)]
    fn note(&mut self, state: usize, places: Plane<BLOCKS>, test: &Test) -> Plane<BLOCKS> {
        self.turned[state] |= places;
        if test.makes_full_spin {
            self.full[state] |= places;
        }
        if test.is_floor_kick && self.floor_kicks == FloorKicks::Counted {
            self.risen[state] |= places;
            return Plane::EMPTY;
        }
        places
    }
}
