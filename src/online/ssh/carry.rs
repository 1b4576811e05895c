//! Carrying a [`Link`]'s messages over an SSH channel.

use std::sync::Arc;
use std::task::Waker;

use anyhow::{Context, Result, bail};
use russh::{Channel, ChannelMsg, client};
use tokio::sync::mpsc::{self, UnboundedReceiver};

use super::dial::PATIENCE;
use crate::online::{FarEnd, Lines, Link, ToClient, ToServer, encode};

/// What the native client asks a server for, in place of a shell.
pub const SUBSYSTEM: &str = "wallkick";

/// A link whose messages `run` carries. If that fails, the link ends with the cause.
pub(super) fn on_own_thread(
    waker: Waker,
    run: impl AsyncFnOnce(&FarEnd, UnboundedReceiver<ToServer>) -> Result<()> + Send + 'static,
) -> Link {
    let (sender, outgoing) = mpsc::unbounded_channel();
    let (link, far_end) = Link::new(move |message| _ = sender.send(message), waker);
    std::thread::spawn(move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let result =
            runtime.map_err(Into::into).and_then(|it| it.block_on(run(&far_end, outgoing)));
        if let Err(error) = result {
            far_end.deliver(Arc::new(ToClient::Failed(format!("{error:#}"))));
        }
    });
    link
}

/// Carries messages both ways, until either side says goodbye.
pub async fn carry(
    channel: Channel<client::Msg>,
    far_end: &FarEnd,
    mut outgoing: UnboundedReceiver<ToServer>,
) -> Result<()> {
    const NOT_WALLKICK: &str = "That is an SSH server, but not one of Wallkick.";
    channel.request_subsystem(true, SUBSYSTEM).await.context(NOT_WALLKICK)?;
    let (mut reader, writer) = channel.split();
    let send = async {
        let mut messages = Vec::new();
        while outgoing.recv_many(&mut messages, 64).await > 0 {
            let mut bytes = Vec::new();
            for message in messages.drain(..) {
                encode(&message, &mut bytes);
            }
            // What the server said last is still to be read.
            let _ = writer.data_bytes(bytes).await;
        }
        let _ = writer.eof().await;
        // The goodbye is on its way once the server closes the channel, which ends the reading.
        tokio::time::sleep(PATIENCE).await;
    };
    let receive = async {
        let mut lines = Lines::from_server();
        let mut is_read = true;
        while let Some(message) = reader.wait().await.filter(|_| is_read) {
            match message {
                ChannelMsg::Data { data } => lines
                    .feed(&data, |message| is_read &= far_end.deliver(Arc::new(message)))
                    .map_err(|cause| {
                        anyhow::anyhow!("From the server, {cause}. Upgrade your client.")
                    })?,
                ChannelMsg::Failure => bail!(NOT_WALLKICK),
                _ => {}
            }
        }
        Ok(())
    };
    tokio::select! {
        () = send => Ok(()),
        result = receive => result,
    }
}
