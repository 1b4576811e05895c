//! What the player has learned: the lessons solved, the weak placements of the finesse drill, and
//! the results of the trainers.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Store, StoreError, file};
use crate::engine::Frames;
use crate::practice::{DrillRecord, Lesson, TrainingRecord, first_course};
use crate::text::Label;
use crate::text::ron::{self, Document, Version};

const FILE: &str = "progress.ron";
const MAX_BYTES: usize = 256 << 10;

/// The contents of `progress.ron`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    version: Version<Self>,
    lessons: BTreeSet<Label>,
    pub drill: DrillRecord,
    /// By the name of the opener, or of the start of the perfect clears.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    training: BTreeMap<Label, TrainingRecord>,
}

impl Document for Progress {
    const LATEST_VERSION: u32 = 2;
}

impl Progress {
    pub fn has_solved(&self, lesson: &Lesson) -> bool {
        self.lessons.contains(&Label::lossy(lesson.name()))
    }

    /// The index of the first lesson of the first course that is not solved. `None` once all are.
    pub fn next_in_first_course(&self) -> Option<usize> {
        first_course().iter().position(|lesson| !self.has_solved(lesson))
    }

    pub fn record(&self, name: &str) -> TrainingRecord {
        self.training.get(&Label::lossy(name)).copied().unwrap_or_default()
    }

    /// Counts a try of the trainer `name`. A success has its `time`, and a failure has none.
    pub fn add_try(&mut self, name: &str, time: Option<Frames>) {
        self.training.entry(Label::lossy(name)).or_default().add(time);
    }

    pub fn solve(&mut self, lesson: &Lesson) {
        self.lessons.insert(Label::lossy(lesson.name()));
    }
}

impl Store {
    pub fn progress(&self) -> Result<Progress, StoreError> {
        match self.existing(FILE) {
            Some(path) => file::read(&path, MAX_BYTES, ron::parse_typed),
            None => Ok(Progress::default()),
        }
    }

    /// Applies `change` to the file as it is now.
    pub fn change_progress(&self, change: impl FnOnce(&mut Progress)) -> Result<(), StoreError> {
        let (path, _lock) = self.lock(FILE)?;
        let mut progress = self.progress()?;
        change(&mut progress);
        file::write(&path, &ron::write(&progress, 2))
    }
}
