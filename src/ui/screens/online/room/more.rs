//! What a room has besides playing, which two friends who only want a game need never see.

use crate::online::{Client, RoomView};

/// A row of the list behind "More".
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extra {
    Lineup,
    Standings,
    WinnerStays,
    Keep,
    HandOver,
    Abort,
}

/// The rows that this player has, as things stand.
pub fn extras(client: &Client) -> Vec<Extra> {
    let mut extras = vec![Extra::Lineup, Extra::Standings];
    if let Some(room) = client.room.as_ref().filter(|_| client.is_host()) {
        extras.push(Extra::WinnerStays);
        extras.extend(room.code.is_some().then_some(Extra::Keep));
        let has_company = room.members.iter().any(|it| !it.bot && it.member != room.host);
        extras.extend(has_company.then_some(Extra::HandOver));
        extras.extend(room.playing.then_some(Extra::Abort));
    }
    extras
}

impl Extra {
    pub fn title(self, room: &RoomView) -> &'static str {
        match self {
            Self::Lineup => "Teams and handicaps",
            Self::Standings if room.kept => "Standings and past matches",
            Self::Standings => "Standings",
            Self::WinnerStays if room.winner_stays => "Let everyone play at once",
            Self::WinnerStays => "Winner stays",
            Self::Keep if room.kept => "Stop keeping this room",
            Self::Keep => "Keep this room",
            Self::HandOver => "Make another the host",
            Self::Abort => "Abort the match",
        }
    }

    pub fn about(self, room: &RoomView) -> &'static str {
        match self {
            Self::Lineup => "Play together, or even out a match between unequal friends.",
            Self::Standings => "Who has won how often, and how you have fared against each.",
            Self::WinnerStays if room.winner_stays => "No more queue: there are 16 seats.",
            Self::WinnerStays => "Two play at a time, and the loser goes to the back of the queue.",
            Self::Keep if room.kept => "Its code, standings and matches are deleted.",
            Self::Keep => "Its code, settings, standings and matches will be here next time.",
            Self::HandOver => "They choose the mode, and you no longer do.",
            Self::Abort => "It ends for everyone, with no result.",
        }
    }
}
