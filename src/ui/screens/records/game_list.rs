//! What the high scores and the replays share: a table of games beside the chosen one's final board.

use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use crate::engine::Ranking;
use crate::store::{CellSize, Entry};
use crate::ui::context::Context;
use crate::ui::format::{self, width_of};
use crate::ui::input::Hotspot;
use crate::ui::nav::request::{Request, StoreRequest};
use crate::ui::widgets::well::{Scale, Well, WellPicture};
use crate::ui::widgets::{Column, Columns, Cursor, Page, Picker, Prose, page, text};

/// With less than this for the table, the board is left out.
const MIN_LIST_WIDTH: u16 = 46;
/// The cursor's mark and a scroll bar.
const PICKER_MARGINS: u16 = 4;
/// Only so many rows on each side of the cursor decide the columns' widths, so that a list of
/// thousands is drawn as quickly as a short one.
const MEASURED_ROWS: usize = 150;

/// Draws `page` with the final board of the `chosen` game at its right. Returns the room at its left.
pub fn draw_page(frame: &mut Frame, page: Page, chosen: Option<&Entry>, context: &Context) -> Rect {
    let look = &context.look;
    let margin = page::padding(frame.area());
    let inside = page.draw(frame);
    // The room is that of a usual well, so that it is the same for every game.
    let mut scales = Scale::allowed(CellSize::Double, look).iter();
    let scale = scales.find(|scale| scale.height(20) < inside.height).unwrap_or(&Scale::Normal);
    let board_width = (*scale).max(Scale::Normal).width(10) + 2;
    let list_width = inside.width.saturating_sub(board_width + 2 * margin.horizontal + 1);
    if list_width < MIN_LIST_WIDTH {
        return inside;
    }
    let panel = inside.outer(margin).outer(Margin::new(1, 1));
    let [list, board] = page::split(frame, panel, margin, list_width, "Final board", look);
    match context.final_board.as_ref().filter(|_| chosen.is_some()).map(|it| &it.end) {
        Some(Some((mode, game))) => {
            let well = Well { piece: None, ..Well::of_game(mode, game) };
            frame.render_widget(&WellPicture::new(well, context).trimmed_to(board), board);
        }
        Some(None) => page::draw_message(frame, board, "", "Its replay cannot be read.", look),
        None => {}
    }
    list
}

/// Asks for the final board of the `chosen` game, once the files are idle.
pub fn fetch_board(chosen: Option<&Entry>, context: &Context) -> Request {
    let known = context.final_board.as_ref().map(|board| &board.replay);
    let wanted = chosen.map(|entry| &entry.replay).filter(|&name| Some(name) != known);
    wanted.filter(|_| !context.is_saving).cloned().map(StoreRequest::ReadFinalBoard).into()
}

/// Draws the choice that left and right turn, with a `remark`. Returns the room under it.
pub fn draw_switch(
    frame: &mut Frame,
    area: Rect,
    choice: &str,
    remark: &str,
    context: &Context,
) -> Rect {
    let look = &context.look;
    let gap = u16::from(area.height > 12);
    let [row, below] = area.layout(&Layout::vertical([Length(1), Fill(1)]).spacing(gap));
    let label = format!("◂ {} ▸", text::shortened(choice, row.width.saturating_sub(4)));
    let width = width_of(&label);
    if width + 2 + width_of(remark) <= row.width {
        frame.render_widget(Line::styled(remark, look.faint).right_aligned(), row);
    }
    frame.render_widget(Span::styled(label, look.accent), row);
    context.hotspots.add(Rect { width, ..row }, Hotspot::Key(KeyCode::Right));
    context.hotspots.add(Rect { width: 2, ..row }, Hotspot::Key(KeyCode::Left));
    below
}

/// Draws `notes` at the bottom of `area`, unless it is very low. Returns the room above them.
pub fn draw_notes(frame: &mut Frame, area: Rect, notes: &Prose) -> Rect {
    let rows = notes.height(area.width);
    if area.height < rows + 6 {
        return area;
    }
    let [above, below] = area.layout(&Layout::vertical([Fill(1), Length(rows)]).spacing(1));
    frame.render_widget(notes, below);
    above
}

/// A line on a game, with what a narrow table may have left out. It ends where `width` does.
pub fn summary(entry: &Entry, width: u16, context: &Context) -> Line<'static> {
    let Entry { details, result, .. } = entry;
    let parts = [
        format::mark(details, result).to_owned(),
        format::date(details.date),
        format::clock(result.frames),
        format::counted(result.lines, "line"),
        format::counted(result.pieces, "piece"),
        format!("seed {}", entry.seed),
    ];
    let mut text = String::new();
    for part in parts.iter().filter(|part| !part.is_empty()) {
        let longer = if text.is_empty() { part.clone() } else { format!("{text} · {part}") };
        if width_of(&longer) > width {
            break;
        }
        text = longer;
    }
    Line::styled(text, context.look.text)
}

/// The heading for what `format::result` gives.
pub fn result_heading(ranking: Ranking) -> &'static str {
    match ranking {
        Ranking::Score => "SCORE",
        Ranking::Time | Ranking::Survival => "TIME",
        _ => "RESULT",
    }
}

pub fn draw_table(
    frame: &mut Frame,
    area: Rect,
    columns: Vec<Column>,
    cursor: &Cursor,
    length: usize,
    context: &Context,
) {
    let near = cursor.index.saturating_sub(MEASURED_ROWS)..length.min(cursor.index + MEASURED_ROWS);
    let columns = Columns::fit(columns, near, area.width.saturating_sub(PICKER_MARGINS));
    Picker::new(cursor, length, context)
        .widths(columns.widths())
        .column_spacing(columns.spacing())
        .header(columns.header())
        .draw(frame, area, |index| columns.row(index));
}
