//! A row of buttons, which goes on in the next row where it must.

use ratatui::style::Style;

use super::shade;
use crate::ui::old::canvas::{Area, Canvas, Gesture};

/// The cursor's mark before a button's content, and a space after it.
const MARGINS: i32 = 3;

/// Takes its rows off the bottom of `area`. `widths` are those of the contents, which `draw_button`
/// draws. A click on one is [`Gesture::Row`].
pub fn draw(
    canvas: &mut Canvas,
    area: &mut Area,
    widths: &[i32],
    selected: usize,
    mut draw_button: impl FnMut(&mut Canvas, usize, Area, Style),
) {
    let look = canvas.look;
    let mut rows: Vec<(i32, Vec<usize>)> = Vec::new();
    for (index, width) in widths.iter().map(|width| width + MARGINS).enumerate() {
        match rows.last_mut().filter(|row| row.0 + width <= area.width) {
            Some((used, buttons)) => {
                *used += width;
                buttons.push(index);
            }
            None => rows.push((width, vec![index])),
        }
    }
    let mut all = area.cut_bottom(rows.len() as i32);
    for (width, buttons) in rows {
        let gaps = buttons.len() as i32 - 1;
        let gap = ((all.width - width) / gaps.max(1)).clamp(0, 4);
        let mut row = all.cut_top(1).centred(width + gap * gaps, 1);
        for index in buttons {
            let button = row.cut_left(widths[index] + MARGINS);
            row.cut_left(gap);
            canvas.button(button, Gesture::Row(index));
            let is_selected = index == selected;
            let content = canvas.text(button, if is_selected { "▸ " } else { "  " }, look.accent);
            draw_button(canvas, index, content, if is_selected { look.accent } else { look.text });
            if is_selected {
                shade::highlight(canvas, button, look.accent);
            }
        }
    }
}
