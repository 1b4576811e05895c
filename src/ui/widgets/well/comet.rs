//! An attack that flies from one well to another.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::canvas::{Area, Canvas};
use super::particles::{self, Shape};
use crate::engine::Hue;
use crate::ui::look::Look;

/// The length of the tail, as a share of the flight.
const TAIL: f32 = 0.4;

/// An attack in flight, from the rows that were cleared to its target's meter.
pub struct Comet<'a> {
    /// The insides of the two wells.
    pub from: Rect,
    pub to: Rect,
    /// From 0 to 1.
    pub progress: f32,
    /// The size of the attack.
    pub rows: u8,
    pub hue: Hue,
    /// The columns of previews that it may fly over.
    pub panels: &'a [Rect],
    pub look: &'a Look,
}

impl Widget for Comet<'_> {
    fn render(self, _: Rect, buffer: &mut Buffer) {
        let mut canvas = Canvas::new(buffer, self.look);
        let from = Area::from(self.from);
        let to = Area::from(self.to);
        let start =
            ((from.x + from.width / 2) as f32, from.bottom() as f32 - from.height as f32 / 4.0);
        let end = (to.x as f32 - 0.5, to.bottom() as f32 - 1.0);
        let rise = (end.0 - start.0).abs() / 5.0 + from.height.max(to.height) as f32 / 8.0;
        let swatch = self.look.palette.of(self.hue);
        let count = (((end.0 - start.0).abs() + 4.0 * rise) * TAIL * 1.5).max(8.0);
        let head = self.progress * (1.0 + TAIL);
        for index in 0..count as u32 {
            let behind = index as f32 / count;
            let along = head - TAIL * behind;
            if !(0.0..=1.0).contains(&along) {
                continue;
            }
            let x = start.0 + (end.0 - start.0) * along;
            let y = start.1 + (end.1 - start.1) * along - 4.0 * rise * along * (1.0 - along);
            // Among the previews a half block would pass for part of a piece.
            let is_over_panel =
                self.panels.iter().any(|&panel| Area::from(panel).contains(x as i32, y as i32));
            let body = if is_over_panel { Shape::Spark } else { Shape::Debris };
            // A larger attack has more body.
            let (shape, colour) = match behind {
                ..0.15 => (body, swatch.light),
                _ if behind < 0.3 + 0.08 * f32::from(self.rows.min(6)) => (body, swatch.plain),
                _ => (Shape::Dust, swatch.plain),
            };
            particles::put(&mut canvas, (x, y), shape, colour);
        }
    }
}
