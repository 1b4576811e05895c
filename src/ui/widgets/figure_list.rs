use std::borrow::Cow;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Widget;

use crate::ui::format::{leading, width_of};
use crate::ui::look::Look;

/// Figures, one to a row, each with its label at the left and its value at the right.
#[derive(Clone, Debug)]
pub struct FigureList<'a> {
    look: &'a Look,
    rows: Vec<(Cow<'a, str>, String, Style)>,
}

impl<'a> FigureList<'a> {
    pub fn new(look: &'a Look) -> Self {
        Self { look, rows: Vec::new() }
    }

    pub fn figure(self, label: impl Into<Cow<'a, str>>, value: impl ToString) -> Self {
        let style = self.look.strong;
        self.styled_figure(label, value, style)
    }

    pub fn styled_figure(
        mut self,
        label: impl Into<Cow<'a, str>>,
        value: impl ToString,
        style: Style,
    ) -> Self {
        self.rows.push((label.into(), value.to_string(), style));
        self
    }

    pub fn height(&self) -> u16 {
        self.rows.len() as u16
    }
}

impl Widget for &FigureList<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        for (row, (label, value, style)) in area.intersection(buffer.area).rows().zip(&self.rows) {
            let value_width = width_of(value).min(row.width);
            // The number matters more than the end of its label.
            let label = leading(label, row.width.saturating_sub(value_width + 1));
            buffer.set_string(row.x, row.y, label, self.look.faint);
            buffer.set_stringn(row.right() - value_width, row.y, value, value_width.into(), *style);
        }
    }
}
