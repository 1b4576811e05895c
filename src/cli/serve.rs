//! `wallkick serve`: running a server until a signal stops it.

use std::io::{self, Read};
use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::stdio;
use crate::online::{Address, Invitation};
use crate::server::{AllowedKeys, Limits, Log, Options, Server};
use crate::store::Store;
#[cfg(windows)]
use crate::terminal::stop_signal;

pub const EXAMPLE: &str = "Examples:
  wallkick serve                      only this machine can join
  wallkick serve --listen 0.0.0.0     anyone who can reach this machine can join

Friends join with ssh, or with `wallkick join`. They reach the game and nothing else.";

const A_YEAR: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// The arguments of `wallkick serve`.
#[derive(clap::Args)]
pub struct Args {
    /// Where to listen, as HOST or HOST:PORT; port 0 picks a free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:2323", value_parser = listen_address)]
    listen: SocketAddr,
    /// Admit only the keys in this file, which is in the form of authorized_keys
    #[arg(long, value_name = "FILE")]
    allow: Option<PathBuf>,
    /// The most connections in all
    #[arg(long, value_name = "N", default_value_t = Limits::default().connections)]
    max_connections: usize,
    /// The most connections from one address, other than this machine's
    #[arg(long, value_name = "N", default_value_t = Limits::default().connections_per_address)]
    max_per_address: usize,
    /// The megabytes that the files of all ssh visitors may fill
    #[arg(long, value_name = "MB", default_value_t = (Limits::default().disk_in_all >> 20) as u32)]
    max_disk: u32,
    /// For the menu's Host: print the invitation as JSON and no log, and stop when standard input ends
    #[arg(long, hide = true)]
    for_menu: bool,
}

fn listen_address(text: &str) -> Result<SocketAddr, String> {
    let with_usual_port =
        || text.trim_matches(['[', ']']).parse().map(|ip: IpAddr| (ip, Address::USUAL_PORT).into());
    let by_name = || {
        text.to_socket_addrs()
            .or_else(|_| (text, Address::USUAL_PORT).to_socket_addrs())
            .ok()?
            .min()
    };
    with_usual_port()
        .ok()
        .or_else(by_name)
        .ok_or("this is not an address such as 0.0.0.0:2323".into())
}

pub fn run(args: &Args) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
    // Before the address is printed, so that a signal which follows that is already caught.
    let signal = runtime.block_on(async { stop_signal() })?;
    allow_many_files();
    let (log, lines) = Log::new();
    let bind = |listen| -> Result<Server> {
        let limits = Limits {
            connections: args.max_connections,
            connections_per_address: args.max_per_address,
            disk_in_all: u64::from(args.max_disk) << 20,
            // It ends with its host's line, which must last while they wait for friends.
            idle: if args.for_menu { A_YEAR } else { Limits::default().idle },
            ..Limits::default()
        };
        let allowed = args.allow.as_deref().map(AllowedKeys::read).transpose()?;
        Server::bind(&Store::locate(), Options { listen, allowed, limits, log: log.clone() })
    };
    if args.for_menu {
        let server = bind(args.listen).or_else(|_| bind((args.listen.ip(), 0).into()))?;
        stdio::json(&server.invitation()?)?;
        return runtime.block_on(server.run(async {
            tokio::select! {
                () = signal => {}
                _ = end_of_input() => {}
            }
        }));
    }
    let server = bind(args.listen)?;
    stdio::line(greeting(server.address()?, &server.invitation()?))?;
    std::thread::spawn(|| lines.into_iter().try_for_each(stdio::line));
    runtime.block_on(server.run(signal))
}

fn greeting(listen: SocketAddr, invitation: &Invitation) -> String {
    let reach = if invitation.is_open {
        "From outside your network they need its public address, and this port forwarded."
    } else {
        "Only this machine can join. To let others in, add --listen 0.0.0.0"
    };
    format!(
        "Wallkick is listening on {listen}\nIts host key is {}\n\nGive friends one of these:\n  {}\n  {}\n\n{reach}\n",
        invitation.fingerprint,
        invitation.ssh_command(),
        invitation.join_command(),
    )
}

fn end_of_input() -> tokio::sync::oneshot::Receiver<()> {
    let (sender, ended) = tokio::sync::oneshot::channel();
    std::thread::spawn(|| {
        let _ = io::stdin().read_to_end(&mut Vec::new());
        sender.send(())
    });
    ended
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use std::io::IsTerminal;

    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    // To catch a hang-up would undo `nohup`, under which the output is never a terminal.
    let mut hang_up =
        io::stdout().is_terminal().then(|| signal(SignalKind::hangup())).transpose()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            Some(()) = async { hang_up.as_mut()?.recv().await } => {}
        }
    })
}

/// A shell's usual limit of 1,024 open files is too few for a full server.
fn allow_many_files() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let limit = getrlimit(Resource::Nofile);
        let _ = setrlimit(
            Resource::Nofile,
            Rlimit { current: limit.maximum.or(Some(10_240)), ..limit },
        );
    }
}
