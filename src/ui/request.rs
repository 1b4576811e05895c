//! What screens ask of the app, and what they hear back.

use std::sync::Arc;

use crate::analysis::{Stats, Trail};
use crate::engine::{Frames, Game, Mode, ModeFile, Position};
use crate::fumen::Page;
use crate::practice::{Lesson, Target};
use crate::replay::{JournalEntry, Replay, Strength};
use crate::store::{FileName, SavedGame, Settings};

use super::clock::Speed;

#[must_use]
pub enum Request {
    Nothing,
    /// One after the other.
    Both(Box<[Request; 2]>),
    Open(Box<Destination>),
    /// Closes this screen and opens another in its place.
    Replace(Box<Destination>),
    /// Closes this screen, with an answer for the one below.
    Close(Answer),
    /// Closes every screen above the menu.
    Menu,
    /// Puts text on the clipboard.
    Copy(String),
    Errand(Box<Errand>),
}

/// Work on the player's files.
pub enum Errand {
    ChangeSettings(Box<Settings>),
    Journal(Vec<JournalEntry>),
    /// Saves a game that has ended or been left, and ends its journal.
    SaveGame(SavedGame),
    DeleteReplays(Vec<FileName>),
    /// Files the interrupted game as abandoned.
    GiveUpInterrupted,
    SaveMode(FileName, Box<ModeFile>),
    SavePosition(FileName, Position),
    /// A try at a target of the drill, and whether it was a fault.
    DrillTry(Target, bool),
    LessonSolved(&'static Lesson),
}

impl Errand {
    pub fn change_settings(settings: Settings) -> Self {
        Self::ChangeSettings(Box::new(settings))
    }
}

impl Request {
    pub fn back() -> Self {
        Self::Close(Answer::Nothing)
    }

    pub fn open(destination: Destination) -> Self {
        Self::Open(Box::new(destination))
    }

    pub fn replace(destination: Destination) -> Self {
        Self::Replace(Box::new(destination))
    }

    pub fn and(self, next: impl Into<Self>) -> Self {
        Self::Both(Box::new([self, next.into()]))
    }
}

impl From<Errand> for Request {
    fn from(errand: Errand) -> Self {
        Self::Errand(Box::new(errand))
    }
}

pub enum Answer {
    Nothing,
    Retry,
    Leave,
    /// From the board editor, or the list of saved positions.
    Position(Position, Pages),
    /// A file was written under this name.
    Saved(FileName),
    /// The lesson that was open last.
    Lesson(usize),
}

/// A screen to open, with what it starts from.
pub enum Destination {
    Menu,
    Play(NewGame),
    /// Plays on from a moment of a replay.
    TakeOver(Replay, Frames),
    Resume,
    Pause(Mode),
    GameOver(Box<Finished>),
    HighScores,
    Replays,
    Statistics,
    Settings,
    Bindings,
    CustomGame(Mode),
    /// The keys of a game under these rules.
    Help(Mode),
    /// The keys of the screen below.
    Keys(&'static str, &'static [(&'static str, &'static str)]),
    Viewer(Replay),
    SavedReplay(FileName),
    Review(Replay),
    SavedReview(FileName),
    ChooseWatch(Mode),
    Watch(Mode, Speed),
    Editor(Mode, Position, Pages),
    Positions(Mode),
    /// Shows a position as a fumen. The number is the width of its well.
    Share(Position, u8),
    Lessons,
    Lesson(usize),
    Solution(&'static Lesson),
    Drill,
}

#[derive(Clone)]
pub struct NewGame {
    pub mode: Mode,
    /// Whether the rotation setting still applies to `mode`.
    pub follows_setting: bool,
    pub level: Option<u32>,
    pub seed: Option<u64>,
    pub opponent: Option<Strength>,
    pub pages: Pages,
}

impl NewGame {
    pub fn of(mode: Mode) -> Self {
        Self {
            mode,
            follows_setting: true,
            level: None,
            seed: None,
            opponent: None,
            pages: Pages::default(),
        }
    }
}

/// The pages of a fumen, if there is one, and which is open.
#[derive(Clone, Default)]
pub struct Pages {
    pages: Arc<[Page]>,
    index: usize,
}

impl Pages {
    pub fn new(pages: Vec<Page>) -> Self {
        Self { pages: pages.into(), index: 0 }
    }

    pub fn current(&self) -> Option<&Page> {
        self.pages.get(self.index)
    }

    /// Returns the page turned to, if there is one.
    pub fn turn(&mut self, by: isize) -> Option<&Page> {
        self.index = self.index.checked_add_signed(by).filter(|&index| index < self.pages.len())?;
        self.current()
    }

    pub fn title(&self) -> String {
        format!("Page {} of {}", self.index + 1, self.pages.len())
    }
}

/// How to play a game again from its start.
#[derive(Clone)]
pub enum Retry {
    Play(NewGame),
    TakeOver(Replay, Frames),
}

impl From<Retry> for Destination {
    fn from(retry: Retry) -> Self {
        match retry {
            Retry::Play(game) => Self::Play(game),
            Retry::TakeOver(replay, at) => Self::TakeOver(replay, at),
        }
    }
}

/// A game that has ended.
pub struct Finished {
    pub saved: SavedGame,
    pub game: Game,
    pub wins: [u8; 2],
    pub stats: Stats,
    pub trail: Trail,
    /// The personal best that it was played against.
    pub best: Option<Trail>,
    pub retry: Retry,
}
