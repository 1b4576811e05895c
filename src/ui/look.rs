//! A theme as this terminal can show it.

use std::collections::BTreeMap;

use anstyle::RgbColor;
use ratatui_core::style::{Color, Modifier, Style};

use crate::engine::Hue;
use crate::store::{ColourDepth, EffectsLevel, Glyph, Glyphs, Settings, Theme};
use crate::text::Rgb;

const BLACK: Rgb = Rgb(0, 0, 0);
const WHITE: Rgb = Rgb(255, 255, 255);
/// A guess at the terminal's own background, for the colours that fade towards it.
const USUAL_BACKGROUND: Rgb = Rgb(24, 24, 28);

/// Sixteen colours are too few to go by nearness: orange and yellow would become one.
const BASIC_COLOURS: [(Hue, u8); 9] = [
    (Hue::Cyan, 14),
    (Hue::Yellow, 11),
    (Hue::Purple, 13),
    (Hue::Green, 10),
    (Hue::Red, 9),
    (Hue::Blue, 12),
    (Hue::Orange, 3),
    (Hue::White, 7),
    (Hue::Grey, 8),
];

/// What the terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities {
    pub depth: Depth,
    pub has_unicode: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    NoColour,
    Ansi16,
    Ansi256,
    True,
}

/// The shades of one piece colour.
#[derive(Clone, Copy, Debug)]
pub struct Swatch {
    pub plain: Color,
    /// For every other column of the stack, so that columns can be counted.
    pub alternate: Color,
    pub shadow: Color,
    pub bright: Color,
    /// For the ghost, whose shading would leave a dark colour hard to see.
    pub glow: Color,
    pub faded: Color,
}

/// A swatch for each hue.
#[derive(Clone, Copy, Debug)]
pub struct Palette([Swatch; BASIC_COLOURS.len()]);

impl Palette {
    pub fn of(&self, hue: Hue) -> Swatch {
        self.0[hue as usize]
    }
}

#[derive(Clone, Debug)]
pub struct Look {
    pub depth: Depth,
    pub is_ascii: bool,
    /// All drawing reads the level here, so that a host may lower it for a slow link.
    pub effects: EffectsLevel,
    pub text: Style,
    pub strong: Style,
    pub faint: Style,
    pub frame: Style,
    pub grid: Style,
    pub accent: Style,
    pub good: Style,
    pub bad: Style,
    /// The chosen theme, with glyphs that this terminal can show.
    pub theme: Theme,
    pub palette: Palette,
}

impl Look {
    /// `themes` begins with the built-in ones.
    pub fn new(settings: &Settings, themes: &[Theme], capabilities: Capabilities) -> Self {
        let theme = Theme::find(themes, &settings.theme).unwrap_or(&themes[0]);
        let depth = match settings.colours {
            _ if theme.monochrome => Depth::NoColour,
            ColourDepth::Auto => capabilities.depth,
            ColourDepth::True => Depth::True,
            ColourDepth::Ansi256 => Depth::Ansi256,
            ColourDepth::Ansi16 => Depth::Ansi16,
            ColourDepth::Off => Depth::NoColour,
        };
        let is_ascii = match settings.glyphs {
            Glyphs::Auto => theme.ascii || !capabilities.has_unicode,
            Glyphs::Unicode => theme.ascii,
            Glyphs::Ascii => true,
        };

        let role = |rgb: Rgb, basic: u8| Style::new().fg(depth.reduce(rgb, Some(basic)));
        let inherited = |rgb: Option<Rgb>| {
            rgb.map_or(Color::Reset, |rgb| {
                depth.reduce(rgb, Some(if is_light(rgb) { 15 } else { 0 }))
            })
        };
        let text = Style::new().fg(inherited(theme.text)).bg(inherited(theme.background));
        let strong = Style::new().fg(inherited(theme.text)).add_modifier(Modifier::BOLD);
        let without_colour =
            |modifier| if depth == Depth::NoColour { modifier } else { Modifier::empty() };
        Self {
            depth,
            is_ascii,
            effects: settings.effects,
            text,
            strong,
            faint: role(theme.faint, 8),
            frame: role(theme.frame, 8),
            grid: role(theme.grid, 8).add_modifier(without_colour(Modifier::DIM)),
            accent: role(theme.accent, 3).add_modifier(Modifier::BOLD),
            good: role(theme.good, 2),
            bad: role(theme.bad, 9).add_modifier(without_colour(Modifier::BOLD)),
            theme: with_glyphs_for(theme, depth, is_ascii),
            palette: Palette(BASIC_COLOURS.map(|(hue, basic)| {
                swatch(theme, depth, theme.pieces.get(&hue).copied().unwrap_or(WHITE), Some(basic))
            })),
        }
    }

    /// The palette with a mode's colours for the level in place of the theme's.
    pub fn palette_with(&self, colours: &BTreeMap<Hue, Rgb>) -> Palette {
        let mut palette = self.palette;
        for (&hue, &rgb) in
            colours.iter().filter(|_| self.theme.level_colours && self.depth > Depth::Ansi16)
        {
            palette.0[hue as usize] = swatch(&self.theme, self.depth, rgb, None);
        }
        palette
    }
}

impl Depth {
    /// `basic` is the one of the sixteen colours that stands in for `rgb`.
    fn reduce(self, Rgb(red, green, blue): Rgb, basic: Option<u8>) -> Color {
        match self {
            Self::NoColour => Color::Reset,
            Self::Ansi16 => basic.map_or(Color::Reset, Color::Indexed),
            Self::Ansi256 => {
                Color::Indexed(anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).0)
            }
            Self::True => Color::Rgb(red, green, blue),
        }
    }
}

fn swatch(theme: &Theme, depth: Depth, rgb: Rgb, basic: Option<u8>) -> Swatch {
    let background = theme.background.unwrap_or(USUAL_BACKGROUND);
    Swatch {
        plain: depth.reduce(rgb, basic),
        // Among 256 colours the nearest to a darker shade is often another hue.
        alternate: depth.reduce(mix(rgb, BLACK, if depth == Depth::True { 9 } else { 0 }), basic),
        shadow: depth.reduce(mix(rgb, BLACK, 35), basic),
        bright: depth.reduce(mix(rgb, if is_light(background) { BLACK } else { WHITE }, 55), basic),
        glow: depth.reduce(mix(rgb, WHITE, if is_light(background) { 0 } else { 30 }), basic),
        faded: depth.reduce(mix(rgb, background, 55), basic.map(|_| 8)),
    }
}

fn mix(from: Rgb, to: Rgb, percent: u32) -> Rgb {
    let part = |from: u8, to: u8| {
        ((u32::from(from) * (100 - percent) + u32::from(to) * percent) / 100) as u8
    };
    Rgb(part(from.0, to.0), part(from.1, to.1), part(from.2, to.2))
}

fn is_light(Rgb(red, green, blue): Rgb) -> bool {
    u32::from(red) + u32::from(green) + u32::from(blue) > 3 * 128
}

/// Filled cells need shades of a colour, and most glyphs need Unicode.
fn with_glyphs_for(theme: &Theme, depth: Depth, is_ascii: bool) -> Theme {
    let glyphs = [theme.active, theme.locked, theme.garbage, theme.ghost, theme.empty];
    let stand_in =
        if is_ascii && glyphs.iter().any(|Glyph(pair)| pair.iter().any(|c| !c.is_ascii())) {
            "ascii"
        } else if theme.filled && depth <= Depth::Ansi16 {
            "mono"
        } else {
            return theme.clone();
        };
    let built_in = Theme::built_in();
    let &Theme { active, locked, garbage, ghost, empty, filled, .. } =
        Theme::find(&built_in, stand_in).unwrap_or(theme);
    Theme { active, locked, garbage, ghost, empty, filled, ..theme.clone() }
}
