//! The player's puzzles, and the day on which each comes again.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use serde::{Deserialize, Serialize};

use super::{FileName, Store, StoreError, file};
use crate::analysis::Habit;
use crate::text::is_default;
use crate::text::ron::{self, Document, Version};

const FILE: &str = "puzzles.ron";
const MAX_BYTES: usize = 1 << 20;
/// Beyond this many, the oldest games' puzzles go.
const MAX_PUZZLES: usize = 1000;
/// At a quarter of a minute each, these take five minutes.
const SET_LENGTH: usize = 20;
/// A solved puzzle rests for this many days, and for as many times longer with each further success.
const FIRST_REST: u16 = 3;
const MAX_REST: u16 = 365;

/// A placement of the first player of a saved game.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PuzzleId {
    pub replay: FileName,
    /// The number of its `Judgement`.
    pub piece: u32,
}

/// The contents of `puzzles.ron`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Puzzles {
    version: Version<Self>,
    /// In the order of their ids, which is that of their games' dates.
    puzzles: Vec<Card>,
}

/// A puzzle, and how the player stands with it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Card {
    id: PuzzleId,
    #[serde(default, skip_serializing_if = "is_default")]
    habit: Option<Habit>,
    #[serde(default, skip_serializing_if = "is_default")]
    tried: Option<Date>,
    /// The days from then until it is due. It is 1 after a miss.
    #[serde(default, skip_serializing_if = "is_default")]
    rest: u16,
}

impl Document for Puzzles {}

/// The date where the player is.
pub fn today() -> Date {
    Timestamp::now().to_zoned_datetime(TimeZone::system()).date()
}

impl Card {
    /// One that has never been tried is due today, after those that have been waiting.
    fn due(&self, today: Date) -> Date {
        self.tried.map_or(today, |tried| tried.saturating_add(i32::from(self.rest).days()))
    }
}

impl Puzzles {
    pub fn len(&self) -> usize {
        self.puzzles.len()
    }

    pub fn is_empty(&self) -> bool {
        self.puzzles.is_empty()
    }

    /// What is left of today's set.
    pub fn due(&self, today: Date) -> Vec<PuzzleId> {
        let done = self.puzzles.iter().filter(|card| card.tried == Some(today)).count();
        self.soonest(SET_LENGTH.saturating_sub(done), today, |card| card.due(today) <= today)
    }

    /// A set about one habit, due or not.
    pub fn of_habit(&self, habit: Habit, today: Date) -> Vec<PuzzleId> {
        self.soonest(SET_LENGTH, today, |card| card.habit == Some(habit))
    }

    /// Does nothing if it is there already.
    pub fn add(&mut self, id: PuzzleId, habit: Option<Habit>) {
        if self.puzzles.iter().all(|card| card.id != id) {
            let place = self.puzzles.partition_point(|card| card.id < id);
            self.puzzles.insert(place, Card { id, habit, tried: None, rest: 0 });
            self.puzzles.drain(..self.puzzles.len().saturating_sub(MAX_PUZZLES));
        }
    }

    /// Notes a try. A success counts only if the puzzle was not tried earlier that day.
    pub fn record(&mut self, id: &PuzzleId, is_solved: bool, today: Date) {
        self.add(id.clone(), None);
        let Some(card) = self.puzzles.iter_mut().find(|card| card.id == *id) else { return };
        if !is_solved {
            card.rest = 1;
        } else if card.tried != Some(today) {
            card.rest = card.rest.max(1).saturating_mul(FIRST_REST).min(MAX_REST);
        }
        card.tried = Some(today);
    }

    /// Forgets the puzzles of every other replay.
    pub fn keep_those_of(&mut self, is_kept: impl Fn(&FileName) -> bool) {
        self.puzzles.retain(|card| is_kept(&card.id.replay));
    }

    /// Among equals, those of the newest games come first.
    fn soonest(&self, count: usize, today: Date, wanted: impl Fn(&Card) -> bool) -> Vec<PuzzleId> {
        let mut cards: Vec<_> = self.puzzles.iter().rev().filter(|card| wanted(card)).collect();
        cards.sort_by_key(|card| (card.due(today), card.tried.is_none()));
        cards.into_iter().take(count).map(|card| card.id.clone()).collect()
    }
}

impl Store {
    pub fn puzzles(&self) -> Result<Puzzles, StoreError> {
        match self.existing(FILE) {
            Some(path) => file::read(&path, MAX_BYTES, ron::parse_typed),
            None => Ok(Puzzles::default()),
        }
    }

    /// Applies `change` to the file as it is now, and returns the result.
    pub fn change_puzzles(&self, change: impl FnOnce(&mut Puzzles)) -> Result<Puzzles, StoreError> {
        let (path, _lock) = self.lock(FILE)?;
        let before = self.puzzles()?;
        let mut puzzles = before.clone();
        change(&mut puzzles);
        if puzzles != before {
            file::write(&path, &ron::write(&puzzles, 2))?;
        }
        Ok(puzzles)
    }
}
