//! However the program ends or steps aside, the game is saved and the terminal is as it was.

use std::process::Stdio;
use std::time::Duration;
use std::{env, io, thread};

use rustix::process::Signal;
use wallkick::Status;
use wallkick::internal::store::Store;
use wallkick::internal::ui::{self, Destination, NewGame};

use crate::files::home::Home;
use crate::terminal::game::{MENU, PAUSED, home, offers_resume, only_replay};
use crate::terminal::window::{CTRL_C, Window};

const CTRL_Z: &str = "\x1a";

#[track_caller]
fn assert_saved_for_resuming(home: &Home) {
    let outcome = only_replay(home).outcome();
    assert!(outcome.status == Status::Quit && outcome.pieces > 0, "{outcome:?}");
    assert!(offers_resume(home));
}

fn after_ending(end: impl Fn(&mut Window) -> &mut Window) {
    let home = home();
    let mut window = Window::in_mid_game(&home);
    assert_eq!(end(&mut window).exit(), Some(0));
    window.assert_restored();
    assert_saved_for_resuming(&home);
}

#[test]
fn ctrl_c() {
    after_ending(|window| window.send(CTRL_C));
}

#[test]
fn sigint() {
    after_ending(|window| window.signal(Signal::INT));
}

#[test]
fn sigterm() {
    after_ending(|window| window.signal(Signal::TERM));
}

#[test]
fn sighup() {
    after_ending(|window| window.signal(Signal::HUP));
}

#[test]
fn a_signal_saves_and_ends_the_game_while_output_is_blocked() {
    for signal in [Signal::TERM, Signal::HUP] {
        let home = home();
        assert_eq!(Window::in_mid_game(&home).block_output().signal(signal).exit(), Some(0));
        assert_saved_for_resuming(&home);
    }
}

#[test]
fn a_closed_window_leaves_no_process_behind() {
    let home = home();
    assert_eq!(Window::in_mid_game(&home).close().exit(), Some(0));
    assert_saved_for_resuming(&home);
}

#[test]
fn a_closed_window_is_noticed_in_a_pause_and_without_a_signal() {
    let home = home();
    // The hang-up goes to the shell alone, which stays until the game has ended.
    let script = "trap : HUP; \"$GAME\" play still; echo $? >ended";
    let mut window = Window::running(&home, &["/bin/sh", "-c", script], &[]);
    window.drop_a_piece().send("\x1b[O").expect(PAUSED).close().exit();
    assert_eq!(home.read("ended"), "0\n");
    assert_saved_for_resuming(&home);
}

fn suspended_game(home: &Home) -> Window {
    let mut window = Window::running(home, &["/bin/sh", "-i"], &[("PS1", "ready>")]);
    window.expect("ready>").send("\"$GAME\" play still\n").drop_a_piece();
    window.send(CTRL_Z).expect("Stopped");
    window
}

#[test]
fn ctrl_z_hands_the_terminal_to_the_shell_and_fg_takes_it_back() {
    let home = home();
    let mut window = suspended_game(&home);
    assert_eq!(window.modes(), Default::default());
    window.send("echo $((6 * 7))-here\n").expect("42-here");
    window.send("fg; exit\n").expect(PAUSED).drop_a_piece().quit();
    window.assert_restored();
    assert!(only_replay(&home).outcome().pieces >= 2);
}

#[test]
fn a_suspended_game_can_be_killed_from_the_shell() {
    let home = home();
    let mut window = suspended_game(&home);
    let kill = |window: &mut Window| _ = window.send("kill %1; kill -CONT %1\n");
    window.try_until("the save", kill, |_| !home.names("replays").is_empty());
    window.wait("the end of the game", |_| offers_resume(&home));
    assert_eq!(window.modes(), Default::default());
    assert_saved_for_resuming(&home);
}

#[test]
fn keys_on_their_way_do_not_reach_the_shell() {
    let home = home();
    let script = "\"$GAME\"; echo over; read line; echo \"got [$line]\"";
    let mut window = Window::running(&home, &["/bin/sh", "-c", script], &[]);
    window.expect(MENU).send(&[CTRL_C, &"x\x1b[99;5:3u".repeat(100)].concat());
    window.wait("the shell", |window| window.text().starts_with("over"));
    window.send("mine\n").expect("got [mine]");
}

/// The binary has no way to be made to panic, so this test runs itself in a window. There it opens
/// the same interface, beside a thread that panics on cue.
#[test]
fn a_panic_restores_the_terminal_for_its_message_and_saves_the_game() {
    const NAME: &str =
        "terminal::manners::a_panic_restores_the_terminal_for_its_message_and_saves_the_game";
    if let Some(cue) = env::var_os("PANIC_ONCE_THIS_EXISTS") {
        thread::spawn(move || {
            while !std::fs::exists(&cue).unwrap() {
                thread::sleep(Duration::from_millis(5));
            }
            panic!("a fault on cue");
        });
        let store = Store::locate();
        let mode = store.catalog(&mut Vec::new()).find("still").unwrap().clone();
        assert!(ui::run(store, Destination::Play(NewGame::of(mode))).is_err());
        return;
    }
    let home = home();
    let this = env::current_exe().unwrap();
    let program = [this.to_str().unwrap(), NAME, "--exact", "--nocapture", "--color=never"];
    let mut window = Window::running(&home, &program, &[("PANIC_ONCE_THIS_EXISTS", "cue")]);
    window.drop_a_piece();
    home.write("cue", "");
    assert_eq!(window.exit(), Some(0), "{}", window.text());
    window.assert_restored();
    assert!(window.text().lines().any(|line| line == "a fault on cue"), "{}", window.text());
    assert_saved_for_resuming(&home);
}

#[test]
fn without_a_terminal_the_interactive_commands_say_so() {
    let home = Home::new();
    home.write("game.ron", include_str!("../fixtures/v1/replays/dig.ron"));
    for args in [&[][..], &["play"], &["replay", "game.ron"]] {
        let (code, out, errors) = home.run(args);
        assert!(code == 1 && out.is_empty() && errors.contains("needs a terminal"), "{errors}");
    }
    let mut window = Window::running(&home, &["/bin/sh", "-c", "\"$GAME\" >out"], &[]);
    assert_eq!((window.exit(), &*home.read("out")), (Some(1), ""));
    window.assert_restored();
}

#[test]
fn a_closed_pipe_is_no_error() {
    let home = Home::new();
    home.write("game.ron", include_str!("../fixtures/v1/replays/dig.ron"));
    let commands = [
        "scores",
        "scores --json",
        "modes",
        "modes --json",
        "modes nes",
        "doctor",
        "man",
        "completions bash",
        "export game.ron --to cast",
        "export game.ron --to fumen",
    ];
    for command in commands {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let args: Vec<_> = command.split(' ').collect();
        let output = home.command(&args).stdout(Stdio::from(writer)).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]), "{command}");
    }
}

#[test]
fn doctor_asks_the_terminal_about_key_releases() {
    for (answer, finding) in [
        ("\x1b[?9001;2$y\x1b[?0u\x1b[?62c", "yes, from the terminal, in the kitty"),
        ("\x1b[?9001;2$y\x1b[?62c", "yes, from the terminal, in win32-input-mode"),
        ("\x1b[?9001;0$y\x1b[?62c", "no: the terminal reports none, and "),
        ("\x1b[?62c", "no"),
    ] {
        // There is no display here, but macOS may let the tests' terminal read the keyboard.
        if cfg!(target_os = "macos") && finding.starts_with("no") {
            continue;
        }
        // It gives up after two seconds, which a busy machine may need to answer.
        let findings = (0..5).map(|_| {
            let home = Home::new();
            let mut window = Window::open(&home, &["doctor"]);
            window.wait("the question", |window| window.output().contains("\x1b[?u\x1b[c"));
            assert_eq!(window.send(answer).exit(), Some(0));
            window.assert_restored();
            assert!(window.output().contains("80x24"));
            window.output()
        });
        assert!({ findings }.any(|output| output.contains(&format!("Key releases  {finding}"))));
    }
}
