//! What each key does during a game.

use crossterm::event::KeyCode;
use serde::{Deserialize, Serialize};

use super::Key;
use crate::controls::Control;
use crate::engine::{FieldPath, Invalid};

/// What a key can do during a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Play(Control),
    Pause,
    Retry,
    Quit,
    Help,
    Undo,
    Redo,
    Hint,
    Gravity,
    Garbage,
    Edit,
    PreviousPage,
    NextPage,
    /// On every screen.
    Mute,
}

impl Action {
    /// The actions that came after the first release. An older file may use their default keys for
    /// something else.
    const ADDED_LATER: [Self; 2] = [Self::Garbage, Self::Mute];
}

/// Lists each action once: its field in the file, its title, and its keys in each preset.
macro_rules! bindings {
    ($($field:ident: $action:expr, $title:literal, $presets:expr;)*) => {
        /// The keys of every action.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(from = "BindingsFile")]
        pub struct Bindings {
            $($field: Vec<Key>,)*
        }

        /// The keys that a file gives.
        #[derive(Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(super) struct BindingsFile {
            $($field: Option<Vec<Key>>,)*
        }

        impl BindingsFile {
            fn gives(&self, action: Action) -> bool {
                $((action == $action && self.$field.is_some()))||*
            }

            /// `base`, with the keys of each action that this file names.
            pub(super) fn over(self, base: Bindings) -> Bindings {
                Bindings { $($field: self.$field.unwrap_or(base.$field),)* }
            }
        }

        impl Action {
            /// Every action, with its title.
            pub const ALL: &[(Self, &str)] = &[$(($action, $title),)*];
        }

        impl Bindings {
            pub fn preset(preset: Preset) -> Self {
                let keys = |presets: [&str; 5]| presets[preset as usize].split_whitespace().flat_map(str::parse).collect();
                Self { $($field: keys($presets),)* }
            }

            pub fn keys(&self, action: Action) -> &[Key] {
                $(if action == $action { return &self.$field; })*
                &[]
            }

            pub fn set(&mut self, action: Action, keys: &[Key]) {
                $(if action == $action { self.$field = keys.to_vec(); })*
            }

            pub(super) fn check(&self) -> Result<(), Invalid> {
                $(check_count($title, &self.$field).at(stringify!($field))?;)*
                Ok(())
            }
        }
    };
}

bindings! {
    left: Action::Play(Control::Left), "Move left", ["Left", "a", "h", "a", "Left"];
    right: Action::Play(Control::Right), "Move right", ["Right", "d", "l", "d", "Right"];
    soft: Action::Play(Control::Soft), "Soft drop", ["Down", "s", "j", "s", "Down"];
    hard: Action::Play(Control::Hard), "Hard drop", ["Space", "Space", "Space", "Space", "Enter"];
    cw: Action::Play(Control::Cw), "Turn clockwise", ["x Up", "w k", "k x", "w", "k Up"];
    ccw: Action::Play(Control::Ccw), "Turn anticlockwise", ["z", "j z", "z", "q", "j"];
    half: Action::Play(Control::Half), "Half turn", ["a", "l", "a", "e", "l"];
    hold: Action::Play(Control::Hold), "Hold", ["c", "c", "c", "c", "i"];
    wall_left: Action::Play(Control::WallLeft), "To the left wall", [",", ",", ",", "z", "n"];
    wall_right: Action::Play(Control::WallRight), "To the right wall", [".", ".", ".", "x", "m"];
    floor: Action::Play(Control::Floor), "To the floor", ["v", "v", "v", "f", "h"];
    pause: Action::Pause, "Pause", ["Esc p", "p Esc", "Esc p", "", ""];
    retry: Action::Retry, "Retry", ["r", "r", "r", "", ""];
    quit: Action::Quit, "Quit the game", ["", "q", "q", "", ""];
    help: Action::Help, "Help", ["?", "?", "?", "", ""];
    undo: Action::Undo, "Undo", ["u", "u", "u", "", ""];
    redo: Action::Redo, "Redo", ["y", "y", "y", "", ""];
    hint: Action::Hint, "Hint", ["i", "i", "i", "", ""];
    gravity: Action::Gravity, "Gravity on or off", ["g", "g", "g", "", ""];
    garbage: Action::Garbage, "Garbage on or off", ["b", "b", "b", "", ""];
    edit: Action::Edit, "Edit the board", ["e", "e", "e", "", ""];
    previous_page: Action::PreviousPage, "Fumen: page back", ["[", "[", "[", "", ""];
    next_page: Action::NextPage, "Fumen: next page", ["]", "]", "]", "", ""];
    mute: Action::Mute, "Sound on or off", ["F8", "F8", "F8", "", ""];
}

/// A ready-made set of keys. The table above lists each action's keys in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Guideline,
    Wasd,
    Vim,
    /// For two people at one keyboard.
    LeftSeat,
    RightSeat,
}

impl Preset {
    /// The presets for one player, with their titles.
    pub const ALL: [(Self, &str); 3] =
        [(Self::Guideline, "Guideline"), (Self::Wasd, "WASD"), (Self::Vim, "Vim")];
}

impl From<BindingsFile> for Bindings {
    fn from(file: BindingsFile) -> Self {
        // An action that is newer than the file must not take a key that the file uses.
        let missing: Vec<_> =
            Action::ADDED_LATER.into_iter().filter(|&action| !file.gives(action)).collect();
        let mut bindings = file.over(Self::default());
        for action in missing {
            let mut keys = bindings.keys(action).to_vec();
            keys.retain(|&key| bindings.actions(key).all(|(bound, _)| bound == action));
            bindings.set(action, &keys);
        }
        bindings
    }
}

impl Default for Bindings {
    fn default() -> Self {
        Self::preset(Preset::Guideline)
    }
}

impl Bindings {
    pub const MAX_KEYS: usize = 6;

    /// The actions that `key` is bound to, with their titles. More than one is a conflict.
    pub fn actions(&self, key: Key) -> impl Iterator<Item = (Action, &'static str)> {
        Action::ALL.iter().copied().filter(move |(action, _)| self.keys(*action).contains(&key))
    }

    /// Every key that moves the piece.
    pub fn play_keys(&self) -> impl Iterator<Item = Key> {
        let moves = Action::ALL.iter().filter(|(action, _)| matches!(action, Action::Play(_)));
        moves.flat_map(|&(action, _)| self.keys(action)).copied()
    }

    /// What `key` does. In a conflict the first action wins, and a free Esc always pauses.
    pub fn action(&self, key: Key) -> Option<Action> {
        match self.actions(key).next() {
            Some((action, _)) => Some(action),
            None => (key.code() == KeyCode::Esc).then_some(Action::Pause),
        }
    }
}

fn check_count(title: &str, keys: &[Key]) -> Result<(), Invalid> {
    if keys.len() > Bindings::MAX_KEYS {
        let problem = format_args!("gives \"{title}\" more than {} keys", Bindings::MAX_KEYS);
        return Err(Invalid::new("keys", problem));
    }
    Ok(())
}
