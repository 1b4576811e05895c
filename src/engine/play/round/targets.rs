//! Whom each well attacks.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::Round;
use crate::engine::{Aim, Setup};

/// Some of a round's seats.
type Seats = ArrayVec<usize, { Setup::MAX_PLAYERS }>;

impl Round {
    /// Where the next attack of `player` will go.
    pub fn target_of(&self, player: usize) -> Option<usize> {
        self.target_of_attack(player, self.games[player].attacks_made())
    }

    /// Where the attack that `player` has just made goes.
    pub fn latest_target_of(&self, player: usize) -> Option<usize> {
        self.target_of_attack(player, self.games[player].attacks_made().saturating_sub(1))
    }

    /// The aim after `aim`, for a key that goes through all of them. `None` without a choice.
    pub fn next_aim(&self, player: usize, aim: Aim) -> Option<Aim> {
        let rivals = self.rivals(player);
        let players = self.games.len();
        let seat_after = |latest: u8| {
            let mut steps = rivals.iter().map(|rival| ((rival + players - player) % players) as u8);
            steps.find(|&step| step > latest).map_or(Aim::Evenly, Aim::Seat)
        };
        (self.has_aiming && rivals.len() > 1).then(|| match aim {
            Aim::Evenly => Aim::Attackers,
            Aim::Attackers => Aim::Leader,
            Aim::Leader => seat_after(0),
            Aim::Seat(step) => seat_after(step),
        })
    }

    /// The attacks take turns among those who are aimed at.
    fn target_of_attack(&self, player: usize, number: u32) -> Option<usize> {
        let mut aimed_at = self.aimed_at(player);
        if self.games[player].aim() == Aim::Attackers {
            let attacks_player = |&rival: &usize| {
                let latest = self.games[rival].attacks_made().checked_sub(1);
                latest.and_then(|number| in_turn(&self.aimed_at(rival), number)) == Some(player)
            };
            let attackers: Seats = aimed_at.iter().copied().filter(attacks_player).collect();
            if !attackers.is_empty() {
                aimed_at = attackers;
            }
        }
        in_turn(&aimed_at, number)
    }

    /// Where the aim finds nobody, or depends on the aims of others, these are all the rivals.
    fn aimed_at(&self, player: usize) -> Seats {
        let rivals = self.rivals(player);
        let lead = |&rival: &usize| (self.earlier_wins[rival], self.games[rival].rows_sent());
        let chosen = match self.games[player].aim() {
            _ if !self.has_aiming => rivals.first().copied(),
            Aim::Leader => rivals.iter().copied().min_by_key(|rival| Reverse(lead(rival))),
            Aim::Seat(step) => Some((player + usize::from(step)) % self.games.len()),
            Aim::Evenly | Aim::Attackers => None,
        };
        chosen.filter(|seat| rivals.contains(seat)).map_or(rivals, |it| Seats::from_iter([it]))
    }

    /// The opponents who are still playing, round the table from `player`.
    fn rivals(&self, player: usize) -> Seats {
        let players = self.games.len();
        let is_rival = |&other: &usize| {
            self.is_versus()
                && !self.games[other].is_over()
                && !self.lineup.are_allies(player, other)
        };
        (1..players).map(|step| (player + step) % players).filter(is_rival).collect()
    }
}

fn in_turn(seats: &[usize], number: u32) -> Option<usize> {
    Some(seats[(number as usize).checked_rem(seats.len())?])
}
