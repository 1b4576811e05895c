//! The list of replays, and the index behind it.

use std::fs::{self, File};

use crate::files::games::{marathon, replay_file, save};
use crate::files::home::Home;
use crate::files::{complaining, quietly};

const INDEX: &str = "replay-index.json";

fn listed(home: &Home) -> String {
    let listings = quietly(|problems| home.store().list_replays(problems));
    listings.iter().map(|listing| &*listing.entry.details.name).collect()
}

#[test]
fn the_list_is_newest_first_and_follows_the_folder() {
    let home = Home::new();
    let games = [marathon("b", 2), marathon("a", 1)];
    assert_eq!(listed(&home), "");
    for game in games.iter() {
        save(&home, game);
    }
    assert_eq!(listed(&home), "ba");

    home.write("replays/From a friend.RON", marathon("c", 3).replay.to_string());
    home.write("replays/._hidden.ron", "").write("replays/notes.txt", "");
    assert_eq!(listed(&home), "cba");
    assert_eq!(
        home.store().replay(&"From a friend".parse().unwrap()).unwrap().replay.setup().seed(),
        3
    );

    home.write(&replay_file(&games[1]), marathon("AA", 1).replay.to_string());
    fs::remove_file(home.path(&replay_file(&games[0]))).unwrap();
    assert_eq!(listed(&home), "cAA");
}

#[test]
fn a_file_that_the_index_knows_is_not_read_and_a_bad_index_is_made_again() {
    let home = Home::new();
    let game = marathon("a", 1);
    save(&home, &game);
    assert_eq!(listed(&home), "a");
    let file = replay_file(&game);
    let index = home.read(INDEX);

    let changed_at = fs::metadata(home.path(&file)).unwrap().modified().unwrap();
    home.write(&file, home.read(&file).replace("name: \"a\"", "name: \"z\""));
    File::options().write(true).open(home.path(&file)).unwrap().set_modified(changed_at).unwrap();
    assert_eq!(listed(&home), "a");

    for bad in [&index[..index.len() / 2], "", "{\"version\": 2}"] {
        assert_eq!(listed(home.write(INDEX, bad)), "z");
        assert_eq!(home.read(INDEX), index.replace("\"a\"", "\"z\""));
    }
}

#[test]
fn a_bad_replay_is_reported_and_left_alone_and_the_others_are_listed() {
    let home = Home::new();
    let game = marathon("a", 1);
    save(&home, &game);
    let text = game.replay.to_string();
    let newer = text.replace("version: 2", "version: 3");
    for (bad, word) in [(&text[..400], "line"), (&newer, "upgrade"), ("", "empty")] {
        let store = home.write("replays/bad.ron", bad).store();
        assert_eq!(
            complaining(&["bad.ron", word], |problems| store.list_replays(problems)).len(),
            1
        );
        assert_eq!(home.read("replays/bad.ron"), bad);
    }
}
