//! A picture of a clip: each well with its player's name, hold, previews, garbage and figure.

use ratatui::layout::{Margin, Offset, Rect, Size};
use ratatui::style::Color;

use super::bitmap::Bitmap;
use crate::engine::{Block, Cell, Dealt, Frames, Game, Hue, Point, Status};
use crate::live::{LiveGame, Moment};
use crate::store::Settings;
use crate::text::Rgb;
use crate::ui::format;
use crate::ui::look::{Look, Swatch, WHITE, mix};
use crate::ui::widgets::well::{Well, hue_of, upright};

/// The side of a cell in pixels, for up to so many wells, and how many of those stand in a row.
const SIZES: [(usize, u16, u16); 4] = [(2, 20, 2), (4, 12, 4), (8, 8, 4), (16, 6, 6)];
/// In cells: the columns on each side of a well, and the rows above and below it.
const SIDE: u16 = 4;
const ABOVE: u16 = 3;
const BELOW: u16 = 3;
const CLEAR_GLOW: Frames = Frames(12);

/// Where everything goes, and in which colours.
pub struct Scene<'a> {
    settings: &'a Settings,
    look: &'a Look,
    background: Rgb,
    cell: u16,
    /// Of one seat, in pixels.
    panel: Size,
    columns: u16,
    rows: u16,
}

impl<'a> Scene<'a> {
    pub fn new(live: &LiveGame, settings: &'a Settings, look: &'a Look) -> Self {
        let seats = live.seats().len();
        let (_, cell, columns) = SIZES.into_iter().find(|size| seats <= size.0).unwrap_or(SIZES[3]);
        let board = live.game(0).board();
        let width = u16::from(board.width()) + 2 * SIDE;
        let height = u16::from(board.height()) + ABOVE + BELOW;
        Self {
            settings,
            look,
            background: look.background(),
            cell,
            panel: Size::new(width * cell, height * cell),
            columns: columns.min(seats as u16),
            rows: (seats as u16).div_ceil(columns),
        }
    }

    pub fn size(&self) -> Size {
        Size::new(self.columns * self.panel.width, self.rows * self.panel.height)
    }

    pub fn draw(&self, live: &LiveGame) -> Bitmap {
        let mut bitmap = Bitmap::new(self.size(), self.background);
        for seat in 0..live.seats().len() {
            let game = live.game(seat);
            let effects = Some(live.seats()[seat].effects());
            let well = Well { effects, ..Well::of_game(live.mode(), game) };
            let inside = Rect::new(
                seat as u16 % self.columns * self.panel.width + SIDE * self.cell,
                seat as u16 / self.columns * self.panel.height + ABOVE * self.cell,
                u16::from(game.board().width()) * self.cell,
                u16::from(game.board().height()) * self.cell,
            );
            self.draw_walls(game, inside, &mut bitmap);
            self.draw_cells(&well, game, inside, &mut bitmap);
            self.draw_boxes(&well, game, inside, &mut bitmap);
            self.draw_words(live, seat, inside, &mut bitmap);
        }
        bitmap
    }

    /// The garbage that waits stands in the left one.
    fn draw_walls(&self, game: &Game, inside: Rect, bitmap: &mut Bitmap) {
        let theme = &self.look.theme;
        let wall = (self.cell / 6).max(1);
        let walls = inside.outer(Margin::new(wall, 0));
        bitmap.fill(Rect { height: walls.height + wall, ..walls }, theme.frame);
        bitmap.fill(inside, self.background);
        let rows = game.incoming_garbage(Frames::ZERO).min(game.board().height().into()) as u16;
        let height = rows * self.cell;
        bitmap.fill(
            Rect::new(inside.x - 2 * wall, inside.bottom() - height, 2 * wall, height),
            theme.bad,
        );
    }

    fn draw_cells(&self, well: &Well, game: &Game, inside: Rect, bitmap: &mut Bitmap) {
        let palette = well.palette(self.look);
        let top = (u16::from(game.board().height()) + ABOVE) as i8;
        let place = |at: Point| {
            let y = inside.bottom() - (at.y as u16 + 1) * self.cell;
            Rect::new(inside.x + at.x as u16 * self.cell, y, self.cell, self.cell)
        };
        let is_lost = game.outcome().status == Status::Lost;
        let has_faded =
            |cell: &Cell| game.fade_after().is_some_and(|it| game.frame() - cell.locked_at >= it);
        for at in
            (0..top).flat_map(|y| (0..game.board().width() as i8).map(move |x| Point::new(x, y)))
        {
            match game.board().cell(at).filter(|cell| !has_faded(cell)) {
                Some(cell) => {
                    let hue = match cell.block {
                        Block::Piece(_) if cell.is_bone => Hue::White,
                        Block::Piece(kind) if !is_lost => game.rules().system().hue(kind),
                        _ => Hue::Grey,
                    };
                    self.draw_block(place(at), palette.of(hue), false, bitmap);
                }
                None if at.y < game.board().height() as i8 => {
                    let dot = place(at).inner(Margin::new(self.cell / 2 - 1, self.cell / 2 - 1));
                    bitmap.fill(dot, mix(self.background, self.look.theme.grid, 60));
                }
                None => {}
            }
        }
        for effect in well.recent().filter(|effect| effect.age < CLEAR_GLOW) {
            if let Moment::Clear { lock, .. } = effect.moment {
                let colour = self.rgb(palette.of(hue_of(lock.clear)).light);
                // The light of each row narrows to a line.
                let margin = (u32::from(self.cell / 2) * effect.age.0 / CLEAR_GLOW.0) as u16;
                for y in lock.rows.iter().filter(|&y| y < top) {
                    let row = Rect { width: inside.width, ..place(Point::new(0, y)) };
                    bitmap.fill(row.inner(Margin::new(0, margin)), colour);
                }
            }
        }
        let Some(piece) = game.piece() else { return };
        let swatch = palette.of(well.hue(piece));
        let ghost = game.ghost().filter(|_| self.settings.ghost);
        for at in ghost.iter().flat_map(|ghost| ghost.covered_cells()).filter(|at| at.y < top) {
            bitmap.fill(place(at), self.rgb(swatch.faded));
            bitmap.fill(
                place(at).inner(Margin::new(1, 1)),
                mix(self.background, self.rgb(swatch.plain), 12),
            );
        }
        for at in piece.covered_cells().filter(|at| at.y < top) {
            self.draw_block(place(at), swatch, true, bitmap);
        }
    }

    /// The hold and the previews, with smaller cells.
    fn draw_boxes(&self, well: &Well, game: &Game, inside: Rect, bitmap: &mut Bitmap) {
        let palette = well.palette(self.look);
        let system = game.rules().system();
        let side = self.cell * 2 / 3;
        let mut draw = |dealt: Dealt, left: u16, slot: u16| {
            let (cells, width, height) = upright(system, dealt);
            let x = left + (SIDE * self.cell - width * side) / 2;
            let bottom = inside.y + (3 * slot + height) * side;
            let hue = if dealt.is_bone { Hue::White } else { system.hue(dealt.kind) };
            for at in cells {
                let area = Rect::new(
                    x + at.x as u16 * side,
                    bottom - (at.y as u16 + 1) * side,
                    side,
                    side,
                );
                self.draw_block(area, palette.of(hue), false, bitmap);
            }
        };
        if let Some(held) = game.held() {
            draw(held, inside.x - SIDE * self.cell, 0);
        }
        for (slot, dealt) in (0..self.settings.previews.into()).zip(game.previews()) {
            draw(dealt, inside.right(), slot);
        }
    }

    fn draw_words(&self, live: &LiveGame, seat: usize, inside: Rect, bitmap: &mut Bitmap) {
        let theme = &self.look.theme;
        let game = live.game(seat);
        let scale = (self.cell / 8).max(1);
        let line = Rect::new(
            inside.x,
            inside.bottom() + self.cell / 2,
            inside.width + SIDE * self.cell,
            5 * scale,
        );
        let figure = match game.rules().versus {
            Some(_) => format::counted(live.round().wins()[seat], "win"),
            None => format::standing(live.mode().info().ranking, game),
        };
        bitmap.write(&live.seats()[seat].name().to_uppercase(), line, scale, theme.accent);
        let figures = format!("{}   {figure}", format::clock(game.outcome().frames)).to_uppercase();
        bitmap.write(&figures, line.offset(Offset::new(0, (7 * scale).into())), scale, theme.faint);
    }

    fn draw_block(&self, area: Rect, swatch: Swatch, is_in_play: bool, bitmap: &mut Bitmap) {
        let edge = (area.width / 8).max(1);
        bitmap.fill(area, self.rgb(swatch.shadow));
        let lit = Rect { width: area.width - edge, height: area.height - edge, ..area };
        bitmap.fill(lit, self.rgb(if is_in_play { swatch.light } else { swatch.sheen }));
        bitmap.fill(area.inner(Margin::new(edge, edge)), self.rgb(swatch.plain));
    }

    /// A theme without colour draws everything as it does text.
    fn rgb(&self, colour: Color) -> Rgb {
        match colour {
            Color::Rgb(red, green, blue) => Rgb(red, green, blue),
            _ => mix(self.background, self.look.theme.text.unwrap_or(WHITE), 80),
        }
    }
}
