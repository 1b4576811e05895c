//! Modes: the files that describe them, and what those become once they are checked.

pub mod built_in;
pub mod file;
pub mod info;

use std::sync::Arc;

use crate::engine::{Hue, Invalid, ModeInfo, Quirks, RotationSystem, RuleSet, Rules, Spins};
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

    /// This mode with some of its rules changed.
    pub(crate) fn with_rules(&self, change: impl FnOnce(&mut RuleSet)) -> Result<Self, Invalid> {
        let mut set = RuleSet::clone(&self.rules);
        change(&mut set);
        let rules = Rules::new(set, Arc::new(self.rules.system().clone()))?;
        Ok(Self { rules: Arc::new(rules), ..self.clone() })
    }

    /// Whether a game of it can end without being left, and so can be raced.
    pub(crate) fn comes_to_an_end(&self) -> bool {
        let has_an_end =
            !self.rules.top_out_empties_well || matches!(self.rules.goal, super::Goal::Time(_));
        has_an_end && !self.info.sandbox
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
    ///
    /// Players' tables are stored under it, so what goes into it can never change.
    pub(crate) fn rules_hash(&self) -> u32 {
        // Rules at their default are not written, so adding a rule leaves every hash as it was.
        let mut rules = self.rules.changes_from(&RuleSet::default());
        // These are aids, which the player's settings can also turn down.
        rules.previews = None;
        rules.ghost_below = None;
        // These correct how a machine is modelled, and must leave earlier results in their table.
        if self.rules.quirks == Quirks::Tetrio && self.rules.versus.is_none() {
            rules.clutch_clears = None;
        }
        rules.quirks = None;
        rules.garbage_travel = None;
        rules.gravity_at_rest = None;
        rules.overtime = None;
        rules.roll_pause = None;
        rules.roll_keeps_stack = None;
        rules.late_level_ups = None;
        rules.shifts_multipliers = None;
        rules.grades_skipped_sections = None;
        // So does giving T-spins to a match without scoring, which at first had none.
        if rules.spins == Some(Spins::TCorners) {
            rules.spins = None;
        }
        // Timed garbage that starts off can be switched on only in a sandbox, which never ranks.
        if !self.rules.timed_garbage.as_ref().is_some_and(|timed| timed.starts_on) {
            rules.timed_garbage = None;
        }
        let mut system = self.rules.system().file().clone();
        system.description = Label::default();
        for piece in system.pieces.values_mut() {
            piece.colour = Hue::Grey;
        }

        let mut hash = Fnv::EMPTY;
        hash.feed(write_line(&(self.info.ranking, rules, system)).replace(' ', "").as_bytes());
        hash.0
    }

    pub(crate) fn pins_rotation(&self) -> bool {
        self.pins_rotation
    }
}
