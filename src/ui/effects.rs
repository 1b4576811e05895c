//! What has just happened in a well, kept for the few frames that it shows.
//!
//! Everything here runs on game time, so a replay looks exactly as its game did.

use super::format;
use crate::analysis::ReplayState;
use crate::engine::{Event, Frames, Game, Grade, Lock};

pub const LOCK_FLASH: Frames = Frames(6);
pub const CLEAR_SWEEP: Frames = Frames(14);
const PROMOTION_GLOW: Frames = Frames(36);
const CALLOUT: Frames = Frames(150);
/// No effect outlasts this.
pub const LONGEST: Frames = CALLOUT;

#[derive(Clone, Debug, Default)]
pub struct Effects {
    lock: Option<(Frames, Lock)>,
    /// The latest lock that cleared rows or spun.
    clear: Option<(Frames, Lock)>,
    promotion: Option<(Frames, Promotion)>,
}

#[derive(Clone, Copy, Debug)]
enum Promotion {
    Level(u32),
    Grade(Grade),
    CreditRoll,
}

impl Effects {
    /// Takes in the events of the frame that `game` has just played.
    pub fn observe(&mut self, events: &[Event], game: &Game) {
        let now = game.frame();
        if now == Frames::ONE {
            // A new round has begun.
            *self = Self::default();
        }
        for event in events {
            match *event {
                Event::Lock(lock) => {
                    self.lock = Some((now, lock));
                    if lock.clear != Default::default() {
                        self.clear = self.lock;
                    }
                }
                Event::LevelUp(level) => self.promotion = Some((now, Promotion::Level(level))),
                Event::GradeUp(grade) => self.promotion = Some((now, Promotion::Grade(grade))),
                Event::CreditRoll => self.promotion = Some((now, Promotion::CreditRoll)),
                _ => {}
            }
        }
    }

    /// Ends what moves, for a game that is about to stand still. The callouts stay.
    pub fn settle(&mut self) {
        self.lock = None;
        self.clear.iter_mut().for_each(|(_, lock)| lock.rows = Default::default());
    }

    /// The piece that has just locked, and how long ago.
    pub fn lock(&self, now: Frames) -> Option<(Frames, Lock)> {
        within(self.lock, now, LOCK_FLASH)
    }

    pub fn clear(&self, now: Frames) -> Option<(Frames, Lock)> {
        within(self.clear, now, CLEAR_SWEEP)
    }

    /// Whether the walls shine for a new level or grade.
    pub fn is_glowing(&self, now: Frames) -> bool {
        within(self.promotion, now, PROMOTION_GLOW).is_some()
    }

    /// Whether the picture changes from one frame to the next.
    pub fn is_moving(&self, now: Frames) -> bool {
        self.lock(now).is_some() || self.clear(now).is_some()
    }

    /// The names of the latest clear and promotion.
    pub fn callouts(&self, game: &Game) -> Vec<String> {
        let clear = within(self.clear, game.frame(), CALLOUT);
        let mut lines = clear.map_or_else(Vec::new, |(_, lock)| {
            format::clear(lock.clear, game.rules().rewards_chains())
        });
        lines.extend(within(self.promotion, game.frame(), CALLOUT).map(|(_, promotion)| {
            match promotion {
                Promotion::Level(level) => format!("LEVEL {level}"),
                Promotion::Grade(grade) => format!("GRADE {grade}"),
                Promotion::CreditRoll => "CREDIT ROLL".into(),
            }
        }));
        lines
    }
}

/// Plays a frame of a replay, with its effects. Returns false at the end.
pub fn play_frame(state: &mut ReplayState, effects: &mut [Effects; 2]) -> bool {
    let has_stepped = state.step();
    for (player, game) in state.playback().round().games().iter().enumerate() {
        effects[player].observe(&state.events()[player], game);
    }
    has_stepped
}

/// The thing and its age, if it is younger than `length`.
fn within<T>(happened: Option<(Frames, T)>, now: Frames, length: Frames) -> Option<(Frames, T)> {
    happened.filter(|(at, _)| (*at..*at + length).contains(&now)).map(|(at, what)| (now - at, what))
}
