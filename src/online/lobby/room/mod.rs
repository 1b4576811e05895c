//! A room: what its host has chosen, and when its matches begin. `bots` has the server's own
//! players in it, and `evening` what carries on from match to match.

mod bots;
mod evening;

use std::time::{Duration, Instant};

use self::evening::Keeping;
use super::code::RoomCode;
use super::effect::{Effects, RoomId};
use super::identity::Occupant;
use super::members::{Member, Members};
use super::person::Person;
use super::revision::{UPGRADE, needs_revision};
use super::room_match::{Ending, Match};
use super::roster::{Roster, Visibility};
use super::standings::{MatchResult, Standings};
use crate::engine::{Lineup, Mode, Setup};
use crate::online::limits::{MAX_MEMBERS, MAX_WINS};
use crate::online::message::{ChatLine, MemberId, OfferedMode, RoomSummary, RoomView, ToClient};
use crate::text::{Label, is_default};

/// Why a request is not carried out, for the player to read.
pub type Refusal = String;

/// A host who does nothing for this long, while others wait, loses the role.
const HOST_IDLE: Duration = Duration::from_secs(2 * 60);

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
    /// Since the room was last empty.
    evening: Standings,
    keeping: Option<Keeping>,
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
            evening: Standings::default(),
            keeping: None,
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

    /// Whether it is more than a client of revision 0 can play.
    pub fn needs_revision(&self) -> bool {
        needs_revision(&self.mode) || self.members.iter().any(|it| !is_default(&it.footing))
    }

    pub(super) fn check_entry(&self, person: &Person) -> Result<(), Refusal> {
        if self.members.has_removed(&person.player) {
            Err("The host has removed you from that room.".into())
        } else if self.members.is_full() {
            Err(format!("That room is full: it holds {MAX_MEMBERS} players and spectators."))
        } else if person.revision == 0 && self.needs_revision() {
            Err(UPGRADE.into())
        } else {
            Ok(())
        }
    }

    pub fn enter(&mut self, member: Member, now: Instant, effects: &mut Effects) {
        let Member { id, is_outdated, .. } = member;
        let news = format!("{} came in", member.name);
        let key = member
            .occupant
            .player()
            .and_then(|it| it.key())
            .filter(|_| member.occupant.is_person());
        let is_keeper = self.keeping.as_ref().is_some_and(|it| Some(&it.keeper) == key);
        self.members.add(member);
        if is_keeper {
            self.members.make_host(id);
        }
        let new_host = self.members.rearrange().map(host_news);
        self.has_changed = true;
        self.tell_of_changes(effects);
        for line in [Some(news), new_host].iter().flatten() {
            self.say(line, effects);
        }
        match &mut self.game {
            Some(game) if is_outdated && game.needs_revision() => {
                effects.send(id, ToClient::news("Upgrade Wallkick to watch this match"));
            }
            Some(game) => game.admit(id, now, effects),
            None => {}
        }
    }

    /// For a member whose seat has been held, and whose new client knows nothing of the room.
    pub fn welcome_back(&mut self, id: MemberId, now: Instant, effects: &mut Effects) {
        let Some(member) = self.members.get_mut(id) else { return };
        member.is_cut_off = false;
        member.has_said_ready = false;
        member.active_at = now;
        let news = format!("{} is back", member.name);
        self.has_changed = true;
        self.tell_of_changes(effects);
        self.say(&news, effects);
        if let Some(game) = &mut self.game {
            game.set_cut_off(id, false);
            game.readmit(id, now, effects);
        }
    }

    pub fn set_cut_off(&mut self, id: MemberId, is_cut_off: bool) {
        if let Some(member) = self.members.get_mut(id) {
            self.has_changed |= std::mem::replace(&mut member.is_cut_off, is_cut_off) != is_cut_off;
        }
        if let Some(game) = &mut self.game {
            game.set_cut_off(id, is_cut_off);
        }
    }

    /// For a member whose client is gone, though their seat is held.
    pub fn lose_round(&mut self, id: MemberId, now: Instant, effects: &mut Effects) {
        self.set_cut_off(id, true);
        if let Some(game) = &mut self.game {
            game.lose_round(id, now, effects);
        }
    }

    pub fn note_activity(&mut self, id: MemberId, now: Instant) {
        self.active_at = now;
        if let Some(member) = self.members.get_mut(id) {
            member.active_at = now;
        }
    }

    pub fn hand_over(&mut self, id: MemberId, effects: &mut Effects) -> Result<(), Refusal> {
        let has_passed = self.members.make_host(id);
        let host = self.members.get(id).filter(|_| has_passed).ok_or("They cannot be the host.")?;
        self.say(&host_news(host), effects);
        self.has_changed = true;
        Ok(())
    }

    /// In a public room it counts as the host's loss, or it would be a way out of one.
    pub fn abort(
        &mut self,
        host: MemberId,
        now: Instant,
        effects: &mut Effects,
    ) -> Result<(), Refusal> {
        let loser = (self.visibility() == Visibility::Public).then_some(host);
        let Some(game) = &mut self.game else { return Ok(()) };
        if loser.is_some() && game.is_rated_without(host) {
            return Err("This match is rated, so only a host who plays in it can end it.".into());
        }
        game.abort(loser, now, effects);
        Ok(())
    }

    /// The result on the match, the first time that it is asked for after there is one.
    pub fn take_result(&mut self, is_abandoned: bool) -> Option<MatchResult> {
        self.game.as_mut()?.take_result(is_abandoned)
    }

    /// `how` is told to the others, after the member's name.
    pub fn leave(&mut self, id: MemberId, how: &str, now: Instant, effects: &mut Effects) {
        let Some(member) = self.members.take_out(id) else { return };
        if member.is_bot() {
            effects.send(id, ToClient::bye("The room no longer needs this bot."));
        }
        self.say(&format!("{} {how}", member.name), effects);
        self.rearrange(effects);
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
        self.rearrange(effects);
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

    /// For the next match.
    pub fn configure(&mut self, mode: Mode, wins: u8) -> Result<(), Refusal> {
        if !(1..=MAX_WINS).contains(&wins) {
            return Err(format!("A match takes from 1 to {MAX_WINS} wins."));
        }
        self.mode = mode;
        self.wins = wins;
        self.change_terms();
        Ok(())
    }

    /// `seed` is for a match that begins now.
    pub fn tick(&mut self, now: Instant, is_lenient: bool, seed: u64, effects: &mut Effects) {
        if let Some(game) = &mut self.game {
            let is_cut_off = |id| self.members.get(id).is_some_and(|member| member.is_cut_off);
            if let Some(ending) = game.tick(now, is_lenient, is_cut_off, effects) {
                self.end_match(ending, now, effects);
            }
        } else {
            self.send_away_idle_bot(now, effects);
            self.add_or_remove_stand_in(now, effects);
            self.replace_idle_host(now, effects);
            let lineup = self.members.lineup();
            let seated = || self.members.seated();
            if seated().all(|member| member.is_ready() && !member.is_cut_off)
                && !lineup.is_one_side(0..seated().count())
                && self.members.iter().any(|member| member.wants_seat && !member.is_bot())
            {
                self.begin_match(seed, lineup, now, effects);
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

    /// Gives out the seats and the host's role.
    fn rearrange(&mut self, effects: &mut Effects) {
        self.has_changed = true;
        if let Some(news) = self.members.rearrange().map(host_news) {
            self.say(&news, effects);
        }
    }

    /// Nobody is ready for what they have not seen.
    fn change_terms(&mut self) {
        self.members.make_nobody_ready();
        self.has_changed = true;
    }

    /// One who holds up the match gives up their seat too.
    fn replace_idle_host(&mut self, now: Instant, effects: &mut Effects) {
        let successor =
            now.checked_sub(HOST_IDLE).and_then(|it| self.members.successor_to_idle_host(it));
        let Some((idle, successor)) = self.members.host().zip(successor) else { return };
        let _ = self.hand_over(successor, effects);
        self.note_activity(successor, now);
        if let Some(member) = self.members.get(idle).filter(|it| it.is_seated && !it.is_ready()) {
            self.say(&format!("{} is idle, and only watches", member.name), effects);
            self.set_watching(idle, true, effects);
        }
    }

    fn say(&self, news: &str, effects: &mut Effects) {
        effects.send_all(self.members.ids(), ToClient::news(news));
    }

    fn begin_match(&mut self, seed: u64, lineup: Lineup, now: Instant, effects: &mut Effects) {
        let seated: Vec<_> = self.members.seated().collect();
        let players = seated.len();
        let can_all_aim = self.members.iter().all(|member| !member.is_outdated);
        let setup = Setup::new(self.mode.clone(), seed).refereed().with_players(players);
        let setup = setup
            .and_then(|setup| setup.with_wins(self.wins)?.with_lineup(lineup))
            .expect("a room keeps to a match's limits")
            .with_aiming(can_all_aim);
        effects.log(format!("{}: {players} players begin {}", self.name, self.mode.name()));
        let roster = Roster {
            visibility: self.visibility(),
            kept_in: self.kept_code(),
            occupants: seated.iter().map(|member| member.occupant.clone()).collect(),
        };
        let mut game = Match::new(self.id, roster, setup, &seated, self.next_round, now);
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
        for member in self.members.iter_mut() {
            member.active_at = now;
        }
        self.say(&ending.news, effects);
        effects.log(format!("{}: {}", self.name, ending.news));
        if self.members.winner_stays {
            for loser in ending.losers {
                self.members.send_to_the_back(loser);
            }
            self.rearrange(effects);
        }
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
            members: self
                .members
                .iter()
                .map(|it| it.view(self.evening.wins_of(&it.entrant())))
                .collect(),
            winner_stays: self.members.winner_stays,
            kept: self.keeping.is_some(),
        };
        effects.send_all(self.members.ids(), ToClient::Room(view));
    }
}

fn host_news(host: &Member) -> String {
    format!("{} is the host now", host.name)
}
