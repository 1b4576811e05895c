//! The settings of two people at one keyboard.

use serde::{Deserialize, Serialize};

use super::bindings::BindingsFile;
use super::{Action, Bindings, Key, PlayerName, Preset};
use crate::engine::{FieldPath, Handling, Invalid};
use crate::text::Tenths;

/// A side of the keyboard, and of the screen. As a number, it is the seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// The name, handling and keys of one of the two players.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Profile {
    pub name: PlayerName,
    #[serde(serialize_with = "HandlingInFull::serialize")]
    pub handling: Handling,
    pub keys: Bindings,
}

/// The profiles of two people who share a keyboard.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "TwoPlayersFile")]
pub struct TwoPlayers {
    left: Profile,
    right: Profile,
}

/// [`TwoPlayers`] as a file gives it. The sides have different defaults, so it is read as changes to them.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TwoPlayersFile {
    left: ProfileFile,
    right: ProfileFile,
}

/// The fields of a [`Profile`] that a file gives.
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

    pub(super) fn side_mut(&mut self, side: Side) -> &mut Profile {
        match side {
            Side::Left => &mut self.left,
            Side::Right => &mut self.right,
        }
    }

    /// What `key` does, and for whom. In a conflict the left-hand player wins.
    pub fn action(&self, key: Key) -> Option<(Side, Action)> {
        for side in Side::BOTH {
            if let Some((action, _)) = self.side(side).keys.actions(key).next() {
                return Some((side, action));
            }
        }
        None
    }

    pub(super) fn check(&self) -> Result<(), Invalid> {
        for (side, profile) in [("left", &self.left), ("right", &self.right)] {
            profile.handling.check().within("handling").within(side)?;
            profile.keys.check().within(side)?;
        }
        Ok(())
    }
}

/// How the settings write a [`Handling`]: with no field left out, so that a change rewrites its own
/// field and no other.
#[derive(Serialize)]
#[serde(remote = "Handling")]
pub(super) struct HandlingInFull {
    das: Tenths,
    arr: Tenths,
    das_cut: Tenths,
    soft_drop: u8,
    cancel_das: bool,
}
