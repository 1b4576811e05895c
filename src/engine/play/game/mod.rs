//! One player's game. Each machine's frame is in a file of its own; they share `moves` for the
//! piece in play and `cycle` for what happens between pieces.

mod arcade;
mod console;
mod cycle;
mod garbage;
mod modern;
mod moves;
mod progress;
mod quiet;
mod spawn;

use std::sync::Arc;

use self::progress::{Events, Progress};
use super::active::Active;
use super::auto_shift::AutoShift;
use super::dealer::Dealer;
use super::pad::Pad;
use crate::engine::rules::garbage::Garbage;
use crate::engine::rules::rising_garbage::RiseCounter;
use crate::engine::{
    Aim, Board, Button, Chains, Command, Dealt, Event, Frames, Gravity, Handling, Input, Machine,
    Outcome, Piece, PieceKind, Position, Ranking, RowSet, Rules, Ruling, Section, Setup, Status,
};
use crate::text::Tenths;

/// A callback for each event, which is also given the game as it stands at that moment.
type Report<'a> = &'a mut dyn FnMut(Event, &Game);

/// A game in progress. It is a plain value: clone it to look ahead or to go back.
///
/// ```
/// use wallkick::{Button, Event, Game, Input, Mode, PieceKind, Setup};
///
/// let setup = Setup::new(Mode::built_in("sprint")?, 1)
///     .with_board(&["XXX....XXX"])?
///     .with_queue([PieceKind::I]);
/// let mut game = Game::new(&setup);
///
/// let mut cleared = 0;
/// game.step(&[Input::Press(Button::Hard)], |event| {
///     if let Event::Lock(lock) = event {
///         cleared = lock.clear.lines;
///     }
/// });
/// assert_eq!((cleared, game.board().stack_height()), (1, 0));
/// # Ok::<(), wallkick::Invalid>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    rules: Arc<Rules>,
    handling: Handling,
    has_gravity: bool,
    has_timed_garbage: bool,
    frame: Frames,
    phase: Phase,
    board: Board,
    dealer: Dealer,
    /// Once bone blocks have begun, how many of the coming pieces still have their colour.
    coloured_left: Option<u8>,
    hold: Option<Dealt>,
    is_hold_spent: bool,
    pad: Pad,
    auto_shift: AutoShift,
    /// Set by a lock, until the soft drop is let go.
    is_lock_protection_armed: bool,
    /// How much longer the first piece hangs in the air, on the console.
    first_piece_wait: Frames,
    garbage: Garbage,
    aim: Aim,
    rise_counter: RiseCounter,
    progress: Progress,
}

/// Whether a game is between two pieces, has one in play, or has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Waiting(Delay),
    Falling(Active),
    Over,
}

/// The pause between two pieces: first for a clear, if there was one, then for entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Delay {
    pub elapsed: Frames,
    pub clear: Frames,
    pub entry: Frames,
    /// The rows that were cleared. They have already left the board.
    pub rows: RowSet,
}

impl Delay {
    /// The frames still to pass before the spawn frame.
    pub fn remaining(self) -> Frames {
        self.clear + self.entry - self.elapsed
    }
}

impl Game {
    /// A game before its first frame, on which the first piece spawns.
    pub fn new(setup: &Setup) -> Self {
        let rules = setup.mode().rules();
        let mut game = Self {
            rules: Arc::clone(rules),
            handling: setup.handling(),
            has_gravity: true,
            has_timed_garbage: rules.timed_garbage.as_ref().is_some_and(|timed| timed.starts_on),
            frame: Frames::ZERO,
            phase: Phase::Waiting(Delay::default()),
            board: rules.empty_board(),
            dealer: Dealer::new(setup.seed(), rules),
            coloured_left: rules.bones_from.is_some_and(|from| setup.level() >= from).then_some(0),
            hold: None,
            is_hold_spent: false,
            pad: Pad::default(),
            auto_shift: AutoShift::default(),
            is_lock_protection_armed: false,
            first_piece_wait: match rules.machine {
                Machine::Console { first_piece_wait, .. } => first_piece_wait,
                _ => Frames::ZERO,
            },
            garbage: Garbage::new(setup.seed(), setup.lineup().of(0).handicap),
            aim: Aim::default(),
            rise_counter: RiseCounter::default(),
            progress: Progress::new(rules, setup.level()),
        };
        game.progress.best_combo = (setup.mode().info().ranking == Ranking::Combo).then_some(0);
        game.set_position(setup.position());
        game.refill_around_gap();
        game
    }

    /// Plays one frame with the inputs that came during it, in order, and reports what happens.
    ///
    /// Does nothing once the game is over.
    pub fn step(&mut self, inputs: &[Input], mut on_event: impl FnMut(Event)) {
        self.step_observed(inputs, &mut |event, _| on_event(event));
    }

    /// How many frames have been played, which is also the number of the next one.
    pub fn frame(&self) -> Frames {
        self.frame
    }

    /// Whether the last frame has been played. A won game goes on through its credit roll.
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over)
    }

    /// The status, score and other figures so far.
    pub fn outcome(&self) -> Outcome {
        self.progress.outcome()
    }

    /// The locked cells.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The piece in play. There is none between pieces.
    pub fn piece(&self) -> Option<Piece> {
        match &self.phase {
            Phase::Falling(active) => Some(active.piece),
            _ => None,
        }
    }

    /// The piece in hold.
    pub fn hold(&self) -> Option<PieceKind> {
        self.held().map(|held| held.kind)
    }

    /// The coming pieces, as many as the mode shows.
    pub fn next(&self) -> impl Iterator<Item = PieceKind> {
        self.previews().map(|dealt| dealt.kind)
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn handling(&self) -> Handling {
        self.handling
    }

    pub(crate) fn previews(&self) -> impl Iterator<Item = Dealt> {
        self.dealer.upcoming().zip(0..self.rules.previews).map(|(dealt, place)| Dealt {
            is_bone: self.coloured_left.is_some_and(|coloured| place >= coloured),
            ..dealt
        })
    }

    /// The piece in hold, as it is drawn.
    pub(crate) fn held(&self) -> Option<Dealt> {
        self.hold
    }

    /// The level that sets gravity and the delays, which each COOL raises.
    pub(crate) fn speed_level(&self) -> u32 {
        self.progress.speed_level
    }

    pub(crate) fn start_level(&self) -> u32 {
        self.progress.start_level
    }

    /// Every section of the mode, played or not.
    pub(crate) fn sections(&self) -> &[Section] {
        self.progress.sections(&self.rules)
    }

    /// Whether new pieces are Big.
    pub(crate) fn spawns_big(&self) -> bool {
        self.rules.big_from.is_some_and(|from| self.level() >= from)
    }

    pub(crate) fn can_hold(&self) -> bool {
        self.rules.hold && !self.is_hold_spent
    }

    pub(crate) fn level(&self) -> u32 {
        self.progress.level
    }

    pub(crate) fn has_gravity(&self) -> bool {
        self.has_gravity
    }

    pub(crate) fn has_timed_garbage(&self) -> bool {
        self.has_timed_garbage
    }

    /// A copy to plan in: a player cannot know where the next timed row will have its hole.
    pub(crate) fn without_timed_garbage(&self) -> Self {
        Self { has_timed_garbage: false, ..self.clone() }
    }

    pub(crate) fn gravity(&self) -> Gravity {
        let gravity = self.progress.gravity;
        if self.has_gravity { gravity } else { Gravity { rows: 0, ..gravity } }
    }

    /// Where the piece in play would land, if the rules show that.
    pub(crate) fn ghost(&self) -> Option<Piece> {
        let piece = self.piece()?;
        let is_shown = self.rules.ghost_below.is_none_or(|level| self.level() < level);
        is_shown.then(|| self.board.landing(piece))
    }

    /// The pause that the game is in, between pieces.
    pub(crate) fn delay(&self) -> Option<Delay> {
        match self.phase {
            Phase::Waiting(delay) => Some(delay),
            _ => None,
        }
    }

    pub(crate) fn is_held(&self, button: Button) -> bool {
        self.pad.is_held(button)
    }

    /// The counter of DAS, on the machines that have one.
    pub(crate) fn das_charge(&self) -> Frames {
        self.auto_shift.counter().min(self.das_and_arr().0)
    }

    pub(crate) fn chains(&self) -> Chains {
        self.progress.scorer.chains
    }

    pub(crate) fn garbage_cleared(&self) -> u32 {
        self.garbage.rows_cleared
    }

    /// The rows that the opponent has sent, if they arrived at least `age` ago.
    pub(crate) fn incoming_garbage(&self, age: Frames) -> u32 {
        self.garbage.waiting(age, self.frame)
    }

    /// What is left of the credit roll, once it has begun.
    pub(crate) fn roll_remaining(&self) -> Option<Frames> {
        self.progress.roll.map(|roll| roll.remaining)
    }

    /// How long a locked cell stays visible, while cells fade.
    pub(crate) fn fade_after(&self) -> Option<Frames> {
        let in_roll = self.progress.roll.and_then(|roll| roll.fade_after);
        in_roll.into_iter().chain(self.rules.fade_after).min().filter(|_| !self.is_over())
    }

    /// As [`Game::position`], without the pieces of a set queue that are beyond the previews.
    pub(crate) fn position_in_sight(&self) -> Position {
        let queue = self.piece().map(Piece::kind).into_iter().chain(self.next()).collect();
        Position { queue, ..self.position() }
    }

    /// The board, the hold and the known queue, with the piece in play back at the head of that.
    pub(crate) fn position(&self) -> Position {
        let known = self.dealer.queued().len().max(self.rules.previews.into());
        let upcoming = self.dealer.upcoming().take(known).map(|dealt| dealt.kind);
        Position {
            board: Some(self.board.stack()),
            queue: self.piece().map(Piece::kind).into_iter().chain(upcoming).collect(),
            hold: self.hold(),
            piece: None,
        }
    }

    /// An edited `position`, without the previews that end its queue if they are the randomizer's.
    /// The randomizer still holds those, and deals them after any queue that is set.
    pub(crate) fn without_random_previews(&self, position: Position) -> Position {
        let random: Vec<_> = self.next().skip(self.dealer.queued().len()).collect();
        let own = position.queue.strip_suffix(&random[..]).unwrap_or(&position.queue);
        Position { queue: own.iter().copied().collect(), ..position }
    }

    /// Like `step`, and shows the game at each event. At a lock the piece is still in play, above
    /// the board that it is about to change.
    pub(crate) fn step_observed(&mut self, inputs: &[Input], report: Report) {
        if self.is_over() {
            return;
        }
        for ruling in inputs.iter().filter_map(Input::ruling) {
            self.obey(ruling, report);
        }
        if !self.is_over() {
            self.play_frame(inputs, report);
        }
        self.frame += Frames::ONE;
    }

    fn obey(&mut self, ruling: Ruling, report: Report) {
        match ruling {
            _ if self.is_over() => {}
            Ruling::Garbage(rows) => self.receive(rows, self.frame, report),
            Ruling::Packet { rows, hole, travel } => {
                let hole = hole % self.board.width();
                self.queue_garbage(rows, hole, self.frame + Frames(travel.into()), report);
            }
            // A game that is already won stays won, however its credit roll ends.
            Ruling::End(_) if self.progress.roll.is_some() => self.end(Status::Won, report),
            Ruling::End(status) => self.end(status, report),
        }
    }

    fn play_frame(&mut self, inputs: &[Input], report: Report) {
        self.pad.begin_frame();
        self.progress.begin_frame(&self.rules);
        match self.rules.machine {
            Machine::Modern | Machine::Home { .. } => self.modern_frame(inputs, report),
            Machine::Arcade { .. } => self.arcade_frame(inputs, report),
            Machine::Console { .. } => self.console_frame(inputs, report),
        }
        self.raise_timed_garbage(report);
        self.end_if_time_is_up(report);
    }

    /// Notes an input on the pad, or obeys a command. What a button does is up to the machine.
    fn accept(&mut self, input: &Input, report: Report) {
        match input {
            Input::Press(button) => {
                self.pad.press(*button);
                report(Event::Press(*button), self);
            }
            Input::Release(button) => {
                self.pad.release(*button);
                if *button == Button::Soft {
                    self.is_lock_protection_armed = false;
                }
            }
            Input::Charge(direction) => {
                self.pad.hold(direction.button());
                let (das, _) = self.das_and_arr_in_tenths();
                self.auto_shift.charge(*direction, das);
            }
            Input::Row(row) => {
                if let Some((active, board)) = self.active() {
                    active.put_in_row(*row, board);
                }
            }
            Input::Aim(aim) => self.aim = *aim,
            Input::Tenth(_) | Input::Ruling(_) => {}
            Input::Command(command) => match &**command {
                Command::Position(position) if !self.is_over() => {
                    self.set_position(position);
                    report(Event::PositionSet, self);
                }
                Command::Position(_) => {}
                Command::Handling(handling) => self.handling = *handling,
                Command::Gravity(is_on) => self.has_gravity = *is_on,
                Command::Garbage(is_on) => self.has_timed_garbage = *is_on,
            },
        }
    }

    fn update_progress(
        &mut self,
        report: Report,
        update: impl FnOnce(&mut Progress, &Rules, &mut Events),
    ) {
        let mut events = Events::new();
        update(&mut self.progress, &self.rules, &mut events);
        for event in events {
            report(event, self);
        }
    }

    fn set_position(&mut self, position: &Position) {
        position.set_up(&mut self.board, &self.rules, &mut self.garbage, self.frame);
        self.dealer.set_queue(position.queue.clone());
        self.hold = position.hold.map(Dealt::from);
        self.is_hold_spent = false;
        self.phase = match position.piece_on(&self.board, &self.rules) {
            Some(piece) => Phase::Falling(Active::new(piece, &self.rules)),
            None => Phase::Waiting(Delay::default()),
        };
    }

    /// For the machines that count whole frames.
    fn das_and_arr(&self) -> (Frames, Frames) {
        let (das, arr) = self.das_and_arr_in_tenths();
        (Frames::covering(das), Frames::covering(arr))
    }

    fn das_and_arr_in_tenths(&self) -> (Tenths, Tenths) {
        self.rules.das_and_arr(self.speed_level(), self.handling)
    }
}
