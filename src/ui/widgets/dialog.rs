//! Boxes over a screen: a question, a prompt, a wait, and problems with files.

use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::{LineGauge, Padding};

use super::hints::HintRow;
use super::page::panel_block;
use super::text::{self, Prose};
use super::text_field::TextField;
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::input::{Hint, Hotspot, KeyMap};
use crate::ui::look::Look;

const QUESTION_WIDTH: u16 = 44;
const MAX_PROBLEMS_SHOWN: usize = 2;
const MAX_PROBLEMS_WIDTH: u16 = 114;

/// A box over whatever has been drawn, which no click gets past.
pub struct Dialog<'a> {
    title: &'a str,
    inside: Size,
    context: &'a Context,
    outside: Hotspot,
}

impl<'a> Dialog<'a> {
    /// A click beside it is Esc.
    pub fn new(title: &'a str, inside: Size, context: &'a Context) -> Self {
        Self { title, inside, context, outside: Hotspot::Key(KeyCode::Esc) }
    }

    /// A click beside it does nothing.
    pub fn staying_open(self) -> Self {
        Self { outside: Hotspot::Cover, ..self }
    }

    /// Draws it in the middle of `within`, and returns its inside.
    pub fn draw(self, frame: &mut Frame, within: Rect) -> Rect {
        let look = &self.context.look;
        let area = within.centered(Length(self.inside.width + 4), Length(self.inside.height + 2));
        self.context.hotspots.add(frame.area(), self.outside);
        self.context.hotspots.add(area, Hotspot::Cover);
        let mut block = panel_block(look).border_style(look.accent).padding(Padding::horizontal(1));
        if !self.title.is_empty() {
            block = block.title(format!(" {} ", self.title));
        }
        let inside = block.inner(area);
        text::clear(area, frame.buffer_mut(), look);
        frame.render_widget(block, area);
        inside
    }
}

/// The keys that answer [`draw_question`]. Their command is whether to go ahead.
pub fn question_keys(verb: &'static str) -> KeyMap<bool> {
    KeyMap::new()
        .key(KeyCode::Char('y'), verb, true)
        .key(KeyCode::Esc, "keep", false)
        .unlisted(KeyCode::Char('n'), false)
}

/// Asks before something is deleted or removed. `hints` are those of [`question_keys`].
pub fn draw_question(frame: &mut Frame, question: &str, hints: &[Hint], context: &Context) {
    let question = Prose::new().paragraph(question, context.look.text);
    let width = QUESTION_WIDTH.min(frame.area().width.saturating_sub(4));
    let size = Size::new(width, question.height(width) + 2);
    let inside = Dialog::new("", size, context).draw(frame, frame.area());
    let [words, keys] = inside.layout(&Layout::vertical([Fill(1), Length(1)]));
    frame.render_widget(&question, words);
    frame.render_widget(HintRow(hints, context), keys);
}

/// Asks for a line of text.
pub fn draw_prompt(frame: &mut Frame, title: &str, field: &TextField, context: &Context) {
    let inside =
        Dialog::new(title, Size::new(QUESTION_WIDTH, 3), context).draw(frame, frame.area());
    let [line, keys] = inside.layout(&Layout::vertical([Fill(1), Length(1)]));
    frame.render_widget(field.line(line.width, &context.look), line);
    frame.render_widget(HintRow(&TextField::hints(), context), keys);
}

/// A bar that shows how far long work has come.
pub fn progress_bar(done: usize, total: usize, look: &Look) -> LineGauge<'static> {
    LineGauge::default()
        .ratio(done.min(total) as f64 / total.max(1) as f64)
        .label("")
        .filled_symbol("━")
        .filled_style(look.accent)
        .unfilled_style(look.frame)
}

/// Work that does not count its steps has no bar.
pub fn draw_wait(frame: &mut Frame, label: &str, (done, total): (usize, usize), context: &Context) {
    let look = &context.look;
    let inside =
        Dialog::new("", Size::new(32, 4), context).staying_open().draw(frame, frame.area());
    let [heading, bar, count, keys] = inside.layout(&Layout::vertical([Length(1); 4]));
    frame.render_widget(Line::styled(format!("{label}…"), look.strong).centered(), heading);
    if total > 0 {
        frame.render_widget(progress_bar(done, total, look), bar);
        let steps =
            format!("{} of {}", format::grouped(done as u64), format::grouped(total as u64));
        frame.render_widget(Line::styled(steps, look.faint).centered(), count);
    }
    frame.render_widget(HintRow(&[Hint::new([KeyCode::Esc], "stop waiting")], context), keys);
}

/// Problems with files, in a box above the bottom row.
pub fn draw_problems(frame: &mut Frame, problems: &[String], context: &Context) {
    let look = &context.look;
    let mut words = Prose::new();
    for problem in problems.iter().take(MAX_PROBLEMS_SHOWN) {
        words = words.paragraph(problem, look.text);
    }
    if problems.len() > MAX_PROBLEMS_SHOWN {
        let more = problems.len() - MAX_PROBLEMS_SHOWN;
        words = words
            .paragraph(format!("And {more} more. Run wallkick doctor to list them."), look.text);
    }
    let width = frame.area().width.saturating_sub(2).min(MAX_PROBLEMS_WIDTH);
    let height = words.height(width.saturating_sub(4)).saturating_add(2);
    let [above_footer, _] = frame.area().layout(&Layout::vertical([Fill(1), Length(1)]));
    let [_, strip] = above_footer.layout(&Layout::vertical([Fill(1), Length(height)]));
    let area = strip.centered_horizontally(Length(width));
    let block = panel_block(look)
        .border_style(look.bad)
        .title(Line::styled(" Esc closes this ", look.faint))
        .padding(Padding::horizontal(1));
    text::clear(strip, frame.buffer_mut(), look);
    frame.render_widget(&words, block.inner(area));
    frame.render_widget(block, area);
    context.hotspots.add(strip, Hotspot::Key(KeyCode::Esc));
}
