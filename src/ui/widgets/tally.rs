//! A game's clears by kind, and its splits, during play and after it.

use super::page;
use crate::analysis::{Pace, Stats};
use crate::engine::{Frames, Goal, Rules};
use crate::ui::canvas::{Area, Canvas};
use crate::ui::format;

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
        rules.counts_spins().then_some(("T-spins", stats.spins)),
        Some(("Perfects", stats.perfect_clears)),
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
    /// The time at each quarter of the way or, in the arcade, the time of each section. The lead
    /// over the best stands beside it, or in its place where there is room for only one.
    pub fn draw(&self, canvas: &mut Canvas, mut area: Area) {
        let look = canvas.look;
        for (index, split) in self.pace.splits(self.now, self.best).iter().enumerate() {
            let (label, value) = match (self.goal, self.stats.sections.get(index)) {
                (Goal::Time(_), _) => {
                    (format!("{}s", split.time.0 / 60), format::grouped(split.progress))
                }
                (_, section) => {
                    (split.progress.to_string(), section.unwrap_or(&split.time).to_string())
                }
            };
            let mut row = area.cut_top(1);
            let has_both = row.width >= SPLIT_WIDTH + LEAD_WIDTH;
            let mut figure = row.cut_left(if has_both { SPLIT_WIDTH } else { WIDTH });
            let shows_value = has_both || split.lead.is_none() || !self.stats.sections.is_empty();
            let place = if has_both { row.cut_left(LEAD_WIDTH + 1) } else { figure };
            page::figure(canvas, &mut figure, &label, if shows_value { &value } else { "" });
            if let Some(lead) = split.lead {
                let text = if has_both || !shows_value { format::lead(lead) } else { value };
                canvas.right_aligned(
                    place,
                    &text,
                    if lead.is_ahead() { look.good } else { look.bad },
                );
            }
        }
    }
}
