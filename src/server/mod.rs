//! The SSH server: who may enter, its limits, and an `App` for each visitor.
//!
//! | Runs on | Part |
//! |---|---|
//! | a task for each connection | `gate` counts it, `login` lets it in, and `session` carries its bytes |
//! | one thread | `hub`, with the lobby and every room |
//! | one thread | `archive`, with the high scores and the latest matches |
//! | a thread for each `ssh` visitor | `visitor`, with their `App` |
//!
//! They meet only through channels, and neither the hub nor the archive ever waits for a client.

mod allowed;
mod archive;
mod gate;
mod hub;
mod limits;
mod log;
mod login;
mod names;
mod session;
mod visitor;

use std::fs::File;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use russh::keys::PrivateKey;
use tokio::net::TcpListener;
use tokio::sync::{mpsc, oneshot, watch};

pub use self::allowed::AllowedKeys;
use self::gate::Gate;
use self::hub::Hub;
pub use self::limits::Limits;
pub use self::log::Log;
use self::names::Register;
use crate::online::{Address, Invitation, ThinkingBudget, ssh};
use crate::store::{Disk, Problems, Store};

const STOPPING: &str = "The server is shutting down.";
/// The wait after a connection could not be accepted, as when no file can be opened.
const ACCEPT_AGAIN: Duration = Duration::from_millis(50);

pub struct Options {
    pub listen: SocketAddr,
    /// Without a list, anyone may enter.
    pub allowed: Option<AllowedKeys>,
    pub limits: Limits,
    pub log: Log,
}

/// A server that is listening, and has yet to accept anyone.
pub struct Server {
    listener: std::net::TcpListener,
    key: PrivateKey,
    shared: Shared,
    hub_stopped: oneshot::Receiver<()>,
    stop: watch::Sender<bool>,
    _lock: File,
}

/// What every connection uses.
struct Shared {
    allowed: Option<AllowedKeys>,
    limits: Limits,
    log: Log,
    hub: Hub,
    names: Register,
    disk: Arc<Disk>,
    budget: ThinkingBudget,
    visitors: AtomicUsize,
    is_stopping: watch::Receiver<bool>,
}

impl Server {
    /// Its files are in the folder `server` of `home`, and it offers the modes of `home`.
    pub fn bind(home: &Store, Options { listen, allowed, limits, log }: Options) -> Result<Self> {
        let store = home.folder("server")?;
        let lock = store.lock_for_serving()?;
        let key = ssh::stored_key(&store, "host_key")?;
        let listener = std::net::TcpListener::bind(listen)
            .with_context(|| format!("cannot listen on {listen}"))?;
        listener.set_nonblocking(true)?;
        let mut problems = Problems::new();
        let modes = home.catalog(&mut problems).modes().to_vec();
        problems.iter().for_each(|problem| log.line(problem));

        let budget = ThinkingBudget::new(limits.thinking);
        let (hub, hub_stopped) = Hub::start(
            modes,
            archive::Archive::at(&store, log.clone())?,
            budget.clone(),
            log.clone(),
        );
        let root = store.root().context("there is no home directory; set WALLKICK_HOME")?;
        let disk = Disk::open(root, limits.disk_for_each, limits.disk_in_all);
        let (stop, is_stopping) = watch::channel(false);
        let names = Register::open(store, log.clone());
        let shared = Shared {
            allowed,
            limits,
            log,
            hub,
            names,
            disk,
            budget,
            visitors: 0.into(),
            is_stopping,
        };
        Ok(Self { listener, key, shared, hub_stopped, stop, _lock: lock })
    }

    pub fn address(&self) -> std::io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    pub fn invitation(&self) -> std::io::Result<Invitation> {
        let listen = self.address()?;
        let host = if listen.ip().is_unspecified() { address_on_the_network()? } else { None };
        Ok(Invitation {
            address: Address { host: host.unwrap_or(listen.ip()).to_string(), port: listen.port() },
            is_open: !listen.ip().is_loopback(),
            fingerprint: ssh::fingerprint(self.key.public_key()),
        })
    }

    /// Serves until `until`. It then tells everyone, and returns once all is saved.
    pub async fn run(self, until: impl Future<Output = ()>) -> Result<()> {
        let listener = TcpListener::from_std(self.listener)?;
        let config = Arc::new(login::config(self.key, self.shared.allowed.is_some()));
        let (shared, gate) = (Arc::new(self.shared), Gate::default());
        // Each connection holds a sender, so the channel closes when the last has ended.
        let (is_connected, mut all_ended) = mpsc::channel::<()>(1);
        let accept = async {
            loop {
                let Ok((socket, peer)) = listener.accept().await else {
                    tokio::time::sleep(ACCEPT_AGAIN).await;
                    continue;
                };
                let ticket = gate.admit(peer.ip(), &shared.limits);
                let (config, shared, is_connected) =
                    (Arc::clone(&config), Arc::clone(&shared), is_connected.clone());
                match ticket {
                    Ok(ticket) => tokio::spawn(async move {
                        session::run(socket, peer, ticket, config, shared).await;
                        drop(is_connected);
                    }),
                    Err(why) => tokio::spawn(gate.turn_away(socket, why)),
                };
            }
        };
        let mut hub_stopped = self.hub_stopped;
        let has_hub = tokio::select! {
            () = until => true,
            () = accept => true,
            _ = &mut hub_stopped => false,
        };
        drop((listener, is_connected));
        shared.log.line("shutting down");
        // The lobby closes first, or whoever was disconnected last would win their match.
        shared.hub.close_lobby();
        self.stop.send_replace(true);
        all_ended.recv().await;
        shared.hub.stop();
        ensure!(
            has_hub && hub_stopped.await.is_ok(),
            "the server was stopped by an internal error"
        );
        Ok(())
    }
}

/// The address that friends nearby are likeliest to reach.
fn address_on_the_network() -> std::io::Result<Option<IpAddr>> {
    let interfaces = if_addrs::get_if_addrs()?.into_iter().filter(|it| it.ip().is_ipv4());
    Ok(interfaces.min_by_key(|it| (it.is_loopback(), !it.is_oper_up(), it.index)).map(|it| it.ip()))
}
