//! Perfect-clear problems, one after another. The solver follows every piece.

use crossterm::event::KeyCode;
use ratatui::Frame;

use super::record;
use super::well::{self, APPLAUSE, Command, Scene, TrainingWell};
use crate::bot::Fall;
use crate::engine::{Frames, Piece, Position, Random};
use crate::live::LiveGame;
use crate::practice::{Problem, Solution, Solver, Start};
use crate::store::Action;
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::input::{Hint, KeyMap, UserInput};
use crate::ui::job::{self, Job};
use crate::ui::nav::request::{Request, StoreRequest};
use crate::ui::nav::screen::{Needs, Screen};
use crate::ui::widgets::hints::key_name;
use crate::ui::widgets::well::numbered;
use crate::ui::widgets::{Page, Prose};

const TITLE: &str = "Perfect clear";
/// A search of this many positions takes about a second.
const MAX_POSITIONS: usize = 1_000_000;

fn keys(context: &Context) -> KeyMap<Command> {
    let bindings = &context.settings.keys;
    KeyMap::new()
        .action(bindings, Action::Undo, "undo", Command::Undo)
        .action(bindings, Action::Hint, "solution", Command::Hint)
        .described("Show where the pieces go")
        .action(bindings, Action::Retry, "new problem", Command::Deal)
        .then(well::keys(context))
}

/// The trainer for perfect clears from one kind of start.
pub struct PerfectClearScreen {
    well: TrainingWell,
    start: Start,
    state: State,
    /// What was left to do at the start of each piece. The last is the piece in play.
    history: Vec<Problem>,
    shows_solution: bool,
    /// A problem counts once: as a failure at the first dead end or look at the solution.
    is_counted: bool,
}

/// How far the solver has come with the problem in hand.
enum State {
    Dealing(Job<Option<Problem>>),
    NoProblem,
    Checking(Job<Solution>),
    Checked(Solution),
    Solved { at: Frames, time: Frames },
}

impl PerfectClearScreen {
    pub fn new(start: Start, context: &Context) -> Self {
        let mut screen = Self {
            well: TrainingWell::new(well::mode("All clear", context), context),
            start,
            state: State::NoProblem,
            history: Vec::new(),
            shows_solution: false,
            is_counted: false,
        };
        screen.deal();
        screen
    }

    fn deal(&mut self) {
        let start = self.start.clone();
        let mode = self.well.live.mode().clone();
        let fall = Fall::by_hand(self.well.game().handling());
        let deal = move || start.deal(mode.rules(), fall, &mut Random::new(rand::random()));
        self.state = State::Dealing(Job::spawn(deal));
    }

    fn begin(&mut self, problem: Problem) {
        self.well.begin_try(problem.position.clone());
        self.history = vec![problem];
        self.shows_solution = false;
        self.is_counted = false;
        self.check();
    }

    fn height(&self) -> u8 {
        self.history.last().map_or(0, |problem| problem.height)
    }

    fn check(&mut self) {
        let game = self.well.game().clone();
        let height = self.height();
        let solver = Solver::new(game.rules()).giving_up_after(MAX_POSITIONS);
        self.state = State::Checking(Job::spawn(move || solver.solve_game(&game, height)));
    }

    fn is_in_play(&self) -> bool {
        matches!(self.state, State::Checking(_) | State::Checked(_))
    }

    /// Takes back a hold if there has been one, and otherwise a piece.
    fn undo(&mut self) {
        if self.history.len() > 1 && self.well.game().can_hold() {
            self.history.pop();
        }
        if let Some(problem) = self.history.last() {
            self.well.live.set_position(0, problem.position.clone());
            self.check();
        }
    }

    fn count(&mut self, time: Option<Frames>) -> Option<StoreRequest> {
        let is_first = !std::mem::replace(&mut self.is_counted, true);
        is_first.then(|| StoreRequest::TrainingTry(self.start.name().into(), time))
    }

    /// The problem's pieces that have yet to come into play.
    fn to_come(&self) -> Position {
        let game = self.well.game();
        let position = game.position();
        let filled = game.board().stack().rows().iter().flatten().flatten().count();
        let cells = usize::from(self.height()) * usize::from(game.board().width());
        let count = (cells.saturating_sub(filled) / 4).saturating_sub(game.hold().iter().len());
        Position { queue: position.queue.iter().skip(1).take(count).copied().collect(), ..position }
    }

    fn solution(&self) -> Vec<Piece> {
        match &self.state {
            State::Checked(Ok(Some(steps))) if self.shows_solution => {
                steps.iter().map(|step| step.piece(self.well.game().rules().system())).collect()
            }
            _ => Vec::new(),
        }
    }

    fn words(&self, context: &Context) -> Prose<'static> {
        let look = &context.look;
        let undo = context.settings.keys.keys(Action::Undo).first();
        let undo = undo.map(|key| key_name(key.code(), look)).unwrap_or_default();
        let (status, style) = match self.state {
            State::Solved { time, .. } => {
                (format!("Cleared in {}.", format::clock(time)), look.good)
            }
            State::Checked(Ok(None)) => {
                (format!("No longer possible. Press {undo} to undo."), look.bad)
            }
            State::Checked(Ok(Some(_))) => ("It can be done.".into(), look.good),
            _ => ("Thinking…".into(), look.faint),
        };
        let mut words = Prose::new().paragraph(TITLE, look.accent);
        if self.is_in_play() {
            let rows = format::counted(self.height(), "row");
            words = words
                .paragraph(
                    format!("Fill {rows} exactly, so that the well is left empty."),
                    look.text,
                )
                .gap();
            let queue: Vec<_> =
                self.to_come().queue.iter().map(|kind| kind.letter().to_string()).collect();
            if !queue.is_empty() {
                words = words
                    .paragraph("Still to come", look.faint)
                    .paragraph(queue.join(" "), look.strong)
                    .gap();
            }
        }
        let in_play = self.well.game().piece().map(Piece::kind);
        let advice = match self.solution().first() {
            None => "",
            Some(first) if Some(first.kind()) == in_play => "Follow the numbers.",
            Some(_) => "Hold this piece, then follow the numbers.",
        };
        words.paragraph(status, style).paragraph(advice, look.strong)
    }

    /// From a dead end the solution is shown one step back.
    fn show_solution(&mut self) -> Request {
        let is_dead_end = matches!(self.state, State::Checked(Ok(None)));
        self.shows_solution = is_dead_end || !self.shows_solution;
        if is_dead_end {
            self.undo();
        }
        self.count(None).into()
    }
}

impl Screen for PerfectClearScreen {
    fn hints(&self, context: &Context) -> Vec<Hint> {
        keys(context).hints()
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        match keys(context).command(input) {
            Some(Command::Help) => return self.well.help(self.hints(context)),
            Some(Command::Back) => return Request::back(),
            _ if !self.is_in_play() => {}
            Some(Command::Deal) => self.deal(),
            Some(Command::Undo) => self.undo(),
            Some(Command::Hint) => return self.show_solution(),
            None => {}
        }
        Request::Nothing
    }

    fn live(&self) -> Option<&LiveGame> {
        Some(&self.well.live)
    }

    fn live_mut(&mut self) -> Option<&mut LiveGame> {
        Some(&mut self.well.live)
    }

    fn after_frame(&mut self) -> Option<StoreRequest> {
        let now = self.well.live.elapsed();
        if matches!(self.state, State::Solved { at, .. } if now >= at + APPLAUSE) {
            self.deal();
        }
        let (locks, has_held) = self.well.follow_frame();
        if !self.is_in_play() || (locks.is_empty() && !has_held) {
            return None;
        }
        if locks.iter().any(|lock| lock.clear.perfect) {
            self.state = State::Solved { at: now, time: self.well.time() };
            return self.count(Some(self.well.time()));
        }
        if !locks.is_empty() {
            let cleared = locks.iter().map(|lock| lock.clear.lines).sum();
            let height = self.height().saturating_sub(cleared);
            self.history.push(Problem { position: self.well.game().position(), height });
        }
        self.check();
        None
    }

    fn tick(&mut self, context: &Context) -> Request {
        match &self.state {
            State::Dealing(job) => match job.take() {
                Some(Some(problem)) => self.begin(problem),
                Some(None) => self.state = State::NoProblem,
                None => {}
            },
            State::Checking(job) => {
                if let Some(solution) = job.take() {
                    let failure = (solution == Ok(None)).then(|| self.count(None)).flatten();
                    self.state = State::Checked(solution);
                    return failure.into();
                }
            }
            _ => {}
        }
        self.well.tick(context)
    }

    fn needs(&self, context: &Context) -> Needs {
        let is_waiting = matches!(self.state, State::Dealing(_) | State::Checking(_));
        Needs { wake_at: is_waiting.then(|| context.now + job::POLL_EVERY), ..Needs::PLAY }
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let page = Page::new(TITLE, vec![Hint::new([KeyCode::Esc], "back")], context);
        if matches!(self.state, State::NoProblem) {
            let why = "It needs an even number of filled cells, at most 8 rows, and gaps that pieces can reach.";
            return page.draw_message(frame, "No perfect clear was found for this board", why);
        } else if self.history.is_empty() {
            return page.draw_message(frame, "Looking for a problem", "");
        }
        let scene = Scene {
            plan: &numbered(self.well.game().board(), self.solution()),
            banner: match self.state {
                State::Solved { .. } => Some("PERFECT CLEAR!"),
                State::Checked(Ok(None)) => Some("DEAD END"),
                _ => None,
            },
            previews: self.is_in_play().then(|| self.to_come().queue.len().max(1) as u8),
            figures: record::figures(&context.progress.record(self.start.name())),
            words: self.words(context),
            target: None,
        };
        self.well.draw(frame, scene, self.hints(context), context);
    }
}
