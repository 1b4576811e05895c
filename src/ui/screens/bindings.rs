//! Which keys do what.

use crossterm::event::KeyCode;

use crate::store::{Action, Bindings, Key, Preset, Profile, Settings, Side};
use crate::ui::context::Context;
use crate::ui::nav::request::{Request, StoreRequest};
use crate::ui::old::canvas::{Area, Canvas, Gesture};
use crate::ui::old::keyboard::Nav;
use crate::ui::old::screen::{Needs, Screen, UserInput};
use crate::ui::old::{hints, list, mouse, page};

pub struct BindingsScreen {
    /// Whose keys they are, if not those of a player alone.
    side: Option<Side>,
    actions: Vec<(Action, &'static str)>,
    /// The first row holds the presets, and the actions follow.
    cursor: list::Cursor,
    preset: usize,
    is_listening: bool,
    /// Whether Enter has been pressed once on a preset that would replace keys of the player's own.
    is_warned: bool,
}

impl BindingsScreen {
    pub fn new(side: Option<Side>, context: &Context) -> Self {
        // Two people share the keys that are not for the piece.
        let is_listed = |(action, _): &(Action, _)| match action {
            Action::Play(_) => true,
            Action::Mute => side.is_none() && context.has_speaker,
            _ => side.is_none(),
        };
        let actions = Action::ALL.iter().copied().filter(is_listed).collect();
        let mut screen = Self {
            side,
            actions,
            cursor: list::Cursor::default(),
            preset: 0,
            is_listening: false,
            is_warned: false,
        };
        screen.preset = screen.preset_in_use(context).unwrap_or(0);
        screen
    }

    fn presets(&self) -> &'static [(Preset, &'static str)] {
        match self.side {
            None => &Preset::ALL,
            Some(Side::Left) => &[(Preset::LeftSeat, "Left side")],
            Some(Side::Right) => &[(Preset::RightSeat, "Right side")],
        }
    }

    fn preset_in_use(&self, context: &Context) -> Option<usize> {
        let keys = self.keys(context);
        self.presets().iter().position(|&(preset, _)| Bindings::preset(preset) == keys)
    }

    fn keys(&self, context: &Context) -> Bindings {
        context.settings.as_seen_by(self.side).keys
    }

    fn change(&self, keys: Bindings, context: &Context) -> Request {
        let seen = Settings { keys, ..context.settings.as_seen_by(self.side) };
        StoreRequest::change_settings(context.settings.changed_by(self.side, seen)).into()
    }

    fn edit(&self, context: &Context, edit: impl FnOnce(&mut Vec<Key>)) -> Request {
        let (action, mut bindings) = (self.actions[self.cursor.index - 1].0, self.keys(context));
        let mut keys = bindings.keys(action).to_vec();
        edit(&mut keys);
        bindings.set(action, &keys[keys.len().saturating_sub(Bindings::MAX_KEYS)..]);
        self.change(bindings, context)
    }
}

fn draw_keys(
    canvas: &mut Canvas,
    mut row: Area,
    action: Action,
    is_listening: bool,
    bindings: &Bindings,
    neighbour: Option<&Profile>,
) {
    let look = canvas.look;
    let mut conflict = None;
    for &key in bindings.keys(action) {
        let own =
            bindings.actions(key).find(|other| other.0 != action).map(|other| other.1.to_owned());
        let sharing = neighbour.filter(|profile| profile.keys.actions(key).next().is_some());
        let other = own.or(sharing.map(|profile| format!("{}'s", profile.name)));
        let name = hints::spelled(&hints::key_name(key), look);
        row = canvas.text(row, &name, if other.is_some() { look.bad } else { look.strong });
        row.cut_left(2);
        conflict = conflict.or(other.map(|title| format!("conflict: {name} is also {title}")));
    }
    match conflict {
        _ if is_listening => canvas.text(row, "press a key…", look.accent),
        Some(conflict) => canvas.text(row, &conflict, look.bad),
        None => canvas.text(
            row,
            if bindings.keys(action).is_empty() { "no key" } else { "" },
            look.faint,
        ),
    };
}

impl Screen for BindingsScreen {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let gesture = mouse::read(input, self, context);
        if self.is_listening {
            let UserInput::Key(input) = input else {
                self.is_listening = gesture.nav() != Some(Nav::Back);
                return Request::Nothing;
            };
            self.is_listening = !input.is_fresh();
            if self.is_listening || input.key.code() == KeyCode::Esc {
                return Request::Nothing;
            }
            // A key that the action already has is taken away.
            return self.edit(context, |keys| {
                match keys.iter().position(|&key| key == input.key) {
                    Some(index) => _ = keys.remove(index),
                    None => keys.push(input.key),
                }
            });
        }
        let was_warned = gesture != Gesture::Nothing && std::mem::take(&mut self.is_warned);
        match (self.cursor.follow(gesture, self.actions.len() + 1), self.cursor.index) {
            (Some(Nav::Back), _) => return Request::back(),
            (Some(Nav::Confirm), 0) if !was_warned && self.preset_in_use(context).is_none() => {
                self.is_warned = true
            }
            (Some(Nav::Confirm), 0) => {
                return self.change(Bindings::preset(self.presets()[self.preset].0), context);
            }
            (Some(nav @ (Nav::Left | Nav::Right)), 0) => {
                self.preset = list::cycled(self.preset, list::step_of(nav), self.presets().len())
            }
            (Some(Nav::Confirm), _) => self.is_listening = true,
            (Some(Nav::Delete), 1..) => return self.edit(context, |keys| _ = keys.pop()),
            _ => {}
        }
        Request::Nothing
    }

    fn needs(&self) -> Needs {
        Needs { any_key: self.is_listening, ..mouse::needs(false) }
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let keys: &[_] = match self.cursor.index {
            _ if self.is_listening => {
                &[("any key", "add it, or remove it if it is there"), ("esc", "cancel")]
            }
            0 if self.is_warned => &[("enter", "again to replace your own keys"), ("esc", "back")],
            0 => &[("↑↓", "choose"), ("←→", "preset"), ("enter", "use it"), ("esc", "back")],
            _ => &[
                ("↑↓", "choose"),
                ("enter", "add a key"),
                ("backspace", "remove the last"),
                ("esc", "back"),
            ],
        };
        let (actions, bindings) = (&self.actions, self.keys(context));
        let owner =
            self.side.map(|side| format!(": {}", context.settings.two_players.side(side).name));
        let area = page::draw(canvas, &format!("Keys{}", owner.unwrap_or_default()), keys);
        self.cursor.draw(canvas, area, self.actions.len() + 1, |canvas, index, mut row, style| {
            let Some(&(action, title)) = index.checked_sub(1).map(|index| &actions[index]) else {
                let (preset, name) = self.presets()[self.preset];
                let state =
                    if Bindings::preset(preset) == bindings { "in use" } else { "not in use" };
                return list::field(
                    canvas,
                    row,
                    "Preset",
                    &format!("{name} ({state})"),
                    style,
                    true,
                );
            };
            canvas.text(row.cut_left(list::VALUE_COLUMN), title, style);
            draw_keys(
                canvas,
                row,
                action,
                self.is_listening && index == self.cursor.index,
                &bindings,
                self.side.map(|side| context.settings.two_players.side(side.other())),
            );
        });
    }
}
