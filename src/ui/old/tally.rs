//! A game's clears by kind, and its splits, during play and after it.

use ratatui::style::Style;

use super::page;
use crate::analysis::{Lead, Pace, SectionRow, SectionTable, Stats};
use crate::engine::{Frames, Goal, Rules};
use crate::ui::old::canvas::{Area, Canvas};
use crate::ui::{Look, format};

/// The columns that the clears need.
pub const WIDTH: i32 = 13;
const SPLIT_WIDTH: i32 = 11;
const LEAD_WIDTH: i32 = 7;

/// Takes its rows off the top of `area`.
pub fn draw_clears(canvas: &mut Canvas, area: &mut Area, stats: &Stats, rules: &Rules) {
    let [singles, doubles, triples, tetrises] = stats.clears;
    let counts = [
        Some(("Singles", singles)),
        Some(("Doubles", doubles)),
        Some(("Triples", triples)),
        Some(("Tetrises", tetrises)),
        (rules.counts_spins() && !rules.has_arcade_look()).then_some(("T-spins", stats.spins)),
        (!rules.has_arcade_look()).then_some(("Perfects", stats.perfect_clears)),
        Some(("Best combo", stats.best_combo)),
        rules.versus.as_ref().map(|_| ("Rows sent", stats.attack)),
    ];
    for (label, count) in counts.into_iter().flatten() {
        page::figure(canvas, &mut area.cut_top(1).cut_left(WIDTH), label, &count.to_string());
    }
}

pub struct Splits<'a> {
    pub pace: &'a Pace,
    pub best: Option<&'a Pace>,
    pub stats: &'a Stats,
    pub goal: Goal,
    pub now: Frames,
}

impl Splits<'_> {
    /// The time at each quarter of the way or, in the arcade, the section table. The lead over the
    /// best stands beside a time, or in its place where there is room for only one.
    pub fn draw(&self, canvas: &mut Canvas, mut area: Area) {
        if !self.stats.sections.is_empty() {
            return draw_sections(canvas, area, &self.stats.sections, self.now, self.best);
        }
        for split in self.pace.splits(self.now, self.best) {
            let (label, value) = match self.goal {
                Goal::Time(_) => {
                    (format!("{}s", split.time.0 / 60), format::grouped(split.progress))
                }
                _ => (split.progress.to_string(), split.time.to_string()),
            };
            let mut row = area.cut_top(1);
            let has_both = row.width >= SPLIT_WIDTH + LEAD_WIDTH;
            let mut figure = row.cut_left(if has_both { SPLIT_WIDTH } else { WIDTH });
            let shows_value = has_both || split.lead.is_none();
            let place = if has_both { row.cut_left(LEAD_WIDTH + 1) } else { figure };
            page::figure(canvas, &mut figure, &label, if shows_value { &value } else { "" });
            if let Some(lead) = split.lead {
                canvas.right_aligned(place, &format::lead(lead), lead_style(lead, canvas.look));
            }
        }
    }
}

fn lead_style(lead: Lead, look: &Look) -> Style {
    if lead.is_ahead() { look.good } else { look.bad }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Level,
    Time,
    /// The first letter of COOL or REGRET.
    Letter,
    Lead,
    RunningTime,
    Tetrises,
    /// COOL or REGRET in full.
    Word,
}

impl Column {
    /// The most that fit in `width`. The narrowest set takes `WIDTH` columns, and the widest 42.
    fn fitting(width: i32) -> &'static [Self] {
        use Column::*;
        const SETS: [&[Column]; 4] = [
            &[Level, Time, RunningTime, Tetrises, Lead, Word],
            &[Level, Time, Letter, RunningTime, Tetrises, Lead],
            &[Level, Time, Letter, RunningTime, Lead],
            &[Level, Time, Letter, Lead],
        ];
        let fits =
            |set: &&[Column]| set.iter().map(|column| column.heading().1).sum::<i32>() <= width;
        SETS.into_iter().find(fits).unwrap_or(&[Level, Time, Letter])
    }

    /// The heading and the width.
    fn heading(self) -> (&'static str, i32) {
        match self {
            Self::Level => ("LV", 4),
            Self::Time => ("SPLIT", 8),
            Self::Letter => ("", 1),
            Self::Lead => ("BEST", 8),
            Self::RunningTime => ("TOTAL", 9),
            Self::Tetrises => ("TET", 4),
            Self::Word => ("", 9),
        }
    }

    fn cell(self, row: &SectionRow, columns: &[Self], look: &Look) -> (String, Style) {
        let word = match (row.is_cool, row.is_regret) {
            (true, true) => "BOTH",
            (true, false) => "COOL",
            (false, true) => "REGRET",
            (false, false) => "",
        };
        let word_style = if row.is_regret { look.bad } else { look.good };
        let lead = row.lead.map(|lead| (format::lead(lead), lead_style(lead, look)));
        match self {
            Self::Level => (row.level.to_string(), look.faint),
            Self::Time if !row.is_finished => (row.time.to_string(), look.text),
            // Without a column of its own, the lead colours the time.
            Self::Time => {
                let lead = lead.filter(|_| !columns.contains(&Self::Lead));
                (row.time.to_string(), lead.map_or(look.strong, |lead| lead.1))
            }
            Self::Letter => (word.chars().take(1).collect(), word_style),
            Self::Lead => lead.unwrap_or_default(),
            Self::RunningTime => (row.running_time.to_string(), look.text),
            Self::Tetrises => (row.tetrises.to_string(), look.text),
            Self::Word => (format!("{word:<7}"), word_style),
        }
    }
}

/// The section table at the top left of `area`, with as many columns as fit, and under it the pace
/// against the next torikan. A short area shows the latest sections.
pub fn draw_sections(
    canvas: &mut Canvas,
    mut area: Area,
    table: &SectionTable,
    now: Frames,
    best: Option<&Pace>,
) {
    let (look, rows, columns) = (canvas.look, table.rows(now, best), Column::fitting(area.width));
    let torikan = table.torikan_pace(now).filter(|_| area.height > 1);
    let has_heading = columns.contains(&Column::Lead) && area.height > 4;
    let room =
        (area.height - i32::from(torikan.is_some()) - i32::from(has_heading)).max(0) as usize;
    let mut draw_row = |cell: &dyn Fn(Column) -> (String, Style)| {
        let mut line = area.cut_top(1);
        for &column in columns {
            let (text, style) = cell(column);
            canvas.right_aligned(line.cut_left(column.heading().1), &text, style);
        }
    };
    if has_heading {
        draw_row(&|column| {
            let is_blank = column == Column::Lead && best.is_none();
            (if is_blank { "" } else { column.heading().0 }.into(), look.faint)
        });
    }
    for row in &rows[rows.len().saturating_sub(room)..] {
        draw_row(&|column| column.cell(row, columns, look));
    }
    if let Some(pace) = torikan {
        let (label, width) = match columns.contains(&Column::Lead) {
            true => (format!("{} by {}", pace.level, format::clock(pace.limit)), 21),
            false => (format!("To {}", pace.level), WIDTH),
        };
        let rest = canvas.text(area.cut_top(1).cut_left(width), &label, look.faint);
        let mut lead = format::lead(pace.lead);
        lead.pop();
        canvas.right_aligned(rest, &lead, lead_style(pace.lead, look));
    }
}
