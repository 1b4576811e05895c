//! The native client's side of SSH: its key, logging in, and carrying a [`Link`]'s messages.

mod carry;
mod dial;
mod hosting;
mod keys;

use std::task::Waker;

pub use self::carry::SUBSYSTEM;
use self::carry::{carry, on_own_thread};
pub use self::dial::{Connection, dial};
pub use self::hosting::host;
use self::keys::CLIENT_KEY;
pub use self::keys::{fingerprint, fresh_key, stored_key};
use super::{Address, Link, Naming};
use crate::store::{KnownServer, Store};
use crate::text::{Label, is_same_name};

/// Joins the server at `address`. Its key is trusted the first time, and must then stay the same.
pub fn join(store: Store, address: Address, naming: Naming, waker: Waker) -> Link {
    let dial = move || line(store.clone(), address.clone(), naming.clone(), waker.clone());
    dial().redialled_by(dial)
}

fn line(store: Store, address: Address, naming: Naming, waker: Waker) -> Link {
    on_own_thread(waker, async move |far_end, outgoing| {
        let key = stored_key(&store, CLIENT_KEY, fresh_key)?;
        let label = Label::lossy(&address.to_string());
        let known = store.known_servers()?.into_iter().find(|it| is_same_name(&it.address, &label));
        let remembered = known.as_ref().and_then(|known| known.name.clone());
        let (name, to_remember) = match naming {
            Naming::Chosen(name) => (name.clone(), Some(name)),
            Naming::Usual(name) => (remembered.clone().unwrap_or(name), remembered),
            Naming::Bot(name) => (name, remembered),
        };
        let connection = dial(&address, &name, key, known.map(|known| known.fingerprint)).await?;
        let fingerprint = connection.fingerprint.clone();
        store.remember_server(KnownServer { address: label, fingerprint, name: to_remember })?;
        carry(connection.open_session().await?, far_end, outgoing).await
    })
}
