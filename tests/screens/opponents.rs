//! Choosing the bot's strength and speed, and meeting another program.

use wallkick::internal::bot::tbp::Launch;
use wallkick::internal::store::{Origin, Store};
use wallkick::internal::ui::{App, Destination, NewGame, Opponent};
use wallkick::{Mode, Status};

use crate::screens::player::{Player, TRUE_COLOUR, home_with};

fn against(program: &str, arguments: &[&str]) -> Destination {
    let arguments = arguments.iter().map(Into::into).collect();
    let launch = Launch { program: program.into(), arguments, speed: "2".parse().unwrap() };
    let game = NewGame::of(Mode::built_in("versus").unwrap());
    Destination::Play(NewGame { opponent: Some(Opponent::Program(launch)), wins: Some(3), ..game })
}

#[test]
fn left_and_right_climb_the_ladder_and_speed_is_a_choice_of_its_own() {
    let mut player = Player::at_menu();
    player.choose_mode("Versus").sees("Novice").sees("1/15").sees("0.5 pieces/s");
    player.keys("Right").sees("Slow Casual").sees("2/15").sees("0.5 pieces/s");
    player.types(">").sees("Casual at 0.6").types(">").sees("3/15").sees("0.75 pieces/s");
    player.types(">>>").sees("Casual at 1.2").keys("Right").sees("Slow Regular");
    player.types("<<<<<<").sees("Regular at 0.25");
}

#[test]
fn each_speed_has_its_own_record_which_outlasts_the_program() {
    let mut player = Player::at_menu();
    player.choose_mode("Versus").keys("Right").types("-").keys("Enter").wait(1550);
    player.sees(" SLOW").sees(" CASUAL").top_out().sees("In all: 0 won, 1 lost");
    let mut player = player.restart();
    player.choose_mode("Versus").keys("Right").sees("0 won, 1 lost");
    player.keys("Right").sees("0 won, 0 lost").keys("t").sees("Slow Casual");
}

#[test]
fn the_menu_offers_the_step_above_the_highest_that_was_beaten() {
    let mut player = Player::at_menu();
    player.choose_mode("Versus").keys("Right Right Right").types("-").keys("Enter").top_out();
    let scores = std::fs::read_to_string(player.home().join("scores.ron")).unwrap();
    player.restart().choose_mode("Versus").sees("1/15");
    let home = home_with(&[("scores.ron", &scores.replace("wins: 0", "wins: 1"))]);
    Player::in_home(home, TRUE_COLOUR, Destination::Menu).choose_mode("Versus").sees("5/15");
}

#[cfg(unix)]
#[test]
fn a_program_that_dies_forfeits_the_whole_match_and_the_replay_verifies() {
    let greeting = r#"echo '{"type":"info","name":"Mayfly\u001b[2J"}'; read rules; exit 3"#;
    let mut player = Player::at(against("sh", &["-c", greeting]));
    player.wait_for("forfeits").sees("YOU WIN").sees("3 - 0").sees("exit code 3");
    let [replay] = &player.replays()[..] else { panic!("one game was played") };
    assert_eq!((replay.verify(), replay.outcome().status), (Ok(()), Status::Won));
    let store = Store::at(player.home());
    let details = &store.list_replays(&mut Vec::new())[0].entry.details;
    assert_eq!((details.origin, details.opponent), (Origin::AgainstProgram, None));
    assert!(
        details.other_names[0].starts_with("Mayfly") && !details.other_names[0].contains('\x1b')
    );
    assert!(store.scores(&mut Vec::new()).tables().is_empty());
}

#[cfg(unix)]
#[test]
fn the_bot_takes_the_seat_of_a_program_when_its_match_is_resumed() {
    let mut player = Player::at(against("sh", &["-c", "cat > /dev/null"]));
    player.wait(1550).keys("Space Space");
    player.restart().keys("Enter").wait_for("PAUSED").keys("Enter").wait(2000).sees("CHAMPION");
}

#[test]
fn a_program_that_cannot_be_started_is_named() {
    let home = home_with(&[]);
    let first = against(home.path().join("nowhere").to_str().unwrap(), &[]);
    let app = App::new(
        Store::at(home.path()),
        TRUE_COLOUR,
        first,
        (80, 24).into(),
        std::time::Instant::now(),
    );
    let error = app.err().unwrap().to_string();
    assert!(error.contains("nowhere could not be started"), "{error}");
}
