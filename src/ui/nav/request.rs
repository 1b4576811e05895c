//! What screens ask of the app, and what they hear back.

use super::destination::Destination;
use crate::engine::{Frames, ModeFile, Position};
use crate::exchange::fumen::Pages;
use crate::practice::{Lesson, Target};
use crate::replay::{JournalEntry, Replay};
use crate::sound::Cue;
use crate::store::{FileName, PuzzleId, SavedGame, Settings};
use crate::text::Label;
use crate::ui::connection::{Entrance, Order};
use crate::ui::context::Context;

/// Something that a screen wants done.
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
    /// An answer for the screen on top.
    Tell(Answer),
    /// An answer for the screen below this one, which stays open.
    TellBelow(Answer),
    /// Closes every screen above the menu.
    Menu,
    /// Shows a toast, or with an empty text takes it away. It goes when the screen does.
    Say(String),
    /// Puts text on the clipboard.
    Copy(String),
    /// For what is not part of a game, whose cues the app finds itself.
    Sound(Cue),
    Store(Box<StoreRequest>),
    /// Opens a line to a server, which lasts as long as the screen on top.
    Connect(Box<Entrance>),
    Online(Box<Order>),
}

/// Work on the player's files.
pub enum StoreRequest {
    ChangeSettings(Box<Settings>),
    /// Starts the journal of a game that is about to be played.
    BeginJournal(SavedGame),
    /// Announces a game that is not kept, so that no earlier journal takes its entries.
    BeginWithoutJournal,
    Journal(Vec<JournalEntry>),
    /// Saves a game that has ended or been left, and ends its journal.
    SaveGame(SavedGame),
    /// Saves the game in play as the program ends, with what its journal still lacks, so that it can be resumed.
    SaveInterrupted(SavedGame, Vec<JournalEntry>),
    /// Closes the screen once all is saved. Keys typed meanwhile go to the one below.
    CloseWhenSaved,
    DeleteReplays(Vec<FileName>),
    /// Files the interrupted game as abandoned.
    GiveUpInterrupted,
    ExportReplay(FileName, ExportFormat),
    /// Saves the seconds before this time as a GIF.
    SaveClip(Replay, Frames),
    /// Imports the TETR.IO files whose paths were dropped, pasted or typed as this text.
    Import(String),
    /// Sets `Context::final_board`, without a wait.
    ReadFinalBoard(FileName),
    ForgetServer(Label),
    SaveMode(FileName, Box<ModeFile>),
    /// Sets the fields that the file gives in one of the player's modes.
    ChangeMode(FileName, Box<ModeFile>),
    DeleteMode(FileName),
    SavePosition(FileName, Position),
    DeletePosition(FileName),
    /// A try at a target of the drill, and whether it was a fault.
    DrillTry(Target, bool),
    /// A try at the opener or the perfect clears of this name, with its time if it succeeded.
    TrainingTry(String, Option<Frames>),
    /// A try at a puzzle, and whether it was right.
    PuzzleTry(PuzzleId, bool),
    LessonSolved(&'static Lesson),
}

/// A kind of file that a replay can be turned into.
#[derive(Clone, Copy)]
pub enum ExportFormat {
    Cast,
    Fumen,
}

impl StoreRequest {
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

    pub fn say(text: impl Into<String>) -> Self {
        Self::Say(text.into())
    }

    /// For what a stray key must not do. The first press shows `question`, and one more while that
    /// is on show goes ahead.
    pub fn on_second_press(
        question: String,
        context: &Context,
        go_ahead: impl FnOnce() -> Self,
    ) -> Self {
        if context.toast() == Some(&question) {
            Self::say("").and(go_ahead())
        } else {
            Self::Say(question)
        }
    }

    pub fn replace(destination: Destination) -> Self {
        Self::Replace(Box::new(destination))
    }

    /// Whether another screen will be on top afterwards.
    pub fn leaves_screen(&self) -> bool {
        match self {
            Self::Both(requests) => requests.iter().any(Self::leaves_screen),
            Self::Open(_) | Self::Replace(_) | Self::Close(_) | Self::Menu => true,
            _ => false,
        }
    }

    pub fn and(self, next: impl Into<Self>) -> Self {
        Self::Both(Box::new([self, next.into()]))
    }
}

impl From<StoreRequest> for Request {
    fn from(request: StoreRequest) -> Self {
        Self::Store(Box::new(request))
    }
}

impl From<Order> for Request {
    fn from(order: Order) -> Self {
        Self::Online(Box::new(order))
    }
}

impl From<Option<StoreRequest>> for Request {
    fn from(request: Option<StoreRequest>) -> Self {
        request.map_or(Self::Nothing, Self::from)
    }
}

/// What a screen hears from the screen above it, or from the app.
pub enum Answer {
    Nothing,
    /// The program is ending. Every screen hears this, and may still have something saved.
    Exit,
    Retry,
    Leave,
    /// From the list of saved positions.
    Position(Position),
    /// From the board editor, after each change. `None` is the position that it was opened with.
    Edited(Option<Position>, Pages),
    /// A file was written under this name.
    Saved(FileName),
    Deleted,
    /// The scores have been read, perhaps after the first picture.
    Scores,
    /// How a request went, for the player to read.
    Message(String),
    /// A time in the replay that the screen shows.
    Moment(Frames),
    /// The lesson that was open last.
    Lesson(usize),
}
