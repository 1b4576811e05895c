//! The particles that answer each moment, in proportion to it.

use super::canvas::Canvas;
use super::particles::{Air, Shape, Spray};
use super::{Well, hue_of};
use crate::engine::{Hue, Lock, Piece, Point, Spin, Status};
use crate::live::{Effect, Moment, Promotion, is_notable};
use crate::ui::look::RAINBOW;

/// A heading, in turns from the right.
const UP: f32 = 0.25;
/// The spray that the others are written as changes to.
const RING: Spray = Spray {
    from: (0.0, 0.0),
    extent: (0.0, 0.0),
    count: 16,
    heading: 0.0,
    spread: 1.0,
    reach: 5.0,
    fall: 0.0,
    shape: Shape::Spark,
    hues: &[Hue::White],
};

/// Draws the sprays of one effect. The width and height are those of the well, in cells.
struct Burst<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    air: Air,
    effect: Effect,
    width: f32,
    height: f32,
}

impl Well<'_> {
    pub(super) fn draw_particles(&self, canvas: &mut Canvas, air: Air) {
        if !self.is_lively() {
            return;
        }
        let width = self.board.width().into();
        let height = self.board.height().into();
        for effect in self.moving() {
            let mut burst = Burst { canvas, air, effect, width, height };
            match effect.moment {
                Moment::Kick(piece) => burst.spray(Spray {
                    from: middle(piece),
                    count: 6,
                    heading: 0.08,
                    reach: 2.8,
                    ..RING
                }),
                Moment::Lock(lock) if lock.dropped > 0 => burst.landing(lock, self.hue(lock.piece)),
                Moment::Clear { lock, .. } => burst.clear(lock, self.hue(lock.piece)),
                Moment::Promotion(Promotion::Regret) => {}
                Moment::Promotion(_) => burst.up_the_walls(12, &[Hue::Green, Hue::Yellow]),
                Moment::Cancelled(rows) => {
                    let from = (-0.25, f32::from(rows) / 2.0);
                    burst.spray(Spray { from, count: 10, reach: 2.5, hues: &[Hue::Green], ..RING });
                }
                Moment::End(Status::Won) => burst.fireworks(),
                Moment::End(Status::Lost) => burst.top_out(),
                _ => {}
            }
        }
    }
}

fn middle(piece: Piece) -> (f32, f32) {
    let count = piece.covered_cells().count() as f32;
    let add = |(x, y), cell: Point| (x + f32::from(cell.x), y + f32::from(cell.y));
    let (x, y) = piece.covered_cells().fold((0.0, 0.0), add);
    (x / count + 0.5, y / count + 0.5)
}

impl Burst<'_, '_> {
    fn spray(&mut self, spray: Spray) {
        self.spray_during(0.0, 1.0, spray);
    }

    /// A spray that takes only a part of the effect's time.
    fn spray_during(&mut self, start: f32, length: f32, spray: Spray) {
        let seed = self.effect.at.0.wrapping_add(spray.from.1.to_bits());
        self.air.spray(self.canvas, spray, seed, (self.effect.progress() - start) / length);
    }

    fn landing(&mut self, lock: Lock, hue: Hue) {
        // This happens with every piece, so it stays in the well and off the figures.
        self.air.bounds = self.air.cells;
        let from = (middle(lock.piece).0, f32::from(lock.piece.top()) + 0.5);
        let dust = Spray { from, extent: (4.0, 1.0), count: 6, shape: Shape::Dust, ..RING };
        self.spray(Spray { heading: UP, spread: 0.3, reach: 4.0, hues: &[hue], ..dust });
    }

    fn clear(&mut self, Lock { piece, clear, rows, .. }: Lock, piece_hue: Hue) {
        let is_notable = is_notable(clear);
        let hues = [hue_of(clear), piece_hue, hue_of(clear), Hue::White];
        // Each row bursts from its middle, out through both walls.
        for row in rows.iter().take(4) {
            for (side, heading) in [(0.2, 0.42), (0.8, 0.08)] {
                self.spray(Spray {
                    from: (self.width * side, f32::from(row) + 0.5),
                    extent: (self.width * 0.4, 1.0),
                    count: if is_notable { 7 } else { 5 },
                    heading,
                    spread: 0.24,
                    reach: if is_notable { 12.0 } else { 7.0 },
                    fall: if is_notable { 4.0 } else { 2.0 },
                    shape: Shape::Debris,
                    hues: if clear.perfect { &RAINBOW } else { &hues },
                });
            }
        }
        if clear.spin != Spin::None {
            let reach = 3.0 + 1.5 * f32::from(clear.lines);
            let hues = &[Hue::Purple, Hue::White];
            self.spray_during(0.0, 0.7, Spray { from: middle(piece), reach, hues, ..RING });
        }
        if clear.combo >= 2 {
            self.up_the_walls(clear.combo.min(12), &[Hue::Orange, Hue::Yellow, Hue::Red]);
        }
        if clear.perfect {
            self.fireworks();
        }
    }

    fn up_the_walls(&mut self, count: u32, hues: &[Hue]) {
        for (x, heading) in [(-0.75, UP + 0.01), (self.width + 0.75, UP - 0.01)] {
            let from = (x, self.height / 6.0);
            let extent = (1.0, self.height / 3.0);
            let reach = self.height * (0.3 + 0.04 * count as f32);
            self.spray(Spray { from, extent, count, heading, spread: 0.04, reach, hues, ..RING });
        }
    }

    fn fireworks(&mut self) {
        const PLACES: [(f32, f32); 5] =
            [(0.5, 0.4), (-0.1, 0.7), (1.1, 0.55), (0.2, 0.2), (0.85, 0.85)];
        for (index, (x, y)) in PLACES.into_iter().enumerate() {
            let from = (self.width * x, self.height * y);
            let hues = &[RAINBOW[(2 + 3 * index) % RAINBOW.len()]];
            let shell = Spray { from, count: 18, reach: 5.5, fall: 1.5, hues, ..RING };
            self.spray_during(0.11 * index as f32, 0.55, shell);
        }
    }

    fn top_out(&mut self) {
        self.spray(Spray {
            from: (self.width / 2.0, self.height),
            extent: (self.width, 1.0),
            count: 36,
            heading: UP,
            spread: 0.6,
            reach: self.width,
            fall: self.height / 2.0,
            shape: Shape::Debris,
            hues: &[Hue::Red, Hue::Grey, Hue::Orange],
        });
    }
}
