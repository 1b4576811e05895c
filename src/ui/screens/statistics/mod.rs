//! Totals, and each mode's results over time.

mod chart;

use std::collections::BTreeSet;

use self::chart::Measure;
use crate::engine::{Mode, Ranking};
use crate::replay::Origin;
use crate::store::{Listing, TableKey};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::nav::request::Request;
use crate::ui::old::canvas::{Area, Canvas};
use crate::ui::old::keyboard::Nav;
use crate::ui::old::screen::{Needs, Screen, UserInput};
use crate::ui::old::summary::{self, Tile};
use crate::ui::old::{list, mouse, page};

pub struct Statistics {
    table: usize,
    measure: Measure,
}

impl Statistics {
    /// Opens on `mode`, under any rotation system if not under its own, or else on the latest game.
    pub fn new(mode: &Mode, context: &Context) -> Self {
        let (tables, wanted) = (tables(context), TableKey::of(mode));
        let latest = games(context).last().map(|listing| &listing.key);
        let fit = |key: &TableKey| {
            (
                *key == wanted,
                context.place_in_menu(key) == context.place_in_menu(&wanted),
                Some(key) == latest,
            )
        };
        Self {
            table: (0..tables.len()).max_by_key(|&index| fit(tables[index])).unwrap_or(0),
            measure: Measure::Result,
        }
    }
}

/// The player's own games, oldest first. A take-over would count its first part twice.
fn games(context: &Context) -> impl Iterator<Item = &Listing> {
    let is_own = |listing: &&Listing| {
        !matches!(
            listing.entry.details.origin,
            Origin::Bot
                | Origin::Sim
                | Origin::TakeOver
                | Origin::SharedKeyboard
                | Origin::AgainstProgram
                | Origin::Imported
        )
    };
    context.listings.iter().rev().filter(is_own).filter(|listing| !listing.is_false_start)
}

fn tables(context: &Context) -> Vec<&TableKey> {
    let mut keys: Vec<_> =
        games(context).map(|listing| &listing.key).collect::<BTreeSet<_>>().into_iter().collect();
    keys.sort_by_key(|key| context.place_in_menu(key));
    keys
}

fn totals<'a>(games: impl Iterator<Item = &'a Listing>) -> [Tile; 5] {
    let [count, frames, pieces, lines] = games.fold([0; 4], |totals: [u64; 4], game| {
        let result = game.entry.result;
        let own = [1, game.length.0, result.pieces, result.lines];
        std::array::from_fn(|index| totals[index] + u64::from(own[index]))
    });
    let seconds = frames / 60;
    let time = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    [
        Tile::new(if count == 1 { "game" } else { "games" }, format::grouped(count), ""),
        Tile::new("played", time, ""),
        Tile::new(if pieces == 1 { "piece" } else { "pieces" }, format::grouped(pieces), ""),
        Tile::new(if lines == 1 { "line" } else { "lines" }, format::grouped(lines), ""),
        Tile::new("pps", format::ratio(pieces * 60, frames), ""),
    ]
}

fn draw_totals(canvas: &mut Canvas, mut row: Area, label: &str, totals: [Tile; 5]) {
    let totals = totals.map(|total| format!("{} {}", total.value, total.label));
    canvas.text(row.cut_left(10), label, canvas.look.faint);
    canvas.text(row, &totals.join(" · "), canvas.look.strong);
}

impl Screen for Statistics {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        match mouse::read(input, self, context).nav() {
            Some(Nav::Back) => return Request::back(),
            Some(nav @ (Nav::Left | Nav::Right | Nav::Next)) => {
                self.table = list::cycled(self.table, list::step_of(nav), tables(context).len())
            }
            Some(nav @ (Nav::Up | Nav::Down)) => {
                self.measure = list::next_choice(
                    &Measure::ALL,
                    &self.measure,
                    if nav == Nav::Up { -1 } else { 1 },
                )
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
        let Some(&key) = tables.get(self.table) else {
            return page::empty(
                canvas,
                "Statistics",
                "Nothing to count yet",
                "Play a few games, and your progress shows here.",
            );
        };
        let mut area = page::draw(
            canvas,
            "Statistics",
            &[("←→", "mode"), ("↑↓", "result, speed or finesse"), ("esc", "back")],
        );
        let of_table: Vec<_> = games(context).filter(|listing| listing.key == *key).collect();
        page::tabs(
            canvas,
            &mut area,
            &context.table_title(key, &of_table[0].title),
            &format!("mode {} of {}", self.table + 1, tables.len()),
        );
        let mut area = area.inset(2, 0);
        let own_totals = totals(of_table.iter().copied());
        if page::is_big(canvas.area()) {
            summary::draw_tiles(canvas, area.cut_top(summary::TILE_ROWS - 1), &own_totals);
        } else {
            draw_totals(canvas, area.cut_top(1), "This mode", own_totals);
        }
        draw_totals(canvas, area.cut_top(2), "All modes", totals(games(context)));

        let is_charted =
            |game: &&Listing| game.ranking == Ranking::Unranked || game.entry.ranks(game.ranking);
        let charted: Vec<_> = of_table.into_iter().filter(is_charted).collect();
        // A tall window has the other two measures under the chosen one.
        if area.height >= 32 && !charted.is_empty() {
            let mut below = area.cut_bottom(area.height * 2 / 5);
            area.cut_bottom(1);
            for other in Measure::ALL.into_iter().filter(|&other| other != self.measure) {
                chart::draw(canvas, below.cut_left(area.width / 2 - 2), &charted, other);
                below.cut_left(4);
            }
        }
        chart::draw(canvas, area, &charted, self.measure);
    }
}
