//! What lies between the keys and the engine, and the figures that are drawn from a game.

#![cfg(feature = "app")]

mod finesse;
mod fingers;
mod progress;
mod taps;
