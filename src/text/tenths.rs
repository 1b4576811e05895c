//! Numbers with one decimal, which files write as `5.5` and the program keeps as integers.

use std::fmt;

use serde::de::{self, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A time in tenths of a frame. It is written in frames, without a point if it is whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tenths(pub u32);

impl Tenths {
    pub const ZERO: Self = Self(0);
    pub const IN_A_FRAME: u8 = 10;

    pub const fn frames(frames: u32) -> Self {
        Self(frames.saturating_mul(Self::IN_A_FRAME as u32))
    }

    /// The whole frames, and the tenths left over.
    pub fn split(self) -> (u32, u8) {
        let in_a_frame = u32::from(Self::IN_A_FRAME);
        (self.0 / in_a_frame, (self.0 % in_a_frame) as u8)
    }

    pub fn is_whole(self) -> bool {
        self.split().1 == 0
    }
}

impl fmt::Display for Tenths {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.split() {
            (frames, 0) => write!(f, "{frames}"),
            (frames, tenths) => write!(f, "{frames}.{tenths}"),
        }
    }
}

impl Serialize for Tenths {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.split() {
            (frames, 0) => to.serialize_u32(frames),
            _ => to.serialize_f64(f64::from(self.0) / 10.0),
        }
    }
}

impl<'de> Deserialize<'de> for Tenths {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(TenthsVisitor)
    }
}

/// Reads a number of frames, with or without a decimal.
struct TenthsVisitor;

impl Visitor<'_> for TenthsVisitor {
    type Value = Tenths;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number from 0 up with at most one decimal")
    }

    fn visit_u64<E: de::Error>(self, frames: u64) -> Result<Tenths, E> {
        let too_large = |_| E::invalid_value(de::Unexpected::Unsigned(frames), &"a smaller number");
        frames.try_into().map(Tenths::frames).map_err(too_large)
    }

    fn visit_f64<E: de::Error>(self, frames: f64) -> Result<Tenths, E> {
        // A script that adds up tenths writes 0.30000000000000004, and `ron` may read an `f32`.
        let tenths = (frames * 10.0).round();
        if frames >= 0.0 && (frames * 10.0 - tenths).abs() < 1e-4 {
            Ok(Tenths(tenths as u32))
        } else {
            Err(E::invalid_value(de::Unexpected::Float(frames), &self))
        }
    }
}
