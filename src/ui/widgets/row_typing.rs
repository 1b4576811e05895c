//! Typing into the highlighted row of a form.

use crossterm::event::KeyCode;

use super::hints::HELP_KEY;
use super::text_field::{TextField, Typed};
use crate::ui::input::{KeyInput, UserInput};

/// The text field of a form. A character opens it, as Enter does, and moving on keeps what was typed.
#[derive(Default)]
pub struct RowTyping {
    field: Option<TextField>,
    /// Whether the cursor was last moved with `hjkl`. Those then move it off a text row too.
    moves_by_letters: bool,
}

/// What has become of an input that was offered to a [`RowTyping`].
pub enum RowInput {
    Taken,
    /// It is the form's.
    Declined,
    Done(String),
    /// The text is kept, and the input then moves the cursor.
    DoneAndDeclined(String),
}

impl RowTyping {
    pub fn field(&self) -> Option<&TextField> {
        self.field.as_ref()
    }

    pub fn open(&mut self, field: TextField) {
        self.field = Some(field);
    }

    /// `highlighted` is the field that the row under the cursor would open, if it takes text.
    pub fn handle(&mut self, input: &UserInput, highlighted: Option<TextField>) -> RowInput {
        if let (None, UserInput::Key(key)) = (&self.field, input)
            && key.is_fresh()
        {
            self.field = highlighted.filter(|field| self.is_first_character(key, field));
            self.moves_by_letters = self.field.is_none() && is_menu_letter(key);
        } else if let (None, UserInput::Paste(_)) = (&self.field, input) {
            self.field = highlighted;
        }
        let Some(mut field) = self.field.take() else { return RowInput::Declined };
        match field.handle(input) {
            Typed::Done(text) => RowInput::Done(text),
            Typed::Cancelled => RowInput::Taken,
            Typed::Unused if leaves_row(input) => RowInput::DoneAndDeclined(field.text().into()),
            Typed::Edited | Typed::Unused => {
                self.field = Some(field);
                RowInput::Taken
            }
        }
    }

    fn is_first_character(&self, key: &KeyInput, field: &TextField) -> bool {
        let is_command = matches!(key.menu_key.code(), KeyCode::Char(' ') | HELP_KEY)
            || (self.moves_by_letters && is_menu_letter(key));
        !is_command && key.text.is_some_and(|character| field.allows(character))
    }
}

/// Whether it is a letter that stands for an arrow or for Esc.
fn is_menu_letter(key: &KeyInput) -> bool {
    key.text.is_some_and(char::is_lowercase) && key.menu_code() != key.menu_key.code()
}

fn leaves_row(input: &UserInput) -> bool {
    match input {
        UserInput::Key(key) => {
            key.is_fresh() && matches!(key.key.code(), KeyCode::Up | KeyCode::Down)
        }
        _ => matches!(input, UserInput::Click(_)),
    }
}
