//! The real terminal: its modes, its input, its signals, and the only event loop.
//!
//! `driver` is that loop, and `local` links it to this process's terminal. On the way in, `events`
//! waits for input, `decoder` makes keys of it, and `desktop` adds the releases that are missing. On
//! the way out, `output` writes the picture. `raw_mode` sets and restores the terminal's `modes`.

mod capabilities;
mod decoder;
pub mod desktop;
pub mod driver;
mod events;
mod local;
mod modes;
mod output;
pub mod probe;
mod raw_mode;
mod scan_codes;

use std::io::{self, IsTerminal};
use std::panic::{self, AssertUnwindSafe};
use std::time::Instant;

use anyhow::{Result, ensure};

pub use self::capabilities::{capabilities, capabilities_from, variable};
pub use self::decoder::Decoder;
use self::events::EventQueue;
#[cfg(all(windows, feature = "online"))]
pub use self::events::stop_signal;
pub use self::modes::Modes;
use crate::store::Store;
use crate::ui::{App, Destination, Host};

/// Runs the interface until the player leaves it. Returns what they have yet to read.
pub fn run(store: Store, first: Destination) -> Result<Vec<String>> {
    let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    ensure!(is_terminal, "this needs a terminal; `wallkick --help` lists the commands that do not");
    let mut events = EventQueue::open()?;
    let size = local::size()?;
    let mut app =
        App::hosted(host(&store, &events), store, capabilities(), first, size, Instant::now())?;
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| local::run(&mut app, &mut events, size)));
    // Saving comes first: after a hang-up, anything done to the terminal may fail.
    let problems = app.shut_down();
    raw_mode::restore();
    match outcome {
        Ok(_) if output::is_given_up() => Ok(Vec::new()),
        Ok(result) => result.map(|()| problems),
        Err(panic) => panic::resume_unwind(panic),
    }
}

#[cfg(feature = "online")]
fn host(store: &Store, events: &EventQueue) -> Host {
    use crate::online::ssh;
    use crate::ui::{Network, Server};

    let store = store.clone();
    let waker = events.waker();
    let connect = move |server, name| match server {
        Server::At(address) => ssh::join(store.clone(), address, name, waker.clone()),
        Server::Own { is_open } => ssh::host(store.clone(), is_open, name, waker.clone()),
    };
    let login = variable("USER").or_else(|| variable("USERNAME"));
    Host {
        network: Some(Network::Outside { connect: Box::new(connect), login }),
        ..Host::default()
    }
}

#[cfg(not(feature = "online"))]
fn host(_: &Store, _: &EventQueue) -> Host {
    Host::default()
}
