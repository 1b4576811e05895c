//! Makes the simulator's moves in our engine, each in its own frame.
//!
//! The engine's gravity runs freely, so a piece can be a row or so from where TETR.IO had it. Only
//! where that would change a move, or Blitz's points for a drop, is its height set by a command.

use super::file::Recording;
use super::refusal::refusal;
use super::simulator::{Action, Move, Play};
use super::totals::Totals;
use crate::engine::{Button, Command, Event, Game, Handling, Input, Piece, Point, Position, Setup};
use crate::replay::{Recorder, Replay};
use crate::text::ParseError;
use crate::text::Tenths;

/// A recording in our engine that follows the simulator.
struct Transcriber<'a> {
    recording: &'a Recording,
    recorder: Recorder,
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

pub fn transcribe(recording: &Recording, play: &Play) -> Result<(Replay, Totals), ParseError> {
    let setup = Setup::new(recording.mode.clone(), recording.seed)
        .with_queue(play.queue.iter().copied())
        .with_handling(recording.handling.in_replay())
        .map_err(refusal)?;
    let mut transcriber = Transcriber {
        recording,
        recorder: Recorder::new(setup),
        inputs: Vec::new(),
        totals: Totals::default(),
        drop_points: 0,
    };
    let mut moves = play.moves.iter().peekable();
    for frame in 0..=recording.last_frame {
        while let Some(made) = moves.next_if(|made| made.frame == frame) {
            transcriber.make(made).ok_or_else(|| {
                refusal(format_args!("the move at frame {frame} cannot be made in Wallkick"))
            })?;
        }
        if !transcriber.recorder.has_room_for(&transcriber.inputs) {
            return Err(refusal("this game is too long and fast to fit in a replay"));
        }
        transcriber.end_frame();
        if transcriber.recorder.game().is_over() {
            break;
        }
    }
    let replay = transcriber.recorder.final_replay();
    let outcome = replay.outcome();
    let pieces = outcome.pieces;
    let lines = outcome.lines;
    let score = outcome.score;
    Ok((replay, Totals { pieces, lines, score, ..transcriber.totals }))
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
                    self.inputs.push(placing(&now.game, made.from));
                }
                self.inputs.extend(tap(Button::Soft));
            }
            Action::SoftKey { .. } | Action::SoftFall => {}
            Action::Hold => self.inputs.extend(tap(Button::Hold)),
            Action::Lock => {
                if now.game.board().landing(piece) != made.to {
                    self.inputs.push(placing(&now.game, made.from));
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
        let inputs = if follows(&inputs) {
            inputs
        } else {
            Some([vec![placing(game, made.from)], inputs].concat()).filter(follows)?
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
            self.inputs.extend([placing(&game, above(1)), Command::Handling(instant).into()]);
            self.inputs.extend(tap(Button::Soft));
            self.inputs.push(Command::Handling(game.handling()).into());
        }
        let heights = (0..=(owed / 2).min(24) as i8).map(above);
        let start = heights.take_while(|&piece| game.board().fits(piece)).last();
        if let Some(start) = start.filter(|&start| Some(start) != self.after(&[]).game.piece()) {
            self.inputs.push(placing(&game, start));
        }
    }

    /// The game after this frame's inputs and `more`, before the frame's gravity.
    fn after(&self, more: &[Input]) -> MidFrame {
        // A press is reported before it acts, so a last one shows the game as the others left it.
        let inputs = [&self.inputs[..], more, &[Input::Press(Button::Hold)]].concat();
        let mut presses = inputs.iter().filter(|input| matches!(input, Input::Press(_))).count();
        let mut game = self.recorder.game().clone();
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

    /// Only a `Lock` move may lock a piece. Where the engine's lock delay would run out first, a
    /// frame without gravity starts it again.
    fn end_frame(&mut self) {
        let mut inputs = std::mem::take(&mut self.inputs);
        let drops = inputs.iter().filter(|&input| *input == Input::Press(Button::Hard)).count();
        let mut trial = self.recorder.game().clone();
        trial.step(&inputs, |_| {});
        if trial.outcome().pieces > self.recorder.game().outcome().pieces + drops as u32 {
            inputs.push(Command::Gravity(false).into());
            self.inputs.push(Command::Gravity(true).into());
        }
        self.recorder.step(&inputs, |event| {
            self.drop_points += drop_points(event);
            if let Event::Lock(lock) = event {
                self.totals.clears.count(lock.clear);
            }
        });
    }
}

/// Moves the piece in play, and leaves the rest of the position as it is.
fn placing(game: &Game, piece: Piece) -> Input {
    let position = game.position();
    let queue = position.queue.iter().skip(1).copied().collect();
    Command::Position(Position { queue, piece: Some(piece.into()), ..position }).into()
}
