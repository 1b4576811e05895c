//! A file for each screen. Screens know nothing of each other: they name a `Destination`.

pub mod custom_game;
pub mod drill;
pub mod editor;
pub mod game;
pub mod game_over;
pub mod help;
pub mod lesson;
pub mod lessons;
pub mod menu;
pub mod online;
pub mod pause;
pub mod records;
pub mod review;
pub mod settings;
pub mod training;
pub mod viewer;
pub mod watch;
pub mod watch_choice;
