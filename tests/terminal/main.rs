//! The real binary on a pseudo-terminal.

#![cfg(all(unix, feature = "app"))]

mod decoder;
mod display;
mod game;
#[path = "../files/home.rs"]
mod home;
mod journey;
mod keyboard;
mod manners;
mod nothing_lost;
mod window;
