//! The native client's side of SSH: its key, logging in, and carrying a [`Link`]'s messages.

mod dial;
mod hosting;

use std::sync::Arc;
use std::task::Waker;

use anyhow::{Context, Result, bail};
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey, PublicKey};
use russh::{Channel, ChannelMsg, client};
use tokio::sync::mpsc::{self, UnboundedReceiver};

pub use self::dial::{Connection, dial};
pub use self::hosting::host;
use super::{Address, FarEnd, Lines, Link, ToClient, ToServer, encode};
use crate::store::{Store, StoreError};
use crate::text::ParseError;
use crate::text::{Label, is_same_name};

/// What the native client asks a server for, in place of a shell.
pub const SUBSYSTEM: &str = "wallkick";
const CLIENT_KEY: &str = "client_key";

pub fn fresh_key() -> PrivateKey {
    Ed25519Keypair::random(&mut rand::rng()).into()
}

/// The key in the file `name`, which is made if there is none.
pub fn stored_key(store: &Store, name: &str) -> Result<PrivateKey, StoreError> {
    let make =
        || fresh_key().to_openssh(LineEnding::LF).expect("a new key can be written").to_string();
    store.secret(name, make, |text| match PrivateKey::from_openssh(text.trim().replace('\r', "")) {
        Ok(key) if !key.is_encrypted() => Ok(key),
        Ok(_) => {
            Err(ParseError::new(None, "this key has a passphrase, which nobody is here to type"))
        }
        Err(error) => {
            Err(ParseError::new(None, format_args!("this is not an OpenSSH private key ({error})")))
        }
    })
}

/// As `ssh` prints it: `SHA256:` and 43 characters.
pub fn fingerprint(key: &PublicKey) -> Label {
    Label::lossy(&key.fingerprint(HashAlg::Sha256).to_string())
}

/// Joins the server at `address`. Its key is trusted the first time, and must then stay the same.
pub fn join(store: Store, address: Address, name: Label, waker: Waker) -> Link {
    on_own_thread(waker, async move |far_end, outgoing| {
        let (key, label) = (stored_key(&store, CLIENT_KEY)?, address.to_string());
        let known = store.known_servers()?.into_iter().find(|it| is_same_name(&it.address, &label));
        let connection = dial(&address, &name, key, known.map(|known| known.fingerprint)).await?;
        store.set_known_server(&label, Some(connection.fingerprint.clone()))?;
        carry(connection.open_session().await?, far_end, outgoing).await
    })
}

/// A link whose messages `run` carries. If that fails, the link ends with the cause.
fn on_own_thread(
    waker: Waker,
    run: impl AsyncFnOnce(&FarEnd, UnboundedReceiver<ToServer>) -> Result<()> + Send + 'static,
) -> Link {
    let (sender, outgoing) = mpsc::unbounded_channel();
    let (link, far_end) = Link::new(move |message| _ = sender.send(message), waker);
    std::thread::spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let result =
            runtime.map_err(Into::into).and_then(|it| it.block_on(run(&far_end, outgoing)));
        if let Err(error) = result {
            far_end.deliver(Arc::new(ToClient::Failed(format!("{error:#}"))));
        }
    });
    link
}

/// Carries messages both ways, until either side says goodbye.
pub async fn carry(
    channel: Channel<client::Msg>,
    far_end: &FarEnd,
    mut outgoing: UnboundedReceiver<ToServer>,
) -> Result<()> {
    const NOT_WALLKICK: &str = "That is an SSH server, but not one of Wallkick.";
    channel.request_subsystem(true, SUBSYSTEM).await.context(NOT_WALLKICK)?;
    let (mut reader, writer) = channel.split();
    let send = async {
        let mut messages = Vec::new();
        while outgoing.recv_many(&mut messages, 64).await > 0 {
            let mut bytes = Vec::new();
            messages.drain(..).for_each(|message| encode(&message, &mut bytes));
            // What the server said last is still to be read.
            let _ = writer.data_bytes(bytes).await;
        }
        let _ = writer.eof().await;
        // The goodbye is on its way once the server closes the channel, which ends the reading.
        tokio::time::sleep(dial::PATIENCE).await;
    };
    let receive = async {
        let (mut lines, mut is_read) = (Lines::from_server(), true);
        while let Some(message) = reader.wait().await.filter(|_| is_read) {
            match message {
                ChannelMsg::Data { data } => lines
                    .feed(&data, |message| is_read &= far_end.deliver(Arc::new(message)))
                    .map_err(|cause| {
                        anyhow::anyhow!("From the server, {cause}. Upgrade your client.")
                    })?,
                ChannelMsg::Failure => bail!(NOT_WALLKICK),
                _ => {}
            }
        }
        Ok(())
    };
    tokio::select! {
        () = send => Ok(()),
        result = receive => result,
    }
}
