//! A native client in a room of four. It plays Versus matches, at two pieces a second, and
//! loses its line once in ten minutes.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, bail};
use russh::ChannelMsg;
use wallkick::internal::online::{
    Address, Headless, Keys, Lines, Plan, SharedGame, Source, ToClient, ToServer, encode, ssh,
};
use wallkick::internal::{Handling, Random};

use crate::{SSH_OVERHEAD, Tally, greedy};

const PLAYERS: usize = 4;
/// Frames are sent three at a time, so they can be played so.
const STEP: Duration = Duration::from_millis(50);
const STEPS_A_PIECE: usize = 10;
const CUT_EVERY: Duration = Duration::from_secs(600);
const PROBE_EVERY: Duration = Duration::from_secs(1);

pub async fn play(address: Address, number: usize, tally: &'static Tally) -> Result<()> {
    let key = ssh::fresh_key();
    let dial = async || {
        let connection = ssh::dial(&address, &format!("n{number}"), key.clone(), None).await?;
        let channel = connection.open_session().await?;
        channel.request_subsystem(true, ssh::SUBSYSTEM).await?;
        anyhow::Ok(channel)
    };
    let mut channel = dial().await?;
    let room = (number / PLAYERS).to_string().parse().map_err(|why: String| anyhow!(why))?;
    let mut bot = Headless::new(Plan {
        enter: vec![ToServer::join(room, None)],
        players: PLAYERS,
        player: Box::new(|_| Source::Keys(Keys::new(Handling::default(), false))),
    })
    .redialling();
    tally.playing.fetch_add(1, Ordering::Relaxed);
    let mut lines = Lines::from_server();
    let mut steps = tokio::time::interval(STEP);
    let mut probed_at = Instant::now();
    let mut is_probing = false;
    let mut pieces = 0;
    let mut random = Random::new(number as u64);
    let mut step = number;
    let mut cut_at = Instant::now() + CUT_EVERY.mul_f64(random.below(1000) as f64 / 1000.0);
    loop {
        tokio::select! {
            message = channel.wait() => {
                let Some(message) = message else { bail!("the session has ended") };
                let ChannelMsg::Data { data } = message else { continue };
                let now = Instant::now();
                let mut messages = Vec::new();
                tally.bytes.fetch_add(data.len() + SSH_OVERHEAD, Ordering::Relaxed);
                lines.feed(&data, |message| messages.push(message)).map_err(|why| anyhow!(why))?;
                for message in messages {
                    match message {
                        ToClient::Refused { .. } if std::mem::take(&mut is_probing) => {
                            tally.latencies.lock().unwrap().push(now - probed_at);
                            continue;
                        }
                        ToClient::Stop { status: wallkick::Status::Quit, .. } => _ = tally.forfeits.fetch_add(1, Ordering::Relaxed),
                        _ => {}
                    }
                    bot.receive(&message, now).map_err(|why| anyhow!(why))?;
                }
            }
            _ = steps.tick() => {
                let now = Instant::now();
                if now >= cut_at && bot.client.room.is_some() {
                    cut_at += CUT_EVERY;
                    channel.close().await?;
                    bot.receive(&ToClient::Failed(String::new()), now).map_err(|why| anyhow!(why))?;
                }
                if bot.client.check_line(now) {
                    channel = dial().await?;
                    is_probing = false;
                    tally.reconnections.fetch_add(1, Ordering::Relaxed);
                }
                bot.advance(Instant::now());
                // These clients have no files.
                bot.client.take_savings();
                step += 1;
                if let Some(game) = bot.client.game.as_mut().filter(|_| step.is_multiple_of(STEPS_A_PIECE)) {
                    place_a_piece(game, &mut random);
                }
                let own = bot.client.game.as_ref().and_then(|it| Some(it.live.game(it.seat()?).outcome().pieces));
                let before = std::mem::replace(&mut pieces, own.unwrap_or(0));
                tally.pieces.fetch_add(pieces.saturating_sub(before) as usize, Ordering::Relaxed);
                // The lobby refuses a message that it does not know, by the way that an attack takes.
                if !is_probing && bot.client.room.is_some() && !bot.client.is_cut_off && probed_at.elapsed() >= PROBE_EVERY {
                    (probed_at, is_probing) = (Instant::now(), true);
                    bot.client.send(ToServer::Unknown);
                }
                let mut bytes = Vec::new();
                for message in bot.client.take_outbox().iter() { encode(message, &mut bytes); }
                if !bytes.is_empty() {
                    channel.data_bytes(bytes).await?;
                }
            }
        }
    }
}

fn place_a_piece(game: &mut SharedGame, random: &mut Random) {
    let Some(seat) = game.seat().filter(|_| game.live.is_running()) else { return };
    for control in greedy::taps(game.live.game(seat), random) {
        game.live.tap(seat, control, false);
    }
}
