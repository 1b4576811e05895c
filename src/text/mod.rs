//! Text that comes from outside or is stored: RON documents, names, colours and hashes.

mod colour;
pub mod edit;
mod fnv;
mod label;
mod parse_error;
pub mod ron;
mod tenths;

pub use colour::Rgb;
pub use fnv::Fnv;
pub use label::{Label, is_printable, is_same_name, printable};
pub use parse_error::ParseError;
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

/// `text` without the byte order mark that Windows programs put at its start.
pub fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// Where `part`, a slice of `text`, begins in it.
fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The line of `text`, counted from 1, that holds the byte at `offset`.
fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// For `skip_serializing_if`: a field at its default is left out of the file.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
