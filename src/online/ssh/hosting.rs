//! Hosting from the menu: starting `wallkick serve`, and joining it.
//!
//! The server is a process of its own, so that nothing that a visitor does can touch the host's game.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::task::Waker;

use anyhow::{Context, Result, anyhow};

use super::carry::{carry, on_own_thread};
use super::dial::dial;
use super::keys::{CLIENT_KEY, fresh_key, stored_key};
use crate::online::{Address, Invitation, Link, Naming, ToClient};
use crate::store::Store;

/// Held while a server runs, so that to host again at once waits for the last one to stop.
static SERVER: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());

/// The server stops when the link ends. Only if it `is_open` can other machines reach it.
pub fn host(store: Store, is_open: bool, naming: Naming, waker: Waker) -> Link {
    on_own_thread(waker, async move |far_end, outgoing| {
        let key = stored_key(&store, CLIENT_KEY, fresh_key)?;
        let _only_one = SERVER.lock().await;
        let mut server = start(&store, is_open).context("Cannot start the server")?;
        let result = async {
            let invitation = read_invitation(&mut server)?;
            let here = Address { host: "127.0.0.1".into(), port: invitation.address.port };
            let expected = Some(invitation.fingerprint.clone());
            let connection = dial(&here, naming.name(), key, expected).await?;
            far_end.deliver(Arc::new(ToClient::Hosting(invitation)));
            carry(connection.open_session().await?, far_end, outgoing).await
        };
        let result = result.await;
        // This closes its standard input first, which tells it to stop.
        server.wait()?;
        result
    })
}

fn start(store: &Store, is_open: bool) -> std::io::Result<Child> {
    let mut command = Command::new(std::env::current_exe()?);
    let listen = if is_open { "0.0.0.0" } else { "127.0.0.1" };
    command.args(["serve", "--for-menu", "--listen", listen]);
    command.envs(store.root().map(|root| ("WALLKICK_HOME", root)));
    // In a group of its own, it gets none of the signals that are meant for the host's game.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
}

fn read_invitation(server: &mut Child) -> Result<Invitation> {
    const CLOSED: &str = "The server's output is closed";
    let stdout = server.stdout.take().context(CLOSED)?;
    let mut stderr = server.stderr.take().context(CLOSED)?;
    let mut line = String::new();
    if BufReader::new(stdout).read_line(&mut line)? > 0 {
        return Ok(serde_json::from_str(&line)?);
    }
    stderr.read_to_string(&mut line)?;
    Err(anyhow!("Cannot start the server: {}", line.trim().trim_start_matches("wallkick: ")))
}
