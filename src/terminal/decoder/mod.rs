//! From the bytes that a terminal sends to keys, clicks and pastes. It is given the bytes and the
//! time, so it serves a terminal at the end of any kind of line.

mod key_records;
mod sequence;

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode};

pub use self::key_records::KeyRecord;
use self::key_records::KeysDown;
use self::sequence::{ESC, Parsed};
use crate::ui::{Chord, TerminalEvent};

/// A lone ESC is the Esc key once nothing has followed it for this long.
const ESC_WAIT: Duration = Duration::from_millis(40);
/// After this much silence the rest of a sequence is given up, and a paste is passed on as it stands.
const REST_WAIT: Duration = Duration::from_millis(500);
/// A longer sequence is dropped.
const MAX_SEQUENCE_BYTES: usize = 64;
/// A longer paste is cut.
const MAX_PASTE_BYTES: usize = 1 << 20;
/// A paste of this many bytes takes several packets, so a slow line may hold up its rest.
const LONG_PASTE: usize = 512;
const PASTE_END: &[u8] = b"\x1b[201~";
/// A key record stands for at most this many copies of its character.
const MAX_REPEAT_COUNT: u16 = 16;

/// The state of one terminal's input: whatever has begun and is not yet complete.
#[derive(Clone, Debug, Default)]
pub struct Decoder {
    /// The start of a sequence or of a character.
    pending: Vec<u8>,
    /// The same for what comes wrapped in key records, a character in each.
    pending_wrapped: Vec<u8>,
    /// The first half of a character that takes two key records.
    high_surrogate: Option<u16>,
    keys_down: KeysDown,
    paste: Option<Vec<u8>>,
    /// The bytes of the latest paste that were passed on before it ended.
    pasted_early: usize,
    /// Whether that paste has fallen silent. Its rest may still come, or its end may have been lost.
    is_paste_stalled: bool,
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
            if std::mem::take(&mut self.is_paste_stalled) {
                self.resume_or_forget_paste(bytes);
            }
            for &byte in bytes {
                self.push(byte, &mut events);
            }
        } else if self.deadline().is_some_and(|deadline| now >= deadline) {
            if self.has_lone_esc() {
                events.push(Event::Key(KeyCode::Esc.into()).into());
            }
            match &self.paste {
                // What is pending may be the first half of its end.
                Some(paste) => self.pasted_early += paste.len(),
                None => self.pending.clear(),
            }
            self.is_paste_stalled = self.paste.is_some();
            self.pending_wrapped.clear();
            self.end_paste(&mut events);
        }
        events
    }

    /// Takes a record that a Windows console gave at `now`.
    pub fn feed_record(&mut self, record: KeyRecord, now: Instant) -> Vec<TerminalEvent> {
        let mut events = self.feed(&[], now);
        self.latest_byte = Some(now);
        if std::mem::take(&mut self.is_paste_stalled) {
            self.pending.clear();
        }
        self.push_record(record, &mut events);
        events
    }

    /// When to call `feed` with no bytes, if none have come by then.
    pub fn deadline(&self) -> Option<Instant> {
        let has_rest = !self.pending.is_empty() || !self.pending_wrapped.is_empty();
        if self.is_paste_stalled || (!has_rest && self.paste.is_none()) {
            return None;
        }
        let wait = if self.has_lone_esc() { ESC_WAIT } else { REST_WAIT };
        Some(self.latest_byte? + wait)
    }

    /// Whether the terminal has answered a status query since this was last called.
    pub fn take_status_report(&mut self) -> bool {
        std::mem::take(&mut self.has_status_report)
    }

    fn has_lone_esc(&self) -> bool {
        let pending = (&self.pending[..], &self.pending_wrapped[..]);
        self.paste.is_none() && matches!(pending, ([ESC], []) | ([], [ESC]))
    }

    /// Decides whether `bytes` are more of a stalled paste. They are if they hold its end, or are
    /// more text than one key sends. A long paste gives way only to Esc and the keys that begin so.
    fn resume_or_forget_paste(&mut self, bytes: &[u8]) {
        let rest = [&self.pending, bytes].concat();
        let has_end = rest.windows(PASTE_END.len()).any(|window| window == PASTE_END);
        let is_text = bytes[0] != ESC && (bytes.len() > 4 || self.pasted_early >= LONG_PASTE);
        if has_end || is_text {
            self.paste = Some(Vec::new());
        } else {
            self.pending.clear();
        }
    }

    fn push(&mut self, byte: u8, events: &mut Vec<TerminalEvent>) {
        const CTRL_C: u8 = 3;
        if let Some(paste) = &mut self.paste
            && self.pending.is_empty()
            && !matches!(byte, ESC | CTRL_C)
        {
            if paste.len() < MAX_PASTE_BYTES {
                paste.push(byte);
            }
            return;
        }
        self.pending.push(byte);
        match sequence::parse(&self.pending) {
            Parsed::Unfinished => return self.pending.truncate(MAX_SEQUENCE_BYTES),
            Parsed::Interrupted => {
                if self.pending[0] == ESC && self.pending.len() == 2 {
                    self.emit(Event::Key(KeyCode::Esc.into()).into(), events);
                }
                self.pending.clear();
                return self.push(byte, events);
            }
            _ if self.pending.len() > MAX_SEQUENCE_BYTES => {}
            Parsed::Event(event) => self.emit(event, events),
            Parsed::KeyRecord(record) => {
                self.pending.clear();
                return self.push_record(record, events);
            }
            Parsed::PasteStart => {
                self.paste.get_or_insert_default();
                self.pasted_early = 0;
            }
            Parsed::PasteEnd => self.end_paste(events),
            Parsed::StatusReport => self.has_status_report = true,
            Parsed::Unknown => {}
        }
        self.pending.clear();
    }

    fn push_record(&mut self, record: KeyRecord, events: &mut Vec<TerminalEvent>) {
        if !record.is_down {
            events.extend(self.keys_down.release(record));
        } else if record.is_text() || self.paste.is_some() {
            self.push_wrapped(record, events);
        } else {
            events.extend(self.keys_down.press(record));
        }
    }

    /// Pastes, mouse reports and answers can come as one record for each character, so the
    /// characters are decoded a second time.
    fn push_wrapped(&mut self, record: KeyRecord, events: &mut Vec<TerminalEvent>) {
        const HIGH_SURROGATES: std::ops::Range<u16> = 0xd800..0xdc00;
        if HIGH_SURROGATES.contains(&record.code_unit) {
            self.high_surrogate = Some(record.code_unit);
            return;
        }
        let units = self.high_surrogate.take().into_iter().chain([record.code_unit]);
        let text: String = char::decode_utf16(units).flatten().filter(|&c| c != '\0').collect();
        std::mem::swap(&mut self.pending, &mut self.pending_wrapped);
        for byte in text.repeat(record.repeat_count.clamp(1, MAX_REPEAT_COUNT).into()).bytes() {
            self.push(byte, events);
        }
        std::mem::swap(&mut self.pending, &mut self.pending_wrapped);
    }

    /// Nothing in a paste acts as a key, except that a paste with no end must not trap the player.
    fn emit(&mut self, event: TerminalEvent, events: &mut Vec<TerminalEvent>) {
        if self.paste.is_none() || event.chord() == Some(Chord::Quit) {
            self.end_paste(events);
            events.push(event);
        }
    }

    fn end_paste(&mut self, events: &mut Vec<TerminalEvent>) {
        if let Some(bytes) = self.paste.take() {
            events.push(Event::Paste(String::from_utf8_lossy(&bytes).into_owned()).into());
        }
    }
}
