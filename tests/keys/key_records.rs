//! Keys as Windows describes them, sent in win32-input-mode.

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEventKind, MouseButton, MouseEventKind};
use wallkick::internal::keys::TerminalEvent;
use wallkick::internal::ui::{Chord, Decoder};

/// A virtual key and a scan code.
type Key = (u16, u16);

const COMMA: Key = (0xbc, 0x33);
const SLASH: Key = (0xbf, 0x35);
const C: Key = (0x43, 0x2e);
const X: Key = (0x58, 0x2d);
const Z: Key = (0x5a, 0x2c);
const LEFT_SHIFT: Key = (0x10, 0x2a);
const RIGHT_SHIFT: Key = (0x10, 0x36);
const CONTROL: Key = (0x11, 0x1d);

const RIGHT_ALT: u32 = 0x01;
const CTRL: u32 = 0x08;
const SHIFT: u32 = 0x10;
const ENHANCED: u32 = 0x100;

fn down((virtual_key, scan_code): Key, typed: char, state: u32) -> String {
    format!("\x1b[{virtual_key};{scan_code};{};1;{state};1_", u32::from(typed))
}

fn up((virtual_key, scan_code): Key, typed: char, state: u32) -> String {
    format!("\x1b[{virtual_key};{scan_code};{};0;{state};1_", u32::from(typed))
}

/// `text` as a record for each UTF-16 code unit.
fn wrapped(text: &str) -> String {
    text.encode_utf16()
        .map(|unit| format!("\x1b[0;0;{unit};1;0;1_\x1b[0;0;{unit};0;0;1_"))
        .collect()
}

fn decoded(records: &[String]) -> Vec<TerminalEvent> {
    let mut decoder = Decoder::default();
    let now = Instant::now();
    let mut events = decoder.feed(records.concat().as_bytes(), now);
    events.extend(decoder.feed(&[], now + Duration::from_secs(1)));
    events
}

/// Each key after `+` for a press, `*` for a repeat or `-` for a release.
fn keys(records: &[String]) -> String {
    let mut words = Vec::new();
    for key in decoded(records).iter().filter_map(|reported| reported.event.as_key_event()) {
        let mark = match key.kind {
            KeyEventKind::Press => '+',
            KeyEventKind::Repeat => '*',
            KeyEventKind::Release => '-',
        };
        words.push(match key.code {
            KeyCode::Char(c) => format!("{mark}{c}"),
            KeyCode::Modifier(modifier) => format!("{mark}{modifier:?}"),
            code => format!("{mark}{code:?}"),
        });
    }
    words.join(" ")
}

#[test]
fn a_key_is_released_under_the_name_of_its_press_whatever_shift_does() {
    let shift_down = down(LEFT_SHIFT, '\0', SHIFT);
    let shift_up = up(LEFT_SHIFT, '\0', 0);
    let records =
        [down(COMMA, ',', 0), shift_down.clone(), down(COMMA, '<', SHIFT), up(COMMA, '<', SHIFT)];
    assert_eq!(keys(&records), "+, +LeftShift *, -,");
    let records = [shift_down, down(SLASH, '?', SHIFT), shift_up, up(SLASH, '/', 0)];
    assert_eq!(keys(&records), "+LeftShift +? -LeftShift -?");
}

#[test]
fn modifiers_are_keys_on_both_sides() {
    let records = [
        down(CONTROL, '\0', CTRL),
        down(CONTROL, '\0', CTRL | ENHANCED),
        up(CONTROL, '\0', CTRL),
        down(LEFT_SHIFT, '\0', SHIFT),
        down(RIGHT_SHIFT, '\0', SHIFT),
        up(RIGHT_SHIFT, '\0', 0),
    ];
    let expected =
        "+LeftControl +RightControl -LeftControl +LeftShift +RightShift -LeftShift -RightShift";
    assert_eq!(keys(&records), expected);
}

#[test]
fn a_key_is_also_named_by_its_place() {
    let french_z: Key = (0x5a, 0x11);
    for (record, typed, base) in [(down(Z, 'я', 0), 'я', 'z'), (down(french_z, 'z', 0), 'z', 'w')]
    {
        let reported = decoded(&[record]).remove(0);
        assert_eq!(reported.event, Event::Key(KeyCode::Char(typed).into()));
        assert_eq!(reported.alternates.base, Some(base));
    }
}

#[test]
fn a_lost_release_does_not_lose_the_next_press() {
    let records = [down(Z, 'z', 0), down(X, 'x', 0), up(X, 'x', 0), down(Z, 'z', 0)];
    assert_eq!(keys(&records), "+z +x -x -z +z");
}

#[test]
fn ctrl_c_is_a_chord_and_altgr_c_is_a_letter() {
    let last_chord = |records: &[String]| decoded(records).last().unwrap().chord();
    assert_eq!(last_chord(&[down(C, '\x03', CTRL)]), Some(Chord::Quit));
    assert_eq!(last_chord(&[down(C, 'c', 0), down(C, '\x03', CTRL)]), Some(Chord::Quit));
    assert_eq!(last_chord(&[down((0xd1, 0x2e), '\0', CTRL)]), Some(Chord::Quit));
    assert_eq!(last_chord(&[down(C, 'ć', CTRL | RIGHT_ALT)]), None);
}

#[test]
fn a_dead_key_types_nothing_and_omitted_fields_are_zero() {
    assert_eq!(keys(&[down((0xdd, 0x0d), '\0', 0), up((0xdd, 0x0d), '´', 0)]), "");
    assert_eq!(keys(&["\x1b[37;75;;1_\x1b[37;75_\x1b[_\x1b[99999;1;1;1_".into()]), "+Left -Left");
}

#[test]
fn wrapped_sequences_are_decoded_a_second_time() {
    let click = decoded(&[wrapped("\x1b[<0;5;7M")]).remove(0).event.as_mouse_event().unwrap();
    assert_eq!(
        (click.kind, click.column, click.row),
        (MouseEventKind::Down(MouseButton::Left), 4, 6)
    );

    let paste =
        [wrapped("\x1b[200~é🙂"), down(Z, 'z', 0), up(Z, 'z', 0), "!".into(), wrapped("\x1b[201~")];
    assert_eq!(decoded(&paste), [Event::Paste("é🙂z!".into()).into()]);
    assert_eq!(keys(&[wrapped("\x1b")]), "+Esc");
    assert_eq!(keys(&[wrapped(&down(Z, 'z', 0))]), "+z");
}
