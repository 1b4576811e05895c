//! Text that comes from outside or is stored: RON documents, names, colours and hashes.

mod colour;
pub mod edit;
mod fnv;
mod label;
pub mod ron;
mod tenths;

pub use colour::Rgb;
pub use fnv::Fnv;
pub use label::{Label, is_printable, is_same_name, printable};
pub use tenths::Tenths;

/// Stores a type as the string that its `Display` writes and its `FromStr` reads.
macro_rules! serde_as_string {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use serde_as_string;

/// The files of a folder in `config/`, each as its name and its text.
macro_rules! embed {
    ($folder:literal: $($name:literal),*) => {
        [$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/config/", $folder, "/", $name, ".ron")))),*]
    };
}
pub(crate) use embed;

/// For `skip_serializing_if`: a field at its default is left out of the file.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
