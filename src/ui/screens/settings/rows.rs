//! The rows of the settings screen. A new setting needs one here, a field and a default.

use std::ops::RangeInclusive;

use super::numbers::{Number, with_milliseconds};
use crate::engine::{Frames, MAX_PREVIEWS};
use crate::store::{
    Bindings, CellSize, ColourDepth, EffectsLevel, Glyphs, KeyReleases, Preset, RotationSetting,
    Settings, Side,
};
use crate::text::Tenths;
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::old::list::next_choice;

pub struct Row {
    pub label: &'static str,
    pub about: &'static str,
    pub picture: Picture,
    pub value: fn(&Settings) -> String,
    pub edit: Edit,
}

/// The rows for a player alone or, with a side, those that each of two people has for themselves.
pub fn rows(side: Option<Side>, context: &Context) -> Vec<&'static Row> {
    let is_personal = |row: &&Row| {
        row.picture == Picture::TrialWell || matches!(row.edit, Edit::Name | Edit::Keys)
    };
    let applies = |row: &&Row| context.has_speaker || !matches!(row.edit, Edit::Volume);
    ROWS.iter().filter(applies).filter(|row| side.is_none() || is_personal(row)).collect()
}

/// What is shown beside the row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Picture {
    None,
    Pieces,
    TrialWell,
    Theme,
}

#[derive(Clone, Copy)]
pub enum Edit {
    /// Left and right turn it by -1 and 1.
    Turn(fn(&mut Settings, i32, &Context)),
    /// Left and right step it, and Enter lets it be typed.
    Number(Number),
    /// Left and right step it, and Enter plays a test sound.
    Volume,
    Name,
    Keys,
    Try,
    /// Opens the settings of one of two people.
    Seat(Side),
}

impl Edit {
    pub fn is_stepped(self) -> bool {
        matches!(self, Self::Turn(_) | Self::Number(_) | Self::Volume)
    }
}

const RELEASES: [(KeyReleases, &str); 3] =
    [(KeyReleases::Auto, "auto"), (KeyReleases::On, "on"), (KeyReleases::Off, "off")];
const SIZES: [(CellSize, &str); 4] = [
    (CellSize::Auto, "auto"),
    (CellSize::Half, "half"),
    (CellSize::Normal, "normal"),
    (CellSize::Double, "double"),
];
const EFFECTS: [(EffectsLevel, &str); 3] =
    [(EffectsLevel::Off, "off"), (EffectsLevel::Calm, "calm"), (EffectsLevel::Full, "full")];
const DEPTHS: [(ColourDepth, &str); 5] = [
    (ColourDepth::Auto, "auto"),
    (ColourDepth::True, "true colour"),
    (ColourDepth::Ansi256, "256"),
    (ColourDepth::Ansi16, "16"),
    (ColourDepth::Off, "off"),
];
const GLYPHS: [(Glyphs, &str); 3] =
    [(Glyphs::Auto, "auto"), (Glyphs::Unicode, "Unicode"), (Glyphs::Ascii, "ASCII")];
const VOLUME_STEP: i32 = 5;
const ABOUT_A_SEAT: &str = "The name, keys and handling of one of two people at this keyboard. In the menu, choose Versus and a friend as the opponent.";

fn name_of<T: PartialEq>(choices: &[(T, &str)], value: T) -> String {
    choices
        .iter()
        .find(|choice| choice.0 == value)
        .map_or_else(String::new, |choice| choice.1.to_owned())
}

fn turn<T: Copy + PartialEq>(value: &mut T, by: i32, choices: impl IntoIterator<Item = T>) {
    *value = next_choice(&choices.into_iter().collect::<Vec<_>>(), value, by);
}

fn nudge(value: &mut Frames, by: i32, range: RangeInclusive<u32>) {
    value.0 = value.0.saturating_add_signed(by).clamp(*range.start(), *range.end());
}

pub fn step_volume(settings: &mut Settings, by: i32) {
    let volume = i32::from(settings.volume) + by * VOLUME_STEP;
    settings.volume = volume.clamp(0, Settings::MAX_VOLUME.into()) as u8;
    settings.muted = false;
}

static ROWS: &[Row] = &[
    Row {
        label: "Rotation system",
        about: "",
        picture: Picture::Pieces,
        value: |settings| match settings.rotation {
            RotationSetting::Auto => "auto".into(),
            RotationSetting::Always(name) => format::system(name),
        },
        edit: Edit::Turn(|settings, by, _| {
            turn(&mut settings.rotation, by, RotationSetting::all())
        }),
    },
    Row {
        label: "Ghost",
        about: "Shows where the piece will land, in the modes that allow it.",
        picture: Picture::Theme,
        value: |settings| format::on_off(settings.ghost),
        edit: Edit::Turn(|settings, _, _| settings.ghost = !settings.ghost),
    },
    Row {
        label: "Previews",
        about: "How many coming pieces are shown. Never more than the mode allows.",
        picture: Picture::None,
        value: |settings| match settings.previews {
            MAX_PREVIEWS => "all".into(),
            previews => previews.to_string(),
        },
        edit: Edit::Turn(|settings, by, _| turn(&mut settings.previews, by, 0..=MAX_PREVIEWS)),
    },
    Row {
        label: "Player name",
        about: "For the score table and your replays.",
        picture: Picture::None,
        value: |settings| settings.name.to_string(),
        edit: Edit::Name,
    },
    Row {
        label: "Keys",
        about: "Choose a preset, or give any action the keys that you like.",
        picture: Picture::None,
        value: |settings| {
            let sides = [(Preset::LeftSeat, "left side"), (Preset::RightSeat, "right side")];
            let mut presets = Preset::ALL.iter().chain(&sides);
            let in_use = presets.find(|(preset, _)| Bindings::preset(*preset) == settings.keys);
            in_use.map_or("your own", |(_, name)| name).into()
        },
        edit: Edit::Keys,
    },
    Row {
        label: "DAS",
        about: "Delayed auto-shift: the frames before a held direction repeats. Arcade and classic modes keep their own.",
        picture: Picture::TrialWell,
        value: |settings| with_milliseconds(settings.handling.das),
        edit: Edit::Number(Number::Das),
    },
    Row {
        label: "ARR",
        about: "Auto-repeat rate: the frames between repeats. 0 goes straight to the wall.",
        picture: Picture::TrialWell,
        value: |settings| match settings.handling.arr {
            Tenths::ZERO => "0 (instant)".into(),
            arr => with_milliseconds(arr),
        },
        edit: Edit::Number(Number::Arr),
    },
    Row {
        label: "DAS cut delay",
        about: "The frames that auto-shift waits after a spawn or a turn.",
        picture: Picture::TrialWell,
        value: |settings| with_milliseconds(settings.handling.das_cut),
        edit: Edit::Number(Number::DasCut),
    },
    Row {
        label: "Soft drop",
        about: "How many times faster than gravity a soft drop falls. Type 0 for instant.",
        picture: Picture::TrialWell,
        value: |settings| match settings.handling.soft_drop {
            0 => "instant".into(),
            factor => format!("{factor}×"),
        },
        edit: Edit::Number(Number::SoftDrop),
    },
    Row {
        label: "Cancel DAS",
        about: "Whether letting go of one direction makes the other wait for DAS again.",
        picture: Picture::TrialWell,
        value: |settings| format::on_off(settings.handling.cancel_das),
        edit: Edit::Turn(|settings, _, _| settings.handling.cancel_das ^= true),
    },
    Row {
        label: "Try them",
        about: "Play in this little well with your own keys.",
        picture: Picture::TrialWell,
        value: |_| String::new(),
        edit: Edit::Try,
    },
    Row {
        label: "Key releases",
        about: "Auto believes that the terminal reports them once it has seen one. Off makes every press a tap. On, in a terminal without them, leaves keys stuck.",
        picture: Picture::None,
        value: |settings| name_of(&RELEASES, settings.key_releases),
        edit: Edit::Turn(|settings, by, _| {
            turn(&mut settings.key_releases, by, RELEASES.map(|named| named.0))
        }),
    },
    Row {
        label: "Countdown",
        about: "The wait before a game and after a pause. Shorten it for quick retries.",
        picture: Picture::None,
        value: |settings| format!("{:.2} s", f64::from(settings.countdown.0) / 60.0),
        edit: Edit::Turn(|settings, by, _| {
            nudge(&mut settings.countdown, by * 15, Settings::COUNTDOWN)
        }),
    },
    Row {
        label: "Theme",
        about: "",
        picture: Picture::Theme,
        value: |settings| settings.theme.to_string(),
        edit: Edit::Turn(|settings, by, context| {
            let names: Vec<_> = context.themes.iter().map(|theme| theme.name.clone()).collect();
            settings.theme = next_choice(&names, &context.look.theme.name, by);
        }),
    },
    Row {
        label: "Cell size",
        about: "Auto is the largest that fits the window. Any other is the largest that is used.",
        picture: Picture::Theme,
        value: |settings| name_of(&SIZES, settings.cell_size),
        edit: Edit::Turn(|settings, by, _| {
            turn(&mut settings.cell_size, by, SIZES.map(|named| named.0))
        }),
    },
    Row {
        label: "Effects",
        about: "Flashes, trails and bursts in a game, and the warning when the stack is high. Calm keeps only the quiet ones.",
        picture: Picture::None,
        value: |settings| name_of(&EFFECTS, settings.effects),
        edit: Edit::Turn(|settings, by, _| {
            turn(&mut settings.effects, by, EFFECTS.map(|named| named.0))
        }),
    },
    Row {
        label: "Volume",
        about: "Sounds for moves, clears, garbage and more. If you hear nothing, `wallkick doctor` says why.",
        picture: Picture::None,
        value: |settings| match settings.volume {
            0 => "off".into(),
            volume if settings.muted => format!("{volume} (muted)"),
            volume => volume.to_string(),
        },
        edit: Edit::Volume,
    },
    Row {
        label: "Colours",
        about: "Auto goes by what the terminal says of itself, and by NO_COLOR.",
        picture: Picture::Theme,
        value: |settings| name_of(&DEPTHS, settings.colours),
        edit: Edit::Turn(|settings, by, _| {
            turn(&mut settings.colours, by, DEPTHS.map(|named| named.0))
        }),
    },
    Row {
        label: "Glyphs",
        about: "Auto uses Unicode if the locale is UTF-8.",
        picture: Picture::Theme,
        value: |settings| name_of(&GLYPHS, settings.glyphs),
        edit: Edit::Turn(|settings, by, _| {
            turn(&mut settings.glyphs, by, GLYPHS.map(|named| named.0))
        }),
    },
    Row {
        label: "Hard-drop guard",
        about: "In the modern modes, ignores a hard drop that comes just after a piece has locked by itself.",
        picture: Picture::None,
        value: |settings| format::on_off(settings.hard_drop_guard),
        edit: Edit::Turn(|settings, _, _| settings.hard_drop_guard = !settings.hard_drop_guard),
    },
    Row {
        label: "Confirm retry",
        about: "Whether a retry late in a long game takes a second press. In Sprint, Blitz, Ultra and Dig it is always one.",
        picture: Picture::None,
        value: |settings| format::on_off(settings.confirm_retry),
        edit: Edit::Turn(|settings, _, _| settings.confirm_retry = !settings.confirm_retry),
    },
    Row {
        label: "Restart on fault",
        about: "Starts Sprint, Blitz, Ultra or Dig again as soon as a piece takes more keys than it needs.",
        picture: Picture::None,
        value: |settings| format::on_off(settings.restart_on_fault),
        edit: Edit::Turn(|settings, _, _| settings.restart_on_fault = !settings.restart_on_fault),
    },
    Row {
        label: "Left player",
        about: ABOUT_A_SEAT,
        picture: Picture::None,
        value: |settings| settings.two_players.side(Side::Left).name.to_string(),
        edit: Edit::Seat(Side::Left),
    },
    Row {
        label: "Right player",
        about: ABOUT_A_SEAT,
        picture: Picture::None,
        value: |settings| settings.two_players.side(Side::Right).name.to_string(),
        edit: Edit::Seat(Side::Right),
    },
];
