//! The keyboard of macOS.
//!
//! The system is asked by a key's place, and no safe call gives the layout. So a character is looked
//! for where a US keyboard has it. One that is elsewhere reads as up, and stays a tap.

use anyhow::{Result, ensure};
use crossterm::event::KeyCode;
use objc2_core_graphics::{CGEventSource, CGEventSourceStateID, CGPreflightListenEventAccess};

use super::key_state::{Desktop, Place};

/// The character of each keycode from 0 on, on a US keyboard. Keycodes that type none have `\0`.
const MAIN_KEYS: &str = "asdfhgzxcv\0bqweryt123465=97-80]ou[ip\0lj'k;\\,/nm.\0 `";
const FIRST_KEYPAD_KEYCODE: u16 = 0x41;
const KEYPAD_KEYS: &str = ".\0*\0+\0\0\0\0\0/\0\0-\0\0=01234567\x0089";

/// The keyboard of the login session. It needs no connection.
struct MacOs;

/// This only checks. To read a key without the permission could make the system ask for it.
pub fn is_likely() -> bool {
    CGPreflightListenEventAccess()
}

pub fn connect() -> Result<Box<dyn Desktop>> {
    ensure!(is_likely(), "this terminal is not allowed Input Monitoring in the System Settings");
    Ok(Box::new(MacOs))
}

impl Desktop for MacOs {
    fn name(&self) -> String {
        "macOS".into()
    }

    fn places_of(&mut self, code: KeyCode) -> Result<Vec<Place>> {
        Ok(keycodes(code).into_iter().map(|keycode| Place { keycode, base: None }).collect())
    }

    fn down_among(&mut self, places: &[Place]) -> Result<Vec<Place>> {
        let is_down = |place: &Place| {
            CGEventSource::key_state(CGEventSourceStateID::CombinedSessionState, place.keycode)
        };
        Ok(places.iter().copied().filter(is_down).collect())
    }
}

fn keycodes(code: KeyCode) -> Vec<u16> {
    match code {
        KeyCode::Enter => vec![0x24, 0x4c],
        KeyCode::Tab | KeyCode::BackTab => vec![0x30],
        KeyCode::Backspace => vec![0x33],
        KeyCode::Home => vec![0x73],
        KeyCode::PageUp => vec![0x74],
        KeyCode::Delete => vec![0x75],
        KeyCode::End => vec![0x77],
        KeyCode::PageDown => vec![0x79],
        KeyCode::Left => vec![0x7b],
        KeyCode::Right => vec![0x7c],
        KeyCode::Down => vec![0x7d],
        KeyCode::Up => vec![0x7e],
        KeyCode::Char(typed) if !typed.is_control() => {
            let main = (0..).zip(MAIN_KEYS.chars());
            let keypad = (FIRST_KEYPAD_KEYCODE..).zip(KEYPAD_KEYS.chars());
            let keys = main.chain(keypad).filter(|(_, c)| c.eq_ignore_ascii_case(&typed));
            keys.map(|(keycode, _)| keycode).collect()
        }
        _ => Vec::new(),
    }
}
