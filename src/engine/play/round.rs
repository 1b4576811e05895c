use crate::engine::{Event, Frames, Game, Input, Outcome, Setup, Status};

/// The games that are played side by side: one alone, or two that send each other garbage.
///
/// A solo game is a single round. A match goes on from round to round until it is decided.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    games: Vec<Game>,
    number: usize,
    /// Rounds won before this one, by player.
    earlier_wins: [u8; 2],
    /// The first player's figures from the earlier rounds.
    earlier: Outcome,
    /// Every player's pieces from the earlier rounds.
    earlier_pieces: u32,
}

impl Round {
    /// Drawn rounds count for nobody, so a match needs a limit. At the limit the first player loses.
    pub const MOST: usize = 32;

    pub fn first(setup: &Setup) -> Self {
        let games = vec![Game::new(setup); setup.players()];
        Self {
            games,
            number: 0,
            earlier_wins: [0; 2],
            earlier: Outcome::default(),
            earlier_pieces: 0,
        }
    }

    /// The round after this one, if this one is over and the match is not.
    pub fn next(&self, setup: &Setup) -> Option<Self> {
        let (number, earlier) = (self.number + 1, self.outcome());
        (self.is_over() && earlier.status == Status::Playing).then(|| Self {
            number,
            earlier_wins: self.wins(),
            earlier,
            earlier_pieces: self.all_pieces(),
            ..Self::first(&setup.clone().with_seed(setup.round_seed(number)))
        })
    }

    /// Counted from 0.
    pub fn number(&self) -> usize {
        self.number
    }

    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// The first player's game.
    pub fn game(&self) -> &Game {
        &self.games[0]
    }

    /// The frames played in this round.
    pub fn frame(&self) -> Frames {
        self.game().frame()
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
        self.game().is_over()
    }

    /// Whether no more play follows.
    pub fn is_last_and_over(&self) -> bool {
        self.is_over() && self.outcome().status != Status::Playing
    }

    /// Rounds won so far, by player.
    pub fn wins(&self) -> [u8; 2] {
        let won = |player: usize| {
            self.games.get(player).is_some_and(|game| game.outcome().status == Status::Won)
        };
        [0, 1].map(|player| self.earlier_wins[player] + u8::from(won(player)))
    }

    /// The first player's outcome over all the rounds so far.
    pub fn outcome(&self) -> Outcome {
        let latest = self.game().outcome();
        let Some(versus) = &self.game().rules().versus else { return latest };
        let [wins, losses] = self.wins();
        let status = if wins >= versus.wins {
            Status::Won
        } else if losses >= versus.wins || (self.is_over() && self.number + 1 >= Self::MOST) {
            Status::Lost
        } else {
            Status::Playing
        };
        Outcome {
            status,
            frames: self.earlier.frames + latest.frames,
            score: self.earlier.score.saturating_add(latest.score),
            lines: self.earlier.lines + latest.lines,
            pieces: self.earlier.pieces + latest.pieces,
            ..latest
        }
    }

    /// Passes at once as many as `most` frames without input in which nothing would happen.
    pub fn idle(&mut self, most: Frames) -> Frames {
        if let [game] = &mut self.games[..] { game.idle(most) } else { Frames::ZERO }
    }

    /// Plays a frame with each player's inputs. Events come with the number of their player.
    pub fn step(&mut self, inputs: [&[Input]; 2], mut on_event: impl FnMut(usize, Event)) {
        if self.is_over() {
            return;
        }
        for (player, game) in self.games.iter_mut().enumerate() {
            game.step(inputs[player], |event| on_event(player, event));
        }
        if let [first, second] = &mut self.games[..] {
            first.attack(second);
            second.attack(first);
            first.end_with(second, &mut |event| on_event(0, event));
            second.end_with(first, &mut |event| on_event(1, event));
        }
    }
}
