//! The title, the tabs and the keys, around the list and the card.

use ratatui::style::Style;

use super::choices::Choice;
use super::layout::Layout;
use super::pages::{Item, Page};
use super::{Menu, Question};
use crate::engine::Mode;
use crate::store::Action;
use crate::ui::context::Context;
use crate::ui::old::canvas::{Area, Canvas, Gesture, width_of};
use crate::ui::old::preview::Previews;
use crate::ui::old::{hints, mouse, pixel_font, shade};
use crate::ui::widgets::well::tiles::Scale;

/// The frames of the bot's game from one glint on the title to the next.
const GLINT_EVERY: u32 = 600;

impl Menu {
    pub(super) fn draw_menu(&self, canvas: &mut Canvas, context: &Context) {
        let (layout, pages) = (Layout::of(canvas.area(), context), self.pages(context));
        let (open, mode) = (self.page(&pages), context.as_set(self.row().mode()));
        let colour = shade::of_hue(canvas.look, pages[open].hue).bold();
        self.draw_logo(canvas, layout.logo);
        draw_tabs(canvas, layout.tabs, &pages, open);
        self.draw_list(canvas, &layout, &pages, colour, context);
        self.draw_card(canvas, layout.card, self.item(&pages), colour, context);
        if let Some(well) = layout.well {
            self.draw_demo(canvas, well, &mode, context);
        }
        draw_footer(canvas, layout.footer, context);
        mouse::hint_row(canvas, layout.hints, &self.keys(self.item(&pages), context));
    }

    fn draw_logo(&self, canvas: &mut Canvas, area: Area) {
        let look = canvas.look;
        let frames = self.demo.running().map(|live| live.elapsed().0 % GLINT_EVERY);
        let phase = frames.map(|frames| frames as i32 * 100 / 120);
        pixel_font::draw_scaled(canvas, area, "WALLKICK", 3, |spot| {
            shade::rainbow(look, spot, phase)
        });
    }

    /// In a tall window the next pieces stand above the well.
    fn draw_demo(&self, canvas: &mut Canvas, area: Area, mode: &Mode, context: &Context) {
        let look = canvas.look;
        self.demo.draw(canvas, area, mode, context);
        let mut above = area;
        let scale = if area.width < 42 { Scale::Normal } else { Scale::Double };
        above.cut_bottom(scale.rows(i32::from(mode.rules().height) + 2) + 1);
        let Some(live) = self.demo.running().filter(|_| above.height >= 5) else { return };
        let mut above = above.cut_bottom(5);
        canvas.centred(above.cut_top(2), "THE BOT PLAYS", look.faint);
        let system = mode.rules().system();
        let previews = Previews { system, palette: look.palette, scale: Scale::Normal };
        let next: Vec<_> = live.game(0).next().take(area.width as usize / 10).collect();
        let mut row = above.cut_top(2).centred(10 * next.len() as i32, 2);
        next.into_iter()
            .for_each(|kind| previews.piece(canvas, row.cut_left(10), kind.into(), false));
    }

    fn keys(&self, item: Item, context: &Context) -> Vec<(&'static str, &'static str)> {
        let row = self.row();
        let mut keys = vec![("↑↓", "choose")];
        match (self.asked, item) {
            (Some(Question::GiveUp), _) => keys.push(("d", "again to give it up")),
            (Some(Question::DeleteMode), _) => {
                keys.push(("d", "again to delete this mode; its scores stay"))
            }
            (_, Item::Resume) => {
                keys.extend([("enter", "play"), ("d", "give it up"), ("tab", "next page")])
            }
            (_, Item::Entry(_)) => keys.extend([("enter", "open"), ("tab", "next page")]),
            (_, Item::Mode(_)) => {
                let turned = match row.choice {
                    Choice::Level(_) => "level",
                    Choice::Bot(_) | Choice::Friend => "opponent",
                    Choice::Length(_) => "length",
                };
                keys.push(("enter", "play"));
                keys.extend(row.has_choice().then_some(("←→", turned)));
                if self.is_own_mode(item, context) {
                    keys.extend([("m", "edit"), ("d", "delete")]);
                } else {
                    keys.push(("tab", "next page"));
                }
                keys.extend((!row.mode().pins_rotation()).then_some(("x", "rotation")));
            }
        }
        keys.push(if self.asked == Some(Question::Quit) {
            ("esc", "again to quit")
        } else {
            ("q", "quit")
        });
        keys
    }
}

/// Each tab has the digit that opens it, where there is room.
fn draw_tabs(canvas: &mut Canvas, area: Area, pages: &[Page], open: usize) {
    let (look, pitch) = (canvas.look, area.width / pages.len() as i32);
    let mut row = area.row(0).centred(pitch * pages.len() as i32, 1);
    for (index, page) in pages.iter().enumerate() {
        let (tab, colour) = (row.cut_left(pitch), shade::of_hue(look, page.hue).bold());
        let digit = if pitch > 9 { format!("{} ", index + 1) } else { String::new() };
        let label = tab.centred(width_of(&digit) + width_of(page.title), 1);
        let rest = canvas.text(label, &digit, look.faint);
        canvas.text(rest, page.title, colour);
        canvas.button(Area { height: area.height.min(2), ..tab }, Gesture::Tab(index));
        if index == open {
            shade::invert(canvas, tab, colour);
        }
    }
    let rule = Style { fg: shade::of_hue(look, pages[open].hue).fg, ..Style::new() };
    let underline = area.row(1).centred(pitch * pages.len() as i32, 1);
    canvas.fill(underline, if look.is_ascii { '─' } else { '▔' }, rule);
}

fn draw_footer(canvas: &mut Canvas, row: Area, context: &Context) {
    let mute = hints::keys_of(&context.settings.keys, &[Action::Mute]);
    let mute = if context.has_speaker { mute.as_str() } else { "" };
    let sound = if context.settings.audible_volume() > 0 { "mute" } else { "turn sound on" };
    mouse::hint_row(canvas, row, &[(mute, sound), ("s", "settings"), ("?", "help")]);
    if let Some(place) = canvas.find_under_pointer(row, &format!("{mute} {sound}")) {
        canvas.button(place, Gesture::Key(super::SOUND_BUTTON));
    }
}
