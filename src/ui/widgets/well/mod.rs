//! The well: walls, stack, piece, ghost and the effects on them.

mod plan;
mod tiler;

pub use self::plan::{Mark, numbered};
use self::tiler::Tiler;
use super::tiles::{self, Scale};
use crate::engine::{Board, Frames, Game, Mode, Piece, Point};
use crate::live::Effects;
use crate::ui::Look;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::look::Palette;

/// The stack is in danger with fewer free rows than this.
const SAFE_ROWS: u8 = 4;

#[derive(Clone, Copy)]
pub struct Well<'a> {
    pub mode: &'a Mode,
    pub board: &'a Board,
    /// For what only a game in progress has: its level's colours, its pauses and its garbage.
    pub game: Option<&'a Game>,
    pub piece: Option<Piece>,
    pub ghost: Option<Piece>,
    /// A place to put the piece: a hint, or a drill's target.
    pub target: Option<Piece>,
    /// The places of pieces to come.
    pub plan: &'a [Mark],
    pub cursor: Option<Point>,
    /// The cells that locked just before this frame are marked as a finesse fault.
    pub faulted_at: Option<Frames>,
    /// `None` with the effects switched off.
    pub effects: Option<&'a Effects>,
    /// The rows, from the floor, that have turned grey at the end of a game.
    pub grey_rows: i8,
    /// Whether the stack is dimmed, so that a piece at rest stands out from it.
    pub is_faded: bool,
    pub is_hidden: bool,
}

impl<'a> Well<'a> {
    pub fn of_board(mode: &'a Mode, board: &'a Board) -> Self {
        Self {
            mode,
            board,
            game: None,
            piece: None,
            ghost: None,
            target: None,
            plan: &[],
            cursor: None,
            faulted_at: None,
            effects: None,
            grey_rows: 0,
            is_faded: false,
            is_hidden: false,
        }
    }

    pub fn of_game(mode: &'a Mode, game: &'a Game) -> Self {
        Self { game: Some(game), piece: game.piece(), ..Self::of_board(mode, game.board()) }
    }

    pub fn palette(&self, look: &Look) -> Palette {
        let by_level = &self.mode.info().level_colours;
        let level = self.game.map_or(0, Game::level) as usize;
        level
            .checked_rem(by_level.len())
            .map_or(look.palette, |index| look.palette_with(&by_level[index]))
    }

    /// `cells` is the inside of the well, with whatever rows show above it.
    pub fn draw(&self, canvas: &mut Canvas, cells: Area, scale: Scale) {
        self.draw_walls(canvas, cells, scale);
        self.draw_cells(canvas, cells, scale);
    }

    pub fn draw_cells(&self, canvas: &mut Canvas, cells: Area, scale: Scale) {
        let tiler = Tiler::new(self, canvas.look);
        tiles::draw(canvas, cells, scale, |at| tiler.tile(at));
    }

    /// Draws these rows of the screen again, between the walls.
    pub fn redraw_rows(&self, canvas: &mut Canvas, cells: Area, scale: Scale, rows: &[i32]) {
        let tiler = Tiler::new(self, canvas.look);
        for &y in rows {
            canvas.clear(cells.row(y - cells.y));
            tiles::draw_row(canvas, cells, y, scale, &|at| tiler.tile(at));
        }
    }

    /// Draws it, walls and all, at the top left of `area` if there is room. Returns the room taken.
    pub fn draw_to_fit(&self, canvas: &mut Canvas, area: Area) -> Option<Area> {
        let outer = |scale: Scale| {
            (
                scale,
                Area {
                    width: scale.columns(self.board.width().into()) + 2,
                    height: scale.rows(self.board.height().into()) + 1,
                    ..area
                },
            )
        };
        let fits =
            |(_, outer): &(Scale, Area)| outer.width <= area.width && outer.height <= area.height;
        let (scale, outer) = [Scale::Normal, Scale::Half].map(outer).into_iter().find(fits)?;
        self.draw(canvas, Area { height: outer.height - 1, ..outer.inset(1, 0) }, scale);
        Some(outer)
    }

    /// A stack that fades must not give its height away.
    pub fn is_in_danger(&self) -> bool {
        let is_fading = self.game.and_then(Game::fade_after).is_some();
        !self.is_hidden && !is_fading && self.board.stack_height() + SAFE_ROWS > self.board.height()
    }

    fn now(&self) -> Frames {
        self.game.map_or(Frames::ZERO, Game::frame)
    }

    fn draw_walls(&self, canvas: &mut Canvas, cells: Area, scale: Scale) {
        let look = canvas.look;
        let effects = self.effects.filter(|_| !self.is_hidden);
        let is_in_danger = effects.is_some() && self.is_in_danger();
        let style = match effects {
            Some(effects) if effects.is_glowing(self.now()) => look.accent,
            _ if is_in_danger => look.bad,
            _ => look.frame,
        };
        let height = scale.rows(self.board.height().into()).min(cells.height);
        let walls = Area::new(cells.x - 1, cells.bottom() - height, cells.width + 2, height + 1);
        canvas.fill(walls.last_row(), '━', style);
        for (x, corner) in [(walls.x, '┗'), (cells.right(), '┛')] {
            canvas.fill(Area::new(x, walls.y, 1, height), '┃', style);
            canvas.put(x, cells.bottom(), corner, style);
            if is_in_danger {
                canvas.put(x, walls.y, '!', style);
            }
        }

        if let Some(game) = self.game {
            draw_meter(canvas, Area { width: 1, height, ..walls }, game);
        }
    }
}

/// The meter takes the place of the left `wall`: garbage that can rise, and above it the rest.
pub fn draw_meter(canvas: &mut Canvas, wall: Area, game: &Game) {
    let Some(versus) = &game.rules().versus else { return };
    let (look, height) = (canvas.look, u32::from(game.board().height()));
    for (age, symbol, style) in [(Frames::ZERO, '▒', look.accent), (versus.delay, '█', look.bad)]
    {
        let rows = (game.incoming_garbage(age).min(height) * wall.height as u32).div_ceil(height);
        canvas.fill({ wall }.cut_bottom(rows as i32), symbol, style);
    }
}
