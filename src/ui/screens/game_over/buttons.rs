//! The row of buttons under a result.

use ratatui::Frame;
use ratatui::layout::Constraint::Length;
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::{Line, Span};

use crate::ui::context::Context;
use crate::ui::format::width_of;
use crate::ui::input::Hotspot;

/// The cursor's mark, the brackets, and a space inside and outside each.
const MARGINS: u16 = 6;

/// Something to do after a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Button {
    Retry,
    Watch,
    Review,
    HighScores,
    Rename,
    Menu,
}

impl Button {
    pub const ALL: [Self; 6] =
        [Self::Retry, Self::Watch, Self::Review, Self::HighScores, Self::Rename, Self::Menu];

    /// Its letter and its word in the footer. Retry and Menu have the keys that they have everywhere.
    pub fn shortcut(self) -> Option<(char, &'static str)> {
        match self {
            Self::Watch => Some(('w', "watch")),
            Self::Review => Some(('b', "review")),
            Self::HighScores => Some(('t', "scores")),
            Self::Rename => Some(('n', "name")),
            Self::Retry | Self::Menu => None,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Retry => "Retry",
            Self::Watch => "Watch",
            Self::Review => "Review",
            Self::HighScores => "High scores",
            Self::Rename => "Rename",
            Self::Menu => "Menu",
        }
    }

    fn width(self) -> u16 {
        width_of(self.label()) + MARGINS
    }
}

/// A narrow row scrolls to the `chosen` button, and without one all are faint. A click on one is [`Hotspot::Row`].
pub fn draw(
    frame: &mut Frame,
    row: Rect,
    buttons: &[Button],
    chosen: Option<usize>,
    context: &Context,
) {
    let look = &context.look;
    let mut shown = 0..buttons.len();
    while buttons[shown.clone()].iter().map(|button| button.width()).sum::<u16>() > row.width {
        if chosen == Some(shown.end - 1) {
            shown.start += 1;
        } else {
            shown.end -= 1;
        }
    }
    let widths = buttons[shown.clone()].iter().map(|button| Length(button.width()));
    let places = Layout::horizontal(widths).flex(Flex::Center).split(row);
    for (index, &place) in shown.zip(places.iter()) {
        let (mark, style) = match chosen {
            Some(chosen) if chosen == index => ("▸", look.selected),
            Some(_) => (" ", look.text),
            None => (" ", look.faint),
        };
        let label = Span::styled(format!("[ {} ]", buttons[index].label()), style);
        frame.render_widget(Line::from(vec![Span::styled(mark, look.accent), label]), place);
        context.hotspots.add(place, Hotspot::Row(index));
    }
}
