//! Gradients and tinted surfaces. With fewer colours they become flat ones.

use ratatui::style::{Color, Modifier, Style};

use super::pixel_font::Spot;
use crate::engine::Hue;
use crate::text::Rgb;
use crate::ui::look::{self, is_light};
use crate::ui::old::canvas::{Area, Canvas};
use crate::ui::{Depth, Look};

const WHITE: Rgb = Rgb(255, 255, 255);
const BLACK: Rgb = Rgb(0, 0, 0);
/// Stands in for a background that is the terminal's own.
const DARK: Rgb = Rgb(20, 20, 26);

fn mix(from: Rgb, to: Rgb, percent: i32) -> Color {
    let Rgb(red, green, blue) = look::mix(from, to, percent.clamp(0, 100) as u32);
    Color::Rgb(red, green, blue)
}

fn background(look: &Look) -> Rgb {
    look.theme.background.unwrap_or(DARK)
}

/// A piece's colour as a style.
pub fn of_hue(look: &Look, hue: Hue) -> Style {
    Style::new().fg(look.palette.of(hue).plain)
}

/// The pieces' colours in the order of the spectrum, over and over.
pub fn spectrum(look: &Look, index: usize) -> Style {
    use Hue::{Blue, Cyan, Green, Orange, Purple, Red, Yellow};
    of_hue(look, [Red, Orange, Yellow, Green, Cyan, Blue, Purple][index % 7])
}

/// A colour for each large letter. A glint passes over them as `glint` goes from 0 to 100.
pub fn rainbow(look: &Look, spot: Spot, glint: Option<i32>) -> Style {
    let place = 15 + 8 * spot.letter as i32 + 6 * spot.row / spot.rows;
    let shine = glint.map_or(0, |glint| (60 - 5 * (glint - place).abs()).max(0));
    lit(embossed(spectrum(look, spot.letter), spot.row, spot.rows), shine).bold()
}

fn towards(style: Style, to: Rgb, percent: i32) -> Style {
    match style.fg {
        Some(Color::Rgb(red, green, blue)) => style.fg(mix(Rgb(red, green, blue), to, percent)),
        _ => style,
    }
}

/// `style` lighter by `percent`, or darker if that is negative.
pub fn lit(style: Style, percent: i32) -> Style {
    towards(style, if percent < 0 { BLACK } else { WHITE }, percent.abs())
}

/// `style` faded by `percent` into the background.
pub fn faded(look: &Look, style: Style, percent: i32) -> Style {
    towards(style, background(look), percent)
}

/// `style` for one of `rows` rows of a shape that is lit from above.
pub fn embossed(style: Style, row: i32, rows: i32) -> Style {
    lit(style, 22 - 40 * row / (rows - 1).max(1))
}

/// Makes a bar of `area`, tinted with `style`, under what has been drawn there. The bar brings its
/// own colour for text, so it can be read whether the terminal is dark or light.
pub fn highlight(canvas: &mut Canvas, area: Area, style: Style) {
    let (look, behind) = (canvas.look, background(canvas.look));
    let (surface, text) = match (look.depth, style.fg) {
        (Depth::True, Some(Color::Rgb(red, green, blue))) => {
            let text = look.theme.text.unwrap_or(if is_light(behind) { BLACK } else { WHITE });
            (mix(behind, Rgb(red, green, blue), 22), mix(text, text, 0))
        }
        (Depth::Ansi256, _) if is_light(behind) => (Color::Indexed(253), Color::Indexed(16)),
        (Depth::Ansi256, _) => (Color::Indexed(236), Color::Indexed(231)),
        _ => return invert(canvas, area, style),
    };
    canvas.restyle(area, |cell| {
        cell.bg = surface;
        cell.fg = if cell.fg == Color::Reset { text } else { cell.fg };
    });
}

/// Makes a solid bar of `area` in the colour of `style`, with what has been drawn there cut out of it.
pub fn invert(canvas: &mut Canvas, area: Area, style: Style) {
    let (look, behind) = (canvas.look, background(canvas.look));
    let text = match look.depth {
        Depth::NoColour => {
            return canvas.restyle(area, |cell| {
                cell.modifier = (cell.modifier ^ Modifier::REVERSED) - Modifier::DIM
            });
        }
        Depth::True => mix(behind, behind, 0),
        Depth::Ansi256 => Color::Indexed(if is_light(behind) { 231 } else { 16 }),
        Depth::Ansi16 => Color::Indexed(0),
    };
    canvas.restyle(area, |cell| {
        (cell.fg, cell.bg) = (text, style.fg.unwrap_or_default());
        // Some terminals show bold black as grey.
        cell.modifier.set(Modifier::BOLD, look.depth > Depth::Ansi16);
    });
}
