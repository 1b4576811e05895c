//! Matches and configs.

use serde_json::{Value, json};
use tempfile::TempDir;
use wallkick::internal::bot::Field;
use wallkick::internal::review::{Defeat, match_report};
use wallkick::internal::tetrio::{self, Contents, Viewpoint};
use wallkick::{Button, Event, Game, Input, Replay, Status};

use crate::import::import;

fn key(frame: u32, name: &str) -> [Value; 2] {
    ["keydown", "keyup"]
        .map(|kind| json!({"frame": frame, "type": kind, "data": {"key": name, "subframe": 0}}))
}

fn garbage(frame: u32, kind: &str, id: u32, rows: u8) -> Value {
    let attack = json!({"type": "garbage", "amt": rows, "cid": id, "ackiid": 0});
    json!({"frame": frame, "type": "ige", "data": {"type": kind, "data": attack}})
}

fn stream(name: &str, mut events: Vec<Value>, end: u32, ending: &str, stats: Value) -> Value {
    events.push(json!({"frame": end, "type": "end", "data": {}}));
    let handling = json!({"das": 10, "arr": 2, "sdf": 6});
    json!({"username": name, "replay": {
        "options": {"version": 19, "seed": 1532151903, "handling": handling},
        "events": events,
        "results": {"stats": stats, "gameoverreason": ending},
    }})
}

fn totals(pieces: u32, received: u32) -> Value {
    json!({"piecesplaced": pieces, "lines": 0, "clears": {}, "garbage": {"received": received}})
}

/// The winner takes packets of 1, 4, 2 and 3 rows, and the other player leaves.
fn round(winner: &str, loser: &str) -> Value {
    let mut events = Vec::new();
    for (kind, frame) in [("interaction", 5), ("interaction_confirm", 10)] {
        events.extend((1..).zip([1, 4, 2, 3]).map(|(id, rows)| garbage(frame, kind, id, rows)));
    }
    events.extend([29, 30, 40].into_iter().flat_map(|frame| key(frame, "hardDrop")));
    let mut streams = [
        stream(winner, events, 50, "winner", totals(3, 10)),
        stream(loser, key(7, "hardDrop").into(), 45, "disconnect", totals(1, 0)),
    ];
    streams.sort_by_key(|stream| stream["username"].to_string());
    json!(streams)
}

fn of_rounds(rounds: &[Value]) -> Value {
    json!({"gamemode": "league", "ts": "2026-01-02T03:04:05Z", "replay": {"rounds": rounds}})
}

fn three_rounds() -> Value {
    of_rounds(&[round("ann", "bob"), round("bob", "ann"), round("bob", "ann")])
}

fn replay_of(file: &Value) -> Replay {
    match tetrio::read(&file.to_string(), Viewpoint::Of("ann")).unwrap() {
        Contents::Game(imported) => imported.replay.to_string().parse().unwrap(),
        Contents::Config(_) => panic!("it is no config"),
    }
}

#[test]
fn garbage_rises_when_it_did_and_with_the_holes_that_it_had() {
    let replay = replay_of(&of_rounds(&[round("ann", "bob")]));
    replay.verify().unwrap();
    let mut playback = replay.playback();
    let mut risen = Vec::new();
    for frame in 0..=50 {
        playback.step(|event| {
            if let Event::Garbage(rows) = event {
                risen.push((frame, rows));
            }
        });
    }
    assert_eq!(risen, [(30, 8), (40, 2)]);
    let field = Field::from(playback.game().board());
    let holes: Vec<_> = field.rows()[..10].iter().rev().map(|row| row.trailing_ones()).collect();
    assert_eq!(holes, [1, 3, 3, 3, 3, 9, 9, 3, 3, 3]);
}

#[test]
fn a_match_is_that_of_the_chosen_player_with_every_round() {
    let home = TempDir::new().unwrap();
    let printed = |options: &[&str]| -> Value {
        let options = [options, &["--json"]].concat();
        serde_json::from_str(&import(&home, &three_rounds().to_string(), &options).unwrap())
            .unwrap()
    };
    let first = printed(&[]);
    assert_eq!((&first["status"], &first["pieces"]), (&json!("lost"), &json!(5)));
    assert_eq!(
        first["rounds"][1]["players"][1],
        json!({"name": "bob", "won": true, "pieces": 3, "lines": 0, "attack": 0})
    );
    assert_eq!(printed(&["--player", "BOB"])["status"], "won");
    std::fs::write(home.path().join("settings.ron"), r#"(name: "bob")"#).unwrap();
    assert_eq!(printed(&[])["rounds"][0]["players"][0]["name"], "bob");
    let stranger = import(&home, &three_rounds().to_string(), &["--player", "cy"]).unwrap_err();
    assert!(stranger.contains("ann against bob"), "{stranger}");

    let report = match_report(&replay_of(&three_rounds()), 0);
    let rounds: Vec<_> = report.iter().map(|it| (it.has_won, it.defeat, it.own.received)).collect();
    assert_eq!(
        rounds,
        [(true, Defeat::Forfeit, 10), (false, Defeat::Forfeit, 0), (false, Defeat::Forfeit, 0)]
    );
}

#[test]
fn a_round_that_disagrees_is_left_out_and_named_and_other_rules_are_refused() {
    let home = TempDir::new().unwrap();
    let mut file = three_rounds();
    file["replay"]["rounds"][1][0]["replay"]["results"]["stats"]["piecesplaced"] = json!(2);
    let printed: Value =
        serde_json::from_str(&import(&home, &file.to_string(), &["--json"]).unwrap()).unwrap();
    assert_eq!(
        (printed["rounds"].as_array().unwrap().len(), &printed["left_out"][0]["round"]),
        (2, &json!(2))
    );
    assert!(printed["left_out"][0]["why"].as_str().unwrap().contains("pieces"));

    for (option, value) in
        [("garbageentry", json!("continuous")), ("boardwidth", json!(4)), ("version", json!(20))]
    {
        let mut file = of_rounds(&[round("ann", "bob")]);
        file["replay"]["rounds"][0][0]["replay"]["options"][option] = value;
        let message = import(&home, &file.to_string(), &[]).unwrap_err();
        assert!(message.contains(option), "{message}");
    }
}

/// The taps that leave the lowest stack without holes, the game after them, and what they send.
fn tidy_drop(game: &Game) -> (Vec<&'static str>, Game, u8) {
    let names = [
        ("rotateCW", Button::Cw),
        ("moveLeft", Button::Left),
        ("moveRight", Button::Right),
        ("hardDrop", Button::Hard),
    ];
    let mut choices = Vec::new();
    for (turns, side, steps) in (0..48).map(|index| (index / 12, 1 + index / 6 % 2, index % 6)) {
        let taps = [vec![names[0]; turns], vec![names[side]; steps], vec![names[3]]].concat();
        let inputs = taps.iter().flat_map(|&(_, it)| [Input::Press(it), Input::Release(it)]);
        let mut after = game.clone();
        let mut sent = 0;
        after.step(&inputs.collect::<Vec<_>>(), |event| {
            if let Event::GarbageSent(rows) = event {
                sent = rows;
            }
        });
        choices.push((taps.iter().map(|&(name, _)| name).collect(), after, sent));
    }
    let mess = |(_, game, _): &(_, Game, u8)| {
        let field = Field::from(game.board());
        let heights = field.heights().iter().map(|&height| u16::from(height).pow(2));
        40 * field.holes() + heights.sum::<u16>()
    };
    choices.into_iter().min_by_key(mess).unwrap()
}

#[test]
fn gravity_grows_however_many_rows_have_been_cleared() {
    let mut game = replay_of(&of_rounds(&[round("bob", "ann")])).playback().game().clone();
    let mut events = Vec::new();
    let mut clears = [0; 5];
    let mut attack = 0;
    for frame in 0..20 {
        let (names, after, sent) = tidy_drop(&game);
        attack += sent;
        events.extend(names.into_iter().flat_map(|name| key(frame, name)));
        clears[(after.outcome().lines - game.outcome().lines) as usize] += 1;
        game = after;
    }
    let lines = game.outcome().lines;
    assert!(lines >= 5, "{lines} rows");
    // One more piece falls and locks by itself.
    let stats = json!({"piecesplaced": 21, "lines": lines, "garbage": {"attack": attack, "sent": attack},
        "clears": {"singles": clears[1], "doubles": clears[2], "triples": clears[3], "quads": clears[4]}});
    let mut streams = json!([
        stream("ann", events, 100, "winner", stats),
        stream("bob", Vec::new(), 9, "disconnect", totals(0, 0))
    ]);
    for stream in streams.as_array_mut().unwrap() {
        stream["replay"]["options"]["gmargin"] = json!(30);
        stream["replay"]["options"]["gincrease"] = json!(6);
    }
    let outcome = replay_of(&of_rounds(&[streams])).outcome();
    assert_eq!((outcome.status, outcome.pieces), (Status::Won, 21));
}

#[test]
fn a_config_changes_handling_and_keys_and_says_what_it_could_not() {
    let home = TempDir::new().unwrap();
    let config = json!({
        "handling": {"das": "6.9", "arr": 0, "dcd": 1, "sdf": 41, "may20g": true, "irs": "hold"},
        "controls": {"style": "custom", "custom": {"moveLeft": ["KEYJ", "NUMPAD4", null], "hold": ["SHIFTLEFT"]}},
    });
    let printed = import(&home, &config.to_string(), &[]).unwrap();
    for words in [
        "DAS: 6.9 (was 10)",
        "instant",
        "Move left: j",
        "Hold: Shift c",
        "over: NUMPAD4",
        "over: IRS",
    ] {
        assert!(printed.contains(words), "{words} is not in {printed}");
    }
    assert!(import(&home, &config.to_string(), &[]).unwrap().contains("already"));
    std::fs::write(home.path().join("settings.ron"), "(name: ").unwrap();
    assert!(import(&home, &config.to_string(), &[]).unwrap_err().contains("settings.ron"));
}

#[test]
fn a_stored_match_still_verifies() {
    let stored: Replay = include_str!("../fixtures/v2/replays/imported-match.ron").parse().unwrap();
    stored.verify().unwrap();
    assert_eq!(stored.outcome(), replay_of(&three_rounds()).outcome());
}
