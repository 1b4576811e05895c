//! The places on the screen that can be clicked.

use std::cell::RefCell;

use crossterm::event::KeyCode;
use ratatui::layout::{Position, Rect};

/// What a click on a place means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hotspot {
    /// The same as a press of this key.
    Key(KeyCode),
    /// A row of the screen's list, or a bar of its chart.
    Row(usize),
    /// A row of a form that stands beside that list.
    Field(usize),
    Tab(usize),
    /// Nothing. It shields what was drawn there before.
    Cover,
}

/// The hotspots of the latest picture. Widgets add theirs as they are drawn, so a click always
/// means what the player saw, and no layout is worked out twice.
#[derive(Debug, Default)]
pub struct Hotspots(RefCell<Vec<(Rect, Hotspot)>>);

impl Hotspots {
    /// A later hotspot covers an earlier one.
    pub fn add(&self, area: Rect, hotspot: Hotspot) {
        self.0.borrow_mut().push((area, hotspot));
    }

    pub fn clear(&self) {
        self.0.borrow_mut().clear();
    }

    pub fn at(&self, position: Position) -> Option<Hotspot> {
        let hotspots = self.0.borrow();
        let (_, hotspot) = hotspots.iter().rfind(|(area, _)| area.contains(position))?;
        Some(*hotspot)
    }
}
