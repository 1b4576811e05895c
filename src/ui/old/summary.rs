//! Figures in large digits, for windows that have the room.

use ratatui::style::Style;

use super::{page, pixel_font, shade};
use crate::engine::{Hue, Ranking};
use crate::store::Entry;
use crate::ui::format;
use crate::ui::old::canvas::{Area, Canvas, width_of};

/// A tile's label, its digits, its meaning, and a gap.
pub const TILE_ROWS: i32 = pixel_font::HEIGHT + 3;
const HUES: [Hue; 5] = [Hue::Cyan, Hue::Green, Hue::Orange, Hue::Purple, Hue::Blue];

pub struct Tile {
    pub label: &'static str,
    pub value: String,
    /// For a figure that a newcomer will not know.
    pub meaning: &'static str,
}

impl Tile {
    pub fn new(label: &'static str, value: impl ToString, meaning: &'static str) -> Self {
        Self { label, value: value.to_string(), meaning }
    }

    fn width(&self) -> i32 {
        pixel_font::width(&self.value, 1).max(width_of(self.label)).max(width_of(self.meaning))
    }
}

/// Spreads the tiles over `row`. Those that do not fit are left out, from the end.
pub fn draw_tiles(canvas: &mut Canvas, mut row: Area, mut tiles: &[Tile]) {
    let look = canvas.look;
    let spare = |tiles: &[Tile]| row.width - tiles.iter().map(Tile::width).sum::<i32>();
    while tiles.len() > 1 && spare(tiles) < 3 * (tiles.len() as i32 - 1) {
        tiles = &tiles[..tiles.len() - 1];
    }
    let gap = (spare(tiles) / (tiles.len() as i32 - 1).max(1)).min(16);
    for (tile, hue) in tiles.iter().zip(HUES.into_iter().cycle()) {
        let (mut area, colour) = (row.cut_left(tile.width()), shade::of_hue(look, hue).bold());
        row.cut_left(gap);
        canvas.text(area.cut_top(1), &tile.label.to_uppercase(), colour);
        let digits = area.cut_top(pixel_font::HEIGHT);
        if pixel_font::headline(canvas, digits, &tile.value, 1, colour).is_none() {
            canvas.text(digits.row(1), &tile.value, look.strong);
        }
        canvas.text(area, tile.meaning, look.faint);
    }
}

/// In a big window, the chosen game of a list, on rows taken off the top of `area`.
pub fn draw_game(canvas: &mut Canvas, area: &mut Area, ranking: Ranking, entry: &Entry) {
    if !page::is_big(canvas.area()) {
        return;
    }
    let outcome = &entry.result;
    let grade = outcome.grade.filter(|_| ranking == Ranking::Grade);
    // The grades m1 to m9 keep their small letter.
    let result = grade.map_or(format::result(ranking, outcome).to_uppercase(), |it| it.to_string());
    let tiles = [
        Tile::new("Result", result, ""),
        Tile::new("PPS", format::pieces_per_second(outcome.pieces, outcome.frames), ""),
        Tile::new("Lines", outcome.lines, ""),
        Tile::new("Pieces", outcome.pieces, ""),
        match ranking {
            Ranking::Time | Ranking::Survival => Tile::new("Level", outcome.level, ""),
            _ => Tile::new("Time", format::clock(outcome.frames), ""),
        },
    ];
    draw_tiles(canvas, area.cut_top(TILE_ROWS).inset(2, 0), &tiles);
}

/// Takes what a wide `row` of a table has beyond its figures, for a bar that fills `share` of it.
pub fn draw_row_bar(canvas: &mut Canvas, row: &mut Area, share: f64, style: Style) {
    const FIGURE_COLUMNS: i32 = 80;
    if row.width >= FIGURE_COLUMNS + 12 {
        let bar = row.cut_right(row.width - FIGURE_COLUMNS).inset(2, 0);
        let width = (share.clamp(0.0, 1.0) * f64::from(bar.width)).ceil() as i32;
        canvas.fill(Area { width, ..bar }, '━', style);
    }
}
