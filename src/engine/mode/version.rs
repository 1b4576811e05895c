//! The lowest format version that holds a mode or an outcome.
//!
//! This file lists what version 1 has, and those lists never grow. Whatever they do not name needs
//! version 2, so a new rule, variant, figure or grade is versioned without a change here.

use crate::engine::{
    BotStyle, Command, Figure, Goal, Grade, Grading, Handling, Leveling, Machine, Mode, ModeFile,
    ModeInfo, Outcome, Randomizer, Ranking, RulePatch, RuleSet, Scoring,
};

const LAST_LEVEL: u32 = 999;
const GRADES: &str = "9 8 7 6 5 4 3 2 1 S1 S2 S3 S4 S5 S6 S7 S8 S9 M GM";
const MODES: &str = "marathon sprint ultra dig endless zen versus practice master master2 death nes wide wipe pivot";

macro_rules! version_1_rules {
    ($($rule:ident)*) => {
        pub const VERSION_1_RULES: &[&str] = &[$(stringify!($rule)),*];

        fn has_only_version_1_rules(patch: RulePatch) -> bool {
            RulePatch { $($rule: None,)* ..patch } == RulePatch::default()
        }
    };
}

version_1_rules! {
    width height hidden_rows board goal time_limit credit_roll versus randomizer random_state
    previews hold ghost_below machine drops spawn kicks half_turn initial_rotation start_levels
    leveling level_empties_well gravity lock_delay entry_delay line_entry_delay
    entry_delay_by_height clear_delay block_out lock_out top_out_empties_well scoring grading
}

fn version(fits_version_1: bool) -> u32 {
    if fits_version_1 { 1 } else { 2 }
}

fn is_version_1_grade(grade: Grade) -> bool {
    GRADES.split(' ').any(|name| name.parse() == Ok(grade))
}

fn panel_version(panel: &[Figure]) -> u32 {
    use Figure::*;
    let old_figures = [
        Score,
        Level,
        Lines,
        Time,
        Pace,
        Pieces,
        PiecesPerSecond,
        KeysPerPiece,
        Faults,
        Grade,
        NextGrade,
        Section,
        Garbage,
        TetrisRate,
        Drought,
        Attack,
        BestCombo,
    ];
    version(panel.iter().all(|figure| old_figures.contains(figure)))
}

fn bot_version(style: BotStyle) -> u32 {
    version(matches!(style, BotStyle::Attack | BotStyle::Survival | BotStyle::Tetris))
}

impl Ranking {
    pub(crate) fn format_version(self) -> u32 {
        use Ranking::{Grade, Level, Score, Time, Unranked, Wins};
        version(matches!(self, Score | Time | Grade | Level | Wins | Unranked))
    }
}

impl Handling {
    pub(crate) fn format_version(self) -> u32 {
        let Self { das, arr, das_cut, cancel_das, soft_drop: _ } = self;
        version([das, arr, das_cut].iter().all(|time| time.is_whole()) && !cancel_das)
    }
}

impl Command {
    pub(crate) fn format_version(&self) -> u32 {
        match self {
            Self::Handling(handling) => handling.format_version(),
            _ => version(matches!(self, Self::Position(_) | Self::Gravity(_))),
        }
    }
}

impl RuleSet {
    pub(crate) fn format_version(&self) -> u32 {
        use Randomizer::{Bag, History, Uniform, UniformByState};
        let has_old_goal = matches!(
            self.goal,
            Goal::Endless
                | Goal::Rows(_)
                | Goal::Time(_)
                | Goal::Level(..=LAST_LEVEL)
                | Goal::Dig { .. }
        );
        let has_old_levels = matches!(
            self.leveling,
            Leveling::Fixed
                | Leveling::Rows { last: ..=LAST_LEVEL, .. }
                | Leveling::Console
                | Leveling::Arcade
        );
        let has_old_machine = matches!(
            self.machine,
            Machine::Modern
                | Machine::Home { .. }
                | Machine::Arcade { .. }
                | Machine::Console { .. }
        );
        let has_old_scoring = matches!(
            self.scoring,
            Scoring::None
                | Scoring::Guideline { .. }
                | Scoring::Arcade
                | Scoring::Console { .. }
                | Scoring::PerRow(_)
        );
        let has_old_grades = match &self.grading {
            Grading::None => true,
            Grading::Score { grades, .. } => grades.values().all(is_version_1_grade),
            Grading::Points { grades, master_roll, .. } => {
                grades.values().chain([master_roll.grade]).all(is_version_1_grade)
            }
            Grading::Level(grades) => grades.values().flatten().all(is_version_1_grade),
        };
        version(
            has_only_version_1_rules(self.changes_from(&Self::default()))
                && matches!(
                    self.randomizer,
                    Bag | Uniform | UniformByState | History { .. } | Randomizer::Console
                )
                && has_old_goal
                && has_old_levels
                && has_old_machine
                && has_old_scoring
                && has_old_grades,
        )
    }
}

impl Mode {
    /// The lowest version of a mode file, and of a replay, that holds this mode.
    pub(crate) fn format_version(&self) -> u32 {
        // Every field is named, so that a new one does not compile until it has been considered.
        let ModeInfo {
            panel,
            ranking,
            bot,
            title: _,
            description: _,
            group: _,
            higher_start_is_practice: _,
            sandbox: _,
            level_colours: _,
        } = self.info();
        let for_info = panel_version(panel).max(ranking.format_version()).max(bot_version(*bot));
        for_info.max(self.rules().format_version())
    }
}

impl ModeFile {
    /// The lowest version that holds this file as it is written. Its base's own rules do not count,
    /// since each release has its own.
    pub(crate) fn format_version(&self) -> u32 {
        let is_new_base = |base: &str| {
            Mode::built_in(base).is_ok_and(|base| !MODES.split(' ').any(|name| name == base.name()))
        };
        // Version 1 needs each nested rule in full, and such a rule needs no base.
        let alone = RuleSet::default().patched(self.rules.clone());
        let fits = alone.is_ok_and(|rules| rules.format_version() == 1)
            && has_only_version_1_rules(self.rules.clone())
            && !self.based_on.as_ref().is_some_and(|base| is_new_base(base));
        version(fits)
            .max(panel_version(self.panel.as_deref().unwrap_or_default()))
            .max(self.ranking.map_or(1, Ranking::format_version))
            .max(self.bot.map_or(1, bot_version))
    }
}

impl Outcome {
    /// The lowest version of a replay, and of a score table, that holds this outcome.
    pub(crate) fn format_version(&self) -> u32 {
        let Self {
            grade,
            best_combo,
            status: _,
            frames: _,
            score: _,
            lines: _,
            level: _,
            pieces: _,
            orange_line: _,
        } = *self;
        version(grade.is_none_or(is_version_1_grade) && best_combo.is_none())
    }
}
