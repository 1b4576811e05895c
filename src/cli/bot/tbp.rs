//! `wallkick bot tbp`: the bot for other games, over the Tetris Bot Protocol.

use std::io;

use anyhow::Result;

use crate::bot::tbp::{Reply, Request, Session};
use crate::cli::stdio::{self, Line};
use crate::text::without_bom;

pub const EXAMPLE: &str = "A game starts this command and exchanges a JSON message a line with it.
The bot plays for attack under SRS, without half turns, and thinks until it is asked to suggest.
A line that it cannot use is reported on standard error, and the next is still read.";

/// A `start` with a full board takes under three kilobytes.
const MAX_LINE_BYTES: usize = 1 << 20;

pub fn run() -> Result<()> {
    let mut session = Session::new()?;
    stdio::json(&Reply::info())?;
    let mut input = io::stdin().lock();
    for number in 1u64.. {
        let request = match stdio::read_line(&mut input, MAX_LINE_BYTES)? {
            None => break,
            Some(Line::TooLong) => Err(format!("it is longer than {} KiB", MAX_LINE_BYTES >> 10)),
            Some(Line::Text(text)) if text.trim_ascii().is_empty() => continue,
            Some(Line::Text(text)) => parse(&text),
        };
        if matches!(request, Ok(Request::Quit)) {
            break;
        }
        match request.and_then(|request| session.answer(request).map_err(|error| error.to_string()))
        {
            Ok(Some(reply)) => stdio::json(&reply)?,
            Ok(None) => {}
            Err(cause) => stdio::warn(format_args!("line {number} was skipped: {cause}")),
        }
    }
    Ok(())
}

fn parse(line: &[u8]) -> Result<Request, String> {
    let text = str::from_utf8(line).map_err(|_| "it is not UTF-8 text")?;
    serde_json::from_str(without_bom(text).trim_end()).map_err(|error| error.to_string())
}
