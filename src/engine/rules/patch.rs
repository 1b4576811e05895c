//! Rules that a file gives in part, such as `versus: (wins: 7)`, and their completion from a base.

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::engine::{Frames, Queue, Spawn, Stack, Steps};

/// The name of a field that neither a patch nor its base gives.
pub struct Missing(pub &'static str);

/// A rule, or a field of one.
pub trait Patchable: Clone {
    /// The form in a file, in which fields may be left out.
    type Patch: Clone + Debug + Eq + Serialize + DeserializeOwned;

    /// The patch that gives every field.
    fn to_patch(&self) -> Self::Patch;

    fn patched(base: Option<&Self>, patch: Self::Patch) -> Result<Self, Missing>;
}

/// Types without named fields, which a file replaces whole.
macro_rules! replaced_whole {
    ($($type:ty $(where $item:ident)?),* $(,)?) => {$(
        impl$(<$item: Clone + Debug + Eq + Serialize + DeserializeOwned>)? Patchable for $type {
            type Patch = Self;

            fn to_patch(&self) -> Self {
                self.clone()
            }

            fn patched(_: Option<&Self>, patch: Self) -> Result<Self, Missing> {
                Ok(patch)
            }
        }
    )*};
}

replaced_whole! {
    bool, u8, u32, u64, (u32, u32), [T; 2] where T, [T; 3] where T, [T; 4] where T,
    Vec<T> where T, Steps<T> where T, Frames, Queue, Stack,
}

impl<T: Patchable> Patchable for Option<T> {
    type Patch = Option<T::Patch>;

    fn to_patch(&self) -> Self::Patch {
        self.as_ref().map(T::to_patch)
    }

    fn patched(base: Option<&Self>, patch: Self::Patch) -> Result<Self, Missing> {
        patch.map(|patch| T::patched(base.and_then(Option::as_ref), patch)).transpose()
    }
}

/// The fields of a [`Spawn`] that a file gives.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SpawnPatch {
    x: Option<i8>,
    y: Option<i8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    step_down: Option<bool>,
}

// Not made by `patchable!`, because a `step_down` of false is never written, and the keys of score
// tables are hashes of what is written.
impl Patchable for Spawn {
    type Patch = SpawnPatch;

    fn to_patch(&self) -> SpawnPatch {
        SpawnPatch { x: Some(self.x), y: Some(self.y), step_down: self.step_down.then_some(true) }
    }

    fn patched(base: Option<&Self>, patch: SpawnPatch) -> Result<Self, Missing> {
        // A spawn that gives both coordinates is whole, and takes nothing from the base.
        let is_in_full = patch.x.is_some() && patch.y.is_some();
        let base = if is_in_full { None } else { base };
        Ok(Self {
            x: patch.x.or(base.map(|base| base.x)).ok_or(Missing("x"))?,
            y: patch.y.or(base.map(|base| base.y)).ok_or(Missing("y"))?,
            step_down: patch.step_down.unwrap_or(base.is_some_and(|base| base.step_down)),
        })
    }
}

/// Defines a struct or an enum together with its patch, whose name follows the `/`.
///
/// A field that a file leaves out is the base's, if the base is of the same variant. A field with
/// `= default` is optional: a file that gives all the other fields gets that default, so a rule
/// that is written out in full means the same on any base.
macro_rules! patchable {
    (
        $(#[$meta:meta])* pub struct $name:ident / $patch:ident {
            $($(#[$field_meta:meta])* $vis:vis $field:ident: $type:ty $(= $default:expr)?,)*
        }
    ) => {
        $(#[$meta])*
        pub struct $name { $($(#[$field_meta])* $vis $field: $type,)* }

        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $patch {$(
            #[serde(default, skip_serializing_if = "Option::is_none", with = "crate::engine::rules::patch")]
            $field: Option<<$type as Patchable>::Patch>,
        )*}

        impl Patchable for $name {
            type Patch = $patch;

            fn to_patch(&self) -> $patch {
                $patch { $($field: Some(self.$field.to_patch()),)* }
            }

            fn patched(base: Option<&Self>, $patch { $($field,)* }: $patch) -> Result<Self, Missing> {
                patchable!(@complete $($field, base.map(|base| &base.$field), [$($default)?];)*);
                Ok(Self { $($field,)* })
            }
        }
    };
    (
        $(#[$meta:meta])* pub enum $name:ident / $patch:ident {$(
            $(#[$variant_meta:meta])* $variant:ident $(($value:ident: $value_type:ty))? $({
                $($(#[$field_meta:meta])* $field:ident: $type:ty $(= $default:expr)?,)*
            })?,
        )*}
    ) => {
        $(#[$meta])*
        pub enum $name {$(
            $(#[$variant_meta])* $variant $(($value_type))? $({ $($(#[$field_meta])* $field: $type,)* })?,
        )*}

        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub enum $patch {$(
            $variant $(($value_type))? $({$(
                #[serde(default, skip_serializing_if = "Option::is_none", with = "crate::engine::rules::patch")]
                $field: Option<<$type as Patchable>::Patch>,
            )*})?,
        )*}

        impl Patchable for $name {
            type Patch = $patch;

            fn to_patch(&self) -> $patch {
                match self {$(
                    Self::$variant $(($value))? $({ $($field,)* })? => $patch::$variant
                        $(($value.to_patch()))? $({ $($field: Some($field.to_patch()),)* })?,
                )*}
            }

            fn patched(base: Option<&Self>, patch: $patch) -> Result<Self, Missing> {
                Ok(match patch {$(
                    $patch::$variant $(($value))? $({ $($field,)* })? => {
                        $(patchable!(@complete $(
                            $field,
                            match base { Some(Self::$variant { $field, .. }) => Some($field), _ => None },
                            [$($default)?];
                        )*);)?
                        Self::$variant $(($value))? $({ $($field,)* })?
                    }
                )*})
            }
        }
    };
    // Turns each variable `$field` from what the file gave into the field's value.
    (@complete $($field:ident, $inherited:expr, [$($default:expr)?];)*) => {
        let is_in_full = ![$($field.is_some() || !stringify!($($default)?).is_empty()),*].contains(&false);
        $(let $field = match $field {
            Some(given) => Patchable::patched($inherited, given)?,
            None => $inherited.filter(|_| !is_in_full).cloned()$(.or(Some($default)))?
                .ok_or(Missing(stringify!($field)))?,
        };)*
    };
}

pub(crate) use {patchable, replaced_whole};

/// Reads a field that is given, which is written bare. Left to `Option`, `scoring: None` would mean
/// "not given".
pub fn deserialize<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}

pub fn serialize<T: Serialize, S: Serializer>(field: &Option<T>, to: S) -> Result<S::Ok, S::Error> {
    match field {
        Some(given) => given.serialize(to),
        None => to.serialize_none(),
    }
}
