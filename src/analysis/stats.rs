//! A player's figures beyond the score, kept up frame by frame.

use std::sync::Arc;

use super::key_count::KeyCounter;
use super::{ConsoleFigures, Finesse, Medals, RoundFigures, SectionTable};
use crate::controls::Control;
use crate::engine::{Button, Event, Frames, Game, Input, Lock, Piece, Rotation, Spin};
use crate::replay::FrameInputs;

/// A stack this near the top can be in the way of the shortest keys.
const ROOM_TO_TURN: u8 = 4;

/// One player's counts of keys, faults and clears.
///
/// It has a fixed size, so a copy for each undo or key frame costs the same in a game of any length.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub keys: u32,
    /// Placements made with more keys than they need.
    pub faults: u32,
    /// Placements that could have been a fault.
    pub judged: u32,
    pub latest_fault: Option<Fault>,
    pub round: RoundFigures,
    /// Singles, doubles, triples and tetrises.
    pub clears: [u32; 4],
    pub spins: u32,
    pub perfect_clears: u32,
    pub best_combo: u32,
    /// Rows of garbage earned.
    pub attack: u32,
    pub console: ConsoleFigures,
    pub medals: Medals,
    pub sections: SectionTable,
    finesse: Option<Arc<Finesse>>,
    counter: KeyCounter,
    /// The shifts and turns spent on the piece in play, and the state that it spawned in.
    piece_keys: u32,
    dealt: Rotation,
}

/// A placement that took more keys than it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The game's frame count just after the lock.
    pub at: Frames,
    dealt: Rotation,
    pub placed: Piece,
}

impl Stats {
    pub fn new(game: &Game) -> Self {
        Self {
            finesse: Finesse::of(game.rules()).map(Arc::new),
            sections: SectionTable::of(game),
            ..Self::default()
        }
    }

    /// Whether faults are counted under this game's rules at all.
    pub fn judges_finesse(&self) -> bool {
        self.finesse.is_some()
    }

    /// The keys that would have done for the placement of `fault`.
    pub fn shortest_keys(&self, fault: Fault) -> &[Control] {
        let keys =
            self.finesse.as_ref().and_then(|finesse| finesse.keys(fault.dealt, fault.placed));
        keys.unwrap_or_default()
    }

    /// The share of the cleared rows that tetrises took, in percent.
    pub fn tetris_rate(&self) -> Option<u32> {
        let rows: u32 = self.clears.iter().zip(1..).map(|(count, rows)| count * rows).sum();
        (self.clears[3] * 400).checked_div(rows)
    }

    /// Takes in a frame that `game` has just played.
    pub fn observe(&mut self, inputs: &FrameInputs, events: &[Event], game: &Game) {
        let mut inputs = inputs.marked();
        for event in events {
            match event {
                Event::Press(_) => self.count_inputs_through_press(&mut inputs, game.frame()),
                _ => self.count_event(event, game),
            }
        }
        self.round.observe(events, game);
        self.console.end_frame(game);
        self.latest_fault.take_if(|fault| fault.at > game.frame());
        let may_change_level =
            |event: &Event| matches!(event, Event::Spawn(_) | Event::Lock(_) | Event::End(_));
        if game.rules().has_sections() && events.iter().any(may_change_level) {
            self.sections = SectionTable::of(game);
        }
        // A release after the frame's last press also ends a run of repeats.
        if inputs.any(|(input, is_assisted)| matches!(input, Input::Release(_)) && !is_assisted) {
            self.counter.end_run();
        }
    }

    /// The game reports each press as it takes it, which tells the keys of one piece from the next's.
    fn count_inputs_through_press<'a>(
        &mut self,
        inputs: impl Iterator<Item = (&'a Input, bool)>,
        now: Frames,
    ) {
        for (input, is_assisted) in inputs {
            match input {
                Input::Press(_) if is_assisted => return,
                Input::Press(button) => return self.count_key(*button, now),
                Input::Release(_) if !is_assisted => self.counter.end_run(),
                _ => {}
            }
        }
    }

    fn count_key(&mut self, button: Button, now: Frames) {
        if let Some(direction) = button.direction() {
            self.console.count_tap(direction, now);
        }
        let keys = self.counter.press(button, now);
        self.keys = self.keys.saturating_add_signed(keys);
        if button.direction().is_some() || button.turn().is_some() {
            self.piece_keys = self.piece_keys.saturating_add_signed(keys);
        }
    }

    fn count_event(&mut self, event: &Event, game: &Game) {
        self.console.observe(event, game);
        self.medals.observe(event, game);
        match event {
            Event::Spawn(piece) => {
                self.dealt =
                    if game.rules().random_state { piece.rotation() } else { Rotation::Spawn };
            }
            Event::Hold(_) | Event::PositionSet => self.piece_keys = 0,
            Event::Lock(lock) => self.count_lock(lock, game),
            _ => {}
        }
    }

    fn count_lock(&mut self, lock: &Lock, game: &Game) {
        let fewest = self.fewest_keys(lock, game);
        self.judged += u32::from(fewest.is_some());
        if fewest.is_some_and(|fewest| self.piece_keys > fewest) {
            self.faults += 1;
            self.latest_fault =
                Some(Fault { at: game.frame(), dealt: self.dealt, placed: lock.piece });
        }
        self.piece_keys = 0;
        self.counter.end_run();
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
        let is_slow =
            !game.has_gravity() || game.rules().gravity.at(lock.speed_level).is_below_1g();
        let is_judged = is_slow
            && !lock.is_covered
            && lock.stack_height + ROOM_TO_TURN <= game.board().height()
            && lock.clear.spin == Spin::None;
        self.finesse
            .as_ref()
            .filter(|_| is_judged)?
            .keys(self.dealt, lock.piece)
            .map(|keys| keys.len() as u32)
    }
}
