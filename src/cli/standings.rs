//! `wallkick standings`: the ratings of the server in this config directory.

use anyhow::Result;

use super::stdio;
use crate::server::read_ratings;
use crate::store::Store;
use crate::ui::format::{self, width_of};

/// The arguments of `wallkick standings`.
#[derive(clap::Args)]
pub struct Args {
    /// Print them as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let server = Store::locate().root().map(|root| Store::at(root.join("server")));
    let table = server.as_ref().map(read_ratings).transpose()?.unwrap_or_default().table(None);
    if args.json {
        return Ok(stdio::json(&table)?);
    }
    if table.is_empty() {
        let advice = "A public match with garbage, between people who have SSH keys, is rated.";
        return Ok(stdio::line(format_args!("Nobody is rated on this server yet. {advice}"))?);
    }
    let width = table.iter().map(|it| width_of(&it.name)).fold(6, u16::max);
    let pad = |name: &str| format!("{name}{:1$}", "", usize::from(width - width_of(name)));
    stdio::line(format_args!("{:7} {}  Rating  Matches  Wins", "", pad("Player")))?;
    for (index, standing) in table.iter().enumerate() {
        stdio::line(format_args!(
            "{:>7} {}  {:6}  {:7}  {:4}",
            format::place(index + 1),
            pad(&standing.name),
            standing.rating.unwrap_or_default(),
            standing.matches,
            standing.wins
        ))?;
    }
    Ok(())
}
