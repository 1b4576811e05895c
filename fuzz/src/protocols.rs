//! The two JSON protocols.

use serde_json::Value;
use wallkick::internal::bot::tbp::Session;

use crate::games::LONGEST_PLAYED;

/// Every request gets one line of JSON.
pub fn sim(input: &[u8]) -> Option<()> {
    let text = String::from_utf8_lossy(input);
    if let Ok(request) = serde_json::from_str::<Value>(text.trim_start_matches('\u{feff}')) {
        // A request may name a file to write, which an array would do by position.
        let may_record = request.is_array() || request.get("record").is_some();
        let is_long = request["frames"].as_u64().is_some_and(|n| n > LONGEST_PLAYED.0.into());
        (!may_record && !is_long).then_some(())?;
    }
    let reply = wallkick::internal::sim(input);
    assert!(!reply.contains('\n') && serde_json::from_str::<Value>(&reply).unwrap().is_object());
    Some(())
}

pub fn tbp(input: &[u8]) -> Option<()> {
    let lines = input.split(|&byte| byte == b'\n');
    let mut session = None;
    for request in lines.filter_map(|line| serde_json::from_slice(line).ok()).take(8) {
        if let Ok(reply) = session.get_or_insert_with(|| Session::new().unwrap()).answer(request) {
            serde_json::to_string(&reply).unwrap();
        }
    }
    Some(())
}

pub fn keys(input: &[u8]) -> Option<()> {
    use wallkick::internal::ui::{Chord, Decoder};

    let bytes = [input, b"\x03"].concat();
    let now = std::time::Instant::now();
    let whole = Decoder::default().feed(&bytes, now);
    let mut decoder = Decoder::default();
    let split: Vec<_> = bytes.chunks(1).flat_map(|byte| decoder.feed(byte, now)).collect();
    assert_eq!(whole, split);
    assert_eq!(whole.last().and_then(|event| event.chord()), Some(Chord::Quit));
    Some(())
}
