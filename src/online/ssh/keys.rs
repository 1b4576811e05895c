//! The private keys of a client and of a server, and the fingerprints of public ones.

use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey, PublicKey};

use crate::store::{Fingerprint, Store, StoreError};
use crate::text::{Label, ParseError};

/// The file that holds the native client's key.
pub(super) const CLIENT_KEY: &str = "client_key";

pub fn fresh_key() -> PrivateKey {
    Ed25519Keypair::random(&mut rand::rng()).into()
}

/// The key in the file `name`. If there is none yet, `make` gives it.
pub fn stored_key(
    store: &Store,
    name: &str,
    make: fn() -> PrivateKey,
) -> Result<PrivateKey, StoreError> {
    let write = || make().to_openssh(LineEnding::LF).expect("a new key can be written").to_string();
    store.secret(name, write, |text| {
        let cause = match PrivateKey::from_openssh(text.trim().replace('\r', "")) {
            Ok(key) if !key.is_encrypted() => return Ok(key),
            Ok(_) => "this key has a passphrase, which nobody is here to type".into(),
            Err(error) => format!("this is not an OpenSSH private key ({error})"),
        };
        Err(ParseError::new(None, cause))
    })
}

pub fn fingerprint(key: &PublicKey) -> Fingerprint {
    Fingerprint(Label::lossy(&key.fingerprint(HashAlg::Sha256).to_string()))
}
