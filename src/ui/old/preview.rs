//! Pieces outside the well: hold, the previews, and the picture of a rotation system.

use crate::engine::{Dealt, Hue, PieceKind, Point, RotationSystem};
use crate::ui::look::Palette;
use crate::ui::old::canvas::{Area, Canvas};
use crate::ui::widgets::well::tiles::{self, Scale, Tile};

pub struct Previews<'a> {
    pub system: &'a RotationSystem,
    pub palette: Palette,
    pub scale: Scale,
}

impl Previews<'_> {
    /// Draws a piece in the middle of `area`. A spent one is grey. A Big one is drawn at the ordinary
    /// size, as in the arcade.
    pub fn piece(&self, canvas: &mut Canvas, area: Area, dealt: Dealt, is_spent: bool) {
        let (cells, width, height) = upright(self.system, dealt);
        let swatch =
            self.palette.of(if is_spent { Hue::Grey } else { self.system.hue(dealt.kind) });
        let look = canvas.look;
        let tile = match (dealt.is_bone, is_spent) {
            (true, true) => Tile::bone(look, swatch, false),
            (true, false) => Tile::bone(look, self.palette.of(Hue::White), true),
            (false, true) => Tile::ghost(look, swatch),
            (false, false) => Tile::active(look, swatch),
        };
        let area = area.centred(self.scale.columns(width), self.scale.rows(height));
        tiles::draw(canvas, area, self.scale, |at| cells.contains(&at).then_some(tile));
    }

    /// The seven pieces as they spawn, on rows taken off the top of `area`.
    pub fn all(&self, canvas: &mut Canvas, area: &mut Area) {
        let mut row = area.cut_top(self.scale.rows(2));
        for kind in PieceKind::ALL {
            let width = self.scale.columns(upright(self.system, kind.into()).1);
            if row.width < width {
                area.cut_top(1);
                row = area.cut_top(self.scale.rows(2));
            }
            self.piece(canvas, row.cut_left(width), kind.into(), false);
            row.cut_left(2);
        }
    }
}

/// A piece's cells from its own bottom left, with its width and height.
fn upright(system: &RotationSystem, dealt: Dealt) -> ([Point; 4], i32, i32) {
    let piece = system.piece(dealt.kind, dealt.rotation, Point::default());
    let columns = piece.cells().map(|cell| cell.x);
    let (left, right) =
        (columns.into_iter().fold(i8::MAX, i8::min), columns.into_iter().fold(0, i8::max));
    let cells = piece.moved(Point::new(-left, -piece.bottom())).cells();
    (cells, (right - left + 1).into(), (piece.top() - piece.bottom() + 1).into())
}
