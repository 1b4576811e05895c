//! How a game went moment by moment, and how one against the clock compares with another.

use crate::engine::{Event, Frames, Game, Goal, Spin};
use crate::replay::Replay;

/// How far a game had come at each lock, in the unit of its goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pace {
    goal: Goal,
    start_level: u32,
    steps: Vec<(Frames, u64)>,
    /// Of a match, those of the latest round.
    locks: Vec<Locked>,
}

/// What the charts need to know of one lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Locked {
    time: Frames,
    stack_height: u8,
    /// Whether it made a tetris, or cleared rows with a spin.
    is_big_clear: bool,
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
        Self {
            goal: game.rules().goal,
            start_level: game.level(),
            steps: Vec::new(),
            locks: Vec::new(),
        }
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
        self.note_locks(events, game);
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

    fn note_locks(&mut self, events: &[Event], game: &Game) {
        let time = game.frame();
        // The game's frames start again with each round.
        if time < self.length() {
            self.locks.clear();
        }
        for event in events {
            if let Event::Lock(lock) = event {
                let is_spin = lock.clear.lines > 0 && lock.clear.spin != Spin::None;
                let is_big_clear = is_spin || lock.clear.lines >= 4;
                let stack_height = game.board().stack_height();
                self.locks.push(Locked { time, stack_height, is_big_clear });
            }
        }
    }

    /// The time of the latest lock.
    pub fn length(&self) -> Frames {
        self.locks.last().map_or(Frames::ZERO, |lock| lock.time)
    }

    /// The most rows that the stack had at any time after `from`, up to `to`.
    pub fn highest_stack(&self, from: Frames, to: Frames) -> u8 {
        let standing = self.locks_by(from).saturating_sub(1)..self.locks_by(to);
        self.locks[standing].iter().map(|lock| lock.stack_height).max().unwrap_or(0)
    }

    /// Whether there was a tetris, or a clear by a spin, after `from` and up to `to`.
    pub fn has_big_clear(&self, from: Frames, to: Frames) -> bool {
        self.locks[self.locks_by(from)..self.locks_by(to)].iter().any(|lock| lock.is_big_clear)
    }

    /// The speed over the `span` of the game that lies closest around `time`.
    pub fn pieces_per_second(&self, time: Frames, span: Frames) -> f64 {
        let span = span.min(self.length()).0.max(1);
        let end = (time.0 + span / 2).min(self.length().0).max(span);
        let pieces = self.pieces_by(Frames(end)) - self.pieces_by(Frames(end - span));
        pieces * f64::from(Frames::SECOND.0) / f64::from(span)
    }

    /// The piece in play counts in part, so that a speed does not jump with each lock.
    fn pieces_by(&self, time: Frames) -> f64 {
        let locked = self.locks_by(time);
        let since = self.locks[..locked].last().map_or(Frames::ZERO, |lock| lock.time);
        let share = |next: &Locked| f64::from((time - since).0) / f64::from((next.time - since).0);
        locked as f64 + self.locks.get(locked).map_or(0.0, share)
    }

    fn locks_by(&self, time: Frames) -> usize {
        self.locks.partition_point(|lock| lock.time <= time)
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
