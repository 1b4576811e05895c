//! The Tetris Bot Protocol (TBP), through which other games use the bot.

mod messages;
mod ponder;

use std::collections::VecDeque;
use std::sync::Arc;

use self::messages::{Move, MoveInfo, Randomizer, Start};
pub use self::messages::{Reply, Request};
use self::ponder::{Conclusion, Ponder};
use super::tree::Searcher;
use super::view::{MOST_KNOWN, View};
use super::{Fall, Field, Placement, Weights};
use crate::engine::{
    BotStyle, Chains, Frames, Invalid, MAX_HEIGHT, Mode, PieceKind, RotationSystem, RuleSet, Rules,
};

const WIDTH: u8 = 10;
/// The game plays the first that is legal, so a few spare ones guard against rules that differ.
const MOVES_SUGGESTED: usize = 5;

/// Why a request that was well formed could not be obeyed.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("a board has at most {MAX_HEIGHT} rows of {WIDTH} cells")]
    BoardSize,
    #[error("no game has been started")]
    NotStarted,
    #[error("the move's piece is neither in play nor the one that hold gives")]
    WrongPiece,
    #[error("the move overlaps the stack or lies outside the well")]
    DoesNotFit,
}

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
            Request::Rules {} => return Ok(Some(Reply::Ready)),
            Request::Suggest {} => return Ok(Some(self.suggestion())),
            Request::Unknown => return Ok(None),
            Request::Start(start) => self.situation = Some(Situation::new(start)?),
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

struct Situation {
    field: Field,
    queue: VecDeque<PieceKind>,
    hold: Option<PieceKind>,
    chains: Chains,
    /// By kind, whether the bag still has it after the queue. `None` for other randomizers.
    bag: Option<[bool; 7]>,
}

impl Situation {
    fn new(start: Start) -> Result<Self, Refusal> {
        if start.board.len() > MAX_HEIGHT.into()
            || start.board.iter().any(|row| row.len() != usize::from(WIDTH))
        {
            return Err(Refusal::BoardSize);
        }
        let bag = match start.randomizer {
            Some(Randomizer::SevenBag { bag_state }) => {
                Some(PieceKind::ALL.map(|kind| bag_state.contains(&kind)))
            }
            _ => None,
        };
        Ok(Self {
            field: Field::of_cells(WIDTH, MAX_HEIGHT, &start.board),
            queue: start.queue.into(),
            hold: start.hold,
            chains: Chains {
                clearing_run: start.combo,
                difficult_run: start.back_to_back.into(),
                is_league: false,
            },
            bag,
        })
    }

    fn play(&mut self, placement: Placement) -> Result<(), Refusal> {
        let in_play = *self.queue.front().ok_or(Refusal::WrongPiece)?;
        let uses_hold = placement.kind != in_play;
        if uses_hold && self.hold.or(self.queue.get(1).copied()) != Some(placement.kind) {
            return Err(Refusal::WrongPiece);
        }
        if !placement.cells.into_iter().all(|cell| self.field.is_free(cell)) {
            return Err(Refusal::DoesNotFit);
        }
        self.queue.pop_front();
        if uses_hold && self.hold.replace(in_play).is_none() {
            self.queue.pop_front();
        }
        let lines = self.field.place(placement.cells);
        self.chains.after_lock(lines, placement.spin, self.field.height() == 0);
        Ok(())
    }

    fn reveal(&mut self, piece: PieceKind) {
        self.queue.push_back(piece);
        if self.bag.is_some() {
            let mut bag = self.next_from();
            bag[piece as usize] = false;
            self.bag = Some(bag);
        }
    }

    /// The kinds that the piece after the queue can be.
    fn next_from(&self) -> [bool; 7] {
        self.bag.filter(|bag| bag.contains(&true)).unwrap_or([true; 7])
    }

    fn view(&self) -> View {
        let odds = match self.queue.get(MOST_KNOWN) {
            Some(&next) => PieceKind::ALL.map(|kind| kind == next),
            None => self.next_from(),
        };
        View {
            field: self.field,
            queue: self.queue.iter().take(MOST_KNOWN).map(|&kind| kind.into()).collect(),
            hold: self.hold,
            chains: self.chains,
            incoming: 0,
            time: Frames::ZERO,
            fall: Fall::Free,
            odds: odds.map(u8::from),
        }
    }
}
