//! What a screen is given to handle.

use crossterm::event::MouseEvent;

use super::hotspots::Hotspot;
use super::key_input::KeyInput;

/// Something that the player has done to the screen on top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UserInput {
    /// A key, or a click on something that stands for one.
    Key(KeyInput),
    Paste(String),
    /// A click on a row, a field or a tab.
    Click(Hotspot),
    /// The wheel, by rows. Down is positive.
    Scroll(isize),
    /// Only for a screen that needs to follow the pointer.
    Mouse(MouseEvent),
}
