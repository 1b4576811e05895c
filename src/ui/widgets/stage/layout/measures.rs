//! How much room each part of a game wants at one cell size.

use ratatui::layout::Size;

use crate::engine::Rules;
use crate::live::LiveGame;
use crate::ui::widgets::well::{Scale, slot_height};

pub const MIN_SIDEBAR_WIDTH: u16 = 22;
/// The side panels need these rows however low the well is.
pub const PANEL_ROWS: u16 = 11;
const FIGURES_WIDTH: u16 = 17;
/// A match has narrow panels in a window that is narrower than this.
const ROOMY_WIDTH: u16 = 120;
/// What two people leave for the wells of their opponents, before they have left columns.
const ROOM_FOR_CARDS: u16 = 26;
/// The section table with every column. The well leaves the middle of the screen to make room for it.
const SECTIONS_WIDTH: u16 = 35;

/// What a screen shows besides the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extras {
    None,
    /// A column of text on the right, where there is room.
    Sidebar,
    /// That, and a row at the bottom even if the tallest pieces then spawn partly out of view.
    SidebarAndFooter,
}

/// What there is to find room for, besides the size of the well.
#[derive(Clone, Copy, Debug)]
pub struct Arrangement {
    pub seats: u16,
    /// Whether the first two seats are people's, and so get the same panels. Otherwise the first gets most.
    pub is_even: bool,
    pub extras: Extras,
}

impl Arrangement {
    pub fn of(live: &LiveGame, extras: Extras) -> Self {
        Self { seats: live.seats().len() as u16, is_even: live.people() > 1, extras }
    }

    /// The seats that are shown as cards: in a game of three or more, all but the people's.
    pub(super) fn cards(self) -> u16 {
        if self.seats > 2 { self.seats - 1 - u16::from(self.is_even) } else { 0 }
    }
}

/// The sizes of the parts, in characters.
pub struct Measures {
    pub scale: Scale,
    pub extras: Extras,
    /// The seats that have panels.
    pub seats: u16,
    /// How many of them have a left column.
    pub left_columns: u16,
    pub left: u16,
    /// The width of a well with its walls.
    pub well: u16,
    /// Between the well and the right column.
    pub gap: u16,
    pub right: u16,
    /// What the right column would like, beyond its own width.
    pub more_right: u16,
    pub well_rows: u16,
    /// The rows above the well in which pieces spawn.
    pub headroom: u16,
    /// For the next piece above the spawn. Zero outside the arcade.
    pub next_rows: u16,
}

impl Measures {
    pub fn new(rules: &Rules, scale: Scale, arrangement: Arrangement, screen_width: u16) -> Self {
        let extras = arrangement.extras;
        let is_match = arrangement.seats > 1;
        let is_arcade = rules.has_arcade_look() && !is_match;
        let has_sections = rules.has_sections() && !is_match && extras == Extras::None;
        let seats = arrangement.seats - arrangement.cards();
        let preview_box = scale.width(4) + 4;

        let mut spawn_rows = u16::from(rules.spawn_rows().saturating_sub(rules.height));
        if is_arcade || extras == Extras::SidebarAndFooter {
            spawn_rows = spawn_rows.min(1);
        }
        let well_rows = scale.height(rules.height.into());
        let left = if scale > Scale::Normal || !is_match || screen_width >= ROOMY_WIDTH {
            preview_box.max(FIGURES_WIDTH)
        } else if arrangement.cards() > 0 {
            11
        } else {
            12
        };
        let right = if is_match {
            (preview_box - 2).max(10)
        } else if extras != Extras::None && rules.previews == 0 {
            // The sidebar can have the room of previews that are not there.
            0
        } else {
            preview_box
        };
        let has_next_above = is_arcade && rules.previews > 0;
        let measures = Self {
            scale,
            extras,
            seats,
            left_columns: if arrangement.is_even { seats } else { 1 },
            left,
            well: scale.width(rules.width.into()) + 2,
            gap: u16::from(!is_match),
            right,
            more_right: if has_sections { SECTIONS_WIDTH.saturating_sub(preview_box) } else { 0 },
            well_rows,
            headroom: scale.height(u16::from(rules.height) + spawn_rows) - well_rows,
            next_rows: if has_next_above { scale.height(slot_height(rules)) } else { 0 },
        };
        let for_cards = if arrangement.cards() > 0 { ROOM_FOR_CARDS } else { 0 };
        if arrangement.is_even && seats > 1 && measures.width() + for_cards > screen_width {
            return Self { left_columns: 0, right: left, ..measures };
        }
        measures
    }

    /// The width of the seats with their panels, side by side.
    pub fn width(&self) -> u16 {
        self.left_columns * self.left + self.seats * (2 + self.well + self.gap + self.right) - 1
    }

    pub fn height(&self) -> u16 {
        (self.headroom + self.well_rows + 1).max(PANEL_ROWS)
    }

    /// Large cells are a luxury, and give way to the sidebar, the next piece and the row of keys.
    pub fn min_size(&self) -> Size {
        let is_large = self.scale > Scale::Normal;
        let sidebar =
            if is_large && self.extras != Extras::None { MIN_SIDEBAR_WIDTH + 4 } else { 0 };
        let next_rows = if is_large { self.next_rows_with_gap() } else { 0 };
        let footer = u16::from(is_large || self.extras == Extras::SidebarAndFooter);
        Size::new(self.width() + sidebar, self.height() + next_rows + footer)
    }

    pub fn next_rows_with_gap(&self) -> u16 {
        self.next_rows + self.next_rows.min(1)
    }
}
