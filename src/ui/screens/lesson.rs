//! One lesson, tried until it is solved.

use crossterm::event::KeyCode::{Enter, Esc};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::controls::Control;
use crate::engine::{Frames, MAX_PREVIEWS};
use crate::live::{LiveGame, Policy};
use crate::practice::{Attempt, Lesson, lessons};
use crate::store::Action;
use crate::ui::context::Context;
use crate::ui::input::{Hint, KeyMap, UserInput};
use crate::ui::nav::destination::{Destination, HelpTopic};
use crate::ui::nav::request::{Answer, Request, StoreRequest};
use crate::ui::nav::screen::{Needs, Screen};
use crate::ui::play::{self, PlayView};
use crate::ui::seating;
use crate::ui::widgets::Prose;
use crate::ui::widgets::hints::HintColumn;
use crate::ui::widgets::stage::{Extras, Stage};

/// A lesson's well, with its text beside it.
pub struct LessonScreen {
    index: usize,
    /// It is paused until the first key, so that there is time to read.
    live: LiveGame,
    attempt: Attempt,
}

/// What a key asks of a lesson.
#[derive(Clone, Copy)]
enum Command {
    Start,
    Pause,
    Retry,
    GoOn,
    Solution,
    Help,
    Back,
}

impl LessonScreen {
    pub fn new(index: usize, context: &Context) -> Self {
        let lesson = &lessons()[index];
        let live = seating::solo(lesson.setup(), Policy::TAUGHT, &context.settings);
        Self { index, live, attempt: lesson.attempt() }
    }

    fn lesson(&self) -> &'static Lesson {
        &lessons()[self.index]
    }

    fn keys(&self, context: &Context) -> KeyMap<Command> {
        let bindings = &context.settings.keys;
        let keys = match self.attempt.verdict() {
            Some(true) => KeyMap::new().key(Enter, "go on", Command::GoOn),
            Some(false) => KeyMap::new().key(Enter, "retry", Command::Retry),
            None => {
                KeyMap::new().key(Enter, "start", Command::Start).only_if(self.live.is_paused())
            }
        };
        let keys = keys.action(bindings, Action::Retry, "retry", Command::Retry);
        let keys = if self.attempt.verdict() == Some(false) { keys.in_help_only() } else { keys };
        keys.action(bindings, Action::Undo, "retry", Command::Retry)
            .in_help_only()
            .action(bindings, Action::Hint, "watch the solution", Command::Solution)
            .action(bindings, Action::Pause, "pause", Command::Pause)
            .in_help_only()
            .action(bindings, Action::Quit, "back", Command::Back)
            .in_help_only()
            .action(bindings, Action::Help, "help", Command::Help)
            .key(Esc, "back", Command::Back)
    }

    /// The keys of the piece one by one, for a player who is told which way to turn.
    fn piece_hints(&self, context: &Context) -> Vec<Hint> {
        use Control::{Ccw, Cw, Floor, Hard, Hold, Left, Right, Soft, WallLeft, WallRight};
        let groups: [&[Control]; 8] = [
            &[Left, Right],
            &[WallLeft, WallRight],
            &[Cw],
            &[Ccw],
            &[Soft],
            &[Floor],
            &[Hard],
            &[Hold],
        ];
        let mut hints = Vec::new();
        for controls in groups {
            let Some(word) = play::hints::word_for(controls[0], self.live.mode().rules()) else {
                continue;
            };
            let keys_of = |&control| {
                play::hints::sendable_keys(
                    &context.settings.keys,
                    Action::Play(control),
                    context.has_releases,
                )
            };
            hints.push(match controls {
                [Cw] => Hint::new(keys_of(&Cw), "clockwise"),
                [Ccw] => Hint::new(keys_of(&Ccw), "anticlock."),
                _ => Hint::new(
                    Vec::from_iter(
                        controls.iter().filter_map(|control| keys_of(control).first().copied()),
                    ),
                    word,
                ),
            });
        }
        hints.retain(|hint| !hint.keys.is_empty());
        hints
    }
}

impl Screen for LessonScreen {
    fn hints(&self, context: &Context) -> Vec<Hint> {
        self.keys(context).hints()
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let Some(command) = self.keys(context).command(input) else { return Request::Nothing };
        match command {
            Command::Start => self.live.run(context.now),
            Command::Pause => {
                self.live.pause();
                self.live.settle_effects();
            }
            Command::Retry => *self = Self::new(self.index, context),
            Command::GoOn if self.index + 1 < lessons().len() => {
                *self = Self::new(self.index + 1, context)
            }
            Command::GoOn | Command::Back => return Request::Close(Answer::Lesson(self.index)),
            Command::Solution => return Request::open(Destination::Solution(self.lesson())),
            Command::Help => {
                return Request::open(Destination::Help(HelpTopic::of_game(
                    self.live.mode(),
                    self.hints(context),
                )));
            }
        }
        Request::Nothing
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs { piece_keys: self.attempt.verdict().is_none(), ..Needs::PLAY }
    }

    fn live(&self) -> Option<&LiveGame> {
        Some(&self.live)
    }

    fn live_mut(&mut self) -> Option<&mut LiveGame> {
        Some(&mut self.live)
    }

    fn after_frame(&mut self) -> Option<StoreRequest> {
        for event in self.live.seats()[0].events() {
            self.attempt.observe(event);
        }
        let is_solved = self.attempt.verdict()?;
        self.live.pause();
        self.live.settle_effects();
        is_solved.then(|| StoreRequest::LessonSolved(self.lesson()))
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let look = &context.look;
        let lesson = self.lesson();
        let title = format!("Lesson {}", self.index + 1);
        let mut shown = self.live.shown_game(0);
        if shown.frame() == Frames::ZERO {
            // The text speaks of the first piece, so it shows before the start.
            shown.to_mut().step(&[], |_| {});
        }
        // What the randomizer deals after the lesson's own pieces is no part of it.
        let dealt = shown.outcome().pieces as usize
            + usize::from(shown.piece().is_some())
            + usize::from(shown.held().is_some());
        let to_come = self.live.setup().position().queue.len().saturating_sub(dealt);
        let stage = Stage {
            extras: Extras::SidebarAndFooter,
            previews: to_come.min(MAX_PREVIEWS.into()) as u8,
            stand_in: Some(&shown),
            title: Some(&title),
            figures: Vec::new(),
            shows_piece: self.attempt.verdict().is_none(),
            ..Stage::new(&self.live, &context.settings, look)
        };
        let words = Prose::new()
            .paragraph(lesson.title(), look.accent)
            .paragraph(lesson.text(), look.text)
            .gap()
            .paragraph(lesson.goal_text(), look.strong);
        let mut view = PlayView::new(&stage, self.hints(context), context).words(words);
        match self.attempt.verdict() {
            Some(true) => view = view.banner("SOLVED!", ""),
            Some(false) => view = view.banner("NOT QUITE", ""),
            None if self.live.is_paused() => view = view.banner("READY", ""),
            None => {}
        }
        let Some(layout) = view.draw(frame) else { return };
        let hints = self.piece_hints(context);
        let keys = HintColumn::new(&hints, context);
        let [_, area] =
            layout.seats[0].left.layout(&Layout::vertical([Fill(1), Length(keys.height() + 1)]));
        // The longest hints need a little of the margin.
        let more = layout.seats[0].margin.min(2);
        frame.render_widget(keys, Rect { x: area.x - more, width: area.width + more, ..area });
    }
}
