//! The screens, and the state machine that leads from one to another.
//!
//! Nothing here knows of a real terminal or reads the clock. `terminal` feeds [`App`] with events
//! and the time, and shows the buffer that it draws.

mod app;
mod ascii;
mod canvas;
mod clock;
mod destination;
mod effects;
mod errands;
pub mod film;
mod job;
mod keyboard;
mod live;
mod look;
mod opening;
mod request;
mod screen;
mod screens;
mod widgets;
pub mod words;
mod world;

pub use app::{App, Signal};
pub use destination::{Destination, NewGame};
pub use look::{Abilities, Depth, Look};
pub use screen::Wants;
