//! Perfect-clear problems, one after another. The solver follows every piece.

use std::time::Instant;

use super::{APPLAUSE, Scene, TrainingWell};
use crate::engine::{Frames, Piece, Position, Random};
use crate::live::LiveGame;
use crate::practice::{Problem, Solution, Solver, Start};
use crate::store::Action;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::job::{self, Job};
use crate::ui::nav::request::{Request, StoreRequest};
use crate::ui::nav::screen::{Screen, UserInput};
use crate::ui::widgets::{hints, page, well};

const TITLE: &str = "Perfect clear";
const KEYS: &[(Action, &str)] =
    &[(Action::Undo, "undo"), (Action::Hint, "solution"), (Action::Retry, "new problem")];
/// A search of this many positions takes about a second.
const MOST_POSITIONS: usize = 1_000_000;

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
            well: TrainingWell::new(super::mode("All clear", context), context),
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
        let (start, mode) = (self.start.clone(), self.well.live.mode().clone());
        let deal = move || start.deal(mode.rules(), &mut Random::new(rand::random()));
        self.state = State::Dealing(Job::spawn(deal));
    }

    fn begin(&mut self, problem: Problem) {
        self.well.begin_try(problem.position.clone());
        (self.history, self.shows_solution, self.is_counted) = (vec![problem], false, false);
        self.check();
    }

    fn height(&self) -> u8 {
        self.history.last().map_or(0, |problem| problem.height)
    }

    fn check(&mut self) {
        let (game, height) = (self.well.game().clone(), self.height());
        let solver = Solver::new(game.rules()).giving_up_after(MOST_POSITIONS);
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
        let (game, position) = (self.well.game(), self.well.game().position());
        let filled = game.board().stack().rows().iter().flatten().flatten().count();
        let cells = usize::from(self.height()) * usize::from(game.board().width());
        let count = (cells.saturating_sub(filled) / 4).saturating_sub(game.hold().iter().len());
        Position { queue: position.queue.iter().skip(1).take(count).copied().collect(), ..position }
    }

    fn solution(&self) -> Vec<Piece> {
        let (State::Checked(Ok(Some(steps))), true) = (&self.state, self.shows_solution) else {
            return Vec::new();
        };
        steps.iter().map(|step| step.piece(self.well.game().rules().system())).collect()
    }

    fn draw_words(&self, canvas: &mut Canvas, mut area: Area, context: &Context) {
        let look = canvas.look;
        canvas.text(area.cut_top(1), TITLE, look.accent);
        let undo = hints::spelled(&hints::keys_of(&context.settings.keys, &[Action::Undo]), look);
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
        canvas.paragraph(&mut area.cut_top(3), &status, style);
        if !self.is_in_play() {
            return;
        }
        let rows = format::counted(self.height(), "row");
        canvas.paragraph(
            &mut area,
            &format!("Fill {rows} exactly, so that the well is left empty."),
            look.text,
        );
        area.cut_top(1);
        let queue: Vec<_> =
            self.to_come().queue.iter().map(|kind| kind.letter().to_string()).collect();
        if !queue.is_empty() {
            canvas.text(area.cut_top(1), "Still to come", look.faint);
            canvas.paragraph(&mut area, &queue.join(" "), look.strong);
            area.cut_top(1);
        }
        let in_play = self.well.game().piece().map(Piece::kind);
        let advice = self.solution().first().map(|first| match Some(first.kind()) == in_play {
            true => "Follow the numbers.",
            false => "Hold this piece, then follow the numbers.",
        });
        canvas.paragraph(&mut area, advice.unwrap_or_default(), look.strong);
    }
}

impl Screen for PerfectClearScreen {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        match self.well.handle(input, context) {
            Ok(request) => return request,
            Err(_) if !self.is_in_play() => {}
            Err(Action::Retry) => self.deal(),
            Err(Action::Undo) => self.undo(),
            Err(Action::Hint) => {
                // From a dead end the solution is shown one step back.
                let is_dead_end = matches!(self.state, State::Checked(Ok(None)));
                self.shows_solution = is_dead_end || !self.shows_solution;
                if is_dead_end {
                    self.undo();
                }
                return self.count(None).map_or(Request::Nothing, Request::from);
            }
            Err(_) => {}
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
                    return failure.map_or(Request::Nothing, Request::from);
                }
            }
            _ => {}
        }
        self.well.tick(context)
    }

    fn wake_at(&self, context: &Context) -> Option<Instant> {
        let is_waiting = matches!(self.state, State::Dealing(_) | State::Checking(_));
        is_waiting.then(|| context.now + job::POLL_EVERY)
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        if matches!(self.state, State::NoProblem) {
            let why = "It needs an even number of filled cells, at most 8 rows, and gaps that pieces can reach.";
            return page::empty(canvas, TITLE, "No perfect clear was found for this board", why);
        } else if self.history.is_empty() {
            return page::empty(canvas, TITLE, "Looking for a problem", "");
        }
        let scene = Scene {
            plan: &well::numbered(self.well.game().board(), self.solution()),
            banner: match self.state {
                State::Solved { .. } => Some("PERFECT CLEAR!"),
                State::Checked(Ok(None)) => Some("DEAD END"),
                _ => None,
            },
            previews: self.is_in_play().then(|| self.to_come().queue.len().max(1) as u8),
            record: context.progress.record(self.start.name()),
            keys: KEYS,
            ..Scene::default()
        };
        if let Some(area) = self.well.draw(canvas, &scene, context) {
            self.draw_words(canvas, area, context);
        }
    }
}
