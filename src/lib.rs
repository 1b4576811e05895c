//! The engine and the replays of Wallkick, a falling-block game for the terminal.
//!
//! A [`Mode`] and a seed make a [`Setup`], and a setup makes a [`Game`]. A game is a plain value
//! that moves only when [`Game::step`] gives it a frame's inputs, so the same inputs always give
//! the same game. A [`Recorder`] keeps those inputs, and a [`Replay`] plays them again.
//!
//! ```
//! use wallkick::{Button, Input, Mode, Recorder, Replay, Setup};
//!
//! let mut recorder = Recorder::new(Setup::new(Mode::built_in("sprint")?, 42));
//! recorder.step(&[Input::Press(Button::Hard)], |_| {});
//! recorder.step(&[Input::Release(Button::Hard)], |_| {});
//! let file = recorder.replay().to_string();
//!
//! let replay: Replay = file.parse()?;
//! replay.verify()?;
//! assert_eq!(replay.outcome().pieces, 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Plain values such as [`Outcome`] implement serde's traits, in the form that replay files use.
//! No other dependency shows in this library.
//!
//! With `default-features = false` the crate is this library alone, without the terminal game and
//! its dependencies.

// A build without some features leaves unused what only they call. The full build allows none of that.
#![cfg_attr(not(all(feature = "online", feature = "sound")), allow(dead_code, unused_imports))]

#[cfg(feature = "app")]
mod analysis;
#[cfg(feature = "app")]
mod bot;
#[cfg(feature = "app")]
mod cli;
#[cfg(feature = "app")]
mod controls;
mod engine;
#[cfg(feature = "app")]
mod exchange;
#[cfg(feature = "app")]
mod live;
#[cfg(feature = "app")]
mod online;
#[cfg(feature = "app")]
mod parallel;
#[cfg(feature = "app")]
mod practice;
mod replay;
#[cfg(feature = "online")]
mod server;
#[cfg(feature = "app")]
mod sound;
#[cfg(feature = "app")]
mod store;
#[cfg(feature = "app")]
mod terminal;
mod text;
#[cfg(feature = "app")]
mod ui;

pub use engine::{
    Block, Board, Button, Clear, Direction, Event, Frames, Game, Grade, Input, Invalid, Lock, Mode,
    Outcome, Piece, PieceKind, Point, Rotation, Setup, Spin, Status,
};
pub use replay::{Mismatch, Playback, Recorder, Replay};
pub use text::ParseError;

#[cfg(feature = "app")]
#[doc(hidden)]
pub mod internal;
