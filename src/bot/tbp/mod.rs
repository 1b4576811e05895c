//! The Tetris Bot Protocol (TBP), from both sides. Through a [`Session`] other games use the bot,
//! and as a [`Guest`] another program plays a well of this game.

mod guest;
mod messages;
mod ponder;
mod program;
mod situation;

use std::sync::Arc;

pub use self::guest::{Guest, Launch};
use self::messages::{Move, MoveInfo};
pub use self::messages::{Reply, Request};
use self::ponder::{Conclusion, Ponder};
pub use self::program::Failure;
pub use self::situation::Refusal;
use self::situation::Situation;
use super::Weights;
use super::tree::Searcher;
use crate::engine::{BotStyle, Invalid, Mode, RotationSystem, RuleSet, Rules};

/// The game plays the first that is legal, so a few spare ones guard against rules that differ.
const MOVES_SUGGESTED: usize = 5;

/// The bot's side of a conversation with one game.
pub struct Session {
    rules: Rules,
    searcher: Arc<Searcher>,
    situation: Option<Situation>,
    ponder: Option<Ponder>,
}

impl Session {
    pub fn new() -> Result<Self, Invalid> {
        let versus = Mode::built_in("versus")?;
        let set = RuleSet { half_turn: false, ..RuleSet::clone(versus.rules()) };
        let rules = Rules::new(set, RotationSystem::built_in("srs")?)?;
        let searcher = Arc::new(Searcher::new(&rules, Weights::of(BotStyle::Attack).clone()));
        Ok(Self { rules, searcher, situation: None, ponder: None })
    }

    /// Obeys `request`, and gives the reply if it has one. A refusal changes nothing.
    pub fn answer(&mut self, request: Request) -> Result<Option<Reply>, Refusal> {
        let started = self.situation.as_mut().ok_or(Refusal::NotStarted);
        match request {
            Request::Rules { .. } => return Ok(Some(Reply::Ready)),
            Request::Suggest {} => return Ok(Some(self.suggestion())),
            Request::Unknown => return Ok(None),
            Request::Start(start) => self.situation = Some(Situation::new(&start)?),
            Request::Play { r#move } => started?.play(r#move.placement(self.rules.system()))?,
            Request::NewPiece { piece } => started?.reveal(piece),
            Request::Stop {} | Request::Quit => self.situation = None,
        }
        // The old thread is told to stop before the new one starts.
        self.ponder = None;
        self.ponder = self
            .situation
            .as_ref()
            .map(|situation| Ponder::new(Arc::clone(&self.searcher), situation.view()));
        Ok(None)
    }

    fn suggestion(&self) -> Reply {
        let Conclusion { choices, nodes } =
            self.ponder.as_ref().map(Ponder::conclusion).unwrap_or_default();
        let best = choices.iter().take(MOVES_SUGGESTED);
        let moves = best.map(|choice| Move::of(choice.placement, self.rules.system())).collect();
        Reply::Suggestion { moves, move_info: MoveInfo { nodes } }
    }
}
