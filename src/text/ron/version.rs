//! Format versions. Each kind of file has its own. A release reads every earlier version of it, and
//! writes only the latest.

use std::marker::PhantomData;

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::tokens::tokens;
use crate::text::offset_in;

/// A kind of file, or a part of one that is parsed alone.
pub trait Document: DeserializeOwned {
    /// The version of its format that this release writes. It rises only when a meaning changes.
    const LATEST_VERSION: u32 = 1;
}

/// The `version` field of a `D`. It reads any version that this release knows, and writes the latest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version<D>(PhantomData<fn() -> D>);

/// The version that a document names, and its offset, whether or not the rest of it can be read.
pub(super) fn named_in(document: &str) -> Option<(usize, u64)> {
    let is_version = |field: &str| field.eq_ignore_ascii_case("version");
    let tokens = tokens(document);
    let name = tokens.iter().position(|token| token.field.is_none() && is_version(token.text))?;
    let number = tokens.get(name + 2)?.text;
    Some((offset_in(document, number), ron::from_str(number).ok()?))
}

impl<D> Default for Version<D> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<D: Document> Serialize for Version<D> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        D::LATEST_VERSION.serialize(serializer)
    }
}

impl<'de, D: Document> Deserialize<'de> for Version<D> {
    fn deserialize<R: Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
        let number = u32::deserialize(deserializer)?;
        if (1..=D::LATEST_VERSION).contains(&number) {
            Ok(Self::default())
        } else {
            Err(de::Error::custom("there is no such format version"))
        }
    }
}
