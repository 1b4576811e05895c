//! The numbers of handling: how they are shown, stepped and typed in.

use std::ops::RangeInclusive;

use crate::engine::{Frames, Handling};
use crate::text::{Tenths, is_printable};
use crate::ui::widgets::{TextField, next_choice};

const TENTHS_A_SECOND: u32 = Tenths::frames(Frames::SECOND.0).0;
/// The factors that are stepped through. Instant follows the last.
const SOFT_DROPS: [u8; 11] = [1, 2, 4, 6, 8, 10, 15, 20, 30, 40, 60];
const INSTANT: u8 = 0;
const MAX_CHARS: usize = 8;

/// A field of [`Handling`] that holds a number.
#[derive(Clone, Copy)]
pub enum Number {
    Das,
    Arr,
    DasCut,
    SoftDrop,
}

impl Number {
    /// As it would be typed.
    pub fn text(self, mut handling: Handling) -> String {
        let factor = handling.soft_drop;
        self.time(&mut handling).map_or(factor.to_string(), |(time, _)| time.to_string())
    }

    pub fn step(self, handling: &mut Handling, by: i32) {
        if let Some((time, range)) = self.time(handling) {
            *time = Tenths(time.0.saturating_add_signed(by)).clamp(*range.start(), *range.end());
            return;
        }
        let mut factors = [&SOFT_DROPS[..], &[handling.soft_drop, INSTANT]].concat();
        factors.sort_by_key(|&factor| (factor == INSTANT, factor));
        factors.dedup();
        handling.soft_drop = next_choice(&factors, &handling.soft_drop, by);
    }

    /// `handling` with this number as typed, or what may be typed.
    pub fn typed(self, mut handling: Handling, text: &str) -> Result<Handling, String> {
        let text = text.to_lowercase();
        if let Some((time, range)) = self.time(&mut handling) {
            let low = range.start();
            let high = range.end();
            *time = read_time(&text).filter(|time| range.contains(time)).ok_or(format!(
                "Type frames from {low} to {high}, such as 5.5, or milliseconds, such as 92 ms."
            ))?;
        } else {
            let factor = text.trim_end_matches(['x', '×']).parse().ok();
            let factor = factor.or(["inf", "infinite", "infinity", "instant", "∞"]
                .contains(&&*text)
                .then_some(INSTANT));
            let highest = Handling::SOFT_DROP.end();
            handling.soft_drop = factor
                .filter(|&factor| u32::from(factor) <= *highest)
                .ok_or(format!("Type a whole number from 1 to {highest}, or inf for instant."))?;
        }
        Ok(handling)
    }

    fn time(self, handling: &mut Handling) -> Option<(&mut Tenths, RangeInclusive<Tenths>)> {
        match self {
            Self::Das => Some((&mut handling.das, Handling::DAS)),
            Self::Arr => Some((&mut handling.arr, Handling::ARR)),
            Self::DasCut => Some((&mut handling.das_cut, Handling::DAS_CUT)),
            Self::SoftDrop => None,
        }
    }
}

/// The letters that move through a menu are in no number, so they go on doing that.
pub fn field(text: &str) -> TextField {
    TextField::new(text, MAX_CHARS)
        .only(|character| is_printable(character) && !"hjklq".contains(character))
}

pub fn with_milliseconds(time: Tenths) -> String {
    format!("{time} ({} ms)", (time.0 * 1000 + TENTHS_A_SECOND / 2) / TENTHS_A_SECOND)
}

/// Frames or milliseconds, to the nearest tenth of a frame.
fn read_time(text: &str) -> Option<Tenths> {
    let (number, tenths_each) = match text.strip_suffix("ms") {
        Some(number) => (number, f64::from(TENTHS_A_SECOND) / 1000.0),
        None => (text, Tenths::IN_A_FRAME.into()),
    };
    let number: f64 = number.trim().replace(',', ".").parse().ok()?;
    (number >= 0.0).then(|| Tenths((number * tenths_each).round() as u32))
}
