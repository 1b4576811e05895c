//! From the name of a mode on the command line to that mode.

use anyhow::{Result, anyhow};

use super::stdio;
use crate::engine::Mode;
use crate::store::{Catalog, Problems, Store};

/// The player's mode called `name`, or else the built-in one.
pub fn find_mode(name: &str) -> Result<Mode> {
    let store = Store::locate();
    let has_file = store.has_mode_file(name);
    let built_in = Catalog::built_in(name);
    if let Some(mode) = built_in.as_ref().filter(|_| !has_file) {
        return Ok(mode.clone());
    }
    let mut problems = Problems::new();
    let catalog = store.catalog(&mut problems);
    catalog.find(name).cloned().map_err(|unknown| {
        stdio::warn_each(problems.iter());
        match built_in {
            Some(mode) => anyhow!(
                "your mode \"{name}\" did not load; the built-in one is {}",
                catalog.name_of(&mode)
            ),
            None if has_file => anyhow!("the mode \"{name}\" did not load"),
            None => unknown.into(),
        }
    })
}
