//! A replay as a list of decisions: what the player saw as each piece came, and where it went.

use std::ops::ControlFlow;

use crate::bot::Memory;
use crate::engine::{Board, Event, Frames, Game, Lock, Rules, Status};
use crate::replay::Replay;

/// A review takes this many pieces from the start of a game.
pub const MAX_REVIEWED: usize = 2000;
/// A replay may idle for hours, so the caller is asked this often whether to go on.
const POLL_EVERY: u32 = 10_000;

/// One decision: what the player saw, where the piece went, and what followed.
#[derive(Clone, Debug)]
pub struct Turn {
    /// Among the player's pieces, from 0, over all the rounds.
    pub number: u32,
    /// The game as the piece came into play.
    pub start: Game,
    /// The pieces that had come by then, which make some unlikely to follow.
    pub memory: Memory,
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

/// The first `count` turns of a seat, unless `poll` breaks.
pub fn of(
    replay: &Replay,
    seat: usize,
    count: usize,
    mut poll: impl FnMut() -> ControlFlow<()>,
) -> Option<Vec<Turn>> {
    let mut playback = replay.playback();
    let mut walk = Walk::default();
    while walk.turns.len() < count {
        let now = playback.elapsed();
        if now.0.is_multiple_of(POLL_EVERY) {
            poll().continue_value()?;
        }
        if now == Frames::ZERO || playback.round().is_over() {
            walk.begin_turn(now);
            walk.note_start(&playback.game_before_next_frame(seat));
        }
        playback.pass_quiet_frames(Frames((now.0 / POLL_EVERY + 1) * POLL_EVERY));
        let now = playback.elapsed();
        let has_stepped = playback.step_observed(|player, event, game| {
            if player == seat {
                walk.follow(now, event, game);
            }
        });
        if !has_stepped {
            break;
        }
    }
    walk.turns.truncate(count);
    Some(walk.turns)
}

/// Gathers turns from a game's events.
#[derive(Default)]
struct Walk {
    turns: Vec<Turn>,
    memory: Memory,
    /// What is known of the turn in progress.
    start: Option<(Game, Memory)>,
    retry_from: Frames,
    has_held: bool,
}

impl Walk {
    fn begin_turn(&mut self, retry_from: Frames) {
        self.start = None;
        self.retry_from = retry_from;
        self.has_held = false;
    }

    /// A turn starts with its first piece, and not again with one that comes out of hold.
    fn note_start(&mut self, game: &Game) {
        self.memory.watch(game);
        if self.start.is_none() && game.piece().is_some() {
            self.start = Some((game.clone(), self.memory.clone()));
        }
    }

    fn follow(&mut self, now: Frames, event: Event, game: &Game) {
        match event {
            Event::Spawn(_) => self.note_start(game),
            Event::Hold(_) => self.has_held = true,
            Event::PositionSet => {
                self.begin_turn(now + Frames::ONE);
                self.set_end(TurnEnd::Interrupted);
                self.note_start(game);
            }
            // A row that rises under the piece in play makes it another decision.
            Event::Garbage(_) if game.piece().is_some() => {
                self.note_end(now, event, game.rules());
                self.begin_turn(now + Frames::ONE);
                self.note_start(game);
            }
            Event::Lock(lock) if self.turns.len() <= MAX_REVIEWED => self.end_turn(now, lock, game),
            _ => self.note_end(now, event, game.rules()),
        }
    }

    fn end_turn(&mut self, now: Frames, lock: Lock, game: &Game) {
        let (start, memory) =
            self.start.take().unwrap_or_else(|| (game.clone(), Memory::default()));
        self.turns.push(Turn {
            number: self.turns.len() as u32,
            start,
            memory,
            board: game.board().clone(),
            retry_from: self.retry_from.min(now),
            frame: now,
            has_held: self.has_held,
            lock,
            risen: 0,
            end: TurnEnd::PlayedOn,
        });
        self.begin_turn(now + Frames::ONE);
    }

    fn note_end(&mut self, now: Frames, event: Event, rules: &Rules) {
        let Some(turn) = self.turns.last_mut() else { return };
        let has_cleared = turn.frame == now && turn.lock.clear.lines > 0;
        let is_won_by_play = has_cleared && rules.versus.is_none();
        let end = match event {
            Event::Garbage(rows) => return turn.risen = turn.risen.saturating_add(rows),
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
