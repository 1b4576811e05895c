//! A mode that is being made, and the file that it would be.

use super::rules::RULES;
use crate::engine::{Goal, Mode, ModeFile, Ranking, RotationChoice, RuleSet, Scoring};
use crate::store::{FileName, RotationSetting};
use crate::text::Label;
use crate::ui::context::Context;
use crate::ui::format;

/// What has been chosen so far.
pub struct Draft {
    /// Whether `base` is a mode of the player's that is being changed, and not copied.
    pub is_editing: bool,
    pub title: Label,
    pub base: Mode,
    pub rotation: RotationSetting,
    pub rules: RuleSet,
}

/// A draft that can be saved.
pub struct Outcome {
    pub name: FileName,
    /// What it says beyond its base.
    pub file: ModeFile,
    pub mode: Mode,
}

impl Draft {
    pub fn copy_of(base: Mode, context: &Context) -> Self {
        let is_free = |title: &String| {
            FileName::plain(title).is_some_and(|name| context.catalog.find(&name).is_err())
        };
        let title = (1..).map(|number| format!("Custom {number}")).find(is_free);
        Self {
            is_editing: false,
            title: Label::lossy(&title.unwrap_or_default()),
            rules: RuleSet::clone(base.rules()),
            base,
            rotation: RotationSetting::Auto,
        }
    }

    pub fn editing(mode: Mode) -> Self {
        Self {
            is_editing: true,
            title: mode.info().title.clone(),
            rules: RuleSet::clone(mode.rules()),
            rotation: pinned_system(&mode),
            base: mode,
        }
    }

    /// A line for each rule that differs from the base's.
    pub fn changes(&self) -> Vec<String> {
        let mut changes = Vec::new();
        for rule in RULES {
            let before = (rule.value)(self.base.rules());
            let now = (rule.value)(&self.rules);
            if now != before {
                changes.push(format!("{}: {now}, not {before}", rule.label));
            }
        }
        changes
    }

    /// The choice of rotation system, in words.
    pub fn rotation_name(&self) -> String {
        match self.rotation {
            RotationSetting::Auto if self.unpins() => "as in Settings".into(),
            RotationSetting::Auto => "unchanged".into(),
            RotationSetting::Always(name) => format::system(name),
        }
    }

    /// A mode that is edited keeps its file, and so its name, whatever its title becomes.
    fn file_name(&self, context: &Context) -> Result<FileName, String> {
        let plain = FileName::plain(&self.title).ok_or("The name needs a letter or a digit.")?;
        match context.catalog.find(&plain) {
            _ if self.is_editing => self.base.name().parse(),
            Ok(_) => Err(format!("There is already a mode called {plain}.")),
            Err(_) => Ok(plain),
        }
    }

    /// What saving would give, or what stands in its way.
    pub fn outcome(&self, context: &Context) -> Result<Outcome, String> {
        let name = self.file_name(context)?;
        let system = if let RotationSetting::Always(name) = self.rotation {
            Some(Label::lossy(name))
        } else {
            None
        };
        let file = ModeFile {
            based_on: (!self.is_editing)
                .then(|| Label::lossy(&context.catalog.name_of(&self.base))),
            title: Some(self.title.clone()),
            ranking: self.new_ranking(),
            pin_rotation: system.as_ref().map(|_| true).or(self.unpins().then_some(false)),
            rotation: system.map(RotationChoice::Named),
            rules: self.rules.changes_from(self.base.rules()),
            ..ModeFile::default()
        };
        let mode = file.clone().resolve(name.label().clone(), Some(&self.base));
        let mode = mode.map_err(|invalid| invalid.to_string().replace('`', ""))?;
        Ok(Outcome { name, file, mode })
    }

    /// Whether an edited mode gives up a system of its own.
    fn unpins(&self) -> bool {
        self.is_editing
            && self.rotation == RotationSetting::Auto
            && pinned_system(&self.base) != RotationSetting::Auto
    }

    /// A race against the clock needs a finish line, and digging is such a race.
    fn new_ranking(&self) -> Option<Ranking> {
        match (self.base.info().ranking, self.rules.goal) {
            (_, goal) if goal == self.base.rules().goal => None,
            (Ranking::Time, Goal::Endless | Goal::Time(_))
                if self.rules.scoring != Scoring::None =>
            {
                Some(Ranking::Score)
            }
            (Ranking::Score, Goal::Dig { .. }) => Some(Ranking::Time),
            _ => None,
        }
    }
}

fn pinned_system(mode: &Mode) -> RotationSetting {
    mode.rotation().parse().ok().filter(|_| mode.pins_rotation()).unwrap_or(RotationSetting::Auto)
}
