//! What has just happened in a well, kept for the few frames that it shows.
//!
//! Everything here runs on game time, so a replay looks exactly as its game did.

use crate::engine::{Board, Button, Clear, Event, Frames, Game, Grade, Input, Lock, Piece, Status};
use crate::store::EffectsLevel;

/// A tap is over within a frame, so its button stays lit for a few more.
const TAP_GLOW: Frames = Frames(6);
/// No effect outlasts this, and a callout lasts as long.
pub const MAX_EFFECT_LENGTH: Frames = Frames(150);
/// Cleared rows flash no more often than this, which is safely under three times a second.
const BETWEEN_FLASHES: Frames = Frames(24);
/// The stack is in danger with fewer free rows than this.
const SAFE_ROWS: u8 = 4;

/// The recent moments of one well, which its effects and callouts are drawn from.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// From the oldest.
    moments: Vec<(Frames, Moment)>,
    /// What happened up to this frame no longer moves.
    settled: Frames,
    flashed: Option<Frames>,
    was_in_danger: bool,
    /// When each button was last pressed.
    pressed: [Option<Frames>; Button::ALL.len()],
}

/// Something that gets an answer on the screen.
#[derive(Clone, Copy, Debug)]
pub enum Moment {
    /// The piece, where a kick has put it.
    Kick(Piece),
    Lock(Lock),
    /// A lock that cleared rows or spun. It is a `Lock` too.
    Clear {
        lock: Lock,
        /// Whether it has been long enough since rows last flashed.
        may_flash: bool,
    },
    Promotion(Promotion),
    /// Rows of garbage.
    Sent(u8),
    Received(u8),
    Cancelled(u8),
    Rise,
    Danger,
    End(Status),
}

/// A step in the player's progress, up or down.
#[derive(Clone, Copy, Debug)]
pub enum Promotion {
    Level(u32),
    Grade(Grade),
    CreditRoll,
    Cool,
    Regret,
}

/// A moment as it is seen some frames later.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub moment: Moment,
    pub at: Frames,
    pub age: Frames,
}

impl Moment {
    /// How long it moves for at the full level.
    pub fn length(self) -> Frames {
        Frames(match self {
            Self::Lock(_) | Self::Kick(_) => 14,
            Self::Clear { lock, .. } if lock.clear.perfect => 100,
            Self::Clear { lock, .. } if is_notable(lock.clear) => 48,
            Self::Clear { .. } | Self::Sent(_) => 30,
            Self::Received(_) | Self::Cancelled(_) | Self::Rise => 18,
            Self::Promotion(_) | Self::Danger | Self::End(_) => 42,
        })
    }
}

impl Effect {
    /// How far through its movement it is, from 0 to 1.
    pub fn progress(self) -> f32 {
        self.age.0 as f32 / self.moment.length().0 as f32
    }
}

/// A tetris, a spin that clears, a long combo or a perfect clear.
pub fn is_notable(clear: Clear) -> bool {
    const LONG_COMBO: u32 = 4;
    clear.is_difficult() || clear.perfect || clear.combo >= LONG_COMBO
}

pub fn is_near_the_top(board: &Board) -> bool {
    board.stack_height() + SAFE_ROWS > board.height()
}

impl Effects {
    /// Takes in the frame that `game` has just played.
    pub fn observe(&mut self, inputs: &[Input], events: &[Event], game: &Game) {
        let now = game.frame();
        if now == Frames::ONE {
            // A new round has begun.
            *self = Self::default();
        }
        for input in inputs {
            if let Input::Press(button) = input {
                self.pressed[*button as usize] = Some(now);
            }
        }
        if events.is_empty() {
            return;
        }
        self.moments.retain(|&(at, _)| now - at < MAX_EFFECT_LENGTH);
        for &event in events {
            self.note(event, game);
        }
        // A REGRET comes with a new level. It is noted last, so that its callout is the one shown.
        if events.contains(&Event::Regret) {
            self.moments.push((now, Moment::Promotion(Promotion::Regret)));
        }
        // A stack that has faded from view is not given away.
        let is_in_danger = is_near_the_top(game.board()) && game.fade_after().is_none();
        if !std::mem::replace(&mut self.was_in_danger, is_in_danger) && is_in_danger {
            self.moments.push((now, Moment::Danger));
        }
    }

    fn note(&mut self, event: Event, game: &Game) {
        let now = game.frame();
        if let Event::Lock(_) | Event::Hold(_) = event {
            // A kick of this frame was noted with the piece that has come since.
            self.moments.retain(|&(at, moment)| at < now || !matches!(moment, Moment::Kick(_)));
        }
        let moment = match (event, game.piece()) {
            (Event::Lock(lock), _) if lock.clear != Clear::default() => {
                let may_flash = self.flashed.is_none_or(|at| now - at >= BETWEEN_FLASHES);
                if may_flash && lock.clear.lines > 0 {
                    self.flashed = Some(now);
                }
                self.moments.push((now, Moment::Lock(lock)));
                Moment::Clear { lock, may_flash }
            }
            (Event::Lock(lock), _) => Moment::Lock(lock),
            (Event::Turn { kicked: true }, Some(piece)) => Moment::Kick(piece),
            (Event::LevelUp(level), _) => Moment::Promotion(Promotion::Level(level)),
            (Event::GradeUp(grade), _) => Moment::Promotion(Promotion::Grade(grade)),
            (Event::Cool, _) => Moment::Promotion(Promotion::Cool),
            (Event::CreditRoll, _) => Moment::Promotion(Promotion::CreditRoll),
            (Event::GarbageSent(rows), _) => Moment::Sent(rows),
            (Event::GarbageQueued(rows), _) => Moment::Received(rows),
            (Event::GarbageCancelled(rows), _) => Moment::Cancelled(rows),
            (Event::Garbage(_), _) => Moment::Rise,
            (Event::End(status), _) => Moment::End(status),
            _ => return,
        };
        self.moments.push((now, moment));
    }

    /// Ends what moves, for a game that is about to stand still. The callouts stay.
    pub fn settle(&mut self) {
        self.settled = self.moments.last().map_or(self.settled, |&(at, _)| at);
    }

    /// What is still named beside the well, from the latest.
    pub fn recent(&self, now: Frames) -> impl Iterator<Item = Effect> {
        let shown =
            move |&&(at, _): &&(Frames, Moment)| (at..at + MAX_EFFECT_LENGTH).contains(&now);
        let effect = move |&(at, moment)| Effect { moment, at, age: now - at };
        self.moments.iter().rev().filter(shown).map(effect)
    }

    /// Those of them that have not come to rest.
    pub fn moving(&self, now: Frames) -> impl Iterator<Item = Effect> {
        self.recent(now)
            .filter(|effect| effect.at > self.settled && effect.age < effect.moment.length())
    }

    /// Whether the picture changes from one frame to the next. Below the full level, effects
    /// change only when something else is drawn, which the clock is ten times a second.
    pub fn is_moving(&self, now: Frames, level: EffectsLevel) -> bool {
        level == EffectsLevel::Full && self.moving(now).next().is_some()
    }

    pub fn was_just_pressed(&self, button: Button, now: Frames) -> bool {
        self.pressed[button as usize].is_some_and(|at| now - at < TAP_GLOW)
    }
}
