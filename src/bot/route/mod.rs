//! The path finder: which buttons take the piece in play to a placement, and when.
//!
//! It tries them on copies of the game, so gravity, the lock delay and each machine's order within
//! a frame are the engine's own, and a route that is too slow is never found.

mod hands;
mod trial;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

pub(super) use self::hands::Hands;
use self::trial::Trial;
pub use self::trial::{Keys, OWN_HANDLING, inputs_for, keys_work};
use super::{Choice, Field};
use crate::engine::{Button, Direction, Frames, Game, Handling, Piece, PieceKind, Point, Rotation};

/// A bound on the work for one piece. The usual wells need about a tenth of it.
const MAX_PLACES: usize = 1500;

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

/// What a way to a place has taken. Presses count only when the fewest are sought.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    presses: usize,
    frames: usize,
}

/// The routes of the piece in play or about to spawn, one for each choice, roughly cheapest first.
pub struct Routes {
    /// The only cells to lock on, if the search is for the fewest presses that lead there.
    target: Option<[Point; 4]>,
    trials: Vec<Option<Box<Trial>>>,
    /// The trials still to go on from, cheapest first, each by its index in `trials`.
    frontier: BinaryHeap<Reverse<(Cost, usize)>>,
    cheapest: HashMap<Place, Cost, foldhash::fast::FixedState>,
    found: Vec<Route>,
    handed_out: usize,
    stack_height: u8,
    /// A bit for each row in which a soft drop stops to try other moves.
    stops: u64,
}

impl Routes {
    /// The quickest taps to every placement.
    pub fn new(game: &Game, may_hold: bool) -> Self {
        let mut routes = Self::empty(game, None);
        routes.start(game, OWN_HANDLING);
        if may_hold {
            routes.start_with_hold(game, OWN_HANDLING);
        }
        routes
    }

    /// The fewest presses to the cells of `choice`, DAS included: a route for each kind of spin there.
    pub(super) fn with_finesse(game: &Game, handling: Handling, choice: Choice) -> Self {
        let mut routes = Self::empty(game, Some(choice.placement.cells));
        if handling.soft_drop != 0 {
            // It can stop in any row, from the one on top of the stack down.
            routes.stops = (1 << (routes.stack_height + 1)) - 1;
        }
        if choice.uses_hold {
            routes.start_with_hold(game, handling);
        } else {
            routes.start(game, handling);
        }
        routes
    }

    fn empty(game: &Game, target: Option<[Point; 4]>) -> Self {
        let field = Field::from(game.board());
        Self {
            target,
            trials: Vec::new(),
            frontier: BinaryHeap::new(),
            cheapest: HashMap::default(),
            found: Vec::new(),
            handed_out: 0,
            stack_height: field.height(),
            stops: field.rows_with_holes(),
        }
    }

    fn start(&mut self, game: &Game, handling: Handling) {
        let has_irs = game.piece().is_none() && game.rules().initial_rotation;
        let initial_turns = [None, Some(Button::Cw), Some(Button::Ccw)];
        for &initial_turn in &initial_turns[..if has_irs { 3 } else { 1 }] {
            let mut trial = Box::new(Trial::new(game, handling));
            trial.await_spawn(initial_turn);
            self.add(trial);
        }
    }

    fn start_with_hold(&mut self, game: &Game, handling: Handling) {
        // Holding is a choice only if the piece that comes of it is in sight, and is another.
        let other = game.hold().or(game.next().next());
        let differs = game.piece().zip(other).is_some_and(|(piece, other)| piece.kind() != other);
        if game.can_hold() && differs {
            let mut trial = Box::new(Trial::new(game, handling));
            trial.let_go();
            trial.hold(Some(Button::Hold));
            self.add(trial);
        }
    }

    /// What `trial` has taken, with `taps` more of a frame each.
    fn cost(&self, trial: &Trial, taps: usize) -> Cost {
        let presses = if self.target.is_some() { trial.presses + taps } else { 0 };
        Cost { presses, frames: trial.keys.len() + taps }
    }

    fn is_sought(&self, cells: [Point; 4]) -> bool {
        self.target.is_none_or(|target| target == cells)
    }

    fn is_cheapest(&self, place: &Place, cost: Cost) -> bool {
        self.cheapest.get(place).is_none_or(|&cheapest| cost < cheapest)
    }

    /// Keeps `trial`, unless another has reached the same place as cheaply.
    fn add(&mut self, trial: Box<Trial>) {
        if let Some(choice) = trial.choice() {
            let is_known = self.found.iter().any(|route| route.choice.is_like(choice));
            if self.is_sought(choice.placement.cells) && !is_known {
                self.found.push(Route { choice, keys: trial.keys });
            }
            return;
        }
        let Some(piece) = trial.game.piece() else { return };
        let place = self.place(&trial, piece, trial.keys.last().copied().flatten());
        let cost = self.cost(&trial, 0);
        if self.is_cheapest(&place, cost) && self.trials.len() < MAX_PLACES {
            self.cheapest.insert(place, cost);
            self.frontier.push(Reverse((cost, self.trials.len())));
            self.trials.push(Some(trial));
        }
    }

    /// The place that `trial` is at with `piece`, if `button` was the last to be pressed.
    fn place(&self, trial: &Trial, piece: Piece, button: Option<Button>) -> Place {
        let is_aloft = piece.bottom() > self.stack_height as i8;
        let may_spin = piece.kind() == PieceKind::T && trial.game.board().is_grounded(piece);
        Place {
            uses_hold: trial.uses_hold,
            rotation: piece.rotation(),
            // Above the stack, a row is as good as any lower one.
            origin: Point::new(piece.origin().x, if is_aloft { i8::MAX } else { piece.origin().y }),
            last_turn: button.filter(|button| button.turn().is_some() && may_spin),
        }
    }

    /// Whether a tap of `button` moves `piece` to where no trial has been as cheaply. Most do not, and
    /// this is much cheaper than to copy the game and see.
    fn is_worth_trying(&self, trial: &Trial, piece: Piece, button: Button) -> bool {
        let board = trial.game.board();
        let rules = trial.game.rules();
        let shifted = button.direction().map(|way| piece.shifted(way)).filter(|&to| board.fits(to));
        let turned = button.turn().and_then(|turn| rules.turn(board, piece, turn, true));
        let is_new =
            |to| self.is_cheapest(&self.place(trial, to, Some(button)), self.cost(trial, 1));
        shifted.or(turned.map(|(to, _)| to)).is_some_and(is_new)
    }

    /// Tries everything that can be done next from `trial`.
    fn branch(&mut self, mut trial: Box<Trial>) {
        let has_turned = trial.keys.last().copied().flatten().and_then(Button::turn).is_some();
        trial.let_go();
        let Some(piece) = trial.open_piece() else {
            return self.add(trial);
        };
        let landing = trial.game.board().landing(piece);
        let is_known = |route: &Route| {
            route.choice.uses_hold == trial.uses_hold
                && route.choice.placement.cells == landing.cells()
        };
        let may_spin = has_turned && piece.kind() == PieceKind::T && landing == piece;
        if self.is_sought(landing.cells()) && (may_spin || !self.found.iter().any(is_known)) {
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
        for direction in [Direction::Left, Direction::Right] {
            let two_away = piece.shifted(direction).shifted(direction);
            if self.target.is_some() && trial.game.board().fits(two_away) {
                let mut sliding = trial.clone();
                sliding.slide(direction);
                self.add(sliding);
            }
        }
        if landing != piece {
            trial.sink(piece, self.stops);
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
