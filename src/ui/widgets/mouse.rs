//! Keys and the mouse as one kind of input.
//!
//! A widget says what a click on it means while it is drawn, with [`Canvas::button`]. To read a
//! click, the screen is drawn once more, so no layout is worked out twice.

use crossterm::event::{MouseButton, MouseEventKind};

use super::hints::{self, KeyHint};
use crate::ui::Picture;
use crate::ui::canvas::{Area, Canvas, Gesture, width_of};
use crate::ui::context::Context;
use crate::ui::keyboard::Nav;
use crate::ui::nav::screen::{Needs, Screen, UserInput};

/// What `input` asks of `screen`. The right button goes back.
pub fn read(input: &UserInput, screen: &dyn Screen, context: &Context) -> Gesture {
    let UserInput::Mouse(mouse) = input else {
        return input.nav().map_or(Gesture::Nothing, Gesture::Key);
    };
    match mouse.kind {
        MouseEventKind::ScrollUp => Gesture::Scroll(-1),
        MouseEventKind::ScrollDown => Gesture::Scroll(1),
        MouseEventKind::Down(MouseButton::Right) => Gesture::Key(Nav::Back),
        MouseEventKind::Down(MouseButton::Left) => {
            let Area { width, height, .. } = context.screen;
            let (least_width, least_height) = super::page::SMALLEST;
            if width < least_width || height < least_height {
                return Gesture::Nothing;
            }
            let mut picture = Picture::new((width as u16, height as u16));
            let mut canvas = Canvas::over(&mut picture, &context.look);
            canvas.point_at(mouse.column.into(), mouse.row.into());
            screen.draw(&mut canvas, context);
            canvas.pointed_at()
        }
        _ => Gesture::Nothing,
    }
}

/// The needs of a screen that takes the mouse, and typed text if `is_typing`.
pub fn needs(is_typing: bool) -> Needs {
    Needs { mouse: true, text: is_typing, ..Needs::default() }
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
