//! Playing a route frame by frame, at a pace.

use std::collections::VecDeque;
use std::iter::repeat_n;

use super::trial::inputs_with;
use super::{Keys, OWN_HANDLING, Route, keys_work};
use crate::bot::beat::Beat;
use crate::engine::{Button, Frames, Game, Handling};
use crate::replay::FrameInputs;

/// The keys that a player has yet to press, and the time that it has for them.
pub struct Hands {
    /// The mean time from one lock to the next. Without a `beat`, every piece takes it.
    pace: Frames,
    beat: Option<Beat>,
    keys: VecDeque<Option<Button>>,
    handling: Handling,
    /// The frame that `keys` were planned to start on. If the game is at another, they are dropped.
    next_frame: Frames,
    /// The frame that the next piece's time counts from.
    since: Frames,
}

impl Hands {
    pub fn new(pace: Frames, beat: Option<Beat>) -> Self {
        let keys = VecDeque::new();
        Self {
            pace,
            beat,
            keys,
            handling: OWN_HANDLING,
            next_frame: Frames::ZERO,
            since: Frames::ZERO,
        }
    }

    /// Begins the next frame of `game`. Returns whether there are no keys for it.
    pub fn begin_frame(&mut self, game: &Game) -> bool {
        if game.frame() != self.next_frame {
            self.keys.clear();
            self.since = game.frame();
        }
        self.next_frame = game.frame() + Frames::ONE;
        self.keys.is_empty()
    }

    /// Adds this frame's inputs.
    pub fn press(&mut self, game: &Game, inputs: &mut FrameInputs) {
        for input in inputs_with(self.handling, game, self.keys.pop_front().flatten()) {
            inputs.push(input);
        }
    }

    /// The frames that the piece in play can take without falling behind the pace.
    pub fn time_left(&self, game: &Game) -> usize {
        (self.since + self.pace - game.frame()).0 as usize
    }

    /// Takes on keys that lock no piece.
    pub fn take_keys(&mut self, keys: Keys) {
        self.keys = keys.into();
    }

    /// Takes on `route`, spread out to keep the pace as far as gravity allows.
    pub fn take_route(&mut self, game: &Game, handling: Handling, route: Route) {
        let presses = route.keys.chunk_by(|a, b| a == b).filter(|run| run[0].is_some()).count();
        let time = self.beat.as_mut().map_or(self.pace, |beat| beat.next(self.pace, presses));
        let due = self.since + time;
        let spare = ((due - game.frame()).0 as usize).saturating_sub(route.keys.len());
        let keys = [spare, spare / 2, spare / 4]
            .into_iter()
            .filter(|&extra| extra > 0)
            .map(|extra| spread(&route.keys, extra))
            .find(|keys| keys_work(game, handling, keys, route.choice))
            .unwrap_or(route.keys);
        // A slow piece may be made up for by the next, but time is not saved up for a burst.
        let locks_at = game.frame() + Frames(keys.len() as u32);
        self.since = due.max(locks_at - Frames(self.pace.0 / 2));
        self.keys = keys.into();
        self.handling = handling;
    }
}

/// `keys` with `extra` idle frames: a few between the presses, and the rest as a pause for thought.
fn spread(keys: &[Option<Button>], extra: usize) -> Keys {
    const MAX_GAP: usize = 10;
    let is_press = |frame: usize| frame > 0 && keys[frame].is_some() && keys[frame - 1].is_none();
    let presses = (0..keys.len()).filter(|&frame| is_press(frame)).count();
    let gap = (extra / (presses + 1)).min(MAX_GAP);
    let mut spread = vec![None; extra - gap * presses];
    for (frame, &button) in keys.iter().enumerate() {
        spread.extend(repeat_n(None, if is_press(frame) { gap } else { 0 }));
        spread.push(button);
    }
    spread
}
