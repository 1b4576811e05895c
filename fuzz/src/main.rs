//! One fuzzer for everything that reads outside input. `$FUZZ_TARGET` chooses what it feeds.

#![no_main]

mod files;
mod games;
mod numbers;
mod online;
mod protocols;

use std::sync::LazyLock;

type Target = fn(&[u8]) -> Option<()>;

/// Each returns `None` for an input that is refused, and panics at a fault.
const TARGETS: [(&str, Target); 21] = [
    ("replay", games::replay),
    ("mode", games::mode),
    ("fumen", games::fumen),
    ("ttr", games::ttr),
    ("ttrm", games::ttr),
    ("ttc", files::tetrio_config),
    ("match-journal", files::match_journal),
    ("evening", files::evening),
    ("theme", files::theme),
    ("settings", files::settings),
    ("scores", files::scores),
    ("journal", files::journal),
    ("position", files::position),
    ("progress", files::progress),
    ("servers", files::servers),
    ("keys", protocols::keys),
    ("sim", protocols::sim),
    ("tbp", protocols::tbp),
    ("to-server", online::to_server),
    ("to-client", online::to_client),
    ("allow", online::allowed_keys),
];

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").expect("FUZZ_TARGET is set");
    TARGETS.iter().find(|target| target.0 == name).expect("FUZZ_TARGET names a target").1
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    TARGET(input);
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let pushed = numbers::push_one_to_an_edge(&data[..size], seed / 2);
    match pushed.filter(|pushed| seed.is_multiple_of(2) && pushed.len() <= max_size) {
        Some(pushed) => {
            data[..pushed.len()].copy_from_slice(&pushed);
            pushed.len()
        }
        None => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
});
