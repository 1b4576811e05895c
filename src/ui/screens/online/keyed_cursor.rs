//! A cursor for a list that other people change.

use crate::ui::input::Move;
use crate::ui::widgets::Cursor;

/// A [`Cursor`] that stays on its row `K` while rows come and go around it.
pub struct KeyedCursor<K> {
    cursor: Cursor,
    chosen: Option<K>,
}

impl<K> Default for KeyedCursor<K> {
    fn default() -> Self {
        Self { cursor: Cursor::default(), chosen: None }
    }
}

impl<K: Clone + PartialEq> KeyedCursor<K> {
    pub fn cursor(&self) -> &Cursor {
        &self.cursor
    }

    /// `None` only in an empty list.
    pub fn chosen(&self) -> Option<&K> {
        self.chosen.as_ref()
    }

    /// Finds its row among `rows`. If that has gone, it takes the first.
    pub fn follow(&mut self, rows: &[K]) {
        let index = rows.iter().position(|row| Some(row) == self.chosen.as_ref());
        self.apply(Move::To(index.unwrap_or(0)), rows);
    }

    pub fn apply(&mut self, step: Move, rows: &[K]) {
        self.cursor.apply(step, rows.len());
        self.chosen = rows.get(self.cursor.index).cloned();
    }
}
