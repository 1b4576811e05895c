//! Keeping a game readable by earlier releases when it used nothing that they lack.

use std::sync::Arc;

use super::{Playback, Replay};
use crate::engine::{Event, Game, Piece};

impl Replay {
    /// This game without its mode's corrections, if they changed no frame of it and only they
    /// need a later version of the format.
    pub(crate) fn in_lowest_version(&self) -> Self {
        let setup = self.setup.uncorrected().ok();
        setup
            .map(|setup| Self { setup: Arc::new(setup), ..self.clone() })
            .filter(|it| it.format_version() < self.format_version() && it.plays_like(self))
            .unwrap_or_else(|| self.clone())
    }

    fn plays_like(&self, other: &Self) -> bool {
        frames(self.playback()).eq(frames(other.playback())) && self.verify().is_ok()
    }
}

/// What each frame shows: its events, and every player's piece after it.
fn frames(mut playback: Playback) -> impl Iterator<Item = (Vec<Event>, Vec<Option<Piece>>)> {
    std::iter::from_fn(move || {
        let mut events = Vec::new();
        let has_stepped = playback.step_players(|_, event| events.push(event));
        has_stepped.then(|| (events, playback.round().games().iter().map(Game::piece).collect()))
    })
}
