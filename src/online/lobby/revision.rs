//! What a client of revision 0, which is release 0.2.0, cannot play.

use crate::engine::{Figure, Mode, Quirks, Randomizer, RulePatch, RuleSet, Spins};

pub const UPGRADE: &str =
    "That room needs a later Wallkick than yours. Upgrade your client, or come with ssh.";

/// Whether the start of a match of `mode` has a word that such a client does not know.
pub fn needs_revision(mode: &Mode) -> bool {
    let rules = mode.rules();
    let set = rules.changes_from(&RuleSet::default());
    let without_later_rules = RulePatch {
        garbage_travel: None,
        roll_pause: None,
        roll_keeps_stack: None,
        start_in_roll: None,
        gap_rows: None,
        i_redraws: None,
        fade_after: None,
        late_level_ups: None,
        start_before_rise: None,
        double_speed_from: None,
        speed_bonus: None,
        start_score: None,
        shifts_multipliers: None,
        grades_skipped_sections: None,
        ..set.clone()
    };
    let is_later = |figure: &Figure| {
        matches!(figure, Figure::Burn | Figure::Transition | Figure::Das | Figure::TapRate)
    };
    set != without_later_rules
        || rules.quirks == Quirks::Tetrio
        || rules.spins == Spins::AllMiniButT
        || rules.league.is_some_and(|league| league.room.is_some())
        || matches!(rules.randomizer, Randomizer::Only(_))
        || mode.info().panel.iter().any(is_later)
}
