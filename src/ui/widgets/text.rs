//! Text that is measured, shortened and wrapped to its room.

use std::borrow::Cow;

use ratatui::buffer::Buffer;
use ratatui::layout::{Alignment, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Widget};

use crate::ui::format::{leading, width_of};
use crate::ui::look::Look;

/// `text`, or as much of it as fits in `width` columns with an ellipsis.
pub fn shortened(text: &str, width: u16) -> Cow<'_, str> {
    match width {
        _ if width_of(text) <= width => text.into(),
        0 => "".into(),
        _ => format!("{}…", leading(text, width - 1)).into(),
    }
}

/// A line of `width` columns with a span at each end. The left one gives way to the right.
pub fn spread(left: Span<'static>, right: Span<'static>, width: u16) -> Line<'static> {
    let right_width = width_of(&right.content);
    let room = width.saturating_sub(right_width + right_width.min(1));
    let text = shortened(&left.content, room).into_owned();
    let padding = " ".repeat(width.saturating_sub(width_of(&text) + right_width).into());
    Line::from(vec![left.content(text), Span::raw(padding), right])
}

/// Empties `area` to the theme's background.
pub fn clear(area: Rect, buffer: &mut Buffer, look: &Look) {
    Clear.render(area, buffer);
    buffer.set_style(area, look.text);
}

/// Paragraphs, each in its own style, which are wrapped as they are drawn.
#[derive(Clone, Debug, Default)]
pub struct Prose<'a> {
    parts: Vec<Part<'a>>,
    alignment: Alignment,
}

/// A piece of [`Prose`].
#[derive(Clone, Debug)]
enum Part<'a> {
    Paragraph(Cow<'a, str>, Style),
    Line(Line<'a>),
}

impl<'a> Prose<'a> {
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty `text` adds nothing.
    pub fn paragraph(mut self, text: impl Into<Cow<'a, str>>, style: Style) -> Self {
        let text = text.into();
        if !text.is_empty() {
            self.parts.push(Part::Paragraph(text, style));
        }
        self
    }

    /// Lines that are not wrapped.
    pub fn lines(mut self, lines: impl IntoIterator<Item = Line<'a>>) -> Self {
        self.parts.extend(lines.into_iter().map(Part::Line));
        self
    }

    /// An empty row.
    pub fn gap(self) -> Self {
        self.lines([Line::default()])
    }

    pub fn centered(self) -> Self {
        Self { alignment: Alignment::Center, ..self }
    }

    /// The rows that it takes in an area of this width.
    pub fn height(&self, width: u16) -> u16 {
        self.wrapped(width).len().try_into().unwrap_or(u16::MAX)
    }

    fn wrapped(&self, width: u16) -> Vec<Line<'_>> {
        let mut lines = Vec::new();
        for part in &self.parts {
            match part {
                Part::Line(line) => lines.push(line.clone()),
                Part::Paragraph(text, style) => {
                    let wrapped = textwrap::wrap(text, usize::from(width.max(1)));
                    lines.extend(wrapped.into_iter().map(|line| Line::styled(line, *style)));
                }
            }
        }
        lines
    }
}

impl Widget for &Prose<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        Paragraph::new(self.wrapped(area.width)).alignment(self.alignment).render(area, buffer);
    }
}
