use std::fmt;
use std::ops::Deref;
use std::path::Path;
use std::str::FromStr;

use crate::text::{Label, serde_as_string};

/// The name of a file without its extension. It cannot lead out of its folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileName(Label);

impl FileName {
    /// Any text as a plain name: `My 20G!` becomes `my-20g`. `None` if it has no letter or digit.
    /// A name that Windows reserves gets a word before it: `con` becomes `my-con`.
    pub fn plain(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let words: Vec<_> =
            text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        let name: Self = words.join("-").chars().take(56).collect::<String>().parse().ok()?;
        if name.is_reserved() { format!("my-{name}").parse().ok() } else { Some(name) }
    }

    /// Whether Windows takes it for a device, whatever the extension. The game makes no such file on
    /// any system, because a config directory may be copied there.
    pub(super) fn is_reserved(&self) -> bool {
        let stem = self.split('.').next().unwrap_or_default().trim_end().to_lowercase();
        match stem.strip_prefix("com").or(stem.strip_prefix("lpt")) {
            Some(port) => port.parse().is_ok_and(|port: char| "0123456789¹²³".contains(port)),
            None => ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&&*stem),
        }
    }

    /// `None` for a hidden file, such as editors and file managers leave behind.
    pub(super) fn of(path: &Path) -> Option<Result<Self, String>> {
        match path.file_stem()?.to_str() {
            Some(stem) => (!stem.starts_with('.')).then(|| stem.parse()),
            None => Some(Err("its name is not UTF-8".into())),
        }
    }

    pub fn label(&self) -> &Label {
        &self.0
    }
}

impl FromStr for FileName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.is_empty() || text.starts_with('.') || text.contains(['/', '\\', ':']) {
            return Err("a file's name cannot be empty, begin with a dot or hold / \\ or :".into());
        }
        text.parse().map(Self)
    }
}

impl Deref for FileName {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for FileName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

serde_as_string!(FileName);
