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
const MIN_NAME_WIDTH: u16 = 12;

/// A table of the players, under a line that says what the room is waiting for.
pub struct Members<'a> {
    client: &'a Client,
    room: &'a RoomView,
    look: &'a Look,
    /// The match that has been played last, unless another has begun.
    last: Option<&'a SharedGame>,
    /// Those of that match in the order of their places, and then whoever else has a seat.
    players: Vec<Player<'a>>,
    /// Who is in the queue, and who watches.
    others: Vec<String>,
}

/// A row of the table.
struct Player<'a> {
    name: &'a str,
    /// In the last match.
    seat: Option<usize>,
    /// `None` once they have left the room.
    member: Option<&'a MemberView>,
}

/// A column of figures, after the names.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Result,
    Apm,
    Pps,
    Vs,
    Knockouts,
    Won,
    Ping,
}

impl Column {
    fn header(self) -> &'static str {
        match self {
            Self::Result => "Result",
            Self::Apm => "APM",
            Self::Pps => "PPS",
            Self::Vs => "VS",
            Self::Knockouts => "KO",
            Self::Won => "Won",
            Self::Ping => "Ping",
        }
    }

    fn width(self) -> u16 {
        match self {
            Self::Result => 8,
            Self::Ping => 6,
            Self::Pps => 4,
            Self::Apm | Self::Vs | Self::Won => 3,
            Self::Knockouts => 2,
        }
    }
}

impl<'a> Members<'a> {
    pub fn new(client: &'a Client, room: &'a RoomView, look: &'a Look) -> Self {
        let last = client.game.as_ref().filter(|game| game.places().is_some());
        let seat_of = |member: &MemberView| last?.seat_of(member.member);
        let seats = last.iter().flat_map(|game| game.live.seats().iter().enumerate());
        let mut players = Vec::from_iter(seats.map(|(index, seat)| Player {
            name: seat.name(),
            seat: Some(index),
            member: room.members.iter().find(|member| seat_of(member) == Some(index)),
        }));
        players.sort_by_key(|player| Some(last?.places()?[player.seat?]));
        let newcomers = room.members.iter().filter(|it| it.seated && seat_of(it).is_none());
        players.extend(newcomers.map(|it| Player { name: &it.name, seat: None, member: Some(it) }));

        let list = |heading, queued| {
            let members = room.members.iter().filter(|it| !it.seated && it.queued == queued);
            let names: Vec<_> = members.map(|member| &*member.name).collect();
            (!names.is_empty()).then(|| format!("{heading}: {}", names.join(", ")))
        };
        let others = list("Next", true).into_iter().chain(list("Watching", false)).collect();
        Self { client, room, look, last, players, others }
    }

    /// With a gap under it.
    pub fn height(&self) -> u16 {
        (3 + self.players.len() + self.others.len()) as u16
    }

    fn status(&self) -> String {
        let seated: Vec<_> = self.room.members.iter().filter(|member| member.seated).collect();
        let unready: Vec<_> = seated.iter().filter(|it| !it.ready || it.cut_off).collect();
        let is_one_team = seated
            .iter()
            .all(|it| it.footing.team.is_some() && it.footing.team == seated[0].footing.team);
        match unready[..] {
            _ if self.room.playing => "A match is being played".into(),
            _ if seated.len() < 2 => "Waiting for a second player".into(),
            _ if is_one_team && !self.room.winner_stays => "Waiting for a second team".into(),
            [] => "Everyone is ready".into(),
            [last] if Some(last.member) == self.client.member => "Waiting for you".into(),
            [last] => format!("Waiting for {}", last.name),
            _ => format!("{} of {} are ready", seated.len() - unready.len(), seated.len()),
        }
    }

    /// The columns that fit in `width`, and what they leave for the names.
    fn columns(&self, width: u16) -> (Vec<Column>, u16) {
        use Column::*;
        let (mut columns, least_needed): (_, &[_]) = match self.last {
            None => (vec![Won, Ping], &[Ping, Won]),
            Some(game) if game.streams().is_race() => {
                (vec![Result, Pps, Won, Ping], &[Ping, Pps, Won])
            }
            Some(_) => (
                vec![Result, Apm, Pps, Vs, Knockouts, Won, Ping],
                &[Ping, Result, Vs, Pps, Knockouts, Apm],
            ),
        };
        let for_names = |columns: &[Column]| {
            width.saturating_sub(columns.iter().map(|column| column.width() + 1).sum())
        };
        for spare in least_needed {
            if for_names(&columns) < MIN_NAME_WIDTH + self.prefix_width() {
                columns.retain(|column| column != spare);
            }
        }
        let for_names = for_names(&columns);
        (columns, for_names)
    }

    /// Of the mark for being ready and the place, which stand before a name.
    fn prefix_width(&self) -> u16 {
        if self.last.is_some() { 7 } else { 2 }
    }

    fn name(&self, player: &Player, width: u16) -> Line<'static> {
        let look = self.look;
        let mut line = Line::from(match player.member.filter(|member| member.seated) {
            Some(member) if member.ready => Span::styled("● ", look.good),
            Some(_) => Span::styled("○ ", look.faint),
            None => Span::raw("  "),
        });
        if let Some(places) = self.last.and_then(SharedGame::places) {
            let place = player.seat.map(|seat| format::place(places[seat])).unwrap_or_default();
            line.push_span(Span::styled(format!("{place:5}"), look.strong));
        }
        let (style, tags) = match player.member {
            None => (look.faint, vec![Span::styled("left", look.faint)]),
            Some(member) => {
                let is_own = Some(member.member) == self.client.member;
                (if is_own { look.accent } else { look.text }, self.tags(member))
            }
        };
        // The first tag says more than the end of a long name does.
        let mut room = width.saturating_sub(self.prefix_width());
        let is_urgent =
            player.member.is_some_and(|it| it.cut_off || it.footing != Default::default());
        let kept = tags.first().filter(|_| is_urgent).map_or(0, |tag| width_of(&tag.content) + 1);
        let name =
            text::shortened(player.name, room.saturating_sub(kept).max(room.min(4))).into_owned();
        room -= width_of(&name).min(room);
        line.push_span(Span::styled(name, style));
        for tag in tags {
            if let Some(left) = room.checked_sub(width_of(&tag.content) + 1) {
                room = left;
                line.extend([Span::raw(" "), tag]);
            }
        }
        line
    }

    fn tags(&self, member: &MemberView) -> Vec<Span<'static>> {
        let footing = Some(format::footing(&member.footing)).filter(|it| !it.is_empty());
        let tags = [
            member.cut_off.then(|| Span::styled(format::NO_LINE, self.look.bad)),
            footing.map(|footing| Span::styled(footing, self.look.good)),
            (member.member == self.room.host).then(|| Span::styled("host", self.look.faint)),
        ];
        tags.into_iter().flatten().collect()
    }

    fn figure(&self, player: &Player, column: Column) -> Option<Span<'static>> {
        let look = self.look;
        let played = self.last.zip(player.seat);
        let totals = played.map(|(game, seat)| game.totals[seat]);
        let (text, style) = match column {
            Column::Result => (played.map(result)?, look.strong),
            Column::Apm => (format!("{:.0}", totals?.attack_per_minute()), look.text),
            Column::Pps => (format!("{:.2}", totals?.pieces_per_second()), look.text),
            Column::Vs => (format!("{:.0}", totals?.versus_score()), look.text),
            Column::Knockouts => (self.last?.knockouts.get(player.seat?)?.to_string(), look.text),
            Column::Won => (player.member.filter(|it| it.wins > 0)?.wins.to_string(), look.good),
            Column::Ping => {
                (format::ping(*self.client.pings.get(&player.member?.member)?), look.faint)
            }
        };
        Some(Span::styled(text, style))
    }

    fn render_table(&self, area: Rect, buffer: &mut Buffer) {
        let (columns, name_width) = self.columns(area.width);
        let room = usize::from(area.height.saturating_sub(1));
        let shown = if self.players.len() > room { room.saturating_sub(1) } else { room };
        let mut rows = Vec::new();
        for player in self.players.iter().take(shown) {
            let figures = columns.iter().map(|&it| self.figure(player, it).unwrap_or_default());
            let figures = figures.map(Span::into_right_aligned_line);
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

fn result((game, seat): (&SharedGame, usize)) -> String {
    let live = &game.live;
    match live.mode().rules().versus {
        Some(_) => format::wins(live.round().wins()[seat], live.setup().wins()),
        None => format::standing(live.mode().info().ranking, live.game(seat)),
    }
}

impl Widget for &Members<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let other_rows = (self.others.len() as u16).min(area.height.saturating_sub(3));
        let table_rows =
            area.height.saturating_sub(1 + other_rows).min(1 + self.players.len() as u16);
        let rows = [Length(1), Length(table_rows), Length(other_rows)];
        let [status, table, others] = area.layout(&Layout::vertical(rows));
        match self.client.is_cut_off {
            true => Line::styled("No answer from the server. Trying again…", self.look.bad)
                .render(status, buffer),
            false => Line::styled(self.status(), self.look.accent).render(status, buffer),
        }
        self.render_table(table, buffer);
        for (names, row) in self.others.iter().zip(others.rows()) {
            Line::styled(text::shortened(names, area.width), self.look.faint).render(row, buffer);
        }
    }
}
