//! The three habits that cost most, each with an example from the player's own games.

use crossterm::event::KeyCode::{Char, Enter, Esc};
use jiff::Timestamp;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Row;

use crate::analysis::{Direction, HabitReport, Judgement, Puzzle};
use crate::store::{Coaching, today};
use crate::ui::context::Context;
use crate::ui::format::{self, counted};
use crate::ui::input::{Hint, KeyMap, Move, UserInput};
use crate::ui::look::Look;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::Screen;
use crate::ui::widgets::comparison::Comparison;
use crate::ui::widgets::{Cursor, Page, Picker, Prose};

const LIST_WIDTH: u16 = 27;
const HOW_TO_BEGIN: &str =
    "Play a few games, or drop your TETR.IO replays on the list of replays, and come back.";

/// What the reviews of the latest games have in common.
pub struct Coach {
    coaching: Coaching,
    /// For each of the worst habits, if its replay can still be read.
    examples: Vec<Option<Example>>,
    cursor: Cursor,
}

/// A placement that shows a habit.
pub struct Example {
    pub puzzle: Puzzle,
    pub judgement: Judgement,
    pub date: Timestamp,
}

/// What a key asks of this screen.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    Drill,
    TodaysSet,
    Back,
}

impl Coach {
    pub fn new(coaching: Coaching, examples: Vec<Option<Example>>) -> Self {
        Self { coaching, examples, cursor: Cursor::default() }
    }

    fn keys(&self) -> KeyMap<Command> {
        let back = KeyMap::new().key(Esc, "back", Command::Back);
        if self.examples.is_empty() {
            return back;
        }
        KeyMap::new()
            .rows("choose", Command::Move)
            .key(Enter, "drill this habit", Command::Drill)
            .described("Solve puzzles about it, from your own games")
            .key(Char('u'), "today's puzzles", Command::TodaysSet)
            .then(back)
    }

    fn draw_list(&self, frame: &mut Frame, area: Rect, context: &Context) {
        let look = &context.look;
        let habits = self.coaching.worst_habits();
        let [list, below] =
            area.layout(&Layout::vertical([Length(habits.len() as u16 + 2), Fill(1)]));
        let picker = Picker::new(&self.cursor, habits.len(), context)
            .widths([Fill(1), Length(6)])
            .header(Row::new([Line::from("Costliest first"), Line::from("Trend").right_aligned()]));
        picker.draw(frame, list, |index| {
            let report = &habits[index];
            Row::new([
                Line::from(report.habit.title()),
                Line::from(trend(report, look)).right_aligned(),
            ])
        });
        let games = counted(self.coaching.games.len() as u64, "game");
        let pieces = format::grouped(self.coaching.pieces.into());
        let due = match context.puzzles.due(today()).len() {
            0 => "No puzzle is due today.".into(),
            due => format!("Due today: {}.", counted(due as u64, "puzzle")),
        };
        let words = Prose::new()
            .paragraph(format!("From your latest {games}, with {pieces} pieces."), look.faint)
            .gap()
            .paragraph(due, look.text);
        frame.render_widget(&words, below);
    }

    fn draw_habit(&self, frame: &mut Frame, area: Rect, report: &HabitReport, context: &Context) {
        let look = &context.look;
        let mut words = Prose::new()
            .paragraph(report.habit.advice(), look.text)
            .paragraph(format::habit_rate(report), look.faint);
        let example = self.examples[self.cursor.index].as_ref();
        if let Some(Example { puzzle, judgement, date }) = example
            && let Some(reason) = judgement.reason
        {
            let game = format!("{}, {}", puzzle.mode().info().title, format::day(*date));
            let kind = judgement.played.kind().letter();
            words = words.gap().paragraph(format!("{game}: the {kind} {reason}."), look.strong);
        }
        let [above, below] =
            area.layout(&Layout::vertical([Length(words.height(area.width)), Fill(1)]));
        frame.render_widget(&words, above);
        if let Some(Example { puzzle, judgement, .. }) = example {
            let comparison = Comparison {
                mode: puzzle.mode(),
                game: puzzle.game(),
                judgement,
                line: &[],
                is_cropped: true,
            };
            comparison.draw(frame, below, below.width, context);
        }
    }
}

fn trend(report: &HabitReport, look: &Look) -> Span<'static> {
    let Some(trend) = report.trend else { return Span::styled("-", look.faint) };
    let style = match trend.direction {
        Direction::Better => look.good,
        Direction::Steady => look.faint,
        Direction::Worse => look.bad,
    };
    Span::styled(trend.direction.to_string(), style)
}

impl Screen for Coach {
    fn hints(&self, _: &Context) -> Vec<Hint> {
        self.keys().hints()
    }

    fn handle(&mut self, input: &UserInput, _: &Context) -> Request {
        match self.keys().command(input) {
            Some(Command::Move(step)) => self.cursor.apply(step, self.examples.len()),
            Some(Command::Drill) => {
                let habit = self.coaching.habits[self.cursor.index].habit;
                return Request::open(Destination::Puzzles(Some(habit)));
            }
            Some(Command::TodaysSet) => return Request::open(Destination::Puzzles(None)),
            Some(Command::Back) => return Request::back(),
            None => {}
        }
        Request::Nothing
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let page = Page::new("Coach", self.hints(context), context);
        let Some(report) = self.coaching.habits.get(self.cursor.index) else {
            let heading =
                if self.coaching.games.is_empty() { "No games yet" } else { "Nothing to correct" };
            return page.draw_message(frame, heading, HOW_TO_BEGIN);
        };
        let [list, detail] = page.draw_split(frame, LIST_WIDTH, report.habit.title());
        self.draw_list(frame, list, context);
        self.draw_habit(frame, detail, report, context);
    }
}
