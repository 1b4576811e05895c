//! What the player can set. `config/settings.ron` explains each field.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::two_players::HandlingInFull;
use super::{Bindings, PlayerName, Profile, Side, TwoPlayers};
use crate::engine::{
    FieldPath, Frames, Handling, Invalid, MAX_PREVIEWS, Mode, SELECTABLE_ROTATIONS,
};
use crate::text::ron::{Document, Version};
use crate::text::{Label, serde_as_string};

/// Everything that the player can set: the contents of `settings.ron`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub version: Version<Self>,
    pub rotation: RotationSetting,
    /// By mode. These come before `rotation`.
    pub mode_rotations: BTreeMap<Label, RotationSetting>,
    /// By mode: what was last chosen on its card in the menu.
    pub mode_choices: BTreeMap<Label, CardChoices>,
    pub ghost: bool,
    pub previews: u8,
    pub name: PlayerName,
    #[serde(serialize_with = "HandlingInFull::serialize")]
    pub handling: Handling,
    pub hard_drop_guard: bool,
    pub confirm_retry: bool,
    pub restart_on_fault: bool,
    pub key_releases: KeyReleases,
    pub countdown: Frames,
    pub theme: Label,
    pub cell_size: CellSize,
    pub effects: EffectsLevel,
    pub expert_figures: bool,
    pub colours: ColourDepth,
    pub glyphs: Glyphs,
    pub letters: bool,
    pub volume: u8,
    pub muted: bool,
    pub keys: Bindings,
    pub two_players: TwoPlayers,
}

impl Document for Settings {
    const LATEST_VERSION: u32 = 2;
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Version::default(),
            rotation: RotationSetting::Auto,
            mode_rotations: BTreeMap::new(),
            mode_choices: BTreeMap::new(),
            ghost: true,
            previews: MAX_PREVIEWS,
            name: PlayerName::default(),
            handling: Handling::default(),
            hard_drop_guard: true,
            confirm_retry: true,
            restart_on_fault: false,
            key_releases: KeyReleases::Auto,
            countdown: Frames(90),
            theme: Label::lossy("wallkick"),
            cell_size: CellSize::Auto,
            effects: EffectsLevel::Full,
            expert_figures: false,
            colours: ColourDepth::Auto,
            glyphs: Glyphs::Auto,
            letters: false,
            volume: 0,
            muted: false,
            keys: Bindings::default(),
            two_players: TwoPlayers::default(),
        }
    }
}

impl Settings {
    pub const COUNTDOWN: RangeInclusive<u32> = 15..=120;
    pub const MAX_VOLUME: u8 = 100;
    /// The volume that the sound key chooses if none has been set.
    const FIRST_VOLUME: u8 = 60;

    pub fn audible_volume(&self) -> u8 {
        if self.muted { 0 } else { self.volume }
    }

    /// Mutes or unmutes or, if there is no volume to go back to, turns the sound on.
    pub fn switch_sound(&mut self) {
        self.muted = self.audible_volume() > 0;
        if self.volume == 0 {
            self.volume = Self::FIRST_VOLUME;
        }
    }

    /// The keys of a player alone or, with a side, of one of two.
    pub fn keys_of(&self, side: Option<Side>) -> &Bindings {
        side.map_or(&self.keys, |side| &self.two_players.side(side).keys)
    }

    /// These settings with the name, handling and keys of one of two players, so that a screen can edit
    /// them like its own. Without a side they are unchanged.
    pub fn as_seen_by(&self, side: Option<Side>) -> Self {
        let Some(side) = side else { return self.clone() };
        let Profile { name, handling, keys } = self.two_players.side(side).clone();
        Self { name, handling, keys, ..self.clone() }
    }

    /// These settings after `seen`, which came from [`Settings::as_seen_by`], has been edited.
    pub fn changed_by(&self, side: Option<Side>, seen: Self) -> Self {
        let Some(side) = side else { return seen };
        let mut settings = self.clone();
        *settings.two_players.side_mut(side) =
            Profile { name: seen.name, handling: seen.handling, keys: seen.keys };
        settings
    }

    pub(super) fn check(&self) -> Result<(), Invalid> {
        Invalid::unless_within("previews", self.previews, 0..=MAX_PREVIEWS)?;
        Invalid::unless_within("countdown", self.countdown.0, Self::COUNTDOWN)?;
        Invalid::unless_within("volume", self.volume, 0..=Self::MAX_VOLUME)?;
        self.handling.check().within("handling")?;
        self.keys.check()?;
        self.two_players.check().within("two_players")
    }
}

/// What has been chosen for a mode before its games. Each is `None` while it is the mode's own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CardChoices {
    /// The rows to clear, for a mode that comes in several lengths.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u32>,
    /// The name of another kind of variant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<Label>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wins: Option<u8>,
}

/// The rotation system that the player has asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RotationSetting {
    /// Each mode's own system.
    Auto,
    Always(&'static str),
}

impl RotationSetting {
    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Auto].into_iter().chain(SELECTABLE_ROTATIONS.map(Self::Always))
    }

    /// `mode` with this system, unless it pins its own or its well is too small for this one.
    pub fn apply(self, mode: &Mode) -> Mode {
        match self {
            Self::Auto => mode.clone(),
            Self::Always(name) => mode.with_rotation(name).unwrap_or_else(|_| mode.clone()),
        }
    }
}

impl FromStr for RotationSetting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let known = Self::all().find(|setting| setting.to_string().eq_ignore_ascii_case(text));
        known.ok_or_else(|| {
            format!("`rotation` is auto or one of {}", SELECTABLE_ROTATIONS.join(", "))
        })
    }
}

impl fmt::Display for RotationSetting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "auto",
            Self::Always(name) => name,
        })
    }
}

serde_as_string!(RotationSetting);

/// Whether the terminal is trusted to report when a key comes up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum KeyReleases {
    /// From the first release that it reports.
    Auto,
    On,
    Off,
}

/// The most room that a cell of the well may take on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CellSize {
    /// The largest that fits.
    Auto,
    Half,
    Normal,
    Double,
}

/// How much moves and flashes in a game. Files of earlier releases say `true` or `false`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum EffectsLevel {
    #[serde(alias = "false")]
    Off,
    Calm,
    #[serde(alias = "true")]
    Full,
}

impl EffectsLevel {
    pub fn is_on(self) -> bool {
        self != Self::Off
    }
}

/// How many colours the terminal is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ColourDepth {
    Auto,
    True,
    Ansi256,
    Ansi16,
    Off,
}

/// Which characters the game draws with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Glyphs {
    Auto,
    Unicode,
    Ascii,
}
