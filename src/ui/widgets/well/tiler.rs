//! What shows in each cell of a well.

use arrayvec::ArrayVec;
use ratatui_core::style::Style;

use super::{Mark, Well};
use crate::engine::{Block, Cell, Delay, Frames, Game, Hue, Piece, Point};
use crate::live::{CLEAR_SWEEP, LOCK_FLASH};
use crate::store::Glyph;
use crate::ui::Look;
use crate::ui::look::{Palette, Swatch};
use crate::ui::widgets::tiles::{Outline, Tile};

pub struct Tiler<'a> {
    well: &'a Well<'a>,
    look: &'a Look,
    palette: Palette,
    now: Frames,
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
        Self { well, look, palette: well.palette(look), now: well.now(), piece, ghost, target }
    }

    /// The piece comes first, so that nothing can hide it.
    pub fn tile(&self, at: Point) -> Option<Tile> {
        let (well, look) = (self.well, self.look);
        let empty = (at.y < well.board.height() as i8).then(|| Tile::empty(look));
        if well.is_hidden {
            return empty;
        }
        let covering = |shown: &Option<Shown>| {
            let (piece, _) = shown.as_ref().filter(|(_, cells)| cells.contains(&at))?;
            Some(self.piece_swatch(*piece))
        };
        let marked = |glyph, style: Style, faded| {
            Tile::shade(Glyph(glyph), style.fg.unwrap_or_default(), faded)
        };
        let grey = self.palette.of(Hue::Grey);
        None.or_else(|| (well.cursor == Some(at)).then(|| self.cursor(at)))
            .or_else(|| covering(&self.piece).map(|swatch| self.active(swatch)))
            .or_else(|| self.stack(at))
            .or_else(|| {
                covering(&self.target).map(|_| {
                    marked(
                        ['<', '>'],
                        if covering(&self.ghost).is_some() { look.good } else { look.accent },
                        grey.bright,
                    )
                })
            })
            .or_else(|| {
                // The ghost lets the label of a planned cell show through.
                let Glyph([left, right]) = look.theme.ghost;
                let glyph = Glyph([left, self.mark(at).map_or(right, |mark| mark.label)]);
                covering(&self.ghost).map(|swatch| Tile::shade(glyph, swatch.glow, swatch.faded))
            })
            .or_else(|| self.mark(at).map(|it| Tile::labelled(it.label, self.swatch(it.block))))
            .or_else(|| self.trail(at))
            .or_else(|| empty.map(|empty| empty.outlined(self.outline(at))))
    }

    fn mark(&self, at: Point) -> Option<&Mark> {
        self.well.plan.iter().find(|mark| mark.at == at)
    }

    fn active(&self, swatch: Swatch) -> Tile {
        match self.well.piece.is_some_and(Piece::is_bone) {
            true => Tile::bone(swatch.bright, true),
            false => Tile::active(self.look, swatch.plain),
        }
    }

    fn piece_swatch(&self, piece: Piece) -> Swatch {
        if piece.is_bone() {
            self.palette.of(Hue::White)
        } else {
            self.swatch(Block::Piece(piece.kind()))
        }
    }

    /// Where the stack meets an empty cell. An outline would give away cells that fade.
    fn outline(&self, at: Point) -> Outline {
        let well = self.well;
        let is_shown = well.mode.rules().has_arcade_look()
            && !self.look.is_ascii
            && !well.is_faded
            && well.game.and_then(Game::fade_after).is_none();
        let is_filled = |x, y| {
            is_shown && self.locked_cell(at + Point::new(x, y)).is_some_and(|cell| !cell.is_bone)
        };
        Outline {
            left: is_filled(-1, 0),
            right: is_filled(1, 0),
            above: is_filled(0, 1),
            below: is_filled(0, -1),
        }
    }

    fn clear_in_progress(&self) -> Option<Delay> {
        self.well.game.and_then(Game::delay).filter(|delay| delay.elapsed < delay.clear)
    }

    /// The engine closes the gap of a clear at once, but the player is shown it during the pause.
    fn locked_cell(&self, at: Point) -> Option<Cell> {
        let Some(Delay { rows, .. }) = self.clear_in_progress() else {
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
        if let Some(delay) = self.clear_in_progress().filter(|delay| delay.rows.contains(at.y)) {
            return self.vanishing(at, delay);
        }
        let cell = self.locked_cell(at)?;
        let age = self.now - cell.locked_at;
        if well.game.and_then(Game::fade_after).is_some_and(|fade_after| age > fade_after) {
            return None;
        }
        let block = if at.y < well.grey_rows { Block::Garbage } else { cell.block };
        if well.faulted_at == Some(cell.locked_at + Frames::ONE) && block != Block::Garbage {
            let red = self.palette.of(Hue::Red);
            return Some(Tile::shade(Glyph(['×'; 2]), red.bright, red.plain));
        }
        let is_just_locked =
            well.effects.and_then(|effects| effects.lock(self.now)).is_some() && age <= LOCK_FLASH;
        if cell.is_bone && block != Block::Garbage {
            let swatch = self.palette.of(if is_just_locked { Hue::White } else { Hue::Grey });
            return Some(Tile::bone(
                if well.is_faded { swatch.faded } else { swatch.plain },
                false,
            ));
        }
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
    fn trail(&self, at: Point) -> Option<Tile> {
        let effects = self.well.effects.filter(|_| !self.well.game.is_some_and(Game::is_over))?;
        let has_pause = self.well.game.and_then(Game::delay).is_some();
        if let Some((age, lock)) = effects.clear(self.now).filter(|_| !has_pause) {
            let white = self.palette.of(Hue::White);
            if lock.rows.contains(at.y) && !self.is_swept(at, age, CLEAR_SWEEP) {
                return Some(Tile::shade(Glyph(['━'; 2]), white.plain, white.faded));
            }
        }
        let (age, lock) = effects.lock(self.now)?;
        let top =
            lock.piece.covered_cells().filter(|cell| cell.x == at.x).map(|cell| cell.y).max()?;
        let length =
            i32::from(lock.dropped.min(6)) * (LOCK_FLASH - age).0 as i32 / LOCK_FLASH.0 as i32;
        let faded = self.piece_swatch(lock.piece).faded;
        (1..=length)
            .contains(&i32::from(at.y - top))
            .then(|| Tile::mark(Glyph(['╎'; 2]), Style::new().fg(faded)))
    }
}
