//! The journal of a game that is played on this machine alone, which can be resumed.
//!
//! The first line is the game's replay before its first frame, and each later one an entry.

use super::writer::{Journal, Opened, start_line};
use crate::replay::{Details, JournalEntry, Replay};
use crate::store::{Problems, SavedGame, Store};
use crate::text::{ParseError, ron};

pub(super) const EXTENSION: &str = "journal";
/// The line that marks where a game was taken up again.
const RESUMED: &str = "Resumed";

/// A game that can be resumed. No other window is offered it while this value lives.
#[derive(Debug)]
pub struct Interrupted {
    pub game: SavedGame,
    journal: Opened,
}

impl Interrupted {
    /// Goes on writing the same journal.
    pub fn resume(self, store: &Store) -> (SavedGame, Journal) {
        (self.game, Journal::continuing(store, self.journal, format!("{RESUMED}\n")))
    }
}

impl Store {
    pub fn begin_journal(&self, game: &SavedGame) -> Journal {
        let start = start_line(game.replay.setup(), game.replay.details());
        Journal::begin(self, &game.name, EXTENSION, start + "\n")
    }

    /// The latest game that was cut short and that no other window has. A false start comes after
    /// any longer game. The rest become ordinary replays, so that offers do not pile up.
    pub(super) fn interrupted_solo_game(&self, problems: &mut Problems) -> Option<Interrupted> {
        let mut games = Vec::new();
        for (name, mut journal) in Opened::unclaimed(self, EXTENSION, problems) {
            if let Some(replay) = journal.read(parse, problems) {
                let game = self.furthest(SavedGame { name, replay });
                games.push(Interrupted { game, journal });
            }
        }
        // A crash in the middle of a save leaves the journal of a game that is over.
        let unfinished = (0..games.len()).filter(|&index| !is_over(&games[index].game.replay));
        let offer = unfinished.max_by_key(|&index| !games[index].game.is_false_start());
        let offer = offer.map(|index| games.remove(index));
        for Interrupted { game, journal } in games {
            match self.save_game(&game, problems) {
                Ok(_) => journal.remove(),
                Err(error) => problems.push(error),
            }
        }
        offer
    }

    /// The game's replay may go further than its journal, which may have been unwritable for a time.
    /// Where there is undo, though, the longer is not always the later.
    fn furthest(&self, journaled: SavedGame) -> SavedGame {
        let has_undo = journaled.replay.setup().mode().info().sandbox;
        let is_further = |saved: &SavedGame| {
            is_over(&saved.replay)
                || (!has_undo && saved.replay.length() > journaled.replay.length())
        };
        self.replay(&journaled.name).ok().filter(is_further).unwrap_or(journaled)
    }
}

fn is_over(replay: &Replay) -> bool {
    let mut playback = replay.playback();
    while playback.step(|_| {}) {}
    playback.round().is_last_and_over()
}

/// `None` if no play was written before the crash.
fn parse(text: &str) -> Result<Option<Replay>, ParseError> {
    let Some((start, rest)) = text.split_once('\n') else { return Ok(None) };
    let start: Replay = start.parse()?;
    if rest.is_empty() {
        return Ok(None);
    }
    let mut entries: Vec<JournalEntry> = Vec::new();
    let mut details = Details { resumed: false, ..start.details().clone() };
    for (number, line) in (2..).zip(rest.lines()) {
        if line == RESUMED {
            details.resumed = true;
        } else {
            entries.push(ron::parse(line).map_err(|error| error.at_line(number))?);
        }
    }
    let replay = start.with_details(details).with_journal(entries);
    replay.map(Some).map_err(|cause| ParseError::new(None, cause))
}
