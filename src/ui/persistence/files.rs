//! The worker's side of saving: the store, and whatever could not be written yet.

use crate::store::{
    FileName, Journal, Listing, Problems, Progress, SavedGame, Scores, Settings, Store, StoreError,
};
use crate::ui::context::{Context, FinalBoard};
use crate::ui::job::Reporter;
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::FollowUp;

pub const TRY_AGAIN: &str = "Ctrl+S or Ctrl+W tries again.";

/// The end of a task, which runs in the event loop: it brings the context up to date, and says
/// what should happen next.
pub type Finish = Box<dyn FnOnce(&mut Context) -> FollowUp + Send>;
/// A change to the player's progress, which can be made again if it could not be written.
pub type ProgressChange = Box<dyn Fn(&mut Progress) + Send>;

/// The store as the worker has it, with whatever could not be written yet.
pub struct Files {
    pub store: Store,
    /// What has gone wrong in the task at hand.
    pub problems: Problems,
    /// The settings as they were last read or written, so that a change that failed is tried again.
    stored_settings: Settings,
    unsaved_progress: Vec<ProgressChange>,
    /// Each with its journal, which stays until the replay is on disk.
    unsaved_games: Vec<(SavedGame, Option<Journal>)>,
}

/// The end of a task that has nothing to tell.
pub fn nothing() -> Finish {
    Box::new(|_| Request::Nothing.into())
}

/// The end of a task that only changes the context.
pub fn update(change: impl FnOnce(&mut Context) + Send + 'static) -> Finish {
    Box::new(|context| {
        change(context);
        Request::Nothing.into()
    })
}

impl Files {
    pub fn new(store: Store, stored_settings: Settings) -> Self {
        Self {
            store,
            problems: Problems::new(),
            stored_settings,
            unsaved_progress: Vec::new(),
            unsaved_games: Vec::new(),
        }
    }

    /// The value of something that worked, or `None` with the problem noted.
    pub fn note<T>(&mut self, result: Result<T, StoreError>) -> Option<T> {
        result.map_err(|error| self.problems.push(error)).ok()
    }

    pub fn save_settings(&mut self, settings: Settings) {
        if self.stored_settings != settings {
            let result = self.store.change_settings(&self.stored_settings, &settings);
            let advice = format!("The change holds until you quit. {TRY_AGAIN}");
            if self.note(result.map_err(|error| error.so(advice))).is_some() {
                self.stored_settings = settings;
            }
        }
    }

    /// Writes `change`, after any that could not be written before.
    pub fn save_progress(&mut self, change: Option<ProgressChange>) {
        self.unsaved_progress.extend(change);
        if !self.unsaved_progress.is_empty() {
            let apply = |progress: &mut _| {
                for change in &self.unsaved_progress {
                    change(progress);
                }
            };
            let result = self.store.change_progress(apply).map_err(|error| error.so(TRY_AGAIN));
            if self.note(result).is_some() {
                self.unsaved_progress.clear();
            }
        }
    }

    pub fn add_game(&mut self, game: SavedGame, journal: Option<Journal>) {
        let earlier = self.unsaved_games.extract_if(.., |(old, _)| old.name == game.name).last();
        self.unsaved_games.push((game, journal.or(earlier.and_then(|(_, journal)| journal))));
    }

    /// Writes every game that is not yet on disk.
    pub fn save_games(&mut self) -> Finish {
        let mut saved = Vec::new();
        let mut scores = None;
        for (game, journal) in std::mem::take(&mut self.unsaved_games) {
            let result = self.store.save_game(&game, &mut self.problems);
            match self.note(result.map_err(|error| error.so(TRY_AGAIN))) {
                Some(tables) => {
                    if let Some(journal) = journal {
                        journal.discard();
                    }
                    scores = Some(tables);
                    saved.push(game);
                }
                None => self.unsaved_games.push((game, journal)),
            }
        }
        let has_failed = !self.unsaved_games.is_empty();
        update(move |context| {
            context.has_failed_to_save = has_failed;
            context.unsaved.retain(|game| {
                !saved.iter().any(|it| it.name == game.name && it.replay == game.replay)
            });
            if let Some(scores) = scores {
                context.set_scores(scores);
            }
        })
    }

    /// Waits until the journals of the games that could not be saved are written.
    pub fn close_journals(&mut self) {
        for (_, journal) in &mut self.unsaved_games {
            journal.take().map(Journal::keep);
        }
    }

    pub fn delete_replays(&mut self, names: &[FileName]) {
        // A deleted game must not come back by way of a retried save, or of its journal.
        self.unsaved_games.retain_mut(|(game, journal)| {
            let is_deleted = names.contains(&game.name);
            journal.take_if(|_| is_deleted).map(Journal::keep);
            !is_deleted
        });
        for name in names {
            self.store.delete_journal(name);
        }
        let result = self.store.delete_replays(names, &mut self.problems);
        self.note(result);
    }

    /// Another window may have played meanwhile. `None` if a rebuild was cancelled.
    pub fn read_scores(&mut self, reporter: &Reporter) -> Option<Scores> {
        self.store.scores_with_progress(&mut self.problems, &mut |done, total| {
            reporter.report(done, total)
        })
    }

    /// `None` if it was cancelled.
    pub fn list_replays(&mut self, reporter: &Reporter) -> Option<Vec<Listing>> {
        self.store.list_replays_with_progress(&mut self.problems, &mut |done, total| {
            reporter.report(done, total)
        })
    }

    pub fn replay(&mut self, name: &FileName) -> Option<SavedGame> {
        self.note(self.find_replay(name))
    }

    /// A replay that cannot be read is not reported until the player opens it.
    pub fn read_final_board(&self, name: FileName) -> Finish {
        let end = self.find_replay(&name).ok().map(|SavedGame { replay, .. }| {
            let mut playback = replay.playback();
            while playback.step(|_| {}) {}
            (replay.setup().mode().clone(), playback.game().clone())
        });
        update(|context| context.final_board = Some(FinalBoard { replay: name, end }))
    }

    fn find_replay(&self, name: &FileName) -> Result<SavedGame, StoreError> {
        let unsaved = self.unsaved_games.iter().find(|(game, _)| game.name == *name);
        unsaved.map_or_else(|| self.store.replay(name), |(game, _)| Ok(game.clone()))
    }
}
