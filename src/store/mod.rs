//! The player's files. Nothing above this module touches the disk.

mod bindings;
mod coach;
mod entry;
mod error;
pub mod file;
mod games;
mod home;
mod journal;
mod key;
mod known_servers;
mod modes;
mod name;
mod parallel;
mod player_name;
mod positions;
mod progress;
mod puzzles;
mod quota;
mod replays;
mod saved_game;
mod scores;
mod serving;
mod settings;
mod settings_file;
mod tetrio_config;
mod theme;
mod two_players;

pub use bindings::{Action, Bindings, Preset};
pub use coach::Coaching;
pub use entry::{Entry, TableKey};
pub use error::{Problems, StoreError};
pub use home::Store;
pub use journal::{Interrupted, JOURNAL_EVERY, Journal, OwnSeat, Seating, SharedMatch};
pub use key::Key;
pub use known_servers::KnownServer;
pub use modes::{Catalog, mode_template};
pub use name::FileName;
pub use parallel::OnProgress;
pub use player_name::PlayerName;
pub use progress::Progress;
pub use puzzles::{PuzzleId, Puzzles, today};
pub use quota::Disk;
pub use replays::{Faults, Listing};
pub use saved_game::SavedGame;
pub use scores::{Scores, Table};
pub use serving::{Fingerprint, Names, Owners, read_key_list};
pub use settings::{
    CardChoices, CellSize, ColourDepth, EffectsLevel, Glyphs, KeyReleases, RotationSetting,
    Settings,
};
pub use tetrio_config::TakenOver;
pub use theme::{Glyph, Theme};
pub use two_players::{Profile, Side, TwoPlayers};
