//! The figures that players compare matches by, as TETR.IO, TetraStats and MinoMuncher define them.

use crate::analysis::RoundFigures;

/// One of those figures.
pub struct MatchFigure {
    pub name: &'static str,
    /// Its name in JSON.
    pub key: &'static str,
    /// What it is, and what to do about it.
    pub about: &'static str,
    pub decimals: usize,
    /// `None` where there is nothing to divide by.
    pub of: fn(&RoundFigures) -> Option<f64>,
}

impl MatchFigure {
    /// Its value as it is shown.
    pub fn text(&self, figures: &RoundFigures) -> String {
        (self.of)(figures).map_or("-".into(), |value| format!("{value:.*}", self.decimals))
    }
}

fn ratio(amount: u32, per: u32) -> Option<f64> {
    (per > 0).then(|| f64::from(amount) / f64::from(per))
}

pub const MATCH_FIGURES: [MatchFigure; 11] = [
    MatchFigure {
        name: "APM",
        key: "apm",
        about: "Attack a minute: your speed times what each piece sends.",
        decimals: 1,
        of: |it| Some(it.attack_per_minute()),
    },
    MatchFigure {
        name: "APP",
        key: "app",
        about: "Attack a piece. More T-spins and tetrises, and fewer plain clears, raise it.",
        decimals: 2,
        of: |it| ratio(it.attack, it.pieces),
    },
    MatchFigure {
        name: "VS",
        key: "vs",
        about: "Rows sent and dug in 100 seconds: attack and defence in one figure.",
        decimals: 1,
        of: |it| Some(it.versus_score()),
    },
    MatchFigure {
        name: "PPS",
        key: "pps",
        about: "Pieces a second. Plan the next piece while this one falls.",
        decimals: 2,
        of: |it| Some(it.pieces_per_second()),
    },
    MatchFigure {
        name: "Dug a piece",
        key: "downstack_per_piece",
        about: "Rows of garbage cleared a piece (DS/P). Keep the next hole uncovered to raise it.",
        decimals: 2,
        of: |it| ratio(it.dug, it.pieces),
    },
    MatchFigure {
        name: "Garbage use",
        key: "garbage_efficiency",
        about: "Garbage efficiency, 2 × APP × DS/P: high if you attack while you dig.",
        decimals: 2,
        of: |it| Some(2.0 * ratio(it.attack, it.pieces)? * ratio(it.dug, it.pieces)?),
    },
    MatchFigure {
        name: "Upstack APL",
        key: "upstack_apl",
        about: "Attack for each row of your own that you clear. Under 1 means many plain clears.",
        decimals: 2,
        of: |it| ratio(it.attack - it.digging_attack, it.lines.saturating_sub(it.dug)),
    },
    MatchFigure {
        name: "Downstack APL",
        key: "downstack_apl",
        about: "Attack for each row of garbage that you clear. Dig with tetrises and combos.",
        decimals: 2,
        of: |it| ratio(it.digging_attack, it.dug),
    },
    MatchFigure {
        name: "T-spins %",
        key: "t_efficiency",
        about: "T efficiency: the Ts that made a T-spin. Build the slot before the T comes.",
        decimals: 0,
        of: |it| ratio(100 * it.t_spins, it.t_pieces),
    },
    MatchFigure {
        name: "Tetrises %",
        key: "i_efficiency",
        about: "I efficiency: the Is that made a tetris. Keep a well open, and hold an I for it.",
        decimals: 0,
        of: |it| ratio(100 * it.tetrises, it.i_pieces),
    },
    MatchFigure {
        name: "Cancelled %",
        key: "cancelled",
        about: "The garbage that you cancelled. Keep an attack ready while your stack is high.",
        decimals: 0,
        of: |it| ratio(100 * it.cancelled, it.received),
    },
];
