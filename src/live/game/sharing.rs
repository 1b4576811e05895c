//! The frames of an online match. The well played here keeps to the clock, and the others are
//! played as their inputs arrive.

use std::time::{Duration, Instant};

use super::LiveGame;
use crate::analysis::Stats;
use crate::engine::{Frames, Game, Input, Ruling, Setup, Status};
use crate::live::recording::Recording;
use crate::live::{Phase, Policy, Source};
use crate::replay::{Feed, Streams, Stretch};

/// Inputs arrive in bursts. A remote well runs up to this far behind them, so that it moves evenly.
const CUSHION: Frames = Frames(10);

impl LiveGame {
    /// An online match before its first frame, paused, with a remote player in every seat.
    pub fn shared(setup: Setup) -> Self {
        let mut live = Self::of(Recording::Sharing(Streams::new(setup)), Policy::SHARED);
        for seat in &mut live.seats {
            seat.source = Source::Remote(Feed::default());
        }
        live
    }

    pub fn streams(&self) -> Option<&Streams> {
        if let Recording::Sharing(streams) = &self.recording { Some(streams) } else { None }
    }

    pub fn set_line(&mut self, seat: usize, ping: Option<Duration>, is_cut_off: bool) {
        self.seats[seat].ping = ping;
        self.seats[seat].is_cut_off = is_cut_off;
    }

    /// Takes more frames of a remote seat. Those of the seat played here are known already.
    pub fn feed(&mut self, seat: usize, stretch: &Stretch) {
        if let Source::Remote(feed) = &mut self.seats[seat].source {
            feed.add(stretch);
        }
    }

    /// An attack on the seat played here, which becomes an input of its next frame.
    pub fn take_garbage(&mut self, seat: usize, rows: u8) {
        self.seats[seat].rulings.push(Ruling::Garbage(rows));
    }

    /// The referee has ended the seat played here, as it stood after `frames`. It has run on
    /// since, so that much is taken back, from its figures too.
    pub fn stop(&mut self, seat: usize, frames: Frames, status: Status) {
        if let Recording::Sharing(streams) = &mut self.recording {
            streams.cut(seat, frames);
            let mut stats = Stats::new(&Game::new(streams.setup()));
            streams.retrace(seat, |inputs, events, game| stats.observe(inputs, events, game));
            self.seats[seat].stats = stats;
            self.inputs[seat] = [Input::Ruling(Ruling::End(status))].into_iter().collect();
            self.play_seat(seat);
        }
    }

    /// Plays all that has arrived of the remote seats.
    pub fn catch_up_with_remotes(&mut self) {
        for seat in 0..self.seats.len() {
            while self.play_remote_frame(seat) {}
        }
    }

    /// Stands still until the referee begins another round.
    pub fn end_round(&mut self, now: Instant) {
        self.catch_up_with_remotes();
        for seat in &mut self.seats {
            seat.rulings.clear();
        }
        self.phase = Phase::RoundOver { since: now };
    }

    pub(super) fn is_shared(&self) -> bool {
        self.streams().is_some()
    }

    pub(super) fn play_shared_frame(&mut self) {
        for seat in 0..self.seats.len() {
            // A remote well may stand still, and its last frame must not be heard again.
            self.seats[seat].events.clear();
            match &self.seats[seat].source {
                Source::Remote(feed) => {
                    // A little behind, it runs at twice the speed. Far behind, it jumps.
                    let behind = feed.waiting() - CUSHION;
                    let extra =
                        if behind > Frames::SECOND { behind } else { behind.min(Frames::ONE) };
                    for _ in 0..=extra.0 {
                        self.play_remote_frame(seat);
                    }
                }
                _ => self.play_seat(seat),
            }
        }
    }

    /// Returns false if none has arrived.
    fn play_remote_frame(&mut self, seat: usize) -> bool {
        let Source::Remote(feed) = &mut self.seats[seat].source else { return false };
        self.inputs[seat].clear();
        let has_frame = feed.take(&mut self.inputs[seat]);
        if has_frame {
            self.play_seat(seat);
        }
        has_frame
    }

    fn play_seat(&mut self, index: usize) {
        let Recording::Sharing(streams) = &mut self.recording else { return };
        let seat = &mut self.seats[index];
        let inputs = &self.inputs[index];
        seat.events.clear();
        if !streams.game(index).is_over() {
            streams.step(index, inputs, |event| seat.events.push(event));
            seat.observe(inputs, streams.game(index));
        }
    }
}
