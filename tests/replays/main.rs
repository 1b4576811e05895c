//! Replays, and the two commands that make and check them without a terminal.

#![cfg(feature = "app")]

mod command;
mod fixtures;
#[path = "../rules/generate.rs"]
mod generate;
mod limits;
mod round_trip;
mod sim;
mod verify;
