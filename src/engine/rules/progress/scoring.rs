use crate::engine::rules::patch::{Missing, Patchable, patchable};
use crate::engine::{Chains, Clear, FieldPath, Invalid, Spin};

const MAX_POINTS: u64 = 1_000_000;

patchable! {
    /// How points are earned.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub enum Scoring / ScoringPatch {
        None,
        /// Everything but the drops is multiplied by the level before the clear.
        Guideline {
            /// For 1 to 4 rows.
            clears: [u64; 4],
            /// For 0 to 2 rows.
            minis: [u64; 3],
            /// For 0 to 3 rows.
            spins: [u64; 4],
            back_to_back_percent: u64,
            combo: u64,
            /// Added for a perfect clear of 1 to 4 rows.
            perfect: [u64; 4],
            perfect_back_to_back_tetris: u64,
            /// For each row.
            soft_drop: u64,
            hard_drop: u64,
        },
        /// The first TGM's formula of level, soft drop, combo and bravo.
        Arcade,
        /// `clears` times one more than the level after the clear, and a point a row for the soft drop.
        Console {
            clears: [u64; 4],
            most: u64,
        },
        PerRow(value: u64),
    }
}

/// The score, and the chains that it depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scorer {
    pub score: u64,
    pub chains: Chains,
    /// The arcade's combo multiplier, less one.
    arcade_combo: u64,
}

impl Scorer {
    pub fn new(is_league: bool) -> Self {
        let chains = Chains { is_league, ..Chains::default() };
        Self { chains, ..Self::default() }
    }

    pub fn award_drop(&mut self, scoring: &Scoring, rows: u8, is_hard: bool) {
        if let Scoring::Guideline { soft_drop, hard_drop, .. } = scoring {
            let points = if is_hard { hard_drop } else { soft_drop };
            self.score = self.score.saturating_add(points * u64::from(rows));
        }
    }

    /// The NES adds drop points in binary to the last two digits, which it keeps in decimal code.
    pub fn award_nes_drop(&mut self, scoring: &Scoring, points: u32) {
        let Scoring::Console { most, .. } = *scoring else { return };
        let digits = self.score % 100;
        let sum = digits / 10 * 16 + digits % 10 + u64::from(points);
        let decoded = sum / 16 * 10 + sum % 16;
        let decoded = if decoded >= 100 { decoded / 10 * 10 } else { decoded };
        self.score = (self.score - digits).saturating_add(decoded).min(most);
    }

    pub fn award_lock(
        &mut self,
        scoring: &Scoring,
        clear: Clear,
        levels: [u32; 2],
        soft_credit: u32,
    ) {
        let [level_before, level_after] = levels.map(u64::from);
        let lines = u64::from(clear.lines);
        let soft_credit = u64::from(soft_credit);
        self.arcade_combo = if lines == 0 { 0 } else { self.arcade_combo + 2 * lines - 2 };
        let points = match scoring {
            Scoring::None => 0,
            Scoring::Guideline { .. } => {
                scoring.guideline_points(clear).saturating_mul(level_before.max(1))
            }
            Scoring::Arcade => {
                let bravo = if clear.perfect { 4 } else { 1 };
                let base = (level_before + lines).div_ceil(4) + soft_credit;
                base.saturating_mul(lines * (self.arcade_combo + 1) * bravo)
            }
            Scoring::Console { clears, most } => {
                let for_rows =
                    if lines > 0 { clears[clear.index()] * (level_after + 1) } else { 0 };
                (for_rows + soft_credit).min(most.saturating_sub(self.score))
            }
            Scoring::PerRow(points) => points * lines,
        };
        self.score = self.score.saturating_add(points);
    }
}

impl Scoring {
    pub fn is_guideline(&self) -> bool {
        matches!(self, Self::Guideline { .. })
    }

    fn guideline_points(&self, clear: Clear) -> u64 {
        let Self::Guideline {
            clears,
            minis,
            spins,
            back_to_back_percent,
            combo,
            perfect,
            perfect_back_to_back_tetris,
            ..
        } = self
        else {
            return 0;
        };
        let lines = usize::from(clear.lines);
        let plain = match clear.spin {
            Spin::Full => spins[lines.min(3)],
            Spin::Mini => minis[lines.min(2)],
            Spin::None if lines == 0 => 0,
            Spin::None => clears[clear.index()],
        };
        let chained = if clear.back_to_back { plain * back_to_back_percent / 100 } else { plain };
        let bonus = if !clear.perfect {
            0
        } else if clear.back_to_back && lines >= 4 {
            *perfect_back_to_back_tetris
        } else {
            perfect[clear.index()]
        };
        chained + combo * u64::from(clear.combo) + bonus
    }

    pub(crate) fn check(&self) -> Result<(), Invalid> {
        let check = |field: &str, all_points: &[u64]| {
            for &points in all_points {
                Invalid::unless_within("scoring", points, 0..=MAX_POINTS).at(field)?;
            }
            Ok(())
        };
        match self {
            Self::None | Self::Arcade => Ok(()),
            Self::Guideline {
                clears,
                minis,
                spins,
                back_to_back_percent,
                combo,
                perfect,
                perfect_back_to_back_tetris,
                soft_drop,
                hard_drop,
            } => {
                check("clears", clears)?;
                check("minis", minis)?;
                check("spins", spins)?;
                check("perfect", perfect)?;
                check("back_to_back_percent", &[*back_to_back_percent])?;
                check("combo", &[*combo])?;
                check("perfect_back_to_back_tetris", &[*perfect_back_to_back_tetris])?;
                check("soft_drop", &[*soft_drop])?;
                check("hard_drop", &[*hard_drop])
            }
            Self::Console { clears, .. } => check("clears", clears),
            Self::PerRow(points) => Invalid::unless_within("scoring", *points, 0..=MAX_POINTS),
        }
    }
}
