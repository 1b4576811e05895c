//! TGM3's grades: those of the mode's grading, moved by COOL, REGRET and the credit roll.

use crate::engine::Grade;
use crate::engine::rules::patch::{Missing, Patchable, patchable};

/// The roll points that raise the grade by one.
pub(crate) const ROLL_POINTS_FOR_A_GRADE: u32 = 100;

patchable! {
    /// Grading in which each COOL, and the points of the credit roll, raise the grade and each REGRET
    /// lowers it.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct SectionGrading / SectionGradingPatch {
        /// The grades that follow the last of `grading`.
        pub higher_grades: Vec<Grade>,
        /// Whether the grade is kept from the player until the game ends.
        pub is_hidden: bool,
        pub roll: Option<GradedRoll>,
    }
}

patchable! {
    /// A credit roll that earns points, and more of them if it is invisible.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct GradedRoll / GradedRollPatch {
        pub fading: RollPoints,
        pub invisible: RollPoints,
        /// The fewest COOLs, and the lowest hidden grade, that earn the invisible roll.
        pub cools: u32,
        pub hidden_grade: u32,
    }
}

patchable! {
    /// What a credit roll earns towards the grade.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct RollPoints / RollPointsPatch {
        /// For 1 to 4 rows.
        pub clears: [u32; 4],
        pub surviving: u32,
    }
}
