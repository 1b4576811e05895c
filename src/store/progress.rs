//! What the player has learned: the lessons solved, and the weak placements of the finesse drill.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Store, StoreError, file};
use crate::practice::{DrillRecord, Lesson};
use crate::text::Label;
use crate::text::ron::{self, Document, Version};

const FILE: &str = "progress.ron";
const MAX_BYTES: usize = 256 << 10;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    version: Version<Self>,
    lessons: BTreeSet<Label>,
    pub drill: DrillRecord,
}

impl Document for Progress {}

impl Progress {
    pub fn has_solved(&self, lesson: &Lesson) -> bool {
        self.lessons.contains(&Label::lossy(lesson.name()))
    }

    pub fn solve(&mut self, lesson: &Lesson) {
        self.lessons.insert(Label::lossy(lesson.name()));
    }
}

impl Store {
    pub fn progress(&self) -> Result<Progress, StoreError> {
        self.existing(FILE)
            .map_or(Ok(Progress::default()), |path| file::read(&path, MAX_BYTES, ron::parse_typed))
    }

    /// Applies `change` to the file as it is now.
    pub fn change_progress(&self, change: impl FnOnce(&mut Progress)) -> Result<(), StoreError> {
        let (path, _lock) = self.lock(FILE)?;
        let mut progress = self.progress()?;
        change(&mut progress);
        file::write(&path, &ron::write(&progress, 2))
    }
}
