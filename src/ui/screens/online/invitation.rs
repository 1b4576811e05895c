//! What a player tells friends so that they can come: a hosted server's address, and a room's code.

use crate::online::{Client, Invitation};
use crate::ui::look::Look;
use crate::ui::nav::request::Request;
use crate::ui::widgets::Prose;

/// What the key for copying puts on the clipboard: a private room's code, or else the `ssh` line.
pub fn to_copy(client: &Client) -> Option<String> {
    let code = client.room.as_ref().and_then(|room| room.code.as_ref());
    code.map(ToString::to_string).or(client.invitation.as_ref().map(Invitation::ssh_command))
}

pub fn copy(client: &Client) -> Request {
    match to_copy(client) {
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

/// What leads to the player's room. It is empty for a public room on another's server.
pub fn to_room(client: &Client, look: &Look) -> Prose<'static> {
    let mut words = Prose::new();
    if let Some(invitation) = &client.invitation {
        words = words
            .paragraph("Friends type", look.faint)
            .paragraph(invitation.ssh_command(), look.strong);
    }
    if let Some(code) = client.room.as_ref().and_then(|room| room.code.as_ref()) {
        words = words
            .paragraph("Friends enter code", look.faint)
            .paragraph(code.to_string(), look.strong);
    }
    words
}
