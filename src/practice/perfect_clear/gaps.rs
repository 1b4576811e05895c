//! The cells that a perfect clear has yet to fill, and quick proofs that they cannot be filled.

use crate::bot::Field;
use crate::engine::{MAX_HEIGHT, PieceKind, Point};
use crate::practice::Supply;

/// The highest perfect clear that is looked for.
pub const MAX_ROWS: u8 = 8;
const ROW_BITS: u32 = 16;
/// The leftmost cell of every row.
const COLUMN: u128 = u128::MAX / u16::MAX as u128;
const EVEN_COLUMNS: u128 = COLUMN * 0x5555;

/// A bit for each empty cell, 16 to a row. A row without any has been cleared, and is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Gaps(u128);

impl Gaps {
    /// The empty cells in the lowest `height` rows of `field`.
    pub fn of(field: &Field, height: u8) -> Self {
        let full = u16::MAX >> (ROW_BITS - u32::from(field.width()));
        let row = |y: u8| full & !field.rows().get(usize::from(y)).unwrap_or(&0);
        Self::of_rows((0..height).map(row))
    }

    fn of_rows(rows: impl DoubleEndedIterator<Item = u16>) -> Self {
        Self(rows.filter(|&row| row != 0).rfold(0, |all, row| all << ROW_BITS | u128::from(row)))
    }

    fn row(self, y: u8) -> u16 {
        (self.0 >> (u32::from(y) * ROW_BITS)) as u16
    }

    pub fn height(self) -> u8 {
        (u128::BITS - self.0.leading_zeros()).div_ceil(ROW_BITS) as u8
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn cells(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn field(self, width: u8) -> Field {
        Field::new(width, MAX_HEIGHT, (0..self.height()).map(|y| !self.row(y)))
    }

    /// What is left once `cells` are filled, unless one of them is not a gap.
    pub fn filling(self, cells: [Point; 4]) -> Option<Self> {
        let bit = |cell: Point| 1u128.checked_shl(cell.y as u32 * ROW_BITS + cell.x as u32);
        let piece = cells.into_iter().try_fold(0, |piece, cell| Some(piece | bit(cell)?))?;
        let left = (piece & !self.0 == 0).then_some(Self(self.0 & !piece))?;
        let clears = cells.iter().any(|cell| left.row(cell.y as u8) == 0);
        Some(if clears { Self::of_rows((0..self.height()).map(|y| left.row(y))) } else { left })
    }

    /// How awkward the gaps are: the length of their outline, and more for those under a roof.
    pub fn awkwardness(self) -> u32 {
        let inside = self.0 & ((1 << (u32::from(self.height().max(1) - 1) * ROW_BITS)) - 1);
        let roofed = inside & !(self.0 >> ROW_BITS);
        (self.0 ^ self.0 << 1).count_ones() + 3 * roofed.count_ones()
    }

    /// False only if no order of `stock` can fill the gaps. Clears move cells down and never
    /// sideways, so both arguments are about columns.
    pub fn may_be_filled_by(self, stock: Stock) -> bool {
        self.splits_into_whole_pieces(stock) && self.has_balanced_columns(stock)
    }

    /// Compare the cells in even columns with those in odd ones. A J or an L always covers two
    /// more of one sort, a T two more or none, an I four more or none, and the others none.
    fn has_balanced_columns(self, stock: Stock) -> bool {
        let even = (self.0 & EVEN_COLUMNS).count_ones() as usize;
        let pairs = even.abs_diff(4 * stock.needed - even) / 2;
        let balances = |Stock { i, t, j_or_l, .. }: Stock| {
            pairs <= j_or_l + t + 2 * i && (t > 0 || pairs % 2 == j_or_l % 2)
        };
        if stock.total() == stock.needed {
            balances(stock)
        } else {
            stock.without_one().any(balances)
        }
    }

    /// No piece can cross between two columns that have no gaps side by side.
    fn splits_into_whole_pieces(self, stock: Stock) -> bool {
        let any_row =
            |bits: u128| [64, 32, 16].into_iter().fold(bits, |all, by| all | all >> by) as u16;
        let joined = any_row(self.0 & (self.0 & !COLUMN) >> 1);
        let mut ends = any_row(self.0) & !joined;
        let mut rest = self.0;
        let mut uprights = 0;
        if ends.is_power_of_two() && joined != 0 {
            return true;
        }
        while ends != 0 {
            let x = ends.trailing_zeros();
            let part = rest & (COLUMN * ((2 << x) - 1));
            if !part.count_ones().is_multiple_of(4) {
                return false;
            }
            if part & !(COLUMN << x) == 0 {
                uprights += part.count_ones() as usize / 4;
            }
            ends &= ends - 1;
            rest &= !part;
        }
        uprights <= stock.i
    }
}

/// How many pieces there are of each sort that the proofs tell apart.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stock {
    i: usize,
    t: usize,
    j_or_l: usize,
    others: usize,
    /// How many of them fill the gaps: all, or all but one.
    needed: usize,
}

impl Stock {
    pub fn of(supply: Supply, needed: usize) -> Self {
        let mut stock = Self { needed, ..Self::default() };
        for kind in supply.within(needed) {
            let count = match kind {
                PieceKind::I => &mut stock.i,
                PieceKind::T => &mut stock.t,
                PieceKind::J | PieceKind::L => &mut stock.j_or_l,
                _ => &mut stock.others,
            };
            *count += 1;
        }
        stock
    }

    pub fn total(self) -> usize {
        self.i + self.t + self.j_or_l + self.others
    }

    /// The stock with each sort of piece in turn left in hold.
    fn without_one(self) -> impl Iterator<Item = Self> {
        let stocks = [
            self.others.checked_sub(1).map(|others| Self { others, ..self }),
            self.j_or_l.checked_sub(1).map(|j_or_l| Self { j_or_l, ..self }),
            self.t.checked_sub(1).map(|t| Self { t, ..self }),
            self.i.checked_sub(1).map(|i| Self { i, ..self }),
        ];
        stocks.into_iter().flatten()
    }
}
