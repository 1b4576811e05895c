//! The servers that the player has joined, each with the key that it had.

use serde::{Deserialize, Serialize};

use super::{Fingerprint, Store, StoreError, file};
use crate::text::ron::{self, Document, Version};
use crate::text::{Label, is_default, is_same_name};

const FILE: &str = "servers.ron";
const MAX_BYTES: usize = 1 << 20;
const MAX_SERVERS: usize = 1000;

/// A server that the player has joined.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnownServer {
    pub address: Label,
    /// Of its host key.
    pub fingerprint: Fingerprint,
    /// The name that the player has chosen for this server, in place of their usual one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<Label>,
}

/// The contents of `servers.ron`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ServersFile {
    version: Version<Self>,
    servers: Vec<KnownServer>,
}

impl Document for ServersFile {}

impl Store {
    /// The latest first.
    pub fn known_servers(&self) -> Result<Vec<KnownServer>, StoreError> {
        let file = self
            .existing(FILE)
            .map(|path| file::read(&path, MAX_BYTES, ron::parse_typed::<ServersFile>));
        Ok(file.transpose()?.unwrap_or_default().servers)
    }

    /// Puts `server` first, in place of what was known about its address.
    pub fn remember_server(&self, server: KnownServer) -> Result<(), StoreError> {
        self.change_servers(|servers| {
            servers.retain(|known| !is_same_name(&known.address, &server.address));
            servers.insert(0, server);
            servers.truncate(MAX_SERVERS);
        })
    }

    pub fn forget_server(&self, address: &str) -> Result<(), StoreError> {
        self.change_servers(|servers| {
            servers.retain(|known| !is_same_name(&known.address, address));
        })
    }

    fn change_servers(&self, change: impl FnOnce(&mut Vec<KnownServer>)) -> Result<(), StoreError> {
        let (path, _lock) = self.lock(FILE)?;
        let stored = self.known_servers()?;
        let mut servers = stored.clone();
        change(&mut servers);
        if servers == stored {
            return Ok(());
        }
        file::write(&path, &ron::write(&ServersFile { servers, ..ServersFile::default() }, 2))
    }
}
