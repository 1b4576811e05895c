//! An online match in instalments, for a file that can only be added to.

use serde::{Deserialize, Serialize};

use super::stretch::Place;
use super::{Streams, Stretch};
use crate::engine::Frames;
use crate::text::is_default;
use crate::text::ron::Document;

/// The frames that one well has played since the entry before.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StreamEntry {
    #[serde(default, skip_serializing_if = "is_default")]
    round: usize,
    seat: usize,
    /// The first of its frames. Whatever earlier entries hold from there on is taken back.
    from: Frames,
    stretch: Stretch,
}

impl Document for StreamEntry {}

/// How far a journal has followed a match.
#[derive(Clone, Debug, Default)]
pub struct StreamCursor {
    round: usize,
    /// By seat.
    places: Vec<Place>,
}

impl StreamCursor {
    /// What has been played since this was last called.
    pub fn take_entries(&mut self, streams: &Streams) -> Vec<StreamEntry> {
        let mut entries = Vec::new();
        for (round, stretches) in streams.inputs().iter().enumerate().skip(self.round) {
            if round > self.round {
                self.round = round;
                self.places.clear();
            }
            self.places.resize(stretches.len(), Place::default());
            for (seat, (whole, place)) in stretches.iter().zip(&mut self.places).enumerate() {
                let from = place.frames();
                let stretch = whole.rest(place);
                if stretch.frames() > Frames::ZERO {
                    entries.push(StreamEntry { round, seat, from, stretch });
                }
            }
        }
        entries
    }

    /// Call after [`Streams::cut`]. The seat's round is then written again from its start.
    pub fn rewind(&mut self, seat: usize) {
        if let Some(place) = self.places.get_mut(seat) {
            *place = Place::default();
        }
    }
}

impl Streams {
    /// Plays an entry of a journal. Fails if it does not follow on from those before it.
    pub fn apply(&mut self, entry: &StreamEntry) -> Result<(), &'static str> {
        let StreamEntry { round, seat, from, ref stretch } = *entry;
        if round > self.round().number() {
            self.begin_next_round();
        }
        let played = self.round().games().get(seat).map(|game| game.frame());
        if round != self.round().number() || played.is_none_or(|played| played < from) {
            return Err("this entry does not follow on from the one before");
        }
        if self.elapsed() + stretch.frames() > Frames::LONGEST_GAME {
            return Err("a match lasts at most 24 hours");
        }
        if played > Some(from) {
            self.cut(seat, from);
        }
        for inputs in stretch.iter() {
            self.step(seat, &inputs, |_| {});
        }
        Ok(())
    }
}
