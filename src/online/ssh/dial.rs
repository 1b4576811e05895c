//! Connecting to a server and logging in, with a cause for each way in which that fails.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use russh::Channel;
use russh::client::{self, DisconnectReason, Handle};
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use tokio::net::TcpStream;

use super::keys::fingerprint;
use crate::online::Address;
use crate::store::Fingerprint;
use crate::text::Label;

pub(super) const PATIENCE: Duration = Duration::from_secs(20);
/// A server that misses three of these in a row is given up.
const KEEPALIVE: Duration = Duration::from_secs(5);

/// A connection that has logged in. It lasts as long as this or one of its channels.
pub struct Connection {
    handle: Handle<Trust>,
    /// Of the server's key.
    pub fingerprint: Fingerprint,
}

impl Connection {
    pub async fn open_session(&self) -> Result<Channel<client::Msg>> {
        self.handle.channel_open_session().await.context("The server did not let the session begin")
    }
}

/// `expected` is the fingerprint that the server's key must have, if it is known.
pub async fn dial(
    address: &Address,
    name: &str,
    key: PrivateKey,
    expected: Option<Fingerprint>,
) -> Result<Connection> {
    let trust = Trust { expected, seen: Arc::default(), refusal: Arc::default() };
    let result = tokio::time::timeout(PATIENCE, log_in(address, name, key, trust.clone())).await;
    match (result, &trust.expected, trust.seen.get(), trust.refusal.get()) {
        (_, Some(expected), Some(seen), _) if expected != seen => bail!(
            "The host key of {address} has changed, so this may be another machine in its place. It was \
             {expected}, and is now {seen}. If its host confirms the new one, forget the server in the \
             Join menu or delete it from servers.ron."
        ),
        (Ok(Ok(handle)), _, Some(seen), _) => Ok(Connection { handle, fingerprint: seen.clone() }),
        (_, _, _, Some(refusal)) => bail!("{address} refused: {refusal}"),
        (Ok(Err(error)), ..) => Err(error),
        _ => Err(anyhow!("{address} did not answer in {} seconds.", PATIENCE.as_secs())),
    }
}

async fn log_in(
    address: &Address,
    name: &str,
    key: PrivateKey,
    trust: Trust,
) -> Result<Handle<Trust>> {
    let socket = TcpStream::connect((&*address.host, address.port)).await;
    let socket = socket.with_context(|| format!("Cannot reach {address}"))?;
    socket.set_nodelay(true)?;
    let mut config = client::Config::default();
    config.keepalive_interval = Some(KEEPALIVE);
    let failed = || format!("Cannot log in to {address}");
    let mut handle =
        client::connect_stream(Arc::new(config), socket, trust).await.with_context(failed)?;
    let public = key.public_key().to_openssh()?;
    let key = PrivateKeyWithHashAlg::new(Arc::new(key), None);
    let answer = handle.authenticate_publickey(name, key).await.with_context(failed)?;
    ensure!(
        answer.success(),
        "{address} admits only listed keys. Ask its host to add yours: {public}"
    );
    Ok(handle)
}

/// Checks the server's key, and keeps what the server has said for after the connection has failed.
#[derive(Clone)]
struct Trust {
    expected: Option<Fingerprint>,
    seen: Arc<OnceLock<Fingerprint>>,
    refusal: Arc<OnceLock<Label>>,
}

impl client::Handler for Trust {
    type Error = russh::Error;

    async fn check_server_key(
        &mut self,
        key: &PublicKeyOrCertificate,
    ) -> Result<bool, Self::Error> {
        let seen = self.seen.get_or_init(|| fingerprint(&key.public_key()));
        Ok(self.expected.as_ref().is_none_or(|expected| expected == seen))
    }

    async fn disconnected(
        &mut self,
        reason: DisconnectReason<Self::Error>,
    ) -> Result<(), Self::Error> {
        match reason {
            DisconnectReason::ReceivedDisconnect(info) => {
                _ = self.refusal.set(Label::lossy(&info.message))
            }
            DisconnectReason::Error(error) => return Err(error),
        }
        Ok(())
    }
}
