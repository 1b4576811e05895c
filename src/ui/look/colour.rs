//! Mixing colours, and reducing them to what a terminal can show.

use anstyle::{Ansi256Color, RgbColor};
use ratatui::style::Color;

use crate::text::Rgb;

pub const BLACK: Rgb = Rgb(0, 0, 0);
pub const WHITE: Rgb = Rgb(255, 255, 255);

/// Among the 256 colours, the 6×6×6 cube begins here, and the ramp of 24 greys after it.
const CUBE_START: u8 = 16;
const GREYS_START: u8 = 232;

const GAMMA: f32 = 2.2;
/// This has a contrast of about 3 with white.
const MAX_WORD_LUMINANCE: f32 = 0.32;

/// How many colours a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    NoColour,
    Ansi16,
    Ansi256,
    True,
}

impl Depth {
    /// `basic` is the one of the sixteen colours that stands in for `rgb`.
    pub(super) fn reduce(self, rgb: Rgb, basic: Option<u8>) -> Color {
        let Rgb(red, green, blue) = rgb;
        match self {
            Self::NoColour => Color::Reset,
            Self::Ansi16 => basic.map_or(Color::Reset, Color::Indexed),
            Self::Ansi256 => Xterm::nearest(rgb).into(),
            Self::True => Color::Rgb(red, green, blue),
        }
    }
}

/// One of the 256 colours, after the first sixteen.
///
/// They are so far apart that the nearest to a darker orange is olive, and to a darker green grey.
/// Its shades are therefore found by stepping through the cube, which keeps the hue.
#[derive(Clone, Copy, Debug)]
pub struct Xterm(u8);

impl Xterm {
    pub fn nearest(Rgb(red, green, blue): Rgb) -> Self {
        Self(anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).0.max(CUBE_START))
    }

    fn rgb(self) -> Rgb {
        let RgbColor(red, green, blue) =
            anstyle_lossy::xterm_to_rgb(Ansi256Color(self.0), Default::default());
        Rgb(red, green, blue)
    }

    pub fn lighter(self) -> Self {
        self.mapped([1, 2, 3, 4, 5, 5], 3)
    }

    pub fn darker(self) -> Self {
        self.mapped([0, 0, 1, 2, 3, 4], -3)
    }

    /// About half way to a dark background.
    pub fn dimmed(self) -> Self {
        const NAVY: Xterm = Xterm(19);
        const SLATE_BLUE: Xterm = Xterm(61);
        let dimmed = self.mapped([0, 0, 1, 1, 2, 3], -6);
        // Pure blue is too dark to be seen on black.
        if (CUBE_START + 1..=NAVY.0).contains(&dimmed.0) { SLATE_BLUE } else { dimmed }
    }

    /// About half way to a light background.
    pub fn paled(self) -> Self {
        self.mapped([2, 3, 4, 5, 5, 5], 6)
    }

    /// Replaces each of the three coordinates in the cube by its entry in `levels`, or moves a grey
    /// along the ramp.
    fn mapped(self, levels: [u8; 6], grey_steps: i8) -> Self {
        if self.0 >= GREYS_START {
            return Self(self.0.saturating_add_signed(grey_steps).max(GREYS_START));
        }
        let index = usize::from(self.0 - CUBE_START);
        Self(CUBE_START + 36 * levels[index / 36] + 6 * levels[index / 6 % 6] + levels[index % 6])
    }
}

impl From<Xterm> for Color {
    fn from(colour: Xterm) -> Self {
        Self::Indexed(colour.0)
    }
}

/// The colour that is `percent` of the way from one to the other.
pub fn mix(from: Rgb, to: Rgb, percent: u32) -> Rgb {
    let part = |from: u8, to: u8| {
        ((u32::from(from) * (100 - percent) + u32::from(to) * percent) / 100) as u8
    };
    Rgb(part(from.0, to.0), part(from.1, to.1), part(from.2, to.2))
}

pub fn is_light(Rgb(red, green, blue): Rgb) -> bool {
    u32::from(red) + u32::from(green) + u32::from(blue) > 3 * 128
}

pub fn grey_of(Rgb(red, green, blue): Rgb) -> Rgb {
    let mean = ((u16::from(red) + u16::from(green) + u16::from(blue)) / 3) as u8;
    Rgb(mean, mean, mean)
}

/// Roughly the share of white's light that a colour gives off, from 0 to 1.
pub fn luminance(Rgb(red, green, blue): Rgb) -> f32 {
    let linear = |value: u8| (f32::from(value) / 255.0).powf(GAMMA);
    0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
}

/// `rgb` for words, darkened as far as it takes to be read on white as well as on black.
pub fn readable(rgb: Rgb, depth: Depth) -> Color {
    if depth == Depth::Ansi256 {
        let mut colour = Xterm::nearest(rgb);
        while luminance(colour.rgb()) > MAX_WORD_LUMINANCE {
            colour = colour.darker();
        }
        return colour.into();
    }
    let share = (MAX_WORD_LUMINANCE / luminance(rgb)).min(1.0).powf(1.0 / GAMMA);
    depth.reduce(mix(BLACK, rgb, (share * 100.0) as u32), None)
}
