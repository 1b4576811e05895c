//! Who is in a room: their seats, which of them is the host, and who has been removed.

use std::collections::VecDeque;
use std::time::Instant;

use super::identity::{Occupant, PlayerId};
use super::standings::Entrant;
use super::thinking::Permit;
use crate::engine::{Footing, Lineup};
use crate::online::limits::{MAX_MEMBERS, MAX_PLAYERS};
use crate::online::message::{MemberId, MemberView};
use crate::store::Fingerprint;
use crate::text::Label;

/// A room forgets the earliest of its removals beyond this many.
const MAX_REMOVED: usize = 1000;

/// A connection in a room, or one of the server's bots.
pub struct Member {
    pub id: MemberId,
    pub name: Label,
    pub occupant: Occupant,
    /// Of a bot that the host has added. Quick play's stand-in thinks little, and needs none.
    pub thinking: Option<Permit>,
    pub wants_seat: bool,
    pub is_seated: bool,
    pub has_said_ready: bool,
    pub footing: Footing,
    /// Whether their client speaks only revision 0 of the protocol.
    pub is_outdated: bool,
    pub is_cut_off: bool,
    /// When they last asked for something, or finished a match.
    pub active_at: Instant,
}

/// The members of a room, in the order of their coming. That is the order of the queue too.
#[derive(Default)]
pub struct Members {
    members: Vec<Member>,
    host: Option<MemberId>,
    /// Whether the host keeps the role. Otherwise they hold it until someone with a better claim comes.
    is_host_settled: bool,
    removed: VecDeque<PlayerId>,
    /// Whether there are only two seats, and the loser of each match goes to the back.
    pub winner_stays: bool,
}

/// A member's claim to the host's role, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    SeatedPerson,
    Spectator,
    Program,
}

impl Member {
    pub fn new(
        id: MemberId,
        name: Label,
        occupant: Occupant,
        wants_seat: bool,
        now: Instant,
    ) -> Self {
        Self {
            id,
            name,
            occupant,
            thinking: None,
            wants_seat,
            is_seated: false,
            has_said_ready: false,
            footing: Footing::default(),
            is_outdated: false,
            is_cut_off: false,
            active_at: now,
        }
    }

    pub fn is_bot(&self) -> bool {
        self.occupant.is_bot()
    }

    pub fn is_stand_in(&self) -> bool {
        self.is_bot() && self.thinking.is_none()
    }

    pub fn is_ready(&self) -> bool {
        self.is_seated && (self.has_said_ready || self.is_bot())
    }

    pub fn entrant(&self) -> Entrant {
        Entrant::of(&self.occupant, &self.name)
    }

    pub fn view(&self, wins: u32) -> MemberView {
        MemberView {
            member: self.id,
            name: self.name.clone(),
            seated: self.is_seated,
            ready: self.is_ready(),
            bot: !self.occupant.is_person(),
            wins,
            queued: self.wants_seat && !self.is_seated,
            cut_off: self.is_cut_off,
            footing: self.footing.clone(),
        }
    }

    fn claim(&self) -> Option<Claim> {
        match self.occupant {
            Occupant::Person(_) if self.is_seated => Some(Claim::SeatedPerson),
            Occupant::Person(_) => Some(Claim::Spectator),
            Occupant::Program(_) => Some(Claim::Program),
            Occupant::Bot => None,
        }
    }
}

impl Members {
    pub fn iter(&self) -> impl Iterator<Item = &Member> {
        self.members.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.members.iter_mut()
    }

    pub fn ids(&self) -> impl Iterator<Item = MemberId> {
        self.iter().map(|member| member.id)
    }

    pub fn seated(&self) -> impl Iterator<Item = &Member> {
        self.iter().filter(|member| member.is_seated)
    }

    pub fn get(&self, id: MemberId) -> Option<&Member> {
        self.iter().find(|member| member.id == id)
    }

    pub fn get_mut(&mut self, id: MemberId) -> Option<&mut Member> {
        self.members.iter_mut().find(|member| member.id == id)
    }

    /// `None` once only the server's bots are left.
    pub fn host(&self) -> Option<MemberId> {
        self.host
    }

    pub fn is_full(&self) -> bool {
        self.members.len() >= MAX_MEMBERS
    }

    /// Or a place in the queue, where the winner stays.
    pub fn has_free_seat(&self) -> bool {
        !self.is_full() && self.iter().filter(|member| member.wants_seat).count() < MAX_PLAYERS
    }

    /// Those of the seated. Where the winner stays, everyone plays for themselves.
    pub fn lineup(&self) -> Lineup {
        let footing = |Member { footing, .. }: &Member| Footing {
            team: footing.team.clone().filter(|_| !self.winner_stays),
            handicap: footing.handicap,
        };
        self.seated().map(footing).collect()
    }

    pub fn send_to_the_back(&mut self, id: MemberId) {
        if let Some(member) = self.take_out(id) {
            self.members.push(Member { is_seated: false, ..member });
        }
    }

    /// Returns false for one of the server's bots, and for someone who is not here.
    pub fn make_host(&mut self, id: MemberId) -> bool {
        let can_host = self.get(id).is_some_and(|member| member.claim().is_some());
        if can_host {
            self.host = Some(id);
            self.is_host_settled = true;
        }
        can_host
    }

    /// Who should take over from the host, if they have done nothing since `since` and another has.
    pub fn successor_to_idle_host(&self, since: Instant) -> Option<MemberId> {
        let host = self.get(self.host?).filter(|host| host.active_at < since)?;
        let is_waiting = |it: &&Member| {
            let is_held_up = it.is_ready() && host.is_seated && !host.is_ready();
            let is_about = it.occupant.is_person() && it.active_at >= since;
            it.id != host.id && !it.is_cut_off && (is_about || is_held_up)
        };
        let claims = self.iter().filter(is_waiting).filter_map(|it| Some((it.claim()?, it.id)));
        claims.min_by_key(|&(claim, _)| claim).map(|(_, id)| id)
    }

    /// A guest cannot be known again.
    pub fn removed_keys(&self) -> Vec<Fingerprint> {
        self.removed.iter().filter_map(PlayerId::key).cloned().collect()
    }

    pub fn restore_removed(&mut self, keys: Vec<Fingerprint>) {
        self.removed = keys.into_iter().take(MAX_REMOVED).map(PlayerId::Key).collect();
    }

    pub fn has_removed(&self, player: &PlayerId) -> bool {
        self.removed.contains(player)
    }

    /// A person who has made the room is its host for as long as they stay, even if they only watch.
    pub fn add(&mut self, member: Member) {
        if self.members.is_empty() && member.occupant.is_person() {
            self.host = Some(member.id);
            self.is_host_settled = true;
        }
        self.members.push(member);
    }

    pub fn take_out(&mut self, id: MemberId) -> Option<Member> {
        self.members.extract_if(.., |member| member.id == id).next()
    }

    /// Keeps the player behind `id` out from now on, unless that is the host, whose own bot it may
    /// be. Returns the members who must go: a person takes their other connections with them.
    pub fn ban(&mut self, id: MemberId) -> Option<Vec<MemberId>> {
        let occupant = self.get(id)?.occupant.clone();
        let hosts_player = self.get(self.host?)?.occupant.player();
        let Some(player) = occupant.player().filter(|&player| Some(player) != hosts_player) else {
            return Some(vec![id]);
        };
        self.removed.push_front(player.clone());
        self.removed.truncate(MAX_REMOVED);
        let goes = |member: &&Member| {
            member.id == id || (occupant.is_person() && member.occupant.player() == Some(player))
        };
        Some(self.iter().filter(goes).map(|member| member.id).collect())
    }

    pub fn make_nobody_ready(&mut self) {
        for member in &mut self.members {
            member.has_said_ready = false;
        }
    }

    /// A host who has used the role keeps it, even if they are a spectator or a program.
    pub fn settle_host(&mut self) {
        self.is_host_settled = true;
    }

    /// Gives out the free seats, and then the host's role if that is open. Returns whoever has
    /// taken it over.
    pub fn rearrange(&mut self) -> Option<&Member> {
        let seats = if self.winner_stays { 2 } else { MAX_PLAYERS };
        for member in self.iter_mut().filter(|member| member.is_seated).skip(seats) {
            member.is_seated = false;
        }
        let free = seats - self.seated().count();
        let waiting = self.members.iter_mut().filter(|it| it.wants_seat && !it.is_seated);
        for member in waiting.take(free) {
            member.is_seated = true;
        }
        let previous = self.host;
        if self.is_host_settled && previous.is_some_and(|host| self.get(host).is_some()) {
            return None;
        }
        let claims = self.iter().filter_map(|member| Some((member.claim()?, member.id)));
        let best = claims.min_by_key(|&(claim, _)| claim);
        self.host = best.map(|(_, id)| id);
        self.is_host_settled = best.is_some_and(|(claim, _)| claim == Claim::SeatedPerson);
        let has_passed = previous.is_some() && previous != self.host;
        self.get(self.host.filter(|_| has_passed)?)
    }
}
