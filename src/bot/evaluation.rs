//! What a stack and a clear are worth: the features of `weights`, counted and added up.

use super::columns::Columns;
use super::interior::Interior;
use super::slots::SlotKinds;
use super::weights::Feature::{self, *};
use super::{Fall, Field, Weights, slots};
use crate::engine::{Chains, Clear, PieceKind, Point, Rotation, Rules, Spin, Turn};

/// One slot may lie under another, and each needs its own T.
const MAX_SLOTS: usize = 2;

/// The evaluation function: a style's weights, applied under one set of rules.
#[derive(Clone, Debug)]
pub(super) struct Evaluator {
    weights: Weights,
    well_height: i32,
    slots: SlotKinds,
}

/// What the worth of a stack depends on besides its cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    pub fall: Fall,
    /// Rows of garbage that have risen or will, which the field does not hold.
    pub garbage: u8,
    pub sees_t: bool,
    pub held: Option<PieceKind>,
    pub chains: Chains,
}

impl Evaluator {
    pub fn new(rules: &Rules, weights: Weights) -> Self {
        let kicks = rules.system().kicks(PieceKind::T, Rotation::Spawn, Turn::Clockwise);
        let slots = if !rules.counts_spins() || weights[DoubleSlot] == 0 {
            SlotKinds::None
        } else if rules.kicks && kicks.offsets.contains(&Point::new(-1, -2)) {
            SlotKinds::RoofedAndTucked
        } else {
            SlotKinds::Roofed
        };
        Self { well_height: rules.height.into(), slots, weights }
    }

    /// The worth of locking a `kind`, with what it clears and the `attack` that earns.
    #[inline]
    pub fn reward(&self, kind: PieceKind, clear: Clear, attack: u8) -> i32 {
        let is_spin = clear.lines > 0 && clear.spin != Spin::None;
        let waste = self.worth(WastedT, kind == PieceKind::T && !is_spin);
        let feature = match (clear.spin, clear.lines) {
            (_, 0) => return waste + self.weights[NoClear],
            (Spin::Mini, _) if kind != PieceKind::T => OtherSpin,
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
        let stored_surge =
            outlook.chains.back_to_back().min(255) as u8 * u8::from(outlook.chains.is_league);
        let mut total = self.height_risk(field, outlook.garbage)
            + self.worth(BackToBack, outlook.chains.difficult_run > 0)
            + self.worth(Surge, stored_surge)
            + self.worth(HeldT, outlook.held == Some(PieceKind::T))
            + self.worth(HeldI, outlook.held == Some(PieceKind::I));
        // A slot is a hole on purpose, so the stack is judged as it will be after the spin.
        let mut field = field;
        let mut spun = None;
        let mut interior = Interior::of(field, self.slots);
        for number in 0..MAX_SLOTS {
            let Some(slot) = interior.slot else { break };
            let lines = slot.lines(field);
            total += self.weights[[EmptySlot, SingleSlot, DoubleSlot, TripleSlot][lines]];
            if lines < 2 {
                break;
            }
            total += self.worth(SlotWithT, outlook.sees_t && number == 0);
            total += self.worth(SecondSlot, number > 0);
            let mut after = *field;
            after.place_fitting(slot.cells);
            field = spun.insert(after);
            interior = Interior::of(field, self.slots);
        }
        total += self.surface(field)
            + self.worth(Holes, i32::from(field.holes()) - interior.overhangs)
            + self.worth(Overhangs, interior.overhangs)
            + self.worth(RowsWithHoles, interior.rows_with_holes)
            + self.worth(Cover, interior.cover)
            + self.worth(Gaps, interior.gaps);
        if outlook.fall == Fall::Instant {
            total += self.slopes(field);
        }
        total
    }

    #[inline(always)]
    pub fn worth(&self, feature: Feature, count: impl Into<i32>) -> i32 {
        self.weights[feature] * count.into()
    }

    fn height_risk(&self, field: &Field, garbage: u8) -> i32 {
        let middle = &field.heights()[usize::from(field.width() / 2 - 2)..][..4];
        let middle = i32::from(middle.iter().copied().fold(0, u8::max)) + i32::from(garbage);
        let height = i32::from(field.height()) + i32::from(garbage);
        self.worth(Height, height)
            + self.worth(UpperHalf, (height - self.well_height / 2).max(0).pow(2))
            + self.worth(Danger, (middle + 6 - self.well_height).max(0).pow(2))
    }

    fn surface(&self, field: &Field) -> i32 {
        let heights = field.skyline();
        let well = field.well();
        let last = field.width() - 1;
        // The well is left out, so that its neighbours meet.
        let line = heights.without(well.column);
        let left = line.left_neighbours();
        let right = line.right_neighbours();
        let steps = (line.excess(right) | right.excess(line)).before(last - 1);
        let dips = left.lower(right).excess(line);
        let beyond = |columns: Columns, rows| i32::from(columns.excess(Columns::all(rows)).sum());
        let depths = heights.left_neighbours().lower(heights.right_neighbours()).excess(heights);
        let depth = depths.at(well.column);
        let from_wall = well.column.min(last - well.column);
        let seeks_slots = self.slots != SlotKinds::None;
        self.worth(Cells, field.cells())
            + self.worth(Bumps, steps.sum())
            + self.worth(BumpsOverOne, beyond(steps, 1))
            + self.worth(BumpsOverTwo, beyond(steps, 2))
            + self.worth(Dips, dips.lower(Columns::all(1)).sum())
            + self.worth(Notches, beyond(dips.lower(Columns::all(2)), 1))
            + self.worth(Pits, beyond(dips, 2))
            + self.worth(ReadyRows, well.ready_rows.min(4))
            + self.worth(TetrisReady, well.ready_rows >= 4)
            + self.worth(DeepWell, depth.saturating_sub(4))
            + self.worth(WellAtLeftWall, well.column == 0)
            + self.worth(WellAtRightWall, well.column == last)
            + self.worth(WellOneFromWall, from_wall == 1)
            + self.worth(WellTwoFromWall, from_wall == 2)
            + self.worth(WellThreeFromWall, from_wall == 3)
            + self.worth(OpenSlot, seeks_slots && slots::is_open_at(field, well.column.into()))
    }

    /// At 20G a piece only goes down from where it spawns, so the stack must fall away to the walls.
    fn slopes(&self, field: &Field) -> i32 {
        let heights = field.skyline();
        let last = field.width() - 1;
        let middle = last / 2;
        let right = heights.right_neighbours();
        let falls = heights.excess(right);
        let rises = right.excess(heights).before(last);
        let climbs = falls.before(middle) | (rises & Columns::from_column(middle));
        let upright_i = middle + 1;
        let pits = [rises.at(0), falls.at(last - 1)].map(|depth| depth.saturating_sub(2));
        let cut_off = |pit: u8, climbs: Columns| if climbs.sum() > 0 { pit } else { 0 };
        let above = |x| (i32::from(heights.at(middle)) - i32::from(heights.at(x))).min(4);
        self.worth(Climbs, climbs.sum())
            + self.worth(Cliffs, climbs.excess(Columns::all(1)).sum())
            + self.worth(Mound, above(0) + above(last - 1))
            + self.worth(Tower, (i32::from(field.height()) - self.well_height / 3).max(0).pow(2))
            + self.worth(LeftPit, pits[0])
            + self.worth(CutOffPit, cut_off(pits[0], falls.before(upright_i)))
            + self.worth(CutOffPit, cut_off(pits[1], rises & Columns::from_column(upright_i)))
    }
}
