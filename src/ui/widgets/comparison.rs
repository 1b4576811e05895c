//! A placement beside the better one.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use super::page;
use super::well::{self, Scale, Well, WellPicture};
use crate::analysis::Judgement;
use crate::engine::{Game, Mode, Piece};
use crate::ui::context::Context;

/// Two wells, with a caption under each.
pub struct Comparison<'a> {
    pub mode: &'a Mode,
    /// For its meter.
    pub game: &'a Game,
    pub judgement: &'a Judgement,
    /// The better placement with the bot's next ones, once they are known.
    pub line: &'a [Piece],
    /// Whether the empty rows at the top are left out.
    pub is_cropped: bool,
}

impl Comparison<'_> {
    /// Draws both wells within the left `width` columns of `area`, and returns the room beside them.
    pub fn draw(&self, frame: &mut Frame, area: Rect, width: u16, context: &Context) -> Rect {
        let judgement = self.judgement;
        let plan = well::numbered(&judgement.board, self.line.iter().copied());
        let better = match judgement.better {
            None => "None better",
            Some(_) if judgement.better_uses_hold => "Better: hold",
            Some(_) => "Better",
        };
        let stack = Well {
            is_faded: true,
            game: Some(self.game).filter(|game| game.rules().versus.is_some()),
            ..Well::of_board(self.mode, &judgement.board)
        };
        let shown = judgement.better.unwrap_or(judgement.played);
        let wells = [
            ("Played", Well { piece: Some(judgement.played), ..stack }),
            (better, Well { piece: Some(shown), plan: &plan, ..stack }),
        ];
        let top = judgement.played.top().max(shown.top()).max(judgement.board.stack_height() as i8);
        let gap = if page::is_big(frame.area()) { 3 } else { 1 };
        let smallest = Scale::Half.width(judgement.board.width().into()) + 2;
        let width = ((width + gap) / 2).saturating_sub(gap).max(smallest);
        let mut rest = area;
        for (caption, well) in wells {
            let room = Rect { width: width.min(rest.width), ..rest };
            let mut picture = WellPicture::new(well, context);
            if self.is_cropped {
                picture = picture.cropped_above(top + 1);
            }
            let picture = picture.trimmed_to(room);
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
}
