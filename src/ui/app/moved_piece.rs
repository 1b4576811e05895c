//! A short cut from a key to the screen: the rows of the piece that it moved.
//!
//! A whole picture takes about 0.2 ms longer, and always follows. So nothing depends on this, and
//! it gives up on whatever is not a plain move.

use super::App;
use crate::ui::Picture;
use crate::ui::canvas::Canvas;
use crate::ui::widgets::stage::Stage;

impl App {
    /// Redraws those rows of the well over the previous picture, and returns them.
    pub fn draw_moved_piece(&self, picture: &mut Picture) -> Option<Vec<usize>> {
        // ASCII takes a pass over the whole picture.
        let screen = self.screens.last().filter(|_| !self.context.look.is_ascii)?;
        let (live, extras) = screen.live().zip(screen.needs().plain_well)?;
        let seat = live.main_seat();
        let (before, shown) = (live.game(seat), live.shown_game(seat));
        let is_same_piece =
            shown.outcome().pieces == before.outcome().pieces && shown.hold() == before.hold();
        if !is_same_piece || shown.piece() == before.piece() {
            return None;
        }
        let mut canvas = Canvas::over(picture, &self.context.look);
        let stage = Stage::new(live, &self.context.settings);
        let layout = stage.layout(canvas.area(), canvas.look, extras).ok()?;
        let (cells, scale) = (layout.seats[0].cells, layout.scale);

        let pieces = [before.piece(), before.ghost(), shown.piece(), shown.ghost()];
        let is_touched = |&y: &i32| {
            let [lowest, highest] = scale.cell_rows(cells, y);
            pieces.iter().flatten().any(|piece| piece.bottom() <= highest && lowest <= piece.top())
        };
        let rows: Vec<_> = (cells.y.max(0)..cells.bottom()).filter(is_touched).collect();
        stage.well(seat, &shown, canvas.look).redraw_rows(&mut canvas, cells, scale, &rows);
        stage.draw_particles(&mut canvas, &layout);
        Some(rows.into_iter().map(|y| y as usize).collect())
    }
}
