//! Key releases from the desktop, for terminals that report none.
//!
//! When the terminal delivers a key during play, the desktop is asked whether that key is down. If
//! it is, the press becomes a held key, and the desktop is asked again until the key is up. In every
//! other case the press stays a tap, so a desktop that is missing, frozen or not the terminal's own
//! costs nothing but held keys.
//!
//! [`ReleaseWatcher`] sits between the terminal and the app, and never blocks. `poller` is the thread
//! that asks, and `x11` and `macos` are what it asks.

#[cfg(target_os = "macos")]
mod macos;
mod poller;
mod watcher;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

use anyhow::Result;
use crossterm::event::KeyCode;

#[cfg(target_os = "macos")]
pub use self::macos::connect;
pub use self::watcher::ReleaseWatcher;
#[cfg(all(unix, not(target_os = "macos")))]
pub use self::x11::connect;

/// A key of the physical keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The desktop's own number for it.
    pub keycode: u16,
    /// What a US keyboard has there.
    pub base: Option<char>,
}

/// The window system's view of the keyboard. Any call may block.
pub trait Desktop {
    /// What `wallkick doctor` calls it.
    fn name(&self) -> String;

    /// The keys that the terminal may have delivered as `code`. Reads the layout, and no key's state.
    fn places_of(&mut self, code: KeyCode) -> Result<Vec<Place>>;

    /// Those of `places` that are down. It tells nothing of any other key.
    fn down_among(&mut self, places: &[Place]) -> Result<Vec<Place>>;
}

#[cfg(not(unix))]
pub fn connect() -> Result<Box<dyn Desktop>> {
    anyhow::bail!("a Windows console reports releases itself")
}
