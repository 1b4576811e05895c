//! Keys tried on a copy of the game.

use arrayvec::ArrayVec;

use super::Keys;
use crate::bot::{Choice, Placement};
use crate::engine::{Button, Command, Drops, Event, Game, Handling, Input, Piece};

/// A tuck that takes longer than this to fall to is not worth having.
const LONGEST_FALL: usize = 240;
/// Longer than any delay that a mode may have, with a soft drop before it.
const LONGEST_WAIT: usize = 12_000;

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
pub(super) struct Trial {
    pub game: Game,
    pub keys: Keys,
    pub uses_hold: bool,
    locked: Option<Placement>,
}

impl Trial {
    pub fn new(game: &Game) -> Self {
        Self {
            game: game.without_timed_garbage(),
            keys: Keys::new(),
            uses_hold: false,
            locked: None,
        }
    }

    pub fn choice(&self) -> Option<Choice> {
        self.locked.map(|placement| Choice { placement, uses_hold: self.uses_hold })
    }

    pub fn is_open(&self) -> bool {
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

    pub fn let_go(&mut self) {
        if self.is_open() && !self.is_idle() {
            self.step(None);
        }
    }

    /// Holds `button` for a frame, after letting go of any other.
    pub fn hold(&mut self, button: Option<Button>) {
        if button.is_some_and(|button| !self.game.is_held(button)) {
            self.let_go();
        }
        if self.is_open() {
            self.step(button);
        }
    }

    /// Holds `button` until a piece is in play.
    pub fn await_spawn(&mut self, button: Option<Button>) {
        while self.is_open() && self.game.piece().is_none() {
            self.hold(button);
        }
    }

    /// Goes down without locking, to the stack or to the next of `rows_with_holes`.
    pub fn sink(&mut self, from: Piece, rows_with_holes: u64) {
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
    pub fn lock(&mut self, piece: Piece) {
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
