//! Plays a recording's keys by TETR.IO's rules, in its floating-point arithmetic, and notes each move.
//!
//! The order of the operations matters: a rounding that differs derails a game.

use super::bag;
use super::garbage::{Arrival, GarbageQueue};
use super::handling::Handling;
use super::recording::{Happening, KeyEvent, Recording};
use super::refusal::refusal;
use crate::engine::{
    Board, Button, Chains, Direction, Frames, Kick, MAX_HEIGHT, Piece, PieceKind, Point, Rules,
    Spin, Turn,
};
use crate::text::ParseError;

const MAX_PIECES: usize = 7000;
/// Dealt beyond the game's end, for the previews and for a take-over.
const SPARE_BAGS: usize = 3;
const SPAWN_HEIGHT: f64 = 22.04;
const LOCK_DELAY: f64 = 30.0;
const LOCK_RESETS: u32 = 15;
/// After this many turns a piece is pushed down, so that it cannot stall.
const FREE_TURNS: u32 = 30;

/// All that was done in a game, and the pieces that it was done with.
pub struct Play {
    pub moves: Vec<Move>,
    /// Whole bags, from the first piece on.
    pub queue: Vec<PieceKind>,
    pub arrivals: Vec<Arrival>,
    /// Rows of garbage, as TETR.IO counts them.
    pub received: u32,
}

/// Something done to the piece in play. Gravity's steps are not noted.
#[derive(Clone, Copy)]
pub struct Move {
    pub frame: u32,
    pub action: Action,
    pub from: Piece,
    pub to: Piece,
    /// What soft and hard drops have scored so far, this move included.
    pub drop_points: u64,
}

/// The kind of a move.
#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    /// A press that shifts or turns, or fails to.
    Tap(Button),
    Repeat(Direction),
    SoftKey {
        is_down: bool,
    },
    SoftFall,
    Hold,
    Lock,
}

/// The auto-shift of one direction.
#[derive(Clone, Copy, Default)]
struct Shifter {
    is_held: bool,
    das: f64,
    arr: f64,
}

/// What starts afresh with each piece.
#[derive(Default)]
struct Falling {
    /// The top row of the piece's box is the whole part of this.
    y: f64,
    lowest: f64,
    rested: f64,
    resets: u32,
    turns: u32,
    total_turns: u32,
    /// Set while the last movement was a turn.
    last_turn: Option<Kick>,
}

/// One player's game as TETR.IO runs it.
struct Simulator<'a> {
    recording: &'a Recording,
    rules: &'a Rules,
    handling: Handling,
    play: Play,
    frame: u32,
    board: Board,
    dealt: usize,
    piece: Piece,
    falling: Falling,
    hold: Option<PieceKind>,
    is_hold_spent: bool,
    shifters: [Shifter; 2],
    active: Direction,
    is_at_wall: bool,
    /// While positive, a hard drop is ignored.
    guard: u8,
    is_soft_dropping: bool,
    /// For IRS and IHS: whether each button is down.
    is_down: [bool; Button::ALL.len()],
    /// Rows a frame.
    gravity: f64,
    chains: Chains,
    garbage: Option<GarbageQueue>,
    pieces: u32,
    /// The frame of the latest lock.
    locked_at: Option<u32>,
    level: u32,
    rows_in_level: u32,
    drop_points: u64,
    is_over: bool,
}

pub fn play(recording: &Recording) -> Result<Play, ParseError> {
    let mut simulator = Simulator::new(recording);
    let mut rest = &recording.happenings[..];
    for frame in 0..=recording.last_frame {
        let (now, later) = rest.split_at(rest.iter().take_while(|it| it.0 == frame).count());
        rest = later;
        simulator.frame = frame;
        simulator.play_frame(now);
    }
    // Garbage that comes after the end still counts as received.
    for (frame, happening) in rest {
        simulator.frame = *frame;
        simulator.take_garbage(happening);
    }
    let Simulator { mut play, dealt, garbage, .. } = simulator;
    if let Some(garbage) = garbage {
        play.arrivals = garbage.arrivals;
        play.received = garbage.received;
    }
    if dealt > MAX_PIECES {
        return Err(refusal(format_args!(
            "this game has more than the limit of {MAX_PIECES} pieces"
        )));
    }
    play.queue.truncate((dealt / 7 + SPARE_BAGS) * 7);
    Ok(play)
}

impl<'a> Simulator<'a> {
    fn new(recording: &'a Recording) -> Self {
        let rules = recording.mode.rules();
        let bags = MAX_PIECES / 7 + SPARE_BAGS;
        let queue = bag::deal(recording.seed, recording.options.no_szo, bags);
        let mut simulator = Self {
            recording,
            rules,
            handling: recording.handling,
            piece: rules.spawned(queue[0].into()),
            play: Play { moves: Vec::new(), queue, arrivals: Vec::new(), received: 0 },
            frame: 0,
            board: rules.empty_board(),
            dealt: 0,
            falling: Falling::default(),
            hold: None,
            is_hold_spent: false,
            shifters: Default::default(),
            active: Direction::Left,
            is_at_wall: false,
            guard: 0,
            is_soft_dropping: false,
            is_down: Default::default(),
            gravity: recording.options.gravity(1),
            chains: Chains {
                is_league: rules.league.is_some_and(|league| league.room().perfect_chains),
                ..Chains::default()
            },
            garbage: recording.garbage.map(|rules| GarbageQueue::new(rules, recording.seed)),
            pieces: 0,
            locked_at: None,
            level: 1,
            rows_in_level: 0,
            drop_points: 0,
            is_over: false,
        };
        simulator.spawn(None, false);
        simulator
    }

    fn note(&mut self, action: Action, from: Piece) {
        let Self { frame, piece: to, drop_points, .. } = *self;
        self.play.moves.push(Move { frame, action, from, to, drop_points });
    }

    /// Plays a frame with what happened in it. The last one ends with its last key, unless the player
    /// has yet to top out.
    fn play_frame(&mut self, happenings: &[(u32, Happening)]) {
        let mut time = 0.0;
        for (_, happening) in happenings {
            let Happening::Key(key) = happening else {
                self.take_garbage(happening);
                continue;
            };
            if key.subframe > time {
                self.advance(key.subframe - time);
                time = key.subframe;
            }
            self.apply(key);
        }
        if self.frame < self.recording.last_frame || self.recording.ends_in_top_out {
            self.advance(1.0 - time);
        }
        let (margin, growth) = self.recording.gravity_growth;
        if self.frame >= margin {
            self.gravity += growth / 60.0;
        }
    }

    fn take_garbage(&mut self, happening: &Happening) {
        if let (Happening::Garbage(message), Some(garbage)) = (happening, &mut self.garbage) {
            garbage.take(*message, self.frame, self.locked_at == Some(self.frame));
        }
    }

    fn apply(&mut self, key: &KeyEvent) {
        if self.is_over {
            return;
        }
        self.is_down[key.button as usize] = key.is_down;
        let Handling { das, arr, dcd, cancel, .. } = self.handling;
        match (key.button, key.button.direction(), key.button.turn(), key.is_down) {
            (_, Some(direction), _, true) => {
                let das = if key.is_hoisted { das - dcd } else { 0.0 };
                self.shifters[direction as usize] = Shifter { is_held: true, das, arr };
                self.active = direction;
                self.shift(Action::Tap(key.button));
            }
            (_, Some(direction), _, false) => {
                let released = &mut self.shifters[direction as usize];
                released.is_held = false;
                released.das = 0.0;
                let other = &mut self.shifters[direction.opposite() as usize];
                if other.is_held {
                    self.active = direction.opposite();
                }
                if cancel {
                    other.das = 0.0;
                    other.arr = arr;
                }
            }
            (Button::Soft, _, _, is_down) => {
                self.is_soft_dropping = is_down;
                self.note(Action::SoftKey { is_down }, self.piece);
            }
            (_, _, Some(_), true) => self.tap_turn(key.button),
            (Button::Hard, _, _, true) if self.guard == 0 => {
                let from = self.piece;
                while self.step_down(1.0) {}
                self.drop_points += 2 * self.rows_below(from);
                self.lock(from);
            }
            (Button::Hold, _, _, true) if self.rules.hold && !self.is_hold_spent => self.hold(),
            _ => {}
        }
    }

    fn tap_turn(&mut self, button: Button) {
        let Some(turn) = button.turn() else { return };
        let from = self.piece;
        self.turn(turn);
        self.note(Action::Tap(button), from);
    }

    fn hold(&mut self) {
        self.note(Action::Hold, self.piece);
        self.is_hold_spent = true;
        let held = self.hold.replace(self.piece.kind());
        self.spawn(held, true);
    }

    fn advance(&mut self, time: f64) {
        if !self.is_over {
            self.auto_shift(time);
            self.fall(time);
        }
    }

    fn auto_shift(&mut self, time: f64) {
        let Handling { das, arr, .. } = self.handling;
        let shifter = &mut self.shifters[self.active as usize];
        if !shifter.is_held {
            return;
        }
        let over = (time - (das - shifter.das).max(0.0)).max(0.0);
        shifter.das = (shifter.das + time).min(das);
        if shifter.das < das {
            return;
        }
        shifter.arr += over;
        if shifter.arr >= arr {
            let shifts = if arr == 0.0 { 10.0 } else { (shifter.arr / arr).floor() };
            shifter.arr -= shifts * arr;
            for _ in 0..shifts.min(10.0) as u8 {
                self.shift(Action::Repeat(self.active));
            }
        }
    }

    fn fall(&mut self, time: f64) {
        self.guard = self.guard.saturating_sub(1);
        let sdf = self.handling.sdf;
        let mut distance = self.gravity * time;
        if self.is_soft_dropping {
            let is_instant = self.handling.has_instant_soft_drop();
            distance = if is_instant { 400.0 * time } else { (distance * sdf).max(0.05 * sdf) };
        }
        let is_spent = |falling: &Falling| falling.resets >= LOCK_RESETS;
        if is_spent(&self.falling) && self.board.is_grounded(self.piece) {
            distance = 20.0;
        }
        distance += 0.5 * time * f64::from(self.falling.turns.saturating_sub(FREE_TURNS));
        let from = self.piece;
        while distance > 0.0 && self.step_down(distance.min(1.0)) {
            distance -= distance.min(1.0);
        }
        self.note_soft_fall(from);
        if distance > 0.0 {
            self.falling.rested += time;
            if self.falling.rested > LOCK_DELAY || is_spent(&self.falling) {
                self.guard = if self.handling.safelock { 7 } else { 0 };
                self.lock(self.piece);
            }
        }
    }

    fn rows_below(&self, from: Piece) -> u64 {
        from.origin().y.abs_diff(self.piece.origin().y).into()
    }

    fn note_soft_fall(&mut self, from: Piece) {
        if self.is_soft_dropping && from != self.piece {
            self.drop_points += self.rows_below(from);
            self.note(Action::SoftFall, from);
        }
    }

    fn step_down(&mut self, distance: f64) -> bool {
        let off_whole = |y: f64, nudge: f64| if y.fract() == 0.0 { y + nudge } else { y };
        let y = off_whole(((self.falling.y - distance) * 1e6).round() / 1e6, -0.000_001);
        let probe = off_whole(self.falling.y - 1.0, 0.000_002);
        if ![y, probe].iter().all(|&y| self.board.fits(at_height(self.piece, y))) {
            return false;
        }
        if y.floor() != self.falling.y.floor() {
            self.falling.last_turn = None;
        }
        self.piece = at_height(self.piece, y);
        self.falling.y = y;
        if y < self.falling.lowest {
            self.falling.lowest = y.floor();
            self.falling.resets = 0;
            self.falling.turns = 0;
        }
        true
    }

    fn drop_if_sonic(&mut self) {
        let Handling { may20g, sdf, .. } = self.handling;
        let is_fast = self.handling.has_instant_soft_drop() || self.gravity * sdf > 20.0;
        if self.is_soft_dropping && may20g && is_fast {
            let from = self.piece;
            while self.step_down(1.0) {}
            self.note_soft_fall(from);
        }
    }

    fn shift(&mut self, action: Action) {
        let from = self.piece;
        let shifted = self.piece.shifted(self.active);
        self.is_at_wall = !self.board.fits(shifted);
        if self.is_at_wall {
            if matches!(action, Action::Tap(_)) {
                self.note(action, from);
            }
            return;
        }
        self.piece = shifted;
        self.falling.last_turn = None;
        self.note(action, from);
        self.falling.resets += 1;
        self.drop_if_sonic();
        self.reset_lock_timer();
    }

    fn turn(&mut self, turn: Turn) {
        let Some((turned, kick)) = self.rules.turn(&self.board, self.piece, turn, true) else {
            return;
        };
        let falling = &mut self.falling;
        if kick.test > 0 {
            let is_stalling = falling.total_turns > FREE_TURNS;
            let y = if is_stalling { falling.y } else { falling.y.ceil() - 0.1 };
            falling.y = y + f64::from(kick.offset.y);
        }
        self.piece = turned;
        falling.last_turn = Some(kick);
        falling.resets += 1;
        falling.turns = (falling.turns + 1).min(63);
        falling.total_turns += 1;
        self.cut();
        self.reset_lock_timer();
    }

    fn reset_lock_timer(&mut self) {
        if self.falling.resets < LOCK_RESETS {
            self.falling.rested = 0.0;
        }
    }

    /// The DAS cut delay, which only a direction that pushes against something suffers.
    fn cut(&mut self) {
        let Handling { das, arr, dcd, .. } = self.handling;
        if self.is_at_wall && dcd > 0.0 {
            for shifter in &mut self.shifters {
                shifter.das = shifter.das.min(das - dcd);
                shifter.arr = arr;
            }
        }
    }

    fn lock(&mut self, dropped_from: Piece) {
        self.note(Action::Lock, dropped_from);
        let judge = |kick| self.rules.spins.judge(&self.board, self.piece, kick);
        let spin = self.falling.last_turn.map_or(Spin::None, judge);
        let (rows, empties_well) = self.board.rows_completed_by(self.piece);
        let mut clear = self.chains.after_lock(rows.count(), spin, empties_well);
        clear.has_garbage = self.board.has_garbage_in(rows);
        self.pieces += 1;
        self.locked_at = Some(self.frame);
        self.board.place(self.piece, Frames::ZERO);
        self.board.clear_rows(rows);
        self.rows_in_level += u32::from(rows.count());
        while self.rows_in_level >= self.recording.options.rows_in_level(self.level) {
            self.rows_in_level -= self.recording.options.rows_in_level(self.level);
            self.level += 1;
            // A match has no levels, and its gravity grows with time instead.
            if self.garbage.is_none() {
                self.gravity = self.recording.options.gravity(self.level);
            }
        }
        self.is_hold_spent = false;
        if let (Some(garbage), Some(versus)) = (&mut self.garbage, &self.rules.versus) {
            let packets = versus.packets(self.rules.league.as_ref(), clear, Frames(self.frame));
            garbage.attack(packets, self.pieces);
            if clear.lines == 0 {
                garbage.rise(&mut self.board, self.frame);
            }
        }
        self.is_over = self.recording.garbage.is_some_and(|rules| {
            let is_above_well = self.piece.bottom() >= self.board.height() as i8;
            rules.has_lock_out && is_above_well && !(rules.has_clutch && clear.lines > 0)
        });
        if !self.is_over {
            self.spawn(None, false);
        }
    }

    /// Brings the `held` piece into play, or else the next one.
    fn spawn(&mut self, held: Option<PieceKind>, is_by_hold: bool) {
        self.cut();
        self.is_at_wall = false;
        let kind = held.unwrap_or(self.play.queue[self.dealt]);
        self.dealt += usize::from(held.is_none());
        let spawned = self.rules.spawned(kind.into());
        // After a clear, the clutch lifts a piece that overlaps.
        let has_clutch = self.rules.clutch_clears && self.chains.clearing_run > 0;
        let room = if has_clutch { MAX_HEIGHT as i8 - spawned.top() } else { 1 };
        let lifted = |rows| spawned.moved(Point::new(0, rows));
        let lift = (0..room).find(|&rows| self.board.fits(lifted(rows)));
        self.is_over = lift.is_none() || self.dealt > MAX_PIECES;
        let lift = lift.unwrap_or(0);
        self.piece = lifted(lift);
        let y = SPAWN_HEIGHT + f64::from(lift);
        self.falling = Falling { y, lowest: y.floor(), ..Falling::default() };
        if self.is_over {
            return;
        }
        if self.handling.has_held_ihs() && self.is_down[Button::Hold as usize] && !is_by_hold {
            return self.hold();
        }
        if self.handling.has_held_irs() {
            self.turn_initially();
        }
        self.drop_if_sonic();
    }

    /// Makes the one turn that the turn keys which are down add up to.
    fn turn_initially(&mut self) {
        const BY_QUARTERS: [Button; 3] = [Button::Cw, Button::Half, Button::Ccw];
        let held = (1..).zip(BY_QUARTERS).filter(|&(_, button)| self.is_down[button as usize]);
        let quarters = held.map(|(quarters, _)| quarters).sum::<usize>() % 4;
        if quarters > 0 {
            self.tap_turn(BY_QUARTERS[quarters - 1]);
        }
    }
}

fn at_height(piece: Piece, y: f64) -> Piece {
    piece.moved(Point::new(0, y.floor() as i8 - piece.origin().y))
}
