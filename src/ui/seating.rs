//! Putting people, bots and replays in the seats of a live game.

use super::format;
use crate::engine::Setup;
use crate::live::{Keys, LiveGame, Policy, Source};
use crate::replay::Replay;
use crate::store::{Settings, Side};
use crate::text::Label;

/// The keys of a person with these settings.
pub fn keys(settings: &Settings) -> Source {
    Source::Keys(Keys::new(settings.handling, settings.hard_drop_guard))
}

/// Seats a player alone or, with a side, one of two people at the keyboard.
pub fn sit(live: &mut LiveGame, seat: usize, name: Label, settings: &Settings, side: Option<Side>) {
    live.take_seat(seat, name, keys(&settings.as_seen_by(side)));
    live.set_side(seat, side);
}

/// A game for the player alone, paused.
pub fn solo(setup: Setup, policy: Policy, settings: &Settings) -> LiveGame {
    let mut live = LiveGame::new(setup, policy);
    live.take_seat(0, Label::default(), keys(settings));
    live
}

/// A replay with its players' names, paused.
pub fn replay(replay: &Replay) -> LiveGame {
    let mut live = LiveGame::of_replay(replay);
    for seat in 0..live.seats().len() {
        live.take_seat(seat, format::player_name(replay.details(), seat), Source::Replay);
    }
    live
}
