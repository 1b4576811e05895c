//! Sound, synthesized as it is played.
//!
//! A [`Cue`] names what has happened, `tunes` gives it notes, a [`Mixer`] turns notes into samples,
//! and a [`Speaker`] takes those to the system on a thread of its own.

mod cue;
mod mixer;
mod note;
mod output;
mod speaker;
mod tunes;

pub use cue::Cue;
pub use mixer::Mixer;
pub use output::{Device, SoundError};
pub use speaker::Speaker;
