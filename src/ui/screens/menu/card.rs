//! The box that describes what the cursor is on, with its choices and the player's best.

use super::choices::{self, Choice};
use super::{Item, Menu, SHORTCUTS};
use crate::bot;
use crate::engine::{Mode, Ranking};
use crate::replay::Strength;
use crate::store::{RotationSetting, SavedGame, Side, TableKey};
use crate::ui::canvas::{Area, Canvas};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::nav::destination::Opponent;
use crate::ui::widgets::{hints, list};

const LABEL_COLUMNS: i32 = 13;

impl Menu {
    pub(super) fn draw_card(&self, canvas: &mut Canvas, area: Area, context: &Context) {
        let (look, mode, item) =
            (canvas.look, context.as_set(self.row().mode()), self.item(context));
        let mut inside = canvas
            .frame(area, "", look.frame)
            .inset(if area.width > 40 { 2 } else { 1 }, i32::from(area.height > 11));
        let (title, text) = match item {
            Item::Resume => (
                "Resume".into(),
                "This game was cut short. It goes on from where it stopped, paused.",
            ),
            Item::Mode(_) => (
                context.mode_title(&TableKey::of(&mode), &mode.info().title),
                &*mode.info().description,
            ),
            Item::Shortcut(index) => (SHORTCUTS[index].title.into(), SHORTCUTS[index].about),
        };
        canvas.text(inside.cut_top(1), &title.to_uppercase(), look.accent);
        let is_match = matches!((item, self.row().choice), (Item::Mode(_), Choice::Opponent(_)));
        let facts = inside.cut_bottom((if is_match { 5 } else { 3 }).min(inside.height - 1));
        canvas.paragraph(&mut inside, text, look.text);
        match (item, &context.interrupted) {
            (Item::Resume, Some(game)) => draw_interrupted(canvas, facts, game),
            (Item::Mode(_), _) => self.draw_facts(canvas, facts, &mode, context),
            _ => {}
        }
    }

    fn draw_facts(&self, canvas: &mut Canvas, mut area: Area, mode: &Mode, context: &Context) {
        match self.row().choice {
            _ if !self.row().has_choice() => _ = area.cut_top(1),
            Choice::Length(_) => choice(
                canvas,
                &mut area,
                "Length",
                &format::counted(choices::length(mode), "row"),
                "",
            ),
            Choice::Level(level) => {
                let is_practice =
                    mode.info().higher_start_is_practice && level > mode.rules().start_levels.0;
                let remark = if is_practice { "practice: not ranked" } else { "" };
                choice(canvas, &mut area, "Start level", &level.to_string(), remark);
            }
            Choice::Opponent(Opponent::Bot(strength)) => {
                draw_bot(canvas, &mut area, strength, mode, context)
            }
            Choice::Opponent(Opponent::Human) => draw_two_people(canvas, &mut area, mode, context),
        }
        if let Some(wins) = self.row().wins {
            fact(canvas, &mut area, "First to", &format::counted(wins, "win"), "- + to change");
        }
        let remark = match context.own_rotation(self.row().mode()) {
            _ if mode.pins_rotation() => "whatever the setting",
            Some(_) => "for this mode",
            None => "",
        };
        fact(canvas, &mut area, "Rotation", &format::system(mode.rotation()), remark);
        if !matches!(self.row().choice, Choice::Opponent(_)) {
            draw_best(canvas, area, mode, context);
        }
    }
}

fn draw_best(canvas: &mut Canvas, mut area: Area, mode: &Mode, context: &Context) {
    let ranking = mode.info().ranking;
    let under_another_system = || {
        RotationSetting::all().map(|setting| setting.apply(mode)).find_map(|other| {
            let best = format::result(ranking, &context.personal_best(&other)?.result);
            Some(format!("none here; {best} with {}", format::system(other.rotation())))
        })
    };
    let (value, remark) = match context.personal_best(mode) {
        _ if ranking == Ranking::Unranked => (String::new(), "this mode is not ranked".into()),
        Some(best) => (format::result(ranking, &best.result), best.details.name.to_string()),
        None => (String::new(), under_another_system().unwrap_or("none yet".into())),
    };
    fact(canvas, &mut area, "Your best", &value, &remark);
}

fn draw_bot(
    canvas: &mut Canvas,
    area: &mut Area,
    strength: Strength,
    mode: &Mode,
    context: &Context,
) {
    choice(canvas, area, "Opponent", &format::opponent(strength), "");
    let opponent = bot::opponents().iter().find(|opponent| opponent.strength == strength);
    canvas.text(area.cut_top(1), opponent.map_or("", |it| &it.description), canvas.look.text);
    let table = context.scores.table(&TableKey::of(mode));
    let tally = table.and_then(|table| table.matches.get(&strength).copied());
    fact(canvas, area, "Your matches", &tally.unwrap_or_default().to_string(), "");
}

fn draw_two_people(canvas: &mut Canvas, area: &mut Area, mode: &Mode, context: &Context) {
    choice(canvas, area, "Opponent", "A friend at this keyboard", "");
    for profile in Side::BOTH.map(|side| context.settings.two_players.side(side)) {
        let mut row = area.cut_top(1);
        canvas.text(row.cut_left(LABEL_COLUMNS - 1), &profile.name, canvas.look.faint);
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
    row = list::choice(canvas, row, value);
    row.cut_left(2);
    canvas.text(row, remark, canvas.look.faint);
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
