use crossterm::event::KeyCode;
use ratatui::text::{Line, Span};

use crate::text::is_printable;
use crate::ui::format::width_of;
use crate::ui::input::Motion;
use crate::ui::input::{Hint, UserInput};
use crate::ui::look::Look;

/// A line being typed. The text that it opens with is replaced by the first key, as if selected.
#[derive(Clone, Debug)]
pub struct TextField {
    text: String,
    max_chars: usize,
    allows: fn(char) -> bool,
    is_untouched: bool,
}

/// What an input has done to a [`TextField`].
pub enum Typed {
    Edited,
    /// It means nothing to the field, and the screen may have a use for it.
    Unused,
    Done(String),
    Cancelled,
}

impl TextField {
    pub fn new(text: &str, max_chars: usize) -> Self {
        Self { text: text.to_owned(), max_chars, allows: is_printable, is_untouched: true }
    }

    /// Other characters are ignored.
    pub fn only(self, allows: fn(char) -> bool) -> Self {
        Self { allows, ..self }
    }

    pub fn allows(&self, character: char) -> bool {
        (self.allows)(character)
    }

    /// For the footer, while a field is open.
    pub fn hints() -> Vec<Hint> {
        vec![Hint::new([KeyCode::Enter], "done"), Hint::new([KeyCode::Esc], "cancel")]
    }

    /// What has been typed, without spaces at its ends.
    pub fn text(&self) -> &str {
        self.text.trim()
    }

    pub fn handle(&mut self, input: &UserInput) -> Typed {
        match input {
            UserInput::Paste(text) => {
                for character in text.chars().take(self.max_chars) {
                    self.push(character);
                }
            }
            UserInput::Key(key) if key.motion != Motion::Up => match (key.key.code(), key.text) {
                (KeyCode::Enter, _) if !key.is_repeat => return Typed::Done(self.text().into()),
                (KeyCode::Esc, _) => return Typed::Cancelled,
                (KeyCode::Backspace, _) => {
                    self.is_untouched = false;
                    self.text.pop();
                }
                (KeyCode::End | KeyCode::Right, _) if self.is_untouched => {
                    self.is_untouched = false
                }
                (_, Some(character)) => self.push(character),
                _ => return Typed::Unused,
            },
            _ => return Typed::Unused,
        }
        Typed::Edited
    }

    /// The end of the text and a caret, in at most `width` columns.
    pub fn line(&self, width: u16, look: &Look) -> Line<'static> {
        let mut endings = self.text.char_indices().map(|(at, _)| &self.text[at..]);
        let visible = endings.find(|ending| width_of(ending) < width).unwrap_or_default();
        let style = if self.is_untouched { look.strong.reversed() } else { look.strong };
        Line::from(vec![Span::styled(visible.to_owned(), style), Span::styled("_", look.accent)])
    }

    fn push(&mut self, character: char) {
        if std::mem::take(&mut self.is_untouched) {
            self.text.clear();
        }
        if self.allows(character) && self.text.chars().count() < self.max_chars {
            self.text.push(character);
        }
    }
}
