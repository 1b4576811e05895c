//! Every test, as one program. `cargo test screens::` runs one group.

mod bot;
mod coach;
mod files;
mod findings;
mod import;
mod keys;
mod layers;
mod library;
#[cfg(feature = "online")]
mod online;
mod playing;
mod replays;
mod rules;
mod screens;
mod sound;
#[cfg(unix)]
mod terminal;
mod training;
