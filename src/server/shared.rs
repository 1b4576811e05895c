//! What all of a server's connections have in common.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use tokio::sync::watch;

use super::allowed::AllowedKeys;
use super::hub::Hub;
use super::limits::Limits;
use super::log::Log;
use super::names::Register;
use crate::online::ThinkingBudget;
use crate::store::Disk;

/// The last message to everyone, when the server stops.
pub const STOPPING: &str = "The server is shutting down.";

/// What every connection uses.
pub struct Shared {
    /// Without a list, anyone may enter.
    pub allowed: Option<AllowedKeys>,
    pub limits: Limits,
    pub log: Log,
    pub hub: Hub,
    pub names: Arc<Register>,
    pub disk: Arc<Disk>,
    pub budget: ThinkingBudget,
    /// How many are on with plain `ssh`.
    pub visitors: AtomicUsize,
    pub is_stopping: watch::Receiver<bool>,
}

impl Shared {
    /// Ends once the server is stopping.
    pub async fn stopping(&self) {
        let _ = self.is_stopping.clone().wait_for(|&is_stopping| is_stopping).await;
    }
}
