//! Format versions. Each kind of file has its own, and is written in the lowest that holds it.

use std::marker::PhantomData;

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A kind of file, or a part of one that is parsed alone.
pub trait Document: DeserializeOwned {
    /// The newest version of its format that this release reads.
    const LATEST_VERSION: u32 = 1;
}

/// The `version` field of a `D`. Only the versions that this release knows will parse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version<D>(u32, PhantomData<fn() -> D>);

impl<D: Document> Version<D> {
    pub fn new(number: u32) -> Self {
        debug_assert!((1..=D::LATEST_VERSION).contains(&number));
        Self(number, PhantomData)
    }

    pub fn number(&self) -> u32 {
        self.0
    }
}

/// A file that names no version is of the first.
impl<D> Default for Version<D> {
    fn default() -> Self {
        Self(1, PhantomData)
    }
}

impl<D> Serialize for Version<D> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de, D: Document> Deserialize<'de> for Version<D> {
    fn deserialize<R: Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
        let number = u32::deserialize(deserializer)?;
        let is_known = (1..=D::LATEST_VERSION).contains(&number);
        is_known
            .then(|| Self::new(number))
            .ok_or_else(|| de::Error::custom("there is no such format version"))
    }
}
