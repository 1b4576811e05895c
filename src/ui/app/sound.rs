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

    /// The host tells whether a [`Cue::Test`] found an output to be played on.
    pub fn report_test_sound(&mut self, was_played: bool) {
        let is_turning_on = std::mem::take(&mut self.is_turning_sound_on);
        if !was_played {
            self.context.show_toast("No sound output was found. To see why, run wallkick doctor");
        } else if is_turning_on {
            self.context.show_toast(format!("Sound on, volume {}", self.volume()));
        }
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
        // That the sound is on is said only once the test sound has been played.
        self.is_turning_sound_on = settings.audible_volume() > 0;
        self.context.show_toast(if self.is_turning_sound_on { "" } else { "Sound off" });
        self.carry_out(
            Request::from(StoreRequest::change_settings(settings)).and(Request::Sound(Cue::Test)),
        );
    }
}
