use std::fs;

use wallkick::internal::Tenths;
use wallkick::internal::store::{Settings, Store};

#[test]
fn a_setting_can_be_changed_in_any_file_that_loads() {
    for text in [
        "",
        "// All comments",
        "()",
        "( /* nothing */ )",
        "(handling: (), keys: (\n// none\n))",
        "(previews: 3) // No newline follows",
        "Settings /* (mine) */ (handling: Handling // (\n ())",
        "#![enable(implicit_some)]\n(previews: 3)",
    ] {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("settings.ron");
        fs::write(&path, text).unwrap();
        let old = Settings::parse(text).unwrap();
        let mut new = Settings { ghost: false, ..old.clone() };
        new.handling.das = Tenths::frames(7);

        let changed = Store::at(home.path()).change_settings(&old, &new);
        changed.unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(Settings::parse(&fs::read_to_string(path).unwrap()), Ok(new), "{text:?}");
    }
}
