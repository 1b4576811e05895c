//! Reading a Windows console, which gives records and not bytes.

use std::io;
use std::time::Instant;

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use crossterm_winapi::{
    ButtonState, Console, EventFlags, Handle, InputRecord, KeyEventRecord, ScreenBuffer,
};

use crate::terminal::decoder::{Decoder, KeyRecord};
use crate::terminal::events::message::Message;
use crate::ui::TerminalEvent;

/// Posts the console's input until reading it fails.
pub fn read(post: &impl Fn(Message)) -> io::Result<()> {
    let console = Console::from(Handle::current_in_handle()?);
    let mut decoder = Decoder::default();
    let mut held_button = None;
    loop {
        // Only the first of these calls waits.
        let mut records = vec![console.read_single_input_event()?];
        records.extend(console.read_console_input()?);
        let now = Instant::now();
        let post_event = |event: TerminalEvent| post(Message::Event(event, now));

        for (index, record) in records.iter().enumerate() {
            match record {
                InputRecord::KeyEvent(key) => {
                    let key = key_record(key);
                    let is_tap = is_made_up_pair(key, records.get(index + 1));
                    for mut event in decoder.feed_record(key, now) {
                        if is_tap && event.event.is_key_press() {
                            event.release_source = None;
                        }
                        post_event(event);
                    }
                }
                InputRecord::MouseEvent(mouse) => {
                    if let Some(mouse) = mouse_event(mouse, &mut held_button) {
                        post_event(Event::Mouse(mouse).into());
                    }
                }
                InputRecord::FocusEvent(focus) if !focus.set_focus => {
                    post_event(Event::FocusLost.into());
                }
                InputRecord::WindowBufferSizeEvent(_) => post(Message::Resized),
                InputRecord::FocusEvent(_) | InputRecord::MenuEvent(_) => {}
            }
        }
    }
}

fn key_record(key: &KeyEventRecord) -> KeyRecord {
    // The library shows the state only a bit at a time.
    let bits = (0..u32::BITS).map(|shift| 1 << shift);
    KeyRecord {
        virtual_key: key.virtual_key_code,
        scan_code: key.virtual_scan_code,
        code_unit: key.u_char,
        is_down: key.key_down,
        control_state: bits.filter(|&bit| key.control_key_state.has_state(bit)).sum(),
        repeat_count: key.repeat_count,
    }
}

/// Behind a terminal that reports no releases, the console makes one up along with each press.
/// Such a press is a tap.
fn is_made_up_pair(key: KeyRecord, next: Option<&InputRecord>) -> bool {
    let Some(InputRecord::KeyEvent(next)) = next else { return false };
    key.is_down && !next.key_down && key.is_same_key(&key_record(next))
}

/// A record tells which buttons are down, and `held` is the one that was down in the last.
fn mouse_event(
    record: &crossterm_winapi::MouseEvent,
    held: &mut Option<MouseButton>,
) -> Option<MouseEvent> {
    let buttons = record.button_state;
    let kind = match record.event_flags {
        EventFlags::MouseWheeled if buttons.scroll_up() => MouseEventKind::ScrollUp,
        EventFlags::MouseWheeled => MouseEventKind::ScrollDown,
        EventFlags::MouseMoved => MouseEventKind::Drag(first_button(buttons)?),
        EventFlags::PressOrRelease | EventFlags::DoubleClick => {
            let before = std::mem::replace(held, first_button(buttons));
            held.map(MouseEventKind::Down).or(before.map(MouseEventKind::Up))?
        }
        EventFlags::MouseHwheeled | EventFlags::Unknown => return None,
    };
    // The position counts from the top of the scrollback.
    let window = ScreenBuffer::current().ok()?.info().ok()?.terminal_window();
    let column = u16::try_from(record.mouse_position.x).ok()?;
    let row = u16::try_from(record.mouse_position.y.checked_sub(window.top)?).ok()?;
    Some(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })
}

fn first_button(buttons: ButtonState) -> Option<MouseButton> {
    if buttons.left_button() {
        Some(MouseButton::Left)
    } else if buttons.right_button() {
        Some(MouseButton::Right)
    } else if buttons.middle_button() {
        Some(MouseButton::Middle)
    } else {
        None
    }
}
