//! What one character or escape sequence means, in xterm's encoding, rxvt's, the kitty keyboard
//! protocol or win32-input-mode.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers, ModifierKeyCode,
    MouseButton, MouseEvent, MouseEventKind,
};

use super::key_records::KeyRecord;
use crate::ui::{AlternateKeys, TerminalEvent};

pub const ESC: u8 = 0x1b;

/// What some bytes have turned out to be.
pub enum Parsed {
    Unfinished,
    /// The last byte is no part of what came before it.
    Interrupted,
    Event(TerminalEvent),
    KeyRecord(KeyRecord),
    PasteStart,
    PasteEnd,
    /// The answer to a device status query, `CSI 5 n`.
    StatusReport,
    Unknown,
}

/// Every shorter start of `bytes` was `Unfinished`.
pub fn parse(bytes: &[u8]) -> Parsed {
    let event = match *bytes {
        [ESC] | [ESC, b'[' | b'O'] | [ESC, b'[', b'['] => return Parsed::Unfinished,
        [ESC, _] | [ESC, .., 0..=0x1f] => return Parsed::Interrupted,
        // The mouse, where the terminal lacks the decimal form.
        [ESC, b'[', b'M', button, x, y] => {
            let [button, x, y] = [button, x, y].map(|byte| u32::from(byte - 0x20));
            mouse(button, x, y, button & 3 == 3)
        }
        [ESC, b'[', b'M', ..] => return Parsed::Unfinished,
        // rxvt ends a shifted key with `$`, which is no final byte in any other terminal.
        [ESC, b'[', ref digits @ .., b'$'] if digits.iter().all(u8::is_ascii_digit) => {
            str::from_utf8(digits).ok().and_then(|digits| rxvt_key(digits, b'$'))
        }
        [ESC, .., 0x20..=0x3f] => return Parsed::Unfinished,
        [ESC, .., 0x7f..=0xff] => return Parsed::Interrupted,
        // The Linux console's first function keys.
        [ESC, b'[', b'[', letter @ b'A'..=b'E'] => Some(press(KeyCode::F(letter - b'@'))),
        [ESC, b'[', b'2', b'0', b'0', b'~'] => return Parsed::PasteStart,
        [ESC, b'[', b'2', b'0', b'1', b'~'] => return Parsed::PasteEnd,
        [ESC, b'[', b'0' | b'3', b'n'] => return Parsed::StatusReport,
        [ESC, b'O', b'M'] => Some(press(KeyCode::Enter)),
        // rxvt's arrows with Shift, and with Ctrl.
        [ESC, introducer, letter @ b'a'..=b'd'] => {
            let modifiers = if introducer == b'[' { "1;2" } else { "1;5" };
            control_sequence(modifiers, letter.to_ascii_uppercase())
        }
        [ESC, b'[', ref parameters @ .., b'_'] => {
            let record = str::from_utf8(parameters).ok().and_then(KeyRecord::parse);
            return record.map_or(Parsed::Unknown, Parsed::KeyRecord);
        }
        [ESC, _, ref parameters @ .., last] => {
            str::from_utf8(parameters).ok().and_then(|text| control_sequence(text, last))
        }
        _ => match str::from_utf8(bytes) {
            Ok(text) => text.chars().next().map(character),
            Err(error) if error.error_len().is_none() => return Parsed::Unfinished,
            Err(_) if bytes.len() > 1 => return Parsed::Interrupted,
            Err(_) => None,
        },
    };
    event.map_or(Parsed::Unknown, Parsed::Event)
}

fn press(code: KeyCode) -> TerminalEvent {
    Event::Key(code.into()).into()
}

fn character(c: char) -> TerminalEvent {
    let key = match code_of(c) {
        KeyCode::Char('\x01'..='\x1a') => {
            let letter = char::from(c as u8 - 1 + b'a');
            KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL)
        }
        code if c.is_uppercase() => KeyEvent::new(code, KeyModifiers::SHIFT),
        code => KeyEvent::new(code, KeyModifiers::NONE),
    };
    Event::Key(key).into()
}

fn code_of(c: char) -> KeyCode {
    match c {
        '\r' => KeyCode::Enter,
        '\t' => KeyCode::Tab,
        '\x1b' => KeyCode::Esc,
        '\x08' | '\x7f' => KeyCode::Backspace,
        c => KeyCode::Char(c),
    }
}

fn control_sequence(parameters: &str, last: u8) -> Option<TerminalEvent> {
    // Fields are parted by semicolons, and their parts by colons.
    let number = |field: usize, part: usize| -> Option<u32> {
        parameters.trim_start_matches('<').split(';').nth(field)?.split(':').nth(part)?.parse().ok()
    };
    let code = match last {
        b'M' | b'm' if parameters.starts_with('<') => {
            return mouse(number(0, 0)?, number(1, 0)?, number(2, 0)?, last == b'm');
        }
        // The answer to a query.
        _ if parameters.starts_with(['<', '=', '>', '?']) => return None,
        b'I' => return Some(Event::FocusGained.into()),
        b'O' => return Some(Event::FocusLost.into()),
        b'A' => KeyCode::Up,
        b'B' => KeyCode::Down,
        b'C' => KeyCode::Right,
        b'D' => KeyCode::Left,
        b'F' => KeyCode::End,
        b'H' => KeyCode::Home,
        b'Z' => KeyCode::BackTab,
        b'P'..=b'S' => KeyCode::F(last - b'O'),
        b'~' => tilde_key(number(0, 0)?.try_into().ok()?)?,
        b'^' | b'@' => return rxvt_key(parameters, last),
        b'u' => kitty_key(number(0, 0)?)?,
        _ => return None,
    };
    let bits = number(1, 0).unwrap_or(1).saturating_sub(1);
    let mut modifiers = KeyModifiers::NONE;
    modifiers.set(KeyModifiers::SHIFT, bits & 1 != 0);
    modifiers.set(KeyModifiers::ALT, bits & 2 != 0);
    modifiers.set(KeyModifiers::CONTROL, bits & 4 != 0);
    modifiers.set(KeyModifiers::SUPER, bits & 8 != 0);
    let kind = match number(1, 1) {
        Some(2) => KeyEventKind::Repeat,
        Some(3) => KeyEventKind::Release,
        _ => KeyEventKind::Press,
    };
    let state = if bits & 64 == 0 { KeyEventState::NONE } else { KeyEventState::CAPS_LOCK };
    let alternate = |part| kitty_key(number(0, part)?)?.as_char();
    Some(TerminalEvent {
        event: Event::Key(KeyEvent { code, modifiers, kind, state }),
        alternates: AlternateKeys { shifted: alternate(1), base: alternate(2) },
        release_source: None,
    })
}

/// rxvt gives the modifiers of a numbered key in its last byte, which is `~` without any.
fn rxvt_key(number: &str, last: u8) -> Option<TerminalEvent> {
    let modifiers = match last {
        b'$' => KeyModifiers::SHIFT,
        b'^' => KeyModifiers::CONTROL,
        _ => KeyModifiers::SHIFT | KeyModifiers::CONTROL,
    };
    let code = tilde_key(number.parse().ok()?)?;
    Some(Event::Key(KeyEvent::new(code, modifiers)).into())
}

fn tilde_key(number: u8) -> Option<KeyCode> {
    const FUNCTION_KEYS: [u8; 20] =
        [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34];
    Some(match number {
        1 | 7 => KeyCode::Home,
        2 => KeyCode::Insert,
        3 => KeyCode::Delete,
        4 | 8 => KeyCode::End,
        5 => KeyCode::PageUp,
        6 => KeyCode::PageDown,
        _ => KeyCode::F(FUNCTION_KEYS.iter().position(|&key| key == number)? as u8 + 1),
    })
}

/// Keys that type nothing have numbers in Unicode's private use area.
fn kitty_key(number: u32) -> Option<KeyCode> {
    use KeyCode::{Delete, Down, End, Home, Insert, Left, PageDown, PageUp, Right, Up};
    use ModifierKeyCode::{LeftAlt, LeftControl, LeftShift, RightAlt, RightControl, RightShift};
    const KEYPAD_TEXT: &[u8] = b"0123456789./*-+\r=,";
    const KEYPAD_MOVES: [KeyCode; 10] =
        [Left, Right, Up, Down, PageUp, PageDown, Home, End, Insert, Delete];
    let from = |first: u32| (number - first) as usize;
    Some(match number {
        57376..=57398 => KeyCode::F(13 + from(57376) as u8),
        57399..=57416 => code_of(KEYPAD_TEXT[from(57399)].into()),
        57417..=57426 => KEYPAD_MOVES[from(57417)],
        57441..=57443 => KeyCode::Modifier([LeftShift, LeftControl, LeftAlt][from(57441)]),
        57447..=57449 => KeyCode::Modifier([RightShift, RightControl, RightAlt][from(57447)]),
        57344..=63743 => return None,
        _ => code_of(char::from_u32(number)?),
    })
}

/// The terminal counts columns and rows from 1.
fn mouse(bits: u32, x: u32, y: u32, is_release: bool) -> Option<TerminalEvent> {
    const MOTION: u32 = 32;
    const WHEEL: u32 = 64;
    const MODIFIERS: u32 = 4 | 8 | 16;
    let button = [MouseButton::Left, MouseButton::Middle, MouseButton::Right];
    let kind = match (bits & !(MODIFIERS | 3), button.get(bits as usize & 3).copied()) {
        (0, button) if is_release => MouseEventKind::Up(button.unwrap_or(MouseButton::Left)),
        (0, Some(button)) => MouseEventKind::Down(button),
        (MOTION, Some(button)) => MouseEventKind::Drag(button),
        (WHEEL, Some(MouseButton::Left)) => MouseEventKind::ScrollUp,
        (WHEEL, Some(MouseButton::Middle)) => MouseEventKind::ScrollDown,
        _ => return None,
    };
    let column = u16::try_from(x.checked_sub(1)?).ok()?;
    let row = u16::try_from(y.checked_sub(1)?).ok()?;
    let mouse = MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE };
    Some(Event::Mouse(mouse).into())
}
