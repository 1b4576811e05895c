use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

/// A line of text that is safe to show: it cannot move the cursor or turn the writing around.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(String);

impl Label {
    pub const MAX_CHARS: usize = 200;

    /// Makes a label of any text, replacing what cannot be shown and cutting it to length.
    pub fn lossy(text: &str) -> Self {
        Self(printable(text).chars().take(Self::MAX_CHARS).collect())
    }
}

/// False for control characters, line separators and the marks that change the writing direction.
pub fn is_printable(c: char) -> bool {
    !c.is_control()
        && !matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with every character that a terminal would act on replaced by `?`.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if is_printable(c) { c } else { '?' }).collect()
}

/// Players may write a name in any letter case, and with its accents composed or not.
pub fn is_same_name(a: &str, b: &str) -> bool {
    a.nfd().flat_map(char::to_lowercase).eq(b.nfd().flat_map(char::to_lowercase))
}

impl FromStr for Label {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.chars().nth(Self::MAX_CHARS).is_some() {
            return Err(format!("this text is longer than {} characters", Self::MAX_CHARS));
        }
        match text.chars().find(|&c| !is_printable(c)) {
            Some(c) => Err(format!("this text holds the control character U+{:04X}", c as u32)),
            None => Ok(Self(text.to_owned())),
        }
    }
}

impl Deref for Label {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

super::serde_as_string!(Label);
