//! A room's match from round to round: telling it to players and spectators, and having it kept.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::effect::{Effect, Effects, RoomId};
use super::identity::{Occupant, PlayerId};
use super::members::Member;
use super::referee::{Call, Referee, Why};
use super::revision::needs_revision;
use super::roster::{RoomMatch, Roster};
use super::standings::{Entrant, MatchResult, Placing};
use crate::engine::{Frames, Setup, Status};
use crate::live;
use crate::online::message::{MemberId, ReplayText, ToClient};
use crate::replay::{Details, Origin, Recorder, Replay, StreamCursor, Stretch};
use crate::store::JOURNAL_EVERY;
use crate::store::{FileName, SavedGame};
use crate::text::Label;

const COUNTDOWN: Frames = Frames(2 * 60);
const BETWEEN_ROUNDS: Duration = Duration::from_millis(2500);

/// The match that a room is playing.
pub struct Match {
    room: RoomId,
    /// The match before its first frame, with the players' names.
    start: Replay,
    name: FileName,
    roster: Roster,
    referee: Referee,
    seats: Vec<Seat>,
    /// The players who are still here, and the spectators.
    audience: Vec<MemberId>,
    /// It counts on from match to match.
    round: u32,
    /// Once the round is over: when the next begins or the result is given.
    resumes_at: Option<Instant>,
    journaled: StreamCursor,
    journaled_at: Instant,
    /// The result is given only once the server has saved the match, or has said that it could not.
    is_kept: bool,
    /// Each seat's place, from when the result has been taken.
    places: Option<Vec<usize>>,
    abort: Option<Abort>,
}

/// The end that a host has put to a match.
#[derive(Clone, Copy)]
struct Abort {
    /// The seat that it counts against, if any.
    loser: Option<usize>,
}

/// A player's part in the match.
struct Seat {
    member: MemberId,
    name: Label,
    /// Whoever has left forfeits each later round, even if they come back to watch.
    has_left: bool,
    /// Whether its line is in trouble, or was as it left.
    is_cut_off: bool,
    /// Whether their well in this round has ended, and has been sent to be kept.
    has_ended: bool,
}

/// How a match came out.
pub struct Ending {
    pub news: String,
    pub losers: Vec<MemberId>,
    pub last_round: u32,
}

impl Match {
    /// Its first round is to begin now. Nobody is told until they are admitted.
    pub fn new(
        room: RoomId,
        roster: Roster,
        setup: Setup,
        players: &[&Member],
        round: u32,
        now: Instant,
    ) -> Self {
        let mut names = players.iter().map(|player| player.name.clone());
        let first = Details::now(names.next().unwrap_or_default(), Origin::Online);
        let details = Details { other_names: names.collect(), ..first };
        let start = Recorder::new(setup.clone()).replay().with_details(details);
        let seat = |player: &&Member| Seat {
            member: player.id,
            name: player.name.clone(),
            has_left: false,
            is_cut_off: false,
            has_ended: false,
        };
        let are_bots = players.iter().map(|player| player.is_bot());
        Self {
            room,
            name: SavedGame::new(start.clone()).name,
            start,
            roster,
            referee: Referee::new(setup, are_bots, now + live::duration(COUNTDOWN)),
            seats: players.iter().map(seat).collect(),
            audience: Vec::new(),
            round,
            resumes_at: None,
            journaled: StreamCursor::default(),
            journaled_at: now,
            is_kept: false,
            places: None,
            abort: None,
        }
    }

    pub fn begin_journal(&self, effects: &mut Effects) {
        effects.push(Effect::BeginJournal(self.room, self.snapshot()));
    }

    /// Whether a client of revision 0 could not follow it.
    pub fn needs_revision(&self) -> bool {
        let setup = self.start.setup();
        setup.has_aiming() || setup.lineup().seats() > 0 || needs_revision(setup.mode())
    }

    /// Tells a player or a spectator of the match, and of all that has been played of it.
    pub fn admit(&mut self, member: MemberId, now: Instant, effects: &mut Effects) {
        self.send_match_so_far(member, None, now, effects);
    }

    /// The same for a member who has come back with a new client. It cannot go on with their
    /// well, so it is shown that as another's, and is then given the seat.
    pub fn readmit(&mut self, member: MemberId, now: Instant, effects: &mut Effects) {
        self.audience.retain(|&other| other != member);
        self.lose_round(member, now, effects);
        let seat = self.seat_of(member);
        self.send_match_so_far(member, seat, now, effects);
        if let Some(seat) = seat {
            effects.send(member, ToClient::Seat { seat });
        }
    }

    pub fn lose_round(&mut self, member: MemberId, now: Instant, effects: &mut Effects) {
        if let Some(seat) = self.seat_of(member) {
            self.referee.forfeit(seat, Why::LostLine);
            self.referee.decide(now);
            self.follow_referee(now, effects);
        }
    }

    pub fn set_cut_off(&mut self, member: MemberId, is_cut_off: bool) {
        if let Some(seat) = self.seat_of(member) {
            self.seats[seat].is_cut_off = is_cut_off;
        }
    }

    /// Whether it is a battle on equal terms between people with keys, and `member` is none of them.
    pub fn is_rated_without(&self, member: MemberId) -> bool {
        let has_key = |it: &&Occupant| matches!(it, Occupant::Person(PlayerId::Key(_)));
        self.is_even_battle()
            && self.roster.occupants.iter().filter(has_key).count() >= 2
            && self.seat_of(member).is_none()
    }

    fn is_even_battle(&self) -> bool {
        let setup = self.start.setup();
        setup.rules().versus.is_some() && !setup.lineup().has_handicaps()
    }

    /// `loser` counts only if they have a seat.
    pub fn abort(&mut self, loser: Option<MemberId>, now: Instant, effects: &mut Effects) {
        if self.is_decided() {
            return;
        }
        self.abort = Some(Abort { loser: loser.and_then(|member| self.seat_of(member)) });
        if self.resumes_at.is_some() {
            effects.push(Effect::SaveMatch(self.room, self.snapshot()));
        }
        for seat in 0..self.seats.len() {
            self.referee.forfeit(seat, Why::Left);
        }
        self.follow_referee(now, effects);
        self.resumes_at = Some(now);
    }

    /// How it counts in the standings. It is given once: when the match is decided, or `is_abandoned`.
    pub fn take_result(&mut self, is_abandoned: bool) -> Option<MatchResult> {
        if self.places.is_some() || !(is_abandoned || self.is_decided()) {
            return None;
        }
        let is_even_battle = self.is_even_battle();
        let places = self.places.insert(self.places_by_now());
        let setup = self.start.setup();
        let has_a_winner = self.abort.is_none() && places.iter().any(|&place| place > 1);
        let placing = |(index, seat): (usize, &Seat)| Placing {
            who: Entrant::of(&self.roster.occupants[index], &seat.name),
            name: seat.name.clone(),
            side: setup.lineup().side_of(index),
            place: places[index],
            has_won: has_a_winner && places[index] == 1,
        };
        // If every line has failed, it is the server's that has, and nobody is to blame.
        let mut people =
            self.seats.iter().zip(&self.roster.occupants).filter(|(_, it)| !it.is_bot());
        let is_outage = people.all(|(seat, _)| seat.is_cut_off);
        (!is_outage && self.abort.is_none_or(|abort| abort.loser.is_some())).then(|| MatchResult {
            placings: self.seats.iter().enumerate().map(placing).collect(),
            is_even_battle,
        })
    }

    /// To whoever has left it, their old seat is like any other, and so is the one that is `withheld`.
    fn send_match_so_far(
        &mut self,
        member: MemberId,
        withheld: Option<usize>,
        now: Instant,
        effects: &mut Effects,
    ) {
        self.relay(effects);
        self.audience.push(member);
        let shown = |(index, seat): (usize, &Seat)| {
            if seat.has_left || Some(index) == withheld { MemberId::fresh() } else { seat.member }
        };
        let members = self.seats.iter().enumerate().map(shown).collect();
        effects.send(member, ToClient::Match { start: ReplayText(self.start.clone()), members });
        let until_start = self.referee.start().saturating_duration_since(now);
        let countdown = live::frames(until_start + Duration::from_millis(1));
        let streams = self.referee.streams();
        for (number, stretches) in streams.inputs().iter().enumerate() {
            let wells = stretches.iter().cloned().enumerate().collect();
            effects.send(member, ToClient::Round { round: self.round, countdown });
            effects.send(member, ToClient::Play { wells });
            if number < streams.round().number() || self.resumes_at.is_some() {
                effects.send(member, ToClient::RoundOver);
            }
        }
    }

    pub fn leave(&mut self, member: MemberId, now: Instant, effects: &mut Effects) {
        self.audience.retain(|&other| other != member);
        if let Some(seat) = self.seat_of(member) {
            self.seats[seat].has_left = true;
            self.referee.forfeit(seat, Why::Left);
            self.referee.decide(now);
            self.follow_referee(now, effects);
        }
    }

    /// Takes a member's next frames, unless they are of an earlier round.
    pub fn play(
        &mut self,
        member: MemberId,
        round: u32,
        stretch: &Stretch,
        check: Option<u32>,
        now: Instant,
        effects: &mut Effects,
    ) {
        if let Some(seat) = self.seat_of(member)
            && round == self.round
        {
            self.referee.play(seat, stretch, check, now);
            self.follow_referee(now, effects);
        }
    }

    pub fn match_saved(&mut self) {
        self.is_kept = true;
    }

    /// Returns how the match came out, once it is over and everybody has been told.
    pub fn tick(
        &mut self,
        now: Instant,
        is_lenient: bool,
        is_cut_off: impl Fn(MemberId) -> bool,
        effects: &mut Effects,
    ) -> Option<Ending> {
        match self.resumes_at {
            None => {
                if !is_lenient {
                    self.referee.forfeit_the_late(now);
                }
                self.referee.decide(now);
                self.follow_referee(now, effects);
                if now >= self.journaled_at + live::duration(JOURNAL_EVERY) {
                    self.journal(now, effects);
                }
                self.relay(effects);
            }
            Some(at) if now < at => {}
            Some(_) if !self.is_decided() => {
                // An outage is to cost one round at most, so the next waits for a seat that is held.
                let is_awaited = |seat: &Seat| !seat.has_left && is_cut_off(seat.member);
                if self.is_walkover() || !self.seats.iter().any(is_awaited) {
                    self.begin_next_round(now, effects);
                }
            }
            Some(_) if !self.is_kept => {}
            Some(_) => return Some(self.give_result(self.places.clone()?, effects)),
        }
        None
    }

    /// Keeps what has been played, for when the room closes or the server stops.
    pub fn break_off(self, effects: &mut Effects) {
        if !self.is_decided() {
            effects.push(Effect::SaveMatch(self.room, self.snapshot()));
        }
    }

    fn seat_of(&self, member: MemberId) -> Option<usize> {
        self.seats.iter().position(|seat| seat.member == member && !seat.has_left)
    }

    fn is_decided(&self) -> bool {
        self.abort.is_some() || self.referee.streams().round().is_last_and_over()
    }

    /// Whether there is nobody to wait for: one side is left, or none but the server's bots.
    fn is_walkover(&self) -> bool {
        let mut present = (0..self.seats.len()).filter(|&seat| !self.seats[seat].has_left);
        self.start.setup().lineup().is_one_side(present.clone())
            || present.all(|seat| self.roster.occupants[seat].is_bot())
    }

    /// Whoever has forfeited the match by leaving comes after those who played it to its end.
    /// Otherwise the places go by rounds won, and then by the last round.
    fn places_by_now(&self) -> Vec<usize> {
        let seats = 0..self.seats.len();
        let lineup = self.start.setup().lineup();
        if let Some(Abort { loser }) = self.abort {
            let has_lost = |seat: usize| {
                self.seats[seat].has_left || loser.is_some_and(|host| lineup.are_allies(host, seat))
            };
            return seats.map(|seat| if has_lost(seat) { 2 } else { 1 }).collect();
        }
        let round = self.referee.streams().round();
        let wins = round.wins();
        let standing = |seat: usize| {
            let has_forfeited =
                self.seats[seat].has_left && round.games()[seat].outcome().status == Status::Quit;
            (has_forfeited, Reverse(wins[seat]), round.place_of(seat))
        };
        let place = |own: usize| {
            let better = seats.clone().filter(|&other| standing(other) < standing(own));
            1 + better.map(|seat| lineup.side_of(seat)).collect::<BTreeSet<_>>().len()
        };
        seats.clone().map(place).collect()
    }

    fn give_result(&self, places: Vec<usize>, effects: &mut Effects) -> Ending {
        let round = self.referee.streams().round();
        let aborted = self.abort.is_some();
        let team = |seat| self.start.setup().lineup().of(seat).team;
        let news = match round.winner().map(|seat| (team(seat), &self.seats[seat].name)) {
            _ if aborted => "The host has ended the match".into(),
            Some((Some(team), _)) => format!("Team {team} won the match"),
            Some((None, name)) => format!("{name} won the match"),
            None => "Nobody won the match".into(),
        };
        let losers = self.seats.iter().zip(&places).filter(|&(_, &place)| place > 1 && !aborted);
        let losers = losers.map(|(seat, _)| seat.member).collect();
        let knockouts = self.referee.knockouts();
        self.tell_audience(ToClient::Result { places, knockouts, aborted }, effects);
        Ending { news, losers, last_round: self.round }
    }

    fn begin_next_round(&mut self, now: Instant, effects: &mut Effects) {
        let countdown = if self.is_walkover() { Frames::ZERO } else { COUNTDOWN };
        self.referee.begin_next_round(now + live::duration(countdown));
        self.round += 1;
        self.resumes_at = None;
        self.tell_audience(ToClient::Round { round: self.round, countdown }, effects);
        for (index, seat) in self.seats.iter_mut().enumerate() {
            seat.has_ended = false;
            if seat.has_left {
                self.referee.forfeit(index, Why::Left);
            }
        }
        self.referee.decide(now);
        self.follow_referee(now, effects);
    }

    /// Has the wells that have ended kept, and then passes on the referee's calls and the end of
    /// the round.
    fn follow_referee(&mut self, now: Instant, effects: &mut Effects) {
        self.keep_ended_wells(now, effects);
        for call in self.referee.take_calls() {
            self.pass_on(call, effects);
        }
        if self.resumes_at.is_none() && self.referee.streams().round().is_over() {
            if self.is_decided() {
                effects.push(Effect::SaveMatch(self.room, self.snapshot()));
            }
            self.relay(effects);
            self.tell_audience(ToClient::RoundOver, effects);
            let is_hurried = self.is_walkover() && !self.is_decided();
            self.resumes_at = Some(if is_hurried { now } else { now + BETWEEN_ROUNDS });
        }
    }

    fn keep_ended_wells(&mut self, now: Instant, effects: &mut Effects) {
        for seat in 0..self.seats.len() {
            let streams = self.referee.streams();
            if self.seats[seat].has_ended || !streams.game(seat).is_over() {
                continue;
            }
            let is_a_run = streams.is_race() && streams.game(seat).outcome().status != Status::Quit;
            self.seats[seat].has_ended = true;
            self.journal(now, effects);
            if is_a_run {
                effects.push(Effect::KeepRun(self.room, self.snapshot(), seat));
            }
        }
    }

    fn pass_on(&self, call: Call, effects: &mut Effects) {
        let (seat, message) = match call {
            Call::Garbage { seat, rows, since } => (seat, ToClient::Garbage { rows, since }),
            Call::Stop { seat, frames, status, why } => {
                if let Some(why) = why.filter(|&why| status == Status::Quit && why != Why::Left) {
                    let name = &self.seats[seat].name;
                    let news = format!("{name} forfeits the round: their game {}", why.text());
                    self.tell_audience(ToClient::news(&news), effects);
                    effects.log(news);
                }
                let why = why.map(|why| Label::lossy(why.text()));
                (seat, ToClient::Stop { frames, status, why })
            }
        };
        if self.audience.contains(&self.seats[seat].member) && !self.seats[seat].has_left {
            effects.send(self.seats[seat].member, message);
        }
    }

    fn relay(&mut self, effects: &mut Effects) {
        let wells = self.referee.take_unrelayed();
        if !wells.is_empty() {
            self.tell_audience(ToClient::Play { wells }, effects);
        }
    }

    fn tell_audience(&self, message: ToClient, effects: &mut Effects) {
        effects.send_all(self.audience.iter().copied(), message);
    }

    fn journal(&mut self, now: Instant, effects: &mut Effects) {
        self.journaled_at = now;
        let entries = self.journaled.take_entries(self.referee.streams());
        if !entries.is_empty() {
            effects.push(Effect::Journal(self.room, entries));
        }
    }

    fn snapshot(&self) -> Box<RoomMatch> {
        Box::new(RoomMatch {
            name: self.name.clone(),
            details: self.start.details().clone(),
            streams: self.referee.streams().clone(),
            seating: self.roster.clone(),
        })
    }
}
