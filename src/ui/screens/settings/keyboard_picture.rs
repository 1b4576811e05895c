use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::store::{Bindings, Key};
use crate::ui::format::width_of;
use crate::ui::look::Look;
use crate::ui::widgets::hints::key_name;
use crate::ui::widgets::page::panel_block;

const LETTER_ROWS: [&str; 3] = ["qwertyuiop", "asdfghjkl;", "zxcvbnm,./"];
const BOTTOM_ROW: [KeyCode; 5] =
    [KeyCode::Char(' '), KeyCode::Left, KeyCode::Down, KeyCode::Up, KeyCode::Right];
const ROWS: u16 = 4;
/// The room that a key takes: with a border, and without one.
const BORDERED_KEY: Size = Size::new(5, 3);
const BARE_KEY: Size = Size::new(3, 2);

/// The middle of a keyboard, with the bound keys bright and some of them marked.
pub struct KeyboardPicture<'a> {
    pub bindings: &'a Bindings,
    pub marked: &'a [Key],
    pub look: &'a Look,
}

impl KeyboardPicture<'_> {
    /// The rows that it takes of `area`. 0 where it does not fit.
    pub fn height(area: Rect) -> u16 {
        key_size(area).map_or(0, |key| ROWS * key.height)
    }

    fn render_key(&self, code: KeyCode, name: &str, area: Rect, buffer: &mut Buffer) {
        let look = self.look;
        let (style, border) = match Key::new(code) {
            Some(key) if self.marked.contains(&key) => (look.accent.reversed(), look.accent),
            Some(key) if self.bindings.actions(key).next().is_some() => (look.strong, look.frame),
            _ => (look.grid, look.grid),
        };
        let mut face = Rect { height: 1, ..area };
        if area.height == BORDERED_KEY.height {
            let block = panel_block(look).border_style(border);
            face = block.inner(area);
            block.render(area, buffer);
        }
        Line::styled(name, style).centered().render(face, buffer);
    }
}

/// Ten keys, and the stagger of the rows.
fn width(key: Size) -> u16 {
    10 * key.width + 2 * (key.width / 2)
}

fn key_size(area: Rect) -> Option<Size> {
    let fits = |&key: &Size| width(key) <= area.width && ROWS * key.height <= area.height;
    [BORDERED_KEY, BARE_KEY].into_iter().find(fits)
}

impl Widget for KeyboardPicture<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Some(size) = key_size(area) else { return };
        let area = area.centered_horizontally(Constraint::Length(width(size)));
        let mut key = Rect::from((area.as_position(), size));
        for (letters, row) in LETTER_ROWS.into_iter().zip(0..) {
            key.x = area.x + row * (size.width / 2);
            for letter in letters.chars() {
                self.render_key(KeyCode::Char(letter), &letter.to_string(), key, buffer);
                key.x = key.right();
            }
            key.y = key.bottom();
        }
        // From the right, so that the space bar takes what the arrows leave.
        key.x = area.right();
        for code in BOTTOM_ROW.into_iter().rev() {
            let name = key_name(code, self.look);
            let is_space = code == KeyCode::Char(' ');
            key.width = if is_space { key.x - area.x } else { width_of(&name) + size.width - 1 };
            key.x -= key.width;
            self.render_key(code, &name, key, buffer);
        }
    }
}
