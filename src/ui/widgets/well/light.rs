//! The light that a lock and a clear leave in a well: the flash, the trail and the glowing rows.

use ratatui::style::Style;

use super::Well;
use super::tiles::Tile;
use crate::engine::{Clear, Delay, Frames, Hue, Lock, MAX_WIDTH, Piece, Point, Spin};
use crate::live::{Effect, Moment, is_notable};
use crate::store::Glyph;
use crate::ui::look::{Look, Palette, Swatch};

/// How white a piece is on each frame after it has locked, in percent.
const LOCK_FLASH: [u32; 8] = [80, 80, 80, 50, 50, 50, 25, 25];
const CALM_LOCK_FLASH: [u32; 3] = [45; 3];
/// The steps in which light fades, in percent. Few steps are few bytes.
const TRAIL: [u32; 4] = [9, 17, 28, 42];
const GLOW: [u32; 4] = [14, 28, 46, 62];
const MAX_TRAIL_ROWS: u8 = 12;
const SWEEP: Frames = Frames(16);

/// The colour that a kind of clear is answered in.
pub fn hue_of(clear: Clear) -> Hue {
    match clear.lines {
        _ if clear.perfect => Hue::Yellow,
        _ if clear.spin != Spin::None => Hue::Purple,
        4.. => Hue::Cyan,
        3 => Hue::Green,
        2 => Hue::Blue,
        _ => Hue::White,
    }
}

/// A lock or a clear whose light has not yet faded.
#[derive(Clone, Copy)]
struct Source {
    age: Frames,
    lock: Lock,
    swatch: Swatch,
}

/// The light in one well at one moment.
pub struct Light<'a> {
    look: &'a Look,
    width: i32,
    is_full: bool,
    /// The latest lock, in its piece's colour.
    lock: Option<Source>,
    /// The highest cell of that piece in each column, if it leaves a trail.
    trail_feet: [Option<i8>; MAX_WIDTH as usize],
    /// The latest clear, in the colour of its kind.
    clear: Option<Source>,
    may_flash: bool,
}

impl<'a> Light<'a> {
    pub fn new(well: &Well, look: &'a Look, palette: &Palette) -> Self {
        let is_full = well.is_lively();
        let mut light = Self {
            look,
            width: well.board.width().into(),
            is_full,
            lock: None,
            trail_feet: [None; _],
            clear: None,
            may_flash: false,
        };
        for Effect { age, moment, .. } in well.moving() {
            match moment {
                Moment::Lock(lock) if light.lock.is_none() => {
                    light.lock =
                        Some(Source { age, lock, swatch: palette.of(well.hue(lock.piece)) });
                    if is_full && lock.dropped > 0 {
                        light.trail_feet = highest_cells(lock.piece);
                    }
                }
                Moment::Clear { lock, may_flash, .. } if light.clear.is_none() => {
                    light.clear =
                        Some(Source { age, lock, swatch: palette.of(hue_of(lock.clear)) });
                    light.may_flash = may_flash && is_full;
                }
                _ => {}
            }
        }
        light
    }

    /// A cell of the stack that has been there for `age`, if it is the piece that has just locked.
    pub fn flash(&self, age: Frames) -> Option<Tile> {
        let source = self.lock.filter(|source| age == source.age + Frames::ONE)?;
        let steps: &[u32] = if self.is_full { &LOCK_FLASH } else { &CALM_LOCK_FLASH };
        Some(Tile::flat(
            self.look,
            self.look.lit(source.swatch, *steps.get(source.age.0 as usize)?),
        ))
    }

    /// Whether the stack is lit here by rows that have just gone. It keeps its shape.
    pub fn lights_stack(&self, at: Point) -> bool {
        self.glow_step(at).is_some_and(|step| step >= 2)
    }

    /// Whether empty cells of this row could be lit.
    pub fn may_reach(&self, y: i8) -> bool {
        let is_in_trail = |Source { lock, .. }| {
            let length = lock.dropped.min(MAX_TRAIL_ROWS) as i8;
            (lock.piece.bottom()..=lock.piece.top() + length).contains(&y)
        };
        self.is_full
            && (self.lock.is_some_and(is_in_trail)
                || self.clear.is_some_and(|clear| clear.lock.rows.contains(y)))
    }

    /// What shows on an empty cell.
    pub fn on_empty(&self, at: Point, is_between_pieces: bool) -> Option<Tile> {
        let glow = self.glow_step(at).filter(|_| !is_between_pieces);
        glow.and_then(|step| self.glow(step)).or_else(|| self.trail(at))
    }

    /// A cell of a row that goes out from the middle, in a mode that pauses for it.
    pub fn vanishing(&self, at: Point, delay: Delay) -> Option<Tile> {
        let step = self.swept(at, delay.elapsed, delay.clear.min(Frames(24)))?;
        self.glow(if self.may_flash { step } else { step.min(1) })
    }

    fn glow_step(&self, at: Point) -> Option<usize> {
        let clear = self.clear.filter(|clear| self.is_full && clear.lock.rows.contains(at.y))?;
        self.swept(at, clear.age, SWEEP).map(|step| if self.may_flash { step } else { 0 })
    }

    /// The step of `GLOW` in a row that fades from the middle outward over `length`.
    fn swept(&self, at: Point, age: Frames, length: Frames) -> Option<usize> {
        let from_middle = (2 * i32::from(at.x) + 1 - self.width).abs() as f32 / self.width as f32;
        let left = 1.0 + from_middle - 2.0 * age.0 as f32 / length.0.max(1) as f32;
        (left > 0.0).then(|| ((left * GLOW.len() as f32) as usize).min(GLOW.len() - 1))
    }

    fn glow(&self, step: usize) -> Option<Tile> {
        let look = self.look;
        let Source { lock, swatch, .. } = self.clear?;
        Some(match step {
            _ if !look.has_shades() => Tile::shade(
                Glyph([if step < 2 { '─' } else { '━' }; 2]),
                swatch.plain,
                swatch.faded,
            ),
            3 if is_notable(lock.clear) => Tile::flat(look, look.lit(swatch, 55)),
            _ => Tile::flat(look, look.tint(swatch, GLOW[step])),
        })
    }

    /// A cell of a hard drop's trail, which shrinks down into the piece.
    fn trail(&self, at: Point) -> Option<Tile> {
        let above = f32::from(at.y - (*self.trail_feet.get(at.x as usize)?)?);
        let Source { age, lock, swatch } = self.lock?;
        let progress = age.0 as f32 / Moment::Lock(lock).length().0 as f32;
        let left = 1.0 - progress - (above - 1.0) / f32::from(lock.dropped.min(MAX_TRAIL_ROWS));
        if above <= 0.0 || left <= 0.0 {
            return None;
        }
        let step = ((left * TRAIL.len() as f32) as usize).min(TRAIL.len() - 1);
        if self.look.has_shades() {
            Some(Tile::flat(self.look, self.look.tint(swatch, TRAIL[step])))
        } else {
            (step >= 2).then(|| Tile::mark(Glyph(['╎'; 2]), Style::new().fg(swatch.plain)))
        }
    }
}

/// The row of the piece's highest cell in each column.
fn highest_cells(piece: Piece) -> [Option<i8>; MAX_WIDTH as usize] {
    let mut rows = [None; _];
    for cell in piece.covered_cells() {
        let highest = &mut rows[cell.x as usize];
        *highest = Some(cell.y).max(*highest);
    }
    rows
}
