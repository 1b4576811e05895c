//! Gathers what the player is to hear, until the host takes it.

use std::time::Duration;

use crate::engine::Frames;
use crate::live::{Beat, LiveGame, Moment, Phase};
use crate::sound::Cue;
use crate::ui::context::Context;
use crate::ui::nav::request::StoreRequest;

/// A frame that is played this long after its time is being caught up with, and makes no sound.
const TOO_LATE: Duration = Duration::from_millis(150);

/// The sounds that are due.
#[derive(Default)]
pub struct Cues {
    /// Each only once, so that a piece that flies to the wall ticks no louder than one that steps.
    waiting: Vec<Cue>,
    /// The beat of the countdown that was heard last.
    beat: Option<Beat>,
}

impl Cues {
    pub fn take(&mut self) -> Vec<Cue> {
        // When one of two people wins, the other loses.
        if self.waiting.contains(&Cue::Won) {
            self.waiting.retain(|&cue| cue != Cue::Lost);
        }
        std::mem::take(&mut self.waiting)
    }

    pub fn add(&mut self, cues: impl IntoIterator<Item = Cue>, context: &Context) {
        for cue in cues {
            if context.volume() > 0 && !self.waiting.contains(&cue) {
                self.waiting.push(cue);
            }
        }
    }

    /// The seats at this keyboard are heard and, in a game that `is_watched`, its main seat.
    pub fn follow_frame(&mut self, live: &LiveGame, is_watched: bool, context: &Context) {
        let is_sped_up = live.speed().frames_a_drawing() > Frames::ONE;
        let is_late = matches!(live.phase(), Phase::Running(clock) if context.now > clock.after(Frames::ZERO) + TOO_LATE);
        if context.volume() == 0 || is_sped_up || is_late {
            return;
        }
        for (index, seat) in live.seats().iter().enumerate() {
            let game = live.game(index);
            if seat.has_keys() || (is_watched && index == live.main_seat()) {
                self.add(Cue::of_frame(seat.events(), game), context);
                let mut effects = seat.effects().recent(game.frame());
                let is_danger =
                    effects.any(|it| it.age.0 == 0 && matches!(it.moment, Moment::Danger));
                self.add((is_danger && !game.is_over()).then_some(Cue::Danger), context);
            }
            // Only a race against the clock is a place to be told off.
            let is_fault = seat.stats().latest_fault.is_some_and(|fault| fault.at == game.frame());
            if is_fault && seat.has_keys() && game.rules().is_short() {
                self.add([Cue::Fault], context);
            }
        }
    }

    pub fn follow_countdown(&mut self, live: Option<&LiveGame>, context: &Context) {
        let phase = live.map(LiveGame::phase).filter(|_| context.volume() > 0);
        let beat = phase.and_then(|phase| phase.beat(context.now));
        match (std::mem::replace(&mut self.beat, beat), phase) {
            (before, _) if beat.is_some() && beat != before => self.add([Cue::Count], context),
            (Some(_), Some(Phase::Running(_))) => self.add([Cue::Go], context),
            _ => {}
        }
    }

    /// The trainers have their verdicts saved, and those are heard too.
    pub fn follow_request(&mut self, request: &StoreRequest, context: &Context) {
        let cue = match request {
            StoreRequest::DrillTry(_, true) => Some(Cue::Fault),
            StoreRequest::TrainingTry(_, Some(_)) | StoreRequest::LessonSolved(_) => {
                Some(Cue::Praise)
            }
            _ => None,
        };
        self.add(cue, context);
    }
}
