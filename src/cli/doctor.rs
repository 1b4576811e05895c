//! `wallkick doctor`: what this terminal can do, whether there is sound, and where the files are.

use std::io::{self, IsTerminal};

use anyhow::Result;

use super::stdio;
use crate::sound::{Device, Speaker};
use crate::store::{Action, KeyReleases, Problems, Settings, Store};
use crate::terminal::probe::{self, Releases};
use crate::terminal::{self, variable};
use crate::text::printable;
use crate::ui::Depth;

const TAPS: &str = "Each press is a tap; keys to the wall and the floor make up for it.";
const HELD_KEYS: &str = "Keys are truly held, and the DAS and ARR settings apply.";
const BETTER_TERMINALS: [&str; 3] = [
    "For held keys, use kitty, Alacritty, foot, Ghostty, iTerm2,",
    "Konsole 26.04 or later, VS Code, Windows Terminal, WezTerm with",
    "enable_kitty_keyboard = true, or any terminal on X11.",
];
const LEAVE_WAYLAND: [&str; 2] = [
    "On Wayland, start the terminal with GDK_BACKEND=x11 to put it on",
    "Xwayland; for GNOME Terminal, close all its windows first.",
];

/// Prints a fact beside its label, and lines of advice below it.
fn finding(label: &str, fact: &str, advice: &[&str]) -> io::Result<()> {
    stdio::line(format_args!("  {label:<14}{}", printable(fact)))?;
    for line in advice {
        stdio::line(format_args!("  {:<14}{line}", ""))?;
    }
    Ok(())
}

pub fn run() -> Result<()> {
    let store = Store::locate();
    let mut problems = Problems::new();
    let settings = store.settings(&mut problems);

    stdio::line(format_args!("Wallkick {}\n\nTerminal", env!("CARGO_PKG_VERSION")))?;
    finding("TERM", &variable("TERM").unwrap_or("not set".into()), &[])?;
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        size()?;
        releases(settings.key_releases)?;
    } else {
        finding(
            "Key releases",
            "unknown: this is not a terminal",
            &["Run this command in the terminal that you play in."],
        )?;
    }
    display()?;
    sound(&settings)?;
    files(&store, &settings, problems)
}

fn size() -> io::Result<()> {
    let (width, height) = crossterm::terminal::size()?;
    let advice = match (width, height) {
        (84.., 46..) => "Room for double-size cells.",
        (80.., 24..) => "Room for normal cells; 84x46 gives double-size ones.",
        _ => "Small: 80x24 is enough for every mode.",
    };
    finding("Size", &format!("{width}x{height}"), &[advice])
}

fn releases(setting: KeyReleases) -> io::Result<()> {
    let report = |fact: &str, advice: &[&str]| finding("Key releases", fact, advice);
    if setting == KeyReleases::Off {
        return report("no: Key releases is off in the settings", &[TAPS]);
    }
    let is_on_wayland = variable("WAYLAND_DISPLAY").is_some();
    match probe::find_releases() {
        Releases::WindowsConsole => report("yes, from the Windows console", &[HELD_KEYS]),
        Releases::Win32InputMode => {
            report("yes, from the terminal, in win32-input-mode", &[HELD_KEYS])
        }
        Releases::KittyProtocol => report(
            "yes, from the terminal, in the kitty keyboard protocol",
            &[HELD_KEYS, "The game believes the terminal once a release has arrived."],
        ),
        Releases::Desktop(name) if is_on_wayland => {
            report(&format!("from {name}, only if this terminal is on Xwayland"), &[])?;
            finding(
                "",
                "Otherwise each press is a tap.",
                &[&LEAVE_WAYLAND[..], &BETTER_TERMINALS].concat(),
            )
        }
        Releases::Desktop(name) => report(
            &format!("yes, from {name}"),
            &[
                HELD_KEYS,
                "In play, the game asks it whether a key that this terminal has",
                "just delivered is still down. Key releases: off stops that.",
            ],
        ),
        Releases::None(cause) => {
            let mut advice = vec![TAPS];
            if probe::is_in_multiplexer() {
                advice.push("tmux, screen and Zellij do not pass a terminal's releases on.");
            }
            advice.extend(BETTER_TERMINALS);
            if is_on_wayland {
                advice.extend(LEAVE_WAYLAND);
            }
            report(&format!("no: the terminal reports none, and {cause}"), &advice)
        }
    }
}

fn display() -> io::Result<()> {
    let capabilities = terminal::capabilities();
    let more = "If the terminal has more, set COLORTERM=truecolor, or Colours in the settings.";
    match capabilities.depth {
        Depth::True => finding("Colours", "true colour", &[]),
        Depth::Ansi256 => finding("Colours", "256", &[more]),
        Depth::Ansi16 => finding("Colours", "16", &[more]),
        Depth::NoColour => finding(
            "Colours",
            "none, because of NO_COLOR or TERM",
            &["Colours in the settings overrides that."],
        ),
    }?;
    if capabilities.has_unicode {
        finding("Glyphs", "Unicode", &[])
    } else {
        finding(
            "Glyphs",
            "ASCII: the locale is not UTF-8",
            &["Set LANG=C.UTF-8, or Glyphs in the settings."],
        )
    }
}

fn sound(settings: &Settings) -> io::Result<()> {
    stdio::line("\nSound")?;
    match Device::find().and_then(Speaker::check) {
        Ok(output) => finding("Output", &output, &[])?,
        Err(cause) => {
            return finding(
                "Output",
                &format!("none: {cause}"),
                &["The game runs as usual, in silence."],
            );
        }
    }
    let key = settings.keys.keys(Action::Mute).first();
    let key = key.map(|key| format!(", or press {key} in the game")).unwrap_or_default();
    let advice = format!("To turn it on, set Volume in the settings{key}.");
    match settings.volume {
        0 => finding("Volume", "0: sound is off", &[&advice]),
        volume if settings.muted => finding("Volume", &format!("{volume}, but muted"), &[&advice]),
        volume => finding("Volume", &volume.to_string(), &[]),
    }
}

fn files(store: &Store, settings: &Settings, mut problems: Problems) -> Result<()> {
    stdio::line("\nFiles")?;
    let directory = store.root().map_or("none".into(), |root| root.display().to_string());
    finding(
        "Directory",
        &directory,
        &[
            "WALLKICK_HOME moves it. It holds settings.ron, scores.ron and replays/,",
            "and your own modes/ and themes/.",
        ],
    )?;

    problems.extend(store.check_writable().err());
    let themes = store.themes(&mut problems);
    problems.extend(store.check_theme(settings, &themes).err());
    problems.extend(store.progress().err());
    store.catalog(&mut problems);
    stdio::with_progress("Rebuilding the scores", "replays", |progress| {
        store.scores_with_progress(&mut problems, progress)
    });
    store.positions(&mut problems);
    store.interrupted_game(&mut problems);
    let replays = stdio::with_progress("Listing", "replays", |progress| {
        store.list_replays_with_progress(&mut problems, progress).unwrap_or_default()
    });
    finding("Replays", &replays.len().to_string(), &[])?;
    let count = if problems.is_empty() { "none".into() } else { problems.len().to_string() };
    finding("Problems", &count, &[])?;
    for problem in problems.iter() {
        stdio::line(format_args!("    {problem}"))?;
    }
    Ok(())
}
