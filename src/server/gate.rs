//! Counting connections, and turning away those past a limit.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::sync::{Notify, Semaphore};

use super::limits::Limits;
use super::login::ID;

/// When the server is full, a connection that has not logged in after this long gives way to a new one.
const SLOW_LOGIN: Duration = Duration::from_secs(2);
/// Telling a connection why takes a socket for a moment, so only this many are told at once.
const MAX_TURNED_AWAY: usize = 64;

/// The count of a server's connections.
pub struct Gate {
    entries: Arc<Mutex<Entries>>,
    refusals: Arc<Semaphore>,
}

/// Oldest first.
type Entries = BTreeMap<u64, Entry>;

/// A connection, as the gate counts it.
struct Entry {
    network: IpAddr,
    came_at: Instant,
    /// How to end it. `None` once it has logged in, or has been told to give way.
    eviction: Option<Arc<Notify>>,
}

/// A connection's place, which is free again when this is dropped.
pub struct Ticket {
    number: u64,
    entries: Arc<Mutex<Entries>>,
    eviction: Arc<Notify>,
}

impl Default for Gate {
    fn default() -> Self {
        Self { entries: Arc::default(), refusals: Arc::new(Semaphore::new(MAX_TURNED_AWAY)) }
    }
}

impl Gate {
    pub fn admit(&self, address: IpAddr, limits: &Limits) -> Result<Ticket, String> {
        let mut entries = lock(&self.entries);
        let address = address.to_canonical();
        let network = network_of(address);
        let is_this_machine = address == Ipv4Addr::LOCALHOST || address == Ipv6Addr::LOCALHOST;
        let max = limits.connections_per_address;
        if !is_this_machine && entries.values().filter(|it| it.network == network).count() >= max {
            return Err(format!("This server takes at most {max} connections from one address."));
        }
        let number = entries.last_key_value().map_or(0, |(last, _)| last + 1);
        if entries.len() >= limits.connections {
            let mut slow = entries.values_mut().filter(|it| it.came_at.elapsed() >= SLOW_LOGIN);
            let Some(eviction) = slow.find_map(|entry| entry.eviction.take()) else {
                let max = limits.connections;
                return Err(format!("This server is full, with {max} connections. Try later."));
            };
            eviction.notify_one();
        }
        let eviction = Arc::new(Notify::new());
        entries.insert(
            number,
            Entry { network, came_at: Instant::now(), eviction: Some(Arc::clone(&eviction)) },
        );
        Ok(Ticket { number, entries: Arc::clone(&self.entries), eviction })
    }

    /// SSH allows a reason to be given before any key is exchanged, and clients print it.
    pub fn turn_away(
        &self,
        mut socket: TcpStream,
        why: String,
    ) -> impl Future<Output = ()> + use<> {
        let permit = Arc::clone(&self.refusals).try_acquire_owned();
        async move {
            let Ok(_permit) = permit else { return };
            let tell = async {
                socket
                    .write_all(&[ID.as_bytes(), b"\r\n", &disconnect_packet(&why)].concat())
                    .await?;
                // To close with the client's greeting unread would reset the line, and lose the reason.
                tokio::io::copy(&mut socket, &mut tokio::io::sink()).await
            };
            let _ = tokio::time::timeout(Duration::from_secs(1), tell).await;
        }
    }
}

impl Ticket {
    /// Ends once the connection is to give way.
    pub async fn evicted(&self) {
        self.eviction.notified().await;
    }

    pub fn log_in(&self) {
        if let Some(entry) = lock(&self.entries).get_mut(&self.number) {
            entry.eviction = None;
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        lock(&self.entries).remove(&self.number);
    }
}

fn lock(entries: &Mutex<Entries>) -> MutexGuard<'_, Entries> {
    entries.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One household has a whole /64 of IPv6.
fn network_of(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V4(_) => address,
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
    }
}

/// `SSH_MSG_DISCONNECT` for too many connections, framed as in RFC 4253, section 6.
fn disconnect_packet(why: &str) -> Vec<u8> {
    let number = |value: usize| (value as u32).to_be_bytes();
    let payload = [&[1][..], &number(12), &number(why.len()), why.as_bytes(), &number(0)].concat();
    let padding = 4 + (payload.len() + 9).next_multiple_of(8) - (payload.len() + 9);
    [&number(1 + payload.len() + padding)[..], &[padding as u8], &payload, &vec![0; padding]]
        .concat()
}
