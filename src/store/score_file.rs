use std::fs::{self, File};
use std::path::Path;

use super::{Problems, Scores, Store, StoreError, file};
use crate::text::ron;

const FILE: &str = "scores.ron";
const MAX_BYTES: usize = 16 << 20;

fn read(path: &Path) -> Result<Scores, StoreError> {
    file::read(path, MAX_BYTES, ron::parse_typed)
}

impl Store {
    /// The tables. If their file is damaged or gone, they are rebuilt from the replays.
    pub fn scores(&self, problems: &mut Problems) -> Scores {
        match self.existing(FILE).map(|path| read(&path)) {
            Some(Ok(scores)) => return scores,
            None if self.existing(super::replays::FOLDER).is_none() => return Scores::default(),
            Some(Err(error)) if !error.is_damage() => {
                problems.push(error.so("The file is left as it is."))
            }
            _ => match self.change_scores(problems, |_| {}) {
                Ok(scores) => return scores,
                Err(error) => problems.push(error),
            },
        }
        self.scores_from_replays()
    }

    /// Applies `change` to the tables as they are on disk now, and returns them.
    pub(super) fn change_scores(
        &self,
        problems: &mut Problems,
        change: impl FnOnce(&mut Scores),
    ) -> Result<Scores, StoreError> {
        let (path, _lock) = self.lock(FILE)?;
        let stored = match read(&path) {
            Ok(scores) => Some(scores),
            Err(_) if file::is_absent(&path) => None,
            Err(error) if error.is_damage() => {
                let copy = keep_aside(&path)?;
                problems.push(error.so(format!(
                    "It is kept as {copy}, and the table was rebuilt from the replays."
                )));
                None
            }
            Err(error) => return Err(error),
        };
        let mut scores = stored.clone().unwrap_or_else(|| self.scores_from_replays());
        change(&mut scores);
        if stored.as_ref() != Some(&scores) {
            file::write(&path, &ron::write(&scores, 4))?;
        }
        Ok(scores)
    }

    fn scores_from_replays(&self) -> Scores {
        let mut scores = Scores::default();
        let listings = self.list_replays(&mut Problems::new());
        let ranked = listings.iter().rev().filter(|listing| listing.entry.ranks(listing.ranking));
        for game in ranked.filter_map(|listing| self.replay(&listing.entry.replay).ok()) {
            if game.replay.verify().is_ok() {
                scores.add(&game);
            }
        }
        scores
    }
}

/// Copies a damaged file byte for byte, unless an earlier try has. Returns the copy's name.
fn keep_aside(path: &Path) -> Result<String, StoreError> {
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
