//! The screens, and the state machine that leads from one to another.
//!
//! Nothing here knows of a real terminal or reads the clock. A host feeds [`App`] with events and
//! the time, and has it draw into a ratatui `Frame`.
//!
//! Each part imports only those after it: `app`, `persistence`, `screens`, `play`, `nav`,
//! `widgets`, `context`, `connection`, `input`, `look`.

mod app;
mod ascii;
pub mod cast;
pub mod clip;
mod connection;
mod context;
pub mod format;
mod host;
mod input;
mod job;
mod look;
mod nav;
mod painter;
mod persistence;
mod play;
mod screens;
mod seating;
mod widgets;

pub use app::{App, HostRequest};
pub use connection::Entrance;
pub use host::{Grant, Host, Network, Server, Term, Thinking, ThinkingPolicy, Whereabouts};
pub use input::{AlternateKeys, Chord, ReleaseSource, TerminalEvent};
pub use job::Job;
pub use look::{Capabilities, Depth, Look};
pub use nav::destination::{Destination, NewGame, Opponent};
pub use nav::exercise::Exercise;
pub use nav::screen::Needs;
pub use nav::sides::{Partner, Sides};
pub use painter::Painter;
