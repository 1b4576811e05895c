//! One connection, from its socket to its end. Once it has logged in, it carries either the
//! `screen` of a visitor or the `messages` of a native client.

mod line;
mod messages;
mod screen;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use russh::server::{Config, Handle};
use tokio::net::TcpStream;
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use self::line::{Caller, GOODBYE_TIME};
use super::gate::Ticket;
use super::login::{Arrival, Login, Service};
use super::shared::Shared;

pub async fn run(
    socket: TcpStream,
    peer: SocketAddr,
    ticket: Ticket,
    config: Arc<Config>,
    shared: Arc<Shared>,
) {
    // Otherwise a second small write waits 40 ms for the first to be acknowledged.
    let _ = socket.set_nodelay(true);
    let own_address = socket.local_addr().ok();
    let (login, arrival) = Login::new(Arc::clone(&shared));
    let (tell_of_login, logged_in) = oneshot::channel();
    let patience = shared.limits.stalled;
    let transport = async move {
        let Ok((handle, session)) = russh::server::start_stream(config, socket, login).await else {
            return;
        };
        let dead = async {
            let _ = logged_in.await;
            until_dead(&handle, patience).await;
        };
        tokio::select! {
            _ = session => {}
            () = dead => {}
        }
    };
    // As a task of its own it can end or panic first, while a visitor's game is still saved.
    let mut transport = tokio::spawn(transport);
    let arrival = tokio::select! {
        arrival = timeout(shared.limits.login, arrival) => arrival.ok().and_then(Result::ok),
        () = ticket.evicted() => None,
        () = shared.stopping() => None,
    };
    if let Some(arrival) = arrival {
        ticket.log_in();
        let _ = tell_of_login.send(());
        serve(arrival, peer, own_address, &shared).await;
        let _ = timeout(GOODBYE_TIME, &mut transport).await;
    }
    transport.abort();
}

async fn serve(
    arrival: Arrival,
    peer: SocketAddr,
    own_address: Option<SocketAddr>,
    shared: &Arc<Shared>,
) {
    let Arrival { user, key, channel, service } = arrival;
    let caller = Caller { user, key, peer, own_address };
    let (reader, writer) = channel.split();
    let mut status = 0;
    match service {
        Service::Screen(terminal) => screen::serve(caller, terminal, reader, &writer, shared).await,
        Service::Messages => messages::serve(caller, reader, &writer, shared).await,
        Service::Refused(why) => {
            let _ =
                timeout(GOODBYE_TIME, writer.extended_data_bytes(1, format!("{why}\r\n"))).await;
            status = 1;
        }
    }
    let close = async {
        writer.exit_status(status).await?;
        writer.eof().await?;
        writer.close().await
    };
    let _ = timeout(GOODBYE_TIME, close).await;
}

/// Ends once the client has left a request unanswered for `patience`.
///
/// russh's own keepalive also runs before the login, and ends that of anyone who is still typing a
/// passphrase. TCP's would not see beyond a tunnel or a proxy. So this asks the client to cancel a
/// forwarding that does not exist, which every client refuses at once (RFC 4254, section 4).
async fn until_dead(handle: &Handle, patience: Duration) {
    loop {
        sleep(patience / 4).await;
        if timeout(patience, handle.cancel_forward_tcpip(String::new(), 0)).await.is_err() {
            return;
        }
    }
}
