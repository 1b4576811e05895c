//! A visitor as plain `ssh` is one. It plays Zen, at two pieces a second and four keys a piece.

use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Result, bail};
use russh::ChannelMsg;
use tokio::time::{Instant, timeout_at};
use wallkick::internal::Random;
use wallkick::internal::online::{Address, ssh};

use crate::{SSH_OVERHEAD, Tally, picture};

const KEY_GAP: Duration = Duration::from_millis(125);
const TO_ZEN: &str = "3jjj\r";
const WELL: std::ops::Range<u16> = 30..50;
const LOCKED_BLOCK: &str = "▂▟";

pub async fn play(address: Address, number: usize, tally: &'static Tally) -> Result<()> {
    let connection = ssh::dial(&address, &format!("v{number}"), ssh::fresh_key(), None).await?;
    let mut channel = connection.open_session().await?;
    channel.request_pty(true, "xterm-256color", 80, 24, 0, 0, &[]).await?;
    channel.set_env(true, "COLORTERM", "truecolor").await?;
    channel.request_shell(true).await?;
    let mut terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
    let mut random = Random::new(number as u64);
    let mut keys = None;
    let mut key_at = Instant::now() + 4 * KEY_GAP;
    let mut awaited = None;
    let mut is_on_its_way = false;
    loop {
        match timeout_at(key_at, channel.wait()).await {
            Ok(Some(ChannelMsg::Data { data })) => {
                let now = Instant::now();
                terminal.process(&data);
                tally.bytes.fetch_add(data.len() + SSH_OVERHEAD, Ordering::Relaxed);
                if let Some((since, _)) =
                    awaited.take_if(|(_, before)| *before != picture(terminal.screen(), WELL))
                {
                    tally.latencies.lock().unwrap().push(now - since);
                }
                if data.windows(4).any(|it| it == b"\x1b[5n") {
                    channel.data_bytes("\x1b[0n").await?;
                }
            }
            Ok(Some(_)) => {}
            Ok(None) => bail!("the session has ended"),
            Err(_) => {
                key_at += KEY_GAP;
                let key = match keys {
                    None => match terminal.screen().contents() {
                        text if text.contains("HOLD") => {
                            (keys, key_at) = (Some(0), key_at + Duration::from_secs(2));
                            tally.playing.fetch_add(1, Ordering::Relaxed);
                            continue;
                        }
                        text if text.contains("▸ Rooms") && !is_on_its_way => {
                            is_on_its_way = true;
                            TO_ZEN
                        }
                        _ => continue,
                    },
                    Some(count) => {
                        keys = Some(count + 1);
                        [[",", ".", "x", "\x1b[C"][random.below(4)], "\x1b[D", "\x1b[C", " "]
                            [count % 4]
                    }
                };
                // The third key is timed: it undoes the second, and the last drop's effects are over.
                match keys.map(|count| count % 4) {
                    Some(3) if !may_block_the_piece(terminal.screen()) => {
                        awaited =
                            awaited.or(Some((Instant::now(), picture(terminal.screen(), WELL))))
                    }
                    Some(0) => _ = tally.pieces.fetch_add(1, Ordering::Relaxed),
                    _ => {}
                }
                channel.data_bytes(key).await?;
            }
        }
    }
}

/// Whether the stack is near the top. A key that moves nothing has nothing to show.
fn may_block_the_piece(screen: &vt100::Screen) -> bool {
    screen.rows(WELL.start, WELL.len() as u16).take(7).any(|row| row.contains(LOCKED_BLOCK))
}
