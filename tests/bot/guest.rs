//! Outside programs at the controls: `wallkick bot tbp`, and shell scripts that misbehave.

use std::fs;
use std::io::Read;
use std::process::Command;

use serde_json::{Value, json};
use wallkick::internal::Round;
use wallkick::internal::bot::tbp::{Failure, Guest, Launch};
use wallkick::internal::bot::{BotPlayer, FrameInputs, Skill, Strength};
use wallkick::{Event, Frames, Game, Lock, Setup, Spin};

use crate::bot::scene::{built_in, cells, setup};
use crate::replays::command::Folder;

const GREET: &str = r#"echo '{"type":"info","name":"Script"}'; read rules"#;
const AGREE: &str = r#"echo '{"type":"ready"}'"#;

fn script(setup: &Setup, text: &str) -> Guest {
    Guest::start(setup, &launch("sh", &["-c", text])).unwrap()
}

fn launch(program: &str, arguments: &[&str]) -> Launch {
    let arguments = arguments.iter().map(Into::into).collect();
    Launch { program: program.into(), arguments, speed: "2".parse().unwrap() }
}

/// A script that gives the same answer to every `suggest`.
fn always(moves: &[(&str, &str, i32, i32)]) -> String {
    let a_move = |&(kind, orientation, x, y)| json!({"location": {"type": kind, "orientation": orientation, "x": x, "y": y}, "spin": "none"});
    let answer =
        json!({"type": "suggestion", "moves": moves.iter().map(a_move).collect::<Vec<_>>()});
    format!(
        "{GREET}; {AGREE}; while read line; do case $line in *suggest*) echo '{answer}';; esac; done"
    )
}

/// `wallkick bot tbp`, with what it is told kept in the folder.
fn own_bot(setup: &Setup, folder: &Folder) -> Guest {
    let [log, home] = ["log", "home"].map(|name| folder.path(name).display().to_string());
    let wallkick = env!("CARGO_BIN_EXE_wallkick");
    script(setup, &format!("tee '{log}' | WALLKICK_HOME='{home}' '{wallkick}' bot tbp"))
}

fn told(folder: &Folder, kind: &str) -> Vec<Value> {
    let log = fs::read_to_string(folder.path("log")).unwrap();
    let messages = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    messages.filter(|message| message["type"] == kind).collect()
}

fn patient_inputs(guest: &mut Guest, game: &Game) -> FrameInputs {
    while guest.is_thinking() {
        std::thread::yield_now();
    }
    let mut inputs = FrameInputs::default();
    guest.press(game, &mut inputs);
    inputs
}

fn first_lock(setup: &Setup, text: &str) -> Result<Lock, String> {
    let mut game = Game::new(setup);
    let mut guest = script(setup, text);
    let mut lock = None;
    while lock.is_none() && guest.failure().is_none() {
        game.step(&patient_inputs(&mut guest, &game), |event| {
            if let Event::Lock(locked) = event {
                lock = Some(locked);
            }
        });
    }
    lock.ok_or_else(|| guest.failure().unwrap().to_string())
}

#[test]
fn a_program_plays_at_its_pace_with_hold_and_previews_in_one_game() {
    let folder = Folder::new();
    let setup = Setup::new(built_in("versus"), 1);
    let mut game = Game::new(&setup);
    let mut guest = own_bot(&setup, &folder);
    while game.outcome().pieces < 30 && guest.failure().is_none() {
        game.step(&patient_inputs(&mut guest, &game), |_| {});
    }
    assert_eq!((guest.failure(), &**guest.name()), (None, "Wallkick"));
    assert!(game.hold().is_some() && game.outcome().lines >= 4, "{:?}", game.outcome());
    assert!((Frames(900)..Frames(930)).contains(&game.frame()), "{:?}", game.frame());
    let [start] = &told(&folder, "start")[..] else { panic!("it was started afresh") };
    let length = |list: &Value| list.as_array().unwrap().len();
    let lists = [&start["board"], &start["queue"], &start["randomizer"]["bag_state"]];
    assert_eq!(lists.map(length), [40, 6, 1]);
    assert!(told(&folder, "new_piece").len() >= 28);
}

#[test]
fn garbage_starts_a_program_afresh_from_the_new_board() {
    let folder = Folder::new();
    let setup = Setup::new(built_in("versus"), 2);
    let mut guest = own_bot(&setup, &folder);
    let skill = Skill { nodes: 1000, pace: Frames(12), ..Skill::of(Strength(5)) };
    let mut round = Round::first(&setup);
    let mut rival = BotPlayer::headless(&setup, skill);
    let mut pieces_at_garbage = None;
    while pieces_at_garbage.is_none_or(|then| round.outcome().pieces < then + 3) {
        let mut inputs = [patient_inputs(&mut guest, round.game()), FrameInputs::default()];
        rival.press(&round.games()[1], &mut inputs[1]);
        let pieces = round.outcome().pieces;
        round.step(&inputs, |player, event| {
            if let (0, Event::Garbage(_)) = (player, event) {
                pieces_at_garbage.get_or_insert(pieces);
            }
        });
        assert!(guest.failure().is_none() && !round.is_over(), "{:?}", guest.failure());
    }
    let starts = told(&folder, "start");
    assert!(starts.len() >= 2 && told(&folder, "stop").len() >= starts.len() - 1);
    let floor = starts[1]["board"][0].as_array().unwrap();
    assert_eq!(floor.iter().filter(|cell| cell.is_null()).count(), 1);
}

#[test]
fn the_first_move_that_can_be_played_is_played() {
    let cave = ["XXXX......", "XX........", "XX........", "XXXX......", "XXXX......", "XXXX......"];
    let moves = [("Z", "north", 5, 0), ("O", "north", 7, 9), ("O", "north", 2, 3)];
    let lock = first_lock(&setup(built_in("versus"), &cave, "OT"), &always(&moves)).unwrap();
    assert_eq!(lock.piece.cells(), cells([(2, 4), (3, 4), (2, 3), (3, 3)]));
}

#[test]
fn a_move_may_come_from_hold_and_be_wrong_about_its_spin() {
    let slot = ["XX........", "X...XXXXXX", "XX.XXXXXXX"];
    let lock =
        first_lock(&setup(built_in("versus"), &slot, "OT"), &always(&[("T", "south", 2, 1)]));
    assert_eq!(lock.map(|lock| (lock.clear.lines, lock.clear.spin)), Ok((2, Spin::Full)));
}

#[test]
fn a_program_that_misbehaves_fails_with_the_cause() {
    let sealed = setup(built_in("versus"), &["XXXXXXXXX.", "..XXXXXXXX", "..XXXXXXXX"], "OT");
    let chatter = r#"printf '\357\273\277{"type":"news"}\r\n\n'"#;
    for (text, cause) in [
        ("exit 3".into(), "ended with exit code 3"),
        (format!("{chatter}; {GREET}; {AGREE}; read start; read suggest; kill -9 $$"), "ended"),
        ("echo noise >&2; test /dev/fd/2 -ef /dev/null && exit 7".into(), "ended with exit code 7"),
        (
            format!(r#"{GREET}; echo '{{"type":"error","reason":"unsupported_rules"}}'"#),
            "refused the rules",
        ),
        (
            r"printf '\033[2Jhello\377\n'".into(),
            "printed a line that is not a message of the protocol: ?[2Jhello",
        ),
        (always(&[("O", "north", 4, 999)]), "printed a line that is not"),
        ("cat /dev/zero".into(), "printed over 1024 KiB"),
        (r#"yes '{"type":"news"}'"#.into(), "printed over 1024 KiB"),
        (format!(r#"{GREET}; yes '{{"type":"ready"}}'"#), "sent a message that was not asked for"),
        (always(&[]), "found no move"),
        (
            always(&[("Z", "north", 4, 3)]),
            "played Z north at x 4, y 3, but the move's piece is neither",
        ),
        (always(&[("O", "north", 4, 0)]), "played O north at x 4, y 0, but the move overlaps"),
        (
            always(&[("O", "west", 127, -128)]),
            "played O west at x 127, y -128, but the move overlaps",
        ),
        (always(&[("O", "north", 0, 0)]), "played O north at x 0, y 0, where the piece cannot get"),
        (always(&[("O", "north", 4, 9)]), "played O north at x 4, y 9, where the piece cannot get"),
    ] {
        let failure = first_lock(&sealed, &text).unwrap_err();
        assert!(failure.starts_with(cause), "{text}: {failure}");
    }
}

#[test]
fn a_program_that_hangs_holds_up_no_frame_and_fails_after_five_seconds_of_play() {
    let setup = Setup::new(built_in("versus"), 1);
    for (text, answers) in [("sleep 60".into(), 0), (format!("{GREET}; {AGREE}; sleep 60"), 2)] {
        let mut game = Game::new(&setup);
        let mut guest = script(&setup, &text);
        for _ in 0..answers {
            game.step(&patient_inputs(&mut guest, &game), |_| {});
        }
        while guest.failure().is_none() {
            guest.press(&game, &mut FrameInputs::default());
            game.step(&[], |_| {});
        }
        assert_eq!(guest.failure(), Some(&Failure::Silent { seconds: 5 }));
        assert!((Frames(300)..Frames(330)).contains(&game.frame()) && !guest.is_thinking());
    }
}

#[test]
fn a_missing_program_or_a_mode_with_other_rules_fails_at_once() {
    let missing = Folder::new().path("missing");
    let start =
        |mode| Guest::start(&Setup::new(mode, 1), &launch(missing.to_str().unwrap(), &[])).err();
    assert!(matches!(start(built_in("league")), Some(Failure::NotStarted(_))));
    for mode in [built_in("versus").with_rotation("tgm").unwrap(), built_in("wide")] {
        assert_eq!(start(mode), Some(Failure::OtherRules));
    }
}

#[test]
fn dropping_a_guest_ends_its_program_and_what_that_started() {
    let folder = Folder::new();
    let setup = Setup::new(built_in("versus"), 1);
    let pipe = folder.path("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let text = format!("exec 3>'{}'; (sleep 20; echo alive >&3) & {GREET}; wait", pipe.display());
    let mut guest = script(&setup, &text);
    let mut pipe = fs::File::open(pipe).unwrap();
    patient_inputs(&mut guest, &Game::new(&setup));
    drop(guest);
    // The pipe ends when the last process that holds it does.
    let mut written = String::new();
    pipe.read_to_string(&mut written).unwrap();
    assert_eq!(written, "");
}
