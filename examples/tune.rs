//! Tunes a file of the bot's weights by self-play, and rewrites it after each generation.
//!
//! ```text
//! cargo run --release --example tune -- attack config/bot/attack.ron
//! ```
//!
//! The method is an evolution strategy. Each generation tries pairs of opposite random changes on
//! the same seeds, and moves towards those that did best.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use wallkick::internal::Random;
use wallkick::internal::bot::{BotPlayer, Feature, Performance, Skill, Weights, tally};
use wallkick::{Mode, Setup, Status};

/// The benchmarks and the tests use seeds below this.
const FIRST_SEED: u64 = 1_000_000;
/// A weight near zero is changed as if it were this large.
const SMALLEST_SCALE: f64 = 30.0;

#[derive(Parser)]
struct Args {
    aim: Aim,
    /// The weights to start from
    file: PathBuf,
    #[arg(long, default_value_t = 40)]
    generations: u64,
    /// Pairs of opposite changes in a generation
    #[arg(long, default_value_t = 20)]
    pairs: usize,
    /// Nodes searched for each piece
    #[arg(long, default_value_t = 8000)]
    nodes: usize,
    /// The usual size of a change, as a share of the weight
    #[arg(long, default_value_t = 0.3)]
    spread: f64,
    /// Another run number gives other changes and other seeds
    #[arg(long, default_value_t = 0)]
    run: u64,
}

#[derive(Clone, Copy, ValueEnum)]
enum Aim {
    Attack,
    Survival,
    Tetris,
}

impl Aim {
    /// How well `weights` play on `seed`. More is better.
    fn fitness(self, weights: &Weights, nodes: usize, seed: u64) -> Result<f64> {
        let play = |mode: &str, rotation: &str, pieces| -> Result<Performance> {
            let setup = Setup::new(Mode::built_in(mode)?.with_rotation(rotation)?, seed);
            let player =
                BotPlayer::with_weights(&setup, Skill { nodes, ..Skill::full() }, weights.clone());
            Ok(tally(&setup, player, pieces))
        };
        Ok(match self {
            Self::Attack => f64::from(play("versus", "srs", 300)?.attack) / 300.0,
            Self::Survival => {
                let pieces = |game: Performance| match game.outcome.status {
                    Status::Won => f64::from(game.outcome.pieces),
                    _ => 200.0,
                };
                let digging = pieces(play("dig", "srs", 200)?) + pieces(play("dig", "tgm", 200)?);
                f64::from(play("death", "nes", 300)?.outcome.pieces) / 10.0 - digging
            }
            Self::Tetris => {
                let game = play("death", "tgm", 1000)?;
                f64::from(game.outcome.level) / 4.0 + f64::from(game.tetrises)
            }
        })
    }

    /// The weights that its games are too safe, or too slow, to say anything about.
    fn leaves_alone(self, feature: Feature) -> bool {
        use Feature::*;
        match self {
            Self::Attack => {
                matches!(feature, Attack | UpperHalf | Danger | Climbs | Cliffs | Mound | Frames)
            }
            Self::Survival | Self::Tetris => matches!(feature, Danger | Frames),
        }
    }
}

fn main() -> Result<()> {
    let args = Args::parse();
    let text = fs::read_to_string(&args.file)?;
    let start: Weights = ron::from_str(&text)?;
    let tuned: Vec<_> =
        start.features().iter().copied().filter(|&f| !args.aim.leaves_alone(f)).collect();
    let weights_at = |point: &[f64]| {
        let mut weights = start.clone();
        for (&feature, worth) in tuned.iter().zip(point) {
            weights[feature] = worth.round() as i32;
        }
        weights
    };

    let mut random = Random::new(args.run);
    let mut mean: Vec<_> = tuned.iter().map(|&feature| f64::from(start[feature])).collect();
    for generation in 0..args.generations {
        let mut tried = Vec::new();
        for _ in 0..args.pairs {
            let seed = FIRST_SEED + u64::from(random.next_u64() as u32);
            let scale = |worth: &f64| args.spread * worth.abs().max(SMALLEST_SCALE);
            let change: Vec<_> =
                mean.iter().map(|worth| scale(worth) * normal(&mut random)).collect();
            for sign in [1.0, -1.0] {
                let point: Vec<_> =
                    mean.iter().zip(&change).map(|(worth, by)| worth + sign * by).collect();
                tried.push((args.aim.fitness(&weights_at(&point), args.nodes, seed)?, point));
            }
        }
        let fitness = tried.iter().map(|(fitness, _)| fitness).sum::<f64>() / tried.len() as f64;
        println!("generation {generation}: mean fitness {fitness:.3}");
        mean = blend_of_best(tried);
        fs::write(&args.file, written(&text, &weights_at(&mean))?)?;
    }
    Ok(())
}

/// The mean of the better half, in which the best counts most.
fn blend_of_best(mut tried: Vec<(f64, Vec<f64>)>) -> Vec<f64> {
    tried.sort_by(|a, b| b.0.total_cmp(&a.0));
    let half = tried.len() / 2;
    let shares: Vec<_> = (0..half).map(|rank| (half - rank) as f64).collect();
    let total: f64 = shares.iter().sum();
    let blend = |index: usize| {
        tried.iter().zip(&shares).map(|((_, point), share)| point[index] * share / total).sum()
    };
    (0..tried.first().map_or(0, |(_, point)| point.len())).map(blend).collect()
}

/// Close enough to a standard normal number: the sum of twelve uniform ones, centred.
fn normal(random: &mut Random) -> f64 {
    (0..12).map(|_| random.next_u64() as f64 / u64::MAX as f64).sum::<f64>() - 6.0
}

/// The file for `weights`, under the comment that `old` began with.
fn written(old: &str, weights: &Weights) -> Result<String> {
    let mut text: String =
        old.split_inclusive('\n').take_while(|line| line.starts_with("//")).collect();
    text.push_str("{\n");
    for &feature in weights.features() {
        writeln!(text, "    {feature:?}: {},", weights[feature])?;
    }
    Ok(text + "}\n")
}
