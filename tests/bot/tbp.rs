//! `wallkick bot tbp`.

use serde_json::{Value, json};

use crate::replays::command::{Folder, Run};

/// `rows` are given top first.
fn start(rows: &[&str], queue: &str, hold: Option<&str>) -> Value {
    let row = |row: &&str| row.chars().map(|cell| (cell == 'X').then_some("G")).collect::<Vec<_>>();
    let mut board: Vec<_> = rows.iter().rev().map(row).collect();
    board.resize(40, vec![None; 10]);
    let queue: Vec<_> = queue.chars().collect();
    json!({"type": "start", "board": board, "queue": queue, "hold": hold, "combo": 0, "back_to_back": false})
}

fn a_move(kind: &str, orientation: &str, x: i32, y: i32, spin: &str) -> Value {
    json!({"location": {"type": kind, "orientation": orientation, "x": x, "y": y}, "spin": spin})
}

fn play(kind: &str, orientation: &str, x: i32, y: i32) -> Value {
    json!({"type": "play", "move": a_move(kind, orientation, x, y, "none")})
}

fn bare(kind: &str) -> Value {
    json!({"type": kind})
}

fn talk(messages: &[Value]) -> Run {
    let lines: Vec<_> = messages.iter().map(Value::to_string).collect();
    Folder::new().run(&["bot", "tbp"], lines.join("\n"))
}

fn best_move(messages: &[Value]) -> Value {
    let run = talk(&[messages, &[bare("suggest")]].concat());
    assert_eq!(run.errors, "");
    run.json_lines()[1]["moves"][0].clone()
}

#[test]
fn it_greets_agrees_to_the_rules_and_quits() {
    let rules = json!({"type": "rules", "randomizer": "seven_bag", "later": 1});
    let run =
        talk(&[rules, bare("from_the_future"), json!({"type": "quit", "why": 0}), bare("rules")]);
    let replies = run.json_lines();
    assert_eq!((run.code, run.errors.as_str(), replies.len()), (0, "", 2));
    assert_eq!(
        [&replies[0]["type"], &replies[0]["name"], &replies[1]["type"]],
        ["info", "Wallkick", "ready"]
    );
}

#[test]
fn it_suggests_a_spin_by_its_centre() {
    let slot = ["XX........", "X...XXXXXX", "XX.XXXXXXX"];
    assert_eq!(best_move(&[start(&slot, "T", None)]), a_move("T", "south", 2, 1, "full"));
}

#[test]
fn it_follows_moves_holds_and_new_pieces_in_every_orientation() {
    // Each leaves two rows that lack only the two columns at the right.
    for (kind, rows, places) in [
        (
            "O",
            &["..XXXXXX..", "..XXXXXX.."][..],
            &[("north", 0, 0), ("east", 0, 1), ("south", 1, 1), ("west", 1, 0)][..],
        ),
        ("I", &["....XXXX..", "XXXXXXXX.."], &[("north", 1, 1), ("south", 2, 1)]),
        (
            "I",
            &[".XXXXXXX..", ".XXXXXXX..", ".XXXXXXXXX", ".XXXXXXXXX"],
            &[("east", 0, 2), ("west", 0, 1)],
        ),
    ] {
        for &(orientation, x, y) in places {
            let new_piece = json!({"type": "new_piece", "piece": "O"});
            let messages =
                [start(rows, &format!("S{kind}"), None), play(kind, orientation, x, y), new_piece];
            assert_eq!(
                best_move(&messages),
                a_move("O", "north", 8, 0, "none"),
                "{kind} {orientation}"
            );
        }
    }
}

#[test]
fn it_has_no_move_without_a_game_a_piece_or_room() {
    let full = ["XXXXXXXXX."; 22];
    for messages in [
        vec![],
        vec![start(&[], "T", None), bare("stop")],
        vec![start(&[], "", Some("T"))],
        vec![start(&full, "T", None)],
    ] {
        assert_eq!(best_move(&messages), Value::Null);
    }
}

#[test]
fn a_bad_line_is_reported_and_the_next_is_served() {
    let mut narrow = start(&[], "T", None);
    narrow["board"][0] = json!([null]);
    let bad = [
        (b"{not json".to_vec(), "key must be a string"),
        (b"\xff\xfe".to_vec(), "not UTF-8"),
        (vec![b'['; 2 << 20], "longer than 1024 KiB"),
        (vec![b'['; 5000], "was skipped"),
        (bare("start").to_string().into(), "missing field"),
        (narrow.to_string().into(), "rows of 10 cells"),
        (play("Z", "north", 4, 0).to_string().into(), "neither in play"),
        (play("T", "north", 0, 0).to_string().into(), "outside the well"),
        (play("T", "north", 127, -128).to_string().into(), "outside the well"),
        (play("T", "north", 4, 999).to_string().into(), "999"),
    ];
    let mut lines = vec![start(&[], "T", None).to_string().into_bytes()];
    lines.extend(bad.iter().map(|(line, _)| line.clone()));
    lines.push(bare("suggest").to_string().into());
    let run = Folder::new().run(&["bot", "tbp"], lines.join(&b"\r\n"[..]));
    assert_eq!((run.code, run.errors.lines().count()), (0, bad.len()), "{}", run.errors);
    for ((report, (_, cause)), number) in run.errors.lines().zip(bad).zip(2..) {
        assert!(report.contains(&format!("line {number} ")) && report.contains(cause), "{report}");
    }
    assert_eq!(run.json_lines()[1]["moves"][0]["location"]["type"], "T");
}
