use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// A cell of the well, or an offset: `x` from the left wall, `y` upward from the floor.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(from = "(i8, i8)", into = "(i8, i8)")]
pub struct Point {
    /// The column.
    pub x: i8,
    /// The row.
    pub y: i8,
}

impl Point {
    pub(crate) const DOWN: Self = Self::new(0, -1);

    /// The point in column `x` and row `y`.
    pub const fn new(x: i8, y: i8) -> Self {
        Self { x, y }
    }
}

impl From<(i8, i8)> for Point {
    fn from((x, y): (i8, i8)) -> Self {
        Self { x, y }
    }
}

impl From<Point> for (i8, i8) {
    fn from(point: Point) -> Self {
        (point.x, point.y)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x.wrapping_add(other.x), self.y.wrapping_add(other.y))
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x.wrapping_sub(other.x), self.y.wrapping_sub(other.y))
    }
}

/// A way to shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    pub(crate) fn opposite(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }

    pub(crate) fn offset(self) -> Point {
        match self {
            Self::Left => Point::new(-1, 0),
            Self::Right => Point::new(1, 0),
        }
    }
}
