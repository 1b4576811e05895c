//! A picture of at most 255 colours, which is what a frame of a GIF can hold.

use ratatui::layout::{Position, Rect, Size};

use crate::text::Rgb;
use crate::ui::widgets::BigText;

/// The index of a pixel that stays as it is.
const UNCHANGED: u8 = u8::MAX;

/// Pixels in rows, each an index into its palette.
#[derive(PartialEq, Eq)]
pub struct Bitmap {
    size: Size,
    palette: Vec<Rgb>,
    pixels: Vec<u8>,
}

impl Bitmap {
    pub fn new(size: Size, background: Rgb) -> Self {
        let pixels = vec![0; usize::from(size.width) * usize::from(size.height)];
        Self { size, palette: vec![background], pixels }
    }

    pub fn fill(&mut self, area: Rect, colour: Rgb) {
        let index = self.index_of(colour);
        for row in area.intersection(self.size.into()).rows() {
            let start = self.offset(row.as_position());
            self.pixels[start..][..row.width.into()].fill(index);
        }
    }

    /// Writes in block letters from the top left of `area`, as far as they fit.
    pub fn write(&mut self, text: &str, area: Rect, scale: u16, colour: Rgb) {
        for pixel in BigText::pixels(text) {
            let dot = Rect::new(area.x + pixel.x * scale, area.y + pixel.y * scale, scale, scale);
            self.fill(dot.intersection(area), colour);
        }
    }

    /// A frame that turns `earlier` into this. It has only the part that differs.
    pub fn changes_since(&self, earlier: Option<&Self>) -> gif::Frame<'static> {
        let mut pixels = self.pixels.clone();
        if let Some(earlier) = earlier {
            let same_colour = |colour| self.palette.iter().position(|own| own == colour);
            let own_indices: Vec<_> = earlier.palette.iter().map(same_colour).collect();
            for (pixel, &before) in pixels.iter_mut().zip(&earlier.pixels) {
                if own_indices[usize::from(before)] == Some(usize::from(*pixel)) {
                    *pixel = UNCHANGED;
                }
            }
        }
        let changed_part = |(y, row): (u16, &[u8])| {
            let first = row.iter().position(|&pixel| pixel != UNCHANGED)?;
            let last = row.iter().rposition(|&pixel| pixel != UNCHANGED)?;
            Some(Rect::new(first as u16, y, (last + 1 - first) as u16, 1))
        };
        let parts = (0..).zip(pixels.chunks(self.size.width.into())).filter_map(changed_part);
        let area = parts.reduce(Rect::union).unwrap_or(Rect::new(0, 0, 1, 1));

        // A small palette has short codes, so the index after its last colour is the transparent one.
        let transparent = self.palette.len() as u8;
        let rows =
            area.rows().map(|row| &pixels[self.offset(row.as_position())..][..row.width.into()]);
        let colours = self.palette.iter().chain(&self.palette[..1]);
        gif::Frame {
            left: area.x,
            top: area.y,
            width: area.width,
            height: area.height,
            buffer: rows.flatten().map(|&pixel| pixel.min(transparent)).collect(),
            palette: Some(colours.flat_map(|&Rgb(red, green, blue)| [red, green, blue]).collect()),
            transparent: earlier.map(|_| transparent),
            dispose: gif::DisposalMethod::Keep,
            ..gif::Frame::default()
        }
    }

    fn offset(&self, at: Position) -> usize {
        usize::from(at.y) * usize::from(self.size.width) + usize::from(at.x)
    }

    /// Once the palette is full, a new colour is drawn as its last.
    fn index_of(&mut self, colour: Rgb) -> u8 {
        let known = self.palette.iter().position(|&known| known == colour);
        if known.is_none() && self.palette.len() < UNCHANGED.into() {
            self.palette.push(colour);
        }
        known.unwrap_or(self.palette.len() - 1) as u8
    }
}
