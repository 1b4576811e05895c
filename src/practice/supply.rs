//! The pieces to come, and the orders in which hold lets them be played.

use crate::engine::{Game, PieceKind, Position, Random};

/// Pieces yet to be played. With hold there is always a choice of two, the spare and the next,
/// and it makes no difference which of them is in the hold box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Supply<'a> {
    spare: Option<PieceKind>,
    rest: &'a [PieceKind],
    /// The only kind that may be played first, as when hold has been used for the piece in play.
    first: Option<PieceKind>,
}

impl<'a> Supply<'a> {
    pub fn with_hold(hold: Option<PieceKind>, queue: &'a [PieceKind]) -> Self {
        let (spare, rest) = match (hold, queue) {
            (None, [first, rest @ ..]) => (Some(*first), rest),
            _ => (hold, queue),
        };
        Self { spare, rest, first: None }
    }

    /// The pieces of `position`, which is that of `game`, as far as `game` allows hold.
    pub(super) fn of(game: &Game, position: &'a Position) -> Self {
        if !game.rules().hold {
            return Self { spare: None, rest: &position.queue, first: None };
        }
        let bound_to = game.piece().filter(|_| !game.can_hold()).map(|piece| piece.kind());
        Self::with_hold(position.hold, &position.queue).starting_with(bound_to)
    }

    pub(super) fn starting_with(self, first: Option<PieceKind>) -> Self {
        Self { first, ..self }
    }

    /// Each kind that can be played now, and what is then left.
    pub fn choices(self) -> impl Iterator<Item = (PieceKind, Self)> {
        let next = self.rest.first().copied();
        let rest = self.rest.get(1..).unwrap_or_default();
        let leaving = |spare| Self { spare, rest, first: None };
        let spare = self.spare.filter(|&spare| Some(spare) != next);
        let spare = spare.map(|spare| (spare, leaving(next)));
        let both = spare.into_iter().chain(next.map(|next| (next, leaving(self.spare))));
        both.filter(move |&(kind, _)| self.first.is_none_or(|first| first == kind))
    }

    /// The pieces that the next `placements` can be chosen from: as many, or one more.
    pub(super) fn within(self, placements: usize) -> impl Iterator<Item = PieceKind> {
        self.spare.into_iter().chain(self.rest.iter().copied().take(placements))
    }

    /// Two supplies that have used equally many pieces of one queue can differ only in this.
    pub(super) fn spare(self) -> Option<PieceKind> {
        self.spare
    }
}

/// `count` pieces out of shuffled bags of seven.
pub(super) fn bags(random: &mut Random, count: usize) -> Vec<PieceKind> {
    let mut bag = Vec::new();
    let mut draw = || {
        if bag.is_empty() {
            bag.extend(PieceKind::ALL);
        }
        bag.swap_remove(random.below(bag.len()))
    };
    (0..count).map(|_| draw()).collect()
}
