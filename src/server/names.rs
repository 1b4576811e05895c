//! Who is called what. A name belongs to the key that first took it.

use std::sync::{Mutex, PoisonError};

use super::Log;
use crate::store::{Names, Store};
use crate::text::{Label, is_same_name};

/// In characters. A guest's mark and a number still fit the sixteen of a player's name.
const LONGEST: usize = 12;
const MOST_FOR_A_KEY: usize = 5;
const MOST_NAMES: usize = 10_000;

pub struct Register {
    names: Mutex<Names>,
    /// `None` if the file did not load, and so must not be written.
    store: Option<Store>,
    log: Log,
}

pub struct Named {
    pub name: Label,
    /// Why it is not the name that was asked for.
    pub why: Option<String>,
}

impl Register {
    pub fn open(store: Store, log: Log) -> Self {
        let names = store.names().map_err(|error| {
            log.line(error.so("Everyone is named as a guest until it is put right."))
        });
        Self {
            store: names.is_ok().then_some(store),
            names: Mutex::new(names.unwrap_or_default()),
            log,
        }
    }

    /// The name of someone who logs in as `user`, with the key of this fingerprint or as a guest.
    /// It may wait for the disk.
    pub fn name_for(&self, user: &str, key: Option<&Label>) -> Named {
        let wanted = plain(user);
        let mut names = self.names.lock().unwrap_or_else(PoisonError::into_inner);
        let owner = |name: &str| names.owners.iter().find(|(known, _)| is_same_name(known, name));
        let is_taken = owner(&wanted).is_some_and(|(_, owner)| Some(owner) != key);
        let guest = Label::lossy(&if is_taken { "~guest".into() } else { format!("~{wanted}") });
        let explain = |name: Label, cause: Option<String>| Named {
            why: cause.map(|cause| format!("{cause}, so you are {name} here.")),
            name,
        };
        let taken = is_taken.then(|| format!("The name {wanted} belongs to another key"));
        let Some((key, store)) = key.zip(self.store.as_ref()) else { return explain(guest, taken) };
        if let Some((name, _)) = owner(&wanted).filter(|_| !is_taken) {
            return explain(name.clone(), None);
        }
        let own: Vec<_> =
            names.owners.iter().filter(|(_, owner)| *owner == key).map(|it| it.0).collect();
        if let Some(&name) = own.first().filter(|_| is_taken || own.len() >= MOST_FOR_A_KEY) {
            return explain(
                name.clone(),
                taken.or(Some(format!("A key holds at most {MOST_FOR_A_KEY} names"))),
            );
        }
        if names.owners.len() >= MOST_NAMES {
            return explain(guest, Some("This server has no room for more names".into()));
        }
        let stem: String = wanted.chars().take(LONGEST - 2).collect();
        let mut choices = std::iter::once(wanted.clone())
            .chain((2..).map(|number: u32| format!("{stem}{number}")));
        let name = Label::lossy(&choices.find(|name| owner(name).is_none()).unwrap_or_default());
        names.owners.insert(name.clone(), key.clone());
        store.save_names(&names).unwrap_or_else(|error| self.log.line(error));
        explain(name, taken)
    }
}

/// Letters, digits, `-`, `_` and `.` only. That keeps the marks of guests and bots for them.
fn plain(user: &str) -> String {
    let spaced = user.trim().chars().map(|c| if c == ' ' { '_' } else { c });
    let name: String =
        spaced.filter(|&c| c.is_alphanumeric() || "-_.".contains(c)).take(LONGEST).collect();
    if name.is_empty() { "player".into() } else { name }
}
