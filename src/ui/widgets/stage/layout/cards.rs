//! Room for the opponents in a game of three or more: a grid of cards, as large as fits.

use ratatui::layout::Constraint::Length;
use ratatui::layout::{Rect, Size};

use crate::engine::Rules;
use crate::ui::widgets::well::Scale;

const LINE_WIDTH: u16 = 13;
/// A narrow well still needs this much room for a name.
const MIN_NAME_WIDTH: u16 = 5;

/// How a card shows its well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardSize {
    /// As the height of its stack, beside the name.
    Line,
    /// A braille dot to a cell.
    Dots,
    Cells(Scale),
}

impl CardSize {
    /// The inside of the well.
    fn well(self, rules: &Rules) -> Size {
        let width = u16::from(rules.width);
        let height = u16::from(rules.height);
        match self {
            Self::Line => Size::new(LINE_WIDTH - 2, 0),
            Self::Dots => Size::new(width.div_ceil(2), height.div_ceil(4)),
            Self::Cells(scale) => scale.size(width, height),
        }
    }
}

/// One opponent: a row for their status, their well between walls, and their name under it.
#[derive(Clone, Copy, Debug)]
pub struct Card {
    pub size: CardSize,
    /// Where rows are short, it is the top row of the well.
    pub status: Rect,
    pub cells: Rect,
    pub name: Rect,
}

/// Cards of one size, and the room that each takes.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    size: CardSize,
    well: Size,
    card: Size,
}

impl Grid {
    /// From the largest to the smallest, each first with a row for the status and then without.
    pub fn choices(rules: &Rules, scales: &[Scale]) -> impl Iterator<Item = Self> {
        let wells = scales.iter().map(|&scale| CardSize::Cells(scale)).chain([CardSize::Dots]);
        wells
            .flat_map(|size| [1, 0].map(|status_rows| Self::new(rules, size, status_rows)))
            .chain([Self::of_lines(rules)])
    }

    pub fn of_lines(rules: &Rules) -> Self {
        Self::new(rules, CardSize::Line, 0)
    }

    fn new(rules: &Rules, size: CardSize, status_rows: u16) -> Self {
        let well = size.well(rules);
        let card = Size::new(well.width.max(MIN_NAME_WIDTH) + 2, status_rows + well.height + 1);
        Self { size, well, card }
    }

    pub fn has_wells(self) -> bool {
        self.size != CardSize::Line
    }

    /// The columns of the screen that `count` cards take, if they may have `rows` of its rows.
    pub fn columns_for(self, count: u16, rows: u16) -> Option<u16> {
        let down = rows / self.card.height;
        (down > 0).then(|| count.div_ceil(down) * self.card.width)
    }

    /// `count` cards in the middle of `area`, in reading order, with gaps where there is room.
    pub fn cards(self, count: u16, area: Rect) -> impl Iterator<Item = Card> {
        let Self { size, well, card } = self;
        let across = (self.columns_for(count, area.height).unwrap_or(0) / card.width).max(1);
        let down = count.div_ceil(across).max(1);
        let mut gap = Size::ZERO;
        if self.has_wells() {
            gap.width = (area.width / across).saturating_sub(card.width).min(2);
            gap.height = (area.height / down).saturating_sub(card.height).min(1);
        }
        let pitch = Size::new(card.width + gap.width, card.height + gap.height);
        let all = area.centered(
            Length(across * pitch.width - gap.width),
            Length(down * pitch.height - gap.height),
        );
        (0..count).map(move |index| {
            let x = all.x + index % across * pitch.width;
            let y = all.y + index / across * pitch.height;
            let name = Rect::new(x, y + card.height - 1, card.width, 1);
            let cells = Rect::new(
                x + (card.width - well.width) / 2,
                name.y - well.height,
                well.width,
                well.height,
            );
            Card { size, status: Rect { y, ..name }, cells, name }
        })
    }
}
