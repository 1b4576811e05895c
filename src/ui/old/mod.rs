//! A bridge for the pages that are not yet drawn with ratatui. It goes with the last of them.
#![allow(dead_code, clippy::all)]
pub mod buttons;
pub mod canvas;
pub mod chart;
pub mod confetti;
pub mod hints;
pub mod keyboard;
pub mod list;
pub mod mouse;
pub mod notice;
pub mod page;
pub mod pixel_font;
pub mod preview;
pub mod progress;
pub mod screen;
pub mod shade;
pub mod stage;
pub mod summary;
pub mod tally;
pub mod text_field;
