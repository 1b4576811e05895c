//! A game as it is played or watched: the wells, and the panels around them.
//!
//! `scene` has the [`Stage`], which says what is shown, and `layout` where each part goes.

mod callouts;
mod figures;
mod layout;
mod panels;
mod rival;
mod scene;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

pub use self::layout::{Arrangement, Extras, SeatAreas, StageLayout};
use self::panels::Panels;
use self::rival::Rival;
pub use self::scene::{Stage, panel, since_end};
use super::well::{Comet, Particles, WellView};
use crate::engine::Hue;
use crate::live::Moment;
use crate::store::EffectsLevel;

impl Stage<'_> {
    pub fn render(&self, layout: &StageLayout, buffer: &mut Buffer) {
        for (seat, areas) in self.places(layout) {
            let shown = self.live.shown_game(seat);
            let game = self.stand_in.filter(|_| seat == self.live.main_seat()).unwrap_or(&shown);
            let well = self.well(seat, game);
            let palette = well.palette(self.look);
            let panels = Panels {
                stage: self,
                seat,
                game,
                well: &well,
                palette: &palette,
                scale: layout.scale,
            };
            panels.render(areas, buffer);
            // Last, so that a piece that reaches above the well is never hidden.
            let view =
                WellView { well: &well, scale: layout.scale, has_walls: true, look: self.look };
            view.render(areas.cells, buffer);
        }
        for (seat, &card) in self.seats().skip(layout.seats.len()).zip(&layout.cards) {
            Rival::new(self, seat).render(card, buffer);
        }
        if self.look.effects == EffectsLevel::Full {
            self.render_particles(layout, buffer);
            self.render_attacks(layout, buffer);
        }
    }

    fn render_particles(&self, layout: &StageLayout, buffer: &mut Buffer) {
        let rules = self.live.mode().rules();
        for (seat, SeatAreas { cells, left, right, margin, .. }) in self.places(layout) {
            // Nobody's debris falls into another's well.
            let start = left.x - margin;
            let end =
                if self.live.seats().len() == 1 { layout.screen.right() } else { right.right() };
            let boxed = |column: Rect, pieces: u8| Rect {
                height: self.box_height(layout.scale, pieces.into()),
                ..column
            };
            let particles = Particles {
                well: &self.well(seat, self.live.game(seat)),
                cells,
                scale: layout.scale,
                boxes: [
                    boxed(left, rules.hold.into()),
                    boxed(right, self.previews.min(rules.previews)),
                ],
                look: self.look,
            };
            particles.render(Rect::new(start, 0, end - start, cells.bottom()), buffer);
        }
    }

    /// Only the main seat's attacks and those on it: in a crowd the rest would be noise.
    fn render_attacks(&self, layout: &StageLayout, buffer: &mut Buffer) {
        let main = self.live.main_seat();
        let panels: Vec<_> = layout.seats.iter().map(|seat| seat.right).collect();
        let wells: Vec<_> = self.seats().zip(layout.wells()).collect();
        for &(seat, from) in &wells {
            let target = self.live.round().latest_target_of(seat);
            let target = target.filter(|&target| seat == main || target == main);
            let Some(&(_, to)) = wells.iter().find(|(other, _)| Some(*other) == target) else {
                continue;
            };
            let well = self.well(seat, self.live.game(seat));
            for effect in well.moving().filter(|_| well.is_lively()) {
                if let Moment::Sent(rows) = effect.moment {
                    let hue = if seat == main { Hue::Yellow } else { Hue::Red };
                    let progress = effect.progress();
                    let comet =
                        Comet { from, to, progress, rows, hue, panels: &panels, look: self.look };
                    comet.render(layout.screen, buffer);
                }
            }
        }
    }
}
