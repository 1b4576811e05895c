//! Makes the simulator's moves in our engine, each in its own frame.
//!
//! The engine's gravity runs freely, so a piece can be a row or so from where TETR.IO had it. Only
//! where that would change a move, or Blitz's points for a drop, is its height set by an input.

use super::garbage::Arrival;
use super::recording::Recording;
use super::refusal::refusal;
use super::simulator::{self, Action, Move};
use super::totals::Totals;
use crate::engine::{
    Button, Command, Event, Game, Handling, Input, Piece, Point, Queue, Ruling, Setup,
};
use crate::replay::FrameInputs;
use crate::text::{ParseError, Tenths};

/// A recording as inputs to our engine, which gave the totals in the file.
pub struct Transcript {
    pub queue: Queue,
    pub frames: Vec<FrameInputs>,
    /// Whether the last of those frames ended the game.
    pub is_over: bool,
    pub totals: Totals,
}

/// A game in our engine that follows the simulator.
struct Transcriber<'a> {
    recording: &'a Recording,
    game: Game,
    /// Those of the frame being put together.
    inputs: Vec<Input>,
    totals: Totals,
    drop_points: u64,
}

/// The game in the middle of a frame.
struct MidFrame {
    game: Game,
    drop_points: u64,
}

pub fn transcribe(recording: &Recording) -> Result<Transcript, ParseError> {
    let play = simulator::play(recording)?;
    let setup = Setup::new(recording.mode.clone(), recording.seed)
        .with_queue(play.queue.iter().copied())
        .with_handling(recording.handling.in_replay())
        .map_err(refusal)?;
    let mut transcriber = Transcriber {
        recording,
        game: Game::new(&setup),
        inputs: Vec::new(),
        totals: Totals::default(),
        drop_points: 0,
    };
    let mut frames = Vec::new();
    let mut moves = play.moves.iter().peekable();
    let mut arrivals = play.arrivals.iter().peekable();
    for frame in 0..=recording.last_frame {
        while let Some(arrival) = arrivals.next_if(|arrival| arrival.frame <= frame) {
            transcriber.inputs.push(packet(arrival, frame));
        }
        while let Some(made) = moves.next_if(|made| made.frame == frame) {
            transcriber.make(made).ok_or_else(|| {
                refusal(format_args!("the move at frame {frame} cannot be made in Wallkick"))
            })?;
        }
        frames.push(transcriber.end_frame());
        if transcriber.game.is_over() {
            break;
        }
    }
    let Transcriber { game, mut totals, .. } = transcriber;
    let outcome = game.outcome();
    totals.pieces = outcome.pieces;
    totals.lines = outcome.lines;
    totals.score = outcome.score;
    totals.garbage.received = play.received.into();
    totals.garbage.cleared = game.garbage_cleared().into();
    totals.check(&recording.totals, recording.is_blitz, recording.garbage.is_some())?;
    Ok(Transcript {
        queue: setup.position().queue.clone(),
        frames,
        is_over: game.is_over(),
        totals,
    })
}

/// An attack is on its way until it is confirmed, and one that never is stays so for as long as it can.
fn packet(arrival: &Arrival, frame: u32) -> Input {
    let travel = arrival.confirmed.map_or(u32::MAX, |confirmed| confirmed.saturating_sub(frame));
    let travel = travel.min(Ruling::MAX_TRAVEL.into()) as u16;
    Input::Ruling(Ruling::Packet { rows: arrival.rows, hole: arrival.hole.unwrap_or(0), travel })
}

fn tap(button: Button) -> Vec<Input> {
    vec![Input::Press(button), Input::Release(button)]
}

fn drop_points(event: Event) -> u64 {
    match event {
        Event::SoftDrop(rows) => rows.into(),
        Event::HardDrop(rows) => 2 * u64::from(rows),
        _ => 0,
    }
}

impl Transcriber<'_> {
    /// `None` if the engine cannot follow.
    fn make(&mut self, made: &Move) -> Option<()> {
        let now = self.after(&[]);
        let Some(piece) = now.game.piece() else { return Some(()) };
        let is_instant = self.recording.handling.has_instant_soft_drop();
        match made.action {
            Action::Tap(button) => return self.steer(made, &now.game, tap(button)),
            Action::Repeat(direction) => {
                // A charged direction repeats once in a tenth, and counts as no key.
                let is_tenth = |input: &&Input| matches!(input, Input::Tenth(_));
                let tenth = self.inputs.iter().filter(is_tenth).count() as u8 + 1;
                let button = direction.button();
                let inputs = if tenth < Tenths::IN_A_FRAME {
                    vec![Input::Charge(direction), Input::Tenth(tenth), Input::Release(button)]
                } else {
                    tap(button)
                };
                return self.steer(made, &now.game, inputs);
            }
            Action::SoftKey { is_down } if !is_instant => {
                let input = if is_down { Input::Press } else { Input::Release };
                self.inputs.push(input(Button::Soft));
            }
            Action::SoftFall if is_instant && now.game.board().is_grounded(made.to) => {
                if self.recording.is_blitz && piece != made.from {
                    self.inputs.push(placing(made.from));
                }
                self.inputs.extend(tap(Button::Soft));
            }
            // TETR.IO's soft drop is the faster. Blitz leaves the rows to the engine, which scores them.
            Action::SoftFall if !self.recording.is_blitz && piece.bottom() > made.to.bottom() => {
                self.inputs.push(placing(made.to));
            }
            Action::SoftKey { .. } | Action::SoftFall => {}
            Action::Hold => self.inputs.extend(tap(Button::Hold)),
            Action::Lock => {
                if now.game.board().landing(piece) != made.to {
                    self.inputs.push(placing(made.from));
                }
                if self.recording.is_blitz && made.from != made.to {
                    self.match_drop_points(made);
                }
                self.inputs.extend(tap(Button::Hard));
            }
        }
        Some(())
    }

    /// Adds a shift or a turn, from TETR.IO's height if it would otherwise go differently.
    fn steer(&mut self, made: &Move, game: &Game, inputs: Vec<Input>) -> Option<()> {
        let board = game.board();
        let follows = |inputs: &Vec<Input>| {
            self.after(inputs).game.piece().is_some_and(|piece| {
                // A turn counts as a spin only if the piece falls no further.
                let spins_alike = made.from.rotation() == made.to.rotation()
                    || board.is_grounded(piece) == board.is_grounded(made.to)
                    || game.gravity().is_instant();
                board.landing(piece) == board.landing(made.to) && spins_alike
            })
        };
        // The kick of a turn into a slot decides the kind of spin, and depends on the height.
        let may_spin = made.from.rotation() != made.to.rotation() && board.is_grounded(made.to);
        let inputs = if (!may_spin || game.piece() == Some(made.from)) && follows(&inputs) {
            inputs
        } else {
            Some([vec![placing(made.from)], inputs].concat()).filter(follows)?
        };
        self.inputs.extend(inputs);
        Some(())
    }

    /// Starts the coming hard drop at the height that makes the points for drops equal TETR.IO's.
    /// What does not fit is left for the next one.
    fn match_drop_points(&mut self, made: &Move) {
        let MidFrame { game, drop_points } = self.after(&[]);
        let owed = made.drop_points.saturating_sub(drop_points);
        let above = |rows: i8| made.to.moved(Point::new(0, rows));
        if owed % 2 == 1 {
            let instant = Handling { soft_drop: 0, ..game.handling() };
            self.inputs.extend([placing(above(1)), Command::Handling(instant).into()]);
            self.inputs.extend(tap(Button::Soft));
            self.inputs.push(Command::Handling(game.handling()).into());
        }
        let heights = (0..=(owed / 2).min(24) as i8).map(above);
        let start = heights.take_while(|&piece| game.board().fits(piece)).last();
        if let Some(start) = start.filter(|&start| Some(start) != self.after(&[]).game.piece()) {
            self.inputs.push(placing(start));
        }
    }

    /// The game after this frame's inputs and `more`, before the frame's gravity.
    fn after(&self, more: &[Input]) -> MidFrame {
        // A press is reported before it acts, so a last one shows the game as the others left it.
        let inputs = [&self.inputs[..], more, &[Input::Press(Button::Hold)]].concat();
        let mut presses = inputs.iter().filter(|input| matches!(input, Input::Press(_))).count();
        let mut game = self.game.clone();
        let mut points = self.drop_points;
        let mut seen = None;
        game.step_observed(&inputs, &mut |event, game| {
            points += drop_points(event);
            if let Event::Press(_) = event {
                presses -= 1;
                if presses == 0 {
                    seen = Some(MidFrame { game: game.clone(), drop_points: points });
                }
            }
        });
        seen.unwrap_or(MidFrame { game, drop_points: points })
    }

    /// Plays the frame, and returns its inputs. Only a `Lock` move may lock a piece, so where the
    /// engine's lock delay would run out first, it is started again.
    fn end_frame(&mut self) -> FrameInputs {
        let drops = self.inputs.iter().filter(|&it| *it == Input::Press(Button::Hard)).count();
        let mut trial = self.game.clone();
        trial.step(&self.inputs, |_| {});
        if trial.outcome().pieces > self.game.outcome().pieces + drops as u32 {
            self.inputs.extend(self.after(&[]).game.piece().map(placing));
        }
        self.game.step(&self.inputs, |event| {
            self.drop_points += drop_points(event);
            match event {
                Event::Lock(lock) => {
                    self.totals.clears.count(lock.clear);
                    self.totals.garbage.attack += f64::from(lock.attack);
                }
                Event::GarbageSent(rows) => self.totals.garbage.sent += f64::from(rows),
                _ => {}
            }
        });
        self.inputs.drain(..).collect()
    }
}

/// Moves the piece in play to the height of `piece`.
fn placing(piece: Piece) -> Input {
    Input::Row(piece.bottom() as u8)
}
