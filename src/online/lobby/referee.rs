//! The referee of a round. It trusts nothing but inputs: it plays each well again from them, passes
//! on the attacks, and says when the round is over for whom.

use std::time::Instant;

use crate::engine::{Attacks, Frames, Input, Ruling, Setup, Status};
use crate::live;
use crate::online::crossing::InFlight;
use crate::online::limits::{MAX_BEHIND, MAX_PLAYERS, MAX_ROUND_LENGTH};
use crate::replay::{FrameInputs, MAX_REPLAY_BYTES, Streams, Stretch, fingerprint};

/// How far a well may be ahead of the referee's clock, besides a drift of one part in 200.
const MAX_AHEAD: Frames = Frames(30);
const MAX_FRAME_INPUTS: usize = 100;
/// For each seat and match, so that none can fill the replay.
const MAX_BYTES: usize = MAX_REPLAY_BYTES / 2 / (MAX_PLAYERS + 1);
const MAX_COMMANDS: usize = 124;
/// Auto-shift can be charged only in the countdown, which may show a little into the round.
const LAST_CHARGE: Frames = Frames(2 * 60);
/// A well that is further behind than this is taken to be in an outage, for as long in all as its
/// round's grace lasts. Meanwhile it is not forfeited, and its garbage waits for it.
const OUTAGE_FROM: Frames = Frames(90);
const GRACE: Frames = Frames(13 * 60);
/// How long a round goes on once a race's winner is certain, and once only bots are left.
const TO_FINISH: Frames = Frames(90 * 60);
const FOR_BOTS: Frames = Frames(10 * 60);

/// Something that the owner of a well must be told.
pub enum Call {
    Garbage { seat: usize, rows: u8, since: Frames },
    Stop { seat: usize, frames: Frames, status: Status, why: Option<Why> },
}

/// Why the referee has ended a well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    Left,
    LostLine,
    Behind,
    Ahead,
    UntakenGarbage,
    Impossible,
    Differs,
    TooManyInputs,
    TimeUp,
}

impl Why {
    pub fn text(self) -> &'static str {
        match self {
            Self::Left => "left the match",
            Self::LostLine => "lost its connection",
            Self::Behind => "was cut off for too long",
            Self::Ahead => "ran ahead of the clock",
            Self::UntakenGarbage => "did not take the garbage that was sent",
            Self::Impossible => "sent inputs that no player can make",
            Self::Differs => "differs from the referee's",
            Self::TooManyInputs => "sent more inputs than a match can hold",
            Self::TimeUp => "ran out of time",
        }
    }
}

/// The wells of a match as the server has played them, and the clock that they must keep to.
pub struct Referee {
    streams: Streams,
    seats: Vec<Seat>,
    /// When the round's first frame begins.
    start: Instant,
    /// The frame on which the round is ended, however it stands.
    deadline: Frames,
    /// The frame on which the wells were last checked for being late.
    checked_at: Frames,
    calls: Vec<Call>,
}

/// What the referee knows of a seat besides its well.
#[derive(Clone, Default)]
struct Seat {
    /// One of the server's own, which nobody would wait for.
    is_bot: bool,
    round: SeatRound,
    knockouts: u32,
    unrelayed: Stretch,
    /// How much of the replay its inputs have filled.
    bytes: usize,
    commands: usize,
}

/// What starts afresh for a seat in each round.
#[derive(Clone, Default)]
struct SeatRound {
    in_flight: InFlight,
    grace_used: Frames,
    /// The least that the well has been behind. It is more than the ping if word of the round came
    /// late, and the well then keeps to a clock of its own.
    late_start: Option<Frames>,
    latest_attacker: Option<usize>,
}

impl Referee {
    /// `are_bots` has a place for each seat.
    pub fn new(setup: Setup, are_bots: impl Iterator<Item = bool>, start: Instant) -> Self {
        let seats = are_bots.map(|is_bot| Seat { is_bot, ..Seat::default() }).collect();
        Self {
            streams: Streams::new(setup),
            seats,
            start,
            deadline: MAX_ROUND_LENGTH,
            checked_at: Frames::ZERO,
            calls: Vec::new(),
        }
    }

    pub fn streams(&self) -> &Streams {
        &self.streams
    }

    pub fn start(&self) -> Instant {
        self.start
    }

    /// By seat: how many wells topped out after its garbage was the last to reach them.
    pub fn knockouts(&self) -> Vec<u32> {
        let seats = self.seats.iter().filter(|_| !self.streams.is_race());
        seats.map(|seat| seat.knockouts).collect()
    }

    pub fn take_calls(&mut self) -> Vec<Call> {
        std::mem::take(&mut self.calls)
    }

    /// The frames that have been played since this was last called, by seat.
    pub fn take_unrelayed(&mut self) -> Vec<(usize, Stretch)> {
        let stretches = self.seats.iter_mut().map(|seat| std::mem::take(&mut seat.unrelayed));
        stretches.enumerate().filter(|(_, stretch)| stretch.frames() > Frames::ZERO).collect()
    }

    pub fn begin_next_round(&mut self, start: Instant) {
        self.streams.begin_next_round();
        for seat in &mut self.seats {
            seat.round = SeatRound::default();
        }
        self.start = start;
        self.checked_at = Frames::ZERO;
        self.deadline = MAX_ROUND_LENGTH;
    }

    /// Takes the next frames of a well. `check` is the fingerprint that its owner came to.
    pub fn play(&mut self, seat: usize, stretch: &Stretch, check: Option<u32>, now: Instant) {
        if !self.streams.game(seat).is_over()
            && let Err(why) = self.try_to_play(seat, stretch, check, now)
        {
            self.forfeit(seat, why);
        }
        self.decide(now);
    }

    pub fn forfeit(&mut self, seat: usize, why: Why) {
        self.stop(seat, Status::Quit, Some(why));
    }

    pub fn forfeit_the_late(&mut self, now: Instant) {
        let clock = self.clock(now);
        let elapsed = clock - std::mem::replace(&mut self.checked_at, clock);
        for seat in self.playing() {
            let behind = clock - self.time_of(seat);
            let round = &mut self.seats[seat].round;
            if behind > OUTAGE_FROM && round.grace_used < GRACE {
                round.grace_used += elapsed;
                round.in_flight.postpone(clock + MAX_BEHIND);
            } else if behind > MAX_BEHIND {
                self.forfeit(seat, Why::Behind);
            }
        }
    }

    /// Ends the wells that have nothing left to play for.
    pub fn decide(&mut self, now: Instant) {
        let clock = self.clock(now);
        let games = self.streams.round().games();
        let is_versus = !self.streams.is_race();
        let ended =
            |status| games.iter().filter(move |it| it.is_over() && it.outcome().status == status);
        let playing = self.playing();
        if playing.iter().all(|&seat| self.seats[seat].is_bot) {
            self.deadline = self.deadline.min(clock + FOR_BOTS);
        } else if !is_versus && self.streams.round().is_race_decided() {
            self.deadline = self.deadline.min(clock + TO_FINISH);
        }
        let lineup = self.streams.setup().lineup().clone();
        // The last wells may be behind, and have won only once they have outlasted the others.
        let has_outlasted = |seat: usize| {
            let rivals = (0..games.len()).filter(|&other| !lineup.are_allies(seat, other));
            rivals.map(|rival| &games[rival]).all(|it| {
                it.is_over()
                    && (it.outcome().status == Status::Quit || it.frame() <= games[seat].frame())
            })
        };
        let survivor = playing.iter().copied().find(|&seat| is_versus && has_outlasted(seat));
        let (winner, why) = match playing[..] {
            [] => return,
            _ if is_versus && ended(Status::Won).next().is_some() => (None, None),
            _ if survivor.is_some() => (survivor, None),
            // A run that has begun is worth finishing alone.
            [last] if self.is_walkover() && games[last].outcome().pieces == 0 => (None, None),
            _ if clock >= self.deadline => {
                let lowest =
                    playing.iter().copied().min_by_key(|&seat| games[seat].board().stack_height());
                (lowest.filter(|_| is_versus), Some(Why::TimeUp))
            }
            _ => return,
        };
        let has_won = |&seat: &usize| winner.is_some_and(|it| lineup.are_allies(it, seat));
        let (winners, losers): (Vec<_>, Vec<_>) = playing.into_iter().partition(has_won);
        for seat in losers {
            self.stop(seat, Status::Lost, why);
        }
        for seat in winners {
            self.stop(seat, Status::Won, None);
        }
    }

    /// Whether all but one have forfeited.
    fn is_walkover(&self) -> bool {
        let games = self.streams.round().games().iter();
        games.filter(|it| !it.is_over() || it.outcome().status != Status::Quit).count() == 1
    }

    fn clock(&self, now: Instant) -> Frames {
        live::frames(now.saturating_duration_since(self.start))
    }

    /// How far a well has come, by the referee's clock.
    fn time_of(&self, seat: usize) -> Frames {
        self.streams.game(seat).frame() + self.seats[seat].round.late_start.unwrap_or_default()
    }

    /// The seats whose wells have not ended.
    fn playing(&self) -> Vec<usize> {
        (0..self.seats.len()).filter(|&seat| !self.streams.game(seat).is_over()).collect()
    }

    fn try_to_play(
        &mut self,
        seat: usize,
        stretch: &Stretch,
        check: Option<u32>,
        now: Instant,
    ) -> Result<(), Why> {
        let clock = self.clock(now);
        let reached = self.streams.game(seat).frame() + stretch.frames();
        if reached > clock + Frames(clock.0 / 200) + MAX_AHEAD {
            return Err(Why::Ahead);
        }
        let Seat { bytes, commands, round, .. } = &mut self.seats[seat];
        round.late_start = Some(round.late_start.unwrap_or(clock).min(clock - reached));
        *bytes += stretch.bytes();
        *commands += stretch.commands();
        if *bytes > MAX_BYTES || *commands > MAX_COMMANDS {
            return Err(Why::TooManyInputs);
        }
        for inputs in stretch.iter() {
            self.check_frame(seat, &inputs)?;
            for rows in self.step(seat, &inputs) {
                let left = self.seats[seat].round.in_flight.meet(rows);
                self.attack(seat, left, clock);
            }
            if self.streams.game(seat).is_over() {
                self.credit_knockout(seat);
                return Ok(());
            }
        }
        if check.is_some_and(|check| check != fingerprint(self.streams.game(seat))) {
            return Err(Why::Differs);
        }
        Ok(())
    }

    fn credit_knockout(&mut self, seat: usize) {
        let has_lost = self.streams.game(seat).outcome().status == Status::Lost;
        if let Some(attacker) = self.seats[seat].round.latest_attacker.filter(|_| has_lost) {
            self.seats[attacker].knockouts += 1;
        }
    }

    fn check_frame(&mut self, seat: usize, inputs: &[Input]) -> Result<(), Why> {
        let frame = self.streams.game(seat).frame();
        let time = self.time_of(seat);
        let can_aim = self.streams.setup().has_aiming();
        let in_flight = &mut self.seats[seat].round.in_flight;
        let is_possible = |input: &Input| match input {
            Input::Ruling(Ruling::Garbage(rows)) => in_flight.take(*rows),
            Input::Ruling(Ruling::End(_) | Ruling::Packet { .. }) | Input::Row(_) => false,
            Input::Charge(_) => frame <= LAST_CHARGE,
            Input::Aim(_) => can_aim,
            _ => true,
        };
        if inputs.len() > MAX_FRAME_INPUTS || !inputs.iter().all(is_possible) {
            return Err(Why::Impossible);
        }
        if in_flight.is_overdue(time) {
            return Err(Why::UntakenGarbage);
        }
        Ok(())
    }

    fn step(&mut self, seat: usize, inputs: &FrameInputs) -> Attacks {
        self.seats[seat].unrelayed.push(inputs);
        self.streams.step(seat, inputs, |_| {})
    }

    fn attack(&mut self, attacker: usize, rows: u8, clock: Frames) {
        let Some(seat) = self.streams.round().latest_target_of(attacker).filter(|_| rows > 0)
        else {
            return;
        };
        let part = rows.min(Ruling::MAX_ROWS);
        self.seats[seat].round.in_flight.add(clock + MAX_BEHIND, part);
        self.seats[seat].round.latest_attacker = Some(attacker);
        self.calls.push(Call::Garbage { seat, rows: part, since: self.streams.game(seat).frame() });
        self.attack(attacker, rows - part, clock);
    }

    fn stop(&mut self, seat: usize, status: Status, why: Option<Why>) {
        let game = self.streams.game(seat);
        if !game.is_over() {
            self.calls.push(Call::Stop { seat, frames: game.frame(), status, why });
            self.step(seat, &[Input::Ruling(Ruling::End(status))].into_iter().collect());
        }
    }
}
