//! What the player could see besides their own well: the pieces to come, and their rival's well.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::engine::{Game, Mode, PieceKind, Position};
use crate::ui::context::Context;
use crate::ui::format::width_of;
use crate::ui::look::Look;
use crate::ui::widgets::text;
use crate::ui::widgets::well::{PieceView, Scale, Well, WellPicture};

pub const QUEUE_HEIGHT: u16 = 2;

/// The other well of a match, over its player's name, at the right of `area`. Returns the room beside it.
pub fn draw_rival(
    frame: &mut Frame,
    area: Rect,
    mode: &Mode,
    (name, game): (&str, &Game),
    context: &Context,
) -> Rect {
    let picture = WellPicture::new(Well::of_game(mode, game), context);
    let room = Rect { width: area.width / 2, height: area.height.saturating_sub(1), ..area };
    let Some(size) = picture.place_within(room) else { return area };
    let [beside, column] = area.layout(&Layout::horizontal([Fill(1), Length(size.width)]));
    let [well, caption] = column.layout(&Layout::vertical([Length(size.height), Length(1)]));
    frame.render_widget(&picture, well);
    let name = Line::styled(text::shortened(name, size.width), context.look.faint);
    frame.render_widget(name.centered(), caption);
    Rect { width: beside.width.saturating_sub(1), ..beside }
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
