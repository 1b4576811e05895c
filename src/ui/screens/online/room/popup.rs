//! The boxes that open over a room: lists to choose from, and questions before what cannot be undone.

use crossterm::event::KeyCode::{Enter, Esc};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};
use ratatui::widgets::Row;

use super::lineup::LineupBox;
use super::more::{self, Extra};
use crate::online::{Client, MemberId, MemberView, RoomView, ToServer};
use crate::ui::connection::Order;
use crate::ui::context::Context;
use crate::ui::input::{Hint, KeyMap, Move, UserInput};
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::Request;
use crate::ui::screens::online::keyed_cursor::KeyedCursor;
use crate::ui::widgets::{Cursor, Dialog, Picker, Prose, dialog};

const LIST_WIDTH: u16 = 30;
const MORE_WIDTH: u16 = 38;

/// A box over the room.
pub enum Popup {
    Modes(Cursor),
    Members(Purpose, KeyedCursor<MemberId>),
    More(KeyedCursor<Extra>),
    Lineup(LineupBox),
    Question(Question),
}

/// What a member is chosen for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Removal,
    Hosting,
}

/// What the host is asked before it is done.
#[derive(Clone, Copy)]
pub enum Question {
    Remove(MemberId),
    Abort,
    StopKeeping,
}

/// What a key asks of a list.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    Choose,
    Close,
}

fn list_keys() -> KeyMap<Command> {
    let keys = KeyMap::new().rows("choose", Command::Move).key(Enter, "take it", Command::Choose);
    keys.key(Esc, "cancel", Command::Close)
}

impl Question {
    fn keys(self) -> KeyMap<bool> {
        dialog::question_keys(match self {
            Self::Remove(_) => "remove",
            Self::Abort => "abort",
            Self::StopKeeping => "delete",
        })
    }

    /// `None` once there is nothing left to ask.
    fn text(self, room: &RoomView) -> Option<String> {
        match self {
            Self::Remove(id) => {
                let member = room.members.iter().find(|member| member.member == id)?;
                Some(format!("Remove {} from the room?", member.name))
            }
            Self::Abort if !room.playing => None,
            Self::Abort if room.code.is_some() => Some("End this match with no result?".into()),
            Self::Abort => Some("End this match? If you are in it, it counts as your loss.".into()),
            Self::StopKeeping => Some("Delete this room's standings and matches?".into()),
        }
    }

    fn message(self) -> ToServer {
        match self {
            Self::Remove(member) => ToServer::Remove { member },
            Self::Abort => ToServer::Abort,
            Self::StopKeeping => ToServer::Keep { on: false },
        }
    }
}

impl Popup {
    pub fn modes(client: &Client, room: &RoomView) -> Self {
        Self::Modes(Cursor::at(client.modes.iter().position(|it| *it == room.mode).unwrap_or(0)))
    }

    pub fn members(purpose: Purpose, client: &Client) -> Self {
        let mut popup = Self::Members(purpose, KeyedCursor::default());
        popup.follow(client);
        popup
    }

    pub fn more(client: &Client) -> Self {
        let mut popup = Self::More(KeyedCursor::default());
        popup.follow(client);
        popup
    }

    /// Catches up with the room. Returns whether there is still something to choose.
    pub fn follow(&mut self, client: &Client) -> bool {
        match self {
            Self::More(cursor) => cursor.follow(&more::extras(client)),
            Self::Lineup(lineup) => lineup.follow(client),
            _ if !client.is_host() => return false,
            Self::Modes(_) => {}
            Self::Members(purpose, cursor) => {
                cursor.follow(&candidate_ids(*purpose, client));
                return cursor.chosen().is_some();
            }
            Self::Question(question) => {
                return client.room.as_ref().and_then(|room| question.text(room)).is_some();
            }
        }
        true
    }

    pub fn hints(&self, client: &Client) -> Vec<Hint> {
        match self {
            Self::Question(question) => question.keys().hints(),
            Self::Lineup(_) => LineupBox::hints(client),
            _ => list_keys().hints(),
        }
    }

    /// Returns the box that is open afterwards, if one is.
    pub fn handle(
        mut self,
        input: &UserInput,
        client: &Client,
        room: &RoomView,
    ) -> (Option<Self>, Request) {
        match (&mut self, list_keys().command(input)) {
            (Self::Lineup(lineup), _) => {
                return match lineup.handle(input, client) {
                    Some(request) => (Some(self), request),
                    None => (None, Request::Nothing),
                };
            }
            (Self::Question(question), _) => match question.keys().command(input) {
                Some(true) => return sending(question.message()),
                Some(false) => return (None, Request::Nothing),
                None => {}
            },
            (_, Some(Command::Close)) => return (None, Request::Nothing),
            (_, Some(Command::Choose)) => {
                return self.choose(client, room).unwrap_or((None, Request::Nothing));
            }
            (Self::Modes(cursor), Some(Command::Move(step))) => {
                cursor.apply(step, client.modes.len())
            }
            (Self::More(cursor), Some(Command::Move(step))) => {
                cursor.apply(step, &more::extras(client))
            }
            (Self::Members(purpose, cursor), Some(Command::Move(step))) => {
                cursor.apply(step, &candidate_ids(*purpose, client));
            }
            (_, None) => {}
        }
        (Some(self), Request::Nothing)
    }

    pub fn draw(&self, frame: &mut Frame, client: &Client, room: &RoomView, context: &Context) {
        match self {
            Self::Modes(cursor) => {
                let modes = &client.modes;
                let first_of = |is_race| modes.iter().position(|mode| mode.race == is_race);
                let headings = [(first_of(false), "Battles"), (first_of(true), "Races")];
                let headings =
                    headings.into_iter().filter_map(|(at, heading)| Some((at?, heading)));
                let area = draw_box(frame, "Mode", LIST_WIDTH, modes.len() + 3, context);
                let picker = Picker::new(cursor, modes.len(), context).headings(headings.collect());
                picker.draw(frame, area, |index| Row::new([&*modes[index].title]));
            }
            Self::Members(purpose, cursor) => {
                let others: Vec<_> = candidates(*purpose, client).collect();
                let title =
                    if *purpose == Purpose::Removal { "Remove whom?" } else { "Who hosts?" };
                let area = draw_box(frame, title, LIST_WIDTH, others.len(), context);
                Picker::new(cursor.cursor(), others.len(), context)
                    .draw(frame, area, |index| Row::new([&*others[index].name]));
            }
            Self::More(cursor) => {
                let extras = more::extras(client);
                let area = draw_box(frame, "More", MORE_WIDTH, extras.len() + 3, context);
                let [list, about] = area.layout(&Layout::vertical([Fill(1), Length(2)]).spacing(1));
                Picker::new(cursor.cursor(), extras.len(), context)
                    .draw(frame, list, |index| Row::new([extras[index].title(room)]));
                let words = cursor.chosen().map_or("", |extra| extra.about(room));
                frame.render_widget(&Prose::new().paragraph(words, context.look.faint), about);
            }
            Self::Lineup(lineup) => lineup.draw(frame, client, context),
            Self::Question(question) => {
                if let Some(text) = question.text(room) {
                    dialog::draw_question(frame, &text, &self.hints(client), context);
                }
            }
        }
    }

    /// `None` where the choice changes nothing, as with the room's own mode.
    fn choose(self, client: &Client, room: &RoomView) -> Option<(Option<Self>, Request)> {
        let next = |popup| (Some(popup), Request::Nothing);
        Some(match self {
            Self::Modes(cursor) => {
                let mode = client.modes.get(cursor.index).filter(|&mode| *mode != room.mode)?;
                sending(ToServer::Configure { mode: mode.name.clone(), wins: room.wins })
            }
            Self::Members(Purpose::Removal, cursor) => {
                next(Self::Question(Question::Remove(*cursor.chosen()?)))
            }
            Self::Members(Purpose::Hosting, cursor) => {
                sending(ToServer::HandOver { member: *cursor.chosen()? })
            }
            Self::More(cursor) => match cursor.chosen()? {
                Extra::Lineup => next(Self::Lineup(LineupBox::new(client))),
                Extra::Standings => (None, Request::open(Destination::ServerRecords)),
                Extra::WinnerStays => sending(ToServer::WinnerStays { on: !room.winner_stays }),
                Extra::Keep if room.kept => next(Self::Question(Question::StopKeeping)),
                Extra::Keep => sending(ToServer::Keep { on: true }),
                Extra::HandOver => next(Self::members(Purpose::Hosting, client)),
                Extra::Abort => next(Self::Question(Question::Abort)),
            },
            Self::Lineup(_) | Self::Question(_) => return None,
        })
    }
}

fn sending(message: ToServer) -> (Option<Popup>, Request) {
    (None, Order::Send(message).into())
}

/// It keeps clear of the footer, which has its keys. Returns its inside.
fn draw_box(frame: &mut Frame, title: &str, width: u16, rows: usize, context: &Context) -> Rect {
    let within = frame.area().inner(Margin::new(0, 2));
    let rows = rows.min(within.height.into()) as u16;
    Dialog::new(title, Size::new(width, rows), context).draw(frame, within)
}

fn candidates(purpose: Purpose, client: &Client) -> impl Iterator<Item = &MemberView> {
    let members = client.room.iter().flat_map(|room| &room.members);
    members.filter(move |it| {
        Some(it.member) != client.member && (purpose == Purpose::Removal || !it.bot)
    })
}

fn candidate_ids(purpose: Purpose, client: &Client) -> Vec<MemberId> {
    candidates(purpose, client).map(|member| member.member).collect()
}
