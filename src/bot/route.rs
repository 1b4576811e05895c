//! The path finder: which buttons take the piece in play to a placement, and when.
//!
//! It tries them on copies of the game, so gravity, the lock delay and each machine's order within
//! a frame are the engine's own, and a route that is too slow is never found.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use arrayvec::ArrayVec;

use super::{Choice, Field, Placement};
use crate::engine::{
    Button, Command, Drops, Event, Frames, Game, Handling, Input, Piece, PieceKind, Point, Rotation,
};

/// A bound on the work for one piece. The usual wells need about a tenth of it.
const MOST_PLACES: usize = 1500;
/// A tuck that takes longer than this to fall to is not worth having.
const LONGEST_FALL: usize = 240;
/// Longer than any delay that a mode may have, with a soft drop before it.
const LONGEST_WAIT: usize = 12_000;

/// The one button, if any, that is down on each frame. A frame with none comes before each press.
pub type Keys = Vec<Option<Button>>;

/// A way to carry out a choice, from the game's next frame to the one on which the piece locks.
#[derive(Clone, Debug)]
pub struct Route {
    pub choice: Choice,
    pub keys: Keys,
}

/// The inputs that leave `button` alone held down in `game`.
pub fn inputs_for(game: &Game, button: Option<Button>) -> ArrayVec<Input, 10> {
    let mut inputs = ArrayVec::new();
    // Like any player the bot sets its own handling, so that its opponent's does not slow it.
    if button == Some(Button::Soft)
        && game.rules().uses_player_handling()
        && game.handling().soft_drop != 0
    {
        inputs.push(Command::Handling(Handling { soft_drop: 0, ..game.handling() }).into());
    }
    let stale = Button::ALL.into_iter().filter(|&held| game.is_held(held) && Some(held) != button);
    inputs.extend(stale.map(Input::Release));
    inputs.extend(button.filter(|&button| !game.is_held(button)).map(Input::Press));
    inputs
}

/// Whether `keys` carry out `choice` from the game's next frame on, and end as the piece locks.
pub fn keys_work(game: &Game, keys: &[Option<Button>], choice: Choice) -> bool {
    let mut trial = Trial::new(game);
    keys.iter().all(|&button| trial.locked.is_none() && trial.step(button))
        && trial.choice().is_some_and(|made| made.is_like(choice))
}

/// A copy of the game, with the keys that have been tried on it.
#[derive(Clone)]
struct Trial {
    game: Game,
    keys: Keys,
    uses_hold: bool,
    locked: Option<Placement>,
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

impl Trial {
    fn new(game: &Game) -> Self {
        Self {
            game: game.without_timed_garbage(),
            keys: Keys::new(),
            uses_hold: false,
            locked: None,
        }
    }

    fn choice(&self) -> Option<Choice> {
        self.locked.map(|placement| Choice { placement, uses_hold: self.uses_hold })
    }

    fn is_open(&self) -> bool {
        self.locked.is_none() && !self.game.is_over()
    }

    fn is_idle(&self) -> bool {
        Button::ALL.into_iter().all(|button| !self.game.is_held(button))
    }

    /// Plays a frame with `button` down. Returns false if that is a press that comes too soon.
    fn step(&mut self, button: Option<Button>) -> bool {
        let is_allowed = button.is_none_or(|button| self.game.is_held(button) || self.is_idle());
        self.keys.push(button);
        self.game.step(&inputs_for(&self.game, button), |event| match event {
            Event::Hold(_) => self.uses_hold = true,
            Event::Lock(lock) => self.locked = Some(Placement::new(lock.piece, lock.clear.spin)),
            _ => {}
        });
        is_allowed
    }

    fn let_go(&mut self) {
        if self.is_open() && !self.is_idle() {
            self.step(None);
        }
    }

    /// Holds `button` for a frame, after letting go of any other.
    fn hold(&mut self, button: Option<Button>) {
        if button.is_some_and(|button| !self.game.is_held(button)) {
            self.let_go();
        }
        if self.is_open() {
            self.step(button);
        }
    }

    /// Holds `button` until a piece is in play.
    fn await_spawn(&mut self, button: Option<Button>) {
        while self.is_open() && self.game.piece().is_none() {
            self.hold(button);
        }
    }

    /// Goes down without locking, to the stack or to the next of `rows_with_holes`.
    fn sink(&mut self, from: Piece, rows_with_holes: u64) {
        let floor = self.game.board().landing(from).bottom();
        let gravity = self.game.gravity();
        let rules = self.game.rules();
        let (button, margin) = match rules.drops {
            Drops::Sonic => (Some(Button::Hard), 0),
            Drops::BothHard => (None, 0),
            // The arcade's soft drop locks on landing, so gravity must do the last of the fall.
            _ if rules.soft_drop_locks() => {
                (Some(Button::Soft), gravity.rows.div_ceil(gravity.frames).max(1))
            }
            _ => (Some(Button::Soft), 0),
        };
        for _ in 0..LONGEST_FALL {
            let Some(piece) = self.game.piece().filter(|_| self.is_open()) else { return };
            let is_by_a_hole = piece.cells().iter().any(|cell| rows_with_holes >> cell.y & 1 == 1);
            if piece.bottom() <= floor || (piece != from && is_by_a_hole) {
                return;
            }
            self.hold(button.filter(|_| (piece.bottom() - floor) as u64 > margin));
        }
    }

    /// Locks the piece where it would land, as fast as the rules allow.
    fn lock(&mut self, piece: Piece) {
        let drops = self.game.rules().drops;
        if drops != Drops::SoftOnly
            && !(drops == Drops::Sonic && self.game.board().is_grounded(piece))
        {
            self.hold(Some(Button::Hard));
        }
        while self.is_open() && self.keys.len() < LONGEST_WAIT {
            self.hold(Some(Button::Soft));
        }
    }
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
