//! What is written to the terminal: at which size, in which colours, and when not at all.

use std::collections::BTreeSet;

use rustix::process::Signal;

use crate::files::home::BINARY;
use crate::terminal::game::{PAUSED, home, only_replay};
use crate::terminal::window::{Window, control_sequences};

/// The ways in which colours are named: 16 for the basic ones, 256, and 24 for true colour.
fn colour_forms(output: &str) -> BTreeSet<u16> {
    let mut forms = BTreeSet::new();
    for (body, _) in control_sequences(output).filter(|sequence| sequence.1 == 'm') {
        let mut codes = body.split(';').map(|code| code.parse::<u8>().unwrap());
        while let Some(code) = codes.next() {
            forms.extend(match code {
                38 | 48 if codes.next() == Some(5) => codes.next().map(|_| 256),
                38 | 48 => codes.nth(2).map(|_| 24),
                30..=37 | 40..=47 | 90..=107 => Some(16),
                _ => None,
            });
        }
    }
    forms
}

/// What the first picture of a game is made of.
fn first_picture(settings: &str, variables: &[(&str, &str)]) -> String {
    let home = home();
    home.write("settings.ron", settings);
    let mut window = Window::running(&home, &[BINARY, "play"], variables);
    window.expect("NEXT").quit();
    window.output()
}

#[test]
fn colours_follow_the_environment_unless_they_are_set() {
    let table: [(_, &[_], &[u16]); 9] = [
        // The well's backdrop is one of the 256, which is the shorter to send.
        ("", &[("COLORTERM", "truecolor")], &[24, 256]),
        ("", &[("COLORTERM", "truecolor"), ("STY", "1.pts-0")], &[256]),
        ("", &[("COLORTERM", "truecolor"), ("TERM", "screen")], &[16]),
        ("", &[], &[256]),
        ("", &[("NO_COLOR", "")], &[256]),
        ("", &[("TERM", "linux")], &[16]),
        ("", &[("NO_COLOR", "1"), ("COLORTERM", "truecolor")], &[]),
        ("(colours: True)", &[("NO_COLOR", "1")], &[24, 256]),
        ("(colours: Off)", &[], &[]),
    ];
    for (settings, variables, forms) in table {
        let found = colour_forms(&first_picture(settings, variables));
        assert_eq!(Vec::from_iter(found), forms, "{settings} {variables:?}");
    }
}

#[test]
fn a_locale_that_is_not_utf8_gets_ascii_unless_glyphs_are_set() {
    let table: [(_, &[_], _); 5] = [
        ("", &[], false),
        ("", &[("LANG", "de_DE.ISO-8859-1")], true),
        ("", &[("LC_ALL", "C")], true),
        ("(glyphs: Unicode)", &[("LC_ALL", "C")], false),
        ("(glyphs: Ascii)", &[], true),
    ];
    for (settings, variables, is_ascii) in table {
        assert_eq!(
            first_picture(settings, variables).is_ascii(),
            is_ascii,
            "{settings} {variables:?}"
        );
    }
}

#[test]
fn the_terminal_is_asked_nothing() {
    let output = first_picture("", &[]);
    let is_query = |sequence: &(&str, char)| matches!(sequence, (_, 'c' | 'n' | 'p') | ("?", 'u'));
    assert_eq!(control_sequences(&output).find(is_query), None);
}

#[test]
fn a_small_window_pauses_and_says_so_and_a_large_one_is_filled() {
    let home = home();
    let mut window = Window::in_mid_game(&home);
    window.resize(30, 8).expect("too small");
    for (columns, rows) in [(0, 0), (1, 1), (3, 200), (200, 2)] {
        let pictures = |window: &Window| window.output().matches("\x1b[2J").count();
        let before = pictures(&window);
        window.resize(columns, rows).wait("a new picture", |window| pictures(window) > before);
    }
    let is_filled = |window: &mut Window| {
        window.text().lines().filter(|line| !line.trim().is_empty()).count() > 40
    };
    window.resize(120, 50).expect(PAUSED).wait("double-size cells", is_filled);
    window.resize(80, 24).expect(PAUSED).drop_a_piece().quit();
    assert!(only_replay(&home).outcome().pieces >= 2);
}

#[test]
fn nothing_is_written_while_paused() {
    let other_home = home();
    let home = home();
    let mut window = Window::in_mid_game(&home);
    window.send("\x1b[O").expect(PAUSED);
    window.wait("a whole picture", |window| window.output().ends_with("\x1b[?2026l"));
    let before = window.output();
    // A game in another window measures the time, and the keys wake this one for nothing.
    window.send("\x1b[I9\x1b[O");
    Window::in_mid_game(&other_home);
    assert_eq!(window.output(), before);
}

#[test]
fn a_stop_from_outside_pauses_the_game_and_the_terminal_is_set_up_once() {
    let home = home();
    let mut window = Window::in_mid_game(&home);
    let flags = window.modes().flags;
    window.signal(Signal::STOP).signal(Signal::CONT).expect(PAUSED).drop_a_piece();
    assert_eq!((window.modes().flags, flags), ([vec![], vec![15]], [vec![], vec![15]]));
    window.quit();
    window.assert_restored();
}
