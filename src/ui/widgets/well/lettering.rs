//! Large words at the back of a well, behind the piece and the stack.

use ratatui::style::Style;

use super::Well;
use super::canvas::{Area, Canvas};
use super::tiles::Scale;
use crate::engine::{Frames, Game, Goal, Hue, Mode, Ranking, Status};
use crate::live::Moment;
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
        let (look, game) = (canvas.look, self.game.filter(|_| self.has_lettering)?);
        let height = scale.rows(self.board.height().into()).min(cells.height);
        let size = scale as i32 / 2;
        let mut room = cells.inset(-size.clamp(1, 2), 0).cut_bottom(height);
        room.cut_top(height / 5);
        let cheer = self.moving().find_map(|effect| match effect.moment {
            Moment::End(Status::Won) => Some((
                effect,
                match game.rules().goal {
                    _ if game.rules().versus.is_some() => &["WIN"][..],
                    Goal::Time(_) => &["TIME"],
                    _ => &["GOAL"],
                },
            )),
            Moment::Clear { lock, .. } if lock.clear.perfect => {
                let is_roomy =
                    size == 0 || i32::from(BigText::width("PERFECT", size as u16)) <= room.width;
                Some((effect, if is_roomy { &["PERFECT", "CLEAR"] } else { &["ALL", "CLEAR"] }))
            }
            _ => None,
        });
        // Without shades, large letters could be taken for blocks.
        let size = if look.has_shades() { size } else { 0 };
        let top = room.y;
        if let Some((effect, words)) = cheer {
            let is_perfect = matches!(effect.moment, Moment::Clear { .. });
            let is_fading = is_perfect && effect.progress() > 0.75;
            let shift = if self.is_lively() { effect.age.0 as usize / 8 } else { 0 };
            // The words come one after the other.
            let shown = if self.is_lively() && effect.age < Frames(8) { 1 } else { words.len() };
            for word in &words[..shown] {
                let line = room.cut_top(i32::from(BigText::height(size as u16)).max(1) + size / 2);
                let letters = BigText::new(word, look).max_scale(size as u16).styled_by(|spot| {
                    let hue = RAINBOW[(spot.letter + 6 * shift) % RAINBOW.len()];
                    let swatch = look.palette.of(if is_perfect { hue } else { Hue::Yellow });
                    let style =
                        Style::new().fg(if is_fading { swatch.faded } else { swatch.plain });
                    shade::embossed(style, spot.row, spot.rows)
                });
                canvas.render(&letters, line);
            }
        } else if size > 0 && !game.is_over() && !self.is_hidden {
            let left = rows_left(self.mode, game)?.to_string();
            let (size, style) = (size + i32::from(scale > Scale::Normal), look.watermark());
            let line = room.cut_top(BigText::height(size as u16).into());
            // Seen through the gaps of a high stack, it would pass for garbage.
            if scale.rows(self.board.stack_height().into()) > room.height {
                return None;
            }
            canvas.render(
                &BigText::new(&left, look).max_scale(size as u16).styled_by(|_| style),
                line,
            );
        }
        Some(Area { y: top, height: room.y - top, ..cells })
    }
}
