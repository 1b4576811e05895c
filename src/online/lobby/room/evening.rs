//! What makes a room's matches an evening: teams, handicaps, standings, the queue, and being kept.

use super::{Refusal, Room};
use crate::engine::Handicap;
use crate::online::limits::MAX_WINS;
use crate::online::lobby::code::RoomCode;
use crate::online::lobby::effect::Effects;
use crate::online::lobby::kept::KeptRoom;
use crate::online::lobby::members::Member;
use crate::online::lobby::standings::{MatchResult, Standings};
use crate::online::message::{MemberId, StandingView};
use crate::store::Fingerprint;
use crate::text::ron::Version;
use crate::text::{Label, is_same_name};

/// What a kept room has besides an evening.
pub struct Keeping {
    pub keeper: Fingerprint,
    /// Of all its evenings.
    standings: Standings,
}

impl Room {
    /// A team's name is spelled as its first member has spelled it.
    pub fn set_team(&mut self, id: MemberId, team: Option<Label>) -> Result<(), Refusal> {
        let team = team.map(|team| Label::lossy(team.trim())).filter(|team| !team.is_empty());
        let known = || self.members.iter().filter_map(|member| member.footing.team.as_ref());
        let team =
            team.map(|team| known().find(|it| is_same_name(it, &team)).cloned().unwrap_or(team));
        let member = self.members.get_mut(id).ok_or("They are no longer here.")?;
        if std::mem::replace(&mut member.footing.team, team.clone()) != team {
            self.change_terms();
        }
        Ok(())
    }

    pub fn set_handicap(&mut self, id: MemberId, handicap: Handicap) {
        if let Some(member) = self.members.get_mut(id) {
            member.footing.handicap = handicap;
            self.change_terms();
        }
    }

    pub fn suggest_handicaps(&mut self, effects: &mut Effects) {
        let players = self.members.iter().filter(|member| member.wants_seat);
        let players: Vec<_> = players.map(Member::entrant).collect();
        let standings = self.keeping.as_ref().map_or(&self.evening, |it| &it.standings);
        for member in self.members.iter_mut() {
            member.footing.handicap = standings.handicap_for(&member.entrant(), &players);
        }
        self.change_terms();
        let is_even = self.members.iter().all(|member| member.footing.handicap == Handicap::NONE);
        let news = match is_even {
            true => "The standings call for no handicaps",
            false => "The handicaps now follow the standings",
        };
        self.say(news, effects);
    }

    pub fn set_winner_stays(&mut self, on: bool, effects: &mut Effects) {
        if std::mem::replace(&mut self.members.winner_stays, on) != on {
            self.change_terms();
            self.rearrange(effects);
            let news = if on {
                "Two play at a time, and the winner stays"
            } else {
                "Everyone plays at once"
            };
            self.say(news, effects);
        }
    }

    pub fn record(&mut self, result: &MatchResult) {
        self.evening.record_in_room(result);
        if let Some(keeping) = &mut self.keeping {
            keeping.standings.record_in_room(result);
        }
    }

    /// Only a kept room rates its players.
    pub fn standings_for(&self, id: MemberId) -> Vec<StandingView> {
        let asker = self.members.get(id).map(Member::entrant);
        if let Some(keeping) = &self.keeping {
            return keeping.standings.table(asker.as_ref());
        }
        let mut table = self.evening.table(asker.as_ref());
        table.sort_by_key(|standing| std::cmp::Reverse(standing.wins));
        table.into_iter().map(|standing| StandingView { rating: None, ..standing }).collect()
    }

    /// It begins with the standings of this evening.
    pub fn set_keeper(&mut self, keeper: Option<Fingerprint>, effects: &mut Effects) {
        self.keeping = keeper.map(|keeper| Keeping { keeper, standings: self.evening.clone() });
        self.has_changed = true;
        let news = match self.keeping {
            Some(_) => "This room is kept: its code, standings and matches will last",
            None => "This room is no longer kept",
        };
        self.say(news, effects);
    }

    pub fn kept_code(&self) -> Option<RoomCode> {
        self.code.clone().filter(|_| self.keeping.is_some())
    }

    pub fn as_kept(&self) -> Option<KeptRoom> {
        let keeping = self.keeping.as_ref()?;
        Some(KeptRoom {
            version: Version::default(),
            code: self.code.clone()?,
            name: self.name.clone(),
            keeper: keeping.keeper.clone(),
            mode: Label::lossy(self.mode.name()),
            wins: self.wins,
            winner_stays: self.members.winner_stays,
            standings: keeping.standings.clone().without_guests(),
            removed: self.members.removed_keys(),
        })
    }

    /// For a room that has just been opened with the name and the mode of `kept`.
    pub fn restore(&mut self, kept: KeptRoom) {
        self.code = Some(kept.code);
        self.wins = kept.wins.clamp(1, MAX_WINS);
        self.members.winner_stays = kept.winner_stays;
        self.members.restore_removed(kept.removed);
        self.keeping = Some(Keeping { keeper: kept.keeper, standings: kept.standings });
    }
}
