//! Totals, and each mode's results over time.

use std::collections::BTreeSet;

use crate::engine::{Mode, Ranking, Status};
use crate::replay::Origin;
use crate::store::{Listing, TableKey};
use crate::ui::canvas::{Area, Canvas};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::keyboard::Nav;
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::{Screen, UserInput};
use crate::ui::widgets::{chart, list, page};

pub struct Statistics {
    table: usize,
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
        Self { table: (0..tables.len()).max_by_key(|&index| fit(tables[index])).unwrap_or(0) }
    }
}

/// The player's own games, oldest first. A take-over would count its first part twice.
fn games(context: &Context) -> impl Iterator<Item = &Listing> {
    let is_own = |listing: &&Listing| {
        !matches!(
            listing.entry.details.origin,
            Origin::Bot | Origin::Sim | Origin::TakeOver | Origin::SharedKeyboard
        )
    };
    context.listings.iter().rev().filter(is_own).filter(|listing| !listing.is_false_start())
}

fn tables(context: &Context) -> Vec<&TableKey> {
    let mut keys: Vec<_> =
        games(context).map(|listing| &listing.key).collect::<BTreeSet<_>>().into_iter().collect();
    keys.sort_by_key(|key| context.place_in_menu(key));
    keys
}

/// A result as the height of a bar.
fn height(game: &Listing) -> f64 {
    let outcome = game.entry.result;
    match game.ranking {
        Ranking::Score => outcome.score as f64,
        Ranking::Time => outcome.frames.0.into(),
        Ranking::Grade => {
            f64::from(outcome.grade.map_or(0, |grade| grade.rank()))
                + f64::from(outcome.level) / 1000.0
        }
        Ranking::Level => outcome.level.into(),
        Ranking::Wins => f64::from(outcome.status == Status::Won),
        Ranking::Unranked => outcome.lines.into(),
    }
}

fn draw_totals<'a>(
    canvas: &mut Canvas,
    mut row: Area,
    label: &str,
    games: impl Iterator<Item = &'a Listing>,
) {
    let [count, frames, pieces, lines] = games.map(|game| game.entry.result).fold(
        [0; 4],
        |[count, frames, pieces, lines], result| {
            [
                count + 1,
                frames + u64::from(result.frames.0),
                pieces + u64::from(result.pieces),
                lines + u64::from(result.lines),
            ]
        },
    );
    let seconds = frames / 60;
    let time = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    let speed = format!("{} pps", format::ratio(pieces * 60, frames));
    let totals = [
        format::counted(count, "game"),
        time,
        format::counted(pieces, "piece"),
        format::counted(lines, "line"),
        speed,
    ];
    canvas.text(row.cut_left(11), label, canvas.look.faint);
    canvas.text(row, &totals.join(" · "), canvas.look.strong);
}

/// A bar for each game, or for the best of several when there are too many, and a line at the best so far.
fn draw_chart(canvas: &mut Canvas, mut area: Area, games: &[&Listing]) {
    let (look, ranking) = (canvas.look, games[0].ranking);
    let better = |a: &&Listing, b: &&Listing| ranking.compare(&a.entry.result, &b.entry.result);
    let tallest =
        games.iter().copied().max_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or(games[0]);
    let share = |game: &Listing| height(game) / height(tallest).max(f64::MIN_POSITIVE);

    let legend = area.cut_bottom(1);
    let top = if ranking == Ranking::Wins {
        canvas.centred(
            legend,
            "A tall bar is a match won, and a flat one a match lost.",
            look.faint,
        );
        "won".into()
    } else {
        format::result(ranking, &tallest.entry.result)
    };
    canvas.text(area.cut_left(top.len() as i32 + 1), &top, look.faint);
    let dates = area.cut_bottom(1);
    canvas.fill(area.cut_left(1), '│', look.frame);
    let rest = canvas.text(dates, &format::date(games[0].entry.details.date), look.faint);
    if let [_, .., latest] = games {
        canvas.right_aligned(rest, &format::date(latest.entry.details.date), look.faint);
    }

    let mut best: Option<&Listing> = None;
    for (column, range) in chart::columns(area, games.len()) {
        let part = || games[range.clone()].iter().copied();
        let Some(game) = part().min_by(better) else { continue };
        let record = part().filter(|game| game.entry.can_be_best(ranking)).min_by(better);
        let record = record.filter(|record| best.is_none_or(|best| better(record, &best).is_lt()));
        best = record.or(best);
        chart::bar(
            canvas,
            column,
            share(game),
            if record.is_some() { look.accent } else { look.faint },
        );
        if let Some(best) = best.filter(|_| record.is_none()) {
            let rows = (share(best) * f64::from(column.height)).ceil() as i32;
            // Where less is better, the line runs behind the taller bars.
            if share(game) * f64::from(column.height) <= f64::from(rows - 1) {
                canvas.fill(column.row(column.height - rows.max(1)), '─', look.accent);
            }
        }
    }
    if let Some(best) = best {
        let sense = if ranking == Ranking::Time { " Lower is better." } else { "" };
        let text = format!(
            "Bright bars and the line: the best so far, now {}.{sense}",
            format::result(ranking, &best.entry.result)
        );
        canvas.centred(legend, &text, look.faint);
    }
}

impl Screen for Statistics {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        match input.nav() {
            Some(Nav::Back) => return Request::back(),
            Some(nav @ (Nav::Left | Nav::Right | Nav::Next)) => {
                self.table = list::cycled(self.table, list::step_of(nav), tables(context).len())
            }
            _ => {}
        }
        Request::Nothing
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
        let mut area = page::draw(canvas, "Statistics", &[("←→", "mode"), ("esc", "back")]);
        let of_table: Vec<_> = games(context).filter(|listing| listing.key == *key).collect();
        page::tabs(
            canvas,
            &mut area,
            &context.table_title(key, &of_table[0].title),
            &format!("mode {} of {}", self.table + 1, tables.len()),
        );
        let mut area = area.inset(2, 0);
        draw_totals(canvas, area.cut_top(1), "This mode", of_table.iter().copied());
        draw_totals(canvas, area.cut_top(2), "All modes", games(context));

        let is_charted =
            |game: &&Listing| game.ranking == Ranking::Unranked || game.entry.ranks(game.ranking);
        let charted: Vec<_> = of_table.into_iter().filter(is_charted).collect();
        if charted.is_empty() {
            page::message(
                canvas,
                area,
                "No ranked result yet",
                "Play this mode to its end, and a chart begins here.",
            );
        } else {
            draw_chart(canvas, area, &charted);
        }
    }
}
