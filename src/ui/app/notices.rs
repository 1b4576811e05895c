//! Problems for the player to read. They wait while a piece is in play.

use std::fmt::Display;
use std::time::{Duration, Instant};

use ratatui::Frame;

use crate::ui::context::Context;
use crate::ui::persistence::TRY_AGAIN;
use crate::ui::widgets::dialog;

/// A key that was already on its way must not close a notice unread.
const TIME_TO_READ: Duration = Duration::from_millis(700);

/// The problems that have not been read yet.
#[derive(Default)]
pub struct Notices {
    texts: Vec<String>,
    visible_since: Option<Instant>,
}

impl Notices {
    pub fn add(&mut self, problems: impl IntoIterator<Item = impl Display>) {
        for text in problems.into_iter().map(|problem| problem.to_string()) {
            if !self.texts.contains(&text) {
                self.texts.push(text);
                self.visible_since = None;
            }
        }
    }

    pub fn set_visible(&mut self, has_room: bool, now: Instant) {
        let is_visible = has_room && !self.texts.is_empty();
        self.visible_since = is_visible.then(|| self.visible_since.unwrap_or(now));
    }

    pub fn is_visible(&self) -> bool {
        self.visible_since.is_some()
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    pub fn clear_if_read(&mut self, now: Instant) {
        if self.visible_since.is_some_and(|since| now >= since + TIME_TO_READ) {
            self.clear();
        }
    }

    pub fn draw(&self, frame: &mut Frame, context: &Context) {
        if self.is_visible() {
            dialog::draw_problems(frame, &self.texts, context);
        }
    }

    /// The texts, without the advice that only works inside the game.
    pub fn take_for_the_shell(&mut self) -> impl Iterator<Item = String> {
        self.texts.drain(..).map(|text| text.trim_end_matches(TRY_AGAIN).trim_end().to_owned())
    }
}
