use crate::engine::Ranking;
use crate::store::{Table, TableKey};
use crate::ui::canvas::{Area, Canvas};
use crate::ui::destination::Destination;
use crate::ui::keyboard::Nav;
use crate::ui::request::Request;
use crate::ui::screen::{Screen, UserInput};
use crate::ui::widgets::{list, page};
use crate::ui::words;
use crate::ui::world::World;

pub struct HighScores {
    table: Option<TableKey>,
    selected: usize,
}

/// In the order of the menu.
fn tables(world: &World) -> Vec<&Table> {
    let mut tables: Vec<_> = world.scores.tables().iter().collect();
    tables.sort_by_key(|table| (world.place_in_menu(&table.key), &table.key));
    tables
}

impl HighScores {
    /// Opens on the newest entry.
    pub fn new(world: &World) -> Self {
        let place = world.scores.newest().and_then(|newest| world.scores.place_of(&newest.replay));
        Self {
            table: place.map(|(table, _)| table.key.clone()),
            selected: place.map_or(0, |(_, rank)| rank - 1),
        }
    }

    fn draw_entries(&self, canvas: &mut Canvas, area: Area, table: &Table, world: &World) {
        let look = canvas.look;
        let newest = world.scores.newest().map(|entry| &entry.replay);
        list::draw(
            canvas,
            area,
            table.entries.len(),
            Some(self.selected),
            |canvas, index, mut row, style| {
                let entry = &table.entries[index];
                // Matches are listed by date, and have no rank.
                let rank = (table.ranking != Ranking::Wins).then(|| (index + 1).to_string());
                canvas.right_aligned(row.cut_left(3), &rank.unwrap_or_default(), look.faint);
                row.cut_left(1);
                canvas.text(row.cut_left((row.width / 4).min(16)), &entry.details.name, style);
                canvas.right_aligned(
                    row.cut_left(14),
                    &words::result(table.ranking, &entry.result),
                    look.strong,
                );
                canvas.text(
                    row.cut_right(4),
                    if newest == Some(&entry.replay) { " new" } else { "" },
                    look.good.bold(),
                );
                canvas.right_aligned(
                    row.cut_right(8),
                    words::mark(&entry.details, &entry.result),
                    look.text,
                );
                if row.width >= 18 {
                    canvas.right_aligned(
                        row.cut_right(18),
                        &words::date(entry.details.date),
                        look.faint,
                    );
                }
                if row.width >= 10 {
                    canvas.right_aligned(
                        row,
                        &words::detail(table.ranking, &entry.result, &entry.details),
                        look.faint,
                    );
                }
            },
        );
    }
}

impl Screen for HighScores {
    fn handle(&mut self, input: &UserInput, world: &World) -> Request {
        let table = self.table.as_ref().and_then(|key| world.scores.table(key));
        match (input.nav(), table) {
            (Some(Nav::Back), _) => return Request::back(),
            (Some(nav @ (Nav::Confirm | Nav::Letter('b'))), Some(table)) => {
                let open = if nav == Nav::Confirm {
                    Destination::SavedReplay
                } else {
                    Destination::SavedReview
                };
                return table
                    .entries
                    .get(self.selected)
                    .map_or(Request::Nothing, |entry| Request::open(open(entry.replay.clone())));
            }
            (Some(nav @ (Nav::Left | Nav::Right | Nav::Next)), Some(table)) => {
                self.table =
                    Some(list::next_choice(&tables(world), &table, list::step_of(nav)).key.clone());
                self.selected = 0;
            }
            (Some(nav), Some(table)) => {
                self.selected = list::moved(self.selected, nav, table.entries.len())
            }
            _ => {}
        }
        Request::Nothing
    }

    fn draw(&self, canvas: &mut Canvas, world: &World) {
        let tables = tables(world);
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
            &world.table_title(&table.key, &table.title),
            index,
            tables.len(),
        );
        if table.ranking == Ranking::Wins {
            for (&strength, tally) in &table.matches {
                page::figure(
                    canvas,
                    &mut area.cut_top(1).inset(6, 0).cut_left(30),
                    &words::opponent(strength),
                    &tally.to_string(),
                );
            }
            area.cut_top(1);
        }
        self.draw_entries(canvas, area, table, world);
    }
}
