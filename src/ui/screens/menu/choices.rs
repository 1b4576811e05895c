//! What can be chosen on a mode's card before the game starts.

use crate::bot;
use crate::engine::{Goal, Mode, Setup};
use crate::store::{RotationSetting, Settings};
use crate::text::Label;
use crate::ui::context::Context;
use crate::ui::nav::destination::{NewGame, Opponent};
use crate::ui::widgets::list;

/// One of the values that left and right turn through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Level(u32),
    Opponent(Opponent),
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
            .map(|family| Self::new(family.into_iter().cloned().collect()))
            .collect()
    }

    fn new(lengths: Vec<Mode>) -> Self {
        let rules = lengths[0].rules();
        let (lowest, highest) = rules.start_levels;
        let (choices, choice): (Vec<_>, _) = if lengths.len() > 1 {
            let mut shortest_first: Vec<_> = (0..lengths.len()).collect();
            shortest_first.sort_by_key(|&index| length(&lengths[index]));
            (shortest_first.into_iter().map(Choice::Length).collect(), Choice::Length(0))
        } else if rules.versus.is_some() {
            let bots = bot::opponents().iter().map(|bot| Opponent::Bot(bot.strength));
            let opponents: Vec<_> = bots.chain([Opponent::Human]).map(Choice::Opponent).collect();
            let weakest = opponents[0];
            (opponents, weakest)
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
        self.choice = list::next_choice(&self.choices, &self.choice, by);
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
            Choice::Opponent(opponent) => NewGame { opponent: Some(opponent), ..game },
            Choice::Length(_) => game,
        }
    }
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
