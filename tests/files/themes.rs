use wallkick::internal::store::Theme;

use crate::files::home::Home;
use crate::files::{assert_mentions, complaining, quietly};

fn built_in(name: &str) -> Theme {
    Theme::find(&Theme::built_in(), name).unwrap().clone()
}

#[test]
fn every_file_in_config_is_built_in() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/config/themes")).unwrap();
    for path in files.map(|file| file.unwrap().path()) {
        let theme = built_in(path.file_stem().unwrap().to_str().unwrap());
        assert_eq!((theme.pieces.len(), theme.description.is_empty()), (9, false), "{path:?}");
    }
}

#[test]
fn a_theme_changes_only_what_it_names() {
    let home = Home::new();
    let text =
        "\u{feff}(Based_on: \"LIGHT\",\r\n background: \"Terminal\", pieces: {red: \"#FF0001\"})";
    home.write("themes/mine.ron", text).write("themes/Mono.ron", "(ghost: \"()\")");
    let themes = quietly(|problems| home.store().themes(problems));
    assert_eq!(themes.len(), Theme::built_in().len() + 1);
    assert_eq!(Theme::find(&themes, "mono").unwrap().ghost.0, ['(', ')']);

    let mine = themes.last().unwrap().clone();
    let light = built_in("light");
    let changed = mine.pieces.iter().filter(|(hue, colour)| light.pieces[hue] != **colour);
    assert_eq!(
        changed.map(|(hue, colour)| format!("{hue:?} {colour}")).collect::<Vec<_>>(),
        ["Red #ff0001"]
    );
    let Theme { name, description, pieces, .. } = mine.clone();
    assert_eq!(mine, Theme { name, description, pieces, background: None, ..light });
}

#[test]
fn a_mistake_is_reported_with_its_line_and_the_theme_is_left_out() {
    let table = [
        ("acent: \"#ffffff\"", "`accent`"),
        ("accent: \"gold\"", "#"),
        ("based_on: \"dark\"", "midnight"),
        ("pieces: {Pink: \"#ffffff\"}", "`Purple`"),
        ("pieces_16: {Red: 16}", "from 0 to 15"),
        ("ghost: \"#\"", "two characters"),
        ("ghost: \"🟥🟥\"", "one column"),
        ("ghost: \"\\u{1b}c\"", "two characters"),
        ("version: 2", "upgrade"),
    ];
    for (field, word) in table {
        let home = Home::new();
        let store = home.write("themes/mine.ron", format!("(\n{field})")).store();
        let themes = complaining(&["mine.ron", "line 2", word], |problems| store.themes(problems));
        assert_eq!(themes, Theme::built_in());
    }
}

#[test]
fn a_setting_that_names_no_theme_is_reported() {
    let home = Home::new();
    let store = home.write("settings.ron", "(\ntheme: \"gone\")").store();
    let error =
        store.check_theme(&quietly(|problems| store.settings(problems)), &Theme::built_in());
    assert_mentions(error.unwrap_err(), &["settings.ron", "line 2", "`theme`", "midnight"]);
}
