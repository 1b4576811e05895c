//! Replays, and the two commands that make and check them without a terminal.

mod clips;
pub mod command;
mod editing;
mod fixtures;
mod limits;
mod round_trip;
mod sim;
mod verify;
