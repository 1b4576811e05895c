//! What practice adds to a game: undo and redo, hints, gravity at will, and other positions.

use std::sync::Arc;

use super::GameScreen;
use crate::analysis::Stats;
use crate::bot::{self, Hint};
use crate::engine::{Command, Event, Input, Piece, Position};
use crate::exchange::fumen::Pages;
use crate::replay::{Savepoint, Undone};
use crate::store::Action;
use crate::ui::context::Context;
use crate::ui::job::Job;
use crate::ui::live::LiveGame;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::Request;
use crate::ui::widgets::notice::Toast;

pub struct Sandbox {
    pub pages: Pages,
    pub hint: Option<Piece>,
    thinking: Option<Job<Option<Hint>>>,
    /// The round that can be undone. Those before it are closed.
    round: usize,
    /// The moment at which each piece began. The last is the piece in play.
    past: Vec<Snapshot>,
    /// Undone pieces, the latest undone last: the play that was cut, and the moment that it led to.
    future: Vec<(Undone, Snapshot)>,
}

#[derive(Clone)]
struct Snapshot {
    mark: Savepoint,
    stats: Vec<Stats>,
    pages: Pages,
    /// The position that was last set, by the editor or by turning a page.
    position: Option<Arc<Position>>,
}

impl Snapshot {
    fn of(live: &LiveGame, pages: &Pages) -> Self {
        Self {
            mark: live.recorder.savepoint(),
            stats: live.stats.clone(),
            pages: pages.clone(),
            position: None,
        }
    }

    fn go_back(&self, live: &mut LiveGame) -> Undone {
        live.stats.clone_from(&self.stats);
        live.effects = Default::default();
        live.recorder.rewind(self.mark.clone())
    }
}

impl Sandbox {
    pub fn new(live: &LiveGame, pages: Pages) -> Self {
        let round = live.recorder.round().number();
        Self {
            past: vec![Snapshot::of(live, &pages)],
            pages,
            hint: None,
            thinking: None,
            round,
            future: Vec::new(),
        }
    }

    pub fn after_frame(&mut self, live: &LiveGame) {
        let (inputs, events) = live.last_frame();

        if !self.is_for(live) {
            *self = Self::new(live, self.pages.clone());
        } else if events.iter().any(|event| matches!(event, Event::Lock(_)))
            || inputs.iter().any(Input::sets_position)
        {
            let set = inputs.iter().filter_map(Input::position).next_back().cloned().map(Arc::new);
            let position = set.or_else(|| self.past.last()?.position.clone());
            self.past.push(Snapshot { position, ..Snapshot::of(live, &self.pages) });
            self.future.clear();
            self.forget_hint();
        }
    }

    /// What a retry starts from, if a position has been set.
    pub fn position(&self) -> Option<Position> {
        self.past.last()?.position.as_deref().cloned()
    }

    /// Shows the bot's answer once it has come. Returns a word to go with it.
    pub fn take_hint(&mut self) -> Option<&'static str> {
        let hint = self.thinking.as_ref()?.take()?;
        (self.thinking, self.hint) = (None, hint.as_ref().map(|hint| hint.piece));
        match hint {
            Some(hint) => hint.uses_hold.then_some("The bot would hold first"),
            None => Some("The bot finds no place for this piece"),
        }
    }

    fn is_for(&self, live: &LiveGame) -> bool {
        self.round == live.recorder.round().number()
    }

    fn undo(&mut self, live: &mut LiveGame) -> bool {
        let [.., before, current] = &self.past[..] else { return false };
        current.go_back(live);
        self.future.push((before.go_back(live), current.clone()));
        self.pages = before.pages.clone();
        self.past.pop();
        self.forget_hint();
        true
    }

    fn redo(&mut self, live: &mut LiveGame) -> bool {
        let Some((current, (cut, next))) = self.past.last().zip(self.future.pop()) else {
            return false;
        };
        current.go_back(live);
        live.recorder.restore(cut);
        live.stats.clone_from(&next.stats);
        self.pages = next.pages.clone();
        self.past.push(next);
        self.forget_hint();
        true
    }

    fn forget_hint(&mut self) {
        (self.hint, self.thinking) = (None, None);
    }
}

impl GameScreen {
    pub(super) fn sandbox_action(&mut self, action: Action, context: &Context) -> Request {
        let mode = self.mode().clone();
        let (live, Some(sandbox)) = (&mut self.live, &mut self.sandbox) else {
            self.say("That key works in Practice", context);
            return Request::Nothing;
        };
        let word = match action {
            Action::Undo => {
                (!(sandbox.is_for(live) && sandbox.undo(live))).then_some("Nothing to undo")
            }
            Action::Redo => {
                (!(sandbox.is_for(live) && sandbox.redo(live))).then_some("Nothing to redo")
            }
            Action::Gravity => {
                live.has_gravity = !live.has_gravity;
                None
            }
            Action::Hint => {
                let (game, style) = (live.shown_game().into_owned(), mode.info().bot);
                sandbox.thinking = Some(Job::spawn(move || bot::hint(&game, style)));
                None
            }
            Action::Edit => {
                let editor =
                    Destination::Editor(mode, live.game().position(), sandbox.pages.clone());
                return self.stop_for(editor);
            }
            _ => match sandbox
                .pages
                .turn(if action == Action::NextPage { 1 } else { -1 })
                .map(|page| page.position())
            {
                Some(position) if position.check(mode.rules()).is_ok() => {
                    live.command(Command::Position(position));
                    None
                }
                Some(_) => Some("That page does not fit this well"),
                None => Some("There is no such page"),
            },
        };
        // A word on the piece before must not outlive it.
        self.toast = Toast::default();
        word.into_iter().for_each(|word| self.say(word, context));
        Request::Nothing
    }
}
