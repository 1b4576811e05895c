//! The messages as text. `tests/fixtures/protocol-1` is never changed once that version is released.

use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use wallkick::internal::online::{Address, AllowedKeys, Lines, ToClient, ToServer};

use crate::online::matches::table;
use crate::online::world::{World, line_of, read, scrapper};

const TO_SERVER: &str = concat!(
    include_str!("../fixtures/protocol-1/to-server.jsonl"),
    include_str!("../fixtures/protocol-1/to-server-revision-1.jsonl")
);
const TO_CLIENT: &str = concat!(
    include_str!("../fixtures/protocol-1/to-client.jsonl"),
    include_str!("../fixtures/protocol-1/to-client-revision-1.jsonl")
);

fn assert_written_as_read<M: Serialize + DeserializeOwned>(lines: &str) {
    for line in lines.split_inclusive('\n') {
        let written = line_of(&read::<M>(line).unwrap());
        assert_eq!(read::<Value>(&written), read::<Value>(line));
    }
}

#[test]
fn each_message_of_version_1_reads_and_is_written_the_same() {
    assert_written_as_read::<ToServer>(TO_SERVER);
    assert_written_as_read::<ToClient>(TO_CLIENT);
}

#[test]
fn what_a_later_release_adds_is_ignored() {
    assert_eq!(read("{\"type\":\"leave\",\"politely\":true}\r\n"), Ok(ToServer::Leave));
    assert_eq!(read("{\"type\":\"fireworks\",\"colour\":3}\n"), Ok(ToClient::Unknown));
    let replay = read("{\"type\":\"replay\",\"replay\":\"(version: 99)\"}\n");
    assert_eq!(replay, Ok(ToClient::Replay { replay: None }));
    let records = r#"{"type":"records","tables":[{"title":"New","ranking":"Style","entries":[]},
        {"title":"Old","ranking":"Time","entries":[{"novel":1}]}]}"#;
    let Ok(ToClient::Records { tables }) = read(&(records.replace('\n', "") + "\n")) else {
        panic!()
    };
    assert!(matches!(&tables[..], [table] if &*table.title == "Old" && table.entries.is_empty()));
}

#[test]
fn a_mismatch_says_which_side_to_upgrade() {
    for (protocol, advice) in [(2, "upgrade the server"), (0, "Upgrade your client")] {
        let mut world = World::new(1, (0, 0));
        let guest = world.add("ann", None, 2, scrapper(0));
        world.guests[guest].tamper = Box::new(move |line| {
            vec![line.replace("\"protocol\":1", &format!("\"protocol\":{protocol}"))]
        });
        assert!(world.pass(0.1).guests[guest].told[0].contains(advice));
    }
}

#[test]
fn a_line_is_refused_as_soon_as_it_is_too_long() {
    let mut lines = Lines::from_client();
    let mut feed = || lines.feed(&[b' '; 1024], |_: ToServer| {});
    assert!((0..16).all(|_| feed().is_ok()));
    assert_eq!(feed(), Err("a message is at most 16 KiB".into()));
}

#[test]
fn addresses_are_read_as_people_type_them() {
    for (typed, read) in [
        ("Example.org", Some("example.org:2323")),
        (" 10.0.0.2:80 ", Some("10.0.0.2:80")),
        ("::1", Some("[::1]:2323")),
        ("[::1]:9", Some("[::1]:9")),
        ("host:0", None),
        ("host:", None),
        ("a b", None),
        ("", None),
    ] {
        assert_eq!(
            typed.parse::<Address>().ok().map(|it| it.to_string()).as_deref(),
            read,
            "{typed}"
        );
    }
}

#[test]
fn a_list_of_keys_is_read_as_people_save_it() {
    let [listed, other] =
        [(); 2].map(|()| wallkick::internal::online::ssh::fresh_key().public_key().clone());
    let line = listed.to_openssh().unwrap();
    for text in [
        format!("\u{feff}# friends\r\n\r\n  {line} ann's #1 laptop\r\n"),
        format!("no-pty,restrict {}", line.replace(' ', "\t")),
        format!("command=\"borg serve --append-only\",restrict {line}"),
        format!("Environment=\"A=\\\"b, from=c\\\"\",permitopen=\"[::1]:80\" {line} from=me"),
        format!("command=\"echo {}\" {line}", other.to_openssh().unwrap()),
    ] {
        let keys: AllowedKeys = text.parse().unwrap();
        assert!(keys.contains(&listed) && !keys.contains(&other), "{text}");
    }
    for (text, cause) in [
        (format!("{line}\nnonsense"), "line 2: this is not a public key"),
        (format!("from=\"10.0.0.1\" {line}"), "`from` is not supported"),
        (format!("restrict,Expiry-Time=\"20200101\" {line}"), "`expiry-time` is not supported"),
        (format!("no-such-option {line}"), "`no-such-option` is not supported"),
        (format!("command=\"unclosed {line}"), "never closed"),
        ("# nobody".into(), "lists no key"),
    ] {
        let error = text.parse::<AllowedKeys>().err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// One of `lines`, with one of its numbers changed.
fn altered(lines: &'static str) -> impl Strategy<Value = String> {
    let numbers = prop::sample::select(&["0", "1", "2", "17", "255", "70000", "4294967295"][..]);
    (prop::sample::select(lines.split_inclusive('\n').collect::<Vec<_>>()), 0..8_usize, numbers)
        .prop_map(|(line, nth, number)| {
            let at = line.match_indices(|c: char| c.is_ascii_digit()).nth(nth).map(|(at, _)| at);
            at.map_or(line.into(), |at| format!("{}{number}{}", &line[..at], &line[at + 1..]))
        })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_message_of_one_client_harms_another(lines in prop::collection::vec(altered(TO_SERVER), 12)) {
        let mut world = table(1, (0, 0), "versus", &[0, 0]);
        let mut lines = lines.into_iter();
        world.until_frame(0, 10).guests[1].tamper = Box::new(move |line| lines.next().into_iter().chain([line]).collect());
        world.pass(2.0);
        prop_assert!(world.guests[0].told.is_empty() && !world.chat(0).contains("p0 forfeits"));
    }

    #[test]
    fn no_message_of_a_server_breaks_a_client(lines in prop::collection::vec(altered(TO_CLIENT), 12)) {
        let mut world = table(1, (0, 0), "versus", &[0, 0]);
        let now = world.until_frame(0, 10).now;
        for message in lines.iter().filter_map(|line| read(line).ok()) {
            let _ = world.guests[0].bot.receive(&message, now);
            let replay = world.client(0).game.as_ref().map(|game| game.replay());
            prop_assert!(replay.is_none_or(|replay| replay.verify().is_ok()));
        }
    }
}
