//! Two people at one keyboard.

use crossterm::event::KeyEventKind::{Press, Release};
use wallkick::internal::ui::{Destination, NewGame, Opponent};
use wallkick::{Mode, Status};

use crate::screens::player::{Player, TRUE_COLOUR, home_with};

pub fn shared_match() -> Destination {
    let game = NewGame::of(Mode::built_in("versus").unwrap());
    Destination::Play(NewGame { seed: Some(1), opponent: Some(Opponent::Human), ..game })
}

/// The leftmost column of the piece in each well.
fn columns(player: &Player) -> Vec<usize> {
    let text = player.text();
    let floor: Vec<char> = text.lines().find(|line| line.contains('┗')).unwrap().chars().collect();
    let wells = (0..floor.len()).filter(|&x| floor[x] == '┗');
    let column = |wall: usize| {
        let in_row = |line: &str| line.chars().skip(wall + 1).take(20).position(|c| c == '▗');
        text.lines().filter_map(in_row).min().unwrap() / 2
    };
    wells.map(column).collect()
}

#[test]
fn each_has_their_own_keys_where_keys_are_taps() {
    let mut player = Player::at(shared_match());
    assert_eq!(columns(player.wait(1550)), [3, 3]);
    assert_eq!(columns(player.keys_at(20, "a Right a Right")), [1, 5]);
    assert_eq!(columns(player.keys("z n")), [0, 0]);
}

#[test]
fn each_has_their_own_handling_and_both_can_hold_a_key() {
    let settings = "(handling: (das: 1), two_players: (left: (handling: (das: 30)), right: (handling: (das: 5, arr: 0))))";
    let mut player = Player::with_releases(settings, shared_match());
    player.wait(1550).key("a", Press).key("Left", Press).wait(200);
    assert_eq!(columns(player.key("a", Release).key("Left", Release).wait(50)), [2, 0]);
}

#[test]
fn a_match_from_the_menu_is_saved_verifies_and_plays_in_the_viewer() {
    let settings = r#"(two_players: (left: (name: "West"), right: (name: "East")))"#;
    let mut player =
        Player::in_home(home_with(&[("settings.ron", settings)]), TRUE_COLOUR, Destination::Menu);
    player
        .choose_mode("Versus")
        .keys("Left")
        .sees("A friend")
        .keys("Enter")
        .sees("WEST")
        .sees("EAST");
    while !player.keys("Enter").text().contains("GAME OVER") {}
    // Enter is a key of the game, and must not start another.
    player.keys("Enter Enter Enter Enter").sees("WEST WINS").sees("West 2 - 0 East");
    player.sees("APM").sees("1   West ●").sees("2   West ●").does_not_see("East ●");

    let replay = &player.replays()[0];
    assert_eq!(replay.outcome().status, Status::Won);
    assert!(replay.to_string().contains("version: 2"));
    player.wait(500).keys("w End").sees("WEST").sees("EAST").sees("● ●");
    player.keys("Esc Esc").sees("A friend").keys("t").sees("No scores yet");
}

#[test]
fn one_players_keys_neither_end_the_match_nor_steer_the_others_pause() {
    let mut player = Player::at(shared_match());
    player.wait(1550).keys("Space r").sees("Press r again").keys("p q Enter Down").sees("▸ Resume");
}

#[test]
fn a_match_that_was_cut_short_resumes_with_both() {
    let mut player = Player::at(shared_match());
    player.wait(1550).keys("Space Space Space Enter");
    let mut player = player.restart();
    let before = columns(player.keys("Enter Enter").wait(1550));
    assert_eq!(columns(player.keys("d Left")), [before[0] + 1, before[1] - 1]);
}

#[test]
fn each_seats_settings_are_kept_apart() {
    let mut player = Player::at_menu();
    player.keys("s Right");
    player.keys("End Enter").sees("RIGHT PLAYER").keys("Enter").types("East").keys("Enter");
    player.keys("Down Down Right Up Enter Down Enter a").sees("a is also Player 1's");
    assert!(player.file("settings.ron").contains("\n    version: 2,"));

    let mut player = player.restart();
    player
        .keys("s")
        .sees("10 (167 ms)")
        .sees("Player")
        .keys("End Enter")
        .sees("East")
        .sees("10.1 (168 ms)");
    player.keys("Esc Up Enter").sees("Player 1").sees("10 (167 ms)").sees("left side");
}

#[test]
fn two_people_can_be_a_team_against_bots_with_a_handicap() {
    let mut player = Player::at_menu();
    player.choose_mode("Versus").keys("Space Down Down Down Right Right Down Right");
    player.sees("Two people v 2").sees("sends 110%").keys("Enter").wait(2000);
    assert_eq!(player.text().matches('┗').count(), 2);
    player.sees("Home +1").sees("TARGET").sees("evenly");
    player.keys("Space Enter Space Enter").wait(500);
    let replay = &player.restart().replays()[0];
    let text = replay.to_string();
    assert!(replay.verify().is_ok() && text.contains("(team: \"Home\", handicap: 1)"), "{text}");
}
