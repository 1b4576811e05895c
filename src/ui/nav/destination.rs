//! The screens by name, so that one can lead to another without knowing it.

use super::exercise::Exercise;
use super::sides::Sides;
use crate::analysis::{Habit, Pace, Puzzle, RoundResult, Stats};
use crate::bot::{self, tbp::Launch};
use crate::engine::{Frames, Mode, Position, Round};
use crate::exchange::fumen::Pages;
use crate::live::Speed;
use crate::practice::{Lesson, Opener, Start};
use crate::replay::{Difficulty, Origin, Replay};
use crate::store::{FileName, PuzzleId, SavedGame, Side};
use crate::ui::connection::Entrance;
use crate::ui::input::Hint;
use crate::ui::widgets::stage::Arrangement;

/// A screen to open, with what it starts from.
pub enum Destination {
    Menu,
    Play(NewGame),
    /// Plays on from a moment of a replay.
    TakeOver(Replay, Frames),
    /// Plays on from the end of a game that was left.
    Resume(FileName),
    Pause(PausedGame),
    GameOver(Box<Finished>),
    HighScores,
    Replays,
    /// Opens on this mode, if it has been played.
    Statistics(Mode),
    /// With a side, those of one of two people at the keyboard.
    Settings(Option<Side>),
    Bindings(Option<Side>),
    /// Makes a mode from this one.
    CustomGame(Mode),
    /// Changes one of the player's own modes.
    EditMode(Mode),
    Help(HelpTopic),
    Viewer(Replay),
    SavedReplay(FileName),
    /// Opens on the first mistake from this moment on.
    Review(Replay, Frames),
    SavedReview(FileName),
    /// The rounds and figures of a match, from one seat's side.
    MatchReport(Replay, usize),
    Coach,
    /// Today's set, or one about a habit.
    Puzzles(Option<Habit>),
    /// One moment of a review. Only the player's own saved games have ids, and come again.
    Puzzle(Box<Puzzle>, Option<PuzzleId>),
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
    Openers,
    Opener(Opener),
    PerfectClears,
    PerfectClear(Start),
    /// Choosing a server, and choosing who may join one's own.
    Join,
    Host,
    Online(Entrance),
    /// The high scores of the server that the player is on.
    ServerRecords,
}

/// What the help is asked about.
#[derive(Clone)]
pub struct HelpTopic {
    /// The keys of the screen that asks.
    pub hints: Vec<Hint>,
    /// If a piece is played on that screen: the rules that it is played under.
    pub mode: Option<Mode>,
    /// Whether two people share the keyboard.
    pub is_for_two: bool,
    /// If the menu asks: its own keys. `hints` are then those of a game.
    pub menu_hints: Vec<Hint>,
}

impl HelpTopic {
    pub fn of_page(hints: Vec<Hint>) -> Self {
        Self { hints, mode: None, is_for_two: false, menu_hints: Vec::new() }
    }

    pub fn of_game(mode: &Mode, hints: Vec<Hint>) -> Self {
        Self { mode: Some(mode.clone()), ..Self::of_page(hints) }
    }
}

/// What the pause menu knows of the game below it.
pub struct PausedGame {
    pub mode: Mode,
    pub help: HelpTopic,
    pub arrangement: Arrangement,
    /// Whether each way of giving it up takes a second press.
    pub confirms_retry: bool,
    pub confirms_quit: bool,
}

/// Who plays the other well of a match.
#[derive(Clone, Debug)]
pub enum Opponent {
    Bot(Difficulty),
    /// A second person at this keyboard.
    Human,
    /// Only the command line can name one.
    Program(Launch),
}

/// All that is chosen before a game begins.
#[derive(Clone)]
pub struct NewGame {
    pub mode: Mode,
    /// Whether the rotation setting still applies to `mode`.
    pub follows_setting: bool,
    pub level: Option<u32>,
    pub seed: Option<u64>,
    pub opponent: Option<Opponent>,
    pub sides: Sides,
    pub exercise: Exercise,
    /// Whether `mode` has an exercise in its rules already, as that of a resumed one has.
    pub is_practice: bool,
    /// The rounds that win a match, in place of the mode's own.
    pub wins: Option<u8>,
    pub pages: Pages,
    /// In place of the open page, or of the mode's own start.
    pub position: Option<Position>,
    /// Whether it gets a journal and a replay.
    pub is_kept: bool,
}

impl NewGame {
    pub fn of(mode: Mode) -> Self {
        Self {
            mode,
            follows_setting: true,
            level: None,
            seed: None,
            opponent: None,
            sides: Sides::DUEL,
            exercise: Exercise::default(),
            is_practice: false,
            wins: None,
            pages: Pages::default(),
            position: None,
            is_kept: true,
        }
    }

    /// In a match for which no opponent has been chosen, it is the weakest.
    pub fn bot(&self) -> Option<Difficulty> {
        match self.opponent {
            Some(Opponent::Bot(difficulty)) => Some(difficulty),
            Some(_) => None,
            None => self.mode.rules().versus.as_ref().map(|_| bot::ladder()[0].difficulty()),
        }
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
    /// As it ended.
    pub round: Round,
    /// By seat.
    pub stats: Vec<Stats>,
    /// For a match: by round, and then by seat.
    pub rounds: Vec<Vec<RoundResult>>,
    pub pace: Pace,
    /// The personal best that it was played against.
    pub best: Option<Pace>,
    pub retry: Retry,
    /// Why the opponent gave the match away, if it did.
    pub forfeit: Option<String>,
}

impl Finished {
    /// The seat whose result it is. A replay's outcome is that of its first.
    pub const OWN_SEAT: usize = 0;

    /// Whether two people played it at this keyboard.
    pub fn is_shared(&self) -> bool {
        self.saved.replay.details().origin == Origin::SharedKeyboard
    }

    /// Whether those two played each other.
    pub fn is_duel(&self) -> bool {
        self.is_shared() && self.round.games().len() == 2
    }

    pub fn is_won_match(&self) -> bool {
        self.round.games().len() > 1 && self.round.winner() == Some(Self::OWN_SEAT)
    }
}
