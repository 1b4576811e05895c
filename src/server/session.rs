//! One connection, from its socket to its end: the bytes each way, and the limits on them.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use russh::server::{Config, Msg};
use russh::{Channel, ChannelMsg, ChannelReadHalf, ChannelWriteHalf};
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

use super::gate::Ticket;
use super::hub::{Line, Presence};
use super::login::{Arrival, Login, Service};
use super::names::Named;
use super::visitor::{self, Input, Terminal, Visitor};
use super::{STOPPING, Shared};
use crate::online::{Allowance, Lines, ToClient, ToServer, encode, ssh};
use crate::store::FileName;

/// Bytes a second, and at once. Beyond that a client's input is read more slowly.
const KEY_BYTES: (u32, u32) = (4 << 10, 64 << 10);
const MESSAGE_BYTES: (u32, u32) = (32 << 10, 128 << 10);
/// A new size repaints everything, so it counts as this many bytes.
const RESIZE_COST: usize = 128;
/// Each packet of keys draws a picture, so it counts as at least this many.
const PACKET_COST: usize = 24;
/// Half a minute of a match.
const MOST_UNSENT: usize = 1024;
/// How long a goodbye may take to be sent.
const GOODBYE_TIME: Duration = Duration::from_millis(1500);

pub async fn run(
    socket: TcpStream,
    peer: SocketAddr,
    ticket: Ticket,
    config: Arc<Config>,
    shared: Arc<Shared>,
) {
    // Otherwise a second small write waits 40 ms for the first to be acknowledged.
    let _ = socket.set_nodelay(true);
    let (login, arrival) = Login::new(Arc::clone(&shared));
    let transport = async {
        if let Ok((_, session)) = russh::server::start_stream(config, socket, login).await {
            let _ = session.await;
        }
    };
    // As a task of its own it can end or panic first, while a visitor's game is still saved.
    let mut transport = tokio::spawn(transport);
    let arrival = tokio::select! {
        arrival = timeout(shared.limits.login, arrival) => arrival.ok().and_then(Result::ok),
        () = ticket.evicted() => None,
        () = stopping(&shared) => None,
    };
    if let Some(arrival) = arrival {
        ticket.log_in();
        serve(arrival, peer, &shared).await;
        let _ = timeout(GOODBYE_TIME, &mut transport).await;
    }
    transport.abort();
}

async fn serve(
    Arrival { user, key, channel, service }: Arrival,
    peer: SocketAddr,
    shared: &Arc<Shared>,
) {
    let terminal = match service {
        Service::Refused(why) => return refuse(channel, why).await,
        Service::Screen(terminal) => Some(terminal),
        Service::Messages => None,
    };
    let (for_names, fingerprint) = (Arc::clone(shared), key.as_ref().map(ssh::fingerprint));
    let identity = fingerprint.as_deref().unwrap_or("no key").to_owned();
    let named =
        tokio::task::spawn_blocking(move || for_names.names.name_for(&user, fingerprint.as_ref()));
    let Ok(named) = named.await else { return };
    let (name, client) = (named.name.clone(), if terminal.is_some() { "ssh" } else { "wallkick" });
    shared.log.line(format_args!("{name} came with {client} from {peer} ({identity})"));
    let presence = shared.hub.arrive(name.clone());
    let (reader, writer) = channel.split();
    match terminal {
        Some(terminal) => {
            let folder = key.and_then(|key| folder_of(&key));
            show_game(reader, &writer, terminal, named, folder, presence, shared).await;
        }
        None => pass_messages(reader, &writer, named.why, presence, shared).await,
    }
    shared.log.line(format_args!("{name} left"));
    close(&writer, 0).await;
}

/// A visitor's files are found by their key, and never by anything that they type.
fn folder_of(key: &russh::keys::PublicKey) -> Option<FileName> {
    let hash = key.fingerprint(russh::keys::HashAlg::Sha256);
    hash.as_bytes().iter().map(|byte| format!("{byte:02x}")).collect::<String>().parse().ok()
}

async fn refuse(channel: Channel<Msg>, why: &str) {
    let (_reader, writer) = channel.split();
    let _ = timeout(GOODBYE_TIME, writer.extended_data_bytes(1, format!("{why}\r\n"))).await;
    close(&writer, 1).await;
}

async fn close(writer: &ChannelWriteHalf<Msg>, status: u32) {
    let close = async {
        writer.exit_status(status).await?;
        writer.eof().await?;
        writer.close().await
    };
    let _ = timeout(GOODBYE_TIME, close).await;
}

async fn stopping(shared: &Shared) {
    let _ = shared.is_stopping.clone().wait_for(|&is_stopping| is_stopping).await;
}

/// Returns false if the client has gone or stalled. A write to a dead line would never end by itself.
async fn write(writer: &ChannelWriteHalf<Msg>, bytes: Vec<u8>, shared: &Shared) -> bool {
    tokio::select! {
        biased;
        result = writer.data_bytes(bytes) => result.is_ok(),
        () = sleep(shared.limits.stalled) => false,
        () = async { stopping(shared).await; sleep(GOODBYE_TIME).await } => false,
    }
}

async fn pace(allowance: &mut Allowance, bytes: usize) {
    let wait = allowance.spend(bytes, Instant::now());
    if !wait.is_zero() {
        sleep(wait).await;
    }
}

/// Runs the visitor's `App` on a thread, and returns once that has saved their game.
async fn show_game(
    mut reader: ChannelReadHalf,
    writer: &ChannelWriteHalf<Msg>,
    terminal: Terminal,
    named: Named,
    folder: Option<FileName>,
    presence: Presence,
    shared: &Arc<Shared>,
) {
    let visitor = Visitor { terminal, named, folder, presence, shared: Arc::clone(shared) };
    let Ok((input, mut output)) = visitor::start(visitor) else { return };
    let read = async {
        let mut allowance = Allowance::new(KEY_BYTES.0, KEY_BYTES.1, Instant::now());
        while let Some(message) = reader.wait().await {
            let (cost, message) = match message {
                ChannelMsg::Data { data } => {
                    (data.len().max(PACKET_COST), Input::Bytes(data.to_vec(), Instant::now()))
                }
                ChannelMsg::WindowChange { col_width, row_height, .. } => {
                    (RESIZE_COST, Input::Resize(col_width, row_height))
                }
                ChannelMsg::Eof | ChannelMsg::Close => break,
                _ => continue,
            };
            let _ = input.send(message);
            pace(&mut allowance, cost).await;
        }
        let _ = input.send(Input::End(None));
    };
    let tell = async {
        stopping(shared).await;
        let _ = input.send(Input::End(Some(STOPPING.into())));
    };
    let write = async {
        let mut is_open = true;
        while let Some(bytes) = output.recv().await {
            if is_open && !write(writer, bytes, shared).await {
                is_open = false;
                let _ = input.send(Input::End(None));
            }
        }
    };
    // The output ends with the thread, and only that ends this.
    tokio::select! {
        () = write => {}
        _ = async { tokio::join!(read, tell, std::future::pending::<()>()) } => {}
    }
}

async fn pass_messages(
    mut reader: ChannelReadHalf,
    writer: &ChannelWriteHalf<Msg>,
    mut remark: Option<String>,
    presence: Presence,
    shared: &Shared,
) {
    let (sender, mut unsent) = mpsc::channel(MOST_UNSENT);
    presence.connect(Line::Remote(sender));
    let read = async {
        let mut allowance = Allowance::new(MESSAGE_BYTES.0, MESSAGE_BYTES.1, Instant::now());
        let (mut lines, mut active_at) = (Lines::from_client(), tokio::time::Instant::now());
        loop {
            let data = match tokio::time::timeout_at(active_at + shared.limits.idle, reader.wait())
                .await
            {
                Err(_) => return Some(visitor::idle_too_long(shared.limits.idle)),
                Ok(Some(ChannelMsg::Data { data })) => data,
                Ok(None | Some(ChannelMsg::Eof | ChannelMsg::Close)) => return None,
                Ok(Some(_)) => continue,
            };
            let fed = lines.feed(&data, |message| {
                if !matches!(message, ToServer::Pong { .. }) {
                    active_at = tokio::time::Instant::now();
                }
                presence.pass_on(message);
            });
            if let Err(cause) = fed {
                return Some(format!("From your client, {cause}"));
            }
            pace(&mut allowance, data.len()).await;
        }
    };
    let read = async {
        let why = tokio::select! {
            why = read => why,
            () = stopping(shared) => Some(STOPPING.into()),
        };
        // The hub's goodbye ends the writing.
        presence.dismiss(why.unwrap_or("Goodbye.".into()));
        sleep(GOODBYE_TIME).await;
    };
    let write = async {
        let mut messages = Vec::new();
        // A few at a time, as one may hold a whole replay.
        while unsent.recv_many(&mut messages, 8).await > 0 {
            let mut bytes = Vec::new();
            for message in messages.drain(..) {
                encode(&*message, &mut bytes);
                if let Some(remark) =
                    remark.take_if(|_| matches!(*message, ToClient::Welcome { .. }))
                {
                    encode(&ToClient::notice(&remark), &mut bytes);
                }
            }
            if !write(writer, bytes, shared).await {
                break;
            }
        }
    };
    tokio::select! {
        () = read => {}
        () = write => {}
    }
}
