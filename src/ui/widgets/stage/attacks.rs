//! An attack in flight, from the rows that were cleared to its target's meter.

use super::Stage;
use crate::engine::Hue;
use crate::live::Moment;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::widgets::layout::Layout;
use crate::ui::widgets::well::particles::{self, Shape};

/// The length of the tail, as a share of the flight.
const TAIL: f32 = 0.4;

impl Stage<'_> {
    /// Only the main seat's attacks and those on it: in a crowd the rest would be noise.
    pub(super) fn draw_attacks(&self, canvas: &mut Canvas, layout: &Layout) {
        let main = self.live.main_seat();
        let cells_of =
            |seat| self.seats().zip(layout.wells()).find(|it| it.0 == seat).map(|it| it.1);
        for (seat, from) in self.seats().zip(layout.wells()) {
            let Some(target) = self.target_of(seat).filter(|&it| seat == main || it == main) else {
                continue;
            };
            let well = self.well(seat, self.live.game(seat), canvas.look);
            for effect in well.moving().filter(|_| well.is_lively()) {
                if let (Moment::Sent(rows), Some(to)) = (effect.moment, cells_of(target)) {
                    let hue = if seat == main { Hue::Yellow } else { Hue::Red };
                    draw_comet(canvas, layout, [from, to], effect.progress(), rows, hue);
                }
            }
        }
    }
}

fn draw_comet(
    canvas: &mut Canvas,
    layout: &Layout,
    [from, to]: [Area; 2],
    progress: f32,
    rows: u8,
    hue: Hue,
) {
    let start = ((from.x + from.width / 2) as f32, from.bottom() as f32 - from.height as f32 / 4.0);
    let end = (to.x as f32 - 0.5, to.bottom() as f32 - 1.0);
    let rise = (end.0 - start.0).abs() / 5.0 + from.height.max(to.height) as f32 / 8.0;
    let swatch = canvas.look.palette.of(hue);
    let count = (((end.0 - start.0).abs() + 4.0 * rise) * TAIL * 1.5).max(8.0);
    let head = progress * (1.0 + TAIL);
    for index in 0..count as u32 {
        let behind = index as f32 / count;
        let along = head - TAIL * behind;
        if !(0.0..=1.0).contains(&along) {
            continue;
        }
        let x = start.0 + (end.0 - start.0) * along;
        let y = start.1 + (end.1 - start.1) * along - 4.0 * rise * along * (1.0 - along);
        // Among the previews a half block would pass for part of a piece.
        let is_over_panel = layout.seats.iter().any(|seat| seat.right.contains(x as i32, y as i32));
        let body = if is_over_panel { Shape::Spark } else { Shape::Debris };
        // A larger attack has more body.
        let (shape, colour) = match behind {
            ..0.15 => (body, swatch.light),
            _ if behind < 0.3 + 0.08 * f32::from(rows.min(6)) => (body, swatch.plain),
            _ => (Shape::Dust, swatch.plain),
        };
        particles::put(canvas, (x, y), shape, colour);
    }
}
