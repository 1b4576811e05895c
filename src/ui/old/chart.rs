use ratatui::style::{Color, Modifier, Style};

use super::shade;
use crate::ui::format;
use crate::ui::old::canvas::{Area, Canvas};

/// A bar from the bottom of `column`, filling `share` of it in eighths of a row, and at least one.
/// It is darker towards its foot.
pub fn bar(canvas: &mut Canvas, column: Area, share: f64, style: Style) {
    let eighths = ((share * f64::from(column.height * 8)).round() as i32).max(1);
    for row in 0..column.height {
        let filled = (eighths - row * 8).clamp(0, 8) as usize;
        if filled > 0 {
            let style = shade::lit(style, -45 * (column.height - 1 - row) / column.height);
            canvas.fill(column.row(column.height - 1 - row), format::BARS[filled - 1], style);
        }
    }
}

/// A column of a line at `share` of its height, over a bar that fills `bar_share` of it.
pub fn line(canvas: &mut Canvas, column: Area, share: f64, bar_share: f64, style: Style) {
    let rows = f64::from(column.height);
    let row = ((share * rows) as i32).min(column.height - 1);
    let is_within_bar = bar_share * rows >= f64::from(row) + 0.5;
    let place = column.row(column.height - 1 - row);
    if is_within_bar {
        canvas.restyle(place, |cell| match cell.fg {
            Color::Reset => cell.modifier |= Modifier::REVERSED,
            bar => cell.bg = bar,
        });
    }
    canvas.fill(place, '─', style);
}

/// Shares `count` values out over `area`, and gives each bar its column and its values.
pub fn columns(area: Area, count: usize) -> impl Iterator<Item = (Area, std::ops::Range<usize>)> {
    let bars = count.min(area.width.max(0) as usize);
    let pitch = (area.width / bars.max(1) as i32).min((area.width / 16).max(4));
    (0..bars).map(move |bar| {
        let column = Area {
            x: area.x + bar as i32 * pitch,
            width: if pitch > 2 { pitch - 1 } else { pitch },
            ..area
        };
        (column, bar * count / bars..(bar + 1) * count / bars)
    })
}
