//! From bytes to keys, with no terminal and a clock of our own.

use std::time::{Duration, Instant};

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wallkick::internal::ui::{Chord, Decoder};

/// The events of `chunks` that come `gap` milliseconds apart and are followed by silence.
fn decoded<'a>(chunks: impl IntoIterator<Item = &'a [u8]>, gap: u64) -> Vec<Event> {
    let mut decoder = Decoder::default();
    let mut now = Instant::now();
    let mut events = Vec::new();
    for chunk in chunks {
        events.extend(decoder.feed(chunk, now));
        now += Duration::from_millis(gap);
        events.extend(decoder.feed(&[], now));
    }
    events.extend(decoder.feed(&[], now + Duration::from_secs(1)));
    assert_eq!(decoder.deadline(), None);
    events.into_iter().map(|received| received.event).collect()
}

#[test]
fn bytes_give_their_keys_even_20_ms_apart() {
    use KeyCode::{Backspace, Char, Delete, Esc, F, Left};
    let table: [(&str, &[KeyCode]); 8] = [
        ("\x1b[D\x1bOD\x1b[57417u", &[Left, Left, Left]),
        ("\x1bz", &[Esc, Char('z')]),
        ("\x1b\x1b\x1b[D\x1b", &[Esc, Esc, Left, Esc]),
        ("\x1b[?u\x1b[?15u\x1b[?62cя", &[Char('я')]),
        ("\x08\x7f\x1b[3~", &[Backspace, Backspace, Delete]),
        ("\x1bOP\x1b[[B\x1b[24~", &[F(1), F(2), F(12)]),
        ("\x1b[1;\x1b[D", &[Left]),
        ("\x1b[99999999999999u", &[]),
    ];
    for (bytes, keys) in table {
        let keys: Vec<_> = keys.iter().map(|&code| Event::Key(code.into())).collect();
        assert_eq!(decoded(bytes.as_bytes().chunks(1), 20), keys, "{bytes:?}");
    }
}

#[test]
fn a_paste_is_text_with_or_without_its_end_and_has_a_limit() {
    for bytes in ["\x1b[200~q\x1b[A\r\x1b[201~", "\x1b[200~q\r"] {
        assert_eq!(decoded([bytes.as_bytes()], 0), [Event::Paste("q\r".into())]);
    }
    let long = "x".repeat(1 << 20);
    assert!(decoded([b"\x1b[200~", long.as_bytes(), b"more"], 0) == [Event::Paste(long)]);
}

#[test]
fn rxvt_keys_with_modifiers_do_not_swallow_the_next_key() {
    let table = [
        ("\x1b[3$", KeyCode::Delete, KeyModifiers::SHIFT),
        ("\x1b[3^", KeyCode::Delete, KeyModifiers::CONTROL),
        ("\x1b[7@", KeyCode::Home, KeyModifiers::SHIFT | KeyModifiers::CONTROL),
        ("\x1b[23$", KeyCode::F(11), KeyModifiers::SHIFT),
        ("\x1b[d", KeyCode::Left, KeyModifiers::SHIFT),
        ("\x1bOc", KeyCode::Right, KeyModifiers::CONTROL),
    ];
    let next_key = Event::Key(KeyCode::Char('y').into());
    for (bytes, code, modifiers) in table {
        let expected = [Event::Key(KeyEvent::new(code, modifiers)), next_key.clone()];
        assert_eq!(decoded([bytes.as_bytes(), b"y"], 0), expected, "{bytes:?}");
    }
    // In the answer to a query, `$` is not the end.
    assert_eq!(decoded([&b"\x1b[?9001;2$yy"[..]], 0), [next_key]);
}

#[test]
fn a_paste_that_stalls_stays_a_paste_and_one_without_an_end_gives_way_to_keys() {
    let long = format!("\x1b[200~{}", "x".repeat(2000));
    let table: [(&[&str], &[KeyCode]); 6] = [
        (&["\x1b[200~one", "two\rthree", "\r\x1b[201~", "q"], &[KeyCode::Char('q')]),
        (&["\x1b[200~one\x1b[2", "01~q"], &[KeyCode::Char('q')]),
        (&[&long, "t", "\r", "q\x1b[201~"], &[]),
        (&[&long, "\x1b", "q"], &[KeyCode::Esc, KeyCode::Char('q')]),
        (&["\x1b[200~one", "q"], &[KeyCode::Char('q')]),
        (&["\x1b[200~one", "\x1b[D"], &[KeyCode::Left]),
    ];
    for (chunks, keys) in table {
        let mut events = decoded(chunks.iter().map(|chunk| chunk.as_bytes()), 8000);
        events.retain(|event| !matches!(event, Event::Paste(_)));
        let keys: Vec<_> = keys.iter().map(|&code| Event::Key(code.into())).collect();
        assert_eq!(events, keys, "{chunks:?}");
    }
}

fn noise() -> impl Strategy<Value = Vec<u8>> {
    let parts = [
        "\x1b",
        "\x1b[",
        "\x1b[200~",
        "\x1b[201~",
        "\x1b[<",
        "M",
        "57417",
        ";",
        ":",
        "1",
        "u",
        "$",
        "_",
        "\x1b[0;0;27;1_",
        "\x1b[0;0;91;1_",
        "\x1b[67;46;99;1_",
    ];
    let part = prop::sample::select(parts.to_vec()).prop_map(|part| part.as_bytes().to_vec());
    let byte = any::<u8>().prop_map(|byte| vec![byte]);
    prop::collection::vec(prop_oneof![3 => part, 1 => byte], 0..40).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn where_the_bytes_are_split_changes_nothing(bytes in noise()) {
        prop_assert_eq!(decoded(bytes.chunks(1), 1), decoded([&bytes[..]], 1));
    }

    #[test]
    fn ctrl_c_works_after_anything(bytes in noise()) {
        let events = Decoder::default().feed(&[&bytes[..], b"\x03"].concat(), Instant::now());
        prop_assert_eq!(events.last().and_then(|event| event.chord()), Some(Chord::Quit));
    }
}
