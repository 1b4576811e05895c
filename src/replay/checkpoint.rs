//! Hashes of a game along the way, which show where a replay stops agreeing with its recording.

use std::fmt;
use std::str::FromStr;

use super::track::{Cursor, Track};
use crate::engine::{Game, PieceKind, Round, Setup, Status};
use crate::text::{Fnv, serde_as_string};

const PIECES_APART: u32 = 10;

/// A round's hashes, written in hexadecimal with spaces between them. The last one closes the round.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Checkpoints(pub Vec<u32>);

impl FromStr for Checkpoints {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let hash = |digits: &str| match u32::from_str_radix(digits, 16) {
            Ok(hash) if digits.len() == 8 => Ok(hash),
            _ => Err("a checkpoint is eight hexadecimal digits"),
        };
        text.split_ascii_whitespace().map(hash).collect::<Result<_, _>>().map(Self)
    }
}

impl fmt::Display for Checkpoints {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, hash) in self.0.iter().enumerate() {
            let gap = if index == 0 { "" } else { " " };
            write!(f, "{gap}{hash:08x}")?;
        }
        Ok(())
    }
}

serde_as_string!(Checkpoints);

/// The hash of one well as it stands, by which two machines can tell that they agree on it.
pub fn fingerprint(game: &Game) -> u32 {
    let mut hash = Fnv::EMPTY;
    feed_game(&mut hash, game);
    hash.0
}

/// The hash of everything in a round so far. What goes into it can never change.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Hasher {
    hash: Fnv,
    /// How much of each track is in the hash.
    hashed: Vec<usize>,
    checkpoints_due: u32,
}

impl Hasher {
    pub fn new(setup: &Setup) -> Self {
        let mut hasher =
            Self { hash: Fnv::EMPTY, hashed: vec![0; setup.players()], checkpoints_due: 0 };
        hasher.hash.feed(&setup.seed().to_le_bytes());
        hasher
    }

    /// Whether the frame just played took the players' pieces to another multiple of ten.
    pub fn is_due(&self, round: &Round) -> bool {
        round.pieces() / PIECES_APART > self.checkpoints_due
    }

    /// The hash of `round`, which has been played as far as `played` of its tracks.
    pub fn checkpoint(&mut self, round: &Round, tracks: &[Track], played: &[Cursor]) -> u32 {
        self.checkpoints_due = round.pieces() / PIECES_APART;
        for (player, (game, track)) in round.games().iter().zip(tracks).enumerate() {
            let from = std::mem::replace(&mut self.hashed[player], played[player].bytes);
            self.hash.feed(&track.text().as_bytes()[from..played[player].bytes]);
            feed_game(&mut self.hash, game);
        }
        self.hash.0
    }

    /// The round's last hash. `status` is the one recorded, so that `quit` cannot be edited away.
    pub fn close(
        mut self,
        round: &Round,
        tracks: &[Track],
        played: &[Cursor],
        status: Status,
    ) -> u32 {
        self.checkpoint(round, tracks, played);
        self.hash.feed(match status {
            Status::Playing => b"playing",
            Status::Won => b"won",
            Status::Lost => b"lost",
            Status::Quit => b"quit",
        });
        self.hash.0
    }
}

fn feed_game(hash: &mut Fnv, game: &Game) {
    let outcome = game.outcome();
    for number in [game.frame().0, outcome.pieces, outcome.lines, outcome.level] {
        hash.feed(&number.to_le_bytes());
    }
    hash.feed(&outcome.score.to_le_bytes());
    let letter = |kind: Option<PieceKind>| kind.map_or(b'-', |kind| kind.letter() as u8);
    hash.feed(&[letter(game.piece().map(|piece| piece.kind())), letter(game.hold())]);
    for y in 0..game.board().stack_height() {
        hash.feed(&game.board().row_mask(y).to_le_bytes());
    }
}
