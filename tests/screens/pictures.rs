//! Snapshots of the screens, and what each does at sizes and on terminals of every kind.

use crossterm::event::Event;
use ratatui::style::Color;
use wallkick::internal::store::Theme;
use wallkick::internal::ui::{Capabilities, Depth, Destination};

use crate::screens::player::{Player, TRUE_COLOUR, fixture, home_with, seeded};

type Visit = fn(&mut Player);

/// How to get to each screen from a game of Marathon with seed 1.
const TOUR: &[(&str, Visit)] = &[
    ("countdown", |_| {}),
    ("game", |player| _ = player.wait(1550).keys(", Space c . x Space")),
    ("pause", |player| _ = player.wait(1550).keys("Space p")),
    ("help", |player| _ = player.keys("?")),
    ("game_over", |player| _ = player.wait(1550).top_out()),
    ("name_entry", |player| _ = player.wait(1550).lose().types("Ab")),
    ("high_scores", |player| _ = player.wait(1550).top_out().keys("t")),
    ("replays", |player| _ = player.wait(1550).top_out().keys("q r")),
    ("delete", |player| _ = player.wait(1550).top_out().keys("q r d")),
    ("viewer", |player| _ = player.wait(1550).top_out().keys("w Space 5")),
    ("statistics", |player| _ = player.wait(1550).top_out().keys("q g")),
    ("share", |player| _ = player.wait(1550).top_out().keys("w 5 f")),
    ("menu", |player| _ = player.keys("p q")),
    ("menu_pinned", |player| _ = player.keys("p q").choose_mode("NES")),
    ("settings", |player| _ = player.keys("p q s")),
    ("settings_tgm", |player| _ = player.keys("p q s Right Right")),
    ("settings_theme", |player| _ = player.keys("p q s").choose_row("Theme")),
    ("bindings", |player| _ = player.keys("p q ? b")),
    ("custom_game", |player| _ = player.keys("p q c")),
    ("watch_choice", |player| _ = player.keys("p q w")),
    ("openers", |player| _ = player.keys("p q o")),
    ("perfect_clears", |player| _ = player.keys("p q a")),
    ("lessons", |player| _ = player.keys("p q e")),
    ("lesson", |player| _ = player.keys("p q e Down Down Down Down Down Down Down Down Enter")),
    ("first_lesson", |player| _ = player.keys("p q e Enter Space")),
    ("editor", |player| {
        _ = player.keys("p q").choose_mode("Practice").keys("Enter e n").types("TI").keys("Enter r")
    }),
    ("positions", |player| {
        _ = player.keys("p q").choose_mode("Practice").keys("Enter e r s a Enter p")
    }),
];

/// These show chance, or the bot's opinion, so they have no snapshot.
const UNSTEADY: &[(&str, Visit)] = &[
    ("drill", |player| _ = player.keys("p q f Left Right Space")),
    ("review", |player| _ = player.wait(1550).top_out().keys("b").wait_for("Accuracy")),
    ("coach", |player| _ = player.wait(1550).top_out().keys("q b")),
    ("puzzle", |player| _ = player.wait(1550).top_out().keys("q u")),
    ("opener", |player| _ = player.keys("p q o Enter")),
    ("perfect_clear", |player| _ = player.keys("p q a Enter").wait_for("It can be done")),
    ("watch", |player| _ = player.keys("p q w Enter")),
    ("versus", |player| _ = player.keys("p q").choose_mode("Versus").keys("Enter").wait(1600)),
    ("trial_well", |player| _ = player.keys("p q s Down Down Down Down Down Tab")),
];

fn visit(visit: Visit, capabilities: Capabilities) -> Player {
    let mut player = Player::in_home(home_with(&[]), capabilities, seeded("marathon"));
    visit(&mut player);
    player
}

/// Dates depend on the day and the time zone, and a replay's file name on chance too.
fn without_dates(text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for shape in [&b"0000-00-00 00:00"[..], b"0000-00-00", b"00000000-000000-marathon-000000"] {
        for start in 0..bytes.len().saturating_sub(shape.len()) {
            let part = &mut bytes[start..start + shape.len()];
            let fits = |(byte, shape): (&u8, &u8)| {
                byte == shape || (byte.is_ascii_hexdigit() && *shape == b'0')
            };
            if part.iter().zip(shape).all(fits) {
                part.copy_from_slice(shape);
            }
        }
    }
    String::from_utf8(bytes).unwrap()
}

#[test]
fn every_screen() {
    for &(name, path) in TOUR {
        insta::assert_snapshot!(name, without_dates(&visit(path, TRUE_COLOUR).text()));
    }
}

#[test]
fn the_panels_of_the_other_kinds_of_mode() {
    for mode in ["sprint", "master", "death", "nes", "wide", "pivot", "versus"] {
        let mut player = Player::at(Destination::Viewer(fixture(mode)));
        insta::assert_snapshot!(
            format!("replay_of_{mode}"),
            without_dates(&player.keys("Space 8").text())
        );
    }
}

#[test]
fn the_colours_of_a_game_in_half_blocks() {
    let mut player = Player::playing("dig");
    insta::assert_debug_snapshot!(player.keys("Space").send(Event::Resize(40, 13)).picture());
}

#[test]
fn the_largest_cells_that_fit_are_chosen_on_every_resize() {
    let mut player = Player::playing("marathon");
    for (size, well_columns) in [
        ((86, 46), 40),
        ((85, 45), 30),
        ((120, 36), 30),
        ((120, 34), 20),
        ((240, 70), 60),
        ((53, 23), 20),
        ((52, 23), 10),
        ((80, 22), 10),
        ((200, 60), 40),
    ] {
        let text = player.send(Event::Resize(size.0, size.1)).text();
        assert_eq!(text.matches('━').count(), well_columns, "{size:?}:\n{text}");
    }
}

/// Tmux takes a row of 80×24 for its status line.
#[test]
fn one_row_less_cuts_no_word_shrinks_no_well_and_hides_no_way_out() {
    for &(name, path) in TOUR.iter().chain(UNSTEADY) {
        let mut player = visit(path, TRUE_COLOUR);
        let floors = player.text().matches(&"━".repeat(20)).count();
        let text = player.send(Event::Resize(80, 23)).text();
        let has_way_out = ["esc", "? ", "q quit"].iter().any(|key| text.contains(key));
        let keeps_wells = name == "pause" || text.matches(&"━".repeat(20)).count() == floors;
        assert!(!text.contains('…') && has_way_out && keeps_wells, "{name}:\n{text}");
    }
}

#[test]
fn no_size_crashes_any_screen() {
    let widths = (0..=8).chain(36..=58).chain([67, 79, 81, 130]);
    for &(_, path) in TOUR.iter().chain(UNSTEADY) {
        let mut player = visit(path, TRUE_COLOUR);
        // Largest first, since a game that no longer fits pauses.
        for (width, height) in widths.clone().rev().flat_map(|width| {
            [50, 25, 21, 16, 13, 12, 11, 10, 2, 1, 0].map(|height| (width, height))
        }) {
            assert_eq!(
                player.send(Event::Resize(width, height)).picture().area.as_size(),
                (width, height).into()
            );
        }
    }
}

#[test]
fn a_plain_terminal_gets_only_ascii_and_no_colour_and_nothing_is_lost_in_translation() {
    for &(name, path) in TOUR.iter().chain(UNSTEADY) {
        let player = visit(path, Capabilities { depth: Depth::NoColour, has_unicode: false });
        assert!(player.text().is_ascii(), "{name}");
        assert!(
            player
                .picture()
                .content
                .iter()
                .all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)),
            "{name}"
        );
        assert!(
            !player.text().contains("??"),
            "{name} has a symbol without a stand-in:\n{}",
            player.text()
        );
    }
}

#[test]
fn the_piece_the_ghost_and_the_stack_differ_without_colour_in_every_theme() {
    let themes = Theme::built_in();
    assert!(themes.len() >= 6);
    for (theme, depth) in themes
        .iter()
        .flat_map(|theme| [Depth::True, Depth::Ansi16, Depth::NoColour].map(|depth| (theme, depth)))
    {
        let home = home_with(&[("settings.ron", &format!("(theme: \"{}\")", theme.name))]);
        let mut player =
            Player::in_home(home, Capabilities { depth, has_unicode: true }, seeded("marathon"));
        let picture = player.wait(1550).keys("Space").wait(300).picture();
        let mut glyphs: Vec<_> = (0..22)
            .flat_map(|y| (30..50).step_by(2).map(move |x| (x, y)))
            .map(|(x, y)| [picture[(x, y)].symbol(), picture[(x + 1, y)].symbol()])
            .collect();
        glyphs.retain(|&glyph| glyph[0] != " ");
        glyphs.sort_unstable();
        assert_eq!(
            glyphs.chunk_by(|a, b| a == b).map(<[_]>::len).collect::<Vec<_>>(),
            [4, 4, 4],
            "{} at {depth:?}",
            theme.name
        );
    }
}
