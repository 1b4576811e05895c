//! A room between matches: its form, and what each row of that does.

use super::Online;
use crate::bot;
use crate::online::{MOST_WINS, MemberView, ToServer};
use crate::text::Label;
use crate::ui::context::Context;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::Request;
use crate::ui::old::canvas::Gesture;
use crate::ui::old::keyboard::Nav;
use crate::ui::old::list;
use crate::ui::old::text_field::TextField;

#[derive(Default)]
pub struct Form {
    pub cursor: list::Cursor,
    /// Of the bot's opponents, and of the other members.
    pub bot: usize,
    pub other: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Row {
    /// Whatever leads into a match: being ready for the next, or watching the one in play.
    Go,
    Mode,
    Wins,
    AddBot,
    Remove,
    Seat,
    Chat,
    Replay,
}

impl Online {
    pub(super) fn rows(&self) -> Vec<Row> {
        let (is_host, has_result) =
            (self.client.is_host(), self.client.game.is_some() && self.live_game().is_none());
        let mut rows = vec![Row::Go, Row::Mode, Row::Wins];
        rows.extend(is_host.then_some(Row::AddBot));
        rows.extend((is_host && self.other_member().is_some()).then_some(Row::Remove));
        rows.extend([Row::Seat, Row::Chat]);
        rows.extend(has_result.then_some(Row::Replay));
        rows
    }

    /// The member whom the host's form points at.
    pub(super) fn other_member(&self) -> Option<&MemberView> {
        let members = self.client.room.as_ref()?.members.iter();
        let others: Vec<_> = members.filter(|it| Some(it.member) != self.client.member).collect();
        others.get(self.form.other % others.len().max(1)).copied()
    }

    pub(super) fn handle_in_room(&mut self, gesture: Gesture, context: &Context) -> Request {
        let rows = self.rows();
        let nav = self.form.cursor.follow(gesture, rows.len());
        match (nav, rows[self.form.cursor.index]) {
            (Some(Nav::Back), _) => {
                let is_in_match = self.live_game().is_some_and(|game| game.seat().is_some());
                let question = "Press Esc again to forfeit the match and leave";
                if !is_in_match || self.toast.confirms(question, context.now) {
                    self.send(ToServer::Leave);
                }
            }
            (Some(Nav::Letter('c')), _) => return self.copy_invitation(context),
            (Some(Nav::Letter('t')), _) | (Some(Nav::Confirm), Row::Chat) => {
                self.typing = Some(TextField::new("", Label::MAX_CHARS));
            }
            (Some(Nav::Confirm), Row::Replay) => {
                let replay = self.client.game.as_ref().and_then(|game| game.replay());
                // A match must not begin behind the replay.
                self.send(ToServer::Ready { ready: false });
                return replay
                    .map_or(Request::Nothing, |replay| Request::open(Destination::Viewer(replay)));
            }
            (Some(Nav::Confirm), row @ (Row::Go | Row::AddBot | Row::Remove)) => self.press(row),
            (Some(nav @ (Nav::Confirm | Nav::Left | Nav::Right)), row) => {
                self.turn(row, list::step_of(nav), context)
            }
            _ => {}
        }
        Request::Nothing
    }

    fn press(&mut self, row: Row) {
        let Some(own) = self.client.own_view() else { return };
        let message = match row {
            Row::AddBot => {
                Some(ToServer::AddBot { strength: bot::opponents()[self.form.bot].strength })
            }
            Row::Remove => {
                self.other_member().map(|other| ToServer::Remove { member: other.member })
            }
            _ if self.live_game().is_some() => return self.is_match_hidden = false,
            _ if own.seated => Some(ToServer::Ready { ready: !own.ready }),
            _ => Some(ToServer::Watch { watch: false }),
        };
        message.into_iter().for_each(|message| self.send(message));
    }

    fn turn(&mut self, row: Row, by: i32, context: &Context) {
        let (is_host, is_seated) =
            (self.client.is_host(), self.client.own_view().is_some_and(|own| own.seated));
        let Some(room) = &mut self.client.room else { return };
        match row {
            Row::AddBot => self.form.bot = list::cycled(self.form.bot, by, bot::opponents().len()),
            Row::Remove => {
                self.form.other = list::cycled(self.form.other, by, room.members.len() - 1)
            }
            Row::Seat => self.send(ToServer::Watch { watch: is_seated }),
            Row::Mode | Row::Wins if !is_host => self.say("The room's host chooses that", context),
            Row::Mode | Row::Wins => {
                // It shows at once, so that the next press goes on from here.
                if row == Row::Wins {
                    room.wins =
                        1 + list::cycled(room.wins.saturating_sub(1).into(), by, MOST_WINS.into())
                            as u8;
                } else if !self.client.modes.is_empty() {
                    room.mode = list::next_choice(&self.client.modes, &room.mode, by);
                }
                let message = ToServer::Configure { mode: room.mode.name.clone(), wins: room.wins };
                self.send(message);
            }
            Row::Go | Row::Chat | Row::Replay => {}
        }
    }
}
