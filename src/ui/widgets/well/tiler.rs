//! What shows in each cell of a well.

use arrayvec::ArrayVec;

use super::light::Light;
use super::tiles::{Outline, Tile};
use super::{Mark, Well};
use crate::engine::{Block, Cell, Delay, Frames, Game, Hue, Piece, Point};
use crate::store::Glyph;
use crate::ui::look::Look;
use crate::ui::look::{Palette, Swatch};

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
type Shown = (Piece, ArrayVec<Point, 16>);

impl<'a> Tiler<'a> {
    pub fn new(well: &'a Well<'a>, look: &'a Look) -> Self {
        let [piece, ghost, target] = [well.piece, well.ghost, well.target]
            .map(|piece| piece.map(|piece| (piece, piece.covered_cells().collect())));
        let (palette, game) = (well.palette(look), well.game);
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
            piece,
            ghost,
            target,
        }
    }

    /// Whether a row is in the well, and certain to show only empty cells. Most rows are.
    pub fn is_bare(&self, y: i8) -> bool {
        let well = self.well;
        (self.stack_top + 1..well.board.height() as i8).contains(&y)
            && ![well.piece, well.ghost, well.target].into_iter().flatten().any(|it| spans(it, y))
            && !self.light.may_reach(y)
            && well.cursor.is_none()
            && well.plan.is_empty()
    }

    pub fn tile(&self, at: Point) -> Option<Tile> {
        let (well, is_inside) = (self.well, at.y < self.well.board.height() as i8);
        self.foreground(at).or_else(|| {
            let is_between_pieces = well.game.is_some_and(|game| game.delay().is_some());
            let empty = || Tile::empty(self.look).outlined(self.outline(at));
            is_inside.then(|| self.light.on_empty(at, is_between_pieces).unwrap_or_else(empty))
        })
    }

    /// What the player must see, whatever the effects. The piece comes first.
    pub fn foreground(&self, at: Point) -> Option<Tile> {
        let (well, look) = (self.well, self.look);
        let covering = |shown: &Option<Shown>| {
            let (piece, cells) = shown.as_ref()?;
            (spans(*piece, at.y) && cells.contains(&at)).then_some(*piece)
        };
        let swatch = |piece| self.palette.of(well.hue(piece));
        if well.is_hidden {
            None
        } else if well.cursor == Some(at) {
            Some(self.cursor(at))
        } else if let Some(piece) = covering(&self.piece) {
            Some(match piece.is_bone() {
                true => Tile::bone(look, swatch(piece), true),
                false => Tile::active(look, swatch(piece)),
            })
        } else if let Some(tile) = self.stack(at) {
            Some(tile)
        } else if covering(&self.target).is_some() {
            let hue = if covering(&self.ghost).is_some() { Hue::Green } else { Hue::White };
            Some(Tile::target(look, look.palette.of(hue)))
        } else if let Some(ghost) = covering(&self.ghost) {
            Some(Tile::ghost(look, swatch(ghost), self.mark(at).map(|mark| mark.label)))
        } else {
            self.mark(at).map(|mark| Tile::labelled(mark.label, self.swatch(mark.block)))
        }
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

    fn cursor(&self, at: Point) -> Tile {
        let swatch = self
            .well
            .board
            .block(at)
            .map_or(self.palette.of(Hue::White), |block| self.swatch(block));
        let glyph = if self.well.board.block(at).is_some() { ['▓', '▒'] } else { ['[', ']'] };
        Tile::shade(Glyph(glyph), swatch.bright, swatch.shadow)
    }

    fn stack(&self, at: Point) -> Option<Tile> {
        let (well, look) = (self.well, self.look);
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
        let block = if at.y < well.grey_rows { Block::Garbage } else { cell.block };
        if block != Block::Garbage {
            if well.faulted_at == Some(cell.locked_at + Frames::ONE) {
                let red = self.palette.of(Hue::Red);
                return Some(Tile::shade(Glyph(['×'; 2]), red.bright, red.plain));
            }
            if let Some(flash) = self.light.flash(age + well.after_end) {
                return Some(flash);
            }
        }
        let is_bone = cell.is_bone && block != Block::Garbage;
        let swatch = match self.swatch(if is_bone { Block::Garbage } else { block }) {
            swatch if well.is_faded => swatch.dimmed(),
            swatch if self.clearing.is_none() && self.light.lights_stack(at) => swatch.lit(),
            swatch => swatch,
        };
        let glyph = if block == Block::Garbage { look.theme.garbage } else { look.theme.locked };
        Some(match is_bone {
            true => Tile::bone(look, swatch, false),
            false => Tile::locked(look, glyph, swatch, at.x % 2 == 1),
        })
    }
}

fn spans(piece: Piece, y: i8) -> bool {
    (piece.bottom()..=piece.top()).contains(&y)
}
