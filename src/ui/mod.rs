//! The screens, and the state machine that leads from one to another.
//!
//! Nothing here knows of a real terminal or reads the clock. `terminal` feeds [`App`] with events
//! and the time, and shows the picture that it draws.

mod app;
mod ascii;
mod canvas;
pub mod cast;
mod context;
pub mod format;
mod host;
mod job;
mod keyboard;
mod look;
mod nav;
mod painter;
mod persistence;
mod picture;
mod screens;
mod seating;
mod terminal_event;
mod widgets;

pub use self::terminal_event::{AlternateKeys, Chord, TerminalEvent};
pub use app::{App, HostRequest};
pub use host::{Host, Network, Server, Whereabouts};
pub use look::{Capabilities, Depth, Look};
pub use nav::destination::{Destination, Entrance, NewGame, Opponent};
pub use nav::screen::Needs;
pub use painter::Painter;
pub use picture::Picture;
