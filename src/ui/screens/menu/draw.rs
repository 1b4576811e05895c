use ratatui_core::style::Style;

use super::choices::{Choice, ModeRow};
use super::{Item, Menu, Question, SHORTCUT_ROWS, SHORTCUTS};
use crate::engine::{Group, Hue};
use crate::ui::canvas::{Area, Canvas};
use crate::ui::context::Context;
use crate::ui::widgets::{hints, list, page, pixel_font};

const TITLE_HUES: [Hue; 8] =
    [Hue::Red, Hue::Orange, Hue::Yellow, Hue::Green, Hue::Cyan, Hue::Blue, Hue::Purple, Hue::Red];

impl Menu {
    pub(super) fn draw_menu(&self, canvas: &mut Canvas, context: &Context) {
        let look = canvas.look;
        let mut area = page::bounds(canvas.area()).centred(76, 26);
        let is_tall = area.height >= 22;
        let title = area.cut_top(if is_tall { pixel_font::HEIGHT } else { 1 });
        pixel_font::draw(canvas, title, "WALLKICK", |letter| {
            Style::new().fg(look.palette.of(TITLE_HUES[letter]).plain).bold()
        });
        hints::row(canvas, area.cut_bottom(1), &self.keys(context));

        let is_on_shortcut = matches!(self.item(context), Item::Shortcut(_));
        // A small window shows the side that the cursor is on.
        let mut area = area.inset(0, i32::from(is_tall));
        let is_narrow = area.width < 56;
        if !(is_narrow && is_on_shortcut) {
            self.draw_modes(canvas, area.cut_left(if is_narrow { 13 } else { 17 }), context);
            area.cut_left(if is_narrow { 0 } else { 3 });
        }
        if is_on_shortcut || (area.height >= 14 && area.width >= 34) {
            let mut shortcuts = area.cut_bottom((SHORTCUT_ROWS as i32 + 1).max(area.height - 12));
            shortcuts.cut_top(1);
            self.draw_shortcuts(canvas, shortcuts.inset(1, 0), context);
        }
        self.draw_card(canvas, area, context);
    }

    fn keys(&self, context: &Context) -> Vec<(&'static str, &'static str)> {
        let row = self.row();
        let mut keys = vec![("↑↓", "choose")];
        match (self.asked, self.item(context)) {
            (Some(Question::GiveUp), _) => keys.push(("d", "again to give it up")),
            (Some(Question::DeleteMode), _) => {
                keys.push(("d", "again to delete this mode; its scores stay"))
            }
            (_, Item::Resume) => {
                keys.extend([("enter", "play"), ("d", "give it up"), ("tab", "more")])
            }
            (_, Item::Shortcut(_)) => keys.extend([("enter", "open"), ("tab", "modes")]),
            (_, Item::Mode(_)) => {
                let turned = match row.choice {
                    Choice::Level(_) => "level",
                    Choice::Opponent(_) => "opponent",
                    Choice::Length(_) => "length",
                };
                keys.push(("enter", "play"));
                keys.extend(row.has_choice().then_some(("←→", turned)));
                if self.is_on_own_mode(context) {
                    keys.extend([("m", "edit"), ("d", "delete")]);
                }
                keys.extend((!row.mode().pins_rotation()).then_some(("x", "rotation")));
                keys.push(("tab", "more"));
            }
        }
        keys.push(if self.asked == Some(Question::Quit) {
            ("esc", "again to quit")
        } else {
            ("q", "quit")
        });
        keys
    }

    fn draw_modes(&self, canvas: &mut Canvas, area: Area, context: &Context) {
        let mut rows: Vec<(Option<Item>, &str)> = Vec::new();
        rows.extend(context.interrupted.as_ref().map(|_| (Some(Item::Resume), "Resume")));
        let mut group = None;
        for (index, mode) in self.rows.iter().map(ModeRow::first).enumerate() {
            if group.replace(mode.info().group) != Some(mode.info().group) {
                rows.push((None, heading(mode.info().group)));
            }
            rows.push((Some(Item::Mode(index)), &mode.info().title));
        }
        let look = canvas.look;
        let selected = rows.iter().position(|row| row.0 == Some(self.item(context)));
        list::draw(canvas, area, rows.len(), selected, |canvas, index, row, style| {
            let (item, text) = rows[index];
            let rest = canvas.text(row, text, if item.is_some() { style } else { look.faint });
            if item.is_none() {
                canvas.fill(rest.inset(1, 0), '─', look.grid);
            }
        });
    }

    fn draw_shortcuts(&self, canvas: &mut Canvas, mut area: Area, context: &Context) {
        let (look, width) = (canvas.look, area.width / 2);
        for first in [0, SHORTCUT_ROWS] {
            let selected =
                (0..SHORTCUT_ROWS).find(|row| self.item(context) == Item::Shortcut(first + row));
            list::draw(
                canvas,
                area.cut_left(width),
                SHORTCUT_ROWS,
                selected,
                |canvas, index, mut row, style| {
                    let shortcut = &SHORTCUTS[first + index];
                    canvas.text(row.cut_left(2), &shortcut.key.to_string(), look.faint);
                    canvas.text(row, shortcut.title, style);
                },
            );
        }
    }
}

fn heading(group: Group) -> &'static str {
    match group {
        Group::Modern => "MODERN",
        Group::Arcade => "ARCADE",
        Group::Classic => "CLASSIC",
        Group::Own => "YOUR OWN",
    }
}
