//! The settings of two people at one keyboard.

use serde::{Deserialize, Serialize};

use super::bindings::BindingsFile;
use super::settings::HandlingInFull;
use super::{Action, Bindings, Key, PlayerName, Preset, Settings};
use crate::engine::{FieldPath, Handling, Invalid};

/// A side of the keyboard, and of the screen. As a number, it is the seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// What each of the two has for themselves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Profile {
    pub name: PlayerName,
    #[serde(serialize_with = "HandlingInFull::serialize")]
    pub handling: Handling,
    pub keys: Bindings,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "TwoPlayersFile")]
pub struct TwoPlayers {
    left: Profile,
    right: Profile,
}

/// The two sides have different defaults, so a file is read as changes to them.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TwoPlayersFile {
    left: ProfileFile,
    right: ProfileFile,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ProfileFile {
    name: Option<PlayerName>,
    handling: Handling,
    keys: BindingsFile,
}

impl ProfileFile {
    fn over(self, name: &str, keys: Preset) -> Profile {
        Profile {
            name: self.name.or(name.parse().ok()).unwrap_or_default(),
            handling: self.handling,
            keys: self.keys.over(Bindings::preset(keys)),
        }
    }
}

impl From<TwoPlayersFile> for TwoPlayers {
    fn from(file: TwoPlayersFile) -> Self {
        Self {
            left: file.left.over("Player 1", Preset::LeftSeat),
            right: file.right.over("Player 2", Preset::RightSeat),
        }
    }
}

impl Default for TwoPlayers {
    fn default() -> Self {
        TwoPlayersFile::default().into()
    }
}

impl TwoPlayers {
    pub fn side(&self, side: Side) -> &Profile {
        match side {
            Side::Left => &self.left,
            Side::Right => &self.right,
        }
    }

    /// What `key` does, and for whom. In a conflict the left-hand player wins.
    pub fn action(&self, key: Key) -> Option<(Side, Action)> {
        Side::BOTH
            .into_iter()
            .find_map(|side| Some((side, self.side(side).keys.actions(key).next()?.0)))
    }

    pub(super) fn check(&self) -> Result<(), Invalid> {
        for (side, profile) in [("left", &self.left), ("right", &self.right)] {
            profile.handling.check().within("handling").within(side)?;
            profile.keys.check().within(side)?;
        }
        Ok(())
    }
}

impl Settings {
    /// These settings with one side's name, handling and keys, or with `None` as they are.
    pub fn as_seen_by(&self, side: Option<Side>) -> Self {
        let Some(side) = side else { return self.clone() };
        let Profile { name, handling, keys } = self.two_players.side(side).clone();
        Self { name, handling, keys, ..self.clone() }
    }

    /// These settings after changes to what `as_seen_by` gave.
    pub fn changed_by(&self, side: Option<Side>, seen: Self) -> Self {
        let mut settings = self.clone();
        let profile = match side {
            None => return seen,
            Some(Side::Left) => &mut settings.two_players.left,
            Some(Side::Right) => &mut settings.two_players.right,
        };
        *profile = Profile { name: seen.name, handling: seen.handling, keys: seen.keys };
        settings
    }
}
