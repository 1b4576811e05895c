//! From what a terminal reports to what a screen is asked to do.
//!
//! `keyboard` makes sense of key events, and `hotspots` of clicks. Both end in a [`UserInput`],
//! which a screen looks up in its [`KeyMap`].

mod auto_repeat;
mod hotspots;
mod key_input;
mod key_map;
mod keyboard;
mod terminal_event;
mod user_input;

pub use self::auto_repeat::MAX_REPEAT_GAP;
pub use self::hotspots::{Hotspot, Hotspots};
pub use self::key_input::{KeyInput, Motion};
pub use self::key_map::{Hint, KeyMap, Move, Shown};
pub use self::keyboard::Keyboard;
pub use self::terminal_event::{AlternateKeys, Chord, ReleaseSource, TerminalEvent};
pub use self::user_input::UserInput;
