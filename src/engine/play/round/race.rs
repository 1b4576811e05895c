//! A round without garbage: who leads it, and when it is decided.

use super::Round;
use crate::engine::{Clear, Event, Game, Ranking, Scoring, Status};

/// The most tetrises that a lead is counted in.
const MAX_TETRISES: u32 = 999;

impl Round {
    /// Whether a race's winner is certain. Against the clock, that is when someone has finished.
    /// Otherwise it is a chase-down: the last one playing has passed everyone who has stopped.
    pub fn is_race_decided(&self) -> bool {
        let ended = self.games.iter().filter(|game| game.is_over()).map(Game::outcome);
        let mut ranked = ended.filter(|outcome| self.ranking.admits(outcome)).peekable();
        let mut playing = self.games.iter().filter(|game| !game.is_over());
        match (playing.next(), playing.next()) {
            // Whoever is left alone by forfeits plays on.
            _ if ranked.peek().is_none() => false,
            _ if self.ranking == Ranking::Time => true,
            (Some(last), None) => {
                ranked.all(|it| self.ranking.compare(&last.outcome(), &it).is_lt())
            }
            _ => false,
        }
    }

    /// The other game that stands best, as things are.
    pub fn best_rival_of(&self, player: usize) -> Option<&Game> {
        let others = self.games.iter().enumerate().filter(|&(seat, _)| seat != player);
        others.map(|(_, game)| game).min_by(|a, b| match self.ranking {
            Ranking::Time | Ranking::Unranked => b.outcome().lines.cmp(&a.outcome().lines),
            ranking => ranking.compare(&a.outcome(), &b.outcome()),
        })
    }

    /// Ends a race at one keyboard as soon as it is decided.
    pub(super) fn end_local_race(&mut self, mut on_event: impl FnMut(usize, Event, &Game)) {
        if !self.is_race_decided() {
            return;
        }
        let status = if self.ranking == Ranking::Time { Status::Lost } else { Status::Won };
        for (player, game) in self.games.iter_mut().enumerate().filter(|(_, game)| !game.is_over())
        {
            // A game that is in its credit roll is won already.
            let status = if game.roll_remaining().is_some() { Status::Won } else { status };
            game.end(status, &mut |event, game| on_event(player, event, game));
        }
    }
}

impl Game {
    /// How many tetrises would bring the score to `target`, each at the level that it is scored on.
    /// `None` except under the console's scoring.
    pub(crate) fn tetrises_to_reach(&self, target: u64) -> Option<u32> {
        let rules = self.rules();
        let Scoring::Console { clears: [.., tetris], .. } = rules.scoring else { return None };
        let mut outcome = self.outcome();
        let mut count = 0;
        while outcome.score < target && count < MAX_TETRISES {
            let clear = Clear { lines: 4, ..Clear::default() };
            outcome.lines += 4;
            outcome.level =
                rules.level_after_clear(self.start_level(), outcome.level, outcome.lines, clear);
            outcome.score += tetris * u64::from(outcome.level + 1);
            count += 1;
        }
        Some(count)
    }
}
