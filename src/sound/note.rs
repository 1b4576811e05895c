//! One note, and its samples.

use std::f32::consts::TAU;

/// A note swells for this long, since one that began at full strength would click.
const ATTACK_MILLISECONDS: f32 = 2.5;

/// The shape of a note's wave.
#[derive(Clone, Copy, Debug)]
pub enum Timbre {
    /// A sine.
    Pure,
    /// With overtones that die away first, like a struck bar.
    Chime,
    /// With odd overtones, like a soft square wave.
    Reed,
    /// Noise, with little above the note's pitch.
    Breath,
}

/// A note as it is written.
///
/// Times are in milliseconds. Pitches are in semitones, numbered as in MIDI: 69 is the A of 440 Hz.
#[derive(Clone, Copy, Debug)]
pub struct Note {
    timbre: Timbre,
    start: u32,
    length: u32,
    pitch: i32,
    last_pitch: i32,
    level: f32,
}

impl Note {
    pub fn new(timbre: Timbre, pitch: i32, length: u32, level: f32) -> Self {
        Self { timbre, start: 0, length, pitch, last_pitch: pitch, level }
    }

    pub fn after(self, wait: u32) -> Self {
        Self { start: self.start + wait, ..self }
    }

    pub fn sliding(self, semitones: i32) -> Self {
        Self { last_pitch: self.pitch + semitones, ..self }
    }

    /// This note at each of `intervals` above its pitch in turn, `gap` apart.
    pub fn run(self, intervals: &[i32], gap: u32) -> Vec<Self> {
        let step = |(&interval, index)| {
            let pitch = self.pitch + interval;
            let last_pitch = self.last_pitch + interval;
            Self { pitch, last_pitch, ..self }.after(index * gap)
        };
        intervals.iter().zip(0..).map(step).collect()
    }
}

/// A note that is being played. It yields its samples.
pub struct Voice {
    timbre: Timbre,
    level: f32,
    /// These four count samples.
    wait: u32,
    played: u32,
    length: u32,
    attack: f32,
    /// In cycles, from 0 to 1.
    phase: f32,
    cycles_a_sample: f32,
    /// What each sample multiplies the frequency by.
    slide: f64,
    noise: Noise,
}

impl Voice {
    pub fn new(note: Note, gain: f32, sample_rate: u32) -> Self {
        let samples = |milliseconds| milliseconds * sample_rate / 1000;
        let hertz = 440.0 * ((note.pitch - 69) as f32 / 12.0).exp2();
        let octaves = f64::from(note.last_pitch - note.pitch) / 12.0;
        Self {
            timbre: note.timbre,
            level: note.level * gain,
            wait: samples(note.start),
            played: 0,
            length: samples(note.length),
            attack: ATTACK_MILLISECONDS * sample_rate as f32 / 1000.0,
            phase: 0.0,
            cycles_a_sample: hertz / sample_rate as f32,
            slide: (octaves / f64::from(samples(note.length))).exp2(),
            noise: Noise::default(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.played >= self.length
    }

    /// `left` runs from 1 at the start of the note to 0 at its end.
    fn wave(&mut self, left: f32) -> f32 {
        let harmonic = |number: f32| (self.phase * number * TAU).sin();
        match self.timbre {
            Timbre::Pure => harmonic(1.0),
            Timbre::Chime => {
                0.8 * harmonic(1.0) + left * (0.25 * harmonic(2.0) + 0.1 * left * harmonic(4.0))
            }
            Timbre::Reed => harmonic(1.0) + 0.3 * harmonic(3.0) + 0.12 * harmonic(5.0),
            Timbre::Breath => self.noise.below(self.cycles_a_sample),
        }
    }
}

impl Iterator for Voice {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.wait > 0 {
            self.wait -= 1;
            return Some(0.0);
        }
        if self.is_over() {
            return None;
        }
        let left = 1.0 - self.played as f32 / self.length as f32;
        let swell = (self.played as f32 / self.attack).min(1.0);
        let sample = self.wave(left) * self.level * swell * left * left;
        self.played += 1;
        self.phase = (self.phase + self.cycles_a_sample).fract();
        self.cycles_a_sample = (f64::from(self.cycles_a_sample) * self.slide) as f32;
        Some(sample)
    }
}

/// White noise through two low-pass filters in a row.
#[derive(Default)]
struct Noise {
    random: u32,
    filtered: [f32; 2],
}

impl Noise {
    fn below(&mut self, cycles_a_sample: f32) -> f32 {
        // A linear congruential generator, so that a cue is the same every time.
        self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let white = self.random as i32 as f32 / i32::MAX as f32;
        let share = (cycles_a_sample * TAU).min(1.0);
        self.filtered[0] += share * (white - self.filtered[0]);
        self.filtered[1] += share * (self.filtered[0] - self.filtered[1]);
        // The less the filters let through, the more it is amplified.
        self.filtered[1] / share.sqrt()
    }
}
