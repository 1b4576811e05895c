//! `wallkick doctor`: what this terminal can do, whether there is sound, and where the files are.

use std::io::{self, IsTerminal};

use anyhow::Result;

use super::stdio;
use crate::sound::{Device, Speaker};
use crate::store::{Action, Problems, Settings, Store};
use crate::terminal::{self, variable};
use crate::text::printable;
use crate::ui::Depth;

fn finding(label: &str, fact: &str, advice: &[&str]) -> io::Result<()> {
    stdio::line(format_args!("  {label:<14}{}", printable(fact)))?;
    advice.iter().try_for_each(|line| stdio::line(format_args!("  {:<14}{line}", "")))
}

pub fn run() -> Result<()> {
    stdio::line(format_args!("Wallkick {}\n\nTerminal", env!("CARGO_PKG_VERSION")))?;
    finding("TERM", &variable("TERM").unwrap_or("not set".into()), &[])?;
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        size()?;
        releases()?;
    } else {
        finding(
            "Key releases",
            "unknown: this is not a terminal",
            &["Run this command in the terminal that you play in."],
        )?;
    }
    display()?;
    let (store, mut problems) = (Store::locate(), Problems::new());
    let settings = store.settings(&mut problems);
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

fn releases() -> io::Result<()> {
    const TAPS: &str = "Each press is a tap; the keys to the wall and to the floor make up for it.";
    let multiplexer = ["TMUX", "STY", "ZELLIJ"].into_iter().any(|name| variable(name).is_some());
    if multiplexer {
        finding(
            "Key releases",
            "no: tmux, screen and Zellij do not pass them on",
            &[TAPS, "For held keys, play outside the multiplexer."],
        )
    } else if cfg!(windows) || crossterm::terminal::supports_keyboard_enhancement().unwrap_or(false)
    {
        finding(
            "Key releases",
            "yes, says the terminal",
            &[
                "The game believes it once a release has arrived. From then on",
                "keys are truly held, and the DAS and ARR settings apply.",
            ],
        )
    } else {
        let more = [
            "For held keys, use kitty, Alacritty, foot, Ghostty or iTerm2,",
            "or WezTerm with enable_kitty_keyboard = true.",
        ];
        finding("Key releases", "no", &[TAPS, more[0], more[1]])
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
    match Device::find().and_then(|device| Speaker::new(device).check()) {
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
    finding(
        "Problems",
        &if problems.is_empty() { "none".into() } else { problems.len().to_string() },
        &[],
    )?;
    Ok(problems.iter().try_for_each(|problem| stdio::line(format_args!("    {problem}")))?)
}
