//! A short cut from a key to the screen: the bytes for each move, made before its key comes.
//!
//! A process that has slept finds its caches cold, and takes 0.2 ms over a picture. The whole
//! picture always follows, so nothing depends on this, and it gives up on all but a plain move.

use crossterm::event::{Event, KeyEventKind};

use super::App;
use crate::controls::Control;
use crate::store::{Action, Key};
use crate::ui::canvas::Canvas;
use crate::ui::widgets::stage::Stage;
use crate::ui::{Painter, Picture, TerminalEvent};

const MOVES: [Control; 4] = [Control::Left, Control::Right, Control::Cw, Control::Ccw];

/// It holds until the next event or the next picture.
pub struct MoveAhead {
    keys: Vec<Key>,
    pub bytes: Vec<u8>,
    /// As those bytes leave it.
    pub painter: Painter,
}

impl MoveAhead {
    pub fn answers(&self, received: &TerminalEvent) -> bool {
        let Event::Key(event) = received.event else { return false };
        event.kind == KeyEventKind::Press
            && event.modifiers.is_empty()
            && self.keys.iter().any(|key| key.code() == event.code)
    }
}

impl App {
    /// `picture` is the one that `painter` has just painted.
    pub fn moves_ahead(&self, picture: &Picture, painter: &Painter) -> Vec<MoveAhead> {
        self.paint_moves(picture, painter).unwrap_or_default()
    }

    fn paint_moves(&self, picture: &Picture, painter: &Painter) -> Option<Vec<MoveAhead>> {
        let (look, settings) = (&self.context.look, &self.context.settings);
        // ASCII takes a pass over the whole picture.
        let screen = self.screens.last().filter(|_| !look.is_ascii)?;
        let (live, extras) = screen.live().zip(screen.needs().plain_well)?;
        let seat = (live.people() == 1).then(|| live.main_seat())?;
        let (before, stage) = (live.shown_game(seat), Stage::new(live, settings));
        let layout = stage.layout(self.context.screen, look, extras).ok()?;
        let (cells, scale) = (layout.seats[0].cells, layout.scale);

        let paint = |control| {
            let after = live.shown_game_after(seat, Some(control));
            let is_same_piece = after.outcome().pieces == before.outcome().pieces;
            if !is_same_piece || after.piece() == before.piece() {
                return None;
            }
            let pieces = [before.piece(), before.ghost(), after.piece(), after.ghost()];
            let is_touched = |&y: &i32| {
                let [lowest, highest] = scale.cell_rows(cells, y);
                pieces.iter().flatten().any(|it| it.bottom() <= highest && lowest <= it.top())
            };
            let rows: Vec<_> = (cells.y.max(0)..cells.bottom()).filter(is_touched).collect();
            let (mut picture, mut painter, mut bytes) =
                (picture.clone(), painter.clone(), Vec::new());
            let mut canvas = Canvas::over(&mut picture, look);
            stage.well(seat, &after, look).redraw_rows(&mut canvas, cells, scale, &rows);
            stage.draw_particles(&mut canvas, &layout);
            painter.paint_rows(&picture, rows.into_iter().map(|y| y as usize), &mut bytes);
            Some(MoveAhead {
                keys: settings.keys.keys(Action::Play(control)).to_vec(),
                bytes,
                painter,
            })
        };
        Some(MOVES.into_iter().filter_map(paint).collect())
    }
}
