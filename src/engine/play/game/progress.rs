//! The figures of a game: clock, score, level and grade.

use arrayvec::ArrayVec;

use crate::engine::rules::goal::CreditRoll;
use crate::engine::rules::grade::Grader;
use crate::engine::rules::level::Sections;
use crate::engine::rules::scoring::Scorer;
use crate::engine::{
    Clear, Event, Frames, Grade, Grading, Gravity, Leveling, Outcome, Rules, Status,
};

/// What one change to the figures has to report.
pub(super) type Events = ArrayVec<Event, 8>;

/// In the invisible roll a piece shows only for the flash of its lock.
const LOCK_FLASH: Frames = Frames(3);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Progress {
    pub status: Status,
    pub clock: Frames,
    pub lines: u32,
    pub level: u32,
    /// The level's gravity and lock delay, which every frame needs.
    pub gravity: Gravity,
    pub lock_delay: Frames,
    pub scorer: Scorer,
    pub roll: Option<Roll>,
    start_level: u32,
    /// The level after the previous lock. A spawn may have raised it since.
    judged_level: u32,
    pieces: u32,
    grade: Option<Grade>,
    orange_line: bool,
    grader: Grader,
    sections: Sections,
}

/// A credit roll that has begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Roll {
    pub remaining: Frames,
    pub fade_after: Option<Frames>,
    is_master_roll: bool,
    lines: u32,
}

impl Progress {
    pub fn new(rules: &Rules, level: u32) -> Self {
        Self {
            status: Status::Playing,
            clock: Frames::ZERO,
            lines: 0,
            level,
            gravity: rules.gravity.at(level),
            lock_delay: rules.lock_delay.at(level),
            scorer: Scorer::default(),
            roll: None,
            start_level: level,
            judged_level: level,
            pieces: 0,
            grade: Grader::default().grade(&rules.grading, 0, level),
            orange_line: false,
            grader: Grader::default(),
            sections: Sections::default(),
        }
    }

    pub fn outcome(&self) -> Outcome {
        let &Self { status, lines, level, pieces, grade, orange_line, .. } = self;
        Outcome {
            status,
            frames: self.clock,
            score: self.scorer.score,
            lines,
            level,
            pieces,
            grade,
            orange_line,
        }
    }

    pub fn begin_frame(&mut self) {
        match &mut self.roll {
            Some(roll) => roll.remaining = roll.remaining - Frames::ONE,
            None => self.clock += Frames::ONE,
        }
    }

    pub fn count_frame_in_play(&mut self, rules: &Rules) {
        self.grader.decay(&rules.grading);
    }

    pub fn count_spawn(&mut self, rules: &Rules) {
        if self.pieces > 0 && self.roll.is_none() {
            self.set_level(rules, rules.leveling.after_spawn(self.level));
        }
    }

    pub fn award_drop(&mut self, rules: &Rules, rows: u8, is_hard: bool) {
        if self.roll.is_none() {
            self.scorer.award_drop(&rules.scoring, rows, is_hard);
        }
    }

    /// Scores a lock. Missing a time limit sets the status to lost.
    pub fn count_lock(
        &mut self,
        rules: &Rules,
        clear: Clear,
        soft_credit: u32,
        events: &mut Events,
    ) {
        self.pieces += 1;
        if let Some(roll) = &mut self.roll {
            roll.lines += u32::from(clear.lines);
            return;
        }
        self.lines += u32::from(clear.lines);
        let before = self.level;
        let after = rules.leveling.after_clear(self.start_level, before, self.lines, clear.lines);
        self.scorer.award_lock(&rules.scoring, clear, [before, after], soft_credit);

        let judged = std::mem::replace(&mut self.judged_level, after);
        let missed = rules
            .time_limit
            .filter(|limit| (judged + 1..=after).contains(&limit.level) && self.clock > limit.time);
        self.set_level(rules, missed.map_or(after, |limit| limit.level.max(before)));
        self.report_level(rules, before, clear, events);
        if missed.is_some() {
            self.status = Status::Lost;
            return;
        }
        self.grader.after_lock(
            &rules.grading,
            clear,
            [judged, after],
            self.scorer.score,
            self.clock,
        );
        self.promote(self.grader.grade(&rules.grading, self.scorer.score, after), events);
    }

    pub fn begin_roll(&mut self, rules: &Rules, roll: CreditRoll, events: &mut Events) {
        let is_master_roll = matches!(&rules.grading, Grading::Points { master_roll, .. }
            if master_roll.is_earned(self.grade, self.clock, &self.sections));
        let fade_after = if is_master_roll { Some(LOCK_FLASH) } else { roll.fade_after };
        self.status = Status::Won;
        self.roll = Some(Roll { remaining: roll.length, fade_after, is_master_roll, lines: 0 });
        events.push(Event::CreditRoll);
        self.promote(is_master_roll.then_some(Grade::MASTER), events);
    }

    pub fn survive_roll(&mut self, rules: &Rules, events: &mut Events) {
        if let (
            Some(Roll { is_master_roll: true, lines, .. }),
            Grading::Points { master_roll, .. },
        ) = (self.roll, &rules.grading)
        {
            self.orange_line = lines >= master_roll.orange_rows;
            self.promote(Some(Grade::GRAND_MASTER), events);
        }
    }

    fn set_level(&mut self, rules: &Rules, level: u32) {
        if level != self.level {
            self.level = level;
            self.gravity = rules.gravity.at(level);
            self.lock_delay = rules.lock_delay.at(level);
        }
    }

    fn report_level(&mut self, rules: &Rules, before: u32, clear: Clear, events: &mut Events) {
        let has_risen = if rules.leveling == Leveling::Arcade {
            let section = self.sections.after_clear([before, self.level], clear.lines, self.clock);
            section.inspect(|&time| events.push(Event::Section(time))).is_some()
        } else {
            self.level > before
        };
        if has_risen {
            events.push(Event::LevelUp(self.level));
        }
    }

    /// The grade never falls.
    fn promote(&mut self, grade: Option<Grade>, events: &mut Events) {
        if let Some(grade) = grade.filter(|_| grade > self.grade) {
            self.grade = Some(grade);
            events.push(Event::GradeUp(grade));
        }
    }
}
