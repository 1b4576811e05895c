//! A room's chat, with the latest line at the bottom.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Paragraph};

use crate::online::{ChatLine, Client};
use crate::ui::look::Look;
use crate::ui::screens::online::typing::Typing;
use crate::ui::widgets::text;

pub fn draw(frame: &mut Frame, area: Rect, client: &Client, typing: &Typing, look: &Look) {
    text::clear(area, frame.buffer_mut(), look);
    let mut inside = area;
    if area.height > 2 {
        let title = Span::styled("Chat ", look.faint.not_dim());
        let heading = Block::new().borders(Borders::TOP).border_style(look.grid).title(title);
        inside = heading.inner(area);
        frame.render_widget(heading, area);
    }
    let room = usize::from(inside.height);
    let latest = client.chat.iter().skip(client.chat.len().saturating_sub(room));
    let mut rows: Vec<_> = latest.flat_map(|line| wrapped(line, inside.width, look)).collect();
    rows.extend(typing.chat_line(inside.width, look));
    rows.drain(..rows.len().saturating_sub(room));
    frame.render_widget(Paragraph::new(rows), inside);
}

/// Later rows are indented, so that none can pass for another's line.
fn wrapped(line: &ChatLine, width: u16, look: &Look) -> Vec<Line<'static>> {
    let style = if line.from.is_some() { look.text } else { look.faint };
    let speaker = line.from.as_ref().map(|name| format!("{name}:")).unwrap_or_default();
    let options = textwrap::Options::new(usize::from(width.max(3))).subsequent_indent("  ");
    let mut rows = Vec::new();
    for row in textwrap::wrap(&line.to_string(), options) {
        rows.push(match row.strip_prefix(&speaker).filter(|_| rows.is_empty()) {
            Some(rest) => Line::from(vec![
                Span::styled(speaker.clone(), look.accent),
                Span::styled(rest.to_owned(), style),
            ]),
            None => Line::styled(row.into_owned(), style),
        });
    }
    rows
}
