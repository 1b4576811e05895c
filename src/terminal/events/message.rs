//! What the event loop is woken for.

use std::time::Instant;

use crate::ui::TerminalEvent;

/// Something that has happened to the terminal or to the process.
pub enum Message {
    /// With the time at which it was read, which decides the frame that it belongs to.
    Event(TerminalEvent, Instant),
    Resized,
    /// Another thread has something new: a server's message, or a key's release.
    Woken,
    /// The process was stopped, and runs again.
    #[cfg_attr(not(unix), expect(dead_code))]
    Continued,
    /// A signal to end, or the terminal has gone.
    Quit,
    /// Some thread has panicked. The terminal has been restored for its message.
    Panicked,
}
