//! The game in progress, in a file that only grows, so that a crash loses at most its last line.
//!
//! The first line is the game's replay before its first frame, and each later one an entry. The
//! process that plays the game holds a lock on the file; one that nobody holds can be resumed.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use super::{FileName, Problems, SavedGame, Store, StoreError, file};
use crate::replay::{JournalEntry, Recorder, Replay};
use crate::text::ron::{self, ParseError};

const FOLDER: &str = "journals";
const EXTENSION: &str = "journal";
const MAX_BYTES: usize = 64 << 20;

/// The writing end. The file is written on a thread of its own, and made only when play begins.
#[derive(Debug)]
pub struct Journal {
    entries: Sender<Vec<JournalEntry>>,
    writer: Option<JoinHandle<Result<Option<Opened>, StoreError>>>,
}

/// A journal whose lock this process holds.
#[derive(Debug)]
struct Opened {
    path: PathBuf,
    file: File,
}

/// A game that can be resumed. No other window is offered it while this value lives.
#[derive(Debug)]
pub struct Interrupted {
    pub game: SavedGame,
    journal: Opened,
}

impl Journal {
    fn spawn(open: impl FnOnce() -> Result<Opened, StoreError> + Send + 'static) -> Self {
        let (entries, inbox) = mpsc::channel::<Vec<JournalEntry>>();
        let writer = thread::spawn(move || {
            let Ok(first) = inbox.recv() else { return Ok(None) };
            let mut opened = open()?;
            for batch in [first].into_iter().chain(inbox) {
                let lines: String =
                    batch.iter().map(|entry| ron::write_line(entry) + "\n").collect();
                opened.append(&lines)?;
            }
            Ok(Some(opened))
        });
        Self { entries, writer: Some(writer) }
    }

    /// Fails once, when the writer has given up. The journal then stays as it was.
    pub fn append(&mut self, entries: Vec<JournalEntry>) -> Result<(), StoreError> {
        if self.entries.send(entries).is_ok() {
            return Ok(());
        }
        self.writer.take().and_then(|writer| writer.join().ok()).transpose().map(drop)
    }

    /// Waits for the writer, and leaves the game to be resumed.
    pub fn keep(self) {
        drop(self.close());
    }

    /// Removes the journal of a game whose replay is safely on disk.
    pub fn discard(self, store: &Store, name: &FileName) {
        // The lock is held until the file is gone, so that no other window picks it up.
        let _lock = self.close();
        store.existing(entry(name)).map(fs::remove_file);
    }

    fn close(self) -> Option<Opened> {
        drop(self.entries);
        self.writer?.join().ok()?.ok()?
    }
}

impl Opened {
    fn append(&mut self, text: &str) -> Result<(), StoreError> {
        let written = self.file.write_all(text.as_bytes()).and_then(|()| self.file.sync_data());
        written.map_err(|error| StoreError::writing(&self.path, error))
    }
}

impl Interrupted {
    /// Goes on writing the same journal.
    pub fn resume(self) -> (SavedGame, Journal) {
        let Self { game, journal } = self;
        (game, Journal::spawn(move || Ok(journal)))
    }
}

fn entry(name: &FileName) -> PathBuf {
    Path::new(FOLDER).join(format!("{name}.{EXTENSION}"))
}

impl Store {
    pub fn begin_journal(&self, game: &SavedGame) -> Journal {
        let (store, game) = (self.clone(), game.clone());
        Journal::spawn(move || {
            let path = store.writable(entry(&game.name))?;
            let file = File::create_new(&path).and_then(|file| file.lock().map(|()| file));
            let mut opened =
                Opened { file: file.map_err(|error| StoreError::writing(&path, error))?, path };
            let start = Recorder::new(game.replay.setup().clone())
                .replay()
                .with_details(game.replay.details().clone());
            opened.append(&(start.to_string().replace('\n', "") + "\n"))?;
            Ok(opened)
        })
    }

    /// The latest game that was cut short and that no other window has.
    pub fn interrupted_game(&self, problems: &mut Problems) -> Option<Interrupted> {
        self.files(FOLDER, EXTENSION, problems).into_iter().rev().find_map(|(name, path)| {
            let file = File::options()
                .read(true)
                .append(true)
                .open(&path)
                .ok()
                .filter(|file| file.try_lock().is_ok())?;
            let interrupted =
                read(name, Opened { path: path.clone(), file }).unwrap_or_else(|error| {
                    let is_kept_aside = error.is_damage()
                        && fs::rename(&path, path.with_extension("damaged")).is_ok();
                    problems.push(if is_kept_aside {
                        error.so("It is kept, with the extension .damaged.")
                    } else {
                        error
                    });
                    None
                })?;
            self.unless_finished(interrupted, problems)
        })
    }

    /// A crash in the middle of a save leaves the journal of a game that is over.
    fn unless_finished(
        &self,
        interrupted: Interrupted,
        problems: &mut Problems,
    ) -> Option<Interrupted> {
        let saved = self.replay(&interrupted.game.name).ok();
        let Some(finished) =
            saved.into_iter().chain([interrupted.game.clone()]).find(|game| is_over(&game.replay))
        else {
            return Some(interrupted);
        };
        match self.save_game(&finished, problems) {
            Ok(_) => drop(fs::remove_file(&interrupted.journal.path)),
            Err(error) => problems.push(error),
        }
        None
    }
}

fn is_over(replay: &Replay) -> bool {
    let mut playback = replay.playback();
    while playback.step(|_| {}) {}
    playback.round().is_last_and_over()
}

/// `None` if no play was written before the crash.
fn read(name: FileName, journal: Opened) -> Result<Option<Interrupted>, StoreError> {
    let (whole_lines, replay) = file::read_bytes(&journal.path, MAX_BYTES).and_then(|bytes| {
        let whole_lines = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let replay = file::text(&bytes[..whole_lines]).and_then(parse);
        Ok((whole_lines, replay.map_err(|error| StoreError::content(&journal.path, error))?))
    })?;
    let Some(replay) = replay else { return Ok(None) };
    journal
        .file
        .set_len(whole_lines as u64)
        .map_err(|error| StoreError::writing(&journal.path, error))?;
    Ok(Some(Interrupted { game: SavedGame { name, replay }, journal }))
}

pub(crate) fn parse(text: &str) -> Result<Option<Replay>, ParseError> {
    let Some((start, entries)) = text.split_once('\n').filter(|(_, entries)| !entries.is_empty())
    else {
        return Ok(None);
    };
    let start: Replay = start.parse()?;
    let entry = |(line, text)| ron::parse(text).map_err(|error| error.at_line(line));
    let entries: Vec<JournalEntry> =
        (2..).zip(entries.lines()).map(entry).collect::<Result<_, _>>()?;
    start.with_journal(entries).map(Some).map_err(|cause| ParseError::new(None, cause))
}
