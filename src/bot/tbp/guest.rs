//! An outside program at the controls of one well. It names placements, and the path finder
//! presses the buttons for them.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::messages::{Filled, Move, Randomizer, Start, WIDTH};
use super::program::{Failure, Program};
use super::situation::Situation;
use super::{Reply, Request};
use crate::bot::route::{Hands, OWN_HANDLING};
use crate::bot::view::View;
use crate::bot::{Choice, Route, Routes};
use crate::engine::{
    self, Game, Handling, Input, MAX_HEIGHT, PieceKind, Rotation, RotationSystem, Rules, Ruling,
    Setup, Status, Turn,
};
use crate::replay::{FrameInputs, Speed};
use crate::text::Label;

/// How long a program may take to start, or to find a move. It is counted in frames of play, so a
/// pause takes none of it.
const TIMEOUT_SECONDS: u32 = 5;
const FRAMES_A_SECOND: u32 = 60;
/// Of a piece's time, this many frames are kept for its keys, and the program thinks in the rest.
const FRAMES_FOR_KEYS: usize = 16;
/// Thinking ends early once the piece has fallen this far, while every move is still open.
const ROWS_FOR_THOUGHT: u64 = 1;
/// The moves of one suggestion that are tried. Each may take a whole search for a route.
const MAX_MOVES: usize = 8;
/// A soft drop that can stop beside a cave, which the bot's instant one cannot.
const CAREFUL_HANDLING: Handling = Handling { soft_drop: 40, ..OWN_HANDLING };

/// What the program has been asked for, and has yet to send.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Awaited {
    Info,
    Ready,
    Suggestion,
}

/// A program to start, and how fast to play its moves.
#[derive(Clone, Debug)]
pub struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    pub speed: Speed,
}

impl Launch {
    pub fn file_name(&self) -> Label {
        Label::lossy(&self.program.file_name().unwrap_or_default().to_string_lossy())
    }
}

/// A Tetris Bot Protocol program that plays one well by its suggestions. Dropping this ends the program.
pub struct Guest {
    name: Label,
    program: Program,
    srs: Arc<RotationSystem>,
    hands: Hands,
    /// The game as the program believes it to be.
    told: Option<Situation>,
    awaited: Option<(Awaited, Instant)>,
    /// The frames of play for which the program has been starting, or has owed a move.
    frames_waited: u32,
    /// Whether its latest suggestion was empty. Some programs answer so until they have thought.
    has_no_move: bool,
    /// The frames for which the piece in play has been thought about.
    frames_thought: u64,
    failure: Option<Failure>,
}

impl Guest {
    /// Starts the program without a shell, and without waiting for it to speak.
    pub fn start(setup: &Setup, launch: &Launch) -> Result<Self, Failure> {
        let srs = RotationSystem::built_in("srs").ok().filter(|srs| suits(setup.rules(), srs));
        let srs = srs.ok_or(Failure::OtherRules)?;
        let started = Program::start(launch.program.as_ref(), &launch.arguments)
            .map_err(|error| Failure::NotStarted(Label::lossy(&error.to_string())))?;
        Ok(Self {
            name: launch.file_name(),
            program: started,
            srs,
            hands: Hands::new(launch.speed.pace(), None),
            told: None,
            awaited: Some((Awaited::Info, Instant::now())),
            frames_waited: 0,
            has_no_move: false,
            frames_thought: 0,
            failure: None,
        })
    }

    /// The name that the program has given itself, and until then that of its file.
    pub fn name(&self) -> &Label {
        &self.name
    }

    /// Why the program has stopped playing. From then on `press` forfeits each round.
    pub fn failure(&self) -> Option<&Failure> {
        self.failure.as_ref()
    }

    /// Whether an answer is on its way. It stops by itself, even if the program hangs.
    pub fn is_thinking(&self) -> bool {
        let timeout = Duration::from_secs(TIMEOUT_SECONDS.into());
        self.failure.is_none()
            && !self.program.has_reply()
            && self.awaited.is_some_and(|(_, since)| since.elapsed() < timeout)
    }

    /// Adds the inputs for the next frame of `game`. Call it once before each step. It never waits.
    pub fn press(&mut self, game: &Game, inputs: &mut FrameInputs) {
        let needs_move = self.hands.begin_frame(game) && game.piece().is_some();
        if self.failure.is_none()
            && let Err(failure) = self.exchange_messages(game, needs_move)
        {
            self.program.kill();
            self.failure = Some(failure);
        }
        match self.failure {
            Some(_) => inputs.push(Input::Ruling(Ruling::End(Status::Quit))),
            None => self.hands.press(game, inputs),
        }
    }

    fn exchange_messages(&mut self, game: &Game, needs_move: bool) -> Result<(), Failure> {
        match self.program.reply()? {
            Some(reply) => self.handle_reply(game, reply, needs_move)?,
            None if self.awaited.is_none() && needs_move => self.let_think(game)?,
            None => {}
        }
        if self.awaited.is_some() || (self.has_no_move && needs_move) {
            self.frames_waited += 1;
        }
        if self.frames_waited <= TIMEOUT_SECONDS * FRAMES_A_SECOND {
            Ok(())
        } else if self.has_no_move {
            Err(Failure::NoMove)
        } else {
            Err(Failure::Silent { seconds: TIMEOUT_SECONDS })
        }
    }

    fn ask(&mut self, request: Request, awaited: Awaited) {
        self.program.send(request);
        self.awaited = Some((awaited, Instant::now()));
    }

    fn handle_reply(&mut self, game: &Game, reply: Reply, needs_move: bool) -> Result<(), Failure> {
        match (self.awaited.take().map(|(awaited, _)| awaited), reply) {
            (Some(Awaited::Info), Reply::Info { name, .. }) => {
                if !name.trim().is_empty() {
                    self.name = Label::lossy(name.trim());
                }
                let randomizer = if shows_its_bag(game.rules()) { "seven_bag" } else { "unknown" };
                self.ask(Request::Rules { randomizer }, Awaited::Ready);
            }
            (Some(Awaited::Ready), Reply::Ready) => self.frames_waited = 0,
            (Some(Awaited::Ready), Reply::Error) => return Err(Failure::RefusedRules),
            (Some(Awaited::Suggestion), Reply::Suggestion { moves, .. }) => {
                self.has_no_move = moves.is_empty();
                if !self.has_no_move {
                    self.frames_waited = 0;
                    self.frames_thought = 0;
                    // Garbage may have risen, or the piece have locked, since it was asked.
                    if needs_move && self.update_program(game)? {
                        self.play(game, &moves)?;
                    }
                }
            }
            _ => return Err(Failure::OutOfTurn),
        }
        Ok(())
    }

    /// Gives the program a frame to think in, and asks for its move if there is no time for more.
    fn let_think(&mut self, game: &Game) -> Result<(), Failure> {
        if !self.update_program(game)? {
            self.frames_thought = 0;
        }
        self.frames_thought += 1;
        let gravity = game.gravity();
        let has_fallen = gravity.rows * self.frames_thought >= gravity.frames * ROWS_FOR_THOUGHT;
        let is_due = self.hands.time_left(game) <= FRAMES_FOR_KEYS && self.frames_thought > 1;
        if has_fallen || is_due {
            self.ask(Request::Suggest {}, Awaited::Suggestion);
        }
        Ok(())
    }

    /// Brings the program up to date. Returns whether it has only missed previews, if anything.
    /// The protocol has no message for garbage, so any other difference starts a new game.
    fn update_program(&mut self, game: &Game) -> Result<bool, Failure> {
        let start = start_of(game);
        let now = Situation::new(&start).map_err(|_| Failure::OtherRules)?;
        let revealed = self.told.as_ref().and_then(|told| told.revealed_by(&now));
        let was_started = self.told.replace(now).is_some();
        let Some(pieces) = revealed else {
            if was_started {
                self.program.send(Request::Stop {});
            }
            self.program.send(Request::Start(start));
            return Ok(false);
        };
        for piece in pieces {
            self.program.send(Request::NewPiece { piece });
        }
        Ok(true)
    }

    /// Plays the first of `moves` that can be played. If none can, the failure is that of the first.
    fn play(&mut self, game: &Game, moves: &[Move]) -> Result<(), Failure> {
        let mut failure = None;
        for &suggested in moves.iter().take(MAX_MOVES) {
            match self.try_move(game, suggested) {
                Ok(()) => return Ok(()),
                Err(cause) => failure = failure.or(Some(cause)),
            }
        }
        Err(failure.unwrap_or(Failure::NoMove))
    }

    fn try_move(&mut self, game: &Game, suggested: Move) -> Result<(), Failure> {
        let placement = suggested.placement(&self.srs);
        let played = suggested.to_string();
        let mut after = self.told.clone().ok_or(Failure::OutOfTurn)?;
        if let Err(cause) = after.play(placement) {
            return Err(Failure::Illegal { played, cause });
        }
        let uses_hold = game.piece().is_some_and(|piece| piece.kind() != placement.kind);
        let (handling, route) = route_to(game, Choice { placement, uses_hold })
            .ok_or(Failure::Unreachable { played })?;
        self.hands.take_route(game, handling, route);
        self.program.send(Request::Play { r#move: suggested });
        self.told = Some(after);
        Ok(())
    }
}

/// The keys to the cells of `choice`, with its spin if that is possible. Games differ on spins, so
/// a wrong claim is no failure.
fn route_to(game: &Game, choice: Choice) -> Option<(Handling, Route)> {
    let with_finesse =
        |handling| Routes::with_finesse(game, handling, choice).map(move |route| (handling, route));
    let is_there = |route: &Route| {
        route.choice.uses_hold == choice.uses_hold
            && route.choice.placement.cells == choice.placement.cells
    };
    let quickest = Routes::new(game, true).filter(is_there).map(|route| (OWN_HANDLING, route));
    let mut with_another_spin = None;
    let all = with_finesse(OWN_HANDLING).chain(quickest).chain(with_finesse(CAREFUL_HANDLING));
    for (handling, route) in all {
        if route.choice.is_like(choice) {
            return Some((handling, route));
        }
        with_another_spin.get_or_insert((handling, route));
    }
    with_another_spin
}

/// Whether a program that assumes the protocol's rules can play under these.
fn suits(rules: &Rules, srs: &RotationSystem) -> bool {
    let kicks = |system: &RotationSystem| {
        system.kicks(PieceKind::T, Rotation::Spawn, Turn::Clockwise).offsets.to_vec()
    };
    rules.width == WIDTH && rules.hold && rules.kicks && kicks(rules.system()) == kicks(srs)
}

/// Whether the pieces on the screen always tell what is left in the bag.
fn shows_its_bag(rules: &Rules) -> bool {
    rules.randomizer == engine::Randomizer::Bag && rules.previews >= 5
}

fn start_of(game: &Game) -> Start {
    let View { field, queue, hold, chains, odds, .. } = View::of(game);
    let cells = |&row: &u16| (0..WIDTH).map(|x| (row >> x & 1 == 1).then_some(Filled)).collect();
    let bag_state = PieceKind::ALL.into_iter().filter(|&kind| odds.chance(kind) > 0).collect();
    Start {
        board: field.all_rows()[..MAX_HEIGHT.into()].iter().map(cells).collect(),
        queue: queue.iter().map(|dealt| dealt.kind).collect(),
        hold,
        combo: chains.clearing_run,
        back_to_back: chains.difficult_run > 0,
        randomizer: shows_its_bag(game.rules()).then_some(Randomizer::SevenBag { bag_state }),
    }
}
