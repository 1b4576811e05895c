//! The rows of the settings screen. A new setting needs one here, a field and a default.

use super::numbers::{Number, with_milliseconds};
use crate::engine::MAX_PREVIEWS;
use crate::store::{
    Bindings, CellSize, ColourDepth, EffectsLevel, Glyphs, KeyReleases, Preset, RotationSetting,
    Settings, Side,
};
use crate::text::Tenths;
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::host::Whereabouts;
use crate::ui::widgets::next_choice;

/// One setting.
pub struct Row {
    pub label: &'static str,
    pub about: fn(&Context) -> &str,
    pub picture: Picture,
    pub value: fn(&Settings) -> String,
    pub edit: Edit,
    needs: Option<Facility>,
}

/// What is shown under a row's explanation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Picture {
    /// A well with every colour in it.
    Sample,
    /// An empty well, in which the handling can be tried.
    TrialWell,
    /// The pieces of the rotation systems.
    Systems,
}

/// How a row is changed.
#[derive(Clone, Copy)]
pub enum Edit {
    /// Left and right turn it by -1 and 1.
    Turn(fn(&mut Settings, i32, &Context)),
    /// Turning it clears the systems that were chosen for single modes.
    Rotation,
    /// Left and right step it, and it can be typed.
    Number(Number),
    /// Left and right step it, and Enter plays a test sound.
    Volume,
    Name,
    Keys,
    Try,
    /// Opens the settings of one of two people.
    Seat(Side),
}

/// Something that not every terminal has.
#[derive(Clone, Copy)]
enum Facility {
    HeldKeys,
    Sound,
}

impl Row {
    /// Whether each of two people has this setting for themselves.
    pub fn is_personal(&self) -> bool {
        self.picture == Picture::TrialWell || matches!(self.edit, Edit::Name | Edit::Keys)
    }

    /// Why the row does nothing here, if so.
    pub fn why_unused(&self, context: &Context) -> Option<&'static str> {
        match self.needs? {
            Facility::HeldKeys if context.has_releases => None,
            Facility::HeldKeys if context.settings.key_releases == KeyReleases::Off => {
                Some("Unused while key releases are off: each press is a tap.")
            }
            Facility::HeldKeys => {
                Some("Unused: no key releases in this terminal, so each press is a tap.")
            }
            Facility::Sound if context.has_speaker => None,
            Facility::Sound if context.whereabouts == Whereabouts::Visiting => {
                Some("Unused: ssh carries no sound.")
            }
            Facility::Sound => Some("Unused: no sound can be played here."),
        }
    }
}

/// The rows under their headings.
pub static GROUPS: &[(&str, &[Row])] = &[
    ("GAME", GAME),
    ("KEYS", KEYS),
    ("LOOK AND SOUND", LOOK_AND_SOUND),
    ("RUNS", RUNS),
    ("TWO PLAYERS", TWO_PLAYERS),
];

/// What the rows leave unsaid.
const USUAL: Row = Row {
    label: "",
    about: |_| "",
    picture: Picture::Sample,
    value: |_| String::new(),
    edit: Edit::Try,
    needs: None,
};
const FOR_HELD_KEYS: Row =
    Row { picture: Picture::TrialWell, needs: Some(Facility::HeldKeys), ..USUAL };

const GAME: &[Row] = &[
    Row {
        label: "Rotation system",
        picture: Picture::Systems,
        value: |settings| match settings.rotation {
            RotationSetting::Auto => "auto".into(),
            RotationSetting::Always(name) => format::system(name),
        },
        edit: Edit::Rotation,
        ..USUAL
    },
    Row {
        label: "Ghost",
        about: |_| "Shows where the piece will land, in the modes that allow it.",
        value: |settings| format::on_off(settings.ghost),
        edit: Edit::Turn(|settings, _, _| settings.ghost = !settings.ghost),
        ..USUAL
    },
    Row {
        label: "Previews",
        about: |_| "How many coming pieces are shown. Never more than the mode allows.",
        value: |settings| match settings.previews {
            MAX_PREVIEWS => "all".into(),
            previews => previews.to_string(),
        },
        edit: Edit::Turn(|settings, by, _| {
            settings.previews =
                next_choice(&Vec::from_iter(0..=MAX_PREVIEWS), &settings.previews, by)
        }),
        ..USUAL
    },
    Row {
        label: "Player name",
        about: |_| "For the score table and your replays. Just type it.",
        value: |settings| settings.name.to_string(),
        edit: Edit::Name,
        ..USUAL
    },
];

const KEYS: &[Row] = &[
    Row {
        label: "Keys",
        about: |_| "Choose a preset, or give any action the keys that you like.",
        value: preset_name,
        edit: Edit::Keys,
        ..USUAL
    },
    Row {
        label: "DAS",
        about: |_| "Delayed auto-shift: the frames before a held direction repeats. Arcade and classic modes keep their own.",
        value: |settings| with_milliseconds(settings.handling.das),
        edit: Edit::Number(Number::Das),
        ..FOR_HELD_KEYS
    },
    Row {
        label: "ARR",
        about: |_| "Auto-repeat rate: the frames between repeats. 0 goes straight to the wall.",
        value: |settings| match settings.handling.arr {
            Tenths::ZERO => "0 (instant)".into(),
            arr => with_milliseconds(arr),
        },
        edit: Edit::Number(Number::Arr),
        ..FOR_HELD_KEYS
    },
    Row {
        label: "DAS cut delay",
        about: |_| "The frames that auto-shift waits after a spawn or a turn.",
        value: |settings| with_milliseconds(settings.handling.das_cut),
        edit: Edit::Number(Number::DasCut),
        ..FOR_HELD_KEYS
    },
    Row {
        label: "Soft drop",
        about: |_| "How many times faster than gravity a soft drop falls. Type inf for instant.",
        picture: Picture::TrialWell,
        value: |settings| match settings.handling.soft_drop {
            0 => "instant".into(),
            factor => format!("{factor}×"),
        },
        edit: Edit::Number(Number::SoftDrop),
        ..USUAL
    },
    Row {
        label: "Cancel DAS",
        about: |_| "Whether letting go of one direction makes the other wait for DAS again.",
        value: |settings| format::on_off(settings.handling.cancel_das),
        edit: Edit::Turn(|settings, _, _| settings.handling.cancel_das ^= true),
        ..FOR_HELD_KEYS
    },
    Row {
        label: "Try them",
        about: |_| "Play in this little well with your own keys.",
        picture: Picture::TrialWell,
        edit: Edit::Try,
        ..USUAL
    },
    Row {
        label: "Key releases",
        about: |context| match context.has_releases {
            true => {
                "Keys are held here, so DAS and ARR apply. Off makes every press a tap, and asks the desktop nothing."
            }
            false => {
                "Each press is a tap here. Auto holds keys wherever their releases can be seen. On, in a terminal without them, leaves keys stuck."
            }
        },
        value: |settings| name_of(&RELEASES, settings.key_releases),
        edit: Edit::Turn(|settings, by, _| turn(&RELEASES, &mut settings.key_releases, by)),
        ..USUAL
    },
];

const LOOK_AND_SOUND: &[Row] = &[
    Row {
        label: "Theme",
        about: |context| &context.look.theme.description,
        value: |settings| settings.theme.to_string(),
        edit: Edit::Turn(|settings, by, context| {
            let names: Vec<_> = context.themes.iter().map(|theme| theme.name.clone()).collect();
            settings.theme = next_choice(&names, &context.look.theme.name, by);
        }),
        ..USUAL
    },
    Row {
        label: "Letters",
        about: |_| "Writes each piece's letter in its cells, so that no colour is needed to tell them apart.",
        value: |settings| format::on_off(settings.letters),
        edit: Edit::Turn(|settings, _, _| settings.letters ^= true),
        ..USUAL
    },
    Row {
        label: "Cell size",
        about: |_| "Auto is the largest that fits the window. Any other is the largest that is used.",
        value: |settings| name_of(&SIZES, settings.cell_size),
        edit: Edit::Turn(|settings, by, _| turn(&SIZES, &mut settings.cell_size, by)),
        ..USUAL
    },
    Row {
        label: "Effects",
        about: |_| "Flashes, trails and bursts in a game, and the warning when the stack is high. Calm keeps only the quiet ones.",
        value: |settings| name_of(&EFFECTS, settings.effects),
        edit: Edit::Turn(|settings, by, _| turn(&EFFECTS, &mut settings.effects, by)),
        ..USUAL
    },
    Row {
        label: "Expert figures",
        about: |_| "Shows pieces a second, keys a piece and finesse faults in every mode, and all the figures of a match. Modes for experts show theirs anyway.",
        value: |settings| format::on_off(settings.expert_figures),
        edit: Edit::Turn(|settings, _, _| settings.expert_figures ^= true),
        ..USUAL
    },
    Row {
        label: "Colours",
        about: |_| "Auto goes by what the terminal says of itself, and by NO_COLOR.",
        value: |settings| name_of(&DEPTHS, settings.colours),
        edit: Edit::Turn(|settings, by, _| turn(&DEPTHS, &mut settings.colours, by)),
        ..USUAL
    },
    Row {
        label: "Glyphs",
        about: |_| "Auto uses Unicode if the locale is UTF-8.",
        value: |settings| name_of(&GLYPHS, settings.glyphs),
        edit: Edit::Turn(|settings, by, _| turn(&GLYPHS, &mut settings.glyphs, by)),
        ..USUAL
    },
    Row {
        label: "Volume",
        about: |_| "Sounds for moves, clears, garbage and more. F8, or the key that you choose, mutes them. If you hear nothing, the command wallkick doctor says why.",
        value: |settings| match settings.volume {
            0 => "off".into(),
            volume if settings.muted => format!("{volume} (muted)"),
            volume => volume.to_string(),
        },
        edit: Edit::Volume,
        needs: Some(Facility::Sound),
        ..USUAL
    },
];

const RUNS: &[Row] = &[
    Row {
        label: "Countdown",
        about: |_| "The wait before a game and after a pause. Shorten it for quick retries.",
        value: |settings| format!("{:.2} s", f64::from(settings.countdown.0) / 60.0),
        edit: Edit::Turn(|settings, by, _| {
            let frames = settings.countdown.0.saturating_add_signed(by * COUNTDOWN_STEP);
            settings.countdown.0 =
                frames.clamp(*Settings::COUNTDOWN.start(), *Settings::COUNTDOWN.end());
        }),
        ..USUAL
    },
    Row {
        label: "Hard-drop guard",
        about: |_| "In the modern modes, ignores a hard drop that comes just after a piece has locked by itself.",
        value: |settings| format::on_off(settings.hard_drop_guard),
        edit: Edit::Turn(|settings, _, _| settings.hard_drop_guard ^= true),
        ..USUAL
    },
    Row {
        label: "Confirm retry",
        about: |_| "Whether a retry late in a long game takes a second press. In Sprint, Blitz, Ultra and Dig it is always one.",
        value: |settings| format::on_off(settings.confirm_retry),
        edit: Edit::Turn(|settings, _, _| settings.confirm_retry ^= true),
        ..USUAL
    },
    Row {
        label: "Restart on fault",
        about: |_| "Starts Sprint, Blitz, Ultra or Dig again as soon as a piece takes more keys than it needs.",
        value: |settings| format::on_off(settings.restart_on_fault),
        edit: Edit::Turn(|settings, _, _| settings.restart_on_fault ^= true),
        ..USUAL
    },
];

const TWO_PLAYERS: &[Row] = &[
    Row {
        label: "Left player",
        about: |_| ABOUT_A_SEAT,
        value: |settings| settings.two_players.side(Side::Left).name.to_string(),
        edit: Edit::Seat(Side::Left),
        ..USUAL
    },
    Row {
        label: "Right player",
        about: |_| ABOUT_A_SEAT,
        value: |settings| settings.two_players.side(Side::Right).name.to_string(),
        edit: Edit::Seat(Side::Right),
        ..USUAL
    },
];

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
const COUNTDOWN_STEP: i32 = 15;
const ABOUT_A_SEAT: &str = "The name, keys and handling of one of two people at this keyboard. In the menu, choose Versus and a friend as the opponent.";

fn name_of<T: PartialEq>(choices: &[(T, &str)], value: T) -> String {
    let named = choices.iter().find(|(choice, _)| *choice == value);
    named.map_or("", |(_, name)| name).to_owned()
}

fn turn<T: Copy + PartialEq>(choices: &[(T, &str)], value: &mut T, by: i32) {
    let values: Vec<_> = choices.iter().map(|(choice, _)| *choice).collect();
    *value = next_choice(&values, value, by);
}

fn preset_name(settings: &Settings) -> String {
    let sides = [(Preset::LeftSeat, "left side"), (Preset::RightSeat, "right side")];
    let mut presets = Preset::ALL.iter().chain(&sides);
    let in_use = presets.find(|(preset, _)| Bindings::preset(*preset) == settings.keys);
    in_use.map_or("your own", |(_, name)| name).into()
}

pub fn turn_rotation(settings: &mut Settings, by: i32) {
    settings.rotation =
        next_choice(&Vec::from_iter(RotationSetting::all()), &settings.rotation, by);
}

pub fn step_volume(settings: &mut Settings, by: i32) {
    let volume = i32::from(settings.volume) + by * VOLUME_STEP;
    settings.volume = volume.clamp(0, Settings::MAX_VOLUME.into()) as u8;
    settings.muted = false;
}
