//! The figures of a game: clock, score, level and grade.

use arrayvec::ArrayVec;

use crate::engine::rules::goal::CreditRoll;
use crate::engine::rules::gravity::Overtime;
use crate::engine::rules::progress::grading::Grader;
use crate::engine::rules::progress::scoring::Scorer;
use crate::engine::rules::progress::section_grading::{ROLL_POINTS_FOR_A_GRADE, RollPoints};
use crate::engine::rules::progress::sections::Sections;
use crate::engine::{
    Clear, Event, Frames, Goal, Grade, Grading, Gravity, Outcome, Quirks, RollKind, Rules,
    SECTION_LEVELS, Scoring, Section, Status, TimeLimit,
};

/// What one change to the figures has to report.
pub(super) type Events = ArrayVec<Event, 8>;

/// In the invisible roll a piece shows only for the flash of its lock.
const LOCK_FLASH: Frames = Frames(3);

/// Everything that a game has earned so far, and the speed that it has reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Progress {
    pub status: Status,
    pub clock: Frames,
    pub lines: u32,
    pub level: u32,
    /// The level that sets the speed, with its gravity and lock delay, which every frame needs.
    pub speed_level: u32,
    pub gravity: Gravity,
    pub lock_delay: Frames,
    pub scorer: Scorer,
    /// Kept only where it ranks.
    pub best_combo: Option<u32>,
    pub roll: Option<Roll>,
    pub start_level: u32,
    /// The level up to which time limits and checkpoints have been checked: that of the previous lock.
    judged_level: u32,
    pieces: u32,
    grade: Option<Grade>,
    orange_line: bool,
    roll_points: u32,
    grader: Grader,
    sections: Sections,
}

/// A credit roll that has begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Roll {
    pub remaining: Frames,
    /// What is left of the wait before its clock runs.
    pause: Frames,
    pub fade_after: Option<Frames>,
    /// Whether it is TAP's invisible roll.
    is_master_roll: bool,
    lines: u32,
    /// What it earns towards the grade.
    points: Option<RollPoints>,
}

impl Progress {
    pub fn new(rules: &Rules, level: u32) -> Self {
        let mut progress = Self {
            status: Status::Playing,
            clock: Frames::ZERO,
            lines: rules.start_rows(level),
            level,
            speed_level: level,
            gravity: rules.gravity_at(level, Frames::ZERO),
            lock_delay: rules.lock_delay.at(level),
            scorer: Scorer::new(rules.league.is_some_and(|league| league.room().perfect_chains)),
            best_combo: None,
            roll: None,
            start_level: level,
            judged_level: level,
            pieces: 0,
            grade: None,
            orange_line: false,
            roll_points: 0,
            grader: Grader::default(),
            sections: Sections::new(level),
        };
        progress.scorer.score = rules.start_score;
        progress.grade = progress.grader.grade(&rules.grading, 0, progress.graded_level(rules));
        if let Some((kind, roll)) = rules.start_in_roll.zip(rules.credit_roll) {
            if let Goal::Level(goal) = rules.goal {
                progress.level = goal;
            }
            progress.enter_roll(rules, roll, kind, Frames::ZERO);
        }
        progress.update_speed(rules);
        progress
    }

    pub fn outcome(&self) -> Outcome {
        let &Self { status, lines, level, pieces, grade, orange_line, best_combo, .. } = self;
        Outcome {
            status,
            frames: self.clock,
            score: self.scorer.score,
            lines,
            level,
            pieces,
            grade,
            orange_line,
            best_combo,
        }
    }

    pub fn sections(&self, rules: &Rules) -> &[Section] {
        &self.sections.all[..rules.section_starts().count()]
    }

    /// The delays of overtime, once it has begun. That goes by the clock as it stood when this frame began.
    pub fn overtime(&self, rules: &Rules) -> Option<Overtime> {
        rules.overtime.filter(|overtime| self.clock - Frames::ONE > overtime.after)
    }

    pub fn begin_frame(&mut self, rules: &Rules) {
        match &mut self.roll {
            Some(roll) if roll.pause > Frames::ZERO => roll.pause = roll.pause - Frames::ONE,
            Some(roll) => roll.remaining = roll.remaining - Frames::ONE,
            None => self.clock += Frames::ONE,
        }
        if rules.rising_gravity.is_some() {
            self.gravity = rules.gravity_at(self.speed_level, self.clock);
        }
        // The piece in play falls at once, but keeps the lock delay that it spawned with.
        if self.overtime(rules).is_some() {
            self.gravity = self.gravity.instant();
        }
    }

    pub fn count_frame_in_play(&mut self, rules: &Rules) {
        self.grader.decay(&rules.grading);
    }

    pub fn count_spawn(&mut self, rules: &Rules, events: &mut Events) {
        if self.pieces > 0 && self.roll.is_none() && rules.has_sections() {
            self.level = rules.level_after_spawn(self.level);
            self.judge_cool(rules, events);
        }
        self.update_speed(rules);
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
            if clear.lines > 0
                && let Some(points) = roll.points
            {
                self.award_roll(rules, points.clears[clear.index()], events);
            }
            return;
        }
        self.lines += u32::from(clear.lines);
        self.best_combo = self.best_combo.map(|best| best.max(clear.combo));
        let before = self.level;
        let after = rules.level_after_clear(self.start_level, before, self.lines, clear);
        let scored = if rules.scores_at_new_level { after } else { before };
        match (rules.gap_rows, clear.lines) {
            (None, _) => self.award_lock(rules, clear, [scored, after], soft_credit),
            (Some(_), 0) => self.scorer.score = 0,
            (Some(_), _) => self.award_lock(rules, Clear { lines: 4, ..clear }, [scored, after], 0),
        }

        let judged = std::mem::replace(&mut self.judged_level, after);
        let is_missed = |limit: &TimeLimit| {
            (judged + 1..=after).contains(&limit.level) && self.clock > limit.time
        };
        let missed = rules.time_limits().find(is_missed);
        self.level = missed.map_or(after, |limit| limit.level.max(before));
        self.report_level(rules, before, clear, events);
        self.update_speed(rules);
        if missed.is_some() {
            self.status = Status::Lost;
        }
        // A missed time limit earns no grade, since Death gives its M for passing one. TGM3, though,
        // still grades the section that ends there.
        if missed.is_none() || rules.section_grading.is_some() {
            let levels = [judged, self.level];
            self.grader.after_lock(
                &rules.grading,
                rules.shifts_multipliers,
                clear,
                levels,
                self.scorer.score,
                self.clock,
            );
            self.regrade(rules, events);
        }
    }

    pub fn begin_roll(&mut self, rules: &Rules, roll: CreditRoll, events: &mut Events) {
        let is_master_roll = self.has_earned_master_roll(rules);
        let graded = rules.section_grading.as_ref().and_then(|grading| grading.roll);
        let is_invisible = graded.map_or(is_master_roll, |graded| {
            self.sections.cools() >= graded.cools && self.grader.hidden_grade >= graded.hidden_grade
        });
        let kind = if is_invisible { RollKind::Invisible } else { RollKind::Usual };
        self.enter_roll(rules, roll, kind, rules.roll_pause).is_master_roll = is_master_roll;
        events.push(Event::CreditRoll);
        if is_master_roll {
            self.promote(rules, Grade::named("M"), events);
        }
    }

    fn enter_roll(
        &mut self,
        rules: &Rules,
        roll: CreditRoll,
        kind: RollKind,
        pause: Frames,
    ) -> &mut Roll {
        let is_invisible = kind == RollKind::Invisible;
        let graded = rules.section_grading.as_ref().and_then(|grading| grading.roll);
        self.status = Status::Won;
        self.roll.insert(Roll {
            remaining: roll.length,
            pause,
            fade_after: if is_invisible { Some(LOCK_FLASH) } else { roll.fade_after },
            is_master_roll: false,
            lines: 0,
            points: graded
                .map(|graded| if is_invisible { graded.invisible } else { graded.fading }),
        })
    }

    fn has_earned_master_roll(&self, rules: &Rules) -> bool {
        let Grading::Points { master_roll, .. } = &rules.grading else { return false };
        rules.section_grading.is_none()
            && rules.has_sections()
            && master_roll.is_earned(self.grade, self.clock, self.sections(rules))
    }

    pub fn survive_roll(&mut self, rules: &Rules, events: &mut Events) {
        let Some(roll) = self.roll else { return };
        if let Some(points) = roll.points {
            self.award_roll(rules, points.surviving, events);
        } else if roll.is_master_roll
            && let Grading::Points { master_roll, .. } = &rules.grading
        {
            self.orange_line = roll.lines >= master_roll.orange_rows;
            self.promote(rules, Grade::named("GM"), events);
        }
    }

    fn award_lock(&mut self, rules: &Rules, clear: Clear, levels: [u32; 2], mut soft_credit: u32) {
        if rules.quirks == Quirks::Nes && matches!(rules.scoring, Scoring::Console { .. }) {
            let steps = std::mem::take(&mut soft_credit);
            self.scorer.award_nes_drop(&rules.scoring, steps.saturating_sub(1));
        }
        self.scorer.award_lock(&rules.scoring, clear, levels, soft_credit);
    }

    fn award_roll(&mut self, rules: &Rules, points: u32, events: &mut Events) {
        self.roll_points = self.roll_points.saturating_add(points);
        self.regrade(rules, events);
    }

    fn update_speed(&mut self, rules: &Rules) {
        let from_cools =
            rules.cool.as_ref().map_or(0, |cool| cool.speed_levels * self.sections.cools());
        self.speed_level = self.level + from_cools + rules.speed_bonus;
        self.gravity = rules.gravity_at(self.speed_level, self.clock);
        self.lock_delay = rules.lock_delay.at(self.speed_level);
        if let Some(overtime) = self.overtime(rules) {
            self.gravity = self.gravity.instant();
            self.lock_delay = overtime.lock_delay;
        }
    }

    fn judge_cool(&mut self, rules: &Rules, events: &mut Events) {
        if let Some(cool) = &rules.cool
            && self.sections.judge_cool(cool, self.level, self.clock)
        {
            events.push(Event::Cool);
        }
    }

    fn report_level(&mut self, rules: &Rules, before: u32, clear: Clear, events: &mut Events) {
        if !rules.has_sections() {
            if self.level > before {
                events.push(Event::LevelUp(self.level));
            }
            return;
        }
        self.judge_cool(rules, events);
        self.sections.count_lock(clear.lines);
        let regret = rules.regret.as_ref();
        if let Some(section) =
            self.sections.finish(self.level, rules.last_level, regret, self.clock)
        {
            if let Some(time) = section.time {
                events.push(Event::Section(time));
            }
            if section.is_regret {
                events.push(Event::Regret);
            }
            events.push(Event::LevelUp(self.level));
        }
    }

    fn graded_level(&self, rules: &Rules) -> u32 {
        let skipped = self.start_level / SECTION_LEVELS * SECTION_LEVELS;
        if rules.grades_skipped_sections { self.level } else { self.level.saturating_sub(skipped) }
    }

    /// Works the grade out again. It can fall only under section grading.
    fn regrade(&mut self, rules: &Rules, events: &mut Events) {
        let score = self.scorer.score;
        let level = self.graded_level(rules);
        let Some(grading) = &rules.section_grading else {
            return self.promote(rules, self.grader.grade(&rules.grading, score, level), events);
        };
        let gained = self.sections.cools() + self.roll_points / ROLL_POINTS_FOR_A_GRADE;
        let moved = i64::from(gained) - i64::from(self.sections.regrets());
        let grade =
            self.grader.moved_grade(&rules.grading, score, level, moved, &grading.higher_grades);
        if grade < self.grade {
            self.grade = grade;
            if !grading.is_hidden {
                events.push(Event::GradeDown(grade));
            }
        }
        self.promote(rules, grade, events);
    }

    fn promote(&mut self, rules: &Rules, grade: Option<Grade>, events: &mut Events) {
        if grade > self.grade {
            self.grade = grade;
            if !rules.hides_grade()
                && let Some(grade) = grade
            {
                events.push(Event::GradeUp(grade));
            }
        }
    }
}
