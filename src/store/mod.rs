//! The player's files. Nothing above this module touches the disk.

mod bindings;
mod catalog;
mod error;
pub mod file;
mod home;
mod index;
mod journal;
mod key;
mod mode_template;
mod modes;
mod name;
mod parallel;
mod positions;
mod progress;
mod replays;
mod score_file;
mod score_format;
mod score_rebuild;
mod scores;
mod settings;
mod settings_file;
mod theme;

pub use bindings::{Action, Bindings, Preset};
pub use catalog::Catalog;
pub use error::{Problems, StoreError};
pub use home::Store;
pub use index::Listing;
pub use journal::{Interrupted, Journal};
pub use key::Key;
pub use mode_template::mode_template;
pub use name::FileName;
pub use parallel::OnProgress;
pub use progress::Progress;
pub use replays::SavedGame;
pub use scores::{Entry, Scores, Table, TableKey};
pub use settings::{
    CellSize, ColourDepth, Glyphs, KeyReleases, PlayerName, RotationSetting, Settings,
};
pub use theme::{Glyph, Theme};
