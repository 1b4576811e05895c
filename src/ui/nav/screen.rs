use std::time::Instant;

use crossterm::event::MouseEvent;

use super::request::{Answer, Request, StoreRequest};
use crate::live::LiveGame;
use crate::replay::JournalEntry;
use crate::store::{Key, SavedGame};
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::keyboard::{KeyInput, Nav};
use crate::ui::widgets::layout::Extras;

/// A state of the interface. It never blocks and never touches a file: it asks, with a [`Request`].
pub trait Screen {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request;

    fn draw(&self, canvas: &mut Canvas, context: &Context);

    /// The game that moves on this screen. The app advances it, whichever screen is on top.
    fn live(&self) -> Option<&LiveGame> {
        None
    }

    fn live_mut(&mut self) -> Option<&mut LiveGame> {
        None
    }

    /// Takes in what a server has sent, whichever screen is on top, and may have something saved.
    fn read_messages(&mut self, _context: &Context) -> Vec<StoreRequest> {
        Vec::new()
    }

    /// Follows each frame of that game, and may have something saved.
    fn after_frame(&mut self) -> Option<StoreRequest> {
        None
    }

    /// The keys that move a piece here.
    fn play_keys(&self, _context: &Context) -> Vec<Key> {
        Vec::new()
    }

    /// Catches up with `context.now`, while it is on top.
    fn tick(&mut self, _context: &Context) -> Request {
        Request::Nothing
    }

    /// When the screen will next change by itself, apart from its game. Until then the program sleeps.
    fn wake_at(&self, _context: &Context) -> Option<Instant> {
        None
    }

    /// The screen above has closed, or a request has been carried out.
    fn answer(&mut self, _answer: Answer, _context: &Context) -> Request {
        Request::Nothing
    }

    fn needs(&self) -> Needs {
        Needs::default()
    }

    /// The columns and rows that it needs, if that is more than any screen does.
    fn smallest_size(&self) -> Option<(i32, i32)> {
        None
    }

    /// The game being played here, and what its journal still lacks, for when the program must end.
    fn game_in_progress(&mut self) -> Option<(SavedGame, Vec<JournalEntry>)> {
        None
    }
}

/// What a screen needs of the terminal and of the screens around it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Needs {
    pub mouse: bool,
    /// Typed text rather than keys, so that the terminal applies the keyboard's layout.
    pub text: bool,
    /// Even the key that mutes the sound, because a key is being chosen.
    pub any_key: bool,
    /// The screen below is drawn first.
    pub backdrop: bool,
    /// A piece is in the player's hands, so no notice may cover it.
    pub clear_view: bool,
    /// A server would give up on a process that is suspended.
    pub connection: bool,
    /// If nothing is drawn over the well but the game: how it is laid out.
    pub plain_well: Option<Extras>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UserInput {
    Key(KeyInput),
    Mouse(MouseEvent),
    Paste(String),
}

impl UserInput {
    pub fn nav(&self) -> Option<Nav> {
        match self {
            Self::Key(key) => key.nav(),
            _ => None,
        }
    }
}
