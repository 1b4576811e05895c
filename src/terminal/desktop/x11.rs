//! The keyboard of an X server on this machine.

use std::collections::HashMap;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use crossterm::event::KeyCode;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::ConnectionExt;
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

use super::key_state::{Desktop, Place};
use crate::terminal::capabilities::variable;
use crate::terminal::scan_codes::us_character;

/// X numbers a key by its scan code plus this.
const KEYCODE_OFFSET: u16 = 8;

/// A connection to a display, and that display's layout.
struct X11 {
    display: String,
    connection: RustConnection,
    /// The keys that can give each code, with any modifier and in any of the layouts.
    places: HashMap<KeyCode, Vec<Place>>,
}

/// Whether [`connect`] will probably give this terminal's keys. It asks the display nothing.
pub fn is_likely() -> bool {
    let is_local = |display: String| display.starts_with(':');
    variable("WAYLAND_DISPLAY").is_none() && variable("DISPLAY").is_some_and(is_local)
}

pub fn connect() -> Result<Box<dyn Desktop>> {
    let display = display_name().context("there is no X11 display")?;
    // Any other form of name leads over a network, where each question would take a round trip.
    let number = display.strip_prefix("unix").unwrap_or(&display).strip_prefix(':');
    let number = number.filter(|number| number.chars().all(|c| c.is_ascii_digit() || c == '.'));
    let number = number.with_context(|| format!("the X11 display {display} is not local"))?;
    // With the protocol named, x11rb does not fall back on TCP.
    let (connection, _screen) = RustConnection::connect(Some(&format!("unix/:{number}")))
        .with_context(|| format!("the X11 display {display} cannot be reached"))?;
    let places = read_layout(&connection)?;
    Ok(Box::new(X11 { display, connection, places }))
}

/// A pane of tmux keeps the `DISPLAY` that it began with, while tmux knows its latest client's.
fn display_name() -> Option<String> {
    if variable("TMUX").is_some()
        && let Ok(output) = Command::new("tmux").args(["show-environment", "DISPLAY"]).output()
        && output.status.success()
    {
        let line = String::from_utf8_lossy(&output.stdout);
        return line.trim_end().strip_prefix("DISPLAY=").map(str::to_owned);
    }
    variable("DISPLAY")
}

impl Desktop for X11 {
    fn name(&self) -> String {
        format!("the X11 display {}", self.display)
    }

    fn places_of(&mut self, code: KeyCode) -> Result<Vec<Place>> {
        let mut has_new_layout = false;
        while let Some(event) = self.connection.poll_for_event()? {
            has_new_layout |= matches!(event, Event::MappingNotify(_));
        }
        if has_new_layout {
            self.places = read_layout(&self.connection)?;
        }
        Ok(self.places.get(&without_case(code)).cloned().unwrap_or_default())
    }

    fn down_among(&mut self, places: &[Place]) -> Result<Vec<Place>> {
        // X has no way to ask about one key. The bits of all the others end with this function.
        let bits = self.connection.query_keymap()?.reply()?.keys;
        let is_down = |place: &Place| {
            let keycode = usize::from(place.keycode);
            bits[keycode / 8] & (1 << (keycode % 8)) != 0
        };
        Ok(places.iter().copied().filter(is_down).collect())
    }
}

fn read_layout(connection: &RustConnection) -> Result<HashMap<KeyCode, Vec<Place>>> {
    let first = connection.setup().min_keycode;
    let last = connection.setup().max_keycode;
    let count = last.saturating_sub(first).saturating_add(1);
    let mapping = connection.get_keyboard_mapping(first, count)?.reply()?;
    ensure!(mapping.keysyms_per_keycode > 0, "the X11 display has no keyboard");

    let mut places: HashMap<KeyCode, Vec<Place>> = HashMap::new();
    let keys = mapping.keysyms.chunks(mapping.keysyms_per_keycode.into());
    for (keycode, keysyms) in (first..=last).map(u16::from).zip(keys) {
        let base = keycode.checked_sub(KEYCODE_OFFSET).and_then(us_character);
        let place = Place { keycode, base };
        for code in keysyms.iter().filter_map(|&keysym| code_of(Keysym::new(keysym))) {
            let known = places.entry(without_case(code)).or_default();
            if !known.contains(&place) {
                known.push(place);
            }
        }
    }
    Ok(places)
}

/// A layout may list a letter in one case only.
fn without_case(code: KeyCode) -> KeyCode {
    match code {
        KeyCode::Char(c) => KeyCode::Char(c.to_lowercase().next().unwrap_or(c)),
        code => code,
    }
}

/// What a terminal delivers for a keysym.
fn code_of(keysym: Keysym) -> Option<KeyCode> {
    Some(match keysym {
        Keysym::Left | Keysym::KP_Left => KeyCode::Left,
        Keysym::Right | Keysym::KP_Right => KeyCode::Right,
        Keysym::Up | Keysym::KP_Up => KeyCode::Up,
        Keysym::Down | Keysym::KP_Down => KeyCode::Down,
        Keysym::Home | Keysym::KP_Home => KeyCode::Home,
        Keysym::End | Keysym::KP_End => KeyCode::End,
        Keysym::Page_Up | Keysym::KP_Page_Up => KeyCode::PageUp,
        Keysym::Page_Down | Keysym::KP_Page_Down => KeyCode::PageDown,
        Keysym::Insert | Keysym::KP_Insert => KeyCode::Insert,
        Keysym::Delete | Keysym::KP_Delete => KeyCode::Delete,
        Keysym::Return | Keysym::KP_Enter => KeyCode::Enter,
        Keysym::Tab => KeyCode::Tab,
        Keysym::ISO_Left_Tab => KeyCode::BackTab,
        Keysym::BackSpace => KeyCode::Backspace,
        Keysym::Escape => KeyCode::Esc,
        _ if keysym.is_function_key() => KeyCode::F((keysym.raw() - Keysym::F1.raw()) as u8 + 1),
        _ => KeyCode::Char(keysym.key_char()?),
    })
}
