//! The modes in `config/modes`. Each is parsed when it is first asked for.

use std::sync::OnceLock;

use crate::engine::{Invalid, Mode, ModeFile};
use crate::text::{Label, embed, ron};

/// Each mode's name and file, in the order of the menu.
pub const BUILT_IN_MODES: &[(&str, &str)] = &embed!("modes":
    "marathon", "sprint", "sprint-20", "sprint-100", "blitz", "ultra", "dig", "dig-10", "dig-100",
    "survival", "combo", "endless", "zen", "versus", "league", "practice",
    "master", "master2", "death", "tgm-plus", "master3", "shirase",
    "nes", "nes-tournament", "nes-transition", "nes-taps", "nes-drought", "wide", "wipe", "pivot"
);

impl Mode {
    /// One of the game's own modes, such as `marathon`, `sprint` or `master`.
    ///
    /// # Errors
    ///
    /// If there is no such mode. The message lists those that exist.
    pub fn built_in(name: &str) -> Result<Self, Invalid> {
        static MODES: [OnceLock<Mode>; BUILT_IN_MODES.len()] = [const { OnceLock::new() }; _];
        let index =
            Invalid::position_of("mode", name, BUILT_IN_MODES.iter().map(|&(name, _)| name))?;
        let (name, text) = BUILT_IN_MODES[index];
        let mode = MODES[index].get_or_init(|| {
            let file: ModeFile = ron::parse(text).expect("built-in modes parse");
            let base =
                file.based_on.as_ref().map(|base| Self::built_in(base).expect("their bases exist"));
            file.resolve(Label::lossy(name), base.as_ref()).expect("built-in modes are valid")
        });
        Ok(mode.clone())
    }
}
