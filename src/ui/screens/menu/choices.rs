//! What can be chosen on a mode's card before the game starts.

use crate::bot::{self, Skill};
use crate::engine::{Goal, Mode, SECTION_LEVELS, Setup};
use crate::replay::Difficulty;
use crate::store::{CardChoices, RotationSetting, Settings, TableKey};
use crate::text::Label;
use crate::ui::context::Context;
use crate::ui::host::Whereabouts;
use crate::ui::nav::destination::{NewGame, Opponent};
use crate::ui::nav::exercise::{DrillOption, Exercise, Part};
use crate::ui::nav::sides::{Partner, Sides};
use crate::ui::widgets::next_choice;

/// What the row Teams offers: its words, the player's partner, and the bots against them.
const TEAMS: [(&str, Option<Partner>, u8); 5] = [
    ("none", None, 1),
    ("Two people v 1", Some(Partner::Human), 1),
    ("Two people v 2", Some(Partner::Human), 2),
    ("With a bot v 2", Some(Partner::Bot), 2),
    ("Alone v 2", None, 2),
];

/// A row of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Length,
    Variant,
    Level,
    /// These four make an [`Exercise`].
    Part,
    SpeedLevel,
    Twist,
    Drill,
    Opponent,
    /// Of the bot.
    Speed,
    Wins,
    Teams,
    Handicap,
    Rotation,
    /// The opponent, in a mode that is usually played alone.
    Race,
}

impl Choice {
    /// For the hint of the keys that turn it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Length => "length",
            Self::Variant => "variant",
            Self::Level => "level",
            Self::Part => "part",
            Self::SpeedLevel => "speed level",
            Self::Twist => "twist",
            Self::Drill => "drill",
            Self::Opponent | Self::Race => "opponent",
            Self::Speed => "speed",
            Self::Wins => "wins",
            Self::Teams => "teams",
            Self::Handicap => "handicap",
            Self::Rotation => "rotation",
        }
    }
}

/// Whom the menu can put in the other well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rival {
    Bot(Difficulty),
    /// A second person at this keyboard.
    Friend,
}

/// A row of the menu: a mode with its variants, and what has been chosen for it.
pub struct ModeRow {
    /// The first names the row.
    variants: Vec<Mode>,
    variant: usize,
    pub level: u32,
    pub exercise: Exercise,
    pub rival: Option<Rival>,
    /// These two are for a match.
    pub wins: Option<u8>,
    sides: Sides,
}

impl ModeRow {
    pub fn all(context: &Context) -> Vec<Self> {
        let families = context.catalog.families().into_iter();
        families.map(|family| Self::new(family.into_iter().cloned().collect(), context)).collect()
    }

    /// A remembered choice that the mode no longer offers is passed over.
    fn new(variants: Vec<Mode>, context: &Context) -> Self {
        let first = &variants[0];
        let remembered = context.settings.mode_choices.get(&context.catalog.family_name(first));
        let CardChoices { length, variant, level, wins } = remembered.cloned().unwrap_or_default();
        let versus = first.rules().versus.as_ref();
        let wins = wins.filter(|wins| (1..=Setup::MAX_WINS).contains(wins));
        let is_chosen =
            |mode: &Mode| Some(rows_of(mode)) == length || Some(mode.name()) == variant.as_deref();
        let variant = variants.iter().position(is_chosen).unwrap_or(0);
        let levels = start_levels(&variants[variant]);
        Self {
            variant,
            level: level.filter(|level| levels.contains(level)).unwrap_or(levels[0]),
            exercise: Exercise::default(),
            rival: versus.map(|_| Rival::Bot(next_challenge(first, context))),
            wins: versus.map(|versus| wins.unwrap_or(versus.wins)),
            sides: Sides::DUEL,
            variants,
        }
    }

    /// The mode that names the row.
    pub fn first(&self) -> &Mode {
        &self.variants[0]
    }

    /// The mode that would be played.
    pub fn mode(&self) -> &Mode {
        &self.variants[self.variant]
    }

    /// Its title without that of the row.
    pub fn variant_title(&self) -> &str {
        let own = self.mode().info().title.strip_prefix(&*self.first().info().title);
        own.map(str::trim).filter(|title| !title.is_empty()).unwrap_or("Original")
    }

    /// The choice that can be turned without leaving the list.
    pub fn main_choice(&self) -> Option<Choice> {
        if self.has_lengths() {
            Some(Choice::Length)
        } else if self.wins.is_some() {
            Some(Choice::Opponent)
        } else {
            (start_levels(self.mode()).len() > 1).then_some(Choice::Level)
        }
    }

    /// Whether its variants differ in the rows to clear.
    fn has_lengths(&self) -> bool {
        self.variants.len() > 1 && rows_of(self.first()) > 0
    }

    pub fn choices(&self, context: &Context) -> Vec<Choice> {
        let rules = self.mode().rules();
        let mut choices = Vec::from_iter(self.main_choice());
        choices.extend((self.variants.len() > 1 && !self.has_lengths()).then_some(Choice::Variant));
        choices.extend(DrillOption::of(rules).map(|_| Choice::Drill));
        if self.wins.is_some() {
            choices.extend(matches!(self.rival, Some(Rival::Bot(_))).then_some(Choice::Speed));
            choices.push(Choice::Wins);
        }
        // A visitor's share of the server has room for one bot here, and rooms have more.
        if self.wins.is_some() && context.whereabouts != Whereabouts::Visiting {
            choices.extend((self.rival != Some(Rival::Friend)).then_some(Choice::Teams));
        }
        choices.extend(self.wins.map(|_| Choice::Handicap));
        if !context.as_set(self.mode()).pins_rotation() {
            choices.push(Choice::Rotation);
        }
        if rules.has_sections() {
            let has_speeds = rules.cool.is_some()
                && self.level > 0
                && !matches!(self.exercise.part, Part::Roll(_));
            choices.extend([Choice::Part, Choice::Twist]);
            choices.extend(has_speeds.then_some(Choice::SpeedLevel));
        }
        if self.wins.is_none() && self.mode().comes_to_an_end() {
            choices.push(Choice::Race);
        }
        choices
    }

    /// Returns the settings as they are with this choice remembered.
    pub fn turn(&mut self, choice: Choice, by: i32, context: &Context) -> Settings {
        match (choice, self.rival) {
            (Choice::Rotation, _) => return with_next_rotation(self.mode(), by, context),
            (Choice::Length, _) => {
                let mut shortest_first: Vec<_> = (0..self.variants.len()).collect();
                shortest_first.sort_by_key(|&index| rows_of(&self.variants[index]));
                self.variant = next_choice(&shortest_first, &self.variant, by);
            }
            (Choice::Variant, _) => {
                self.variant =
                    next_choice(&Vec::from_iter(0..self.variants.len()), &self.variant, by);
                self.fit_variant();
            }
            (Choice::Level, _) => {
                self.level = next_choice(&start_levels(self.mode()), &self.level, by);
                self.exercise.speed_bonus = 0;
            }
            (Choice::Part | Choice::SpeedLevel | Choice::Twist | Choice::Drill, _) => {
                self.turn_exercise(choice, by)
            }
            (Choice::Race, _) => {
                let bots = bot::opponents().iter().map(|it| Some(Rival::Bot(it.strength.into())));
                let rivals: Vec<_> = [None, Some(Rival::Friend)].into_iter().chain(bots).collect();
                self.rival = next_choice(&rivals, &self.rival, by);
            }
            (Choice::Wins, _) => {
                let step = |wins: u8| wins.saturating_add_signed(by as i8);
                self.wins = self.wins.map(|wins| step(wins).clamp(1, Setup::MAX_WINS));
            }
            (Choice::Teams, _) => {
                let teams =
                    TEAMS.map(|(_, partner, opponents)| Sides { partner, opponents, ..self.sides });
                self.sides = next_choice(&teams, &self.sides, by);
            }
            (Choice::Handicap, _) => self.sides.handicap = self.sides.handicap.plus(by as i8),
            (Choice::Opponent, Some(rival)) => self.rival = Some(next_rival(rival, by)),
            (Choice::Speed, Some(Rival::Bot(bot))) => {
                let speed = Skill::of(bot).speed().next_offered(by > 0);
                self.rival = Some(Rival::Bot(bot::at_speed(bot.strength, Some(speed))));
            }
            (Choice::Opponent | Choice::Speed, _) => {}
        }
        self.remembered_in(context)
    }

    fn turn_exercise(&mut self, choice: Choice, by: i32) {
        let mode = &self.variants[self.variant];
        let exercise = &mut self.exercise;
        match (choice, DrillOption::of(mode.rules())) {
            (Choice::Part, _) => exercise.part = next_choice(&Part::all(mode), &exercise.part, by),
            (Choice::SpeedLevel, _) => {
                exercise.speed_bonus =
                    next_choice(&Exercise::speed_bonuses(self.level), &exercise.speed_bonus, by);
            }
            (Choice::Drill, Some((option, own))) => {
                let value = next_choice(
                    &option.choices(mode.rules()),
                    &exercise.drill_value.unwrap_or(own),
                    by,
                );
                exercise.drill_value = Some(value).filter(|&value| value != own);
            }
            _ => {
                let twists = [(false, false), (true, false), (false, true), (true, true)];
                let twists =
                    twists.map(|(is_20g, is_big)| Exercise { is_20g, is_big, ..*exercise });
                *exercise = next_choice(&twists, exercise, by);
            }
        }
    }

    /// Drops the choices that the variant does not offer.
    fn fit_variant(&mut self) {
        let (lowest, highest) = self.mode().rules().start_levels;
        self.level = self.level.clamp(lowest, highest);
        self.exercise = Exercise::default();
        self.rival = self.rival.filter(|_| self.mode().comes_to_an_end());
    }

    /// The opponent is not remembered, since the menu offers the next one that is unbeaten. Nor are
    /// the sides or an exercise, which would keep a later game out of the scores.
    fn remembered_in(&self, context: &Context) -> Settings {
        let rules = self.first().rules();
        let usual_wins = rules.versus.as_ref().map(|versus| versus.wins);
        let choices = CardChoices {
            length: (self.variant > 0 && self.has_lengths()).then(|| rows_of(self.mode())),
            variant: (self.variant > 0 && !self.has_lengths())
                .then(|| Label::lossy(self.mode().name())),
            level: Some(self.level).filter(|&level| level != rules.start_levels.0),
            wins: self.wins.filter(|_| self.wins != usual_wins),
        };
        let name = context.catalog.family_name(self.first());
        let mut settings = context.settings.clone();
        if choices == CardChoices::default() {
            settings.mode_choices.remove(&name);
        } else {
            settings.mode_choices.insert(name, choices);
        }
        settings
    }

    /// Turns to the mode called `name`, and returns whether it is in this row.
    pub fn turn_to(&mut self, name: &str, context: &Context) -> bool {
        let index = self.variants.iter().position(|mode| context.catalog.name_of(mode) == name);
        if let Some(index) = index.filter(|&index| index != self.variant) {
            self.variant = index;
            self.fit_variant();
        }
        index.is_some()
    }

    /// A friend who is the opponent leaves no room for teams.
    pub fn sides(&self) -> Sides {
        let duel = Sides { handicap: self.sides.handicap, ..Sides::DUEL };
        if self.rival == Some(Rival::Friend) { duel } else { self.sides }
    }

    pub fn teams(&self) -> &'static str {
        let Sides { partner, opponents, .. } = self.sides;
        TEAMS.iter().find(|it| (it.1, it.2) == (partner, opponents)).map_or("", |it| it.0)
    }

    pub fn new_game(&self) -> NewGame {
        let opponent = self.rival.map(|rival| match rival {
            Rival::Bot(bot) => Opponent::Bot(bot),
            Rival::Friend => Opponent::Human,
        });
        let level = Some(self.level).filter(|_| self.main_choice() == Some(Choice::Level));
        let sides = self.sides();
        NewGame {
            level,
            opponent,
            sides,
            exercise: self.exercise,
            wins: self.wins,
            ..NewGame::of(self.mode().clone())
        }
    }
}

/// The rows to clear.
pub fn rows_of(mode: &Mode) -> u32 {
    if let Goal::Rows(rows) | Goal::Dig { rows, .. } = mode.rules().goal { rows } else { 0 }
}

fn start_levels(mode: &Mode) -> Vec<u32> {
    let (lowest, highest) = mode.rules().start_levels;
    let step = if highest - lowest > SECTION_LEVELS { SECTION_LEVELS } else { 1 };
    (lowest..=highest).step_by(step as usize).collect()
}

/// The step of the ladder above the highest one that the player has beaten in `mode`.
fn next_challenge(mode: &Mode, context: &Context) -> Difficulty {
    let ladder = bot::ladder();
    let table = context.scores.table(&TableKey::of(&context.as_set(mode)));
    let tally = |step: &bot::Step| table?.matches.get(&step.difficulty());
    let beaten = ladder.iter().rposition(|step| tally(step).is_some_and(|tally| tally.wins > 0));
    ladder[beaten.map_or(0, |step| step + 1).min(ladder.len() - 1)].difficulty()
}

fn next_rival(rival: Rival, by: i32) -> Rival {
    let bots = bot::ladder().iter().map(|step| Rival::Bot(step.difficulty()));
    let rivals: Vec<_> = bots.chain([Rival::Friend]).collect();
    let from = match rival {
        // From a speed that is off the ladder, the way leads on from the strength's own step.
        Rival::Bot(bot) if !rivals.contains(&rival) => Rival::Bot(bot.strength.into()),
        _ => rival,
    };
    next_choice(&rivals, &from, by)
}

/// The settings with another rotation system for `mode` alone. The usual one needs no entry.
fn with_next_rotation(mode: &Mode, by: i32, context: &Context) -> Settings {
    let mut systems = Vec::new();
    for setting in RotationSetting::all() {
        if let RotationSetting::Always(name) = setting
            && mode.with_rotation(name).is_ok()
        {
            systems.push(name);
        }
    }
    let mut settings = context.settings.clone();
    if systems.is_empty() {
        return settings;
    }
    let current = context.as_set(mode);
    let current = systems.iter().find(|&&name| name == current.rotation());
    let next = next_choice(&systems, current.unwrap_or(&""), by);

    // The card chooses for every length, so an entry for this one alone must not stand in its way.
    settings.mode_rotations.remove(&Label::lossy(&context.catalog.name_of(mode)));
    let family = context.catalog.family_name(mode);
    if next == settings.rotation.apply(mode).rotation() {
        settings.mode_rotations.remove(&family);
    } else {
        settings.mode_rotations.insert(family, RotationSetting::Always(next));
    }
    settings
}
