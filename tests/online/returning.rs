//! Coming back to the real server: after a cut line, a closed `ssh`, and its own `kill -9`.

use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use rustix::process::Signal;
use serde_json::{Value, json};
use tempfile::TempDir;
use wallkick::internal::online::ssh::fresh_key;
use wallkick::internal::online::{Address, Naming, ToServer};

use crate::online::running::{Person, Serving, Visitor, output_of, printed, wait_until, wallkick};
use crate::online::world::join;

/// Passes connections on to a server. Returns its address, and the sockets to cut.
fn proxy(server: &Address) -> (String, Arc<Mutex<Vec<TcpStream>>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let sockets = Arc::new(Mutex::new(Vec::new()));
    let open = Arc::clone(&sockets);
    let server = server.to_string();
    std::thread::spawn(move || {
        for near in listener.incoming().flatten() {
            let far = TcpStream::connect(&server).unwrap();
            for (from, to) in [(&near, &far), (&far, &near)] {
                let [mut from, mut to] = [from, to].map(|socket| socket.try_clone().unwrap());
                std::thread::spawn(move || std::io::copy(&mut from, &mut to));
            }
            open.lock().unwrap().extend([near, far]);
        }
    });
    (address, sockets)
}

fn play(people: &mut [Person; 2], results: usize) {
    wait_until("a result", || people.iter_mut().map(|it| it.run().results).min() == Some(results));
}

#[test]
fn a_bot_dials_again_by_itself_and_its_team_shares_its_place() {
    let server = Serving::start(&[]);
    let home = TempDir::new().unwrap();
    let (address, sockets) = proxy(&server.address);
    let flags = ["--room", "r", "--mode", "dash", "--json", "--players", "3", "--bot"];
    let cut = wallkick(home.path(), &["join", &address, "--team", "a"])
        .args(flags)
        .arg("6")
        .spawn()
        .unwrap();
    let others = ["a", "b"]
        .map(|team| server.bot(home.path(), &["--bot", "3", "--players", "3", "--team", team]));
    server.logs("3 players begin dash");
    for socket in sockets.lock().unwrap().drain(..) {
        socket.shutdown(Shutdown::Both).unwrap();
    }
    let result = |bot| {
        let output = output_of(bot);
        serde_json::from_slice::<Value>(&output.stdout)
            .unwrap_or_else(|_| panic!("{}", printed(&output)))
    };
    let cut = result(cut);
    assert_eq!((&cut["status"], &cut["place"]), (&json!("won"), &json!(1)));
    assert_eq!(others.map(|bot| result(bot)["place"].clone()), [1, 2]);
    assert!(!server.output().contains("forfeits"), "{}", server.output());
}

#[test]
fn a_visitor_goes_straight_into_a_room_and_straight_back_to_their_seat() {
    let server = Serving::start(&[]);
    let key = fresh_key();
    let mut ann = Visitor::with_terminal(&server.address, "ann+Friday night", &key);
    ann.sees(&format!("ssh -p {} NAME+Friday-night@127.0.0.1", server.address.port));
    let mut bob = Visitor::with_terminal(&server.address, "bob+friday-night", &fresh_key());
    bob.sees("ann").press("\r");
    ann.sees("Waiting for you").press("\r").sees("HOLD");
    drop(ann);
    bob.sees("Waiting for ann");
    // A visitor that reads nothing answers no ping, and would be waited for in turn.
    std::thread::scope(|scope| {
        scope.spawn(|| _ = bob.sees("MATCH WON"));
        let mut ann = Visitor::with_terminal(&server.address, "ann", &key);
        ann.sees("HOLD").sees("space").press_until(" ", "MATCH LOST");
    });
}

#[test]
fn ratings_and_a_kept_room_survive_a_killed_server() {
    let mut server = Serving::start(&[]);
    let homes = [(); 2].map(|()| TempDir::new().unwrap());
    let gather = |server: &Serving| {
        [0, 1].map(|index| {
            let name = ["ann", "bob"][index].parse().unwrap();
            Person::join(server, homes[index].path(), Naming::Chosen(name))
        })
    };
    let mut people = gather(&server);
    people[0].ask(join("r", "versus"), "Room");
    people[1].ask(join("r", "versus"), "Room");
    wait_until("a match", || people.iter_mut().all(|it| it.run().heard.contains("Round")));
    people[1].ask(ToServer::Leave, "Left");
    wait_until("a result", || people[0].run().results == 1);

    people[0].ask(ToServer::Leave, "Left").ask(ToServer::Open { private: true }, "Room");
    people[0].ask(ToServer::Configure { mode: "dash".parse().unwrap(), wins: 1 }, "Dash");
    people[0].ask(ToServer::Keep { on: true }, "is kept");
    let code = people[0].bot.client.room.as_ref().unwrap().code.clone().unwrap();
    people[1].results = 1;
    people[1].ask(join(&code, "versus"), "Room");
    play(&mut people, 2);
    server.stop(Signal::KILL);

    let standings = wallkick(server.home.path(), &["standings", "--json"]).output().unwrap();
    assert_eq!(
        serde_json::from_slice::<Value>(&standings.stdout).unwrap(),
        json!([
            {"name": "ann", "rating": 1105, "matches": 1, "wins": 1},
            {"name": "bob", "rating": 895, "matches": 1, "wins": 0},
        ])
    );
    let server = Serving::in_home(Arc::clone(&server.home), "127.0.0.1:0", &[]);
    let [mut ann, mut bob] = gather(&server);
    bob.ask(join(&code, "versus"), "Dash").ask(ToServer::Records, "Records");
    assert_eq!(bob.bot.client.standings.iter().map(|it| it.wins).sum::<u32>(), 1);
    let replay = bob.bot.client.records.as_ref().unwrap()[0].entries.last().unwrap().replay.clone();
    bob.ask(ToServer::Fetch { replay: replay.clone() }, "Replay");
    ann.ask(ToServer::Fetch { replay }, "no longer kept");
}
