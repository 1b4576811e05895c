//! The two layouts of a `.ttr` file, read into one form.

use jiff::Timestamp;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::error::Category;

use super::options::{Handling, Options};
use super::refusal::refusal;
use super::totals::Totals;
use crate::engine::{Button, Mode};
use crate::text::Label;
use crate::text::ParseError;

const MAX_EVENTS: usize = 100_000;
const MAX_KEYS_IN_A_FRAME: usize = 64;
const MAX_FRAMES: u32 = 60 * 60 * 60;

/// A game whose rules can be followed.
pub struct Recording {
    pub name: Label,
    pub date: Timestamp,
    pub is_blitz: bool,
    pub mode: Mode,
    pub seed: u64,
    pub options: Options,
    pub handling: Handling,
    pub keys: Vec<KeyEvent>,
    pub last_frame: u32,
    pub totals: Totals,
}

/// A key going down or up, at its moment within a frame.
#[derive(Clone, Copy)]
pub struct KeyEvent {
    pub frame: u32,
    pub subframe: f64,
    pub button: Button,
    pub is_down: bool,
    /// Held since before the game began.
    pub is_hoisted: bool,
}

/// Read first, because the rest of a match's file has another shape.
#[derive(Deserialize)]
#[serde(expecting = "a TETR.IO replay")]
struct Kind {
    #[serde(alias = "gametype")]
    gamemode: Option<String>,
    #[serde(default)]
    ismulti: bool,
    replay: Option<Rounds>,
}

/// The part of the current layout that only a match has.
#[derive(Deserialize)]
struct Rounds {
    rounds: Option<IgnoredAny>,
}

/// A solo replay, in either layout.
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

/// One player's game.
#[derive(Deserialize)]
struct Body {
    events: Vec<Event>,
    options: Option<Options>,
    results: Option<Results>,
}

/// How a game ended, in the current layout.
#[derive(Deserialize)]
struct Results {
    stats: Totals,
}

/// Something that happened on a frame.
#[derive(Deserialize)]
struct Event {
    frame: u32,
    #[serde(rename = "type")]
    kind: EventKind,
    data: Option<EventData>,
}

/// The kinds of event that matter here.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum EventKind {
    KeyDown,
    KeyUp,
    Full,
    #[serde(other)]
    Other,
}

/// The fields of any kind of event.
#[derive(Default, Deserialize)]
#[serde(default)]
struct EventData {
    key: Option<Key>,
    subframe: f64,
    hoisted: bool,
    options: Option<Box<Options>>,
    game: Option<Box<GameState>>,
}

/// The snapshot in a `full` event.
#[derive(Deserialize)]
struct GameState {
    handling: Option<Handling>,
}

/// TETR.IO's name for a button.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Key {
    MoveLeft,
    MoveRight,
    SoftDrop,
    HardDrop,
    RotateCW,
    RotateCCW,
    Rotate180,
    Hold,
    #[serde(other)]
    Other,
}

impl Recording {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let base = base_mode(serde_json::from_str(text).map_err(json_error)?)?;
        let file: File = serde_json::from_str(text).map_err(json_error)?;
        let Body { events, options, results } = file.replay;
        let last_frame = check_length(&events)?;
        let keys = keys(&events)?;
        let full = events.into_iter().find(|event| event.kind == EventKind::Full);
        let full = full.and_then(|event| event.data).unwrap_or_default();
        let missing = |what| refusal(format_args!("this replay has no {what}"));
        let options = options.or(full.options.map(|options| *options));
        let options = options.ok_or_else(|| missing("options"))?;
        let handling = full.game.and_then(|game| game.handling).or(options.handling);
        let handling = handling.ok_or_else(|| missing("handling"))?;
        let totals = file.endcontext.or(results.map(|results| results.stats));
        let totals = totals.ok_or_else(|| missing("totals to check it by"))?;
        options.check()?;
        handling.check()?;
        if totals.garbage.received + totals.garbage.cleared > 0.0 {
            return Err(refusal("games with garbage cannot be imported"));
        }
        let name = file.user.into_iter().chain(file.users).find_map(|user| user.username);
        Ok(Self {
            name: Label::lossy(name.as_deref().unwrap_or("TETR.IO")),
            date: file.ts.unwrap_or_default(),
            is_blitz: base == "blitz",
            mode: options.mode(base).map_err(refusal)?,
            seed: options.seed.ok_or_else(|| missing("seed"))?,
            options,
            handling,
            keys,
            last_frame,
            totals,
        })
    }
}

fn base_mode(kind: Kind) -> Result<&'static str, ParseError> {
    if kind.ismulti || kind.replay.is_some_and(|replay| replay.rounds.is_some()) {
        return Err(refusal("this is a multiplayer replay (.ttrm); only solo games are imported"));
    }
    match kind.gamemode.as_deref() {
        Some("40l") => Ok("sprint"),
        Some("blitz") => Ok("blitz"),
        Some("custom") => Ok("custom"),
        Some("zenith" | "zenithex") => {
            Err(refusal("Quick Play has garbage and cannot be imported"))
        }
        Some(other) => Err(refusal(format_args!(
            "the mode \"{}\" cannot be imported; only 40 Lines, Blitz and custom games can",
            Label::lossy(other)
        ))),
        None => Err(refusal("this is not a TETR.IO replay: it names no game mode")),
    }
}

fn json_error(error: serde_json::Error) -> ParseError {
    let cause = match error.classify() {
        Category::Eof => "the file is cut short",
        Category::Data => "this is not a TETR.IO solo replay",
        Category::Syntax | Category::Io => "this is not JSON, so not a TETR.IO replay",
    };
    refusal(format_args!("{cause}: {error}"))
}

/// Returns the last frame.
fn check_length(events: &[Event]) -> Result<u32, ParseError> {
    let last_frame = events.last().ok_or_else(|| refusal("this replay has no events"))?.frame;
    if events.len() > MAX_EVENTS {
        Err(refusal(format_args!("this replay has more than the limit of {MAX_EVENTS} events")))
    } else if !events.is_sorted_by_key(|event| event.frame) {
        Err(refusal("this replay's events are out of order"))
    } else if last_frame > MAX_FRAMES {
        Err(refusal("this game is longer than the limit of an hour"))
    } else {
        Ok(last_frame)
    }
}

fn keys(events: &[Event]) -> Result<Vec<KeyEvent>, ParseError> {
    let keys: Vec<_> = events.iter().filter_map(Event::key).collect();
    if let Some(key) = keys.iter().find(|key| !(0.0..1.0).contains(&key.subframe)) {
        return Err(refusal(format_args!("a subframe of frame {} is not in 0 to 1", key.frame)));
    }
    if keys.chunk_by(|a, b| a.frame == b.frame).any(|keys| keys.len() > MAX_KEYS_IN_A_FRAME) {
        let limit = MAX_KEYS_IN_A_FRAME;
        return Err(refusal(format_args!("a frame has more than the limit of {limit} key events")));
    }
    Ok(keys)
}

impl Event {
    fn key(&self) -> Option<KeyEvent> {
        let is_key = matches!(self.kind, EventKind::KeyDown | EventKind::KeyUp);
        let data = self.data.as_ref().filter(|_| is_key)?;
        let button = match data.key? {
            Key::MoveLeft => Button::Left,
            Key::MoveRight => Button::Right,
            Key::SoftDrop => Button::Soft,
            Key::HardDrop => Button::Hard,
            Key::RotateCW => Button::Cw,
            Key::RotateCCW => Button::Ccw,
            Key::Rotate180 => Button::Half,
            Key::Hold => Button::Hold,
            Key::Other => return None,
        };
        Some(KeyEvent {
            frame: self.frame,
            subframe: data.subframe,
            button,
            is_down: self.kind == EventKind::KeyDown,
            is_hoisted: data.hoisted,
        })
    }
}
