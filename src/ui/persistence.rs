//! Carrying out what screens ask of the player's files, and keeping the world in step with them.

use std::time::Instant;

use super::canvas::Area;
use super::context::Context;
use super::nav::request::{Answer, StoreRequest};
use super::{Capabilities, Look};
use crate::replay::JournalEntry;
use crate::store::{
    FileName, Interrupted, Journal, Listing, Problems, Progress, SavedGame, Settings, Store,
    StoreError,
};

pub const TRY_AGAIN: &str = "Ctrl+S tries again.";

type Learned = Box<dyn Fn(&mut Progress)>;

pub struct Persistence {
    pub store: Store,
    /// What has gone wrong and not yet been shown.
    pub problems: Problems,
    /// The settings as they were last read or written, so that a change that failed is tried again.
    stored_settings: Settings,
    /// Of the game in play, and of games whose replays could not be written.
    journals: Vec<(FileName, Journal)>,
    interrupted: Option<Interrupted>,
    /// What has been learned and not yet written.
    unsaved_progress: Vec<Learned>,
}

impl Persistence {
    /// Reads what the first screen needs.
    pub fn start(store: Store, capabilities: Capabilities, now: Instant) -> (Self, Context) {
        let mut problems = Problems::new();
        problems.extend(
            store
                .check_writable()
                .err()
                .map(|error| error.so("You can play, but nothing will be saved.")),
        );
        let settings = store.settings(&mut problems);
        let themes = store.themes(&mut problems);
        problems.extend(store.check_theme(&settings, &themes).err());
        let interrupted = store.interrupted_game(&mut problems);
        let context = Context {
            now,
            screen: Area::default(),
            capabilities,
            has_releases: false,
            look: Look::new(&settings, &themes, capabilities),
            settings: settings.clone(),
            themes,
            catalog: store.catalog(&mut problems),
            scores: store.scores(&mut problems),
            progress: store.progress().map_err(|error| problems.push(error)).unwrap_or_default(),
            listings: Vec::new(),
            interrupted: interrupted.as_ref().map(|interrupted| interrupted.game.clone()),
            unsaved: Vec::new(),
        };
        (
            Self {
                store,
                problems,
                stored_settings: settings,
                journals: Vec::new(),
                interrupted,
                unsaved_progress: Vec::new(),
            },
            context,
        )
    }

    /// Returns the answer for the screen that asked, if there is one.
    pub fn run(&mut self, request: StoreRequest, context: &mut Context) -> Option<Answer> {
        let mut answer = None;
        let result = match request {
            StoreRequest::ChangeSettings(settings) => {
                context.look = Look::new(&settings, &context.themes, context.capabilities);
                context.settings = *settings;
                self.save_settings(context)
            }
            StoreRequest::Journal(entries) => self.append_to_journal(entries),
            StoreRequest::SaveGame(game) => {
                self.add_game(game, context);
                self.save_games(context).map(|()| self.look_for_interrupted(context))
            }
            StoreRequest::GiveUpInterrupted => {
                self.resume(context).into_iter().for_each(|game| self.add_game(game, context));
                self.save_games(context).map(|()| self.look_for_interrupted(context))
            }
            StoreRequest::DeleteReplays(names) => self.delete(&names, context),
            StoreRequest::SaveMode(name, file) => self.store.save_mode(&name, &file).map(|()| {
                context.catalog = self.store.catalog(&mut Problems::new());
                answer = Some(Answer::Saved(name));
            }),
            StoreRequest::SavePosition(name, position) => self
                .store
                .save_position(&name, position)
                .map(|name| answer = Some(Answer::Saved(name))),
            StoreRequest::DeletePosition(name) => {
                self.store.delete_position(&name).map(|()| answer = Some(Answer::Deleted))
            }
            StoreRequest::DrillTry(target, is_fault) => {
                self.learn(Box::new(move |progress| progress.drill.add(target, is_fault)), context)
            }
            StoreRequest::LessonSolved(lesson) => {
                self.learn(Box::new(|progress| progress.solve(lesson)), context)
            }
        };
        self.problems.extend(result.err());
        answer
    }

    /// Tries again whatever could not be saved.
    pub fn save_all(&mut self, context: &mut Context) {
        let results = [self.save_settings(context), self.save_games(context), self.save_progress()];
        self.problems.extend(results.into_iter().filter_map(Result::err));
    }

    /// Saves a game that the program is leaving, and keeps its journal so that it can be resumed.
    pub fn interrupt(
        &mut self,
        game: SavedGame,
        entries: Vec<JournalEntry>,
        context: &mut Context,
    ) {
        let _ = self.append_to_journal(entries);
        self.journals.pop().into_iter().for_each(|(_, journal)| journal.keep());
        self.add_game(game, context);
    }

    /// Waits until every journal is written.
    pub fn close_journals(&mut self) {
        self.journals.drain(..).for_each(|(_, journal)| journal.keep());
    }

    pub fn begin_journal(&mut self, game: &SavedGame, context: &Context) {
        // What is left here, besides the unsaved, is of games that never began.
        self.journals
            .retain(|(name, _)| context.unsaved.iter().any(|unsaved| unsaved.name == *name));
        self.journals.push((game.name.clone(), self.store.begin_journal(game)));
    }

    /// Takes up the interrupted game, and its journal.
    pub fn resume(&mut self, context: &mut Context) -> Option<SavedGame> {
        let (game, journal) = self.interrupted.take()?.resume(&self.store);
        self.journals.push((game.name.clone(), journal));
        context.interrupted = None;
        Some(game)
    }

    pub fn list_replays(&mut self, context: &mut Context) {
        context.listings = self.store.list_replays(&mut self.problems);
        context.unsaved.clone().iter().for_each(|game| list(game, context));
    }

    /// Another window may have played meanwhile.
    pub fn read_scores(&mut self, context: &mut Context) {
        context.scores = self.store.scores(&mut self.problems);
        context.unsaved.iter().for_each(|game| context.scores.add(game));
    }

    pub fn replay(&self, name: &FileName, context: &Context) -> Result<SavedGame, StoreError> {
        context
            .unsaved
            .iter()
            .find(|game| game.name == *name)
            .cloned()
            .map_or_else(|| self.store.replay(name), Ok)
    }

    fn look_for_interrupted(&mut self, context: &mut Context) {
        self.interrupted =
            self.interrupted.take().or_else(|| self.store.interrupted_game(&mut self.problems));
        context.interrupted = self.interrupted.as_ref().map(|interrupted| interrupted.game.clone());
    }

    fn append_to_journal(&mut self, entries: Vec<JournalEntry>) -> Result<(), StoreError> {
        let result =
            self.journals.last_mut().map_or(Ok(()), |(_, journal)| journal.append(entries));
        result.map_err(|error| error.so("A crash would lose this game."))
    }

    fn save_settings(&mut self, context: &Context) -> Result<(), StoreError> {
        if self.stored_settings != context.settings {
            let result = self.store.change_settings(&self.stored_settings, &context.settings);
            result.map_err(|error| {
                error.so(format!("The change holds until you quit. {TRY_AGAIN}"))
            })?;
            self.stored_settings = context.settings.clone();
        }
        Ok(())
    }

    fn learn(&mut self, learned: Learned, context: &mut Context) -> Result<(), StoreError> {
        learned(&mut context.progress);
        self.unsaved_progress.push(learned);
        self.save_progress()
    }

    fn save_progress(&mut self) -> Result<(), StoreError> {
        if !self.unsaved_progress.is_empty() {
            let learn = |progress: &mut _| {
                self.unsaved_progress.iter().for_each(|learned| learned(progress))
            };
            self.store.change_progress(learn).map_err(|error| error.so(TRY_AGAIN))?;
            self.unsaved_progress.clear();
        }
        Ok(())
    }

    /// The game counts at once, whether or not it can be written.
    fn add_game(&mut self, game: SavedGame, context: &mut Context) {
        context.scores.add(&game);
        list(&game, context);
        context.unsaved.retain(|unsaved| unsaved.name != game.name);
        context.unsaved.push(game);
    }

    fn save_games(&mut self, context: &mut Context) -> Result<(), StoreError> {
        let mut result = Ok(());
        for game in std::mem::take(&mut context.unsaved) {
            match self.store.save_game(&game, &mut self.problems) {
                Ok(scores) => {
                    context.scores = scores;
                    for (name, journal) in
                        self.journals.extract_if(.., |(name, _)| *name == game.name)
                    {
                        journal.discard(&self.store, &name);
                    }
                }
                Err(error) => {
                    result = Err(error.so(TRY_AGAIN));
                    context.unsaved.push(game);
                }
            }
        }
        context.unsaved.iter().for_each(|game| context.scores.add(game));
        result
    }

    fn delete(&mut self, names: &[FileName], context: &mut Context) -> Result<(), StoreError> {
        // A deleted game must not come back by way of a retried save, or of its journal.
        if context.interrupted.as_ref().is_some_and(|game| names.contains(&game.name)) {
            self.resume(context);
        }
        for (name, journal) in self.journals.extract_if(.., |(name, _)| names.contains(name)) {
            journal.discard(&self.store, &name);
        }
        context.unsaved.retain(|game| !names.contains(&game.name));
        let result = self.store.delete_replays(names, &mut self.problems);
        self.read_scores(context);
        self.list_replays(context);
        result
    }
}

fn list(game: &SavedGame, context: &mut Context) {
    context.listings.retain(|listing| listing.entry.replay != game.name);
    context.listings.insert(0, Listing::of(game));
}
