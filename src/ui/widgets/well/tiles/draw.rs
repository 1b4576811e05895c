//! The characters that make a tile at each scale.

use ratatui::style::{Color, Style};

use super::{Outline, Relief, Scale, TARGET, Tile};
use crate::engine::Point;
use crate::store::Glyph;
use crate::ui::look::Look;
use crate::ui::widgets::well::canvas::{Area, Canvas};

/// At the large scale a cell's middle is in the upper or the lower half of a row, by turns.
const OFF_CENTRE_DOTS: [char; 2] = ['⠂', '⡀'];

/// Whether `symbol` is all that an empty cell shows.
pub fn is_grid_mark(symbol: char, look: &Look) -> bool {
    look.theme.empty.0.contains(&symbol) || OFF_CENTRE_DOTS.contains(&symbol)
}

/// Fills `area` with cells, counted from its bottom left. Where `tile_at` gives none, nothing is drawn.
pub fn draw(
    canvas: &mut Canvas,
    area: Area,
    scale: Scale,
    tile_at: impl Fn(Point) -> Option<Tile>,
) {
    for y in area.y..area.bottom() {
        draw_row(canvas, area, y, scale, &tile_at);
    }
}

/// Draws only row `y` of the screen, of what [`draw`] would.
pub fn draw_row(
    canvas: &mut Canvas,
    area: Area,
    y: i32,
    scale: Scale,
    tile_at: &impl Fn(Point) -> Option<Tile>,
) {
    let side = scale.columns(1);
    let [lower, upper] = scale.cell_rows(area, y);
    // How far up its cell the lower half of this row is.
    let height = 2 * (area.bottom() - 1 - y) % side;
    for (x, column) in (area.x..area.right()).step_by(side as usize).zip(0..) {
        let tile = tile_at(Point::new(column, lower));
        if lower != upper {
            draw_shared(canvas, (x, y), side, tile_at(Point::new(column, upper)), tile);
        } else if let Some(tile) = tile {
            draw_whole(canvas, (x, y), tile, scale, height);
        }
    }
}

/// A row of the screen that lies within one cell, `height` half rows above its bottom.
fn draw_whole(canvas: &mut Canvas, (x, y): (i32, i32), tile: Tile, scale: Scale, height: i32) {
    let side = scale.columns(1);
    match scale {
        Scale::Normal if tile.outline == Outline::default() => {
            for (x, symbol) in (x..).zip(tile.glyph.0) {
                put_visible(canvas, x, y, symbol, tile.style);
            }
        }
        Scale::Large => draw_large(canvas, (x, y), tile, height),
        _ => draw_even(canvas, (x, y), tile, side, height),
    }
    // At the large scale a cell has only one row to itself.
    if let Some((label, style)) = tile.label
        && (scale == Scale::Large || height == middle_row(side))
    {
        canvas.put(x + side / 2, y, label, style);
    }
}

/// The height of the row that holds the mark or the label in a cell of an even `side`.
fn middle_row(side: i32) -> i32 {
    (side - 2) / 4 * 2
}

/// A row of the screen with the bottom of one cell and the top of another.
fn draw_shared(
    canvas: &mut Canvas,
    (x, y): (i32, i32),
    side: i32,
    upper: Option<Tile>,
    lower: Option<Tile>,
) {
    let is_solid = |tile: Option<Tile>| tile.is_some_and(|tile| tile.solid.is_some());
    if side == 1 && !is_solid(upper) && !is_solid(lower) {
        let marks = [lower, upper].into_iter().flatten();
        if let Some(tile) = marks.min_by_key(|tile| tile.is_mark) {
            canvas.put(x, y, tile.glyph.0[1], tile.style);
        }
        return;
    }
    for across in 0..side {
        let pixel = |tile: Option<Tile>, up| match side {
            1 => tile?.solid,
            _ => tile?.pixel(across, up),
        };
        put_pixels(canvas, x + across, y, pixel(upper, 0), pixel(lower, side - 1));
    }
}

fn put_pixels(canvas: &mut Canvas, x: i32, y: i32, upper: Option<Color>, lower: Option<Color>) {
    let (symbol, style) = match (upper, lower) {
        (Some(upper), Some(lower)) if upper == lower => ('█', Style::new().fg(upper)),
        (Some(upper), Some(lower)) => ('▀', Style::new().fg(upper).bg(lower)),
        (Some(upper), None) => ('▀', Style::new().fg(upper)),
        (None, Some(lower)) => ('▄', Style::new().fg(lower)),
        (None, None) => return,
    };
    canvas.put(x, y, symbol, style);
}

fn draw_large(canvas: &mut Canvas, (x, y): (i32, i32), tile: Tile, height: i32) {
    if tile.relief.is_some() {
        for across in 0..3 {
            let [upper, lower] = [height + 1, height].map(|up| tile.pixel(across, up));
            put_pixels(canvas, x + across, y, upper, lower);
        }
        return;
    }
    let symbols = match tile.glyph.0 {
        [' ', '·'] => [' ', OFF_CENTRE_DOTS[height as usize], ' '],
        [' ', mark] => [' ', mark, ' '],
        [left, right] if left == right => [left; 3],
        _ if tile.glyph == TARGET => ['╺', '━', '╸'],
        [left, right] => [left, ' ', right],
    };
    let style = tile.solid.map_or(tile.style, |solid| tile.style.bg(solid));
    for (x, symbol) in (x..).zip(symbols) {
        put_visible(canvas, x, y, symbol, style);
    }
}

fn draw_even(canvas: &mut Canvas, (x, y): (i32, i32), tile: Tile, side: i32, height: i32) {
    let bevel = tile.relief.filter(|_| side > 2 && tile.glyph.is_bevelled());
    for across in 0..side {
        let on = Outline {
            left: across == 0,
            right: across + 1 == side,
            above: height + 2 == side,
            below: height == 0,
        };
        let (symbol, style) = match (tile.outline.symbol(on), bevel) {
            (Some(line), _) => (line, canvas.look.outline()),
            (None, Some(relief)) => relief.symbol(on),
            (None, None) => (tile.symbol(across, side, height), tile.style),
        };
        put_visible(canvas, x + across, y, symbol, style);
    }
}

/// Skips a plain blank, which most of a well is and the canvas already has.
fn put_visible(canvas: &mut Canvas, x: i32, y: i32, symbol: char, style: Style) {
    if symbol != ' ' || style.bg.is_some() {
        canvas.put(x, y, symbol, style);
    }
}

impl Tile {
    /// One of the three by three half blocks of the large scale, counted from the bottom left.
    fn pixel(self, across: i32, up: i32) -> Option<Color> {
        let Some(Relief { light, face, dark }) = self.relief else { return self.solid };
        Some(match (across, up) {
            // With a rim all round, a hollow block would be mostly rim.
            (0, 1..) | (..2, 2) if self.glyph == Glyph::HOLLOW => light,
            _ if self.glyph == Glyph::HOLLOW => face,
            (2, _) | (_, 0) => dark,
            (0, 2) => light,
            _ => face,
        })
    }

    /// The glyph, spread over a cell of an even `side`.
    fn symbol(self, across: i32, side: i32, height: i32) -> char {
        let Glyph([left, right]) = self.glyph;
        let columns = if self.is_mark { [side / 2 - 1, side / 2] } else { [0, side - 1] };
        match across {
            _ if self.is_mark && height != middle_row(side) => ' ',
            _ if across == columns[0] || left == right => left,
            _ if across == columns[1] => right,
            _ => ' ',
        }
    }
}

impl Relief {
    /// A character of a bevelled block, given the block's sides that it is on.
    fn symbol(self, on: Outline) -> (char, Style) {
        let on_face = |symbol, edge| (symbol, Style::new().fg(edge).bg(self.face));
        match on {
            Outline { left: true, above: true, .. } => on_face('▛', self.light),
            Outline { right: true, below: true, .. } => on_face('▟', self.dark),
            Outline { left: true, .. } => on_face('▌', self.light),
            Outline { right: true, .. } => on_face('▐', self.dark),
            Outline { above: true, .. } => ('▆', Style::new().fg(self.face).bg(self.light)),
            Outline { below: true, .. } => on_face('▂', self.dark),
            _ => on_face(' ', self.face),
        }
    }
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
        lines.into_iter().find_map(|(is_drawn, line)| is_drawn.then_some(line))
    }
}
