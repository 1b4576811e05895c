//! A screen's keys as data. Its footer, its help and the clicks on its footer all come from them.

use std::borrow::Cow;

use crossterm::event::KeyCode;

use super::hotspots::Hotspot;
use super::key_input::{KeyInput, Motion};
use super::user_input::UserInput;
use crate::store::{Action, Bindings, Key};

const ROWS_A_PAGE: isize = 10;

/// The keys of a screen, each with the command `C` that it gives.
///
/// ```text
/// KeyMap::new()
///     .rows("choose", Command::Move)
///     .key(Enter, "watch", Command::Watch)
///     .key(Char('b'), "review", Command::Review).described("Have the bot review the game")
///     .key(Esc, "back", Command::Back)
/// ```
///
/// List the most needed first and the way out last, since a narrow footer drops those between.
/// Unless they are bound themselves, `hjkl` stand for the arrows, `q` for Esc and Backspace for Delete.
pub struct KeyMap<C> {
    entries: Vec<Entry<C>>,
    /// The command for the wheel, and for a click on a row.
    on_move: Option<fn(Move) -> C>,
}

/// Keys that share a hint.
struct Entry<C> {
    hint: Hint,
    commands: Vec<(KeyCode, C)>,
    /// Whether a key that is held gives its command again and again.
    repeats: bool,
}

/// Some keys and what they do, for the player to read.
#[derive(Clone, Debug)]
pub struct Hint {
    pub keys: Vec<KeyCode>,
    /// More keys for the same, which only the help lists.
    pub other_keys: Vec<KeyCode>,
    /// A word or two, for the footer.
    pub label: Cow<'static, str>,
    /// For the help, where the label says too little.
    pub description: Option<&'static str>,
    pub shown: Shown,
    /// The action whose keys these are, if the player can change them.
    pub action: Option<Action>,
}

/// Where a hint is listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    Everywhere,
    InFooter,
    InHelp,
}

/// A way to move the cursor of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// These two go round from one end to the other.
    Previous,
    Next,
    /// These two stop at the ends.
    By(isize),
    To(usize),
}

impl Hint {
    pub fn new(keys: impl Into<Vec<KeyCode>>, label: impl Into<Cow<'static, str>>) -> Self {
        Self {
            keys: keys.into(),
            other_keys: Vec::new(),
            label: label.into(),
            description: None,
            shown: Shown::Everywhere,
            action: None,
        }
    }

    pub fn has_key(&self, key: KeyCode) -> bool {
        self.keys.contains(&key) || self.other_keys.contains(&key)
    }
}

impl<C> Entry<C> {
    fn lookup(&self, key: KeyCode) -> Option<(&Self, &C)> {
        let (_, command) = self.commands.iter().find(|(bound, _)| *bound == key)?;
        Some((self, command))
    }
}

impl<C: Clone> KeyMap<C> {
    pub fn new() -> Self {
        Self { entries: Vec::new(), on_move: None }
    }

    /// One key. Holding it gives the command only once.
    pub fn key(self, key: KeyCode, label: impl Into<Cow<'static, str>>, command: C) -> Self {
        self.entry(Hint::new([key], label), vec![(key, command)])
    }

    /// Keys that belong together, such as left and right. They repeat while they are held.
    pub fn keys(
        self,
        commands: impl Into<Vec<(KeyCode, C)>>,
        label: impl Into<Cow<'static, str>>,
    ) -> Self {
        let commands = commands.into();
        let keys: Vec<_> = commands.iter().map(|(key, _)| *key).collect();
        self.entry(Hint::new(keys, label), commands).repeating()
    }

    /// Whichever keys the player has bound to `action`.
    pub fn action(
        self,
        bindings: &Bindings,
        action: Action,
        label: impl Into<Cow<'static, str>>,
        command: C,
    ) -> Self {
        let keys: Vec<_> = bindings.keys(action).iter().map(|key| key.code()).collect();
        // The bindings settle conflicts, and what a free Esc does.
        let is_for_action =
            |&key: &KeyCode| Key::new(key).and_then(|key| bindings.action(key)) == Some(action);
        let working = keys.iter().copied().chain([KeyCode::Esc]).filter(is_for_action);
        let commands = working.map(|key| (key, command.clone())).collect();
        self.entry(Hint { action: Some(action), ..Hint::new(keys, label) }, commands)
    }

    /// All that moves through a list: the arrows, the paging keys, the wheel and clicks on rows.
    pub fn rows(mut self, label: &'static str, on_move: fn(Move) -> C) -> Self {
        self.on_move = Some(on_move);
        self.keys(
            [(KeyCode::Up, on_move(Move::Previous)), (KeyCode::Down, on_move(Move::Next))],
            label,
        )
        .unlisted(KeyCode::PageUp, on_move(Move::By(-ROWS_A_PAGE)))
        .unlisted(KeyCode::PageDown, on_move(Move::By(ROWS_A_PAGE)))
        .unlisted(KeyCode::Home, on_move(Move::To(0)))
        .unlisted(KeyCode::End, on_move(Move::To(usize::MAX)))
    }

    /// Another key for the latest entry, which the help lists.
    pub fn also(self, key: KeyCode, command: C) -> Self {
        self.unlisted(key, command).with_latest(|entry| entry.hint.other_keys.push(key))
    }

    /// Another key for the latest entry, which is too obvious to list.
    pub fn unlisted(self, key: KeyCode, command: C) -> Self {
        self.with_latest(|entry| entry.commands.push((key, command)))
    }

    /// Gives the latest entry a fuller line in the help.
    pub fn described(self, description: &'static str) -> Self {
        self.with_latest(|entry| entry.hint.description = Some(description))
    }

    /// Leaves the latest entry out of the footer.
    pub fn in_help_only(self) -> Self {
        self.with_latest(|entry| entry.hint.shown = Shown::InHelp)
    }

    /// Lets the keys of the latest entry repeat while they are held.
    pub fn repeating(self) -> Self {
        self.with_latest(|entry| entry.repeats = true)
    }

    /// Takes the latest entry out again unless `applies`.
    pub fn only_if(mut self, applies: bool) -> Self {
        if !applies {
            self.entries.pop();
        }
        self
    }

    /// Adds the entries of `more` after these.
    pub fn then(mut self, more: Self) -> Self {
        self.entries.extend(more.entries);
        self.on_move = self.on_move.or(more.on_move);
        self
    }

    pub fn hints(self) -> Vec<Hint> {
        let fixed: Vec<_> =
            self.fixed().flat_map(|entry| &entry.commands).map(|(key, _)| *key).collect();
        let mut hints: Vec<_> = self.entries.into_iter().map(|entry| entry.hint).collect();
        for hint in hints.iter_mut().filter(|hint| hint.action.is_some()) {
            hint.keys.append(&mut hint.other_keys);
            hint.keys.retain(|key| !fixed.contains(key));
            hint.other_keys = hint.keys.split_off(hint.keys.len().min(1));
        }
        hints.retain(|hint| !hint.keys.is_empty());
        hints
    }

    /// What `input` asks for. A screen's own key comes before one that the player has bound.
    pub fn command(&self, input: &UserInput) -> Option<C> {
        match input {
            UserInput::Key(key) if key.motion != Motion::Up => self.command_of_key(key),
            UserInput::Scroll(rows) => Some(self.on_move?(Move::By(*rows))),
            UserInput::Click(Hotspot::Row(index)) => Some(self.on_move?(Move::To(*index))),
            _ => None,
        }
    }

    fn command_of_key(&self, input: &KeyInput) -> Option<C> {
        let fixed = |key| self.fixed().find_map(|entry| entry.lookup(key));
        let mut bound = self.entries.iter().filter(|entry| entry.hint.action.is_some());
        let (entry, command) = fixed(input.menu_key.code())
            .or_else(|| bound.find_map(|entry| entry.lookup(input.key.code())))
            .or_else(|| fixed(input.menu_code()))?;
        (entry.repeats || !input.is_repeat).then(|| command.clone())
    }

    /// The entries whose keys the player cannot change.
    fn fixed(&self) -> impl Iterator<Item = &Entry<C>> {
        self.entries.iter().filter(|entry| entry.hint.action.is_none())
    }

    fn entry(mut self, hint: Hint, commands: Vec<(KeyCode, C)>) -> Self {
        self.entries.push(Entry { hint, commands, repeats: false });
        self
    }

    fn with_latest(mut self, change: impl FnOnce(&mut Entry<C>)) -> Self {
        if let Some(entry) = self.entries.last_mut() {
            change(entry);
        }
        self
    }
}
