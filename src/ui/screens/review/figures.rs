//! A review in figures: the verdicts, and the worth of the position over the game.

use std::ops::Range;

use ratatui::style::Style;

use crate::analysis::{Reason, Review, Verdict};
use crate::ui::old::canvas::{Area, Canvas, Gesture};
use crate::ui::old::{chart, page, pixel_font};
use crate::ui::{Look, format};

fn style_of(verdict: Verdict, look: &Look) -> Style {
    match verdict {
        Verdict::Best => look.good,
        Verdict::Good => look.text,
        Verdict::Inaccuracy => look.accent,
        Verdict::Mistake | Verdict::Blunder => look.bad,
    }
}

pub fn draw_verdicts(canvas: &mut Canvas, area: &mut Area, review: &Review, index: usize) {
    let (look, judgement) = (canvas.look, &review.placements[index]);
    let is_large = page::is_big(canvas.area()) && area.width >= 50 && !look.is_ascii;
    let mut this = area.cut_top(if is_large { 3 + pixel_font::HEIGHT } else { 4 });
    let place = format!(
        "Piece {} of {}, at {}",
        index + 1,
        review.placements.len(),
        format::clock(judgement.frame)
    );
    canvas.text(this.cut_top(1), &place, look.faint);
    let verdict = judgement.verdict.to_string().to_uppercase();
    let style = style_of(judgement.verdict, look).bold();
    let place = this.cut_top(if is_large { pixel_font::HEIGHT } else { 1 });
    if pixel_font::headline(canvas, place, &verdict, 1, style).is_none() {
        canvas.text(place, &verdict, style);
    }
    if let Some(reason) = &judgement.reason {
        canvas.paragraph(
            &mut this,
            &format!("It {}{reason}.", if *reason == Reason::PaidOff { "is " } else { "" }),
            look.text,
        );
    }

    page::figure(canvas, area, "Accuracy", &format!("{} of 100", review.accuracy));
    for verdict in Verdict::ALL {
        let mut row = area.cut_top(1);
        canvas.right_aligned(row.cut_right(6), &review.count(verdict).to_string(), look.text);
        canvas.text(row.cut_left(13), &format!("  {verdict}"), style_of(verdict, look));
        let filled = (review.count(verdict) * row.width as usize).div_ceil(review.placements.len());
        canvas.fill(row.cut_left(filled as i32), '━', style_of(verdict, look));
    }
    let skipped = format!("{} more, not judged", format::counted(review.unreviewed, "piece"));
    canvas.text(area.cut_top(1), if review.unreviewed > 0 { &skipped } else { "" }, look.faint);
}

/// The whole game and, where that is too long to tell its pieces apart, those around the one shown.
pub fn draw_graphs(canvas: &mut Canvas, mut area: Area, review: &Review, index: usize) {
    let (count, near) = (review.placements.len(), (area.width / 2).max(1) as usize);
    if count > 2 * near && area.height >= 12 {
        // It moves in steps, so that a clicked bar stays under the mouse.
        let first = (index / near * near).min(count - near);
        let title = format!("Pieces {} to {}", first + 1, first + near);
        let lower = area.cut_bottom(area.height / 2);
        draw_graph(canvas, lower, &title, review, first..first + near, index);
    }
    draw_graph(canvas, area, "The position's worth", review, 0..count, index);
}

/// A click on a bar goes to the worst of its placements.
fn draw_graph(
    canvas: &mut Canvas,
    mut area: Area,
    title: &str,
    review: &Review,
    shown: Range<usize>,
    index: usize,
) {
    let (look, placements) = (canvas.look, &review.placements);
    let mistakes = |range: Range<usize>| {
        placements[range].iter().filter(|placement| placement.verdict >= Verdict::Mistake).count()
    };
    canvas.text(area.cut_top(1), title, look.faint);
    let pointers = area.cut_bottom(1);
    // In a long game nearly every bar has a mistake, so only those with more than usual are marked.
    let usual = mistakes(shown.clone()).div_ceil(area.width.max(1) as usize);
    let is_crowded = shown.len() > 2 * area.width.max(1) as usize;
    let unmarked = if is_crowded && usual > 1 { usual } else { 0 };
    for (column, range) in chart::columns(area, shown.len()) {
        let range = shown.start + range.start..shown.start + range.end;
        let worth: f64 = placements[range.clone()].iter().map(|it| f64::from(it.worth)).sum();
        let is_marked = mistakes(range.clone()) > unmarked;
        let (pointer, style) = match (range.contains(&index), is_marked) {
            (true, _) => ("↑", look.accent),
            (false, true) => ("!", look.bad),
            (false, false) => ("", look.faint),
        };
        chart::bar(canvas, column, worth / range.len() as f64 / 100.0, style);
        canvas.text(Area { x: column.x, width: 1, ..pointers }, pointer, style);
        let worst = range.rev().max_by_key(|&it| placements[it].verdict).unwrap_or(index);
        canvas.button(Area { height: column.height + 1, ..column }, Gesture::Row(worst));
    }
}
