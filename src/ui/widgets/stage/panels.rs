//! What stands beside a well: the previews, the hold, the heading and the figures.

use super::Stage;
use super::callouts::Callouts;
use crate::controls::Control;
use crate::engine::{Dealt, Figure, Frames, Game, Mode};
use crate::store::Action;
use crate::ui::canvas::{Area, Canvas, width_of};
use crate::ui::format;
use crate::ui::widgets::figures::Figures;
use crate::ui::widgets::preview::{self, Previews};
use crate::ui::widgets::tiles::Scale;
use crate::ui::widgets::well::Well;
use crate::ui::widgets::{hints, pixel_font, shade};

/// Rows that the panel keeps for naming a clear.
const CALLOUT_ROWS: i32 = 2;
const FAULT_CALLOUT: Frames = Frames(120);

pub fn next_box_height(mode: &Mode, scale: Scale, pieces: usize) -> i32 {
    let slot = scale.rows(preview::slot_height(mode.rules()));
    if pieces == 0 { 0 } else { pieces as i32 * (slot + 1) + 1 }
}

pub struct Panels<'a> {
    pub stage: &'a Stage<'a>,
    pub seat: usize,
    pub game: &'a Game,
    pub well: &'a Well<'a>,
    pub previews: Previews<'a>,
    /// The free columns to the left of the figures.
    pub margin: i32,
}

impl Panels<'_> {
    pub fn next(&self, canvas: &mut Canvas, column: &mut Area, most: u8) {
        let height = |pieces| next_box_height(self.stage.live.mode(), self.previews.scale, pieces);
        let fitting =
            (1..=usize::from(most)).take_while(|&pieces| height(pieces) <= column.height).count();
        let pieces: Vec<Dealt> = self.game.previews().take(fitting).collect();
        if pieces.is_empty() {
            return;
        }
        let mut inside =
            canvas.frame(column.cut_top(height(pieces.len())), "NEXT", canvas.look.frame);
        for dealt in pieces.into_iter().filter(|_| !self.stage.is_hidden) {
            self.previews.piece(canvas, inside.cut_top(height(1) - 2), dealt, false);
            inside.cut_top(1);
        }
    }

    /// The next piece in the columns in which it will spawn, and the later ones to its right.
    pub fn next_above(&self, canvas: &mut Canvas, mut area: Area, most: u8) {
        let (rules, scale) = (self.game.rules(), self.previews.scale);
        let gap = area.cut_bottom(area.height - scale.rows(preview::slot_height(rules)));
        if rules.spawn_rows() <= rules.height {
            canvas.fill(gap.inset(-1, 0), '─', canvas.look.grid);
        }
        let mut pieces = self.game.previews().take(most.into()).filter(|_| !self.stage.is_hidden);
        let Some(next) = pieces.next() else { return };
        let columns = rules.spawned(next).cells().map(|cell| i32::from(cell.x));
        let (left, right) =
            (columns.into_iter().fold(i32::MAX, i32::min), columns.into_iter().fold(0, i32::max));
        let spawn = Area {
            x: area.x + scale.columns(left),
            width: scale.columns(right - left + 1),
            ..area
        };
        self.previews.piece(canvas, spawn, next, false);
        let mut slot = Area { x: area.right() + 1, width: scale.columns(5), ..area };
        for dealt in pieces {
            self.previews.piece(canvas, slot, dealt, false);
            slot.x = slot.right();
        }
    }

    pub fn left(&self, canvas: &mut Canvas, mut column: Area) {
        let (stage, look) = (self.stage, canvas.look);
        // Every well has the same clock, so only the first shows it.
        let is_shown =
            |figure: &Figure| *figure != Figure::Time || self.seat == stage.live.main_seat();
        let figures: Vec<_> = stage.figures.iter().copied().filter(is_shown).collect();
        let mut figures = &figures[..];
        let size = (self.previews.scale as i32 / 2).max(1);
        let box_width = (self.previews.scale.columns(4) + 4).max(8);
        if self.game.rules().hold {
            let area = column
                .cut_top(next_box_height(stage.live.mode(), self.previews.scale, 1))
                .cut_right(box_width);
            let inside = canvas.frame(area, "HOLD", look.frame);
            if let Some(held) = self.game.held().filter(|_| !stage.is_hidden) {
                self.previews.piece(canvas, inside, held, !self.game.can_hold());
            }
        } else if figures.first() == Some(&Figure::Grade) && column.height > 16 {
            figures = &figures[1..];
            let inside = canvas.frame(
                column.cut_top(pixel_font::height(size) + 4 - size % 2).cut_right(14 * size),
                "GRADE",
                look.frame,
            );
            let is_hidden = self.game.rules().hides_grade() && !self.game.is_over();
            let grade = self
                .game
                .outcome()
                .grade
                .filter(|_| !is_hidden)
                .map_or("-".into(), |grade| grade.to_string());
            let place = inside.centred(inside.width, pixel_font::height(size));
            pixel_font::draw_scaled(canvas, place, &grade, size, |spot| {
                shade::embossed(look.accent, spot.row, spot.rows)
            });
        }

        let gap = i32::from(column.height > figures.len() as i32 + CALLOUT_ROWS + 4);
        column.cut_top(gap);
        let is_cramped = column.height < figures.len() as i32 + 2;
        self.heading(canvas, &mut column, is_cramped);
        column.cut_top(gap);
        // Figures follow committed frames, so that the clock never runs ahead and back.
        let (game, seat) = (stage.live.game(self.seat), &stage.live.seats()[self.seat]);
        let widened =
            |area: Area| Area { x: area.x - self.margin, width: area.width + self.margin, ..area };
        let callouts = Callouts::new(self.well, game, look, widened(column).width);
        // Where room is short, the last figures give way to a callout.
        let room = (column.height - callouts.rows()).max(1) as usize;
        let figures =
            if callouts.rows() == 0 { figures } else { &figures[..room.min(figures.len())] };
        let lines =
            Figures { mode: stage.live.mode(), game, stats: seat.stats(), lead: stage.lead };
        let mut small = figures.to_vec();
        if self.previews.scale > Scale::Normal {
            let for_the_rest = stage.figures.len() as i32 + pixel_font::height(size) + CALLOUT_ROWS;
            let room = Area { height: column.height - for_the_rest, ..widened(column) };
            column.cut_top(lines.draw_large(canvas, room, &mut small, size));
        }
        lines.draw(canvas, &mut column, &small);
        column.cut_top(gap.min(column.height - callouts.rows()));
        if let Some(fault) = stage.fault(self.seat, FAULT_CALLOUT) {
            canvas.right_aligned(column.cut_top(1), "FAULT; shortest:", look.bad);
            let keys = self.spelled_keys(seat.stats().shortest_keys(fault));
            canvas.right_aligned(column.cut_top(1), &hints::spelled(&keys, look), look.strong);
        }
        callouts.draw(canvas, widened(column), size);
    }

    /// Where keys can be held, the way to the wall is to hold one.
    fn spelled_keys(&self, controls: &[Control]) -> String {
        let key = |control| hints::keys_of(&self.stage.settings.keys, &[Action::Play(control)]);
        let spelled = |&control: &Control| match control {
            Control::WallLeft if self.stage.has_releases => format!("hold {}", key(Control::Left)),
            Control::WallRight if self.stage.has_releases => {
                format!("hold {}", key(Control::Right))
            }
            _ => key(control),
        };
        match controls {
            [] => "just drop".into(),
            _ => controls.iter().map(spelled).collect::<Vec<_>>().join("  "),
        }
    }

    /// The mode or, in a match, the player and their wins: on one row if `is_cramped`.
    fn heading(&self, canvas: &mut Canvas, column: &mut Area, is_cramped: bool) {
        let (stage, look) = (self.stage, canvas.look);
        let mut row = column.cut_top(1);
        if stage.live.seats().len() == 1 {
            let system = format::system(stage.live.mode().rotation());
            let title = stage.title.unwrap_or(&stage.live.mode().info().title).to_uppercase();
            if system != title {
                canvas.right_aligned(
                    row.cut_right((system.len() as i32 + 1).min(6)),
                    &system,
                    look.faint,
                );
            }
            canvas.text(row, &title, look.accent);
            return;
        }
        let (live, seat) = (stage.live, &stage.live.seats()[self.seat]);
        let standing = match live.round().place_of(self.seat) {
            _ if self.game.rules().versus.is_some() && live.seats().len() == 2 => self.wins(),
            Some(place) => format!("{} of {}", format::place(place), live.seats().len()),
            None if self.game.rules().versus.is_none() => {
                format::standing(live.mode().info().ranking, self.game)
            }
            None => {
                let left = live.round().games().iter().filter(|game| !game.is_over()).count();
                format!("{left}/{} left", live.seats().len())
            }
        };
        let is_cramped = is_cramped && width_of(&standing) <= row.width / 2;
        let place = if is_cramped { row.cut_right(width_of(&standing)) } else { column.cut_top(1) };
        row.cut_right(is_cramped.into());
        let after_name = canvas.text(row, &seat.name().to_uppercase(), look.accent);
        let after_standing = canvas.text(place, &standing, look.strong);
        if let Some(ping) = seat.ping().map(format::ping) {
            let room =
                [after_name, after_standing].into_iter().find(|it| it.width > width_of(&ping));
            match room {
                Some(room) => canvas.right_aligned(room, &ping, look.faint),
                None if self.seat == live.main_seat() => {
                    canvas.text(column.cut_top(1), &ping, look.faint);
                }
                None => {}
            }
        }
        if live.seats().len() > 2 && self.game.rules().versus.is_some() && !is_cramped {
            if live.setup().wins() > 1 {
                canvas.text(column.cut_top(1), &self.wins(), look.strong);
            }
            let target = stage.target_of(self.seat).map(|target| live.seats()[target].name());
            let line = target.map_or(String::new(), |name| format!("▸ {name}"));
            canvas.text(column.cut_top(1), &line, look.accent);
        }
    }

    fn wins(&self) -> String {
        let live = self.stage.live;
        format::wins(live.round().wins()[self.seat], live.setup().wins())
    }
}
