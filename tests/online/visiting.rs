//! Visitors with a terminal, for whom the server draws the game.

use std::sync::Arc;

use rustix::process::Signal;
use tempfile::TempDir;
use wallkick::internal::online::ssh::fresh_key;

use crate::online::running::{Serving, Visitor, files_in, output_of, printed, wait_until};

/// From the first screen to a game of Marathon, past its countdown.
fn play_alone(visitor: &mut Visitor) -> &mut Visitor {
    visitor.press("1").press("\r").sees("HOLD").sees("0:01")
}

#[test]
fn a_key_finds_its_games_again_and_the_server_has_them_in_its_tables() {
    let mut server = Serving::start(&[]);
    let key = fresh_key();
    play_alone(&mut Visitor::arrive(&server.address, "ann", &key)).press_until(" ", "Retry");
    let records = server.home.path().join("server/records/scores.ron");
    wait_until("the game is entered", || {
        std::fs::read_to_string(&records).is_ok_and(|it| it.contains("ann"))
    });
    server.stop(Signal::KILL);

    let server = Serving::in_home(Arc::clone(&server.home), "127.0.0.1:0", &[]);
    Visitor::arrive(&server.address, "ann", &key).press("r").sees("REPLAYS").sees("Marathon");
    let mut other = Visitor::arrive(&server.address, "bob", &fresh_key());
    other.press("r").sees("No replays").press("\x1b").sees("Marathon");
    other.press("\r").sees("Quick play").press("jjjj\r").sees("ann").press("\r").sees("HOLD");
}

#[test]
fn a_name_belongs_to_the_key_that_took_it_and_stays_text() {
    let server = Serving::start(&[]);
    let _owner = Visitor::arrive(&server.address, "Ann", &fresh_key());
    Visitor::arrive(&server.address, "aNN", &fresh_key())
        .sees("belongs to another key, so you are aNN2");
    let mut rogue = Visitor::arrive(&server.address, "../\x1b]0;x\x07\n~", &fresh_key());
    rogue.press("\r").sees("..0x").sees("Ann");
    server.logs("..0x came with ssh");
    assert!(!server.output().contains(['\x1b', '\x07']));
    assert!(files_in(server.home.path()).iter().all(|path| !path.to_string_lossy().contains("0x")));
}

#[test]
fn a_visitor_and_a_native_client_meet_in_one_room() {
    let server = Serving::start(&[]);
    let home = TempDir::new().unwrap();
    let bot = server.bot(home.path(), &["--bot", "4"]);
    let mut visitor = Visitor::arrive(&server.address, "ann", &fresh_key());
    visitor.press("\r").sees("Dash").press("\r").sees("HOLD").press_until(" ", "Rematch");
    assert!(printed(&output_of(bot)).contains("\"place\":1"));
    let is_replay =
        |path: &std::path::PathBuf| path.parent().is_some_and(|it| it.ends_with("replays"));
    wait_until("it is saved", || {
        files_in(&server.home.path().join("server/players")).iter().any(is_replay)
    });
}

#[test]
fn sigterm_keeps_a_match_as_it_stands_and_gives_nobody_the_win() {
    let mut server = Serving::start(&[]);
    let mut visitor = Visitor::arrive(&server.address, "ann", &fresh_key());
    visitor.press("\r").sees("Quick play").press("\r").sees("0:01.").press(" ").sees("0:02.");
    assert_eq!(server.stop(Signal::TERM), Some(0));
    let kept = files_in(&server.home.path().join("server/matches/replays"));
    let text = std::fs::read_to_string(&kept[0]).unwrap();
    assert!(["=Q", "=W", "=L"].iter().all(|ruling| !text.contains(ruling)), "{text}");
}

#[test]
fn a_window_of_any_size_is_drawn_within_the_limit() {
    let server = Serving::start(&[]);
    let mut visitor = Visitor::arrive(&server.address, "ann", &fresh_key());
    visitor.runtime.block_on(visitor.channel.window_change(30, 8, 0, 0)).unwrap();
    visitor.sees("Window too small").terminal =
        vt100::Parser::new(120.try_into().unwrap(), 400.try_into().unwrap(), 0);
    visitor.runtime.block_on(visitor.channel.window_change(u32::MAX, 60_000, 0, 0)).unwrap();
    visitor.sees("ARCADE");
    assert!(visitor.terminal.screen().rows(320, 80).all(|row| row.trim().is_empty()));
}

#[test]
fn a_terminal_that_freezes_pauses_its_own_game_and_sigterm_saves_it() {
    let mut server = Serving::start(&[]);
    let key = fresh_key();
    let mut visitor = Visitor::arrive(&server.address, "ann", &key);
    play_alone(&mut visitor).press(" ").answers = false;
    // With no answer the pictures stop. Once one comes, they show that the game has stopped too.
    let mut length = 0;
    let mut silent = 0;
    while silent < 40 && visitor.read() {
        silent = if std::mem::replace(&mut length, visitor.received.len()) == length {
            silent + 1
        } else {
            0
        };
    }
    visitor.answers = true;
    visitor.send("\x1b[0n").sees("Resume");

    assert_eq!(server.stop(Signal::TERM), Some(0));
    let farewell = visitor.wait_for_end();
    assert!(
        farewell.contains("The server is shutting down") && farewell.contains("your game is saved"),
        "{farewell}"
    );
    let server = Serving::in_home(Arc::clone(&server.home), "127.0.0.1:0", &[]);
    Visitor::arrive(&server.address, "ann", &key).sees("Resume");
}

#[test]
fn a_long_paste_stays_a_paste_and_holds_up_no_key() {
    let server = Serving::start(&[]);
    let mut visitor = Visitor::arrive(&server.address, "ann", &fresh_key());
    visitor.press("\r").sees("Quick play").press("j\r").sees("ann came in");
    let clipboard = "the secret\r".repeat(100_000);
    visitor.send(&format!("\x1b[200~{clipboard}\x1b[201~")).press("tend\r").sees("ann: end");
    assert!(!visitor.text().contains("secret"), "{}", visitor.text());
}

#[test]
fn a_game_that_its_visitor_deletes_leaves_the_servers_table() {
    let server = Serving::start(&[]);
    let mut visitor = Visitor::arrive(&server.address, "ann", &fresh_key());
    play_alone(&mut visitor).press_until(" ", "Retry");
    let records = server.home.path().join("server/records/replays");
    wait_until("the game is entered", || files_in(&records).len() == 1);
    visitor.press_until("t", "HIGH SCORES").press("\x1b").sees("Retry");
    visitor.press("\x1b").sees("5 YOU").press("r").sees("REPLAYS").sees("Marathon");
    visitor.press("d").sees("Delete").press("y");
    wait_until("the game is gone", || visitor.read() && files_in(&records).is_empty());
}
