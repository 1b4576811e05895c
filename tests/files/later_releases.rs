//! A config directory that an earlier or a later release uses too.

use std::fs;

use wallkick::internal::store::{Details, Origin, SavedGame, signed};

use crate::files::games::{marathon, replay_file, save};
use crate::files::home::Home;
use crate::files::{assert_mentions, complaining, quietly};

const FILE: &str = "scores.ron";
const FIRST: &str = include_str!("../fixtures/v1/home/scores.ron");

fn names(home: &Home) -> Vec<String> {
    let scores = quietly(|problems| home.store().scores(problems));
    let entries = scores.tables().iter().flat_map(|table| &table.entries);
    let mut names: Vec<_> = entries.map(|entry| entry.details.name.to_string()).collect();
    names.sort();
    names
}

fn delete(home: &Home, game: &SavedGame) {
    let names = [game.name.clone()];
    quietly(|problems| home.store().delete_replays(&names, problems)).unwrap();
}

fn of_version_2() -> SavedGame {
    let replay = marathon("", 5).replay;
    let other_names = vec!["Bo".parse().unwrap()];
    signed(replay, Details { other_names, ..Details::now("New".parse().unwrap(), Origin::Player) })
}

#[test]
fn the_scores_of_version_1_are_kept_whole_when_they_are_written_again() {
    let home = Home::new();
    let game = of_version_2();
    save(home.write(FILE, FIRST), &game);
    assert_mentions(home.read(FILE), &["version: 2,"]);
    delete(&home, &game);
    assert_eq!(home.read(FILE), FIRST.replace("version: 1", "version: 2"));
}

#[test]
fn the_scores_of_version_2_open() {
    let home = Home::new();
    home.write(FILE, include_str!("../fixtures/v2/home/scores.ron"));
    assert_eq!(names(&home), ["Ada", "Zoë"]);
}

#[test]
fn what_a_later_release_added_is_kept_through_every_save() {
    // What is replaced, by what, and whether the file's one entry can still be shown.
    let additions = [
        ("seed: 956165847", "seed: 956165847, league: Gold(3, \"a,)\")", false),
        ("origin: Player", "origin: Tournament(round: 7)", false),
        ("origin: Player", "origin: Player, clan: {1: [2.5]}", false),
        ("grade: None", "grade: \"Sage\"", false),
        ("grade: None", "grade: None, medals: /* all */ 6", false),
        ("ranking: Score", "ranking: Efficiency", false),
        ("rules: 147466721", "rules: 147466721, season: 2", false),
        ("ranking: Score", "pinned: true, ranking: Score", true),
        ("tables:", "leagues: [(1, 2)], tables:", true),
    ];
    for (old, new, is_shown) in additions {
        let home = Home::new();
        let game = marathon("Ada", 1);
        let text = FIRST.replace(old, new);
        let entry = text.lines().find(|line| line.contains("replay:")).unwrap().trim();
        let added = if is_shown {
            new.split_inclusive("],").next().unwrap().split(" ranking").next().unwrap()
        } else {
            new
        };
        let others = &["Zoë"][..usize::from(is_shown)];
        assert_eq!(names(home.write(FILE, &text)), others, "{new}");
        assert_eq!(home.read(FILE), text);
        assert_eq!(home.run(&["scores"]).1.contains("newer Wallkick"), !is_shown);

        save(&home, &game);
        assert_eq!(names(&home), [&["Ada"], others].concat(), "{new}");
        delete(&home, &game);
        assert_eq!(names(&home), others, "{new}");
        assert_mentions(home.read(FILE), &[entry, added, "version: 2,"]);
        assert_eq!(home.names(""), [".lock", "replays", FILE]);
    }
}

#[test]
fn an_entry_that_no_release_would_write_is_damage() {
    let home = Home::new();
    home.write(FILE, FIRST.replace("score: 156", "score: lots"));
    complaining(&["line 13", "`score`", "damaged-1"], |problems| home.store().scores(problems));
}

#[test]
fn newer_replays_are_named_once_and_left_alone() {
    let home = Home::new();
    let game = marathon("Ada", 1);
    let newer = game.replay.to_string().replace("version: 2", "version: 3, <new syntax>");
    home.write(&replay_file(&game), game.replay.to_string());
    home.write("replays/a.ron", &newer).write("replays/b.ron", &newer);
    let words = ["a.ron", "newer Wallkick", "1 more"];
    assert_eq!(complaining(&words, |problems| home.store().list_replays(problems)).len(), 1);
    assert_eq!(complaining(&words, |problems| home.store().scores(problems)).tables().len(), 1);
    assert_eq!(home.read("replays/b.ron"), newer);
}

#[test]
fn one_index_holds_the_replays_of_every_version() {
    let old = include_str!("../fixtures/v1/replays/sprint.ron").parse().unwrap();
    let old = signed(old, Details::now("Old".parse().unwrap(), Origin::Player));
    let home = Home::new();
    home.write(&replay_file(&old), include_str!("../fixtures/v1/replays/sprint.ron"));
    save(&home, &of_version_2());
    assert_eq!(quietly(|problems| home.store().list_replays(problems)).len(), 2);
    let listed: Vec<serde_json::Value> =
        serde_json::from_str(&home.read("replay-index.json")).unwrap();
    assert_eq!(listed.len(), 2);
    fs::remove_file(home.path("replay-index.json")).unwrap();
    assert_eq!(quietly(|problems| home.store().list_replays(problems)).len(), 2);
}
