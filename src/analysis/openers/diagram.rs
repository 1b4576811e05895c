//! From a picture of coloured cells to the pieces that it is made of.

use super::stage::{FULL_ROW, MAX_PIECES, Place, Stage};
use crate::bot::Field;
use crate::engine::{Block, MAX_HEIGHT, PieceKind, Point, Rotation, Stack};
use crate::exchange::fumen::{PagePiece, WIDTH};

/// A field of one colour can be cut up in very many ways that all fail at its last cell.
const MAX_CUTS: usize = 2000;

/// The stage that adds to `before` what `picture` has besides. `None` if the picture lacks a cell
/// of `before`, or if the rest is not whole pieces.
pub(super) fn read(before: &Field, picture: &Stack) -> Option<Stage> {
    let filled = Field::of_cells(WIDTH, MAX_HEIGHT, picture.rows());
    let row = |y: usize| filled.rows().get(y).copied().unwrap_or(0);
    if before.rows().iter().enumerate().any(|(y, earlier)| earlier & !row(y) != 0) {
        return None;
    }
    let mut cells = Vec::new();
    for (y, blocks) in picture.rows().iter().enumerate() {
        for (x, block) in blocks.iter().enumerate() {
            let at = Point::new(x as i8, y as i8);
            match block.filter(|_| before.is_free(at)) {
                Some(Block::Piece(kind)) => cells.push((kind, at)),
                Some(Block::Garbage) => return None,
                None => {}
            }
        }
    }
    let is_whole = cells.len().is_multiple_of(4) && cells.len() <= 4 * MAX_PIECES;
    if !is_whole {
        return None;
    }
    // Two pieces of one colour can often be cut apart in several ways, of which few can be built.
    let places = [true, false].into_iter().find_map(|only_drops| {
        let mut cutter =
            Cutter { rows: filled.rows(), only_drops, places: Vec::new(), cuts_left: MAX_CUTS };
        cutter.cut(&cells).then_some(cutter.places)
    });
    Some(Stage::new(*before, places?.into_iter().rev().collect()))
}

/// A search for the pieces of a picture.
struct Cutter<'a> {
    rows: &'a [u16],
    /// Whether each piece must rest on something, with an order in which plain drops place them all.
    only_drops: bool,
    places: Vec<Place>,
    cuts_left: usize,
}

impl Cutter<'_> {
    /// `cells` go from the floor up, and from the left. Returns whether they are all in `places`.
    fn cut(&mut self, cells: &[(PieceKind, Point)]) -> bool {
        let Some(&(kind, first)) = cells.first() else { return true };
        for shape in shapes_from(kind, first, self.rows) {
            if self.cuts_left == 0 || !shape.iter().all(|&cell| cells.contains(&(kind, cell))) {
                continue;
            }
            self.cuts_left -= 1;
            self.places.push(Place { kind, cells: shape });
            let mut rest = cells.to_vec();
            rest.retain(|(_, at)| !shape.contains(at));
            let is_allowed =
                !self.only_drops || (self.rests(shape) && can_be_dropped(&self.places));
            if is_allowed && self.cut(&rest) {
                return true;
            }
            self.places.pop();
        }
        false
    }

    fn rests(&self, shape: [Point; 4]) -> bool {
        shape.iter().any(|cell| {
            let below = Point::new(cell.x, cell.y - 1);
            below.y < 0
                || (!shape.contains(&below) && self.rows[below.y as usize] >> below.x & 1 == 1)
        })
    }
}

/// Whether they have an order in which none must go in under another.
fn can_be_dropped(places: &[Place]) -> bool {
    let mut left = places.to_vec();
    let is_lowest =
        |it: Place, all: &[Place]| all.iter().all(|&other| other == it || !it.is_over(other));
    while let Some(lowest) = left.iter().position(|&it| is_lowest(it, &left)) {
        left.swap_remove(lowest);
    }
    left.is_empty()
}

/// The ways for a piece to have `first` as the leftmost of its lowest cells. It may skip full rows,
/// which will have cleared before it is placed. Those that skip the fewest come first.
fn shapes_from(kind: PieceKind, first: Point, rows: &[u16]) -> Vec<[Point; 4]> {
    let mut shapes = Vec::new();
    for rotation in Rotation::ALL {
        let mut cells = PagePiece { kind, rotation, centre: Point::default() }.cells();
        cells.sort_by_key(|cell| (cell.y, cell.x));
        add_stretched(cells.map(|cell| cell - cells[0] + first), 1, rows, &mut shapes);
    }
    shapes.sort_by_key(|shape| (shape[3].y, *shape));
    shapes.dedup();
    shapes
}

/// Adds `cells`, and every way to lift those from `from` on over full rows.
fn add_stretched(mut cells: [Point; 4], from: usize, rows: &[u16], shapes: &mut Vec<[Point; 4]>) {
    let Some(above) = (from..4).find(|&index| cells[index].y > cells[index - 1].y) else {
        return shapes.push(cells);
    };
    for _ in 0..=4 {
        add_stretched(cells, above + 1, rows, shapes);
        if rows.get(cells[above].y as usize) != Some(&FULL_ROW) {
            break;
        }
        for cell in &mut cells[above..] {
            cell.y += 1;
        }
    }
}
