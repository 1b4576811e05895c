//! The session of a native client: the protocol's messages, each way.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use russh::server::Msg;
use russh::{ChannelMsg, ChannelReadHalf, ChannelWriteHalf};
use tokio::sync::mpsc::{self, Receiver};
use tokio::time::{sleep, timeout_at};

use super::line::{Caller, GOODBYE_TIME, pace, write};
use crate::online::{Allowance, Lines, MAX_UNREAD, ToClient, ToServer, encode};
use crate::server::hub::Line;
use crate::server::shared::{STOPPING, Shared};

/// Beyond these, a client's input is read more slowly.
const BYTES_A_SECOND: u32 = 32 << 10;
const BYTES_AT_ONCE: u32 = 128 << 10;

/// The messages that come from a client.
struct Incoming<'a> {
    reader: ChannelReadHalf,
    lines: Lines,
    /// Read, and not yet taken. A fault comes after the messages before it.
    waiting: VecDeque<Result<ToServer, String>>,
    allowance: Allowance,
    /// The size of the latest packet, which is paid for before another is read.
    unpaid: usize,
    /// When a message last came that a player had a hand in.
    active_at: Instant,
    shared: &'a Shared,
}

pub async fn serve(
    caller: Caller,
    reader: ChannelReadHalf,
    writer: &ChannelWriteHalf<Msg>,
    shared: &Shared,
) {
    let mut incoming = Incoming::new(reader, shared);
    // The name waits for the greeting, which says whether a program plays.
    let first = match incoming.next().await {
        Ok(first) => first,
        Err(why) => {
            let mut bytes = Vec::new();
            encode(&ToClient::bye(why.as_deref().unwrap_or("Goodbye.")), &mut bytes);
            write(writer, bytes, shared).await;
            return;
        }
    };
    let is_program = matches!(first, ToServer::Hello { bot: true, .. });
    let Some((named, presence)) = caller.enter("wallkick", is_program, shared).await else {
        return;
    };
    let (sender, unsent) = mpsc::channel(MAX_UNREAD);
    presence.connect(Line::Remote(sender));
    presence.pass_on(first);
    let read = async {
        let why = loop {
            match incoming.next().await {
                Ok(message) => presence.pass_on(message),
                Err(why) => break why,
            }
        };
        // The hub's goodbye ends the writing.
        match why {
            Some(why) => presence.dismiss(why),
            None => presence.hang_up(),
        }
        sleep(GOODBYE_TIME).await;
    };
    tokio::select! {
        () = read => {}
        () = send(unsent, named.why, writer, shared) => {}
    }
    shared.log.line(format_args!("{} left", named.name));
}

/// `remark` is about the client's name, and follows the welcome.
async fn send(
    mut unsent: Receiver<Arc<ToClient>>,
    mut remark: Option<String>,
    writer: &ChannelWriteHalf<Msg>,
    shared: &Shared,
) {
    let mut messages = Vec::new();
    // A few at a time, as one may hold a whole replay.
    while unsent.recv_many(&mut messages, 8).await > 0 {
        let mut bytes = Vec::new();
        for message in messages.drain(..) {
            encode(&*message, &mut bytes);
            if let Some(remark) = remark.take_if(|_| matches!(*message, ToClient::Welcome { .. })) {
                encode(&ToClient::notice(&remark), &mut bytes);
            }
        }
        if !write(writer, bytes, shared).await {
            break;
        }
    }
}

impl<'a> Incoming<'a> {
    fn new(reader: ChannelReadHalf, shared: &'a Shared) -> Self {
        let now = Instant::now();
        Self {
            reader,
            lines: Lines::from_client(),
            waiting: VecDeque::new(),
            allowance: Allowance::new(BYTES_A_SECOND, BYTES_AT_ONCE, now),
            unpaid: 0,
            active_at: now,
            shared,
        }
    }

    /// The next message, or why the line is to end. There is no reason if the client has hung up.
    async fn next(&mut self) -> Result<ToServer, Option<String>> {
        let shared = self.shared;
        loop {
            if let Some(message) = self.waiting.pop_front() {
                if !matches!(message, Ok(ToServer::Pong { .. })) {
                    self.active_at = Instant::now();
                }
                return message.map_err(Some);
            }
            tokio::select! {
                result = self.read_packet() => result?,
                () = shared.stopping() => return Err(Some(STOPPING.into())),
            }
        }
    }

    async fn read_packet(&mut self) -> Result<(), Option<String>> {
        pace(&mut self.allowance, std::mem::take(&mut self.unpaid)).await;
        let limits = &self.shared.limits;
        match timeout_at((self.active_at + limits.idle).into(), self.reader.wait()).await {
            Ok(Some(ChannelMsg::Data { data })) => {
                self.unpaid = data.len();
                let fed = self.lines.feed(&data, |message| self.waiting.push_back(Ok(message)));
                if let Err(cause) = fed {
                    self.waiting.push_back(Err(format!("From your client, {cause}")));
                }
                Ok(())
            }
            Ok(None | Some(ChannelMsg::Eof | ChannelMsg::Close)) => Err(None),
            Ok(Some(_)) => Ok(()),
            Err(_) => Err(Some(limits.idle_too_long())),
        }
    }
}
