//! The well: walls, stack, piece, ghost and the effects on them.

use ratatui::style::Style;

use super::tiles::{self, Scale, Tile};
use crate::engine::{Block, Board, Delay, Frames, Game, Hue, Mode, Piece, Point};
use crate::store::Glyph;
use crate::ui::Look;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::effects::{CLEAR_SWEEP, Effects, LOCK_FLASH};
use crate::ui::look::{Palette, Swatch};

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
    pub cursor: Option<Point>,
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
            cursor: None,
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
        let by_level = &self.mode.card().level_colours;
        let level = self.game.map_or(0, Game::level) as usize;
        level
            .checked_rem(by_level.len())
            .map_or(look.palette, |index| look.palette_with(&by_level[index]))
    }

    /// `cells` is the inside of the well, with whatever rows show above it.
    pub fn draw(&self, canvas: &mut Canvas, cells: Area, scale: Scale) {
        self.draw_walls(canvas, cells, scale);
        let painter = self.painter(canvas.look);
        tiles::draw(canvas, cells, scale, |at| painter.tile(at));
    }

    /// Draws the inside again where these rows of the well are. Returns those rows of the screen.
    pub fn redraw_rows(
        &self,
        canvas: &mut Canvas,
        cells: Area,
        scale: Scale,
        rows: impl Iterator<Item = i8>,
    ) -> Vec<i32> {
        let on_screen = |row: i8| {
            (scale.rows(i32::from(row) + 1) - scale.rows(1)..scale.rows(i32::from(row) + 1))
                .map(|up| cells.bottom() - 1 - up)
        };
        let mut rows: Vec<_> = rows.flat_map(on_screen).filter(|&y| y >= cells.y).collect();
        rows.sort_unstable();
        rows.dedup();
        let painter = self.painter(canvas.look);
        for &y in &rows {
            canvas.clear(Area { y, height: 1, ..cells });
            tiles::draw_row(canvas, cells, y, scale, &|at| painter.tile(at));
        }
        rows
    }

    fn painter<'b>(&'b self, look: &'b Look) -> Painter<'b> {
        Painter { well: self, look, palette: self.palette(look), now: self.now() }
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

    fn now(&self) -> Frames {
        self.game.map_or(Frames::ZERO, Game::frame)
    }

    fn draw_walls(&self, canvas: &mut Canvas, cells: Area, scale: Scale) {
        let look = canvas.look;
        let effects = self.effects.filter(|_| !self.is_hidden);
        let is_fading = self.game.and_then(Game::fade_after).is_some();
        let is_in_danger = effects.is_some()
            && !is_fading
            && self.board.stack_height() + SAFE_ROWS > self.board.height();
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

        // The meter takes the place of the left wall: garbage that can rise, and above it the rest.
        let Some((game, versus)) = self.game.zip(self.mode.rules().versus.as_ref()) else { return };
        for (age, symbol, style) in
            [(Frames::ZERO, '▒', look.accent), (versus.delay, '█', look.bad)]
        {
            let rows =
                scale.rows(game.incoming_garbage(age).min(self.board.height().into()) as i32);
            canvas.fill(Area::new(walls.x, cells.bottom() - rows, 1, rows), symbol, style);
        }
    }
}

struct Painter<'a> {
    well: &'a Well<'a>,
    look: &'a Look,
    palette: Palette,
    now: Frames,
}

impl Painter<'_> {
    /// The piece comes first, so that nothing can hide it.
    fn tile(&self, at: Point) -> Option<Tile> {
        let (well, look) = (self.well, self.look);
        let empty = (at.y < well.board.height() as i8).then(|| Tile::empty(look));
        if well.is_hidden {
            return empty;
        }
        let covering = |piece: Option<Piece>| {
            piece
                .filter(|piece| piece.cells().contains(&at))
                .map(|piece| self.swatch(Block::Piece(piece.kind())))
        };
        let outline = |glyph, style: Style, faded| {
            Tile::shade(Glyph(glyph), style.fg.unwrap_or_default(), faded)
        };
        let grey = self.palette.of(Hue::Grey);
        None.or_else(|| (well.cursor == Some(at)).then(|| self.cursor(at)))
            .or_else(|| covering(well.piece).map(|swatch| Tile::active(look, swatch.plain)))
            .or_else(|| self.stack(at))
            .or_else(|| {
                covering(well.target).map(|_| {
                    outline(
                        ['<', '>'],
                        if covering(well.ghost).is_some() { look.good } else { look.accent },
                        grey.bright,
                    )
                })
            })
            .or_else(|| {
                covering(well.ghost)
                    .map(|swatch| Tile::shade(look.theme.ghost, swatch.glow, swatch.faded))
            })
            .or_else(|| self.afterglow(at))
            .or(empty)
    }

    fn swatch(&self, block: Block) -> Swatch {
        self.palette.of(match block {
            Block::Piece(kind) => self.well.mode.rules().system().hue(kind),
            Block::Garbage => Hue::Grey,
        })
    }

    fn cursor(&self, at: Point) -> Tile {
        let swatch = self
            .well
            .board
            .block(at)
            .map_or(self.palette.of(Hue::White), |block| self.swatch(block));
        let glyph = if self.well.board.block(at).is_some() { ['▓', '▒'] } else { ['[', ']'] };
        Tile::shade(Glyph(glyph), swatch.bright, swatch.shadow)
    }

    fn stack(&self, mut at: Point) -> Option<Tile> {
        let (well, look) = (self.well, self.look);
        // The engine closes the gap at once, but the player is shown it for the length of the pause.
        if let Some(delay) =
            well.game.and_then(Game::delay).filter(|delay| delay.elapsed < delay.clear)
        {
            if delay.rows.contains(at.y) {
                return self.vanishing(at, delay);
            }
            at.y -= delay.rows.iter().filter(|&row| row < at.y).count() as i8;
        }
        let cell = well.board.cell(at)?;
        let age = self.now - cell.locked_at;
        if well.game.and_then(Game::fade_after).is_some_and(|fade_after| age > fade_after) {
            return None;
        }
        let block = if at.y < well.grey_rows { Block::Garbage } else { cell.block };
        let is_just_locked =
            well.effects.and_then(|effects| effects.lock(self.now)).is_some() && age <= LOCK_FLASH;
        let mut swatch = self.swatch(block);
        if is_just_locked && block != Block::Garbage && !well.game.is_some_and(Game::is_over) {
            return Some(Tile::active(look, swatch.bright));
        }
        if well.is_faded {
            (swatch.plain, swatch.shadow) = (swatch.faded, swatch.faded);
        } else if at.x % 2 == 1 {
            swatch.plain = swatch.alternate;
        }
        Some(Tile::locked(
            look,
            if block == Block::Garbage { look.theme.garbage } else { look.theme.locked },
            swatch,
        ))
    }

    /// A cleared row that goes out from the middle.
    fn vanishing(&self, at: Point, delay: Delay) -> Option<Tile> {
        let is_left = self.well.effects.is_some()
            && !self.is_swept(at, delay.elapsed, delay.clear.min(Frames(20)));
        is_left.then(|| Tile::active(self.look, self.palette.of(Hue::White).plain))
    }

    fn is_swept(&self, at: Point, age: Frames, length: Frames) -> bool {
        let width = i32::from(self.well.board.width());
        let from_middle = (2 * i32::from(at.x) + 1 - width).abs();
        from_middle * (length.0 as i32) < age.0 as i32 * width
    }

    /// What a clear and a hard drop leave behind, on empty cells only.
    fn afterglow(&self, at: Point) -> Option<Tile> {
        let effects = self.well.effects.filter(|_| !self.well.game.is_some_and(Game::is_over))?;
        let has_pause = self.well.game.and_then(Game::delay).is_some();
        if let Some((age, lock)) = effects.clear(self.now).filter(|_| !has_pause) {
            let white = self.palette.of(Hue::White);
            if lock.rows.contains(at.y) && !self.is_swept(at, age, CLEAR_SWEEP) {
                return Some(Tile::shade(Glyph(['━'; 2]), white.plain, white.faded));
            }
        }
        let (age, lock) = effects.lock(self.now)?;
        let top = lock
            .piece
            .cells()
            .into_iter()
            .filter(|cell| cell.x == at.x)
            .map(|cell| cell.y)
            .max()?;
        let length =
            i32::from(lock.dropped.min(6)) * (LOCK_FLASH - age).0 as i32 / LOCK_FLASH.0 as i32;
        let faded = self.swatch(Block::Piece(lock.piece.kind())).faded;
        (1..=length)
            .contains(&i32::from(at.y - top))
            .then(|| Tile::mark(Glyph(['╎'; 2]), Style::new().fg(faded)))
    }
}
