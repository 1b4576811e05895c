//! Keys as Windows describes them: a record for each press and each release. They come from a
//! Windows console, or from any terminal that is in win32-input-mode.
//!
//! A record names its key by what it types at that moment, which changes with Shift. So a release
//! is matched to its press by the scan code, which is the key's place on the keyboard.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, ModifierKeyCode};

use crate::terminal::scan_codes::us_character;
use crate::ui::{AlternateKeys, ReleaseSource, TerminalEvent};

/// The bits of [`KeyRecord::control_state`].
const ALT_PRESSED: u32 = 0x01 | 0x02;
const CTRL_PRESSED: u32 = 0x04 | 0x08;
const SHIFT_PRESSED: u32 = 0x10;
/// Tells the right-hand Ctrl and Alt from the left-hand ones, and the arrows from the keypad.
const ENHANCED_KEY: u32 = 0x100;

const VK_SHIFT: u16 = 0x10;
/// The virtual key of text that a program has typed.
const VK_PACKET: u16 = 0xe7;
const RIGHT_SHIFT_SCAN_CODE: u16 = 0x36;

/// More keys than a keyboard can have down. Past it, the oldest is released.
const MAX_KEYS_DOWN: usize = 32;

/// One press or release, with the fields of Windows' `KEY_EVENT_RECORD`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KeyRecord {
    /// 0 for a character that came from no key.
    pub virtual_key: u16,
    pub scan_code: u16,
    /// What the key types, as a UTF-16 code unit. 0 if it types nothing.
    pub code_unit: u16,
    pub is_down: bool,
    /// The modifier keys that are held.
    pub control_state: u32,
    pub repeat_count: u16,
}

impl KeyRecord {
    /// Reads the parameters of `CSI Vk;Sc;Uc;Kd;Cs;Rc _`, any of which may be left out.
    pub(super) fn parse(parameters: &str) -> Option<Self> {
        let field = |index: usize, default: u32| match parameters.split(';').nth(index) {
            None | Some("") => Some(default),
            Some(digits) => digits.parse().ok(),
        };
        Some(Self {
            virtual_key: field(0, 0)?.try_into().ok()?,
            scan_code: field(1, 0)?.try_into().ok()?,
            code_unit: field(2, 0)?.try_into().ok()?,
            is_down: field(3, 0)? != 0,
            control_state: field(4, 0)?,
            repeat_count: field(5, 1)?.try_into().ok()?,
        })
    }

    /// Whether it only carries a character: pasted text, or a part of an escape sequence.
    pub(super) fn is_text(&self) -> bool {
        let is_surrogate = char::from_u32(self.code_unit.into()).is_none();
        matches!(self.virtual_key, 0 | VK_PACKET) || is_surrogate
    }

    pub fn is_same_key(&self, other: &Self) -> bool {
        // Without a scan code the virtual key is all that there is to go by.
        self.scan_code == other.scan_code
            && self.has(ENHANCED_KEY) == other.has(ENHANCED_KEY)
            && (self.scan_code != 0 || self.virtual_key == other.virtual_key)
    }

    fn has(&self, bits: u32) -> bool {
        self.control_state & bits != 0
    }

    /// `None` for a key that the game has no use for, such as a dead key.
    fn to_press(self) -> Option<Press> {
        let mut modifiers = KeyModifiers::NONE;
        modifiers.set(KeyModifiers::CONTROL, self.has(CTRL_PRESSED));
        modifiers.set(KeyModifiers::ALT, self.has(ALT_PRESSED));
        if let Some(code) = self.named_key() {
            modifiers.set(KeyModifiers::SHIFT, self.has(SHIFT_PRESSED));
            return Some(Press { record: self, code, modifiers, base: None });
        }

        let base = us_character(self.scan_code).filter(|_| !self.has(ENHANCED_KEY));
        let character = match char::from_u32(self.code_unit.into()) {
            Some(typed) if !typed.is_control() => {
                // Shift is already applied, and Ctrl with Alt is how Windows spells AltGr.
                if self.has(ALT_PRESSED) {
                    modifiers.remove(KeyModifiers::CONTROL);
                }
                typed
            }
            _ if self.has(CTRL_PRESSED) && !self.has(ALT_PRESSED) => {
                self.latin_letter().or(base)?
            }
            _ => return None,
        };
        Some(Press { record: self, code: KeyCode::Char(character), modifiers, base })
    }

    /// A letter's virtual key is its Latin capital, on every layout.
    fn latin_letter(&self) -> Option<char> {
        let letter = char::from_u32(self.virtual_key.into()).filter(char::is_ascii_uppercase)?;
        Some(letter.to_ascii_lowercase())
    }

    fn named_key(&self) -> Option<KeyCode> {
        use KeyCode::Modifier;
        let is_right = self.has(ENHANCED_KEY) || self.scan_code == RIGHT_SHIFT_SCAN_CODE;
        Some(match self.virtual_key {
            0x08 => KeyCode::Backspace,
            0x09 if self.has(SHIFT_PRESSED) => KeyCode::BackTab,
            0x09 => KeyCode::Tab,
            0x0d => KeyCode::Enter,
            VK_SHIFT if is_right => Modifier(ModifierKeyCode::RightShift),
            VK_SHIFT => Modifier(ModifierKeyCode::LeftShift),
            0x11 if is_right => Modifier(ModifierKeyCode::RightControl),
            0x11 => Modifier(ModifierKeyCode::LeftControl),
            0x12 if is_right => Modifier(ModifierKeyCode::RightAlt),
            0x12 => Modifier(ModifierKeyCode::LeftAlt),
            0x1b => KeyCode::Esc,
            0x20 => KeyCode::Char(' '),
            0x21 => KeyCode::PageUp,
            0x22 => KeyCode::PageDown,
            0x23 => KeyCode::End,
            0x24 => KeyCode::Home,
            0x25 => KeyCode::Left,
            0x26 => KeyCode::Up,
            0x27 => KeyCode::Right,
            0x28 => KeyCode::Down,
            0x2d => KeyCode::Insert,
            0x2e => KeyCode::Delete,
            0x70..=0x87 => KeyCode::F((self.virtual_key - 0x70) as u8 + 1),
            _ => return None,
        })
    }
}

/// A key's press, and what it meant at the time.
#[derive(Clone, Copy, Debug)]
struct Press {
    record: KeyRecord,
    code: KeyCode,
    modifiers: KeyModifiers,
    base: Option<char>,
}

impl Press {
    fn event(&self, kind: KeyEventKind) -> TerminalEvent {
        TerminalEvent {
            event: Event::Key(KeyEvent::new_with_kind(self.code, self.modifiers, kind)),
            alternates: AlternateKeys { shifted: None, base: self.base },
            release_source: Some(ReleaseSource::KeyRecords),
        }
    }

    fn is_modifier(&self) -> bool {
        matches!(self.code, KeyCode::Modifier(_))
    }
}

/// The keys that have gone down and not yet come up, oldest first.
#[derive(Clone, Debug, Default)]
pub(super) struct KeysDown {
    presses: Vec<Press>,
    /// The latest key to go down that is no modifier. No other such key can repeat.
    repeating: Option<KeyRecord>,
}

impl KeysDown {
    pub fn press(&mut self, record: KeyRecord) -> Vec<TerminalEvent> {
        let Some(press) = record.to_press() else { return Vec::new() };
        let can_repeat =
            press.is_modifier() || self.repeating.is_some_and(|key| key.is_same_key(&record));
        if !press.is_modifier() {
            self.repeating = Some(record);
        }

        let mut events = Vec::new();
        match self.presses.iter().position(|down| down.record.is_same_key(&record)) {
            Some(index) if can_repeat => {
                let first = self.presses[index];
                // With Ctrl it is a press, so that Ctrl+C works even if the release of C was lost.
                if press.modifiers.contains(KeyModifiers::CONTROL) {
                    let chord = Press { modifiers: press.modifiers, ..first };
                    return vec![chord.event(KeyEventKind::Press)];
                }
                return vec![first.event(KeyEventKind::Repeat)];
            }
            // It was pressed anew, so its release was lost.
            Some(index) => events.push(self.presses.remove(index).event(KeyEventKind::Release)),
            None if self.presses.len() == MAX_KEYS_DOWN => {
                events.push(self.presses.remove(0).event(KeyEventKind::Release));
            }
            None => {}
        }
        self.presses.push(press);
        events.push(press.event(KeyEventKind::Press));
        events
    }

    pub fn release(&mut self, record: KeyRecord) -> Vec<TerminalEvent> {
        // Of two Shift keys, Windows reports only the last to come up.
        let frees_shift = record.virtual_key == VK_SHIFT && !record.has(SHIFT_PRESSED);
        let is_released = |down: &mut Press| {
            down.record.is_same_key(&record) || (frees_shift && down.record.virtual_key == VK_SHIFT)
        };
        let released = self.presses.extract_if(.., is_released);
        released.map(|press| press.event(KeyEventKind::Release)).collect()
    }
}
