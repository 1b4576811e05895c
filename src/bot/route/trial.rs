//! Keys tried on a copy of the game.

use arrayvec::ArrayVec;

use crate::bot::{Choice, Placement};
use crate::engine::{Button, Command, Direction, Drops, Event, Game, Handling, Input, Piece};
use crate::text::Tenths;

/// A tuck that takes longer than this to fall to is not worth having.
const MAX_FALL_FRAMES: usize = 240;
/// Longer than any delay that a mode may have, with a soft drop before it.
const MAX_WAIT_FRAMES: usize = 12_000;

/// Like any player the bot sets its own handling, so that its opponent's does not slow it. With
/// this one, holding a direction is never slower than tapping it.
pub const OWN_HANDLING: Handling = Handling {
    das: Tenths::frames(2),
    arr: Tenths::ZERO,
    das_cut: Tenths::ZERO,
    soft_drop: 0,
    cancel_das: false,
};

/// The one button, if any, that is down on each frame. A frame with none comes before each press.
pub type Keys = Vec<Option<Button>>;

/// The inputs that leave `button` alone held down in `game`, under the bot's own handling.
pub fn inputs_for(game: &Game, button: Option<Button>) -> ArrayVec<Input, 10> {
    inputs_with(OWN_HANDLING, game, button)
}

pub(super) fn inputs_with(
    handling: Handling,
    game: &Game,
    button: Option<Button>,
) -> ArrayVec<Input, 10> {
    let mut inputs = ArrayVec::new();
    let repeats = matches!(button, Some(Button::Left | Button::Right | Button::Soft));
    if repeats && game.rules().uses_player_handling() && game.handling() != handling {
        inputs.push(Command::Handling(handling).into());
    }
    let stale = Button::ALL.into_iter().filter(|&held| game.is_held(held) && Some(held) != button);
    inputs.extend(stale.map(Input::Release));
    if let Some(button) = button
        && !game.is_held(button)
    {
        inputs.push(Input::Press(button));
    }
    inputs
}

/// Whether `keys` carry out `choice` from the game's next frame on, and end as the piece locks.
pub fn keys_work(game: &Game, handling: Handling, keys: &[Option<Button>], choice: Choice) -> bool {
    let mut trial = Trial::new(game, handling);
    for &button in keys {
        if trial.locked.is_some() || !trial.step(button) {
            return false;
        }
    }
    trial.choice().is_some_and(|made| made.is_like(choice))
}

/// A copy of the game, with the keys that have been tried on it.
#[derive(Clone)]
pub(super) struct Trial {
    pub game: Game,
    pub keys: Keys,
    pub presses: usize,
    pub uses_hold: bool,
    handling: Handling,
    locked: Option<Placement>,
}

impl Trial {
    pub fn new(game: &Game, handling: Handling) -> Self {
        Self {
            game: game.without_timed_garbage(),
            keys: Keys::new(),
            presses: 0,
            uses_hold: false,
            handling,
            locked: None,
        }
    }

    pub fn choice(&self) -> Option<Choice> {
        self.locked.map(|placement| Choice { placement, uses_hold: self.uses_hold })
    }

    /// Whether more keys can be tried: the piece has not locked, and the game goes on.
    pub fn is_open(&self) -> bool {
        self.locked.is_none() && !self.game.is_over()
    }

    /// The piece in play, while more keys can be tried.
    pub fn open_piece(&self) -> Option<Piece> {
        if self.is_open() { self.game.piece() } else { None }
    }

    fn is_idle(&self) -> bool {
        Button::ALL.into_iter().all(|button| !self.game.is_held(button))
    }

    /// Plays a frame with `button` down. Returns false if that is a press that comes too soon.
    fn step(&mut self, button: Option<Button>) -> bool {
        let is_press = button.is_some_and(|button| !self.game.is_held(button));
        let is_allowed = !is_press || self.is_idle();
        self.presses += usize::from(is_press);
        self.keys.push(button);
        self.game.step(&inputs_with(self.handling, &self.game, button), |event| match event {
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

    /// Holds `direction` until auto-shift has taken the piece as far as it goes.
    pub fn slide(&mut self, direction: Direction) {
        let can_go_on = |game: &Game| {
            game.piece().is_some_and(|piece| game.board().fits(piece.shifted(direction)))
        };
        while self.is_open() && can_go_on(&self.game) && self.keys.len() < MAX_WAIT_FRAMES {
            self.hold(Some(direction.button()));
        }
    }

    /// Goes down without locking, to the stack or to the next of `stops`, which has a bit for each row.
    pub fn sink(&mut self, from: Piece, stops: u64) {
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
        for _ in 0..MAX_FALL_FRAMES {
            let Some(piece) = self.open_piece() else { return };
            let is_at_a_stop = piece.cells().iter().any(|cell| stops >> cell.y & 1 == 1);
            if piece.bottom() <= floor || (piece != from && is_at_a_stop) {
                return;
            }
            let is_high_enough = (piece.bottom() - floor) as u64 > margin;
            self.hold(if is_high_enough { button } else { None });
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
        while self.is_open() && self.keys.len() < MAX_WAIT_FRAMES {
            self.hold(Some(Button::Soft));
        }
    }
}
