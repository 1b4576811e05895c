//! A position as a fumen, shown and copied.

use crate::engine::Position;
use crate::exchange::fumen::{self, FumenError};
use crate::ui::context::Context;
use crate::ui::nav::request::Request;
use crate::ui::old::canvas::Canvas;
use crate::ui::old::keyboard::Nav;
use crate::ui::old::page;
use crate::ui::old::screen::{Screen, UserInput};

const ADVICE: &str = "Your terminal was asked to copy this fumen. Some refuse, as tmux does by default: then select it \
    with the mouse; line breaks in it do no harm. Open it in any fumen viewer, or paste it into the Practice editor.";

pub struct Share {
    fumen: Result<String, FumenError>,
    is_copied: bool,
}

impl Share {
    pub fn new(position: &Position, width: u8) -> Self {
        Self { fumen: fumen::encode_position(position, width), is_copied: false }
    }
}

impl Screen for Share {
    fn handle(&mut self, input: &UserInput, _: &Context) -> Request {
        if matches!(input.nav(), Some(Nav::Back | Nav::Confirm)) {
            Request::back()
        } else {
            Request::Nothing
        }
    }

    fn tick(&mut self, _: &Context) -> Request {
        match &self.fumen {
            Ok(fumen) if !std::mem::replace(&mut self.is_copied, true) => {
                Request::Copy(fumen.clone())
            }
            _ => Request::Nothing,
        }
    }

    fn draw(&self, canvas: &mut Canvas, _: &Context) {
        match &self.fumen {
            Ok(fumen) => {
                let mut area = page::draw(canvas, "Share", &[("esc", "back")]).inset(2, 0);
                canvas.paragraph(&mut area, fumen, canvas.look.strong);
                area.cut_top(1);
                canvas.paragraph(&mut area, ADVICE, canvas.look.faint);
            }
            Err(error) => {
                page::empty(canvas, "Share", "This board cannot be shared", &error.to_string())
            }
        }
    }
}
