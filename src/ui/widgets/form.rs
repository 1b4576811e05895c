//! Rows of labels and values under a cursor.

use std::borrow::Cow;

use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Row;

use super::picker::{Cursor, Picker};
use super::text;
use super::text_field::TextField;
use crate::ui::context::Context;
use crate::ui::format::width_of;
use crate::ui::input::Hotspot;
use crate::ui::look::Look;

/// The columns before a value, in which the chosen one has its arrow.
const ARROW_WIDTH: u16 = 2;

/// One row of a form.
pub struct Field<'a> {
    label: Cow<'a, str>,
    value: Value<'a>,
    /// A few faint words after the value.
    remark: Cow<'a, str>,
    is_dimmed: bool,
    is_wrong: bool,
}

/// What a [`Field`] holds, which decides how it looks.
enum Value<'a> {
    Choice(Cow<'a, str>),
    Plain(Cow<'a, str>),
    Typing(&'a TextField),
    Button,
}

impl<'a> Field<'a> {
    /// A value that left and right turn.
    pub fn choice(label: impl Into<Cow<'a, str>>, value: impl Into<Cow<'a, str>>) -> Self {
        Self::new(label.into(), Value::Choice(value.into()))
    }

    /// A value that is typed, picked elsewhere, or cannot be changed.
    pub fn plain(label: impl Into<Cow<'a, str>>, value: impl Into<Cow<'a, str>>) -> Self {
        Self::new(label.into(), Value::Plain(value.into()))
    }

    /// A value that is being typed.
    pub fn typing(label: impl Into<Cow<'a, str>>, field: &'a TextField) -> Self {
        Self::new(label.into(), Value::Typing(field))
    }

    /// Something that Enter does.
    pub fn button(label: impl Into<Cow<'a, str>>) -> Self {
        Self::new(label.into(), Value::Button)
    }

    pub fn remark(self, remark: impl Into<Cow<'a, str>>) -> Self {
        Self { remark: remark.into(), ..self }
    }

    /// For a row that has no effect as things stand.
    pub fn dimmed(self, is_dimmed: bool) -> Self {
        Self { is_dimmed, ..self }
    }

    /// For a value that needs the player's attention. The remark says why.
    pub fn wrong(self, is_wrong: bool) -> Self {
        Self { is_wrong, ..self }
    }

    fn new(label: Cow<'a, str>, value: Value<'a>) -> Self {
        Self { label, value, remark: "".into(), is_dimmed: false, is_wrong: false }
    }

    fn line(&self, label_width: u16, width: u16, is_chosen: bool, look: &Look) -> Line<'static> {
        let label_style = if self.is_dimmed { look.faint } else { look.text };
        let value_style = match self {
            Self { is_wrong: true, .. } => look.bad,
            Self { is_dimmed: true, .. } => look.faint,
            _ => look.strong,
        };
        let label = text::shortened(&self.label, label_width);
        let padding = " ".repeat(usize::from(label_width - width_of(&label)) + 1);
        let mut line = Line::from(Span::styled(format!("{label}{padding}"), label_style));
        let room = width.saturating_sub(label_width + 1 + ARROW_WIDTH);
        match &self.value {
            Value::Button => {
                let style = if self.is_dimmed { look.faint } else { look.accent };
                line = Line::from(Span::styled(format!("[ {} ]", self.label), style));
            }
            Value::Choice(value) if is_chosen => {
                let value = text::shortened(value, room.saturating_sub(ARROW_WIDTH));
                line.push_span(Span::styled(format!("◂ {value} ▸"), value_style));
            }
            Value::Choice(value) | Value::Plain(value) => {
                let value = text::shortened(value, room);
                line.push_span(Span::styled(format!("  {value}"), value_style));
            }
            Value::Typing(field) => {
                line.push_span("  ");
                line.spans.extend(field.line(room, look).spans);
            }
        }
        let remark = format!("  {}", self.remark);
        if line.width() + usize::from(width_of(&remark)) <= width.into() {
            line.push_span(Span::styled(remark, if self.is_wrong { look.bad } else { look.faint }));
        }
        line
    }
}

/// A [`Picker`] of fields, with their values in a column. The arrows of a choice can be clicked.
pub struct Form<'a> {
    fields: Vec<Field<'a>>,
    picker: Picker<'a>,
    /// The field whose choice has arrows.
    chosen: Option<usize>,
    cursor: &'a Cursor,
    context: &'a Context,
}

impl<'a> Form<'a> {
    pub fn new(fields: Vec<Field<'a>>, cursor: &'a Cursor, context: &'a Context) -> Self {
        let picker = Picker::new(cursor, fields.len(), context).widths([Constraint::Fill(1)]);
        Self { fields, picker, chosen: Some(cursor.index), cursor, context }
    }

    /// Each heading comes with the index of the field that it stands above.
    pub fn headings(self, headings: Vec<(usize, &'a str)>) -> Self {
        Self { picker: self.picker.headings(headings), ..self }
    }

    /// For a form beside a list. Its clicks are [`Hotspot::Field`], and without the focus it marks no row.
    pub fn beside_list(self, has_focus: bool) -> Self {
        let picker = self.picker.focus(has_focus).clicks(Hotspot::Field);
        Self { picker, chosen: self.chosen.filter(|_| has_focus), ..self }
    }

    /// Whether left and right turn the choice under the cursor, which they otherwise do with the focus.
    pub fn arrows(self, has_arrows: bool) -> Self {
        Self { chosen: has_arrows.then_some(self.cursor.index), ..self }
    }

    pub fn draw(self, frame: &mut Frame, area: Rect) {
        let look = &self.context.look;
        let labelled = self.fields.iter().filter(|field| !matches!(field.value, Value::Button));
        let label_width = labelled.map(|field| width_of(&field.label)).max().unwrap_or(0);
        let label_width = label_width.min(area.width / 2);
        let width = self.picker.row_width(area);
        let line = |index: usize| {
            self.fields[index].line(label_width, width, self.chosen == Some(index), look)
        };
        let placed = self.picker.draw(frame, area, |index| Row::new([line(index)]));

        let chosen = placed.into_iter().find(|(index, _)| self.chosen == Some(*index));
        if let Some((index, row)) = chosen
            && let Value::Choice(value) = &self.fields[index].value
        {
            let left = Rect { x: row.x + label_width, width: 3, ..row };
            let right = Rect { x: left.right() + width_of(value), ..left };
            self.context.hotspots.add(left, Hotspot::Key(KeyCode::Left));
            self.context.hotspots.add(right.clamp(row), Hotspot::Key(KeyCode::Right));
        }
    }
}
