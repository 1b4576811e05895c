//! What can be chosen on a mode's card before the game starts.

use crate::bot::{self, Skill};
use crate::engine::{Goal, Mode, Setup};
use crate::replay::Difficulty;
use crate::store::{RotationSetting, Settings, TableKey};
use crate::text::Label;
use crate::ui::context::Context;
use crate::ui::nav::destination::{NewGame, Opponent};
use crate::ui::old::list;

/// One of the values that left and right turn through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Level(u32),
    Bot(Difficulty),
    /// A second person at this keyboard.
    Friend,
    /// The place of a mode among its other lengths.
    Length(usize),
}

/// A row of the menu: a mode with its other lengths, and what has been chosen for it.
pub struct ModeRow {
    lengths: Vec<Mode>,
    /// In the order in which they are turned through.
    choices: Vec<Choice>,
    pub choice: Choice,
    /// For a match, the rounds that win it.
    pub wins: Option<u8>,
}

impl ModeRow {
    pub fn all(context: &Context) -> Vec<Self> {
        context
            .catalog
            .families()
            .into_iter()
            .map(|family| Self::new(family.into_iter().cloned().collect(), context))
            .collect()
    }

    fn new(lengths: Vec<Mode>, context: &Context) -> Self {
        let rules = lengths[0].rules();
        let (lowest, highest) = rules.start_levels;
        let (choices, choice): (Vec<_>, _) = if lengths.len() > 1 {
            let mut shortest_first: Vec<_> = (0..lengths.len()).collect();
            shortest_first.sort_by_key(|&index| length(&lengths[index]));
            (shortest_first.into_iter().map(Choice::Length).collect(), Choice::Length(0))
        } else if rules.versus.is_some() {
            let bots = bot::ladder().iter().map(|step| Choice::Bot(step.difficulty()));
            (
                bots.chain([Choice::Friend]).collect(),
                Choice::Bot(next_challenge(&lengths[0], context)),
            )
        } else {
            let step = if highest - lowest > 100 { 100 } else { 1 };
            ((lowest..=highest).step_by(step).map(Choice::Level).collect(), Choice::Level(lowest))
        };
        let wins = rules.versus.as_ref().map(|versus| versus.wins);
        Self { lengths, choices, choice, wins }
    }

    /// The mode that names the row.
    pub fn first(&self) -> &Mode {
        &self.lengths[0]
    }

    /// The mode that would be played.
    pub fn mode(&self) -> &Mode {
        if let Choice::Length(index) = self.choice { &self.lengths[index] } else { self.first() }
    }

    pub fn has_choice(&self) -> bool {
        self.choices.len() > 1
    }

    pub fn turn(&mut self, by: i32) {
        // From a speed that is off the ladder, the way leads on from the strength's own step.
        if let (Choice::Bot(bot), false) = (self.choice, self.choices.contains(&self.choice)) {
            self.choice = Choice::Bot(bot.strength.into());
        }
        self.choice = list::next_choice(&self.choices, &self.choice, by);
    }

    pub fn change_speed(&mut self, is_faster: bool) {
        if let Choice::Bot(bot) = self.choice {
            let speed = Skill::of(bot).speed().next_offered(is_faster);
            self.choice = Choice::Bot(bot::at_speed(bot.strength, Some(speed)));
        }
    }

    pub fn change_wins(&mut self, by: i8) {
        self.wins = self.wins.map(|wins| wins.saturating_add_signed(by).clamp(1, Setup::MAX_WINS));
    }

    /// Turns to the mode called `name`, if it is in this row.
    pub fn turn_to(&mut self, name: &str, context: &Context) -> bool {
        let index = self.lengths.iter().position(|mode| context.catalog.name_of(mode) == name);
        if let (Choice::Length(_), Some(index)) = (self.choice, index) {
            self.choice = Choice::Length(index);
        }
        index.is_some()
    }

    pub fn new_game(&self) -> NewGame {
        let game = NewGame { wins: self.wins, ..NewGame::of(self.mode().clone()) };
        match self.choice {
            Choice::Level(level) => NewGame { level: Some(level), ..game },
            Choice::Bot(bot) => NewGame { opponent: Some(Opponent::Bot(bot)), ..game },
            Choice::Friend => NewGame { opponent: Some(Opponent::Human), ..game },
            Choice::Length(_) => game,
        }
    }
}

/// The step of the ladder above the highest one that the player has beaten in `mode`.
fn next_challenge(mode: &Mode, context: &Context) -> Difficulty {
    let (ladder, table) =
        (bot::ladder(), context.scores.table(&TableKey::of(&context.as_set(mode))));
    let tally = |step: &bot::Step| table?.matches.get(&step.difficulty());
    let beaten = ladder.iter().rposition(|step| tally(step).is_some_and(|it| it.wins > 0));
    ladder[beaten.map_or(0, |step| step + 1).min(ladder.len() - 1)].difficulty()
}

/// The rows to clear.
pub fn length(mode: &Mode) -> u32 {
    if let Goal::Rows(rows) | Goal::Dig { rows, .. } = mode.rules().goal { rows } else { 0 }
}

/// The settings with the next rotation system for `mode` alone. The usual one needs no entry.
pub fn with_next_rotation(mode: &Mode, context: &Context) -> Settings {
    let fits = |setting: &RotationSetting| matches!(setting, RotationSetting::Always(name) if mode.with_rotation(name).is_ok());
    let systems: Vec<_> = RotationSetting::all().filter(fits).collect();
    let is_named = |setting: &RotationSetting, name: &str| setting.to_string() == name;
    let now = systems.iter().position(|it| is_named(it, context.as_set(mode).rotation()));
    let next = systems.get(now.map_or(0, |now| list::cycled(now, 1, systems.len())));

    let (mut settings, name) = (context.settings.clone(), context.catalog.family_name(mode));
    // The card chooses for every length, so an entry for this one alone must not stand in its way.
    settings.mode_rotations.remove(&Label::lossy(&context.catalog.name_of(mode)));
    match next.filter(|next| !is_named(next, settings.rotation.apply(mode).rotation())) {
        Some(&next) => settings.mode_rotations.insert(name, next),
        None => settings.mode_rotations.remove(&name),
    };
    settings
}
