//! A placement beside the better one, and the pieces that the player had for it.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::analysis::Judgement;
use crate::engine::{Mode, Piece, PieceKind, Position};
use crate::ui::context::Context;
use crate::ui::format::width_of;
use crate::ui::look::Look;
use crate::ui::widgets::page;
use crate::ui::widgets::well::{self, PieceView, Scale, Well, WellPicture};

pub const QUEUE_HEIGHT: u16 = 2;
/// The columns that the wells leave for the words and figures.
const MIN_TEXT_WIDTH: u16 = 29;

/// Draws both wells at the left of `area`, and returns the room beside them. `line` is the better
/// placement with the bot's next ones, once they are known.
pub fn draw_wells(
    frame: &mut Frame,
    area: Rect,
    mode: &Mode,
    judgement: &Judgement,
    line: &[Piece],
    context: &Context,
) -> Rect {
    let plan = well::numbered(&judgement.board, line.iter().copied());
    let better = match judgement.better {
        None => "None better",
        Some(_) if judgement.better_uses_hold => "Better: hold",
        Some(_) => "Better",
    };
    let stack = Well { is_faded: true, ..Well::of_board(mode, &judgement.board) };
    let wells = [
        ("You played", Well { piece: Some(judgement.played), ..stack }),
        (better, Well { piece: judgement.better.or(Some(judgement.played)), plan: &plan, ..stack }),
    ];
    let gap = if page::is_big(frame.area()) { 3 } else { 1 };
    let smallest = Scale::Half.width(judgement.board.width().into()) + 2;
    let width = (area.width.saturating_sub(MIN_TEXT_WIDTH) / 2).saturating_sub(gap).max(smallest);
    let mut rest = area;
    for (caption, well) in wells {
        let room = Rect { width: width.min(rest.width), ..rest };
        let picture = WellPicture::new(well, context).trimmed_to(room);
        let Some(size) = picture.place_within(room) else { break };
        let columns = Layout::horizontal([Length(size.width), Fill(1)]).spacing(gap);
        let [column, beside] = rest.layout(&columns);
        // Without a row to spare, the caption is written on the floor.
        let caption_rows = u16::from(column.height > size.height);
        let place = column.centered_vertically(Length(size.height + caption_rows));
        frame.render_widget(&picture, Rect { height: size.height, ..place });
        let caption = Span::styled(format!(" {caption} "), context.look.strong);
        let last_row = Rect { y: place.bottom() - 1, height: 1, ..place };
        frame.render_widget(Line::from(caption).centered(), last_row);
        rest = beside;
    }
    rest
}

/// The piece in hold, then the one in play and the previews, as far as there is room.
pub fn draw_queue(frame: &mut Frame, area: Rect, mode: &Mode, position: &Position, look: &Look) {
    let [titles, pieces] = area.layout(&Layout::vertical([Length(1), Fill(1)]));
    let mut x = area.x;
    for (title, kinds) in [("Hold", position.hold.as_slice()), ("Queue", &position.queue)] {
        if kinds.is_empty() {
            continue;
        }
        let heading = Rect { x, width: width_of(title), ..titles };
        frame.render_widget(Span::styled(title, look.faint), heading.intersection(titles));
        for &kind in kinds {
            let width = if kind == PieceKind::I { 4 } else { 3 };
            if x + width > area.right() {
                return;
            }
            let piece = PieceView::new(kind.into(), mode.rules().system(), Scale::Half, look);
            frame.render_widget(piece, Rect { x, width, ..pieces });
            x += width + 1;
        }
        x += 2;
    }
}
