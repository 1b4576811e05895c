//! A game in real time: its seats, its clock, and what pauses it.
//!
//! Every moving well is a [`LiveGame`]: a game, a lesson, the bot being watched, a replay. The app
//! advances it, and screens draw it and pass keys to it.

mod clock;
mod effects;
mod game;
mod keys;
mod phase;
mod policy;
mod recording;
mod seat;

pub use clock::{Speed, duration, frames};
pub use effects::{
    Effect, Effects, MAX_EFFECT_LENGTH, Moment, Promotion, is_near_the_top, is_notable,
};
pub use game::{Bookmark, ENDING, LiveGame, Savepoint};
pub use keys::Keys;
pub use phase::{Beat, Phase};
pub use policy::{Interruption, Policy};
pub use seat::{Seat, Source};
