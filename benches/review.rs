//! Are the review's verdicts believable, and how long does it take?
//!
//! `cargo bench --bench review [-- GAMES]` plays that many games of 100 pieces for each figure.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use wallkick::internal::bot::{BotPlayer, Field, FrameInputs, Route, Routes, Skill, opponents};
use wallkick::internal::review::{Review, Verdict, review};
use wallkick::{Button, Game, Input, Mode, Recorder, Setup};

const PIECES: u32 = 100;
/// The review's rules were adjusted on lower seeds.
const FIRST_SEED: u64 = 1001;
const MODES: [&str; 7] = ["marathon", "sprint", "dig", "master", "death", "nes", "wide"];
/// The pieces between two planted blunders, in which the bot cleans up.
const RECOVERY: std::ops::Range<u32> = 10..16;
/// Blunders are planted only on a stack this low, so that they are the game's only trouble.
const SAFE_HEIGHT: u8 = 12;

#[derive(Clone, Copy)]
enum Player {
    Bot(Skill),
    /// The strongest bot, with a blunder forced on it now and then.
    Blunderer,
    Random,
}

/// The reviews of one player's games.
#[derive(Default)]
struct Tally {
    accuracies: Vec<u8>,
    verdicts: Vec<Verdict>,
    planted: Vec<Verdict>,
    time: Duration,
}

impl Tally {
    fn of(mode: &str, player: Player, games: u64) -> Self {
        let mut tally = Self::default();
        for seed in (FIRST_SEED..).take(games as usize) {
            let (recorder, planted) = play(Setup::new(Mode::built_in(mode).unwrap(), seed), player);
            let start = Instant::now();
            let Review { accuracy, placements, .. } =
                review(&recorder.replay(), 0, |_, _| ControlFlow::Continue(())).unwrap();
            tally.time += start.elapsed();
            tally.accuracies.push(accuracy);
            tally.verdicts.extend(placements.iter().map(|placement| placement.verdict));
            tally.planted.extend(planted.iter().map(|&piece| placements[piece].verdict));
        }
        tally
    }

    fn accuracy(&self) -> f64 {
        self.accuracies.iter().copied().map(f64::from).sum::<f64>() / self.accuracies.len() as f64
    }

    fn seconds_for_100(&self) -> f64 {
        100.0 * self.time.as_secs_f64() / self.verdicts.len() as f64
    }
}

fn mistakes(verdicts: &[Verdict]) -> String {
    let count = verdicts.iter().filter(|&&verdict| verdict >= Verdict::Mistake).count();
    let percent = 100.0 * count as f64 / verdicts.len() as f64;
    format!("{percent:.1}% of {}", verdicts.len())
}

fn main() {
    let games = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(10);
    println!("| Player of Marathon | Accuracy | Flagged | Seconds |\n|---|---|---|---|");
    // The weaker opponents have styles of their own, but here all must aim at the mode's goal.
    let player = |skill| Player::Bot(Skill { style: None, ..skill });
    let bots = opponents().iter().rev().map(|bot| (&*bot.title, player(bot.skill)));
    for (name, player) in bots.chain([("Random placements", Player::Random)]) {
        let tally = Tally::of("marathon", player, games);
        let accuracy = tally.accuracy();
        let flagged = mistakes(&tally.verdicts);
        println!("| {name} | {accuracy:.1} | {flagged} | {:.2} |", tally.seconds_for_100());
    }

    print!("\n| Mode | Bot's accuracy | Random accuracy | Bot's placements flagged |");
    println!(" Planted blunders flagged | Seconds |\n|---|---|---|---|---|---|");
    for mode in MODES {
        let [bot, random, blunderer] =
            [Player::Bot(Skill::full()), Player::Random, Player::Blunderer]
                .map(|player| Tally::of(mode, player, games));
        println!(
            "| {mode} | {:.1} | {:.1} | {} | {} | {:.2} |",
            bot.accuracy(),
            random.accuracy(),
            mistakes(&bot.verdicts),
            mistakes(&blunderer.planted),
            blunderer.seconds_for_100(),
        );
    }
}

/// The game, and the numbers of the pieces that were planted in it.
fn play(setup: Setup, player: Player) -> (Recorder, Vec<usize>) {
    let mut random = StdRng::seed_from_u64(setup.seed());
    let skill = if let Player::Bot(skill) = player { skill } else { Skill::full() };
    let mut bot_player = BotPlayer::headless(&setup, skill);
    let mut recorder = Recorder::new(setup);
    let mut planted = Vec::new();
    let mut due = random.random_range(RECOVERY);
    while !recorder.game().is_over() && recorder.game().outcome().pieces < PIECES {
        let game = recorder.game();
        let pieces = recorder.game().outcome().pieces;
        let forced = match player {
            Player::Random => Routes::new(game, false).collect(),
            Player::Blunderer if pieces >= due && game.piece().is_some() => {
                due = pieces + 1;
                blunders(game)
            }
            _ => Vec::new(),
        };
        let forced: Vec<_> = forced.iter().filter_map(|route| inputs_of(game, route)).collect();
        if let Some(frames) = forced.choose(&mut random) {
            for inputs in frames.iter() {
                recorder.step(inputs, |_| {});
            }
            planted.push(pieces as usize);
            due = pieces + random.random_range(RECOVERY);
        } else {
            let mut inputs = FrameInputs::default();
            bot_player.press(game, &mut inputs);
            recorder.step(&inputs, |_| {});
        }
    }
    (recorder, planted)
}

/// The placements that make two holes or more, if there is one that makes none. The bot's
/// evaluation has no say in this.
fn blunders(game: &Game) -> Vec<Route> {
    let before = Field::from(game.board());
    let holes_after = |route: &Route| {
        let mut field = before;
        field.place(route.choice.placement.cells);
        field.holes()
    };
    let mut routes: Vec<_> = Routes::new(game, false).collect();
    let is_avoidable = routes.iter().any(|route| holes_after(route) <= before.holes());
    let is_safe = before.height() <= SAFE_HEIGHT;
    routes.retain(|route| is_avoidable && is_safe && holes_after(route) >= before.holes() + 2);
    routes
}

/// Each frame's inputs for `route`, unless it depends on the bot's own handling.
fn inputs_of(game: &Game, route: &Route) -> Option<Vec<Vec<Input>>> {
    use Button::{Ccw, Cw, Half, Hard, Hold, Left, Right, Soft};
    let mut held = None;
    let frame = |&button: &Option<Button>| {
        let others = [Left, Right, Soft, Hard, Cw, Ccw, Half, Hold].into_iter();
        let press = button.filter(|_| held != button);
        held = button;
        let releases = others.filter(|&other| Some(other) != button).map(Input::Release);
        releases.chain(press.map(Input::Press)).collect()
    };
    let frames: Vec<Vec<_>> = route.keys.iter().map(frame).collect();
    let mut game = game.clone();
    let mut locked = Vec::new();
    for inputs in &frames {
        game.step(inputs, |event| {
            if let wallkick::Event::Lock(lock) = event {
                locked.push(lock.piece.cells());
            }
        });
    }
    (locked == [route.choice.placement.cells]).then_some(frames)
}
