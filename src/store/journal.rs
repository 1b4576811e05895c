//! The game in progress, in a file that only grows, so that a crash loses at most its last line.
//!
//! The first line is the game's replay before its first frame, and each later one an entry. The
//! process that plays the game holds a lock on the file; one that nobody holds can be resumed.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use super::{FileName, Problems, SavedGame, Store, StoreError, file};
use crate::replay::{Details, JournalEntry, Recorder, Replay};
use crate::text::ParseError;
use crate::text::ron;

const FOLDER: &str = "journals";
const EXTENSION: &str = "journal";
/// The line that marks where a game was taken up again.
const RESUMED: &str = "Resumed";
const MAX_BYTES: usize = 64 << 20;
/// Each time a journal has grown by this many bytes, a visitor's quota is checked again.
const QUOTA_STEP: u64 = 256 << 10;

/// The writing end. The file is written on a thread of its own, and made only when play begins.
#[derive(Debug)]
pub struct Journal {
    entries: Sender<Vec<JournalEntry>>,
    failures: Receiver<StoreError>,
    writer: JoinHandle<Option<Opened>>,
}

/// A journal whose lock this process holds.
#[derive(Debug)]
struct Opened {
    path: PathBuf,
    file: File,
    /// Where the whole lines end. What lies beyond is the remains of a write that was cut short.
    length: u64,
}

/// A game that can be resumed. No other window is offered it while this value lives.
#[derive(Debug)]
pub struct Interrupted {
    pub game: SavedGame,
    journal: Opened,
}

impl Journal {
    /// `unwritten` goes before the entries. What cannot be written is tried again with the next ones.
    fn spawn(
        store: Store,
        name: FileName,
        mut opened: Option<Opened>,
        mut unwritten: String,
    ) -> Self {
        let (entries, inbox) = mpsc::channel::<Vec<JournalEntry>>();
        let (report, failures) = mpsc::channel();
        let writer = thread::spawn(move || {
            let mut report = Some(report);
            while let Ok(first) = inbox.recv() {
                let waiting = first.into_iter().chain(inbox.try_iter().flatten());
                unwritten.extend(waiting.map(|entry| ron::write_line(&entry) + "\n"));
                let journal = opened.take().map_or_else(|| Opened::create(&store, &name), Ok);
                let append = |journal| {
                    let journal = opened.insert(journal);
                    journal.restore_if_removed(&store, &name)?;
                    if (journal.length + unwritten.len() as u64) / QUOTA_STEP
                        > journal.length / QUOTA_STEP
                    {
                        store.writable(entry(&name))?;
                    }
                    journal.append(&unwritten)
                };
                match journal.and_then(append) {
                    Ok(()) => unwritten.clear(),
                    Err(error) => _ = report.take().map(|report| report.send(error)),
                }
            }
            opened.filter(|_| unwritten.is_empty())
        });
        Self { entries, failures, writer }
    }

    /// Fails once, after the first write that has failed.
    pub fn append(&mut self, entries: Vec<JournalEntry>) -> Result<(), StoreError> {
        let _ = self.entries.send(entries);
        self.failures.try_recv().map_or(Ok(()), Err)
    }

    /// Waits for the writer, and leaves the game to be resumed. Returns whether all of it is on disk.
    pub fn keep(self) -> bool {
        self.close().is_some()
    }

    /// Removes the journal of a game whose replay is safely on disk.
    pub fn discard(self, store: &Store, name: &FileName) {
        // The lock is held until the file is gone, so that no other window picks it up.
        let _lock = self.close();
        store.existing(entry(name)).map(fs::remove_file);
    }

    fn close(self) -> Option<Opened> {
        drop(self.entries);
        self.writer.join().ok()?
    }
}

/// Closing alone would leave the lock with any process that was forked while the file was open.
impl Drop for Opened {
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

impl Opened {
    fn create(store: &Store, name: &FileName) -> Result<Self, StoreError> {
        let path = store.writable(entry(name))?;
        let file = File::create_new(&path).map_err(|error| StoreError::writing(&path, error))?;
        // Where there are no locks, a journal without one still saves the game.
        let _ = file.lock();
        Ok(Self { file, path, length: 0 })
    }

    /// `None` if another window has it, or has just removed it.
    fn claim(path: &Path) -> Option<Self> {
        let file = File::options().read(true).write(true).open(path).ok()?;
        (file::try_lock(&file) && path.exists()).then(|| Self {
            path: path.into(),
            file,
            length: 0,
        })
    }

    /// The player may delete the folder during a game. The open file still holds what was written.
    fn restore_if_removed(&mut self, store: &Store, name: &FileName) -> Result<(), StoreError> {
        if !self.path.exists() {
            let mut restored = Self::create(store, name)?;
            let copied =
                self.file.rewind().and_then(|()| io::copy(&mut self.file, &mut restored.file));
            copied.map_err(|error| StoreError::writing(&self.path, error))?;
            restored.length = self.length;
            *self = restored;
        }
        Ok(())
    }

    fn append(&mut self, text: &str) -> Result<(), StoreError> {
        let mut write = || {
            self.file.set_len(self.length)?;
            self.file.seek(SeekFrom::Start(self.length))?;
            self.file.write_all(text.as_bytes())?;
            self.file.sync_data()
        };
        write().map_err(|error| StoreError::writing(&self.path, error))?;
        self.length += text.len() as u64;
        Ok(())
    }

    /// `None` if no play was written before the crash.
    fn read(&mut self) -> Result<Option<Replay>, StoreError> {
        // Windows lets only the handle that holds the lock read the file.
        let bytes = file::read_bytes(&self.file, &self.path, MAX_BYTES)?;
        let whole_lines = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let replay = file::text(&bytes[..whole_lines])
            .and_then(parse)
            .map_err(|error| StoreError::content(&self.path, error))?;
        self.length = whole_lines as u64;
        // An empty one may be another window's, which is about to lock it.
        if replay.is_none() && !bytes.is_empty() {
            let _ = fs::remove_file(&self.path);
        }
        Ok(replay)
    }
}

impl Interrupted {
    /// Goes on writing the same journal.
    pub fn resume(self, store: &Store) -> (SavedGame, Journal) {
        let name = self.game.name.clone();
        (self.game, Journal::spawn(store.clone(), name, Some(self.journal), format!("{RESUMED}\n")))
    }
}

fn entry(name: &FileName) -> PathBuf {
    Path::new(FOLDER).join(format!("{name}.{EXTENSION}"))
}

impl Store {
    pub fn begin_journal(&self, game: &SavedGame) -> Journal {
        let start = Recorder::new(game.replay.setup().clone()).replay();
        let start = start.with_details(game.replay.details().clone()).to_string();
        Journal::spawn(self.clone(), game.name.clone(), None, start.replace('\n', "") + "\n")
    }

    /// The latest game that was cut short and that no other window has. A false start comes after
    /// any longer game. The rest become ordinary replays, so that offers do not pile up.
    pub fn interrupted_game(&self, problems: &mut Problems) -> Option<Interrupted> {
        let journals = self.files(FOLDER, EXTENSION, problems);
        let claim = |(name, path): (FileName, PathBuf)| {
            let mut journal = Opened::claim(&path)?;
            let replay = journal.read().map_err(|error| problems.push(keep_aside(&path, error)));
            Some(Interrupted {
                game: self.furthest(SavedGame { name, replay: replay.ok()?? }),
                journal,
            })
        };
        let mut games: Vec<_> = journals.into_iter().filter_map(claim).collect();
        // A crash in the middle of a save leaves the journal of a game that is over.
        let unfinished = (0..games.len()).filter(|&index| !is_over(&games[index].game.replay));
        let offer = unfinished.max_by_key(|&index| !games[index].game.is_false_start());
        let offer = offer.map(|index| games.remove(index));
        for Interrupted { game, journal } in games {
            match self.save_game(&game, problems) {
                Ok(_) => drop(fs::remove_file(&journal.path)),
                Err(error) => problems.push(error),
            }
        }
        offer
    }

    /// Removes the journal of a deleted game, unless a window is playing it.
    pub fn delete_journal(&self, name: &FileName) {
        if let Some(journal) = self.existing(entry(name)).and_then(|path| Opened::claim(&path)) {
            let _ = fs::remove_file(&journal.path);
        }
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

fn keep_aside(path: &Path, error: StoreError) -> StoreError {
    if error.is_damage() && fs::rename(path, path.with_extension("damaged")).is_ok() {
        error.so("It is kept, with the extension .damaged.")
    } else {
        error
    }
}

fn is_over(replay: &Replay) -> bool {
    let mut playback = replay.playback();
    while playback.step(|_| {}) {}
    playback.round().is_last_and_over()
}

fn parse(text: &str) -> Result<Option<Replay>, ParseError> {
    let Some((start, entries)) = text.split_once('\n') else { return Ok(None) };
    let start: Replay = start.parse()?;
    if entries.is_empty() {
        return Ok(None);
    }
    let entry = |(line, text)| ron::parse(text).map_err(|error| error.at_line(line));
    let (marks, entries): (Vec<_>, Vec<_>) =
        (2..).zip(entries.lines()).partition(|&(_, line)| line == RESUMED);
    let entries: Vec<JournalEntry> = entries.into_iter().map(entry).collect::<Result<_, _>>()?;
    let details = Details { resumed: !marks.is_empty(), ..start.details().clone() };
    start
        .with_details(details)
        .with_journal(entries)
        .map(Some)
        .map_err(|cause| ParseError::new(None, cause))
}
