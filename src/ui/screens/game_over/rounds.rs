//! A match round by round, with a row for each player.

use crate::ui::canvas::{Area, Canvas};
use crate::ui::format;
use crate::ui::nav::destination::{Finished, RoundResult};

type Column = (&'static str, i32, fn(&RoundResult) -> String);

/// Each with its heading and its width. Those that do not fit are left out, from the end.
const COLUMNS: [Column; 8] = [
    ("TIME", 7, |round| format::clock(round.figures.time)),
    ("APM", 6, |round| format!("{:.1}", round.figures.attack_per_minute())),
    ("APP", 5, |round| format!("{:.2}", round.figures.attack_per_piece())),
    ("PPS", 5, |round| format::pieces_per_second(round.figures.pieces, round.figures.time)),
    ("VS", 4, |round| format!("{:.0}", round.figures.versus_score())),
    ("B2B", 4, |round| round.figures.longest_chain.to_string()),
    ("RCVD", 5, |round| round.figures.received.to_string()),
    ("CANC", 5, |round| round.figures.cancelled.to_string()),
];
const NUMBER_COLUMNS: i32 = 3;
const NAME_COLUMNS: i32 = 10;

/// The rounds that fit `area`, up to the one that is `back` before the last.
pub fn draw(canvas: &mut Canvas, mut area: Area, finished: &Finished, back: usize) {
    let look = canvas.look;
    let seats = finished.stats.len() as i32;
    let fitting = ((area.height - 2) / seats).max(1) as usize;
    let end = finished.rounds.len().saturating_sub(back).max(fitting).min(finished.rounds.len());
    let first = end.saturating_sub(fitting);
    let cells = |canvas: &mut Canvas, mut row: Area, round: Option<&RoundResult>| {
        for (heading, width, value) in COLUMNS {
            let cell = row.cut_left(width);
            match round {
                _ if cell.width < width => {}
                Some(round) => canvas.right_aligned(cell, &value(round), look.text),
                None => canvas.right_aligned(cell, heading, look.faint),
            }
        }
    };

    let mut row = area.cut_top(1);
    let more = if fitting < finished.rounds.len() { "←→ rounds" } else { "ROUND" };
    canvas.text(row.cut_left(NUMBER_COLUMNS + NAME_COLUMNS), more, look.faint);
    cells(canvas, row, None);
    for (number, seats) in finished.rounds.iter().enumerate().take(end).skip(first) {
        for (seat, round) in seats.iter().enumerate() {
            let mut row = area.cut_top(1);
            let number = if seat == 0 { (number + 1).to_string() } else { String::new() };
            canvas.text(row.cut_left(NUMBER_COLUMNS - 1), &number, look.faint);
            canvas.text(row.cut_left(1), if round.has_won { "●" } else { "" }, look.accent);
            let name = format::player_name(finished.saved.replay.details(), seat);
            let style = if round.has_won { look.accent } else { look.text };
            canvas.text(row.cut_left(NAME_COLUMNS), &format!(" {name}"), style);
            cells(canvas, row, Some(round));
        }
    }
}
