//! Perfect clears and openers, without the screens.

#![cfg(feature = "app")]

#[path = "../replays/command.rs"]
mod command;
mod openers;
mod perfect_clears;
