//! Which keys do what.

use crossterm::event::KeyCode;

use crate::store::{Action, Bindings, Key, Preset, Settings};
use crate::ui::canvas::{Area, Canvas};
use crate::ui::context::Context;
use crate::ui::keyboard::Nav;
use crate::ui::nav::request::{Request, StoreRequest};
use crate::ui::nav::screen::{Screen, UserInput};
use crate::ui::widgets::{hints, list, page};

pub struct BindingsScreen {
    /// The first row holds the presets, and the actions follow.
    selected: usize,
    preset: usize,
    is_listening: bool,
    /// Whether Enter has been pressed once on a preset that would replace keys of the player's own.
    is_warned: bool,
}

fn change(keys: Bindings, context: &Context) -> Request {
    StoreRequest::change_settings(Settings { keys, ..context.settings.clone() }).into()
}

impl BindingsScreen {
    pub fn new(context: &Context) -> Self {
        let preset = context.settings.keys.as_preset().map_or(0, |preset| preset as usize);
        Self { selected: 0, preset, is_listening: false, is_warned: false }
    }

    fn edit(&self, context: &Context, edit: impl FnOnce(&mut Vec<Key>)) -> Request {
        let (action, mut bindings) =
            (Action::ALL[self.selected - 1].0, context.settings.keys.clone());
        let mut keys = bindings.keys(action).to_vec();
        edit(&mut keys);
        bindings.set(action, &keys[keys.len().saturating_sub(Bindings::MAX_KEYS)..]);
        change(bindings, context)
    }
}

fn draw_keys(
    canvas: &mut Canvas,
    mut row: Area,
    action: Action,
    is_listening: bool,
    bindings: &Bindings,
) {
    let look = canvas.look;
    let mut conflict = None;
    for &key in bindings.keys(action) {
        let other = bindings.actions(key).find(|other| other.0 != action);
        let name = hints::spelled(&hints::key_name(key), look);
        row = canvas.text(row, &name, if other.is_some() { look.bad } else { look.strong });
        row.cut_left(2);
        conflict = conflict.or(other.map(|(_, title)| format!("conflict: {name} is also {title}")));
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
        if self.is_listening {
            let UserInput::Key(input) = input else { return Request::Nothing };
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
        let was_warned = input.nav().is_some() && std::mem::take(&mut self.is_warned);
        match (input.nav(), self.selected) {
            (Some(Nav::Back), _) => return Request::back(),
            (Some(Nav::Confirm), 0)
                if !was_warned && context.settings.keys.as_preset().is_none() =>
            {
                self.is_warned = true
            }
            (Some(Nav::Confirm), 0) => {
                return change(Bindings::preset(Preset::ALL[self.preset].0), context);
            }
            (Some(nav @ (Nav::Left | Nav::Right)), 0) => {
                self.preset = list::cycled(self.preset, list::step_of(nav), Preset::ALL.len())
            }
            (Some(Nav::Confirm), _) => self.is_listening = true,
            (Some(Nav::Delete), 1..) => return self.edit(context, |keys| _ = keys.pop()),
            (Some(nav), _) => {
                self.selected = list::moved(self.selected, nav, Action::ALL.len() + 1)
            }
            (None, _) => {}
        }
        Request::Nothing
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let keys: &[_] = match self.selected {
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
        let area = page::draw(canvas, "Keys", keys);
        list::draw(
            canvas,
            area,
            Action::ALL.len() + 1,
            Some(self.selected),
            |canvas, index, mut row, style| {
                let Some(&(action, title)) = index.checked_sub(1).map(|index| &Action::ALL[index])
                else {
                    let (preset, name) = Preset::ALL[self.preset];
                    let state = if Bindings::preset(preset) == context.settings.keys {
                        "in use"
                    } else {
                        "not in use"
                    };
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
                    self.is_listening && index == self.selected,
                    &context.settings.keys,
                );
            },
        );
    }
}
