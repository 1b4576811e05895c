//! The logo, the tabs, the list and the keys, around the card.

use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Margin, Rect};
use ratatui::text::Span;
use ratatui::widgets::Row;

use super::card::Card;
use super::choices::ModeRow;
use super::demo::Demo;
use super::entries;
use super::layout::MenuLayout;
use super::pages::{Item, Page, Pages};
use crate::store::{Action, today};
use crate::ui::context::Context;
use crate::ui::input::Hint;
use crate::ui::look::Look;
use crate::ui::widgets::hints::{Footer, HintRow};
use crate::ui::widgets::{BigText, Cursor, Picker, TabBar, page, shade};

/// The frames of the bot's game from one glint on the logo to the next.
const GLINT_EVERY: u32 = 600;

/// All that the menu shows.
pub struct MenuView<'a> {
    pub pages: &'a Pages,
    pub rows: &'a [ModeRow],
    pub cursor: &'a Cursor,
    pub card: Card<'a>,
    pub demo: &'a Demo,
    pub hints: &'a [Hint],
}

impl MenuView<'_> {
    pub fn draw(&self, frame: &mut Frame, context: &Context) {
        let look = &context.look;
        let layout = MenuLayout::of(frame.area(), context);
        let open = self.pages.find(self.card.item).unwrap_or_default().page;
        self.draw_logo(frame, layout.logo, look);
        frame.render_widget(TabBar { titles: &self.pages.titles(), open, context }, layout.tabs);

        frame.render_widget(page::panel_block(look), layout.panel);
        let margin = page::padding(frame.area());
        let list_width = match layout.panel.width {
            ..55 => 10,
            55..70 => 18,
            _ => 22,
        };
        let title = self.card.title(context).to_uppercase();
        let [list, card] = page::split(frame, layout.panel, margin, list_width, &title, look);
        self.draw_list(frame, list, self.pages.page(open), context);
        self.card.draw(frame, card, context);
        draw_border_keys(frame, layout.panel, context);

        if let Some(well) = layout.well {
            self.demo.draw(frame, well, &context.as_set(self.card.row.mode()), context);
        }
        frame.render_widget(Footer::new(self.hints, context), layout.footer);
    }

    /// Each letter has a piece's colour, and now and then a glint runs across them.
    fn draw_logo(&self, frame: &mut Frame, area: Rect, look: &Look) {
        let running = self.demo.live.as_ref().filter(|live| !live.is_paused());
        let glint = running.map(|live| (live.elapsed().0 % GLINT_EVERY) as i32);
        let logo = BigText::new("WALLKICK", look).max_scale(2).styled_by(|spot| {
            let passes_at = 18 + 10 * spot.letter as i32 + i32::from(7 * spot.row / spot.rows);
            let shine = glint.map_or(0, |glint| (60 - 4 * (glint - passes_at).abs()).max(0));
            let colour = shade::embossed(shade::spectrum(look, spot.letter), spot.row, spot.rows);
            shade::lit(colour, shine).bold()
        });
        frame.render_widget(&logo, area);
    }

    fn draw_list(&self, frame: &mut Frame, area: Rect, page: &Page, context: &Context) {
        let key_width = u16::from(area.width > 16);
        let picker = Picker::new(self.cursor, page.items.len(), context)
            .headings(page.headings.clone())
            .widths([Fill(1), Length(key_width)])
            .focus(self.card.cursor.is_none());
        picker.draw(frame, area, |index| {
            let item = page.items[index];
            let title = match item {
                Item::Resume => "Resume".into(),
                Item::Mode(row) => self.rows[row].first().info().title.to_string(),
                Item::Entry(entry) if *entry == entries::PUZZLES => {
                    match context.puzzles.due(today()).len() {
                        0 => entry.title.into(),
                        due => format!("{} ({due})", entry.title),
                    }
                }
                Item::Entry(entry) => entry.title.into(),
            };
            let key = if let Item::Entry(entry) = item { entry.key.to_string() } else { "".into() };
            // While the keys go to the card, the list still shows whose card it is.
            let style =
                if item == self.card.item { context.look.accent } else { context.look.text };
            Row::new([Span::styled(title, style), Span::styled(key, context.look.faint)])
        });
    }
}

/// The keys that a first visit needs, and that the footer has no room for.
fn draw_border_keys(frame: &mut Frame, panel: Rect, context: &Context) {
    let mut hints = vec![Hint::new([KeyCode::Char('s')], "settings")];
    if let Some(key) = context.settings.keys.keys(Action::Mute).first()
        && context.has_speaker
    {
        let label = if context.volume() > 0 { "mute" } else { "turn sound on" };
        hints.push(Hint::new([key.code()], label));
    }
    let border = Rect { y: panel.bottom().saturating_sub(1), height: 1, ..panel };
    HintRow(&hints, context).render_in_border(border.inner(Margin::new(2, 0)), frame.buffer_mut());
}
