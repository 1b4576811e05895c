//! Telling the player which keys work.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::text;
use crate::store::Key;
use crate::ui::context::Context;
use crate::ui::format::width_of;
use crate::ui::input::{Hint, Hotspot, Shown};
use crate::ui::look::Look;

/// The key that lists the keys, on every screen that has no other use for it.
pub const HELP_KEY: KeyCode = KeyCode::Char('?');
const GAP: u16 = 2;

/// A key as the player reads it.
pub fn key_name(key: KeyCode, look: &Look) -> String {
    match key {
        // Alone, these would read as punctuation.
        KeyCode::Char(mark @ (',' | '.' | ';' | ':' | '\'' | '"' | '`')) => format!("[{mark}]"),
        // In ASCII a down arrow would read as the V key, so there the arrows are named.
        KeyCode::Left if !look.is_ascii => "←".into(),
        KeyCode::Right if !look.is_ascii => "→".into(),
        KeyCode::Up if !look.is_ascii => "↑".into(),
        KeyCode::Down if !look.is_ascii => "↓".into(),
        _ => Key::new(key).map(|key| key.to_string().to_lowercase()).unwrap_or_default(),
    }
}

/// `z x`, `←→`
pub fn key_names(keys: &[KeyCode], look: &Look) -> String {
    separated_names(keys, look).collect()
}

/// Each key's name, with whatever parts it from the one before.
fn separated_names(keys: &[KeyCode], look: &Look) -> impl Iterator<Item = String> {
    let is_arrow =
        |key| matches!(key, KeyCode::Left | KeyCode::Right | KeyCode::Up | KeyCode::Down);
    keys.iter().enumerate().map(move |(index, &key)| {
        let follows_arrow = index > 0 && is_arrow(keys[index - 1]) && is_arrow(key);
        let separator = match index {
            0 => "",
            _ if follows_arrow && look.is_ascii => "/",
            _ if follows_arrow => "",
            _ => " ",
        };
        format!("{separator}{}", key_name(key, look))
    })
}

fn width(hint: &Hint, look: &Look) -> u16 {
    width_of(&key_names(&hint.keys, look)) + 1 + width_of(&hint.label)
}

/// The row of hints at the foot of a screen, each of which can be clicked. A toast takes its place.
///
/// What does not fit is left out from the end, but the last hint, the way out, stays.
pub struct Footer<'a> {
    hints: &'a [Hint],
    context: &'a Context,
}

impl<'a> Footer<'a> {
    pub fn new(hints: &'a [Hint], context: &'a Context) -> Self {
        Self { hints, context }
    }
}

impl Widget for Footer<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let look = &self.context.look;
        if let Some(toast) = self.context.toast() {
            let toast = text::shortened(toast, area.width);
            return Line::styled(toast, look.accent).centered().render(area, buffer);
        }
        let help = Hint::new([HELP_KEY], "help");
        let mut shown = in_footer(self.hints);
        let has_more = shown.len() < self.hints.len() || row_width(&shown, look) > area.width;
        let has_help = self.hints.iter().any(|hint| hint.has_key(HELP_KEY));
        let mut kept = 1;
        if has_more && !has_help {
            shown.insert(shown.len().saturating_sub(1), &help);
            kept += 1;
        }
        while row_width(&shown, look) > area.width && shown.len() > kept {
            shown.remove(shown.len() - 1 - kept);
        }
        draw_row(&shown, area, buffer, self.context);
    }
}

/// As many of the first hints as fit one row.
pub struct HintRow<'a>(pub &'a [Hint], pub &'a Context);

impl HintRow<'_> {
    /// At the right end of a panel's border, which it interrupts.
    pub fn render_in_border(self, border: Rect, buffer: &mut Buffer) {
        let look = &self.1.look;
        let width = border.width.min(row_width(&in_footer(self.0), look) + 2);
        let area = Rect { x: border.right() - width, width, ..border };
        text::clear(area, buffer, look);
        self.render(area, buffer);
    }
}

impl Widget for HintRow<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self(hints, context) = self;
        let mut shown = in_footer(hints);
        while row_width(&shown, &context.look) > area.width && shown.len() > 1 {
            shown.pop();
        }
        draw_row(&shown, area, buffer, context);
    }
}

fn in_footer(hints: &[Hint]) -> Vec<&Hint> {
    hints.iter().filter(|hint| hint.shown != Shown::InHelp).collect()
}

fn row_width(hints: &[&Hint], look: &Look) -> u16 {
    hints.iter().map(|hint| width(hint, look) + GAP).sum::<u16>().saturating_sub(GAP)
}

/// A click on a key is that key, and a click on a label is the last of its keys.
fn draw_row(hints: &[&Hint], area: Rect, buffer: &mut Buffer, context: &Context) {
    let look = &context.look;
    let row = area.centered_horizontally(Constraint::Length(row_width(hints, look)));
    let mut line = Line::default();
    let mut x = row.x;
    let mut add = |span: Span<'static>, key: Option<&KeyCode>| {
        let width = width_of(&span.content);
        if let Some(&key) = key {
            context.hotspots.add(Rect { x, width, ..row }, Hotspot::Key(key));
        }
        x += width;
        line.push_span(span);
    };
    for hint in hints {
        for (name, key) in separated_names(&hint.keys, look).zip(&hint.keys) {
            add(Span::styled(name, look.strong), Some(key));
        }
        add(Span::styled(format!(" {}", hint.label), look.faint), hint.keys.last());
        add(Span::raw("  "), None);
    }
    line.render(row, buffer);
}

/// A hint on each row, each of which can be clicked. As in a footer, the last is the one that stays.
pub struct HintColumn<'a> {
    hints: Vec<&'a Hint>,
    context: &'a Context,
}

impl<'a> HintColumn<'a> {
    /// The hints that a footer would show.
    pub fn new(hints: &'a [Hint], context: &'a Context) -> Self {
        Self { hints: in_footer(hints), context }
    }

    /// Those that a footer leaves to the help, for a screen with a column to spare.
    pub fn of_the_rest(hints: &'a [Hint], context: &'a Context) -> Self {
        let hints = hints.iter().filter(|hint| hint.shown == Shown::InHelp).collect();
        Self { hints, context }
    }

    pub fn height(&self) -> u16 {
        self.hints.len() as u16
    }
}

impl Widget for HintColumn<'_> {
    fn render(mut self, area: Rect, buffer: &mut Buffer) {
        while self.hints.len() > usize::from(area.height.max(1)) {
            self.hints.remove(self.hints.len() - 2);
        }
        let lines = lines(&self.hints, area.width, &self.context.look);
        for ((line, hint), row) in lines.into_iter().zip(self.hints).zip(area.rows()) {
            line.render(row, buffer);
            if let Some(&key) = hint.keys.last() {
                self.context.hotspots.add(row, Hotspot::Key(key));
            }
        }
    }
}

/// The hints side by side in two columns where `width` allows, and otherwise in one. The keys are
/// flush right, so that each is nearer to its own label than to the one before it.
pub fn in_two_columns(hints: &[Hint], width: u16, look: &Look) -> Vec<Line<'static>> {
    let column = |hints: &[Hint]| {
        let names: Vec<_> = hints.iter().map(|hint| key_names(&hint.keys, look)).collect();
        let widest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let mut lines = Vec::new();
        for (name, hint) in names.iter().zip(hints) {
            let keys = Span::styled(format!("{name:>widest$} "), look.strong);
            lines.push(Line::from(vec![keys, Span::styled(hint.label.clone(), look.faint)]));
        }
        lines
    };
    let (left, right) = hints.split_at(hints.len().div_ceil(2));
    let mut left = column(left);
    let right = column(right);
    let widest = |lines: &[Line]| lines.iter().map(Line::width).max().unwrap_or(0);
    let left_width = widest(&left) + usize::from(GAP) + 1;
    if left_width + widest(&right) > width.into() {
        return column(hints);
    }
    for (line, beside) in left.iter_mut().zip(right) {
        line.push_span(" ".repeat(left_width - line.width()));
        line.spans.extend(beside.spans);
    }
    left
}

/// A line for each hint, with the labels in a column as far as `width` allows.
pub fn lines(hints: &[&Hint], width: u16, look: &Look) -> Vec<Line<'static>> {
    let names: Vec<_> = hints.iter().map(|hint| key_names(&hint.keys, look)).collect();
    let names_width = names.iter().map(|name| width_of(name)).max().unwrap_or(0);
    let labels_width = hints.iter().map(|hint| width_of(&hint.label)).max().unwrap_or(0);
    // Rather than cut the labels short, the longest keys push theirs out of line.
    let column = names_width.min(width.saturating_sub(labels_width + 1));
    let line = |(name, hint): (String, &&Hint)| {
        let padding = " ".repeat(usize::from(column.saturating_sub(width_of(&name)) + 1));
        let label = Span::styled(hint.label.clone(), look.faint);
        Line::from(vec![Span::styled(name, look.strong), Span::raw(padding), label])
    };
    names.into_iter().zip(hints).map(line).collect()
}
