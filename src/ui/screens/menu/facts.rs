//! What the card of an entry shows of the page behind it.

use std::cmp::Reverse;

use crate::practice::{self, Lesson, openers};
use crate::store::{RotationSetting, today};
use crate::ui::context::Context;
use crate::ui::format;

/// Labels with their values, under a heading. The most telling come first.
#[derive(Default)]
pub struct Facts {
    pub heading: &'static str,
    pub rows: Vec<(String, String)>,
}

pub fn none(_: &Context) -> Facts {
    Facts::default()
}

pub fn lessons(context: &Context) -> Facts {
    let (first, later) = practice::lessons().split_at(practice::first_course().len());
    let row = |label: &str, lessons: &[Lesson]| {
        let solved = lessons.iter().filter(|lesson| context.progress.has_solved(lesson)).count();
        (label.into(), format!("{solved} of {}", lessons.len()))
    };
    Facts { heading: "SOLVED", rows: vec![row("First steps", first), row("Techniques", later)] }
}

pub fn puzzles(context: &Context) -> Facts {
    let counts =
        [("Due today", context.puzzles.due(today()).len()), ("In all", context.puzzles.len())];
    Facts {
        heading: "PUZZLES",
        rows: counts.map(|(label, count)| (label.into(), count.to_string())).into(),
    }
}

pub fn openers(context: &Context) -> Facts {
    let mut rows = Vec::new();
    for [opener, _] in openers::built_in() {
        let record = context.progress.record(opener.name());
        let built = match record.tries {
            0 => "not tried".into(),
            tries => format!("{} of {tries}", record.successes),
        };
        rows.push((opener.title().into(), built));
    }
    Facts { heading: "BUILT", rows }
}

pub fn personal_bests(context: &Context) -> Facts {
    let mut tables: Vec<_> = context.scores.tables().iter().collect();
    tables.sort_by_key(|table| context.place_in_menu(&table.key));
    let mut rows = Vec::new();
    for table in tables {
        if let Some(best) = table.personal_best() {
            let title = context.table_title(&table.key, &table.title);
            rows.push((title, format::result(table.ranking, &best.result)));
        }
    }
    Facts { heading: "YOUR BEST", rows }
}

pub fn latest_games(context: &Context) -> Facts {
    let mut games = Vec::new();
    for table in context.scores.tables() {
        games.extend(table.entries.iter().map(|entry| (table, entry)));
    }
    games.sort_by_key(|(_, entry)| Reverse(entry.details.date));
    let mut rows = Vec::new();
    for (table, entry) in games.into_iter().take(context.screen.height.into()) {
        rows.push((table.title.to_string(), format::result(table.ranking, &entry.result)));
    }
    Facts { heading: "LATEST RANKED GAMES", rows }
}

pub fn settings(context: &Context) -> Facts {
    let settings = &context.settings;
    let rotation = match settings.rotation {
        RotationSetting::Auto => "each mode's own".into(),
        RotationSetting::Always(name) => format::system(name),
    };
    let rows = [
        ("Rotation", rotation),
        ("Name", settings.name.to_string()),
        ("Theme", context.look.theme.name.to_string()),
        ("Sound", format::on_off(context.volume() > 0)),
    ];
    Facts { heading: "NOW", rows: rows.map(|(label, value)| (label.into(), value)).into() }
}
