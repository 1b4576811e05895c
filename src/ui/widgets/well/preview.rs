//! Pieces outside the well: hold, the previews, and the picture of a rotation system.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::widgets::Widget;

use super::canvas::{Area, Canvas};
use super::tiles::{self, Scale, Tile};
use crate::engine::{Dealt, Hue, Point, RotationSystem, Rules};
use crate::ui::look::{Look, Palette};

/// One piece in the middle of its area. A Big one is drawn at the ordinary size, as in the arcade.
#[derive(Clone, Copy)]
pub struct PieceView<'a> {
    pub dealt: Dealt,
    pub system: &'a RotationSystem,
    pub scale: Scale,
    /// A held piece that cannot be used again yet is grey.
    pub is_spent: bool,
    pub palette: &'a Palette,
    pub look: &'a Look,
}

impl<'a> PieceView<'a> {
    pub fn new(dealt: Dealt, system: &'a RotationSystem, scale: Scale, look: &'a Look) -> Self {
        Self { dealt, system, scale, is_spent: false, palette: &look.palette, look }
    }

    pub fn size(&self) -> Size {
        let (_, width, height) = upright(self.system, self.dealt);
        self.scale.size(width, height)
    }

    fn tile(&self) -> Tile {
        let hue = if self.is_spent { Hue::Grey } else { self.system.hue(self.dealt.kind) };
        let swatch = self.palette.of(hue);
        match (self.dealt.is_bone, self.is_spent) {
            (true, true) => Tile::bone(self.look, swatch, false),
            (true, false) => Tile::bone(self.look, self.palette.of(Hue::White), true),
            (false, true) => Tile::ghost(self.look, swatch),
            (false, false) => {
                Tile::active(self.look, swatch).lettered(self.look, swatch, self.dealt.kind)
            }
        }
    }
}

impl Widget for PieceView<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (cells, ..) = upright(self.system, self.dealt);
        let size = self.size();
        let area = Area::from(area).centred(size.width.into(), size.height.into());
        let tile = self.tile();
        let mut canvas = Canvas::new(buffer, self.look);
        tiles::draw(&mut canvas, area, self.scale, |at| cells.contains(&at).then_some(tile));
    }
}

/// The rows of cells that any piece of `rules` needs as it is dealt.
pub fn slot_height(rules: &Rules) -> u16 {
    let piece = |dealt: Dealt| rules.system().piece(dealt.kind, dealt.rotation, Point::default());
    rules
        .dealable()
        .map(piece)
        .map(|piece| piece.top() - piece.bottom() + 1)
        .max()
        .map_or(2, |rows| rows as u16)
}

/// A piece's cells from its own bottom left, with its width and height.
pub fn upright(system: &RotationSystem, dealt: Dealt) -> ([Point; 4], u16, u16) {
    let piece = system.piece(dealt.kind, dealt.rotation, Point::default());
    let columns = piece.cells().map(|cell| cell.x);
    let left = columns.into_iter().fold(i8::MAX, i8::min);
    let right = columns.into_iter().fold(0, i8::max);
    let cells = piece.moved(Point::new(-left, -piece.bottom())).cells();
    (cells, (right - left + 1) as u16, (piece.top() - piece.bottom() + 1) as u16)
}
