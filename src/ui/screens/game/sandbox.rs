//! What practice adds to a game: undo and redo, hints, gravity at will, and other positions.

use std::sync::Arc;

use super::GameScreen;
use crate::bot::Hint;
use crate::engine::{Event, Frames, Input, Piece, Position};
use crate::exchange::fumen::Pages;
use crate::live::{LiveGame, Savepoint};
use crate::practice;
use crate::replay::Tape;
use crate::store::{Action, Bindings};
use crate::ui::input::KeyMap;
use crate::ui::job::Job;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::Request;

const COVERED_SPAWN: &str = "The stack covers the spawn: uncover it, or the well will empty";
/// A savepoint takes 4 kB, so pieces share one, and an undo plays up to this much again.
const BETWEEN_SAVEPOINTS: Frames = Frames(3600);

/// The keys of Practice. With the game, their labels say how its switches stand.
pub fn keys(bindings: &Bindings, live: Option<&LiveGame>) -> KeyMap<Action> {
    let gravity =
        if live.is_some_and(LiveGame::has_gravity) { "gravity is on" } else { "gravity is off" };
    let garbage = if live.is_some_and(LiveGame::has_timed_garbage) {
        "garbage is on"
    } else {
        "garbage is off"
    };
    let keys = KeyMap::new()
        .action(bindings, Action::Undo, "undo", Action::Undo)
        .repeating()
        .action(bindings, Action::Redo, "redo", Action::Redo)
        .repeating()
        .action(bindings, Action::Hint, "hint from the bot", Action::Hint)
        .action(bindings, Action::Gravity, gravity, Action::Gravity)
        .described("Gravity on or off")
        .action(bindings, Action::Edit, "edit board, queue", Action::Edit)
        .action(bindings, Action::Garbage, garbage, Action::Garbage)
        .described("Garbage on or off");
    let has_garbage = live.is_some_and(|live| live.setup().rules().timed_garbage.is_some());
    let keys = if has_garbage { keys } else { keys.in_help_only() };
    keys.action(bindings, Action::PreviousPage, "page back", Action::PreviousPage)
        .described("Fumen: page back")
        .action(bindings, Action::NextPage, "next page", Action::NextPage)
        .described("Fumen: next page")
}

/// The history of a practice game, and what the bot has to say on it.
pub struct Sandbox {
    pub pages: Pages,
    /// Where the bot, or else the fumen's page, puts a piece.
    pub hint: Option<Piece>,
    /// The flag says that the hint leads to a perfect clear.
    thinking: Option<Job<Option<(Hint, bool)>>>,
    /// Whether the player is yet to be told why the piece is not where pieces spawn.
    pub has_covered_spawn: bool,
    /// The round that can be undone. Those before it are closed.
    round: usize,
    /// The moment at which each piece began. The last is the piece in play.
    past: Vec<Snapshot>,
    /// The moments that have been undone, the latest undone last, and the inputs that led to them.
    future: Option<(Vec<Snapshot>, Tape)>,
    /// The game as the editor found it, and how many snapshots it had. Each edit starts from there.
    before_edit: Option<(Savepoint, usize)>,
}

/// The moment at which a piece began.
struct Snapshot {
    frame: Frames,
    /// Of that frame, or an earlier one.
    savepoint: Arc<Savepoint>,
    pages: Pages,
    /// The position that was last set, by the editor or by turning a page.
    position: Option<Arc<Position>>,
}

impl Sandbox {
    pub fn new(live: &LiveGame, pages: Pages) -> Self {
        let mut sandbox = Self {
            pages,
            hint: None,
            thinking: None,
            has_covered_spawn: false,
            round: live.round().number(),
            past: Vec::new(),
            future: None,
            before_edit: None,
        };
        sandbox.take_snapshot(live, None);
        sandbox.forget_hint(live);
        sandbox
    }

    pub fn after_frame(&mut self, live: &LiveGame) {
        let seat = live.main_seat();
        let set = live.inputs(seat).iter().filter_map(Input::position).next_back();
        let has_locked = live.seats()[seat].events().iter().any(|it| matches!(it, Event::Lock(_)));
        if !self.is_for(live) {
            *self = Self::new(live, self.pages.clone());
        } else if has_locked || set.is_some() {
            if set.is_none() {
                self.pages.follow(live.game(seat).board());
            }
            let earlier = || self.past.last()?.position.clone();
            self.take_snapshot(live, set.cloned().map(Arc::new).or_else(earlier));
            self.future = None;
            self.forget_hint(live);
        }
    }

    /// What a retry starts from, if a position has been set.
    pub fn position(&self) -> Option<Position> {
        self.past.last()?.position.as_deref().cloned()
    }

    pub fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    /// Shows the bot's answer once it has come. Returns a word to go with it.
    pub fn take_hint(&mut self) -> Option<&'static str> {
        if std::mem::take(&mut self.has_covered_spawn) {
            return Some(COVERED_SPAWN);
        }
        let hint = self.thinking.as_ref()?.take()?;
        self.thinking = None;
        self.hint = hint.map(|(hint, _)| hint.piece);
        match hint {
            Some((hint, true)) if hint.uses_hold => Some("Hold first: there is a perfect clear"),
            Some((_, true)) => Some("There is a perfect clear"),
            Some((hint, false)) => hint.uses_hold.then_some("The bot would hold first"),
            None => Some("The bot finds no place for this piece"),
        }
    }

    fn is_for(&self, live: &LiveGame) -> bool {
        self.round == live.round().number()
    }

    fn take_snapshot(&mut self, live: &LiveGame, position: Option<Arc<Position>>) {
        let frame = live.round().frame();
        let pages = self.pages.clone();
        let latest = self.past.last().map(|it| Arc::clone(&it.savepoint));
        let recent = latest.filter(|it| frame - it.frame() < BETWEEN_SAVEPOINTS);
        let savepoint = recent.or_else(|| live.savepoint().map(Arc::new));
        self.past.extend(savepoint.map(|savepoint| Snapshot { frame, savepoint, pages, position }));
    }

    fn undo(&mut self, live: &mut LiveGame) -> Option<()> {
        let [.., before, _] = &self.past[..] else { return None };
        if !self.is_for(live) {
            return None;
        }
        let tape = live.rewind(&before.savepoint, before.frame)?;
        self.pages = before.pages.clone();
        self.future.get_or_insert((Vec::new(), tape)).0.extend(self.past.pop());
        self.forget_hint(live);
        Some(())
    }

    fn redo(&mut self, live: &mut LiveGame) -> Option<()> {
        let current = self.past.last().filter(|_| self.is_for(live))?;
        let (undone, tape) = self.future.as_mut()?;
        let next = undone.pop()?;
        live.rewind(&current.savepoint, current.frame);
        live.play_again(tape, next.frame);
        self.pages = next.pages.clone();
        self.past.push(next);
        self.forget_hint(live);
        Some(())
    }

    fn set_position(&mut self, live: &mut LiveGame, position: Position) {
        let moved = practice::beside_covered_spawn(&position, live.mode().rules());
        self.has_covered_spawn = moved.is_some();
        live.set_position(live.main_seat(), moved.unwrap_or(position));
        self.after_frame(live);
    }

    fn turn_page(&mut self, live: &mut LiveGame, by: isize) -> Result<(), &'static str> {
        let position = self.pages.turn(by).ok_or("There is no such page")?.position();
        position.check(live.mode().rules()).map_err(|_| "That page does not fit this well")?;
        self.set_position(live, position);
        Ok(())
    }

    fn forget_hint(&mut self, live: &LiveGame) {
        let game = live.game(live.main_seat());
        let of_page = self.pages.placement_on(game.board());
        self.hint = of_page.and_then(|placement| placement.resolve(game.rules()));
        self.thinking = None;
    }
}

impl GameScreen {
    pub(super) fn sandbox_action(&mut self, action: Action) -> Request {
        let Some(sandbox) = &mut self.sandbox else { return Request::Nothing };
        let live = &mut self.live;
        let result = match action {
            Action::Undo => sandbox.undo(live).ok_or("Nothing to undo"),
            Action::Redo => sandbox.redo(live).ok_or("Nothing to redo"),
            Action::Gravity => {
                live.set_gravity(!live.has_gravity());
                Ok(())
            }
            Action::Garbage if live.setup().rules().timed_garbage.is_none() => {
                Err("This mode has no timed garbage")
            }
            Action::Garbage => {
                live.set_timed_garbage(!live.has_timed_garbage());
                Ok(())
            }
            Action::Hint => {
                let game = live.shown_game(live.main_seat()).into_owned();
                let style = live.mode().info().bot;
                sandbox.thinking = Some(Job::spawn(move || practice::hint(&game, style)));
                Ok(())
            }
            // A round that is over cannot be gone back to once the next has begun.
            Action::Edit if live.round().is_over() => Ok(()),
            Action::Edit => {
                sandbox.before_edit = live.savepoint().map(|it| (it, sandbox.past.len()));
                let position = live.game(live.main_seat()).position();
                let editor =
                    Destination::Editor(live.mode().clone(), position, sandbox.pages.clone());
                return self.stop_for(editor);
            }
            Action::PreviousPage => sandbox.turn_page(live, -1),
            Action::NextPage => sandbox.turn_page(live, 1),
            // Each is named, so that a new action does not compile until it has been given a place.
            Action::Play(_)
            | Action::Pause
            | Action::Retry
            | Action::Quit
            | Action::Help
            | Action::Mute => Ok(()),
        };
        // A word on the piece before must not outlive it.
        Request::say(result.err().unwrap_or_default())
    }

    /// Records the editor's board at once, in place of its earlier ones, so that no crash can lose it.
    pub(super) fn edit(&mut self, position: Option<Position>, pages: Pages) -> Request {
        let Some(sandbox) = &mut self.sandbox else { return Request::Nothing };
        let Some((savepoint, snapshots)) = &sandbox.before_edit else { return Request::Nothing };
        self.live.rewind(savepoint, savepoint.frame());
        sandbox.past.truncate(*snapshots);
        sandbox.pages = pages;
        if let Some(position) = position {
            let position = self.live.game(self.live.main_seat()).without_random_previews(position);
            sandbox.set_position(&mut self.live, position);
        }
        self.journal().into()
    }
}
