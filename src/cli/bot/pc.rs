//! `wallkick bot pc`: the perfect-clear solver.

use anyhow::Result;
use serde::Serialize;

use super::board::board;
use crate::bot::{Field, Placement};
use crate::cli::stdio;
use crate::engine::{MAX_HEIGHT, PieceKind, Point, Queue, Stack};
use crate::practice::{MAX_ROWS, Solver, Supply};

pub const EXAMPLE: &str = "Examples:
  wallkick bot pc IOTSZJLIOTS
  wallkick bot pc JLIJ --board XXX_______/XXXXXXX___/XXX_XXXXX_ --height 3 --json

The rules are SRS with soft drop and hold, without gravity or half turns, in a well ten wide.
Each placement's cells are those of the board as it then stands, from 0,0 at the bottom left.";

/// The arguments of `wallkick bot pc`.
#[derive(clap::Args)]
pub struct Args {
    /// The pieces in order, as letters out of IOTSZJL
    queue: Queue,
    /// The stack to start from, top row first: rows of X and _ joined by /
    #[arg(long, value_name = "ROWS", value_parser = board)]
    board: Option<Stack>,
    /// Clear exactly this many rows, from 1 to 8 [default: as few as possible]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_ROWS)))]
    height: Option<u8>,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
}

/// What `--json` prints.
#[derive(Serialize)]
struct Answer {
    solvable: bool,
    placements: Vec<Step>,
}

/// One placement of a solution.
#[derive(Serialize)]
struct Step {
    kind: PieceKind,
    cells: [Point; 4],
}

pub fn run(args: &Args) -> Result<()> {
    let rules = Solver::usual_rules(args.board.clone().unwrap_or_default())?;
    let field = Field::of_cells(rules.width, MAX_HEIGHT, rules.board.rows());
    anyhow::ensure!(
        field.height() <= MAX_ROWS,
        "the board has {} rows, and the solver takes at most {MAX_ROWS}",
        field.height()
    );
    let solver = Solver::new(&rules);
    let supply = Supply::with_hold(None, &args.queue);
    let solution = match args.height {
        Some(height) => solver.solve(&field, supply, height)?,
        None => solver.solve_within(&field, supply, MAX_ROWS)?,
    };
    let step = |Placement { kind, mut cells, .. }| {
        cells.sort();
        Step { kind, cells }
    };
    let solvable = solution.is_some();
    let placements: Vec<_> = solution.into_iter().flatten().map(step).collect();
    if args.json {
        return Ok(stdio::json(&Answer { solvable, placements })?);
    }
    if !solvable {
        stdio::line("No perfect clear")?;
    }
    for Step { kind, cells } in placements {
        let cells = cells.map(|cell| format!("{},{}", cell.x, cell.y));
        stdio::line(format_args!("{}  {}", kind.letter(), cells.join(" ")))?;
    }
    Ok(())
}
