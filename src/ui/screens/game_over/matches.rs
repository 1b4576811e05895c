//! A match: round by round between two, and as standings among more.

use std::cmp::Reverse;

use super::{OWN_SEAT, charts, is_shared};
use crate::analysis::RoundFigures;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::format;
use crate::ui::nav::destination::Finished;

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
/// A table with room for a name and its first three figures, and the widest.
const TABLE_COLUMNS: (i32, i32) = (37, 76);

/// What all the figures need, beside a long name.
const ALL_COLUMNS: i32 = 63;

/// A row of the table.
struct Line {
    /// Of the round, or the place.
    number: Option<usize>,
    seat: usize,
    wins: u8,
    is_marked: bool,
    figures: RoundFigures,
}

/// Each seat's place: by its wins, and then by how it did in the last round. Equals share one.
fn places(finished: &Finished) -> Vec<usize> {
    let (round, wins) = (&finished.round, finished.round.wins());
    let key = |seat: usize| (Reverse(wins[seat]), round.place_of(seat).unwrap_or(1));
    let place = |seat| 1 + (0..wins.len()).filter(|&other| key(other) < key(seat)).count();
    (0..wins.len()).map(place).collect()
}

/// Whether it was a match, and the player alone came first.
pub fn is_won(finished: &Finished) -> bool {
    let places = places(finished);
    places.len() > 1 && places[OWN_SEAT] == 1 && places.iter().filter(|&&it| it == 1).count() == 1
}

/// In a race everyone who finishes has won their own game, so wins say nothing.
fn is_race(finished: &Finished) -> bool {
    finished.saved.replay.setup().rules().versus.is_none()
}

fn ordinal(place: usize) -> String {
    format!("{place}{}", ["st", "nd", "rd"].get(place - 1).unwrap_or(&"th"))
}

/// The figure that counts, and the same in words.
pub fn result(finished: &Finished) -> (String, String) {
    let name = |seat| format::player_name(finished.saved.replay.details(), seat);
    match finished.round.wins()[..] {
        [left, right] if is_shared(finished) => {
            (format!("{left}-{right}"), format!("{} {left} - {right} {}", name(0), name(1)))
        }
        [own, other] if !is_race(finished) => {
            (format!("{own}-{other}"), format!("{own} - {other} against {}", name(1)))
        }
        ref wins => {
            let place = ordinal(places(finished)[OWN_SEAT]);
            (place.to_uppercase(), format!("{place} of {}", wins.len()))
        }
    }
}

fn lines(finished: &Finished) -> Vec<Line> {
    let wins = finished.round.wins();
    if wins.len() <= 2 {
        let rounds = finished.rounds.iter().zip(1..);
        let lines = rounds.flat_map(|(seats, number)| {
            seats.iter().enumerate().map(move |(seat, result)| Line {
                number: (seat == 0).then_some(number),
                seat,
                wins: result.has_won.into(),
                is_marked: result.has_won,
                figures: result.figures,
            })
        });
        return lines.collect();
    }
    let line = |(seat, place)| Line {
        number: Some(place),
        seat,
        wins: wins[seat],
        is_marked: seat == OWN_SEAT,
        figures: total(finished.rounds.iter().filter_map(|round| Some(round.get(seat)?.figures))),
    };
    let mut lines: Vec<_> = places(finished).into_iter().enumerate().map(line).collect();
    lines.sort_by_key(|line| line.number);
    lines
}

fn total(rounds: impl Iterator<Item = RoundFigures>) -> RoundFigures {
    rounds.fold(RoundFigures::default(), |sum, round| RoundFigures {
        time: sum.time + round.time,
        pieces: sum.pieces + round.pieces,
        attack: sum.attack + round.attack,
        received: sum.received + round.received,
        cancelled: sum.cancelled + round.cancelled,
        dug: sum.dug + round.dug,
        chain: round.chain,
        longest_chain: sum.longest_chain.max(round.longest_chain),
    })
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
    let is_standings = finished.round.games().len() > 2;
    let legend_rows = i32::from(area.height > 4 && area.width >= LEGEND.len() as i32);
    let room = (area.height - 1 - legend_rows).max(2) as usize;
    let room = if is_standings { room } else { room / 2 * 2 };
    let most_tables = if is_standings { area.width / (TABLE_COLUMNS.0 + 1) } else { 1 };
    let tables = lines.len().div_ceil(room).min(most_tables.max(1) as usize);
    let first = (2 * scroll).min(lines.len().saturating_sub(tables * room));
    let shown = &lines[first..lines.len().min(first + tables * room)];
    let heading = match (shown.len() < lines.len(), is_standings) {
        (true, _) => "↑↓ more",
        (false, true) => "PLACE",
        (false, false) => "ROUND",
    };

    let (rows, pitch) = (shown.len().div_ceil(tables), area.width / tables as i32);
    let mut all = area.cut_top(rows as i32 + 1);
    for part in shown.chunks(rows) {
        let table = all.cut_left(pitch).centred((pitch - 1).min(TABLE_COLUMNS.1), all.height);
        draw_table(canvas, table, heading, part, finished);
    }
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
    for line in lines {
        let mut row = area.cut_top(1);
        let number = line.number.map(|number| number.to_string()).unwrap_or_default();
        canvas.text(row.cut_left(NUMBER_COLUMNS), &number, look.faint);
        let name = format::player_name(of.saved.replay.details(), line.seat);
        let style = if line.is_marked { look.accent } else { look.text };
        canvas.text(row.cut_left(name_columns), &name, style);
        let wins = match line.wins {
            _ if is_race(of) => String::new(),
            0 => String::new(),
            1 => "●".into(),
            wins => format!("{wins}●"),
        };
        canvas.right_aligned(row.cut_left(3), &wins, look.accent);
        cells(canvas, row, Some(&line.figures));
    }
}
