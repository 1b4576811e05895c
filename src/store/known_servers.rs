//! The servers that the player has joined, each with the key that it had.

use serde::{Deserialize, Serialize};

use super::{Store, StoreError, file};
use crate::text::ron::{self, Document, Version};
use crate::text::{Label, is_same_name};

const FILE: &str = "servers.ron";
const MAX_BYTES: usize = 1 << 20;
const MOST_KEPT: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KnownServer {
    pub address: Label,
    pub fingerprint: Label,
}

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

    /// Forgets the server at `address` and, with a fingerprint, puts it first again.
    pub fn set_known_server(
        &self,
        address: &str,
        fingerprint: Option<Label>,
    ) -> Result<(), StoreError> {
        let (path, _lock) = self.lock(FILE)?;
        let old = self.known_servers()?;
        let first = fingerprint
            .map(|fingerprint| KnownServer { address: Label::lossy(address), fingerprint });
        let others = old.iter().filter(|server| !is_same_name(&server.address, address)).cloned();
        let servers: Vec<_> = first.into_iter().chain(others).take(MOST_KEPT).collect();
        if servers == old {
            return Ok(());
        }
        file::write(&path, &ron::write(&ServersFile { servers, ..ServersFile::default() }, 2))
    }
}
