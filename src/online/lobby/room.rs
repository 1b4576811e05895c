//! A room: what its host has chosen, its bots, and when its matches begin.

use std::time::{Duration, Instant};

use super::code::RoomCode;
use super::effect::{Effect, Effects, RoomId};
use super::identity::{Occupant, PlayerId};
use super::members::{Member, Members};
use super::room_match::{Ending, Match};
use super::roster::Visibility;
use super::thinking::Permit;
use crate::bot;
use crate::engine::{Mode, Setup};
use crate::online::limits::{MAX_MEMBERS, MAX_PLAYERS, MAX_WINS};
use crate::online::message::{
    ChatLine, MemberId, OfferedMode, PROTOCOL, RoomSummary, RoomView, ToClient,
};
use crate::replay::Strength;
use crate::text::Label;

/// Why a request is not carried out, for the player to read.
pub type Refusal = String;

/// The opponent of someone who asks for a quick game and finds nobody.
const STAND_IN: Strength = Strength(2);
/// In a room where nothing happens for this long, the bots give their thinking back to the server.
const BOTS_WAIT: Duration = Duration::from_secs(5 * 60);

/// People who play matches together, and those who watch them.
pub struct Room {
    pub id: RoomId,
    pub name: Label,
    /// Only a private room has one.
    pub code: Option<RoomCode>,
    /// Whether a bot stands in while there is only one player.
    pub is_quick: bool,
    /// When a member last did something besides playing.
    pub active_at: Instant,
    pub members: Members,
    pub game: Option<Match>,
    mode: Mode,
    wins: u8,
    /// The number of the next match's first round.
    next_round: u32,
    /// Whether the members have yet to be told how the room stands.
    has_changed: bool,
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
            members: Members::default(),
            game: None,
            wins: mode.wins().min(MAX_WINS),
            mode,
            next_round: 0,
            has_changed: true,
        }
    }

    /// A quick game is a single round, so that whoever comes next does not wait long.
    pub fn make_quick(&mut self) {
        self.is_quick = true;
        self.wins = 1;
    }

    pub fn visibility(&self) -> Visibility {
        if self.code.is_some() { Visibility::Private } else { Visibility::Public }
    }

    pub fn is_playing(&self) -> bool {
        self.game.is_some()
    }

    /// Whether somebody is surely there to play with.
    pub fn is_waiting(&self) -> bool {
        self.members.iter().any(|member| match member.occupant {
            Occupant::Person(_) => member.is_ready(),
            Occupant::Program(_) => true,
            Occupant::Bot => false,
        })
    }

    pub fn summary(&self) -> RoomSummary {
        let players = self.members.seated().count();
        RoomSummary {
            name: self.name.clone(),
            title: self.mode.info().title.clone(),
            players,
            spectators: self.members.iter().count() - players,
            playing: self.is_playing(),
        }
    }

    pub fn check_entry(&self, player: &PlayerId) -> Result<(), Refusal> {
        if self.members.has_removed(player) {
            Err("The host has removed you from that room.".into())
        } else if self.members.is_full() {
            Err(format!("That room is full: it holds {MAX_MEMBERS} players and spectators."))
        } else {
            Ok(())
        }
    }

    pub fn enter(&mut self, member: Member, now: Instant, effects: &mut Effects) {
        let id = member.id;
        let news = format!("{} came in", member.name);
        self.members.add(member);
        let new_host = self.rearrange();
        self.tell_of_changes(effects);
        for line in [Some(news), new_host].iter().flatten() {
            self.say(line, effects);
        }
        if let Some(game) = &mut self.game {
            game.admit(id, now, effects);
        }
    }

    /// `how` is told to the others, after the member's name.
    pub fn leave(&mut self, id: MemberId, how: &str, now: Instant, effects: &mut Effects) {
        let Some(member) = self.members.take_out(id) else { return };
        if member.is_bot() {
            effects.send(id, ToClient::bye("The room no longer needs this bot."));
        }
        self.say(&format!("{} {how}", member.name), effects);
        if let Some(new_host) = self.rearrange() {
            self.say(&new_host, effects);
        }
        if let Some(game) = &mut self.game {
            game.leave(id, now, effects);
        }
    }

    /// Keeps a member's player out from now on. Returns the members who must go.
    pub fn ban(&mut self, id: MemberId) -> Result<Vec<MemberId>, Refusal> {
        let banned = self.members.ban(id).ok_or("They are no longer here.")?;
        // Otherwise a bot that has been sent away would be back at once.
        self.is_quick = false;
        Ok(banned)
    }

    pub fn set_ready(&mut self, id: MemberId, is_ready: bool) {
        if let Some(member) = self.members.get_mut(id) {
            member.has_said_ready = is_ready;
            self.has_changed = true;
        }
    }

    pub fn set_watching(&mut self, id: MemberId, is_watching: bool, effects: &mut Effects) {
        if let Some(member) = self.members.get_mut(id) {
            member.wants_seat = !is_watching;
            member.is_seated &= !is_watching;
            member.has_said_ready = false;
        }
        if let Some(new_host) = self.rearrange() {
            self.say(&new_host, effects);
        }
    }

    pub fn chat(&self, id: MemberId, text: &str, effects: &mut Effects) {
        let text = text.trim();
        if let Some(member) = self.members.get(id)
            && !text.is_empty()
        {
            let line = ChatLine { from: Some(member.name.clone()), text: Label::lossy(text) };
            effects.send_all(self.members.ids(), ToClient::Chat(line));
        }
    }

    /// For the next match. Nobody is ready for what they have not seen.
    pub fn configure(&mut self, mode: Mode, wins: u8) -> Result<(), Refusal> {
        if !(1..=MAX_WINS).contains(&wins) {
            return Err(format!("A match takes from 1 to {MAX_WINS} wins."));
        }
        self.mode = mode;
        self.wins = wins;
        self.members.make_nobody_ready();
        self.has_changed = true;
        Ok(())
    }

    /// `thinking` is asked only once the bot is known to have a seat.
    pub fn add_bot(
        &mut self,
        strength: Strength,
        thinking: impl FnOnce() -> Result<Option<Permit>, &'static str>,
        now: Instant,
        effects: &mut Effects,
    ) -> Result<(), Refusal> {
        let opponent = bot::opponents().iter().find(|opponent| opponent.strength == strength);
        let title = &opponent.ok_or("The bot has no such strength.")?.title;
        if !self.members.has_free_seat() {
            return Err(format!("A room has {MAX_PLAYERS} seats."));
        }
        let thinking = thinking()?;
        let name = self.name_for_bot(title);
        let member = MemberId::fresh();
        effects.push(Effect::StartBot(member, strength));
        effects.send(
            member,
            ToClient::Welcome { protocol: PROTOCOL, member, name: name.clone(), modes: Vec::new() },
        );
        let bot = Member { thinking, ..Member::new(member, name, Occupant::Bot, true) };
        self.enter(bot, now, effects);
        Ok(())
    }

    /// `seed` is for a match that begins now.
    pub fn tick(&mut self, now: Instant, is_lenient: bool, seed: u64, effects: &mut Effects) {
        if let Some(game) = &mut self.game {
            if let Some(ending) = game.tick(now, is_lenient, effects) {
                self.end_match(ending, now, effects);
            }
        } else {
            self.send_away_idle_bot(now, effects);
            self.add_or_remove_stand_in(now, effects);
            let seated = || self.members.seated();
            if seated().count() >= 2
                && seated().all(Member::is_ready)
                && !seated().all(Member::is_bot)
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
        if let Some(game) = self.game {
            game.break_off(effects);
        }
    }

    /// Gives out the seats and the host's role. Returns the news, if that has passed to another.
    fn rearrange(&mut self) -> Option<String> {
        self.has_changed = true;
        self.members.rearrange().map(|host| format!("{} is the host now", host.name))
    }

    /// `Novice bot`, and then `Novice 2` and so on, whose numbers show on the narrowest cards. A
    /// person's name has no space, so nobody can pass for a bot.
    fn name_for_bot(&self, title: &str) -> Label {
        let mut name = format!("{title} bot");
        let mut number = 1;
        while self.members.iter().any(|member| *member.name == name) {
            number += 1;
            name = format!("{title} {number}");
        }
        Label::lossy(&name)
    }

    fn say(&self, news: &str, effects: &mut Effects) {
        effects.send_all(self.members.ids(), ToClient::news(news));
    }

    fn send_away_idle_bot(&mut self, now: Instant, effects: &mut Effects) {
        let bot = self.members.iter().find(|member| member.thinking.is_some()).map(|bot| bot.id);
        if let Some(bot) = bot
            && now > self.active_at + BOTS_WAIT
        {
            self.leave(bot, "left, as nobody was playing", now, effects);
        }
    }

    fn add_or_remove_stand_in(&mut self, now: Instant, effects: &mut Effects) {
        let stand_in = self.members.iter().find(|member| member.is_stand_in()).map(|bot| bot.id);
        match (stand_in, self.members.seated().count()) {
            (Some(id), 3..) => self.leave(id, "made room", now, effects),
            (None, 1) if self.is_quick && self.members.seated().all(Member::is_ready) => {
                // In a room that is full of spectators, the player waits for one of them.
                let _ = self.add_bot(STAND_IN, || Ok(None), now, effects);
            }
            _ => {}
        }
    }

    fn begin_match(&mut self, seed: u64, now: Instant, effects: &mut Effects) {
        let seated: Vec<_> = self.members.seated().collect();
        let players = seated.len();
        let setup = Setup::new(self.mode.clone(), seed).refereed().with_players(players);
        let setup = setup
            .and_then(|setup| setup.with_wins(self.wins))
            .expect("a room keeps to a match's limits");
        effects.log(format!("{}: {players} players begin {}", self.name, self.mode.name()));
        let mut game = Match::new(self.id, self.visibility(), setup, &seated, self.next_round, now);
        game.begin_journal(effects);
        for member in self.members.ids() {
            game.admit(member, now, effects);
        }
        self.members.make_nobody_ready();
        self.game = Some(game);
        self.has_changed = true;
    }

    fn end_match(&mut self, ending: Ending, now: Instant, effects: &mut Effects) {
        self.game = None;
        self.next_round = ending.last_round + 1;
        self.active_at = now;
        self.has_changed = true;
        let mut news = "Nobody won the match".to_owned();
        if let Some((id, name)) = ending.winner {
            news = format!("{name} won the match");
            if let Some(winner) = self.members.get_mut(id) {
                winner.wins += 1;
            }
        }
        self.say(&news, effects);
        effects.log(format!("{}: {news}", self.name));
    }

    fn tell_of_changes(&mut self, effects: &mut Effects) {
        let Some(host) = self.members.host() else { return };
        if !std::mem::take(&mut self.has_changed) {
            return;
        }
        let view = RoomView {
            name: self.name.clone(),
            code: self.code.as_ref().map(|code| code.label().clone()),
            mode: offered(&self.mode),
            wins: self.wins,
            host,
            playing: self.is_playing(),
            members: self.members.iter().map(Member::view).collect(),
        };
        effects.send_all(self.members.ids(), ToClient::Room(view));
    }
}
