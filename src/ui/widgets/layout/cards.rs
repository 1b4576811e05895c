//! Room for the opponents in a game of three or more: a grid of cards, as large as fits.

use crate::engine::Rules;
use crate::ui::canvas::Area;
use crate::ui::widgets::tiles::Scale;

const LINE_WIDTH: i32 = 13;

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
    fn well(self, rules: &Rules) -> (i32, i32) {
        let (width, height) = (i32::from(rules.width), i32::from(rules.height));
        match self {
            Self::Line => (LINE_WIDTH - 2, 0),
            Self::Dots => ((width + 1) / 2, (height + 3) / 4),
            Self::Cells(scale) => (scale.columns(width), scale.rows(height)),
        }
    }
}

/// One opponent: a row for their status, their well between walls, and their name under it.
#[derive(Clone, Copy, Debug)]
pub struct Card {
    pub size: CardSize,
    /// Where rows are short, it is the top row of the well.
    pub status: Area,
    pub cells: Area,
    pub name: Area,
}

/// Cards of one size, and the room that each takes.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    size: CardSize,
    well: (i32, i32),
    width: i32,
    height: i32,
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

    fn new(rules: &Rules, size: CardSize, status_rows: i32) -> Self {
        let well = size.well(rules);
        // A narrow well still needs room for a name.
        Self { size, well, width: well.0.max(5) + 2, height: status_rows + well.1 + 1 }
    }

    pub fn has_wells(self) -> bool {
        self.size != CardSize::Line
    }

    /// The columns of the screen that `count` cards take, if they may have `rows` of its rows.
    pub fn columns_for(self, count: usize, rows: i32) -> Option<i32> {
        let down = usize::try_from(rows / self.height).ok().filter(|&down| down > 0)?;
        Some(count.div_ceil(down) as i32 * self.width)
    }

    /// `count` cards in the middle of `area`, in reading order, with gaps where there is room.
    pub fn cards(self, count: usize, area: Area) -> impl Iterator<Item = Card> {
        let across = (self.columns_for(count, area.height).unwrap_or(0) / self.width).max(1);
        let down = count.div_ceil(across as usize).max(1) as i32;
        let gap = |room: i32, count: i32, each: i32, most: i32| {
            if self.has_wells() { (room / count - each).clamp(0, most) } else { 0 }
        };
        let gaps = (gap(area.width, across, self.width, 2), gap(area.height, down, self.height, 1));
        let pitch = (self.width + gaps.0, self.height + gaps.1);
        let all = area.centred(across * pitch.0 - gaps.0, down * pitch.1 - gaps.1);
        (0..count as i32).map(move |index| {
            let (x, y) = (all.x + index % across * pitch.0, all.y + index / across * pitch.1);
            let mut whole = Area::new(x, y, self.width, self.height);
            let (status, name) = (whole.row(0), whole.cut_bottom(1));
            let cells = whole.cut_bottom(self.well.1).centred(self.well.0, self.well.1);
            Card { size: self.size, status, cells, name }
        })
    }
}
