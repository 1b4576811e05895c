//! The lobby: the ways into a game, the public rooms, and who is on.

use crossterm::event::KeyCode::{Char, Enter, Esc};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Row;

use super::invitation;
use super::keyed_cursor::KeyedCursor;
use super::typing::Typing;
use crate::online::{Client, MAX_PLAYERS, RoomSummary, ToServer};
use crate::text::Label;
use crate::ui::connection::{Connection, Order};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::input::{Hint, KeyMap, Move, UserInput};
use crate::ui::look::Look;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::Request;
use crate::ui::widgets::{FigureList, Page, Picker, Prose, page, text};

const LIST_WIDTH: u16 = 35;
const WIDE_LIST_WIDTH: u16 = 46;
const FACTS_WIDTH: u16 = 32;
/// The rows for the explanation, so that what is under it does not move with the cursor.
const ABOUT_ROWS: u16 = 5;
const BEST_RATED: usize = 5;
const STOP_HOSTING: &str = "Press Esc again to stop hosting. That disconnects everyone.";

/// The page of someone who is in no room.
#[derive(Default)]
pub struct LobbyPage {
    cursor: KeyedCursor<Entry>,
}

/// A row of the lobby.
#[derive(Clone, PartialEq, Eq)]
enum Entry {
    QuickPlay,
    NewRoom,
    PrivateRoom,
    Code,
    Records,
    Room(Label),
}

/// The rows above the rooms.
const WAYS: [Entry; 5] =
    [Entry::QuickPlay, Entry::NewRoom, Entry::PrivateRoom, Entry::Code, Entry::Records];

/// What a key asks of this page.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    Go,
    Watch,
    Copy,
    Back,
}

impl Entry {
    fn title(&self) -> &str {
        match self {
            Self::QuickPlay => "Quick play",
            Self::NewRoom => "New room",
            Self::PrivateRoom => "Private room",
            Self::Code => "Enter a code",
            Self::Records => "High scores",
            Self::Room(name) => name,
        }
    }

    fn about(&self) -> &'static str {
        match self {
            Self::QuickPlay => "Play whoever is waiting. If nobody is, a bot stands in at once.",
            Self::NewRoom => {
                "Open a room that anyone may come into. You choose the mode, and can add bots."
            }
            Self::PrivateRoom => {
                "Open a room for those who have its code. Nobody else sees it, or the games played in it."
            }
            Self::Code => "Go to a friend's private room, with the code that they have given you.",
            Self::Records => "The ratings, and the best games and latest public matches to watch.",
            Self::Room(_) => "",
        }
    }
}

impl LobbyPage {
    pub fn follow(&mut self, client: &Client) {
        self.cursor.follow(&entries(client));
    }

    pub fn hints(&self, client: &Client) -> Vec<Hint> {
        self.keys(client).hints()
    }

    pub fn handle(
        &mut self,
        input: &UserInput,
        connection: &Connection,
        typing: &mut Typing,
        context: &Context,
    ) -> Request {
        let client = connection.client();
        match self.keys(client).command(input) {
            Some(Command::Move(step)) => self.cursor.apply(step, &entries(client)),
            Some(Command::Go) => return self.go(false, typing),
            Some(Command::Watch) => return self.go(true, typing),
            Some(Command::Copy) => return invitation::copy(connection),
            Some(Command::Back) if client.invitation.is_some() => {
                return Request::on_second_press(STOP_HOSTING.into(), context, Request::back);
            }
            Some(Command::Back) => return Request::back(),
            None => {}
        }
        Request::Nothing
    }

    pub fn draw(&self, frame: &mut Frame, client: &Client, hints: Vec<Hint>, context: &Context) {
        let look = &context.look;
        let ping = client.member.and_then(|member| client.pings.get(&member));
        let ping = ping.map(|&ping| format!(" · {}", format::ping(ping))).unwrap_or_default();
        let page = Page::new("Lobby", hints, context)
            .remark(format!("{}{ping}", with_rating(&client.name, client)))
            .at_most(104, 22);
        let list_width = if page::is_big(frame.area()) { WIDE_LIST_WIDTH } else { LIST_WIDTH };
        let [list, detail] = page.draw_split(frame, list_width, self.chosen().title());
        self.draw_list(frame, list, client, context);

        let invitation = client.invitation.as_ref().map(|it| invitation::in_full(it, look));
        let invitation = invitation.unwrap_or_default();
        let invitation_rows = invitation.height(detail.width);
        let rows = [Max(ABOUT_ROWS), Fill(1), Length(invitation_rows)];
        let [about, people, hosting] = detail.layout(&Layout::vertical(rows));
        match client.lobby.rooms.iter().find(|room| self.is_on(room)) {
            Some(room) => {
                let area = Rect { width: about.width.min(FACTS_WIDTH), ..about };
                frame.render_widget(&facts(room, look), area);
            }
            None => frame
                .render_widget(&Prose::new().paragraph(self.chosen().about(), look.text), about),
        }
        frame.render_widget(&who_is_on(client, look), people);
        frame.render_widget(&invitation, hosting);
    }

    fn keys(&self, client: &Client) -> KeyMap<Command> {
        let is_on_room = matches!(self.chosen(), Entry::Room(_));
        let is_hosting = client.invitation.is_some();
        KeyMap::new()
            .rows("choose", Command::Move)
            .key(Enter, if is_on_room { "join" } else { "go" }, Command::Go)
            .key(Char('w'), "watch", Command::Watch)
            .described("Go into the room without taking a seat")
            .only_if(is_on_room)
            .key(Char('c'), "copy the ssh line", Command::Copy)
            .only_if(is_hosting)
            .key(Esc, if is_hosting { "stop hosting" } else { "menu" }, Command::Back)
    }

    fn chosen(&self) -> &Entry {
        self.cursor.chosen().unwrap_or(&Entry::QuickPlay)
    }

    fn is_on(&self, room: &RoomSummary) -> bool {
        matches!(self.chosen(), Entry::Room(name) if *name == room.name)
    }

    fn go(&self, watch: bool, typing: &mut Typing) -> Request {
        let message = match self.chosen() {
            Entry::QuickPlay => ToServer::QuickPlay,
            Entry::NewRoom => ToServer::Open { private: false },
            Entry::PrivateRoom => ToServer::Open { private: true },
            Entry::Room(name) => ToServer::Join { room: name.clone(), mode: None, watch },
            Entry::Records => return Request::open(Destination::ServerRecords),
            Entry::Code => {
                typing.begin_code();
                return Request::Nothing;
            }
        };
        Order::Send(message).into()
    }

    fn draw_list(&self, frame: &mut Frame, area: Rect, client: &Client, context: &Context) {
        let look = &context.look;
        let rooms = &client.lobby.rooms;
        let mode_width = area.width / 4;
        let name_width = area.width.saturating_sub(mode_width + 9);
        let picker = Picker::new(self.cursor.cursor(), WAYS.len() + rooms.len(), context)
            .widths([Fill(1), Length(mode_width), Length(5)])
            .headings(vec![(WAYS.len(), "Public rooms")]);
        picker.draw(frame, area, |index| match index.checked_sub(WAYS.len()) {
            None => Row::new([WAYS[index].title().to_owned()]),
            Some(index) => {
                let room = &rooms[index];
                let style = if room.playing { look.faint } else { look.good };
                let seats = format!("{}/{MAX_PLAYERS}", room.players);
                Row::new([
                    Line::raw(text::shortened(&room.name, name_width)),
                    Line::styled(text::shortened(&room.title, mode_width), look.faint),
                    Line::from(Span::styled(seats, style)).right_aligned(),
                ])
            }
        });
        let [_, below] = area.layout(&Layout::vertical([Length(WAYS.len() as u16), Fill(1)]));
        if rooms.is_empty() && below.height > 3 {
            let advice = "Those that others open are listed here.";
            page::draw_message(frame, below, "No room is open", advice, look);
        }
    }
}

fn entries(client: &Client) -> Vec<Entry> {
    let rooms = client.lobby.rooms.iter().map(|room| Entry::Room(room.name.clone()));
    WAYS.into_iter().chain(rooms).collect()
}

fn facts<'a>(room: &RoomSummary, look: &'a Look) -> FigureList<'a> {
    let (state, style) =
        if room.playing { ("playing", look.strong) } else { ("waiting", look.good) };
    FigureList::new(look)
        .figure("Mode", &room.title)
        .figure("Players", format!("{} of {MAX_PLAYERS}", room.players))
        .figure("Watching", room.spectators)
        .styled_figure("Now", state, style)
}

fn who_is_on(client: &Client, look: &Look) -> Prose<'static> {
    let others = client.lobby.people.saturating_sub(1) as u64;
    let heading = match others {
        0 => "Nobody else is on".to_owned(),
        _ => format!("{} on", format::counted(others, "other")),
    };
    let names = client.lobby.names.iter().filter(|&name| *name != client.name);
    let names: Vec<_> = names.map(|name| with_rating(name, client)).collect();
    let mut words =
        Prose::new().paragraph(heading, look.faint).paragraph(names.join(", "), look.text);
    if !client.lobby.ratings.is_empty() {
        let best =
            client.lobby.ratings.iter().take(BEST_RATED).map(|it| with_rating(&it.name, client));
        let best = best.collect::<Vec<_>>().join(", ");
        words = words.gap().paragraph("Best rated", look.faint).paragraph(best, look.text);
    }
    words
}

fn with_rating(name: &Label, client: &Client) -> String {
    let standing = client.lobby.ratings.iter().find(|standing| standing.name == *name);
    match standing.and_then(|standing| standing.rating) {
        Some(rating) => format!("{name} ({rating})"),
        None => name.to_string(),
    }
}
