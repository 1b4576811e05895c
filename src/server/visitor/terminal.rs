//! What a visitor's client says of its terminal. The server's own environment plays no part.

use std::collections::BTreeMap;

use ratatui::layout::Size;

use crate::terminal;
use crate::ui::Capabilities;

/// Each cell takes memory. A larger window is drawn in its top left corner.
const MAX_SIZE: Size = Size::new(320, 100);
/// For a client that gives no size.
const USUAL: Size = Size::new(80, 24);
const VARIABLES: [&str; 6] = ["TERM", "COLORTERM", "NO_COLOR", "LC_ALL", "LC_CTYPE", "LANG"];
const MAX_VALUE_CHARS: usize = 64;

/// A visitor's terminal: its size, and the variables that say what it can show.
#[derive(Default)]
pub struct Terminal {
    /// `None` if the client has asked for no terminal.
    pub size: Option<Size>,
    pub delays_keys: bool,
    variables: BTreeMap<&'static str, String>,
}

impl Terminal {
    pub fn set_size(&mut self, columns: u32, rows: u32) {
        self.size = Some(within_limits(columns, rows));
    }

    pub fn set_variable(&mut self, name: &str, value: &str) {
        if let Some(name) = VARIABLES.into_iter().find(|&known| known == name && !value.is_empty())
        {
            self.variables.insert(name, value.chars().take(MAX_VALUE_CHARS).collect());
        }
    }

    pub fn capabilities(&self) -> Capabilities {
        let is_old =
            self.variables.get("TERM").is_none_or(|term| term == "dumb" || term.starts_with("vt"));
        // Many clients send no locale, and nearly all of their terminals have UTF-8.
        let assumed = |name: &str| (name == "LANG" && !is_old).then(|| "UTF-8".into());
        terminal::capabilities_from(|name| {
            self.variables.get(name).cloned().or_else(|| assumed(name))
        })
    }
}

pub fn within_limits(columns: u32, rows: u32) -> Size {
    let limit = |claimed: u32, max: u16| claimed.min(max.into()) as u16;
    if columns == 0 || rows == 0 {
        USUAL
    } else {
        Size::new(limit(columns, MAX_SIZE.width), limit(rows, MAX_SIZE.height))
    }
}
