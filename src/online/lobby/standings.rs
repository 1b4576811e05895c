//! Who has won how often against whom, and their ratings. The same table serves a room's evening,
//! a kept room and the whole server.

use serde::{Deserialize, Serialize};
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use super::identity::{Occupant, PlayerId, without_number};
use crate::engine::Handicap;
use crate::online::message::StandingView;
use crate::text::ron::{Document, Version};
use crate::text::{Label, is_default};

/// Beyond these, whoever has gone longest without a match is forgotten.
const MAX_IN_A_ROOM: usize = 100;
const MAX_ON_A_SERVER: usize = 10_000;
/// A rating is shown on the scale that players know from Elo's, on which a newcomer has 1000.
const FIRST_RATING: f64 = 1000.0;
const POINTS_A_UNIT: f64 = 40.0;
/// The steps of handicap between a player who always loses and one who always wins.
const SUGGESTED_SPREAD: f64 = 8.0;

/// Whom a line of the standings is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Entrant {
    Person(PlayerId),
    /// One key can run several, so they go by their names.
    Bot(Label),
}

/// A match that is over.
#[derive(Clone, Debug)]
pub struct MatchResult {
    pub placings: Vec<Placing>,
    /// Whether it had garbage and no handicaps.
    pub is_even_battle: bool,
}

/// How one seat did in it.
#[derive(Clone, Debug)]
pub struct Placing {
    pub who: Entrant,
    pub name: Label,
    /// The same for the seats of one team.
    pub side: usize,
    pub place: usize,
    pub has_won: bool,
}

/// The players of some matches.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Standings {
    version: Version<Self>,
    /// Whoever has played last is last.
    players: Vec<Standing>,
}

impl Document for Standings {}

/// One of those players.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Standing {
    who: Entrant,
    name: Label,
    matches: u32,
    wins: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    rating: Option<WengLinRating>,
    /// How often they have placed above each opponent. Only a room keeps this.
    #[serde(default, skip_serializing_if = "is_default")]
    has_beaten: Vec<(Entrant, u32)>,
}

impl Entrant {
    pub fn of(occupant: &Occupant, name: &Label) -> Self {
        match occupant {
            Occupant::Person(player) => Self::Person(player.clone()),
            Occupant::Program(_) | Occupant::Bot => Self::Bot(name.clone()),
        }
    }

    fn has_key(&self) -> bool {
        matches!(self, Self::Person(PlayerId::Key(_)))
    }

    fn is_guest(&self) -> bool {
        matches!(self, Self::Person(PlayerId::Guest(_)))
    }
}

impl MatchResult {
    /// The sides that rate: those of people with keys, where there are two or more. A key that has
    /// several seats could hand itself wins, so none of them counts.
    fn rated_sides(&self) -> Vec<Vec<&Placing>> {
        let all = || self.placings.iter();
        let rates = |it: &&Placing| {
            it.who.has_key() && all().filter(|other| other.who == it.who).count() == 1
        };
        let mut sides = vec![Vec::new(); self.placings.len()];
        for placing in all() {
            sides[placing.side].push(placing);
        }
        sides.retain(|side| !side.is_empty() && side.iter().all(rates));
        // Whoever has left has lost, whatever their team went on to do.
        let by_place = sides.iter_mut().flat_map(|side| {
            side.sort_by_key(|placing| placing.place);
            side.chunk_by(|a, b| a.place == b.place).map(<[_]>::to_vec)
        });
        let by_place = by_place.collect();
        if self.is_even_battle && sides.len() >= 2 { by_place } else { Vec::new() }
    }
}

impl Standings {
    /// Enters a match of a room, with everyone who played it.
    pub fn record_in_room(&mut self, result: &MatchResult) {
        for placing in &result.placings {
            let standing = self.count(placing);
            let is_beaten = |it: &&Placing| {
                it.side != placing.side && it.who != placing.who && it.place > placing.place
            };
            for loser in result.placings.iter().filter(is_beaten) {
                match standing.has_beaten.iter_mut().find(|(who, _)| *who == loser.who) {
                    Some((_, times)) => *times = times.saturating_add(1),
                    None => standing.has_beaten.push((loser.who.clone(), 1)),
                }
            }
        }
        self.rate(&result.rated_sides());
        let surplus = self.players.len().saturating_sub(MAX_IN_A_ROOM);
        let gone: Vec<_> = self.players[..surplus].iter().map(|it| it.who.clone()).collect();
        self.forget(|who| gone.contains(who));
    }

    /// Enters a public match, with those whom it rates. Returns whether there are any.
    pub fn record_on_server(&mut self, result: &MatchResult) -> bool {
        let sides = result.rated_sides();
        for placing in sides.iter().flatten() {
            self.count(placing);
        }
        self.rate(&sides);
        self.players.drain(..self.players.len().saturating_sub(MAX_ON_A_SERVER));
        !sides.is_empty()
    }

    /// A guest is known only for one visit.
    pub fn without_guests(mut self) -> Self {
        self.forget(Entrant::is_guest);
        self
    }

    pub fn wins_of(&self, who: &Entrant) -> u32 {
        self.find(who).map_or(0, |standing| standing.wins)
    }

    /// The best first: by rating, and then by wins. The head-to-head records are those of `asker`.
    pub fn table(&self, asker: Option<&Entrant>) -> Vec<StandingView> {
        let view = |standing: &Standing| {
            let who = &standing.who;
            let record =
                asker.map(|own| [self.times_beaten(own, who), self.times_beaten(who, own)]);
            StandingView {
                name: standing.name.clone(),
                rating: standing.rating.map(points),
                matches: standing.matches,
                wins: standing.wins,
                head_to_head: record.filter(|&record| record != [0, 0]),
            }
        };
        let mut table: Vec<_> = self.players.iter().map(view).collect();
        table.sort_by_key(|it| std::cmp::Reverse((it.rating, it.wins)));
        table
    }

    /// What would even out `who` against `others`, going by how they have fared against them.
    pub fn handicap_for(&self, who: &Entrant, others: &[Entrant]) -> Handicap {
        let sum = |times: &dyn Fn(&Entrant) -> u32| {
            others.iter().map(|it| f64::from(times(it))).sum::<f64>()
        };
        let won = sum(&|other| self.times_beaten(who, other));
        let lost = sum(&|other| self.times_beaten(other, who));
        // One win and one loss more keep a short record from saying much.
        let share = (won + 1.0) / (won + lost + 2.0);
        Handicap::NONE.plus(((0.5 - share) * SUGGESTED_SPREAD).round() as i8)
    }

    fn find(&self, who: &Entrant) -> Option<&Standing> {
        self.players.iter().rfind(|standing| standing.who == *who)
    }

    fn times_beaten(&self, winner: &Entrant, loser: &Entrant) -> u32 {
        let mut beaten = self.find(winner).into_iter().flat_map(|it| &it.has_beaten);
        beaten.find(|(who, _)| who == loser).map_or(0, |&(_, times)| times)
    }

    fn count(&mut self, Placing { who, name, has_won, .. }: &Placing) -> &mut Standing {
        let known = self.players.extract_if(.., |standing| standing.who == *who).next();
        let mut standing = known.unwrap_or_else(|| Standing {
            who: who.clone(),
            name: Label::default(),
            matches: 0,
            wins: 0,
            rating: None,
            has_beaten: Vec::new(),
        });
        standing.name =
            if who.has_key() { Label::lossy(without_number(name)) } else { name.clone() };
        standing.matches = standing.matches.saturating_add(1);
        standing.wins = standing.wins.saturating_add((*has_won).into());
        self.players.push(standing);
        self.players.last_mut().expect("one has just been added")
    }

    /// Weng and Lin's method, which takes any number of teams of any sizes.
    fn rate(&mut self, sides: &[Vec<&Placing>]) {
        let rating_of =
            |it: &&Placing| self.find(&it.who).and_then(|it| it.rating).unwrap_or_default();
        let before: Vec<Vec<_>> =
            sides.iter().map(|it| it.iter().map(rating_of).collect()).collect();
        let outcomes = sides.iter().map(|side| MultiTeamOutcome::new(side[0].place));
        let teams: Vec<_> = before.iter().map(Vec::as_slice).zip(outcomes).collect();
        let after = weng_lin_multi_team(&teams, &WengLinConfig::new());
        for (placing, rating) in sides.iter().flatten().zip(after.into_iter().flatten()) {
            if let Some(standing) = self.players.iter_mut().rfind(|it| it.who == placing.who) {
                standing.rating = Some(rating);
            }
        }
    }

    fn forget(&mut self, is_gone: impl Fn(&Entrant) -> bool) {
        self.players.retain(|standing| !is_gone(&standing.who));
        for standing in &mut self.players {
            standing.has_beaten.retain(|(who, _)| !is_gone(who));
        }
    }
}

fn points(rating: WengLinRating) -> i32 {
    (FIRST_RATING + POINTS_A_UNIT * (rating.rating - WengLinRating::new().rating)).round() as i32
}
