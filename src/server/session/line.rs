//! What both kinds of session do with their line: name its caller, pace its input, and write to it.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use russh::ChannelWriteHalf;
use russh::keys::PublicKey;
use russh::server::Msg;
use tokio::time::sleep;

use crate::online::{Allowance, ssh};
use crate::server::hub::Presence;
use crate::server::names::{Applicant, Named};
use crate::server::shared::Shared;

/// How long a goodbye may take to be sent.
pub const GOODBYE_TIME: Duration = Duration::from_millis(1500);

/// Someone who has logged in.
pub struct Caller {
    pub user: String,
    /// `None` for a guest.
    pub key: Option<PublicKey>,
    pub peer: SocketAddr,
    /// The address that they have reached.
    pub own_address: Option<SocketAddr>,
}

impl Caller {
    /// Gives them their name, and their place in the lobby. `client` is for the log.
    pub async fn enter(
        self,
        client: &str,
        is_program: bool,
        shared: &Shared,
    ) -> Option<(Named, Presence)> {
        let key = self.key.as_ref().map(ssh::fingerprint);
        let user = self.user.split('+').next().unwrap_or_default().to_owned();
        let applicant = Applicant { user, key: key.clone(), is_program };
        let names = Arc::clone(&shared.names);
        let named = tokio::task::spawn_blocking(move || names.name_for(&applicant)).await.ok()?;
        let identity = key.as_ref().map_or("no key".into(), ToString::to_string);
        let Named { name, .. } = &named;
        shared.log.line(format_args!("{name} came with {client} from {} ({identity})", self.peer));
        let presence = shared.hub.arrive(name.clone(), key);
        Some((named, presence))
    }
}

/// Returns false if the client has gone or stalled. A write to a dead line would never end by itself.
pub async fn write(writer: &ChannelWriteHalf<Msg>, bytes: Vec<u8>, shared: &Shared) -> bool {
    let server_has_stopped = async {
        shared.stopping().await;
        sleep(GOODBYE_TIME).await;
    };
    tokio::select! {
        biased;
        result = writer.data_bytes(bytes) => result.is_ok(),
        () = sleep(shared.limits.stalled) => false,
        () = server_has_stopped => false,
    }
}

/// Spends `cost`, and waits until the allowance covers it.
pub async fn pace(allowance: &mut Allowance, cost: usize) {
    let wait = allowance.spend(cost, Instant::now());
    if !wait.is_zero() {
        sleep(wait).await;
    }
}
