//! A player's figures beyond the score, kept up frame by frame.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::Finesse;
use super::key_count::KeyCounter;
use crate::engine::{
    Board, Button, Event, Frames, Game, Input, Lock, MAX_WIDTH, PieceKind, Point, Rotation, Spin,
};
use crate::replay::FrameInputs;

/// A stack this near the top can be in the way of the shortest keys.
const ROOM_TO_TURN: u8 = 4;

/// It has a fixed size, so a copy for each undo or key frame costs the same in a game of any length.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub keys: u32,
    /// Placements made with more keys than they need.
    pub faults: u32,
    /// Singles, doubles, triples and tetrises.
    pub clears: [u32; 4],
    pub spins: u32,
    pub perfect_clears: u32,
    pub best_combo: u32,
    /// Rows of garbage earned.
    pub attack: u32,
    /// Pieces since the last I.
    pub drought: u32,
    pub sections: ArrayVec<Frames, 10>,
    finesse: Option<Arc<Finesse>>,
    counter: KeyCounter,
    /// The shifts and turns spent on the piece in play, and the state that it spawned in.
    piece_keys: u32,
    dealt: Rotation,
    /// The height of each column under the piece in play. `None` within a frame that has changed it.
    skyline: Option<[u8; MAX_WIDTH as usize]>,
}

impl Stats {
    pub fn new(game: &Game) -> Self {
        Self {
            finesse: Finesse::of(game.rules()).map(Arc::new),
            skyline: Some(skyline(game.board())),
            ..Self::default()
        }
    }

    /// Whether faults are counted under this game's rules at all.
    pub fn judges_finesse(&self) -> bool {
        self.finesse.is_some()
    }

    /// The share of the cleared rows that tetrises took, in percent.
    pub fn tetris_rate(&self) -> Option<u32> {
        let rows: u32 = self.clears.iter().zip(1..).map(|(count, rows)| count * rows).sum();
        (self.clears[3] * 400).checked_div(rows)
    }

    /// Takes in a frame that `game` has just played.
    pub fn observe(&mut self, inputs: &FrameInputs, mut events: &[Event], game: &Game) {
        for (input, is_assisted) in inputs.marked() {
            match input {
                Input::Press(button) if !is_assisted => {
                    self.count_key(*button, game.frame());
                    // The keys after this one are for the next piece.
                    let ends_piece = |event: &Event| {
                        matches!(
                            (button, event),
                            (Button::Hard, Event::Lock(_)) | (Button::Hold, Event::Hold(_))
                        )
                    };
                    let ended = events.split_off(
                        ..events.iter().position(ends_piece).map_or(0, |index| index + 1),
                    );
                    ended.into_iter().flatten().for_each(|event| self.count_event(event, game));
                }
                Input::Release(_) if !is_assisted => self.counter.release(),
                Input::Command(_) => (self.piece_keys, self.skyline) = (0, None),
                _ => {}
            }
        }
        events.iter().for_each(|event| self.count_event(event, game));
        self.skyline.get_or_insert_with(|| skyline(game.board()));
    }

    fn count_key(&mut self, button: Button, now: Frames) {
        let keys = self.counter.press(button, now);
        self.keys = self.keys.saturating_add_signed(keys);
        if button.direction().is_some() || button.turn().is_some() {
            self.piece_keys = self.piece_keys.saturating_add_signed(keys);
        }
    }

    fn count_event(&mut self, event: &Event, game: &Game) {
        match event {
            Event::Spawn(piece) => {
                self.dealt =
                    if game.rules().random_state { piece.rotation() } else { Rotation::Spawn };
                self.drought = if piece.kind() == PieceKind::I { 0 } else { self.drought + 1 };
            }
            Event::Hold(_) => self.piece_keys = 0,
            Event::Lock(lock) => self.count_lock(lock, game),
            Event::Section(time) => drop(self.sections.try_push(*time)),
            Event::WellEmptied | Event::Garbage(_) => self.skyline = None,
            _ => {}
        }
    }

    fn count_lock(&mut self, lock: &Lock, game: &Game) {
        self.faults +=
            u32::from(self.fewest_keys(lock, game).is_some_and(|fewest| self.piece_keys > fewest));
        (self.piece_keys, self.skyline) = (0, None);
        if lock.clear.lines > 0 {
            self.clears[usize::from(lock.clear.lines.min(4)) - 1] += 1;
        }
        self.spins += u32::from(lock.clear.spin != Spin::None);
        self.perfect_clears += u32::from(lock.clear.perfect);
        self.best_combo = self.best_combo.max(lock.clear.combo);
        self.attack += u32::from(lock.attack);
    }

    /// `None` for a placement that is not judged: a tuck, a spin, or one made at speed or near the top.
    fn fewest_keys(&self, lock: &Lock, game: &Game) -> Option<u32> {
        let skyline = self.skyline?;
        let is_in_the_open =
            lock.piece.cells().iter().all(|cell| cell.y >= skyline[cell.x as usize] as i8);
        let has_room = skyline.iter().all(|height| height + ROOM_TO_TURN <= game.board().height());
        let is_judged = is_in_the_open
            && has_room
            && lock.clear.spin == Spin::None
            && game.gravity().is_below_1g();
        self.finesse
            .as_ref()
            .filter(|_| is_judged)?
            .keys(self.dealt, lock.piece)
            .map(|keys| keys.len() as u32)
    }
}

fn skyline(board: &Board) -> [u8; MAX_WIDTH as usize] {
    let top = board.stack_height();
    let height = |x: usize| {
        (0..top)
            .rfind(|&y| board.block(Point::new(x as i8, y as i8)).is_some())
            .map_or(0, |y| y + 1)
    };
    std::array::from_fn(height)
}
