//! A round of a game or a match, and who has won it. `targets` says where its attacks go, and
//! `race` when one without garbage is decided.

mod race;
mod targets;

use std::cmp::Ordering;

use crate::engine::{
    Attacks, Event, Frames, Game, Input, Lineup, Outcome, Quirks, Ranking, Setup, Status,
};

/// The games that are played side by side, one for each player.
///
/// Under versus rules they send each other garbage. That match, or a race, goes on from
/// round to round until it is decided. Any other game is a single round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    games: Vec<Game>,
    number: usize,
    is_refereed: bool,
    is_local_race: bool,
    lineup: Lineup,
    has_aiming: bool,
    /// What decides a race.
    ranking: Ranking,
    /// The rounds that win the match.
    wins_needed: u8,
    /// Rounds won before this one, by player.
    earlier_wins: Vec<u8>,
    /// For a match that ends after so many rounds, whatever the score.
    round_count: Option<usize>,
    /// Each player's figures from the earlier rounds.
    earlier: Vec<Outcome>,
    /// Every player's pieces from the earlier rounds.
    earlier_pieces: u32,
}

impl Round {
    /// The most rounds of any match.
    pub const MAX_ROUNDS: usize = round_limit(Setup::MAX_PLAYERS, Setup::MAX_WINS);

    pub fn first(setup: &Setup) -> Self {
        Self::numbered(setup, 0)
    }

    fn numbered(setup: &Setup, number: usize) -> Self {
        let seats = 0..setup.players();
        Self {
            games: seats.map(|seat| Game::new(&setup.for_seat(number, seat))).collect(),
            number,
            round_count: setup.round_count(),
            is_refereed: setup.is_refereed(),
            is_local_race: setup.is_local_race(),
            lineup: setup.lineup().clone(),
            has_aiming: setup.has_aiming(),
            ranking: setup.mode().info().ranking,
            wins_needed: setup.wins(),
            earlier_wins: vec![0; setup.players()],
            earlier: vec![Outcome::default(); setup.players()],
            earlier_pieces: 0,
        }
    }

    /// The round after this one, if this one is over and the match is not.
    pub fn next(&self, setup: &Setup) -> Option<Self> {
        (self.is_over() && !self.is_last_and_over()).then(|| Self {
            earlier_wins: self.wins(),
            earlier: (0..self.games.len()).map(|player| self.outcome_of(player)).collect(),
            earlier_pieces: self.all_pieces(),
            ..Self::numbered(setup, self.number + 1)
        })
    }

    /// Counted from 0.
    pub fn number(&self) -> usize {
        self.number
    }

    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// The first player's game, whose outcome is the one that a replay records.
    pub fn game(&self) -> &Game {
        &self.games[0]
    }

    /// The frames played in this round. A game that is over stops counting them.
    pub fn frame(&self) -> Frames {
        self.games.iter().fold(Frames::ZERO, |frame, game| frame.max(game.frame()))
    }

    /// The pieces that the players have locked in this round.
    pub fn pieces(&self) -> u32 {
        self.games.iter().map(|game| game.outcome().pieces).sum()
    }

    /// The pieces that the players have locked in all the rounds so far.
    pub fn all_pieces(&self) -> u32 {
        self.earlier_pieces + self.pieces()
    }

    pub fn is_over(&self) -> bool {
        self.games.iter().all(Game::is_over)
    }

    /// Whether no more play follows.
    pub fn is_last_and_over(&self) -> bool {
        self.is_over() && self.outcome().status != Status::Playing
    }

    /// Rounds won so far, by player.
    pub fn wins(&self) -> Vec<u8> {
        (0..self.games.len()).map(|player| self.wins_of(player)).collect()
    }

    /// Whoever has won the match, once someone has. For a team it is the first of them.
    pub fn winner(&self) -> Option<usize> {
        let players = 0..self.games.len();
        let leads = |player: usize| {
            let as_good = |&other: &usize| self.wins_of(other) >= self.wins_of(player);
            self.lineup.is_one_side(players.clone().filter(as_good))
        };
        let has_won = |&player: &usize| match self.round_count {
            Some(_) => self.is_at_limit() && leads(player),
            None => self.wins_of(player) >= self.wins_needed,
        };
        self.is_match().then(|| players.clone().find(has_won))?
    }

    /// Whether the match has gone to `player`, or to their team.
    pub fn has_won(&self, player: usize) -> bool {
        self.winner().is_some_and(|winner| self.lineup.are_allies(winner, player))
    }

    /// Where `player` came in this round, from 1, once that is settled. A team has the place of its
    /// best, and equals share one.
    pub fn place_of(&self, player: usize) -> Option<usize> {
        let game = self.best_of_side(player);
        let has_a_time = self.ranking == Ranking::Time && game.outcome().status == Status::Won;
        let is_settled = self.is_over() || (game.is_over() && (self.is_versus() || has_a_time));
        is_settled.then(|| 1 + self.sides().filter(|it| self.compare(it, game).is_lt()).count())
    }

    /// The best game of each team, and of each player without one.
    pub fn sides(&self) -> impl Iterator<Item = &Game> {
        let firsts = (0..self.games.len()).filter(|&seat| self.lineup.side_of(seat) == seat);
        firsts.map(|seat| self.best_of_side(seat))
    }

    /// The first player's outcome, which is the one that a replay records.
    pub fn outcome(&self) -> Outcome {
        self.outcome_of(0)
    }

    /// A player's outcome over all the rounds so far. A race counts its latest round alone.
    pub fn outcome_of(&self, player: usize) -> Outcome {
        let latest = self.games[player].outcome();
        if !self.is_match() {
            return latest;
        }
        let winner = self.winner();
        let has_won = if self.is_versus() || self.is_local_race {
            self.has_won(player)
        } else {
            latest.status == Status::Won
        };
        let status = match winner {
            None if !self.is_at_limit() => Status::Playing,
            // A set number of rounds that ends level has no result.
            None if self.round_count.is_some() => Status::Quit,
            _ if has_won => Status::Won,
            _ => Status::Lost,
        };
        if !self.is_versus() {
            return Outcome { status, ..latest };
        }
        let earlier = self.earlier[player];
        Outcome {
            status,
            frames: earlier.frames + latest.frames,
            score: earlier.score.saturating_add(latest.score),
            lines: earlier.lines + latest.lines,
            pieces: earlier.pieces + latest.pieces,
            ..latest
        }
    }

    /// The first player's status if no more is played. An undecided game is one that they have
    /// left, except that online their own part may be over while the others play on.
    pub fn final_status(&self) -> Status {
        let status = self.outcome().status;
        let own = self.game().outcome().status;
        let would_win = |player: usize| self.earlier_wins[player] + 1 >= self.wins_needed;
        let is_last_round = || {
            (0..self.games.len()).all(|player| self.games[player].is_over() || would_win(player))
        };
        match own {
            _ if status != Status::Playing => status,
            _ if !self.is_refereed => Status::Quit,
            Status::Won | Status::Lost if !self.is_versus() => own,
            Status::Lost
                if !self.is_over() && self.best_of_side(0).is_over() && is_last_round() =>
            {
                own
            }
            _ => Status::Quit,
        }
    }

    /// Whether `player` has won this round.
    pub fn is_won_by(&self, player: usize) -> bool {
        self.wins_of(player) > self.earlier_wins[player]
    }

    /// Plays a frame with each player's inputs; a player beyond the end of `inputs` has none.
    /// Events come with the number of their player.
    pub fn step(&mut self, inputs: &[impl AsRef<[Input]>], mut on_event: impl FnMut(usize, Event)) {
        self.step_observed(inputs, |player, event, _| on_event(player, event));
    }

    /// Like `step`, and shows the player's game as it stands at each event.
    pub fn step_observed(
        &mut self,
        inputs: &[impl AsRef<[Input]>],
        mut on_event: impl FnMut(usize, Event, &Game),
    ) {
        if self.is_over() {
            return;
        }
        for (player, game) in self.games.iter_mut().enumerate() {
            let inputs = inputs.get(player).map_or(&[][..], AsRef::as_ref);
            game.step_observed(inputs, &mut |event, game| on_event(player, event, game));
        }
        if self.is_refereed {
            for game in &mut self.games {
                drop(game.take_attacks());
            }
        } else if self.is_versus() {
            self.deliver_attacks(&mut on_event);
            self.end_if_decided(on_event);
        } else if self.is_local_race {
            self.end_local_race(on_event);
        }
    }

    /// Passes up to `limit` frames without inputs, as long as nothing can happen in any well.
    /// Returns how many that were.
    pub fn pass_quiet_frames(&mut self, limit: Frames) -> Frames {
        // A chase may be decided by the clock alone.
        let playing = self.games.iter().filter(|game| !game.is_over() && !self.is_local_race);
        let frames = playing.map(Game::quiet_frames).min().unwrap_or_default().min(limit);
        if frames > Frames::ZERO {
            for game in &mut self.games {
                game.pass_quiet_frames(frames);
            }
        }
        frames
    }

    /// Plays a frame of one well of a refereed round, in which each has its own clock. Returns
    /// what it sends, for the referee to pass on.
    pub fn step_player(
        &mut self,
        player: usize,
        inputs: &[Input],
        on_event: impl FnMut(Event),
    ) -> Attacks {
        self.games[player].step(inputs, on_event);
        self.games[player].take_attacks()
    }

    /// Takes one well of a refereed round back to its first frame.
    pub fn restart_player(&mut self, player: usize, setup: &Setup) {
        self.games[player] = Game::new(&setup.for_seat(self.number, player));
    }

    /// Whether this round is over, and the match has no room for another.
    fn is_at_limit(&self) -> bool {
        let limit = self.round_count.unwrap_or(round_limit(self.games.len(), self.wins_needed));
        self.is_over() && self.number + 1 >= limit
    }

    fn is_versus(&self) -> bool {
        self.game().rules().versus.is_some()
    }

    fn is_match(&self) -> bool {
        self.is_refereed || self.is_local_race || self.is_versus()
    }

    fn best_of_side(&self, player: usize) -> &Game {
        let allies = (0..self.games.len()).filter(|&seat| self.lineup.are_allies(player, seat));
        let best = allies.map(|seat| &self.games[seat]).min_by(|a, b| self.compare(a, b));
        best.unwrap_or(&self.games[player])
    }

    fn wins_of(&self, player: usize) -> u8 {
        let game = self.best_of_side(player);
        let has_won = if self.is_refereed || self.is_local_race {
            let as_good = self.sides().filter(|other| self.compare(other, game).is_le());
            self.is_over() && game.outcome().status != Status::Quit && as_good.count() == 1
        } else {
            game.outcome().status == Status::Won
        };
        self.earlier_wins[player] + u8::from(has_won)
    }

    /// `Less` means that `a` did better. A forfeit comes last.
    fn compare(&self, a: &Game, b: &Game) -> Ordering {
        let ours = a.outcome();
        let theirs = b.outcome();
        let has_forfeited = |outcome: Outcome| outcome.status == Status::Quit;
        let by_play = if self.is_versus() {
            let lasted =
                |game: &Game| (game.outcome().status == Status::Won, !game.is_over(), game.frame());
            lasted(b).cmp(&lasted(a))
        } else {
            match (self.ranking.admits(&ours), self.ranking.admits(&theirs)) {
                (true, true) => self.ranking.compare(&ours, &theirs),
                (false, false) => theirs.lines.cmp(&ours.lines),
                (true, false) => Ordering::Less,
                (false, true) => Ordering::Greater,
            }
        };
        has_forfeited(ours).cmp(&has_forfeited(theirs)).then(by_play)
    }

    fn deliver_attacks(&mut self, mut on_event: impl FnMut(usize, Event, &Game)) {
        for attacker in 0..self.games.len() {
            let mut attacks = self.games[attacker].take_attacks();
            if attacks.is_empty() {
                continue;
            }
            let Some(target) = self.latest_target_of(attacker) else { continue };
            let rules = self.games[attacker].rules();
            // It sets out on the frame of the clear, which has just been played.
            let since = self.games[attacker].frame() - Frames::ONE + rules.garbage_travel;
            if rules.quirks == Quirks::Tetrio && self.target_of(target) == Some(attacker) {
                self.games[target].cross_attacks(&mut attacks);
            }
            for rows in attacks {
                self.games[target]
                    .receive(rows, since, &mut |event, game| on_event(target, event, game));
            }
        }
    }

    /// A player who has finished the mode's goal beats the rest. Otherwise the last side wins.
    fn end_if_decided(&mut self, mut on_event: impl FnMut(usize, Event, &Game)) {
        let has_finished = |game: &Game| game.is_over() && game.outcome().status == Status::Won;
        let playing = (0..self.games.len()).filter(|&seat| !self.games[seat].is_over());
        let status = if self.games.iter().any(has_finished) {
            Status::Lost
        } else if self.lineup.is_one_side(playing) {
            Status::Won
        } else {
            return;
        };
        for (player, game) in self.games.iter_mut().enumerate().filter(|(_, game)| !game.is_over())
        {
            game.end(status, &mut |event, game| on_event(player, event, game));
        }
    }
}

/// Drawn rounds count for nobody, so a match needs a limit. At the limit the first player loses.
const fn round_limit(players: usize, wins: u8) -> usize {
    let with_draws = players * wins as usize + 12;
    if with_draws < 32 { 32 } else { with_draws }
}
