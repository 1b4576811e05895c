use anyhow::Result;
use serde::Serialize;

use super::find_mode::find_mode;
use super::stdio;
use crate::engine::{Group, Mode, Ranking};
use crate::store::{Problems, Store, mode_template};

#[derive(clap::Args)]
pub struct Args {
    /// Print this mode as a commented file, to start one of your own from
    #[arg(conflicts_with = "json")]
    mode: Option<String>,
    /// Print the list as a JSON array
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listed<'a> {
    name: &'a str,
    title: &'a str,
    description: &'a str,
    group: Group,
    ranking: Ranking,
    rotation: &'a str,
    pin_rotation: bool,
    start_levels: (u32, u32),
}

impl<'a> From<&'a Mode> for Listed<'a> {
    fn from(mode: &'a Mode) -> Self {
        let info = mode.info();
        Self {
            name: mode.name(),
            title: &info.title,
            description: &info.description,
            group: info.group,
            ranking: info.ranking,
            rotation: mode.rotation(),
            pin_rotation: mode.pins_rotation(),
            start_levels: mode.rules().start_levels,
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    if let Some(name) = &args.mode {
        return Ok(stdio::line(mode_template(&find_mode(name)?))?);
    }
    let mut problems = Problems::new();
    let catalog = Store::locate().catalog(&mut problems);
    if args.json {
        stdio::json(&catalog.modes().iter().map(Listed::from).collect::<Vec<_>>())?;
    } else {
        catalog.modes().iter().try_for_each(|mode| {
            stdio::line(format_args!("{:<10} {}", mode.name(), mode.info().description))
        })?;
    }
    problems.iter().for_each(stdio::warn);
    Ok(())
}
