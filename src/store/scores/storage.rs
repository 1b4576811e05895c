//! Reading and changing `scores.ron`, and what is done when it is damaged or the disk is full.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::format;
use crate::store::parallel::{OnProgress, ignore_progress};
use crate::store::{Entry, FileName, Problems, Scores, Store, StoreError, file};

const FILE: &str = "scores.ron";
const MAX_BYTES: usize = 16 << 20;
/// An empty file `NAME.deleted` hides the score of a deleted replay, where the disk was too full to
/// write the tables without it.
const DELETED: &str = "deleted";

fn read(path: &Path) -> Result<Scores, StoreError> {
    file::read(path, MAX_BYTES, format::parse)
}

impl Store {
    /// The tables. If their file is damaged or gone, they are rebuilt from the replays.
    pub fn scores(&self, problems: &mut Problems) -> Scores {
        self.scores_with_progress(problems, &mut ignore_progress).unwrap_or_default()
    }

    /// As [`Store::scores`]. `None` if `progress` cancelled a rebuild, which leaves the file as it was.
    pub fn scores_with_progress(
        &self,
        problems: &mut Problems,
        progress: OnProgress,
    ) -> Option<Scores> {
        match self.existing(FILE).map(|path| read(&path)) {
            Some(Ok(mut scores)) => {
                for (name, _) in self.deletion_marks() {
                    scores.remove(&name);
                }
                Some(self.with_start_levels(&scores).unwrap_or(scores))
            }
            None if self.existing(crate::store::replays::FOLDER).is_none() => {
                Some(Scores::default())
            }
            Some(Err(error)) if !error.is_damage() => {
                problems.push(error.so("The file is left as it is."));
                self.rebuild_scores(&mut Problems::new(), progress)
            }
            _ => {
                let rebuilt = self.rebuild_scores(problems, progress)?;
                match self.change_under_lock(problems, Some(&rebuilt), &|_| {}) {
                    Ok(Some(saved)) => return Some(saved),
                    Ok(None) => {}
                    Err(error) => problems.push(error),
                }
                Some(rebuilt)
            }
        }
    }

    /// Enters those games again that lack their start level. `None` if there are none to enter.
    fn with_start_levels(&self, scores: &Scores) -> Option<Scores> {
        let games = scores.without_start_level().into_iter().flat_map(|name| self.replay(&name));
        let games: Vec<_> = games.filter(|game| Entry::of(game).start_level.is_some()).collect();
        let enter = |scores: &mut Scores| {
            for game in &games {
                scores.add(game);
            }
        };
        (!games.is_empty()).then(|| self.change_scores(&mut Problems::new(), &enter).ok())?
    }

    /// Applies `change` to the tables as they are on disk now, and returns them.
    pub(in crate::store) fn change_scores(
        &self,
        problems: &mut Problems,
        change: &dyn Fn(&mut Scores),
    ) -> Result<Scores, StoreError> {
        let mut rebuilt = None;
        loop {
            if let Some(scores) = self.change_under_lock(problems, rebuilt.as_ref(), change)? {
                return Ok(scores);
            }
            // Other windows would time out if the lock were held for this long.
            rebuilt = self.rebuild_scores(problems, &mut ignore_progress);
        }
    }

    /// Applies `change` while holding the lock. If the file is damaged or gone, the tables start from
    /// `rebuilt`; without that, the result is `None` and nothing is written.
    fn change_under_lock(
        &self,
        problems: &mut Problems,
        rebuilt: Option<&Scores>,
        change: &dyn Fn(&mut Scores),
    ) -> Result<Option<Scores>, StoreError> {
        let (path, _lock) = self.lock(FILE)?;
        let stored = match read(&path) {
            Ok(scores) => Some(scores),
            Err(_) if file::is_absent(&path) => None,
            Err(error) if !error.is_damage() => return Err(error),
            Err(_) if rebuilt.is_none() => None,
            Err(error) => {
                let copy = back_up(&path)?;
                problems.push(error.so(format!(
                    "It is kept as {copy}, and the table was rebuilt from the replays."
                )));
                None
            }
        };
        let Some(mut scores) = stored.as_ref().or(rebuilt).cloned() else { return Ok(None) };
        let marks = self.deletion_marks();
        for (name, _) in &marks {
            scores.remove(name);
        }
        change(&mut scores);
        if stored.as_ref() != Some(&scores) {
            file::write(&path, &format::write(&scores))?;
        }
        for (_, mark) in marks {
            // A mark that stays only removes a score that is already gone.
            let _ = fs::remove_file(mark);
        }
        Ok(Some(scores))
    }

    /// Takes a replay's score out of the tables without needing room for their file.
    pub(in crate::store) fn mark_as_deleted(&self, replay: &FileName) -> Result<(), StoreError> {
        let path = self.writable(format!("{replay}.{DELETED}"))?;
        File::create(&path).map(drop).map_err(|error| StoreError::writing(&path, error))
    }

    fn deletion_marks(&self) -> Vec<(FileName, PathBuf)> {
        self.files("", DELETED, &mut Problems::new())
    }
}

/// Copies a damaged file byte for byte, unless an earlier try has. Returns the copy's name.
fn back_up(path: &Path) -> Result<String, StoreError> {
    let bytes = |path: &Path| file::read_bytes(&File::open(path).ok()?, path, MAX_BYTES).ok();
    let damaged = bytes(path);
    let mut name = String::new();
    for number in 1.. {
        name = format!("scores.damaged-{number}.ron");
        let earlier = path.with_file_name(&name);
        if file::is_absent(&earlier) {
            break;
        }
        if damaged.is_some() && bytes(&earlier) == damaged {
            return Ok(name);
        }
    }
    let copy = path.with_file_name(&name);
    let copied = File::create_new(&copy).and_then(|mut copy| {
        std::io::copy(&mut File::open(path)?, &mut copy)?;
        copy.sync_all()
    });
    copied.map(|()| name).map_err(|error| {
        let _ = fs::remove_file(&copy);
        StoreError::writing(&copy, error)
    })
}
