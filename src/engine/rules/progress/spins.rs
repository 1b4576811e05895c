//! Which turns into a tight place count as spins.

use serde::{Deserialize, Serialize};

use crate::engine::rules::patch::{Missing, Patchable, replaced_whole};
use crate::engine::{Board, Kick, Piece, PieceKind, Point, Spin, Turn};

/// The test whose long offset turns a mini into a full T-spin: the fifth, counting "in place".
pub const FULL_SPIN_TEST: u8 = 4;

const DIRECTIONS: [Point; 4] =
    [Point::new(0, 1), Point::new(1, 0), Point::new(0, -1), Point::new(-1, 0)];

/// The pieces that can spin, and how they are judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Spins {
    None,
    /// The guideline's rule: a T with three of its four corners blocked.
    TCorners,
    /// TETR.IO's "all-mini+": a T by its corners. Failing that, any piece that can move neither
    /// left, right, up nor down is a mini.
    AllMini,
    /// Its "all-mini": the same, except that a T has only its corners.
    AllMiniButT,
}

impl Spins {
    /// Judges a piece that is about to lock, whose last movement was `turn`.
    pub fn judge(self, board: &Board, piece: Piece, turn: Kick) -> Spin {
        match self {
            Self::None => Spin::None,
            _ if self.counts_stuck(piece.kind()) => {
                by_corners(board, piece, turn).max(by_immobility(board, piece))
            }
            _ => by_corners(board, piece, turn),
        }
    }

    /// Whether a piece of this kind is a mini for being unable to move.
    pub fn counts_stuck(self, kind: PieceKind) -> bool {
        self == Self::AllMini || (self == Self::AllMiniButT && kind != PieceKind::T)
    }
}

fn by_immobility(board: &Board, piece: Piece) -> Spin {
    if DIRECTIONS.into_iter().any(|direction| board.fits(piece.moved(direction))) {
        Spin::None
    } else {
        Spin::Mini
    }
}

fn by_corners(board: &Board, piece: Piece, turn: Kick) -> Spin {
    let Some((centre, point)) = t_centre_and_point(piece) else { return Spin::None };
    let side = Point::new(point.y, point.x);
    let blocked_beside =
        |cell: Point| [cell + side, cell - side].map(|corner| u8::from(board.is_blocked(corner)));
    let front: u8 = blocked_beside(centre + point).iter().sum();
    let back: u8 = blocked_beside(centre - point).iter().sum();
    if front + back < 3 {
        Spin::None
    } else if front == 2 || (turn.test == FULL_SPIN_TEST && turn.turn != Turn::Half) {
        Spin::Full
    } else {
        Spin::Mini
    }
}

/// A T's middle cell and the direction in which it points, found from its cells so that any system works.
pub fn t_centre_and_point(piece: Piece) -> Option<(Point, Point)> {
    if piece.kind() != PieceKind::T {
        return None;
    }
    let cells = piece.cells();
    let has = |cell| cells.contains(&cell);
    let centre = cells
        .into_iter()
        .find(|&cell| DIRECTIONS.iter().filter(|&&direction| has(cell + direction)).count() == 3)?;
    Some((centre, DIRECTIONS.into_iter().find(|&direction| !has(centre - direction))?))
}

replaced_whole!(Spins);
