//! A game in real time: its seats, its clock, and what pauses it.
//!
//! Every moving well is a [`LiveGame`]: a game, a lesson, the bot being watched, a replay. The app
//! advances it, and screens draw it and pass keys to it.

mod clock;
mod countdown;
mod effects;
mod game;
mod keys;
mod policy;
mod recording;
mod seat;

pub use clock::{Speed, duration, frames};
pub use countdown::Beat;
pub use effects::{
    Effect, Effects, LONGEST as LONGEST_EFFECT, Moment, Promotion, is_near_the_top, is_notable,
};
pub use game::{Bookmark, ENDING, LiveGame, Phase, Savepoint};
pub use keys::Keys;
pub use policy::{Interruption, Policy};
pub use seat::{Seat, Source};
