//! Lists, choices, buttons and key hints, by the mouse alone.

use crossterm::event::MouseEventKind::{Down, ScrollDown, ScrollUp};
use crossterm::event::{Event, MouseButton};

use crate::screens::player::Player;

#[test]
fn a_game_is_chosen_and_started_in_the_menu() {
    let mut player = Player::at_menu();
    assert!(player.app.needs().mouse);
    player.click("ARCADE").click("Death").sees("▸ Death").click("PLAY ").sees("▸ Marathon");
    player
        .click("League")
        .click("◂")
        .sees("A friend")
        .click("First to")
        .click("▸  ")
        .sees("3 wins");
    player.click("Sprint").click("◂").sees("20 rows").click("Sprint").sees("NEXT");
    player.keys("p q").click("PRESS ENTER").sees("NEXT");
}

#[test]
fn a_hint_stands_for_its_key_and_the_right_button_goes_back() {
    let mut player = Player::at_menu();
    player.click("next page").sees("▸ Master").click("↑↓").sees("▸ League");
    player.click("help").sees("HELP").point(Down(MouseButton::Right), "HELP").sees("▸ League");
    assert!(player.click("quit").app.is_done());
}

#[test]
fn the_wheel_stops_at_the_ends_and_a_clicked_row_stays_under_the_mouse() {
    let mut player = Player::at_menu();
    player.keys("w").point(ScrollUp, "Speed").sees("▸ Marathon");
    player.point(ScrollDown, "Speed").sees("▸ Sprint");
    let row_of = |player: &Player| {
        player.text().lines().position(|row| row.contains("  League") || row.contains("▸ League"))
    };
    let before = row_of(&player);
    assert_eq!(row_of(player.click("League").sees("▸ League")), before);
    player.click("▸ League").sees("take over");
}

#[test]
fn a_dialog_takes_its_buttons_and_a_click_beside_it_reaches_nothing_below() {
    let mut player = Player::playing("marathon");
    player.top_out().click("Name").types("Ada").click("keep this").sees("Name  Ada");
    player.click("Menu").keys("r").click("delete").sees("Delete the replay");
    player.click("watch").sees("REPLAYS").does_not_see("Delete the replay");
    player.click("delete").click("y delete").sees("No replays yet");
}

#[test]
fn a_setting_is_chosen_and_turned() {
    let mut player = Player::at_menu();
    player.click("settings").click("◂").click("Keys").click("▸ Keys").sees("Preset");
    assert!(player.file("settings.ron").contains("\n    rotation: \"nes\""));
    player.click("Hold").click("▸ Hold").sees("press a key").click("cancel").sees("add a key");
}

#[test]
fn buttons_are_found_in_a_big_window_too() {
    let mut player = Player::at_menu();
    player.send(Event::Resize(200, 55)).click("TRAIN").click("PRESS ENTER").sees("try it");
}

#[test]
fn the_trainers_lists_take_clicks() {
    let mut player = Player::at_menu();
    assert!(player.keys("o").app.needs().mouse);
    player.click("DT Cannon").sees("▸ DT Cannon").click("back").keys("a");
    player.click("From an empty well").sees("▸ From an empty well").sees("Ten pieces for four");
}

#[test]
fn the_pause_menu_takes_clicks_but_not_the_one_that_only_focuses_the_window() {
    let mut player = Player::playing("marathon");
    player.keys("p").click("SCORE").sees("▸ Resume");
    player.click("Settings").sees("▸ Settings").click("Settings").sees("Rotation system");
}
