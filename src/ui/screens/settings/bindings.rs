//! Which keys do what.

use crossterm::event::KeyCode::{Delete, Enter, Esc, Left, Right};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::keyboard_picture::KeyboardPicture;
use crate::controls::Control;
use crate::store::{Action, Bindings, Key, Preset, Settings, Side};
use crate::ui::context::Context;
use crate::ui::input::{Hint, KeyMap, Move, UserInput};
use crate::ui::nav::request::{Request, StoreRequest};
use crate::ui::nav::screen::{Needs, Screen};
use crate::ui::play;
use crate::ui::widgets::hints::key_name;
use crate::ui::widgets::{Cursor, Field, Form, Page, Prose};

const LIST_WIDTH: u16 = 41;
const DETAIL_WIDTH: u16 = 56;
const MIN_ROWS_FOR_WORDS: u16 = 6;
/// Each heading, with the first action under it.
const HEADINGS: [(&str, Action); 4] = [
    ("THE PIECE", Action::Play(Control::Left)),
    ("THE GAME", Action::Pause),
    ("PRACTICE", Action::Undo),
    ("EVERYWHERE", Action::Mute),
];

/// A form with the presets on its first row, and then a row for each action.
pub struct BindingsScreen {
    /// Whose keys they are, if not those of a player alone.
    side: Option<Side>,
    actions: Vec<(Action, &'static str)>,
    cursor: Cursor,
    /// The preset on show, which is not yet the one in use.
    preset: Cursor,
    /// Whether the next key is for the action under the cursor.
    is_listening: bool,
}

/// What a key asks of this screen.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    TurnPreset(Move),
    UsePreset,
    Listen,
    RemoveLast,
    Back,
}

impl BindingsScreen {
    pub fn new(side: Option<Side>, context: &Context) -> Self {
        // Two people share the keys that are not for the piece.
        let is_listed = |(action, _): &(Action, _)| match action {
            Action::Play(_) => true,
            Action::Mute => side.is_none() && context.has_speaker,
            _ => side.is_none(),
        };
        Self {
            side,
            actions: Action::ALL.iter().copied().filter(is_listed).collect(),
            cursor: Cursor::default(),
            preset: Cursor::at(preset_in_use(side, context).unwrap_or(0)),
            is_listening: false,
        }
    }

    /// The action under the cursor, with its title.
    fn action(&self) -> Option<(Action, &'static str)> {
        Some(self.actions[self.cursor.index.checked_sub(1)?])
    }

    fn shown_preset(&self) -> (Preset, &'static str) {
        presets(self.side)[self.preset.index]
    }

    fn keys(&self) -> KeyMap<Command> {
        let row_keys = if self.action().is_some() {
            KeyMap::new().key(Enter, "add a key", Command::Listen).key(
                Delete,
                "remove the last",
                Command::RemoveLast,
            )
        } else {
            let turns = [(Left, Move::Previous), (Right, Move::Next)];
            KeyMap::new()
                .keys(turns.map(|(key, step)| (key, Command::TurnPreset(step))), "preset")
                .key(Enter, "use it", Command::UsePreset)
        };
        KeyMap::new().rows("choose", Command::Move).then(row_keys).key(Esc, "back", Command::Back)
    }

    fn change(&self, keys: Bindings, context: &Context) -> Request {
        let seen = Settings { keys, ..context.settings.as_seen_by(self.side) };
        StoreRequest::change_settings(context.settings.changed_by(self.side, seen)).into()
    }

    /// Past the limit, the oldest key gives way.
    fn edit(&self, context: &Context, edit: impl FnOnce(&mut Vec<Key>)) -> Request {
        let Some((action, _)) = self.action() else { return Request::Nothing };
        let mut bindings = context.settings.keys_of(self.side).clone();
        let mut keys = bindings.keys(action).to_vec();
        edit(&mut keys);
        bindings.set(action, &keys[keys.len().saturating_sub(Bindings::MAX_KEYS)..]);
        self.change(bindings, context)
    }

    fn use_preset(&self, context: &Context) -> Request {
        let change = || self.change(Bindings::preset(self.shown_preset().0), context);
        if preset_in_use(self.side, context).is_some() {
            return change();
        }
        Request::on_second_press(
            "Press enter again to replace your own keys".into(),
            context,
            change,
        )
    }

    /// A key that the action already has is taken away.
    fn listen(&mut self, input: &UserInput, context: &Context) -> Request {
        let UserInput::Key(input) = input else { return Request::Nothing };
        self.is_listening = !input.is_fresh();
        if self.is_listening || input.key.code() == Esc {
            return Request::Nothing;
        }
        self.edit(context, |keys| match keys.iter().position(|&key| key == input.key) {
            Some(index) => _ = keys.remove(index),
            None => keys.push(input.key),
        })
    }

    /// A sentence for each key of `action` that also does something else, or is the other player's.
    fn conflicts(&self, action: Action, context: &Context) -> Vec<String> {
        let bindings = context.settings.keys_of(self.side);
        let neighbour = self.side.map(|side| context.settings.two_players.side(side.other()));
        let mut conflicts = Vec::new();
        for &key in bindings.keys(action) {
            let name = key_name(key.code(), &context.look);
            if let Some((_, title)) = bindings.actions(key).find(|(other, _)| *other != action) {
                conflicts.push(format!("{name} is also {title}."));
            } else if let Some(other) = neighbour.filter(|it| it.keys.actions(key).next().is_some())
            {
                conflicts.push(format!("{name} is also {}'s.", other.name));
            }
        }
        conflicts
    }

    fn fields(&self, context: &Context) -> Vec<Field<'static>> {
        let bindings = context.settings.keys_of(self.side);
        let mut fields = vec![Field::choice("Preset", self.shown_preset().1)];
        for &(action, title) in &self.actions {
            let names: Vec<_> = bindings
                .keys(action)
                .iter()
                .map(|key| key_name(key.code(), &context.look))
                .collect();
            let field = Field::plain(title, names.join("  "));
            fields.push(if self.is_listening && self.action() == Some((action, title)) {
                Field::plain(title, "press a key…")
            } else if names.is_empty() {
                Field::plain(title, "no key").dimmed(true)
            } else if self.conflicts(action, context).is_empty() {
                field
            } else {
                field.wrong(true).remark("conflict")
            });
        }
        fields
    }

    fn headings(&self) -> Vec<(usize, &'static str)> {
        let row_of = |first| self.actions.iter().position(|(action, _)| *action == first);
        HEADINGS
            .iter()
            .filter_map(|&(heading, first)| Some((row_of(first)? + 1, heading)))
            .collect()
    }

    fn draw_detail(&self, frame: &mut Frame, area: Rect, context: &Context) {
        let look = &context.look;
        let preset = Bindings::preset(self.shown_preset().0);
        let mut bindings = context.settings.keys_of(self.side);
        let mut words = Prose::new();
        let marked: Vec<Key> = match self.action() {
            Some((action, _)) => {
                let advice = match self.is_listening {
                    true => "Press a key to add it, or one that is there to remove it.",
                    false => play::hints::about(action),
                };
                for conflict in self.conflicts(action, context) {
                    words = words.paragraph(conflict, look.bad);
                }
                words = words.paragraph(advice, look.text);
                bindings.keys(action).to_vec()
            }
            None => {
                let state = if preset == *bindings { "in use" } else { "not in use" };
                words =
                    words.paragraph(format!("{} is {state}.", self.shown_preset().1), look.accent);
                words = words.paragraph("The marked keys move the piece.", look.text);
                bindings = &preset;
                bindings.play_keys().collect()
            }
        };
        let room = Rect { height: area.height.saturating_sub(MIN_ROWS_FOR_WORDS), ..area };
        let picture_rows = KeyboardPicture::height(room);
        let rows = Layout::vertical([Length(picture_rows), Fill(1)]).spacing(picture_rows.min(1));
        let [above, below] = area.layout(&rows);
        frame.render_widget(KeyboardPicture { bindings, marked: &marked, look }, above);
        frame.render_widget(&words, below);
    }
}

fn presets(side: Option<Side>) -> &'static [(Preset, &'static str)] {
    match side {
        None => &Preset::ALL,
        Some(Side::Left) => &[(Preset::LeftSeat, "Left side")],
        Some(Side::Right) => &[(Preset::RightSeat, "Right side")],
    }
}

fn preset_in_use(side: Option<Side>, context: &Context) -> Option<usize> {
    let keys = context.settings.keys_of(side);
    presets(side).iter().position(|&(preset, _)| Bindings::preset(preset) == *keys)
}

impl Screen for BindingsScreen {
    fn hints(&self, _: &Context) -> Vec<Hint> {
        if self.is_listening { vec![Hint::new([Esc], "cancel")] } else { self.keys().hints() }
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        if self.is_listening {
            return self.listen(input, context);
        }
        let Some(command) = self.keys().command(input) else { return Request::Nothing };
        match command {
            Command::Move(step) => self.cursor.apply(step, self.actions.len() + 1),
            Command::TurnPreset(step) => self.preset.apply(step, presets(self.side).len()),
            Command::UsePreset => return self.use_preset(context),
            Command::Listen => self.is_listening = true,
            Command::RemoveLast => return self.edit(context, |keys| _ = keys.pop()),
            Command::Back => return Request::back(),
        }
        Request::say("")
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let headings = self.headings();
        let rows = (1 + self.actions.len() + 2 * headings.len()) as u16;
        let mut page = Page::new("Keys", self.hints(context), context)
            .at_most(LIST_WIDTH + DETAIL_WIDTH + 5, rows);
        if let Some(side) = self.side {
            page = page.remark(context.settings.two_players.side(side).name.to_string());
        }
        let title = self.action().map_or(self.shown_preset().1, |(_, title)| title);
        let [list, detail] = page.draw_split(frame, LIST_WIDTH, title);
        Form::new(self.fields(context), &self.cursor, context).headings(headings).draw(frame, list);
        self.draw_detail(frame, detail, context);
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs { any_key: self.is_listening, ..Needs::PAGE }
    }
}
