use std::fmt;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use serde::de::{self, IntoDeserializer, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::engine::{FieldPath, Invalid};

const MAX_STEPS: usize = 1000;

/// A value that changes in steps, such as a delay that shortens with the level.
///
/// It is written `[(from, value), ...]`, or as a plain number if it never changes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Steps<T>(Vec<(u32, T)>);

impl<T: Copy> Steps<T> {
    pub fn constant(value: T) -> Self {
        Self(vec![(0, value)])
    }

    /// A step for each of `keys`.
    pub fn each(keys: RangeInclusive<u32>, value: impl Fn(u32) -> T) -> Self {
        assert!(!keys.is_empty());
        Self(keys.map(|key| (key, value(key))).collect())
    }

    /// The value of the last step at or below `key`. The first step also serves the keys before it.
    pub fn at(&self, key: u32) -> T {
        self.0[self.index_at(key)].1
    }

    /// How many steps come before the one that serves `key`.
    pub fn index_at(&self, key: u32) -> usize {
        self.0.partition_point(|&(from, _)| from <= key).saturating_sub(1)
    }

    pub fn values(&self) -> impl Iterator<Item = T> {
        self.0.iter().map(|&(_, value)| value)
    }

    /// Where the first step after `key` begins.
    pub fn next_after(&self, key: u32) -> Option<u32> {
        self.0.iter().map(|&(from, _)| from).find(|&from| from > key)
    }

    /// Checks that the `number` of every step lies in `range`.
    pub(crate) fn check(
        &self,
        field: &'static str,
        number: impl Fn(T) -> u32,
        range: RangeInclusive<u32>,
    ) -> Result<(), Invalid> {
        for (index, value) in self.values().enumerate() {
            Invalid::unless_within(field, number(value), range.clone()).at(index)?;
        }
        Ok(())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Steps<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(StepsVisitor(PhantomData))
    }
}

/// Reads either form of [`Steps`]: a plain number, or a list.
struct StepsVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for StepsVisitor<T> {
    type Value = Steps<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a whole number from 0 up, or a list of (from, value) steps")
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Steps<T>, E> {
        let too_large = |_: E| E::invalid_value(Unexpected::Unsigned(number), &"a smaller number");
        let value = T::deserialize(number.into_deserializer()).map_err(too_large)?;
        Ok(Steps(vec![(0, value)]))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Steps<T>, A::Error> {
        let mut steps: Vec<(u32, T)> = Vec::new();
        while let Some(step) = list.next_element::<(u32, T)>()? {
            if steps.last().is_some_and(|last| last.0 >= step.0) {
                return Err(de::Error::custom("each step must begin later than the one before"));
            }
            steps.push(step);
            if steps.len() > MAX_STEPS {
                break;
            }
        }
        if steps.is_empty() || steps.len() > MAX_STEPS {
            return Err(de::Error::custom(format_args!("a list has 1 to {MAX_STEPS} steps")));
        }
        Ok(Steps(steps))
    }
}
