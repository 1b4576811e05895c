//! The built-in modes together with the player's own, and the names that tell them apart.
//!
//! A name that the player has given to a file stays theirs when a built-in mode of that name arrives.
//! The built-in one is then `builtin:NAME`.

use crate::engine::{BUILT_IN_MODES, Group, Invalid, Mode, SELECTABLE_ROTATIONS};
use crate::store::TableKey;
use crate::text::{Label, is_same_name};

/// It cannot be part of a player's name for a mode, since a file's name cannot hold a colon.
pub(super) const BUILT_IN_PREFIX: &str = "builtin:";

/// Every mode that can be played, in the order of the menu.
#[derive(Clone, Debug)]
pub struct Catalog {
    modes: Vec<Mode>,
    /// The tables of the built-in modes whose name the player has taken.
    shadowed: Vec<TableKey>,
}

impl Catalog {
    /// `taken` are the names of the player's files, whether or not they load.
    pub(super) fn of_built_in_modes<'a>(taken: impl Iterator<Item = &'a str>) -> Self {
        let mut shadowed = Vec::new();
        for mode in taken.flat_map(Mode::built_in) {
            shadowed.push(TableKey::of(&mode));
            for system in SELECTABLE_ROTATIONS {
                if let Ok(with_system) = mode.with_rotation(system) {
                    shadowed.push(TableKey::of(&with_system));
                }
            }
        }
        let modes = BUILT_IN_MODES.iter().flat_map(|(name, _)| Mode::built_in(name)).collect();
        Self { modes, shadowed }
    }

    pub(super) fn add(&mut self, mode: Mode) {
        self.modes.push(mode);
    }

    pub(super) fn sorted(mut self) -> Self {
        self.modes[BUILT_IN_MODES.len()..].sort_by_key(|mode| mode.name().to_lowercase());
        self.modes.sort_by_key(|mode| mode.info().group);
        self
    }

    pub fn modes(&self) -> &[Mode] {
        &self.modes
    }

    /// The built-in mode called `NAME` or `builtin:NAME`, whatever files the player has.
    pub fn built_in(name: &str) -> Option<Mode> {
        Mode::built_in(without_prefix(name).unwrap_or(name)).ok()
    }

    /// The mode that [`Catalog::name_of`] calls `name`. `builtin:NAME` finds any built-in one.
    pub fn find(&self, name: &str) -> Result<&Mode, Invalid> {
        let is_meant = |mode: &&Mode| match without_prefix(name) {
            Some(name) => is_same_name(mode.name(), name) && is_built_in(mode),
            None => is_same_name(mode.name(), name) && !self.is_shadowed(mode),
        };
        self.modes.iter().find(is_meant).ok_or_else(|| {
            let names: Vec<_> = self.names().collect();
            Invalid::unknown("mode", name, names.iter().map(String::as_str))
        })
    }

    /// The name that means this mode and no other, for commands, `based_on` and the menu. The mode
    /// may be a replay's, or have another rotation system.
    pub fn name_of(&self, mode: &Mode) -> String {
        let prefix = if self.is_shadowed(mode) { BUILT_IN_PREFIX } else { "" };
        format!("{prefix}{}", mode.name())
    }

    /// [`Catalog::name_of`] the mode that a table or a listed replay belongs to.
    pub fn name_of_table(&self, key: &TableKey) -> String {
        let prefix = if self.shadowed.contains(key) { BUILT_IN_PREFIX } else { "" };
        format!("{prefix}{}", key.mode)
    }

    /// The word to show beside a table's title where two modes share its name: "built-in" or "yours".
    pub fn owner(&self, key: &TableKey) -> Option<&'static str> {
        let owner = if self.shadowed.contains(key) { "built-in" } else { "yours" };
        self.is_shared(&key.mode).then_some(owner)
    }

    /// Whether the mode of this table has other rules by now.
    pub fn has_changed(&self, key: &TableKey) -> bool {
        let mode = self.find(&self.name_of_table(key));
        mode.is_ok_and(|mode| TableKey::of(&key.with_its_rotation(mode)) != *key)
    }

    /// Whether it comes from a file of the player's.
    pub fn is_own(&self, mode: &Mode) -> bool {
        !is_built_in(mode)
    }

    /// The name that a mode shares with its variants: `sprint` for `sprint-20`, and `nes` for `nes-taps`.
    pub fn family_name(&self, mode: &Mode) -> Label {
        if let Some((stem, _)) = mode.name().rsplit_once('-')
            && is_built_in(mode)
            && let Some(first) = Self::built_in(stem)
        {
            return Label::lossy(&self.name_of(&first));
        }
        Label::lossy(&self.name_of(mode))
    }

    /// The rows of the menu: each mode, followed by its variants.
    pub fn families(&self) -> Vec<Vec<&Mode>> {
        let mut families: Vec<(Label, Vec<&Mode>)> = Vec::new();
        for mode in &self.modes {
            let name = self.family_name(mode);
            // Only built-in modes have variants, so the search stops short of hundreds of own ones.
            let mut earlier = families.iter_mut().take(BUILT_IN_MODES.len());
            match earlier.find(|(family, _)| *family == name) {
                Some((_, variants)) => variants.push(mode),
                None => families.push((name, vec![mode])),
            }
        }
        families.into_iter().map(|(_, variants)| variants).collect()
    }

    pub(super) fn names(&self) -> impl Iterator<Item = String> {
        self.modes.iter().map(|mode| self.name_of(mode))
    }

    /// Whether both a built-in mode and a file of the player's are called `name`.
    fn is_shared(&self, name: &str) -> bool {
        self.shadowed.iter().any(|key| is_same_name(&key.mode, name))
    }

    /// Whether `mode` is a built-in one whose name the player has taken.
    fn is_shadowed(&self, mode: &Mode) -> bool {
        self.is_shared(mode.name()) && self.shadowed.contains(&TableKey::of(mode))
    }
}

fn is_built_in(mode: &Mode) -> bool {
    mode.info().group != Group::Own && Mode::built_in(mode.name()).is_ok()
}

fn without_prefix(name: &str) -> Option<&str> {
    let (prefix, name) = name.split_at_checked(BUILT_IN_PREFIX.len())?;
    prefix.eq_ignore_ascii_case(BUILT_IN_PREFIX).then_some(name)
}
