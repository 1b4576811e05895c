//! `wallkick coach`: the habits of the latest games.

use anyhow::{Context, Result};
use serde::Serialize;

use super::{review, stdio};
use crate::analysis::{Direction, Habit, HabitReport, Puzzle};
use crate::store::{Coaching, Problems, Store, today};
use crate::ui::format::{self, counted};

/// The arguments of `wallkick coach`.
#[derive(clap::Args)]
pub struct Args {
    /// Print the habits as JSON
    #[arg(long)]
    json: bool,
}

/// What `--json` prints.
#[derive(Serialize)]
struct JsonCoaching {
    games: usize,
    pieces: u32,
    habits: Vec<JsonHabit>,
    puzzles_due: usize,
}

/// One habit in it.
#[derive(Serialize)]
struct JsonHabit {
    kind: Habit,
    count: u32,
    per_100_pieces: f64,
    trend: Option<Direction>,
}

pub fn run(args: &Args) -> Result<()> {
    let store = Store::locate();
    let mut problems = Problems::new();
    let listings = store.list_replays(&mut problems);
    let coaching = stdio::with_progress("Reviewing", "pieces", |progress| {
        store.coach(&listings, usize::MAX, progress, &mut problems)
    });
    stdio::warn_each(problems.iter());
    let coaching = coaching.context("the review was cancelled")?;
    let puzzles_due = coaching.puzzles.due(today()).len();
    if args.json {
        let habit = |report: &HabitReport| JsonHabit {
            kind: report.habit,
            count: report.count,
            per_100_pieces: report.per_100_pieces,
            trend: report.trend.map(|trend| trend.direction),
        };
        return Ok(stdio::json(&JsonCoaching {
            games: coaching.games.len(),
            pieces: coaching.pieces,
            habits: coaching.worst_habits().iter().map(habit).collect(),
            puzzles_due,
        })?);
    }
    if coaching.games.is_empty() {
        return Ok(stdio::line("There are no games to look over. Play or import some first.")?);
    }
    let games = counted(coaching.games.len() as u64, "game");
    stdio::line(format_args!("Over {games} and {}:", counted(coaching.pieces, "piece")))?;
    if coaching.habits.is_empty() {
        stdio::line("\nThe bot found nothing to correct.")?;
    }
    for (number, report) in (1..).zip(coaching.worst_habits()) {
        stdio::line(format_args!("\n{number}. {}", report.habit.title()))?;
        stdio::line(report.habit.advice())?;
        stdio::line(format::habit_rate(report))?;
        print_example(&store, &coaching, report)?;
    }
    let due = counted(puzzles_due as u64, "puzzle");
    Ok(stdio::line(format_args!("\n{due} due today. Choose Puzzles on the menu's Train page."))?)
}

fn print_example(store: &Store, coaching: &Coaching, report: &HabitReport) -> Result<()> {
    let (game, lapse) = report.example;
    let game = store.replay(&coaching.games[game])?;
    if let Some(puzzle) = Puzzle::of(&game.replay, 0, lapse.number) {
        stdio::line(format_args!("An example, from {}:", game.name))?;
        review::print_mistake(&puzzle.original())?;
    }
    Ok(())
}
