//! The table of a room's standings, or of the server's ratings.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::online::StandingView;
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::widgets::{Column, Columns, Cursor, Picker};

pub fn draw(
    frame: &mut Frame,
    area: Rect,
    players: &[StandingView],
    cursor: &Cursor,
    context: &Context,
) {
    let look = &context.look;
    let picker = Picker::new(cursor, players.len(), context);
    let rating = |row: usize| players[row].rating.map(|it| it.to_string()).unwrap_or_default();
    let record = |row: usize| players[row].head_to_head.map(|[won, lost]| format!("{won}-{lost}"));
    let columns = vec![
        Column::figure("", |row| Span::styled(format::place(row + 1), look.faint)),
        Column::text("Player", |row| Span::raw(&*players[row].name)),
        Column::figure("Rating", |row| Span::styled(rating(row), look.strong)),
        Column::figure("Won", |row| Span::raw(players[row].wins.to_string())),
        Column::figure("Of", |row| Span::raw(players[row].matches.to_string())).optional(1),
        Column::figure("You v them", |row| Span::raw(record(row).unwrap_or_default())).optional(2),
    ];
    let columns = Columns::fit(columns, 0..players.len(), picker.row_width(area));
    let picker = picker.widths(columns.widths()).column_spacing(columns.spacing());
    picker.header(columns.header()).draw(frame, area, |row| columns.row(row));
}
