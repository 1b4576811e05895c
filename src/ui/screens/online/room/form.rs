//! The rows of a room's form: which there are, and what they say.

use crate::bot::Opponent;
use crate::online::{Client, RoomView};
use crate::ui::format;
use crate::ui::widgets::Field;

/// A row of the form.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Item {
    /// Whatever leads into a match: being ready for the next, or watching the one in play.
    Go,
    Mode,
    Wins,
    AddBot,
    Seat,
    Chat,
    Replay,
    Remove,
    WarmUp,
    More,
}

/// The rows that this player has, as things stand.
pub fn items(client: &Client) -> Vec<Item> {
    let has_company = client.room.as_ref().is_some_and(|room| room.members.len() > 1);
    let has_result = client.game.is_some() && client.match_in_play().is_none();
    let mut items = vec![Item::Go, Item::Mode, Item::Wins];
    items.extend(client.is_host().then_some(Item::AddBot));
    items.extend([Item::Seat, Item::Chat]);
    items.extend(has_result.then_some(Item::Replay));
    items.extend((client.is_host() && has_company).then_some(Item::Remove));
    items.extend([Item::WarmUp, Item::More]);
    items
}

impl Item {
    /// Whether left and right change it.
    pub fn can_turn(self, client: &Client) -> bool {
        matches!(self, Self::AddBot | Self::Seat) || (self == Self::Wins && client.is_host())
    }

    /// What Enter does on it, for the footer.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Mode | Self::Remove | Self::More => "list",
            Self::AddBot => "add",
            _ => "go",
        }
    }

    /// `bot` is the one that would be added.
    pub fn field<'a>(self, client: &Client, room: &'a RoomView, bot: &'a Opponent) -> Field<'a> {
        let is_seated = client.own_view().is_some_and(|own| own.seated || own.queued);
        let wins = format::counted(room.wins, "win");
        match self {
            Self::Go => Field::button(way_into_match(client)),
            Self::Mode => Field::plain("Mode", &*room.mode.title),
            Self::Wins if client.is_host() => Field::choice("First to", wins),
            Self::Wins => Field::plain("First to", wins),
            Self::AddBot => Field::choice("Add a bot", &*bot.title),
            Self::Seat => Field::choice("You are", if is_seated { "playing" } else { "watching" }),
            Self::Chat => Field::button("Say something"),
            Self::Replay => Field::button("Watch the replay"),
            Self::Remove => Field::button("Remove someone"),
            Self::WarmUp => Field::button("Warm up"),
            Self::More => Field::button("More…"),
        }
    }

    pub fn about<'a>(self, room: &RoomView, bot: &'a Opponent) -> &'a str {
        match self {
            Self::Go => "A match begins when everyone who has a seat is ready.",
            Self::Mode if room.mode.race => "A race on the same pieces. The best result wins.",
            Self::Mode => "A battle. Clears send garbage, and whoever lasts longest wins.",
            Self::Wins => "The rounds that it takes to win a match.",
            Self::AddBot => &bot.description,
            Self::Seat => "Nobody waits for those who watch.",
            Self::Chat => "Everyone in the room reads it.",
            Self::Replay => "The last match, with every well.",
            Self::Remove => "A player who is removed cannot come back to this room.",
            Self::WarmUp => "A well of your own. You are ready meanwhile, and are called back.",
            Self::More => "Teams, handicaps and standings.",
        }
    }
}

fn way_into_match(client: &Client) -> &'static str {
    match client.own_view() {
        _ if client.match_in_play().is_some() => "Watch the match",
        Some(own) if own.ready => "Not ready after all",
        Some(own) if own.seated && client.game.is_some() => "Rematch",
        Some(own) if own.seated => "I am ready",
        Some(own) if own.queued => "Warm up until your turn",
        _ => "Take a seat",
    }
}
