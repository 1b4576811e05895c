//! The cards, panels and results of the NES and TGM practice, and a race at one keyboard.

use wallkick::internal::ui::{Destination, NewGame, Opponent};
use wallkick::{Mode, Status};

use crate::screens::player::Player;

fn race(mode: &str, level: u32) -> Player {
    let game = NewGame::of(Mode::built_in(mode).unwrap());
    let opponent = Some(Opponent::Human);
    let mut player = Player::at(Destination::Play(NewGame {
        seed: Some(1),
        level: Some(level),
        opponent,
        ..game
    }));
    player.wait(1550);
    player
}

/// With the cursor on the card of the mode with this title.
fn on_card(title: &str) -> Player {
    let mut player = Player::at_menu();
    player.choose_mode(title).keys("Space");
    player
}

#[test]
fn the_nes_card_offers_the_tournament_and_remembers_it() {
    let mut player = on_card("NES");
    player.keys("Down Right").sees("Tournament").keys("Up Left").sees("29");
    let mut player = player.restart();
    player.choose_mode("NES").sees("Tournament").keys("Enter").wait(2000);
    assert_eq!(player.figure("LEVEL"), "29");
    insta::assert_snapshot!("nes_panel", Player::playing("nes").text());
}

#[test]
fn an_nes_result_has_its_players_figures_and_the_card_a_best_for_each_start() {
    let mut player = Player::at_menu();
    player.choose_mode("NES").keys("Right Enter").wait(1550).top_out();
    player.sees("Burn").sees("Drought").sees("DAS").does_not_see("KPP").does_not_see("Combo");
    player.keys("Esc").sees("From level 1");
}

#[test]
fn a_race_ends_as_soon_as_the_one_who_is_left_has_passed_the_other() {
    let mut player = race("nes", 0);
    // The left player scores by dropping, and tops out. The right one has not passed them yet.
    player.keys_until("f", "TOPPED OUT");
    insta::assert_snapshot!("nes_race", player.wait(1000).text());
    player.keys_until("h", "RESULT");
    let replay = &player.replays()[0];
    assert!(replay.to_string().contains("chase: true") && replay.outcome().status != Status::Quit);
    player.wait(1000).keys("w End").sees("PLAYER 2");
}

#[test]
fn a_sprint_against_the_bot_is_over_when_the_bot_finishes_and_is_not_ranked() {
    let mut player = on_card("Sprint");
    player.keys("Left Down Down Left").sees("Both get the same").keys("Enter");
    player.wait_for("Champion beats").sees("not ranked");
    assert_eq!(player.replays()[0].outcome().status, Status::Lost);
}

#[test]
fn a_section_comes_again_and_again() {
    let mut player = on_card("Death");
    player.keys("Right Down Down Right").sees("One section").keys("Enter").wait(1550).sees("BEST");
    player.keys_until("Down", "TOPPED OUT");
    player.wait(3500);
    assert_eq!(player.figure("LEVEL").split('/').next(), Some("100"));
}

#[test]
fn either_roll_can_be_played_with_a_twist_and_is_reviewed() {
    let mut player = on_card("Master 3");
    player.keys("Down Down Left Down Left").sees("Invisible roll").sees("20G and Big");
    player.keys("Enter").wait(1550).sees("ROLL");
    player.keys_until("Down", "not ranked");
    player.wait(1000).keys("b").wait_for("Accuracy");
    assert!(player.replays()[0].to_string().contains("start_in_roll: Invisible"));
}

#[test]
fn the_retry_of_a_resumed_exercise_is_still_practice() {
    let mut player = on_card("Master");
    player.keys("Down Down Down Right Right").sees("Big").keys("Enter").wait(1550).keys("v");
    let mut player = player.restart();
    player
        .keys("Enter Enter")
        .wait(1550)
        .keys("r")
        .wait(1550)
        .keys_until("v", "Practice is not ranked");
}
