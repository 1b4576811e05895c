//! Telling the player something without stopping them.

use std::time::{Duration, Instant};

use crate::ui::old::canvas::{Area, Canvas, wrap};

const TOAST_TIME: Duration = Duration::from_millis(2500);
const MOST_SHOWN: usize = 2;

/// A brief word that takes the place of the key hints.
#[derive(Clone, Debug, Default)]
pub struct Toast(Option<(Instant, String)>);

impl Toast {
    pub fn show(&mut self, text: impl Into<String>, now: Instant) {
        self.0 = Some((now + TOAST_TIME, text.into()));
    }

    /// Shows `question`, which asks for a second press. Returns true if it was on show already.
    pub fn confirms(&mut self, question: &str, now: Instant) -> bool {
        let is_confirmed = self.text(now) == Some(question);
        self.0 = (!is_confirmed).then(|| (now + TOAST_TIME, question.into()));
        is_confirmed
    }

    pub fn text(&self, now: Instant) -> Option<&str> {
        self.0.as_ref().filter(|toast| now < toast.0).map(|toast| toast.1.as_str())
    }

    /// When it goes away.
    pub fn wake_at(&self, now: Instant) -> Option<Instant> {
        self.0.as_ref().map(|toast| toast.0).filter(|&until| now < until)
    }

    pub fn draw(&self, canvas: &mut Canvas, row: Area, now: Instant) {
        if let Some(text) = self.text(now) {
            canvas.clear(row);
            canvas.centred(row, text, canvas.look.accent);
        }
    }
}

/// Problems with files, in a box above the bottom row.
pub fn draw_problems(canvas: &mut Canvas, problems: &[String]) {
    let mut screen = canvas.area();
    screen.cut_bottom(1);
    let width = (screen.width - 6).min(110);
    let mut lines: Vec<_> =
        problems.iter().take(MOST_SHOWN).flat_map(|problem| wrap(problem, width)).collect();
    let more = format!(
        "And {} more. `wallkick doctor` lists them.",
        problems.len().saturating_sub(MOST_SHOWN)
    );
    lines.extend((problems.len() > MOST_SHOWN).then_some(more.as_str()));

    let strip = screen.cut_bottom(lines.len() as i32 + 2);
    let area = strip.centred(width + 4, strip.height);
    canvas.clear(strip);
    let mut inside = canvas.frame(area, "Esc closes this", canvas.look.bad).inset(1, 0);
    for line in lines {
        canvas.text(inside.cut_top(1), line, canvas.look.text);
    }
}
