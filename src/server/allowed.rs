//! The list of keys that `--allow` names.

use std::path::Path;
use std::str::FromStr;

use russh::keys::PublicKey;
use russh::keys::ssh_key::authorized_keys::ConfigOpts;

use crate::store::{StoreError, file};
use crate::text::ParseError;

const MAX_BYTES: usize = 4 << 20;
/// Ignoring one of these would let in someone whom the line keeps out. The other options limit
/// what a key may do, and here no key may do any of it.
const UNSUPPORTED: [&str; 4] = ["cert-authority", "expiry-time", "from", "verify-required"];

pub struct AllowedKeys(Vec<PublicKey>);

impl AllowedKeys {
    pub fn read(path: &Path) -> Result<Self, StoreError> {
        file::read(path, MAX_BYTES, str::parse)
    }

    pub fn contains(&self, key: &PublicKey) -> bool {
        self.0.iter().any(|allowed| allowed.key_data() == key.key_data())
    }
}

/// The form of OpenSSH's `authorized_keys`.
impl FromStr for AllowedKeys {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..);
        let lines = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
        let keys = lines.map(|(line, number)| {
            key_of(line).map_err(|cause| ParseError::new(Some(number), cause))
        });
        let keys: Vec<_> = keys.collect::<Result<_, _>>()?;
        if keys.is_empty() {
            return Err(ParseError::new(None, "it lists no key, so nobody could enter"));
        }
        Ok(Self(keys))
    }
}

/// A line is options, if it has any, and then what a `.pub` file holds.
fn key_of(line: &str) -> Result<PublicKey, String> {
    let words: Vec<_> = line.split_whitespace().collect();
    let key_at = |start: usize| Some((start, words.get(start..start + 2)?.join(" ").parse().ok()?));
    let found = (0..words.len()).find_map(key_at);
    let (start, key) = found.ok_or("this is not a public key, as a .pub file has it")?;
    let options = ConfigOpts::new(words[..start].join(" "))
        .map_err(|_| "the options before the key cannot be read")?;
    let name = |option: &str| option.split('=').next().unwrap_or_default().to_lowercase();
    match options.iter().map(name).find(|name| UNSUPPORTED.contains(&&**name)) {
        Some(name) => Err(format!("the option `{name}` is not supported")),
        None => Ok(key),
    }
}
