//! Where the parts of a game go, at the largest cell size that fits.

mod cards;
mod measures;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};

use self::cards::Grid;
pub use self::cards::{Card, CardSize};
pub use self::measures::{Arrangement, Extras};
use self::measures::{MIN_SIDEBAR_WIDTH, Measures, PANEL_ROWS};
use crate::engine::Rules;
use crate::ui::widgets::well::Scale;

const MAX_SIDEBAR_WIDTH: u16 = 30;
const SIDEBAR_ROWS: u16 = 17;
/// For a column that holds the previews, the hold and the figures.
const FULL_PANEL_ROWS: u16 = 23;

/// The place of every part of a game on one screen.
#[derive(Clone, Debug)]
pub struct StageLayout {
    pub screen: Rect,
    pub scale: Scale,
    /// The seats that have panels, from left to right. The first is the main seat.
    pub seats: Vec<SeatAreas>,
    /// The seats after those.
    pub cards: Vec<Card>,
    pub sidebar: Option<Rect>,
    pub footer: Option<Rect>,
}

/// The place of one well and its panels.
#[derive(Clone, Copy, Debug)]
pub struct SeatAreas {
    /// The column for the hold and the figures. Without a width, they go under the previews.
    pub left: Rect,
    /// The free columns to its left, which block letters may reach into.
    pub margin: u16,
    /// The inside of the well, with the rows above it.
    pub cells: Rect,
    /// The column for the previews.
    pub right: Rect,
    /// In the arcade, where there is room: the rows of `cells` above the spawn, for the next piece.
    pub next_above: Option<Rect>,
}

/// How the rows of the screen are shared out.
struct Rows {
    /// The wells, their floors and what is above them.
    wells: Rect,
    /// The rows of that which are above the walls.
    headroom: u16,
    /// The first row for the next piece above the spawn, and how many it has.
    next_top: u16,
    next_rows: u16,
    footer: Option<Rect>,
}

impl StageLayout {
    /// The layout at the first of `scales` that fits, or else the smallest size that would hold one.
    pub fn fit(
        screen: Rect,
        rules: &Rules,
        scales: &[Scale],
        arrangement: Arrangement,
    ) -> Result<Self, Size> {
        for (index, &scale) in scales.iter().enumerate() {
            let measures = Measures::new(rules, scale, arrangement, screen.width);
            let needed = measures.min_size();
            if needed.width > screen.width || needed.height > screen.height {
                continue;
            }
            if arrangement.cards() == 0 {
                return Ok(Self::side_by_side(screen, &measures));
            }
            if let Some(layout) =
                Self::with_cards(screen, rules, &measures, &scales[index..], arrangement.cards())
            {
                return Ok(layout);
            }
        }
        Err(Self::min_size(rules, arrangement))
    }

    pub fn min_size(rules: &Rules, arrangement: Arrangement) -> Size {
        let measures = Measures::new(rules, Scale::Half, arrangement, 0);
        let size = measures.min_size();
        let cards = Grid::of_lines(rules).columns_for(arrangement.cards(), measures.height());
        Size::new(size.width + cards.unwrap_or(0), size.height)
    }

    /// The inside of each seat's well, in the order of `seats` and then `cards`.
    pub fn wells(&self) -> impl Iterator<Item = Rect> {
        self.seats.iter().map(|seat| seat.cells).chain(self.cards.iter().map(|card| card.cells))
    }

    /// One seat or two, and a sidebar if there is room.
    fn side_by_side(screen: Rect, measures: &Measures) -> Self {
        // It has a gap before it, and leaves a margin on both sides of the screen.
        let sidebar_width =
            (screen.width - measures.width()).saturating_sub(4).min(MAX_SIDEBAR_WIDTH);
        let has_sidebar = measures.extras != Extras::None && sidebar_width >= MIN_SIDEBAR_WIDTH;
        let width = measures.width() + if has_sidebar { sidebar_width + 2 } else { 0 };
        let spare = screen.width - width;
        // A single well stands in the middle of the screen, as far as what is beside it allows.
        let centred = match measures.seats {
            1 => ((screen.width - measures.well) / 2).saturating_sub(measures.left + 1),
            _ => spare / 2,
        };
        let x = centred.min(spare.saturating_sub(1 + measures.more_right)).max(spare.min(1));

        let rows = Rows::share(screen, measures, has_sidebar);
        let all = Rect { x, width, ..rows.wells };
        let [seats, _, sidebar] = all.layout(&Layout::horizontal([
            Length(measures.width()),
            Fill(1),
            Length(if has_sidebar { sidebar_width } else { 0 }),
        ]));
        Self {
            screen,
            scale: measures.scale,
            seats: rows.seats(seats.x, measures),
            cards: Vec::new(),
            sidebar: has_sidebar.then(|| rows.panel(sidebar, SIDEBAR_ROWS)),
            footer: rows.footer,
        }
    }

    /// The main seat, and `count` cards beside it: on both sides if that makes them no smaller.
    /// A sidebar gets only what they leave.
    fn with_cards(
        screen: Rect,
        rules: &Rules,
        measures: &Measures,
        scales: &[Scale],
        count: u16,
    ) -> Option<Self> {
        let rows = Rows::share(screen, measures, false);
        let width = measures.width();
        let mut room =
            Rect { height: rows.footer.map_or(screen.height, |footer| footer.y), ..screen };
        let columns = |grid: Grid, count| grid.columns_for(count, room.height).unwrap_or(u16::MAX);
        let grid = Grid::choices(rules, scales)
            .filter(|grid| grid.has_wells() || measures.scale <= Scale::Normal)
            .find(|&grid| columns(grid, count) <= room.width - width)?;
        let one_side = columns(grid, count);
        let each_side = columns(grid, count.div_ceil(2));

        let mut sidebar = None;
        if measures.extras != Extras::None && width + one_side + MIN_SIDEBAR_WIDTH + 2 <= room.width
        {
            room.width -= MIN_SIDEBAR_WIDTH + 2;
            let column = Rect { x: room.right() + 1, width: MIN_SIDEBAR_WIDTH, ..rows.wells };
            sidebar = Some(rows.panel(column, PANEL_ROWS));
        }
        let on_the_left = if width + 2 * each_side <= room.width { count / 2 } else { 0 };
        let sides = if on_the_left > 0 { 2 } else { 1 };
        let side = if on_the_left > 0 { each_side } else { one_side };
        // A side may spread by a quarter, for gaps between its cards.
        let side = (side + side / 4 + 2).min((room.width - width) / sides);
        let [left, main, right] = room
            .centered_horizontally(Length(width + sides * side))
            .layout(&Layout::horizontal([side * (sides - 1), width, side]));
        let mut seats = rows.seats(main.x, measures);
        seats[0].margin = 0;
        let cards = grid.cards(on_the_left, left).chain(grid.cards(count - on_the_left, right));
        Some(Self {
            screen,
            scale: measures.scale,
            seats,
            cards: cards.collect(),
            sidebar,
            footer: rows.footer,
        })
    }
}

impl Rows {
    /// Spare rows go first to the next piece, then to the keys, then to pieces that kick upward.
    fn share(screen: Rect, measures: &Measures, has_sidebar: bool) -> Self {
        let spare = screen.height - measures.height();
        let room = spare - u16::from(measures.extras == Extras::SidebarAndFooter);
        let next_rows =
            if room >= measures.next_rows { measures.next_rows_with_gap().min(room) } else { 0 };
        let footer_rows = (spare - next_rows).min(1);
        let for_kicks = measures.scale.height(2).saturating_sub(measures.headroom);
        let for_sidebar =
            if has_sidebar { SIDEBAR_ROWS.saturating_sub(measures.height()) } else { 0 };
        let extra_headroom = for_kicks.max(for_sidebar).clamp(next_rows, spare - footer_rows);
        let gap_rows = (spare - footer_rows - extra_headroom).min(1);
        let well_rows = measures.height() + extra_headroom;
        let top = (screen.height - well_rows - gap_rows - footer_rows) / 2;
        let [_, wells, _, footer] =
            screen.layout(&Layout::vertical([top, well_rows, gap_rows, footer_rows]));
        Self {
            wells,
            headroom: measures.headroom + extra_headroom,
            next_top: wells.y + extra_headroom - next_rows,
            next_rows,
            footer: (footer_rows > 0).then_some(footer),
        }
    }

    /// A panel begins level with the walls, unless it needs the rows above them to have `rows`.
    fn panel(&self, column: Rect, rows: u16) -> Rect {
        let skipped = self.headroom.min(column.height.saturating_sub(rows));
        Rect { y: column.y + skipped, height: column.height - skipped, ..column }
    }

    /// The seats from column `x` on.
    fn seats(&self, mut x: u16, measures: &Measures) -> Vec<SeatAreas> {
        // All panels begin on one row, which a column that holds everything decides.
        let panel_rows =
            if measures.left_columns < measures.seats { FULL_PANEL_ROWS } else { PANEL_ROWS };
        let mut seats = Vec::new();
        for seat in 0..measures.seats {
            let left_width = if seat < measures.left_columns { measures.left } else { 0 };
            let widths = [left_width, 1, measures.well, measures.gap, measures.right];
            let whole = Rect { x, width: widths.iter().sum(), ..self.wells };
            let [left, _, well, _, right] = whole.layout(&Layout::horizontal(widths));
            let cells = Rect {
                height: self.headroom + measures.well_rows,
                ..well.inner(Margin::new(1, 0))
            };
            seats.push(SeatAreas {
                left: self.panel(left, panel_rows),
                margin: if seat == 0 && left_width > 0 { left.x.saturating_sub(1) } else { 0 },
                cells,
                right: self.panel(right, panel_rows),
                next_above: (self.next_rows > 0).then_some(Rect {
                    y: self.next_top,
                    height: self.next_rows,
                    ..cells
                }),
            });
            x = whole.right() + 1;
        }
        seats
    }
}
