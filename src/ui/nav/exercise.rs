//! A part of a mode, or a twist on it, that is chosen on its card for practice.

use crate::engine::{Goal, GravityCurve, Invalid, Mode, RollKind, RuleSet, SECTION_LEVELS, Steps};
use crate::ui::format;

/// The speed level at which TGM3 is fastest.
const TOP_SPEED: u32 = 1200;

/// The default is the mode as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Exercise {
    pub part: Part,
    pub is_20g: bool,
    pub is_big: bool,
    /// In place of the COOLs that the skipped sections could have earned.
    pub speed_bonus: u32,
    /// In place of a drill's own.
    pub drill_value: Option<u32>,
}

/// How much of an arcade game is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Part {
    #[default]
    Whole,
    /// The one that the start level is in, again and again.
    Section,
    Roll(RollKind),
}

/// The number that makes a drill easier or harder.
#[derive(Clone, Copy)]
pub enum DrillOption {
    GapRows,
    IRedraws,
    StartScore,
}

impl DrillOption {
    /// The one that these rules have, with their value for it.
    pub fn of(rules: &RuleSet) -> Option<(Self, u32)> {
        if let Some(rows) = rules.gap_rows {
            Some((Self::GapRows, rows.into()))
        } else if rules.i_redraws > 0 {
            Some((Self::IRedraws, rules.i_redraws.into()))
        } else {
            rules.start_before_rise.map(|_| (Self::StartScore, rules.start_score as u32))
        }
    }

    /// Its label on the card, and `value` in words.
    pub fn describe(self, value: u32) -> (&'static str, String) {
        match self {
            Self::GapRows => ("Rows", value.to_string()),
            Self::IRedraws => ("I pieces", format!("{value} in 16 out")),
            Self::StartScore => ("Start score", format::grouped(value.into())),
        }
    }

    pub fn choices(self, rules: &RuleSet) -> Vec<u32> {
        match self {
            Self::GapRows => (1..=u32::from(rules.height.saturating_sub(5))).collect(),
            Self::IRedraws => (1..=16).collect(),
            Self::StartScore => (0..10).map(|it| it * 100_000).collect(),
        }
    }

    fn apply(self, value: u32, rules: &mut RuleSet) {
        match self {
            Self::GapRows => rules.gap_rows = Some(value as u8),
            Self::IRedraws => rules.i_redraws = value as u8,
            Self::StartScore => rules.start_score = value.into(),
        }
    }
}

impl Part {
    pub fn all(mode: &Mode) -> Vec<Self> {
        let rules = mode.rules();
        let usual_roll = rules.credit_roll.map(|_| Self::Roll(RollKind::Usual));
        let invisible_roll = rules.has_invisible_roll().then_some(Self::Roll(RollKind::Invisible));
        [Some(Self::Whole), Some(Self::Section), usual_roll, invisible_roll]
            .into_iter()
            .flatten()
            .collect()
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Whole => "Whole game",
            Self::Section => "One section",
            Self::Roll(RollKind::Usual) => "Credit roll",
            Self::Roll(RollKind::Invisible) => "Invisible roll",
        }
    }
}

impl Exercise {
    /// What a game from `level` could have earned by then: a hundred for each section before it.
    pub fn speed_bonuses(level: u32) -> Vec<u32> {
        (0..=level.min(TOP_SPEED.saturating_sub(level))).step_by(SECTION_LEVELS as usize).collect()
    }

    pub fn twist(self) -> &'static str {
        match (self.is_20g, self.is_big) {
            (false, false) => "None",
            (true, false) => "20G",
            (false, true) => "Big",
            (true, true) => "20G and Big",
        }
    }

    /// The level to start from, where `chosen` is the card's.
    pub fn level(self, mode: &Mode, chosen: u32) -> u32 {
        if let Part::Roll(_) = self.part { mode.rules().start_levels.1 } else { chosen }
    }

    /// The name under which the tries at a section are kept, if that is what is played.
    pub fn section_name(self, mode: &Mode, level: u32) -> Option<String> {
        let speed = level + self.speed_bonus;
        let name = format!(
            "{} {} from {level} at {speed}, {}",
            mode.name(),
            mode.rotation(),
            self.twist()
        );
        (self.part == Part::Section).then_some(name)
    }

    pub fn apply(self, mode: Mode, level: u32) -> Result<Mode, Invalid> {
        if self == Self::default() {
            return Ok(mode);
        }
        mode.with_rules(|rules| {
            rules.speed_bonus += self.speed_bonus;
            match self.part {
                Part::Whole => {}
                Part::Section => {
                    let end = (level / SECTION_LEVELS + 1) * SECTION_LEVELS;
                    rules.goal = Goal::Level(end.min(rules.last_level));
                    rules.credit_roll = None;
                }
                Part::Roll(kind) => {
                    rules.start_in_roll = Some(kind);
                    // Only a game with every COOL earns the invisible roll.
                    let is_at_top_speed = kind == RollKind::Invisible && rules.cool.is_some();
                    rules.speed_bonus = if is_at_top_speed {
                        TOP_SPEED.saturating_sub(rules.last_level)
                    } else {
                        0
                    };
                }
            }
            if self.is_20g {
                rules.gravity = GravityCurve::RowsPerFrame(Steps::constant(20));
            }
            if self.is_big {
                rules.big_from = Some(0);
            }
            if let Some(((option, _), value)) = DrillOption::of(rules).zip(self.drill_value) {
                option.apply(value, rules);
            }
        })
    }
}
