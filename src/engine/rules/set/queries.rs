//! What the rest of the program asks of the rules, so that it never looks at the machine itself.

use crate::engine::{
    Button, Drops, Frames, Goal, Grading, Gravity, Handling, LockReset, Machine, Quirks, Rules,
    Spins, TimeLimit,
};
use crate::text::Tenths;

impl Rules {
    /// Whether `button` does anything under these rules.
    pub fn has(&self, button: Button) -> bool {
        match button {
            Button::Hard => self.drops != Drops::SoftOnly,
            Button::Half => self.half_turn && self.system().has_half_turn(),
            Button::Hold => self.hold,
            _ => true,
        }
    }

    /// Whether a frame takes every tap, and not just one turn and one shift.
    pub fn takes_every_tap(&self) -> bool {
        matches!(self.machine, Machine::Modern | Machine::Home { .. })
    }

    /// Whether games are short enough to be started over and over for a good run.
    pub fn is_short(&self) -> bool {
        match self.goal {
            Goal::Rows(rows) | Goal::Dig { rows, .. } => rows <= 100,
            Goal::Time(time) => time <= Frames(3 * 60 * 60),
            _ => false,
        }
    }

    /// Two for a match, and else one.
    pub fn fewest_players(&self) -> usize {
        if self.versus.is_some() { 2 } else { 1 }
    }

    /// Whether DAS, ARR and the soft drop's speed are the player's own settings.
    pub fn uses_player_handling(&self) -> bool {
        self.machine == Machine::Modern
    }

    /// Whether the soft drop only speeds gravity up, so that it does nothing to a piece at rest.
    pub fn soft_drop_only_speeds_gravity(&self) -> bool {
        self.machine == Machine::Modern
    }

    /// Whether the soft drop locks a piece as soon as it has landed.
    pub fn soft_drop_locks(&self) -> bool {
        matches!(self.machine, Machine::Arcade { .. })
    }

    /// Whether a piece can shift and turn on the frame of its spawn.
    pub fn moves_on_spawn_frame(&self) -> bool {
        !matches!(self.machine, Machine::Arcade { .. })
    }

    /// Whether a direction held between two pieces charges DAS.
    pub fn charges_das_between_pieces(&self) -> bool {
        !matches!(self.machine, Machine::Console { .. })
    }

    /// On a machine that takes one turn and one shift a frame: whether the turn comes first.
    pub fn turns_before_shifting(&self) -> bool {
        matches!(self.machine, Machine::Arcade { .. })
    }

    /// Whether a turn into a tight place can be a spin.
    pub fn counts_spins(&self) -> bool {
        self.spins != Spins::None
    }

    /// Whether combos and back-to-back chains earn anything, and so are worth naming.
    pub fn rewards_chains(&self) -> bool {
        self.scoring.is_guideline() || self.versus.is_some()
    }

    /// The wait before a held direction repeats, and the wait between repeats.
    pub fn das_and_arr(&self, level: u32, handling: Handling) -> (Tenths, Tenths) {
        let (das, arr) = match &self.machine {
            Machine::Modern => return (handling.das, handling.arr),
            Machine::Home { das, arr, .. } | Machine::Console { das, arr, .. } => (*das, *arr),
            Machine::Arcade { das, .. } => (das.at(level), Frames::ONE),
        };
        (Tenths::frames(das.0), Tenths::frames(arr.0))
    }

    /// Whether a key counts from the tenth of a frame at which it came.
    pub fn times_keys_in_tenths(&self) -> bool {
        self.machine == Machine::Modern
    }

    pub fn gravity_at(&self, level: u32, clock: Frames) -> Gravity {
        let mut by_level = self.gravity.at(level);
        if self.double_speed_from.is_some_and(|from| level >= from) && !by_level.is_instant() {
            by_level.rows *= 2;
        }
        self.rising_gravity.map_or(by_level, |rising| rising.at(by_level, clock))
    }

    /// Whether the game is shown as in the arcade: the stack outlined, and no tally of spins or
    /// perfect clears.
    pub fn has_arcade_look(&self) -> bool {
        matches!(self.machine, Machine::Arcade { .. })
    }

    /// Whether the game is summed up as NES players do, by burn, droughts and DAS.
    pub fn has_console_look(&self) -> bool {
        matches!(self.machine, Machine::Console { .. })
    }

    /// Whether the game earns the medals of TAP and TGM3.
    pub fn has_medals(&self) -> bool {
        self.quirks == Quirks::Tap && self.has_sections()
    }

    /// Whether the best games earn another credit roll than the usual one.
    pub fn has_invisible_roll(&self) -> bool {
        let is_graded = match &self.section_grading {
            Some(grading) => grading.roll.is_some(),
            None => matches!(self.grading, Grading::Points { .. }),
        };
        self.credit_roll.is_some() && is_graded
    }

    /// Whether the grade is kept from the player until the game ends.
    pub fn hides_grade(&self) -> bool {
        self.section_grading.as_ref().is_some_and(|grading| grading.is_hidden)
    }

    /// Every torikan, with the time that holds for this rotation system.
    pub fn time_limits(&self) -> impl Iterator<Item = TimeLimit> {
        let is_world = matches!(self.system().lock_reset(), LockReset::Move(_));
        self.time_limit.into_iter().chain(self.torikans.iter().map(move |torikan| TimeLimit {
            level: torikan.level,
            time: if is_world { torikan.world_time.unwrap_or(torikan.time) } else { torikan.time },
        }))
    }
}
