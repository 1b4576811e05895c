//! Some frames of one player's inputs, as they travel between machines.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::FrameInputs;
use super::track::{Cursor, Track};
use crate::engine::{Command, Frames, Handling};
use crate::text::is_default;

/// Consecutive frames of one well. Their inputs are spelled as in a replay, counting from the
/// first of these frames.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "StretchMessage", into = "StretchMessage")]
pub struct Stretch {
    frames: Frames,
    track: Track,
}

/// A place between two frames of a [`Stretch`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    frames: Frames,
    at: Cursor,
}

impl Place {
    /// The frames before it.
    pub fn frames(self) -> Frames {
        self.frames
    }
}

/// A stretch as it is written. A change of handling is the only command that it can hold.
#[derive(Serialize, Deserialize)]
struct StretchMessage {
    frames: Frames,
    #[serde(default, skip_serializing_if = "is_default")]
    inputs: String,
    #[serde(default, skip_serializing_if = "is_default")]
    handling: Vec<Handling>,
}

impl Stretch {
    pub fn frames(&self) -> Frames {
        self.frames
    }

    /// The length of its inputs as text.
    pub fn bytes(&self) -> usize {
        self.track.text().len()
    }

    pub fn commands(&self) -> usize {
        self.track.commands().len()
    }

    /// Adds a frame.
    pub fn push(&mut self, inputs: &FrameInputs) {
        self.track.write(self.frames, inputs);
        self.frames += Frames::ONE;
    }

    /// The inputs of each frame.
    pub fn iter(&self) -> impl Iterator<Item = FrameInputs> {
        let mut place = Place::default();
        std::iter::from_fn(move || {
            let mut inputs = FrameInputs::default();
            self.read(&mut place, &mut inputs).then_some(inputs)
        })
    }

    /// The frames after `place`, which moves to the end.
    pub(super) fn rest(&self, place: &mut Place) -> Self {
        let mut rest = Self::default();
        let mut inputs = FrameInputs::default();
        while self.read(place, &mut inputs) {
            rest.push(&inputs);
            inputs.clear();
        }
        rest
    }

    /// Adds the frame at `place` to `inputs`, and moves past it. Returns false at the end.
    fn read(&self, place: &mut Place, inputs: &mut FrameInputs) -> bool {
        if place.frames >= self.frames {
            return false;
        }
        self.track.read(&mut place.at, place.frames, inputs);
        place.frames += Frames::ONE;
        true
    }
}

impl TryFrom<StretchMessage> for Stretch {
    type Error = String;

    fn try_from(
        StretchMessage { frames, inputs, handling }: StretchMessage,
    ) -> Result<Self, String> {
        if frames > Frames::LONGEST_GAME {
            return Err("a stretch lasts at most 24 hours".into());
        }
        handling.iter().try_for_each(Handling::check).map_err(|invalid| invalid.to_string())?;
        let commands = handling.into_iter().map(Command::Handling).map(Arc::new).collect();
        Ok(Self { frames, track: Track::parse(inputs, commands, frames)? })
    }
}

impl From<Stretch> for StretchMessage {
    fn from(Stretch { frames, track }: Stretch) -> Self {
        let handling = track.commands().iter().filter_map(|command| match **command {
            Command::Handling(handling) => Some(handling),
            _ => None,
        });
        Self { frames, inputs: track.text().to_owned(), handling: handling.collect() }
    }
}

/// Frames that have arrived, and wait to be played.
#[derive(Clone, Debug, Default)]
pub struct Feed {
    arrived: Stretch,
    played: Place,
}

impl Feed {
    pub fn add(&mut self, stretch: &Stretch) {
        if self.waiting() == Frames::ZERO {
            *self = Self::default();
        }
        for inputs in stretch.iter() {
            self.arrived.push(&inputs);
        }
    }

    pub fn waiting(&self) -> Frames {
        self.arrived.frames - self.played.frames
    }

    /// Adds the next frame's inputs to `inputs`. Returns false if no frame waits.
    pub fn take(&mut self, inputs: &mut FrameInputs) -> bool {
        self.arrived.read(&mut self.played, inputs)
    }
}
