//! What a game came to, in TETR.IO's terms.

use std::iter::Sum;

use serde::{Deserialize, Serialize};

use super::refusal::refusal;
use crate::engine::{Clear, Spin};
use crate::text::ParseError;

/// The counts by which an imported game is checked.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct Totals {
    #[serde(rename = "piecesplaced")]
    pub pieces: u32,
    pub lines: u32,
    pub clears: Clears,
    #[serde(default)]
    pub score: u64,
    #[serde(default)]
    pub garbage: Garbage,
}

/// Rows of garbage, in and out.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Garbage {
    /// Before cancelling, and after.
    pub attack: f64,
    pub sent: f64,
    pub received: f64,
    pub cleared: f64,
}

macro_rules! clears {
    ($($name:ident: $pattern:pat,)*) => {
        /// How often each kind of clear came, under TETR.IO's names.
        #[derive(Clone, Copy, Default, Serialize, Deserialize)]
        #[serde(default)]
        pub struct Clears {
            $($name: u32,)*
        }

        impl Sum for Clears {
            fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
                all.fold(Self::default(), |sum, more| Self { $($name: sum.$name + more.$name,)* })
            }
        }

        impl Clears {
            pub(super) fn count(&mut self, clear: Clear) {
                $(self.$name += u32::from(matches!((clear.spin, clear.lines, clear.perfect), $pattern));)*
            }

            fn named(&self) -> Vec<(&'static str, u64)> {
                vec![$((stringify!($name), self.$name.into()),)*]
            }
        }
    };
}

clears! {
    singles: (Spin::None, 1, _),
    doubles: (Spin::None, 2, _),
    triples: (Spin::None, 3, _),
    quads: (Spin::None, 4, _),
    realtspins: (Spin::Full, 0, _),
    tspinsingles: (Spin::Full, 1, _),
    tspindoubles: (Spin::Full, 2, _),
    tspintriples: (Spin::Full, 3, _),
    minitspins: (Spin::Mini, 0, _),
    minitspinsingles: (Spin::Mini, 1, _),
    minitspindoubles: (Spin::Mini, 2, _),
    minitspintriples: (Spin::Mini, 3, _),
    minitspinquads: (Spin::Mini, 4, _),
    allclear: (_, _, true),
}

impl Totals {
    /// Only Blitz is scored as TETR.IO scores it, and only a match has garbage.
    pub(super) fn check(
        &self,
        recorded: &Self,
        with_score: bool,
        with_garbage: bool,
    ) -> Result<(), ParseError> {
        let figures = |totals: &Self| {
            let Garbage { attack, sent, received, cleared } = totals.garbage;
            let garbage = [
                ("attack", attack),
                ("garbage sent", sent),
                ("garbage received", received),
                ("garbage cleared", cleared),
            ];
            let garbage = garbage.map(|(name, rows)| (name, rows as u64));
            [("pieces", totals.pieces.into()), ("lines", totals.lines.into())]
                .into_iter()
                .chain(totals.clears.named())
                .chain(with_score.then_some(("score", totals.score)))
                .chain(garbage.into_iter().filter(move |_| with_garbage))
        };
        match figures(self).zip(figures(recorded)).find(|(played, recorded)| played != recorded) {
            Some(((name, played), (_, recorded))) => Err(refusal(format_args!(
                "the totals disagree on {name}: the file records {recorded}, but its keys give {played}"
            ))),
            None => Ok(()),
        }
    }
}
