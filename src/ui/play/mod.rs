//! What every screen with a moving well shares: the keys that reach its piece, the hints for those
//! keys, and the [`PlayView`] that draws it.
//!
//! Such a screen owns a `LiveGame`, offers it through `Screen::live`, and asks for `Needs::PLAY`.
//! The app then advances the game and hands it the player's keys.

pub mod hints;
pub mod keys;
mod view;

pub use self::view::PlayView;
