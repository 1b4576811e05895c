//! One decision of a game, to be made again.

use std::ops::ControlFlow;

use super::judge::Judge;
use super::turns::{self, MAX_REVIEWED, Turn, TurnEnd};
use super::{Judgement, Verdict, follow_up};
use crate::bot;
use crate::engine::{Game, Lock, Mode, Piece};
use crate::replay::Replay;

/// A moment of a replay, with its board, pieces, chains and garbage.
#[derive(Clone, Debug)]
pub struct Puzzle {
    mode: Mode,
    turn: Turn,
}

impl Puzzle {
    /// The moment before the placement whose [`Judgement`] has this `number`.
    pub fn of(replay: &Replay, seat: usize, number: u32) -> Option<Self> {
        let count = MAX_REVIEWED.min(number as usize + 1);
        let turn = turns::of(replay, seat, count, || ControlFlow::Continue(()))?.pop()?;
        (turn.number == number).then(|| Self { mode: replay.setup().mode().clone(), turn })
    }

    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    /// As the piece came into play.
    pub fn game(&self) -> &Game {
        &self.turn.start
    }

    /// The verdict on what was played at the time, without what came of it later.
    pub fn original(&self) -> Judgement {
        Judge::new(&self.mode).judge(&self.turn)
    }

    /// Any move as good as the bot's is right, and so is the one that the review shows. A wrong one
    /// gives its judgement.
    pub fn check(&self, answer: Lock, has_held: bool) -> Result<(), Box<Judgement>> {
        let turn = Turn { lock: answer, has_held, end: TurnEnd::PlayedOn, ..self.turn.clone() };
        let judgement = Judge::new(&self.mode).judge_with_plans(&turn);
        let is_shown = |better: Piece| better.cells() == answer.piece.cells();
        if judgement.verdict <= Verdict::Good || self.original().better.is_some_and(is_shown) {
            Ok(())
        } else {
            Err(Box::new(judgement))
        }
    }

    /// A right answer, and the bot's next placements after it.
    pub fn solution(&self) -> Vec<Piece> {
        let original = self.original();
        let hinted = || Some(bot::hint(self.game(), self.mode.info().bot)?.piece);
        let first = original.better.or_else(hinted);
        first.map(|first| follow_up(&self.mode, &original, first)).unwrap_or_default()
    }
}
