pub use crate::ui::input::KeyInput;
use crate::ui::input::Motion;
use crate::ui::input::UserInput;
use crossterm::event::KeyCode;
/// What a key means in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    First,
    Last,
    Next,
    Confirm,
    Back,
    Delete,
    Letter(char),
}

impl KeyInput {
    /// Keys that leave a screen or destroy something do not repeat.
    pub fn nav(&self) -> Option<Nav> {
        let nav = match self.menu_key.code() {
            _ if self.motion == Motion::Up => return None,
            KeyCode::Up | KeyCode::Char('k') => Nav::Up,
            KeyCode::Down | KeyCode::Char('j') => Nav::Down,
            KeyCode::Left | KeyCode::Char('h') => Nav::Left,
            KeyCode::Right | KeyCode::Char('l') => Nav::Right,
            KeyCode::PageUp => Nav::PageUp,
            KeyCode::PageDown => Nav::PageDown,
            KeyCode::Home => Nav::First,
            KeyCode::End => Nav::Last,
            KeyCode::Tab => Nav::Next,
            KeyCode::Enter => Nav::Confirm,
            KeyCode::Esc | KeyCode::Char('q') => Nav::Back,
            KeyCode::Delete | KeyCode::Backspace => Nav::Delete,
            KeyCode::Char(letter) => Nav::Letter(letter),
            _ => return None,
        };
        Some(nav).filter(|nav| {
            !(self.is_repeat && matches!(nav, Nav::Confirm | Nav::Back | Nav::Delete))
        })
    }
}

impl UserInput {
    pub fn nav(&self) -> Option<Nav> {
        match self {
            Self::Key(key) => key.nav(),
            _ => None,
        }
    }
}
