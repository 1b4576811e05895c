//! A finished game in figures.

use super::{OWN_SEAT, charts};
use crate::engine::{Goal, Leveling, Scoring};
use crate::ui::format;
use crate::ui::nav::destination::Finished;
use crate::ui::old::canvas::{Area, Canvas};
use crate::ui::old::page;
use crate::ui::old::summary::{TILE_ROWS, Tile, draw_tiles};
use crate::ui::old::tally::Splits;

/// The counts in two columns, and the rates under them.
const ROWS: i32 = 10;
const COUNT_ROWS: usize = 6;
const FIGURE_COLUMNS: i32 = 15;
const COLUMNS: i32 = 40;

fn rates(finished: &Finished) -> Vec<Tile> {
    let (replay, stats) = (&finished.saved.replay, &finished.stats[OWN_SEAT]);
    let pieces = replay.outcome().pieces;
    let mut rates = vec![
        Tile::new("PPS", format::pieces_per_second(pieces, replay.length()), "pieces a second"),
        Tile::new("KPP", format::ratio(stats.keys.into(), pieces.into()), "keys a piece"),
    ];
    if stats.judges_finesse() {
        rates.extend([
            Tile::new("Faults", stats.faults.to_string(), "pieces that wasted keys"),
            Tile::new(
                "Finesse",
                format::finesse(stats.faults, stats.judged),
                "pieces that wasted none",
            ),
        ]);
    }
    rates
}

/// Those of the game as a whole, and those of its clears.
fn counts(finished: &Finished) -> [Vec<(&'static str, String)>; 2] {
    let (replay, stats) = (&finished.saved.replay, &finished.stats[OWN_SEAT]);
    let (outcome, rules) = (replay.outcome(), replay.setup().rules());
    let game = [
        Some(("Time", outcome.frames.to_string())),
        (rules.scoring != Scoring::None).then(|| ("Score", format::grouped(outcome.score))),
        (rules.leveling != Leveling::Fixed).then(|| ("Level", outcome.level.to_string())),
        Some(("Lines", outcome.lines.to_string())),
        Some(("Pieces", outcome.pieces.to_string())),
        Some(("Best combo", stats.best_combo.to_string())),
    ];
    let is_modern = !rules.has_arcade_look();
    let rows = ["Singles", "Doubles", "Triples", "Tetrises"].into_iter().zip(stats.clears);
    let clears = rows
        .chain((rules.counts_spins() && is_modern).then_some(("T-spins", stats.spins)))
        .chain(is_modern.then_some(("Perfects", stats.perfect_clears)));
    [
        game.into_iter().flatten().collect(),
        clears.map(|(label, count)| (label, count.to_string())).collect(),
    ]
}

/// The rows that the figures would like. A section table has a heading and a row for the pace.
pub fn rows(finished: &Finished) -> i32 {
    let sections = finished.stats[OWN_SEAT].sections.rows(finished.saved.replay.length(), None);
    ROWS.max(sections.len() as i32 + 2)
}

pub fn draw(canvas: &mut Canvas, mut area: Area, finished: &Finished) {
    let (stats, replay) = (&finished.stats[OWN_SEAT], &finished.saved.replay);
    let has_tiles = area.width >= 84 && area.height >= rows(finished) + TILE_ROWS;
    if has_tiles {
        draw_tiles(canvas, area.cut_top(TILE_ROWS), &rates(finished));
    }
    let mut left = area.cut_left(COLUMNS);
    area.cut_left(if area.width > 44 { 4 } else { 2 });
    let mut top = left.cut_top(COUNT_ROWS as i32);
    for figures in counts(finished) {
        let mut column = top.cut_left(FIGURE_COLUMNS);
        top.cut_left(if has_tiles { 4 } else { 2 });
        figures.iter().for_each(|(label, value)| page::figure(canvas, &mut column, label, value));
    }
    for Tile { label, value, meaning } in rates(finished).into_iter().filter(|_| !has_tiles) {
        let mut row = left.cut_top(1);
        page::figure(canvas, &mut row.cut_left(FIGURE_COLUMNS), label, &value);
        row.cut_left(2);
        canvas.text(row, if row.width >= 23 { meaning } else { "" }, canvas.look.faint);
    }

    let Finished { pace, best, .. } = finished;
    let (goal, now) = (replay.setup().rules().goal, replay.outcome().frames);
    let splits = Splits { pace, best: best.as_ref(), stats, goal, now };
    let has_sections = !stats.sections.is_empty();
    let split_rows = match pace.splits(now, None).len() as i32 {
        _ if has_sections => rows(finished),
        0 => 0,
        splits => splits + 1,
    };
    let mut place = if left.height > split_rows {
        left.cut_bottom(left.height - 1)
    } else if area.width < 20 {
        Area::default()
    } else if has_sections {
        area.cut_top(split_rows)
    } else {
        area.cut_bottom(split_rows)
    };
    if !has_sections && split_rows > 0 {
        let unit = if matches!(goal, Goal::Time(_)) { "score by time" } else { "time by rows" };
        let rest = canvas.text(place.cut_top(1), "Splits  ", canvas.look.strong);
        canvas.text(rest, unit, canvas.look.faint);
    }
    splits.draw(canvas, place);
    charts::draw(canvas, area, finished);
}
