//! How a game against the clock compares with another, moment by moment.

use crate::engine::{Event, Frames, Game, Goal};
use crate::replay::Replay;

/// How far a game had come at each lock, in the unit of its goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pace {
    goal: Goal,
    start_level: u32,
    steps: Vec<(Frames, u64)>,
}

/// How far ahead of the other game this one is. Negative is behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    Frames(i64),
    Points(i64),
}

/// A part of the way to the goal that has been passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    pub time: Frames,
    /// Rows, the level or the score.
    pub progress: u64,
    pub lead: Option<Lead>,
}

impl Pace {
    pub fn new(game: &Game) -> Self {
        Self { goal: game.rules().goal, start_level: game.level(), steps: Vec::new() }
    }

    pub fn of(replay: &Replay) -> Self {
        let mut playback = replay.playback();
        let mut pace = Self::new(playback.game());
        let mut events = Vec::new();
        while playback.step(|event| events.push(event)) {
            pace.observe(&events, playback.game());
            events.clear();
        }
        pace
    }

    /// Takes in a frame that `game` has just played.
    pub fn observe(&mut self, events: &[Event], game: &Game) {
        if !events.iter().any(|event| matches!(event, Event::Lock(_) | Event::End(_))) {
            return;
        }
        let outcome = game.outcome();
        let progress = match self.goal {
            Goal::Endless => return,
            Goal::Rows(_) => outcome.lines.into(),
            Goal::Dig { .. } => game.garbage_cleared().into(),
            Goal::Level(_) => outcome.level.into(),
            Goal::Time(_) => outcome.score,
        };
        if self.steps.last().map_or(0, |step| step.1) < progress {
            self.steps.push((outcome.frames, progress));
        }
    }

    /// The lead over `other` at the latest step that both games have made, and level before the
    /// first. A game without a goal has none.
    pub fn lead(&self, other: &Self) -> Option<Lead> {
        let level = match self.goal {
            Goal::Endless => return None,
            Goal::Time(_) => Lead::Points(0),
            _ => Lead::Frames(0),
        };
        let mut steps = self.steps.iter().rev();
        steps.find_map(|&(time, progress)| self.lead_at(time, progress, other)).or(Some(level))
    }

    /// The quarters of the goal, or its hundreds of levels, that have been passed by `now`.
    pub fn splits(&self, now: Frames, other: Option<&Self>) -> Vec<Split> {
        let quarters = |whole: u32| {
            (1..=4).map(move |quarter| (whole * quarter).div_ceil(4)).collect::<Vec<_>>()
        };
        let marks = match self.goal {
            Goal::Endless => Vec::new(),
            Goal::Rows(rows) | Goal::Dig { rows, .. } => quarters(rows),
            Goal::Time(time) => quarters(time.0),
            Goal::Level(last) => {
                (self.start_level / 100 * 100 + 100..last).step_by(100).chain([last]).collect()
            }
        };
        let split = |mark: u32| {
            let (time, progress) = match self.goal {
                Goal::Time(_) => (
                    Some(Frames(mark)).filter(|&time| time <= now)?,
                    self.progress_by(Frames(mark)),
                ),
                _ => (self.time_of(mark.into())?, mark.into()),
            };
            Some(Split {
                time,
                progress,
                lead: other.and_then(|other| self.lead_at(time, progress, other)),
            })
        };
        marks.into_iter().filter_map(split).collect()
    }

    /// How long the game took from one level to another, if it passed both.
    pub fn time_between(&self, from: u32, to: u32) -> Option<Frames> {
        let is_by_level = matches!(self.goal, Goal::Level(_)) && from >= self.start_level;
        let began =
            if from == self.start_level { Frames::ZERO } else { self.time_of(from.into())? };
        self.time_of(to.into()).filter(|_| is_by_level).map(|ended| ended - began)
    }

    fn lead_at(&self, time: Frames, progress: u64, other: &Self) -> Option<Lead> {
        let ahead_of = |other: Frames| Lead::Frames(i64::from(other.0) - i64::from(time.0));
        match self.goal {
            Goal::Time(_) => {
                Some(Lead::Points((progress as i64).saturating_sub(other.progress_by(time) as i64)))
            }
            // The last clear may overshoot the goal by more than the other game's did.
            Goal::Rows(rows) => other.time_of(progress.min(rows.into())).map(ahead_of),
            _ => other.time_of(progress).map(ahead_of),
        }
    }

    fn time_of(&self, progress: u64) -> Option<Frames> {
        self.steps.get(self.steps.partition_point(|step| step.1 < progress)).map(|step| step.0)
    }

    fn progress_by(&self, time: Frames) -> u64 {
        self.steps[..self.steps.partition_point(|step| step.0 <= time)]
            .last()
            .map_or(0, |step| step.1)
    }
}

impl Lead {
    pub fn is_ahead(self) -> bool {
        matches!(self, Self::Frames(0..) | Self::Points(0..))
    }
}
