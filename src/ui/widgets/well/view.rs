//! A [`Well`] as ratatui widgets.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::Well;
use super::canvas::{Area, Canvas};
use super::particles::Air;
use super::tiler::Tiler;
use super::tiles::{self, Scale, Tile};
use crate::store::CellSize;
use crate::ui::context::Context;
use crate::ui::look::Look;

const MIN_CROPPED_ROWS: u16 = 6;
/// The rows of cells in most wells, with those in which pieces spawn.
const USUAL_ROWS: u16 = 22;

/// A well at a given scale. Its area is its inside, with whatever rows show above it. The walls
/// and the floor are drawn around that.
pub struct WellView<'a> {
    pub well: &'a Well<'a>,
    pub scale: Scale,
    pub has_walls: bool,
    pub look: &'a Look,
}

impl Widget for WellView<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let mut canvas = Canvas::new(buffer, self.look);
        if self.has_walls {
            self.well.draw_walls(&mut canvas, area.into(), self.scale);
        }
        self.well.draw_cells(&mut canvas, area.into(), self.scale);
    }
}

/// A well on a page: walls and all, as large as fits, at the top of its area and midway across it.
pub struct WellPicture<'a> {
    well: Well<'a>,
    look: &'a Look,
    /// The rows of cells that are shown, from the floor.
    rows: u16,
    max_scale: Scale,
}

impl<'a> WellPicture<'a> {
    /// However low the well, its cells are no larger than a game's would be in this window.
    pub fn new(well: Well<'a>, context: &'a Context) -> Self {
        let suits = |scale: &Scale| scale.height(USUAL_ROWS) < context.screen.height;
        let suited = [Scale::Double, Scale::Large].into_iter().find(suits).unwrap_or(Scale::Normal);
        let max_scale = suited.min(Scale::allowed(context.settings.cell_size, &context.look)[0]);
        Self { well, look: &context.look, rows: well.board.height().into(), max_scale }
    }

    /// Shows the rows in which pieces spawn too.
    pub fn headroom(self, rows: u16) -> Self {
        Self { rows: self.rows + rows, ..self }
    }

    /// Shows only the rows in which there is something to see, and two above them.
    pub fn cropped(self) -> Self {
        let Well { board, piece, target, plan, .. } = self.well;
        let pieces = piece.into_iter().chain(target).map(|piece| piece.top());
        let marked =
            pieces.chain(plan.iter().map(|mark| mark.at.y)).map(|row| row.max(0) as u16 + 1);
        let highest = marked.fold(board.stack_height().into(), u16::max);
        self.cropped_above(highest as i8 + 2)
    }

    /// Shows only the lowest `rows`, or a few more if those are very few.
    pub fn cropped_above(self, rows: i8) -> Self {
        Self { rows: self.rows.min((rows.max(0) as u16).max(MIN_CROPPED_ROWS)), ..self }
    }

    /// Leaves out up to two rows at the top, if it would otherwise shrink to half blocks in `area`.
    pub fn trimmed_to(self, area: Rect) -> Self {
        let room = area.height.saturating_sub(1);
        let is_near_miss = (room..=room + 2).contains(&self.rows);
        Self { rows: if is_near_miss { room } else { self.rows }, ..self }
    }

    /// Where it goes in `area`, if it fits at all.
    pub fn place_within(&self, area: Rect) -> Option<Rect> {
        let size = self.size(self.scale_within(area)?);
        Some(Rect::new(area.x + (area.width - size.width) / 2, area.y, size.width, size.height))
    }

    fn scale_within(&self, area: Rect) -> Option<Scale> {
        Scale::allowed(CellSize::Auto, self.look).iter().copied().find(|&scale| {
            let size = self.size(scale);
            scale <= self.max_scale && size.width <= area.width && size.height <= area.height
        })
    }

    fn size(&self, scale: Scale) -> Size {
        let inside = scale.size(self.well.board.width().into(), self.rows);
        Size::new(inside.width + 2, inside.height + 1)
    }
}

impl Widget for &WellPicture<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Some((scale, place)) = self.scale_within(area).zip(self.place_within(area)) else {
            return;
        };
        let inside = Rect::new(place.x + 1, place.y, place.width - 2, place.height - 1);
        WellView { well: &self.well, scale, has_walls: true, look: self.look }
            .render(inside, buffer);
    }
}

/// The sparks and debris of a well, which stay within their area. They take only cells that are
/// still bare, so they are drawn after all else.
pub struct Particles<'a> {
    pub well: &'a Well<'a>,
    /// The inside of the well.
    pub cells: Rect,
    pub scale: Scale,
    /// The hold and the previews, where debris would pass for part of a piece.
    pub boxes: [Rect; 2],
    pub look: &'a Look,
}

impl Widget for Particles<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let air = Air {
            cells: self.cells.into(),
            scale: self.scale,
            bounds: area.into(),
            boxes: self.boxes.map(Into::into),
        };
        self.well.draw_particles(&mut Canvas::new(buffer, self.look), air);
    }
}

impl Well<'_> {
    /// `cells` is the inside of the well, with whatever rows show above it.
    fn draw_cells(&self, canvas: &mut Canvas, cells: Area, scale: Scale) {
        let tiler = Tiler::new(self, canvas.look);
        let empty = Tile::empty(canvas.look);
        let rows = cells.y..cells.bottom();
        if let Some(backdrop) = canvas.look.backdrop() {
            let inside = { cells }.cut_bottom(scale.rows(self.board.height().into()));
            canvas.set_style(inside, Style::new().bg(backdrop));
        }
        for y in rows.clone() {
            if scale.cell_rows(cells, y).into_iter().all(|row| tiler.is_bare(row)) {
                tiles::draw_row(canvas, cells, y, scale, &|_| Some(empty));
            } else {
                tiles::draw_row(canvas, cells, y, scale, &|at| tiler.tile(at));
            }
        }
        if let Some(lettered) = self.draw_lettering(canvas, cells, scale) {
            for y in rows.filter(|&y| lettered.contains(cells.x, y)) {
                tiles::draw_row(canvas, cells, y, scale, &|at| tiler.foreground(at));
            }
        }
    }
}
