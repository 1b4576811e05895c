//! Who is in a room, and how they did in its last match.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{self, Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table, Widget};

use crate::online::{Client, MemberView, RoomView, SharedGame};
use crate::ui::format::{self, width_of};
use crate::ui::look::Look;
use crate::ui::widgets::text;

/// Columns are left out until the names have this much.
const MIN_NAME_WIDTH: u16 = 15;

/// A table of the seated players, under a line that says what the room is waiting for.
pub struct Members<'a> {
    client: &'a Client,
    room: &'a RoomView,
    look: &'a Look,
    /// The match that has been played last, unless another has begun.
    last: Option<&'a SharedGame>,
    /// In the order of their places.
    players: Vec<&'a MemberView>,
    spectators: Vec<&'a str>,
}

/// A column of figures, after the names.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Result,
    Won,
    Ping,
}

impl Column {
    fn header(self) -> &'static str {
        match self {
            Self::Result => "Result",
            Self::Won => "Won",
            Self::Ping => "Ping",
        }
    }

    fn width(self) -> u16 {
        match self {
            Self::Result => 8,
            Self::Won => 3,
            Self::Ping => 6,
        }
    }
}

impl<'a> Members<'a> {
    pub fn new(client: &'a Client, room: &'a RoomView, look: &'a Look) -> Self {
        let last = client.game.as_ref().filter(|game| game.places().is_some());
        let mut players: Vec<_> = room.members.iter().filter(|member| member.seated).collect();
        players
            .sort_by_key(|it| last.and_then(|game| game.place_of(it.member)).unwrap_or(usize::MAX));
        let spectators = room.members.iter().filter(|member| !member.seated);
        let spectators = spectators.map(|member| &*member.name).collect();
        Self { client, room, look, last, players, spectators }
    }

    /// With a gap under it.
    pub fn height(&self) -> u16 {
        3 + self.players.len() as u16 + u16::from(!self.spectators.is_empty())
    }

    fn status(&self) -> String {
        let seated = self.players.len();
        let unready: Vec<_> = self.players.iter().filter(|player| !player.ready).collect();
        match unready[..] {
            _ if self.room.playing => "A match is being played".into(),
            _ if seated < 2 => "Waiting for a second player".into(),
            [] => "Everyone is ready".into(),
            [last] if Some(last.member) == self.client.member => "Waiting for you".into(),
            [last] => format!("Waiting for {}", last.name),
            _ => format!("{} of {seated} are ready", seated - unready.len()),
        }
    }

    /// The columns that fit in `width`, and what they leave for the names.
    fn columns(&self, width: u16) -> (Vec<Column>, u16) {
        let mut columns = match self.last {
            Some(_) => vec![Column::Result, Column::Won, Column::Ping],
            None => vec![Column::Won, Column::Ping],
        };
        loop {
            let taken: u16 = columns.iter().map(|column| column.width() + 1).sum();
            let for_names = width.saturating_sub(taken);
            if for_names >= MIN_NAME_WIDTH + self.prefix_width() || columns.pop().is_none() {
                return (columns, for_names);
            }
        }
    }

    /// Of the mark for being ready and the place, which stand before a name.
    fn prefix_width(&self) -> u16 {
        if self.last.is_some() { 7 } else { 2 }
    }

    fn name(&self, player: &MemberView, width: u16) -> Line<'static> {
        let look = self.look;
        let mark = if player.ready {
            Span::styled("● ", look.good)
        } else {
            Span::styled("○ ", look.faint)
        };
        let mut line = Line::from(mark);
        if let Some(game) = self.last {
            let place = game.place_of(player.member).map(format::place).unwrap_or_default();
            line.push_span(Span::styled(format!("{place:5}"), look.strong));
        }
        let room = width.saturating_sub(self.prefix_width());
        let style = if Some(player.member) == self.client.member { look.accent } else { look.text };
        line.push_span(Span::styled(text::shortened(&player.name, room).into_owned(), style));
        if player.member == self.room.host && width_of(&player.name) + 5 <= room {
            line.push_span(Span::styled(" host", look.faint));
        }
        line
    }

    fn figure(&self, player: &MemberView, column: Column) -> Span<'static> {
        let look = self.look;
        let figure = match column {
            Column::Result => self.result(player).map(|result| Span::styled(result, look.strong)),
            Column::Won => {
                (player.wins > 0).then(|| Span::styled(player.wins.to_string(), look.good))
            }
            Column::Ping => {
                let ping = self.client.pings.get(&player.member);
                ping.map(|&ping| Span::styled(format::ping(ping), look.faint))
            }
        };
        figure.unwrap_or_default()
    }

    fn result(&self, player: &MemberView) -> Option<String> {
        let game = self.last?;
        let seat = game.seat_of(player.member)?;
        let live = &game.live;
        Some(match live.mode().rules().versus {
            Some(_) => format::wins(live.round().wins()[seat], live.setup().wins()),
            None => format::standing(live.mode().info().ranking, live.game(seat)),
        })
    }

    fn render_table(&self, area: Rect, buffer: &mut Buffer) {
        let (columns, name_width) = self.columns(area.width);
        let room = usize::from(area.height.saturating_sub(1));
        let shown = if self.players.len() > room { room.saturating_sub(1) } else { room };
        let mut rows = Vec::new();
        for player in self.players.iter().take(shown) {
            let figures =
                columns.iter().map(|&it| Line::from(self.figure(player, it)).right_aligned());
            rows.push(Row::new([self.name(player, name_width)].into_iter().chain(figures)));
        }
        if self.players.len() > shown {
            let more = format!("  and {} more", self.players.len() - shown);
            rows.push(Row::new([more]).style(self.look.faint));
        }
        let player = Line::raw(format!("{:1$}Player", "", self.prefix_width().into()));
        let headers = columns.iter().map(|column| Line::raw(column.header()).right_aligned());
        let header = Row::new([player].into_iter().chain(headers)).style(self.look.faint);
        let widths = columns.iter().map(|column| Length(column.width()));
        let widths: Vec<Constraint> = [Fill(1)].into_iter().chain(widths).collect();
        Table::new(rows, widths).header(header).render(area, buffer);
    }
}

impl Widget for &Members<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let watching_rows = u16::from(!self.spectators.is_empty() && area.height > 3);
        let table_rows =
            area.height.saturating_sub(1 + watching_rows).min(1 + self.players.len() as u16);
        let rows = [Length(1), Length(table_rows), Length(watching_rows)];
        let [status, table, watching] = area.layout(&Layout::vertical(rows));
        Line::styled(self.status(), self.look.accent).render(status, buffer);
        self.render_table(table, buffer);
        let spectators = format!("Watching: {}", self.spectators.join(", "));
        Line::styled(text::shortened(&spectators, area.width), self.look.faint)
            .render(watching, buffer);
    }
}
