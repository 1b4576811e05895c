//! Bar charts that start at zero and have a scale on both axes.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Sparkline, SparklineBar, Widget};

use super::text;
use crate::ui::format::width_of;
use crate::ui::look::Look;

/// The rows of the title, the axis and its labels, with three for the bars.
pub const MIN_HEIGHT: u16 = 6;
const MIN_WIDTH: u16 = 20;
/// The columns of a bar and its gap, however few bars there are.
const MAX_PITCH: u16 = 6;
/// A `Sparkline` takes whole numbers, so values are scaled to this many steps.
const STEPS: f64 = 10_000.0;

/// One value of a [`Chart`].
#[derive(Clone, Default)]
pub struct Bar {
    pub value: f64,
    pub style: Style,
    /// The height here of a line that the bars are compared with.
    pub line: Option<f64>,
    /// A symbol on the axis below it.
    pub mark: Option<Span<'static>>,
}

/// The frame of a chart. Ask it for its `capacity`, and render it with at most that many bars.
pub struct Chart<'a> {
    pub title: &'a str,
    /// What the line or the marks mean. It is left out where it does not fit.
    pub legend: Line<'a>,
    /// The value at the top of the scale. See [`round_up`].
    pub top: f64,
    /// Writes a value of the scale.
    pub label: &'a dyn Fn(f64) -> String,
    /// Under the first bar and under the last.
    pub ends: [String; 2],
    pub look: &'a Look,
}

/// The least round number that is not below `value`, for the top of a scale. Its half is round too.
pub fn round_up(value: f64) -> f64 {
    if value <= 0.0 {
        return 1.0;
    }
    let unit = 10_f64.powf(value.log10().floor());
    let mut tops = [1.0, 2.0, 3.0, 4.0, 6.0, 8.0].into_iter().map(|digit| digit * unit);
    tops.find(|&top| top >= value).unwrap_or(10.0 * unit)
}

/// Whether so many marks among so many columns can be told apart. More would read as a solid line.
pub fn are_sparse(marks: usize, columns: usize) -> bool {
    3 * marks <= columns
}

/// Shares `count` values out among at most `bars` bars, in order.
pub fn groups(count: usize, bars: usize) -> impl Iterator<Item = Range<usize>> {
    let bars = bars.min(count);
    (0..bars).map(move |bar| bar * count / bars..(bar + 1) * count / bars)
}

impl Chart<'_> {
    /// The most bars that fit in `area`, which is none if it is too small for a chart.
    pub fn capacity(&self, area: Rect) -> usize {
        if area.height < MIN_HEIGHT || area.width < MIN_WIDTH {
            return 0;
        }
        area.width.saturating_sub(self.scale_width() + 1).into()
    }

    /// Returns the place of each bar, with its part of the axis.
    pub fn render(&self, bars: &[Bar], area: Rect, buffer: &mut Buffer) -> Vec<Rect> {
        if bars.is_empty() || bars.len() > self.capacity(area) {
            return Vec::new();
        }
        let look = self.look;
        let [title, body, ends] = area.layout(&Layout::vertical([Length(1), Fill(1), Length(1)]));
        let [scale, framed] =
            body.layout(&Layout::horizontal([Length(self.scale_width()), Fill(1)]));
        let axes = Block::new().borders(Borders::LEFT | Borders::BOTTOM).border_style(look.frame);
        let plot = axes.inner(framed);
        axes.render(framed, buffer);
        self.render_title(title, buffer);
        self.render_scale(scale, buffer);

        let pitch = (plot.width / bars.len() as u16).min(MAX_PITCH);
        let mut places = Vec::new();
        for (index, bar) in (0..).zip(bars) {
            let column = Rect { x: plot.x + index * pitch, width: pitch, ..plot };
            self.render_bar(bar, column, buffer);
            places.push(Rect { height: column.height + 1, ..column });
        }
        self.render_ends(Rect { x: plot.x, width: plot.width, ..ends }, &places, buffer);
        places
    }

    fn scale_width(&self) -> u16 {
        let labels = [self.top, self.top / 2.0, 0.0].map(|value| width_of(&(self.label)(value)));
        labels.into_iter().max().unwrap_or(0) + 1
    }

    fn render_title(&self, row: Rect, buffer: &mut Buffer) {
        if usize::from(width_of(self.title) + 2) + self.legend.width() <= row.width.into() {
            self.legend.clone().right_aligned().render(row, buffer);
        }
        Span::styled(self.title, self.look.strong).render(row, buffer);
    }

    /// Each label stands in the row that a bar of its value would just fill.
    fn render_scale(&self, area: Rect, buffer: &mut Buffer) {
        let rows = area.height - 1;
        let mut labels = vec![(0, self.top), (rows, 0.0)];
        if rows >= 6 {
            labels.push((rows / 2, self.top / 2.0));
        }
        for (row, value) in labels {
            let place = Rect { y: area.y + row, width: area.width - 1, height: 1, ..area };
            Line::styled((self.label)(value), self.look.faint)
                .right_aligned()
                .render(place, buffer);
        }
    }

    fn render_bar(&self, bar: &Bar, column: Rect, buffer: &mut Buffer) {
        let share = |value: f64| (value / self.top).clamp(0.0, 1.0);
        // Only zero is drawn as nothing.
        let least =
            if bar.value > 0.0 { (STEPS / f64::from(8 * column.height)).ceil() } else { 0.0 };
        let steps = (share(bar.value) * STEPS).round().max(least) as u64;
        let width = if column.width > 2 { column.width - 1 } else { column.width };
        let data = vec![SparklineBar::from(steps).style(bar.style); width.into()];
        Sparkline::default().data(data).max(STEPS as u64).render(column, buffer);

        if let Some(line) = bar.line {
            let row = ((share(line) * f64::from(column.height)) as u16).min(column.height - 1);
            self.render_line(Rect { y: column.bottom() - 1 - row, height: 1, ..column }, buffer);
        }
        if let Some(mark) = &bar.mark {
            mark.render(Rect::new(column.x + (width - 1) / 2, column.bottom(), 1, 1), buffer);
        }
    }

    /// The line passes over a bar, but never hides its top.
    fn render_line(&self, place: Rect, buffer: &mut Buffer) {
        for position in place.positions() {
            let Some(cell) = buffer.cell_mut(position) else { continue };
            let style = match (cell.symbol(), cell.fg) {
                (" ", _) => self.look.strong,
                ("█", Color::Reset) => self.look.strong.reversed(),
                ("█", bar) => self.look.strong.bg(bar),
                _ => continue,
            };
            cell.set_char('─').set_style(style);
        }
    }

    /// The last label ends under the last bar, if there is room for both labels by then.
    fn render_ends(&self, row: Rect, places: &[Rect], buffer: &mut Buffer) {
        let [first, last] = self.ends.clone().map(|end| Span::styled(end, self.look.faint));
        let last = if last == first { Span::default() } else { last };
        let needed = (first.width() + last.width() + 2) as u16;
        let used = places.last().map_or(0, |place| place.right() - row.x);
        text::spread(first, last, used.max(needed).min(row.width)).render(row, buffer);
    }
}
