//! The files of online play, as 0.2.0 wrote them. They are never changed.

use wallkick::internal::store::Store;
use wallkick::{Replay, Status};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v2/online");

#[test]
fn a_battle_of_three_and_a_race_verify() {
    for (name, mode, rulings) in
        [("battle", "league", &["+0", "=W"][..]), ("race", "sprint-20", &[])]
    {
        let text = std::fs::read_to_string(format!("{FOLDER}/{name}.ron")).unwrap();
        let replay: Replay = text.parse().unwrap();
        assert_eq!((replay.setup().mode().name(), replay.outcome().status), (mode, Status::Won));
        assert_eq!(replay.verify(), Ok(()));
        assert!(rulings.iter().all(|ruling| text.contains(ruling)));
    }
}

#[test]
fn known_servers_and_names_open() {
    let store = Store::at(FOLDER);
    let servers = store.known_servers().unwrap();
    let names = store.names().unwrap();
    assert_eq!((&*servers[0].address, servers[0].fingerprint.0.len()), ("127.0.0.1:23230", 50));
    assert_eq!(
        names.owners.keys().map(|name| &**name).collect::<Vec<_>>(),
        ["bot-1", "bot-4", "bot-5"]
    );
}
