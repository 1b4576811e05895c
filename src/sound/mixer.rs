//! Adds up the notes that are being played.

use super::Cue;
use super::note::Voice;
use crate::store::Settings;

/// A cue that would make more voices than this is left out, which bounds the work for a sample.
const MAX_VOICES: usize = 48;
/// A sum beyond this is squeezed into what is left below 1, where it would otherwise clip.
const KNEE: f32 = 0.7;
const CEILING: f32 = 0.98;

/// Cues in, and samples of one channel out.
pub struct Mixer {
    sample_rate: u32,
    voices: Vec<Voice>,
}

impl Mixer {
    pub fn new(sample_rate: u32) -> Self {
        Self { sample_rate, voices: Vec::with_capacity(MAX_VOICES) }
    }

    /// The cue begins with the next sample.
    pub fn play(&mut self, cue: Cue, volume: u8) {
        // With the square, equal steps of the setting sound about equal.
        let gain = (f32::from(volume) / f32::from(Settings::MAX_VOLUME)).powi(2);
        let notes = cue.notes();
        if self.voices.len() + notes.len() <= MAX_VOICES {
            self.voices
                .extend(notes.into_iter().map(|note| Voice::new(note, gain, self.sample_rate)));
        }
    }

    pub fn is_silent(&self) -> bool {
        self.voices.is_empty()
    }

    /// Writes the next samples, which are between -1 and 1.
    pub fn fill(&mut self, samples: &mut [f32]) {
        samples.fill(0.0);
        for voice in &mut self.voices {
            for (sum, sample) in samples.iter_mut().zip(voice) {
                *sum += sample;
            }
        }
        self.voices.retain(|voice| !voice.is_over());
        for sample in samples.iter_mut().filter(|sample| sample.abs() > KNEE) {
            let room = CEILING - KNEE;
            *sample = (KNEE + room * ((sample.abs() - KNEE) / room).tanh()).copysign(*sample);
        }
    }
}
