//! Square cells out of characters, in five sizes.

mod draw;

use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Modifier, Style};

pub use self::draw::{draw, draw_row, is_grid_mark};
use crate::engine::Point;
use crate::store::{CellSize, Glyph};
use crate::ui::look::Look;
use crate::ui::look::Swatch;
use crate::ui::widgets::well::canvas::Area;

/// The side of a cell, in columns and in half rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scale {
    Half = 1,
    Normal = 2,
    /// Every other row of the screen is shared by two cells, so it takes shades of colour.
    Large = 3,
    Double = 4,
    Triple = 6,
}

impl Scale {
    /// Those that a game may be drawn at, from the largest down.
    pub fn allowed(largest: CellSize, look: &Look) -> &'static [Self] {
        use Scale::{Double, Half, Large, Normal, Triple};
        let all: &[Self] = match look.has_shades() {
            true => &[Triple, Double, Large, Normal, Half],
            false => &[Triple, Double, Normal, Half],
        };
        let largest = match largest {
            CellSize::Half => Half,
            CellSize::Normal => Normal,
            CellSize::Double => Double,
            CellSize::Auto => Triple,
        };
        &all[all.partition_point(|&scale| scale > largest)..]
    }

    /// The characters that so many cells take.
    pub fn size(self, columns: u16, rows: u16) -> Size {
        Size::new(self.width(columns), self.height(rows))
    }

    pub fn width(self, cells: u16) -> u16 {
        cells * self as u16
    }

    pub fn height(self, cells: u16) -> u16 {
        self.width(cells).div_ceil(2)
    }

    /// [`Scale::width`] in the canvas's signed numbers.
    pub fn columns(self, cells: i32) -> i32 {
        cells * self as i32
    }

    /// [`Scale::height`] in the canvas's signed numbers.
    pub fn rows(self, cells: i32) -> i32 {
        (self.columns(cells) + 1) / 2
    }

    /// The rows of cells in the lower and the upper half of row `y` of the screen.
    pub fn cell_rows(self, area: Area, y: i32) -> [i8; 2] {
        let lower = 2 * (area.bottom() - 1 - y);
        [lower, lower + 1].map(|half_row| (half_row / self as i32) as i8)
    }

    /// The cell under a character of `area`. Where two share it, it is the lower.
    pub fn cell_at(self, area: Rect, at: Position) -> Option<Point> {
        let column = at.x.checked_sub(area.x)? / self as u16;
        let [row, _] = self.cell_rows(area.into(), at.y.into());
        area.contains(at).then(|| Point::new(column as i8, row))
    }
}

/// How one cell looks.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    glyph: Glyph,
    style: Style,
    /// Its colour where there is no room for a glyph. `None` for a cell that is not solid.
    solid: Option<Color>,
    /// Its colours where there is room for more than a glyph.
    relief: Option<Relief>,
    /// Whether the glyph is a mark in the cell rather than a pattern all over it.
    is_mark: bool,
    outline: Outline,
}

/// A block that is lit from the top left.
#[derive(Clone, Copy, Debug)]
struct Relief {
    light: Color,
    face: Color,
    dark: Color,
}

/// The sides of an empty cell that the stack touches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    pub left: bool,
    pub right: bool,
    pub above: bool,
    pub below: bool,
}

const TARGET: Glyph = Glyph(['╺', '╸']);

impl Tile {
    pub fn empty(look: &Look) -> Self {
        Self::mark(look.theme.empty, look.grid)
    }

    pub fn mark(glyph: Glyph, style: Style) -> Self {
        let outline = Outline::default();
        Self { glyph, style, solid: None, relief: None, is_mark: true, outline }
    }

    fn pattern(glyph: Glyph, style: Style, solid: Color) -> Self {
        Self { solid: Some(solid), is_mark: false, ..Self::mark(glyph, style) }
    }

    fn with_relief(self, look: &Look, [light, face, dark]: [Color; 3]) -> Self {
        Self { relief: look.has_shades().then_some(Relief { light, face, dark }), ..self }
    }

    /// A cell of the piece in play, or of a preview.
    pub fn active(look: &Look, swatch: Swatch) -> Self {
        let style = match look.theme.active {
            Glyph::LIT => Style::new().fg(swatch.plain).bg(swatch.light),
            _ if look.is_ascii => Style::new().fg(swatch.plain).bold(),
            _ => Style::new().fg(swatch.plain),
        };
        let dark = if swatch.alternate == swatch.plain { swatch.shadow } else { swatch.alternate };
        Self::pattern(look.theme.active, style, swatch.plain)
            .with_relief(look, [swatch.light, swatch.plain, dark])
    }

    /// Every other column of the stack is a little darker, unless its blocks have edges to count.
    pub fn locked(look: &Look, glyph: Glyph, swatch: Swatch, is_odd_column: bool) -> Self {
        let solid = if is_odd_column { swatch.alternate } else { swatch.plain };
        let style = match glyph {
            Glyph::SHADED => Style::new().fg(swatch.shadow).bg(swatch.plain),
            _ if look.theme.filled => Style::new().fg(swatch.shadow).bg(solid),
            _ => Style::new().fg(solid),
        };
        Self { is_mark: look.theme.filled, ..Self::pattern(glyph, style, solid) }
            .with_relief(look, [swatch.sheen, swatch.plain, swatch.shadow])
    }

    /// Where the piece would land. The label of a planned cell shows through.
    pub fn ghost(look: &Look, swatch: Swatch, label: Option<char>) -> Self {
        let Glyph([left, right]) = look.theme.ghost;
        let glyph = Glyph([left, label.unwrap_or(right)]);
        if look.theme.ghost != Glyph::HOLLOW {
            return Self::shade(glyph, swatch.glow, swatch.faded);
        }
        let rim = if label.is_some() { swatch.bright } else { swatch.rim };
        let tile = Self::pattern(glyph, Style::new().fg(rim).bg(swatch.tint), swatch.faded);
        match label {
            Some(label) => Self { glyph: Glyph([' ', label]), is_mark: true, ..tile },
            None => tile.with_relief(look, [rim, swatch.tint, rim]),
        }
    }

    /// A place to put the piece.
    pub fn target(look: &Look, swatch: Swatch) -> Self {
        let glyph = if look.is_ascii { Glyph(['+'; 2]) } else { TARGET };
        Self::tinted(glyph, swatch).with_relief(look, [swatch.rim, swatch.faded, swatch.rim])
    }

    /// A cell that a piece is meant for, with a letter or a number.
    pub fn labelled(label: char, swatch: Swatch) -> Self {
        Self::tinted(Glyph([' ', label]), swatch)
    }

    /// A mark on a faint ground of its colour, if the terminal has one.
    fn tinted(glyph: Glyph, swatch: Swatch) -> Self {
        let style = Style::new().fg(swatch.bright);
        if swatch.faded == swatch.bright || swatch.faded == swatch.plain {
            return Self::mark(glyph, style);
        }
        Self { solid: Some(swatch.faded), ..Self::mark(glyph, style.bg(swatch.faded)) }
    }

    /// A cell of a piece without colour. One that is in play is bold.
    pub fn bone(look: &Look, swatch: Swatch, is_active: bool) -> Self {
        let bold = if is_active { Modifier::BOLD } else { Modifier::empty() };
        let style = Style::new().fg(swatch.plain).add_modifier(bold);
        Self::pattern(Glyph(['[', ']']), style, swatch.plain)
            .with_relief(look, [swatch.plain, swatch.tint, swatch.plain])
    }

    /// Nothing but light.
    pub fn flat(look: &Look, colour: Color) -> Self {
        match look.has_shades() {
            true => Self::pattern(Glyph([' '; 2]), Style::new().bg(colour), colour),
            false => Self::pattern(look.theme.active, Style::new().fg(colour), colour),
        }
    }

    /// `faded` stands for it in half blocks, if it differs from a solid cell.
    pub fn shade(glyph: Glyph, colour: Color, faded: Color) -> Self {
        let solid = (faded != colour).then_some(faded);
        Self { solid, ..Self::pattern(glyph, Style::new().fg(colour), colour) }
    }

    /// Only the even scales have room for it.
    pub fn outlined(self, outline: Outline) -> Self {
        Self { outline, ..self }
    }
}
