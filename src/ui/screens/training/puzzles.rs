//! The player's own mistakes, served again one after another and judged at once.

use std::collections::VecDeque;

use crossterm::event::KeyCode;
use ratatui::Frame;

use super::well::{self, APPLAUSE, Command, Scene, TrainingWell};
use crate::analysis::{Judgement, Puzzle};
use crate::engine::{Frames, Piece};
use crate::live::LiveGame;
use crate::practice::practice_like;
use crate::store::{Action, PuzzleId};
use crate::ui::context::Context;
use crate::ui::format::counted;
use crate::ui::input::{Hint, KeyMap, UserInput};
use crate::ui::job::{self, Job};
use crate::ui::look::Look;
use crate::ui::nav::request::{Request, StoreRequest};
use crate::ui::nav::screen::{Needs, Screen};
use crate::ui::widgets::well::numbered;
use crate::ui::widgets::{Page, Prose};

/// A set of puzzles. One that is missed comes once more at its end.
pub struct PuzzleSet {
    current: Option<Solving>,
    waiting: VecDeque<Task>,
    /// The puzzles that have been answered, and those that were right at the first try.
    answered: u32,
    right: u32,
    /// Whether it is a review's retry, which goes back there once it is solved.
    is_retry: bool,
}

/// A puzzle in its set.
#[derive(Clone)]
struct Task {
    puzzle: Puzzle,
    id: Option<PuzzleId>,
    is_repeat: bool,
}

/// The puzzle in hand.
struct Solving {
    task: Task,
    well: TrainingWell,
    state: State,
    has_held: bool,
    /// Whether its first try has been counted.
    is_counted: bool,
    latest_miss: Option<Box<Judgement>>,
    solution: Vec<Piece>,
    thinking: Option<Job<Vec<Piece>>>,
}

/// How far the try in hand has come.
enum State {
    Playing,
    Checking(Job<Result<(), Box<Judgement>>>),
    Right { at: Frames },
}

/// A well like that of the puzzle's game, with its garbage waiting. `None` for rules that Practice
/// cannot have.
fn well_for(puzzle: &Puzzle, context: &Context) -> Option<TrainingWell> {
    let mut well = TrainingWell::new(practice_like(puzzle.mode(), "Puzzle").ok()?, context);
    well.begin_try(puzzle.game().position_in_sight());
    let incoming = puzzle.game().incoming_garbage(Frames::ZERO);
    well.live.take_garbage(0, incoming.try_into().unwrap_or(u8::MAX));
    Some(well)
}

impl Solving {
    fn try_again(&mut self) {
        self.well.begin_try(self.task.puzzle.game().position_in_sight());
        self.has_held = false;
        self.state = State::Playing;
    }

    fn words(&self, look: &Look) -> Prose<'static> {
        let game = self.task.puzzle.game();
        let incoming = game.incoming_garbage(Frames::ZERO);
        let chain = game.chains().back_to_back();
        let or_hold = if game.rules().hold { ", or the hold's" } else { "" };
        let task = format!("Find a good place for this piece{or_hold}.");
        let mut words = Prose::new().paragraph(task, look.text);
        if incoming > 0 {
            let rows = counted(incoming, "row");
            words = words.gap().paragraph(format!("Garbage is coming: {rows}."), look.bad);
        }
        if chain > 0 && game.rules().rewards_chains() {
            words = words.gap().paragraph(format!("Back-to-back ×{chain}"), look.accent);
        }
        if let Some(reason) = self.latest_miss.as_ref().and_then(|miss| miss.reason)
            && !matches!(self.state, State::Right { .. })
        {
            words = words.gap().paragraph(format!("Not that: it {reason}."), look.bad);
        }
        let advice = match (self.solution.first(), self.well.game().piece()) {
            _ if !matches!(self.state, State::Playing) => "",
            (Some(first), Some(piece)) if first.kind() != piece.kind() => {
                "Hold, and put that piece on the cells marked 1."
            }
            (Some(_), _) => "Put it on the cells marked 1. The others follow.",
            (None, _) => "",
        };
        words.gap().paragraph(advice, look.strong)
    }
}

impl PuzzleSet {
    pub fn new(set: Vec<(Puzzle, Option<PuzzleId>)>, context: &Context) -> Self {
        let waiting = set.into_iter().map(|(puzzle, id)| Task { puzzle, id, is_repeat: false });
        let mut set = Self {
            current: None,
            waiting: waiting.collect(),
            answered: 0,
            right: 0,
            is_retry: false,
        };
        set.serve_next(context);
        set
    }

    pub fn of_one(puzzle: Puzzle, id: Option<PuzzleId>, context: &Context) -> Self {
        Self { is_retry: true, ..Self::new(vec![(puzzle, id)], context) }
    }

    fn keys(&self, context: &Context) -> KeyMap<Command> {
        let bindings = &context.settings.keys;
        if self.current.is_none() {
            return KeyMap::new()
                .key(KeyCode::Esc, "back", Command::Back)
                .unlisted(KeyCode::Enter, Command::Back);
        }
        KeyMap::new()
            .action(bindings, Action::Hint, "show me", Command::Hint)
            .described("Show the bot's line, which counts as a miss")
            .action(bindings, Action::Undo, "undo", Command::Undo)
            .action(bindings, Action::Retry, "skip", Command::Deal)
            .only_if(!self.is_retry)
            .then(well::keys(context))
    }

    fn serve_next(&mut self, context: &Context) {
        self.current = None;
        while self.current.is_none()
            && let Some(task) = self.waiting.pop_front()
        {
            self.current = well_for(&task.puzzle, context).map(|well| Solving {
                task,
                well,
                state: State::Playing,
                has_held: false,
                is_counted: false,
                latest_miss: None,
                solution: Vec::new(),
                thinking: None,
            });
        }
    }

    /// Only the first try at a puzzle counts.
    fn count(&mut self, is_right: bool) -> Option<StoreRequest> {
        let current = self.current.as_mut()?;
        if std::mem::replace(&mut current.is_counted, true) || current.task.is_repeat {
            return None;
        }
        self.answered += 1;
        self.right += u32::from(is_right);
        if !is_right && !self.is_retry {
            self.waiting.push_back(Task { is_repeat: true, ..current.task.clone() });
        }
        Some(StoreRequest::PuzzleTry(current.task.id.clone()?, is_right))
    }

    fn draw_end(&self, frame: &mut Frame, context: &Context) {
        let page = Page::new("Puzzles", self.hints(context), context);
        if self.answered > 0 {
            let heading = format!("{} of {} right at the first try", self.right, self.answered);
            let next = "Those that you missed come back tomorrow, and the others later.";
            page.draw_message(frame, &heading, next);
        } else if context.puzzles.is_empty() {
            let why = "They are the mistakes of your own games. Play or import some first.";
            page.draw_message(frame, "No puzzles yet", why);
        } else {
            page.draw_message(frame, "No puzzles for now", "Play on, or come back tomorrow.");
        }
    }
}

impl Screen for PuzzleSet {
    fn hints(&self, context: &Context) -> Vec<Hint> {
        self.keys(context).hints()
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let command = self.keys(context).command(input);
        let hints = self.hints(context);
        match (command, &mut self.current) {
            (Some(Command::Back), _) => return Request::back(),
            (Some(Command::Help), Some(current)) => return current.well.help(hints),
            (Some(_), Some(current)) if !matches!(current.state, State::Playing) => {}
            (Some(Command::Undo), Some(current)) => current.try_again(),
            (Some(Command::Deal), _) => self.serve_next(context),
            (Some(Command::Hint), Some(current)) => {
                let puzzle = current.task.puzzle.clone();
                current.thinking = Some(Job::spawn(move || puzzle.solution()));
                current.try_again();
                return self.count(false).into();
            }
            _ => {}
        }
        Request::Nothing
    }

    fn live(&self) -> Option<&LiveGame> {
        Some(&self.current.as_ref()?.well.live)
    }

    fn live_mut(&mut self) -> Option<&mut LiveGame> {
        Some(&mut self.current.as_mut()?.well.live)
    }

    fn after_frame(&mut self) -> Option<StoreRequest> {
        let current = self.current.as_mut().filter(|it| matches!(it.state, State::Playing))?;
        let (locks, has_held) = current.well.follow_frame();
        current.has_held |= has_held;
        let answer = *locks.first()?;
        let puzzle = current.task.puzzle.clone();
        let has_held = current.has_held;
        current.state = State::Checking(Job::spawn(move || puzzle.check(answer, has_held)));
        None
    }

    fn tick(&mut self, context: &Context) -> Request {
        let Some(current) = &mut self.current else { return Request::Nothing };
        if let Some(solution) = current.thinking.as_ref().and_then(Job::take) {
            current.solution = solution;
            current.thinking = None;
        }
        let now = current.well.live.elapsed();
        match &current.state {
            State::Checking(job) => match job.take() {
                Some(Ok(())) => {
                    current.state = State::Right { at: now };
                    return self.count(true).into();
                }
                Some(Err(miss)) => {
                    current.latest_miss = Some(miss);
                    current.try_again();
                    return self.count(false).into();
                }
                None => {}
            },
            State::Right { at } if now >= *at + APPLAUSE && self.is_retry => {
                return Request::back();
            }
            State::Right { at } if now >= *at + APPLAUSE => {
                self.serve_next(context);
                return Request::Nothing;
            }
            State::Right { .. } | State::Playing => {}
        }
        current.well.tick(context)
    }

    fn needs(&self, context: &Context) -> Needs {
        let Some(current) = &self.current else { return Needs::PAGE };
        let is_waiting = !matches!(current.state, State::Playing) || current.thinking.is_some();
        Needs { wake_at: is_waiting.then(|| context.now + job::POLL_EVERY), ..Needs::PLAY }
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let Some(current) = &self.current else { return self.draw_end(frame, context) };
        let is_playing = matches!(current.state, State::Playing);
        let solution = current.solution.iter().copied().filter(|_| is_playing);
        let mut figures = Vec::new();
        if !self.is_retry {
            figures.push(("TO GO", (self.waiting.len() + 1).to_string()));
            figures.push(("RIGHT", format!("{}/{}", self.right, self.answered)));
        }
        let scene = Scene {
            plan: &numbered(current.well.game().board(), solution),
            target: None,
            banner: matches!(current.state, State::Right { .. }).then_some("RIGHT!"),
            previews: None,
            figures,
            words: current.words(&context.look),
        };
        current.well.draw(frame, scene, self.hints(context), context);
    }
}
