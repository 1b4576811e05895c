//! A config export (`.ttc`), of which only the handling and the keys matter.

use std::collections::HashMap;

use serde::Deserialize;

use super::handling::Handling;
use super::refusal::{json_error, refusal};
use crate::engine::{self, Button};
use crate::text::ParseError;

/// What a key of a config does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ConfigAction {
    Play(Button),
    Retry,
    Exit,
}

/// Each action's name in a file, and its keys in the presets `guideline` and `wasd`.
const ACTIONS: [(ConfigAction, &str, [&str; 2]); 10] = [
    (ConfigAction::Play(Button::Left), "moveLeft", ["ARROWLEFT", "KEYA"]),
    (ConfigAction::Play(Button::Right), "moveRight", ["ARROWRIGHT", "KEYD"]),
    (ConfigAction::Play(Button::Soft), "softDrop", ["ARROWDOWN", "KEYW"]),
    (ConfigAction::Play(Button::Hard), "hardDrop", ["SPACE", "KEYS"]),
    (ConfigAction::Play(Button::Ccw), "rotateCCW", ["KEYZ CONTROLLEFT", "ARROWLEFT"]),
    (ConfigAction::Play(Button::Cw), "rotateCW", ["KEYX ARROWUP", "ARROWRIGHT"]),
    (ConfigAction::Play(Button::Half), "rotate180", ["KEYA", "ARROWUP"]),
    (ConfigAction::Play(Button::Hold), "hold", ["KEYC SHIFTLEFT", "SHIFTLEFT"]),
    (ConfigAction::Retry, "retry", ["KEYR", "KEYR"]),
    (ConfigAction::Exit, "exit", ["", ""]),
];

/// A player's handling and keys.
pub struct Config {
    pub handling: Option<engine::Handling>,
    /// Whether a hard drop is ignored just after a piece has locked by itself.
    pub hard_drop_guard: Option<bool>,
    /// A key is a browser's `KeyboardEvent.code` in capitals, such as `KEYJ` or `ARROWLEFT`.
    pub keys: Vec<(ConfigAction, Vec<String>)>,
    /// The parts of the handling that our engine lacks.
    pub lost: Vec<String>,
}

/// The whole file.
#[derive(Deserialize)]
struct File {
    handling: Option<Handling>,
    controls: Option<Controls>,
}

/// The keys, as they are written.
#[derive(Deserialize)]
struct Controls {
    style: String,
    /// Under a preset it may hold stale keys.
    #[serde(default)]
    custom: HashMap<String, Vec<Option<String>>>,
}

impl Config {
    pub(super) fn parse(text: &str) -> Result<Self, ParseError> {
        let File { handling, controls } = serde_json::from_str(text).map_err(json_error)?;
        if handling.is_some_and(|handling| handling.check().is_err()) {
            return Err(refusal("this config's handling is outside TETR.IO's ranges"));
        }
        let mut lost = handling.map(lost_handling).unwrap_or_default();
        let mut keys = Vec::new();
        if let Some(Controls { style, custom }) = controls {
            let preset = ["guideline", "wasd"].iter().position(|&preset| preset == style);
            for (action, name, presets) in ACTIONS {
                if let Some(preset) = preset {
                    keys.push((
                        action,
                        presets[preset].split_whitespace().map(Into::into).collect(),
                    ));
                } else if let Some(own) = custom.get(name).filter(|_| style == "custom") {
                    let given = own.iter().flatten().filter(|key| !key.is_empty());
                    keys.push((action, given.map(|key| key.to_uppercase()).collect()));
                }
            }
            if preset.is_none() && style != "custom" {
                lost.push("the keys, whose style is not guideline, wasd or custom".into());
            }
        }
        Ok(Self {
            handling: handling.map(|handling| handling.nearest()),
            hard_drop_guard: handling.map(|handling| handling.safelock),
            keys,
            lost,
        })
    }
}

fn lost_handling(handling: Handling) -> Vec<String> {
    let parts = [
        (handling.has_held_irs(), "IRS set to hold: a held turn does not turn the next piece"),
        (handling.has_held_ihs(), "IHS set to hold: a held key does not hold the next piece"),
        (
            handling.has_instant_soft_drop() && !handling.may20g,
            "movement before the soft drop: an instant soft drop always comes first",
        ),
        (handling.das < 1.0, "a DAS under one frame"),
        (handling.arr > 10.0, "an ARR over ten frames"),
    ];
    parts.into_iter().filter(|(applies, _)| *applies).map(|(_, part)| part.into()).collect()
}
