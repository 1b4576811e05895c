//! Gradients. With fewer colours they become flat ones.

use ratatui::style::{Color, Style};

use crate::text::Rgb;
use crate::ui::look::{self, BLACK, Look, RAINBOW, WHITE};

/// The pieces' colours in the order of the spectrum, over and over.
pub fn spectrum(look: &Look, index: usize) -> Style {
    Style::new().fg(look.palette.of(RAINBOW[index % RAINBOW.len()]).plain)
}

/// `style` lighter by `percent`, or darker if that is negative.
pub fn lit(style: Style, percent: i32) -> Style {
    let Some(Color::Rgb(red, green, blue)) = style.fg else { return style };
    let towards = if percent < 0 { BLACK } else { WHITE };
    let Rgb(red, green, blue) =
        look::mix(Rgb(red, green, blue), towards, percent.unsigned_abs().min(100));
    style.fg(Color::Rgb(red, green, blue))
}

/// `style` for one of `rows` rows of a shape that is lit from above. The top is only a little lighter
/// than `style`, or it would wash out in a light terminal.
pub fn embossed(style: Style, row: u16, rows: u16) -> Style {
    lit(style, 10 - 22 * i32::from(row) / i32::from(rows.saturating_sub(1).max(1)))
}
