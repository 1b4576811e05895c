//! macOS and Windows, where the system calls for samples on a thread of its own.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use cpal::ErrorKind;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::error::{SoundError, refuse_over_ssh};
use crate::sound::{Cue, Mixer};

/// Whichever output is the system's default when a stream is opened.
#[derive(Clone)]
pub struct Device;

/// An open output, and the mixer that it fetches samples from.
pub struct Stream {
    mixer: Arc<Mutex<Mixer>>,
    is_broken: Arc<AtomicBool>,
    _playing: cpal::Stream,
}

impl From<cpal::Error> for SoundError {
    fn from(error: cpal::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

fn default_output() -> Result<cpal::Device, SoundError> {
    let output = cpal::default_host().default_output_device();
    output.ok_or_else(|| SoundError::NotFound("the system has no sound output".into()))
}

impl Device {
    pub fn find() -> Result<Self, SoundError> {
        refuse_over_ssh().map(|()| Self)
    }

    pub fn describe(&self) -> Result<String, SoundError> {
        Ok(default_output()?.description()?.name().into())
    }

    pub fn open(&self) -> Result<Stream, SoundError> {
        let output = default_output()?;
        let config: cpal::StreamConfig = output.default_output_config()?.into();
        let channels = usize::from(config.channels);
        let mixer = Arc::new(Mutex::new(Mixer::new(config.sample_rate)));
        let is_broken = Arc::new(AtomicBool::new(false));

        let source = Arc::clone(&mixer);
        let mut samples = Vec::new();
        let fill = move |frames: &mut [f32], _: &cpal::OutputCallbackInfo| {
            samples.resize(frames.len() / channels, 0.0);
            if let Ok(mut mixer) = source.lock() {
                mixer.fill(&mut samples);
            }
            for (frame, &sample) in frames.chunks_mut(channels).zip(&samples) {
                frame.fill(sample);
            }
        };
        let flag = Arc::clone(&is_broken);
        let on_error = move |error: cpal::Error| {
            use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
            if !matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun) {
                flag.store(true, Ordering::Relaxed);
            }
        };
        let playing = output.build_output_stream(config, fill, on_error, None)?;
        playing.play()?;
        Ok(Stream { mixer, is_broken, _playing: playing })
    }
}

impl Stream {
    pub fn play(&mut self, cues: &[Cue], volume: u8) {
        if let Ok(mut mixer) = self.mixer.lock() {
            for &cue in cues {
                mixer.play(cue, volume);
            }
        }
    }

    pub fn is_broken(&self) -> bool {
        self.is_broken.load(Ordering::Relaxed)
    }

    /// The system fetches them itself.
    pub fn wants_samples(&self) -> bool {
        false
    }

    pub fn send_samples(&mut self) -> Result<(), SoundError> {
        Ok(())
    }
}
