//! What a host that can play sound needs of the app, and the key that mutes it.

use crossterm::event::KeyCode;

use super::App;
use crate::sound::Cue;
use crate::store::Action;
use crate::ui::input::KeyInput;
use crate::ui::nav::request::{Request, StoreRequest};

impl App {
    /// For a host that can play sound. Without this the app offers none.
    pub fn attach_speaker(&mut self) {
        self.context.has_speaker = true;
    }

    /// What is to be played now. Nothing is, while the volume is 0.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        self.cues.take()
    }

    pub fn volume(&self) -> u8 {
        self.context.volume()
    }

    /// The key gives way to text, to a player's piece and to the keys that get about a menu.
    pub(super) fn is_mute_key(&self, input: &KeyInput) -> bool {
        if self.context.settings.keys.action(input.key) != Some(Action::Mute) {
            return false;
        }
        let needs = self.needs();
        let in_play = self.piece_keys();
        let is_for_menu = in_play.is_empty()
            && !matches!(
                input.menu_code(),
                KeyCode::Char(_) | KeyCode::F(_) | KeyCode::Insert | KeyCode::Modifier(_)
            );
        !(needs.text || needs.any_key || is_for_menu || in_play.contains(&input.key))
    }

    pub(super) fn switch_sound(&mut self) {
        if !self.context.has_speaker {
            return self.context.show_toast("There is no sound here");
        }
        let mut settings = self.context.settings.clone();
        settings.switch_sound();
        let word = match settings.audible_volume() {
            0 => "Sound off".into(),
            volume => format!("Sound on, volume {volume}"),
        };
        self.context.show_toast(word);
        self.carry_out(
            Request::from(StoreRequest::change_settings(settings)).and(Request::Sound(Cue::Test)),
        );
    }
}
