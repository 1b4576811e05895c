use crossterm::event::KeyEventKind::{Press, Release};
use wallkick::internal::ui::Destination;

use crate::screens::player::{Player, TRUE_COLOUR, home_with};

#[test]
fn the_rotation_setting_holds_from_the_next_game_and_the_look_at_once() {
    let mut player = Player::playing("marathon");
    player
        .keys("p Down Down Enter Right Right")
        .sees("◂ TGM ▸")
        .keys("Down Left Esc")
        .sees("SRS")
        .keys("p")
        .wait(1600)
        .does_not_see("▛▔");
    player.keys("r").sees("TGM");
    assert!(player.file("settings.ron").contains("rotation: \"tgm\""));
}

#[test]
fn previews_are_never_more_than_the_mode_allows() {
    let rows_of_next = |player: &Player| {
        player.text().lines().filter(|line| line.chars().nth(52) == Some('│')).count()
    };
    assert_eq!(
        (rows_of_next(&Player::playing("marathon")), rows_of_next(&Player::playing("nes"))),
        (14, 2)
    );
    let mut player = Player::at_menu();
    assert_eq!(rows_of_next(player.keys("s Down Down Right Right Right Esc Enter")), 5);
}

#[test]
fn a_row_that_does_nothing_in_this_terminal_says_so() {
    let mut player = Player::at_menu();
    player.keys("s Down Down Down Down Down").sees("(33 ms)  unused").sees("no key releases");
    player.key("s", Release).does_not_see("ms)  unused").does_not_see("Unused");
    player.choose_row("Volume").sees("no sound can be").app.attach_speaker();
    player.does_not_see("nused");
}

#[test]
fn a_highlighted_name_takes_typing_and_moving_on_keeps_it() {
    let mut player = Player::at_menu();
    player.keys("s").choose_row("Player name").types("jhq k").keys("Down").sees("▸ Keys");
    assert!(player.file("settings.ron").contains("name: \"jhq k\""));
    player.keys("Up").types("Rob").keys("Esc").sees("jhq k").sees("SETTINGS");
}

#[test]
fn someone_who_moves_with_letters_passes_over_the_rows_that_take_typing() {
    let mut player = Player::at_menu();
    player.keys("s j j j j j j").sees("▸ ARR").keys("l").sees("2.1").keys("k k k q").sees("1 PLAY");
    assert!(player.file("settings.ron").contains("name: \"Player\""));
}

#[test]
fn every_way_to_write_an_instant_soft_drop_is_taken() {
    let mut player = Player::at_menu();
    player.keys("s").choose_row("Soft drop");
    for instant in ["inf", "INF", "∞", "0", "instant"] {
        player.types("7").keys("Enter").sees("7×");
        player.types(instant).keys("Enter").sees("◂ instant ▸");
    }
}

#[test]
fn the_figures_for_experts_come_with_their_modes_or_by_the_setting() {
    Player::playing("marathon").sees("LINES").does_not_see("PPS").does_not_see("FAULTS");
    Player::playing("versus").sees("SENT").does_not_see("APM");
    Player::playing("sprint").sees("PPS").sees("KPP").sees("FAULTS");
    for (mode, figure) in [("Marathon", "KPP"), ("Versus", "CANC")] {
        let mut player = Player::at_menu();
        player.keys("s").choose_row("Expert figures").keys("Right Esc");
        player.choose_mode(mode).keys("Enter").sees("PPS").sees(figure);
    }
}

#[test]
fn the_handling_of_one_of_two_players_is_tried_with_their_keys() {
    let mut player = Player::at_menu();
    player.keys("s").choose_row("Left player").keys("Enter").choose_row("[ Try them ]");
    player.keys("Enter").sees("a d move").keys(",").does_not_see("┃▛▔").keys("z").sees("┃▛▔");
}

#[test]
fn new_handling_can_be_tried_at_once() {
    let mut player = Player::at_menu();
    player
        .keys("s Down Down Down Down Down Down Enter 0 Enter")
        .sees("0 (instant)")
        .key("x", Release)
        .keys("Tab");
    let before = player.text();
    player.key("Left", Press).wait(200);
    let at_wall = |text: &str| text.contains("┃▛▔");
    assert!(!at_wall(&before) && at_wall(&player.text()), "{}", player.text());
}

#[test]
fn presets_and_new_keys_reach_the_game_and_its_hints() {
    let mut player = Player::at_menu();
    player.keys("s Down Down Down Down Enter Right Enter").sees("WASD is in use");
    player
        .keys("Down Enter m")
        .sees("a  m")
        .keys("Enter d")
        .sees("d  conflict")
        .sees("d is also Move right")
        .keys("Backspace")
        .does_not_see("conflict");
    player.keys("Esc Esc Enter").wait(1500).sees("a d move");
    let column = player.piece_column().unwrap();
    assert_eq!(player.keys("m a").piece_column(), Some(column - 2));
    player.keys("?").sees("a m").keys("Esc q").sees("1 PLAY");
}

#[test]
fn a_custom_game_is_saved_as_a_mode_and_played() {
    let mut player = Player::at_menu();
    player
        .keys("Down c Up Enter")
        .types("Sprint 20G")
        .keys("Enter Down Down Down Down Down Down Left")
        .sees("Gravity: 20G, not");
    player
        .keys("End Up Enter")
        .wait(1600)
        .sees("SPRINT 20G")
        .keys("p q")
        .sees("YOUR OWN")
        .sees("▸ Sprint 20G");
    let file = player.file("modes/sprint-20g.ron");
    assert!(file.contains("based_on: \"sprint\"") && file.contains("RowsPerFrame"), "{file}");
}

#[test]
fn a_custom_game_that_cannot_be_played_or_named_is_not_saved() {
    let mut player = Player::at_menu();
    player
        .keys("c Up Enter")
        .types("Sprint")
        .keys("Enter")
        .sees("There is already a mode called")
        .keys("End Enter")
        .sees("CUSTOM GAME");
    player
        .keys("Home Enter")
        .types("x")
        .keys("Enter Down Down Down Right Right Right Right Right Right Right Right Down Down");
    player.keys(&"Left ".repeat(14)).sees("at_once must be").keys("End Enter");
    assert!(!player.home().join("modes").exists());
}

#[test]
fn a_preset_asks_before_it_replaces_keys_of_the_players_own() {
    let mut player = Player::at_menu();
    player.keys("? b Down Enter m Up Enter").sees("again to replace").sees("not in use");
    player.keys("Enter").sees("Guideline is in use");
}

#[test]
fn a_mode_of_the_players_and_a_built_in_one_of_its_name_are_both_played_and_listed_apart() {
    let mine = r#"(based_on: "marathon", title: "Marathon", rules: (width: 6))"#;
    let mut player =
        Player::in_home(home_with(&[("modes/marathon.ron", mine)]), TRUE_COLOUR, Destination::Menu);
    player.keys("Enter").wait(1500).top_out().keys("q 4 Up").sees("Based on Marathon");
    player.keys("Enter").wait(1500).top_out().sees("Rank 1 of 1");
    player.keys("t").sees("Marathon (yours)").keys("Left").sees("Marathon (built-in)");
    player.keys("Esc q r Right").sees("Marathon (built-in), newest").sees("1 game");
}

#[test]
fn handling_is_stepped_in_tenths_or_typed_in_frames_or_milliseconds() {
    let mut player = Player::at_menu();
    player.keys("s Down Down Down Down Down Left").sees("9.9 (165 ms)");
    player.keys("Enter").types("92 ms").keys("Enter").sees("5.5 (92 ms)");
    player.keys("Enter").types("31").keys("Enter").sees("Type frames from 1 to 30");
    player.types("6,5").keys("Enter").sees("6.5 (108 ms)");
    player.keys("Down Down Down Enter").types("41").keys("Enter Right").sees("60×");
    player.keys("Right").sees("◂ instant ▸");
    assert!(player.file("settings.ron").contains("das: 6.5,"));
}
