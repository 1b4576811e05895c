//! The frame of every screen that is not a game: a title, the content, and its keys.

use super::hints::KeyHint;
use super::{list, mouse, pixel_font};
use crate::ui::old::canvas::{Area, Canvas, Gesture, width_of, wrap};
use crate::ui::old::keyboard::Nav;
use crate::ui::widgets::well::Well;
use crate::ui::widgets::well::tiles::Scale;

/// No screen is usable below this. A game may need more.
pub const SMALLEST: (i32, i32) = (39, 11);
/// From this size on, titles are in large letters and lists are spaced out.
const BIG: (i32, i32) = (100, 34);

pub fn is_big(screen: Area) -> bool {
    screen.width >= BIG.0 && screen.height >= BIG.1
}

/// The part of the screen that a page takes: all but a margin that grows with the window.
pub fn bounds(screen: Area) -> Area {
    let margin = 1 + (screen.width - 84).max(0) / 12;
    screen.centred((screen.width - 2 * margin).min(220), screen.height.min(70))
}

/// All that lies between a page's title and its keys.
pub fn inside(screen: Area) -> Area {
    let mut area = bounds(screen).inset(0, 1);
    area.cut_top(if is_big(screen) { pixel_font::HEIGHT } else { 0 });
    area
}

/// Returns the area for the content. Each of the keys can be clicked.
pub fn draw(canvas: &mut Canvas, title: &str, keys: &[KeyHint]) -> Area {
    draw_with_remark(canvas, title, "", keys)
}

/// As [`draw`], with a few words across from the title.
pub fn draw_with_remark(canvas: &mut Canvas, title: &str, remark: &str, keys: &[KeyHint]) -> Area {
    let (look, screen) = (canvas.look, canvas.area());
    let (page, inside) = (bounds(screen), inside(screen));
    let mut heading = Area { height: inside.y - page.y, ..page };
    let title = title.to_uppercase();
    let rule = heading.cut_bottom(1);
    canvas.fill(rule, '─', look.frame);
    if pixel_font::headline(canvas, heading.inset(2, 0), &title, 1, look.accent).is_none() {
        canvas.text(rule.inset(2, 0), &format!(" {title} "), look.accent);
    }
    if !remark.is_empty() && width_of(&title) + width_of(remark) + 10 <= rule.width {
        canvas.right_aligned(rule.inset(2, 0), &format!(" {remark} "), look.text);
    }
    mouse::hint_row(canvas, page.last_row(), keys);
    inside.inset(0, i32::from(page.height >= 20))
}

/// In a big window, the name of what is chosen in large letters, on rows taken off the top of `area`.
pub fn lead(canvas: &mut Canvas, area: &mut Area, name: &str) {
    let scale = if canvas.area().height >= 50 { 2 } else { 1 };
    if is_big(canvas.area()) {
        let place = area.cut_top(pixel_font::height(scale) + 1);
        pixel_font::headline(canvas, place, &name.to_uppercase(), scale, canvas.look.good);
    }
}

/// Where a well of `rows` may stand on a page: in line with `content`, or in the gaps around it if
/// its cells can then be larger.
pub fn room_for_well(screen: Area, content: Area, rows: u8) -> Area {
    let page = inside(screen);
    let tops = [Scale::Large, Scale::Normal].map(|it| page.bottom() - it.rows(rows.into()) - 1);
    let y = tops.into_iter().find(|&y| y >= page.y).map_or(content.y, |y| y.min(content.y));
    Area { y, height: page.bottom() - y, ..content }
}

/// Draws a well that stands still at the top left of `area`, as large as fits. Returns the room taken.
pub fn well(canvas: &mut Canvas, area: Area, well: &Well) -> Option<Area> {
    let (columns, rows) = (well.board.width().into(), well.board.height().into());
    let (width, height) = (Scale::Double.columns(columns), Scale::Double.rows(rows));
    if width + 2 > area.width || height + 1 > area.height {
        return well.draw_to_fit(canvas, area);
    }
    well.draw(canvas, Area::new(area.x + 1, area.y, width, height), Scale::Double);
    Some(Area { width: width + 2, height: height + 1, ..area })
}

/// Lines in the middle of `area`, for an empty list or a wait.
pub fn message(canvas: &mut Canvas, area: Area, heading: &str, text: &str) {
    let look = canvas.look;
    let width = area.width.min(52);
    let (heading, text) = (wrap(heading, width), wrap(text, width));
    let mut area = area.centred(width, (heading.len() + text.len()) as i32);
    for (lines, style) in [(heading, look.strong), (text, look.faint)] {
        lines.into_iter().for_each(|line| canvas.centred(area.cut_top(1), line, style));
    }
}

/// A page with nothing to show but why.
pub fn empty(canvas: &mut Canvas, title: &str, heading: &str, text: &str) {
    let area = draw(canvas, title, &[("esc", "back")]);
    message(canvas, area, heading, text);
}

pub fn too_small(canvas: &mut Canvas, (width, height): (i32, i32)) {
    let screen = canvas.area();
    canvas.clear(screen);
    let needs = format!(
        "It needs {}×{}, and is {}×{}.",
        width.max(SMALLEST.0),
        height.max(SMALLEST.1),
        screen.width,
        screen.height
    );
    message(canvas, screen, "Window too small", &needs);
}

/// A box in the middle of `within`, over whatever is there. Returns its inside. A click outside it is Esc.
pub fn dialog(canvas: &mut Canvas, within: Area, title: &str, width: i32, height: i32) -> Area {
    let area = within.centred(width + 4, height + 2);
    canvas.button(canvas.area(), Gesture::Key(Nav::Back));
    canvas.clear(area);
    canvas.frame(area, title, canvas.look.accent).inset(1, 0)
}

pub fn ask_to_delete(canvas: &mut Canvas, question: &str) {
    let mut inside = dialog(canvas, canvas.area(), "Delete", 44, 4);
    mouse::hint_row(canvas, inside.cut_bottom(1), &[("y", "delete"), ("esc", "keep")]);
    canvas.paragraph(&mut inside, question, canvas.look.text);
}

/// A label with its value beside it, on a row taken off the top of `area`.
pub fn figure(canvas: &mut Canvas, area: &mut Area, label: &str, value: &str) {
    let rest = canvas.text(area.cut_top(1), label, canvas.look.faint);
    canvas.right_aligned(rest, value, canvas.look.strong);
}

/// The heading of one of several pages that left and right turn through.
pub fn tabs(canvas: &mut Canvas, area: &mut Area, title: &str, remark: &str) {
    let look = canvas.look;
    let mut row = area.cut_top(if area.height > 10 { 2 } else { 1 }).inset(2, 0);
    canvas.right_aligned(row.cut_right(if row.width > 50 { 16 } else { 0 }), remark, look.faint);
    list::choice(canvas, row, title);
}
