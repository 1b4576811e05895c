//! What shows in each cell of a well.

use arrayvec::ArrayVec;

use super::light::Light;
use super::tiles::{Outline, Tile};
use super::{Mark, Well};
use crate::engine::{Block, Cell, Delay, Frames, Game, Hue, Piece, Point};
use crate::store::Glyph;
use crate::ui::look::{Look, Palette, Swatch};

/// Chooses the tile for each cell of a well, at one moment.
pub struct Tiler<'a> {
    well: &'a Well<'a>,
    look: &'a Look,
    palette: Palette,
    light: Light<'a>,
    /// The pause for a clear, while it lasts.
    clearing: Option<Delay>,
    has_outline: bool,
    /// No cell from this row up is locked.
    stack_top: i8,
    piece: Option<Shown>,
    ghost: Option<Shown>,
    target: Option<Shown>,
}

/// A piece with its cells, which every tile asks for.
struct Shown {
    piece: Piece,
    cells: ArrayVec<Point, 16>,
}

impl Shown {
    fn new(piece: Piece) -> Self {
        Self { piece, cells: piece.covered_cells().collect() }
    }
}

impl<'a> Tiler<'a> {
    pub fn new(well: &'a Well<'a>, look: &'a Look) -> Self {
        let palette = well.palette(look);
        let game = well.game;
        let clearing = game.and_then(Game::delay).filter(|delay| delay.elapsed < delay.clear);
        let cleared = clearing.map_or(0, |delay| delay.rows.count());
        Self {
            well,
            look,
            palette,
            light: Light::new(well, look, &palette),
            clearing,
            // An outline would give away cells that fade.
            has_outline: well.mode.rules().has_arcade_look()
                && !look.is_ascii
                && !well.is_faded
                && game.and_then(Game::fade_after).is_none(),
            stack_top: (well.board.stack_height() + cleared) as i8,
            piece: well.piece.map(Shown::new),
            ghost: well.ghost.map(Shown::new),
            target: well.target.map(Shown::new),
        }
    }

    /// Whether a row is in the well, and certain to show only empty cells. Most rows are.
    pub fn is_bare(&self, y: i8) -> bool {
        let well = self.well;
        let mut pieces = [well.piece, well.ghost, well.target].into_iter().flatten();
        (self.stack_top + 1..well.board.height() as i8).contains(&y)
            && !pieces.any(|piece| spans(piece, y))
            && !self.light.may_reach(y)
            && well.cursor.is_none()
            && well.plan.is_empty()
    }

    /// `None` for a cell above the well with nothing in it.
    pub fn tile(&self, at: Point) -> Option<Tile> {
        if let Some(tile) = self.foreground(at) {
            return Some(tile);
        }
        if at.y >= self.well.board.height() as i8 {
            return None;
        }
        let is_between_pieces = self.well.game.is_some_and(|game| game.delay().is_some());
        let lit = self.light.on_empty(at, is_between_pieces);
        lit.or_else(|| Some(Tile::empty(self.look).outlined(self.outline(at))))
    }

    /// What the player must see, whatever the effects. The piece comes first.
    pub fn foreground(&self, at: Point) -> Option<Tile> {
        if self.well.is_hidden {
            None
        } else if self.well.cursor == Some(at) {
            Some(self.cursor(at))
        } else if let Some(piece) = covering(&self.piece, at) {
            Some(self.active(piece))
        } else {
            self.stack(at).or_else(|| self.ghost_or_guide(at))
        }
    }

    fn active(&self, piece: Piece) -> Tile {
        let swatch = self.swatch_of(piece);
        if piece.is_bone() {
            Tile::bone(self.look, swatch, true)
        } else {
            Tile::active(self.look, swatch).lettered(self.look, swatch, piece.kind())
        }
    }

    /// The ghost, the target and the plan. A guide keeps its colour under the ghost.
    fn ghost_or_guide(&self, at: Point) -> Option<Tile> {
        let look = self.look;
        let ghost = covering(&self.ghost, at);
        let (guide, swatch) = if let Some(target) = covering(&self.target, at) {
            let swatch = self.swatch_of(target);
            (Tile::target(look, swatch), swatch)
        } else if let Some(mark) = self.mark(at) {
            let swatch = self.swatch(mark.block);
            (Tile::planned(look, mark.label, swatch), swatch)
        } else {
            return ghost.map(|ghost| Tile::ghost(look, self.swatch_of(ghost)));
        };
        Some(if ghost.is_some() { guide.under_ghost(look, swatch) } else { guide })
    }

    fn mark(&self, at: Point) -> Option<&Mark> {
        self.well.plan.iter().find(|mark| mark.at == at)
    }

    /// Where the stack meets an empty cell.
    fn outline(&self, at: Point) -> Outline {
        if !self.has_outline || self.well.is_hidden || at.y > self.stack_top {
            return Outline::default();
        }
        let is_filled =
            |x, y| self.locked_cell(at + Point::new(x, y)).is_some_and(|cell| !cell.is_bone);
        Outline {
            left: is_filled(-1, 0),
            right: is_filled(1, 0),
            above: is_filled(0, 1),
            below: is_filled(0, -1),
        }
    }

    /// The engine closes the gap of a clear at once, but the player is shown it during the pause.
    fn locked_cell(&self, at: Point) -> Option<Cell> {
        let Some(Delay { rows, .. }) = self.clearing else {
            return self.well.board.cell(at);
        };
        let cleared_below = rows.iter().filter(|&row| row < at.y).count() as i8;
        self.well
            .board
            .cell(Point::new(at.x, at.y - cleared_below))
            .filter(|_| !rows.contains(at.y))
    }

    fn swatch(&self, block: Block) -> Swatch {
        self.palette.of(match block {
            Block::Piece(kind) => self.well.mode.rules().system().hue(kind),
            Block::Garbage => Hue::Grey,
        })
    }

    fn swatch_of(&self, piece: Piece) -> Swatch {
        self.palette.of(self.well.hue(piece))
    }

    fn cursor(&self, at: Point) -> Tile {
        let (glyph, swatch) = match self.well.board.block(at) {
            Some(block) => (['▓', '▒'], self.swatch(block)),
            None => (['[', ']'], self.palette.of(Hue::White)),
        };
        Tile::shade(Glyph(glyph), swatch.bright, swatch.shadow)
    }

    fn stack(&self, at: Point) -> Option<Tile> {
        let well = self.well;
        if at.y >= self.stack_top {
            return None;
        }
        if let Some(delay) = self.clearing.filter(|delay| delay.rows.contains(at.y)) {
            return self.light.vanishing(at, delay);
        }
        let cell = self.locked_cell(at)?;
        let age = well.now() - cell.locked_at;
        if well.game.and_then(Game::fade_after).is_some_and(|fade_after| age > fade_after) {
            return None;
        }
        if at.y < well.grey_rows || cell.block == Block::Garbage {
            return Some(self.block(at, Block::Garbage));
        }
        if well.faulted_at == Some(cell.locked_at + Frames::ONE) {
            let red = self.palette.of(Hue::Red);
            return Some(Tile::shade(Glyph(['×'; 2]), red.bright, red.plain));
        }
        if let Some(flash) = self.light.flash(age + well.after_end) {
            return Some(flash);
        }
        if cell.is_bone {
            return Some(Tile::bone(self.look, self.in_light(at, Block::Garbage), false));
        }
        Some(self.block(at, cell.block))
    }

    /// A cell of the stack at rest.
    fn block(&self, at: Point, block: Block) -> Tile {
        let look = self.look;
        let glyph = if block == Block::Garbage { look.theme.garbage } else { look.theme.locked };
        let swatch = self.in_light(at, block);
        let tile = if self.well.is_faded {
            Tile::dimmed(look, glyph, self.swatch(block))
        } else {
            Tile::locked(look, glyph, swatch, at.x % 2 == 1)
        };
        match block {
            Block::Piece(kind) => tile.lettered(look, swatch, kind),
            Block::Garbage => tile,
        }
    }

    /// The colours of a block in the stack: dimmed, lit by a clear, or plain.
    fn in_light(&self, at: Point, block: Block) -> Swatch {
        let swatch = self.swatch(block);
        if self.well.is_faded {
            swatch.dimmed()
        } else if self.clearing.is_none() && self.light.lights_stack(at) {
            swatch.lit()
        } else {
            swatch
        }
    }
}

/// The piece, if it has a cell at `at`.
fn covering(shown: &Option<Shown>, at: Point) -> Option<Piece> {
    let Shown { piece, cells } = shown.as_ref()?;
    (spans(*piece, at.y) && cells.contains(&at)).then_some(*piece)
}

fn spans(piece: Piece, y: i8) -> bool {
    (piece.bottom()..=piece.top()).contains(&y)
}
