//! The modes and rotation systems in `config/`. Each is parsed when it is first asked for.

use std::sync::{Arc, OnceLock};

use crate::engine::{Invalid, Mode, ModeFile, RotationSystem};
use crate::text::{Label, embed, is_same_name, ron};

/// Each mode's name and file, in the order of the menu.
pub const BUILT_IN_MODES: &[(&str, &str)] = &embed!("modes":
    "marathon", "sprint", "sprint-20", "sprint-100", "blitz", "ultra", "dig", "dig-10", "dig-100",
    "survival", "combo", "endless", "zen", "versus", "league", "practice",
    "master", "master2", "death", "tgm-plus", "master3", "shirase",
    "nes", "wide", "wipe", "pivot"
);

const ROTATIONS: &[(&str, &str)] =
    &embed!("rotations": "srs", "tgm", "srs-plus", "tgm3", "nes", "wide", "pivot");

/// The systems that a player can choose. The others belong to the mode of the same name.
pub const SELECTABLE_ROTATIONS: [&str; 5] = ["srs", "tgm", "srs-plus", "tgm3", "nes"];

fn find<'a>(
    field: &'static str,
    name: &str,
    names: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Invalid> {
    let index = names.clone().position(|known| is_same_name(known, name));
    index.ok_or_else(|| Invalid::unknown(field, name, names))
}

impl Mode {
    /// One of the game's own modes, such as `marathon`, `sprint` or `master`.
    ///
    /// # Errors
    ///
    /// If there is no such mode. The message lists those that exist.
    pub fn built_in(name: &str) -> Result<Self, Invalid> {
        static MODES: [OnceLock<Mode>; BUILT_IN_MODES.len()] = [const { OnceLock::new() }; _];
        let index = find("mode", name, BUILT_IN_MODES.iter().map(|mode| mode.0))?;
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

impl RotationSystem {
    pub fn built_in(name: &str) -> Result<Arc<Self>, Invalid> {
        static SYSTEMS: [OnceLock<Arc<RotationSystem>>; ROTATIONS.len()] =
            [const { OnceLock::new() }; _];
        let index = find("rotation", name, ROTATIONS.iter().map(|system| system.0))?;
        let system = SYSTEMS[index].get_or_init(|| {
            let file = ron::parse(ROTATIONS[index].1).expect("built-in systems parse");
            Arc::new(Self::new(file).expect("built-in systems are valid"))
        });
        Ok(Arc::clone(system))
    }

    pub fn selectable(name: &str) -> Result<Arc<Self>, Invalid> {
        find("rotation", name, SELECTABLE_ROTATIONS.into_iter())?;
        Self::built_in(name)
    }
}
