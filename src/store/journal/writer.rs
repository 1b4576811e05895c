//! A journal as a file: making it, adding to it on a thread of its own, and claiming it after a crash.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use serde::Serialize;

use crate::engine::Setup;
use crate::replay::{Details, Recorder};
use crate::store::{FileName, Problems, Store, StoreError, file};
use crate::text::{ParseError, ron};

const FOLDER: &str = "journals";
const MAX_BYTES: usize = 64 << 20;
/// Each time a journal has grown by this many bytes, a visitor's quota is checked again.
const QUOTA_STEP: u64 = 256 << 10;

/// The writing end of a journal. The file is written on a thread of its own, and made only when
/// play begins.
#[derive(Debug)]
pub struct Journal {
    lines: Sender<String>,
    failures: Receiver<StoreError>,
    thread: JoinHandle<Writer>,
}

/// What a journal's thread works with.
#[derive(Debug)]
struct Writer {
    store: Store,
    /// The journal's place within the store.
    entry: PathBuf,
    /// `None` until the file has been made.
    opened: Option<Opened>,
    /// What could not be written is tried again with the next lines.
    unwritten: String,
}

/// A journal whose lock this process holds.
#[derive(Debug)]
pub(super) struct Opened {
    path: PathBuf,
    file: File,
    /// Where the whole lines end. What lies beyond is the remains of a write that was cut short.
    length: u64,
}

impl Journal {
    /// A new journal, which begins with `heading`.
    pub(super) fn begin(store: &Store, name: &FileName, extension: &str, heading: String) -> Self {
        let entry = entry(name, extension);
        Self::spawn(Writer { store: store.clone(), entry, opened: None, unwritten: heading })
    }

    /// A journal that is there already. `mark` goes before the next entries.
    pub(super) fn continuing(store: &Store, opened: Opened, mark: String) -> Self {
        let entry = Path::new(FOLDER).join(opened.path.file_name().unwrap_or_default());
        Self::spawn(Writer { store: store.clone(), entry, opened: Some(opened), unwritten: mark })
    }

    fn spawn(mut writer: Writer) -> Self {
        let (lines, inbox) = mpsc::channel::<String>();
        let (report, failures) = mpsc::channel();
        let thread = thread::spawn(move || {
            let mut report = Some(report);
            while let Ok(first) = inbox.recv() {
                writer.unwritten.push_str(&first);
                writer.unwritten.extend(inbox.try_iter());
                if let Err(error) = writer.write()
                    && let Some(report) = report.take()
                {
                    let _ = report.send(error);
                }
            }
            writer
        });
        Self { lines, failures, thread }
    }

    /// Fails once, after the first write that has failed.
    pub fn append(&mut self, entries: Vec<impl Serialize>) -> Result<(), StoreError> {
        let lines = entries.iter().map(|entry| ron::write_line(entry) + "\n");
        let _ = self.lines.send(lines.collect());
        self.failures.try_recv().map_or(Ok(()), Err)
    }

    /// Waits for the writer, and leaves the file for the next start. Returns whether all of it is
    /// on disk.
    pub fn keep(self) -> bool {
        self.close().is_some_and(|writer| writer.opened.is_some() && writer.unwritten.is_empty())
    }

    /// Removes the journal of a game whose replay is safely on disk.
    pub fn discard(self) {
        // The lock is held until the file is gone, so that no other window picks it up.
        if let Some(opened) = self.close().and_then(|writer| writer.opened) {
            opened.remove();
        }
    }

    fn close(self) -> Option<Writer> {
        drop(self.lines);
        self.thread.join().ok()
    }
}

impl Writer {
    fn write(&mut self) -> Result<(), StoreError> {
        let opened = match &mut self.opened {
            Some(opened) => opened,
            absent => absent.insert(Opened::create(&self.store, &self.entry)?),
        };
        opened.restore_if_removed(&self.store, &self.entry)?;
        let new_length = opened.length + self.unwritten.len() as u64;
        if new_length / QUOTA_STEP > opened.length / QUOTA_STEP {
            self.store.writable(&self.entry)?;
        }
        opened.append(&self.unwritten)?;
        self.unwritten.clear();
        Ok(())
    }
}

/// Closing alone would leave the lock with any process that was forked while the file was open.
impl Drop for Opened {
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

impl Opened {
    /// The journals with this extension that no other window is writing, by name.
    pub(super) fn unclaimed(
        store: &Store,
        extension: &str,
        problems: &mut Problems,
    ) -> Vec<(FileName, Self)> {
        let files = store.files(FOLDER, extension, problems).into_iter();
        files.filter_map(|(name, path)| Some((name, Self::claim(&path)?))).collect()
    }

    /// The journal of this name, unless another window is writing it.
    pub(super) fn named(store: &Store, name: &FileName, extension: &str) -> Option<Self> {
        Self::claim(&store.existing(entry(name, extension))?)
    }

    /// Gives the whole lines to `parse`, which answers `None` if they hold no play. Such a journal
    /// is removed, and a damaged one is set aside.
    pub(super) fn read<T>(
        &mut self,
        parse: impl FnOnce(&str) -> Result<Option<T>, ParseError>,
        problems: &mut Problems,
    ) -> Option<T> {
        self.try_to_read(parse).unwrap_or_else(|error| {
            problems.push(keep_aside(&self.path, error));
            None
        })
    }

    fn try_to_read<T>(
        &mut self,
        parse: impl FnOnce(&str) -> Result<Option<T>, ParseError>,
    ) -> Result<Option<T>, StoreError> {
        // Windows lets only the handle that holds the lock read the file.
        let bytes = file::read_bytes(&self.file, &self.path, MAX_BYTES)?;
        let whole_lines = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        let contents = file::text(&bytes[..whole_lines])
            .and_then(parse)
            .map_err(|error| StoreError::content(&self.path, error))?;
        self.length = whole_lines as u64;
        // An empty one may be another window's, which is about to lock it.
        if contents.is_none() && !bytes.is_empty() {
            self.remove();
        }
        Ok(contents)
    }

    fn create(store: &Store, entry: &Path) -> Result<Self, StoreError> {
        let path = store.writable(entry)?;
        let file = File::create_new(&path).map_err(|error| StoreError::writing(&path, error))?;
        // Where there are no locks, a journal without one still saves the game.
        let _ = file.lock();
        Ok(Self { file, path, length: 0 })
    }

    /// `None` if another window has it, or has just removed it.
    fn claim(path: &Path) -> Option<Self> {
        let file = File::options().read(true).write(true).open(path).ok()?;
        let is_ours = file::try_lock(&file) && path.exists();
        is_ours.then(|| Self { path: path.into(), file, length: 0 })
    }

    /// The player may delete the folder during a game. The open file still holds what was written.
    fn restore_if_removed(&mut self, store: &Store, entry: &Path) -> Result<(), StoreError> {
        if !self.path.exists() {
            let mut restored = Self::create(store, entry)?;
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

    pub(super) fn remove(&self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// A game's replay before its first frame, on one line.
pub(super) fn start_line(setup: &Setup, details: &Details) -> String {
    let start = Recorder::new(setup.clone()).replay().with_details(details.clone());
    start.to_string().replace('\n', "")
}

fn entry(name: &FileName, extension: &str) -> PathBuf {
    Path::new(FOLDER).join(format!("{name}.{extension}"))
}

fn keep_aside(path: &Path, error: StoreError) -> StoreError {
    if error.is_damage() && fs::rename(path, path.with_extension("damaged")).is_ok() {
        error.so("It is kept, with the extension .damaged.")
    } else {
        error
    }
}
