//! One player's game, read from the events that every layout has.

use serde::Deserialize;
use serde_json::Value;

use super::garbage::{GarbageRules, Message};
use super::handling::Handling;
use super::options::Options;
use super::refusal::{json_error, missing, refusal};
use super::totals::Totals;
use crate::engine::{Button, Mode};
use crate::text::ParseError;

const MAX_EVENTS: usize = 100_000;
const MAX_KEYS_IN_A_FRAME: usize = 64;
const MAX_FRAMES: u32 = 60 * 60 * 60;

/// A game whose rules can be followed.
pub struct Recording {
    pub mode: Mode,
    pub is_blitz: bool,
    pub seed: u64,
    pub options: Options,
    /// The frame after which gravity grows, and by how much each second.
    pub gravity_growth: (u32, f64),
    /// Only a match has them.
    pub garbage: Option<GarbageRules>,
    pub handling: Handling,
    pub happenings: Vec<(u32, Happening)>,
    pub last_frame: u32,
    /// Whether the file says that the player topped out, which may be at the very end of that frame.
    pub ends_in_top_out: bool,
    pub totals: Totals,
}

/// An event that drives the game.
#[derive(Clone, Copy)]
pub enum Happening {
    Key(KeyEvent),
    Garbage(Message),
}

/// A key going down or up, at its moment within a frame.
#[derive(Clone, Copy)]
pub struct KeyEvent {
    pub subframe: f64,
    pub button: Button,
    pub is_down: bool,
    /// Held since before the game began.
    pub is_hoisted: bool,
}

/// One player's game as it is written, in either layout.
#[derive(Deserialize)]
pub struct Body {
    events: Vec<Event>,
    options: Option<Value>,
    results: Option<Results>,
}

/// How a game ended.
#[derive(Deserialize)]
struct Results {
    stats: Totals,
    gameoverreason: Option<String>,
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
    /// A message from the server.
    Ige,
    End,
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
    options: Option<Value>,
    game: Option<Box<GameState>>,
    /// The kind of a message, and the rest of it.
    #[serde(rename = "type")]
    kind: Option<String>,
    data: Value,
    /// How a game ended, in the old layout.
    reason: Option<String>,
    export: Option<Box<Results>>,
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

impl Body {
    /// The current layout has them beside the events, and the old one in the first snapshot.
    pub fn options(&self) -> Result<&Value, ParseError> {
        let in_snapshot = || self.data_of(EventKind::Full)?.options.as_ref();
        self.options.as_ref().or_else(in_snapshot).ok_or_else(|| missing("options"))
    }

    /// The handling in the first snapshot, which only some files have.
    pub fn snapshot_handling(&self) -> Option<Handling> {
        self.data_of(EventKind::Full)?.game.as_ref()?.handling
    }

    pub fn totals(&self) -> Option<Totals> {
        let in_end_event = || self.data_of(EventKind::End)?.export.as_deref();
        Some(self.results.as_ref().or_else(in_end_event)?.stats)
    }

    /// TETR.IO's word for how it ended, such as `winner` or `topout`.
    pub fn ending(&self) -> Option<&str> {
        let in_results = self.results.as_ref().and_then(|it| it.gameoverreason.as_deref());
        in_results.or_else(|| self.data_of(EventKind::End)?.reason.as_deref())
    }

    /// The frame of the `end` event or, without one, of the last. It fails past the limits.
    pub fn last_frame(&self) -> Result<u32, ParseError> {
        let end = self.events.iter().find(|event| event.kind == EventKind::End);
        let last_frame = end.or(self.events.last()).ok_or_else(|| missing("events"))?.frame;
        if self.events.len() > MAX_EVENTS {
            Err(refusal(format_args!("this replay has more than the limit of {MAX_EVENTS} events")))
        } else if !self.events.is_sorted_by_key(|event| event.frame) {
            Err(refusal("this replay's events are out of order"))
        } else if last_frame > MAX_FRAMES {
            Err(refusal("this game is longer than the limit of an hour"))
        } else {
            Ok(last_frame)
        }
    }

    /// The keys and the garbage, each with its frame, in the order of the file.
    pub fn happenings(&self) -> Result<Vec<(u32, Happening)>, ParseError> {
        let mut happenings = Vec::new();
        for event in &self.events {
            let frame = event.frame;
            if let Some(key) = event.key() {
                if !(0.0..1.0).contains(&key.subframe) {
                    let cause = format_args!("a subframe of frame {frame} is not in 0 to 1");
                    return Err(refusal(cause));
                }
                happenings.push((frame, Happening::Key(key)));
            } else if let (EventKind::Ige, Some(data)) = (event.kind, &event.data) {
                let message =
                    Message::read(data.kind.as_deref(), &data.data).map_err(json_error)?;
                happenings.extend(message.map(|message| (frame, Happening::Garbage(message))));
            }
        }
        let keys = |frame: &[(u32, Happening)]| {
            frame.iter().filter(|(_, it)| matches!(it, Happening::Key(_))).count()
        };
        if happenings.chunk_by(|a, b| a.0 == b.0).any(|frame| keys(frame) > MAX_KEYS_IN_A_FRAME) {
            let limit = MAX_KEYS_IN_A_FRAME;
            return Err(refusal(format_args!(
                "a frame has more than the limit of {limit} key events"
            )));
        }
        Ok(happenings)
    }

    fn data_of(&self, kind: EventKind) -> Option<&EventData> {
        self.events.iter().find(|event| event.kind == kind)?.data.as_ref()
    }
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
            subframe: data.subframe,
            button,
            is_down: self.kind == EventKind::KeyDown,
            is_hoisted: data.hoisted,
        })
    }
}
