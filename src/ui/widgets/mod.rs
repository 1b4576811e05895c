//! The parts that screens are drawn from.

pub mod buttons;
pub mod chart;
pub mod confetti;
mod figures;
pub mod hints;
pub mod layout;
pub mod list;
pub mod mouse;
pub mod notice;
pub mod page;
pub mod pixel_font;
pub mod preview;
pub mod progress;
pub mod shade;
pub mod stage;
pub mod summary;
pub mod tally;
pub mod text_field;
pub mod tiles;
pub mod well;
