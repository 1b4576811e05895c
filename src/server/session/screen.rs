//! The session of a visitor with plain `ssh`: keys one way, and pictures the other.

use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::Instant;

use russh::keys::{HashAlg, PublicKey};
use russh::server::Msg;
use russh::{ChannelMsg, ChannelReadHalf, ChannelWriteHalf};

use super::line::{Caller, pace, write};
use crate::online::{Address, Allowance, name_and_room};
use crate::server::shared::{STOPPING, Shared};
use crate::server::visitor::{self, Input, Terminal, Visitor};
use crate::store::FileName;

/// What a visitor's input may cost in a second, and at once. Beyond that it is read more slowly.
const COST_A_SECOND: u32 = 4 << 10;
const COST_AT_ONCE: u32 = 64 << 10;
/// A new size repaints everything.
const RESIZE_COST: usize = 128;
/// Each packet of keys draws a picture.
const MIN_PACKET_COST: usize = 24;
/// Each escape sequence is an event for the game to handle.
const SEQUENCE_COST: usize = 8;
/// Plain text is a paste, which costs next to nothing. Ctrl+C has to wait until it has been read.
const BYTES_FOR_A_UNIT: usize = 128;

/// Runs the visitor's `App` on a thread, and returns once that has saved their game.
pub async fn serve(
    caller: Caller,
    terminal: Terminal,
    reader: ChannelReadHalf,
    writer: &ChannelWriteHalf<Msg>,
    shared: &Arc<Shared>,
) {
    let folder = caller.key.as_ref().and_then(folder_of);
    let [_, room] = name_and_room(&caller.user);
    let address = caller.own_address.map(Address::from);
    let Some((named, presence)) = caller.enter("ssh", false, shared).await else { return };
    let name = named.name.clone();
    let visitor =
        Visitor { terminal, named, folder, room, address, presence, shared: Arc::clone(shared) };
    let Ok((input, mut output)) = visitor::start(visitor) else { return };
    let tell_of_stop = async {
        shared.stopping().await;
        let _ = input.send(Input::End(Some(STOPPING.into())));
    };
    let write_pictures = async {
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
        () = write_pictures => {}
        _ = async { tokio::join!(read(reader, &input), tell_of_stop, std::future::pending::<()>()) } => {}
    }
    shared.log.line(format_args!("{name} left"));
}

async fn read(mut reader: ChannelReadHalf, input: &Sender<Input>) {
    let mut allowance = Allowance::new(COST_A_SECOND, COST_AT_ONCE, Instant::now());
    while let Some(message) = reader.wait().await {
        let (cost, message) = match message {
            ChannelMsg::Data { data } => {
                (cost_of(&data), Input::Bytes(data.to_vec(), Instant::now()))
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
}

fn cost_of(packet: &[u8]) -> usize {
    let sequences = packet.iter().filter(|&&byte| byte == b'\x1b').count();
    MIN_PACKET_COST.max(sequences * SEQUENCE_COST + packet.len() / BYTES_FOR_A_UNIT)
}

/// A visitor's files are found by their key, and never by anything that they type.
fn folder_of(key: &PublicKey) -> Option<FileName> {
    let hash = key.fingerprint(HashAlg::Sha256);
    hash.as_bytes().iter().map(|byte| format!("{byte:02x}")).collect::<String>().parse().ok()
}
