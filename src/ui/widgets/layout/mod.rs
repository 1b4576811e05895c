//! Where the parts of a game go, at the largest cell size that fits.

mod cards;

use self::cards::Grid;
pub use self::cards::{Card, CardSize};
use super::preview::slot_height;
use super::tiles::Scale;
use crate::engine::Rules;
use crate::live::LiveGame;
use crate::ui::canvas::Area;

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
    pub seats: usize,
    /// Whether every seat is a person's, and so gets the same panels. Otherwise the first gets most.
    pub is_even: bool,
    pub extras: Extras,
}

impl Arrangement {
    pub fn of(live: &LiveGame, extras: Extras) -> Self {
        Self { seats: live.seats().len(), is_even: live.people() > 1, extras }
    }

    /// The seats that are shown as cards: in a game of three or more, all but the main one.
    fn cards(self) -> usize {
        if self.seats > 2 { self.seats - 1 } else { 0 }
    }
}

const SIDEBAR: std::ops::RangeInclusive<i32> = 22..=30;
/// A match has narrow panels in a window that is narrower than this.
const ROOMY_WIDTH: i32 = 120;
const SIDEBAR_ROWS: i32 = 17;
const PANEL_ROWS: i32 = 11;
const FULL_PANEL_ROWS: i32 = 23;
/// The section table with every column. The well leaves the middle of the screen to make room for it.
const SECTION_COLUMNS: i32 = 35;

#[derive(Clone, Debug)]
pub struct Layout {
    pub scale: Scale,
    /// The seats that have panels, from left to right. The first is the main seat.
    pub seats: Vec<SeatAreas>,
    /// The seats after those.
    pub cards: Vec<Card>,
    pub sidebar: Option<Area>,
    pub footer: Option<Area>,
}

#[derive(Clone, Copy, Debug)]
pub struct SeatAreas {
    /// The column for the hold and the figures. Without a width, they go under the previews.
    pub left: Area,
    /// The free columns to its left, which large letters may reach into.
    pub margin: i32,
    /// The inside of the well, with the rows above it.
    pub cells: Area,
    /// The column for the previews.
    pub right: Area,
    /// In the arcade, where there is room: the rows of `cells` above the spawn, for the next piece.
    pub next_above: Option<Area>,
}

impl SeatAreas {
    fn move_right(&mut self, columns: i32) {
        for area in [&mut self.left, &mut self.cells, &mut self.right] {
            area.x += columns;
        }
    }
}

/// The size of the parts, in characters.
struct Measures {
    left: i32,
    /// How many seats have a left column.
    left_columns: i32,
    well: i32,
    gap: i32,
    right: i32,
    players: i32,
    well_rows: i32,
    headroom: i32,
    /// For the next piece above the spawn. Zero outside the arcade.
    next_rows: i32,
    /// What the right column would like, beyond its own width.
    more_right: i32,
}

impl Measures {
    fn new(rules: &Rules, scale: Scale, arrangement: Arrangement, screen_width: i32) -> Self {
        let Arrangement { seats, is_even, extras } = arrangement;
        let is_match = seats > 1;
        let seats = seats - arrangement.cards();
        let spawn_rows = i32::from(rules.spawn_rows().saturating_sub(rules.height));
        let is_arcade = rules.has_arcade_look() && !is_match;
        let is_tight = is_arcade || extras == Extras::SidebarAndFooter;
        let spawn_rows = if is_tight { spawn_rows.min(1) } else { spawn_rows };
        let well_rows = scale.rows(rules.height.into());
        let has_table = rules.has_sections() && !is_match && extras == Extras::None;
        let measures = Self {
            next_rows: if is_arcade && rules.previews > 0 {
                scale.rows(slot_height(rules))
            } else {
                0
            },
            more_right: if has_table { (SECTION_COLUMNS - scale.columns(4) - 4).max(0) } else { 0 },
            left_columns: if is_even { seats as i32 } else { 1 },
            left: if scale > Scale::Normal {
                (scale.columns(4) + 4).max(17)
            } else if arrangement.cards() > 0 && screen_width < ROOMY_WIDTH {
                11
            } else if is_match && screen_width < ROOMY_WIDTH {
                12
            } else {
                17
            },
            well: scale.columns(rules.width.into()) + 2,
            gap: i32::from(!is_match),
            right: match (is_match, extras) {
                (true, _) => (scale.columns(4) + 2).max(10),
                // The sidebar can have the room of previews that are not there.
                (false, Extras::Sidebar | Extras::SidebarAndFooter) if rules.previews == 0 => 0,
                (false, _) => scale.columns(4) + 4,
            },
            players: seats as i32,
            well_rows,
            headroom: scale.rows(i32::from(rules.height) + spawn_rows) - well_rows,
        };
        if is_even && seats > 1 && measures.width() > screen_width {
            return Self { left_columns: 0, right: measures.left, ..measures };
        }
        measures
    }

    fn width(&self) -> i32 {
        self.left_columns * self.left + self.players * (2 + self.well + self.gap + self.right) - 1
    }

    /// Large cells are a luxury, and give way to the sidebar, the next piece and the row of keys.
    fn needs(&self, scale: Scale, extras: Extras) -> (i32, i32) {
        let is_large = scale > Scale::Normal;
        let sidebar = if is_large && extras != Extras::None { SIDEBAR.start() + 4 } else { 0 };
        let next_rows = if is_large { self.next_rows_with_gap() } else { 0 };
        let footer = i32::from(is_large || extras == Extras::SidebarAndFooter);
        (self.width() + sidebar, self.height() + next_rows + footer)
    }

    fn next_rows_with_gap(&self) -> i32 {
        self.next_rows + self.next_rows.min(1)
    }

    /// The side panels need their rows however low the well is.
    fn height(&self) -> i32 {
        (self.headroom + self.well_rows + 1).max(PANEL_ROWS)
    }
}

impl Layout {
    /// The layout at the first of `scales` that fits, or else the smallest size that would hold one.
    pub fn fit(
        screen: Area,
        rules: &Rules,
        scales: &[Scale],
        arrangement: Arrangement,
    ) -> Result<Self, (i32, i32)> {
        let fitting = |(index, &scale): (usize, &Scale)| {
            let measures = Measures::new(rules, scale, arrangement, screen.width);
            let (width, height) = measures.needs(scale, arrangement.extras);
            if width > screen.width || height > screen.height {
                None
            } else if arrangement.cards() == 0 {
                Some(Self::new(screen, &measures, scale, arrangement.extras))
            } else {
                Self::with_cards(screen, rules, &measures, &scales[index..], arrangement)
            }
        };
        let layout = scales.iter().enumerate().find_map(fitting);
        layout.ok_or_else(|| Self::smallest_size(rules, arrangement))
    }

    pub fn smallest_size(rules: &Rules, arrangement: Arrangement) -> (i32, i32) {
        let measures = Measures::new(rules, Scale::Half, arrangement, 0);
        let (width, height) = measures.needs(Scale::Half, arrangement.extras);
        let cards = Grid::of_lines(rules).columns_for(arrangement.cards(), measures.height());
        (width + cards.unwrap_or(0), height)
    }

    /// The main seat at the first of `scales`, and cards beside it: on both sides if that makes
    /// them no smaller. A sidebar gets only what they leave.
    fn with_cards(
        screen: Area,
        rules: &Rules,
        measures: &Measures,
        scales: &[Scale],
        arrangement: Arrangement,
    ) -> Option<Self> {
        let (count, scale, width) = (arrangement.cards(), scales[0], measures.width());
        let mut layout = Self::new(Area { width, ..screen }, measures, scale, arrangement.extras);
        layout.footer = layout.footer.map(|footer| Area { width: screen.width, ..footer });
        let mut room = Area { height: layout.footer.map_or(screen.height, |it| it.y), ..screen };
        let columns = |grid: Grid, count| grid.columns_for(count, room.height).unwrap_or(i32::MAX);
        let grid = Grid::choices(rules, scales)
            .filter(|grid| grid.has_wells() || scale <= Scale::Normal)
            .find(|&grid| columns(grid, count) <= room.width - width)?;
        let (one_side, each_side) = (columns(grid, count), columns(grid, count.div_ceil(2)));
        let sidebar = SIDEBAR.start() + 2;
        if arrangement.extras != Extras::None && width + one_side + sidebar <= room.width {
            let Area { y, height, .. } = layout.seats[0].right;
            layout.sidebar = Some(Area { y, height, ..room.cut_right(sidebar).inset(1, 0) });
        }

        let on_the_left = if width + 2 * each_side <= room.width { count / 2 } else { 0 };
        let (sides, side) = if on_the_left > 0 { (2, each_side) } else { (1, one_side) };
        // A side may spread by a quarter, for gaps between its cards.
        let side = (side + side / 4 + 2).min((room.width - width) / sides);
        room = room.centred(width + sides * side, room.height);
        let left = room.cut_left(side * (sides - 1));
        layout.seats[0].move_right(room.cut_left(width).x - screen.x);
        let cards = grid.cards(on_the_left, left).chain(grid.cards(count - on_the_left, room));
        Some(Self { cards: cards.collect(), ..layout })
    }

    /// The inside of each seat's well, in the order of `seats` and then `cards`.
    pub fn wells(&self) -> impl Iterator<Item = Area> {
        self.seats.iter().map(|seat| seat.cells).chain(self.cards.iter().map(|card| card.cells))
    }

    fn new(screen: Area, measures: &Measures, scale: Scale, extras: Extras) -> Self {
        let spare_columns = screen.width - measures.width();
        // It has a gap before it, and leaves a margin on both sides of the screen.
        let sidebar = (spare_columns - 4).min(*SIDEBAR.end());
        let sidebar = (extras != Extras::None && SIDEBAR.contains(&sidebar)).then_some(sidebar);
        let width = measures.width() + sidebar.map_or(0, |sidebar| sidebar + 2);
        // A single well stands in the middle of the screen, as far as what is beside it allows.
        let centred = if measures.players == 1 {
            (screen.width - measures.well) / 2 - measures.left - 1
        } else {
            (screen.width - width) / 2
        };

        // Spare rows go first to the next piece, then to the keys, then to pieces that kick upward.
        let spare_rows = screen.height - measures.height();
        let room = spare_rows - i32::from(extras == Extras::SidebarAndFooter);
        let next_rows =
            if room >= measures.next_rows { measures.next_rows_with_gap().min(room) } else { 0 };
        let footer_rows = (spare_rows - next_rows).min(1);
        let for_sidebar = sidebar.map_or(0, |_| SIDEBAR_ROWS - measures.height());
        let extra_headroom = (scale.rows(2) - measures.headroom)
            .max(for_sidebar)
            .clamp(next_rows, spare_rows - footer_rows);
        let gap_rows = (spare_rows - footer_rows - extra_headroom).min(1);
        let headroom = measures.headroom + extra_headroom;
        let mut whole = screen
            .centred(screen.width, measures.height() + extra_headroom + gap_rows + footer_rows);
        let footer = (footer_rows > 0).then(|| whole.cut_bottom(1));
        whole.cut_bottom(gap_rows);

        let spare = screen.width - width;
        let mut columns = Area {
            x: centred.min(spare - 1 - measures.more_right).max(spare.min(1)),
            width,
            ..whole
        };
        // A panel begins level with the well, unless it needs the rows above.
        let panel = |mut column: Area, rows: i32| {
            column.cut_top(headroom.min(column.height - rows));
            column
        };
        let seats = (0..measures.players).map(|player| {
            columns.cut_left(player.min(1));
            let left =
                columns.cut_left(if player < measures.left_columns { measures.left } else { 0 });
            columns.cut_left(1);
            let cells = Area {
                height: headroom + measures.well_rows,
                ..columns.cut_left(measures.well).inset(1, 0)
            };
            columns.cut_left(measures.gap);
            let right = columns.cut_left(measures.right);
            let y = cells.y + extra_headroom - next_rows;
            SeatAreas {
                left: panel(left, PANEL_ROWS),
                margin: if player == 0 && left.width > 0 { (left.x - 1).max(0) } else { 0 },
                cells,
                // A column that holds everything needs every row.
                right: panel(right, if left.width > 0 { PANEL_ROWS } else { FULL_PANEL_ROWS }),
                next_above: (next_rows > 0).then_some(Area { y, height: next_rows, ..cells }),
            }
        });
        let seats = seats.collect();
        Self {
            scale,
            seats,
            cards: Vec::new(),
            sidebar: sidebar.map(|width| panel(columns.cut_right(width), SIDEBAR_ROWS)),
            footer,
        }
    }
}
