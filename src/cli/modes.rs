//! `wallkick modes`: lists the modes, or prints one.

use anyhow::Result;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::find_mode::find_mode;
use super::stdio;
use crate::engine::{Group, Mode, Ranking};
use crate::store::{Catalog, Problems, Store, mode_template};

/// A longer name pushes only its own description aside.
const MAX_NAME_COLUMNS: usize = 24;

/// The arguments of `wallkick modes`.
#[derive(clap::Args)]
pub struct Args {
    /// Print this mode as a commented file, to start one of your own from
    #[arg(conflicts_with = "json")]
    mode: Option<String>,
    /// Print the list as a JSON array
    #[arg(long)]
    json: bool,
}

/// A mode as `--json` prints it.
#[derive(Serialize)]
struct Listed<'a> {
    name: String,
    title: &'a str,
    description: &'a str,
    group: Group,
    ranking: Ranking,
    rotation: &'a str,
    pin_rotation: bool,
    start_levels: (u32, u32),
}

impl<'a> Listed<'a> {
    fn new(mode: &'a Mode, catalog: &Catalog) -> Self {
        let info = mode.info();
        Self {
            name: catalog.name_of(mode),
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
    let mut problems = Problems::new();
    let catalog = Store::locate().catalog(&mut problems);
    if let Some(name) = &args.mode {
        let mode = find_mode(name)?;
        return Ok(stdio::line(mode_template(&mode, &catalog.name_of(&mode)))?);
    }
    let modes: Vec<_> = catalog.modes().iter().map(|mode| Listed::new(mode, &catalog)).collect();
    if args.json {
        stdio::json(&modes)?;
    } else {
        let width =
            modes.iter().map(|mode| mode.name.width()).fold(10, usize::max).min(MAX_NAME_COLUMNS);
        for Listed { name, description, .. } in &modes {
            stdio::line(format_args!("{} {description}", stdio::padded(name, width)))?;
        }
    }
    stdio::warn_each(problems.iter());
    Ok(())
}
