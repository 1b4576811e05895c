//! How fast is the bot, and how well does it play?
//!
//! `cargo bench --bench bot [-- PART...]` runs the named parts, or all of them.

use std::env;
use std::hint::black_box;
use std::time::{Duration, Instant};

use wallkick::internal::bot::{
    Appraiser, BotPlayer, BotStyle, Feature, FrameInputs, Memory, Skill, Strength, Weights, hint,
    ladder, perft, play, rules, tally,
};
use wallkick::internal::{Round, Stack, with_wins};
use wallkick::{Event, Game, Mode, PieceKind, Setup, Status};

const PARTS: [(&str, fn()); 8] = [
    ("perft", perft_speed),
    ("attack", attack),
    ("modes", modes),
    ("ladder", ladder_steps),
    ("league", league),
    ("drills", drills),
    ("watch", watch),
    ("waits", waits),
];
/// The tuner's seeds begin at a million.
const SEEDS: std::ops::RangeInclusive<u64> = 1..=10;
const MATCHES: u64 = 50;
const LADDER_ROUNDS: u64 = 20;

fn main() {
    let wanted: Vec<_> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let Some(unknown) = wanted.iter().find(|name| PARTS.iter().all(|part| part.0 != *name)) {
        panic!("there is no part {unknown}; choose from {:?}", PARTS.map(|part| part.0));
    }
    for (name, run) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("{name}");
            run();
        }
    }
}

fn setup(mode: &str, rotation: &str, seed: u64) -> Setup {
    Setup::new(Mode::built_in(mode).unwrap().with_rotation(rotation).unwrap(), seed)
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (black_box(work()), start.elapsed())
}

fn perft_speed() {
    let queue: Vec<_> = "IOLJSZT".chars().filter_map(PieceKind::from_letter).collect();
    for _ in 0..3 {
        let (leaves, time) = timed(|| perft(Stack::default(), &queue).unwrap());
        assert_eq!(leaves, 2_647_076_135);
        println!(
            "  IOLJSZT: {:.0} million leaves a second",
            leaves as f64 / time.as_secs_f64() / 1e6
        );
    }
}

fn attack() {
    const PIECES: u32 = 300;
    for nodes in [4_000, Skill::full().nodes] {
        let mut attack = 0;
        let mut pieces = 0;
        let mut time = Duration::ZERO;
        for seed in SEEDS {
            let setup = setup("ultra", "srs", seed);
            let player = BotPlayer::headless(&setup, Skill { nodes, ..Skill::full() });
            let (game, taken) = timed(|| tally(&setup, player, PIECES));
            assert_eq!(game.outcome.pieces, PIECES, "topped out on seed {seed}");
            (attack, pieces, time) = (attack + game.attack, pieces + PIECES, time + taken);
        }
        let each = f64::from(attack) / f64::from(pieces);
        println!("  {nodes} nodes: {each:.3} rows a piece, in {:.1?} a piece", time / pieces);
    }
}

fn modes() {
    let both = ["marathon", "sprint", "dig"].map(|mode| [(mode, "srs"), (mode, "tgm")]);
    let arcade = [
        ("master", "tgm"),
        ("master2", "tgm"),
        ("death", "tgm"),
        ("tgm-plus", "tgm"),
        ("master3", "tgm3"),
        ("shirase", "tgm3"),
    ];
    for (mode, rotation) in arcade.into_iter().chain(both.concat()) {
        let mut won = 0;
        let mut masters = 0;
        let mut slowest = Duration::ZERO;
        for seed in SEEDS {
            let setup = setup(mode, rotation, seed);
            let mut players = [BotPlayer::headless(&setup, Skill::full())];
            let (replay, time) = timed(|| play(setup, &mut players, None, |_| {}));
            replay.verify().unwrap();
            won += u32::from(replay.outcome().status == Status::Won);
            masters += u32::from(replay.outcome().grade == "GM".parse().ok());
            slowest = slowest.max(time);
        }
        println!(
            "  {mode} with {rotation}: {won} of 10 finished, {masters} GM, the slowest in {slowest:.1?}"
        );
    }
}

/// Each step against the one below, and the attack that it earns against both of its neighbours.
fn ladder_steps() {
    let steps = ladder();
    let mut rates = vec![Vec::new(); steps.len()];
    let mut wins = vec![0; steps.len()];
    for sides in (1..steps.len()).map(|upper| [upper, upper - 1]) {
        let mut attack = [0; 2];
        let mut frames = 0;
        for seed in 1..=LADDER_ROUNDS {
            let setup = with_wins(setup("versus", "srs", seed), 1).unwrap();
            let mut players = [(sides[0], seed), (sides[1], !seed)].map(|(side, seed)| {
                BotPlayer::headless(
                    &self::setup("versus", "srs", seed),
                    Skill::of(steps[side].difficulty()),
                )
            });
            let mut round = Round::first(&setup);
            while !round.is_over() {
                let mut inputs = [(); 2].map(|()| FrameInputs::default());
                for seat in 0..2 {
                    players[seat].press(&round.games()[seat], &mut inputs[seat]);
                }
                frames += 1;
                round.step(&inputs, |seat, event| {
                    if let Event::GarbageSent(rows) | Event::GarbageCancelled(rows) = event {
                        attack[seat] += u32::from(rows);
                    }
                });
            }
            wins[sides[0]] += round.wins()[0];
        }
        for (side, attack) in sides.into_iter().zip(attack) {
            rates[side].push(f64::from(attack) * 3600.0 / f64::from(frames));
        }
    }
    for (index, step) in steps.iter().enumerate() {
        let apm = rates[index].iter().sum::<f64>() / rates[index].len() as f64;
        println!("  {}: {apm:.0} APM, wins {} of {LADDER_ROUNDS} rounds", step.title, wins[index]);
    }
}

/// The Skilled opponent in the league, against itself as it plays Versus.
fn league() {
    let skill = Skill::of(Strength(4));
    let mut weights = Weights::of(BotStyle::Attack).clone();
    (weights[Feature::Surge], weights[Feature::OtherSpin]) = (0, weights[Feature::MiniSpin]);
    let players = |seed: u64| {
        let plain =
            BotPlayer::with_weights(&setup("versus", "srs-plus", !seed), skill, weights.clone());
        [BotPlayer::headless(&setup("league", "srs-plus", seed), skill), plain]
    };
    let mut sent = [0, 0];
    for seed in SEEDS {
        for (sent, player) in sent.iter_mut().zip(players(seed)) {
            *sent += rows_sent(&setup("league", "srs-plus", seed), player);
        }
    }
    println!("  rows sent in ten games of 250 pieces: {}, and {} as in Versus", sent[0], sent[1]);
    let wins = (1..=MATCHES).filter(|&seed| {
        let replay = play(setup("league", "srs-plus", seed), &mut players(seed), None, |_| {});
        replay.outcome().status == Status::Won
    });
    println!("  knowing the rules wins {} of {MATCHES} matches", wins.count());
}

/// In 250 pieces without an opponent, which end before margin time.
fn rows_sent(setup: &Setup, mut player: BotPlayer) -> u32 {
    let mut game = Game::new(setup);
    let mut sent = 0;
    while !game.is_over() && game.outcome().pieces < 250 {
        let mut inputs = FrameInputs::default();
        player.press(&game, &mut inputs);
        game.step(&inputs, |event| {
            if let Event::GarbageSent(rows) = event {
                sent += u32::from(rows);
            }
        });
    }
    sent
}

/// The Skilled opponent, which plays three pieces in two seconds.
fn drills() {
    let outcomes = |mode| {
        SEEDS.map(move |seed| {
            let setup = setup(mode, "srs", seed);
            tally(&setup, BotPlayer::headless(&setup, Skill::of(Strength(4))), u32::MAX).outcome
        })
    };
    let combos: Vec<_> = outcomes("combo").filter_map(|outcome| outcome.best_combo).collect();
    let times: Vec<_> = outcomes("survival").map(|outcome| outcome.frames.to_string()).collect();
    println!("  longest combos: {combos:?}\n  survived: {}", times.join(", "));
}

/// Plays with the bot's own thread, each answer coming `late` frames after it was asked for.
/// Returns the game, and how long each call to `press` took.
fn threaded(setup: &Setup, late: u32, pieces: u32) -> (Game, Vec<Duration>) {
    let mut game = Game::new(setup);
    let mut player = BotPlayer::threaded(setup, Skill::watched());
    let mut times = Vec::new();
    while !game.is_over() && game.outcome().pieces < pieces {
        let mut inputs = FrameInputs::default();
        times.push(timed(|| player.press(&game, &mut inputs)).1);
        let has_asked = player.is_thinking();
        game.step(&inputs, |_| {});
        for _ in 1..if has_asked { late } else { 0 } {
            game.step(&[], |_| {});
        }
        while player.is_thinking() {
            std::thread::yield_now();
        }
    }
    (game, times)
}

/// The bot as it is watched: at its slower pace, and with each question costing it a frame.
fn watch() {
    for mode in ["master", "master2", "death"] {
        let games = SEEDS.map(|seed| threaded(&setup(mode, "tgm", seed), 1, u32::MAX).0.outcome());
        let ends: Vec<_> = games.map(|outcome| (outcome.level, outcome.grade)).collect();
        let masters = ends.iter().filter(|(_, grade)| *grade == "GM".parse().ok()).count();
        let levels: Vec<_> = ends.iter().map(|(level, _)| level).collect();
        println!("  {mode}: {masters} of 10 GM, with the levels {levels:?}");
    }
}

fn waits() {
    let report = |what: &str, mut times: Vec<Duration>| {
        times.sort();
        let [median, high] = [500, 999].map(|share| times[times.len() * share / 1000]);
        println!("  {what}: median {median:.2?}, 99.9% under {high:.2?}");
    };
    let marathon = setup("marathon", "srs", 1).with_level(8).unwrap();
    report("press, with answers ten frames late", threaded(&marathon, 10, 300).1);

    let appraiser = Appraiser::new(rules(marathon.mode()), BotStyle::Attack);
    let games: Vec<_> = (1..=30).map(|pieces| threaded(&marathon, 1, pieces).0).collect();
    report("hint", games.iter().map(|game| timed(|| hint(game, BotStyle::Attack)).1).collect());
    let appraise = |game| timed(|| appraiser.appraise(game, &Memory::default(), 60_000, None)).1;
    report("appraisal with 60,000 nodes", games.iter().map(appraise).collect());
}
