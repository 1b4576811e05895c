//! What a stack and a clear are worth: the features of `weights`, counted and added up.

use super::weights::Feature::{self, *};
use super::{Fall, Field, Weights, slots};
use crate::engine::{Clear, PieceKind, Point, Rotation, Rules, Spin, Turn};

/// One slot may lie under another, and each needs its own T.
const MOST_SLOTS: usize = 2;

#[derive(Clone, Debug)]
pub(super) struct Evaluator {
    weights: Weights,
    well_height: i32,
    seeks_slots: bool,
    /// Whether the T has the kick that a T-spin triple needs.
    has_tucked_slots: bool,
}

/// What the worth of a stack depends on besides its cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    pub fall: Fall,
    /// Rows of garbage that have risen or will, which the field does not hold.
    pub garbage: u8,
    pub sees_t: bool,
    pub held: Option<PieceKind>,
    pub back_to_back: bool,
}

impl Evaluator {
    pub fn new(rules: &Rules, weights: Weights) -> Self {
        let kicks = rules.system().kicks(PieceKind::T, Rotation::Spawn, Turn::Clockwise);
        Self {
            well_height: rules.height.into(),
            seeks_slots: rules.scoring.is_guideline() && weights[DoubleSlot] != 0,
            has_tucked_slots: rules.kicks && kicks.offsets.contains(&Point::new(-1, -2)),
            weights,
        }
    }

    /// The worth of locking a `kind`, with what it clears and the `attack` that earns.
    #[inline]
    pub fn reward(&self, kind: PieceKind, clear: Clear, attack: u8) -> i32 {
        let is_spin = clear.lines > 0 && clear.spin != Spin::None;
        let waste = self.worth(WastedT, kind == PieceKind::T && !is_spin);
        let feature = match (clear.spin, clear.lines) {
            (_, 0) => return waste,
            (Spin::Mini, _) => MiniSpin,
            (Spin::Full, 1) => SpinSingle,
            (Spin::Full, 2) => SpinDouble,
            (Spin::Full, _) => SpinTriple,
            (_, 1) => Single,
            (_, 2) => Double,
            (_, 3) => Triple,
            (_, _) => Tetris,
        };
        waste
            + self.weights[feature]
            + self.worth(Attack, attack)
            + self.worth(PerfectClear, clear.perfect)
    }

    /// The worth of a stack to play on.
    pub fn stack(&self, field: &Field, outlook: Outlook) -> i32 {
        let mut total = self.peril(field, outlook.garbage)
            + self.worth(BackToBack, outlook.back_to_back)
            + self.worth(HeldT, outlook.held == Some(PieceKind::T))
            + self.worth(HeldI, outlook.held == Some(PieceKind::I));
        // A slot is a hole on purpose, so the stack is judged as it will be after the spin.
        let (mut field, mut spun) = (field, None);
        for number in 0..MOST_SLOTS {
            let Some((lines, after)) = self.after_spin(field) else { break };
            total += self.weights[[EmptySlot, SingleSlot, DoubleSlot, TripleSlot][lines.min(3)]];
            if lines < 2 {
                break;
            }
            total += self.worth(SlotWithT, outlook.sees_t && number == 0);
            field = spun.insert(after);
        }
        total += self.surface(field) + self.row_transitions(field) + self.holes(field);
        if outlook.fall == Fall::Instant {
            total += self.slopes(field);
        }
        total
    }

    #[inline(always)]
    pub fn worth(&self, feature: Feature, count: impl Into<i32>) -> i32 {
        self.weights[feature] * count.into()
    }

    #[inline]
    fn after_spin(&self, field: &Field) -> Option<(usize, Field)> {
        if !self.seeks_slots || field.holes() == 0 {
            return None;
        }
        let tucked = || self.has_tucked_slots.then(|| slots::tucked(field)).flatten();
        let slot = slots::roofed(field).or_else(tucked)?;
        let mut after = *field;
        Some((after.place(slot.cells).into(), after))
    }

    fn peril(&self, field: &Field, garbage: u8) -> i32 {
        let middle = &field.heights()[usize::from(field.width() / 2 - 2)..][..4];
        let middle = i32::from(middle.iter().copied().fold(0, u8::max)) + i32::from(garbage);
        let height = i32::from(field.height()) + i32::from(garbage);
        self.worth(Height, height)
            + self.worth(UpperHalf, (height - self.well_height / 2).max(0).pow(2))
            + self.worth(Danger, (middle + 6 - self.well_height).max(0).pow(2))
    }

    fn surface(&self, field: &Field) -> i32 {
        let (heights, well) = (field.heights(), field.well());
        let column = usize::from(well.column);
        // Walls at both ends, and the well left out, so that its neighbours meet.
        let mut line = [i16::from(u8::MAX); 18];
        for (x, &height) in heights.iter().enumerate() {
            line[x + usize::from(x <= column)] = height.into();
        }
        if column + 1 == heights.len() {
            line[column + 1] = u8::MAX.into();
        }
        let (mut bumps, mut squares, mut flats, mut notches, mut pits) = (0, 0, 0, 0, 0);
        for x in 1..heights.len() {
            let (left, right) = (line[x - 1] - line[x], line[x + 1] - line[x]);
            let step = if x > 1 { i32::from(left.abs()) } else { 0 };
            bumps += step;
            squares += step.min(6).pow(2);
            flats += i32::from(left == 0);
            notches += i32::from(left.min(right) == 2);
            pits += i32::from(left.min(right) - 2).max(0);
        }
        let depth = line[column].min(line[column + 1]) - i16::from(heights[column]);
        let from_wall = column.min(heights.len() - 1 - column);
        self.worth(Cells, field.cells())
            + self.worth(Bumps, bumps)
            + self.worth(BumpsSquared, squares)
            + self.worth(Flats, flats.min(3))
            + self.worth(Notches, notches)
            + self.worth(Pits, pits)
            + self.worth(ReadyRows, well.ready_rows.min(4))
            + self.worth(TetrisReady, well.ready_rows >= 4)
            + self.worth(DeepWell, (depth - 4).max(0))
            + self.worth(WellAtLeftWall, column == 0)
            + self.worth(WellAtRightWall, column + 1 == heights.len())
            + self.worth(WellOneFromWall, from_wall == 1)
            + self.worth(WellTwoFromWall, from_wall == 2)
            + self.worth(OpenSlot, self.seeks_slots && slots::is_open_at(field, column))
    }

    fn row_transitions(&self, field: &Field) -> i32 {
        const EACH_ROW: u64 = 0x0001_0001_0001_0001;
        // A row begins and ends at a wall, so each gap in it makes two transitions.
        let full = u64::from(field.full_row()) * EACH_ROW;
        let gaps = field.words().map(|word| (!word & (word << 1 | EACH_ROW) & full).count_ones());
        let gaps = gaps.sum::<u32>() as i32 - i32::from(field.height().next_multiple_of(4));
        self.worth(RowTransitions, 2 * gaps)
    }

    fn holes(&self, field: &Field) -> i32 {
        let count = i32::from(field.holes());
        let (mut left, mut above, mut holed) = (count, 0, 0);
        let (mut overhangs, mut rows, mut cover) = (0, 0, 0);
        for (y, &row) in field.rows().iter().enumerate().rev() {
            if left == 0 {
                break;
            }
            let mut holes = above & !row;
            above |= row;
            let open = !above & field.full_row();
            let beside_open = (open << 1 & open << 2) | (open >> 1 & open >> 2);
            rows += i32::from(holes != 0);
            while holes != 0 {
                let x = holes.trailing_zeros();
                let depth = i32::from(field.heights()[x as usize]) - y as i32 - 1;
                cover += depth.min(6) * i32::from(holed >> x & 1 == 0);
                overhangs += i32::from(beside_open >> x & 1);
                holed |= 1u16 << x;
                holes &= holes - 1;
                left -= 1;
            }
        }
        self.worth(Holes, count - overhangs)
            + self.worth(Overhangs, overhangs)
            + self.worth(RowsWithHoles, rows)
            + self.worth(Cover, cover)
    }

    /// At 20G a piece only goes down from where it spawns, so the stack must fall away to the walls.
    fn slopes(&self, field: &Field) -> i32 {
        let heights = field.heights();
        let middle = (heights.len() - 1) / 2;
        let (mut climbs, mut cliffs) = (0, 0);
        for (x, pair) in heights.windows(2).enumerate() {
            let rise = i32::from(pair[1]) - i32::from(pair[0]);
            let outward = if x < middle { -rise } else { rise };
            climbs += outward.max(0);
            cliffs += (outward - 1).max(0);
        }
        let above = |x: usize| (i32::from(heights[middle]) - i32::from(heights[x])).min(4);
        self.worth(Climbs, climbs)
            + self.worth(Cliffs, cliffs)
            + self.worth(Mound, above(0) + above(heights.len() - 2))
    }
}
