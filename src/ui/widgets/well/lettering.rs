//! Large words at the back of a well, behind the piece and the stack.

use ratatui::style::Style;

use super::Well;
use super::canvas::{Area, Canvas};
use super::tiles::Scale;
use crate::engine::{Frames, Game, Goal, Hue, Mode, Ranking, Status};
use crate::live::{Effect, Moment};
use crate::ui::look::RAINBOW;
use crate::ui::widgets::big_text::BigText;
use crate::ui::widgets::shade;

/// The rows still to be cleared, in a race against the clock.
pub fn rows_left(mode: &Mode, game: &Game) -> Option<u32> {
    match game.rules().goal {
        _ if mode.info().ranking != Ranking::Time => None,
        Goal::Rows(rows) => Some(rows.saturating_sub(game.outcome().lines)),
        Goal::Dig { rows, .. } => Some(rows.saturating_sub(game.garbage_cleared())),
        _ => None,
    }
}

impl Well<'_> {
    /// Returns the rows that it has drawn on.
    pub(super) fn draw_lettering(
        &self,
        canvas: &mut Canvas,
        cells: Area,
        scale: Scale,
    ) -> Option<Area> {
        let game = self.game.filter(|_| self.has_lettering)?;
        let height = scale.rows(self.board.height().into()).min(cells.height);
        let size = scale as u16 / 2;
        let mut room = cells.inset(-i32::from(size.clamp(1, 2)), 0).cut_bottom(height);
        room.cut_top(height / 5);
        let top = room.y;
        let cheer = self
            .moving()
            .find_map(|effect| Some((effect, cheer_for(effect.moment, game, size, room.width)?)));
        // Without shades, large letters could be taken for blocks.
        let size = if canvas.look.has_shades() { size } else { 0 };
        if let Some((effect, words)) = cheer {
            self.draw_cheer(canvas, &mut room, effect, words, size);
        } else if size > 0 && !game.is_over() && !self.is_hidden {
            let left = rows_left(self.mode, game)?.to_string();
            let size = size + u16::from(scale > Scale::Normal);
            let line = room.cut_top(BigText::height(size).into());
            // Seen through the gaps of a high stack, the number would pass for garbage.
            if scale.rows(self.board.stack_height().into()) > room.height {
                return None;
            }
            let look = canvas.look;
            let number = BigText::new(&left, look).max_scale(size).styled_by(|_| look.watermark());
            canvas.render(&number, line);
        }
        Some(Area { y: top, height: room.y - top, ..cells })
    }

    /// Draws `words` one under the other, and takes their rows off the top of `room`.
    fn draw_cheer(
        &self,
        canvas: &mut Canvas,
        room: &mut Area,
        effect: Effect,
        words: &[&str],
        size: u16,
    ) {
        let look = canvas.look;
        let is_perfect = matches!(effect.moment, Moment::Clear { .. });
        let is_fading = is_perfect && effect.progress() > 0.75;
        let shift = if self.is_lively() { effect.age.0 as usize / 8 } else { 0 };
        // The second word comes a moment after the first.
        let shown = if self.is_lively() && effect.age < Frames(8) { 1 } else { words.len() };
        for word in &words[..shown] {
            let line = room.cut_top((BigText::height(size).max(1) + size / 2).into());
            let letters = BigText::new(word, look).max_scale(size).styled_by(|spot| {
                let hue = RAINBOW[(spot.letter + 6 * shift) % RAINBOW.len()];
                let swatch = look.palette.of(if is_perfect { hue } else { Hue::Yellow });
                let colour = if is_fading { swatch.faded } else { swatch.plain };
                shade::embossed(Style::new().fg(colour), spot.row, spot.rows)
            });
            canvas.render(&letters, line);
        }
    }
}

/// The words for a win or a perfect clear, in letters of `size` that fit in `width` columns.
fn cheer_for(
    moment: Moment,
    game: &Game,
    size: u16,
    width: i32,
) -> Option<&'static [&'static str]> {
    match moment {
        Moment::End(Status::Won) if game.rules().versus.is_some() => Some(&["WIN"]),
        Moment::End(Status::Won) if matches!(game.rules().goal, Goal::Time(_)) => Some(&["TIME"]),
        Moment::End(Status::Won) => Some(&["GOAL"]),
        Moment::Clear { lock, .. } if lock.clear.perfect => {
            let is_roomy = size == 0 || i32::from(BigText::width("PERFECT", size)) <= width;
            Some(if is_roomy { &["PERFECT", "CLEAR"] } else { &["ALL", "CLEAR"] })
        }
        _ => None,
    }
}
