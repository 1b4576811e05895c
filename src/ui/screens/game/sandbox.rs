//! What practice adds to a game: undo and redo, hints, gravity at will, and other positions.

use super::GameScreen;
use crate::analysis::Stats;
use crate::bot::{self, Hint};
use crate::engine::{Command, Event, Input, Piece};
use crate::replay::{Cut, Mark};
use crate::store::Action;
use crate::ui::job::Job;
use crate::ui::live::LiveGame;
use crate::ui::request::{Destination, Pages, Request};
use crate::ui::world::World;

pub struct Sandbox {
    pub pages: Pages,
    pub hint: Option<Piece>,
    thinking: Option<Job<Option<Hint>>>,
    /// The round that can be undone. Those before it are closed.
    round: usize,
    /// The moment at which each piece began. The last is the piece in play.
    past: Vec<Snapshot>,
    /// Undone pieces, the latest undone last: the play that was cut, and the moment that it led to.
    future: Vec<(Cut, Snapshot)>,
}

#[derive(Clone)]
struct Snapshot {
    mark: Mark,
    stats: Vec<Stats>,
}

impl Snapshot {
    fn of(live: &LiveGame) -> Self {
        Self { mark: live.recorder.mark(), stats: live.stats.clone() }
    }

    fn go_back(&self, live: &mut LiveGame) -> Cut {
        live.stats.clone_from(&self.stats);
        live.effects = Default::default();
        live.recorder.rewind(self.mark.clone())
    }
}

impl Sandbox {
    pub fn new(live: &LiveGame, pages: Pages) -> Self {
        let round = live.recorder.round().number();
        Self {
            pages,
            hint: None,
            thinking: None,
            round,
            past: vec![Snapshot::of(live)],
            future: Vec::new(),
        }
    }

    pub fn after_frame(&mut self, live: &LiveGame) {
        let (inputs, events) = live.last_frame();
        let is_new_position = |input: &Input| matches!(input, Input::Command(command) if matches!(**command, Command::Position(_)));
        if !self.is_for(live) {
            *self = Self::new(live, self.pages.clone());
        } else if events.iter().any(|event| matches!(event, Event::Lock(_)))
            || inputs.iter().any(is_new_position)
        {
            self.past.push(Snapshot::of(live));
            self.future.clear();
            self.forget_hint();
        }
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
        self.past.push(next);
        self.forget_hint();
        true
    }

    fn forget_hint(&mut self) {
        (self.hint, self.thinking) = (None, None);
    }
}

impl GameScreen {
    pub(super) fn sandbox_action(&mut self, action: Action, world: &World) -> Request {
        let mode = self.mode().clone();
        let (live, Some(sandbox)) = (&mut self.live, &mut self.sandbox) else {
            self.say("That key works in Practice", world);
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
                let (game, style) = (live.shown_game().into_owned(), mode.card().bot);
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
        word.into_iter().for_each(|word| self.say(word, world));
        Request::Nothing
    }
}
