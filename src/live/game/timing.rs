//! When a live game's frames are played: the countdown, the clock, pauses and the next round.

use std::time::{Duration, Instant};

use super::LiveGame;
use crate::engine::Frames;
use crate::live::clock::{self, FrameClock, Speed};
use crate::live::{Interruption, Phase, Seat, Source};
use crate::store::EffectsLevel;

const TENTH_OF_A_SECOND: Frames = Frames(6);
/// How often the countdown, and the end of a round, are drawn.
const ANIMATION_STEP: Frames = Frames(2);
/// The time in which a lost well turns grey, and a won one is cheered.
pub const ENDING: Frames = Frames(42);
const BETWEEN_ROUNDS: Frames = Frames(120);
/// How soon to look again whether a bot has an answer.
const WHILE_THINKING: Duration = Duration::from_millis(4);

impl LiveGame {
    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn is_running(&self) -> bool {
        matches!(self.phase, Phase::Running(_))
    }

    pub fn is_paused(&self) -> bool {
        matches!(self.phase, Phase::Paused)
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Over { .. })
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn set_speed(&mut self, speed: Speed, now: Instant) {
        self.speed = speed;
        self.restart_clock(now);
    }

    /// Goes on after a countdown of `countdown`, which each later round has too.
    pub fn count_in(&mut self, countdown: Frames, now: Instant) {
        self.begin_next_round();
        self.countdown = countdown;
        // Without gravity there is nothing to get ready for.
        let length = if self.has_gravity() { clock::duration(countdown) } else { Duration::ZERO };
        self.phase = Phase::Countdown { since: now, until: now + length };
    }

    /// Goes on at once.
    pub fn run(&mut self, now: Instant) {
        self.phase = Phase::Running(FrameClock::new(now, self.speed));
        self.note_end(now);
    }

    /// A key for the piece has gone down. It ends a pause if the policy says so.
    pub fn start_on_key(&mut self, now: Instant) {
        if self.is_paused() && self.policy.starts_on_key {
            self.run(now);
        }
    }

    pub fn pause(&mut self) {
        self.release_keys();
        if !self.is_over() {
            self.phase = Phase::Paused;
        }
    }

    /// Ends the game where it stands.
    pub fn end(&mut self, now: Instant) {
        self.phase = Phase::Over { since: now };
    }

    /// Pauses if the policy says so. Either way no key stays down, and unseen time is not played.
    pub fn interrupt(&mut self, interruption: Interruption, now: Instant) {
        match interruption {
            _ if self.policy.pauses_for.contains(&interruption) => self.pause(),
            // Online, the others have played on meanwhile.
            Interruption::Stalled if !self.is_shared() => {
                self.release_keys();
                self.restart_clock(now);
            }
            _ => self.release_keys(),
        }
    }

    /// Moves on towards `now`, as far as one frame. Returns whether it played one.
    pub fn advance(&mut self, now: Instant) -> bool {
        // Whoever has forfeited loses the remaining rounds at once.
        if matches!(self.phase, Phase::RoundOver { .. })
            && self.seats.iter().any(|seat| seat.failure().is_some())
        {
            self.count_in(Frames::ZERO, now);
        }
        if let Phase::RoundOver { since } = self.phase
            && now >= FrameClock::new(since, self.speed).after(BETWEEN_ROUNDS)
            && !self.is_shared()
        {
            self.count_in(self.countdown, now);
        }
        if let Phase::Countdown { until, .. } = self.phase
            && now >= until
        {
            for (seat, game) in self.seats.iter_mut().zip(self.recording.round().games()) {
                if let Some(keys) = seat.keys() {
                    keys.end_countdown(game, until);
                }
            }
            self.run(until);
        }
        if self.is_waiting_for_a_bot() {
            self.restart_clock(now);
        }
        let Phase::Running(clock) = &mut self.phase else { return false };
        if !clock.take_frame(now) {
            return false;
        }
        let has_stepped = self.step();
        if has_stepped {
            self.note_end(now);
        } else {
            self.end(now);
        }
        has_stepped
    }

    /// When the picture next changes if no key comes. The frames up to then are played in one go.
    pub fn wake_at(&self, now: Instant, effects: EffectsLevel) -> Option<Instant> {
        let soon = now + clock::duration(ANIMATION_STEP);
        match self.phase {
            Phase::Paused => None,
            Phase::Over { since } => (now < since + clock::duration(ENDING)).then_some(soon),
            Phase::Countdown { until, .. } => Some(until.min(soon)),
            Phase::RoundOver { .. } => Some(soon),
            Phase::Running(_) if self.is_waiting_for_a_bot() => Some(now + WHILE_THINKING),
            Phase::Running(clock) => {
                let seats = 0..self.seats.len();
                seats.map(|seat| clock.after(self.frames_until_change(seat, effects))).min()
            }
        }
    }

    pub(super) fn restart_clock(&mut self, now: Instant) {
        if self.is_running() {
            self.run(now);
        }
    }

    fn note_end(&mut self, now: Instant) {
        if self.recording.is_at_end() {
            self.end(now);
        } else if self.round().is_over() && !self.is_shared() {
            self.phase = Phase::RoundOver { since: now };
        }
    }

    fn release_keys(&mut self) {
        for keys in self.seats.iter_mut().filter_map(Seat::keys) {
            keys.release_all();
        }
    }

    fn is_waiting_for_a_bot(&self) -> bool {
        self.policy.waits_for_bots && self.seats.iter().any(Seat::is_thinking)
    }

    fn frames_until_change(&self, seat: usize, effects: EffectsLevel) -> Frames {
        let game = self.game(seat);
        let seat = &self.seats[seat];
        let is_left_alone = matches!(&seat.source, Source::Keys(keys) if !keys.is_busy(game));
        if !is_left_alone || game.piece().is_none() || seat.effects.is_moving(game.frame(), effects)
        {
            return self.speed.frames_a_drawing();
        }
        // A piece at rest, a stack that fades and a callout are all drawn ten times a second.
        let is_still = game.piece() != game.ghost()
            && game.fade_after().is_none()
            && seat.effects.recent(game.frame()).next().is_none();
        let tick = if is_still && !self.mode().counts_tenths() {
            Frames::SECOND.0
        } else {
            TENTH_OF_A_SECOND.0
        };
        let until_tick = tick - game.outcome().frames.0 % tick;
        let mut future = game.clone();
        for frames in 1..until_tick {
            future.step(&[], |_| {});
            if future.piece() != game.piece() {
                return Frames(frames);
            }
        }
        Frames(until_tick)
    }
}
