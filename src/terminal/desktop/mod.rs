//! Key releases from the desktop, for terminals that report none.
//!
//! When the terminal delivers a key during play, the desktop is asked whether that key is down. If
//! it is, the press becomes a held key, and the desktop is asked again until the key is up. In every
//! other case the press stays a tap, so a desktop that is missing, frozen or not the terminal's own
//! costs nothing but held keys.
//!
//! [`ReleaseWatcher`] sits between the terminal and the app, and never blocks. `poller` is the thread
//! that asks, and `x11` and `macos` are what it asks.

mod key_state;
#[cfg(target_os = "macos")]
mod macos;
mod poller;
mod watcher;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;

pub use self::key_state::{Desktop, Place};
#[cfg(target_os = "macos")]
pub use self::macos::{connect, is_likely};
pub use self::watcher::ReleaseWatcher;
#[cfg(all(unix, not(target_os = "macos")))]
pub use self::x11::{connect, is_likely};

#[cfg(not(unix))]
pub fn is_likely() -> bool {
    false
}

#[cfg(not(unix))]
pub fn connect() -> anyhow::Result<Box<dyn Desktop>> {
    anyhow::bail!("a Windows console reports releases itself")
}
