//! A review in figures: the verdicts, and the worth of the position over the game.

use std::ops::Range;

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Alignment, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::analysis::{Reason, Review, Verdict};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::input::Hotspot;
use crate::ui::look::Look;
use crate::ui::widgets::chart::{self, Bar, Chart};
use crate::ui::widgets::{BigText, FigureList, Prose, page};

const COUNT_WIDTH: u16 = 16;

pub fn style_of(verdict: Verdict, look: &Look) -> Style {
    match verdict {
        Verdict::Best => look.good,
        Verdict::Good => look.text,
        Verdict::Inaccuracy => look.accent,
        Verdict::Mistake | Verdict::Blunder => look.bad,
    }
}

/// The verdict on the placement at `index`. Returns the room below it.
pub fn draw_verdict(
    frame: &mut Frame,
    area: Rect,
    review: &Review,
    index: usize,
    context: &Context,
) -> Rect {
    let look = &context.look;
    let is_big = page::is_big(frame.area());
    let has_letters = is_big && area.width >= BigText::width("INACCURACY", 1) && !look.is_ascii;
    let verdict_rows = if has_letters { BigText::height(1) } else { 1 };
    let [place, verdict, reason, below] = area.layout(&Layout::vertical([
        Length(1),
        Length(verdict_rows),
        Length(2 + u16::from(is_big)),
        Fill(1),
    ]));

    let judgement = &review.placements[index];
    let time = format::clock(judgement.frame);
    let piece = format!("Piece {} of {}, at {time}", index + 1, review.placements.len());
    frame.render_widget(Span::styled(piece, look.faint), place);
    let word = judgement.verdict.to_string().to_uppercase();
    let letters = BigText::new(&word, look).alignment(Alignment::Left);
    frame.render_widget(&letters.embossed(style_of(judgement.verdict, look).bold()), verdict);
    let sentence = match judgement.reason {
        Some(reason @ Reason::PaidOff) => format!("It is {reason}."),
        Some(reason) => format!("It {reason}."),
        None => String::new(),
    };
    frame.render_widget(&Prose::new().paragraph(sentence, look.text), reason);
    below
}

/// The figures of the whole game.
pub fn draw_totals(
    frame: &mut Frame,
    area: Rect,
    review: &Review,
    index: usize,
    context: &Context,
) {
    let count_rows = 1 + Verdict::ALL.len() as u16 + u16::from(review.unreviewed > 0);
    let [counts, charts] = area.layout(&Layout::vertical([Length(count_rows), Fill(1)]).spacing(1));
    draw_counts(frame, counts, review, &context.look);
    draw_charts(frame, charts, review, index, context);
}

/// Each verdict has its count, and a bar for its share of the pieces.
fn draw_counts(frame: &mut Frame, area: Rect, review: &Review, look: &Look) {
    let mut rows = area.rows();
    if let Some(row) = rows.next() {
        let accuracy = format!("{}/100", review.accuracy);
        let row = Rect { width: row.width.min(COUNT_WIDTH + 1), ..row };
        frame.render_widget(&FigureList::new(look).figure("Accuracy", accuracy), row);
    }
    for (verdict, row) in Verdict::ALL.into_iter().zip(&mut rows) {
        let count = review.count(verdict);
        let room = usize::from(row.width.saturating_sub(COUNT_WIDTH + 2));
        let bar = "━".repeat((count * room).div_ceil(review.placements.len()));
        let text = format!(" {verdict:11}{count:5} {bar}");
        frame.render_widget(Span::styled(text, style_of(verdict, look).not_bold()), row);
    }
    if let Some(row) = rows.next() {
        let skipped = format!("{} more, not judged", format::counted(review.unreviewed, "piece"));
        frame.render_widget(Span::styled(skipped, look.faint), row);
    }
}

/// The whole game and, where that is too long to tell its pieces apart, those around the one shown.
fn draw_charts(frame: &mut Frame, area: Rect, review: &Review, index: usize, context: &Context) {
    let count = review.placements.len();
    let near = usize::from(area.width.saturating_sub(5) / 2).max(1);
    if count <= 2 * near || area.height <= 2 * chart::MIN_HEIGHT {
        return draw_chart(frame, area, "Stack health", review, 0..count, index, context);
    }
    let [above, below] = area.layout(&Layout::vertical([Fill(1); 2]).spacing(1));
    // It moves in steps, so that a clicked bar stays under the mouse.
    let first = (index / near * near).min(count - near);
    draw_chart(frame, above, "Stack health", review, 0..count, index, context);
    draw_chart(frame, below, "Around this piece", review, first..first + near, index, context);
}

/// A click on a bar goes to the worst of its placements.
fn draw_chart(
    frame: &mut Frame,
    area: Rect,
    title: &str,
    review: &Review,
    shown: Range<usize>,
    index: usize,
    context: &Context,
) {
    let look = &context.look;
    let placements = &review.placements;
    let mut chart = Chart {
        title,
        legend: Line::default(),
        top: 100.0,
        label: &|worth| format!("{worth:.0}"),
        ends: [format!("piece {}", shown.start + 1), shown.end.to_string()],
        look,
    };
    let groups: Vec<_> = chart::groups(shown.len(), chart.capacity(area))
        .map(|group| shown.start + group.start..shown.start + group.end)
        .collect();
    let worst = |group: &Range<usize>| {
        group.clone().rev().max_by_key(|&it| placements[it].verdict).unwrap_or(index)
    };
    // In a long game nearly every bar has a mistake, and then only blunders are marked, or nothing.
    let marked = [Verdict::Mistake, Verdict::Blunder].into_iter().find(|&mildest| {
        let marks = groups.iter().filter(|group| placements[worst(group)].verdict >= mildest);
        groups.len() == shown.len() || chart::are_sparse(marks.count(), groups.len())
    });
    if let Some(mildest) = marked {
        chart.legend = Line::styled(format!("! {mildest}"), look.bad);
    }
    let bar = |group: &Range<usize>| {
        let worth: f64 = placements[group.clone()].iter().map(|it| f64::from(it.worth)).sum();
        let is_marked = marked.is_some_and(|mildest| placements[worst(group)].verdict >= mildest);
        let mark = match (group.contains(&index), is_marked) {
            (true, _) => Some(Span::styled("↑", look.accent)),
            (false, true) => Some(Span::styled("!", look.bad)),
            (false, false) => None,
        };
        let style = mark.as_ref().map_or(look.frame, |mark| mark.style);
        Bar { value: worth / group.len() as f64, style, line: None, mark }
    };
    let bars: Vec<_> = groups.iter().map(bar).collect();
    for (place, group) in chart.render(&bars, area, frame.buffer_mut()).into_iter().zip(&groups) {
        context.hotspots.add(place, Hotspot::Row(worst(group)));
    }
}
