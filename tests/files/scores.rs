use std::{fs, thread};

use wallkick::internal::BUILT_IN_MODES;
use wallkick::internal::store::{Details, Origin, Scores, Strength, TableKey, signed};
use wallkick::{Mode, Replay};

use crate::files::games::{claiming, marathon, played, replay_file, save, topped_out};
use crate::files::home::Home;
use crate::files::{assert_mentions, complaining, quietly};

const FILE: &str = "scores.ron";

/// The games are named `a`, `b` and so on, and were played in that order.
fn scores_of(games: impl IntoIterator<Item = (Replay, Origin)>) -> Scores {
    let mut scores = Scores::default();
    for (minute, (replay, origin)) in games.into_iter().enumerate() {
        let name = char::from(b'a' + minute as u8 % 26).to_string();
        scores.add(&played(replay, &name, origin, minute as i64));
    }
    scores
}

fn order(scores: &Scores) -> String {
    let entries = scores.tables().iter().flat_map(|table| &table.entries);
    entries.map(|entry| &*entry.details.name).collect()
}

fn scoring(score: u32) -> Replay {
    claiming("marathon", "lost", [60, score, 1], "None")
}

#[test]
fn each_mode_ranks_in_its_own_order_and_a_tie_goes_to_the_earlier_game() {
    // Status, then frames, score and level, then the grade.
    type Result = (&'static str, [u32; 3], &'static str);
    let none = |status, figures| (status, figures, "None");
    let table: [(&str, &[Result], &str); 5] = [
        (
            "marathon",
            &[
                none("won", [1, 5, 1]),
                none("lost", [9, 7, 1]),
                none("quit", [1, 9, 1]),
                none("lost", [1, 7, 1]),
            ],
            "bda",
        ),
        (
            "sprint",
            &[none("won", [90, 9, 1]), none("lost", [10, 9, 1]), none("won", [80, 1, 1])],
            "ca",
        ),
        (
            "master",
            &[
                ("lost", [1, 9, 900], "\"1\""),
                ("lost", [9, 1, 300], "\"S1\""),
                ("lost", [9, 1, 400], "\"S1\""),
                ("lost", [8, 1, 300], "\"S1\""),
            ],
            "cdba",
        ),
        (
            "death",
            &[none("lost", [9, 0, 300]), none("lost", [8, 0, 300]), none("lost", [99, 0, 301])],
            "cba",
        ),
        ("zen", &[none("lost", [1, 1, 1])], ""),
    ];
    for (mode, results, expected) in table {
        let game = |&(status, figures, grade): &Result| {
            (claiming(mode, status, figures, grade), Origin::Player)
        };
        assert_eq!(order(&scores_of(results.iter().map(game))), expected, "{mode}");
    }
}

#[test]
fn a_chosen_seed_is_listed_without_being_a_best_and_other_origins_are_not_listed() {
    use Origin::*;
    let origins = [Player, ChosenSeed, HigherStart, TakeOver, Practice, Bot, Sim];
    let scores = scores_of((1..).map(scoring).zip(origins));
    assert_eq!(order(&scores), "ba");
    assert_eq!(scores.tables()[0].personal_best().unwrap().result.score, 1);
}

#[test]
fn a_table_keeps_a_hundred_games_and_chosen_seeds_push_out_no_others() {
    let low = scoring(1);
    let high = scoring(2);
    let games =
        vec![(low, Origin::Player); 101].into_iter().chain(vec![(high, Origin::ChosenSeed); 101]);
    let scores = scores_of(games);
    let kept: Vec<_> = scores.tables()[0].entries.iter().map(|entry| entry.result.score).collect();
    assert_eq!(kept, [[2; 100], [1; 100]].concat());
}

#[test]
fn matches_are_counted_by_opponent_and_saving_one_again_counts_once() {
    let mut scores = Scores::default();
    for (status, strength) in [("won", 1), ("lost", 1), ("won", 1), ("lost", 2), ("quit", 2)] {
        let replay = claiming("versus", status, [1, 1, 1], "None");
        let mut details = Details::now(Default::default(), Origin::Player);
        details.opponent = Some(Strength(strength));
        let game = signed(replay, details);
        scores.add(&game);
        scores.add(&game);
    }
    let tallies: Vec<_> = scores.tables()[0].matches.values().map(ToString::to_string).collect();
    assert_eq!(tallies, ["2 won, 1 lost", "0 won, 1 lost"]);
}

/// A change here would empty every player's table for that mode.
#[test]
fn the_table_keys_of_the_built_in_modes_never_change() {
    let key =
        |mode: Mode| format!("{} {} {}", mode.name(), mode.rotation(), TableKey::of(&mode).rules);
    let own = BUILT_IN_MODES.iter().map(|mode| Mode::built_in(mode.0).unwrap());
    let others = ["tgm", "srs-plus", "tgm3", "nes"]
        .map(|system| Mode::built_in("marathon").unwrap().with_rotation(system).unwrap());
    let keys: Vec<_> = own.chain(others).map(key).collect();
    assert_eq!(
        keys,
        [
            "marathon srs 147466721",
            "sprint srs 2689770158",
            "sprint-20 srs 865234872",
            "sprint-100 srs 695700233",
            "blitz srs-plus 1302857938",
            "ultra srs 2096537814",
            "dig srs 1658620185",
            "dig-10 srs 677119825",
            "dig-100 srs 223286891",
            "survival srs 97464101",
            "combo srs 3764734406",
            "endless srs 1263495921",
            "zen srs 3490603631",
            "versus srs 376337478",
            "league srs-plus 1263901187",
            "practice srs 3490603631",
            "master tgm 103789451",
            "master2 tgm 3273262073",
            "death tgm 2384438992",
            "tgm-plus tgm 3534837791",
            "master3 tgm3 2513007147",
            "shirase tgm3 3147413403",
            "nes nes 3197347344",
            "nes-tournament nes 313097979",
            "nes-transition nes 3903983244",
            "nes-taps nes 2735021666",
            "nes-drought nes 4157314146",
            "wide wide 2785531813",
            "wipe srs 2537626510",
            "pivot pivot 3287457764",
            "marathon tgm 3619984270",
            "marathon srs-plus 1577349706",
            "marathon tgm3 1365142590",
            "marathon nes 3374575935"
        ]
    );
}

#[test]
fn changed_rules_start_a_new_table_and_a_changed_look_does_not() {
    let home = Home::new();
    let files = [
        "rules: (width: 8)",
        "title: \"Slim\", panel: [], rules: (width: 8, previews: 1, ghost_below: 0, hold: true)",
        "title: \"Slim\", rules: (width: 9)",
    ];
    let tables = files.map(|fields| {
        home.write("modes/slim.ron", format!("(based_on: \"marathon\", {fields})"));
        let catalog = quietly(|problems| home.store().catalog(problems));
        let game = played(topped_out(catalog.find("slim").unwrap(), 1), "a", Origin::Player, 0);
        save(&home, &game).tables().iter().map(|table| table.entries.len()).collect::<Vec<_>>()
    });
    assert_eq!(tables, [&[1][..], &[2], &[2, 1]]);
    assert_mentions(
        home.run(&["scores", "slim"]).1,
        &["Slim (srs, earlier rules)\n", "Slim (srs)\n"],
    );
}

#[test]
fn a_damaged_file_is_kept_aside_byte_for_byte_and_rebuilt_from_the_replays() {
    let home = Home::new();
    save(&home, &marathon("a", 1));
    let scores = save(&home, &marathon("b", 2));
    let forged = played(scoring(999_999), "forged", Origin::Player, 3);
    home.write(&replay_file(&forged), forged.replay.to_string()).write("replays/junk.ron", "junk");
    let whole = home.read(FILE);

    let damages = [&whole.as_bytes()[..whole.len() / 2], b"", b"\xff\x00\xfe", b"(version: 1)"];
    for (damage, number) in damages.into_iter().zip(1..) {
        let store = home.write(FILE, damage).store();
        let copy = format!("scores.damaged-{number}.ron");
        assert_eq!(
            complaining(&[FILE, &copy, "rebuilt"], |problems| store.scores(problems)),
            scores
        );
        assert_eq!(fs::read(home.path(&copy)).unwrap(), damage);
        assert_eq!(home.read(FILE), whole);
    }
    home.write(FILE, damages[0]);
    complaining(&["scores.damaged-1.ron"], |problems| home.store().scores(problems));
    fs::remove_file(home.path(FILE)).unwrap();
    assert_eq!(quietly(|problems| home.store().scores(problems)), scores);
}

#[test]
fn a_newer_file_is_never_rewritten_and_the_replay_is_still_saved() {
    let home = Home::new();
    let game = marathon("a", 1);
    let newer = "(version: 3, leagues: [])";
    let store = home.write(FILE, newer).store();
    assert_mentions(
        quietly(|problems| store.save_game(&game, problems)).unwrap_err(),
        &[FILE, "upgrade"],
    );
    assert_eq!(order(&complaining(&[FILE, "upgrade"], |problems| store.scores(problems))), "a");
    assert_eq!(home.read(FILE), newer);
}

#[test]
fn games_saved_at_once_all_rank() {
    let home = Home::new();
    save(&home, &marathon("a", 0));
    thread::scope(|scope| {
        for seed in 1..6 {
            let home = &home;
            scope.spawn(move || save(home, &marathon("a", seed)));
        }
    });
    assert_eq!(order(&quietly(|problems| home.store().scores(problems))), "aaaaaa");
}

#[test]
fn deleting_a_replay_takes_its_score_along() {
    let home = Home::new();
    let games = [marathon("a", 1), marathon("b", 2)];
    for game in games.iter() {
        save(&home, game);
    }
    quietly(|problems| home.store().delete_replays(&[games[0].name.clone()], problems)).unwrap();
    assert_eq!(order(&quietly(|problems| home.store().scores(problems))), "b");
    assert_eq!(home.names("replays"), [format!("{}.ron", games[1].name)]);
}
