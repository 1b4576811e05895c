//! What a player can see of a game. The search is given this and never the game itself.

use arrayvec::ArrayVec;

use super::odds::{Memory, Odds};
use super::{Fall, Field};
use crate::engine::{Chains, Dealt, Frames, Game, PieceKind};

/// The most pieces that the search plans with. A game shows fewer, but a TBP queue has no limit.
pub(super) const MAX_KNOWN: usize = 12;

/// The stack, the pieces and the meters that a player sees.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct View {
    pub field: Field,
    /// The piece in play, if there is one, and then the previews.
    pub queue: ArrayVec<Dealt, MAX_KNOWN>,
    pub hold: Option<PieceKind>,
    pub chains: Chains,
    /// The rows of garbage in the meter.
    pub incoming: u8,
    /// The time into the round, for attacks that grow with it.
    pub time: Frames,
    /// How coming pieces will fall.
    pub fall: Fall,
    /// The odds of the piece that follows the queue.
    pub odds: Odds,
}

impl View {
    /// The view of someone who has only just looked.
    pub fn of(game: &Game) -> Self {
        Self::remembering(game, &Memory::default())
    }

    pub fn remembering(game: &Game, memory: &Memory) -> Self {
        let in_play = game.piece().map(|piece| Dealt::from(piece.kind()));
        let mut queue: ArrayVec<_, MAX_KNOWN> =
            in_play.into_iter().chain(game.previews()).collect();
        let mut odds = Odds::of(game, memory);
        // Where the well is set up afresh for each piece, there is nothing to plan for.
        if game.rules().gap_rows.is_some() {
            queue.truncate(1);
            odds = Odds::NONE;
        }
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
            odds,
            queue,
        }
    }

    /// Whether a placement that was chosen for `other` still answers this view.
    pub fn is_same_turn(&self, other: &Self) -> bool {
        self.field == other.field && self.queue == other.queue && self.hold == other.hold
    }
}
