//! How fast and how small are replays?
//!
//! `cargo bench --bench replays [-- PART...]` runs the named parts, or all of them.

use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use wallkick::internal::analysis::Timeline;
use wallkick::internal::bot::{BotPlayer, FrameInputs, Skill, play};
use wallkick::internal::controls::{Control, Controls};
use wallkick::internal::store::Store;
use wallkick::{Button, Frames, Input, Mode, Recorder, Replay, Setup};

type Part = fn(&Replay);

const PARTS: [(&str, Part); 6] = [
    ("verify", verify),
    ("seek", seek),
    ("size", size),
    ("list", list),
    ("refuse", refuse),
    ("scale", scale),
];
const PIECES: u32 = 10_000;
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");
const RUNS: usize = 41;

fn main() {
    let wanted: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let Some(unknown) = wanted.iter().find(|name| PARTS.iter().all(|part| part.0 != *name)) {
        panic!("there is no part {unknown}; choose from {:?}", PARTS.map(|part| part.0));
    }
    let game = bot_game(PIECES);
    let Frames(frames) = game.length();
    println!("a game of {PIECES} pieces, {frames} frames and {} inputs", inputs_of(&game));
    for (name, run) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("{name}");
            run(&game);
        }
    }
}

/// Zen, at two pieces a second.
fn start() -> (Setup, BotPlayer) {
    let setup = Setup::new(Mode::built_in("zen").unwrap(), 1);
    let player =
        BotPlayer::headless(&setup, Skill { nodes: 50, pace: Frames(30), ..Skill::full() });
    (setup, player)
}

fn bot_game(pieces: u32) -> Replay {
    let (setup, player) = start();
    let game = play(setup, &mut [player], Some(pieces), |_| {});
    assert_eq!(game.outcome().pieces, pieces);
    game
}

fn inputs_of(game: &Replay) -> usize {
    let text = game.to_string();
    let inputs = text.split_once("inputs: \"").unwrap().1.split_once('"').unwrap().0;
    inputs.chars().filter(char::is_ascii_alphabetic).count()
}

fn timed<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

/// Prints the least, the median and the most, and returns the least.
fn report(what: &str, times: impl IntoIterator<Item = Duration>) -> f64 {
    let mut times: Vec<_> = times.into_iter().map(|time| time.as_secs_f64() * 1e3).collect();
    times.sort_by(f64::total_cmp);
    let [least, median, most] = [0, times.len() / 2, times.len() - 1].map(|index| times[index]);
    println!("  {what}: least {least:.2} ms, median {median:.2} ms, most {most:.2} ms");
    least
}

/// Saves `game`, and returns a function that times `wallkick verify` on it, from start to exit.
fn verifier(game: &Replay) -> impl FnMut() -> Duration + use<> {
    let path = Path::new(SCRATCH).join(format!("{}-pieces.ron", game.outcome().pieces));
    fs::write(&path, game.to_string()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_wallkick"));
    command.arg("verify").arg(path).env("WALLKICK_HOME", SCRATCH).stdout(Stdio::null());
    move || timed(|| assert!(command.status().unwrap().success()))
}

/// The two take turns, so that both meet the same load.
fn verify(game: &Replay) {
    let mut peer = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "--release", "--target-dir", SCRATCH])
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peer"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut replies = BufReader::new(peer.stdout.take().unwrap()).lines().map(Result::unwrap);
    println!("  the peer's game: {}", replies.next().expect("the peer runs"));

    let mut ours = verifier(game);
    let runs = [(); RUNS].map(|()| {
        writeln!(peer.stdin.as_ref().unwrap()).unwrap();
        let reply = replies.next().expect("the peer runs");
        let (each_frame, each_input) = reply.split_once(' ').unwrap();
        let time = |micros: &str| Duration::from_micros(micros.parse().unwrap());
        [ours(), time(each_frame), time(each_input)]
    });
    assert!(peer.wait().unwrap().success());
    report("wallkick verify, whole process", runs.map(|run| run[0]));
    report("peer, an update a frame", runs.map(|run| run[1]));
    report("peer, an update an input", runs.map(|run| run[2]));
}

fn seek(game: &Replay) {
    report("opening", (0..RUNS).map(|_| timed(|| Timeline::of(game))));
    let timeline = Timeline::of(game);
    // A prime step lands at every distance from a key frame.
    let moments = (0..timeline.length().0).step_by(97).map(Frames);
    let best_of_three = |moment| (0..3).map(|_| timed(|| timeline.seek(moment))).min();
    report("a seek", moments.filter_map(best_of_three));
}

fn size(game: &Replay) {
    let header = Recorder::new(game.setup().clone()).replay().to_string().len();
    println!("  header: {header} bytes");
    for (keys, game) in [("releases", game), ("taps", &tapped_game())] {
        let bytes = game.to_string().len() - header;
        let pieces = f64::from(game.outcome().pieces);
        println!(
            "  with {keys}: {:.1} bytes a piece, at {:.1} keys a piece",
            bytes as f64 / pieces,
            inputs_of(game) as f64 / 2.0 / pieces
        );
    }
}

/// The bot's game in a terminal that reports no releases.
fn tapped_game() -> Replay {
    let (setup, mut player) = start();
    let mut recorder = Recorder::new(setup);
    let mut controls = Controls::default();
    while recorder.game().outcome().pieces < PIECES {
        let mut wanted = FrameInputs::default();
        let mut inputs = FrameInputs::default();
        player.press(recorder.game(), &mut wanted);
        for input in wanted.iter() {
            controls.tap(match input {
                Input::Press(Button::Left) => Control::Left,
                Input::Press(Button::Right) => Control::Right,
                Input::Press(Button::Soft) => Control::Floor,
                Input::Press(Button::Hard) => Control::Hard,
                Input::Press(Button::Cw) => Control::Cw,
                Input::Press(Button::Ccw) => Control::Ccw,
                Input::Press(Button::Half) => Control::Half,
                Input::Press(Button::Hold) => Control::Hold,
                _ => continue,
            });
        }
        controls.frame(recorder.game(), &mut inputs);
        wallkick::internal::record_marked(&mut recorder, &inputs);
    }
    recorder.replay()
}

fn list(_: &Replay) {
    const REPLAYS: usize = 10_000;
    let home = tempfile::tempdir_in(SCRATCH).unwrap();
    let folder = home.path().join("replays");
    fs::create_dir(&folder).unwrap();
    let text = bot_game(100).to_string();
    let save =
        |number| fs::write(folder.join(format!("20260101-120000-zen-{number:06x}.ron")), &text);
    (0..REPLAYS).try_for_each(save).unwrap();

    let store = Store::at(home.path());
    let open = || timed(|| assert!(store.list_replays(&mut Vec::new()).len() >= REPLAYS));
    report("without an index", [open()]);
    report("with the index", (0..RUNS).map(|_| open()));
    report("after a new game", (0..RUNS).map(|n| save(REPLAYS + n).map(|()| open()).unwrap()));
}

/// Broken files, just within the limit of size, in the forms that cost the parser most.
fn refuse(_: &Replay) {
    const BYTES: usize = 15_000_000;
    let text = bot_game(10).to_string();
    let cut = &text[..text.len() - 4];
    let with_inputs = |unit: &str| {
        cut.replacen("inputs: \"", &format!("inputs: \"{}", unit.repeat(BYTES / unit.len())), 1)
    };
    let nested = format!("{}1{},", "(".repeat(50), ")".repeat(50));
    let files = [
        ("inputs", with_inputs("1Ll")),
        ("escapes", with_inputs("\\n")),
        ("comments", "/**/".repeat(BYTES / 4) + cut),
        ("nesting", format!("(version: 1, x: [{}])", nested.repeat(BYTES / nested.len()))),
    ];
    for (name, file) in files {
        report(name, (0..5).map(|_| timed(|| file.parse::<Replay>().unwrap_err())));
    }
}

fn scale(game: &Replay) {
    let [short, long] = [game, &bot_game(10 * PIECES)].map(|game| {
        println!("  {} pieces", game.outcome().pieces);
        let mut verify = verifier(game);
        let text = game.to_string();
        let open = || Timeline::of(&text.parse().unwrap());
        let peak = |work: &dyn Fn()| allocation_counter::measure(work).bytes_max as f64 / 1e6;
        let peaks =
            [peak(&|| text.parse::<Replay>().unwrap().verify().unwrap()), peak(&|| drop(open()))];
        println!("  peak heap: {:.2} MB to verify, {:.2} MB to view", peaks[0], peaks[1]);
        let times = [
            report("verify", (0..RUNS).map(|_| verify())),
            report("open to view", (0..RUNS).map(|_| timed(open))),
        ];
        [times[0], peaks[0], times[1], peaks[1]]
    });
    let names = ["time to verify", "memory to verify", "time to view", "memory to view"];
    for (index, name) in names.into_iter().enumerate() {
        println!("  {name}: {:.2} times", long[index] / short[index]);
    }
}
