use crate::bot::Skill;
use crate::engine::{Outcome, Ranking};
use crate::store::{Table, TableKey};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::Request;
use crate::ui::old::canvas::{Area, Canvas};
use crate::ui::old::keyboard::Nav;
use crate::ui::old::screen::{Needs, Screen, UserInput};
use crate::ui::old::{list, mouse, page, shade, summary};

pub struct HighScores {
    table: Option<TableKey>,
    cursor: list::Cursor,
}

/// In the order of the menu.
fn tables(context: &Context) -> Vec<&Table> {
    let mut tables: Vec<_> = context.scores.tables().iter().collect();
    tables.sort_by_key(|table| (context.place_in_menu(&table.key), &table.key));
    tables
}

/// How good a result is, for the length of its bar.
fn merit(ranking: Ranking, outcome: &Outcome) -> f64 {
    match ranking {
        Ranking::Score => outcome.score as f64,
        Ranking::Time => 1.0 / f64::from(outcome.frames.0.max(1)),
        Ranking::Survival => outcome.frames.0.into(),
        Ranking::Grade | Ranking::Level => outcome.level.into(),
        Ranking::Combo => outcome.best_combo.unwrap_or(0).into(),
        Ranking::Wins | Ranking::Unranked => outcome.lines.into(),
    }
}

impl HighScores {
    /// Opens on the newest entry.
    pub fn new(context: &Context) -> Self {
        let place =
            context.scores.newest().and_then(|newest| context.scores.place_of(&newest.replay));
        Self {
            table: place.map(|(table, _)| table.key.clone()),
            cursor: list::Cursor::at(place.map_or(0, |(_, rank)| rank - 1)),
        }
    }

    fn draw_entries(&self, canvas: &mut Canvas, area: Area, table: &Table, context: &Context) {
        let look = canvas.look;
        let merits = table.entries.iter().map(|entry| merit(table.ranking, &entry.result));
        let most = merits.fold(f64::MIN_POSITIVE, f64::max);
        let newest = context.scores.newest().map(|entry| &entry.replay);
        self.cursor.draw(canvas, area, table.entries.len(), |canvas, index, mut row, style| {
            let entry = &table.entries[index];
            let share = merit(table.ranking, &entry.result) / most;
            summary::draw_row_bar(canvas, &mut row, share, shade::spectrum(look, index));
            // Matches are listed by date, and have no rank.
            let rank = (table.ranking != Ranking::Wins).then(|| (index + 1).to_string());
            canvas.right_aligned(row.cut_left(3), &rank.unwrap_or_default(), look.faint);
            row.cut_left(1);
            canvas.text(row.cut_left((row.width / 4).min(16)), &entry.details.name, style);
            canvas.right_aligned(
                row.cut_left(14),
                &format::result(table.ranking, &entry.result),
                look.strong,
            );
            canvas.text(
                row.cut_right(4),
                if newest == Some(&entry.replay) { " new" } else { "" },
                look.good.bold(),
            );
            canvas.right_aligned(
                row.cut_right(8),
                format::mark(&entry.details, &entry.result),
                look.text,
            );
            if row.width >= 18 {
                canvas.right_aligned(
                    row.cut_right(18),
                    &format::date(entry.details.date),
                    look.faint,
                );
            }
            if row.width >= 10 {
                canvas.right_aligned(
                    row,
                    &format::detail(table.ranking, &entry.result, &entry.details),
                    look.faint,
                );
            }
        });
    }
}

impl Screen for HighScores {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let table = self.table.as_ref().and_then(|key| context.scores.table(key));
        let gesture = mouse::read(input, self, context);
        match (self.cursor.follow(gesture, table.map_or(0, |table| table.entries.len())), table) {
            (Some(Nav::Back), _) => return Request::back(),
            (Some(nav @ (Nav::Confirm | Nav::Letter('b'))), Some(table)) => {
                let open = if nav == Nav::Confirm {
                    Destination::SavedReplay
                } else {
                    Destination::SavedReview
                };
                return table
                    .entries
                    .get(self.cursor.index)
                    .map_or(Request::Nothing, |entry| Request::open(open(entry.replay.clone())));
            }
            (Some(nav @ (Nav::Left | Nav::Right | Nav::Next)), Some(table)) => {
                self.table = Some(
                    list::next_choice(&tables(context), &table, list::step_of(nav)).key.clone(),
                );
                self.cursor.index = 0;
            }
            _ => {}
        }
        Request::Nothing
    }

    fn needs(&self) -> Needs {
        mouse::needs(false)
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let tables = tables(context);
        let Some(index) = tables.iter().position(|table| Some(&table.key) == self.table.as_ref())
        else {
            return page::empty(
                canvas,
                "High scores",
                "No scores yet",
                "Play a game to its end, and it is listed here.",
            );
        };
        let keys = [
            ("←→", "table"),
            ("↑↓", "choose"),
            ("enter", "watch"),
            ("b", "review"),
            ("esc", "back"),
        ];
        let (mut area, table) = (page::draw(canvas, "High scores", &keys), tables[index]);
        page::tabs(
            canvas,
            &mut area,
            &context.table_title(&table.key, &table.title),
            &format!("table {} of {}", index + 1, tables.len()),
        );
        if let Some(entry) = table.entries.get(self.cursor.index) {
            summary::draw_game(canvas, &mut area, table.ranking, entry);
        }
        if context.scores.has_hidden_entries() {
            let word = "Scores from a newer Wallkick are kept; upgrade to see them.";
            canvas.centred(area.cut_bottom(1), word, canvas.look.faint);
        }
        if table.ranking == Ranking::Wins {
            // The hardest opponents are the ones to show, if there is no room for all.
            let mut tallies: Vec<_> = table.matches.iter().collect();
            tallies.sort_by_key(|&(&bot, _)| (bot.strength, Skill::of(bot).speed()));
            let hidden = tallies.len().saturating_sub(area.height as usize / 2);
            for &(&bot, tally) in &tallies[hidden..] {
                page::figure(
                    canvas,
                    &mut area.cut_top(1).inset(6, 0).cut_left(36),
                    &format::opponent(bot),
                    &tally.to_string(),
                );
            }
            area.cut_top(1);
        }
        self.draw_entries(canvas, area, table, context);
    }
}
