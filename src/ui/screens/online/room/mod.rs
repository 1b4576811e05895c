//! A room between matches: its `form` on the left, its `members` and `chat` on the right, and at
//! times a `popup` over them.

mod chat;
mod form;
mod lineup;
mod members;
mod more;
mod popup;

use crossterm::event::KeyCode::{Char, Enter, Esc, Left, Right};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use self::form::Item;
use self::members::Members;
use self::popup::{Popup, Purpose};
use super::invitation;
use super::keyed_cursor::KeyedCursor;
use super::typing::Typing;
use super::warm_up::warm_up;
use crate::bot;
use crate::online::{Client, MAX_WINS, RoomView, ToServer};
use crate::ui::connection::{Connection, Order};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::input::{Hint, KeyMap, Move, UserInput};
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::Request;
use crate::ui::widgets::{Cursor, Form, Page, Prose, page};

const FORM_WIDTH: u16 = 28;
const WIDE_FORM_WIDTH: u16 = 34;
/// The chat keeps this many rows, however many players there are.
const MIN_CHAT_ROWS: u16 = 3;
const FORFEIT: &str = "Press Esc again to forfeit the match and leave";
const FOR_THE_HOST: &str = "The room's host chooses that";

/// The page of someone who is in a room, and is not looking at its match.
#[derive(Default)]
pub struct RoomPage {
    cursor: KeyedCursor<Item>,
    /// Among the bot's opponents.
    bot: Cursor,
    popup: Option<Popup>,
}

/// What a key asks of this page.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    Turn(Move),
    Go,
    Chat,
    Copy,
    Leave,
}

impl RoomPage {
    /// For when the page is not shown. It comes back with the cursor on the way into a match.
    pub fn reset(&mut self) {
        self.cursor = KeyedCursor::default();
        self.popup = None;
    }

    /// Catches up with who has come and gone, and with who is the host.
    pub fn follow(&mut self, client: &Client) {
        self.cursor.follow(&form::items(client));
        self.popup.take_if(|popup| !popup.follow(client));
    }

    pub fn hints(&self, connection: &Connection) -> Vec<Hint> {
        self.popup
            .as_ref()
            .map_or_else(|| self.keys(connection).hints(), |it| it.hints(connection.client()))
    }

    pub fn handle(
        &mut self,
        input: &UserInput,
        connection: &Connection,
        typing: &mut Typing,
        context: &Context,
    ) -> Request {
        let client = connection.client();
        let Some(room) = &client.room else { return Request::Nothing };
        if let Some(popup) = self.popup.take() {
            let (next, request) = popup.handle(input, client, room);
            self.popup = next;
            return request;
        }
        match self.keys(connection).command(input) {
            Some(Command::Move(step)) => self.cursor.apply(step, &form::items(client)),
            Some(Command::Turn(step)) => return self.turn(step, client, room),
            Some(Command::Go) => return self.go(client, room, typing),
            Some(Command::Chat) => typing.begin_chat(),
            Some(Command::Copy) => return invitation::copy(connection),
            Some(Command::Leave)
                if client.match_in_play().is_some_and(|it| it.seat().is_some()) =>
            {
                return Request::on_second_press(FORFEIT.into(), context, || {
                    Order::LeaveRoom.into()
                });
            }
            Some(Command::Leave) => return Order::LeaveRoom.into(),
            None => {}
        }
        Request::Nothing
    }

    pub fn draw(
        &self,
        frame: &mut Frame,
        connection: &Connection,
        typing: &Typing,
        hints: Vec<Hint>,
        context: &Context,
    ) {
        let client = connection.client();
        let Some(room) = &client.room else { return };
        let title = title(client);
        let privacy = match room.code {
            Some(_) if room.kept => "private, kept",
            Some(_) => "private",
            None => "public",
        };
        let page = Page::new(&title, hints, context).remark(privacy).at_most(110, 28);
        let form_width = if page::is_big(frame.area()) { WIDE_FORM_WIDTH } else { FORM_WIDTH };
        let [left, right] = page.draw_split(frame, form_width, &room.name);
        self.draw_form(frame, left, client, room, context);

        let members = Members::new(client, room, &context.look);
        let member_rows = members.height().min(right.height.saturating_sub(MIN_CHAT_ROWS + 1));
        let line = invitation::line_to_room(connection, &context.look);
        let spare_rows = right.height.saturating_sub(member_rows + MIN_CHAT_ROWS + 1);
        let line_rows = Some(line.height(right.width)).filter(|&rows| rows <= spare_rows);
        let rows = [Length(member_rows), Fill(1), Length(line_rows.unwrap_or(0))];
        let [table, talk, friends] = right.layout(&Layout::vertical(rows));
        frame.render_widget(&line, friends);
        frame.render_widget(&members, table);
        // The smallest windows have no room for the chat, but a line that is typed must show.
        let talk = if talk.is_empty() { left.rows().next_back().unwrap_or(talk) } else { talk };
        if !right.is_empty() || typing.is_open() {
            chat::draw(frame, talk, client, typing, &context.look);
        }
        if let Some(popup) = &self.popup {
            popup.draw(frame, client, room, context);
        }
    }

    fn keys(&self, connection: &Connection) -> KeyMap<Command> {
        let client = connection.client();
        KeyMap::new()
            .rows("choose", Command::Move)
            .keys(
                [(Left, Command::Turn(Move::Previous)), (Right, Command::Turn(Move::Next))],
                "change",
            )
            .only_if(self.chosen().can_turn(client))
            .key(Enter, self.chosen().verb(), Command::Go)
            .key(Char('t'), "chat", Command::Chat)
            .key(Char('c'), "copy invitation", Command::Copy)
            .only_if(invitation::to_copy(connection).is_some())
            .key(Esc, "leave", Command::Leave)
    }

    fn chosen(&self) -> Item {
        self.cursor.chosen().copied().unwrap_or(Item::Go)
    }

    fn go(&mut self, client: &Client, room: &RoomView, typing: &mut Typing) -> Request {
        match self.chosen() {
            Item::Go => return go_to_match(client),
            Item::Mode | Item::Wins if !client.is_host() => return Request::say(FOR_THE_HOST),
            Item::Mode => self.popup = Some(Popup::modes(client, room)),
            Item::Wins | Item::Seat => return self.turn(Move::Next, client, room),
            Item::AddBot => {
                let strength = bot::opponents()[self.bot.index].strength;
                return Order::Send(ToServer::AddBot { strength }).into();
            }
            Item::Remove => self.popup = Some(Popup::members(Purpose::Removal, client)),
            Item::More => self.popup = Some(Popup::more(client)),
            Item::WarmUp => return warm_up(client),
            Item::Chat => typing.begin_chat(),
            Item::Replay => {
                if let Some(game) = &client.game {
                    // A match must not begin behind the replay.
                    let not_ready = Request::from(Order::Send(ToServer::Ready { ready: false }));
                    return not_ready.and(Request::open(Destination::Viewer(game.replay())));
                }
            }
        }
        Request::Nothing
    }

    fn turn(&mut self, step: Move, client: &Client, room: &RoomView) -> Request {
        match self.chosen() {
            Item::AddBot => self.bot.apply(step, bot::opponents().len()),
            Item::Seat => {
                let watch = client.own_view().is_some_and(|own| own.seated || own.queued);
                return Order::Send(ToServer::Watch { watch }).into();
            }
            Item::Wins => {
                let mut wins = Cursor::at(room.wins.saturating_sub(1).into());
                wins.apply(step, MAX_WINS.into());
                return Order::SetWins(wins.index as u8 + 1).into();
            }
            _ => {}
        }
        Request::Nothing
    }

    /// The form, a word on its chosen row, and how friends come.
    fn draw_form(
        &self,
        frame: &mut Frame,
        area: Rect,
        client: &Client,
        room: &RoomView,
        context: &Context,
    ) {
        let look = &context.look;
        let bot = &bot::opponents()[self.bot.index];
        let items = form::items(client);
        let invitation = invitation::code(room, look);
        let spare_rows = area.height.saturating_sub(items.len() as u16);
        let invitation_rows = invitation.height(area.width).min(spare_rows.max(2));
        let [fields, about, friends] = area.layout(&Layout::vertical([
            Length((items.len() as u16).min(area.height.saturating_sub(invitation_rows))),
            Fill(1),
            Length(invitation_rows),
        ]));
        let rows = items.iter().map(|item| item.field(client, room, bot)).collect();
        Form::new(rows, self.cursor.cursor(), context).draw(frame, fields);
        let words = Prose::new().gap().paragraph(self.chosen().about(room, bot), look.faint);
        if words.height(about.width) <= about.height {
            frame.render_widget(&words, about);
        }
        frame.render_widget(&invitation, friends);
    }
}

/// After a match, the title is the player's own place in it.
fn title(client: &Client) -> String {
    match client.game.as_ref().zip(client.member).and_then(|(game, own)| game.place_of(own)) {
        Some(1) => "You win".into(),
        Some(place) => format!("{} place", format::place(place)),
        None => "Room".into(),
    }
}

fn go_to_match(client: &Client) -> Request {
    let order = match client.own_view() {
        _ if client.match_in_play().is_some() => Order::ShowMatch(true),
        Some(own) if own.seated => Order::Send(ToServer::Ready { ready: !own.ready }),
        Some(own) if own.queued => return warm_up(client),
        _ => Order::Send(ToServer::Watch { watch: false }),
    };
    order.into()
}
