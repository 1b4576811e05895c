//! The description of the row under the cursor, with a mode's choices and the player's best.

use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use super::choices::{self, Choice, ModeRow, Rival};
use super::facts::Facts;
use super::pages::Item;
use crate::bot::{self, Skill};
use crate::engine::{Handicap, Mode, Ranking};
use crate::store::{Bindings, RotationSetting, SavedGame, Side, TableKey};
use crate::ui::context::Context;
use crate::ui::format::{self, counted};
use crate::ui::input::Hotspot;
use crate::ui::nav::exercise::{DrillOption, Exercise};
use crate::ui::nav::sides::Sides;
use crate::ui::play;
use crate::ui::widgets::{Cursor, Field, Form, Prose, hints, text};

const MAX_FACTS_WIDTH: u16 = 40;
const MAX_BEST_GAMES: usize = 5;
const FIRST_COURSE: &str = "New to the game? Press e to learn it in minutes.";

/// The right half of the menu's panel.
pub struct Card<'a> {
    pub item: Item,
    /// The row of modes that the cursor is on, or was last on.
    pub row: &'a ModeRow,
    /// Among its choices, while the keys go to it.
    pub cursor: Option<&'a Cursor>,
}

impl Card<'_> {
    pub fn title(&self, context: &Context) -> String {
        let mode = context.as_set(self.row.mode());
        match self.item {
            Item::Resume => "Resume".into(),
            Item::Mode(_) => context.mode_title(&TableKey::of(&mode), &mode.info().title),
            Item::Entry(entry) => entry.title.into(),
        }
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect, context: &Context) {
        let button_rows = u16::from(area.height > 10);
        let [body, button] = area.layout(&Layout::vertical([Fill(1), Length(button_rows)]));
        let verb = match self.item {
            Item::Mode(_) => {
                self.draw_mode(frame, body, context);
                "PLAY"
            }
            Item::Resume => {
                if let Some(game) = &context.interrupted {
                    draw_interrupted(frame, body, game, context);
                }
                "RESUME"
            }
            Item::Entry(entry) => {
                draw_facts(frame, body, entry.about, (entry.facts)(context), context);
                "OPEN"
            }
        };
        let label = Line::from(format!("PRESS ENTER TO {verb}")).centered();
        frame.render_widget(label.style(context.look.accent.reversed()), button);
        context.hotspots.add(button, Hotspot::Key(KeyCode::Enter));
    }

    fn draw_mode(&self, frame: &mut Frame, area: Rect, context: &Context) {
        let mode = context.as_set(self.row.mode());
        let fields = self.fields(&mode, context);
        let about = Prose::new().paragraph(&*mode.info().description, context.look.text).gap();
        // In a low window the choices come before the description.
        let form_rows = fields.len() as u16;
        let about_rows = about.height(area.width).min(area.height.saturating_sub(form_rows));
        let [about_area, form_area, mut rest] =
            area.layout(&Layout::vertical([Length(about_rows), Length(form_rows), Fill(1)]));
        frame.render_widget(&about, about_area);

        let on_first = Cursor::default();
        let form = Form::new(fields, self.cursor.unwrap_or(&on_first), context);
        form.beside_list(self.cursor.is_some())
            .arrows(self.cursor.is_some() || self.row.main_choice().is_some())
            .draw(frame, form_area);

        // From the most needed down. Each is shown whole or not at all.
        let width = area.width.min(MAX_FACTS_WIDTH);
        let parts = [
            self.remarks(&mode, context),
            self.record(&mode, width, context),
            self.first_course(context),
            self.game_keys(&mode, width, context),
            best_games(&mode, width, context),
        ];
        for part in parts {
            let rows = part.height(rest.width);
            if rows > 0 && rows < rest.height {
                let [_, place, below] =
                    rest.layout(&Layout::vertical([Length(1), Length(rows), Fill(1)]));
                frame.render_widget(&part, place);
                rest = below;
            }
        }
    }

    fn fields(&self, mode: &Mode, context: &Context) -> Vec<Field<'static>> {
        let row = self.row;
        let rotation = format::system(mode.rotation());
        let mut fields = Vec::new();
        for choice in row.choices(context) {
            fields.push(match (choice, row.rival) {
                (Choice::Length, _) => {
                    Field::choice("Length", counted(choices::rows_of(mode), "row"))
                }
                (Choice::Variant, _) => Field::choice("Variant", row.variant_title().to_owned()),
                (Choice::Level, _) => Field::choice("Start level", row.level.to_string()),
                (Choice::Part, _) => Field::choice("Play", row.exercise.part.title()),
                (Choice::Twist, _) => Field::choice("Twist", row.exercise.twist()),
                (Choice::SpeedLevel, _) => {
                    Field::choice("Speed level", (row.level + row.exercise.speed_bonus).to_string())
                }
                (Choice::Drill, _) => {
                    let Some((option, own)) = DrillOption::of(mode.rules()) else { continue };
                    let (label, value) = option.describe(row.exercise.drill_value.unwrap_or(own));
                    Field::choice(label, value)
                }
                (Choice::Race, None) => Field::choice("Race", "Nobody"),
                (Choice::Race, Some(Rival::Friend)) => Field::choice("Race", "A friend"),
                (Choice::Race, Some(Rival::Bot(bot))) => {
                    Field::choice("Race", format::opponent(bot))
                }
                (Choice::Wins, _) => {
                    Field::choice("First to", counted(row.wins.unwrap_or(1), "win"))
                }
                (Choice::Teams, _) => Field::choice("Teams", row.teams()),
                (Choice::Handicap, _) => {
                    Field::choice("Handicap", row.sides().handicap.to_string())
                }
                (Choice::Rotation, _) => Field::choice("Rotation", rotation.clone()),
                (Choice::Opponent, Some(Rival::Bot(bot))) => {
                    Field::choice("Opponent", format::opponent(bot))
                }
                (Choice::Speed, Some(Rival::Bot(bot))) => {
                    let speed = bot.speed.unwrap_or_else(|| Skill::of(bot).speed());
                    Field::choice("Speed", format!("{speed} pieces/s"))
                }
                (Choice::Opponent | Choice::Speed, _) => Field::choice("Opponent", "A friend"),
            });
        }
        if mode.pins_rotation() {
            fields.push(Field::plain("Rotation", rotation));
        }
        fields
    }

    /// What the choices, as they stand, mean.
    fn remarks(&self, mode: &Mode, context: &Context) -> Prose<'static> {
        let look = &context.look;
        let mut remarks = Prose::new();
        let sides = self.row.sides();
        if self.row.wins.is_none() && self.row.rival.is_some() {
            remarks = remarks.paragraph("Both get the same pieces. Not ranked.", look.faint);
        } else if sides.handicap != Handicap::NONE {
            let who = if self.row.rival == Some(Rival::Friend) { "Left player" } else { "You" };
            let what = format::handicap(sides.handicap).to_lowercase();
            remarks = remarks.paragraph(format!("{who}: {what} Not ranked."), look.faint);
        } else if sides != Sides::DUEL {
            remarks = remarks.paragraph("The last team standing wins. Not ranked.", look.faint);
        } else if let Some(Rival::Bot(bot)) = self.row.rival {
            let ladder = bot::ladder();
            let known = bot::opponents().iter().find(|known| known.strength == bot.strength);
            let mut about = known.map(|known| known.description.to_string()).unwrap_or_default();
            if let Some(step) = ladder.iter().position(|step| step.difficulty() == bot) {
                let attack = ladder[step].attack_per_minute;
                let place = format!("Step {}/{}.", step + 1, ladder.len());
                about = format!("{place} {about} It sends {attack} rows a minute.");
            }
            remarks = remarks.paragraph(about, look.faint);
        }
        let is_higher =
            mode.info().higher_start_is_practice && self.row.level > mode.rules().start_levels.0;
        if self.row.rival.is_none() && (is_higher || self.row.exercise != Exercise::default()) {
            remarks = remarks.paragraph("This is practice: not ranked.", look.faint);
        }
        let system = format::system(mode.rotation());
        if mode.pins_rotation() {
            remarks.paragraph(format!("It always has {system} rotation."), look.faint)
        } else if context.own_rotation(self.row.mode()).is_some() {
            remarks.paragraph(format!("{system} for this mode only."), look.accent)
        } else {
            remarks
        }
    }

    /// The player's best, or how their matches against the chosen bot have gone.
    fn record(&self, mode: &Mode, width: u16, context: &Context) -> Prose<'static> {
        let look = &context.look;
        let ranking = mode.info().ranking;
        let fact = |label: &'static str, value: String| {
            let label = Span::styled(label, look.faint);
            Prose::new().lines([text::spread(label, Span::styled(value, look.strong), width)])
        };
        match (self.row.rival, context.personal_best(mode)) {
            (Some(Rival::Friend), _) => Prose::new(),
            (Some(_), _) if self.row.wins.is_none() => Prose::new(),
            (Some(Rival::Bot(bot)), _) => {
                let table = context.scores.table(&TableKey::of(mode));
                let tally = table.and_then(|table| table.matches.get(&bot).copied());
                fact("Your matches", tally.unwrap_or_default().to_string())
            }
            _ if ranking == Ranking::Unranked => Prose::new().paragraph("Not ranked.", look.faint),
            (_, Some(best)) if mode.rules().has_console_look() => {
                let table = context.scores.table(&TableKey::of(mode));
                let from_level = table.and_then(|table| table.best_from(self.row.level));
                let from_level =
                    from_level.map_or("none yet".into(), |it| format::result(ranking, &it.result));
                let label = Span::styled(format!("From level {}", self.row.level), look.faint);
                let from_level = text::spread(label, Span::styled(from_level, look.strong), width);
                fact("Your best", format::result(ranking, &best.result)).lines([from_level])
            }
            (_, Some(best)) => fact("Your best", format::result(ranking, &best.result)),
            (_, None) => {
                let elsewhere = RotationSetting::all().find_map(|setting| {
                    let other = setting.apply(mode);
                    let best = format::result(ranking, &context.personal_best(&other)?.result);
                    Some(format!("{best} with {}", format::system(other.rotation())))
                });
                fact("Your best", elsewhere.unwrap_or_else(|| "none yet".into()))
            }
        }
    }

    fn first_course(&self, context: &Context) -> Prose<'static> {
        let is_new =
            context.scores.tables().is_empty() && context.progress.next_in_first_course().is_some();
        let is_shown = is_new && self.item == Item::Mode(0);
        Prose::new().paragraph(if is_shown { FIRST_COURSE } else { "" }, context.look.good)
    }

    fn game_keys(&self, mode: &Mode, width: u16, context: &Context) -> Prose<'static> {
        let look = &context.look;
        let settings = &context.settings;
        let under = |heading: String, bindings: &Bindings| {
            let keys = play::hints::for_piece(mode.rules(), bindings, context.has_releases);
            let lines = hints::in_two_columns(&keys, width, look);
            [Line::styled(heading, look.faint)].into_iter().chain(lines)
        };
        if self.row.rival != Some(Rival::Friend) {
            return Prose::new().lines(under("IN THE GAME".into(), &settings.keys));
        }
        let profiles = Side::BOTH.map(|side| settings.two_players.side(side));
        Prose::new()
            .lines(profiles.into_iter().flat_map(|it| under(it.name.to_uppercase(), &it.keys)))
    }
}

fn best_games(mode: &Mode, width: u16, context: &Context) -> Prose<'static> {
    let look = &context.look;
    let ranking = mode.info().ranking;
    let table = context.scores.table(&TableKey::of(mode));
    let Some(table) = table.filter(|table| ranking != Ranking::Wins && table.entries.len() > 1)
    else {
        return Prose::new();
    };
    let mut lines = vec![Line::styled("HIGH SCORES", look.faint)];
    for (entry, rank) in table.entries.iter().zip(1..=MAX_BEST_GAMES) {
        let name = Span::styled(format!("{rank} {}", entry.details.name), look.text);
        let result = Span::styled(format::result(ranking, &entry.result), look.strong);
        lines.push(text::spread(name, result, width));
    }
    Prose::new().lines(lines)
}

fn draw_interrupted(frame: &mut Frame, area: Rect, game: &SavedGame, context: &Context) {
    let outcome = game.replay.outcome();
    let rows = vec![
        ("Mode".into(), game.replay.setup().mode().info().title.to_string()),
        ("Time".into(), outcome.frames.to_string()),
        ("Pieces".into(), format::grouped(outcome.pieces.into())),
        ("Lines".into(), format::grouped(outcome.lines.into())),
    ];
    let about = "This game was cut short. It goes on from where it stopped, paused.";
    draw_facts(frame, area, about, Facts { heading: "SO FAR", rows }, context);
}

fn draw_facts(frame: &mut Frame, area: Rect, about: &str, facts: Facts, context: &Context) {
    let look = &context.look;
    let width = area.width.min(MAX_FACTS_WIDTH);
    let mut words = Prose::new().paragraph(about, look.text);
    if !facts.rows.is_empty() {
        let lines = facts.rows.into_iter().map(|(label, value)| {
            text::spread(Span::styled(label, look.text), Span::styled(value, look.strong), width)
        });
        words = words.gap().paragraph(facts.heading, look.faint).lines(lines);
    }
    frame.render_widget(&words, Rect { height: area.height.saturating_sub(1), ..area });
}
