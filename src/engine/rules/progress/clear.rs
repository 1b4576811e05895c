use serde::{Deserialize, Serialize};

/// What a locked piece cleared, which may be nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clear {
    /// The number of rows. Those that a Big piece clears count half.
    pub lines: u8,
    /// Whether it was a T-spin or, in modes that count those, the spin of another piece.
    pub spin: Spin,
    /// Whether this clear and the one before were both difficult: a tetris or a spin.
    pub back_to_back: bool,
    /// How many pieces directly before this one cleared rows too.
    pub combo: u32,
    /// Whether it left the well empty.
    pub perfect: bool,
    /// The length of the run of difficult clears that it belongs to.
    pub(crate) run: u32,
    /// The length of the run of difficult clears that it ended.
    pub(crate) broken_run: u32,
    /// Whether one of its rows held garbage.
    pub(crate) has_garbage: bool,
}

impl Clear {
    pub(crate) fn is_difficult(self) -> bool {
        self.lines >= 4 || (self.lines > 0 && self.spin != Spin::None)
    }

    /// The place of this clear in a table of single, double, triple and tetris. A starting board
    /// with full rows can clear more than four.
    pub(crate) fn index(self) -> usize {
        usize::from(self.lines.clamp(1, 4)) - 1
    }
}

/// The kind of a T-spin.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Spin {
    /// No spin.
    #[default]
    None,
    /// A mini T-spin, or the spin of another piece.
    Mini,
    /// A full T-spin.
    Full,
}
