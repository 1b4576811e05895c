use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::engine::{
    BotStyle, Figure, Group, Hue, Invalid, Mode, ModeInfo, Ranking, RotationFile, RotationSystem,
    RulePatch, RuleSet, Rules,
};
use crate::text::ron::{Document, Version};
use crate::text::{Label, Rgb, is_default};

/// A mode as it is written. A field that is left out is taken from the mode named by `based_on`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ModeFile {
    pub version: Version<Self>,
    #[serde(skip_serializing_if = "is_default")]
    pub based_on: Option<Label>,
    #[serde(skip_serializing_if = "is_default")]
    pub title: Option<Label>,
    #[serde(skip_serializing_if = "is_default")]
    pub description: Option<Label>,
    #[serde(skip_serializing_if = "is_default")]
    pub group: Group,
    #[serde(skip_serializing_if = "is_default")]
    pub ranking: Option<Ranking>,
    #[serde(skip_serializing_if = "is_default")]
    pub higher_start_is_practice: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub sandbox: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub panel: Option<Vec<Figure>>,
    #[serde(skip_serializing_if = "is_default")]
    pub level_colours: Option<Vec<BTreeMap<Hue, Rgb>>>,
    #[serde(skip_serializing_if = "is_default")]
    pub bot: Option<BotStyle>,
    #[serde(skip_serializing_if = "is_default")]
    pub rotation: Option<RotationChoice>,
    /// Whether the player's rotation setting is ignored. A system written out in place is pinned
    /// unless this says otherwise.
    #[serde(skip_serializing_if = "is_default")]
    pub pin_rotation: Option<bool>,
    pub rules: RulePatch,
}

impl Document for ModeFile {
    const LATEST_VERSION: u32 = 2;
}

impl ModeFile {
    /// Makes the mode called `name`. `base` is the mode that `based_on` names.
    pub fn resolve(self, name: Label, base: Option<&Mode>) -> Result<Mode, Invalid> {
        let plain = ModeInfo { panel: vec![Figure::Time, Figure::Lines], ..ModeInfo::default() };
        let inherited = base.map_or(plain, |base| base.info().clone());
        let described_as = match base {
            Some(base) => format!("Based on {}.", base.info().title),
            None => "Your own rules.".to_owned(),
        };
        let info = ModeInfo {
            title: self.title.unwrap_or_else(|| name.clone()),
            description: self.description.unwrap_or_else(|| Label::lossy(&described_as)),
            group: self.group,
            ranking: self.ranking.unwrap_or(inherited.ranking),
            higher_start_is_practice: self
                .higher_start_is_practice
                .unwrap_or(inherited.higher_start_is_practice),
            sandbox: self.sandbox.unwrap_or(inherited.sandbox),
            panel: self.panel.unwrap_or(inherited.panel),
            level_colours: self.level_colours.unwrap_or(inherited.level_colours),
            bot: self.bot.unwrap_or(inherited.bot),
        };
        let is_written_out = matches!(self.rotation, Some(RotationChoice::Own(_)));
        let pins_by_default = is_written_out || base.is_some_and(Mode::pins_rotation);
        let system = match (self.rotation, base) {
            (Some(RotationChoice::Named(name)), _) => RotationSystem::built_in(&name)?,
            (Some(RotationChoice::Own(file)), _) => Arc::new(RotationSystem::new(*file)?),
            (None, Some(base)) => Arc::new(base.rules().system().clone()),
            (None, None) => RotationSystem::built_in("srs")?,
        };
        let set = base.map_or_else(RuleSet::default, |base| RuleSet::clone(base.rules()));
        let rules = Rules::new(set.patched(self.rules)?, system)?;
        Mode::new(name, info, rules, self.pin_rotation.unwrap_or(pins_by_default))
    }
}

/// A mode's rotation system: the name of a built-in one, or one written out in place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum RotationChoice {
    Named(Label),
    Own(Box<RotationFile>),
}

// An untagged enum would report any mistake in a system as "no variant matched", without its line.
impl<'de> Deserialize<'de> for RotationChoice {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ChoiceVisitor;

        impl<'de> Visitor<'de> for ChoiceVisitor {
            type Value = RotationChoice;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a rotation system's name in quotes, or its fields in parentheses")
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<RotationChoice, E> {
                name.parse().map(RotationChoice::Named).map_err(E::custom)
            }

            fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<RotationChoice, A::Error> {
                Deserialize::deserialize(MapAccessDeserializer::new(fields))
                    .map(RotationChoice::Own)
            }
        }

        deserializer.deserialize_any(ChoiceVisitor)
    }
}
