//! Garbage that the mode itself sends, as in Shirase and TGM+.

use serde::{Deserialize, Serialize};

use super::patch::{Missing, Patchable, patchable, replaced_whole};
use crate::engine::{Board, Frames, Invalid, Stack, Steps};

patchable! {
    /// A row rises when a piece locks without clearing and the count has reached `every`.
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub struct RisingGarbage / RisingGarbagePatch {
        /// By level. Where it is zero, nothing is counted and nothing rises.
        pub every: Steps<u32>,
        pub counts: Counted,
        pub rows: GarbageRows,
    }
}

/// What brings the next row nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Counted {
    /// New pieces, less the rows cleared.
    Spawns,
    /// Pieces that clear nothing.
    Misses,
}

/// Where the holes of a rising row are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GarbageRows {
    /// Where those of the bottom row are.
    BottomRow,
    /// As in these rows, from the top one down and over again.
    Pattern(Stack),
}

impl RisingGarbage {
    pub(crate) fn check(&self, width: u8) -> Result<(), Invalid> {
        let GarbageRows::Pattern(pattern) = &self.rows else { return Ok(()) };
        let is_playable = |row: &Vec<Option<_>>| {
            row.len() == usize::from(width)
                && row.contains(&None)
                && row.iter().any(Option::is_some)
        };
        if pattern.rows().is_empty() || !pattern.rows().iter().all(is_playable) {
            let problem = format_args!("needs a pattern of rows {width} wide, each partly filled");
            return Err(Invalid::new("rising_garbage", problem));
        }
        Ok(())
    }
}

/// How near the next row is, and which one it will be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RiseCounter {
    count: u32,
    rows_risen: usize,
}

impl RiseCounter {
    pub fn after_spawn(&mut self, rule: &RisingGarbage, level: u32) {
        if rule.counts == Counted::Spawns && rule.every.at(level) > 0 {
            self.count += 1;
        }
    }

    /// Counts a lock that cleared `lines`. Returns whether a row is due.
    pub fn after_lock(&mut self, rule: &RisingGarbage, level: u32, lines: u8) -> bool {
        let every = rule.every.at(level);
        if every == 0 {
            return false;
        }
        match rule.counts {
            Counted::Spawns => self.count = self.count.saturating_sub(lines.into()),
            Counted::Misses => self.count += u32::from(lines == 0),
        }
        lines == 0 && self.count >= every
    }

    /// Lifts the stack by the next row, `copies` times over.
    pub fn raise(&mut self, rule: &RisingGarbage, board: &mut Board, copies: u8, now: Frames) {
        let filled = match &rule.rows {
            GarbageRows::BottomRow => board.row_mask(0),
            GarbageRows::Pattern(pattern) => {
                let rows = pattern.rows();
                let row = &rows[rows.len() - 1 - self.rows_risen % rows.len()];
                row.iter().rfold(0, |mask, cell| mask << 1 | u16::from(cell.is_some()))
            }
        };
        for _ in 0..copies {
            board.push_garbage(filled, now);
        }
        *self = Self { count: 0, rows_risen: self.rows_risen + 1 };
    }
}

replaced_whole!(Counted, GarbageRows);
