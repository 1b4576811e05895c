//! A player's handling, as replays and configs give it.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::refusal::refuse_any;
use crate::engine;
use crate::text::{ParseError, Tenths};

const INSTANT_SOFT_DROP: f64 = 41.0;

/// A player's handling, with times in frames.
#[derive(Clone, Copy, Deserialize)]
pub struct Handling {
    #[serde(deserialize_with = "number")]
    pub das: f64,
    #[serde(deserialize_with = "number")]
    pub arr: f64,
    #[serde(default, deserialize_with = "number")]
    pub dcd: f64,
    #[serde(deserialize_with = "number")]
    pub sdf: f64,
    #[serde(default)]
    pub safelock: bool,
    #[serde(default)]
    pub cancel: bool,
    #[serde(default)]
    pub may20g: bool,
    pub irs: Option<Buffering>,
    pub ihs: Option<Buffering>,
}

/// When a turn or a hold that was pressed early applies to the next piece.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Buffering {
    Off,
    Tap,
    Hold,
}

impl Handling {
    pub fn check(&self) -> Result<(), ParseError> {
        let is_in_range = [self.das, self.arr, self.dcd].iter().all(|t| (0.0..=20.0).contains(t))
            && (1.0..=INSTANT_SOFT_DROP).contains(&self.sdf);
        refuse_any(&[(!is_in_range, "handling outside TETR.IO's ranges")])
    }

    /// Whether a turn that is held as a piece spawns turns it.
    pub fn has_held_irs(&self) -> bool {
        self.irs == Some(Buffering::Hold)
    }

    pub fn has_held_ihs(&self) -> bool {
        self.ihs == Some(Buffering::Hold)
    }

    pub fn has_instant_soft_drop(&self) -> bool {
        self.sdf == INSTANT_SOFT_DROP
    }

    /// The nearest that our engine has.
    pub fn nearest(&self) -> engine::Handling {
        engine::Handling {
            das: tenths(self.das.max(1.0)),
            arr: tenths(self.arr.min(10.0)),
            das_cut: tenths(self.dcd),
            soft_drop: if self.has_instant_soft_drop() { 0 } else { self.sdf.round() as u8 },
            cancel_das: self.cancel,
        }
    }

    /// Repeats are made one at a time, so the replay has no cut delay and no instant ARR.
    pub fn in_replay(&self) -> engine::Handling {
        let nearest = self.nearest();
        engine::Handling { arr: nearest.arr.max(Tenths(1)), das_cut: Tenths::ZERO, ..nearest }
    }
}

fn tenths(frames: f64) -> Tenths {
    Tenths((frames * 10.0).round() as u32)
}

/// A number as TETR.IO may write it: plain, in quotes, or as `false` for 0 and `true` for 1.
pub fn as_number(value: &Value) -> Option<f64> {
    match value {
        Value::Bool(is_on) => Some(u8::from(*is_on).into()),
        Value::String(text) => text.trim().parse().ok(),
        _ => value.as_f64(),
    }
}

/// Reads a field with [`as_number`].
pub fn number<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    as_number(&Value::deserialize(from)?).ok_or_else(|| D::Error::custom("expected a number"))
}
