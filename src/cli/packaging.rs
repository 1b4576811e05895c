//! Shell completions and man pages, made from the definitions of the arguments.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use clap::Command;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;

use crate::engine::{BUILT_IN_MODES, SELECTABLE_ROTATIONS};

pub fn completions(command: Command, shell: Shell) -> Result<()> {
    // The generator panics if its writer fails, so it gets one that cannot.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut with_names(command), "wallkick", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// The parser itself cannot list the modes, because it must let the player's own through.
fn with_names(command: Command) -> Command {
    let modes = PossibleValuesParser::new(BUILT_IN_MODES.iter().map(|(name, _)| name));
    command.mut_subcommands(with_names).mut_args(|arg| match arg.get_id().as_str() {
        "mode" => arg.value_parser(modes.clone()),
        "rotation" => arg.value_parser(SELECTABLE_ROTATIONS),
        _ => arg,
    })
}

pub fn man(command: Command, folder: Option<&Path>) -> Result<()> {
    let command = command.disable_help_subcommand(true);
    let Some(folder) = folder else {
        return Ok(clap_mangen::Man::new(command).render(&mut io::stdout())?);
    };
    let written =
        fs::create_dir_all(folder).and_then(|()| clap_mangen::generate_to(command, folder));
    written.with_context(|| format!("cannot write to {}", folder.display()))
}
