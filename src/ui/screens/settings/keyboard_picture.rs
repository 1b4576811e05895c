use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;

use crate::store::{Bindings, Key};
use crate::ui::look::Look;
use crate::ui::widgets::hints::key_name;

const LETTER_ROWS: [&str; 3] = ["qwertyuiop", "asdfghjkl;", "zxcvbnm,./"];
const BOTTOM_ROW: [KeyCode; 5] =
    [KeyCode::Char(' '), KeyCode::Left, KeyCode::Down, KeyCode::Up, KeyCode::Right];
/// Ten keys of three columns, and the stagger of the rows.
const WIDTH: u16 = 32;
/// Each row has a gap under it.
const HEIGHT: u16 = 8;

/// The middle of a keyboard, with the bound keys bright and some of them marked.
pub struct KeyboardPicture<'a> {
    pub bindings: &'a Bindings,
    pub marked: &'a [Key],
    pub look: &'a Look,
}

impl KeyboardPicture<'_> {
    /// 0 where it does not fit.
    pub fn height(&self, area: Rect) -> u16 {
        if area.width >= WIDTH && area.height > HEIGHT { HEIGHT } else { 0 }
    }

    fn cap(&self, code: KeyCode, name: String) -> Span<'static> {
        let style = match Key::new(code) {
            Some(key) if self.marked.contains(&key) => self.look.accent.reversed(),
            Some(key) if self.bindings.actions(key).next().is_some() => self.look.strong,
            _ => self.look.grid,
        };
        Span::styled(format!(" {name} "), style)
    }
}

impl Widget for KeyboardPicture<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let mut text = Text::default();
        for (stagger, letters) in LETTER_ROWS.into_iter().enumerate() {
            let mut line = Line::from(" ".repeat(stagger));
            line.extend(
                letters.chars().map(|letter| self.cap(KeyCode::Char(letter), letter.into())),
            );
            text.extend([line, Line::default()]);
        }
        let mut line = Line::default();
        for code in BOTTOM_ROW {
            line.push_span(" ");
            line.push_span(self.cap(code, key_name(code, self.look)));
        }
        text.push_line(line);
        text.render(area, buffer);
    }
}
