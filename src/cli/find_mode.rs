use anyhow::{Result, anyhow};

use super::stdio;
use crate::engine::Mode;
use crate::store::{Problems, Store};

/// The built-in or player's mode called `name`.
pub fn find_mode(name: &str) -> Result<Mode> {
    Mode::built_in(name).or_else(|_| {
        let (store, mut problems) = (Store::locate(), Problems::new());
        store.catalog(&mut problems).find(name).cloned().map_err(|unknown| {
            problems.iter().for_each(stdio::warn);
            if store.has_mode_file(name) {
                anyhow!("the mode \"{name}\" did not load")
            } else {
                unknown.into()
            }
        })
    })
}
