//! The journal of an online match. Each player keeps one, and so does the server.
//!
//! The first line is the match's replay before its first frame, the second says what the match is
//! to whoever keeps the journal, and each later one is an entry. A match cannot be resumed, so a
//! journal that a crash has left is turned into replays.

use serde::{Deserialize, Serialize};

use super::writer::{Journal, Opened, start_line};
use crate::replay::{Details, Origin, Replay, StreamEntry, Streams};
use crate::store::{FileName, Problems, SavedGame, Store};
use crate::text::ParseError;
use crate::text::ron::{self, Document};

pub(super) const EXTENSION: &str = "match";

/// An online match, as far as it has come. `S` is what its keeper knows about its seats.
#[derive(Clone, Debug)]
pub struct SharedMatch<S> {
    /// Of its journal, and of its replay.
    pub name: FileName,
    pub details: Details,
    pub streams: Streams,
    pub seating: S,
}

/// What a player knows about the seats of a match: which one is theirs.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OwnSeat {
    pub seat: usize,
}

/// What the keeper of a journal knows about the seats of its match.
pub trait Seating: Document + Serialize {
    /// Whether this can describe a match with so many seats.
    fn fits(&self, seats: usize) -> bool;
}

impl Document for OwnSeat {}

impl Seating for OwnSeat {
    fn fits(&self, seats: usize) -> bool {
        self.seat < seats
    }
}

impl<S> SharedMatch<S> {
    /// The match as a replay in which `first` has the first seat.
    pub fn game(&self, first: usize) -> SavedGame {
        let replay = self.streams.replay(first).with_details(self.details.starting_from(first));
        SavedGame { name: self.name.clone(), replay }
    }

    /// A seat's run in a round of a race as a game of its own, if it was played to its end. The
    /// same run always gets the same name, so that saving it twice keeps it once.
    pub fn run(&self, round: usize, seat: usize) -> Option<SavedGame> {
        let details = Details {
            name: self.details.names().nth(seat)?.clone(),
            date: self.details.date,
            origin: Origin::Race,
            ..Details::default()
        };
        let replay = self.streams.run(round, seat)?.with_details(details);
        let tag = format!("{:08x}{seat:x}", replay.setup().seed() as u32);
        Some(SavedGame::tagged(replay, &tag))
    }

    /// Every run of a seat that was played to its end.
    pub fn runs(&self, seat: usize) -> impl Iterator<Item = SavedGame> {
        (0..self.streams.inputs().len()).filter_map(move |round| self.run(round, seat))
    }
}

impl SharedMatch<OwnSeat> {
    /// What the player keeps of the match, which is nothing if it ended before they had played.
    ///
    /// A race of one round is their run, and ranks as that. A longer one has a run for each
    /// round, and these come first, as games of their own.
    pub fn games(&self) -> Vec<SavedGame> {
        let seat = self.seating.seat;
        let round = self.streams.round();
        let pieces = self.streams.game(seat).outcome().pieces;
        if round.number() == 0 && !round.is_over() && pieces == 0 {
            return Vec::new();
        }
        let mut whole = self.game(seat);
        let mut games: Vec<_> = self.runs(seat).collect();
        if let [run] = &games[..]
            && round.number() == 0
            && self.streams.setup().wins() == 1
            && run.replay.outcome() == whole.replay.outcome()
        {
            let details = Details { origin: Origin::Race, ..whole.replay.details().clone() };
            whole.replay = whole.replay.with_details(details);
            games.clear();
        }
        games.push(whole);
        games
    }
}

impl Store {
    /// `shared` gives the journal its name and its first lines. Its frames come as entries.
    pub fn begin_match_journal<S: Seating>(&self, shared: &SharedMatch<S>) -> Journal {
        let start = start_line(shared.streams.setup(), &shared.details);
        let seating = ron::write_line(&shared.seating);
        Journal::begin(self, &shared.name, EXTENSION, format!("{start}\n{seating}\n"))
    }

    /// The matches whose journals a crash has left. Each journal is to be discarded once its
    /// match is saved.
    pub fn interrupted_matches<S: Seating>(
        &self,
        problems: &mut Problems,
    ) -> Vec<(SharedMatch<S>, Journal)> {
        let mut matches = Vec::new();
        for (name, mut opened) in Opened::unclaimed(self, EXTENSION, problems) {
            if let Some(shared) = opened.read(|text| parse(name, text), problems) {
                matches.push((shared, Journal::continuing(self, opened, String::new())));
            }
        }
        matches
    }

    /// Makes replays of the player's own matches that a crash has cut short.
    pub(super) fn save_interrupted_matches(&self, problems: &mut Problems) {
        for (shared, journal) in self.interrupted_matches::<OwnSeat>(problems) {
            let games = shared.games();
            let mut unsaved = games.iter().filter(|game| !self.has_as_much_of(game));
            match unsaved.try_for_each(|game| self.save_game(game, problems).map(drop)) {
                Ok(()) => journal.discard(),
                Err(error) => problems.push(error),
            }
        }
    }

    /// A crash may come between saving a match and discarding its journal. The replay then knows
    /// more than the journal does. Its score is entered again, in case that was not reached.
    fn has_as_much_of(&self, game: &SavedGame) -> bool {
        self.replay(&game.name).is_ok_and(|saved| {
            saved.replay.length() >= game.replay.length()
                && saved.replay.outcome() == game.replay.outcome()
                && self.save_game(&saved, &mut Problems::new()).is_ok()
        })
    }
}

/// `None` if no play was written before the crash.
fn parse<S: Seating>(name: FileName, text: &str) -> Result<Option<SharedMatch<S>>, ParseError> {
    let mut lines = text.lines();
    let (Some(start), Some(seating)) = (lines.next(), lines.next()) else { return Ok(None) };
    let start: Replay = start.parse()?;
    let seating: S = ron::parse(seating).map_err(|error| error.at_line(2))?;
    let seats = start.setup().players();
    if !start.setup().is_refereed() || start.details().names().count() != seats {
        return Err(ParseError::new(Some(1), "this is not the start of an online match"));
    }
    if !seating.fits(seats) {
        return Err(ParseError::new(Some(2), format_args!("the match has {seats} seats")));
    }
    let mut streams = Streams::new(start.setup().clone());
    for (number, line) in (3..).zip(lines) {
        let entry: StreamEntry = ron::parse(line).map_err(|error| error.at_line(number))?;
        streams.apply(&entry).map_err(|cause| ParseError::new(Some(number), cause))?;
    }
    let has_play = streams.elapsed().0 > 0;
    Ok(has_play.then(|| SharedMatch { name, details: start.details().clone(), streams, seating }))
}
