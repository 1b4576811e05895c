//! The lists that a room's host chooses from, and the question before someone is removed.

use crossterm::event::KeyCode::{Enter, Esc};
use ratatui::Frame;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::widgets::Row;

use crate::online::{Client, MemberId, MemberView, RoomView, ToServer};
use crate::ui::connection::Order;
use crate::ui::context::Context;
use crate::ui::input::{Hint, KeyMap, Move, UserInput};
use crate::ui::nav::request::Request;
use crate::ui::screens::online::keyed_cursor::KeyedCursor;
use crate::ui::widgets::{Cursor, Dialog, Picker, dialog};

const LIST_WIDTH: u16 = 30;

/// A box over the room.
pub enum Popup {
    Modes(Cursor),
    Members(KeyedCursor<MemberId>),
    Removal(MemberId),
}

/// What a key asks of a list.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    Choose,
    Close,
}

fn list_keys() -> KeyMap<Command> {
    KeyMap::new().rows("choose", Command::Move).key(Enter, "take it", Command::Choose).key(
        Esc,
        "cancel",
        Command::Close,
    )
}

fn question_keys() -> KeyMap<bool> {
    dialog::question_keys("remove")
}

impl Popup {
    pub fn modes(client: &Client, room: &RoomView) -> Self {
        Self::Modes(Cursor::at(client.modes.iter().position(|it| *it == room.mode).unwrap_or(0)))
    }

    pub fn members(client: &Client) -> Self {
        let mut cursor = KeyedCursor::default();
        cursor.follow(&other_ids(client));
        Self::Members(cursor)
    }

    /// Catches up with the room. Returns whether there is still something to choose.
    pub fn follow(&mut self, client: &Client) -> bool {
        let others = other_ids(client);
        let applies = match self {
            Self::Modes(_) => true,
            Self::Members(cursor) => {
                cursor.follow(&others);
                !others.is_empty()
            }
            Self::Removal(member) => others.contains(member),
        };
        applies && client.is_host()
    }

    pub fn hints(&self) -> Vec<Hint> {
        if let Self::Removal(_) = self { question_keys().hints() } else { list_keys().hints() }
    }

    /// It may close, or give way to the question.
    pub fn handle(
        popup: &mut Option<Self>,
        input: &UserInput,
        client: &Client,
        room: &RoomView,
    ) -> Request {
        let command = match popup {
            Some(Self::Removal(_)) => question_keys()
                .command(input)
                .map(|yes| if yes { Command::Choose } else { Command::Close }),
            _ => list_keys().command(input),
        };
        match (command, &mut *popup) {
            (Some(Command::Move(step)), Some(Self::Modes(cursor))) => {
                cursor.apply(step, client.modes.len());
            }
            (Some(Command::Move(step)), Some(Self::Members(cursor))) => {
                cursor.apply(step, &other_ids(client));
            }
            (Some(Command::Choose), Some(Self::Members(cursor))) => {
                *popup = cursor.chosen().copied().map(Self::Removal);
            }
            (Some(Command::Choose), _) => {
                let message = popup.take().and_then(|popup| popup.message(client, room));
                return message.map_or(Request::Nothing, |message| Order::Send(message).into());
            }
            (Some(Command::Close), _) => *popup = None,
            _ => {}
        }
        Request::Nothing
    }

    pub fn draw(&self, frame: &mut Frame, client: &Client, context: &Context) {
        match self {
            Self::Modes(cursor) => {
                let modes = &client.modes;
                let first_of = |is_race| modes.iter().position(|mode| mode.race == is_race);
                let headings = [(first_of(false), "Battles"), (first_of(true), "Races")];
                let headings =
                    headings.into_iter().filter_map(|(at, heading)| Some((at?, heading)));
                let area = draw_box(frame, "Mode", modes.len() + 3, context);
                Picker::new(cursor, modes.len(), context).headings(headings.collect()).draw(
                    frame,
                    area,
                    |index| Row::new([&*modes[index].title]),
                );
            }
            Self::Members(cursor) => {
                let others: Vec<_> = others(client).collect();
                let area = draw_box(frame, "Remove whom?", others.len(), context);
                Picker::new(cursor.cursor(), others.len(), context)
                    .draw(frame, area, |index| Row::new([&*others[index].name]));
            }
            Self::Removal(member) => {
                if let Some(member) = others(client).find(|other| other.member == *member) {
                    let question = format!("Remove {} from the room?", member.name);
                    dialog::draw_question(frame, &question, &self.hints(), context);
                }
            }
        }
    }

    /// What carries out the choice. To choose the room's own mode again changes nothing.
    fn message(self, client: &Client, room: &RoomView) -> Option<ToServer> {
        match self {
            Self::Modes(cursor) => {
                let mode = client.modes.get(cursor.index).filter(|&mode| *mode != room.mode)?;
                Some(ToServer::Configure { mode: mode.name.clone(), wins: room.wins })
            }
            Self::Members(_) => None,
            Self::Removal(member) => Some(ToServer::Remove { member }),
        }
    }
}

/// It keeps clear of the footer, which has its keys. Returns its inside.
fn draw_box(frame: &mut Frame, title: &str, rows: usize, context: &Context) -> Rect {
    let within = frame.area().inner(Margin::new(0, 2));
    let rows = rows.min(within.height.into()) as u16;
    Dialog::new(title, Size::new(LIST_WIDTH, rows), context).draw(frame, within)
}

fn others(client: &Client) -> impl Iterator<Item = &MemberView> {
    let members = client.room.iter().flat_map(|room| &room.members);
    members.filter(|member| Some(member.member) != client.member)
}

fn other_ids(client: &Client) -> Vec<MemberId> {
    others(client).map(|member| member.member).collect()
}
