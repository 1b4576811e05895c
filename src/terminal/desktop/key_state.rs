//! What a desktop is asked about keys.

use anyhow::Result;
use crossterm::event::KeyCode;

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
