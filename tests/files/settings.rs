use std::thread;

use wallkick::Frames;
use wallkick::internal::Tenths;
use wallkick::internal::store::{Action, Bindings, ColourDepth, EffectsLevel, Preset, Settings};

use crate::files::home::Home;
use crate::files::{assert_mentions, complaining, quietly};

const DEFAULT: &str = include_str!("../../config/settings.ron");
const FILE: &str = "settings.ron";

type Change = fn(&mut Settings);

const NO_GHOST: Change = |settings| settings.ghost = false;
const SHORT_DAS: Change = |settings| settings.handling.das = Tenths::frames(7);

/// Makes a change as the settings screen does, and checks that it is read back.
fn change(home: &Home, change: Change) -> String {
    let old = quietly(|problems| home.store().settings(problems));
    let mut new = old.clone();
    change(&mut new);
    home.store().change_settings(&old, &new).unwrap();
    let read = quietly(|problems| home.store().settings(problems));
    assert_eq!(read, new);
    home.read(FILE)
}

fn changed(text: &str, how: Change) -> String {
    change(Home::new().write(FILE, text), how)
}

#[test]
fn the_commented_file_gives_every_field_at_its_default() {
    assert_eq!(Settings::parse(DEFAULT), Ok(Settings::default()));
    let all = serde_json::to_value(Settings::default()).unwrap();
    for fields in [&all, &all["handling"], &all["keys"]] {
        for name in fields.as_object().unwrap().keys() {
            let is_set = |line: &str| line.trim().starts_with(&format!("{name}: "));
            assert!(DEFAULT.lines().any(is_set), "{name}");
        }
    }
}

#[test]
fn the_first_change_writes_the_commented_file() {
    assert_eq!(change(&Home::new(), SHORT_DAS), DEFAULT.replacen("das: 10", "das: 7", 1));
}

#[test]
fn a_change_replaces_the_value_alone() {
    let table = [
        "// ghost: true\n(\n\tghost :  @ , // (mine)\n)",
        "(ghost: /* was false */ @ /* ) */)",
        "(ghost: @ // last\n)",
        "\u{feff}(\r\n  name: \"Zoë, ghost: true\",\r\n  ghost: @,\r\n)\r\n",
        "(GHOST: @, Colours: ANSI16, key_releases: off)",
        "(colours: true, ghost: @)",
        "#![enable(implicit_some)]\n(ghost: @)",
        "Settings(ghost: @)",
    ];
    for text in table {
        assert_eq!(changed(&text.replace('@', "true"), NO_GHOST), text.replace('@', "false"));
    }
    assert_eq!(
        changed("(Handling: (arr: 0, // fast\n DAS: 12))", SHORT_DAS),
        "(Handling: (arr: 0, // fast\n DAS: 7))"
    );
}

#[test]
fn a_missing_field_is_added_and_all_else_stays() {
    let table = [
        ("(previews: 1)", NO_GHOST, "(previews: 1, ghost: false)"),
        ("(previews: 1 /* , */)", NO_GHOST, "(previews: 1, /* , */ ghost: false)"),
        ("(previews: 1 // few\n)", NO_GHOST, "(previews: 1, // few\n    ghost: false,\n)"),
        ("(previews: 1, // few\n)", NO_GHOST, "(previews: 1, // few\n    ghost: false,\n)"),
        ("// (a)\r\n(\r\n)\r\n", NO_GHOST, "// (a)\r\n(\r\n    ghost: false,\r\n)\r\n"),
        ("(\n    // none\n)", SHORT_DAS, "(\n    // none\n    handling: (das: 7),\n)"),
        ("(handling: (\n))", SHORT_DAS, "(handling: (\n        das: 7,\n))"),
        ("// Only this.", NO_GHOST, "// Only this.\n(\n    ghost: false,\n)\n"),
        ("", NO_GHOST, "\n(\n    ghost: false,\n)\n"),
    ];
    for (before, how, after) in table {
        assert_eq!(changed(before, how), after);
    }
}

#[test]
fn every_kind_of_value_is_written_into_any_file() {
    let everything: Change = |settings| {
        settings.rotation = "tgm3".parse().unwrap();
        settings.name = "\"), \\ // 名前".parse().unwrap();
        settings.handling.arr = Tenths::frames(0);
        settings.handling.soft_drop = 0;
        settings.countdown = Frames(15);
        settings.colours = ColourDepth::True;
        settings.keys = Bindings::preset(Preset::Wasd);
    };
    for text in [DEFAULT, "()", "(keys: (LEFT: [\"я\", \"f5\", \"SPACE\"]), handling: ())"] {
        let comments =
            |text: &str| text.lines().filter(|line| line.trim().starts_with("//")).count();
        assert_eq!(comments(&changed(text, everything)), comments(text));
    }
}

#[test]
fn a_broken_or_newer_file_is_reported_with_its_line_and_never_touched() {
    let table: [(&[u8], &[&str]); _] = [
        (b"(\ngost: true)", &["line 2", "`gost`", "`ghost`"]),
        (b"(\nghost: true\npreviews: 1)", &["line 2", "comma"]),
        (b"(\nghost: true,\nghost: false)", &["line 3", "`ghost`"]),
        (b"(\n\npreviews: 7)", &["line 3", "`previews`", "from 0 to 6"]),
        (b"(\nvolume: 101)", &["line 2", "`volume`", "from 0 to 100"]),
        (b"(\neffects: wild)", &["line 2", "`wild`", "Calm"]),
        (b"(\ncountdown: 1.5)", &["line 2", "`countdown` needs a whole number"]),
        (b"(\ncountdown: long)", &["line 2", "`countdown` needs a whole number"]),
        (b"(\nghost: yes)", &["line 2", "`ghost` needs true or false"]),
        (b"(\ntheme: mono)", &["line 2", "`theme` needs text in double quotes"]),
        (b"(\ncolours: 256)", &["line 2", "`256`", "Ansi256"]),
        (b"(\ncolours: \"many\")", &["line 2", "`many`", "Ansi256"]),
        (b"(\nhandling: [1, 2])", &["line 2", "`handling` needs its values in parentheses"]),
        (b"(keys: (\nleft: \"a\"))", &["line 2", "`left` needs a list in square brackets"]),
        (b"# Mine.\n(ghost: false)", &["line 1", "a comment begins with //"]),
        (b"(ghost: false,\n# Mine.\n)", &["line 2", "a comment begins with //"]),
        (b"(\nghost:\xc2\xa0false)", &["line 2", "U+00A0"]),
        (b"(\nname: \xe2\x80\x9cAnn\xe2\x80\x9d)", &["line 2", "U+201C"]),
        (b"(handling: (\ndas: 0))", &["line 2", "`das`", "from 1 to 30"]),
        (b"(\nrotation: \"ars\")", &["line 2", "srs, tgm"]),
        (b"(\nname: \"\\u{1b}[2J\")", &["line 2", "U+001B"]),
        (b"(keys: (\nleft: [\"Lft\"]))", &["line 2", "Lft", "Left, Right"]),
        (b"(\nname: \"Zo\xeb\")", &["line 2", "UTF-8"]),
        (b"// Mine.\r(ghost: false)\r", &["line 1", "CR alone"]),
        (b"(ghost: true", &["line 1"]),
        (b"(\nversion: 99, ghost: Sometimes)", &["line 2", "upgrade"]),
        (&[b' '; 300_000], &["256 KiB"]),
    ];
    for (bytes, words) in table {
        let home = Home::new();
        let store = home.write(FILE, bytes).store();
        let words = [&[FILE], words].concat();
        let old = complaining(&words, |problems| store.settings(problems));
        assert_eq!(old, Settings::default());
        let new = Settings { ghost: false, ..old.clone() };
        assert_mentions(store.change_settings(&old, &new).unwrap_err(), &words);
        assert_eq!(std::fs::read(home.path(FILE)).unwrap(), bytes);
    }
}

#[test]
fn changes_made_at_once_from_the_same_old_settings_are_all_kept() {
    let changes: [Change; 4] =
        [NO_GHOST, SHORT_DAS, |new| new.handling.arr = Tenths::frames(0), |new| new.previews = 1];
    let home = Home::new();
    let old = Settings::default();
    let mut all = old.clone();
    thread::scope(|scope| {
        for change in changes {
            let store = home.store();
            let mut new = old.clone();
            let old = &old;
            change(&mut new);
            change(&mut all);
            scope.spawn(move || store.change_settings(old, &new).unwrap());
        }
    });
    assert_eq!(quietly(|problems| home.store().settings(problems)), all);
}

#[test]
fn a_file_is_saved_while_another_window_reads_it() {
    let home = Home::new();
    home.write(FILE, "(ghost: true)");
    let being_read = std::fs::File::open(home.path(FILE)).unwrap();
    assert_eq!(change(&home, NO_GHOST), "(ghost: false)");
    assert_eq!(std::io::read_to_string(being_read).unwrap(), "(ghost: true)");
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_its_file_keeps_its_permissions() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let home = Home::new();
    let real = "dotfiles/real.ron";
    home.write(real, "(ghost: true)");
    fs::set_permissions(home.path(real), Permissions::from_mode(0o640)).unwrap();
    symlink("real.ron", home.path("dotfiles/link.ron")).unwrap();
    symlink("dotfiles/link.ron", home.path(FILE)).unwrap();
    change(&home, NO_GHOST);
    assert!(home.path(FILE).is_symlink());
    assert_eq!(home.read(real), "(ghost: false)");
    assert_eq!(fs::metadata(home.path(real)).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(home.names("dotfiles"), ["link.ron", "real.ron"]);

    // The target may be on a disk that is not mounted today.
    fs::remove_file(home.path(real)).unwrap();
    let old = complaining(&["cannot read", FILE], |problems| home.store().settings(problems));
    assert!(home.store().change_settings(&old, &Settings { previews: 1, ..old.clone() }).is_err());
    assert!(home.path(FILE).is_symlink() && !home.path(real).exists());
}

#[test]
fn a_tenth_and_a_switch_are_written_where_they_stand() {
    let with_tenths = change(&Home::new(), |settings| settings.handling.das = Tenths(55));
    assert_eq!(with_tenths, DEFAULT.replacen("das: 10", "das: 5.5", 1));
    let cancelling = change(&Home::new(), |settings| settings.handling.cancel_das = true);
    assert_eq!(cancelling, DEFAULT.replacen("cancel_das: false", "cancel_das: true", 1));
}

#[test]
fn a_file_with_settings_commented_out_takes_them_and_keeps_its_comments() {
    let old = "(\n    version: 1,\n    effects: true,\n    // volume: 0,\n)\n";
    let new = "(\n    version: 2,\n    effects: true,\n    // volume: 0,\n    volume: 60,\n)\n";
    assert_eq!(changed(old, Settings::switch_sound), new);
}

#[test]
fn a_newer_action_takes_no_key_that_the_file_uses() {
    for (key, newer) in [("b", Action::Garbage), ("F8", Action::Mute)] {
        assert_eq!(Bindings::default().action(key.parse().unwrap()), Some(newer));
        let keys = Settings::parse(&format!("(keys: (edit: [{key:?}]))")).unwrap().keys;
        assert_eq!(keys.action(key.parse().unwrap()), Some(Action::Edit));
        assert!(keys.keys(newer).is_empty());
    }
}

#[test]
fn an_instant_soft_drop_may_be_written_inf() {
    for text in ["0", "inf", "INF", "\"inf\"", "\"∞\"", "Infinity"] {
        let settings = Settings::parse(&format!("(handling: (soft_drop: {text}))")).unwrap();
        assert_eq!(settings.handling.soft_drop, 0, "{text}");
    }
    for text in ["-inf", "NaN", "1.5", "fast", "300"] {
        let error = Settings::parse(&format!("(handling: (soft_drop: {text}))")).unwrap_err();
        assert_mentions(error, &["line 1", "`soft_drop`", "1 to 60", "`inf`"]);
    }
}

#[test]
fn a_value_out_of_range_is_found_among_fields_of_the_same_name() {
    let text = "(\nhandling: (das: 10),\ntwo_players: (\nleft: (handling: (das: 9)),\n\
        right: (keys: (hold: [\"a\"]), handling: (\ndas: 31.0))))";
    assert_mentions(Settings::parse(text).unwrap_err(), &["line 6", "`das`"]);
}

#[test]
fn effects_are_read_as_a_level_or_as_a_switch() {
    use EffectsLevel::{Calm, Full, Off};
    let table = [("true", Full), ("FALSE", Off), ("Full", Full), ("calm", Calm), ("\"off\"", Off)];
    for (text, level) in table {
        assert_eq!(Settings::parse(&format!("(effects: {text})")).unwrap().effects, level);
    }
}

#[test]
fn a_change_is_written_in_the_latest_version() {
    let table: [(Change, &str); _] = [
        (|it| it.effects = EffectsLevel::Off, "(version: 2, effects: Off)"),
        (|it| it.effects = EffectsLevel::Calm, "(version: 2, effects: Calm)"),
        (Settings::switch_sound, "(version: 2, volume: 60)"),
        (|it| it.keys.set(Action::Mute, &[]), "(version: 2, keys: (mute: []))"),
    ];
    for (how, after) in table {
        assert_eq!(changed("(version: 1)", how), after);
    }
}

#[test]
fn effects_and_sound_of_format_2() {
    let settings = Settings::parse(include_str!("../fixtures/v2/home/settings.ron")).unwrap();
    assert_eq!((settings.effects, settings.volume, settings.muted), (EffectsLevel::Calm, 35, true));
    assert_eq!(settings.keys.action("F9".parse().unwrap()), Some(Action::Mute));
}
