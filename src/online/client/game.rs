//! A match as one client sees it: a live game, fed by the referee and streamed to it.

use std::time::{Duration, Instant};

use super::record::{MatchRecorder, Saving};
use crate::analysis::RoundFigures;
use crate::engine::{Event, Frames, Ruling, Setup, Status};
use crate::live::{LiveGame, Phase, Source};
use crate::online::crossing::Sent;
use crate::online::limits::MAX_ROUND_LENGTH;
use crate::online::message::{MemberId, ToClient, ToServer};
use crate::replay::{Details, Feed, Replay, Streams, Stretch, fingerprint};
use crate::store::JOURNAL_EVERY;
use crate::text::Label;

/// Frames go out this many at a time, or twice as many if they hold no input.
const BATCH: u32 = 3;
const MAX_COUNTDOWN: Frames = Frames(10 * 60);

/// A match in a room, for a player or a spectator.
pub struct SharedGame {
    pub live: LiveGame,
    /// The match before its first frame.
    start: Replay,
    /// By seat.
    members: Vec<MemberId>,
    /// The frames of each seat that have arrived in this round.
    arrived: Vec<Frames>,
    details: Details,
    /// By seat: the figures of the rounds that are over, and the knock-outs that the result gives.
    pub totals: Vec<RoundFigures>,
    pub knockouts: Vec<u32>,
    /// `None` for a spectator, and so is `record`.
    seat: Option<usize>,
    record: Option<MatchRecorder>,
    round: OwnRound,
}

/// The client's own part in the round in play.
#[derive(Default)]
struct OwnRound {
    /// The server's number for it, so that late frames are not taken for the next round's.
    number: u32,
    streamed: Frames,
    unsent: Stretch,
    sent: Sent,
    is_stopped: bool,
    why_stopped: Option<Label>,
}

/// A message that no referee would send.
pub(super) struct Nonsense;

impl SharedGame {
    /// `start` must be an online match of these members.
    pub(super) fn new(
        start: &Replay,
        members: &[MemberId],
        own: Option<MemberId>,
        player: impl FnOnce(&Setup) -> Source,
    ) -> Result<Self, Nonsense> {
        let setup = start.setup();
        let details = Details { places: Vec::new(), ..start.details().clone() };
        let seats = setup.players();
        if !setup.is_refereed() || members.len() != seats || details.names().count() != seats {
            return Err(Nonsense);
        }
        let mut live = LiveGame::shared(setup.clone());
        for (index, name) in details.names().enumerate() {
            live.take_seat(index, name.clone(), Source::Remote(Feed::default()));
        }
        let mut game = Self {
            live,
            start: start.clone(),
            members: members.to_vec(),
            arrived: vec![Frames::ZERO; seats],
            details,
            totals: vec![RoundFigures::default(); seats],
            knockouts: Vec::new(),
            seat: None,
            record: None,
            round: OwnRound::default(),
        };
        if let Some(seat) = members.iter().position(|&member| Some(member) == own) {
            game.sit(seat, player);
        }
        Ok(game)
    }

    /// For a player who is back after losing their program or their `ssh`. They have been shown
    /// the match so far as a spectator, and their well in this round has ended.
    pub(super) fn take_seat(
        &mut self,
        seat: usize,
        own: MemberId,
        player: impl FnOnce(&Setup) -> Source,
    ) -> Result<(), Nonsense> {
        self.live.catch_up_with_remotes();
        if self.seat.is_some() || seat >= self.members.len() || !self.live.game(seat).is_over() {
            return Err(Nonsense);
        }
        self.members[seat] = own;
        self.round.is_stopped = true;
        self.sit(seat, player);
        Ok(())
    }

    fn sit(&mut self, seat: usize, player: impl FnOnce(&Setup) -> Source) {
        let name = self.live.seats()[seat].name().clone();
        self.live.take_seat(seat, name, player(self.start.setup()));
        self.live.follow(seat);
        self.seat = Some(seat);
        self.record = Some(MatchRecorder::begin(&self.start, seat, streams_of(&self.live)));
    }

    pub fn streams(&self) -> &Streams {
        streams_of(&self.live)
    }

    /// `None` for a spectator.
    pub fn seat(&self) -> Option<usize> {
        self.seat
    }

    /// Each seat's place, once the match is over.
    pub fn places(&self) -> Option<&[usize]> {
        Some(&self.details.places[..]).filter(|places| !places.is_empty())
    }

    pub fn seat_of(&self, member: MemberId) -> Option<usize> {
        self.members.iter().position(|&other| other == member)
    }

    pub fn place_of(&self, member: MemberId) -> Option<usize> {
        Some(self.places()?[self.seat_of(member)?])
    }

    /// Why the referee ended the client's well in this round, if that needs saying.
    pub fn why_stopped(&self) -> Option<&Label> {
        self.round.why_stopped.as_ref()
    }

    /// The match so far with every seat, and the client's own first.
    pub fn replay(&self) -> Replay {
        let first = self.seat.unwrap_or(0);
        self.streams().replay(first).with_details(self.details.starting_from(first))
    }

    /// Whether the client is in the middle of a race's run, which needs nothing from the server.
    pub(super) fn is_in_a_run(&self) -> bool {
        let is_running = matches!(self.live.phase(), Phase::Running(_));
        let is_unfinished = |seat| !self.live.game(seat).is_over();
        is_running && self.streams().is_race() && self.seat.is_some_and(is_unfinished)
    }

    pub(super) fn take_savings(&mut self) -> Vec<Saving> {
        self.record.as_mut().map(MatchRecorder::take_savings).unwrap_or_default()
    }

    /// Saves the match as it stands, unless its result has done so.
    pub(super) fn break_off(mut self) -> Vec<Saving> {
        if self.places().is_none() {
            self.live.catch_up_with_remotes();
            self.write(|record, streams| record.save_last(streams, &[]));
        }
        self.take_savings()
    }

    /// `line_of` gives a member's ping, and whether they are cut off.
    pub(super) fn set_lines(&mut self, line_of: impl Fn(MemberId) -> (Option<Duration>, bool)) {
        for (seat, &member) in self.members.iter().enumerate() {
            let (ping, is_cut_off) = line_of(member);
            self.live.set_line(seat, ping, is_cut_off);
        }
    }

    pub(super) fn receive(&mut self, message: &ToClient, now: Instant) -> Result<(), Nonsense> {
        match message {
            ToClient::Round { round, countdown } => {
                self.round = OwnRound { number: *round, ..OwnRound::default() };
                self.arrived.fill(Frames::ZERO);
                self.live.count_in((*countdown).min(MAX_COUNTDOWN), now);
            }
            ToClient::Play { wells } => {
                for (seat, stretch) in wells {
                    let arrived = self.arrived.get_mut(*seat).ok_or(Nonsense)?;
                    *arrived += stretch.frames();
                    if *arrived > MAX_ROUND_LENGTH + MAX_ROUND_LENGTH {
                        return Err(Nonsense);
                    }
                    self.live.feed(*seat, stretch);
                }
            }
            ToClient::Garbage { rows, since } => {
                let rows = self.round.sent.meet((*rows).min(Ruling::MAX_ROWS), *since);
                self.live.take_garbage(self.seat.ok_or(Nonsense)?, rows);
            }
            ToClient::Stop { frames, status, why } => {
                self.stop(self.seat.ok_or(Nonsense)?, *frames, *status);
                self.round.why_stopped.clone_from(why);
            }
            ToClient::RoundOver => {
                self.live.end_round(now);
                for (total, seat) in self.totals.iter_mut().zip(self.live.seats()) {
                    *total = total.plus(seat.stats().round);
                }
                if let Some(seat) = self.seat {
                    self.live.follow(seat);
                }
                self.write(MatchRecorder::save_so_far);
            }
            ToClient::Result { places, knockouts, .. } => {
                if places.len() != self.members.len() {
                    return Err(Nonsense);
                }
                self.details.places.clone_from(places);
                self.knockouts.clone_from(knockouts);
                self.live.end(now);
                self.write(|record, streams| record.save_last(streams, places));
            }
            _ => {}
        }
        Ok(())
    }

    /// Takes note of the frame just played. Returns the frames that are due to be sent.
    pub(super) fn after_frame(&mut self) -> Option<ToServer> {
        let seat = self.seat?;
        self.write(MatchRecorder::after_frame);
        let game = self.live.game(seat);
        let round = &mut self.round;
        if round.is_stopped || game.frame() == round.streamed {
            return None;
        }
        for event in self.live.seats()[seat].events() {
            if let Event::GarbageSent(rows) = event {
                round.sent.add(round.streamed, *rows);
            }
        }
        round.streamed = game.frame();
        round.unsent.push(self.live.inputs(seat));
        let has_inputs = round.unsent.bytes() > 0;
        let batch = if has_inputs { BATCH } else { 2 * BATCH };
        let has_ended = game.is_over();
        let message = (round.unsent.frames().0 >= batch || has_ended).then(|| ToServer::Play {
            round: round.number,
            stretch: std::mem::take(&mut round.unsent),
            check: has_inputs.then(|| fingerprint(game)),
        });
        if has_ended {
            self.write(MatchRecorder::save_so_far);
        }
        message
    }

    /// The referee ends the client's well as it stood after `frames`. While the line was down, the
    /// player may have played far beyond that, and even finished. That stays theirs, as a replay
    /// of its own.
    fn stop(&mut self, seat: usize, frames: Frames, status: Status) {
        let game = self.live.game(seat);
        let loses_a_run = self.streams().is_race() && game.is_over();
        let loses_play = status == Status::Quit && game.frame() > frames + JOURNAL_EVERY;
        if !self.round.is_stopped && (loses_a_run || loses_play) {
            self.write(MatchRecorder::split);
        }
        self.round.is_stopped = true;
        self.live.stop(seat, frames, status);
        self.write(MatchRecorder::rewind);
    }

    fn write(&mut self, change: impl FnOnce(&mut MatchRecorder, &Streams)) {
        if let Some(record) = &mut self.record {
            change(record, streams_of(&self.live));
        }
    }
}

fn streams_of(live: &LiveGame) -> &Streams {
    live.streams().expect("a shared game is recorded as streams")
}
