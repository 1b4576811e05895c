//! A game from its start to its end: how high the stack stood, and how fast the pieces went.

use crate::analysis::Pace;
use crate::engine::{Frames, Hue, Ranking};
use crate::ui::format;
use crate::ui::nav::destination::Finished;
use crate::ui::old::canvas::{Area, Canvas};
use crate::ui::old::{chart, shade};

const LEAST_ROWS: i32 = 4;
/// A speed is taken over a twelfth of the game, and over no less than this.
const SHORTEST_SPAN: u32 = 240;

/// One chart, or both if there is room. In a race the speed comes first.
pub fn draw(canvas: &mut Canvas, mut area: Area, finished: &Finished) {
    if area.width < 20 || area.height < LEAST_ROWS || finished.pace.length() == Frames::ZERO {
        return;
    }
    let mut charts = [draw_stack, draw_speed];
    if finished.saved.replay.setup().mode().info().ranking == Ranking::Time {
        charts.reverse();
    }
    if area.height >= 2 * LEAST_ROWS + 3 {
        charts[1](canvas, area.cut_bottom((area.height - 1) / 2), finished);
        area.cut_bottom(1);
    }
    charts[0](canvas, area, finished);
}

/// Each column of `area`, with the part of the game that it stands for.
fn columns(area: Area, pace: &Pace) -> impl Iterator<Item = (Area, Frames, Frames)> {
    let length = u64::from(pace.length().0);
    let time = move |x: i32| Frames((length * x as u64 / area.width as u64) as u32);
    (0..area.width).map(move |x| (Area { x: area.x + x, width: 1, ..area }, time(x), time(x + 1)))
}

fn draw_heading(canvas: &mut Canvas, area: &mut Area, title: &str, remark: &str) {
    let rest = canvas.text(area.cut_top(1), title, canvas.look.strong);
    canvas.right_aligned(rest, remark, canvas.look.faint);
}

fn draw_stack(canvas: &mut Canvas, mut area: Area, finished: &Finished) {
    let (look, pace) = (canvas.look, &finished.pace);
    let well = finished.round.game().board().height();
    let peak = pace.highest_stack(Frames::ZERO, pace.length()).min(well);
    let remark = format!("up to {peak}  ◆ tetris or spin");
    draw_heading(canvas, &mut area, "Stack", &remark);
    let marks = area.cut_bottom(1);
    for (column, from, to) in columns(area, pace) {
        let rows = pace.highest_stack(from, to).min(well);
        let hue = match 4 * u32::from(rows) / u32::from(well) {
            0 | 1 => Hue::Green,
            2 => Hue::Yellow,
            _ => Hue::Red,
        };
        let share = f64::from(rows) / f64::from(peak.max(well / 2));
        chart::bar(canvas, column, share, shade::of_hue(look, hue));
        let (mark, style) =
            if pace.has_big_clear(from, to) { ('◆', look.accent) } else { ('─', look.grid) };
        canvas.put(column.x, marks.y, mark, style);
    }
}

fn draw_speed(canvas: &mut Canvas, mut area: Area, finished: &Finished) {
    let (look, pace) = (canvas.look, &finished.pace);
    let span = Frames((pace.length().0 / 12).max(SHORTEST_SPAN));
    let speeds = |of: &Pace| -> Vec<f64> {
        columns(area, pace).map(|(_, _, at)| of.pieces_per_second(at, span)).collect()
    };
    let (own, best) = (speeds(pace), finished.best.as_ref().map(speeds));
    let peak = own.iter().copied().fold(0.0, f64::max);
    let legend = if best.is_some() { "  ─ best so far" } else { "" };
    draw_heading(canvas, &mut area, "Speed", &format!("up to {peak:.1} PPS{legend}"));
    if area.height > 6 {
        let axis = area.cut_bottom(1);
        canvas.text(axis, "0:00", look.faint);
        canvas.right_aligned(axis, &format::clock(pace.length()), look.faint);
    }
    let top = best.iter().flatten().copied().fold(peak, f64::max).max(f64::EPSILON);
    for (index, (column, from, _)) in columns(area, pace).enumerate() {
        chart::bar(canvas, column, own[index] / top, shade::of_hue(look, Hue::Cyan));
        let has_ended = finished.best.as_ref().is_some_and(|best| from > best.length());
        if let Some(best) = best.as_ref().filter(|_| !has_ended) {
            chart::line(canvas, column, best[index] / top, own[index] / top, look.strong);
        }
    }
}
