//! The files of an online match: its journal while it is played, and its replays.

use super::Persistence;
use crate::online::Saving;
use crate::store::{Journal, SavedGame};
use crate::ui::context::Context;

impl Persistence {
    /// Does what a connection's client has asked for, in order.
    pub fn save_match(&mut self, savings: Vec<Saving>, context: &mut Context) {
        for saving in savings {
            match saving {
                Saving::BeginJournal(played) => {
                    self.match_journal = Some(self.store.begin_match_journal(&played));
                }
                Saving::Journal(entries) => {
                    if let Some(journal) = &mut self.match_journal
                        && let Err(error) = journal.append(entries)
                    {
                        self.problems.push(error.so("A crash would lose this match."));
                    }
                }
                Saving::SoFar(played) => self.save_games(played.games(), None, context),
                Saving::Last(played) => {
                    let journal = self.match_journal.take();
                    self.save_games(played.games(), journal, context);
                }
            }
            context.is_saving = self.is_busy();
        }
    }

    /// The journal stays until the last game, which is the whole match, is on disk.
    fn save_games(
        &mut self,
        games: Vec<SavedGame>,
        journal: Option<Journal>,
        context: &mut Context,
    ) {
        for game in &games {
            context.add_game(game.clone());
        }
        self.worker.send(move |files| {
            let mut games = games;
            let whole = games.pop();
            for run in games {
                files.add_game(run, None);
            }
            match (whole, journal) {
                (Some(whole), journal) => files.add_game(whole, journal),
                (None, Some(journal)) => journal.discard(),
                (None, None) => {}
            }
            files.save_games()
        });
    }
}
