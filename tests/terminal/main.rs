//! The real binary on a pseudo-terminal.
#![cfg(unix)]

mod display;
mod game;
#[path = "../files/home.rs"]
mod home;
mod journey;
mod keyboard;
mod manners;
mod nothing_lost;
mod window;
