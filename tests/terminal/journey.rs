use serde_json::json;

use crate::files::home::Home;
use crate::terminal::game::{MENU, only_replay};
use crate::terminal::window::{ENTER, ESC, RIGHT, Window};

/// In a terminal without key releases, and with no file to begin with.
#[test]
fn from_the_settings_through_a_game_to_the_score_table_and_the_replay() {
    let home = Home::new();
    let mut window = Window::open(&home, &[]);
    window.expect(MENU).send("s").expect("Rotation system").send(RIGHT).send(RIGHT);
    window.wait("the saved setting", |_| {
        home.path("settings.ron").exists()
            && home.read("settings.ron").contains("rotation: \"tgm\",")
    });
    window.send(ESC).expect(MENU).send(ENTER).expect("NEXT");
    // A key in between shows that Space is not being held.
    window.play_until(&" c".repeat(10), |window| window.shows("Game over"));
    assert_eq!(home.json(&["scores", "--json"])[0]["name"], "Player", "saved before it asks");

    window.begin_name_entry().send("Zoë 9").send(ENTER);
    window
        .send("t")
        .wait("the table", |window| !window.shows("Game over") && window.shows("Zoë 9"));
    window.send(ENTER).wait("the viewer", |window| window.modes().changed.contains(&1000));
    window.expect("NEXT").expect("Zoë 9").quit();
    window.assert_restored();

    let scores = home.json(&["scores", "--json"]);
    let replay = only_replay(&home);
    let listed = ["mode", "rotation", "name", "status", "score"].map(|field| &scores[0][field]);
    assert_eq!(json!(listed), json!(["marathon", "tgm", "Zoë 9", "lost", replay.outcome().score]));
    assert_eq!((scores.len(), home.names("journals").len()), (1, 0));
    assert!(home.read("settings.ron").contains("name: \"Zoë 9\","));

    let mut window = Window::open(&home, &["replay"]);
    assert_eq!(window.expect("Zoë 9").send("q").exit(), Some(0));
}

#[test]
fn watching_a_file_from_a_friend_adds_no_replay() {
    let home = Home::new();
    home.write("friend.ron", include_str!("../fixtures/v1/replays/sprint.ron"));
    Window::open(&home, &["replay", "friend.ron"]).expect("Sprint").quit();
    assert_eq!(home.names("replays"), [""; 0]);
}

#[test]
fn broken_settings_are_reported_and_the_game_runs_on_the_defaults() {
    let home = Home::new();
    let broken = "(\n  ghost: maybe,\n)";
    home.write("settings.ron", broken);
    let mut window = Window::open(&home, &[]);
    window.expect("settings.ron").send("s").expect("Rotation system").send(RIGHT).quit();
    assert!(window.output().contains("line 2"));
    assert_eq!(home.read("settings.ron"), broken);
}
