//! `wallkick serve` and `wallkick join`, as processes.

use std::sync::Arc;

use rustix::process::Signal;
use serde_json::Value;
use tempfile::TempDir;
use wallkick::internal::online::Naming;

use crate::online::running::{Person, Serving, files_in, output_of, printed, wait_until, wallkick};

#[test]
fn two_bots_race_and_a_killed_server_has_lost_nothing() {
    let mut server = Serving::start(&[]);
    let home = TempDir::new().unwrap();
    server.logs("Its host key is SHA256:");
    server.logs(&format!("ssh -p {} NAME@127.0.0.1", server.address.port));
    let record = home.path().join("match.ron");
    let bots = [
        server.bot(home.path(), &["--bot", "4", "--record", record.to_str().unwrap()]),
        server.bot(home.path(), &["--bot", "3"]),
    ];
    let mut summaries = bots.map(|bot| {
        let output = output_of(bot);
        assert!(output.status.success(), "{}", printed(&output));
        serde_json::from_slice::<Value>(&output.stdout).unwrap()
    });
    server.stop(Signal::KILL);
    summaries.sort_by_key(|summary| summary["frames"].as_u64());
    assert_eq!(
        summaries.each_ref().map(|it| (it["mode"].as_str(), it["place"].as_u64())),
        [1, 2].map(|place| (Some("dash"), Some(place)))
    );
    assert_eq!(summaries[0]["seed"], summaries[1]["seed"]);

    let kept = files_in(&server.home.path().join("server/matches/replays"));
    assert_eq!(kept.len(), 1);
    let verified = wallkick(home.path(), &["verify"]).args([&record, &kept[0]]).output().unwrap();
    assert!(verified.status.success(), "{}", printed(&verified));
}

#[test]
fn a_host_key_is_trusted_once_and_a_changed_one_is_refused() {
    let mut server = Serving::start(&[]);
    let home = TempDir::new().unwrap();
    let address = server.address.to_string();
    // The mode is refused, which shows that the client got as far as the lobby.
    let try_to_join = || {
        let output = wallkick(home.path(), &["join", &address, "--bot", "1", "--mode", "zen"])
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        printed(&output)
    };
    assert!(try_to_join().contains("no mode called zen"));
    let second =
        wallkick(server.home.path(), &["serve", "--listen", "127.0.0.1:0"]).output().unwrap();
    assert!(printed(&second).contains("a server is running from this folder already"));

    assert_eq!(server.stop(Signal::TERM), Some(0));
    let mut same = Serving::in_home(Arc::clone(&server.home), &address, &[]);
    assert!(try_to_join().contains("no mode called zen"));
    same.stop(Signal::INT);
    let known = std::fs::read_to_string(home.path().join("servers.ron")).unwrap();
    let _other = Serving::in_home(Arc::new(TempDir::new().unwrap()), &address, &[]);
    assert!(try_to_join().contains("has changed"));
    assert_eq!(std::fs::read_to_string(home.path().join("servers.ron")).unwrap(), known);

    std::fs::write(home.path().join("servers.ron"), "(servers: [oops").unwrap();
    assert!(try_to_join().contains("servers.ron: line 1"));
}

#[test]
fn sigterm_tells_the_players_of_a_match() {
    let mut server = Serving::start(&[]);
    let home = TempDir::new().unwrap();
    let bots = [(); 2].map(|()| server.bot(home.path(), &["--bot", "1"]));
    server.logs("2 players begin dash");
    assert_eq!(server.stop(Signal::TERM), Some(0));
    let mut told = bots.map(output_of).map(|output| (output.status.code(), printed(&output)));
    told.sort();
    let made = "wallkick: You have made the room r. It is public, so anyone may come in.\n";
    let stopping = "wallkick: The server is shutting down.\n";
    assert_eq!(told, [(Some(1), stopping.to_owned()), (Some(1), format!("{made}{stopping}"))]);
}

#[test]
fn a_client_that_is_killed_forfeits_and_the_other_wins() {
    let server = Serving::start(&[]);
    let home = TempDir::new().unwrap();
    let [mut killed, other] =
        ["6", "1"].map(|strength| server.bot(home.path(), &["--bot", strength]));
    server.logs("2 players begin dash");
    killed.kill().unwrap();
    killed.wait().unwrap();
    assert!(printed(&output_of(other)).contains("\"place\":1"));
}

#[test]
fn a_name_that_was_chosen_for_a_server_is_remembered_for_it() {
    let server = Serving::start(&[]);
    let home = TempDir::new().unwrap();
    let name = |name: &str| name.parse().unwrap();
    for (naming, given) in [
        (Naming::Usual(name("Player")), "Player"),
        (Naming::Chosen(name("dee")), "dee"),
        (Naming::Bot(name("bot-1")), "bot-1"),
        (Naming::Usual(name("Player")), "dee"),
    ] {
        let left = server.output().matches(" left").count();
        assert_eq!(&*Person::join(&server, home.path(), naming).bot.client.name, given);
        wait_until("they have left", || server.output().matches(" left").count() > left);
    }
}
