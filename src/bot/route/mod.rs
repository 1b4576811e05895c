//! The path finder: which buttons take the piece in play to a placement, and when.
//!
//! It tries them on copies of the game, so gravity, the lock delay and each machine's order within
//! a frame are the engine's own, and a route that is too slow is never found.

mod trial;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use self::trial::Trial;
pub use self::trial::{inputs_for, keys_work};
use super::{Choice, Field};
use crate::engine::{Button, Frames, Game, Piece, PieceKind, Point, Rotation};

/// A bound on the work for one piece. The usual wells need about a tenth of it.
const MOST_PLACES: usize = 1500;

/// The one button, if any, that is down on each frame. A frame with none comes before each press.
pub type Keys = Vec<Option<Button>>;

/// A way to carry out a choice, from the game's next frame to the one on which the piece locks.
#[derive(Clone, Debug)]
pub struct Route {
    pub choice: Choice,
    pub keys: Keys,
}

/// Where the piece is. Trials that reach the same place have the same moves ahead of them.
#[derive(PartialEq, Eq, Hash)]
struct Place {
    uses_hold: bool,
    rotation: Rotation,
    origin: Point,
    /// How a T was last turned, which decides its spin.
    last_turn: Option<Button>,
}

/// The routes of the piece in play or about to spawn, one for each choice, roughly quickest first.
pub struct Routes {
    trials: Vec<Option<Box<Trial>>>,
    /// Frames taken, and the place in `trials`.
    frontier: BinaryHeap<Reverse<(usize, usize)>>,
    earliest: HashMap<Place, usize>,
    found: Vec<Route>,
    handed_out: usize,
    field: Field,
}

impl Routes {
    pub fn new(game: &Game, may_hold: bool) -> Self {
        let mut routes = Self {
            trials: Vec::new(),
            frontier: BinaryHeap::new(),
            earliest: HashMap::new(),
            found: Vec::new(),
            handed_out: 0,
            field: game.board().into(),
        };
        let has_irs = game.piece().is_none() && game.rules().initial_rotation;
        let initial_turns = [None, Some(Button::Cw), Some(Button::Ccw)];
        for &initial_turn in &initial_turns[..if has_irs { 3 } else { 1 }] {
            let mut trial = Box::new(Trial::new(game));
            trial.await_spawn(initial_turn);
            routes.add(trial);
        }
        // Holding is a choice only if the piece that comes of it is in sight, and is another.
        let other = game.hold().or(game.next().next());
        let differs = game.piece().zip(other).is_some_and(|(piece, other)| piece.kind() != other);
        if may_hold && game.can_hold() && differs {
            let mut trial = Box::new(Trial::new(game));
            trial.let_go();
            trial.hold(Some(Button::Hold));
            routes.add(trial);
        }
        routes
    }

    /// Keeps `trial`, unless another has reached the same place in as few frames.
    fn add(&mut self, trial: Box<Trial>) {
        if let Some(choice) = trial.choice() {
            if !self.found.iter().any(|route| route.choice.is_like(choice)) {
                self.found.push(Route { choice, keys: trial.keys });
            }
            return;
        }
        let Some(piece) = trial.game.piece() else { return };
        let place = self.place(&trial, piece, trial.keys.last().copied().flatten());
        let earliest = self.earliest.entry(place).or_insert(usize::MAX);
        if trial.keys.len() < *earliest && self.trials.len() < MOST_PLACES {
            *earliest = trial.keys.len();
            self.frontier.push(Reverse((trial.keys.len(), self.trials.len())));
            self.trials.push(Some(trial));
        }
    }

    /// The place that `trial` is at with `piece`, if `button` was the last to be pressed.
    fn place(&self, trial: &Trial, piece: Piece, button: Option<Button>) -> Place {
        let is_aloft = piece.bottom() > self.field.height() as i8;
        let may_spin = piece.kind() == PieceKind::T && trial.game.board().is_grounded(piece);
        Place {
            uses_hold: trial.uses_hold,
            rotation: piece.rotation(),
            // Above the stack, a row is as good as any lower one.
            origin: Point::new(piece.origin().x, if is_aloft { i8::MAX } else { piece.origin().y }),
            last_turn: button.filter(|button| may_spin && button.turn().is_some()),
        }
    }

    /// Whether a tap of `button` moves `piece` to where no trial has been as soon. Most do not, and
    /// this is much cheaper than to copy the game and see.
    fn is_worth_trying(&self, trial: &Trial, piece: Piece, button: Button) -> bool {
        let (board, rules) = (trial.game.board(), trial.game.rules());
        let shifted = button.direction().map(|way| piece.shifted(way)).filter(|&to| board.fits(to));
        let turned = button.turn().and_then(|turn| rules.turn(board, piece, turn, true));
        let is_new = |to| {
            let earliest = self.earliest.get(&self.place(trial, to, Some(button)));
            earliest.is_none_or(|&frames| trial.keys.len() + 1 < frames)
        };
        shifted.or(turned.map(|(to, _)| to)).is_some_and(is_new)
    }

    /// Tries everything that can be done next from `trial`.
    fn branch(&mut self, mut trial: Box<Trial>) {
        let has_turned = trial.keys.last().copied().flatten().and_then(Button::turn).is_some();
        trial.let_go();
        let Some(piece) = trial.game.piece().filter(|_| trial.is_open()) else {
            return self.add(trial);
        };
        let landing = trial.game.board().landing(piece);
        let is_known = |route: &Route| {
            route.choice.uses_hold == trial.uses_hold
                && route.choice.placement.cells == landing.cells()
        };
        if (has_turned && piece.kind() == PieceKind::T && landing == piece)
            || !self.found.iter().any(is_known)
        {
            let mut locking = trial.clone();
            locking.lock(piece);
            self.add(locking);
        }
        for button in [Button::Left, Button::Right, Button::Cw, Button::Ccw, Button::Half] {
            if self.is_worth_trying(&trial, piece, button) {
                let mut tapped = trial.clone();
                tapped.hold(Some(button));
                self.add(tapped);
            }
        }
        if landing != piece {
            trial.sink(piece, self.field.rows_with_holes());
            self.add(trial);
        }
    }
}

impl Iterator for Routes {
    type Item = Route;

    fn next(&mut self) -> Option<Route> {
        while self.handed_out == self.found.len() {
            let Reverse((_, index)) = self.frontier.pop()?;
            let trial = self.trials[index].take()?;
            self.branch(trial);
        }
        self.handed_out += 1;
        Some(self.found[self.handed_out - 1].clone())
    }
}

/// The frames of `keys` up to and including the one on which the next piece spawns.
pub fn until_spawn(game: &Game, mut keys: Keys) -> Keys {
    let wait = game.delay().map_or(Frames::ZERO, |delay| delay.remaining());
    keys.truncate(wait.0 as usize + 1);
    keys
}
