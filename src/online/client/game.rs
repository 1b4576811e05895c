//! A match as one client sees it: a live game, fed by the referee and streamed to it.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::engine::{Event, Frames, Ruling, Setup};
use crate::live::{LiveGame, Source};
use crate::online::crossing::Sent;
use crate::online::{LONGEST_ROUND, MemberId, ToClient, ToServer};
use crate::replay::{Details, Feed, Replay, Stretch, fingerprint};
use crate::text::Label;

/// Frames go out this many at a time, or twice as many if they hold no input.
const BATCH: u32 = 3;
const LONGEST_COUNTDOWN: Frames = Frames(10 * 60);

pub struct SharedGame {
    pub live: LiveGame,
    /// By seat.
    members: Vec<MemberId>,
    /// The frames of each seat that have arrived in this round.
    arrived: Vec<Frames>,
    details: Details,
    /// `None` for a spectator.
    seat: Option<usize>,
    round: Round,
    places: Option<Vec<usize>>,
}

/// The client's own part in the round in play.
#[derive(Default)]
struct Round {
    /// The server's number for it, so that late frames are not taken for the next round's.
    number: u32,
    streamed: Frames,
    unsent: Stretch,
    sent: Sent,
    is_stopped: bool,
    why_stopped: Option<Label>,
}

impl SharedGame {
    /// `None` if `start` is not an online match of these members.
    pub(super) fn new(
        start: &Replay,
        members: &[MemberId],
        own: Option<MemberId>,
        player: impl FnOnce(&Setup) -> Source,
    ) -> Option<Self> {
        let (setup, details) = (start.setup(), start.details());
        if !setup.is_refereed() || [members.len(), details.names().count()] != [setup.players(); 2]
        {
            return None;
        }
        let mut live = LiveGame::shared(setup.clone());
        let seat = members.iter().position(|&member| Some(member) == own);
        let mut own_source = seat.map(|_| player(setup));
        for (index, name) in details.names().enumerate() {
            let source = own_source.take_if(|_| Some(index) == seat);
            live.take_seat(index, name.clone(), source.unwrap_or(Source::Remote(Feed::default())));
        }
        live.follow(seat.unwrap_or(0));
        Some(Self {
            live,
            members: members.to_vec(),
            arrived: vec![Frames::ZERO; members.len()],
            details: details.clone(),
            seat,
            round: Round::default(),
            places: None,
        })
    }

    /// `None` for a spectator.
    pub fn seat(&self) -> Option<usize> {
        self.seat
    }

    /// Each seat's place, once the match is over.
    pub fn places(&self) -> Option<&[usize]> {
        self.places.as_deref()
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
    pub fn replay(&self) -> Option<Replay> {
        let first = self.seat.unwrap_or(0);
        Some(self.live.streams()?.replay(first).with_details(self.details.starting_from(first)))
    }

    pub(super) fn own_replay(&self) -> Option<Replay> {
        self.seat.and_then(|_| self.replay())
    }

    pub(super) fn set_pings(&mut self, pings: &BTreeMap<MemberId, Duration>) {
        for (seat, member) in self.members.iter().enumerate() {
            self.live.set_ping(seat, pings.get(member).copied());
        }
    }

    /// Returns `None` for a message that no referee would send.
    pub(super) fn receive(&mut self, message: &ToClient, now: Instant) -> Option<()> {
        match message {
            ToClient::Round { round, countdown } => {
                self.round = Round { number: *round, ..Round::default() };
                self.arrived.fill(Frames::ZERO);
                self.live.count_in((*countdown).min(LONGEST_COUNTDOWN), now);
            }
            ToClient::Play { wells } => {
                for (seat, stretch) in wells {
                    let arrived = self.arrived.get_mut(*seat)?;
                    *arrived += stretch.frames();
                    (*arrived <= LONGEST_ROUND + LONGEST_ROUND).then_some(())?;
                    self.live.feed(*seat, stretch);
                }
            }
            ToClient::Garbage { rows, since } => {
                let rows = self.round.sent.meet((*rows).min(Ruling::MAX_ROWS), *since);
                self.live.take_garbage(self.seat?, rows);
            }
            ToClient::Stop { frames, status, why } => {
                self.live.stop(self.seat?, *frames, *status);
                (self.round.is_stopped, self.round.why_stopped) = (true, why.clone());
            }
            ToClient::RoundOver => {
                self.live.end_round(now);
                self.seat.into_iter().for_each(|seat| self.live.follow(seat));
            }
            ToClient::Result { places } => {
                (places.len() == self.members.len()).then_some(())?;
                self.places = Some(places.clone());
                self.live.end(now);
            }
            _ => {}
        }
        Some(())
    }

    /// Takes note of the frame just played. Returns the frames that are due to be sent.
    pub(super) fn after_frame(&mut self) -> Option<ToServer> {
        let (seat, round) = (self.seat?, &mut self.round);
        let game = self.live.game(seat);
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
        let is_due = round.unsent.frames().0 >= if has_inputs { BATCH } else { 2 * BATCH };
        (is_due || game.is_over()).then(|| ToServer::Play {
            round: round.number,
            stretch: std::mem::take(&mut round.unsent),
            check: has_inputs.then(|| fingerprint(game)),
        })
    }
}
