//! A match (`.ttrm`), in either layout. Each player's round is followed alone, with the garbage that
//! the file says reached them, and the two are then recorded side by side.

use std::fmt;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::league;
use super::recording::Body;
use super::refusal::{json_error, missing, refusal};
use super::totals::Clears;
use super::transcriber::{Transcript, transcribe};
use crate::engine::{Input, Mode, Position, Ruling, SeatSetup, Setup, Status};
use crate::replay::{Details, FrameInputs, Origin, Recorder, Replay};
use crate::text::{Label, ParseError, is_same_name};

const MAX_ROUNDS: usize = 200;
/// Over all the rounds: three hours.
const MAX_FRAMES: u64 = 3 * 60 * 60 * 60;

/// Whose match it is to be.
#[derive(Clone, Copy)]
pub enum Viewpoint<'a> {
    /// It is an error if no player has this name.
    Of(&'a str),
    /// The player of this name if there is one, and else the first.
    Preferring(&'a str),
}

/// A round that could not be imported.
#[derive(Serialize)]
pub struct LeftOut {
    /// Counted from 1, as in the file.
    pub round: usize,
    pub why: String,
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "round {} is left out: {}", self.round, self.why)
    }
}

/// The whole file. The old layout has `data`, and the current one `replay`.
#[derive(Deserialize)]
struct File {
    ts: Option<Timestamp>,
    #[serde(default)]
    data: Vec<OldRound>,
    replay: Option<Rounds>,
}

/// A round of the old layout, whose players are named only in their options.
#[derive(Deserialize)]
struct OldRound {
    replays: Vec<Body>,
}

/// The rounds of the current layout.
#[derive(Deserialize)]
struct Rounds {
    rounds: Vec<Vec<Stream>>,
}

/// One player's round, as it is written.
#[derive(Deserialize)]
struct Stream {
    username: Option<String>,
    replay: Body,
}

/// One player's round, as our engine has played it.
struct Played {
    mode: Mode,
    seed: u64,
    seat: SeatSetup,
    has_won: bool,
    transcript: Transcript,
}

impl Stream {
    fn name(&self) -> &str {
        let in_options = || self.replay.options().ok()?["username"].as_str();
        self.username.as_deref().or_else(in_options).unwrap_or_default()
    }

    fn play(&self, date: Option<Timestamp>) -> Result<Played, ParseError> {
        let recording = league::recording(&self.replay, date)?;
        let mut transcript = transcribe(&recording)
            .map_err(|error| refusal(format_args!("for {}, {error}", Label::lossy(self.name()))))?;
        let status = match self.replay.ending() {
            Some("winner") => Status::Won,
            _ if recording.ends_in_top_out => Status::Lost,
            _ => Status::Quit,
        };
        if !transcript.is_over {
            transcript.frames.push([Input::Ruling(Ruling::End(status))].into_iter().collect());
        } else if status == Status::Won {
            return Err(refusal("its winner's keys lead to a top-out"));
        }
        let position = Position { queue: transcript.queue.clone(), ..Position::default() };
        let seat =
            SeatSetup { handling: Some(recording.handling.in_replay()), position: Some(position) };
        let has_won = status == Status::Won;
        Ok(Played { mode: recording.mode, seed: recording.seed, seat, has_won, transcript })
    }
}

/// Returns the replay, its first player's clears, and the rounds that it lacks.
pub fn import(
    text: &str,
    viewpoint: Viewpoint,
) -> Result<(Replay, Clears, Vec<LeftOut>), ParseError> {
    let File { ts: date, data, replay } = serde_json::from_str(text).map_err(json_error)?;
    let unnamed = |round: OldRound| {
        round.replays.into_iter().map(|replay| Stream { username: None, replay }).collect()
    };
    let rounds = replay.map_or_else(|| data.into_iter().map(unnamed).collect(), |it| it.rounds);
    check_size(&rounds)?;
    let names = names(&rounds, viewpoint)?;

    let mut kept: Vec<[Played; 2]> = Vec::new();
    let mut left_out = Vec::new();
    for (number, round) in (1..).zip(&rounds) {
        match play_round(round, names, date, kept.first().map(|[first, _]| &first.mode)) {
            Ok(played) => kept.push(played),
            Err(error) => left_out.push(LeftOut { round: number, why: error.to_string() }),
        }
    }
    if let ([], [first, ..]) = (&kept[..], &left_out[..]) {
        return Err(refusal(format_args!("no round can be imported; in the first, {}", first.why)));
    }
    let details = Details {
        name: Label::lossy(names[0]),
        other_names: vec![Label::lossy(names[1])],
        date: date.unwrap_or_default(),
        origin: Origin::Imported,
        ..Details::default()
    };
    let clears = kept.iter().map(|[own, _]| own.transcript.totals.clears).sum();
    Ok((record(kept)?.with_details(details), clears, left_out))
}

fn check_size(rounds: &[Vec<Stream>]) -> Result<(), ParseError> {
    let length = |round: &Vec<Stream>| round.iter().flat_map(|it| it.replay.last_frame()).max();
    if rounds.is_empty() {
        Err(refusal("this match (.ttrm) has no rounds"))
    } else if rounds.len() > MAX_ROUNDS {
        Err(refusal(format_args!("this match has more than the limit of {MAX_ROUNDS} rounds")))
    } else if rounds.iter().filter_map(length).map(u64::from).sum::<u64>() > MAX_FRAMES {
        Err(refusal("this match is longer than the limit of three hours"))
    } else {
        Ok(())
    }
}

/// The two players, with the one whose match it is first.
fn names<'a>(rounds: &'a [Vec<Stream>], viewpoint: Viewpoint) -> Result<[&'a str; 2], ParseError> {
    let Some([first, second]) = rounds.iter().find(|round| round.len() == 2).map(Vec::as_slice)
    else {
        return Err(refusal("only matches between two players can be imported"));
    };
    let [first, second] = [first.name(), second.name()];
    if first == second {
        return Err(missing("two players with a name each"));
    }
    match viewpoint {
        Viewpoint::Of(name) | Viewpoint::Preferring(name) if is_same_name(name, second) => {
            Ok([second, first])
        }
        Viewpoint::Of(name) if !is_same_name(name, first) => {
            let [name, first, second] = [name, first, second].map(Label::lossy);
            Err(refusal(format_args!(
                "{name} is not in this match, which is {first} against {second}"
            )))
        }
        _ => Ok([first, second]),
    }
}

/// A replay has one set of rules, so each round must have the `mode` of those before it.
fn play_round(
    round: &[Stream],
    names: [&str; 2],
    date: Option<Timestamp>,
    mode: Option<&Mode>,
) -> Result<[Played; 2], ParseError> {
    let streams = names.map(|name| round.iter().find(|stream| stream.name() == name));
    let ([Some(own), Some(other)], 2) = (streams, round.len()) else {
        return Err(refusal("it is not between the same two players as the others"));
    };
    let played = [own.play(date)?, other.play(date)?];
    if played.iter().any(|it| it.mode != *mode.unwrap_or(&played[0].mode)) {
        Err(refusal("its rules are not the same as in the rest of the match"))
    } else if played[0].has_won == played[1].has_won {
        Err(refusal("it has no winner"))
    } else {
        Ok(played)
    }
}

fn record(rounds: Vec<[Played; 2]>) -> Result<Replay, ParseError> {
    let own_wins = rounds.iter().filter(|[own, _]| own.has_won).count();
    let wins = own_wins.max(rounds.len() - own_wins).min(Setup::MAX_WINS.into()) as u8;
    let seats = rounds.iter().map(|round| round.iter().map(|it| it.seat.clone()).collect());
    let [first, _] = &rounds[0];
    let setup =
        Setup::new(first.mode.clone(), first.seed).refereed().with_round_count(rounds.len());
    let setup = setup.with_wins(wins).and_then(|setup| setup.with_seats(seats.collect()));
    let mut recorder = Recorder::new(setup.map_err(refusal)?);
    for round in rounds {
        recorder.begin_next_round();
        let mut frames = round.map(|played| played.transcript.frames.into_iter());
        while frames.iter().any(|left| left.len() > 0) {
            let inputs: [FrameInputs; 2] =
                frames.each_mut().map(|it| it.next().unwrap_or_default());
            if !inputs.iter().all(|inputs| recorder.has_room_for(inputs)) {
                return Err(refusal("this match is too long and fast to fit in a replay"));
            }
            recorder.step_players(&inputs, |_, _| {});
        }
    }
    Ok(recorder.final_replay())
}
