//! Colours and glyphs: the themes in `config/themes`, and the player's own in `themes/`.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::Deserialize;
use unicode_width::UnicodeWidthChar;

use super::{Problems, Store, file};
use crate::engine::{Hue, Invalid};
use crate::text::ParseError;
use crate::text::ron::{self, Document, Version};
use crate::text::{Label, Rgb, embed, is_printable, is_same_name};

const FOLDER: &str = "themes";
const MAX_BYTES: usize = 64 << 10;

/// Each built-in theme's name and file. The first is the default, which gives every field.
const BUILT_IN: &[(&str, &str)] = &embed!("themes": "wallkick", "midnight", "arcade", "pocket", "light", "colour-blind", "mono", "ascii");

/// The two characters that make a square cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Glyph(pub [char; 2]);

impl Glyph {
    /// These three are the edges of a block, and are drawn in two shades of its colour.
    pub const LIT: Self = Self(['▗', '▇']);
    pub const SHADED: Self = Self(['▂', '▟']);
    pub const HOLLOW: Self = Self(['▛', '▔']);

    pub fn is_bevelled(self) -> bool {
        [Self::LIT, Self::SHADED, Self::HOLLOW].contains(&self)
    }
}

impl TryFrom<String> for Glyph {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_one_column = |c: char| is_printable(c) && c.width() == Some(1);
        match text.chars().collect::<Vec<_>>()[..] {
            [left, right] if is_one_column(left) && is_one_column(right) => Ok(Self([left, right])),
            _ => Err("a glyph is two characters, each one column wide"),
        }
    }
}

/// One of a terminal's sixteen basic colours. They are too few to be chosen by nearness: orange and
/// yellow would become one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "u32")]
pub struct BasicColour(u8);

impl BasicColour {
    pub fn number(self) -> u8 {
        self.0
    }
}

impl TryFrom<u32> for BasicColour {
    type Error = &'static str;

    fn try_from(number: u32) -> Result<Self, Self::Error> {
        match number {
            0..16 => Ok(Self(number as u8)),
            _ => Err("the sixteen colours are numbered from 0 to 15"),
        }
    }
}

/// A colour that a file gives, or `None` for `"terminal"`, the terminal's own.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct ColourOrTerminal(Option<Rgb>);

impl TryFrom<String> for ColourOrTerminal {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.eq_ignore_ascii_case("terminal") {
            Ok(Self(None))
        } else {
            Rgb::from_str(&text).map(Some).map(Self)
        }
    }
}

/// Lists the plain fields once, for the whole theme and for a file that gives some of them.
macro_rules! theme {
    ($($(#[$doc:meta])* $field:ident: $type:ty,)*) => {
        /// The colours and glyphs that the game is drawn with.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Theme {
            pub name: Label,
            pub description: Label,
            pub background: Option<Rgb>,
            pub text: Option<Rgb>,
            pub pieces: BTreeMap<Hue, Rgb>,
            pub pieces_16: BTreeMap<Hue, BasicColour>,
            $($(#[$doc])* pub $field: $type,)*
        }

        /// A theme as it is written. A field that is left out comes from the theme it is based on.
        #[derive(Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        struct ThemeFile {
            #[serde(rename = "version")]
            _version: Version<ThemeFile>,
            based_on: Option<Label>,
            description: Label,
            background: Option<ColourOrTerminal>,
            text: Option<ColourOrTerminal>,
            pieces: BTreeMap<Hue, Rgb>,
            pieces_16: BTreeMap<Hue, BasicColour>,
            $($field: Option<$type>,)*
        }

        impl ThemeFile {
            /// `None` if a field is neither given nor inherited.
            fn over(self, name: Label, base: Option<&Theme>) -> Option<Theme> {
                let pieces = base.map(|base| base.pieces.clone()).unwrap_or_default();
                let pieces_16 = base.map(|base| base.pieces_16.clone()).unwrap_or_default();
                Some(Theme {
                    name,
                    description: self.description,
                    background: self.background.map_or(base.and_then(|base| base.background), |given| given.0),
                    text: self.text.map_or(base.and_then(|base| base.text), |given| given.0),
                    pieces: pieces.into_iter().chain(self.pieces).collect(),
                    pieces_16: pieces_16.into_iter().chain(self.pieces_16).collect(),
                    $($field: self.$field.or(base.map(|base| base.$field))?,)*
                })
            }
        }
    };
}

theme! {
    /// Labels and whatever else matters less.
    faint: Rgb,
    /// The walls of the well, and boxes.
    frame: Rgb,
    /// The marks on empty cells.
    grid: Rgb,
    accent: Rgb,
    good: Rgb,
    bad: Rgb,
    active: Glyph,
    locked: Glyph,
    garbage: Glyph,
    ghost: Glyph,
    empty: Glyph,
    /// Whether a locked cell has its colour behind the glyph too, which makes it solid.
    filled: bool,
    /// Whether a mode may replace the pieces' colours, as the NES does on each level.
    level_colours: bool,
    monochrome: bool,
    ascii: bool,
}

impl Document for ThemeFile {}

impl Theme {
    /// A theme that starts from the one of `known` that it names, or from the first.
    pub fn parse(name: Label, text: &str, known: &[Self]) -> Result<Self, ParseError> {
        let file: ThemeFile = ron::parse_typed(text)?;
        let mut base = known.first();
        if let Some(base_name) = &file.based_on {
            let unknown = || Self::unknown("based_on", base_name, known).located_in(text);
            base = Some(Self::find(known, base_name).ok_or_else(unknown)?);
        }
        file.over(name, base).ok_or_else(|| ParseError::new(None, "a field is missing"))
    }

    pub fn find<'a>(themes: &'a [Self], name: &str) -> Option<&'a Self> {
        themes.iter().find(|theme| is_same_name(&theme.name, name))
    }

    pub(super) fn unknown(field: &'static str, name: &str, known: &[Self]) -> Invalid {
        Invalid::unknown(field, name, known.iter().map(|theme| &*theme.name))
    }

    pub fn built_in() -> Vec<Self> {
        let mut themes = Vec::new();
        for (name, text) in BUILT_IN {
            let theme = Self::parse(Label::lossy(name), text, &themes);
            themes.push(theme.expect("built-in themes are valid"));
        }
        themes
    }
}

impl Store {
    /// The built-in themes, and after them the player's. A file with a built-in name replaces that theme.
    pub fn themes(&self, problems: &mut Problems) -> Vec<Theme> {
        let built_in = Theme::built_in();
        let mut themes = built_in.clone();
        for (name, path) in self.own_files(FOLDER, problems) {
            let parse = |text: &str| Theme::parse(name.label().clone(), text, &built_in);
            let theme = match file::read(&path, MAX_BYTES, parse) {
                Ok(theme) => theme,
                Err(error) => {
                    problems.push(error);
                    continue;
                }
            };
            match themes.iter_mut().find(|known| is_same_name(&known.name, &name)) {
                Some(known) => *known = theme,
                None => themes.push(theme),
            }
        }
        themes
    }
}
