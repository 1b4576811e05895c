use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::Size;

use super::request::{Answer, Request, StoreRequest};
use crate::live::LiveGame;
use crate::ui::context::Context;
use crate::ui::input::{Hint, UserInput};

/// A state of the interface. It never blocks and never touches a file: it asks, with a [`Request`].
///
/// A page needs only the first three methods.
pub trait Screen {
    /// The hints of its `KeyMap`, as things stand. `?` lists them.
    fn hints(&self, context: &Context) -> Vec<Hint>;

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request;

    fn draw(&self, frame: &mut Frame, context: &Context);

    fn needs(&self, _context: &Context) -> Needs {
        Needs::PAGE
    }

    /// Catches up with `context.now`, while it is on top.
    fn tick(&mut self, _context: &Context) -> Request {
        Request::Nothing
    }

    /// The screen above has closed, or a request has been carried out.
    fn answer(&mut self, _answer: Answer, _context: &Context) -> Request {
        Request::Nothing
    }

    /// The game that moves on this screen. The app advances it, whichever screen is on top.
    fn live(&self) -> Option<&LiveGame> {
        None
    }

    fn live_mut(&mut self) -> Option<&mut LiveGame> {
        None
    }

    /// Follows each frame of that game, and may have something saved.
    fn after_frame(&mut self) -> Option<StoreRequest> {
        None
    }
}

/// What a screen needs of the app and the terminal, as things stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Needs {
    /// Clicks and the wheel. Without them the terminal lets the player select text.
    pub mouse: bool,
    /// Drags, the right button and clicks beside every hotspot, as they are reported.
    pub pointer: bool,
    /// Typed text rather than keys, so that the terminal applies the keyboard's layout.
    pub text: bool,
    /// Even the keys for help and for muting, because a key is being chosen.
    pub any_key: bool,
    /// The screen below is drawn first.
    pub backdrop: bool,
    /// Its live game is in the player's hands. The keys that move a piece go straight to that game,
    /// and no notice may cover it if it has stakes.
    pub piece_keys: bool,
    /// The size of window that it needs, if that is more than any screen does.
    pub min_size: Option<Size>,
    /// When it will next change by itself, apart from its game. Until then the program sleeps.
    pub wake_at: Option<Instant>,
}

impl Needs {
    pub const NOTHING: Self = Self {
        mouse: false,
        pointer: false,
        text: false,
        any_key: false,
        backdrop: false,
        piece_keys: false,
        min_size: None,
        wake_at: None,
    };
    pub const PAGE: Self = Self { mouse: true, ..Self::NOTHING };
    pub const PLAY: Self = Self { piece_keys: true, ..Self::NOTHING };
}

/// What follows once something has been loaded or saved: perhaps a new screen on top, and then a request.
pub struct FollowUp {
    pub screen: Option<Box<dyn Screen>>,
    pub request: Request,
}

impl FollowUp {
    pub fn show(screen: impl Screen + 'static) -> Self {
        Self { screen: Some(Box::new(screen)), request: Request::Nothing }
    }

    pub fn and(self, request: impl Into<Request>) -> Self {
        Self { request: self.request.and(request), ..self }
    }
}

impl From<Request> for FollowUp {
    fn from(request: Request) -> Self {
        Self { screen: None, request }
    }
}
