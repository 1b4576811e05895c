//! The visible difference between a placement and a better one.

use std::fmt;

use super::{Verdict, shape};
use crate::bot::{Appraisal, Field};
use crate::engine::{BotStyle, Spin};

/// A column counts as a well once this many rows lack only it.
const WELL_ROWS: u8 = 3;

/// What sets a placement apart from a better one, or why it is excused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    TopsOut,
    RisksTopOut,
    MissesFinish,
    CoversWell,
    LeavesHoles(u16),
    SpoilsSlot,
    WastesT,
    WastesI,
    MakesPit,
    BuriesHole,
    BuildsHigh,
    /// These five are found only in a match.
    MissesCancel,
    HoldsOffGarbage,
    CoversGarbage,
    MissesDig,
    BreaksChain,
    MissesPerfectClear,
    MissesSetUp,
    LeavesHoleShut,
    Burns,
    MissesClear,
    Roughens,
    SuitsQueueLess,
    /// Not a fault: it looked like one until later pieces made use of it.
    PaidOff,
    /// Nor are these.
    KnownOpener,
    SetsUpSpin,
}

/// A placement that could be made, for comparing with another.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prospect<'a> {
    pub choice: &'a Appraisal,
    /// Whether it leaves a slot for a T-spin, in a mode that wants them.
    pub has_slot: bool,
}

impl Reason {
    /// The gravest thing that `played` does to `before` and `better` does not.
    pub(super) fn between(
        before: &Field,
        had_slot: bool,
        [played, better]: [Prospect; 2],
        style: BotStyle,
    ) -> Self {
        let has_slot = played.has_slot;
        let could_have_slot = better.has_slot;
        let played = played.choice;
        let better = better.choice;
        let left = &played.field;
        let could_leave = &better.field;
        let new_holes = left.holes().saturating_sub(before.holes());
        let has_more_holes = left.holes() > could_leave.holes();
        let spins = |choice: &Appraisal| choice.spin == Spin::Full && choice.lines > 0;
        let is_same_piece = played.piece.kind() == better.piece.kind();
        let is_burn = (1..4).contains(&played.lines) && played.spin == Spin::None;
        let loses_slot = had_slot && !has_slot && !spins(played);
        let findings = [
            (has_more_holes && covers_well(before, played), Self::CoversWell),
            (has_more_holes && new_holes > 0, Self::LeavesHoles(new_holes)),
            (loses_slot && (could_have_slot || spins(better)), Self::SpoilsSlot),
            (had_slot && is_same_piece && spins(better) && !spins(played), Self::WastesT),
            (is_same_piece && better.lines >= 4 && played.lines < 4, Self::WastesI),
            (
                shape::spare_pits(left)
                    > shape::spare_pits(could_leave).max(shape::spare_pits(before)),
                Self::MakesPit,
            ),
            (
                shape::burden(left) > shape::burden(could_leave).max(shape::burden(before))
                    && left.holes() == before.holes()
                    && !has_slot,
                Self::BuriesHole,
            ),
            (left.height() >= could_leave.height().max(before.height()) + 2, Self::BuildsHigh),
            (could_leave.height() == 0, Self::MissesPerfectClear),
            (could_have_slot && !has_slot, Self::MissesSetUp),
            (has_more_holes && !has_slot, Self::LeavesHoleShut),
            (
                matches!(style, BotStyle::Attack | BotStyle::Tetris)
                    && is_burn
                    && better.lines == 0,
                Self::Burns,
            ),
            (better.lines > played.lines, Self::MissesClear),
            (shape::roughness(left) > shape::roughness(could_leave) + 1, Self::Roughens),
        ];
        findings.into_iter().find(|finding| finding.0).map_or(Self::SuitsQueueLess, |found| found.1)
    }

    /// The worst verdict that it can support, however much the search dislikes the placement.
    pub(super) fn worst_verdict(self) -> Verdict {
        match self {
            Self::TopsOut | Self::RisksTopOut | Self::CoversWell | Self::LeavesHoles(2..) => {
                Verdict::Blunder
            }
            Self::MissesFinish
            | Self::LeavesHoles(_)
            | Self::SpoilsSlot
            | Self::WastesT
            | Self::WastesI
            | Self::MakesPit
            | Self::BuriesHole
            | Self::MissesCancel
            | Self::CoversGarbage
            | Self::MissesDig
            | Self::BreaksChain
            | Self::BuildsHigh => Verdict::Mistake,
            _ => Verdict::Inaccuracy,
        }
    }
}

fn covers_well(before: &Field, played: &Appraisal) -> bool {
    let well = before.well();
    let covered = shape::covered(before, played.piece.cells());
    let shut = covered.iter().filter(|cell| cell.x == well.column as i8).count();
    well.ready_rows >= WELL_ROWS
        && shut >= WELL_ROWS.into()
        && played.field.holes() > before.holes()
}

/// Plain words, in at most 44 characters.
impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const COUNTS: [&str; 8] = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];
        f.pad(match *self {
            Self::TopsOut => "tops out",
            Self::RisksTopOut => "risks topping out",
            Self::MissesFinish => "misses the clear that ends the game",
            Self::CoversWell => "covers the well",
            Self::LeavesHoles(..2) => "leaves a hole",
            Self::LeavesHoles(holes) => {
                let word = COUNTS.get(usize::from(holes) - 2).map(|word| word.to_string());
                return f.pad(&format!("leaves {} holes", word.unwrap_or(holes.to_string())));
            }
            Self::SpoilsSlot => "spoils the T-spin slot",
            Self::WastesT => "spends the T with a T-spin waiting",
            Self::WastesI => "spends the I with a tetris waiting",
            Self::MakesPit => "makes a second gap that only an I fills",
            Self::BuriesHole => "buries a hole deeper",
            Self::BuildsHigh => "builds higher than it needs to",
            Self::MissesCancel => "takes garbage that it could have cancelled",
            Self::HoldsOffGarbage => "burns rows to put off garbage it could take",
            Self::CoversGarbage => "covers the hole in the garbage",
            Self::MissesDig => "builds up when it could dig",
            Self::BreaksChain => "throws away a back-to-back chain",
            Self::MissesPerfectClear => "misses a perfect clear",
            Self::MissesSetUp => "passes up a T-spin set-up",
            Self::LeavesHoleShut => "misses a chance to mend a hole",
            Self::Burns => "spends rows that a tetris could use",
            Self::MissesClear => "misses a clear",
            Self::Roughens => "leaves a rougher surface",
            Self::SuitsQueueLess => "leaves worse places for the next pieces",
            Self::PaidOff => "a set-up that paid off",
            Self::KnownOpener => "builds a known opener",
            Self::SetsUpSpin => "sets up a T-spin for the next pieces",
        })
    }
}
