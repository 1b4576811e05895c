//! What keeps a server safe to leave running.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tempfile::TempDir;
use wallkick::internal::online::ssh::{SUBSYSTEM, fresh_key};
use wallkick::internal::online::{Address, Limits};
use wallkick::internal::store::{Disk, SavedGame, Store};
use wallkick::{Mode, Recorder, Setup};

use crate::online::running::{
    PATIENCE, Serving, Visitor, output_of, printed, serve_within, wait_until,
};

#[test]
fn a_command_a_file_transfer_and_a_shell_without_a_terminal_are_refused() {
    let (address, _server) = serve_within(Limits::default());
    for (request, told) in [("exec", "nothing else"), ("shell", "needs a terminal"), ("sftp", "")] {
        let mut visitor = Visitor::connect(&address, "ann", &fresh_key()).unwrap();
        let asked = async {
            match request {
                "exec" => visitor.channel.exec(true, "echo $((6 * 7))").await,
                "shell" => visitor.channel.request_shell(true).await,
                name => visitor.channel.request_subsystem(true, name).await,
            }
        };
        visitor.runtime.block_on(asked).unwrap();
        let text = visitor.wait_for_end();
        assert!(text.contains(told) && !text.contains("42"), "{text}");
    }
}

#[test]
fn only_listed_keys_enter_and_the_others_learn_what_to_ask_for() {
    let listed = fresh_key();
    let home = TempDir::new().unwrap();
    let list = home.path().join("keys");
    // The comment is in Windows-1252.
    let line =
        [listed.public_key().to_openssh().unwrap().as_bytes(), b" Jos\xe9's laptop"].concat();
    std::fs::write(&list, line).unwrap();
    let server = Serving::start(&["--allow", list.to_str().unwrap()]);
    Visitor::arrive(&server.address, "ann", &listed);
    let refused = printed(&output_of(server.bot(home.path(), &["--bot", "1"])));
    assert!(
        refused.contains("admits only listed keys. Ask its host to add yours: ssh-ed25519 "),
        "{refused}"
    );
}

#[test]
fn a_full_server_says_so_and_a_socket_that_never_logs_in_gives_way() {
    let (address, _server) = serve_within(Limits { connections: 2, ..Limits::default() });
    let _first = Visitor::arrive(&address, "ann", &fresh_key());
    let mut silent = TcpStream::connect(address.to_string()).unwrap();
    silent.read_exact(&mut [0; 8]).unwrap();
    let mut second = None;
    wait_until("the silent one gives way", || {
        second = Visitor::connect(&address, "bob", &fresh_key()).ok();
        second.is_some()
    });
    let second = second.as_mut().unwrap();
    second.runtime.block_on(second.channel.request_subsystem(true, SUBSYSTEM)).unwrap();
    second.send("{\"type\":\"hello\",\"protocol\":1}\n").sees("welcome");
    let refusal = Visitor::connect(&address, "cy", &fresh_key()).err().unwrap().to_string();
    assert!(refusal.contains("This server is full, with 2 connections"), "{refusal}");
}

/// Only Linux has the whole of 127.0.0.0/8 without being set up for it.
#[cfg(target_os = "linux")]
#[test]
fn one_address_has_a_limit_of_its_own() {
    let (address, _server) =
        serve_within(Limits { connections_per_address: 1, ..Limits::default() });
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let connect = || {
        let socket = tokio::net::TcpSocket::new_v4().unwrap();
        socket.bind(([127, 0, 0, 2], 0).into()).unwrap();
        let stream = runtime
            .block_on(async {
                socket.connect(address.to_string().parse().unwrap()).await?.into_std()
            })
            .unwrap();
        stream.set_nonblocking(false).unwrap();
        stream
    };
    let _first = connect();
    let mut second = connect();
    let mut told = Vec::new();
    second.read_to_end(&mut told).unwrap();
    assert!(String::from_utf8_lossy(&told).contains("at most 1 connections from one address"));
    Visitor::arrive(&address, "ann", &fresh_key());
}

#[test]
fn logging_in_and_doing_nothing_have_time_limits() {
    let (address, _server) =
        serve_within(Limits { login: Duration::from_millis(200), ..Limits::default() });
    let mut silent = TcpStream::connect(address.to_string()).unwrap();
    silent.set_read_timeout(Some(PATIENCE)).unwrap();
    silent.read_to_end(&mut Vec::new()).unwrap();

    let (address, _server) =
        serve_within(Limits { idle: Duration::from_secs(1), ..Limits::default() });
    assert!(
        Visitor::arrive(&address, "ann", &fresh_key()).wait_for_end().contains("You were idle")
    );
    let mut native = Visitor::connect(&address, "bob", &fresh_key()).unwrap();
    native.runtime.block_on(native.channel.request_subsystem(true, SUBSYSTEM)).unwrap();
    assert!(native.wait_for_end().contains("You were idle"));
}

#[test]
fn a_message_that_is_too_long_or_makes_no_sense_ends_the_line_with_the_cause() {
    let (address, _server) = serve_within(Limits::default());
    for (sent, cause) in [
        ("x".repeat(20_000), "at most 16 KiB"),
        ("[1,\n".into(), "cannot be read"),
        ("{\"type\":\"leave\"}\n".into(), "must be hello"),
    ] {
        let mut client = Visitor::connect(&address, "ann", &fresh_key()).unwrap();
        client.runtime.block_on(client.channel.request_subsystem(true, SUBSYSTEM)).unwrap();
        client.send(&sent).wait_for_end();
        assert!(String::from_utf8_lossy(&client.received).contains(cause), "{cause}");
    }
}

#[test]
fn disk_is_limited_for_each_and_in_all_and_no_path_of_the_server_shows() {
    let root = TempDir::new().unwrap();
    let disk = Disk::open(root.path(), 40 << 10, 60 << 10);
    let game =
        || SavedGame::new(Recorder::new(Setup::new(Mode::built_in("sprint").unwrap(), 1)).replay());
    let fill = |name: &str| {
        let store = Store::of_visitor(&disk, Some(&name.parse().unwrap()));
        let error = (0..20).find_map(|_| store.save_game(&game(), &mut Vec::new()).err()).unwrap();
        let told = store.describe(&error);
        assert!(
            told.contains("your files/replays") && !told.contains(root.path().to_str().unwrap()),
            "{told}"
        );
        (store, told)
    };
    let (first, told) = fill("first");
    assert!(told.contains("delete some replays"), "{told}");
    assert!(fill("second").1.contains("no more room"));
    let is_kept =
        |name: &str| !Store::of_visitor(&disk, Some(&name.parse().unwrap())).is_for_one_visit();
    assert!(is_kept("second") && !is_kept("newcomer"));

    let names: Vec<_> =
        first.list_replays(&mut Vec::new()).into_iter().map(|it| it.entry.replay).collect();
    first.delete_replays(&names, &mut Vec::new()).unwrap();
    assert!(first.save_game(&game(), &mut Vec::new()).is_ok());

    let guest = Store::of_visitor(&Disk::open(root.path(), 1 << 20, 1 << 20), None);
    guest.save_game(&game(), &mut Vec::new()).unwrap();
    let folder = guest.root().unwrap().to_owned();
    drop(guest);
    assert!(!folder.exists());
}

#[test]
fn a_client_that_sends_many_variables_gets_its_game() {
    let (address, _server) = serve_within(Limits::default());
    let mut visitor = Visitor::connect(&address, "ann", &fresh_key()).unwrap();
    visitor.runtime.block_on(async {
        visitor.channel.request_pty(false, "xterm", 80, 24, 0, 0, &[]).await.unwrap();
        for number in 0..60 {
            visitor.channel.set_env(false, format!("LC_{number}"), "C").await.unwrap();
        }
        visitor.channel.request_shell(false).await.unwrap();
    });
    visitor.sees("Marathon");
}

#[test]
fn a_line_that_goes_dead_behind_a_proxy_is_noticed() {
    static IS_DEAD: AtomicBool = AtomicBool::new(false);
    let (address, _server) =
        serve_within(Limits { stalled: Duration::from_secs(2), ..Limits::default() });
    let proxy = TcpListener::bind("127.0.0.1:0").unwrap();
    let through = Address { port: proxy.local_addr().unwrap().port(), ..address.clone() };
    let relay = std::thread::spawn(move || {
        let client = proxy.accept().unwrap().0;
        let server = TcpStream::connect(address.to_string()).unwrap();
        server.set_read_timeout(Some(PATIENCE)).unwrap();
        let mut from_client = client.try_clone().unwrap();
        let mut to_server = server.try_clone().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = from_client.read(&mut bytes) {
                if !IS_DEAD.load(Ordering::SeqCst) {
                    to_server.write_all(&bytes[..length]).unwrap();
                }
            }
        });
        // This ends without an error only if the server closes the connection.
        std::io::copy(&mut &server, &mut &client)
    });
    let _visitor = Visitor::arrive(&through, "ann", &fresh_key());
    IS_DEAD.store(true, Ordering::SeqCst);
    relay.join().unwrap().unwrap();
}
