//! The player's files, as the screens use them.
//!
//! A change shows in the context at once, and a worker thread writes it. What a screen cannot go
//! on without, such as the list of replays, is a [`Wait`]: the same worker fetches it, in turn.

mod export;
mod files;
mod import;
mod matches;
mod worker;

use std::time::{Duration, Instant};

pub use self::files::{Files, Finish, TRY_AGAIN};
use self::files::{ProgressChange, nothing, update};
use self::worker::{TaskNumber, Worker};
use super::context::Context;
use super::job::{JobProgress, Reporter};
use super::look::{Capabilities, Look};
use super::nav::request::{Answer, Request, StoreRequest};
use super::nav::screen::FollowUp;
use crate::replay::JournalEntry;
use crate::store::{
    FileName, Interrupted, Journal, Problems, Progress, SavedGame, Store, StoreError, today,
};

/// The event loop's side of the files.
pub struct Persistence {
    store: Store,
    worker: Worker,
    /// What has gone wrong and not yet been shown.
    problems: Problems,
    wait: Option<Wait>,
    /// Of the game in play. It has a thread of its own, so that no other save can hold it up.
    journal: Option<(FileName, Journal)>,
    /// Of the online match in play.
    match_journal: Option<Journal>,
    interrupted: Option<Interrupted>,
    /// Whether a game has been saved for resuming as the program ends.
    has_kept_a_game: bool,
}

/// A task that the player is waiting for.
pub struct Wait {
    task: TaskNumber,
    pub label: &'static str,
    pub since: Instant,
    pub progress: JobProgress,
}

impl Persistence {
    /// Reads what the first screen needs. The scores, which may have to be rebuilt, are a wait.
    pub fn start(store: Store, capabilities: Capabilities, now: Instant) -> (Self, Context) {
        let mut problems = Problems::new();
        let unwritable = store.check_writable().err();
        problems
            .extend(unwritable.map(|error| error.so("You can play, but nothing will be saved.")));
        let settings = store.settings(&mut problems);
        let themes = store.themes(&mut problems);
        problems.extend(store.check_theme(&settings, &themes).err());
        let interrupted = store.interrupted_game(&mut problems);
        let mut context =
            Context::new(now, capabilities, settings, themes, store.catalog(&mut problems));
        context.progress =
            store.progress().map_err(|error| problems.push(error)).unwrap_or_default();
        context.puzzles = store.puzzles().map_err(|error| problems.push(error)).unwrap_or_default();
        context.last_mode = store.latest_replay().map(|replay| replay.setup().mode().clone());
        context.interrupted = interrupted.as_ref().map(|interrupted| interrupted.game.clone());

        let worker = Worker::spawn(Files::new(store.clone(), context.settings.clone()));
        let mut persistence = Self {
            store,
            worker,
            problems,
            wait: None,
            journal: None,
            match_journal: None,
            interrupted,
            has_kept_a_game: false,
        };
        persistence.wait_for("Reading the high scores", now, |files, reporter| {
            let scores = files.read_scores(reporter)?;
            Some(Box::new(|context| {
                context.set_scores(scores);
                Request::Tell(Answer::Scores).into()
            }))
        });
        (persistence, context)
    }

    pub fn take_problems(&mut self) -> Vec<String> {
        self.problems.drain(..).map(|problem| self.store.describe(&problem)).collect()
    }

    pub fn wait(&self) -> Option<&Wait> {
        self.wait.as_ref()
    }

    /// Has `task` done after the saves so far. It returns `None` if it fails or is cancelled.
    pub fn wait_for(
        &mut self,
        label: &'static str,
        since: Instant,
        task: impl FnOnce(&mut Files, &Reporter) -> Option<Finish> + Send + 'static,
    ) {
        let progress = JobProgress::default();
        let reporter = progress.reporter();
        let task = self.worker.send(move |files| task(files, &reporter).unwrap_or_else(nothing));
        self.wait = Some(Wait { task, label, since, progress });
    }

    /// A task that only reads stops. One that writes is finished, but leads to nothing more.
    pub fn stop_waiting(&mut self) {
        self.wait = None;
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    /// Takes in the next task to be done within `patience`. Returns what should happen next.
    pub fn receive(&mut self, patience: Duration, context: &mut Context) -> Option<FollowUp> {
        let result = self.worker.next(patience);
        context.is_saving = self.is_busy();
        let (task, finish, problems) = result?;
        self.problems.extend(problems);
        let follow_up = finish(context);
        let was_awaited = self.wait.take_if(|wait| wait.task == task).is_some();
        Some(if was_awaited { follow_up } else { Request::Nothing.into() })
    }

    pub fn carry_out(&mut self, request: StoreRequest, context: &mut Context) {
        match request {
            StoreRequest::ChangeSettings(settings) => {
                context.look = Look::new(&settings, &context.themes, context.capabilities);
                context.settings = (*settings).clone();
                self.in_background(|files| files.save_settings(*settings));
            }
            StoreRequest::BeginJournal(game) => {
                // A false start is on offer only until another game begins.
                if context
                    .interrupted
                    .as_ref()
                    .is_some_and(|it| it.name != game.name && it.is_false_start())
                {
                    self.give_up_interrupted(context);
                }
                self.begin_journal(&game, context);
            }
            StoreRequest::BeginWithoutJournal => self.journal = None,
            StoreRequest::Journal(entries) => self.append_to_journal(entries),
            StoreRequest::SaveGame(game) => self.save_game(game, context),
            StoreRequest::SaveInterrupted(game, entries) => {
                self.save_interrupted(game, entries, context)
            }
            StoreRequest::CloseWhenSaved => self
                .wait_for("Saving", context.now, |_, _| Some(Box::new(|_| Request::back().into()))),
            StoreRequest::GiveUpInterrupted => self.give_up_interrupted(context),
            StoreRequest::DeleteReplays(names) => self.delete_replays(names, context),
            StoreRequest::ForgetServer(address) => self.in_background(move |files| {
                let result = files.store.forget_server(&address);
                files.note(result);
            }),
            StoreRequest::ReadFinalBoard(name) => {
                self.worker.send(|files| files.read_final_board(name));
            }
            StoreRequest::ExportReplay(..)
            | StoreRequest::SaveClip(..)
            | StoreRequest::Import(_)
                if !context.has_local_files => {}
            StoreRequest::Import(paths) => {
                let settings = context.settings.clone();
                self.wait_for("Importing", context.now, move |files, reporter| {
                    import::import(files, reporter, &paths, settings)
                })
            }
            StoreRequest::ExportReplay(name, format) => {
                let look = (context.settings.clone(), context.themes.clone());
                self.wait_for("Exporting", context.now, move |files, reporter| {
                    export::export(files, reporter, &name, format, look)
                })
            }
            StoreRequest::SaveClip(replay, end) => {
                let look = (context.settings.clone(), context.themes.clone());
                self.wait_for("Making the clip", context.now, move |files, reporter| {
                    export::save_clip(files, reporter, (replay, end), look)
                })
            }
            StoreRequest::SaveMode(name, file) => {
                self.change_modes(Answer::Saved(name.clone()), context, move |store| {
                    store.save_mode(&name, &file)
                })
            }
            StoreRequest::ChangeMode(name, file) => {
                self.change_modes(Answer::Saved(name.clone()), context, move |store| {
                    store.change_mode(&name, &file)
                })
            }
            StoreRequest::DeleteMode(name) => {
                self.change_modes(Answer::Deleted, context, move |store| store.delete_mode(&name))
            }
            StoreRequest::SavePosition(name, position) => {
                self.wait_for("Saving", context.now, move |files, _| {
                    let name = files.note(files.store.save_position(&name, position))?;
                    Some(Box::new(|_| Request::Tell(Answer::Saved(name)).into()))
                })
            }
            StoreRequest::DeletePosition(name) => {
                self.wait_for("Deleting", context.now, move |files, _| {
                    files.note(files.store.delete_position(&name))?;
                    Some(Box::new(|_| Request::Tell(Answer::Deleted).into()))
                })
            }
            StoreRequest::DrillTry(target, is_fault) => {
                self.change_progress(context, move |progress| progress.drill.add(target, is_fault))
            }
            StoreRequest::TrainingTry(name, time) => {
                self.change_progress(context, move |progress| progress.add_try(&name, time))
            }
            StoreRequest::PuzzleTry(id, is_solved) => {
                context.puzzles.record(&id, is_solved, today());
                self.in_background(move |files| {
                    let result =
                        files.store.change_puzzles(|it| it.record(&id, is_solved, today()));
                    files.note(result);
                });
            }
            StoreRequest::LessonSolved(lesson) => {
                self.change_progress(context, |progress| progress.solve(lesson))
            }
        }
        context.is_saving = self.is_busy();
    }

    /// Tries again whatever could not be saved.
    pub fn save_all(&mut self, context: &mut Context) {
        let settings = context.settings.clone();
        self.worker.send(|files| {
            files.save_settings(settings);
            files.save_progress(None);
            files.save_games()
        });
        context.is_saving = true;
    }

    /// Saves everything and waits for it. Returns whether the game in progress can be resumed.
    pub fn shut_down(&mut self, context: &mut Context) -> bool {
        self.stop_waiting();
        self.save_all(context);
        self.in_background(Files::close_journals);
        while self.receive(Duration::MAX, context).is_some() {}
        self.has_kept_a_game
    }

    fn save_interrupted(
        &mut self,
        game: SavedGame,
        entries: Vec<JournalEntry>,
        context: &mut Context,
    ) {
        self.append_to_journal(entries);
        // A false start does not take the place of a longer game in the menu.
        let gives_way = game.is_false_start() && self.interrupted.is_some();
        if let Some((_, journal)) = self.journal.take_if(|_| !gives_way) {
            self.has_kept_a_game = journal.keep();
        }
        self.save_game(game, context);
    }

    /// Reads a replay here and now, for a game that must start without a wait.
    pub fn read_replay(&self, name: &FileName, context: &Context) -> Option<SavedGame> {
        let unsaved = context.unsaved.iter().find(|game| game.name == *name);
        unsaved.cloned().or_else(|| self.store.replay(name).ok())
    }

    fn in_background(&mut self, task: impl FnOnce(&mut Files) + Send + 'static) {
        self.worker.send(|files| {
            task(files);
            nothing()
        });
    }

    /// The game that the menu offers has its journal already.
    fn begin_journal(&mut self, game: &SavedGame, context: &mut Context) {
        let journal = match self.interrupted.take_if(|offered| offered.game.name == game.name) {
            Some(interrupted) => {
                context.interrupted = None;
                interrupted.resume(&self.store).1
            }
            None => self.store.begin_journal(game),
        };
        self.journal = Some((game.name.clone(), journal));
    }

    fn give_up_interrupted(&mut self, context: &mut Context) {
        if let Some(game) = context.interrupted.clone() {
            self.begin_journal(&game, context);
            self.save_game(game, context);
        }
    }

    fn append_to_journal(&mut self, entries: Vec<JournalEntry>) {
        let failure = self.journal.as_mut().and_then(|(_, journal)| journal.append(entries).err());
        self.problems.extend(failure.map(|error| error.so("A crash would lose this game.")));
    }

    fn save_game(&mut self, game: SavedGame, context: &mut Context) {
        context.add_game(game.clone());
        let journal = self.journal.take_if(|(name, _)| *name == game.name);
        self.worker.send(|files| {
            files.add_game(game, journal.map(|(_, journal)| journal));
            files.save_games()
        });
    }

    fn change_modes(
        &mut self,
        answer: Answer,
        context: &Context,
        change: impl FnOnce(&Store) -> Result<(), StoreError> + Send + 'static,
    ) {
        self.wait_for("Saving", context.now, |files, _| {
            files.note(change(&files.store))?;
            let catalog = files.store.catalog(&mut Problems::new());
            Some(Box::new(|context| {
                context.catalog = catalog;
                Request::Tell(answer).into()
            }))
        });
    }

    fn change_progress(
        &mut self,
        context: &mut Context,
        change: impl Fn(&mut Progress) + Send + 'static,
    ) {
        change(&mut context.progress);
        let change: ProgressChange = Box::new(change);
        self.in_background(|files| files.save_progress(Some(change)));
    }

    fn delete_replays(&mut self, names: Vec<FileName>, context: &mut Context) {
        if self.interrupted.take_if(|offered| names.contains(&offered.game.name)).is_some() {
            context.interrupted = None;
        }
        context.unsaved.retain(|game| !names.contains(&game.name));
        context.puzzles.keep_those_of(|name| !names.contains(name));
        self.wait_for("Deleting", context.now, move |files, reporter| {
            files.delete_replays(&names);
            let scores = files.read_scores(reporter)?;
            let listings = files.list_replays(reporter)?;
            Some(update(|context| {
                context.set_scores(scores);
                context.set_listings(listings);
            }))
        });
    }
}
