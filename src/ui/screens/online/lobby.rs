//! The lobby: the ways into a game, the rooms, and who is on.

use super::Online;
use crate::online::{Invitation, LONGEST_ROOM_NAME, MOST_PLAYERS, RoomSummary, ToServer};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::nav::request::Request;
use crate::ui::old::canvas::{Area, Canvas, Gesture};
use crate::ui::old::keyboard::Nav;
use crate::ui::old::text_field::TextField;
use crate::ui::old::{list, page};

#[derive(Clone, Copy)]
enum Way {
    Quick,
    Open { private: bool },
    Code,
    Records,
}

/// The rows above the rooms.
const WAYS: [(Way, &str, &str); 5] = [
    (Way::Quick, "Quick play", "Anyone waiting, or else a bot"),
    (Way::Open { private: false }, "New room", "You choose the mode"),
    (Way::Open { private: true }, "Private room", "For those who have its code"),
    (Way::Code, "Enter a code", "Of a friend's private room"),
    (Way::Records, "High scores", "And matches, to watch"),
];

impl Online {
    pub(super) fn handle_in_lobby(&mut self, gesture: Gesture, context: &Context) -> Request {
        let rooms = &self.client.lobby.rooms;
        let nav = self.lobby_cursor.follow(gesture, WAYS.len() + rooms.len());
        let index = self.lobby_cursor.index;
        let room = index.checked_sub(WAYS.len()).map(|index| rooms[index].name.clone());
        match (nav, room) {
            (Some(Nav::Back), _) => {
                let question = "Press Esc again to stop hosting. That disconnects everyone.";
                if self.client.invitation.is_none() || self.toast.confirms(question, context.now) {
                    return Request::back();
                }
            }
            (Some(Nav::Letter('c')), _) => return self.copy_invitation(context),
            (Some(nav @ (Nav::Confirm | Nav::Letter('w'))), Some(room)) => {
                self.send(ToServer::Join { room, mode: None, watch: nav != Nav::Confirm });
            }
            (Some(Nav::Confirm), None) => match WAYS[index].0 {
                Way::Quick => self.send(ToServer::QuickPlay),
                Way::Open { private } => self.send(ToServer::Open { private }),
                Way::Code => self.typing = Some(TextField::new("", LONGEST_ROOM_NAME)),
                Way::Records => {
                    (self.records, self.client.records) = (Some(Default::default()), None);
                    self.send(ToServer::Records);
                }
            },
            _ => {}
        }
        Request::Nothing
    }

    pub(super) fn copy_invitation(&mut self, context: &Context) -> Request {
        let Some(command) = self.client.invitation.as_ref().map(Invitation::ssh_command) else {
            return Request::Nothing;
        };
        self.say(format!("Copied: {command}"), context);
        Request::Copy(command)
    }

    pub(super) fn draw_lobby(&self, canvas: &mut Canvas) {
        let (look, rooms) = (canvas.look, &self.client.lobby.rooms);
        let room = self.lobby_cursor.index.checked_sub(WAYS.len()).and_then(|it| rooms.get(it));
        let is_on_room = room.is_some();
        let mut keys = vec![("↑↓", "choose"), ("enter", if is_on_room { "join" } else { "go" })];
        keys.extend(is_on_room.then_some(("w", "watch")));
        keys.extend(match self.client.invitation {
            Some(_) => vec![("c", "copy the ssh line"), ("esc", "stop hosting")],
            None => vec![("esc", "menu")],
        });
        let mut area = page::draw(
            canvas,
            "Lobby",
            if self.typing.is_some() { &TextField::HINTS } else { &keys },
        );
        if let Some(invitation) = self.client.invitation.as_ref().filter(|_| area.height >= 14) {
            draw_invitation(canvas, area.cut_bottom(5), invitation);
        }
        if area.width >= 70 {
            self.draw_people(canvas, area.cut_right((area.width / 4).max(22)));
        }
        let way = WAYS.get(self.lobby_cursor.index).map_or("", |way| way.1);
        page::lead(canvas, &mut area, room.map_or(way, |room| &room.name));
        if rooms.is_empty() && area.height > 7 {
            let below = Area { y: area.y + area.height / 2, height: area.height / 2, ..area };
            page::message(
                canvas,
                below,
                "No room is open",
                "Those that others open are listed here.",
            );
        }
        self.lobby_cursor.draw(
            canvas,
            area,
            WAYS.len() + rooms.len(),
            |canvas, index, mut row, style| match (WAYS.get(index), &self.typing) {
                (Some((Way::Code, title, _)), Some(field)) => {
                    field.draw_in_form(canvas, row, title)
                }
                (Some((_, title, about)), _) => {
                    canvas.text(row.cut_left(list::VALUE_COLUMN), title, style);
                    canvas.text(row, about, look.faint);
                }
                (None, _) => {
                    draw_summary(canvas, row, &rooms[index - WAYS.len()], style == look.accent)
                }
            },
        );
    }

    fn draw_people(&self, canvas: &mut Canvas, mut area: Area) {
        let (look, client) = (canvas.look, &self.client);
        area.cut_left(1);
        canvas.fill(area.cut_left(1), '│', look.grid);
        area.cut_left(1);
        let mut row = area.cut_top(1);
        let ping = client.member.and_then(|member| client.pings.get(&member));
        canvas.right_aligned(
            row.cut_right(7),
            &ping.map(|&ping| format::ping(ping)).unwrap_or_default(),
            look.faint,
        );
        canvas.text(row, &client.name, look.accent);
        if let Some(remark) = &self.remark {
            canvas.paragraph(&mut area, remark, look.faint);
        }
        area.cut_top(1);
        let others = client.lobby.people.saturating_sub(1) as u64;
        let heading = if others == 0 {
            "Nobody else is on".into()
        } else {
            format!("{} on", format::counted(others, "other"))
        };
        canvas.text(area.cut_top(1), &heading, look.faint);
        for name in client.lobby.names.iter().filter(|&name| *name != client.name) {
            canvas.text(area.cut_top(1), name, look.text);
        }
    }
}

fn draw_summary(canvas: &mut Canvas, row: Area, room: &RoomSummary, is_chosen: bool) {
    let look = canvas.look;
    let (state, style) =
        if room.playing { ("playing", look.faint) } else { ("waiting", look.good) };
    let mut row = canvas.text(row, "● ", style);
    canvas.right_aligned(row.cut_right(8), state, style);
    let watching =
        if room.spectators > 0 { format!("+{}", room.spectators) } else { String::new() };
    canvas.right_aligned(
        row.cut_right(9),
        &format!("{}/{MOST_PLAYERS}{watching}", room.players),
        look.text,
    );
    canvas.text(row.cut_right(row.width * 2 / 5), &room.title, look.text);
    row.cut_right(1);
    canvas.text(row, &room.name, if is_chosen { look.accent } else { look.strong });
}

fn draw_invitation(canvas: &mut Canvas, area: Area, invitation: &Invitation) {
    let look = canvas.look;
    let title = if invitation.is_open {
        "You are hosting"
    } else {
        "You are hosting, for this machine only"
    };
    let mut inside = canvas.frame(area, title, look.frame).inset(1, 0);
    let rows = [
        ("Friends type", invitation.ssh_command(), look.strong),
        ("or", invitation.join_command(), look.strong),
        ("Host key", invitation.fingerprint.to_string(), look.faint),
    ];
    for (label, value, style) in rows {
        let mut row = inside.cut_top(1);
        canvas.text(row.cut_left(14), label, look.faint);
        canvas.text(row, &value, style);
    }
}
