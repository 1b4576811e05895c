//! Modes: the files that describe them, and what those become once they are checked.

pub mod built_in;
pub mod file;
pub mod info;

use std::sync::Arc;

use crate::engine::{
    Hue, Invalid, ModeInfo, RotationFile, RotationSystem, RulePatch, RuleSet, Rules, Spins,
};
use crate::text::ron::write_line;
use crate::text::{Fnv, Label};

const MAX_FIGURES: usize = 10;
const MAX_LEVEL_COLOURS: usize = 256;

/// A way to play: rules, a rotation system, and how the result ranks.
///
/// ```
/// let mode = wallkick::Mode::built_in("marathon")?.with_rotation("tgm")?;
/// assert_eq!((mode.name(), mode.rotation()), ("marathon", "tgm"));
/// assert!(wallkick::Mode::built_in("nes")?.with_rotation("srs").is_err());
/// # Ok::<(), wallkick::Invalid>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mode {
    name: Label,
    info: Arc<ModeInfo>,
    rules: Arc<Rules>,
    pins_rotation: bool,
}

impl Mode {
    /// Whether its clock shows tenths. Where time does not count, whole seconds are calmer.
    pub(crate) fn counts_tenths(&self) -> bool {
        use super::Ranking::{Combo, Score, Unranked};
        let rules = self.rules();
        !matches!(self.info().ranking, Score | Combo | Unranked)
            || matches!(rules.goal, super::Goal::Time(_))
            || rules.versus.is_some()
            || rules.timed_garbage.is_some()
    }

    pub(crate) fn new(
        name: Label,
        info: ModeInfo,
        rules: Rules,
        pins_rotation: bool,
    ) -> Result<Self, Invalid> {
        Invalid::unless_within("panel", info.panel.len(), 0..=MAX_FIGURES)?;
        Invalid::unless_within("level_colours", info.level_colours.len(), 0..=MAX_LEVEL_COLOURS)?;
        Ok(Self { name, info: Arc::new(info), rules: Arc::new(rules), pins_rotation })
    }

    /// The name that commands know it by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name of its rotation system.
    pub fn rotation(&self) -> &str {
        self.rules.system().name()
    }

    /// This mode with another rotation system: `srs`, `srs-plus`, `tgm`, `tgm3` or `nes`.
    ///
    /// # Errors
    ///
    /// If there is no such system, the mode pins its own, or the pieces do not fit the well.
    pub fn with_rotation(&self, name: &str) -> Result<Self, Invalid> {
        if self.pins_rotation {
            let problem =
                format_args!("cannot be chosen: {} always uses {}", self.name, self.rotation());
            return Err(Invalid::new("rotation", problem));
        }
        let rules = Rules::new(RuleSet::clone(&self.rules), RotationSystem::selectable(name)?)?;
        Ok(Self { rules: Arc::new(rules), ..self.clone() })
    }

    pub(crate) fn info(&self) -> &ModeInfo {
        &self.info
    }

    pub(crate) fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// The rounds that win a match of it, unless others are chosen.
    pub(crate) fn wins(&self) -> u8 {
        self.rules.versus.as_ref().map_or(1, |versus| versus.wins)
    }

    /// A hash of the rules that shape the result. Games with the same one share a score table.
    pub(crate) fn rules_hash(&self) -> u32 {
        // Rules at their default are not written, so adding a rule leaves every hash as it was.
        let rules = self.rules.changes_from(&RuleSet::default());
        // A correction leaves a mode its table. So do the T-spins that a match without scoring regains.
        let spins = rules.spins.filter(|&spins| spins != Spins::TCorners);
        let corrected =
            RulePatch { spins, quirks: None, gravity_at_rest: None, overtime: None, ..rules };
        // Only Practice, which never ranks, can switch timed garbage on.
        let starts_on = self.rules.timed_garbage.as_ref().is_some_and(|timed| timed.starts_on);
        let timed_garbage = corrected.timed_garbage.clone().filter(|_| starts_on);
        let rules = RulePatch { previews: None, ghost_below: None, timed_garbage, ..corrected };
        let mut system =
            RotationFile { description: Label::default(), ..self.rules.system().file().clone() };
        system.pieces.values_mut().for_each(|piece| piece.colour = Hue::Grey);

        let mut hash = Fnv::EMPTY;
        hash.feed(write_line(&(self.info.ranking, rules, system)).replace(' ', "").as_bytes());
        hash.0
    }

    pub(crate) fn pins_rotation(&self) -> bool {
        self.pins_rotation
    }
}
