//! The box that describes what the cursor is on, with its choices and the player's best.

use ratatui::style::Style;

use super::Menu;
use super::choices::{self, Choice};
use super::pages::Item;
use crate::bot::{self, Skill};
use crate::engine::{Mode, Random, Ranking};
use crate::replay::Difficulty;
use crate::store::{RotationSetting, SavedGame, Side, TableKey};
use crate::ui::context::Context;
use crate::ui::old::canvas::{Area, Canvas, Gesture, width_of, wrap};
use crate::ui::old::keyboard::Nav;
use crate::ui::old::{hints, list, page, pixel_font, shade};
use crate::ui::{Depth, format};

const LABEL_COLUMNS: i32 = 13;

impl Menu {
    pub(super) fn draw_card(
        &self,
        canvas: &mut Canvas,
        area: Area,
        item: Item,
        colour: Style,
        context: &Context,
    ) {
        let (look, mode) = (canvas.look, context.as_set(self.row().mode()));
        let (is_wide, is_tall) = (area.width > 44, area.height > 19);
        let inside = canvas.frame(area, "", look.frame);
        let mut inside = inside.inset(if is_wide { 3 } else { 1 }, i32::from(area.height > 26));
        let (title, text, verb) = match item {
            Item::Resume => (
                "Resume".into(),
                "This game was cut short. It goes on from where it stopped, paused.",
                "RESUME",
            ),
            Item::Mode(_) => (
                context.mode_title(&TableKey::of(&mode), &mode.info().title),
                &*mode.info().description,
                "PLAY",
            ),
            Item::Entry(entry) => (entry.title.into(), entry.about, "OPEN"),
        };
        let (title, most) = (title.to_uppercase(), i32::from(is_tall));
        match pixel_font::headline(canvas, inside, &title, most, colour) {
            Some(taken) => inside.cut_top(taken.height + 1),
            None => canvas.text(inside.cut_top(1), &title, colour),
        };
        if inside.height > 10 {
            draw_button(canvas, inside.cut_bottom(if is_tall { 3 } else { 1 }), verb, colour);
        }
        // The choices come before the description.
        let text_rows = (wrap(text, inside.width).len() as i32 + 1).min(inside.height - 3);
        canvas.paragraph(&mut inside.cut_top(text_rows), text, look.text);
        match (item, &context.interrupted) {
            (Item::Resume, Some(game)) => draw_interrupted(canvas, &mut inside, game),
            (Item::Mode(_), _) => {
                self.draw_facts(canvas, &mut inside, &mode, context);
                inside.cut_top(1);
                draw_more(canvas, &mut inside, &mode, context);
            }
            _ => {}
        }
        draw_skyline(canvas, inside, &title, colour);
    }

    fn draw_facts(&self, canvas: &mut Canvas, area: &mut Area, mode: &Mode, context: &Context) {
        match self.row().choice {
            _ if !self.row().has_choice() => {}
            Choice::Length(_) => {
                choice(canvas, area, "Length", &format::counted(choices::length(mode), "row"), "")
            }
            Choice::Level(level) => {
                let is_practice =
                    mode.info().higher_start_is_practice && level > mode.rules().start_levels.0;
                let remark = if is_practice { "practice: not ranked" } else { "" };
                choice(canvas, area, "Start level", &level.to_string(), remark);
            }
            Choice::Bot(bot) => draw_bot(canvas, area, bot, mode, context),
            Choice::Friend => draw_two_people(canvas, area, mode, context),
        }
        if let Some(wins) = self.row().wins {
            stepper(canvas, area, "First to", ['-', '+'], &format::counted(wins, "win"));
        }
        let remark = match context.own_rotation(self.row().mode()) {
            _ if mode.pins_rotation() => "whatever the setting",
            Some(_) => "for this mode",
            None => "",
        };
        canvas.button(area.row(0), Gesture::Key(Nav::Letter('x')));
        fact(canvas, area, "Rotation", &format::system(mode.rotation()), remark);
        if !matches!(self.row().choice, Choice::Bot(_) | Choice::Friend) {
            draw_best(canvas, area, mode, context);
        }
    }
}

fn draw_button(canvas: &mut Canvas, area: Area, verb: &str, colour: Style) {
    let label = format!("PRESS ENTER TO {verb}");
    canvas.text(area.centred(width_of(&label), 1), &label, colour);
    shade::invert(canvas, area, colour);
    canvas.button(area, Gesture::Key(Nav::Confirm));
}

/// In the room that is left: the best games, and the keys to play with.
fn draw_more(canvas: &mut Canvas, area: &mut Area, mode: &Mode, context: &Context) {
    let (look, ranking) = (canvas.look, mode.info().ranking);
    let table = context.scores.table(&TableKey::of(mode)).filter(|_| ranking != Ranking::Wins);
    if let Some(table) = table.filter(|_| area.height >= 4) {
        for (entry, rank) in table.entries.iter().zip(1..=(area.height - 1).min(8)) {
            let mut row = area.cut_top(1).cut_left(40);
            canvas.text(row.cut_left(2), &rank.to_string(), look.accent);
            let result = format::result(ranking, &entry.result);
            page::figure(canvas, &mut row, &entry.details.name, &result);
        }
        area.cut_top(1);
    }
    let keys = hints::for_play(mode.rules(), &context.settings.keys, context.has_releases);
    let pitch = (area.width / 2).min(22);
    let is_short = |(keys, word): &(String, &str)| {
        width_of(&hints::spelled(keys, look)).max(5) + width_of(word) + 2 <= pitch
    };
    let rows = if keys.iter().all(is_short) { keys.len().div_ceil(2) } else { keys.len() };
    if (rows as i32) < area.height && mode.rules().versus.is_none() {
        let mut columns = area.cut_top(rows as i32);
        for part in keys.chunks(rows.max(1)) {
            hints::column(canvas, &mut columns.cut_left(pitch + 1), part);
        }
    }
}

/// A dim stack of blocks in the room that is left, of a shape that goes with `title`.
fn draw_skyline(canvas: &mut Canvas, mut area: Area, title: &str, colour: Style) {
    area.cut_top(1);
    let size = if area.height >= 10 { 2 } else { 1 };
    let (columns, rows) = (area.width / (2 * size), (area.height / size).min(6));
    if rows < 2 || canvas.look.depth < Depth::True || canvas.look.is_ascii {
        return;
    }
    let mut random = Random::new(title.bytes().map(u64::from).sum());
    let mut height = 1 + random.below(rows as usize) as i32;
    let left = area.centred(columns * 2 * size, 1).x;
    for x in (0..columns).map(|column| left + column * 2 * size) {
        height = (height + random.below(5) as i32 - 2).clamp(1, rows);
        for row in 0..height {
            let style = shade::faded(canvas.look, colour, 70 + 3 * row + random.below(9) as i32);
            let y = area.bottom() - (row + 1) * size;
            canvas.fill(Area::new(x, y, 2 * size, size), '█', style);
        }
    }
}

/// A fact between the two keys that change it.
fn stepper(canvas: &mut Canvas, area: &mut Area, label: &str, keys: [char; 2], value: &str) {
    let (look, mut row) = (canvas.look, area.cut_top(1));
    canvas.text(row.cut_left(LABEL_COLUMNS), label, look.faint);
    let sign = |canvas: &mut Canvas, place: Area, sign: char| {
        canvas.text(place, &sign.to_string(), look.accent);
        canvas.button(place.inset(-1, 0), Gesture::Key(Nav::Letter(sign)));
    };
    sign(canvas, row.cut_left(1), keys[0]);
    row = canvas.text(row, &format!(" {value} "), look.strong);
    sign(canvas, row.cut_left(1), keys[1]);
}

fn draw_best(canvas: &mut Canvas, area: &mut Area, mode: &Mode, context: &Context) {
    let ranking = mode.info().ranking;
    let under_another_system = || {
        RotationSetting::all().map(|setting| setting.apply(mode)).find_map(|other| {
            let best = format::result(ranking, &context.personal_best(&other)?.result);
            Some(format!("none here; {best} with {}", format::system(other.rotation())))
        })
    };
    let (value, remark) = match context.personal_best(mode) {
        _ if ranking == Ranking::Unranked => (String::new(), "not ranked".into()),
        Some(best) => (format::result(ranking, &best.result), String::new()),
        None => (String::new(), under_another_system().unwrap_or("none yet".into())),
    };
    fact(canvas, area, "Your best", &value, &remark);
}

fn draw_bot(canvas: &mut Canvas, area: &mut Area, bot: Difficulty, mode: &Mode, context: &Context) {
    let ladder = bot::ladder();
    let step = ladder.iter().position(|step| step.difficulty() == bot);
    let place = step.map(|step| format!("{}/{}", step + 1, ladder.len()));
    choice(canvas, area, "Opponent", &format::opponent(bot), &place.unwrap_or_default());
    let opponent = bot::opponents().iter().find(|opponent| opponent.strength == bot.strength);
    let attack =
        step.map(|it| format!(" It sends {} rows a minute.", ladder[it].attack_per_minute));
    let about =
        format!("{}{}", opponent.map_or("", |it| &it.description), attack.unwrap_or_default());
    canvas.paragraph(&mut area.cut_top(2.min(area.height - 4)), &about, canvas.look.text);
    let speed = bot.speed.unwrap_or_else(|| Skill::of(bot).speed());
    stepper(canvas, area, "Speed", ['<', '>'], &format!("{speed} pieces/s"));
    let table = context.scores.table(&TableKey::of(mode));
    let tally = table.and_then(|table| table.matches.get(&bot).copied());
    fact(canvas, area, "Your matches", &tally.unwrap_or_default().to_string(), "");
}

fn draw_two_people(canvas: &mut Canvas, area: &mut Area, mode: &Mode, context: &Context) {
    choice(canvas, area, "Opponent", "A friend", "at this keyboard");
    for profile in Side::BOTH.map(|side| context.settings.two_players.side(side)) {
        let mut row = area.cut_top(1);
        canvas.text(
            row.cut_left(LABEL_COLUMNS.min(row.width / 3) - 1),
            &profile.name,
            canvas.look.faint,
        );
        hints::row_of_leading(
            canvas,
            row,
            &hints::for_play(mode.rules(), &profile.keys, context.has_releases),
        );
    }
}

/// A fact that left and right change.
fn choice(canvas: &mut Canvas, area: &mut Area, label: &str, value: &str, remark: &str) {
    let mut row = area.cut_top(1);
    canvas.text(row.cut_left(LABEL_COLUMNS), label, canvas.look.faint);
    let rest = list::choice(canvas, row, value);
    draw_remark(canvas, rest, 2, area, remark);
}

fn fact(canvas: &mut Canvas, area: &mut Area, label: &str, value: &str, remark: &str) {
    let mut row = area.cut_top(1);
    canvas.text(row.cut_left(LABEL_COLUMNS), label, canvas.look.faint);
    let rest = canvas.text(row, value, canvas.look.strong);
    draw_remark(canvas, rest, if value.is_empty() { 0 } else { 2 }, area, remark);
}

/// On the `rest` of a fact's row if it fits there, and otherwise on a row taken from `below`.
fn draw_remark(canvas: &mut Canvas, mut rest: Area, gap: i32, below: &mut Area, remark: &str) {
    rest.cut_left(gap);
    if width_of(remark) <= rest.width {
        canvas.text(rest, remark, canvas.look.faint);
    } else {
        canvas.right_aligned(below.cut_top(1), remark, canvas.look.faint);
    }
}

fn draw_interrupted(canvas: &mut Canvas, area: &mut Area, game: &SavedGame) {
    let (mode, outcome) = (game.replay.setup().mode(), game.replay.outcome());
    fact(canvas, area, "Mode", &mode.info().title, "");
    fact(canvas, area, "Time", &outcome.frames.to_string(), "");
    fact(
        canvas,
        area,
        "So far",
        &format::counted(outcome.pieces, "piece"),
        &format::counted(outcome.lines, "line"),
    );
}
