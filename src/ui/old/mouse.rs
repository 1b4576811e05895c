//! Keys and the mouse as one kind of input.
//!
//! A widget says what a click on it means while it is drawn, with [`Canvas::button`]. To read a
//! click, the screen is drawn once more, so no layout is worked out twice.

use super::canvas::{Area, Canvas, Gesture, width_of};
use super::hints::{self, KeyHint};
use super::keyboard::Nav;
use super::screen::{Needs, Screen, UserInput};
use crate::ui::context::Context;
use crate::ui::input::Hotspot;

pub fn read(input: &UserInput, _: &dyn Screen, _: &Context) -> Gesture {
    match input {
        UserInput::Click(Hotspot::Row(row)) => Gesture::Row(*row),
        UserInput::Click(Hotspot::Tab(tab)) => Gesture::Tab(*tab),
        UserInput::Scroll(rows) => Gesture::Scroll(*rows as i32),
        _ => input.nav().map_or(Gesture::Nothing, Gesture::Key),
    }
}

/// The needs of a screen that takes the mouse, and typed text if `is_typing`.
pub fn needs(is_typing: bool) -> Needs {
    Needs { mouse: true, text: is_typing, ..Needs::NOTHING }
}

/// A row of hints, each of which can be clicked in place of its key.
pub fn hint_row(canvas: &mut Canvas, row: Area, keys: &[KeyHint]) {
    hints::row(canvas, row, keys);
    for &(keys, label) in keys {
        let spelled = hints::spelled(keys, canvas.look);
        if let Some(mut place) = canvas.find_under_pointer(row, &format!("{spelled} {label}")) {
            // Of two arrows the first goes back, and the rest of the hint goes on.
            let [back, on] = gestures_of(keys);
            canvas.button(place.cut_left(width_of(&spelled) / 2), back);
            canvas.button(place, on);
        }
    }
}

/// As [`hint_row`], with a hint on each row.
pub fn hint_column(canvas: &mut Canvas, area: &mut Area, keys: &[KeyHint]) {
    let whole = *area;
    hints::column(canvas, area, keys);
    for &(keys, label) in keys {
        if let Some(place) = canvas.find_under_pointer(whole, label) {
            canvas.button(whole.row(place.y - whole.y), gestures_of(keys)[1]);
        }
    }
}

fn gestures_of(keys: &str) -> [Gesture; 2] {
    let nav = match (keys, keys.parse()) {
        ("←→", _) => return [Nav::Left, Nav::Right].map(Gesture::Key),
        ("↑↓", _) => return [Nav::Up, Nav::Down].map(Gesture::Key),
        ("enter", _) => Nav::Confirm,
        ("esc", _) => Nav::Back,
        ("tab", _) => Nav::Next,
        ("backspace", _) => Nav::Delete,
        ("space", _) => Nav::Letter(' '),
        (_, Ok(letter)) => Nav::Letter(letter),
        _ => return [Gesture::Nothing; 2],
    };
    [Gesture::Key(nav); 2]
}
