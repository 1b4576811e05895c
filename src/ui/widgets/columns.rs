//! The columns of a table, each as wide as what is in it.

use ratatui::layout::{Alignment, Constraint};
use ratatui::text::{Line, Span};
use ratatui::widgets::Row;

use super::text;
use crate::ui::format::width_of;

const MIN_SPACING: u16 = 1;
const MAX_SPACING: u16 = 6;

/// A heading, and the cell for each row.
pub struct Column<'a> {
    heading: &'a str,
    alignment: Alignment,
    /// Where room is short, the column with the highest goes first. At 0 it always stays.
    expendability: u8,
    cell: Box<dyn Fn(usize) -> Span<'a> + 'a>,
}

impl<'a> Column<'a> {
    pub fn text(heading: &'a str, cell: impl Fn(usize) -> Span<'a> + 'a) -> Self {
        Self { heading, alignment: Alignment::Left, expendability: 0, cell: Box::new(cell) }
    }

    pub fn figure(heading: &'a str, cell: impl Fn(usize) -> Span<'a> + 'a) -> Self {
        Self { alignment: Alignment::Right, ..Self::text(heading, cell) }
    }

    /// It may be left out, and before any column with a lower `expendability`.
    pub fn optional(self, expendability: u8) -> Self {
        Self { expendability, ..self }
    }
}

/// Those of a table's columns that fit. A column is left out whole before any is cut.
pub struct Columns<'a> {
    columns: Vec<(Column<'a>, u16)>,
    spacing: u16,
}

impl<'a> Columns<'a> {
    /// Measures the `rows` of each column. One that is empty in all of them is left out.
    pub fn fit(all: Vec<Column<'a>>, rows: impl Iterator<Item = usize> + Clone, room: u16) -> Self {
        let mut fitted = Self { columns: Vec::new(), spacing: MIN_SPACING + 1 };
        for column in all {
            let widest = rows.clone().map(|row| width_of(&(column.cell)(row).content)).max();
            if let Some(widest @ 1..) = widest {
                let width = widest.max(width_of(column.heading));
                fitted.columns.push((column, width));
            }
        }
        while fitted.width() > room && fitted.leave_one_out() {}
        if fitted.width() > room {
            fitted.spacing = MIN_SPACING;
        }
        while fitted.width() > room && fitted.narrow_widest_text() {}
        let spare = room.saturating_sub(fitted.width());
        fitted.spacing = (fitted.spacing + spare / fitted.gaps().max(1)).min(MAX_SPACING);
        fitted
    }

    pub fn widths(&self) -> Vec<Constraint> {
        self.columns.iter().map(|&(_, width)| Constraint::Length(width)).collect()
    }

    pub fn spacing(&self) -> u16 {
        self.spacing
    }

    /// Of all the columns and the gaps between them.
    pub fn width(&self) -> u16 {
        self.columns.iter().map(|(_, width)| width).sum::<u16>() + self.gaps() * self.spacing
    }

    pub fn has(&self, heading: &str) -> bool {
        self.columns.iter().any(|(column, _)| column.heading == heading)
    }

    pub fn header(&self) -> Row<'a> {
        let headings = self.columns.iter();
        Row::new(headings.map(|(column, _)| Line::from(column.heading).alignment(column.alignment)))
    }

    pub fn row(&self, index: usize) -> Row<'a> {
        Row::new(self.columns.iter().map(|(column, width)| {
            let cell = (column.cell)(index);
            let text = text::shortened(&cell.content, *width).into_owned();
            Line::from(cell.content(text)).alignment(column.alignment)
        }))
    }

    fn gaps(&self) -> u16 {
        self.columns.len().saturating_sub(1) as u16
    }

    fn leave_one_out(&mut self) -> bool {
        let expendability = |&index: &usize| self.columns[index].0.expendability;
        let optional = (0..self.columns.len()).filter(|index| expendability(index) > 0);
        let Some(index) = optional.max_by_key(expendability) else { return false };
        self.columns.remove(index);
        true
    }

    /// A figure that is cut would be wrong, so only text gives way.
    fn narrow_widest_text(&mut self) -> bool {
        let texts = self.columns.iter_mut().filter(|(it, _)| it.alignment == Alignment::Left);
        let Some(width @ 2..) = texts.map(|(_, width)| width).max() else { return false };
        *width -= 1;
        true
    }
}
