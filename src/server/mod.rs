//! The SSH server: who may enter, its limits, and an `App` for each visitor.
//!
//! | Runs on | Part |
//! |---|---|
//! | a task for each connection | `gate` counts it, `login` lets it in, and `session` carries its bytes |
//! | one thread | `hub`, with the lobby and every room |
//! | one thread | `archive`, with the high scores, the latest matches, the ratings and the kept rooms |
//! | a thread for each match | its journal |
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
mod shared;
mod thinking;
mod visitor;

use std::fs::File;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use russh::keys::{Algorithm, EcdsaCurve, PrivateKey};
use tokio::net::TcpListener;
use tokio::sync::{mpsc, oneshot, watch};

pub use self::allowed::AllowedKeys;
pub use self::archive::{Answer, Archive, Task, read_ratings};
use self::gate::Gate;
use self::hub::Hub;
pub use self::limits::Limits;
pub use self::log::Log;
pub use self::names::{Applicant, Register};
use self::shared::{STOPPING, Shared};
pub use self::thinking::VisitorsShare;
use crate::online::{Address, Invitation, Lobby, ThinkingBudget, ssh};
use crate::store::{Disk, Problems, Store};

/// The wait after a connection could not be accepted, as when no file can be opened.
const ACCEPT_AGAIN: Duration = Duration::from_millis(50);

/// How a server is to run.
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
    /// The first is the one that friends are told of.
    host_keys: Vec<PrivateKey>,
    shared: Shared,
    hub_stopped: oneshot::Receiver<()>,
    stop: watch::Sender<bool>,
    _lock: File,
}

impl Server {
    /// Its files are in the folder `server` of `home`, and it offers the modes of `home`.
    pub fn bind(home: &Store, Options { listen, allowed, limits, log }: Options) -> Result<Self> {
        let store = home.folder("server")?;
        let lock = store.lock_for_serving()?;
        let mut host_keys = vec![ssh::stored_key(&store, "host_key", ssh::fresh_key)?];
        // This one is only for clients without Ed25519, so the server can do without it.
        match ssh::stored_key(&store, "host_key_ecdsa", fresh_ecdsa_key) {
            Ok(key) => host_keys.push(key),
            Err(error) => log.line(error),
        }
        let listener = std::net::TcpListener::bind(listen)
            .with_context(|| format!("cannot listen on {listen}"))?;
        listener.set_nonblocking(true)?;
        let mut problems = Problems::new();
        let modes = home.catalog(&mut problems).modes().to_vec();
        for problem in problems {
            log.line(problem);
        }

        let budget = ThinkingBudget::new(limits.thinking);
        let names = Arc::new(Register::open(store.clone(), log.clone()));
        let mut archive = Archive::open(&store, Arc::clone(&names), log.clone())?;
        let (ratings, rooms) = std::mem::take(&mut archive.remembered);
        let lobby = Lobby::new(&modes, budget.clone(), rand::random(), Instant::now())
            .remembering(ratings, rooms);
        let (hub, hub_stopped) = Hub::start(lobby, archive, store.clone(), log.clone());
        let root = store.root().context("there is no home directory; set WALLKICK_HOME")?;
        let disk = Disk::open(root, limits.disk_for_each, limits.disk_in_all);
        let (stop, is_stopping) = watch::channel(false);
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
        Ok(Self { listener, host_keys, shared, hub_stopped, stop, _lock: lock })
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
            fingerprint: ssh::fingerprint(self.host_keys[0].public_key()),
        })
    }

    /// Serves until `until`. It then tells everyone, and returns once all is saved.
    pub async fn run(self, until: impl Future<Output = ()>) -> Result<()> {
        let listener = TcpListener::from_std(self.listener)?;
        let config = Arc::new(login::config(self.host_keys, self.shared.allowed.is_some()));
        let shared = Arc::new(self.shared);
        let gate = Gate::default();
        // Each connection holds a sender, so the channel closes when the last has ended.
        let (is_connected, mut all_ended) = mpsc::channel::<()>(1);
        let accept = async {
            loop {
                let Ok((socket, peer)) = listener.accept().await else {
                    tokio::time::sleep(ACCEPT_AGAIN).await;
                    continue;
                };
                let ticket = gate.admit(peer.ip(), &shared.limits);
                let config = Arc::clone(&config);
                let shared = Arc::clone(&shared);
                let is_connected = is_connected.clone();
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
        shared.hub.close_lobby(STOPPING);
        self.stop.send_replace(true);
        all_ended.recv().await;
        shared.names.save();
        shared.hub.stop();
        ensure!(
            has_hub && hub_stopped.await.is_ok(),
            "the server was stopped by an internal error"
        );
        Ok(())
    }
}

fn fresh_ecdsa_key() -> PrivateKey {
    let algorithm = Algorithm::Ecdsa { curve: EcdsaCurve::NistP256 };
    PrivateKey::random(&mut rand::rng(), algorithm).expect("russh is built with ECDSA")
}

/// The address that friends nearby are likeliest to reach.
fn address_on_the_network() -> std::io::Result<Option<IpAddr>> {
    let interfaces = if_addrs::get_if_addrs()?.into_iter().filter(|it| it.ip().is_ipv4());
    Ok(interfaces.min_by_key(|it| (it.is_loopback(), !it.is_oper_up(), it.index)).map(|it| it.ip()))
}
