//! What lies between the keys and the engine, and the figures that are drawn from a game.

mod finesse;
mod fingers;
mod progress;
mod taps;
