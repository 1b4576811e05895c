//! A replay as a list of decisions: what the player saw as each piece came, and where it went.

use std::ops::ControlFlow;

use super::MOST_REVIEWED;
use crate::engine::{Board, Event, Frames, Game, Input, Lock, Status};
use crate::replay::Replay;

/// A replay may idle for hours, so the caller is asked this often whether to go on.
const POLL_EVERY: u32 = 10_000;

#[derive(Clone, Debug)]
pub struct Turn {
    /// The game as the piece came into play. There is none if it locked in that instant.
    pub start: Option<Game>,
    pub board: Board,
    pub retry_from: Frames,
    pub frame: Frames,
    pub has_held: bool,
    pub lock: Lock,
    /// The rows of garbage that rose after it.
    pub risen: u8,
    pub end: TurnEnd,
}

/// What became of the stack between a lock and the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnEnd {
    PlayedOn,
    /// The lock reached the goal, or a level that empties the well.
    Finished,
    ToppedOut,
    /// The board was edited, or the clock or the opponent ended the round.
    Interrupted,
}

/// The first player's turns, up to the limit, unless `poll` breaks.
pub fn of(replay: &Replay, mut poll: impl FnMut() -> ControlFlow<()>) -> Option<Vec<Turn>> {
    let (mut playback, mut walk, mut events) = (replay.playback(), Walk::default(), Vec::new());
    while walk.turns.len() < MOST_REVIEWED {
        let now = playback.elapsed();
        if now.0.is_multiple_of(POLL_EVERY) {
            poll().continue_value()?;
        }
        let before = playback.game_before_next_frame();
        if before.frame() == Frames::ZERO {
            walk.begin_turn(now);
        }
        events.clear();
        if !playback.step(|event| events.push(event)) {
            break;
        }
        walk.follow(&Frame { now, before, inputs: &playback.inputs()[0] }, &events);
    }
    Some(walk.turns)
}

#[derive(Default)]
struct Walk {
    turns: Vec<Turn>,
    /// What is known of the turn in progress.
    start: Option<Game>,
    retry_from: Frames,
    has_held: bool,
}

impl Walk {
    fn begin_turn(&mut self, retry_from: Frames) {
        (self.start, self.retry_from, self.has_held) = (None, retry_from, false);
    }

    fn follow(&mut self, frame: &Frame, events: &[Event]) {
        let mut pieces = frame.before.outcome().pieces;
        let has_new_piece = events.iter().any(|event| matches!(event, Event::Spawn(_)));
        if has_new_piece
            || frame.before.piece().is_some()
            || frame.inputs.iter().any(Input::sets_position)
        {
            self.look_for_start(frame, pieces);
        }
        for &event in events {
            match event {
                Event::Hold(_) => self.has_held = true,
                Event::Lock(_) if self.turns.len() == MOST_REVIEWED => return,
                Event::Lock(lock) => {
                    self.end_turn(frame, lock);
                    pieces += 1;
                    self.look_for_start(frame, pieces);
                }
                _ => self.note_end(frame, event),
            }
        }
    }

    /// Looks in `frame` for the start of the turn that follows `pieces` locks.
    fn look_for_start(&mut self, frame: &Frame, pieces: u32) {
        let edited = frame.last_edit(pieces);
        if edited.is_some() {
            self.begin_turn(frame.now + Frames::ONE);
            self.set_end(TurnEnd::Interrupted);
        }
        if self.start.is_none() {
            let game = frame.played(frame.inputs_until(pieces).max(edited.unwrap_or(0)));
            let is_in_play = game.outcome().pieces == pieces && game.piece().is_some();
            self.start = is_in_play.then_some(game);
        }
    }

    fn end_turn(&mut self, frame: &Frame, lock: Lock) {
        let start = self.start.take();
        self.turns.push(Turn {
            board: start.as_ref().unwrap_or(&frame.before).board().clone(),
            start,
            retry_from: self.retry_from.min(frame.now),
            frame: frame.now,
            has_held: self.has_held,
            lock,
            risen: 0,
            end: TurnEnd::PlayedOn,
        });
        self.begin_turn(frame.now + Frames::ONE);
    }

    fn note_end(&mut self, frame: &Frame, event: Event) {
        let Some(turn) = self.turns.last_mut() else { return };
        let rules = frame.before.rules();
        let has_cleared = turn.frame == frame.now && turn.lock.clear.lines > 0;
        let is_won_by_play = has_cleared && rules.versus.is_none();
        let end = match event {
            Event::Garbage(rows) => return turn.risen = rows,
            Event::End(Status::Won) | Event::CreditRoll if is_won_by_play => TurnEnd::Finished,
            Event::WellEmptied if has_cleared && rules.level_empties_well => TurnEnd::Finished,
            Event::End(Status::Lost) | Event::WellEmptied if !has_cleared => TurnEnd::ToppedOut,
            Event::End(_) | Event::WellEmptied => TurnEnd::Interrupted,
            _ => return,
        };
        self.set_end(end);
    }

    fn set_end(&mut self, end: TurnEnd) {
        if let Some(turn) = self.turns.last_mut().filter(|turn| turn.end == TurnEnd::PlayedOn) {
            turn.end = end;
        }
    }
}

/// A piece may spawn, be held and even lock within one frame. To see the game in between, the
/// frame is played again with only its first inputs.
struct Frame<'a> {
    now: Frames,
    before: Game,
    inputs: &'a [Input],
}

impl Frame<'_> {
    fn played(&self, inputs: usize) -> Game {
        let mut game = self.before.clone();
        game.step(&self.inputs[..inputs], |_| {});
        game
    }

    /// The fewest inputs after which `pieces` have locked, or else all of them.
    fn inputs_until(&self, pieces: u32) -> usize {
        let counts: Vec<_> = (0..self.inputs.len()).collect();
        counts.partition_point(|&count| self.played(count).outcome().pieces < pieces)
    }

    /// The inputs up to the last that sets the position in the turn after `pieces` locks.
    fn last_edit(&self, pieces: u32) -> Option<usize> {
        if !self.inputs.iter().any(Input::sets_position) {
            return None;
        }
        let (first, end) = (self.inputs_until(pieces), self.inputs_until(pieces + 1));
        (first..end).rfind(|&index| self.inputs[index].sets_position()).map(|index| index + 1)
    }
}
