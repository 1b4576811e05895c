//! The shades in which each piece colour is drawn.

use ratatui::style::Color;

use super::colour::{BLACK, Depth, WHITE, Xterm, is_light, luminance, mix};
use crate::engine::Hue;
use crate::text::Rgb;

/// In the order of their numbers, which index a [`Palette`].
const HUES: [Hue; 9] = [
    Hue::Cyan,
    Hue::Yellow,
    Hue::Purple,
    Hue::Green,
    Hue::Red,
    Hue::Blue,
    Hue::Orange,
    Hue::White,
    Hue::Grey,
];

/// The one of the sixteen colours for whatever is faint.
pub const BASIC_GREY: u8 = 8;

/// The shades of one piece colour.
#[derive(Clone, Copy, Debug)]
pub struct Swatch {
    pub(super) rgb: Rgb,
    pub plain: Color,
    /// The lit edge of a piece in play.
    pub light: Color,
    /// The lit edge of a block in the stack.
    pub sheen: Color,
    /// For every other column of the stack, so that columns can be counted.
    pub alternate: Color,
    pub shadow: Color,
    /// What stands out most from the background, and from `faded`.
    pub bright: Color,
    /// For a shaded ghost, whose dots would leave a dark colour hard to see.
    pub glow: Color,
    /// About half way to the background.
    pub faded: Color,
    /// The edge of a hollow block.
    pub rim: Color,
    /// The inside of a hollow block.
    pub tint: Color,
    /// For a letter on a block.
    pub ink: Color,
}

impl Swatch {
    /// `basic` is the one of the sixteen colours that stands in for `rgb`.
    pub(super) fn new(rgb: Rgb, basic: Option<u8>, background: Rgb, depth: Depth) -> Self {
        let is_on_light = is_light(background);
        let towards = |other, percent| depth.reduce(mix(rgb, other, percent), basic);
        let faint = |percent| depth.reduce(mix(rgb, background, percent), Some(BASIC_GREY));
        let swatch = Self {
            rgb,
            plain: depth.reduce(rgb, basic),
            light: towards(WHITE, 42),
            sheen: towards(WHITE, 22),
            alternate: towards(BLACK, 12),
            shadow: towards(BLACK, 24),
            bright: towards(if is_on_light { BLACK } else { WHITE }, 55),
            glow: towards(WHITE, if is_on_light { 0 } else { 30 }),
            faded: faint(55),
            rim: towards(background, 15),
            tint: faint(if is_on_light { 85 } else { 66 }),
            ink: depth.reduce(if luminance(rgb) > 0.18 { BLACK } else { WHITE }, None),
        };
        if depth == Depth::Ansi256 { swatch.stepped(background) } else { swatch }
    }

    /// With the shades that must keep their hue among 256 colours.
    fn stepped(self, background: Rgb) -> Self {
        let plain = Xterm::nearest(self.rgb);
        let is_on_light = is_light(background);
        let bright = if is_on_light { plain.dimmed().darker() } else { plain.paled() };
        // The cube has no colour that is faint enough for the inside of a hollow block.
        let tint = mix(background, if is_on_light { BLACK } else { WHITE }, 12);
        Self {
            light: plain.lighter().into(),
            sheen: plain.lighter().into(),
            alternate: self.plain,
            shadow: plain.darker().into(),
            bright: bright.into(),
            faded: if is_on_light { plain.paled() } else { plain.dimmed() }.into(),
            rim: self.plain,
            tint: Xterm::nearest(tint).into(),
            ..self
        }
    }

    /// For a block that lies in bright light.
    pub fn lit(self) -> Self {
        let Self { plain, light, bright, .. } = self;
        Self { plain: light, alternate: light, sheen: bright, shadow: plain, ..self }
    }

    /// For a block that is not what the picture is about.
    pub fn dimmed(self) -> Self {
        let Self { faded, tint, bright, .. } = self;
        Self { plain: faded, alternate: faded, sheen: faded, shadow: tint, ink: bright, ..self }
    }
}

/// A swatch for each hue.
#[derive(Clone, Copy, Debug)]
pub struct Palette([Swatch; HUES.len()]);

impl Palette {
    pub(super) fn new(swatch_of: impl Fn(Hue) -> Swatch) -> Self {
        Self(HUES.map(swatch_of))
    }

    pub fn of(&self, hue: Hue) -> Swatch {
        self.0[hue as usize]
    }

    pub(super) fn set(&mut self, hue: Hue, swatch: Swatch) {
        self.0[hue as usize] = swatch;
    }
}
