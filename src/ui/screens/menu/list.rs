//! The open page's items, under their headings.

use ratatui::style::Style;

use super::Menu;
use super::layout::Layout;
use super::pages::{Item, Page};
use crate::ui::context::Context;
use crate::ui::old::canvas::{Area, Canvas, Gesture};
use crate::ui::old::{pixel_font, shade};

enum Line {
    Heading(&'static str),
    /// With its place on the page.
    Item(usize, Item),
}

/// The rows of an item, of a heading, and of the gap before a heading.
type Spacing = (i32, i32, i32);

/// From the most spacious down.
const SPACINGS: [Spacing; 4] = [(2, 2, 0), (2, 1, 0), (1, 1, 1), (1, 1, 0)];
const LARGE_SPACINGS: [Spacing; 3] = [(4, 1, 1), (3, 1, 1), (3, 1, 0)];

/// Each line with its row, and the rows that they take together.
fn lines(page: &Page, (item_rows, heading_rows, gap): Spacing) -> (Vec<(i32, Line)>, i32) {
    let (mut lines, mut y, mut places) = (Vec::new(), 0, 0..);
    for (heading, items) in &page.sections {
        if !heading.is_empty() {
            y += if y > 0 { gap } else { 0 };
            lines.push((y, Line::Heading(heading)));
            y += heading_rows;
        }
        for (&item, place) in items.iter().zip(&mut places) {
            lines.push((y, Line::Item(place, item)));
            y += item_rows;
        }
    }
    (lines, y)
}

impl Menu {
    pub(super) fn draw_list(
        &self,
        canvas: &mut Canvas,
        layout: &Layout,
        pages: &[Page],
        colour: Style,
        context: &Context,
    ) {
        let (look, chosen, page) = (canvas.look, self.item(pages), &pages[self.page(pages)]);
        let mut area = layout.list;
        // In line with the inside of the card.
        area.cut_top(i32::from(area.height > 14 && layout.tabs.height == 1));
        let (spacings, rows) = match layout.is_list_large {
            true => (&LARGE_SPACINGS[..], pixel_font::HEIGHT),
            false => (&SPACINGS[if area.height > 20 { 0 } else { 2 }..], 1),
        };
        let fits = |&&spacing: &&Spacing| lines(page, spacing).1 <= area.height;
        let (lines, height) =
            lines(page, *spacings.iter().find(fits).unwrap_or(&spacings[spacings.len() - 1]));

        let is_chosen = |line: &&(i32, Line)| matches!(line.1, Line::Item(_, it) if it == chosen);
        let chosen_y = lines.iter().find(is_chosen).map_or(0, |line| line.0);
        let scroll = (chosen_y + 2 * rows - area.height).min(height - area.height).max(0);
        for (y, line) in lines {
            let row = area.row(y - scroll);
            match line {
                Line::Heading(heading) => {
                    let rest = canvas.text(row.inset(2, 0), heading, look.faint);
                    canvas.fill(Area { x: rest.x + 1, ..rest }, '─', look.grid);
                }
                Line::Item(..) if row.width == 0 || row.y + rows > area.bottom() => {}
                Line::Item(place, item) => {
                    let row = Area { height: rows, ..row };
                    canvas.button(row, Gesture::Row(place));
                    self.draw_item(canvas, row, item, (item == chosen).then_some(colour), context);
                }
            }
        }
        canvas.text(area.row(0), if scroll > 0 { "↑" } else { "" }, look.faint);
        let has_more = height - scroll > area.height;
        canvas.text(area.last_row(), if has_more { "↓" } else { "" }, look.faint);
    }

    /// `colour` is given for the chosen item.
    fn draw_item(
        &self,
        canvas: &mut Canvas,
        whole: Area,
        item: Item,
        colour: Option<Style>,
        context: &Context,
    ) {
        let (look, mut row) = (canvas.look, whole);
        let is_new_here = context.last_mode.is_none() && context.scores.tables().is_empty();
        let (title, remark) = match item {
            Item::Resume => ("Resume", String::new()),
            Item::Mode(0) if is_new_here && row.width > 22 => {
                (&*self.rows[0].first().info().title, "start here".into())
            }
            Item::Mode(index) => (&*self.rows[index].first().info().title, String::new()),
            Item::Entry(entry) => (entry.title, entry.key.to_string()),
        };
        let margin = row.cut_left(2);
        let middle = row.height / 2;
        if row.width >= 16 {
            let margin = i32::from(row.width > 16);
            canvas.right_aligned(row.row(middle).inset(margin, 0), &remark, look.faint);
        }
        if let Some(colour) = colour {
            canvas.text(margin.row(middle), "▸", colour);
        }
        let style = colour.unwrap_or(look.faint);
        if pixel_font::headline(canvas, row, &title.to_uppercase(), 1, style).is_none() {
            canvas.text(row.row(middle), title, colour.unwrap_or(look.text));
            colour.into_iter().for_each(|it| shade::highlight(canvas, whole.row(middle), it));
        }
    }
}
