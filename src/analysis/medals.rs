//! The medals of TAP and TGM3. A medal never falls.

use super::{Pace, SectionTable};
use crate::engine::{Event, Frames, Game, Lock, Rules, SECTION_LEVELS};

/// A recovery goes from at least the first of these numbers of cells to at most the second.
const RECOVERY_CELLS: [u32; 2] = [150, 70];
/// The levels at which the turns since the one before are judged.
const TURNS_JUDGED_AT: [u32; 3] = [300, 700, 999];
const MAX_TURNS_A_PIECE: u32 = 4;
/// What a section is measured against until the player has a better one: in Master, and at 20G.
const USUAL_SECTION: Frames = Frames(90 * 60);
const USUAL_FAST_SECTION: Frames = Frames(42 * 60);

/// What a medal is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medal {
    AllClear,
    SectionTime,
    Skill,
    Combo,
    Recovery,
    Rotation,
}

/// How good a medal is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Metal {
    Bronze = 1,
    Silver,
    Gold,
}

/// What one player has done towards the medals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Medals {
    all_clears: u32,
    tetrises: u32,
    /// Clears of two or more rows in the combo in play, and in the best so far.
    combo: u32,
    best_combo: u32,
    is_in_trouble: bool,
    recoveries: u32,
    /// Of the piece in play, and then since the turns were last judged.
    piece_turns: u32,
    turns: u32,
    pieces: u32,
    stretches_judged: usize,
    stretches_passed: u32,
    is_in_roll: bool,
}

impl Medal {
    /// As the arcade shows it.
    pub fn letters(self) -> &'static str {
        match self {
            Self::AllClear => "AC",
            Self::SectionTime => "ST",
            Self::Skill => "SK",
            Self::Combo => "CO",
            Self::Recovery => "RE",
            Self::Rotation => "RO",
        }
    }
}

impl Medals {
    /// Takes in an event of the frame that `game` has just played. The credit roll earns nothing.
    pub(super) fn observe(&mut self, event: &Event, game: &Game) {
        if self.is_in_roll || game.rules().start_in_roll.is_some() {
            return;
        }
        match event {
            Event::Turn { .. } => self.piece_turns += 1,
            Event::Lock(lock) => self.count_lock(lock, game),
            Event::CreditRoll => self.is_in_roll = true,
            _ => {}
        }
    }

    fn count_lock(&mut self, Lock { clear, .. }: &Lock, game: &Game) {
        self.all_clears += u32::from(clear.perfect);
        self.tetrises += u32::from(clear.lines >= 4);
        self.combo = if clear.lines == 0 { 0 } else { self.combo + u32::from(clear.lines >= 2) };
        self.best_combo = self.best_combo.max(self.combo);

        let board = game.board();
        let cells: u32 = (0..board.stack_height()).map(|y| board.row_mask(y).count_ones()).sum();
        // The roll may have emptied the well, which is no recovery.
        let has_recovered =
            self.is_in_trouble && cells <= RECOVERY_CELLS[1] && game.roll_remaining().is_none();
        self.recoveries += u32::from(has_recovered);
        self.is_in_trouble = (self.is_in_trouble && !has_recovered) || cells >= RECOVERY_CELLS[0];

        self.turns += std::mem::take(&mut self.piece_turns).min(MAX_TURNS_A_PIECE);
        self.pieces += 1;
        if let Some(&level) =
            TURNS_JUDGED_AT.get(self.stretches_judged).filter(|&&it| game.level() >= it)
        {
            let was_played = game.start_level() + SECTION_LEVELS <= level;
            self.stretches_passed += u32::from(was_played && 10 * self.turns >= 12 * self.pieces);
            self.stretches_judged += 1;
            self.turns = 0;
            self.pieces = 0;
        }
    }

    /// The medals so far. `best` is the game whose sections are to be beaten.
    pub fn earned(
        &self,
        rules: &Rules,
        sections: &SectionTable,
        best: Option<&Pace>,
    ) -> Vec<(Medal, Metal)> {
        if !rules.has_medals() {
            return Vec::new();
        }
        let is_fast = rules.gravity.at(0).is_instant();
        let (tetrises, combo) = match rules.big_from {
            Some(0) => ([1, 2, 4], [2, 3, 4]),
            _ if is_fast => ([5, 10, 17], [4, 5, 7]),
            _ => ([10, 20, 35], [4, 5, 7]),
        };
        let is_tap = rules.section_grading.is_none();
        let usual = if is_fast { USUAL_FAST_SECTION } else { USUAL_SECTION };
        let all = [
            (Medal::AllClear, metal(self.all_clears, [1, 2, 3])),
            (Medal::SectionTime, section_metal(sections, usual, best)),
            (Medal::Skill, metal(self.tetrises, tetrises)),
            (Medal::Combo, metal(self.best_combo, combo)),
            (Medal::Recovery, metal(self.recoveries, [1, 2, 4]).filter(|_| is_tap)),
            (Medal::Rotation, metal(self.stretches_passed, [1, 2, 3]).filter(|_| is_tap)),
        ];
        all.into_iter().filter_map(|(medal, metal)| Some((medal, metal?))).collect()
    }
}

fn metal(count: u32, needed: [u32; 3]) -> Option<Metal> {
    let mut metals = needed.into_iter().zip([Metal::Bronze, Metal::Silver, Metal::Gold]);
    metals.rfind(|&(needed, _)| count >= needed).map(|(_, metal)| metal)
}

/// Gold for beating the best, silver within five seconds of it, and bronze within ten.
fn section_metal(sections: &SectionTable, usual: Frames, best: Option<&Pace>) -> Option<Metal> {
    let rows = sections.rows(Frames::ZERO, best).into_iter();
    let whole = rows.filter(|row| row.is_finished && row.level.is_multiple_of(SECTION_LEVELS));
    let metals = whole.filter_map(|row| {
        let to_beat = row.best_time.map_or(usual, |best| best.min(usual));
        match (row.time - to_beat).0 {
            _ if row.time < to_beat => Some(Metal::Gold),
            ..=300 => Some(Metal::Silver),
            301..=600 => Some(Metal::Bronze),
            _ => None,
        }
    });
    metals.max()
}
