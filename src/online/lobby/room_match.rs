//! A room's match from round to round, and the telling of it to players and spectators.

use std::time::{Duration, Instant};

use super::effect::{Effect, Effects, Finished, RoomId};
use super::referee::{Call, Referee, Why};
use crate::engine::{Frames, Setup, Status};
use crate::live;
use crate::online::{ChatLine, MemberId, ReplayText, ToClient};
use crate::replay::{Details, Origin, Recorder, Streams, Stretch};
use crate::text::Label;

const COUNTDOWN: Frames = Frames(2 * 60);
const BETWEEN_ROUNDS: Duration = Duration::from_millis(2500);

pub struct Entrant {
    pub member: MemberId,
    pub name: Label,
    /// One of the server's own bots.
    pub is_bot: bool,
    pub is_person: bool,
}

pub struct Match {
    room: RoomId,
    is_public: bool,
    referee: Referee,
    details: Details,
    entrants: Vec<Entrant>,
    /// The players who are still here, and the spectators.
    audience: Vec<MemberId>,
    /// By seat. Whoever has left forfeits each later round, even if they come back to watch.
    have_left: Vec<bool>,
    /// It counts on from match to match.
    round: u32,
    /// Once the round is over: when the next begins or the result is given.
    resumes_at: Option<Instant>,
    /// A result is not given before it is on disk.
    rounds_unkept: usize,
}

impl Match {
    /// Its first round is to begin now. Nobody is told until they are admitted.
    pub fn new(
        room: RoomId,
        is_public: bool,
        setup: Setup,
        entrants: Vec<Entrant>,
        round: u32,
        now: Instant,
    ) -> Self {
        let mut names = entrants.iter().map(|entrant| entrant.name.clone());
        let first = names.next().unwrap_or_default();
        let are_bots = entrants.iter().map(|entrant| entrant.is_bot);
        Self {
            room,
            is_public,
            details: Details {
                other_names: names.collect(),
                ..Details::now(first, Origin::Online)
            },
            referee: Referee::new(setup, are_bots, now + live::duration(COUNTDOWN)),
            audience: Vec::new(),
            have_left: vec![false; entrants.len()],
            entrants,
            round,
            resumes_at: None,
            rounds_unkept: 0,
        }
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    /// Tells a player or a spectator of the match, and of all that has been played of it.
    pub fn admit(&mut self, member: MemberId, now: Instant, effects: &mut Effects) {
        self.relay(effects);
        self.audience.push(member);
        let streams = self.referee.streams();
        let start =
            Recorder::new(streams.setup().clone()).replay().with_details(self.details.clone());
        // To whoever has left it, their old seat is like any other.
        let members = self.entrants.iter().zip(&self.have_left);
        let members =
            members.map(|(it, &has_left)| if has_left { MemberId::fresh() } else { it.member });
        effects
            .send(member, ToClient::Match { start: ReplayText(start), members: members.collect() });
        for (number, stretches) in streams.inputs().iter().enumerate() {
            let is_past = number < streams.round().number();
            let countdown = live::frames(
                self.referee.start().saturating_duration_since(now) + Duration::from_millis(1),
            );
            effects.send(member, ToClient::Round { round: self.round, countdown });
            effects.send(
                member,
                ToClient::Play { wells: stretches.iter().cloned().enumerate().collect() },
            );
            if is_past || self.resumes_at.is_some() {
                effects.send(member, ToClient::RoundOver);
            }
        }
    }

    pub fn leave(&mut self, member: MemberId, now: Instant, effects: &mut Effects) {
        self.audience.retain(|&other| other != member);
        if let Some(seat) = self.seat_of(member) {
            self.have_left[seat] = true;
            self.referee.forfeit(seat, Why::Left);
            self.referee.decide(now);
            self.announce(now, effects);
        }
    }

    pub fn play(
        &mut self,
        member: MemberId,
        stretch: &Stretch,
        check: Option<u32>,
        now: Instant,
        effects: &mut Effects,
    ) {
        if let Some(seat) = self.seat_of(member) {
            self.referee.play(seat, stretch, check, now);
            self.announce(now, effects);
        }
    }

    pub fn kept(&mut self) {
        self.rounds_unkept = self.rounds_unkept.saturating_sub(1);
    }

    /// Returns the winner, if there is one, once the match is over and everybody has been told.
    pub fn tick(
        &mut self,
        now: Instant,
        is_lenient: bool,
        effects: &mut Effects,
    ) -> Option<Option<&Entrant>> {
        match self.resumes_at {
            None => {
                if !is_lenient {
                    self.referee.forfeit_the_late(now);
                }
                self.referee.decide(now);
                self.announce(now, effects);
                self.relay(effects);
            }
            Some(at) if now < at => {}
            Some(_) if !self.is_decided() => self.begin_next_round(now, effects),
            Some(_) if self.rounds_unkept > 0 => {}
            Some(_) => {
                let places = places(self.referee.streams());
                effects.send_all(self.audience.iter().copied(), ToClient::Result { places });
                return Some(
                    self.referee.streams().round().winner().map(|seat| &self.entrants[seat]),
                );
            }
        }
        None
    }

    /// Keeps what has been played, for when the server stops.
    pub fn break_off(mut self, effects: &mut Effects) {
        if !self.is_decided() && self.referee.streams().round().all_pieces() > 0 {
            self.keep(true, effects);
        }
    }

    fn seat_of(&self, member: MemberId) -> Option<usize> {
        let seat = self.entrants.iter().position(|entrant| entrant.member == member)?;
        (!self.have_left[seat]).then_some(seat)
    }

    fn is_decided(&self) -> bool {
        self.referee.streams().round().is_last_and_over()
    }

    /// Whether there is nobody to wait for: one player is left, or none but the server's bots.
    fn is_walkover(&self) -> bool {
        let present = || self.entrants.iter().zip(&self.have_left).filter(|it| !it.1);
        present().count() < 2 || present().all(|(entrant, _)| entrant.is_bot)
    }

    fn begin_next_round(&mut self, now: Instant, effects: &mut Effects) {
        let countdown = if self.is_walkover() { Frames::ZERO } else { COUNTDOWN };
        self.referee.begin_next_round(now + live::duration(countdown));
        (self.round, self.resumes_at) = (self.round + 1, None);
        effects.send_all(
            self.audience.iter().copied(),
            ToClient::Round { round: self.round, countdown },
        );
        for seat in (0..self.entrants.len()).filter(|&seat| self.have_left[seat]) {
            self.referee.forfeit(seat, Why::Left);
        }
        self.referee.decide(now);
        self.announce(now, effects);
    }

    /// Passes on the referee's calls, and the end of the round.
    fn announce(&mut self, now: Instant, effects: &mut Effects) {
        for call in self.referee.take_calls() {
            let (seat, message) = match call {
                Call::Garbage { seat, rows, since } => (seat, ToClient::Garbage { rows, since }),
                Call::Stop { seat, frames, status, why } => {
                    if let Some(why) = why.filter(|&why| status == Status::Quit && why != Why::Left)
                    {
                        let text = format!(
                            "{} forfeits the round: their game {}",
                            self.entrants[seat].name,
                            why.text()
                        );
                        let line = ChatLine { from: None, text: Label::lossy(&text) };
                        effects.send_all(self.audience.iter().copied(), ToClient::Chat(line));
                        effects.log(text);
                    }
                    (
                        seat,
                        ToClient::Stop {
                            frames,
                            status,
                            why: why.map(|why| Label::lossy(why.text())),
                        },
                    )
                }
            };
            if !self.have_left[seat] {
                effects.send(self.entrants[seat].member, message);
            }
        }
        if self.resumes_at.is_none() && self.referee.streams().round().is_over() {
            self.relay(effects);
            effects.send_all(self.audience.iter().copied(), ToClient::RoundOver);
            let is_hurried = self.is_walkover() && !self.is_decided();
            self.resumes_at = Some(if is_hurried { now } else { now + BETWEEN_ROUNDS });
            self.keep(self.is_decided(), effects);
        }
    }

    fn relay(&mut self, effects: &mut Effects) {
        let wells = self.referee.take_unrelayed();
        if !wells.is_empty() {
            effects.send_all(self.audience.iter().copied(), ToClient::Play { wells });
        }
    }

    fn keep(&mut self, is_last: bool, effects: &mut Effects) {
        self.rounds_unkept += 1;
        effects.0.push(Effect::Keep(Box::new(Finished {
            room: self.room,
            streams: self.referee.streams().clone(),
            details: self.details.clone(),
            is_last,
            is_public: self.is_public,
            are_people: self.entrants.iter().map(|entrant| entrant.is_person).collect(),
        })));
    }
}

/// By rounds won, and then by the last round.
fn places(streams: &Streams) -> Vec<usize> {
    let round = streams.round();
    let wins = round.wins().into_iter().map(std::cmp::Reverse);
    let keys: Vec<_> = wins.enumerate().map(|(seat, wins)| (wins, round.place_of(seat))).collect();
    keys.iter().map(|key| 1 + keys.iter().filter(|other| *other < key).count()).collect()
}
