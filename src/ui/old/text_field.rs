use crossterm::event::KeyCode;

use crate::text::is_printable;
use crate::ui::input::Motion;
use crate::ui::old::canvas::{Area, Canvas, Gesture, width_of};
use crate::ui::old::screen::UserInput;

/// A line being typed. The text that it opens with is replaced by the first key, as if selected.
#[derive(Clone, Debug)]
pub struct TextField {
    text: String,
    most_chars: usize,
    allows: fn(char) -> bool,
    is_untouched: bool,
}

pub enum Typed {
    Still,
    Done(String),
    Cancelled,
}

impl TextField {
    pub const HINTS: [(&str, &str); 2] = [("enter", "done"), ("esc", "cancel")];

    pub fn new(text: &str, most_chars: usize) -> Self {
        Self { text: text.to_owned(), most_chars, allows: is_printable, is_untouched: true }
    }

    /// Other characters are ignored.
    pub fn only(self, allows: fn(char) -> bool) -> Self {
        Self { allows, ..self }
    }

    /// As [`TextField::handle`], on a screen where [`TextField::HINTS`] can be clicked.
    pub fn follow(&mut self, input: &UserInput, gesture: Gesture) -> Typed {
        let _ = gesture;
        self.handle(input)
    }

    pub fn handle(&mut self, input: &UserInput) -> Typed {
        match input {
            UserInput::Paste(text) => text.chars().take(self.most_chars).for_each(|c| self.push(c)),
            UserInput::Key(key) if key.motion != Motion::Up => match (key.key.code(), key.text) {
                (KeyCode::Enter, _) if !key.is_repeat => {
                    return Typed::Done(self.text.trim().to_owned());
                }
                (KeyCode::Esc, _) => return Typed::Cancelled,
                (KeyCode::Backspace, _) => {
                    self.is_untouched = false;
                    self.text.pop();
                }
                (KeyCode::End | KeyCode::Right, _) => self.is_untouched = false,
                (_, Some(c)) => self.push(c),
                _ => {}
            },
            _ => {}
        }
        Typed::Still
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Area) {
        let look = canvas.look;
        // The end of a long text is what is being typed.
        let mut starts = self.text.char_indices().map(|(at, _)| &self.text[at..]);
        let visible = starts.find(|rest| width_of(rest) < area.width).unwrap_or_default();
        let style = if self.is_untouched { look.strong.reversed() } else { look.strong };
        let rest = canvas.text(area, visible, style);
        canvas.text(rest, "_", look.accent);
    }

    /// In place of a form's value.
    pub fn draw_in_form(&self, canvas: &mut Canvas, mut row: Area, label: &str) {
        canvas.text(row.cut_left(super::list::VALUE_COLUMN), label, canvas.look.accent);
        self.draw(canvas, row);
    }

    fn push(&mut self, c: char) {
        if std::mem::take(&mut self.is_untouched) {
            self.text.clear();
        }
        if (self.allows)(c) && self.text.chars().count() < self.most_chars {
            self.text.push(c);
        }
    }
}
