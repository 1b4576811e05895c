//! `wallkick sim`: the engine over JSON Lines.

use std::io;
use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize};

use super::stdio::{self, Line};
use crate::engine::{
    Button, Event, Frames, Grade, Handling, Input, Invalid, Mode, PieceKind, PlacedPiece, Position,
    Queue, Round, Setup, Spin, Stack, Status, Summary,
};
use crate::replay::{Details, Origin, Recorder};
use crate::store::file;
use crate::text::{Label, Tenths, is_same_name, without_bom};

pub const EXAMPLE: &str = r#"Example:
  echo '{"mode": "marathon", "seed": 1, "inputs": [[0, "+hard"]], "frames": 1}' | wallkick sim

A request may also hold rotation, level, board, queue, piece, handling, events and record."#;

const MAX_REQUEST_BYTES: usize = 32 << 20;
/// A day of idle play in a mode that cannot be lost would otherwise fill the memory.
const MAX_EVENTS: usize = 2_000_000;

/// A game to play: one line of input.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    mode: String,
    frames: Frames,
    rotation: Option<String>,
    seed: Option<u64>,
    level: Option<u32>,
    board: Option<Stack>,
    queue: Option<Queue>,
    piece: Option<PlacedPiece>,
    handling: Option<Handling>,
    inputs: Option<Vec<(Tenths, ButtonChange)>>,
    events: Option<bool>,
    record: Option<PathBuf>,
}

/// `+left` or `-left`.
#[derive(Deserialize)]
#[serde(try_from = "String")]
struct ButtonChange(Input);

impl TryFrom<String> for ButtonChange {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let button = |name: &str| {
            Button::deserialize(name.to_lowercase().into_deserializer())
                .map_err(|error: serde::de::value::Error| error.to_string())
        };
        match text.split_at_checked(1) {
            Some(("+", name)) => button(name).map(Input::Press).map(Self),
            Some(("-", name)) => button(name).map(Input::Release).map(Self),
            _ => Err("an input is + or - and a button, such as \"+left\"".into()),
        }
    }
}

/// How that game stands at its end: one line of output.
#[derive(Serialize)]
struct Reply<'a> {
    #[serde(flatten)]
    summary: Summary<'a>,
    board: Stack,
    piece: Option<PlacedPiece>,
    hold: Option<PieceKind>,
    next: Queue,
    #[serde(skip_serializing_if = "Option::is_none")]
    events: Option<Vec<TimedEvent>>,
}

/// An event, with the frame on which it happened.
#[derive(Serialize)]
struct TimedEvent {
    frame: Frames,
    #[serde(flatten)]
    event: EventReply,
}

/// An event as a reply spells it.
#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum EventReply {
    Spawn(PlacedPiece),
    Turn {
        kicked: bool,
    },
    Hold {
        kind: PieceKind,
    },
    Lock {
        #[serde(flatten)]
        piece: PlacedPiece,
        lines: u8,
        spin: Spin,
        back_to_back: bool,
        combo: u32,
        perfect: bool,
        attack: u8,
    },
    Level {
        level: u32,
    },
    Section {
        frames: Frames,
    },
    Grade {
        grade: Option<Grade>,
    },
    Cool,
    Regret,
    Garbage {
        rows: u8,
    },
    WellEmptied,
    CreditRoll,
    End {
        status: Status,
    },
}

impl EventReply {
    /// `None` for the events that a reply leaves out.
    fn of(event: Event) -> Option<Self> {
        Some(match event {
            Event::Press(_)
            | Event::Shift(_)
            | Event::SoftDrop(_)
            | Event::HardDrop(_)
            | Event::Land
            | Event::GarbageQueued(_)
            | Event::GarbageCancelled(_)
            | Event::GarbageSent(_)
            | Event::PositionSet => return None,
            Event::Spawn(piece) => Self::Spawn(piece.into()),
            Event::Turn { kicked } => Self::Turn { kicked },
            Event::Hold(kind) => Self::Hold { kind },
            Event::Lock(lock) => Self::Lock {
                piece: lock.piece.into(),
                lines: lock.clear.lines,
                spin: lock.clear.spin,
                back_to_back: lock.clear.back_to_back,
                combo: lock.clear.combo,
                perfect: lock.clear.perfect,
                attack: lock.attack,
            },
            Event::LevelUp(level) => Self::Level { level },
            Event::Section(frames) => Self::Section { frames },
            Event::GradeUp(grade) => Self::Grade { grade: Some(grade) },
            Event::GradeDown(grade) => Self::Grade { grade },
            Event::Cool => Self::Cool,
            Event::Regret => Self::Regret,
            Event::Garbage(rows) => Self::Garbage { rows },
            Event::WellEmptied => Self::WellEmptied,
            Event::CreditRoll => Self::CreditRoll,
            Event::End(status) => Self::End { status },
        })
    }
}

pub fn run() -> Result<()> {
    let mut input = io::stdin().lock();
    while let Some(line) = stdio::read_line(&mut input, MAX_REQUEST_BYTES)? {
        match line {
            Line::Text(text) if text.trim_ascii().is_empty() => {}
            Line::Text(text) => stdio::line(reply_to(&text))?,
            Line::TooLong => stdio::line(refusal(&anyhow!(
                "a request is at most {} MiB",
                MAX_REQUEST_BYTES >> 20
            )))?,
        }
    }
    Ok(())
}

/// The reply to one request.
pub fn reply_to(request: &[u8]) -> String {
    let reply = || serde_json::from_str::<Request>(without_bom(str::from_utf8(request)?))?.play();
    reply().unwrap_or_else(|error| refusal(&error))
}

fn refusal(error: &anyhow::Error) -> String {
    serde_json::json!({ "error": Label::lossy(&format!("{error:#}")) }).to_string()
}

/// One frame's inputs, with a mark before each that came at a later tenth.
fn with_tenths(changes: impl Iterator<Item = (Tenths, ButtonChange)>) -> Vec<Input> {
    let mut inputs = Vec::new();
    let mut reached = 0;
    for (time, ButtonChange(input)) in changes {
        let (_, tenth) = time.split();
        if tenth > reached {
            reached = tenth;
            inputs.push(Input::Tenth(tenth));
        }
        inputs.push(input);
    }
    inputs
}

impl Request {
    fn setup(&self) -> Result<Setup, Invalid> {
        let mut mode = Mode::built_in(&self.mode)?;
        // A summary names the system even where the mode pins it, and must serve as a request.
        if let Some(rotation) = &self.rotation
            && !is_same_name(rotation, mode.rotation())
        {
            mode = mode.with_rotation(rotation)?;
        }
        let setup = Setup::new(mode, self.seed.unwrap_or(0));
        let level = self.level.unwrap_or(setup.level());
        let queue = self.queue.clone().unwrap_or_default();
        setup.with_level(level)?.with_handling(self.handling.unwrap_or_default())?.with_position(
            Position { board: self.board.clone(), queue, hold: None, piece: self.piece },
        )
    }

    fn play(self) -> Result<String> {
        Invalid::unless_within("frames", self.frames.0, 0..=Frames::LONGEST_GAME.0)?;
        let setup = self.setup()?;
        let mut round = Round::first(&setup);
        // Only a request that asks for a replay is held to a replay's limits.
        let mut recording = self.record.map(|path| (path, Recorder::new(setup.clone())));
        let mut changes = self.inputs.unwrap_or_default();
        ensure!(
            setup.rules().times_keys_in_tenths()
                || changes.iter().all(|change| change.0.is_whole()),
            "{} takes its inputs on whole frames",
            setup.mode().name()
        );
        changes.sort_by_key(|change| change.0);
        let mut changes = changes.into_iter().peekable();
        let mut events = (self.events == Some(true)).then(Vec::new);

        for frame in (0..self.frames.0).map(Frames) {
            if round.is_over() {
                let Some(next) = round.next(&setup) else { break };
                round = next;
            }
            let due =
                std::iter::from_fn(|| changes.next_if(|change| change.0.split().0 == frame.0));
            let inputs = with_tenths(due);
            if let Some((_, recorder)) = &mut recording {
                ensure!(recorder.has_room_for(&inputs), "this is more than a replay can hold");
                recorder.step(&inputs, |_| {});
            }
            round.step(&[&inputs], |player, event| {
                if let (0, Some(events)) = (player, &mut events) {
                    let has_room = events.len() <= MAX_EVENTS;
                    let event = EventReply::of(event).filter(|_| has_room);
                    events.extend(event.map(|event| TimedEvent { frame, event }));
                }
            });
            ensure!(
                events.as_ref().map_or(0, Vec::len) <= MAX_EVENTS,
                "a reply holds at most {MAX_EVENTS} events"
            );
        }

        if let Some((path, recorder)) = recording {
            let details = Details::now(Label::lossy("sim"), Origin::Sim);
            file::write(&path, &recorder.replay().with_details(details).to_string())?;
        }
        let game = round.game();
        Ok(serde_json::to_string(&Reply {
            summary: setup.summary(round.outcome()),
            board: game.board().stack(),
            piece: game.piece().map(PlacedPiece::from),
            hold: game.hold(),
            next: game.next().collect(),
            events,
        })?)
    }
}
