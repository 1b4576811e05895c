//! A player at a keyboard, frame by frame.

use wallkick::internal::analysis::Stats;
use wallkick::internal::bot::FrameInputs;
use wallkick::internal::controls::{Control, Controls};
use wallkick::{Event, Game, Lock, Mode, Piece, PieceKind, Setup};

pub struct Fingers {
    pub game: Game,
    pub controls: Controls,
    pub stats: Stats,
    pub locks: Vec<Lock>,
}

pub fn setup(mode: &str, queue: &str) -> Setup {
    Setup::new(Mode::built_in(mode).unwrap(), 1)
        .with_queue(queue.chars().map(|letter| PieceKind::from_letter(letter).unwrap()))
}

impl Fingers {
    /// With the first piece in play.
    pub fn on(setup: &Setup) -> Self {
        let game = Game::new(setup);
        let mut fingers = Self {
            stats: Stats::new(&game),
            game,
            controls: Controls::default(),
            locks: Vec::new(),
        };
        fingers.wait(1);
        fingers
    }

    pub fn new(mode: &str, queue: &str) -> Self {
        Self::on(&setup(mode, queue))
    }

    pub fn wait(&mut self, frames: u32) -> &mut Self {
        for _ in 0..frames {
            let mut inputs = FrameInputs::default();
            let mut events = Vec::new();
            self.controls.frame(&self.game, &mut inputs);
            self.game.step(&inputs, |event| events.push(event));
            self.stats.observe(&inputs, &events, &self.game);
            self.locks.extend(events.iter().filter_map(|event| {
                if let Event::Lock(lock) = event { Some(*lock) } else { None }
            }));
        }
        self
    }

    /// Plays until `is_done`, and returns the frames that it took.
    pub fn until(&mut self, is_done: impl Fn(&Self) -> bool) -> u32 {
        (0..2000)
            .find(|_| is_done(self) || self.wait(1).game.is_over())
            .expect("it happens within half a minute")
    }

    /// All within the coming frame.
    pub fn tap(&mut self, controls: &[Control]) -> &mut Self {
        for &control in controls {
            self.controls.tap(control);
        }
        self
    }

    /// One after another, at a finger's pace.
    pub fn type_out(&mut self, controls: &[Control]) -> &mut Self {
        for &control in controls {
            self.tap(&[control]).wait(8);
        }
        self
    }

    pub fn piece(&self) -> Piece {
        self.game.piece().expect("a piece is in play")
    }

    pub fn column(&self) -> i8 {
        leftmost(self.piece())
    }

    pub fn row(&self) -> i8 {
        self.piece().cells()[3].y
    }
}

pub fn leftmost(piece: Piece) -> i8 {
    piece.cells().iter().map(|cell| cell.x).min().unwrap()
}
