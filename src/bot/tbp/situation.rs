//! A game as the protocol's messages tell it. Both sides keep one.

use std::collections::VecDeque;

use super::messages::{Randomizer, Start, WIDTH};
use crate::bot::odds::Odds;
use crate::bot::view::{MAX_KNOWN, View};
use crate::bot::{Fall, Field, Placement};
use crate::engine::{Chains, Frames, MAX_HEIGHT, PieceKind};

/// Why a request that was well formed could not be obeyed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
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

/// The stack, the pieces and the chains of a game that is followed through its messages.
#[derive(Clone)]
pub(super) struct Situation {
    field: Field,
    queue: VecDeque<PieceKind>,
    hold: Option<PieceKind>,
    chains: Chains,
    /// By kind, whether the bag still has it after the queue. `None` for other randomizers.
    bag: Option<[bool; 7]>,
}

impl Situation {
    pub fn new(start: &Start) -> Result<Self, Refusal> {
        if start.board.len() > MAX_HEIGHT.into()
            || start.board.iter().any(|row| row.len() != usize::from(WIDTH))
        {
            return Err(Refusal::BoardSize);
        }
        let bag = match &start.randomizer {
            Some(Randomizer::SevenBag { bag_state }) => {
                Some(PieceKind::ALL.map(|kind| bag_state.contains(&kind)))
            }
            _ => None,
        };
        Ok(Self {
            field: Field::of_cells(WIDTH, MAX_HEIGHT, &start.board),
            queue: start.queue.iter().copied().collect(),
            hold: start.hold,
            chains: Chains {
                clearing_run: start.combo,
                difficult_run: start.back_to_back.into(),
                is_league: false,
            },
            bag,
        })
    }

    pub fn play(&mut self, placement: Placement) -> Result<(), Refusal> {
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

    pub fn reveal(&mut self, piece: PieceKind) {
        self.queue.push_back(piece);
        if self.bag.is_some() {
            let mut bag = self.next_from();
            bag[piece as usize] = false;
            self.bag = Some(bag);
        }
    }

    /// The previews that `later` has gained, if it is the same in all else.
    pub fn revealed_by(&self, later: &Self) -> Option<Vec<PieceKind>> {
        let is_same = self.field == later.field
            && self.hold == later.hold
            && self.chains.clearing_run == later.chains.clearing_run
            && (self.chains.difficult_run > 0) == (later.chains.difficult_run > 0)
            && self.queue.iter().eq(later.queue.iter().take(self.queue.len()));
        is_same.then(|| later.queue.iter().skip(self.queue.len()).copied().collect())
    }

    /// The kinds that the piece after the queue can be.
    fn next_from(&self) -> [bool; 7] {
        self.bag.filter(|bag| bag.contains(&true)).unwrap_or([true; 7])
    }

    pub fn view(&self) -> View {
        let odds = match self.queue.get(MAX_KNOWN) {
            Some(&next) => PieceKind::ALL.map(|kind| kind == next),
            None => self.next_from(),
        };
        View {
            field: self.field,
            queue: self.queue.iter().take(MAX_KNOWN).map(|&kind| kind.into()).collect(),
            hold: self.hold,
            chains: self.chains,
            incoming: 0,
            time: Frames::ZERO,
            fall: Fall::Free,
            odds: Odds::Next(odds.map(u8::from)),
        }
    }
}
