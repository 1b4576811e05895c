//! A list or table with a cursor, which scrolls to keep that cursor in view.

use std::cell::Cell;

use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{
    Block, Borders, HighlightSpacing, Row, Scrollbar, ScrollbarOrientation, ScrollbarState, Table,
    TableState,
};

use crate::ui::context::Context;
use crate::ui::input::{Hotspot, Move};

const MARK: &str = "▸ ";
/// The columns at the left of each row that are kept for the cursor's mark.
pub const MARK_WIDTH: u16 = 2;
/// With the gap before it.
const SCROLLBAR_WIDTH: u16 = 2;

/// The chosen row of a list, and how far the list is scrolled.
#[derive(Clone, Debug, Default)]
pub struct Cursor {
    pub index: usize,
    /// The first line in view. Only drawing knows how many there is room for.
    offset: Cell<usize>,
}

impl Cursor {
    pub fn at(index: usize) -> Self {
        Self { index, offset: Cell::new(0) }
    }

    /// Moves in a list of `length` rows.
    pub fn apply(&mut self, step: Move, length: usize) {
        let last = length.saturating_sub(1);
        let index = self.index.min(last);
        self.index = match step {
            Move::Previous => index.checked_sub(1).unwrap_or(last),
            Move::Next => (index + 1) % length.max(1),
            Move::By(rows) => index.saturating_add_signed(rows).min(last),
            Move::To(index) => index.min(last),
        };
    }

    /// Returns the first of the `room` lines in view. The list scrolls only as the cursor nears an
    /// edge, so that a clicked row stays under the mouse.
    fn scroll_to(&self, chosen: usize, room: usize, length: usize) -> usize {
        let margin = usize::from(room > 2);
        let offset = self.offset.get().min(chosen.saturating_sub(margin));
        let offset = offset.max((chosen + margin + 1).saturating_sub(room));
        self.offset.set(offset.min(length.saturating_sub(room)));
        self.offset.get()
    }
}

/// The choice `by` places from `current`, wrapping around. The first, if `current` is not among them.
pub fn next_choice<T: Clone + PartialEq>(choices: &[T], current: &T, by: i32) -> T {
    let index = choices.iter().position(|choice| choice == current);
    let next = index.map_or(0, |index| (index as i32 + by).rem_euclid(choices.len() as i32));
    choices[next as usize].clone()
}

/// A ratatui `Table` under a [`Cursor`], with a scroll bar, headings between its rows, and clicks.
///
/// A click on a row moves the cursor there, and a click on the chosen row is Enter.
pub struct Picker<'a> {
    cursor: &'a Cursor,
    length: usize,
    context: &'a Context,
    widths: Vec<Constraint>,
    column_spacing: u16,
    header: Option<Row<'a>>,
    headings: Vec<(usize, &'a str)>,
    has_focus: bool,
    hotspot: fn(usize) -> Hotspot,
}

/// What stands on one line of a picker.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot<'a> {
    Gap,
    Heading(&'a str),
    Row(usize),
}

impl<'a> Picker<'a> {
    /// A list of `length` rows with one column.
    pub fn new(cursor: &'a Cursor, length: usize, context: &'a Context) -> Self {
        Self {
            cursor,
            length,
            context,
            widths: vec![Constraint::Fill(1)],
            column_spacing: 1,
            header: None,
            headings: Vec::new(),
            has_focus: true,
            hotspot: Hotspot::Row,
        }
    }

    pub fn widths(self, widths: impl Into<Vec<Constraint>>) -> Self {
        Self { widths: widths.into(), ..self }
    }

    pub fn column_spacing(self, column_spacing: u16) -> Self {
        Self { column_spacing, ..self }
    }

    pub fn header(self, header: Row<'a>) -> Self {
        Self { header: Some(header), ..self }
    }

    /// Each heading comes with the index of the row that it stands above.
    pub fn headings(self, headings: Vec<(usize, &'a str)>) -> Self {
        Self { headings, ..self }
    }

    /// Of two pickers on a page, the one without the focus marks no row.
    pub fn focus(self, has_focus: bool) -> Self {
        Self { has_focus, ..self }
    }

    /// For the second picker on a page, whose clicks must be told from the first's.
    pub fn clicks(self, hotspot: fn(usize) -> Hotspot) -> Self {
        Self { hotspot, ..self }
    }

    /// The columns that a row has in `area`, between the cursor's mark and any scroll bar.
    pub fn row_width(&self, area: Rect) -> u16 {
        let room = usize::from(area.height).saturating_sub(self.header.is_some().into());
        let scrolls = self.slots(room).len() > room;
        area.width.saturating_sub(MARK_WIDTH + if scrolls { SCROLLBAR_WIDTH } else { 0 })
    }

    /// `row` is asked only for those in view. Returns where each of them went, after the cursor's mark.
    pub fn draw(
        self,
        frame: &mut Frame,
        area: Rect,
        row: impl Fn(usize) -> Row<'a>,
    ) -> Vec<(usize, Rect)> {
        let look = &self.context.look;
        let header_rows = u16::from(self.header.is_some()).min(area.height);
        let mut body = Rect { y: area.y + header_rows, height: area.height - header_rows, ..area };
        let room = usize::from(body.height);
        let slots = self.slots(room);
        let chosen = self.cursor.index.min(self.length.saturating_sub(1));
        let chosen_line = slots.iter().position(|&slot| slot == Slot::Row(chosen)).unwrap_or(0);
        let offset = self.cursor.scroll_to(chosen_line, room.max(1), slots.len());
        let in_view = &slots[offset..slots.len().min(offset + room)];
        if slots.len() > room && !body.is_empty() {
            self.draw_scrollbar(frame, body, offset, slots.len());
            body.width = body.width.saturating_sub(SCROLLBAR_WIDTH);
        }

        let rows = in_view.iter().map(|slot| match *slot {
            Slot::Row(index) => row(index),
            Slot::Gap | Slot::Heading(_) => Row::new([""]),
        });
        let mut table = Table::new(rows, &self.widths)
            .column_spacing(self.column_spacing)
            .highlight_symbol(MARK)
            .highlight_spacing(HighlightSpacing::Always)
            .row_highlight_style(look.selected);
        if let Some(header) = self.header.clone() {
            table = table.header(header.style(look.faint));
        }
        let selected = (self.has_focus && self.length > 0).then(|| chosen_line - offset);
        let mut state = TableState::new().with_selected(selected);
        frame.render_stateful_widget(table, Rect { width: body.width, ..area }, &mut state);

        let mut placed = Vec::new();
        for (&slot, line) in in_view.iter().zip(body.rows()) {
            match slot {
                Slot::Gap => {}
                Slot::Heading(heading) => self.draw_heading(frame, line, heading),
                Slot::Row(index) => {
                    let is_chosen = self.has_focus && index == chosen;
                    let hotspot = if is_chosen {
                        Hotspot::Key(KeyCode::Enter)
                    } else {
                        (self.hotspot)(index)
                    };
                    self.context.hotspots.add(line, hotspot);
                    placed
                        .push((index, line.intersection(Rect { x: line.x + MARK_WIDTH, ..line })));
                }
            }
        }
        placed
    }

    /// Headings have a gap before them if all the rows then still fit in `room`.
    fn slots(&self, room: usize) -> Vec<Slot<'a>> {
        let has_gaps = self.length + 2 * self.headings.len() <= room + 1;
        let mut slots = Vec::new();
        for index in 0..self.length {
            if let Some(&(_, heading)) = self.headings.iter().find(|(first, _)| *first == index) {
                if has_gaps && index > 0 {
                    slots.push(Slot::Gap);
                }
                slots.push(Slot::Heading(heading));
            }
            slots.push(Slot::Row(index));
        }
        slots
    }

    fn draw_heading(&self, frame: &mut Frame, line: Rect, heading: &str) {
        let look = &self.context.look;
        let title = Line::from(Span::styled(format!("{heading} "), look.faint.not_dim()));
        frame.render_widget(
            Block::new().borders(Borders::TOP).border_style(look.grid).title(title),
            line,
        );
    }

    fn draw_scrollbar(&self, frame: &mut Frame, body: Rect, offset: usize, length: usize) {
        let look = &self.context.look;
        let room = usize::from(body.height);
        let scrollbar = Scrollbar::new(ScrollbarOrientation::VerticalRight)
            .begin_symbol(None)
            .end_symbol(None)
            .track_symbol(Some("│"))
            .track_style(look.grid)
            .thumb_symbol("█")
            .thumb_style(look.frame);
        let mut state =
            ScrollbarState::new(length - room + 1).position(offset).viewport_content_length(room);
        frame.render_stateful_widget(scrollbar, body, &mut state);
    }
}
