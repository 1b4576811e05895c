//! The files of online play, as the releases wrote them. They are never changed.

use wallkick::internal::online::{KeptRoom, Roster, Standings};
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

#[test]
fn ratings_a_kept_room_and_a_servers_journal_open() {
    let folder = format!("{FOLDER}/../evening/server");
    let store = Store::at(&folder);
    let ratings: Standings = store.document("ratings.ron").unwrap().unwrap();
    let table = ratings.table(None);
    assert_eq!((&*table[0].name, table[0].rating, table.len()), ("north", Some(1105), 2));
    let room: KeptRoom = store.document("rooms/h4t9-s7j3.ron").unwrap().unwrap();
    assert!(room.winner_stays && room.standings.table(None) == table);
    assert!(store.owners().unwrap().is_some());

    let journal = std::fs::read_dir(folder + "/journals").unwrap().next().unwrap().unwrap();
    let home = crate::files::home::Home::new();
    home.write("journals/game.match", std::fs::read(journal.path()).unwrap());
    let (played, _) = home.store().interrupted_matches::<Roster>(&mut Vec::new()).remove(0);
    assert_eq!(played.game(0).replay.verify(), Ok(()));
}
