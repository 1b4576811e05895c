//! A solo replay (`.ttr`), in either layout.

use jiff::Timestamp;
use serde::Deserialize;

use super::options::Options;
use super::recording::{Body, Recording};
use super::refusal::{json_error, missing, refusal, refuse_any};
use super::totals::{Clears, Totals};
use super::transcriber::transcribe;
use crate::engine::Setup;
use crate::replay::{Details, Origin, Recorder, Replay};
use crate::text::{Label, ParseError};

/// The whole file.
#[derive(Deserialize)]
struct File {
    ts: Option<Timestamp>,
    user: Option<User>,
    #[serde(default)]
    users: Vec<User>,
    #[serde(alias = "data")]
    replay: Body,
    endcontext: Option<Totals>,
}

/// The owner of a replay.
#[derive(Deserialize)]
struct User {
    username: Option<String>,
}

pub fn import(text: &str, gamemode: Option<&str>) -> Result<(Replay, Clears), ParseError> {
    let base = base_mode(gamemode)?;
    let file: File = serde_json::from_str(text).map_err(json_error)?;
    let recording = recording(&file, base)?;
    let transcript = transcribe(&recording)?;
    let setup = Setup::new(recording.mode.clone(), recording.seed)
        .with_queue(transcript.queue.iter().copied())
        .with_handling(recording.handling.in_replay())
        .map_err(refusal)?;
    let mut recorder = Recorder::new(setup);
    for inputs in transcript.frames {
        if !recorder.has_room_for(&inputs) {
            return Err(refusal("this game is too long and fast to fit in a replay"));
        }
        recorder.step_players(&[inputs], |_, _| {});
    }
    let name = file.user.into_iter().chain(file.users).find_map(|user| user.username);
    let details = Details {
        name: Label::lossy(name.as_deref().unwrap_or("TETR.IO")),
        date: file.ts.unwrap_or_default(),
        origin: Origin::Imported,
        ..Details::default()
    };
    Ok((recorder.final_replay().with_details(details), transcript.totals.clears))
}

fn recording(file: &File, base: &str) -> Result<Recording, ParseError> {
    let body = &file.replay;
    let last_frame = body.last_frame()?;
    let options = Options::deserialize(body.options()?).map_err(json_error)?;
    let handling = body.snapshot_handling().or(options.handling);
    let handling = handling.ok_or_else(|| missing("handling"))?;
    let totals = file.endcontext.or(body.totals());
    let totals = totals.ok_or_else(|| missing("totals to check it by"))?;
    options.check()?;
    handling.check()?;
    refuse_any(&[
        (handling.has_held_irs(), "IRS set to hold"),
        (handling.has_held_ihs(), "IHS set to hold"),
        (totals.garbage.received + totals.garbage.cleared > 0.0, "garbage"),
    ])?;
    Ok(Recording {
        mode: options.mode(base).map_err(refusal)?,
        is_blitz: base == "blitz",
        seed: options.seed.ok_or_else(|| missing("seed"))?,
        options,
        gravity_growth: (0, 0.0),
        garbage: None,
        handling,
        happenings: body.happenings()?,
        last_frame,
        ends_in_top_out: false,
        totals,
    })
}

fn base_mode(gamemode: Option<&str>) -> Result<&'static str, ParseError> {
    match gamemode {
        Some("40l") => Ok("sprint"),
        Some("blitz") => Ok("blitz"),
        Some("custom") => Ok("custom"),
        Some("zenith" | "zenithex") => {
            Err(refusal("Quick Play has garbage and cannot be imported"))
        }
        Some(other) => Err(refusal(format_args!(
            "the mode \"{}\" cannot be imported; only 40 Lines, Blitz, custom games and matches can",
            Label::lossy(other)
        ))),
        None => Err(refusal("this is not a TETR.IO replay: it names no game mode")),
    }
}
