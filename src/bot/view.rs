//! What a player can see of a game. The search is given this and never the game itself.

use arrayvec::ArrayVec;

use super::{Fall, Field};
use crate::engine::{Chains, Dealt, Frames, Game, PieceKind, Randomizer};

/// The most pieces that the search plans with. A game shows fewer, but a TBP queue has no limit.
pub(super) const MOST_KNOWN: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct View {
    pub field: Field,
    /// The piece in play, if there is one, and then the previews.
    pub queue: ArrayVec<Dealt, MOST_KNOWN>,
    pub hold: Option<PieceKind>,
    pub chains: Chains,
    /// The rows of garbage in the meter.
    pub incoming: u8,
    /// Into the round, for attacks that grow with it.
    pub time: Frames,
    /// How coming pieces will fall.
    pub fall: Fall,
    /// How likely each kind is to follow the queue, in relative terms.
    pub odds: [u8; 7],
}

impl View {
    pub fn of(game: &Game) -> Self {
        let in_play = game.piece().map(|piece| Dealt::from(piece.kind()));
        let queue: ArrayVec<_, MOST_KNOWN> = in_play.into_iter().chain(game.previews()).collect();
        // From 1G on, a piece is on the stack before it has gone far. Without a lock delay it
        // cannot move there, so what it does in the air is all that counts.
        let slides = game.rules().lock_delay.at(game.speed_level()) > Frames::ZERO;
        let is_instant = slides && !game.gravity().is_below_1g();
        Self {
            field: game.board().into(),
            hold: game.hold(),
            chains: game.chains(),
            incoming: game.incoming_garbage(Frames::ZERO).try_into().unwrap_or(u8::MAX),
            time: game.frame(),
            fall: if is_instant { Fall::Instant } else { Fall::Free },
            odds: odds(game, &queue),
            queue,
        }
    }

    /// Whether a placement that was chosen for `other` still answers this view.
    pub fn is_same_turn(&self, other: &Self) -> bool {
        (&self.field, &self.queue, self.hold) == (&other.field, &other.queue, other.hold)
    }
}

/// What a player who knows the randomizer can tell from the pieces on the screen.
fn odds(game: &Game, queue: &[Dealt]) -> [u8; 7] {
    let is_among_last = |count: usize, kind| queue.iter().rev().take(count).any(|d| d.kind == kind);
    let dealt = game.outcome().pieces as usize + usize::from(game.hold().is_some()) + queue.len();
    PieceKind::ALL.map(|kind| match game.rules().randomizer {
        Randomizer::Bag => u8::from(!is_among_last(dealt % 7, kind)),
        Randomizer::History { rolls: 2.., .. } | Randomizer::Pool { rolls: 2.., .. }
            if is_among_last(4, kind) =>
        {
            1
        }
        Randomizer::History { .. } | Randomizer::Pool { .. } => 6,
        Randomizer::Console if is_among_last(1, kind) => 1,
        Randomizer::Console => 4,
        Randomizer::Uniform => 1,
        Randomizer::UniformByState => game.rules().system().states(kind).len() as u8,
    })
}
