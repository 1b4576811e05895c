//! The public library as it was released. A line may be added here, and none may be changed.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wallkick::{
    Block, Board, Button, Clear, Direction, Event, Frames, Game, Grade, Input, Invalid, Lock,
    Mismatch, Mode, Outcome, ParseError, Piece, PieceKind, Playback, Point, Recorder, Replay,
    Rotation, Setup, Spin, Status,
};

type Listener = fn(Event);

// These hold by compiling.
const _: fn(&str) -> Result<Mode, Invalid> = Mode::built_in;
const _: fn(&Mode, &str) -> Result<Mode, Invalid> = Mode::with_rotation;
const _: [fn(&Mode) -> &str; 2] = [Mode::name, Mode::rotation];

const _: fn(Mode, u64) -> Setup = Setup::new;
const _: fn(Setup, u32) -> Result<Setup, Invalid> = Setup::with_level;
const _: fn(Setup, &[&str]) -> Result<Setup, Invalid> = Setup::with_board;
const _: fn(Setup, Vec<PieceKind>) -> Setup = Setup::with_queue;
const _: fn(&Setup) -> (&Mode, u64, u32) = |setup| (setup.mode(), setup.seed(), setup.level());

const _: fn(&Setup) -> Game = Game::new;
const _: fn(&mut Game, &[Input], Listener) = Game::step;
const _: fn(&Game) -> (Frames, bool, Outcome) =
    |game| (game.frame(), game.is_over(), game.outcome());
const _: fn(&Game) -> (&Board, Option<Piece>) = |game| (game.board(), game.piece());
const _: fn(&Game) -> [Option<PieceKind>; 2] = |game| [game.hold(), game.next().next()];

const _: [fn(&Board) -> u8; 3] = [Board::width, Board::height, Board::stack_height];
const _: fn(&Board, Point) -> Option<Block> = Board::block;
const _: fn(Piece) -> (PieceKind, Rotation, [Point; 4]) =
    |it| (it.kind(), it.rotation(), it.cells());
const _: fn(PieceKind) -> Option<PieceKind> = |kind| PieceKind::from_letter(kind.letter());
const _: ([PieceKind; 7], [Frames; 3]) =
    (PieceKind::ALL, [Frames::ZERO, Frames::SECOND, Frames(1u32)]);
const _: [Point; 2] = [Point::new(0i8, 0i8), Point { x: 0, y: 0 }];
const _: [Block; 2] = [Block::Garbage, Block::Piece(PieceKind::T)];
const _: [Rotation; 4] = [Rotation::Spawn, Rotation::Right, Rotation::Reverse, Rotation::Left];
const _: [Status; 4] = [Status::Playing, Status::Won, Status::Lost, Status::Quit];
const _: [Spin; 3] = [Spin::None, Spin::Mini, Spin::Full];
const _: [fn(Button) -> Input; 2] = [Input::Press, Input::Release];
const _: fn() -> [Input; 2] = || [Direction::Left, Direction::Right].map(Input::Charge);
const _: [Button; 8] = {
    use Button::*;
    [Left, Right, Soft, Hard, Cw, Ccw, Half, Hold]
};

const _: fn(Outcome) -> (Status, Frames, u64) = |it| (it.status, it.frames, it.score);
const _: fn(Outcome) -> [u32; 3] = |it| [it.lines, it.level, it.pieces];
const _: fn(Outcome) -> (Option<Grade>, bool) = |it| (it.grade, it.orange_line);
const _: fn(Lock) -> (Piece, Clear) = |lock| (lock.piece, lock.clear);
const _: fn(Clear) -> (u8, Spin, u32) = |clear| (clear.lines, clear.spin, clear.combo);
const _: fn(Clear) -> [bool; 2] = |clear| [clear.back_to_back, clear.perfect];
const _: fn(Piece, Lock, Grade) -> [Event; 10] = |piece, lock, grade| {
    use Event::*;
    [
        Spawn(piece),
        Hold(piece.kind()),
        Lock(lock),
        LevelUp(1u32),
        Section(Frames::ZERO),
        GradeUp(grade),
        Garbage(1u8),
        WellEmptied,
        CreditRoll,
        End(Status::Won),
    ]
};
const _: fn(Event) -> bool = |event| matches!(event, Event::Turn { kicked: true, .. });

const _: fn(Setup) -> Recorder = Recorder::new;
const _: fn(&mut Recorder, &[Input], Listener) = Recorder::step;
const _: fn(&Recorder) -> (&Game, Replay) = |recorder| (recorder.game(), recorder.replay());
const _: fn(&Replay) -> (&Setup, Outcome, Frames) = |it| (it.setup(), it.outcome(), it.length());
const _: fn(&Replay) -> Result<(), Mismatch> = Replay::verify;
const _: fn(&Replay) -> Playback = Replay::playback;
const _: fn(&mut Playback, Listener) -> bool = Playback::step;
const _: fn(&Playback) -> (&Game, Frames) = |playback| (playback.game(), playback.elapsed());
const _: fn(&Mismatch) -> usize = Mismatch::checkpoint;
const _: fn(&ParseError) -> bool = ParseError::is_from_newer_version;

const _: () = {
    const fn value<T: Clone + Debug + Eq + Send + Sync>() {}
    const fn key<T: Copy + Debug + Ord + Hash>() {}
    const fn text<T: Display + FromStr<Err = ParseError>>() {}
    const fn stored<T: Serialize + DeserializeOwned>() {}
    const fn error<T: Error + Clone + Eq + Send + Sync + 'static>() {}

    value::<(Mode, Setup, Game, Board, Piece, Input, Event, Outcome, Replay, Playback)>();
    key::<(Frames, Grade, Point, PieceKind, Rotation, Button, Spin)>();
    text::<Replay>();
    text::<Grade>();
    text::<Rotation>();
    stored::<(Outcome, Status, Frames, Grade, Point, PieceKind, Rotation, Button, Spin)>();
    error::<Invalid>();
    error::<Mismatch>();
    error::<ParseError>();
};

#[test]
fn the_longest_queue_that_a_setup_takes_can_be_saved_and_read() {
    let endless = std::iter::repeat(PieceKind::O);
    let setup = Setup::new(Mode::built_in("zen").unwrap(), 1).with_queue(endless);
    let replay = Recorder::new(setup).replay();
    assert!(replay.to_string().parse() == Ok(replay));
}
