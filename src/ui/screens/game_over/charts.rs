//! A game from its start to its end: how high the stack stood, and how fast the pieces went.

use ratatui::Frame;
use ratatui::layout::Constraint::Fill;
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::analysis::Pace;
use crate::engine::{Frames, Hue, Ranking};
use crate::ui::format;
use crate::ui::look::Look;
use crate::ui::nav::destination::Finished;
use crate::ui::widgets::chart::{self, Bar, Chart};

/// A speed is taken over a twelfth of the game, and over no less than this.
const SHORTEST_SPAN: Frames = Frames(240);

/// One chart, or both if there is room. In a race the speed comes first.
pub fn draw(frame: &mut Frame, area: Rect, finished: &Finished, look: &Look) {
    if finished.pace.length() == Frames::ZERO {
        return;
    }
    let is_race = finished.saved.replay.setup().mode().info().ranking == Ranking::Time;
    let [first, second] = if is_race { [draw_speed, draw_stack] } else { [draw_stack, draw_speed] };
    // In a very short game, a speed taken over a span would be the same throughout.
    if finished.pace.length().0 < 3 * SHORTEST_SPAN.0 {
        draw_stack(frame, area, finished, look);
    } else if area.height > 2 * chart::MIN_HEIGHT {
        let [above, below] = area.layout(&Layout::vertical([Fill(1); 2]).spacing(1));
        first(frame, above, finished, look);
        second(frame, below, finished, look);
    } else {
        first(frame, area, finished, look);
    }
}

/// The start and the end of each of `count` equal parts of the game.
fn parts(pace: &Pace, count: usize) -> impl Iterator<Item = (Frames, Frames)> + Clone + use<> {
    let length = u64::from(pace.length().0);
    let time = move |part: usize| Frames((length * part as u64 / count as u64) as u32);
    (0..count).map(move |part| (time(part), time(part + 1)))
}

fn ends(pace: &Pace) -> [String; 2] {
    [Frames::ZERO, pace.length()].map(format::whole_seconds)
}

fn draw_stack(frame: &mut Frame, area: Rect, finished: &Finished, look: &Look) {
    let pace = &finished.pace;
    let well_height = finished.round.game().board().height();
    let mut chart = Chart {
        title: "Stack height",
        legend: Line::default(),
        top: well_height.into(),
        label: &|rows| format!("{rows:.0}"),
        ends: ends(pace),
        look,
    };
    let parts = parts(pace, chart.capacity(area));
    let big_clears = parts.clone().filter(|&(from, to)| pace.has_big_clear(from, to)).count();
    let has_marks = big_clears > 0 && chart::are_sparse(big_clears, chart.capacity(area));
    let mark = Span::styled("◆", look.accent);
    if has_marks {
        chart.legend = Line::from(vec![mark.clone(), Span::styled(" tetris or spin", look.faint)]);
    }
    let bar = |(from, to)| {
        let rows = pace.highest_stack(from, to).min(well_height);
        let hue = match 4 * u32::from(rows) / u32::from(well_height) {
            0 | 1 => Hue::Green,
            2 => Hue::Yellow,
            _ => Hue::Red,
        };
        let mark = (has_marks && pace.has_big_clear(from, to)).then(|| mark.clone());
        Bar { value: rows.into(), style: look.hued(hue), line: None, mark }
    };
    chart.render(&parts.map(bar).collect::<Vec<_>>(), area, frame.buffer_mut());
}

fn draw_speed(frame: &mut Frame, area: Rect, finished: &Finished, look: &Look) {
    let pace = &finished.pace;
    let best = finished.best.as_ref();
    let span = Frames(pace.length().0 / 12).max(SHORTEST_SPAN);
    let bar = |(from, to)| Bar {
        value: pace.pieces_per_second(to, span),
        style: look.hued(Hue::Cyan),
        line: best.filter(|it| from <= it.length()).map(|it| it.pieces_per_second(to, span)),
        mark: None,
    };
    let samples = parts(pace, area.width.into()).map(bar);
    let peak = samples.map(|bar| bar.value.max(bar.line.unwrap_or(0.0))).fold(0.0, f64::max);
    let chart = Chart {
        title: "Speed, pieces a second",
        legend: Line::styled(if best.is_some() { "─ best so far" } else { "" }, look.faint),
        top: chart::round_up(peak.max(1.0)),
        label: &|speed| format!("{speed:.1}"),
        ends: ends(pace),
        look,
    };
    let bars: Vec<_> = parts(pace, chart.capacity(area)).map(bar).collect();
    chart.render(&bars, area, frame.buffer_mut());
}
