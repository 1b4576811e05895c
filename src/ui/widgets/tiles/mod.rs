//! Square cells out of characters, in three sizes.

use ratatui_core::style::{Color, Modifier, Style};

use crate::engine::Point;
use crate::store::{CellSize, Glyph};
use crate::ui::Look;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::look::Swatch;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scale {
    /// Two cells to a character, one above the other.
    Half,
    /// Two characters to a cell.
    Normal,
    /// Four characters by two.
    Double,
}

impl Scale {
    /// Those that a game may be drawn at, from the largest down.
    pub fn allowed(largest: CellSize, _: &Look) -> &'static [Self] {
        match largest {
            CellSize::Half => &[Self::Half],
            CellSize::Normal => &[Self::Normal, Self::Half],
            CellSize::Auto | CellSize::Double => &[Self::Double, Self::Normal, Self::Half],
        }
    }

    pub fn columns(self, cells: i32) -> i32 {
        cells << self as i32
    }

    pub fn rows(self, cells: i32) -> i32 {
        (self.columns(cells) + 1) / 2
    }

    /// The cell under a character of `area`. In half blocks it is the lower of the two.
    pub fn cell_at(self, area: Area, x: i32, y: i32) -> Option<Point> {
        let (across, up) = (x - area.x, area.bottom() - 1 - y);
        area.contains(x, y)
            .then(|| Point::new((across >> self as i32) as i8, ((up * 2) >> self as i32) as i8))
    }
}

/// How one cell looks.
#[derive(Clone, Copy, Debug)]
pub struct Tile {
    glyph: Glyph,
    style: Style,
    /// Its colour where there is no room for a glyph. `None` for a cell that is not solid.
    solid: Option<Color>,
    /// Whether the glyph is a mark in the cell rather than a pattern all over it.
    is_mark: bool,
    outline: Outline,
}

/// The sides of an empty cell that the stack touches.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outline {
    pub left: bool,
    pub right: bool,
    pub above: bool,
    pub below: bool,
}

impl Outline {
    /// The line through a character of the cell, given the cell's sides that the character is on.
    fn symbol(self, on: Self) -> Option<char> {
        let lines = [
            (self.left && on.left, '▏'),
            (self.right && on.right, '▕'),
            (self.below && on.below, '▁'),
            (self.above && on.above, '▔'),
        ];
        lines.into_iter().find(|line| line.0).map(|line| line.1)
    }
}

impl Tile {
    pub fn empty(look: &Look) -> Self {
        Self::mark(look.theme.empty, look.grid)
    }

    pub fn mark(glyph: Glyph, style: Style) -> Self {
        Self { glyph, style, solid: None, is_mark: true, outline: Outline::default() }
    }

    pub fn active(look: &Look, colour: Color) -> Self {
        let bold = if look.is_ascii { Modifier::BOLD } else { Modifier::empty() };
        Self {
            glyph: look.theme.active,
            style: Style::new().fg(colour).add_modifier(bold),
            solid: Some(colour),
            is_mark: false,
            outline: Outline::default(),
        }
    }

    pub fn locked(look: &Look, glyph: Glyph, swatch: Swatch) -> Self {
        let style = if look.theme.filled {
            Style::new().fg(swatch.shadow).bg(swatch.plain)
        } else {
            Style::new().fg(swatch.plain)
        };
        Self {
            glyph,
            style,
            solid: Some(swatch.plain),
            is_mark: look.theme.filled,
            outline: Outline::default(),
        }
    }

    /// A cell of a piece without colour. One that is in play is bold.
    pub fn bone(colour: Color, is_active: bool) -> Self {
        let bold = if is_active { Modifier::BOLD } else { Modifier::empty() };
        let style = Style::new().fg(colour).add_modifier(bold);
        Self { solid: Some(colour), is_mark: false, ..Self::mark(Glyph(['[', ']']), style) }
    }

    /// A cell that a piece is meant for: a letter or a number, on a faint ground of its colour.
    pub fn labelled(label: char, swatch: Swatch) -> Self {
        let (glyph, style) = (Glyph([' ', label]), Style::new().fg(swatch.bright));
        if swatch.faded == swatch.bright || swatch.faded == swatch.plain {
            return Self::mark(glyph, style);
        }
        Self { solid: Some(swatch.faded), ..Self::mark(glyph, style.bg(swatch.faded)) }
    }

    /// Half blocks have no room for it.
    pub fn outlined(self, outline: Outline) -> Self {
        Self { outline, ..self }
    }

    /// `faded` stands for it in half blocks, if it differs from a solid cell.
    pub fn shade(glyph: Glyph, colour: Color, faded: Color) -> Self {
        Self {
            glyph,
            style: Style::new().fg(colour),
            solid: (faded != colour).then_some(faded),
            is_mark: false,
            outline: Outline::default(),
        }
    }
}

/// Fills `area` with cells, counted from its bottom left. Where `tile_at` gives none, nothing is drawn.
pub fn draw(
    canvas: &mut Canvas,
    area: Area,
    scale: Scale,
    tile_at: impl Fn(Point) -> Option<Tile>,
) {
    (area.y..area.bottom()).for_each(|y| draw_row(canvas, area, y, scale, &tile_at));
}

/// The part of that which is on row `y` of the screen.
pub fn draw_row(
    canvas: &mut Canvas,
    area: Area,
    y: i32,
    scale: Scale,
    tile_at: &impl Fn(Point) -> Option<Tile>,
) {
    for x in (area.x..area.right()).step_by(scale.columns(1) as usize) {
        let Some(cell) = scale.cell_at(area, x, y) else { continue };
        match scale {
            Scale::Half => draw_pair(canvas, x, y, tile_at(cell + Point::new(0, 1)), tile_at(cell)),
            Scale::Normal => {
                let Some(tile) = tile_at(cell) else { continue };
                draw_symbols(canvas, (x, y), tile, &tile.glyph.0, [true; 2]);
            }
            Scale::Double => {
                let Some(tile) = tile_at(cell) else { continue };
                let is_lower_row = (area.bottom() - y) % 2 == 1;
                let symbols = doubled(tile, is_lower_row);
                draw_symbols(canvas, (x, y), tile, &symbols, [!is_lower_row, is_lower_row]);
            }
        }
    }
}

/// One row of a tile's characters, which is its top row, its bottom row or both.
fn draw_symbols(
    canvas: &mut Canvas,
    (x, y): (i32, i32),
    tile: Tile,
    symbols: &[char],
    [above, below]: [bool; 2],
) {
    for (index, &symbol) in symbols.iter().enumerate() {
        let on = Outline { left: index == 0, right: index + 1 == symbols.len(), above, below };
        let line = tile.outline.symbol(on).map(|line| (line, canvas.look.strong));
        let (symbol, style) = line.unwrap_or((symbol, tile.style));
        canvas.put(x + index as i32, y, symbol, style);
    }
}

fn draw_pair(canvas: &mut Canvas, x: i32, y: i32, upper: Option<Tile>, lower: Option<Tile>) {
    let solid = |tile: Option<Tile>| tile.and_then(|tile| tile.solid);
    match (solid(upper), solid(lower)) {
        (Some(upper), Some(lower)) if upper == lower => {
            canvas.put(x, y, '█', Style::new().fg(upper))
        }
        (Some(upper), Some(lower)) => canvas.put(x, y, '▀', Style::new().fg(upper).bg(lower)),
        (Some(upper), None) => canvas.put(x, y, '▀', Style::new().fg(upper)),
        (None, Some(lower)) => canvas.put(x, y, '▄', Style::new().fg(lower)),
        (None, None) => {
            if let Some(tile) = [lower, upper].into_iter().flatten().min_by_key(|tile| tile.is_mark)
            {
                canvas.put(x, y, tile.glyph.0[1], tile.style);
            }
        }
    }
}

fn doubled(
    Tile { glyph: Glyph([left, right]), is_mark, .. }: Tile,
    is_lower_row: bool,
) -> [char; 4] {
    match (left == right, is_mark) {
        (_, true) if !is_lower_row => [' '; 4],
        (true, _) => [left; 4],
        (false, true) => [' ', left, right, ' '],
        (false, false) => [left, ' ', ' ', right],
    }
}
