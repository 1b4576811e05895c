//! A match, round by round.

use std::cell::Cell;

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;
use ratatui::widgets::Table;

use super::charts;
use crate::analysis::RoundFigures;
use crate::ui::format;
use crate::ui::look::Look;
use crate::ui::nav::destination::Finished;
use crate::ui::widgets::{Column, Columns, Prose};

/// The rows of results for which the headline makes room.
const WANTED_ROWS: usize = 8;

/// A column of figures: its heading, what that stands for, and its value.
type Measure = (&'static str, &'static str, fn(&RoundFigures) -> String);

/// Those that do not fit are left out, from the end.
const MEASURES: [Measure; 8] = [
    ("TIME", "", |it| format::clock(it.time)),
    ("APM", "attack a minute", |it| format!("{:.1}", it.attack_per_minute())),
    ("PPS", "pieces a second", |it| format::pieces_per_second(it.pieces, it.time)),
    ("APP", "attack a piece", |it| format!("{:.2}", it.attack_per_piece())),
    ("VS", "attack and digging", |it| format!("{:.0}", it.versus_score())),
    ("B2B", "longest chain", |it| it.longest_chain.to_string()),
    ("RCVD", "rows received", |it| it.received.to_string()),
    ("CANC", "rows cancelled", |it| it.cancelled.to_string()),
];

/// The figure that counts, and the same in words.
pub fn result(finished: &Finished) -> (String, String) {
    let name = |seat| format::player_name(finished.saved.replay.details(), seat);
    let wins = finished.round.wins();
    let lineup = finished.saved.replay.setup().lineup();
    let rivals = (1..wins.len()).filter(|&seat| !lineup.are_allies(Finished::OWN_SEAT, seat));
    let rival = rivals.max_by_key(|&seat| wins[seat]).unwrap_or(Finished::OWN_SEAT);
    let own = wins[Finished::OWN_SEAT];
    let other = wins[rival];
    if finished.saved.replay.setup().is_local_race() {
        let ranking = finished.saved.replay.setup().mode().info().ranking;
        let standing = |seat: usize| format::standing(ranking, &finished.round.games()[seat]);
        let first = finished.round.winner().unwrap_or(Finished::OWN_SEAT);
        let second = if first == Finished::OWN_SEAT { rival } else { Finished::OWN_SEAT };
        let words = format!("{} beats {}'s {}", name(first), name(second), standing(second));
        let words =
            if finished.round.winner().is_some() { words } else { "Neither is ahead".into() };
        return (standing(first).to_uppercase(), words);
    }
    let words = if finished.is_duel() {
        format!("{} {own} - {other} {}", name(Finished::OWN_SEAT), name(rival))
    } else {
        format!("{own} - {other} against {}", name(rival))
    };
    (format!("{own}-{other}"), words)
}

fn row_count(finished: &Finished) -> usize {
    finished.rounds.iter().map(Vec::len).sum()
}

/// The rows that the table would like, with its heading and its legend.
pub fn height(finished: &Finished) -> u16 {
    row_count(finished).min(WANTED_ROWS) as u16 + 3
}

/// The table of a match, with a row for each seat in each round.
#[derive(Default)]
pub struct RoundTable {
    /// The first pair of rows in view. Only drawing knows how far it can go.
    offset: Cell<usize>,
}

impl RoundTable {
    pub fn scroll(&mut self, by: isize) {
        self.offset.set(self.offset.get().saturating_add_signed(by));
    }

    /// The table, what its headings mean, and charts of the last round if there is room.
    pub fn draw(&self, frame: &mut Frame, area: Rect, finished: &Finished, look: &Look) {
        let count = row_count(finished);
        let columns = Columns::fit(columns(finished, look), 0..count, area.width);
        let explained = MEASURES
            .iter()
            .filter(|(heading, meaning, _)| columns.has(heading) && !meaning.is_empty());

        let legend: Vec<_> =
            explained.map(|(heading, meaning, _)| format!("{heading}: {meaning}")).collect();
        let legend = Prose::new().paragraph(legend.join(", "), look.faint).centered();
        let legend_rows = Some(legend.height(area.width)).filter(|rows| rows + 5 <= area.height);
        let legend_rows = legend_rows.unwrap_or(0);

        let mut room = usize::from(area.height.saturating_sub(1 + legend_rows));
        let scrolls = count > room;
        if scrolls {
            room = (room.saturating_sub(1) / 2 * 2).max(2);
        }
        self.offset.set(self.offset.get().min(count.saturating_sub(room).div_ceil(2)));
        let first = 2 * self.offset.get();
        let shown = first..count.min(first + room);
        let [table_area, more, legend_area, _, below] = area.layout(&Layout::vertical([
            Length(shown.len() as u16 + 1),
            Length(scrolls.into()),
            Length(legend_rows),
            Length(1),
            Fill(1),
        ]));
        let table = Table::new(shown.map(|index| columns.row(index)), columns.widths())
            .header(columns.header().style(look.faint))
            .column_spacing(columns.spacing());
        frame.render_widget(table, table_area.centered_horizontally(Length(columns.width())));
        frame.render_widget(Span::styled("↑↓ more", look.accent).into_centered_line(), more);
        frame.render_widget(&legend, legend_area);
        charts::draw(frame, below, finished, look);
    }
}

fn columns<'a>(finished: &'a Finished, look: &'a Look) -> Vec<Column<'a>> {
    let seats = finished.round.games().len();
    let result = move |row: usize| &finished.rounds[row / seats][row % seats];
    let style = move |row| if result(row).has_won { look.accent } else { look.text };
    let mut columns = vec![
        Column::figure("ROUND", move |row| match row % seats {
            0 => Span::styled((row / seats + 1).to_string(), look.faint),
            _ => Span::default(),
        }),
        Column::text("PLAYER", move |row| {
            let name = format::player_name(finished.saved.replay.details(), row % seats);
            let mark = if result(row).has_won { " ●" } else { "" };
            Span::styled(format!("{name}{mark}"), style(row))
        }),
    ];
    let setup = finished.saved.replay.setup();
    if setup.is_local_race() {
        let figure = |heading, value: fn(&Finished, usize) -> String| {
            Column::figure(heading, move |row| {
                Span::styled(value(finished, row % seats), look.text)
            })
        };
        columns.remove(0);
        columns.push(figure("RESULT", |it, seat| {
            format::standing(it.saved.replay.setup().mode().info().ranking, &it.round.games()[seat])
        }));
        columns
            .push(figure("LINES", |it, seat| it.round.games()[seat].outcome().lines.to_string()));
        columns.push(
            figure("TETRISES", |it, seat| {
                format!("{}%", it.stats[seat].tetris_rate().unwrap_or(0))
            })
            .optional(1),
        );
    }
    let applies =
        |&(heading, ..): &Measure| !setup.is_local_race() || matches!(heading, "TIME" | "PPS");
    for (place, (heading, _, value)) in (1..).zip(MEASURES.into_iter().filter(applies)) {
        let cell = move |row| Span::styled(value(&result(row).figures), look.text);
        columns.push(Column::figure(heading, cell).optional(place));
    }
    columns
}
