use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use wallkick::internal::ui::{Destination, HostRequest};
use wallkick::{Frames, Status};

use crate::screens::player::{Player, fixture};

fn watching(mode: &str) -> Player {
    Player::at(Destination::Viewer(fixture(mode)))
}

#[test]
fn speeds_run_from_a_quarter_to_sixteen_times() {
    assert_eq!(
        watching("master").keys_at(0, "Down Down Down").sees("1/4×").wait(2010).figure("TIME"),
        "0:00.5"
    );
    assert_eq!(
        watching("master").keys_at(0, &"Up ".repeat(6)).sees("16×").wait(505).figure("TIME"),
        "0:08.0"
    );
}

#[test]
fn a_match_rests_on_the_end_of_each_round_and_can_be_paused_there() {
    let mut player = watching("versus");
    let rests = (0..80).any(|_| player.wait(1000).text().contains("ROUND WON"));
    assert!(rests, "{}", player.text());
    player.sees("1 - 0").sees("▸ 1×").keys("Space").sees("paused");
    player.keys("Space").wait(1500).sees("ROUND WON").wait(1000).does_not_see("ROUND");
    player.sees("● ○").sees("0:33.9/1:17.3");
}

#[test]
fn stepping_back_and_forth_comes_to_the_same_picture() {
    for (there, back) in
        [(". . .", ", , ,"), ("Right Right", "Left Left"), ("End Home", "5 Left Right")]
    {
        let mut player = watching("marathon");
        let picture = player.keys("Space 5 Left Right").picture();
        assert_ne!(player.keys(there).picture(), picture);
        assert_eq!(player.keys(back).picture(), picture, "{there}");
    }
}

#[test]
fn a_click_on_the_timeline_seeks() {
    let mut player = watching("marathon");
    let click = |column| {
        Event::Mouse(MouseEvent {
            kind: MouseEventKind::Down(MouseButton::Left),
            column,
            row: 23,
            modifiers: KeyModifiers::NONE,
        })
    };
    let end = player.keys("Space End").figure("TIME");
    let middle = player.send(click(30)).figure("TIME");
    assert!("0:00" < middle.as_str() && middle < end, "{middle}");
    assert_eq!(player.send(click(8)).figure("TIME"), "0:00");
}

#[test]
fn a_take_over_is_one_unranked_replay_that_begins_as_the_old_one_did() {
    let mut player = watching("marathon");
    let old = fixture("marathon");
    player.keys("Space 5 t").wait(1500).top_out().sees("A take-over is not ranked");
    let [new] = &player.replays()[..] else { panic!("watching a file must not add it") };
    let mut old_game = old.playback();
    let mut new_game = new.playback();
    while old_game.elapsed() < Frames(old.length().0 / 2) {
        assert!(old_game.step(|_| {}) && new_game.step(|_| {}));
    }
    assert_eq!(old_game.game(), new_game.game());
    assert_eq!(new.outcome().status, Status::Lost);
}

#[test]
fn a_board_is_shared_as_a_fumen_unless_fumen_cannot_hold_it() {
    let mut player = watching("marathon");
    player.keys("5 f").sees("v115@");
    assert!(
        matches!(&player.app.take_host_requests()[..], [HostRequest::Copy(text)] if text.starts_with("v115@"))
    );
    assert_eq!(
        watching("wide").keys("5 f").sees("only a well 10 wide").app.take_host_requests(),
        []
    );
}

#[test]
fn the_list_filters_hides_prunes_and_warns_before_deleting_a_score() {
    let mut player = Player::at_menu();
    player
        .keys("r")
        .sees("No replays yet")
        .keys("Esc Enter")
        .wait(1500)
        .top_out()
        .keys("q Down Enter")
        .wait(1500)
        .top_out();
    player
        .keys("r")
        .wait(1600)
        .keys("p q r")
        .sees("★ best")
        .sees("show 1 short abandoned game")
        .does_not_see("  abandoned");
    player.keys("a").sees("  abandoned").keys("p y").does_not_see("abandoned");
    assert_eq!(player.replays().len(), 2);

    player.keys("Right").sees("Marathon, newest first").does_not_see("Sprint");
    player.keys("d").sees("holds a high score").keys("Esc").sees("★ best").keys("d y");
    assert_eq!(player.replays()[0].setup().mode().name(), "sprint");
    player.keys("Esc t").sees("No scores yet");
}

#[test]
fn a_score_leads_to_its_replay_and_counts_in_the_statistics() {
    let mut player = Player::at_menu();
    player
        .keys("g")
        .sees("Nothing to count yet")
        .keys("Esc Enter")
        .wait(1500)
        .top_out()
        .keys("r")
        .wait(1500)
        .top_out();
    player
        .keys("t Enter")
        .sees("REPLAY")
        .keys("Esc Esc q g")
        .sees("2 games")
        .sees("average of 2 games");
}

#[test]
fn a_still_picture_has_no_effects_in_it() {
    let mut player = watching("sprint");
    for _ in 0..12 {
        assert_eq!(
            player
                .keys("Right")
                .does_not_see("╎")
                .text()
                .lines()
                .filter(|line| line.contains('┃') && line.contains('━'))
                .count(),
            0
        );
    }
}

#[test]
fn pieces_a_second_count_the_time_of_the_credit_roll_as_they_count_its_pieces() {
    let replay = fixture("master");
    assert!(replay.length() > replay.outcome().frames, "this game has a roll");
    let speed = f64::from(replay.outcome().pieces * 60) / f64::from(replay.length().0);
    assert_eq!(watching("master").keys("End").figure("PPS"), format!("{speed:.2}"));
}

#[test]
fn the_list_names_a_games_file_and_exports_it() {
    let mut player = Player::playing("marathon");
    player
        .top_out()
        .keys("q r")
        .sees("replays/2")
        .keys("e f")
        .sees("Written to")
        .keys("Esc e c Esc");
    let exports = player.sees("REPLAYS").home().join("exports").read_dir().unwrap();
    let mut texts: Vec<_> =
        exports.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    texts.sort();
    assert!(texts[0].starts_with("v115@") && texts[1].contains("\"version\":2"), "{texts:?}");
}

#[test]
fn the_statistics_open_on_the_chosen_mode_and_chart_speed_and_finesse() {
    let mut player = Player::playing("marathon");
    player.top_out().keys("q").choose_mode("Ultra").keys("Enter").wait(1550);
    player.keys("Left Right").top_out().keys("q").choose_mode("Marathon").keys("g");
    player.sees("▸ Marathon").sees("average of 1 game").keys("Right").sees("latest 3.");
    player
        .keys("Right")
        .sees("No wasted keys")
        .sees("100.0%")
        .keys("Down")
        .does_not_see("100.0%")
        .sees("%");
}

#[test]
fn the_viewer_warns_of_a_replay_that_does_not_verify() {
    let changed = fixture("sprint").to_string().replacen("seed: ", "seed: 1", 1);
    Player::at(Destination::Viewer(changed.parse().unwrap())).wait(5000).sees("Does not verify");
    Player::at(Destination::Viewer(fixture("sprint"))).does_not_see("verify");
}
