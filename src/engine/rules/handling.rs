use std::fmt;
use std::ops::RangeInclusive;

use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::engine::Invalid;
use crate::text::{Tenths, is_default};

/// How held keys repeat, in the modes that leave this to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Handling {
    /// Delayed auto-shift: the wait before a held direction repeats.
    pub das: Tenths,
    /// Auto-repeat rate: the wait between repeats. Zero goes to the wall at once.
    pub arr: Tenths,
    /// A pause in auto-shift after a spawn or a turn.
    pub das_cut: Tenths,
    /// How many times faster than gravity a soft drop falls. Zero is instant, and may be written `inf`.
    #[serde(deserialize_with = "read_soft_drop")]
    pub soft_drop: u8,
    /// Whether letting go of one direction makes the other charge again from zero.
    #[serde(skip_serializing_if = "is_default")]
    pub cancel_das: bool,
}

impl Handling {
    pub const DAS: RangeInclusive<Tenths> = Tenths::frames(1)..=Tenths::frames(30);
    pub const ARR: RangeInclusive<Tenths> = Tenths::ZERO..=Tenths::frames(10);
    pub const DAS_CUT: RangeInclusive<Tenths> = Tenths::ZERO..=Tenths::frames(20);
    pub const SOFT_DROP: RangeInclusive<u32> = 0..=60;

    pub fn check(&self) -> Result<(), Invalid> {
        Invalid::unless_within("das", self.das, Self::DAS)?;
        Invalid::unless_within("arr", self.arr, Self::ARR)?;
        Invalid::unless_within("das_cut", self.das_cut, Self::DAS_CUT)?;
        Invalid::unless_within("soft_drop", self.soft_drop.into(), Self::SOFT_DROP)
    }
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            das: Tenths::frames(10),
            arr: Tenths::frames(2),
            das_cut: Tenths::ZERO,
            soft_drop: 20,
            cancel_das: false,
        }
    }
}

fn read_soft_drop<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u8, D::Error> {
    deserializer.deserialize_any(SoftDropVisitor)
}

/// Reads a factor, or the `inf` that other games use for an instant soft drop.
struct SoftDropVisitor;

impl Visitor<'_> for SoftDropVisitor {
    type Value = u8;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a whole number from 1 to {}, or `inf` or 0", Handling::SOFT_DROP.end())
    }

    fn visit_u64<E: de::Error>(self, factor: u64) -> Result<u8, E> {
        factor.try_into().map_err(|_| E::invalid_value(Unexpected::Unsigned(factor), &self))
    }

    fn visit_f64<E: de::Error>(self, factor: f64) -> Result<u8, E> {
        if factor == f64::INFINITY {
            Ok(0)
        } else {
            Err(E::invalid_value(Unexpected::Float(factor), &self))
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<u8, E> {
        if ["inf", "infinity", "∞"].iter().any(|name| name.eq_ignore_ascii_case(text)) {
            Ok(0)
        } else {
            Err(E::invalid_value(Unexpected::Str(text), &self))
        }
    }
}
