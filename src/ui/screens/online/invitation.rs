//! What a player tells friends so that they can come: a hosted server's address, and a room's code.

use crate::online::{Invitation, RoomView};
use crate::ui::connection::Connection;
use crate::ui::look::Look;
use crate::ui::nav::request::Request;
use crate::ui::widgets::Prose;

/// The `ssh` line that leads to where the player is.
fn ssh_line(connection: &Connection) -> Option<String> {
    let room = connection.client().room.as_ref();
    let room = room.map(|room| &**room.code.as_ref().unwrap_or(&room.name));
    Some(connection.address()?.ssh_command(room))
}

/// What the key for copying puts on the clipboard: the `ssh` line, or else a private room's code.
pub fn to_copy(connection: &Connection) -> Option<String> {
    let code = || Some(connection.client().room.as_ref()?.code.as_ref()?.to_string());
    ssh_line(connection).or_else(code)
}

pub fn copy(connection: &Connection) -> Request {
    match to_copy(connection) {
        Some(text) => Request::say(format!("Copied: {text}")).and(Request::Copy(text)),
        None => Request::Nothing,
    }
}

/// Both ways to join, and the key by which friends can tell that they have reached this server.
pub fn in_full(invitation: &Invitation, look: &Look) -> Prose<'static> {
    let heading = if invitation.is_open {
        "You are hosting"
    } else {
        "You are hosting, for this machine only"
    };
    Prose::new()
        .paragraph(heading, look.accent)
        .paragraph("Friends type one of these:", look.faint)
        .paragraph(invitation.ssh_command(), look.strong)
        .paragraph(invitation.join_command(), look.strong)
        .paragraph("The server's key is", look.faint)
        .paragraph(invitation.fingerprint.to_string(), look.faint)
}

/// The line that takes a friend straight into the player's room.
pub fn line_to_room(connection: &Connection, look: &Look) -> Prose<'static> {
    let Some(line) = ssh_line(connection) else { return Prose::new() };
    Prose::new()
        .paragraph("Friends type this, with their name:", look.faint)
        .paragraph(line, look.strong)
}

/// It is empty for a public room.
pub fn code(room: &RoomView, look: &Look) -> Prose<'static> {
    let Some(code) = &room.code else { return Prose::new() };
    Prose::new()
        .paragraph("Friends enter code", look.faint)
        .paragraph(code.to_string(), look.strong)
}
