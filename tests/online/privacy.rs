//! A private room on the real server, and a stranger who tries every message.

use tempfile::TempDir;
use wallkick::internal::online::{Naming, ToServer};

use crate::online::running::{Person, Serving, files_in, wait_until};
use crate::online::world::join;

fn person(server: &Serving, name: &str) -> (Person, TempDir) {
    let home = TempDir::new().unwrap();
    (Person::join(server, home.path(), Naming::Chosen(name.parse().unwrap())), home)
}

#[test]
fn nothing_from_a_private_room_reaches_a_stranger() {
    let server = Serving::start(&[]);
    let [(mut ann, _a), (mut bob, _b), (mut stranger, _c)] =
        ["ann", "bob", "eve"].map(|name| person(&server, name));
    ann.ask(ToServer::Open { private: true }, "came in");
    ann.ask(ToServer::Configure { mode: "dash".parse().unwrap(), wins: 1 }, "Dash");
    let room = ann.bot.client.room.clone().unwrap();
    let code = room.code.unwrap();
    bob.ask(join(&code, "versus"), "came in");
    ann.ask(ToServer::Chat { text: "our secret".parse().unwrap() }, "our secret");
    wait_until("the result", || {
        ann.run().results + bob.run().results + stranger.run().results == 2
    });
    let seed = ann.bot.client.game.as_ref().unwrap().streams().setup().seed().to_string();

    let kept = files_in(&server.home.path().join("server"));
    let kept: Vec<_> = kept.iter().filter(|it| it.parent().unwrap().ends_with("replays")).collect();
    assert_eq!(kept.len(), 1);
    let replay = kept[0].file_stem().unwrap().to_str().unwrap().parse().unwrap();
    let by_name = ToServer::Join { room: room.name.clone(), mode: None, watch: true };
    let member = ann.bot.client.member.unwrap();
    stranger
        .ask(ToServer::Records, "Latest matches")
        .ask(ToServer::Fetch { replay }, "no longer kept");
    stranger.ask(by_name, "No room").ask(ToServer::Remove { member }, "not in a room");
    stranger.ask(ToServer::QuickPlay, "eve's room");

    let tables = stranger.bot.client.records.as_ref().unwrap();
    assert!(tables.iter().all(|table| table.entries.is_empty()));
    assert!(!stranger.bot.client.pings.contains_key(&member));
    for secret in [&*code, &room.name, "our secret", &seed, "won the match"] {
        assert!(ann.heard.contains(secret) && !stranger.heard.contains(secret), "{secret}");
    }
    assert!(!server.output().contains(&*code));
}
