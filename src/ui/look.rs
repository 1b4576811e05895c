//! A theme as this terminal can show it.

use std::collections::BTreeMap;

use anstyle::RgbColor;
use ratatui::style::{Color, Modifier, Style};

use crate::engine::Hue;
use crate::store::{ColourDepth, EffectsLevel, Glyph, Glyphs, Settings, Theme};
use crate::text::Rgb;

const BLACK: Rgb = Rgb(0, 0, 0);
const WHITE: Rgb = Rgb(255, 255, 255);
/// What colours fade towards where the background is the terminal's own, and so unknown.
const USUAL_BACKGROUND: Rgb = Rgb(18, 18, 18);
/// The same among the 256 colours, which is the shorter to send.
const BACKDROP: Color = Color::Indexed(233);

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

pub const RAINBOW: [Hue; 7] =
    [Hue::Red, Hue::Orange, Hue::Yellow, Hue::Green, Hue::Cyan, Hue::Blue, Hue::Purple];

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
    rgb: Rgb,
    pub plain: Color,
    /// The lit edge of a piece in play, and of a block in the stack.
    pub light: Color,
    pub sheen: Color,
    /// For every other column of the stack, so that columns can be counted.
    pub alternate: Color,
    pub shadow: Color,
    pub bright: Color,
    /// For the ghost, whose shading would leave a dark colour hard to see.
    pub glow: Color,
    pub faded: Color,
    /// The edge and the inside of a hollow block.
    pub rim: Color,
    pub tint: Color,
}

impl Swatch {
    /// For a block that lies in bright light.
    pub fn lit(self) -> Self {
        let Self { plain, light, bright, .. } = self;
        Self { plain: light, alternate: light, sheen: bright, shadow: plain, ..self }
    }

    /// For a block that is not what the picture is about.
    pub fn dimmed(self) -> Self {
        let Self { faded, tint, .. } = self;
        Self { plain: faded, alternate: faded, sheen: faded, shadow: tint, ..self }
    }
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
    /// For the row under a cursor.
    pub selected: Style,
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
            selected: selected(theme, depth),
            theme: with_glyphs_for(theme, depth, is_ascii),
            palette: Palette(BASIC_COLOURS.map(|(hue, basic)| {
                swatch(theme, depth, theme.pieces.get(&hue).copied().unwrap_or(WHITE), Some(basic))
            })),
        }
    }

    /// Whether cells are solid, with enough colours for light and shadow.
    pub fn has_shades(&self) -> bool {
        self.depth >= Depth::Ansi256 && self.theme.filled && !self.is_ascii
    }

    /// What is behind a well's cells, if the theme leaves the background to the terminal. With it,
    /// tints and flashes look the same in a light terminal as in a dark one.
    pub fn backdrop(&self) -> Option<Color> {
        (self.has_shades() && self.theme.background.is_none()).then_some(BACKDROP)
    }

    /// `percent` of a colour, over the background.
    pub fn tint(&self, swatch: Swatch, percent: u32) -> Color {
        self.depth.reduce(mix(background(&self.theme), swatch.rgb, percent), Some(8))
    }

    /// A colour with `percent` of white in it. On a light background that would fade it, so less.
    pub fn lit(&self, swatch: Swatch, percent: u32) -> Color {
        let percent = if is_light(background(&self.theme)) { percent / 2 } else { percent };
        match self.depth {
            Depth::Ansi16 => swatch.plain,
            depth => depth.reduce(mix(swatch.rgb, WHITE, percent), None),
        }
    }

    /// Bold text in the colour of a piece.
    pub fn hued(&self, hue: Hue) -> Style {
        let swatch = self.palette.of(hue);
        match hue {
            Hue::White => self.strong,
            _ if is_light(background(&self.theme)) => self.strong.fg(swatch.shadow),
            _ => self.strong.fg(swatch.plain),
        }
    }

    /// For the line round the stack in the arcade.
    pub fn outline(&self) -> Style {
        match self.backdrop() {
            Some(_) => Style::new().fg(self.palette.of(Hue::White).plain),
            None => self.strong,
        }
    }

    /// For what stands at the back of a well.
    pub fn watermark(&self) -> Style {
        Style::new().fg(self.palette.of(Hue::Grey).tint)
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

/// A bar that brings its own colour for text, so it can be read whether the terminal is dark or light.
fn selected(theme: &Theme, depth: Depth) -> Style {
    let behind = background(theme);
    let (text, bar) = match depth {
        Depth::NoColour => return Style::new().bold().reversed(),
        // Some terminals show bold black as grey.
        Depth::Ansi16 => {
            return Style::new().fg(Color::Indexed(0)).bg(Color::Indexed(3)).not_bold();
        }
        Depth::Ansi256 if is_light(behind) => (BLACK, Rgb(218, 218, 218)),
        Depth::Ansi256 => (theme.accent, Rgb(48, 48, 48)),
        Depth::True => (theme.accent, mix(behind, theme.accent, 22)),
    };
    Style::new().fg(depth.reduce(text, None)).bg(depth.reduce(bar, None)).bold()
}

fn background(theme: &Theme) -> Rgb {
    theme.background.unwrap_or(USUAL_BACKGROUND)
}

fn swatch(theme: &Theme, depth: Depth, rgb: Rgb, basic: Option<u8>) -> Swatch {
    let (background, plain) = (background(theme), depth.reduce(rgb, basic));
    let towards = |other, percent| depth.reduce(mix(rgb, other, percent), basic);
    let faint = |percent| depth.reduce(mix(rgb, background, percent), basic.map(|_| 8));
    // Among 256 colours the nearest to another shade is often the same, or another hue.
    let shade = |other, percent| match plain {
        Color::Indexed(index @ 16..) => Color::Indexed(next_shade(index, other == WHITE)),
        _ => towards(other, percent),
    };
    Swatch {
        rgb,
        plain,
        light: shade(WHITE, 42),
        sheen: shade(WHITE, 22),
        alternate: towards(BLACK, if depth == Depth::True { 12 } else { 0 }),
        shadow: shade(BLACK, 24),
        bright: towards(if is_light(background) { BLACK } else { WHITE }, 55),
        glow: towards(WHITE, if is_light(background) { 0 } else { 30 }),
        faded: faint(55),
        rim: towards(background, if depth == Depth::True { 15 } else { 0 }),
        tint: faint(if is_light(background) { 85 } else { 66 }),
    }
}

/// The next lighter or darker of the 256 colours: a step along each side of the cube, or the greys.
fn next_shade(index: u8, is_lighter: bool) -> u8 {
    let step = |value: u8, by: u8, most: u8| match is_lighter {
        true => (value + by).min(most),
        false => value.saturating_sub(by),
    };
    match index {
        232.. => 232 + step(index - 232, 3, 23),
        _ => {
            16 + [36, 6, 1]
                .map(|unit| unit * step((index - 16) / unit % 6, 1, 5))
                .iter()
                .sum::<u8>()
        }
    }
}

pub fn mix(from: Rgb, to: Rgb, percent: u32) -> Rgb {
    let part = |from: u8, to: u8| {
        ((u32::from(from) * (100 - percent) + u32::from(to) * percent) / 100) as u8
    };
    Rgb(part(from.0, to.0), part(from.1, to.1), part(from.2, to.2))
}

pub fn is_light(Rgb(red, green, blue): Rgb) -> bool {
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
        } else if !theme.filled && glyphs.iter().any(|glyph| glyph.is_bevelled()) {
            return without_bevels(theme);
        } else {
            return theme.clone();
        };
    let built_in = Theme::built_in();
    let &Theme { active, locked, garbage, ghost, empty, filled, .. } =
        Theme::find(&built_in, stand_in).unwrap_or(theme);
    Theme { active, locked, garbage, ghost, empty, filled, ..theme.clone() }
}

/// A theme that is not filled may have inherited glyphs that need to be.
fn without_bevels(theme: &Theme) -> Theme {
    let flat = |glyph: Glyph, symbol| if glyph.is_bevelled() { Glyph([symbol; 2]) } else { glyph };
    Theme {
        active: flat(theme.active, '█'),
        locked: flat(theme.locked, '▓'),
        garbage: flat(theme.garbage, '▓'),
        ghost: flat(theme.ghost, '▒'),
        ..theme.clone()
    }
}
