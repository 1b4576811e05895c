use ratatui::style::Style;

use super::{Item, Menu, Question, SHORTCUT_ROWS, SHORTCUTS, choices};
use crate::bot;
use crate::engine::{Group, Hue, Mode, Ranking};
use crate::store::{SavedGame, Side, TableKey};
use crate::ui::canvas::{Area, Canvas};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::widgets::{hints, list, page, pixel_font};

const TITLE_HUES: [Hue; 8] =
    [Hue::Red, Hue::Orange, Hue::Yellow, Hue::Green, Hue::Cyan, Hue::Blue, Hue::Purple, Hue::Red];
const LABEL_COLUMNS: i32 = 13;

impl Menu {
    pub(super) fn draw_menu(&self, canvas: &mut Canvas, context: &Context) {
        let (look, item, mode) = (canvas.look, self.item(context), self.mode(context));
        let mut area = page::bounds(canvas.area()).centred(72, 26);
        let is_tall = area.height >= 22;
        let title = area.cut_top(if is_tall { pixel_font::HEIGHT } else { 1 });
        pixel_font::draw(canvas, title, "WALLKICK", |letter| {
            Style::new().fg(look.palette.of(TITLE_HUES[letter]).plain).bold()
        });

        let turn = match item {
            Item::Resume if self.asked == Some(Question::GiveUp) => ("d", "again to give it up"),
            Item::Resume => ("d", "give it up"),
            Item::Mode(_) if mode.rules().versus.is_some() => ("←→", "opponent"),
            Item::Mode(_) if choices(mode).len() > 1 => ("←→", "level"),
            _ => ("", ""),
        };
        let is_on_shortcut = matches!(item, Item::Shortcut(_));
        let keys = [
            ("↑↓", "choose"),
            ("enter", if is_on_shortcut { "open" } else { "play" }),
            turn,
            ("tab", if is_on_shortcut { "modes" } else { "more" }),
            if self.asked == Some(Question::Quit) {
                ("esc", "again to quit")
            } else {
                ("q", "quit")
            },
        ];
        hints::row(canvas, area.cut_bottom(1), &keys);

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
        self.draw_details(canvas, area, context);
    }

    fn draw_modes(&self, canvas: &mut Canvas, area: Area, context: &Context) {
        let mut rows: Vec<(Option<Item>, &str)> = Vec::new();
        rows.extend(context.interrupted.as_ref().map(|_| (Some(Item::Resume), "Resume")));
        let mut group = None;
        for (index, mode) in context.catalog.modes().iter().enumerate() {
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

    fn draw_details(&self, canvas: &mut Canvas, area: Area, context: &Context) {
        let (look, mode) = (canvas.look, self.mode(context));
        let mut inside = canvas
            .frame(area, "", look.frame)
            .inset(if area.width > 40 { 2 } else { 1 }, i32::from(area.height > 10));
        let (title, text) = match self.item(context) {
            Item::Resume => {
                ("Resume", "This game was cut short. It goes on from where it stopped, paused.")
            }
            Item::Mode(_) => (&*mode.info().title, &*mode.info().description),
            Item::Shortcut(index) => (SHORTCUTS[index].title, SHORTCUTS[index].about),
        };
        canvas.text(inside.cut_top(1), &title.to_uppercase(), look.accent);
        let facts = inside.cut_bottom(3.min(inside.height - 1));
        canvas.paragraph(&mut inside, text, look.text);
        match (self.item(context), &context.interrupted) {
            (Item::Resume, Some(game)) => draw_interrupted(canvas, facts, game),
            (Item::Mode(_), _) if mode.rules().versus.is_some() => {
                self.draw_opponent(canvas, facts, &context.as_set(mode), context)
            }
            (Item::Mode(_), _) => self.draw_facts(canvas, facts, &context.as_set(mode), context),
            _ => {}
        }
    }

    fn draw_facts(&self, canvas: &mut Canvas, mut area: Area, mode: &Mode, context: &Context) {
        let (levels, level, mut row) = (choices(mode), self.choice(mode), area.cut_top(1));
        if levels.len() > 1 {
            canvas.text(row.cut_left(LABEL_COLUMNS), "Start level", canvas.look.faint);
            let rest = list::choice(canvas, row, &level.to_string());
            let is_practice = mode.info().higher_start_is_practice && level > levels[0];
            canvas.text(
                rest,
                if is_practice { "  practice: not ranked" } else { "" },
                canvas.look.faint,
            );
        }
        let pinned = if mode.pins_rotation() { "whatever the setting" } else { "" };
        fact(canvas, &mut area, "Rotation", &format::system(mode.rotation()), pinned);
        match (mode.info().ranking, context.personal_best(mode)) {
            (Ranking::Unranked, _) => {
                fact(canvas, &mut area, "Your best", "", "this mode is not ranked")
            }
            (ranking, Some(best)) => fact(
                canvas,
                &mut area,
                "Your best",
                &format::result(ranking, &best.result),
                &best.details.name,
            ),
            (_, None) => fact(canvas, &mut area, "Your best", "", "none yet"),
        }
    }

    fn draw_opponent(&self, canvas: &mut Canvas, mut area: Area, mode: &Mode, context: &Context) {
        let mut row = area.cut_top(1);
        canvas.text(row.cut_left(LABEL_COLUMNS), "Opponent", canvas.look.faint);
        let Some(opponent) = bot::opponents().get(self.choice(mode) as usize) else {
            list::choice(canvas, row, "A friend at this keyboard");
            for profile in Side::BOTH.map(|side| context.settings.two_players.side(side)) {
                let mut row = area.cut_top(1);
                canvas.text(row.cut_left(LABEL_COLUMNS - 1), &profile.name, canvas.look.faint);
                let keys = hints::for_play(mode.rules(), &profile.keys, true);
                hints::row_of_leading(canvas, row, &keys);
            }
            return;
        };
        list::choice(canvas, row, &opponent.title);
        canvas.text(area.cut_top(1), &opponent.description, canvas.look.text);
        let tally = context
            .scores
            .table(&TableKey::of(mode))
            .and_then(|table| table.matches.get(&opponent.strength).copied());
        fact(
            canvas,
            &mut area,
            "Your matches",
            &tally.unwrap_or_default().to_string(),
            &format::system(mode.rotation()),
        );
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

fn fact(canvas: &mut Canvas, area: &mut Area, label: &str, value: &str, remark: &str) {
    let mut row = area.cut_top(1);
    canvas.text(row.cut_left(LABEL_COLUMNS), label, canvas.look.faint);
    row = canvas.text(row, value, canvas.look.strong);
    row.cut_left(if value.is_empty() { 0 } else { 2 });
    canvas.text(row, remark, canvas.look.faint);
}

fn draw_interrupted(canvas: &mut Canvas, mut area: Area, game: &SavedGame) {
    let (mode, outcome) = (game.replay.setup().mode(), game.replay.outcome());
    fact(canvas, &mut area, "Mode", &mode.info().title, "");
    fact(canvas, &mut area, "Time", &outcome.frames.to_string(), "");
    fact(
        canvas,
        &mut area,
        "So far",
        &format::counted(outcome.pieces, "piece"),
        &format::counted(outcome.lines, "line"),
    );
}
