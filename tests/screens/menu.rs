//! The menu's choices and memory, and the player's own modes.

use crossterm::event::Event;
use wallkick::internal::ui::Destination;

use crate::screens::player::{Player, TRUE_COLOUR, home_with};

const MINE: &str = "// My own.\n(\n    based_on: \"sprint\",\n    rules: (\n        width: 8, // narrow\n        kicks: false,\n    ),\n)\n";

fn with_modes(files: &[(&str, &str)]) -> Player {
    Player::in_home(home_with(files), TRUE_COLOUR, Destination::Menu)
}

#[test]
fn a_system_chosen_on_a_card_is_remembered_for_that_mode_alone() {
    let mut player = Player::at_menu();
    player.choose_mode("Sprint").keys("Space Down Right Right").sees("SRS+ for this mode only");
    let mut player = player.restart();
    player.choose_mode("Master").sees("TGM").does_not_see("for this mode");
    player.choose_mode("Marathon").sees("SRS").does_not_see("SRS+");
    player.choose_mode("Sprint").keys("Enter").sees("SRS+").keys("p q");
    player.keys("Space Down Left Left").sees("◂ SRS ▸").does_not_see("for this mode");
    assert!(!player.file("settings.ron").contains("\n    mode_rotations: {\"sprint"));
    player.keys("Esc").choose_mode("NES").sees("It always has");
}

#[test]
fn no_key_of_the_game_changes_a_card() {
    let mut player = Player::at_menu();
    player.keys("x z Space Space , . v").sees("▸ Marathon").sees("SRS");
    assert!(!player.home().join("settings.ron").exists());
}

#[test]
fn a_system_chosen_in_the_settings_replaces_those_chosen_on_cards_and_says_so() {
    let mut player = with_modes(&[("settings.ron", r#"(mode_rotations: {"marathon": "tgm"})"#)]);
    player.sees("TGM for this mode only").keys("s").sees("But Marathon has TGM");
    player.keys("Right").sees("◂ SRS ▸").sees("replaces what you had chosen for 1 mode");
    player.does_not_see("But Marathon").keys("Esc").does_not_see("for this mode");
    player.keys("Enter").sees("SRS").does_not_see("TGM");
}

#[test]
fn a_cards_level_length_and_wins_outlast_the_program() {
    let mut player = Player::at_menu();
    player.keys("Right Right Right Right").sees("◂ 5 ▸");
    player.choose_mode("Sprint").keys("Left").choose_mode("League").keys("+");
    let mut player = player.restart();
    player.choose_mode("League").sees("3 wins").choose_mode("Sprint").sees("20 rows");
    assert_eq!(player.choose_mode("Marathon").keys("Enter").figure("LEVEL"), "5");
}

#[test]
fn a_remembered_choice_that_a_mode_lacks_is_passed_over() {
    let choices = r#"(mode_choices: {"marathon": (level: 999, length: 7, wins: 200), "gone": ()})"#;
    assert_eq!(with_modes(&[("settings.ron", choices)]).keys("Enter").figure("LEVEL"), "1");
}

#[test]
fn help_away_from_the_modes_names_no_mode_that_the_cursor_has_passed() {
    let mut player = Player::at_menu();
    player.choose_mode("Master").keys("?").sees("Master has no hard drop").keys("Esc");
    player.keys("5 ?").sees("How to play").sees("Hard drop").does_not_see("Master");
}

#[test]
fn a_new_player_is_pointed_to_the_first_course_until_a_game_is_played() {
    let mut player = Player::at_menu();
    player.sees("New to the game?").keys("Enter").sees("MARATHON").wait(1500).top_out();
    player.restart().sees("▸ Marathon").does_not_see("New to the game?");
}

#[test]
fn a_card_without_a_best_names_the_one_under_another_system() {
    let mut player = Player::at_menu();
    player.keys("Enter").wait(1500).top_out();
    player.restart().keys("Space Down Right").sees("◂ TGM ▸").sees(" with SRS");
}

#[test]
fn the_menu_opens_on_the_mode_that_was_played_last() {
    let mut player = Player::playing("ultra");
    player.keys("Space p q").sees("▸ Ultra");
    player.restart().sees("▸ Ultra");
}

#[test]
fn an_edited_mode_keeps_its_comments_and_its_other_rules() {
    let mut player = with_modes(&[("modes/mine.ron", MINE)]);
    player.choose_mode("mine").keys("m").sees("EDIT MODE").keys("Down Down Right End Enter");
    let file = player.sees("▸ mine").file("modes/mine.ron");
    assert_eq!(file.replace("\n    title: \"mine\",", ""), MINE.replace("width: 8", "width: 9"));
    player.keys("Enter").sees(&format!("┗{}┛", "━".repeat(18)));
}

#[test]
fn a_mode_is_deleted_on_the_second_press_unless_another_is_based_on_it() {
    let mut player =
        with_modes(&[("modes/mine.ron", MINE), ("modes/next.ron", "(based_on: \"mine\")")]);
    player.choose_mode("mine").keys("d d").sees("next is based on it").keys("Esc");
    player.choose_mode("next").keys("d").sees("again to delete").keys("d").does_not_see("next  ");
    player.sees("▸ mine").keys("d d").does_not_see("mine");
    assert_eq!(player.home().join("modes").read_dir().unwrap().count(), 0);
    player.choose_mode("Sprint").keys("d d m").sees("▸ Sprint");
}

#[test]
fn a_match_goes_to_the_wins_chosen_on_its_card_and_so_does_its_rematch() {
    let mut player = Player::at_menu();
    player.choose_mode("League").sees("2 wins").keys("- - -").sees("1 win ");
    player.keys("Enter").sees("○").does_not_see("○ ○").sees("APM").sees("CANC");
    player.wait(1550).top_out().sees("0 - 1").keys("r").does_not_see("○ ○");
    assert_eq!(player.replays()[0].outcome().status, wallkick::Status::Lost);

    player.keys("p q").keys(&"+ ".repeat(14)).sees("15 wins").keys("Enter").sees("0/15");
}

#[test]
fn keys_typed_while_a_game_that_was_quit_is_saved_reach_the_menu() {
    let mut player = Player::playing("marathon");
    player.keys("Space p").waits_for_files = false;
    player.keys_at(0, "q Down Down").app.finish_file_work();
    player.sees("▸ Blitz");
}

#[test]
fn a_system_that_an_edit_pinned_can_be_freed_again() {
    let pinned = r#"(based_on: "sprint", rotation: "tgm", pin_rotation: true)"#;
    let mut player = with_modes(&[("modes/mine.ron", pinned)]);
    player.choose_mode("mine").keys("m").sees("TGM").keys("Left Left").sees("as in Settings");
    player.keys("End Enter").does_not_see("It always has").keys("Space").sees("◂ TGM ▸");
}

#[test]
fn a_system_set_for_one_length_holds_for_it() {
    let mut player = with_modes(&[("settings.ron", r#"(mode_rotations: {"sprint-20": "tgm"})"#)]);
    player.choose_mode("Sprint").sees("SRS").keys("Left").sees("TGM for this mode");
}

#[test]
fn a_digit_or_tab_opens_a_page_and_the_cursor_runs_on_into_the_next() {
    let mut player = Player::at_menu();
    player.sees("▸ Marathon").sees("Versus").does_not_see("Wide").does_not_see("Master");
    player.keys("2").sees("▸ Master").keys("Tab").sees("Wide").sees("Wipe").sees("Pivot");
    player.keys("Up").sees("▸ Shirase").keys("9").sees("▸ Shirase").keys("1 Up").sees("▸ Help");
}

#[test]
fn every_mode_is_a_digit_and_a_few_steps_away_and_in_view_on_its_page() {
    let mut player = Player::at_menu();
    let pages: Vec<_> = ["1", "2", "3", "4"]
        .map(|digit| player.send(Event::Resize(80, 23)).keys(digit).text())
        .into();
    let modes = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/config/modes")).unwrap();
    for path in modes.map(|file| file.unwrap().path()) {
        let file = std::fs::read_to_string(&path).unwrap();
        let title = file.split_once("title: \"").unwrap().1.split('"').next().unwrap();
        // Another length, or a variant, shares the row of its mode.
        let title = if title.starts_with("NES ") { "NES" } else { title };
        let title = title.trim_end_matches(" 100").trim_end_matches(" 20").trim_end_matches(" 10");
        let is_its_row =
            |row: &str| row.chars().skip(3).take(15).collect::<String>().trim() == title;
        assert!(pages.iter().any(|page| page.lines().any(is_its_row)), "{title}");
    }
}

#[test]
fn the_bot_plays_beside_the_menu_until_it_is_left_alone() {
    let mut player = Player::at_menu();
    let empty = player.text();
    while player.wait(100).text() == empty {
        assert!(player.app.wake_at().is_some(), "it came to rest without a move");
    }
    assert_eq!(player.wait(20_000).app.wake_at(), None);
    assert!(player.keys("Down").app.wake_at().is_some());
    assert_eq!(player.keys("s").app.wake_at(), None, "it plays on under another screen");
    assert!(player.wait(60_000).keys("Esc").app.wake_at().is_some());
    assert!(player.replays().is_empty());
}

#[test]
fn nothing_moves_in_the_menu_without_full_effects_or_the_room_for_a_well() {
    for settings in ["(effects: Calm)", "(effects: Off)"] {
        let mut player = with_modes(&[("settings.ron", settings)]);
        assert_eq!(player.does_not_see("┗").app.wake_at(), None, "{settings}");
    }
    assert_eq!(Player::at_menu().send(Event::Resize(60, 20)).app.wake_at(), None);
}

#[test]
fn the_menu_says_how_to_turn_the_sound_on_where_there_is_any() {
    let mut player = Player::at_menu();
    player.does_not_see("turn sound on").app.attach_speaker();
    player.sees("f8 turn sound on").click("turn sound on").sees("f8 mute");
    assert!(player.file("settings.ron").contains("\n    volume: 60"));
}

#[test]
fn the_card_of_a_page_shows_a_little_of_what_is_behind_it() {
    let mut player = Player::at_menu();
    player.choose_row("Lessons").sees("0 of 6").choose_row("High scores").does_not_see("YOUR BEST");
    player.choose_mode("Marathon").keys("Enter").wait(1500).top_out();
    player.restart().choose_row("High scores").sees("YOUR BEST").sees("Marathon · SRS");
}
