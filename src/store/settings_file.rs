//! Reading `settings.ron`, and changing it in place.

use std::path::Path;

use super::{Problems, Settings, Store, StoreError, Theme, file};
use crate::text::ParseError;
use crate::text::edit;
use crate::text::ron;

const FILE: &str = "settings.ron";
const MAX_BYTES: usize = 256 << 10;
const COMMENTED_DEFAULT: &str = include_str!("../../config/settings.ron");

impl Settings {
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let settings: Self = ron::parse_typed(&with_body(text))?;
        settings.check().map_err(|invalid| invalid.located_in(text))?;
        Ok(settings)
    }
}

/// `text`, with an empty pair of parentheses added if it is empty or all comments.
fn with_body(text: &str) -> String {
    // A lone carriage return does not end a comment, so settings behind one would be lost unseen.
    let has_lone_return = text.lines().any(|line| line.contains('\r'));
    if ron::is_blank(text) && !has_lone_return {
        format!("{text}\n(\n)\n")
    } else {
        text.to_owned()
    }
}

impl Store {
    /// The player's settings, or the defaults if their file is broken.
    pub fn settings(&self, problems: &mut Problems) -> Settings {
        let Some(path) = self.existing(FILE) else { return Settings::default() };
        file::read(&path, MAX_BYTES, Settings::parse).unwrap_or_else(|error| {
            problems
                .push(error.so("The file is left as it is, and the default settings are used."));
            Settings::default()
        })
    }

    /// Reports a `theme` setting that names none of `themes`, because its file is gone or did not load.
    pub fn check_theme(&self, settings: &Settings, themes: &[Theme]) -> Result<(), StoreError> {
        let Some(path) = self.existing(FILE) else { return Ok(()) };
        if Theme::find(themes, &settings.theme).is_some() {
            return Ok(());
        }
        let error = Theme::unknown("theme", &settings.theme, themes).located_in(&read_text(&path)?);
        Err(StoreError::content(&path, error).so("The default theme is used."))
    }

    /// Stores the fields in which `new` differs from `old`. The rest of the file stays as it is now,
    /// whoever has changed it meanwhile.
    pub fn change_settings(&self, old: &Settings, new: &Settings) -> Result<(), StoreError> {
        let (path, _lock) = self.lock(FILE)?;
        let mut text = read_text(&path)?;
        edit::apply::<Settings>(&edit::changes(old, new), &mut text)
            .and_then(|()| Settings::parse(&text))
            .map_err(|error| StoreError::content(&path, error))?;
        file::write(&path, &text)
    }
}

/// The text to make changes in: that of a file which loads, or the commented default if there is none.
fn read_text(path: &Path) -> Result<String, StoreError> {
    if file::is_absent(path) {
        return Ok(COMMENTED_DEFAULT.to_owned());
    }
    file::read(path, MAX_BYTES, |text| Settings::parse(text).map(|_| with_body(text)))
}
