//! The real binary on a pseudo-terminal.

mod display;
mod game;
mod journey;
mod keyboard;
mod manners;
mod nothing_lost;
pub mod window;
#[cfg(not(target_os = "macos"))]
mod x11;
