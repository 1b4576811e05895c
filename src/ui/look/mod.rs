//! A theme as this terminal can show it.

mod colour;
mod glyphs;
mod swatch;

use std::collections::BTreeMap;

use ratatui::style::{Color, Modifier, Style};

pub use self::colour::{BLACK, Depth, WHITE, is_light, mix};
use self::glyphs::with_glyphs_for;
use self::swatch::BASIC_GREY;
pub use self::swatch::{Palette, Swatch};
use crate::engine::Hue;
use crate::store::{ColourDepth, EffectsLevel, Glyphs, Settings, Theme};
use crate::text::Rgb;

/// What colours fade towards where the background is the terminal's own, and so unknown.
const USUAL_BACKGROUND: Rgb = Rgb(18, 18, 18);
/// The same colour by its number among the 256, which takes fewer bytes to send.
const BACKDROP: Color = Color::Indexed(233);

pub const RAINBOW: [Hue; 7] =
    [Hue::Red, Hue::Orange, Hue::Yellow, Hue::Green, Hue::Cyan, Hue::Blue, Hue::Purple];

/// What the terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities {
    pub depth: Depth,
    pub has_unicode: bool,
}

/// The styles, colours and glyphs that everything is drawn with.
#[derive(Clone, Debug)]
pub struct Look {
    pub depth: Depth,
    pub is_ascii: bool,
    /// Whether each cell of a piece shows the piece's letter.
    pub has_letters: bool,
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
        let inherited = |rgb: Option<Rgb>| match rgb {
            Some(rgb) => depth.reduce(rgb, Some(if is_light(rgb) { 15 } else { 0 })),
            None => Color::Reset,
        };
        let without_colour =
            |modifier| if depth == Depth::NoColour { modifier } else { Modifier::empty() };
        // Among sixteen colours: yellow and bright red on dark, and blue and red on light.
        let (basic_accent, basic_bad) = if is_light(background(theme)) { (4, 1) } else { (3, 9) };
        Self {
            depth,
            is_ascii,
            has_letters: settings.letters,
            effects: settings.effects,
            text: Style::new().fg(inherited(theme.text)).bg(inherited(theme.background)),
            strong: Style::new().fg(inherited(theme.text)).bold(),
            faint: role(theme.faint, BASIC_GREY),
            frame: role(theme.frame, BASIC_GREY),
            grid: role(theme.grid, BASIC_GREY).add_modifier(without_colour(Modifier::DIM)),
            accent: role(theme.accent, basic_accent).bold(),
            good: role(theme.good, 2),
            bad: role(theme.bad, basic_bad).add_modifier(without_colour(Modifier::BOLD)),
            selected: selected(theme, depth),
            theme: with_glyphs_for(theme, depth, is_ascii),
            palette: Palette::new(|hue| {
                let rgb = theme.pieces.get(&hue).copied().unwrap_or(WHITE);
                let basic = theme.pieces_16.get(&hue).map(|colour| colour.number());
                Swatch::new(rgb, basic, background(theme), depth)
            }),
        }
    }

    /// The theme's, or else what a terminal usually has.
    pub fn background(&self) -> Rgb {
        background(&self.theme)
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
        let tint = mix(background(&self.theme), swatch.rgb, percent);
        match self.depth {
            // The nearest of the 256 to a faint colour often has another hue.
            Depth::Ansi256 if percent < 45 => self.depth.reduce(colour::grey_of(tint), None),
            Depth::Ansi256 => swatch.faded,
            depth => depth.reduce(tint, Some(BASIC_GREY)),
        }
    }

    /// A colour with `percent` of white in it. On a light background that would fade it, so less.
    pub fn lit(&self, swatch: Swatch, percent: u32) -> Color {
        let percent = if is_light(background(&self.theme)) { percent / 2 } else { percent };
        match self.depth {
            Depth::Ansi16 => swatch.plain,
            depth => depth.reduce(mix(swatch.rgb, WHITE, percent), None),
        }
    }

    /// Bold text in the colour of a piece. Unless the background is known to be dark, it is no
    /// lighter than can be read on white.
    pub fn hued(&self, hue: Hue) -> Style {
        let swatch = self.palette.of(hue);
        let is_on_dark = self.theme.background.is_some_and(|rgb| !is_light(rgb));
        if hue == Hue::White {
            self.strong
        } else if is_on_dark || self.depth <= Depth::Ansi16 {
            self.strong.fg(swatch.plain)
        } else if self.theme.background.is_some() {
            self.strong.fg(swatch.shadow)
        } else {
            self.strong.fg(colour::readable(swatch.rgb, self.depth))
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
        if self.theme.level_colours && self.depth > Depth::Ansi16 {
            for (&hue, &rgb) in colours {
                palette.set(hue, Swatch::new(rgb, None, background(&self.theme), self.depth));
            }
        }
        palette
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
