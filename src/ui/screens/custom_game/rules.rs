//! The rules that the custom-game screen can change, and the values that it offers.

use crate::engine::{
    Frames, Goal, GravityCurve, MAX_HEIGHT, MAX_PREVIEWS, MAX_WIDTH, MIN_WIDTH, Randomizer,
    RuleSet, Steps, TimedGarbage,
};
use crate::ui::format;
use crate::ui::widgets::next_choice;

/// A row of the form that changes one rule.
pub struct Rule {
    pub label: &'static str,
    pub about: &'static str,
    pub value: fn(&RuleSet) -> String,
    /// `base` holds the rules that were started from.
    pub turn: fn(rules: &mut RuleSet, by: i32, base: &RuleSet),
}

/// A rule whose field turns through the base's own value and then `$choices`.
macro_rules! rule {
    ($label:literal, $about:literal, $field:ident, $words:expr, $choices:expr) => {
        Rule {
            label: $label,
            about: $about,
            value: |rules| $words(&rules.$field),
            turn: |rules, by, base| {
                let mut choices: Vec<_> = $choices.into_iter().collect();
                if !choices.contains(&base.$field) {
                    choices.insert(0, base.$field.clone());
                }
                rules.$field = next_choice(&choices, &rules.$field, by);
            },
        }
    };
}

pub const RULES: [Rule; 13] = [
    rule!("Goal", "What ends the game, apart from topping out.", goal, goal, goals()),
    rule!("Width", "The columns of the well.", width, u8::to_string, MIN_WIDTH..=MAX_WIDTH),
    rule!("Height", "The rows of the well.", height, u8::to_string, 4..=MAX_HEIGHT - 4),
    rule!(
        "Gravity",
        "How fast a piece falls. 1G is a row on every frame, and there are 60 frames a second.",
        gravity,
        gravity,
        gravities()
    ),
    rule!(
        "Lock delay",
        "How long a piece can still be moved after it has landed.",
        lock_delay,
        delay,
        delays(&[0, 10, 15, 20, 30, 45, 60, 120])
    ),
    rule!(
        "Entry delay",
        "The wait for the next piece (ARE).",
        entry_delay,
        delay,
        delays(&[0, 6, 10, 15, 20, 30])
    ),
    rule!(
        "Clear delay",
        "The wait while full rows vanish.",
        clear_delay,
        delay,
        delays(&[0, 6, 12, 20, 30, 40])
    ),
    rule!(
        "Dealing",
        "How the pieces are chosen. A bag holds one of each.",
        randomizer,
        dealing,
        [Randomizer::Bag, Randomizer::Uniform, Randomizer::Console]
    ),
    rule!(
        "Previews",
        "How many coming pieces can be seen.",
        previews,
        u8::to_string,
        0..=MAX_PREVIEWS
    ),
    rule!(
        "Hold",
        "Whether a piece can be put aside for later.",
        hold,
        |&hold| format::on_off(hold),
        [true, false]
    ),
    rule!(
        "Stack",
        "Whether the pieces can still be seen once they have locked.",
        fade_after,
        visibility,
        [None, Some(Frames(300)), Some(Frames(60)), Some(Frames(3))]
    ),
    Rule {
        label: "Garbage",
        about: "Grey rows that rise from the floor, each with a hole.",
        value: garbage_rate,
        turn: turn_garbage_rate,
    },
    Rule {
        label: "Messiness",
        about: "How often the hole in the garbage moves to another column.",
        value: |rules| {
            rules.timed_garbage.as_ref().map_or("-".into(), |timed| format!("{}%", timed.messiness))
        },
        turn: |rules, by, _| {
            if let Some(timed) = &mut rules.timed_garbage {
                let tens = i32::from(timed.messiness / 10) + by;
                timed.messiness = 10 * tens.clamp(0, 10) as u8;
            }
        },
    },
];

fn garbage_rate(rules: &RuleSet) -> String {
    match &rules.timed_garbage {
        None => "none".into(),
        Some(timed) if timed.every.next_after(0).is_some() => "by the clock".into(),
        Some(timed) => format!("a row in {:.1} s", f64::from(timed.every.at(0).0) / 60.0),
    }
}

fn turn_garbage_rate(rules: &mut RuleSet, by: i32, base: &RuleSet) {
    let rate = |rules: &RuleSet| rules.timed_garbage.as_ref().map(|timed| timed.every.clone());
    let mut rates: Vec<_> = [None]
        .into_iter()
        .chain(delays(&[480, 360, 240, 180, 120, 90, 60, 30]).map(Some))
        .collect();
    if !rates.contains(&rate(base)) {
        rates.insert(1, rate(base));
    }
    let earlier = rules.timed_garbage.as_ref().or(base.timed_garbage.as_ref());
    let (messiness, starts_on) = earlier.map_or((30, true), |it| (it.messiness, it.starts_on));
    rules.timed_garbage = next_choice(&rates, &rate(rules), by).map(|every| TimedGarbage {
        every,
        messiness,
        starts_on,
    });
}

fn goals() -> impl Iterator<Item = Goal> {
    let times = [1, 2, 3, 5, 10].map(|minutes| Goal::Time(Frames(minutes * 3600)));
    let digs = [10, 18, 40, 100].map(|rows| Goal::Dig { rows, at_once: 10 });
    [Goal::Endless]
        .into_iter()
        .chain([10, 20, 40, 100, 150, 300, 1000].map(Goal::Rows))
        .chain(times)
        .chain(digs)
}

fn goal(goal: &Goal) -> String {
    match *goal {
        Goal::Endless => "none".into(),
        Goal::Rows(rows) => format!("clear {rows} rows"),
        Goal::Time(time) => format!("last {}", format::clock(time)),
        Goal::Level(level) => format!("reach level {level}"),
        Goal::Dig { rows, .. } => format!("dig {rows} rows"),
    }
}

fn gravities() -> impl Iterator<Item = GravityCurve> {
    let rows = |rows| GravityCurve::RowsPerFrame(Steps::constant(rows));
    let slow =
        [60, 30, 15, 8, 4, 2].map(|frames| GravityCurve::FramesPerRow(Steps::constant(frames)));
    [rows(0)].into_iter().chain(slow).chain([1, 2, 5, 20].map(rows))
}

fn gravity(curve: &GravityCurve) -> String {
    match curve.at(0) {
        gravity if gravity != curve.at(u32::MAX) => "by level".into(),
        gravity if gravity.rows == 0 => "none".into(),
        gravity if gravity.is_below_1g() => {
            format!("a row in {} frames", gravity.frames / gravity.rows)
        }
        gravity => format!("{}G", gravity.rows / gravity.frames),
    }
}

fn delays(frames: &[u32]) -> impl Iterator<Item = Steps<Frames>> {
    frames.iter().map(|&frames| Steps::constant(Frames(frames)))
}

fn delay(steps: &Steps<Frames>) -> String {
    if steps.next_after(0).is_some() {
        "by level".into()
    } else {
        format::counted(steps.at(0).0, "frame")
    }
}

fn visibility(fade_after: &Option<Frames>) -> String {
    match *fade_after {
        None => "visible".into(),
        Some(time) if time < Frames(30) => "invisible".into(),
        Some(time) => format!("fades in {:.0} s", f64::from(time.0) / 60.0),
    }
}

fn dealing(randomizer: &Randomizer) -> String {
    match randomizer {
        Randomizer::Bag => "bags of seven",
        Randomizer::Uniform | Randomizer::UniformByState => "pure chance",
        Randomizer::History { .. } => "few repeats (TGM)",
        Randomizer::Pool { .. } => "no droughts (TGM3)",
        Randomizer::Only(_) => "some kinds only",
        Randomizer::Console => "one reroll (NES)",
    }
    .into()
}
