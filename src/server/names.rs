//! Who is called what. A name belongs to the key that first took it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::log::Log;
use crate::store::{Fingerprint, Names, Store};
use crate::text::{Label, is_same_name};

/// The accents and vowel signs that sit on a letter do not count.
const MAX_LETTERS: usize = 12;
/// Thai and the scripts of India put up to three on a letter. More would spill over other rows.
const MAX_MARKS_ON_A_LETTER: usize = 3;
/// For a key's player, and as many again for its programs.
const MAX_FOR_A_KEY: usize = 5;
const MAX_NAMES: usize = 10_000;

/// The names that keys own on a server.
pub struct Register {
    state: Mutex<State>,
    /// `None` if the file did not load, and so must not be written.
    store: Option<Store>,
    log: Log,
}

/// The names, and whether their file lags behind because it could not be written.
#[derive(Default)]
struct State {
    names: Names,
    is_unsaved: bool,
}

/// Someone who asks for a name.
pub struct Applicant {
    /// What they logged in as.
    pub user: String,
    /// `None` for a guest.
    pub key: Option<Fingerprint>,
    pub is_program: bool,
}

/// The name that someone has been given.
pub struct Named {
    pub name: Label,
    /// Why it is not the name that was asked for.
    pub why: Option<String>,
}

impl Register {
    pub fn open(store: Store, log: Log) -> Self {
        match store.names() {
            Ok(names) => {
                let state = Mutex::new(State { names, is_unsaved: false });
                Self { state, store: Some(store), log }
            }
            Err(error) => {
                log.line(error.so("Everyone is named as a guest until it is put right."));
                Self { state: Mutex::default(), store: None, log }
            }
        }
    }

    pub fn owner_of(&self, name: &str) -> Option<Fingerprint> {
        entry_of(&self.state().names, name).map(|(_, owner)| owner.clone())
    }

    /// It may wait for the disk.
    pub fn name_for(&self, applicant: &Applicant) -> Named {
        let wanted = plain(&applicant.user);
        let key = applicant.key.as_ref().filter(|_| self.store.is_some());
        let mut state = self.state();
        let count = state.names.owners.len();
        let (name, mut cause) = choose(&mut state.names, &wanted, key, applicant.is_program);
        state.is_unsaved |= state.names.owners.len() > count;
        drop(state);
        self.save();
        if cause.is_none() && !is_same_name(&wanted, applicant.user.trim()) {
            cause = Some(format!("A name has up to {MAX_LETTERS} letters, digits, -, _ and ."));
        }
        Named { why: cause.map(|cause| format!("{cause}, so you are {name} here.")), name }
    }

    /// Writes the names, if any is new since that last worked.
    pub fn save(&self) {
        let mut state = self.state();
        if let Some(store) = self.store.as_ref().filter(|_| state.is_unsaved) {
            match store.save_names(&state.names) {
                Ok(()) => state.is_unsaved = false,
                Err(error) => self.log.line(error.so("It will be tried again.")),
            }
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Gives a name, and enters it in `names` if it is new. Returns it, and why it is not `wanted`.
fn choose(
    names: &mut Names,
    wanted: &str,
    key: Option<&Fingerprint>,
    is_program: bool,
) -> (Label, Option<String>) {
    let entry = entry_of(names, wanted);
    let is_taken = entry.is_some_and(|(_, owner)| Some(owner) != key);
    let taken = is_taken.then(|| format!("The name {wanted} belongs to another key"));
    let guest = Label::lossy(&format!("~{}", if is_taken { "guest" } else { wanted }));
    let Some(key) = key else { return (guest, taken) };
    if let Some((name, _)) = entry.filter(|_| !is_taken) {
        return (name.clone(), None);
    }
    let is_own = |&(name, owner): &(&Label, &Fingerprint)| {
        owner == key && !is_common(name) && names.programs.contains(name) == is_program
    };
    let own: Vec<_> = names.owners.iter().filter(is_own).map(|(name, _)| name).collect();
    let has_enough = own.len() >= MAX_FOR_A_KEY;
    // A program goes on under its name, without owning it.
    if is_common(wanted) || (is_program && has_enough && !is_taken) {
        return (Label::lossy(wanted), None);
    }
    if let Some(&name) = own.first().filter(|_| is_taken || has_enough) {
        let cause = taken.unwrap_or(format!("A key holds at most {MAX_FOR_A_KEY} names"));
        return (name.clone(), Some(cause));
    }
    if names.owners.len() >= MAX_NAMES {
        return (guest, Some("This server has no room for more names".into()));
    }
    let name = first_free(names, wanted);
    names.owners.insert(name.clone(), key.clone());
    if is_program {
        names.programs.insert(name.clone());
    }
    (name, taken)
}

fn entry_of<'a>(names: &'a Names, name: &str) -> Option<(&'a Label, &'a Fingerprint)> {
    names.owners.iter().find(|(known, _)| is_same_name(known, name) && !is_common(known))
}

/// `bot-3` and the like, which `join --bot` goes by. They belong to nobody, although release 0.2.0
/// entered them as it did any name.
fn is_common(name: &str) -> bool {
    name.strip_prefix("bot-").is_some_and(|strength| strength.parse::<u32>().is_ok())
}

/// `wanted`, or else that with a number.
fn first_free(names: &Names, wanted: &str) -> Label {
    let stem = leading_letters(wanted, MAX_LETTERS - 2);
    // `r22` would not read as a second `r2`.
    let joint = if stem.ends_with(|c: char| c.is_numeric() || c == '-') { "_" } else { "" };
    let mut name = wanted.to_owned();
    let mut number = 1;
    while entry_of(names, &name).is_some() {
        number += 1;
        name = format!("{stem}{joint}{number}");
    }
    Label::lossy(&name)
}

/// Letters with their marks, digits, `-`, `_` and `.` only. That keeps `~`, `#` and the space for
/// guests, second connections and the server's bots.
fn plain(user: &str) -> String {
    let mut name = String::new();
    let mut room_for_marks = 0;
    for c in user.trim().nfc().take(Label::MAX_CHARS) {
        if is_combining_mark(c) {
            if room_for_marks > 0 && !is_invisible(c) {
                name.push(c);
                room_for_marks -= 1;
            }
            continue;
        }
        room_for_marks = if c.is_alphabetic() { MAX_MARKS_ON_A_LETTER } else { 0 };
        if c == ' ' {
            name.push('_');
        } else if c.is_alphanumeric() || "-_.".contains(c) {
            name.push(c);
        }
    }
    if name.is_empty() { "player".into() } else { leading_letters(&name, MAX_LETTERS).into() }
}

/// The marks that draw nothing, with which one name could pass for another.
fn is_invisible(mark: char) -> bool {
    matches!(mark, '\u{34f}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

/// The first `count` characters of `name`, each with its marks.
fn leading_letters(name: &str, count: usize) -> &str {
    let mut letters = name.char_indices().filter(|&(_, c)| !is_combining_mark(c));
    letters.nth(count).map_or(name, |(end, _)| &name[..end])
}
