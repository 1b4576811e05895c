//! The values that each rule may take.

use super::rule_set::{HEIGHTS, PREVIEWS, WIDTHS};
use crate::engine::rules::progress::level::HIGHEST_LEVEL;
use crate::engine::{
    FieldPath, Frames, Goal, Grading, Invalid, MAX_SECTIONS, Machine, RuleSet, SECTION_LEVELS,
    Scoring, Steps,
};

const MAX_DELAY: u32 = 3600;
const MAX_GOAL_ROWS: u32 = 1_000_000;

pub(super) fn check_ranges(set: &RuleSet) -> Result<(), Invalid> {
    Invalid::unless_within("width", set.width, WIDTHS)?;
    Invalid::unless_within("height", set.height, HEIGHTS)?;
    Invalid::unless_within("previews", set.previews, PREVIEWS)?;
    check_sections(set)?;
    let highest_start = highest_level(set) - u32::from(set.has_sections());
    let (lowest, highest) = set.start_levels;
    Invalid::unless_within("start_levels", lowest, 0..=highest_start)?;
    Invalid::unless_within("start_levels", highest, lowest..=highest_start)?;

    check_delays(set)?;
    if let Some(roll) = set.credit_roll {
        Invalid::unless_within("length", roll.length.0, 1..=Frames::LONGEST_GAME.0)
            .within("credit_roll")?;
    }
    if set.start_in_roll.is_some() && set.credit_roll.is_none() {
        return Err(Invalid::new("start_in_roll", "needs a `credit_roll`"));
    }
    Invalid::unless_within("roll_pause", set.roll_pause.0, 0..=MAX_DELAY)?;
    Invalid::unless_within("i_redraws", set.i_redraws, 0..=16)?;
    Invalid::unless_within("speed_bonus", set.speed_bonus, 0..=2000)?;
    let cap = if let Scoring::Console { most, .. } = set.scoring { most } else { u64::MAX };
    Invalid::unless_within("start_score", set.start_score, 0..=cap.min(1_000_000_000))?;
    if let Grading::Score { grand_master, .. } = &set.grading {
        Invalid::unless_within("grand_master", grand_master.len(), 0..=100).within("grading")?;
    }
    check_garbage(set)?;
    check_goal(set)?;
    check_machine(&set.machine).within("machine")?;
    set.gravity.check()?;
    set.leveling.check()?;
    set.randomizer.check().within("randomizer")?;
    set.scoring.check()
}

fn check_delays(set: &RuleSet) -> Result<(), Invalid> {
    let delay = |field, steps: &Steps<Frames>| steps.check(field, |frames| frames.0, 0..=MAX_DELAY);
    delay("lock_delay", &set.lock_delay)?;
    delay("entry_delay", &set.entry_delay)?;
    delay("entry_delay_by_height", &set.entry_delay_by_height)?;
    delay("clear_delay", &set.clear_delay)?;
    if let Some(steps) = &set.line_entry_delay {
        delay("line_entry_delay", steps)?;
    }
    if let Some(overtime) = set.overtime {
        let delay = |frames: Frames| Invalid::unless_within("overtime", frames.0, 0..=MAX_DELAY);
        delay(overtime.lock_delay).at("lock_delay")?;
        delay(overtime.entry_delay).at("entry_delay")?;
        delay(overtime.clear_delay).at("clear_delay")?;
    }
    Ok(())
}

fn check_garbage(set: &RuleSet) -> Result<(), Invalid> {
    if let Some(versus) = &set.versus {
        versus.check().within("versus")?;
    }
    if let Some(rows) = set.gap_rows {
        Invalid::unless_within("gap_rows", rows, 1..=set.height.saturating_sub(5).max(1))?;
    }
    Invalid::unless_within("garbage_travel", set.garbage_travel.0, 0..=3600)?;
    if let Some(league) = &set.league {
        league.check().within("league")?;
    }
    if let Some(timed) = &set.timed_garbage {
        timed.check().within("timed_garbage")?;
    }
    if let Some(rising) = &set.rising_garbage {
        rising.check(set.width).at("rows")?;
    }
    Ok(())
}

fn highest_level(set: &RuleSet) -> u32 {
    if set.has_sections() { set.last_level } else { HIGHEST_LEVEL }
}

fn check_sections(set: &RuleSet) -> Result<(), Invalid> {
    Invalid::unless_within("last_level", set.last_level, 1..=MAX_SECTIONS as u32 * SECTION_LEVELS)?;
    for levels in set.clear_levels {
        Invalid::unless_within("clear_levels", levels, 1..=50)?;
    }
    Invalid::unless_within("torikans", set.torikans.len(), 0..=MAX_SECTIONS)?;
    if let Some(grading) = &set.section_grading {
        Invalid::unless_within("higher_grades", grading.higher_grades.len(), 0..=100)
            .within("section_grading")?;
    }
    if let Some(cool) = &set.cool {
        cool.check().within("cool")?;
    }
    Ok(())
}

fn check_goal(set: &RuleSet) -> Result<(), Invalid> {
    match set.goal {
        Goal::Endless => Ok(()),
        Goal::Rows(rows) => Invalid::unless_within("goal", rows, 1..=MAX_GOAL_ROWS),
        Goal::Time(time) => Invalid::unless_within("goal", time.0, 1..=Frames::LONGEST_GAME.0),
        Goal::Level(level) => Invalid::unless_within("goal", level, 1..=highest_level(set)),
        Goal::Dig { rows, at_once } => {
            Invalid::unless_within("rows", rows, 1..=MAX_GOAL_ROWS).within("goal")?;
            Invalid::unless_within("at_once", at_once, 1..=set.height - 2).within("goal")
        }
    }
}

fn check_machine(machine: &Machine) -> Result<(), Invalid> {
    let wait = |field, frames: &Frames| Invalid::unless_within(field, frames.0, 1..=MAX_DELAY);
    match machine {
        Machine::Modern => Ok(()),
        Machine::Home { das, arr, soft_drop_every } => {
            wait("das", das)?;
            wait("arr", arr)?;
            wait("soft_drop_every", soft_drop_every)
        }
        Machine::Arcade { das, .. } => das.check("das", |frames| frames.0, 1..=MAX_DELAY),
        Machine::Console { das, arr, clear_beat, .. } => {
            wait("das", das)?;
            wait("arr", arr)?;
            Invalid::unless_within("clear_beat", *clear_beat, 1..=60)
        }
    }
}
