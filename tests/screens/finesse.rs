//! Finesse faults in play, in the result and in the viewer.

use crate::screens::player::{Player, TRUE_COLOUR, home_with, seeded};

#[test]
fn a_fault_flashes_and_shows_the_shortest_keys_for_this_terminal() {
    let mut tapping = Player::playing("sprint");
    tapping.keys("Left Left Left Space").sees("××").sees("FAULT").sees("  [,] ┃");
    tapping.wait(400).does_not_see("××").sees("FAULT").wait(2000).does_not_see("FAULT;");
    tapping.keys(", Space").does_not_see("FAULT;");
    Player::playing("marathon").keys("Left Left Left Space").does_not_see("FAULT;");

    let mut holding = Player::with_releases("(key_releases: On)", seeded("sprint"));
    holding.wait(1550).taps("Left Left Left Space").sees("hold ←");
}

#[test]
fn the_result_gives_a_percentage_and_the_viewer_marks_and_finds_each_fault() {
    let mut player = Player::playing("sprint");
    player.keys("Left Right Space Space x x x Space").top_out();
    // Two of the eleven pieces land too near the top to be judged.
    assert_eq!([player.figure("Pieces"), player.figure("Finesse")], ["11", "77.8%"]);
    player.keys("w Space Home");
    assert_eq!(player.text().lines().last().unwrap().matches('×').count(), 2);
    player
        .keys("n")
        .sees("just drop")
        .keys("n")
        .sees("  z ┃")
        .keys("n")
        .sees("No more finesse faults");
}

#[test]
fn a_fault_starts_a_short_mode_again_if_the_player_wishes() {
    for (mode, setting, games_left) in
        [("sprint", true, 1), ("sprint", false, 0), ("marathon", true, 0)]
    {
        let home = home_with(&[("settings.ron", &format!("(restart_on_fault: {setting})"))]);
        let mut player = Player::in_home(home, TRUE_COLOUR, seeded(mode));
        player.wait(1550).keys("Space Left Right Space").wait(3000).does_not_see("GAME OVER");
        assert_eq!(player.replays().len(), games_left, "{mode} {setting}");
        assert_eq!(player.text().contains("▂▟"), games_left == 0);
    }
}

#[test]
fn pieces_that_are_not_judged_do_not_count_as_perfect() {
    let home = home_with(&[("settings.ron", r#"(rotation: "srs")"#)]);
    let mut player = Player::in_home(home, TRUE_COLOUR, seeded("death"));
    player.wait(1550).keys("Left Right x z").wait(60_000).sees("GAME OVER");
    assert_eq!(player.figure("Finesse"), "-");
}
