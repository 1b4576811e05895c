//! A room: who is in it, what its host has chosen, and when its matches begin.

use std::time::{Duration, Instant};

use super::effect::{Effect, Effects, RoomId};
use super::room_match::{Entrant, Match};
use super::without_number;
use crate::bot;
use crate::engine::{Mode, Setup};
use crate::online::{
    ChatLine, MOST_MEMBERS, MOST_PLAYERS, MOST_WINS, MemberId, MemberView, OfferedMode, PROTOCOL,
    Permit, RoomSummary, RoomView, ThinkingBudget, ToClient,
};
use crate::replay::{Strength, Stretch};
use crate::text::Label;

/// Why a request is not carried out, for the player to read.
pub type Refusal = String;

/// The opponent of someone who asks for a quick game and finds nobody.
const STAND_IN: Strength = Strength(2);
/// In a room where nothing happens for this long, the bots give their thinking back to the server.
const BOTS_WAIT: Duration = Duration::from_secs(5 * 60);

pub struct Room {
    pub id: RoomId,
    pub name: Label,
    pub code: Option<Label>,
    /// Whether a bot stands in while there is only one player.
    pub is_quick: bool,
    /// When a member last did something besides playing.
    pub active_at: Instant,
    mode: Mode,
    wins: u8,
    /// In the order of their coming. The first who is not one of the server's bots is the host.
    members: Vec<Member>,
    removed: Vec<Label>,
    game: Option<Match>,
    /// The number of the next match's first round.
    next_round: u32,
    /// Whether the members have yet to be told how the room stands.
    has_changed: bool,
}

pub struct Member {
    id: MemberId,
    name: Label,
    kind: Kind,
    wants_seat: bool,
    is_seated: bool,
    is_ready: bool,
    wins: u32,
}

pub enum Kind {
    Person,
    /// A client that says that a program plays it.
    Program,
    Bot {
        _thinking: Permit,
    },
    /// It thinks little and a room has only one, so it needs no permit: quick play always finds a game.
    StandIn,
}

impl Member {
    pub fn new(id: MemberId, name: Label, kind: Kind, wants_seat: bool) -> Self {
        Self { id, name, kind, wants_seat, is_seated: false, is_ready: false, wins: 0 }
    }

    fn is_bot(&self) -> bool {
        matches!(self.kind, Kind::Bot { .. } | Kind::StandIn)
    }

    fn is_ready(&self) -> bool {
        self.is_seated && (self.is_ready || self.is_bot())
    }
}

pub fn offered(mode: &Mode) -> OfferedMode {
    OfferedMode {
        name: Label::lossy(mode.name()),
        title: mode.info().title.clone(),
        race: mode.rules().versus.is_none(),
    }
}

impl Room {
    pub fn new(id: RoomId, name: Label, mode: Mode, now: Instant) -> Self {
        Self {
            id,
            name,
            code: None,
            is_quick: false,
            active_at: now,
            wins: mode.wins().min(MOST_WINS),
            mode,
            members: Vec::new(),
            removed: Vec::new(),
            game: None,
            next_round: 0,
            has_changed: true,
        }
    }

    /// A quick game is a single round, so that whoever comes next does not wait long.
    pub fn make_quick(&mut self) {
        (self.is_quick, self.wins) = (true, 1);
    }

    pub fn members(&self) -> impl Iterator<Item = MemberId> {
        self.members.iter().map(|member| member.id)
    }

    /// `None` once only the server's bots are left.
    pub fn host(&self) -> Option<MemberId> {
        self.members.iter().find(|member| !member.is_bot()).map(|member| member.id)
    }

    pub fn is_playing(&self) -> bool {
        self.game.is_some()
    }

    /// Whether somebody is surely there to play with.
    pub fn is_waiting(&self) -> bool {
        let is_there =
            |it: &Member| !it.is_bot() && (it.is_ready() || matches!(it.kind, Kind::Program));
        self.members.iter().any(is_there)
    }

    pub fn is_ready(&self, id: MemberId) -> bool {
        self.member(id).is_some_and(Member::is_ready)
    }

    pub fn has_seat_for(&self, name: &Label) -> bool {
        self.seated().count() < MOST_PLAYERS && self.check_entry(name).is_ok()
    }

    pub fn summary(&self) -> RoomSummary {
        let players = self.seated().count();
        RoomSummary {
            name: self.name.clone(),
            title: self.mode.info().title.clone(),
            players,
            spectators: self.members.len() - players,
            playing: self.is_playing(),
        }
    }

    pub fn check_entry(&self, name: &Label) -> Result<(), Refusal> {
        if self.removed.iter().any(|it| without_number(it) == without_number(name)) {
            Err("The host has removed you from that room.".into())
        } else if self.members.len() >= MOST_MEMBERS {
            Err(format!("That room is full: it holds {MOST_MEMBERS} players and spectators."))
        } else {
            Ok(())
        }
    }

    pub fn enter(&mut self, member: Member, now: Instant, effects: &mut Effects) {
        let (id, news) = (member.id, format!("{} came in", member.name));
        self.members.push(member);
        self.give_out_seats();
        self.tell_of_changes(effects);
        self.say(None, &news, effects);
        self.game.iter_mut().for_each(|game| game.admit(id, now, effects));
    }

    /// `how` is told to the others, after the member's name.
    pub fn leave(&mut self, id: MemberId, how: &str, now: Instant, effects: &mut Effects) {
        let was_host = self.host() == Some(id);
        let Some(member) = self.members.extract_if(.., |member| member.id == id).next() else {
            return;
        };
        if member.is_bot() {
            effects.send(id, ToClient::bye("The room no longer needs this bot."));
        }
        self.say(None, &format!("{} {how}", member.name), effects);
        if let Some(host) = self.host().filter(|_| was_host).and_then(|host| self.member(host)) {
            self.say(None, &format!("{} is the host now", host.name), effects);
        }
        self.game.iter_mut().for_each(|game| game.leave(id, now, effects));
        self.give_out_seats();
    }

    /// Keeps a member out from now on.
    pub fn ban(&mut self, id: MemberId) -> Result<(), Refusal> {
        let member = self.member(id).ok_or("They are no longer here.")?;
        if !member.is_bot() {
            self.removed.insert(0, member.name.clone());
            self.removed.truncate(MOST_MEMBERS);
        }
        // Otherwise a bot that has been sent away would be back at once.
        self.is_quick = false;
        Ok(())
    }

    pub fn set_ready(&mut self, id: MemberId, is_ready: bool) {
        self.change_member(id, |member| member.is_ready = is_ready);
    }

    pub fn set_watching(&mut self, id: MemberId, is_watching: bool) {
        self.change_member(id, |member| {
            (member.wants_seat, member.is_ready) = (!is_watching, false);
            member.is_seated &= !is_watching;
        });
        self.give_out_seats();
    }

    pub fn chat(&self, id: MemberId, text: &str, effects: &mut Effects) {
        if let Some(member) = self.member(id).filter(|_| !text.trim().is_empty()) {
            self.say(Some(member.name.clone()), text.trim(), effects);
        }
    }

    /// For the next match. Nobody is ready for what they have not seen.
    pub fn configure(&mut self, mode: Mode, wins: u8) -> Result<(), Refusal> {
        if !(1..=MOST_WINS).contains(&wins) {
            return Err(format!("A match takes from 1 to {MOST_WINS} wins."));
        }
        (self.mode, self.wins, self.has_changed) = (mode, wins, true);
        self.members.iter_mut().for_each(|member| member.is_ready = false);
        Ok(())
    }

    pub fn add_bot(
        &mut self,
        strength: Strength,
        budget: &ThinkingBudget,
        now: Instant,
        effects: &mut Effects,
    ) -> Result<(), Refusal> {
        let permit = budget.take(ThinkingBudget::cost_of(strength));
        let kind = permit.map(|_thinking| Kind::Bot { _thinking });
        self.seat_bot(strength, kind, now, effects)
    }

    /// Without a `kind`, there is no thinking left for it.
    fn seat_bot(
        &mut self,
        strength: Strength,
        kind: Option<Kind>,
        now: Instant,
        effects: &mut Effects,
    ) -> Result<(), Refusal> {
        let opponent = bot::opponents().iter().find(|opponent| opponent.strength == strength);
        let title = &opponent.ok_or("The bot has no such strength.")?.title;
        if self.seated().count() >= MOST_PLAYERS || self.members.len() >= MOST_MEMBERS {
            return Err(format!("A room has {MOST_PLAYERS} seats."));
        }
        let kind = kind.ok_or(ThinkingBudget::USED_UP)?;
        // A person's name has no space, so nobody can pass for a bot.
        let name = super::unused(&format!("{title} bot"), |name| {
            self.members.iter().any(|it| it.name == *name)
        });
        let id = MemberId::fresh();
        effects.0.push(Effect::StartBot(id, strength));
        effects.send(
            id,
            ToClient::Welcome {
                protocol: PROTOCOL,
                member: id,
                name: name.clone(),
                modes: Vec::new(),
            },
        );
        self.enter(Member::new(id, name, kind, true), now, effects);
        Ok(())
    }

    pub fn play(
        &mut self,
        id: MemberId,
        round: u32,
        stretch: &Stretch,
        check: Option<u32>,
        now: Instant,
        effects: &mut Effects,
    ) {
        if let Some(game) = self.game.as_mut().filter(|game| game.round() == round) {
            game.play(id, stretch, check, now, effects);
        }
    }

    pub fn kept(&mut self) {
        self.game.iter_mut().for_each(Match::kept);
    }

    /// `seed` is for a match that begins now.
    pub fn tick(&mut self, now: Instant, is_lenient: bool, seed: u64, effects: &mut Effects) {
        if let Some(game) = &mut self.game {
            let round = game.round();
            if let Some(winner) = game.tick(now, is_lenient, effects) {
                let winner = winner.map(|winner| (winner.member, winner.name.clone()));
                self.end_match(winner, round, now, effects);
            }
        } else {
            let idle_bot = self.members.iter().find(|it| matches!(it.kind, Kind::Bot { .. }));
            if let Some(bot) = idle_bot.filter(|_| now > self.active_at + BOTS_WAIT) {
                self.leave(bot.id, "left, as nobody was playing", now, effects);
            }
            self.add_or_remove_stand_in(now, effects);
            if self.seated().count() >= 2
                && self.seated().all(Member::is_ready)
                && self.seated().any(|it| !it.is_bot())
            {
                self.begin_match(seed, now, effects);
            }
        }
        self.tell_of_changes(effects);
    }

    /// Sends its bots away, and keeps what has been played of its match.
    pub fn close(self, effects: &mut Effects) {
        let bots = self.members.iter().filter(|member| member.is_bot()).map(|member| member.id);
        effects.send_all(bots, ToClient::bye("The room has closed."));
        self.game.into_iter().for_each(|game| game.break_off(effects));
    }

    fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    fn change_member(&mut self, id: MemberId, change: impl FnOnce(&mut Member)) {
        self.members.iter_mut().find(|member| member.id == id).map(change);
        self.has_changed = true;
    }

    fn seated(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.is_seated)
    }

    fn give_out_seats(&mut self) {
        let free = MOST_PLAYERS - self.seated().count();
        let waiting =
            self.members.iter_mut().filter(|member| member.wants_seat && !member.is_seated);
        waiting.take(free).for_each(|member| member.is_seated = true);
        self.has_changed = true;
    }

    fn say(&self, from: Option<Label>, text: &str, effects: &mut Effects) {
        effects
            .send_all(self.members(), ToClient::Chat(ChatLine { from, text: Label::lossy(text) }));
    }

    fn add_or_remove_stand_in(&mut self, now: Instant, effects: &mut Effects) {
        let stand_in = self.members.iter().find(|member| matches!(member.kind, Kind::StandIn));
        match (stand_in.map(|it| it.id), self.seated().count()) {
            (Some(id), 3..) => self.leave(id, "made room", now, effects),
            (None, 1) if self.is_quick && self.seated().all(Member::is_ready) => {
                // In a room that is full of spectators, the player waits for one of them.
                let _ = self.seat_bot(STAND_IN, Some(Kind::StandIn), now, effects);
            }
            _ => {}
        }
    }

    fn begin_match(&mut self, seed: u64, now: Instant, effects: &mut Effects) {
        let entrant = |member: &Member| Entrant {
            member: member.id,
            name: member.name.clone(),
            is_bot: member.is_bot(),
            is_person: matches!(member.kind, Kind::Person),
        };
        let entrants: Vec<_> = self.seated().map(entrant).collect();
        let setup = Setup::new(self.mode.clone(), seed).refereed().with_players(entrants.len());
        let setup = setup
            .and_then(|setup| setup.with_wins(self.wins))
            .expect("a room keeps to a match's limits");
        effects.log(format!(
            "{}: {} players begin {}",
            self.name,
            entrants.len(),
            self.mode.name()
        ));
        let mut game =
            Match::new(self.id, self.code.is_none(), setup, entrants, self.next_round, now);
        self.members().for_each(|member| game.admit(member, now, effects));
        self.members.iter_mut().for_each(|member| member.is_ready = false);
        (self.game, self.has_changed) = (Some(game), true);
    }

    fn end_match(
        &mut self,
        winner: Option<(MemberId, Label)>,
        last_round: u32,
        now: Instant,
        effects: &mut Effects,
    ) {
        (self.game, self.next_round, self.active_at, self.has_changed) =
            (None, last_round + 1, now, true);
        let news = winner
            .as_ref()
            .map_or("Nobody won the match".into(), |(_, name)| format!("{name} won the match"));
        winner.into_iter().for_each(|(id, _)| self.change_member(id, |member| member.wins += 1));
        self.say(None, &news, effects);
        effects.log(format!("{}: {news}", self.name));
    }

    fn tell_of_changes(&mut self, effects: &mut Effects) {
        let Some(host) = self.host().filter(|_| std::mem::take(&mut self.has_changed)) else {
            return;
        };
        let member = |member: &Member| MemberView {
            member: member.id,
            name: member.name.clone(),
            seated: member.is_seated,
            ready: member.is_ready(),
            bot: !matches!(member.kind, Kind::Person),
            wins: member.wins,
        };
        let view = RoomView {
            name: self.name.clone(),
            code: self.code.clone(),
            mode: offered(&self.mode),
            wins: self.wins,
            host,
            playing: self.is_playing(),
            members: self.members.iter().map(member).collect(),
        };
        effects.send_all(self.members(), ToClient::Room(view));
    }
}
