//! A game in progress: its inputs, its frames, its events, and the rounds of a match.

pub mod active;
pub mod auto_shift;
pub mod dealer;
pub mod event;
pub mod game;
pub mod input;
pub mod lineup;
pub mod pad;
pub mod position;
pub mod round;
pub mod setup;
