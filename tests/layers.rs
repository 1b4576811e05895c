//! The shape of the source: imports run one way, and no file grows past one job.

use std::fs;
use std::path::{Path, PathBuf};

/// A module may import only those after it.
const LAYERS: [&str; 17] = [
    "cli", "server", "terminal", "ui", "sound", "online", "live", "store", "practice", "analysis",
    "exchange", "controls", "bot", "replay", "engine", "parallel", "text",
];
const MAX_LINES: usize = 700;

/// A module is a folder, or one file.
fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// The modules that `text` names after `crate::`, alone or in braces.
fn imports(text: &str) -> impl Iterator<Item = &str> {
    text.split("crate::").skip(1).flat_map(|rest| {
        let names = rest
            .strip_prefix('{')
            .map_or(rest.split([',', ';']).next(), |list| list.split(';').next())
            .unwrap_or_default();
        names.split(',').filter_map(|name| name.trim().split(|c: char| !c.is_alphanumeric()).next())
    })
}

#[test]
fn imports_run_one_way_and_files_stay_short() {
    let mut seen = 0;
    for (index, layer) in LAYERS.iter().enumerate() {
        for path in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer)) {
            let text = fs::read_to_string(&path).unwrap();
            assert!(text.lines().count() <= MAX_LINES, "{} is too long", path.display());
            for import in imports(&text).filter(|import| LAYERS.contains(import)) {
                assert!(!LAYERS[..index].contains(&import), "{} imports {import}", path.display());
                seen += 1;
            }
        }
    }
    assert!(seen > 100, "only {seen} imports were found");
}
