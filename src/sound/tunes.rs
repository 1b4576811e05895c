//! The notes of each cue.
//!
//! What is heard all the time is short and quiet, and what is rare is long and bright. Good news
//! rises and is in C major, so that cues agree when they overlap. Bad news is low, or falls.

use super::Cue;
use super::note::Note;
use super::note::Timbre::{Breath, Chime, Pure, Reed};

const C3: i32 = 48;
const G3: i32 = 55;
const C4: i32 = 60;
const G4: i32 = 67;
const C5: i32 = 72;
const E5: i32 = 76;
const G5: i32 = 79;
const C6: i32 = 84;
const G6: i32 = 91;

const MAJOR_CHORD: [i32; 7] = [0, 4, 7, 12, 16, 19, 24];
const PENTATONIC_SCALE: [i32; 5] = [0, 2, 4, 7, 9];
/// For I, O, T, S, Z, J and L. The pieces that mirror each other are far apart.
const PIECE_INTERVALS: [i32; 7] = [16, 0, 7, 2, 12, 4, 14];
/// A longer combo stays on this one's note, before it gets shrill.
const HIGHEST_COMBO: u32 = 14;

impl Cue {
    pub(super) fn notes(self) -> Vec<Note> {
        let note = Note::new;
        match self {
            Self::Move => vec![note(Pure, G5, 22, 0.16)],
            Self::Turn => vec![note(Chime, C5, 50, 0.2).sliding(5)],
            Self::Kick => [Self::Turn.notes(), vec![note(Chime, G6, 70, 0.14).after(20)]].concat(),
            Self::Hold => note(Pure, G4, 80, 0.22).sliding(2).run(&[5, 0], 45),
            Self::Land => vec![note(Pure, G3, 45, 0.2).sliding(-3)],
            Self::Lock => vec![note(Chime, C4, 60, 0.26).sliding(-5), note(Breath, G6, 25, 0.2)],
            Self::Drop => {
                vec![
                    note(Chime, G3, 120, 0.42).sliding(-17),
                    note(Breath, C6, 80, 0.35).sliding(-24),
                ]
            }
            Self::Clear(rows @ ..4) => note(Chime, C5, 240, 0.24).run(chord(rows + 1), 45),
            Self::Clear(_) => {
                let body = vec![note(Reed, C4, 480, 0.14), note(Breath, C5, 300, 0.2).sliding(24)];
                [note(Chime, C5, 420, 0.18).run(chord(6), 40), body].concat()
            }
            Self::Spin(rows) => {
                let swirl = vec![note(Reed, G4, 130, 0.18).sliding(12)];
                let rise = &[0, 5, 9, 12][..usize::from(rows.min(3)) + 1];
                [
                    swirl,
                    note(Chime, G5, 160 + 70 * u32::from(rows.min(3)), 0.2).after(70).run(rise, 55),
                ]
                .concat()
            }
            Self::BackToBack => note(Pure, G6, 180, 0.1).after(200).run(&[0, 5], 60),
            Self::PerfectClear => {
                let held = note(Chime, C5, 900, 0.13).after(380).run(&[-12, 0, 7, 16, 24], 0);
                [note(Chime, C5, 320, 0.2).run(&MAJOR_CHORD, 50), held].concat()
            }
            Self::Combo(length) => {
                let step = length.clamp(1, HIGHEST_COMBO) as usize - 1;
                let interval = PENTATONIC_SCALE[step % 5] + 12 * (step / 5) as i32;
                vec![note(Reed, C4 + interval, 260, 0.2)]
            }
            Self::GarbageQueued => note(Reed, G3 + 3, 70, 0.2).run(&[0, 0], 85),
            Self::GarbageCancelled => vec![note(Breath, G6, 160, 0.3).sliding(-20)],
            Self::GarbageRose => {
                vec![note(Reed, C3 - 5, 200, 0.28).sliding(7), note(Breath, G3, 220, 0.4)]
            }
            Self::Danger => note(Reed, E5 - 1, 130, 0.16).run(&[0, -6, 0, -6], 120),
            Self::Count => vec![note(Chime, G4, 160, 0.3)],
            Self::Go => vec![note(Chime, G5, 380, 0.3)],
            Self::LevelUp => note(Reed, G4, 150, 0.14).after(120).run(&[0, 5, 9, 12], 70),
            Self::GradeUp => note(Chime, G5, 480, 0.2).after(120).run(&[0, 0, 9], 90),
            Self::Praise => note(Chime, E5, 320, 0.22).run(&[0, 8, 15], 70),
            Self::Setback => note(Reed, G4, 260, 0.18).run(&[0, -4, -8], 130),
            Self::Fault => note(Reed, C3 + 6, 150, 0.18).run(&[0, 1], 0),
            Self::Won => {
                let held = note(Chime, C5, 1000, 0.14).after(520).run(&[-12, 0, 4, 7, 12], 0);
                [note(Chime, G4, 260, 0.24).run(&[0, 9, 7, 12], 130), held].concat()
            }
            Self::Lost => {
                let last = vec![note(Reed, C3, 750, 0.24).after(510).sliding(-2)];
                [note(Chime, G4, 340, 0.26).run(&[0, -4, -11], 170), last].concat()
            }
            Self::Next(kind) => vec![note(Pure, C5 + PIECE_INTERVALS[kind as usize], 130, 0.16)],
            Self::Test => note(Chime, C5, 200, 0.3).run(&[0, 7], 80),
        }
    }
}

fn chord(notes: u8) -> &'static [i32] {
    &MAJOR_CHORD[..notes.into()]
}
