//! From the bytes that a terminal sends to keys, clicks and pastes. It is given the bytes and the
//! time, so it serves a terminal at the end of any kind of line.

mod sequence;

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode};

use self::sequence::{ESC, Parsed};
use crate::ui::{Chord, TerminalEvent};

/// A lone ESC is the Esc key once nothing has followed it for this long.
const ESC_WAIT: Duration = Duration::from_millis(40);
/// The rest of a sequence or of a paste is given up after this much silence.
const REST_WAIT: Duration = Duration::from_millis(500);
/// In bytes. A longer sequence is dropped.
const LONGEST_SEQUENCE: usize = 64;
/// In bytes. A longer paste is cut.
const LONGEST_PASTE: usize = 1 << 20;

#[derive(Clone, Debug, Default)]
pub struct Decoder {
    /// The start of a sequence or of a character.
    pending: Vec<u8>,
    paste: Option<Vec<u8>>,
    latest_byte: Option<Instant>,
    has_status_report: bool,
}

impl Decoder {
    /// Takes the bytes that were read at `now`. No bytes mean that the line has been silent until
    /// then: bytes that waited for a slow reader still finish their sequence.
    pub fn feed(&mut self, bytes: &[u8], now: Instant) -> Vec<TerminalEvent> {
        let mut events = Vec::new();
        if !bytes.is_empty() {
            self.latest_byte = Some(now);
            bytes.iter().for_each(|&byte| self.push(byte, &mut events));
        } else if self.deadline().is_some_and(|deadline| now >= deadline) {
            if self.paste.is_none() && self.pending == [ESC] {
                events.push(Event::Key(KeyCode::Esc.into()).into());
            }
            self.pending.clear();
            self.end_paste(&mut events);
        }
        events
    }

    /// When to call `feed` with no bytes, if none have come by then.
    pub fn deadline(&self) -> Option<Instant> {
        let wait = match (&self.pending[..], &self.paste) {
            ([], None) => return None,
            ([ESC], None) => ESC_WAIT,
            _ => REST_WAIT,
        };
        Some(self.latest_byte? + wait)
    }

    /// Whether the terminal has answered a status query since this was last called.
    pub fn take_status_report(&mut self) -> bool {
        std::mem::take(&mut self.has_status_report)
    }

    fn push(&mut self, byte: u8, events: &mut Vec<TerminalEvent>) {
        const CTRL_C: u8 = 3;
        if let Some(paste) = &mut self.paste
            && self.pending.is_empty()
            && !matches!(byte, ESC | CTRL_C)
        {
            return paste.extend((paste.len() < LONGEST_PASTE).then_some(byte));
        }
        self.pending.push(byte);
        match sequence::parse(&self.pending) {
            Parsed::Unfinished => return self.pending.truncate(LONGEST_SEQUENCE),
            Parsed::Interrupted => {
                if self.pending[0] == ESC && self.pending.len() == 2 {
                    self.emit(Event::Key(KeyCode::Esc.into()).into(), events);
                }
                self.pending.clear();
                return self.push(byte, events);
            }
            _ if self.pending.len() > LONGEST_SEQUENCE => {}
            Parsed::Event(event) => self.emit(event, events),
            Parsed::PasteStart => _ = self.paste.get_or_insert_default(),
            Parsed::PasteEnd => self.end_paste(events),
            Parsed::StatusReport => self.has_status_report = true,
            Parsed::Unknown => {}
        }
        self.pending.clear();
    }

    /// Nothing in a paste acts as a key, except that a paste with no end must not trap the player.
    fn emit(&mut self, event: TerminalEvent, events: &mut Vec<TerminalEvent>) {
        if self.paste.is_none() || event.chord() == Some(Chord::Quit) {
            self.end_paste(events);
            events.push(event);
        }
    }

    fn end_paste(&mut self, events: &mut Vec<TerminalEvent>) {
        let text = self.paste.take().map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        events.extend(text.map(|text| Event::Paste(text).into()));
    }
}
