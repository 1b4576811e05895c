//! Stand-ins for a theme's glyphs, where the terminal cannot show them.

use super::colour::Depth;
use crate::store::{Glyph, Theme};

/// Filled cells need shades of a colour, and most glyphs need Unicode.
pub fn with_glyphs_for(theme: &Theme, depth: Depth, is_ascii: bool) -> Theme {
    let glyphs = [theme.active, theme.locked, theme.garbage, theme.ghost, theme.empty];
    let needs_unicode = glyphs.iter().flat_map(|glyph| glyph.0).any(|symbol| !symbol.is_ascii());
    if is_ascii && needs_unicode {
        with_glyphs_of("ascii", theme)
    } else if theme.filled && depth <= Depth::Ansi16 {
        with_glyphs_of("mono", theme)
    } else if theme.filled {
        theme.clone()
    } else {
        without_bevels(theme)
    }
}

fn with_glyphs_of(built_in: &str, theme: &Theme) -> Theme {
    let themes = Theme::built_in();
    let &Theme { active, locked, garbage, ghost, empty, filled, .. } =
        Theme::find(&themes, built_in).unwrap_or(theme);
    Theme { active, locked, garbage, ghost, empty, filled, ..theme.clone() }
}

/// Bevels need filled cells, and a theme without those may have inherited them.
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
