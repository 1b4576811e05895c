use std::sync::Arc;

use crate::engine::rules::garbage::Garbage;
use crate::engine::{
    FieldPath, Frames, Handicap, Handling, Invalid, Lineup, Mode, Outcome, PieceKind, Position,
    Queue, Random, Rules, Stack, Summary, Versus,
};
use crate::text::is_default;

/// Everything that decides a game besides its inputs.
///
/// ```
/// use wallkick::{Game, Mode, PieceKind, Setup};
///
/// let setup = Setup::new(Mode::built_in("marathon")?, 7)
///     .with_level(5)?
///     .with_board(&["XXX....XXX"])?
///     .with_queue([PieceKind::I]);
/// assert_eq!(Game::new(&setup).next().next(), Some(PieceKind::I));
/// # Ok::<(), wallkick::Invalid>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    mode: Mode,
    seed: u64,
    level: u32,
    handling: Handling,
    position: Position,
    players: usize,
    /// Set only where it differs from the mode's own.
    wins: Option<u8>,
    is_refereed: bool,
    /// Whether it is a race at one keyboard, which ends as soon as it is decided.
    is_local_race: bool,
    lineup: Lineup,
    /// Whether players choose whom they attack. Otherwise it is the next one who is still playing.
    has_aiming: bool,
    /// By round, and then by seat. A seat that is not listed has nothing of its own.
    seats: Arc<[Vec<SeatSetup>]>,
    /// For a match that ends after so many rounds, whatever the score.
    round_count: Option<usize>,
}

/// What one seat starts a round with, in place of what the [`Setup`] gives to all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SeatSetup {
    pub handling: Option<Handling>,
    pub position: Option<Position>,
}

impl Setup {
    pub(crate) const MAX_PLAYERS: usize = 16;
    pub(crate) const MAX_WINS: u8 = Versus::MAX_WINS;

    /// A game of `mode` from its lowest level, with the default handling.
    pub fn new(mode: Mode, seed: u64) -> Self {
        Self {
            seed,
            level: mode.rules().start_levels.0,
            handling: Handling::default(),
            position: Position::default(),
            players: mode.rules().fewest_players(),
            wins: None,
            is_refereed: false,
            is_local_race: false,
            lineup: Lineup::default(),
            has_aiming: false,
            seats: Arc::default(),
            round_count: None,
            mode,
        }
    }

    /// Starts from another level.
    ///
    /// # Errors
    ///
    /// If the mode cannot start there.
    pub fn with_level(self, level: u32) -> Result<Self, Invalid> {
        let (lowest, highest) = self.rules().start_levels;
        if lowest == highest && level != lowest {
            let problem =
                format_args!("cannot be chosen: {} is played at level {lowest}", self.mode.name());
            return Err(Invalid::new("level", problem));
        }
        Invalid::unless_within("level", level, lowest..=highest)?;
        Ok(Self { level, ..self })
    }

    /// Starts from a board, given top row first: `.` is empty, and `X` or a piece letter is filled.
    ///
    /// # Errors
    ///
    /// If a row is not as wide as the well, or holds another character.
    pub fn with_board(self, rows: &[&str]) -> Result<Self, Invalid> {
        let board = Stack::parse(rows)
            .map_err(|cause| Invalid::new("board", format_args!("is wrong: {cause}")))?;
        let position = Position { board: Some(board), ..self.position.clone() };
        self.with_position(position)
    }

    /// Deals these pieces first. The mode's randomizer follows, after a million at most.
    pub fn with_queue(mut self, queue: impl IntoIterator<Item = PieceKind>) -> Self {
        self.position.queue = queue.into_iter().take(Queue::MAX_PIECES).collect();
        self
    }

    /// The mode, with the rotation system in use.
    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    /// The number that the pieces and the garbage are drawn from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The level to start from.
    pub fn level(&self) -> u32 {
        self.level
    }

    pub(crate) fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub(crate) fn with_handling(self, handling: Handling) -> Result<Self, Invalid> {
        handling.check()?;
        Ok(Self { handling, ..self })
    }

    pub(crate) fn with_position(self, position: Position) -> Result<Self, Invalid> {
        position.check(self.rules())?;
        // Without a board of its own, the position stands on the mode's, which may need the seed.
        let mut board = self.rules().empty_board();
        position.set_up(
            &mut board,
            self.rules(),
            &mut Garbage::new(self.seed, Handicap::NONE),
            Frames::ZERO,
        );
        if position.piece.is_some() && position.piece_on(&board, self.rules()).is_none() {
            return Err(Invalid::new("piece", "overlaps the mode's starting board"));
        }
        Ok(Self { position, ..self })
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.mode.rules()
    }

    pub(crate) fn handling(&self) -> Handling {
        self.handling
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn with_players(self, players: usize) -> Result<Self, Invalid> {
        let allowed = self.rules().fewest_players()..=Self::MAX_PLAYERS;
        Invalid::unless_within("players", players, allowed)?;
        Ok(Self { players, ..self })
    }

    pub(crate) fn players(&self) -> usize {
        self.players
    }

    /// An online match. Its wells meet only through the [`Ruling`](super::input::Ruling)s among
    /// their inputs, and without versus rules it is a race.
    pub(crate) fn refereed(self) -> Self {
        Self { is_refereed: true, ..self }
    }

    pub(crate) fn is_refereed(&self) -> bool {
        self.is_refereed
    }

    /// With an opponent: for a match as it is, and otherwise as a race of one round.
    pub(crate) fn with_opponent(self) -> Result<Self, Invalid> {
        if self.rules().versus.is_some() {
            return Ok(self);
        }
        if !self.mode.comes_to_an_end() {
            let problem =
                format_args!("cannot be chosen: {} has no end to race for", self.mode.name());
            return Err(Invalid::new("opponent", problem));
        }
        Ok(Self { is_local_race: true, players: self.players.max(2), ..self }.with_round_count(1))
    }

    pub(crate) fn is_local_race(&self) -> bool {
        self.is_local_race
    }

    /// Whether it has rounds to win.
    pub(crate) fn is_match(&self) -> bool {
        self.is_refereed || self.is_local_race || self.rules().versus.is_some()
    }

    /// A match to another number of wins than the mode's own. It keeps the mode's score table.
    pub(crate) fn with_wins(self, wins: u8) -> Result<Self, Invalid> {
        if !self.is_match() {
            let problem = format_args!("cannot be chosen: {} is played alone", self.mode.name());
            return Err(Invalid::new("wins", problem));
        }
        Invalid::unless_within("wins", wins, 1..=Self::MAX_WINS)?;
        Ok(Self { wins: (wins != self.mode.wins()).then_some(wins), ..self })
    }

    /// The rounds that win the match. A game played alone has one round.
    pub(crate) fn wins(&self) -> u8 {
        self.wins.unwrap_or(self.mode.wins())
    }

    /// The wins, if they are not the mode's own.
    pub(crate) fn chosen_wins(&self) -> Option<u8> {
        self.wins
    }

    /// Call once the number of players is set.
    pub(crate) fn with_lineup(self, lineup: Lineup) -> Result<Self, Invalid> {
        if lineup.seats() > 0 {
            Invalid::unless_within("lineup", lineup.seats(), self.players..=self.players)?;
            if lineup.is_one_side(0..self.players) {
                return Err(Invalid::new("lineup", "leaves nobody to play against"));
            }
        }
        Ok(Self { lineup, ..self })
    }

    pub(crate) fn lineup(&self) -> &Lineup {
        &self.lineup
    }

    /// It changes nothing where there is no choice: without garbage, or between two.
    pub(crate) fn with_aiming(self, has_aiming: bool) -> Self {
        Self { has_aiming: has_aiming && self.players > 2 && self.rules().versus.is_some(), ..self }
    }

    pub(crate) fn has_aiming(&self) -> bool {
        self.has_aiming
    }

    /// With the seats turned, so that `first` comes first.
    pub(crate) fn starting_from(&self, first: usize) -> Self {
        Self { lineup: self.lineup.starting_from(first), ..self.clone() }
    }

    /// Gives seats their own starts, by round and then by seat.
    pub(crate) fn with_seats(self, mut seats: Vec<Vec<SeatSetup>>) -> Result<Self, Invalid> {
        for (round, players) in seats.iter().enumerate() {
            for (player, seat) in players.iter().enumerate() {
                self.check_seat(seat).within(player).within("players").within(round)?;
            }
        }
        while seats.last().is_some_and(|round| round.iter().all(is_default)) {
            seats.pop();
        }
        Ok(Self { seats: seats.into(), ..self })
    }

    fn check_seat(&self, seat: &SeatSetup) -> Result<(), Invalid> {
        if let Some(handling) = seat.handling {
            handling.check().within("handling")?;
        }
        if let Some(position) = &seat.position {
            self.clone().with_position(position.clone()).within("position")?;
        }
        Ok(())
    }

    pub(crate) fn seat(&self, round: usize, seat: usize) -> SeatSetup {
        self.seats.get(round).and_then(|seats| seats.get(seat)).cloned().unwrap_or_default()
    }

    /// What one seat's game in one round starts from.
    pub(crate) fn for_seat(&self, round: usize, seat: usize) -> Self {
        let SeatSetup { handling, position } = self.seat(round, seat);
        Self {
            seed: self.round_seed(round),
            handling: handling.unwrap_or(self.handling),
            position: position.unwrap_or_else(|| self.position.clone()),
            lineup: self.lineup.starting_from(seat),
            ..self.clone()
        }
    }

    /// A match of just so many rounds, which goes to whoever wins the most of them.
    pub(crate) fn with_round_count(self, rounds: usize) -> Self {
        Self { round_count: Some(rounds), ..self }
    }

    pub(crate) fn round_count(&self) -> Option<usize> {
        self.round_count
    }

    /// The first round plays the seed itself, and each later one the next number drawn from it.
    pub(crate) fn round_seed(&self, round: usize) -> u64 {
        let mut random = Random::new(self.seed);
        let mut seed = self.seed;
        for _ in 0..round {
            seed = random.next_u64();
        }
        seed
    }

    pub(crate) fn summary(&self, outcome: Outcome) -> Summary<'_> {
        Summary { mode: self.mode.name(), rotation: self.mode.rotation(), seed: self.seed, outcome }
    }
}
