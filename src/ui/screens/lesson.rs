//! One lesson, tried until it is solved.

use crate::engine::{Frames, MAX_PREVIEWS};
use crate::live::{LiveGame, Policy};
use crate::practice::{Attempt, Lesson, lessons};
use crate::store::{Action, Settings};
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::keyboard::{KeyInput, Nav};
use crate::ui::nav::destination::{Activity, Destination};
use crate::ui::nav::request::{Answer, Request, StoreRequest};
use crate::ui::nav::screen::{Screen, UserInput};
use crate::ui::seating;
use crate::ui::widgets::hints;
use crate::ui::widgets::layout::Extras;
use crate::ui::widgets::stage::{self, Stage};

pub struct LessonScreen {
    index: usize,
    /// It is paused until the first key, so that there is time to read.
    live: LiveGame,
    attempt: Attempt,
}

impl LessonScreen {
    pub fn new(index: usize, context: &Context) -> Self {
        let lesson = &lessons()[index];
        let live = seating::solo(lesson.setup(), Policy::PLAYED, &context.settings);
        Self { index, live, attempt: lesson.attempt() }
    }

    fn lesson(&self) -> &'static Lesson {
        &lessons()[self.index]
    }

    fn run(&mut self, context: &Context) {
        if self.live.is_paused() {
            self.live.run(context.now);
        }
    }

    fn key(&mut self, key: &KeyInput, context: &Context) -> Request {
        let (verdict, leave) = (self.attempt.verdict(), Request::Close(Answer::Lesson(self.index)));
        match (context.settings.keys.action(key.key), key.nav()) {
            (Some(Action::Play(control)), _) if verdict.is_none() => {
                if key.is_fresh() {
                    self.run(context);
                }
                self.live.key(key.stroke(), Some((0, control)).filter(|_| self.live.is_running()));
            }
            _ if !key.is_fresh() => {}
            (Some(Action::Hint), _) => {
                return Request::open(Destination::Solution(self.lesson()));
            }
            (Some(Action::Help), _) => {
                return Request::open(Destination::Help(
                    self.live.mode().clone(),
                    Activity::Lesson,
                ));
            }
            (_, Some(Nav::Confirm)) if verdict.is_none() => self.run(context),
            (_, Some(Nav::Confirm))
                if verdict == Some(true) && self.index + 1 == lessons().len() =>
            {
                return leave;
            }
            (_, Some(Nav::Confirm)) => {
                *self = Self::new(self.index + usize::from(verdict == Some(true)), context)
            }
            (Some(Action::Retry | Action::Undo), _) => *self = Self::new(self.index, context),
            (Some(Action::Quit), _) | (_, Some(Nav::Back)) => return leave,
            (Some(Action::Pause), _) => {
                self.live.pause();
                self.live.settle_effects();
            }
            _ => {}
        }
        Request::Nothing
    }
}

impl Screen for LessonScreen {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        if let UserInput::Key(key) = input { self.key(key, context) } else { Request::Nothing }
    }

    fn live(&self) -> Option<&LiveGame> {
        Some(&self.live)
    }

    fn live_mut(&mut self) -> Option<&mut LiveGame> {
        Some(&mut self.live)
    }

    fn after_frame(&mut self) -> Option<StoreRequest> {
        self.live.seats()[0].events().iter().for_each(|event| self.attempt.observe(event));
        let is_solved = self.attempt.verdict()?;
        self.live.pause();
        self.live.settle_effects();
        is_solved.then(|| StoreRequest::LessonSolved(self.lesson()))
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let (look, lesson) = (canvas.look, self.lesson());
        let bindings = &hints::sendable(&context.settings.keys, context.has_releases);
        let (mut shown, title) = (self.live.shown_game(0), format!("Lesson {}", self.index + 1));
        if shown.frame() == Frames::ZERO {
            // The text speaks of the first piece, so it shows before the start.
            shown.to_mut().step(&[], |_| {});
        }
        // What the randomizer deals after the lesson's own pieces is no part of it.
        let to_come =
            self.live.setup().position().queue.len().saturating_sub(
                shown.outcome().pieces as usize + usize::from(shown.piece().is_some()),
            );
        let settings = Settings {
            previews: to_come.min(MAX_PREVIEWS.into()) as u8,
            ..context.settings.clone()
        };
        let stage = Stage {
            stand_in: Some(&shown),
            title: Some(&title),
            figures: &[],
            shows_piece: self.attempt.verdict().is_none(),
            ..Stage::new(&self.live, &settings)
        };
        let Some(mut layout) = stage.draw(canvas, Extras::SidebarAndFooter) else { return };
        if let Some(mut area) = layout.sidebar {
            canvas.paragraph(&mut area, lesson.title(), look.accent);
            canvas.paragraph(&mut area, lesson.text(), look.text);
            area.cut_top(1);
            canvas.paragraph(&mut area, lesson.goal_text(), look.strong);
        }
        hints::column(
            canvas,
            &mut layout.seats[0].left.cut_bottom(8),
            &hints::for_lessons(self.live.mode().rules(), bindings),
        );

        let (banner, enter) = match self.attempt.verdict() {
            Some(true) => (Some("SOLVED!"), "go on"),
            Some(false) => (Some("NOT QUITE"), "retry"),
            None => ((!self.live.is_running()).then_some("READY"), "start"),
        };
        let mut cells = layout.seats[0].cells;
        banner
            .into_iter()
            .for_each(|banner| stage::banner(canvas, cells.cut_top(cells.height / 2), &[banner]));
        let key = |action| hints::keys_of(bindings, &[action]);
        let has_failed = self.attempt.verdict() == Some(false);
        let retry = if has_failed { String::new() } else { key(Action::Retry) };
        let enter = (if self.live.is_running() { "" } else { "enter" }.to_owned(), enter);
        stage.draw_keys(
            canvas,
            &layout,
            &[
                enter,
                (retry, "retry"),
                (key(Action::Hint), "watch the solution"),
                ("esc".into(), "back"),
            ],
        );
    }
}
