//! The arcade's sections of a hundred levels, with TGM3's COOL and REGRET.

use crate::engine::rules::patch::{Missing, Patchable, patchable};
use crate::engine::{Frames, Invalid, Steps};

pub const SECTION_LEVELS: u32 = 100;
pub const MAX_SECTIONS: usize = 20;

patchable! {
    /// What makes a section COOL. `judged_at` and `shown_at` are levels counted from its start.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct Cool / CoolPatch {
        /// By the section's first level: the most time to `judged_at`. With zero there is no COOL.
        times: Steps<Frames>,
        judged_at: u32,
        shown_at: u32,
        /// After a COOL, how much longer than that section the next may take to `judged_at`.
        slack: Frames,
        /// Added to the level that sets gravity and the delays, once a COOL section ends.
        pub speed_levels: u32,
    }
}

impl Cool {
    pub(crate) fn check(&self) -> Result<(), Invalid> {
        Invalid::unless_within("judged_at", self.judged_at, 1..=SECTION_LEVELS)?;
        Invalid::unless_within("shown_at", self.shown_at, self.judged_at..=SECTION_LEVELS)?;
        Invalid::unless_within("speed_levels", self.speed_levels, 0..=1000)
    }
}

/// What a game has done in one section.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Section {
    /// `None` until it is finished.
    pub time: Option<Frames>,
    pub tetrises: u32,
    pub is_cool: bool,
    pub is_regret: bool,
    /// The time that it took to reach the level at which COOL is judged.
    judged_time: Option<Frames>,
}

/// Every section of a game, and which of them is in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sections {
    pub all: [Section; MAX_SECTIONS],
    start_level: u32,
    /// The place in `all` of the section in play, and the clock as it began.
    current: usize,
    began: Frames,
}

impl Sections {
    pub fn new(start_level: u32) -> Self {
        let current = (start_level / SECTION_LEVELS) as usize;
        Self { all: Default::default(), start_level, current, began: Frames::ZERO }
    }

    /// The finished sections that were COOL.
    pub fn cools(&self) -> u32 {
        self.all.iter().filter(|section| section.is_cool && section.time.is_some()).count() as u32
    }

    pub fn regrets(&self) -> u32 {
        self.all.iter().filter(|section| section.is_regret).count() as u32
    }

    /// Notes that the level has become `level`. Returns whether that shows a COOL.
    pub fn judge_cool(&mut self, cool: &Cool, level: u32, clock: Frames) -> bool {
        let first_level = self.first_level();
        let previous = self.all[..self.current].last().filter(|previous| previous.is_cool);
        let after_cool =
            previous.and_then(|previous| previous.judged_time).map(|time| time + cool.slack);
        let limit = cool.times.at(first_level);
        let section = &mut self.all[self.current];
        // A game that began inside the section has not played all of it.
        if level < first_level + cool.judged_at || self.start_level > first_level || section.is_cool
        {
            return false;
        }
        let time = *section.judged_time.get_or_insert(clock - self.began);
        section.is_cool = level >= first_level + cool.shown_at
            && limit > Frames::ZERO
            && time <= limit
            && after_cool.is_none_or(|limit| time <= limit);
        section.is_cool
    }

    /// Counts a lock that cleared `lines`, unless the last section is already finished.
    pub fn count_lock(&mut self, lines: u8) {
        let section = &mut self.all[self.current];
        if section.time.is_none() && lines >= 4 {
            section.tetrises += 1;
        }
    }

    /// Finishes the section in play, if `level` lies beyond it, and returns it. `regret` gives the
    /// longest that each section may take.
    pub fn finish(
        &mut self,
        level: u32,
        last_level: u32,
        regret: Option<&Steps<Frames>>,
        clock: Frames,
    ) -> Option<Section> {
        let first_level = self.first_level();
        let section = &mut self.all[self.current];
        if section.time.is_some() || level < (first_level + SECTION_LEVELS).min(last_level) {
            return None;
        }
        let time = clock - self.began;
        self.began = clock;
        section.time = Some(time);
        section.is_regret = regret.is_some_and(|limits| time > limits.at(first_level));
        if level < last_level {
            self.current += 1;
        }
        Some(*section)
    }

    fn first_level(&self) -> u32 {
        self.current as u32 * SECTION_LEVELS
    }
}
