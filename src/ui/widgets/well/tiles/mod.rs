//! Square cells out of characters, in five sizes.

mod draw;

use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Modifier, Style};

pub use self::draw::{draw, draw_row, is_grid_mark};
use crate::engine::{PieceKind, Point};
use crate::store::{CellSize, Glyph};
use crate::ui::look::{Depth, Look, Swatch};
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
        let all: &[Self] = if look.has_shades() {
            &[Triple, Double, Large, Normal, Half]
        } else {
            &[Triple, Double, Normal, Half]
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
    /// A letter or a number that takes the place of one of its characters.
    label: Option<(char, Style)>,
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
        Self { glyph, style, solid: None, relief: None, is_mark: true, outline, label: None }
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

    /// A cell of a stack that is not what the picture is about.
    pub fn dimmed(look: &Look, glyph: Glyph, swatch: Swatch) -> Self {
        // Among sixteen colours every dim one is grey, so there the glyph has to do.
        let shown = if look.depth > Depth::Ansi16 { swatch.dimmed() } else { swatch };
        Self { solid: Some(swatch.faded), ..Self::locked(look, glyph, shown, false) }
    }

    /// With its piece's letter, if the player has asked for letters.
    pub fn lettered(self, look: &Look, swatch: Swatch, kind: PieceKind) -> Self {
        if !look.has_letters {
            return self;
        }
        let style = match self.solid {
            Some(face) if look.theme.filled => Style::new().fg(swatch.ink).bg(face).bold(),
            _ if look.is_ascii => self.style,
            _ => self.style.reversed(),
        };
        Self { label: Some((kind.letter(), style)), ..self }
    }

    /// Where the piece would land.
    pub fn ghost(look: &Look, swatch: Swatch) -> Self {
        if look.theme.ghost != Glyph::HOLLOW {
            return Self::shade(look.theme.ghost, swatch.glow, swatch.faded);
        }
        let style = Style::new().fg(swatch.rim).bg(swatch.tint);
        Self::pattern(Glyph::HOLLOW, style, swatch.faded)
            .with_relief(look, [swatch.rim, swatch.tint, swatch.rim])
    }

    /// A place to put the piece, in the piece's own colour.
    pub fn target(look: &Look, swatch: Swatch) -> Self {
        Self::guide(look, if look.is_ascii { Glyph(['+'; 2]) } else { TARGET }, swatch)
    }

    /// A cell that a piece is meant for, with a letter or a number.
    pub fn planned(look: &Look, label: char, swatch: Swatch) -> Self {
        let tile = Self::guide(look, Glyph([' ', label]), swatch);
        Self { label: Some((label, tile.style)), ..tile }
    }

    /// A mark on a faint ground of its colour, if the terminal has one.
    fn guide(look: &Look, glyph: Glyph, swatch: Swatch) -> Self {
        let style = Style::new().fg(swatch.bright);
        if look.depth <= Depth::Ansi16 {
            let solid = (look.depth == Depth::Ansi16).then_some(swatch.faded);
            return Self { solid, ..Self::mark(glyph, style) };
        }
        Self { solid: Some(swatch.faded), ..Self::mark(glyph, style.bg(swatch.faded)) }
    }

    /// This guide with the ghost on it. It takes the ghost's edge, and keeps its colour and its mark.
    pub fn under_ghost(self, look: &Look, swatch: Swatch) -> Self {
        let [edge, _] = look.theme.ghost.0;
        let [_, mark] = self.glyph.0;
        let solid = self.solid.map(|_| swatch.bright);
        let label = Some((mark, self.style));
        let tile = Self { glyph: look.theme.ghost, solid, label, is_mark: false, ..self };
        if look.theme.ghost == Glyph::HOLLOW {
            tile.with_relief(look, [swatch.bright, swatch.faded, swatch.bright])
        } else {
            Self { glyph: Glyph([edge; 2]), ..tile }
        }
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
        if look.has_shades() {
            Self::pattern(Glyph([' '; 2]), Style::new().bg(colour), colour)
        } else {
            Self::pattern(look.theme.active, Style::new().fg(colour), colour)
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
