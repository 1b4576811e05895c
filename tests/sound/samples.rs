//! The cues as samples.

use std::f32::consts::TAU;

use wallkick::PieceKind;
use wallkick::internal::sound::Cue::{self, *};
use wallkick::internal::sound::Mixer;

const RATE: u32 = 48_000;
const CONSTANT: [Cue; 7] = [Move, Turn, Kick, Hold, Land, Lock, Drop];

fn every_cue() -> Vec<Cue> {
    let rare = [BackToBack, PerfectClear, GarbageQueued, GarbageCancelled, GarbageRose, Danger];
    let news = [Count, Go, LevelUp, GradeUp, Praise, Setback, Fault, Won, Lost, Test];
    let numbered = (1..=4).map(Clear).chain((0..=3).map(Spin)).chain((1..=14).map(Combo));
    let plain = CONSTANT.into_iter().chain(rare).chain(news);
    plain.chain(numbered).chain(PieceKind::ALL.map(Next)).collect()
}

/// Until the mixer is silent, in blocks of a millisecond.
pub fn rendered(cues: &[Cue], volume: u8, rate: u32) -> Vec<f32> {
    let mut mixer = Mixer::new(rate);
    let mut samples = Vec::new();
    for &cue in cues {
        mixer.play(cue, volume);
    }
    let mut block = vec![0.0; rate as usize / 1000];
    while !mixer.is_silent() {
        mixer.fill(&mut block);
        samples.extend(&block);
    }
    samples
}

fn alone(cue: Cue) -> Vec<f32> {
    rendered(&[cue], 100, RATE)
}

fn milliseconds(cue: Cue) -> usize {
    alone(cue).len() * 1000 / RATE as usize
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The semitone, numbered as in MIDI, that is strongest in the first 40 ms.
fn pitch(samples: &[f32], rate: u32) -> i32 {
    let strength = |pitch: i32| {
        let step = TAU * 440.0 * ((pitch - 69) as f32 / 12.0).exp2() / rate as f32;
        let along = |wave: fn(f32) -> f32| -> f32 {
            let start = samples.iter().take(rate as usize / 25).enumerate();
            start.map(|(index, sample)| sample * wave(step * index as f32)).sum()
        };
        along(f32::sin).hypot(along(f32::cos))
    };
    let strengths = (40..100).map(|pitch| (pitch, strength(pitch)));
    strengths.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
}

#[test]
fn what_is_heard_all_the_time_is_short_and_a_greater_clear_lasts_longer() {
    for cue in every_cue() {
        let longest = if CONSTANT.contains(&cue) { 130 } else { 1600 };
        assert!((20..=longest).contains(&milliseconds(cue)), "{cue:?}");
    }
    let clears = [Clear(1), Clear(2), Clear(3), Clear(4), PerfectClear].map(milliseconds);
    assert!(clears.is_sorted_by(|a, b| a < b), "{clears:?}");
}

#[test]
fn notes_are_in_tune_and_as_long_at_any_sample_rate() {
    for rate in [16_000, 44_100, 48_000, 192_000] {
        for (cue, semitone, length) in [(Count, 67, 160), (Go, 79, 380), (Clear(1), 72, 285)] {
            let samples = rendered(&[cue], 100, rate);
            assert_eq!(pitch(&samples, rate), semitone, "{cue:?} at {rate}");
            assert!((samples.len() * 1000 / rate as usize).abs_diff(length) <= 1, "{cue:?}");
        }
    }
}

#[test]
fn a_combo_rises_and_each_piece_has_its_own_note() {
    let combo: Vec<_> = (1..=14).map(|length| pitch(&alone(Combo(length)), RATE)).collect();
    assert!(combo.is_sorted_by(|a, b| a < b), "{combo:?}");
    assert_eq!(alone(Combo(u32::MAX)), alone(Combo(14)));

    let mut pieces = PieceKind::ALL.map(|kind| pitch(&alone(Next(kind)), RATE));
    pieces.sort();
    assert!(pieces.is_sorted_by(|a, b| a + 2 <= *b), "{pieces:?}");
}

#[test]
fn no_two_cues_are_alike() {
    let all: Vec<_> = every_cue().into_iter().map(|cue| (cue, alone(cue))).collect();
    for (index, (cue, samples)) in all.iter().enumerate() {
        for (other, others) in &all[..index] {
            assert!(samples != others, "{cue:?} is {other:?}");
        }
    }
}

#[test]
fn each_cue_is_audible_and_none_needs_the_limiter() {
    for cue in every_cue() {
        let peak = peak(&alone(cue));
        assert!((0.08..0.7).contains(&peak), "{cue:?} peaks at {peak}");
    }
}

#[test]
fn no_heap_of_cues_clips() {
    for cues in [every_cue(), vec![Drop; 500], vec![Won, PerfectClear, Clear(200), Spin(200)]] {
        let samples = rendered(&cues, 100, RATE);
        assert!(samples.iter().all(|sample| sample.abs() < 1.0), "{cues:?}");
        assert!(peak(&samples) > 0.5);
    }
}

/// A click is a jump. It shows as a bend from one sample to the next that no tone would make.
#[test]
fn nothing_clicks() {
    let noisy = [Lock, Drop, Clear(4), GarbageCancelled, GarbageRose];
    for cue in every_cue() {
        let samples = alone(cue);
        let start = &samples[..4];
        let end = &samples[samples.len() - 48..];
        assert!(peak(start) < 0.01 && peak(end) < 0.002, "{cue:?} begins or ends with a jump");
        let bends: Vec<_> = samples.windows(3).map(|it| it[0] - 2.0 * it[1] + it[2]).collect();
        let most = if noisy.contains(&cue) { 0.1 } else { 0.05 };
        assert!(peak(&bends) < most, "{cue:?} bends by {}", peak(&bends));
    }
}

#[test]
fn a_cue_that_joins_another_leaves_it_whole_however_the_blocks_fall() {
    let mut mixer = Mixer::new(RATE);
    let mut mixed = vec![0.0; RATE as usize / 2];
    let (before, after) = mixed.split_at_mut(1001);
    mixer.play(Go, 100);
    mixer.fill(before);
    mixer.play(Turn, 100);
    for block in after.chunks_mut(77) {
        mixer.fill(block);
    }

    let mut sum = alone(Go);
    for (sum, sample) in sum[1001..].iter_mut().zip(alone(Turn)) {
        *sum += sample;
    }
    sum.resize(mixed.len(), 0.0);
    assert!(mixed == sum);
}

#[test]
fn half_the_volume_is_a_quarter_of_the_amplitude() {
    let [silent, half, full] = [0, 50, 100].map(|volume| peak(&rendered(&[Test], volume, RATE)));
    assert_eq!((silent, half), (0.0, full / 4.0));
}
