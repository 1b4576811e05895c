//! What the bot counts, and what each thing is worth in each style. The numbers are in `config/bot`.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::engine::BotStyle;
use crate::text::{embed, ron};

/// Something that is counted in a position or in a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Feature {
    /// Rows up to the highest cell.
    Height,
    /// The square of the rows above half the well's height.
    UpperHalf,
    /// The square of the rows by which the middle columns come within six of the top.
    Danger,
    /// Filled cells.
    Cells,
    /// Covered cells that no piece can slide into.
    Holes,
    /// Covered cells that are open from a side.
    Overhangs,
    /// Rows with a covered cell.
    RowsWithHoles,
    /// Filled cells with a covered cell somewhere below them.
    Cover,
    /// Runs of empty cells along the rows, beyond one in each row.
    Gaps,
    /// The steps between neighbouring columns, leaving out the well.
    Bumps,
    /// The rows beyond one of each step.
    BumpsOverOne,
    BumpsOverTwo,
    /// Columns besides the well that are below both neighbours.
    Dips,
    /// Those that are two or more below.
    Notches,
    /// Rows beyond two of the deeper such columns, which only an I fills.
    Pits,
    /// Rows that lack only the well, up to four.
    ReadyRows,
    /// Whether there are four.
    TetrisReady,
    /// How far the well is below its lower neighbour, beyond four rows.
    DeepWell,
    WellAtLeftWall,
    WellAtRightWall,
    WellOneFromWall,
    WellTwoFromWall,
    WellThreeFromWall,
    /// At 20G, the rows that a piece would have to climb on its way from the middle to a wall.
    Climbs,
    /// At 20G, the rows beyond one of each such climb.
    Cliffs,
    /// At 20G, how far the middle stands above the columns at the walls, up to four rows a side.
    Mound,
    /// At 20G, the square of the rows above a third of the well's height.
    Tower,
    /// At 20G, the rows beyond two by which the leftmost column is below the next. An upright I
    /// starts right of the middle, and is hard to bring there.
    LeftPit,
    /// At 20G, the same at either wall, if an upright I would have to climb on its way there.
    CutOffPit,
    /// A T-spin slot, by the rows that it would clear.
    EmptySlot,
    SingleSlot,
    DoubleSlot,
    TripleSlot,
    /// Another that clears two rows or more, left after the first is used.
    SecondSlot,
    /// The foot of a slot that lacks only its roof.
    OpenSlot,
    /// A slot that clears two rows or more, with a T in sight.
    SlotWithT,
    /// Whether the next difficult clear will be back-to-back.
    BackToBack,
    /// In the league, the length of the back-to-back chain, which its end will send.
    Surge,
    HeldT,
    HeldI,

    /// Rows of garbage that a move earns in a match.
    Attack,
    NoClear,
    Single,
    Double,
    Triple,
    Tetris,
    MiniSpin,
    /// A clear by the spin of any piece but the T.
    OtherSpin,
    SpinSingle,
    SpinDouble,
    SpinTriple,
    PerfectClear,
    /// A T that clears nothing by a spin.
    WastedT,
    /// Frames that the keys for the piece in play take.
    Frames,
}

const FEATURES: usize = Feature::Frames as usize + 1;

/// A worth for each feature. A file leaves out those that are worth nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Feature, i32>", into = "BTreeMap<Feature, i32>")]
pub struct Weights {
    values: [i32; FEATURES],
    named: Vec<Feature>,
}

impl ron::Document for Weights {}

impl Weights {
    pub fn of(style: BotStyle) -> &'static Self {
        static BUILT_IN: LazyLock<[Weights; 4]> = LazyLock::new(|| {
            embed!("bot": "attack", "survival", "tetris", "combo")
                .map(|(_, text)| ron::parse(text).expect("built-in weights parse"))
        });
        let [attack, survival, tetris, combo] = &*BUILT_IN;
        match style {
            BotStyle::Attack => attack,
            BotStyle::Survival => survival,
            BotStyle::Tetris => tetris,
            BotStyle::Combo => combo,
        }
    }

    /// The features that the file names.
    pub fn features(&self) -> &[Feature] {
        &self.named
    }
}

impl Index<Feature> for Weights {
    type Output = i32;

    fn index(&self, feature: Feature) -> &i32 {
        &self.values[feature as usize]
    }
}

impl IndexMut<Feature> for Weights {
    fn index_mut(&mut self, feature: Feature) -> &mut i32 {
        &mut self.values[feature as usize]
    }
}

impl From<BTreeMap<Feature, i32>> for Weights {
    fn from(map: BTreeMap<Feature, i32>) -> Self {
        let mut weights = Self { values: [0; FEATURES], named: map.keys().copied().collect() };
        for (feature, worth) in map {
            weights[feature] = worth;
        }
        weights
    }
}

impl From<Weights> for BTreeMap<Feature, i32> {
    fn from(weights: Weights) -> Self {
        weights.named.iter().map(|&feature| (feature, weights[feature])).collect()
    }
}
