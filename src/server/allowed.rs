//! The list of keys that `--allow` names, in the form of OpenSSH's `authorized_keys`.

use std::path::Path;
use std::str::FromStr;

use russh::keys::ssh_key::public::KeyData;
use russh::keys::{Certificate, PublicKey};

use crate::store::{StoreError, read_key_list};
use crate::text::{ParseError, without_bom};

/// These options limit what a key may do, and here no key may do any of it.
const HARMLESS: [&str; 19] = [
    "agent-forwarding",
    "command",
    "environment",
    "no-agent-forwarding",
    "no-port-forwarding",
    "no-pty",
    "no-touch-required",
    "no-user-rc",
    "no-verify-required",
    "no-x11-forwarding",
    "permitlisten",
    "permitopen",
    "port-forwarding",
    "pty",
    "restrict",
    "touch-required",
    "tunnel",
    "user-rc",
    "x11-forwarding",
];

/// The keys that may enter a server.
pub struct AllowedKeys(Vec<KeyData>);

impl AllowedKeys {
    pub fn read(path: &Path) -> Result<Self, StoreError> {
        read_key_list(path, str::parse)
    }

    pub fn contains(&self, key: &PublicKey) -> bool {
        self.0.contains(key.key_data())
    }
}

impl FromStr for AllowedKeys {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut keys = Vec::new();
        for (number, line) in (1..).zip(without_bom(text).lines().map(str::trim)) {
            if !line.is_empty() && !line.starts_with('#') {
                keys.push(key_of(line).map_err(|cause| ParseError::new(Some(number), cause))?);
            }
        }
        if keys.is_empty() {
            return Err(ParseError::new(None, "it lists no key, so nobody could enter"));
        }
        Ok(Self(keys))
    }
}

/// A line is options, if it has any, and then what a `.pub` file holds.
fn key_of(line: &str) -> Result<KeyData, String> {
    if let Some(key) = leading_key(line) {
        return Ok(key);
    }
    let (options, rest) = split_options(line)?;
    let key = leading_key(rest).ok_or("this is not a public key, as a .pub file has it")?;
    // To ignore any other option could let in someone whom the line keeps out.
    for option in options {
        let name = option.split('=').next().unwrap_or_default().to_lowercase();
        if !name.is_empty() && !HARMLESS.contains(&&*name) {
            return Err(format!("the option `{name}` is not supported"));
        }
    }
    Ok(key)
}

/// The key that `text` begins with, or that the certificate there is for.
fn leading_key(text: &str) -> Option<KeyData> {
    let mut words = text.split_whitespace();
    let kind = words.next()?;
    // sshd also takes the names of RSA's signatures for the name of the key.
    let kind = if kind.starts_with("rsa-sha2-") { "ssh-rsa" } else { kind };
    let key = format!("{kind} {}", words.next()?);
    let plain = PublicKey::from_openssh(&key).map(|key| key.key_data().clone());
    Certificate::from_openssh(&key).map(|it| it.public_key().clone()).or(plain).ok()
}

/// Options are separated by commas, and end at a space. Within double quotes neither counts, and
/// `\"` is a quote.
fn split_options(line: &str) -> Result<(Vec<&str>, &str), &'static str> {
    let mut options = Vec::new();
    let mut start = 0;
    let mut is_quoted = false;
    for (at, c) in line.char_indices() {
        match c {
            '"' if !line[..at].ends_with('\\') => is_quoted = !is_quoted,
            ',' | ' ' | '\t' if !is_quoted => {
                options.push(&line[start..at]);
                start = at + 1;
                if c != ',' {
                    return Ok((options, &line[start..]));
                }
            }
            _ => {}
        }
    }
    if is_quoted { Err("a quote in the options is never closed") } else { Ok((options, "")) }
}
