//! `wallkick join`: playing on a server, or letting the bot play there.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use serde::Serialize;

use super::game_args::strength;
use super::{play, stdio};
use crate::bot::{BotPlayer, Skill};
use crate::engine::{Frames, Summary};
use crate::online::{
    self, Address, Headless, MAX_PLAYERS, Naming, Plan, Report, ToServer, name_and_room, ssh,
};
use crate::replay::Strength;
use crate::store::{Store, file};
use crate::text::Label;
use crate::ui::{Destination, Entrance, Server};

pub const EXAMPLE: &str = "Examples:
  wallkick join 192.168.1.20
  wallkick join example.org:4000 --room friday --mode sprint
  wallkick join 127.0.0.1 --room friday --bot 4 --matches 10

You play under the name in your settings. NAME@HOST gives another, which is remembered for that server.";

/// Where bots that are given no room meet.
const BOTS_ROOM: &str = "bots";

/// The arguments of `wallkick join`.
#[derive(clap::Args)]
pub struct Args {
    /// The server; its port is 2323 unless you give one
    #[arg(value_name = "[NAME@]HOST[:PORT]", value_parser = Address::parse_with_name)]
    server: (Option<Label>, Address),
    /// Go straight to the room with this name or code. A name that no room has makes a public room
    #[arg(long, value_name = "NAME")]
    room: Option<Label>,
    /// The mode of a room that has to be made [default: versus]
    #[arg(long, value_name = "MODE")]
    mode: Option<Label>,
    /// Play on the team with this name
    #[arg(long, value_name = "NAME")]
    team: Option<Label>,
    /// Let the bot play at this strength, with no screen
    #[arg(long, value_name = "STRENGTH", value_parser = strength)]
    bot: Option<Strength>,
    /// The bot is ready once this many are seated
    #[arg(long, value_name = "N", default_value_t = 2, requires = "bot",
        value_parser = clap::value_parser!(u8).range(2..=MAX_PLAYERS as i64))]
    players: u8,
    /// The bot leaves after this many matches
    #[arg(long, value_name = "N", default_value_t = 1, requires = "bot", value_parser = clap::value_parser!(u32).range(1..))]
    matches: u32,
    /// Write the bot's latest match to this file, replacing it
    #[arg(long, value_name = "FILE", requires = "bot")]
    record: Option<PathBuf>,
    /// Print each of the bot's results as a line of JSON
    #[arg(long, requires = "bot")]
    json: bool,
}

/// A line of `--json`: a match's summary, and the bot's place in it.
#[derive(Serialize)]
struct Placed<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    place: usize,
}

pub fn run(args: &Args) -> Result<()> {
    let (login, address) = args.server.clone();
    let [name, room] = name_and_room(&login.unwrap_or_default());
    // A mode alone leads to the room that is named after it.
    let room = args.room.clone().or(room).or(args.mode.clone());
    let room = room.or(args.bot.map(|_| Label::lossy(BOTS_ROOM)));
    let team = args.team.clone().map(|team| ToServer::Team { team: Some(team), member: None });
    let first = team.into_iter().chain(room.map(|room| ToServer::join(room, args.mode.clone())));
    let first = first.collect();
    match args.bot {
        Some(strength) => play_headless(args, strength, name, first),
        None => play::open(Destination::Online(Entrance {
            server: Some(Server::At(address)),
            name,
            first,
        })),
    }
}

fn play_headless(
    args: &Args,
    strength: Strength,
    name: Option<Label>,
    enter: Vec<ToServer>,
) -> Result<()> {
    if let Some(path) = &args.record {
        file::check_writable(path)?;
    }
    let (_, address) = args.server.clone();
    let name = name.unwrap_or_else(|| Label::lossy(&format!("bot-{}", strength.0)));
    let thread = std::thread::current();
    let waker = online::waker(move || thread.unpark());
    let mut link = ssh::join(Store::locate(), address, Naming::Bot(name), waker);
    let player = Box::new(move |setup: &_| BotPlayer::threaded(setup, Skill::of(strength)).into());
    let mut bot = Headless::new(Plan { enter, players: args.players.into(), player }).redialling();
    for _ in 0..args.matches {
        let mut recorded = Ok(());
        let result = bot.play_match(&mut link, |report| match (report, &args.record) {
            (Report::Notice(text), _) => _ = writeln!(io::stderr(), "wallkick: {text}"),
            (Report::Played(played), Some(path)) if played.streams.elapsed() > Frames::ZERO => {
                recorded = file::write(path, &played.game(played.seating.seat).replay.to_string());
            }
            (Report::Played(_), _) => {}
        });
        recorded?;
        let (replay, place) = result.map_err(|why| anyhow!(why))?;
        let summary = replay.summary();
        if args.json {
            stdio::json(&Placed { summary, place })?;
        } else {
            stdio::line(format_args!("place {place} of {}: {summary}", replay.setup().players()))?;
        }
    }
    Ok(())
}
