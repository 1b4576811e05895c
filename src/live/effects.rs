//! What has just happened in a well, kept for the few frames that it shows.
//!
//! Everything here runs on game time, so a replay looks exactly as its game did.

use crate::engine::{Button, Clear, Event, Frames, Game, Grade, Input, Lock};

pub const LOCK_FLASH: Frames = Frames(6);
pub const CLEAR_SWEEP: Frames = Frames(14);
const PROMOTION_GLOW: Frames = Frames(36);
/// A tap is over within a frame, so its button stays lit for a few more.
const TAP_GLOW: Frames = Frames(6);
const CALLOUT: Frames = Frames(150);
/// No effect outlasts this.
pub const LONGEST: Frames = CALLOUT;

#[derive(Clone, Debug, Default)]
pub struct Effects {
    lock: Option<(Frames, Lock)>,
    /// The latest lock that cleared rows or spun.
    clear: Option<(Frames, Lock)>,
    promotion: Option<(Frames, Promotion)>,
    /// When each button was last pressed.
    pressed: [Option<Frames>; Button::ALL.len()],
}

#[derive(Clone, Copy, Debug)]
pub enum Promotion {
    Level(u32),
    Grade(Grade),
    CreditRoll,
    Cool,
    Regret,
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
                Event::Cool => self.promotion = Some((now, Promotion::Cool)),
                Event::CreditRoll => self.promotion = Some((now, Promotion::CreditRoll)),
                _ => {}
            }
        }
        // It comes with a new level, and matters more.
        if events.contains(&Event::Regret) {
            self.promotion = Some((now, Promotion::Regret));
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
        within(self.promotion, now, PROMOTION_GLOW)
            .is_some_and(|(_, it)| !matches!(it, Promotion::Regret))
    }

    /// Whether the picture changes from one frame to the next.
    pub fn is_moving(&self, now: Frames) -> bool {
        self.lock(now).is_some() || self.clear(now).is_some()
    }

    pub fn was_just_pressed(&self, button: Button, now: Frames) -> bool {
        self.pressed[button as usize].is_some_and(|at| now - at < TAP_GLOW)
    }

    /// The latest clear and promotion, for as long as they are named beside the well.
    pub fn callouts(&self, now: Frames) -> (Option<Clear>, Option<Promotion>) {
        let clear = within(self.clear, now, CALLOUT).map(|(_, lock)| lock.clear);
        (clear, within(self.promotion, now, CALLOUT).map(|(_, promotion)| promotion))
    }
}

/// The thing and its age, if it is younger than `length`.
fn within<T>(happened: Option<(Frames, T)>, now: Frames, length: Frames) -> Option<(Frames, T)> {
    happened.filter(|(at, _)| (*at..*at + length).contains(&now)).map(|(at, what)| (now - at, what))
}
