use std::time::Duration;

use crossterm::event::KeyEventKind::{Press, Release, Repeat};
use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use wallkick::Status;
use wallkick::internal::BUILT_IN_MODES;
use wallkick::internal::ui::Destination;

use crate::screens::player::{Player, TRUE_COLOUR, fixture, home_with, seeded};

/// In a terminal that has shown that it reports releases.
fn with_releases(mode: &str) -> Player {
    let mut player = Player::at(seeded(mode));
    player.key("Enter", Release).wait(1550);
    player
}

#[test]
fn enter_starts_a_first_game() {
    Player::at_menu().keys("Enter Enter").wait(1500).sees("MARATHON").sees("LINES");
}

#[test]
fn a_key_shows_before_its_frame_is_over() {
    let mut player = Player::playing("marathon");
    let column = player.piece_column().unwrap();
    assert_eq!(player.key("Left", Press).piece_column(), Some(column - 1));
    assert_eq!(player.wait(100).piece_column(), Some(column - 1));
}

#[test]
fn every_mode_shows_its_whole_first_piece_at_80_by_24() {
    for (mode, _) in BUILT_IN_MODES.iter().filter(|mode| !["versus", "league"].contains(&mode.0)) {
        let text = Player::playing(mode).text();
        let floor: Vec<char> =
            text.lines().find(|line| line.contains('┗')).unwrap().chars().collect();
        let [left, right] =
            ['┗', '┛'].map(|corner| floor.iter().position(|&c| c == corner).unwrap());
        // In the arcade the next piece stands above the well, over a line.
        let rows = text.rsplit("────────────────────").next().unwrap().lines();
        let well: String = rows.flat_map(|line| line.chars().take(right).skip(left)).collect();
        let cells = if *mode == "wide" {
            well.matches('█').count() * 2 + well.matches(['▀', '▄']).count()
        } else {
            well.matches("▗▇").count()
        };
        assert_eq!(cells, 4, "{mode}:\n{text}");
    }
}

#[test]
fn a_held_drop_key_drops_two_pieces_with_taps_and_one_with_releases() {
    let mut tapping = Player::playing("dig");
    tapping.keys_at(500, "Space").keys_at(33, &"Space ".repeat(30));
    assert_eq!(tapping.figure("PIECES"), "2");
    assert_eq!(
        tapping.wait(200).keys("Space").figure("PIECES"),
        "3",
        "a deliberate tap still drops"
    );

    let mut holding = with_releases("dig");
    holding.key("Space", Press).wait(500);
    for _ in 0..30 {
        holding.key("Space", Repeat).wait(33);
    }
    assert_eq!(holding.figure("PIECES"), "1");
}

#[test]
fn the_slow_repeats_of_macos_are_known_by_the_wait_before_them() {
    let mut player = Player::playing("dig");
    assert_eq!(player.keys_at(500, "Space").keys_at(90, &"Space ".repeat(9)).figure("PIECES"), "2");
}

#[test]
fn quick_deliberate_drops_all_count() {
    assert_eq!(Player::playing("dig").keys_at(90, &"Space ".repeat(4)).figure("PIECES"), "4");
    assert_eq!(
        Player::playing("dig").keys_at(40, "Space Left Space Right Space Space").figure("PIECES"),
        "4"
    );
}

#[test]
fn a_direction_held_through_the_countdown_is_charged() {
    let mut player = Player::at(seeded("marathon"));
    player.key("Enter", Release).wait(500).key("Left", Press).wait(1000 + 120);
    assert_eq!(player.piece_column(), Some(0));
}

#[test]
fn no_key_is_stuck_after_focus_loss_a_pause_or_caps_lock() {
    let mut player = with_releases("marathon");
    player.key("Left", Press).wait(50).send(Event::FocusLost).sees("PAUSED");
    player.key("p", Press).key("p", Release).wait(2500);
    assert_eq!(player.piece_column(), Some(2));

    let settings = "(keys: (left: [\"a\"], half: []))";
    let mut player =
        Player::in_home(home_with(&[("settings.ron", settings)]), TRUE_COLOUR, seeded("marathon"));
    player.key("Enter", Release).wait(1550).key("a", Press).wait(50);
    player
        .send(Event::Key(KeyEvent::new_with_kind(KeyCode::Char('A'), KeyModifiers::NONE, Release)))
        .wait(1000);
    assert_eq!(player.piece_column(), Some(2));
}

#[test]
fn pausing_hides_the_board_stops_the_clock_and_counts_in() {
    let mut player = Player::playing("sprint");
    player.keys("Space").wait(1000).keys("p").does_not_see("▗▇").does_not_see("▂▟");
    let time = player.figure("TIME");
    assert_eq!(player.app.wake_at(), None);
    assert_eq!(player.wait(5000).keys("Enter").wait(1200).sees("▂▟").figure("TIME"), time);
    assert_ne!(player.wait(500).figure("TIME"), time);
}

#[test]
fn a_stall_pauses_and_the_lost_time_is_not_played() {
    let mut player = Player::playing("death");
    let time = player.figure("TIME");
    player.now += Duration::from_secs(30);
    player.app.wake(player.now);
    assert_eq!(player.wait(100).sees("PAUSED").figure("TIME"), time);
    assert!(player.keys("q").replays()[0].outcome().frames.0 < 10);
}

#[test]
fn a_window_that_is_too_small_pauses_and_says_what_it_needs() {
    let mut player = Player::playing("wide");
    player.send(Event::Resize(41, 12)).sees("It needs 43×13, and is 41×12.");
    player.keys("Enter").wait(3000).send(Event::Resize(20, 6)).sees("43×13");
    assert_eq!(player.send(Event::Resize(80, 24)).sees("PAUSED").figure("TIME"), "0:00");
}

#[test]
fn retry_asks_again_only_late_in_a_run() {
    let mut player = Player::playing("zen");
    assert_eq!(player.keys("Space r").figure("SCORE"), "0");
    player.wait(1500).keys(&"Space ".repeat(25)).keys("r").sees("Press r again");
    assert_ne!(player.wait(3000).keys("r").figure("SCORE"), "0", "the first press has run out");
    assert_eq!(player.keys("r").figure("SCORE"), "0");
    assert_eq!(
        player.replays().iter().map(|replay| replay.outcome().status).collect::<Vec<_>>(),
        [Status::Quit; 2]
    );
}

#[test]
fn a_key_that_the_mode_lacks_gets_a_word() {
    let mut player = Player::playing("master");
    player
        .sees("drop, locks")
        .keys("c")
        .sees("Master has no hold")
        .keys("Space")
        .sees("no hard drop")
        .keys("a")
        .sees("no half turn");
}

#[test]
fn hammering_at_game_over_neither_skips_the_screen_nor_changes_the_name() {
    let mut player = Player::at_menu();
    player.keys("Enter").wait(1500);
    for _ in 0..60 {
        player.keys_at(60, "Space x Down z c Left Up a v Right");
    }
    player.sees("GAME OVER").sees("New personal best").sees("Name  _ type yours");
    player.wait(1000).keys("Space Left Right Space").sees("Name  _ type yours");
    assert!(player.file("scores.ron").contains("name: \"Player\""));
}

#[test]
fn a_name_signs_the_score_the_replay_and_the_next_game() {
    let mut player = Player::at_menu();
    player
        .keys("Enter")
        .wait(1500)
        .lose()
        .types("Tess Q")
        .keys("Enter t")
        .sees("▸ 1  ")
        .sees("  Tess Q  ")
        .sees("new");
    assert!(player.replays()[0].to_string().contains("name: \"Tess Q\""));
    player.keys("Esc r").wait(1500).top_out().sees("of 2").sees("Name  Tess Q");
}

#[test]
fn what_does_not_rank_says_why() {
    Player::playing("marathon")
        .top_out()
        .sees("a chosen seed sets no best")
        .keys("q")
        .sees("none yet")
        .keys("t")
        .sees("seed");
    Player::playing("sprint").top_out().sees("Only a finished run is ranked");
    let mut player = Player::at_menu();
    player
        .choose_mode("Master")
        .keys("Right")
        .sees("◂ 100 ▸")
        .sees("practice: not ranked")
        .keys("Enter")
        .wait(1500)
        .top_out()
        .sees("is practice, and not ranked");
    player.keys("t").sees("No scores yet");
}

#[test]
fn a_match_is_played_in_rounds_and_tallied() {
    let mut player = Player::at_menu();
    player
        .choose_mode("Versus")
        .sees("0 won, 0 lost")
        .keys("Enter")
        .wait(1500)
        .top_out()
        .sees("0 - 2 against");
    player.keys("q").sees("0 won, 1 lost");
    assert_eq!(player.replays()[0].outcome().status, Status::Lost);
}

#[test]
fn a_higher_start_has_no_splits_for_the_sections_before_it() {
    let mut player = Player::at_menu();
    player.choose_mode("Master").keys(&"Right ".repeat(5)).keys("Enter").wait(1500).top_out();
    player.sees("Grade 9, level 5").does_not_see("100 ");
}

#[test]
fn leaving_zen_shows_its_summary() {
    Player::playing("zen").keys("Space p q").sees("This mode is not ranked").sees("Pieces");
}

#[test]
fn esc_closes_a_notice_and_one_too_many_does_not_end_the_program() {
    let home = home_with(&[(
        "modes/typo.ron",
        "(based_on: \"sprint\", rules: (gravty: RowsPerFrame(20)))",
    )]);
    let mut player = Player::in_home(home, TRUE_COLOUR, Destination::Menu);
    player.sees("`gravity`?").keys("Esc").does_not_see("gravity").keys("Esc").sees("again to quit");
    assert!(!player.keys("Down Esc").app.is_done());
    assert!(player.keys("Esc").app.is_done());
}

#[test]
fn retry_is_one_key_in_a_short_mode_and_elsewhere_the_setting_decides() {
    let roomy = |goal| format!(r#"(based_on: "zen", panel: [Pieces], rules: (goal: {goal}))"#);
    let cases = [
        ("Rows(40)", true, false),
        ("Time(7200)", true, false),
        ("Rows(150)", true, true),
        ("Rows(150)", false, false),
    ];
    for (goal, setting, asks) in cases {
        let files = [
            ("modes/roomy.ron", &*roomy(goal)),
            ("settings.ron", &format!("(confirm_retry: {setting})")),
        ];
        let mut player = Player::in_home(home_with(&files), TRUE_COLOUR, Destination::Menu);
        player.choose_mode("roomy").keys("Enter").wait(1550).keys(&"Space ".repeat(25)).keys("r");
        assert_eq!(player.figure("PIECES"), if asks { "25" } else { "0" }, "{goal} {setting}");
    }
}

#[test]
fn in_the_arcade_the_next_piece_stands_in_the_columns_where_it_will_spawn() {
    let solid = |player: &Player, rows: std::ops::Range<usize>| -> Vec<Vec<bool>> {
        let row = |line: &str| {
            format!("{line:45}").chars().take(45).skip(23).map(|c| "▗▇".contains(c)).collect()
        };
        player.text().lines().take(rows.end).skip(rows.start).map(row).collect()
    };
    let mut player = Player::playing("master");
    for _ in 0..6 {
        let next = solid(&player, 0..2);
        assert_eq!(next.concat().iter().filter(|&&is_solid| is_solid).count(), 8);
        assert_eq!(solid(player.keys("v").wait(1100), 3..5), next);
    }
}

#[test]
fn the_section_table_is_in_play_in_the_result_and_in_the_viewer() {
    let mut player = Player::playing("death");
    player.sees("TOTAL TET").sees("500 by 3:25");
    player.top_out().sees("TOTAL TET").does_not_see("T-spins").keys("w").sees("TOTAL TET");
}

#[test]
fn practice_switches_timed_garbage_on_and_off() {
    let mut player = Player::playing("practice");
    let rows_of_garbage = |player: &Player| {
        player.text().lines().filter(|row| row.matches("▂▟").count() == 9).count()
    };
    assert_eq!(rows_of_garbage(player.wait(9000).sees("garbage is off")), 0);
    assert!(rows_of_garbage(player.keys("b").sees("garbage is on").wait(5000).keys("Space")) > 0);
    let risen = rows_of_garbage(player.keys("b").wait(500).keys("Space"));
    assert_eq!(rows_of_garbage(player.wait(9000).keys("Space")), risen);
}

#[test]
fn the_arcades_next_piece_stands_above_the_well_in_any_usual_window() {
    for (system, size) in
        [("tgm", (80, 24)), ("srs", (80, 24)), ("tgm", (120, 42)), ("srs", (120, 45))]
    {
        let home = home_with(&[("settings.ron", &format!("(rotation: \"{system}\")"))]);
        let mut player = Player::in_home(home, TRUE_COLOUR, seeded("shirase"));
        player.send(Event::Resize(size.0, size.1)).wait(1550).sees("SHIRASE").does_not_see("NEXT");
    }
    Player::at(Destination::Viewer(fixture("master2"))).sees("REPLAY").does_not_see("NEXT");
}
