//! A match, round by round.

use super::{OWN_SEAT, charts, is_shared};
use crate::analysis::RoundFigures;
use crate::ui::format;
use crate::ui::nav::destination::{Finished, RoundResult};
use crate::ui::old::canvas::{Area, Canvas};

type Column = (&'static str, i32, fn(&RoundFigures) -> String);

/// Each with its heading and its width. Those that do not fit are left out, from the end.
const COLUMNS: [Column; 8] = [
    ("TIME", 8, |figures| format::clock(figures.time)),
    ("APM", 6, |figures| format!("{:.1}", figures.attack_per_minute())),
    ("PPS", 5, |figures| format::pieces_per_second(figures.pieces, figures.time)),
    ("APP", 5, |figures| format!("{:.2}", figures.attack_per_piece())),
    ("VS", 4, |figures| format!("{:.0}", figures.versus_score())),
    ("B2B", 4, |figures| figures.longest_chain.to_string()),
    ("RCVD", 5, |figures| figures.received.to_string()),
    ("CANC", 5, |figures| figures.cancelled.to_string()),
];
const LEGEND: &str = "APM, APP: rows of attack a minute and a piece. PPS: pieces a second.";
const NUMBER_COLUMNS: i32 = 3;
const TABLE_COLUMNS: i32 = 76;
/// What all the figures need, beside a long name.
const ALL_COLUMNS: i32 = 63;

/// Whether it was a match, and the player won it.
pub fn is_won(finished: &Finished) -> bool {
    finished.round.games().len() > 1 && finished.round.winner() == Some(OWN_SEAT)
}

/// The figure that counts, and the same in words.
pub fn result(finished: &Finished) -> (String, String) {
    let name = |seat| format::player_name(finished.saved.replay.details(), seat);
    let wins = finished.round.wins();
    let rival = (1..wins.len()).max_by_key(|&seat| wins[seat]).unwrap_or(OWN_SEAT);
    let (own, other) = (wins[OWN_SEAT], wins[rival]);
    let words = match is_shared(finished) {
        true => format!("{} {own} - {other} {}", name(OWN_SEAT), name(rival)),
        false => format!("{own} - {other} against {}", name(rival)),
    };
    (format!("{own}-{other}"), words)
}

/// A row of the table: a round's number, a seat, and how it did.
type Line<'a> = (usize, usize, &'a RoundResult);

fn lines(finished: &Finished) -> Vec<Line<'_>> {
    let rounds = finished.rounds.iter().zip(1..);
    let lines = rounds.flat_map(|(seats, number)| {
        seats.iter().enumerate().map(move |(seat, result)| (number, seat, result))
    });
    lines.collect()
}

/// The rows that the table would like, with its heading and its legend.
pub fn rows(finished: &Finished) -> i32 {
    (lines(finished).len() as i32).min(8) + 2
}

/// The steps by which the table can be scrolled, two rows at a time.
pub fn steps(finished: &Finished) -> usize {
    lines(finished).len().div_ceil(2)
}

/// The table from the pair of rows at `scroll`, or as far down as still fills the room.
pub fn draw(canvas: &mut Canvas, mut area: Area, finished: &Finished, scroll: usize) {
    let (look, lines) = (canvas.look, lines(finished));
    let legend_rows = i32::from(area.height > 4 && area.width >= LEGEND.len() as i32);
    let room = (area.height - 1 - legend_rows).max(2) as usize / 2 * 2;
    let first = (2 * scroll).min(lines.len().saturating_sub(room));
    let shown = &lines[first..lines.len().min(first + room)];
    let heading = if shown.len() < lines.len() { "↑↓ more" } else { "ROUND" };

    let table = area.cut_top(shown.len() as i32 + 1);
    let table = table.centred((table.width - 1).min(TABLE_COLUMNS), table.height);
    draw_table(canvas, table, heading, shown, finished);
    canvas.centred(area.cut_top(legend_rows), LEGEND, look.faint);
    area.cut_top(1);
    charts::draw(canvas, area.centred(area.width - 2, area.height), finished);
}

fn draw_table(canvas: &mut Canvas, mut area: Area, title: &str, lines: &[Line], of: &Finished) {
    let look = canvas.look;
    let name_columns = if area.width < ALL_COLUMNS { 11 } else { 15 };
    let padding = (area.width - ALL_COLUMNS) / COLUMNS.len() as i32;
    let cells = |canvas: &mut Canvas, mut row: Area, figures: Option<&RoundFigures>| {
        for (heading, width, value) in COLUMNS {
            let cell = row.cut_left(width + padding.max(0));
            match figures {
                _ if cell.width < width => {}
                Some(figures) => canvas.right_aligned(cell, &value(figures), look.text),
                None => canvas.right_aligned(cell, heading, look.faint),
            }
        }
    };
    let mut row = area.cut_top(1);
    canvas.text(row.cut_left(NUMBER_COLUMNS + name_columns + 3), title, look.faint);
    cells(canvas, row, None);
    for &(number, seat, result) in lines {
        let mut row = area.cut_top(1);
        let number = if seat == 0 { number.to_string() } else { String::new() };
        canvas.text(row.cut_left(NUMBER_COLUMNS), &number, look.faint);
        let name = format::player_name(of.saved.replay.details(), seat);
        let (style, mark) = if result.has_won { (look.accent, "●") } else { (look.text, "") };
        canvas.text(row.cut_left(name_columns), &name, style);
        canvas.right_aligned(row.cut_left(3), mark, style);
        cells(canvas, row, Some(&result.figures));
    }
}
