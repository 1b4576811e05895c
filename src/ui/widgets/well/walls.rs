//! The walls and the floor. They carry the garbage meter, the warnings and waves of colour.

use std::cmp::Reverse;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::Widget;

use super::canvas::{Area, Canvas};
use super::tiles::Scale;
use super::{Well, hue_of};
use crate::engine::{Frames, Game, Hue, Status};
use crate::live::{Effect, Moment, Promotion, is_notable};
use crate::ui::format::width_of;
use crate::ui::look::{Look, RAINBOW};

/// How long the meter says what it has gained or lost.
const METER_NEWS: Frames = Frames(75);
/// The length of a wave, as a share of the wall.
const WAVE: f32 = 0.6;

impl Well<'_> {
    pub(super) fn draw_walls(&self, canvas: &mut Canvas, cells: Area, scale: Scale) {
        let look = canvas.look;
        let is_in_danger = self.level.is_on() && self.is_in_danger();
        let style = self.wall_style(look, is_in_danger);
        let height = scale.rows(self.board.height().into()).min(cells.height);
        let mut walls =
            Area::new(cells.x - 1, cells.bottom() - height, cells.width + 2, height + 1);
        let floor = walls.cut_bottom(1);
        canvas.fill(floor, '━', style);
        let waves =
            self.moving().filter(|effect| self.is_lively() && wave_hue(effect.moment).is_some());
        let wave = waves.min_by_key(|wave| Reverse(wave.moment.length()));
        for (x, corner) in [(walls.x, '┗'), (cells.right(), '┛')] {
            canvas.put(x, floor.y, corner, style);
            for row in 0..height {
                let lit = wave.and_then(|wave| wave_style(wave, row, height, look));
                canvas.put(x, floor.y - 1 - row, '┃', lit.unwrap_or(style));
            }
            if is_in_danger {
                canvas.put(x, walls.y, '!', look.bad.reversed());
            }
        }
        self.draw_marks(canvas, cells, scale);
        if let Some(game) = self.game {
            draw_meter(canvas, Area { width: 1, ..walls }, game);
        }
        if let Some((news, style)) = self.meter_news(look, cells.width - 2) {
            canvas.render(Span::styled(format!(" {news} "), style), floor.inset(1, 0));
        }
    }

    fn wall_style(&self, look: &Look, is_in_danger: bool) -> Style {
        let is_promoted = self.moving().any(|effect| {
            matches!(effect.moment, Moment::Promotion(kind) if !matches!(kind, Promotion::Regret))
        });
        let has_chain = self.game.is_some_and(|game| {
            game.rules().rewards_chains() && game.chains().back_to_back() > 0 && !game.is_over()
        });
        if is_in_danger {
            look.bad
        } else if is_promoted && !self.is_lively() {
            look.accent
        } else if has_chain && self.is_lively() {
            look.accent.not_bold()
        } else {
            look.frame
        }
    }

    /// The floor lights up under a drop, and the walls beside cleared rows.
    fn draw_marks(&self, canvas: &mut Canvas, cells: Area, scale: Scale) {
        let look = canvas.look;
        let palette = self.palette(canvas.look);
        for effect in self.moving() {
            match effect.moment {
                Moment::Lock(lock)
                    if lock.dropped > 0 && self.is_lively() && effect.progress() < 0.7 =>
                {
                    let style = Style::new().fg(palette.of(self.hue(lock.piece)).plain);
                    for cell in lock.piece.covered_cells() {
                        let x = cells.x + scale.columns(cell.x.into());
                        canvas.fill(Area::new(x, cells.bottom(), scale.columns(1), 1), '━', style);
                    }
                }
                Moment::Clear { lock, .. } if effect.age < Frames(18) => {
                    let style = look.hued(hue_of(lock.clear));
                    let is_cleared = |&y: &i32| {
                        scale.cell_rows(cells, y).iter().any(|&row| lock.rows.contains(row))
                    };
                    for y in (cells.y..cells.bottom()).filter(is_cleared) {
                        canvas.put(cells.x - 1, y, '▐', style);
                        canvas.put(cells.right(), y, '▌', style);
                    }
                }
                _ => {}
            }
        }
    }

    /// `+4`, `cancelled 4` or `sent 4`, at the foot of the meter, in at most `width` columns.
    fn meter_news(&self, look: &Look, width: i32) -> Option<(String, Style)> {
        let mut latest = None;
        let [mut received, mut cancelled, mut sent] = [0u32; 3];
        for effect in self.recent().take_while(|effect| effect.age < METER_NEWS) {
            let (total, rows) = match effect.moment {
                Moment::Received(rows) => (&mut received, rows),
                Moment::Cancelled(rows) => (&mut cancelled, rows),
                Moment::Sent(rows) => (&mut sent, rows),
                _ => continue,
            };
            // One clear can send several attacks, and cancel as well.
            if *latest.get_or_insert(effect.at) == effect.at {
                *total += u32::from(rows);
            }
        }
        latest?;
        let (long, short, style) = match (received, cancelled) {
            (1.., _) => (format!("+{received}"), format!("+{received}"), look.bad),
            (0, 1..) => (format!("cancelled {cancelled}"), format!("−{cancelled}"), look.good),
            (0, 0) => (format!("sent {sent}"), format!("▸{sent}"), look.accent),
        };
        Some((if i32::from(width_of(&long)) <= width { long } else { short }, style.bold()))
    }
}

/// The colour of the wave that runs up the walls, for a moment that has one.
fn wave_hue(moment: Moment) -> Option<Hue> {
    match moment {
        Moment::Clear { lock, .. } if lock.clear.is_difficult() || lock.clear.perfect => {
            Some(hue_of(lock.clear))
        }
        Moment::Clear { lock, .. } => is_notable(lock.clear).then_some(Hue::Orange),
        Moment::Promotion(Promotion::Regret) | Moment::Danger | Moment::Rise => Some(Hue::Red),
        Moment::Promotion(_) => Some(Hue::Green),
        Moment::End(Status::Won) => Some(Hue::Yellow),
        Moment::End(Status::Lost) => Some(Hue::Red),
        _ => None,
    }
}

/// The wall `row` rows above the floor, if the wave is there.
fn wave_style(wave: Effect, row: i32, height: i32, look: &Look) -> Option<Style> {
    let along = row as f32 / height as f32;
    let (hue, strength) = match wave.moment {
        Moment::Clear { lock, .. } if lock.clear.perfect => {
            let band = (along * 7.0 - wave.age.0 as f32 / 7.0).rem_euclid(7.0) as usize;
            (RAINBOW[band % RAINBOW.len()], (2.0 - 2.0 * wave.progress()).min(1.0))
        }
        // Garbage only shakes the foot of the walls.
        Moment::Rise => (Hue::Red, 1.0 - wave.progress() - 4.0 * along),
        moment => {
            let behind = wave.progress() * (1.0 + WAVE) - along;
            (wave_hue(moment)?, if behind < 0.0 { 0.0 } else { 1.0 - behind / WAVE })
        }
    };
    let step = Some((strength * 3.0).ceil()).filter(|&step| step > 0.0)? as u32;
    let swatch = look.palette.of(hue);
    Some(if look.has_shades() {
        Style::new().fg(look.lit(swatch, 20 * (step - 1))).bg(look.tint(swatch, 15 * step))
    } else {
        Style::new().fg(swatch.plain).bold()
    })
}

/// The garbage that waits for a game, drawn over a wall that is one column wide.
pub struct Meter<'a>(pub &'a Game, pub &'a Look);

impl Widget for Meter<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        draw_meter(&mut Canvas::new(buffer, self.1), area.into(), self.0);
    }
}

/// The meter takes the place of the left `wall`: garbage that can rise, and above it the rest.
fn draw_meter(canvas: &mut Canvas, wall: Area, game: &Game) {
    // A puzzle has the garbage of a match without its rules.
    let delay = game.rules().versus.as_ref().map_or(Frames::ZERO, |versus| versus.delay);
    let look = canvas.look;
    let height = u32::from(game.board().height());
    let waiting = if look.has_shades() { '█' } else { '▒' };
    for (age, symbol, style) in [(Frames::ZERO, waiting, look.accent), (delay, '█', look.bad)] {
        let rows = (game.incoming_garbage(age).min(height) * wall.height as u32).div_ceil(height);
        canvas.fill({ wall }.cut_bottom(rows as i32), symbol, style);
    }
}
