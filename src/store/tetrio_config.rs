//! Taking over the handling and the keys of a TETR.IO config.

use crossterm::event::KeyCode;

use super::{Action, Bindings, Key, Settings};
use crate::controls::Control;
use crate::engine::{Button, Handling};
use crate::exchange::tetrio::{Config, ConfigAction};
use crate::text::Label;

/// A browser's names for the keys that ours names otherwise.
const KEY_NAMES: [(&str, &str); 19] = [
    ("ESCAPE", "Esc"),
    ("SHIFTLEFT", "Shift"),
    ("SHIFTRIGHT", "RightShift"),
    ("CONTROLLEFT", "Ctrl"),
    ("CONTROLRIGHT", "RightCtrl"),
    ("ALTLEFT", "Alt"),
    ("ALTRIGHT", "RightAlt"),
    ("SEMICOLON", ";"),
    ("QUOTE", "'"),
    ("COMMA", ","),
    ("PERIOD", "."),
    ("SLASH", "/"),
    ("BACKSLASH", "\\"),
    ("BRACKETLEFT", "["),
    ("BRACKETRIGHT", "]"),
    ("MINUS", "-"),
    ("EQUAL", "="),
    ("BACKQUOTE", "`"),
    ("NUMPADENTER", "Enter"),
];

/// The settings after a config has been taken over, with what the player should know of that.
pub struct TakenOver {
    pub settings: Settings,
    /// A line for each setting that has changed.
    pub changes: Vec<String>,
    /// What could not be carried over.
    pub lost: Vec<String>,
}

impl TakenOver {
    pub fn new(config: Config, old: &Settings) -> Self {
        let mut settings = old.clone();
        let mut lost = config.lost;
        settings.handling = config.handling.unwrap_or(old.handling);
        settings.hard_drop_guard = config.hard_drop_guard.unwrap_or(old.hard_drop_guard);
        take_keys(&config.keys, &mut settings.keys, &mut lost);
        let pairs = described(old).into_iter().zip(described(&settings));
        let changed = pairs.filter(|(before, after)| before != after);
        let changes = changed.map(|((title, old), (_, new))| format!("{title}: {new} (was {old})"));
        Self { changes: changes.collect(), settings, lost }
    }

    /// Both lists, for the player to read.
    pub fn report(&self) -> Vec<String> {
        let mut lines = self.changes.clone();
        if lines.is_empty() {
            lines.push("Your handling and keys are already those of this config.".into());
        }
        lines.extend(self.lost.iter().map(|lost| format!("Not carried over: {lost}")));
        lines
    }
}

/// A key that the config uses is taken away from whatever else it did.
fn take_keys(
    given: &[(ConfigAction, Vec<String>)],
    bindings: &mut Bindings,
    lost: &mut Vec<String>,
) {
    let mut taken: Vec<(Action, Vec<Key>)> = Vec::new();
    for (action, codes) in given {
        let action = action_of(*action);
        let mut keys = Vec::new();
        for code in codes {
            let is_free = |key: &Key| !taken.iter().any(|(_, keys)| keys.contains(key));
            match key_of(code).filter(|key| is_free(key) && keys.len() < Bindings::MAX_KEYS) {
                Some(key) if keys.contains(&key) => {}
                Some(key) => keys.push(key),
                None => lost.push(format!("{} for {}", Label::lossy(code), title_of(action))),
            }
        }
        taken.push((action, keys));
    }
    let is_modifier = |key: &Key| matches!(key.code(), KeyCode::Modifier(_));
    for &(action, _) in Action::ALL {
        let own = taken.iter().find(|(it, _)| *it == action);
        let mut keys = own.map(|(_, keys)| keys.clone()).unwrap_or_default();
        // Not every terminal can send a lone Shift, so an action keeps its old keys beside those.
        if keys.iter().all(is_modifier) {
            let is_free = |key: &&Key| !taken.iter().any(|(_, keys)| keys.contains(key));
            keys.extend(bindings.keys(action).iter().filter(is_free));
            keys.truncate(Bindings::MAX_KEYS);
        }
        bindings.set(action, &keys);
    }
}

fn action_of(action: ConfigAction) -> Action {
    Action::Play(match action {
        ConfigAction::Retry => return Action::Retry,
        ConfigAction::Exit => return Action::Quit,
        ConfigAction::Play(Button::Left) => Control::Left,
        ConfigAction::Play(Button::Right) => Control::Right,
        ConfigAction::Play(Button::Soft) => Control::Soft,
        ConfigAction::Play(Button::Hard) => Control::Hard,
        ConfigAction::Play(Button::Cw) => Control::Cw,
        ConfigAction::Play(Button::Ccw) => Control::Ccw,
        ConfigAction::Play(Button::Half) => Control::Half,
        ConfigAction::Play(Button::Hold) => Control::Hold,
    })
}

fn title_of(action: Action) -> &'static str {
    Action::ALL.iter().find(|(it, _)| *it == action).map_or("", |(_, title)| title)
}

/// `None` for a key that a terminal cannot tell from another, such as those of the number pad.
fn key_of(code: &str) -> Option<Key> {
    let renamed = KEY_NAMES.iter().find(|(name, _)| *name == code).map(|(_, ours)| *ours);
    let bare = ["KEY", "DIGIT", "ARROW"].into_iter().find_map(|prefix| code.strip_prefix(prefix));
    renamed.or(bare).unwrap_or(code).parse().ok()
}

/// The title and the value of every setting that a config can change.
fn described(settings: &Settings) -> Vec<(&'static str, String)> {
    let Handling { das, arr, das_cut, soft_drop, cancel_das } = settings.handling;
    let on_off = |is_on| if is_on { "on" } else { "off" }.to_owned();
    let mut rows = vec![
        ("DAS", das.to_string()),
        ("ARR", arr.to_string()),
        ("DAS cut delay", das_cut.to_string()),
        (
            "Soft drop speed",
            if soft_drop == 0 { "instant".into() } else { format!("{soft_drop}x") },
        ),
        ("Cancel DAS", on_off(cancel_das)),
        ("Hard drop guard", on_off(settings.hard_drop_guard)),
    ];
    for &(action, title) in Action::ALL {
        let keys: Vec<_> = settings.keys.keys(action).iter().map(Key::to_string).collect();
        rows.push((title, if keys.is_empty() { "no key".into() } else { keys.join(" ") }));
    }
    rows
}
