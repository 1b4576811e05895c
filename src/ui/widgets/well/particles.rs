//! Sparks and debris. Each is a formula of its age, so nothing is kept from frame to frame.

use std::f32::consts::TAU;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use ratatui::style::{Color, Modifier};

use super::canvas::{Area, Canvas};
use super::tiles::{self, Scale};
use crate::engine::Hue;
use crate::ui::format;

/// What a particle looks like.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// A half block that crumbles to dust.
    Debris,
    /// A star that dies down to dust.
    Spark,
    Dust,
}

/// Particles that leave one place together. Lengths are in cells, and angles in turns from the right.
#[derive(Clone, Copy)]
pub struct Spray<'a> {
    /// The middle of the rectangle that they start in, from the bottom left of the well.
    pub from: (f32, f32),
    pub extent: (f32, f32),
    pub count: u32,
    pub heading: f32,
    /// With a whole turn, they make an even ring.
    pub spread: f32,
    pub reach: f32,
    /// How far they have sunk by the end.
    pub fall: f32,
    pub shape: Shape,
    pub hues: &'a [Hue],
}

/// Where on the screen a well's particles are drawn.
#[derive(Clone, Copy)]
pub struct Air {
    pub cells: Area,
    pub scale: Scale,
    pub bounds: Area,
    /// The hold and the previews, where debris would pass for part of a piece.
    pub boxes: [Area; 2],
}

impl Air {
    /// The column and the row of a place in the well.
    fn on_screen(self, (x, y): (f32, f32)) -> (f32, f32) {
        let side = self.scale.columns(1) as f32;
        (self.cells.x as f32 + x * side, self.cells.bottom() as f32 - y * side / 2.0)
    }

    /// `progress` runs from 0 to 1 over the life of the longest lived. The same `seed` gives the
    /// same particles.
    pub fn spray(self, canvas: &mut Canvas, spray: Spray, seed: u32, progress: f32) {
        // Larger cells have room for more.
        let count = spray.count * (self.scale as u32 + 2) / 4;
        for index in 0..count {
            let bits = FixedState::default().hash_one((seed, index, spray.heading.to_bits()));
            let chance = |byte: u32| f32::from((bits >> (8 * byte)) as u8) / 255.0;
            let is_ring = spray.spread >= 1.0;
            let age = progress / (1.0 - 0.45 * chance(0));
            if !(0.0..1.0).contains(&age) {
                continue;
            }
            let (turn, reach) = if is_ring {
                (index as f32 / count as f32, 0.85 + 0.15 * chance(2))
            } else {
                (spray.spread * (chance(1) - 0.5), 0.3 + 0.7 * chance(2))
            };
            let (up, right) = ((spray.heading + turn) * TAU).sin_cos();
            let gone = spray.reach * reach * (1.0 - (1.0 - age).powi(3));
            let at = (
                spray.from.0 + spray.extent.0 * (chance(3) - 0.5) + right * gone,
                spray.from.1 + spray.extent.1 * (chance(4) - 0.5) + up * gone
                    - spray.fall * age * age,
            );
            let swatch = canvas.look.palette.of(spray.hues[index as usize % spray.hues.len()]);
            let colour = match age {
                ..0.2 => swatch.light,
                ..0.8 => swatch.plain,
                _ => swatch.faded,
            };
            let is_whole = age < 0.3 + 0.45 * chance(5);
            let shape = match spray.shape {
                // In half blocks it would pass for a cell.
                Shape::Debris if self.scale == Scale::Half => Shape::Dust,
                shape if is_whole => shape,
                _ => Shape::Dust,
            };
            let (x, y) = self.on_screen(at);
            let is_in = |area: &Area| area.contains(x.floor() as i32, y.floor() as i32);
            if is_in(&self.bounds) && !self.boxes.iter().any(is_in) {
                put(canvas, (x, y), shape, colour);
            }
        }
    }
}

/// Draws a particle at a column and a row, but only where nothing else is.
pub fn put(canvas: &mut Canvas, (x, y): (f32, f32), shape: Shape, colour: Color) {
    let look = canvas.look;
    let column = x.floor() as i32;
    let row = y.floor() as i32;
    let dot = (((x - x.floor()) * 2.0) as i32, ((y - y.floor()) * 4.0) as i32);
    let symbol = match shape {
        Shape::Debris if look.has_shades() => ['▀', '▄'][usize::from(dot.1 >= 2)],
        Shape::Debris => '•',
        Shape::Spark => '✦',
        // The Linux console has sixteen colours, and no braille.
        Shape::Dust if !look.has_shades() => '·',
        Shape::Dust => format::braille(|x, y| (x, y) == dot).unwrap_or('·'),
    };
    // Between two words it would be read as a part of them.
    let has_letter =
        |x| canvas.cell(x, row).is_some_and(|cell| cell.symbol().contains(char::is_alphanumeric));
    if (column - 1..=column + 1).any(has_letter) {
        return;
    }
    let Some(cell) = canvas.cell(column, row) else { return };
    let is_bare =
        cell.symbol().chars().all(|drawn| drawn == ' ' || tiles::is_grid_mark(drawn, look))
            && [look.text.bg, look.backdrop()].contains(&Some(cell.bg))
            && !cell.modifier.contains(Modifier::REVERSED);
    if is_bare {
        cell.set_char(symbol).set_fg(colour);
        cell.modifier = Modifier::empty();
    }
}
