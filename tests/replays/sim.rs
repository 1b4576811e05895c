//! `wallkick sim`.

use serde_json::{Value, json};

use crate::replays::command::Folder;

fn serve(folder: &Folder, requests: impl AsRef<[u8]>) -> Vec<Value> {
    let run = folder.run(&["sim"], requests);
    assert_eq!((run.code, run.errors.as_str()), (0, ""));
    run.json_lines()
}

fn sim(request: Value) -> Value {
    let [reply] = serve(&Folder::new(), request.to_string()).try_into().unwrap();
    reply
}

#[test]
fn a_request_with_every_field() {
    let request = json!({
        "mode": "marathon", "rotation": "srs", "seed": 1, "level": 2,
        "board": ["..........", "Lx________", "X...XXXXXX", "XX.XXXXXXX"], "queue": "IOTSZJL",
        "piece": {"kind": "T", "state": "R", "cells": [[3, 1], [2, 0], [2, 1], [2, 2]]},
        "inputs": [[1, "+cw"], [2, "-cw"], [3, "+hard"], [4, "-hard"], [4, "+hold"]],
        "frames": 5, "events": true, "record": "spin.ron",
    });
    let o = json!([[4, 19], [4, 20], [5, 19], [5, 20]]);
    let folder = Folder::new();
    let expected = json!({
        "mode": "marathon", "rotation": "srs", "seed": 1, "status": "playing", "frames": 5,
        "score": 2400, "lines": 2, "level": 2, "pieces": 1, "grade": null,
        "board": ["LX........"], "piece": {"kind": "O", "state": "0", "cells": o}, "hold": "I", "next": "TSZJL",
        "events": [
            {"frame": 1, "event": "turn", "kicked": false},
            {"frame": 3, "event": "lock", "kind": "T", "state": "2", "cells": [[1, 1], [2, 0], [2, 1], [3, 1]],
             "lines": 2, "spin": "full", "back_to_back": false, "combo": 0, "perfect": false, "attack": 0},
            {"frame": 3, "event": "spawn", "kind": "I", "state": "0", "cells": [[3, 19], [4, 19], [5, 19], [6, 19]]},
            {"frame": 4, "event": "hold", "kind": "I"},
            {"frame": 4, "event": "spawn", "kind": "O", "state": "0", "cells": o},
        ],
    });
    let replies = serve(folder.write("spin.ron", "an older file"), request.to_string());
    assert_eq!(replies, std::slice::from_ref(&expected));

    let mut summary = expected.as_object().unwrap().clone();
    summary.retain(|key, _| !["board", "piece", "hold", "next", "events"].contains(&key.as_str()));
    assert_eq!(
        folder.run(&["verify", "--json", "spin.ron"], "").json_lines(),
        [Value::from(summary)]
    );
    assert!(!folder.path("home").exists());
}

#[test]
fn only_mode_and_frames_are_needed() {
    let reply = sim(json!({"mode": "master", "frames": 0, "seed": null}));
    let expected = json!({
        "mode": "master", "rotation": "tgm", "seed": 0, "status": "playing", "frames": 0, "score": 0,
        "lines": 0, "level": 0, "pieces": 0, "grade": "9", "board": [], "piece": null, "hold": null, "next": "T",
    });
    assert_eq!(reply, expected);
    assert_eq!(sim(json!({"mode": "master", "frames": 1}))["piece"]["kind"], "T");
    assert_eq!(sim(json!({"mode": "nes", "frames": 1, "seed": u64::MAX}))["seed"], u64::MAX);
}

#[test]
fn inputs_go_by_frame_and_within_a_frame_by_order() {
    let inputs = json!([[2, "+hard"], [1, "+left"], [2, "+right"], [3, "+hard"]]);
    let reply = sim(json!({"mode": "sprint", "queue": "ii", "inputs": inputs, "frames": 3}));
    assert_eq!(
        (&reply["board"], &reply["piece"]["cells"][0]),
        (&json!(["..IIII...."]), &json!([4, 19]))
    );
}

#[test]
fn play_stops_when_the_game_ends() {
    let board = vec!["XXXXXXXXX."; 4];
    let piece = json!({"kind": "I", "state": "R", "cells": [[9, 0], [9, 1], [9, 2], [9, 3]]});
    let request = json!({"mode": "death", "level": 996, "board": board, "piece": piece, "frames": 9999, "events": true});
    let reply = sim(request);
    assert_eq!(
        [&reply["status"], &reply["frames"], &reply["piece"]],
        [&json!("won"), &json!(15), &json!(null)]
    );
    let after_the_lock = json!([
        {"frame": 14, "event": "section", "frames": 15},
        {"frame": 14, "event": "level", "level": 999},
        {"frame": 14, "event": "grade", "grade": "GM"},
        {"frame": 14, "event": "end", "status": "won"},
    ]);
    assert_eq!(reply["events"].as_array().unwrap()[1..], after_the_lock.as_array().unwrap()[..]);
}

#[test]
fn a_match_goes_on_through_its_rounds() {
    let inputs: Vec<_> = (0..100).map(|frame| json!([frame, "+hard"])).collect();
    let folder = Folder::new();
    let request = json!({"mode": "versus", "inputs": inputs, "frames": 100, "record": "match.ron"});
    let reply = serve(&folder, request.to_string()).remove(0);
    let summary = folder.run(&["verify", "--json", "match.ron"], "").json_lines().remove(0);
    assert_eq!(reply["status"], "lost");
    let mut totals = summary.as_object().unwrap().iter().filter(|(key, _)| *key != "rounds");
    assert!(totals.all(|(key, value)| &reply[key] == value));
}

#[test]
fn a_bad_request_gets_its_cause_and_the_next_is_served() {
    let t = |cells| json!({"kind": "T", "state": "0", "cells": cells});
    let on_the_floor = t(json!([[0, 0], [1, 0], [2, 0], [1, 1]]));
    let changes = [
        (json!({"mode": "tetris"}), "choose from marathon, sprint"),
        (json!({"rotation": "ars"}), "choose from srs, tgm, srs-plus, tgm3, nes"),
        (json!({"rotation": "wide"}), "is unknown"),
        (json!({"mode": "nes", "rotation": "srs"}), "always uses nes"),
        (json!({"level": 16}), "`level` must be from 1 to 15"),
        (json!({"frames": -1}), "-1"),
        (json!({"frames": 5_184_001}), "`frames` must be from 0 to 5184000"),
        (json!({"seed": 1.5}), "1.5"),
        (json!({"fames": 1}), "unknown field `fames`"),
        (json!({"board": ["XXX"]}), "3 cells in a well 10 wide"),
        (json!({"board": ["XXXXXXXXX?"]}), "'?' is not a cell"),
        (json!({"board": vec!["X........."; 41]}), "at most 40 rows"),
        (json!({"mode": "nes", "board": vec!["X........."; 21]}), "keeps 20"),
        (json!({"queue": "IOX"}), "'X' is not a piece"),
        (json!({"queue": "I".repeat(1_000_001)}), "at most 1000000 pieces"),
        (json!({"piece": t(json!([[0, 0], [1, 0], [2, 0], [3, 0]]))}), "not its shape"),
        (json!({"piece": t(json!([[8, 0], [9, 0], [10, 0], [9, 1]]))}), "outside the well"),
        (
            json!({"piece": t(json!([[125, 126], [126, 126], [127, 126], [126, 127]]))}),
            "outside the well",
        ),
        (json!({"piece": on_the_floor, "board": ["X........."]}), "overlaps the board"),
        (json!({"piece": on_the_floor, "mode": "dig"}), "overlaps the mode's starting board"),
        (json!({"inputs": [[0, "left"]]}), "+ or - and a button"),
        (json!({"inputs": [[0, "é"]]}), "+ or - and a button"),
        (json!({"inputs": [[0, "+jump"]]}), "`jump`, expected one of `left`"),
        (json!({"record": "no/such/folder.ron"}), "cannot save no/such/folder.ron"),
        (
            json!({"record": "a.ron", "inputs": vec![json!([0, "-cw"]); 10_001]}),
            "more than a replay can hold",
        ),
    ];
    let changed = changes.map(|(change, cause)| {
        let mut request = json!({"mode": "marathon", "frames": 1});
        request.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        (request.to_string().into_bytes(), cause)
    });
    let malformed = [
        (b"{\"mode\": \"sprint\"}".to_vec(), "missing field `frames`"),
        (b"{\"mode\": \"spr".to_vec(), "column"),
        (b"\xff\xfe".to_vec(), "utf-8"),
        (b"{\"inputs\": ".iter().copied().chain([b'['; 9999]).collect(), "column"),
        (vec![b'1'; (32 << 20) + 1], "at most 32 MiB"),
    ];
    let (mut lines, causes): (Vec<_>, Vec<_>) = changed.into_iter().chain(malformed).unzip();
    lines.push(br#"{"mode": "sprint", "frames": 7}"#.to_vec());
    let replies = serve(&Folder::new(), lines.join(&b'\n'));
    for (reply, cause) in replies.iter().zip(&causes) {
        let is_named = reply["error"].as_str().is_some_and(|error| error.contains(cause));
        assert!(is_named && reply.as_object().unwrap().len() == 1, "{cause}: {reply}");
    }
    assert_eq!(replies[causes.len()]["frames"], 7);
}

#[test]
fn a_bom_crlf_and_blank_lines_are_no_requests() {
    let request = r#"{"mode": "sprint", "frames": 1}"#;
    let replies = serve(&Folder::new(), format!("\u{feff}{request}\r\n\r\n  \n{request}"));
    assert_eq!(replies, vec![sim(serde_json::from_str(request).unwrap()); 2]);
}

#[test]
fn a_request_may_be_16_mb_with_100000_pieces() {
    let drops: String = (0..99_999).map(|frame| format!("[{frame},\"+hard\"],")).collect();
    let filler = "[0,\"-right\"],".repeat(1_200_000);
    let queue = "O".repeat(99_999) + "T";
    let request = format!(
        r#"{{"mode": "zen", "frames": 99999, "queue": "{queue}", "inputs": [{drops}{filler}[0,"-cw"]]}}"#
    );
    assert!(request.len() > 16 << 20);
    let reply = serve(&Folder::new(), request).remove(0);
    assert_eq!((&reply["pieces"], &reply["piece"]["kind"]), (&json!(99_999), &json!("T")));
}

#[test]
fn a_reply_holds_at_most_two_million_events() {
    let drops = "[0,\"+hard\"],".repeat(1_000_000);
    let request =
        format!(r#"{{"mode": "zen", "frames": 1, "events": true, "inputs": [{drops}[0,"-cw"]]}}"#);
    assert_eq!(
        serve(&Folder::new(), request),
        [json!({"error": "a reply holds at most 2000000 events"})]
    );
}

#[test]
fn a_summary_serves_as_a_request_even_where_the_system_is_pinned() {
    assert_eq!(sim(json!({"mode": "nes", "rotation": "nes", "frames": 1}))["status"], "playing");
    assert!(sim(json!({"mode": "nes", "rotation": "srs", "frames": 1}))["error"].is_string());
}

/// The leftmost column of an O, which spawns in column 4, after ten frames.
fn column_after(handling: Value, inputs: Value) -> Value {
    let request = json!({"mode": "sprint", "queue": "O", "handling": handling, "inputs": inputs, "frames": 10});
    sim(request)["piece"]["cells"][0][0].clone()
}

#[test]
fn a_key_counts_from_its_tenth_of_a_frame() {
    let table =
        [(0.0, 8.1, 3), (0.0, 8.3, 0), (0.5, 8.3, 2), (0.5, 8.8, 1), (1.0, 9.2, 2), (1.0, 9.3, 1)];
    for (arr, release, column) in table {
        let inputs = json!([[2.7, "+left"], [release, "-left"]]);
        assert_eq!(
            column_after(json!({"das": 5.5, "arr": arr}), inputs),
            column,
            "{arr}, {release}"
        );
    }
    for (release, column) in [(8.5, 3), (8.7, 0)] {
        let inputs = json!([[2.7, "+left"], [7.1, "+cw"], [release, "-left"]]);
        assert_eq!(column_after(json!({"das": 5.5, "arr": 0, "das_cut": 1.5}), inputs), column);
    }
}

#[test]
fn a_soft_drop_falls_for_the_tenths_that_it_is_held() {
    for (release, row) in [(1.9, 19), (2.7, 18), (4.6, 16)] {
        let reply = sim(json!({
            "mode": "sprint", "queue": "O", "handling": {"soft_drop": 60}, "frames": 5,
            "inputs": [[1.5, "+soft"], [release, "-soft"]],
        }));
        assert_eq!(reply["piece"]["cells"][0][1], row, "{release}");
    }
}

#[test]
fn tenths_are_refused_where_they_mean_nothing() {
    let table = [
        (json!({"mode": "master", "inputs": [[0.5, "+left"]], "frames": 1}), "whole frames"),
        (json!({"mode": "sprint", "inputs": [[0.55, "+left"]], "frames": 1}), "one decimal"),
        (json!({"mode": "sprint", "handling": {"das": 0.9}, "frames": 1}), "from 1 to 30, not 0.9"),
    ];
    for (request, cause) in table {
        assert!(sim(request)["error"].as_str().unwrap().contains(cause), "{cause}");
    }
}

#[test]
fn a_recorded_game_keeps_its_modes_corrections_whether_or_not_they_changed_it() {
    let slides_off = json!([
        [1, "+soft"],
        [17, "-soft"],
        [40, "+left"],
        [41, "-left"],
        [42, "+left"],
        [43, "-left"]
    ]);
    for inputs in [json!([[1, "+hard"]]), slides_off] {
        let folder = Folder::new();
        let request = json!({
            "mode": "master", "level": 60, "queue": "O", "board": ["....XX...."], "inputs": inputs,
            "frames": 100, "record": "game.ron",
        });
        assert_eq!(folder.run(&["sim"], request.to_string()).code, 0);
        let text = std::fs::read_to_string(folder.path("game.ron")).unwrap();
        assert!(text.contains("version: 2") && text.contains("gravity_at_rest: false"), "{text}");
        assert_eq!(folder.run(&["verify", "game.ron"], "").code, 0);
    }
}
