//! The arcade's section table, and the pace against the next torikan.

use arrayvec::ArrayVec;

use super::{Lead, Pace};
use crate::engine::{Frames, Game, MAX_SECTIONS, SECTION_LEVELS, Section, Status, TimeLimit};

/// The sections that a game has begun. It is empty in a mode without sections.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SectionTable {
    begun: ArrayVec<Section, MAX_SECTIONS>,
    start_level: u32,
    level: u32,
    last_level: u32,
    next_torikan: Option<TimeLimit>,
}

/// One section, as the table shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SectionRow {
    /// The level at which the game began the section.
    pub level: u32,
    /// So far, if it is not finished.
    pub time: Frames,
    /// The game's clock at its end, or now.
    pub running_time: Frames,
    /// What the best game took for it, once it is finished.
    pub best_time: Option<Frames>,
    pub tetrises: u32,
    pub is_finished: bool,
    pub is_cool: bool,
    pub is_regret: bool,
    /// Over the same section of the best game, once both have finished it.
    pub lead: Option<Lead>,
}

/// How a game stands against the next time limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TorikanPace {
    pub level: u32,
    pub limit: Frames,
    /// Over a game that climbs evenly, at the rate that just arrives in time from level 0.
    pub lead: Lead,
}

impl SectionTable {
    pub fn of(game: &Game) -> Self {
        let rules = game.rules();
        let level = game.level();
        let start_level = game.start_level();
        let is_playing = game.outcome().status == Status::Playing;
        // A game that a torikan ends has not begun the section after it.
        let is_begun = |&(from, _): &(u32, &Section)| {
            from + SECTION_LEVELS > start_level
                && (from < level || (from == level && (is_playing || from == start_level)))
        };
        let sections = rules.section_starts().zip(game.sections()).filter(is_begun);
        let ahead = rules.time_limits().filter(|limit| is_playing && limit.level > level);
        Self {
            begun: sections.map(|(_, section)| *section).collect(),
            start_level,
            level,
            last_level: rules.last_level,
            next_torikan: ahead.min_by_key(|limit| limit.level),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.begun.is_empty()
    }

    /// A row for each section begun, with the game's clock at `now`.
    pub fn rows(&self, now: Frames, best: Option<&Pace>) -> Vec<SectionRow> {
        let mut level = self.start_level;
        let mut running_time = Frames::ZERO;
        let row = |section: &Section| {
            let end = ((level / SECTION_LEVELS + 1) * SECTION_LEVELS).min(self.last_level);
            let time = section.time.unwrap_or(now - running_time);
            let best_time = section.time.and(best).and_then(|best| best.time_between(level, end));
            running_time += time;
            SectionRow {
                level: std::mem::replace(&mut level, end),
                time,
                running_time,
                best_time,
                tetrises: section.tetrises,
                is_finished: section.time.is_some(),
                is_cool: section.is_cool,
                is_regret: section.is_regret,
                lead: best_time.map(|best| Lead::Frames(i64::from(best.0) - i64::from(time.0))),
            }
        };
        self.begun.iter().map(row).collect()
    }

    pub fn torikan_pace(&self, now: Frames) -> Option<TorikanPace> {
        let TimeLimit { level, time } = self.next_torikan?;
        let climbed = i64::from(self.level - self.start_level);
        let lead = Lead::Frames(i64::from(time.0) * climbed / i64::from(level) - i64::from(now.0));
        Some(TorikanPace { level, limit: time, lead })
    }
}
