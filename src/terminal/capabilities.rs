//! What the terminal can show, going by the environment. Asking it would delay the first screen.

use crate::ui::{Capabilities, Depth};

const KNOWN_TO_HAVE_256: [&str; 6] =
    ["256color", "kitty", "alacritty", "foot", "ghostty", "wezterm"];

/// An empty variable counts as not set.
pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

pub fn capabilities() -> Capabilities {
    // A Windows console can show everything, and sets no variable that says so.
    let assumed = |name: &str| match name {
        "COLORTERM" if cfg!(windows) => Some("truecolor".into()),
        "LC_ALL" if cfg!(windows) => Some("UTF-8".into()),
        _ => None,
    };
    capabilities_from(|name| assumed(name).or_else(|| variable(name)))
}

pub fn capabilities_from(variable: impl Fn(&str) -> Option<String>) -> Capabilities {
    let variable = |name| variable(name).map(|value| value.to_lowercase());
    let term = variable("TERM").unwrap_or_default();
    // GNU screen inherits COLORTERM from the terminal around it, and garbles true colour. Tmux may
    // call itself screen too, and converts what it cannot show.
    let is_gnu_screen =
        variable("STY").is_some() || (term.starts_with("screen") && variable("TMUX").is_none());
    let claims_true_colour =
        matches!(variable("COLORTERM").as_deref(), Some("truecolor" | "24bit"));
    let has_true_colour = (claims_true_colour && !is_gnu_screen) || term.ends_with("direct");
    // Xterm has 256 colours, but its TERM is also that of many terminals that have not.
    let is_xterm_itself = term == "xterm" && variable("XTERM_VERSION").is_some();
    let depth = if variable("NO_COLOR").is_some()
        || term == "dumb"
        || ["vt1", "vt2"].iter().any(|old| term.starts_with(old))
    {
        Depth::NoColour
    } else if has_true_colour {
        Depth::True
    } else if KNOWN_TO_HAVE_256.iter().any(|name| term.contains(name)) || is_xterm_itself {
        Depth::Ansi256
    } else {
        Depth::Ansi16
    };
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
    Capabilities {
        depth,
        has_unicode: locale.is_some_and(|locale| locale.replace('-', "").contains("utf8")),
    }
}
