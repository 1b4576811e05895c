//! The `ron` crate, with the options that all our files use.

use ron::error::SpannedResult;
use ron::extensions::Extensions;
use ron::{Deserializer, Error, Options};
use serde::de::DeserializeOwned;

/// An error of the `ron` crate, and how many bytes it had read by then.
pub struct Refusal {
    pub error: Error,
    pub offset: usize,
}

impl Refusal {
    pub fn wants_name(&self) -> bool {
        matches!(self.error, Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_))
    }
}

/// An optional value is written bare, without `Some(..)`.
pub fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// A reader that stands at the value of `text`, past any comments and `#![..]` attributes.
pub fn deserializer(text: &str) -> SpannedResult<Deserializer<'_>> {
    Deserializer::from_str_with_options(text, &options())
}

/// Reads `text` as it is spelled.
pub fn read_exactly<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    let mut reader =
        deserializer(text).map_err(|error| Refusal { error: error.code, offset: 0 })?;
    let value = T::deserialize(&mut reader).and_then(|value| reader.end().map(|()| value));
    value.map_err(|error| Refusal { error, offset: text.len() - reader.remainder().len() })
}
