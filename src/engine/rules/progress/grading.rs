//! How grades are earned.

use serde::{Deserialize, Serialize};

use crate::engine::rules::patch::{Missing, Patchable, patchable};
use crate::engine::{Clear, Frames, Grade, Section, Steps};

const POINTS_FOR_A_GRADE: u32 = 100;
/// In TAP's conditions for the invisible roll, the sections that have a fixed limit.
const EARLY: usize = 5;

patchable! {
    /// How grades are earned.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub enum Grading / GradingPatch {
        None,
        /// TGM: by score, and GM for passing every checkpoint.
        Score {
            grades: Steps<Grade>,
            grand_master: Vec<GradeCheckpoint>,
        },
        /// TAP: clears earn points towards a hidden grade, and the points decay.
        Points {
            /// By hidden grade, for 1 to 4 rows.
            points: Steps<[u16; 4]>,
            /// In tenths, by the earlier clears of two or more rows in this combo, for 1 to 4 rows.
            multipliers: Steps<[u8; 4]>,
            /// By hidden grade: the time in which a point is lost.
            decay: Steps<Frames>,
            /// By hidden grade.
            grades: Steps<Grade>,
            master_roll: MasterRoll,
        },
        /// By level, with no grade before the first step.
        Level(value: Steps<Option<Grade>>),
    }
}

/// What a game must have on reaching `level`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GradeCheckpoint {
    level: u32,
    score: u64,
    time: Frames,
}

patchable! {
    /// What earns the invisible credit roll, which gives M, or GM if it is survived.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct MasterRoll / MasterRollPatch {
        pub(crate) grade: Grade,
        time: Frames,
        /// The most that each of the first five sections may take.
        early_section: Frames,
        /// How much longer a later section may take than the one before; for the sixth, than the mean.
        slack: Frames,
        /// The fewest tetrises, by section.
        tetrises: Steps<u32>,
        /// The rows to clear in the roll for the orange ranking line.
        pub(crate) orange_rows: u32,
    }
}

impl MasterRoll {
    pub(crate) fn is_earned(
        &self,
        grade: Option<Grade>,
        clock: Frames,
        sections: &[Section],
    ) -> bool {
        let time = |section: usize| sections[section].time.unwrap_or_default();
        let limit = |section: usize| match section {
            0..EARLY => self.early_section,
            EARLY => {
                Frames((0..EARLY).map(|early| time(early).0).sum::<u32>() / EARLY as u32)
                    + self.slack
            }
            _ => time(section - 1) + self.slack,
        };
        let passes = |section: usize| {
            sections[section].time.is_some_and(|time| time <= limit(section))
                && sections[section].tetrises >= self.tetrises.at(section as u32)
        };
        grade >= Some(self.grade) && clock <= self.time && (0..sections.len()).all(passes)
    }
}

/// The points and counters, never shown, from which the grade is worked out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Grader {
    checkpoints_passed: usize,
    pub hidden_grade: u32,
    points: u32,
    decay: Frames,
    /// Clears of two or more rows in the current combo.
    big_clears: u32,
}

impl Grader {
    pub fn grade(&self, grading: &Grading, score: u64, level: u32) -> Option<Grade> {
        match grading {
            Grading::None => None,
            Grading::Score { grand_master, .. }
                if !grand_master.is_empty() && self.checkpoints_passed == grand_master.len() =>
            {
                Grade::named("GM")
            }
            Grading::Score { grades, .. } => Some(grades.at(score.try_into().unwrap_or(u32::MAX))),
            Grading::Points { grades, .. } => Some(grades.at(self.hidden_grade)),
            Grading::Level(grades) => grades.at(level),
        }
    }

    /// The grade that is `moved` steps above the one earned. `higher` continues the grading's list.
    pub fn moved_grade(
        &self,
        grading: &Grading,
        score: u64,
        level: u32,
        moved: i64,
        higher: &[Grade],
    ) -> Option<Grade> {
        fn pick<T: Copy + Into<Option<Grade>>>(
            grades: &Steps<T>,
            key: u32,
            moved: i64,
            higher: &[Grade],
        ) -> Option<Grade> {
            let place = (grades.index_at(key) as i64 + moved).max(0) as usize;
            let all = grades.values().map(T::into).chain(higher.iter().copied().map(Some));
            all.take(place + 1).last()?
        }
        match grading {
            Grading::None => None,
            Grading::Score { grades, .. } => {
                pick(grades, score.try_into().unwrap_or(u32::MAX), moved, higher)
            }
            Grading::Points { grades, .. } => pick(grades, self.hidden_grade, moved, higher),
            Grading::Level(grades) => pick(grades, level, moved, higher),
        }
    }

    /// Counts a frame with a piece in play.
    pub fn decay(&mut self, grading: &Grading) {
        let Grading::Points { decay, .. } = grading else { return };
        if self.big_clears == 0 && self.points > 0 {
            self.decay += Frames::ONE;
            if self.decay >= decay.at(self.hidden_grade) {
                self.decay = Frames::ZERO;
                self.points -= 1;
            }
        }
    }

    pub fn after_lock(
        &mut self,
        grading: &Grading,
        shifts_multipliers: bool,
        clear: Clear,
        [before, after]: [u32; 2],
        score: u64,
        clock: Frames,
    ) {
        match grading {
            Grading::Score { grand_master, .. } => {
                let is_passed = |next: &GradeCheckpoint| {
                    (before + 1..=after).contains(&next.level)
                        && score >= next.score
                        && clock <= next.time
                };
                while grand_master.get(self.checkpoints_passed).is_some_and(is_passed) {
                    self.checkpoints_passed += 1;
                }
            }
            Grading::Points { .. } if clear.lines == 0 => self.big_clears = 0,
            Grading::Points { points, multipliers, .. } => {
                let base = u32::from(points.at(self.hidden_grade)[clear.index()]);
                let column = clear.index().checked_sub(shifts_multipliers.into());
                let tenths = column.map_or(10, |it| multipliers.at(self.big_clears)[it].into());
                self.points = self
                    .points
                    .saturating_add((base * tenths).div_ceil(10).saturating_mul(1 + after / 250));
                self.big_clears += u32::from(clear.lines >= 2);
                if self.points >= POINTS_FOR_A_GRADE {
                    self.hidden_grade += 1;
                    self.points = 0;
                    self.decay = Frames::ZERO;
                }
            }
            Grading::None | Grading::Level(_) => {}
        }
    }
}
