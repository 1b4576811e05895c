//! A build without sound, in which no device can exist.

use super::error::SoundError;
use crate::sound::Cue;

/// An output, of which there is none.
#[derive(Clone)]
pub enum Device {}

/// An open output, of which there is none.
pub enum Stream {}

impl Device {
    pub fn find() -> Result<Self, SoundError> {
        Err(SoundError::NotBuiltIn)
    }

    pub fn describe(&self) -> Result<String, SoundError> {
        match *self {}
    }

    pub fn open(&self) -> Result<Stream, SoundError> {
        match *self {}
    }
}

impl Stream {
    pub fn play(&mut self, _: &[Cue], _: u8) {
        match *self {}
    }

    pub fn is_broken(&self) -> bool {
        match *self {}
    }

    pub fn wants_samples(&self) -> bool {
        match *self {}
    }

    pub fn send_samples(&mut self) -> Result<(), SoundError> {
        match *self {}
    }
}
