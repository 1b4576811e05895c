//! Files after a mail program, PowerShell or a person has had them.

use std::fs;
use std::path::Path;

use wallkick::Replay;
use wallkick::internal::store::{FileName, Settings};
use wallkick::internal::{BUILT_IN_MODES, ModeFile, Position, parse_typed};

use crate::files::home::Home;
use crate::files::{assert_mentions, complaining, quietly};

const SPRINT: &str = include_str!("../fixtures/v1/replays/sprint.ron");

fn cut(line: &str, width: usize) -> Vec<String> {
    line.chars().collect::<Vec<_>>().chunks(width).map(String::from_iter).collect()
}

/// Breaks between words and drops the space there. Only a word longer than a line is cut.
fn fill(line: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in line.split(' ') {
        match lines.last_mut().filter(|last| last.len() + 1 + word.len() <= width) {
            Some(last) => *last += &format!(" {word}"),
            None if word.is_empty() => lines.push(String::new()),
            None => lines.extend(cut(word, width)),
        }
    }
    lines
}

/// Breaks only between words, and indents every line as the first.
fn reflow(line: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in line.split_whitespace() {
        match lines.last_mut().filter(|last| last.len() + 1 + word.len() <= width) {
            Some(last) => *last += &format!(" {word}"),
            None => lines.push(format!("    {word}")),
        }
    }
    lines
}

/// `text` with all that is outside quotes in capitals.
fn shouted(text: &str) -> String {
    let mut parts: Vec<String> = text.split('"').map(String::from).collect();
    for outside in parts.iter_mut().step_by(2) {
        *outside = outside.to_uppercase();
    }
    parts.join("\"")
}

fn wrapped(text: &str, wrap: fn(&str, usize) -> Vec<String>, width: usize) -> String {
    text.lines().flat_map(|line| wrap(line, width)).map(|line| line + "\r\n").collect()
}

#[test]
fn a_replay_that_mail_has_wrapped_is_the_same_replay() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1/replays");
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let text = fs::read_to_string(&path).unwrap();
        let replay: Replay = text.parse().unwrap();
        for (width, wrap) in
            (64..=80).flat_map(|width| [cut, fill, reflow].map(|wrap| (width, wrap)))
        {
            let loaded = wrapped(&text, wrap, width).parse();
            assert!(loaded.as_ref() == Ok(&replay), "{path:?} at {width}: {:?}", loaded.err());
        }
    }
}

#[test]
fn a_mistake_in_a_wrapped_replay_is_found_on_its_own_line() {
    let text = wrapped(&SPRINT.replace("checkpoints: \"", "checkpoints: \"z"), cut, 76);
    let line = text.lines().position(|line| line.contains("checkpoints")).unwrap() + 1;
    assert_mentions(
        text.parse::<Replay>().unwrap_err(),
        &[&format!("line {line}:"), "hexadecimal"],
    );
}

#[test]
fn utf_16_with_a_byte_order_mark_loads() {
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf_16 = |text: &str| -> Vec<u8> {
            format!("\u{feff}{}", text.replace('\n', "\r\n"))
                .encode_utf16()
                .flat_map(bytes)
                .collect()
        };
        let home = Home::new();
        home.write("modes/mine.ron", utf_16(&home.run(&["modes", "marathon"]).1))
            .write("settings.ron", utf_16("(name: \"Zoë\")"))
            .write("scores.ron", utf_16(include_str!("../fixtures/v1/home/scores.ron")))
            .write("themes/t.ron", utf_16("(ghost: \"░░\")"))
            .write("positions/p.ron", utf_16("(position: (queue: \"TI\"))"))
            .write("progress.ron", utf_16("(lessons: [\"tuck\"])"))
            .write("replays/r.ron", utf_16(SPRINT));
        assert_mentions(home.run(&["doctor"]).1, &["Replays       1", "Problems      none"]);

        let old = quietly(|problems| home.store().settings(problems));
        let new = Settings { ghost: false, ..old.clone() };
        home.store().change_settings(&old, &new).unwrap();
        assert_eq!(
            (quietly(|problems| home.store().settings(problems)), &**old.name),
            (new, "Zoë")
        );

        home.write("themes/t.ron", [utf_16("(\n"), bytes(0xd800).to_vec(), utf_16(")")].concat());
        complaining(&["line 2", "not UTF-16"], |problems| home.store().themes(problems));
    }
}

#[test]
fn letter_case_is_forgiven_however_many_words_have_it_wrong() {
    for (name, text) in BUILT_IN_MODES {
        assert_eq!(parse_typed::<ModeFile>(&shouted(text)), parse_typed(text), "{name}");
    }
    let many = |figure: &str| {
        parse_typed::<ModeFile>(&format!("(panel: [{}])", figure.repeat(1000))).unwrap()
    };
    assert_eq!([many("score,"), many("\"Score\",")], [many("Score,"), many("Score,")]);
}

#[test]
fn every_way_that_ron_has_to_write_a_value_is_read() {
    let plain = r#"(title: "a\"é", rules: (width: 12, goal: Rows(1000), ghost_below: 3, scoring: None, lock_delay: 16))"#;
    let ornate = r##"#![enable(implicit_some)] /* a /* nested */ comment */ ModeFile /* ( */ (
        title: Some(r#"a"é"#,), description: None,
        rules: RulePatch(width: 0xc, goal: Rows (1_000,), ghost_below: Some(+3), scoring: r#None, r#lock_delay: 0b10000,),
    ) // The end."##;
    assert_eq!(parse_typed::<ModeFile>(ornate).unwrap(), parse_typed(plain).unwrap());
    assert_eq!(parse_typed::<ModeFile>(&plain.replace('é', "\\u{e9}")), parse_typed(plain));
}

#[test]
fn numbers_attributes_and_names_of_structs_are_read_as_ron_defines_them() {
    let plain = "(handling: (das: 10.5, soft_drop: 32), previews: 3, countdown: 30)";
    let ornate = "#![type = \"Settings\"] #![enable(unwrap_newtypes)]
        Mine(handling: Keys(das: 1_0.5, soft_drop: 32u8), previews: 3u32, countdown: 0x1eu8)";
    assert_eq!(Settings::parse(ornate).unwrap(), Settings::parse(plain).unwrap());
}

#[test]
fn a_word_is_respelled_only_where_it_is_a_choice() {
    let plain = r#"(title: "time", ranking: Time, panel: [Time, Score], rotation: (name: "t",
        based_on: "srs", pieces: {T: (colour: Red, shapes: [".X./XXX"])},
        kicks: [(pieces: "T", turns: ["0R"], offsets: [(1, 0)], when: Grounded)]),
        rules: (goal: Time(60), time_limit: (level: 1, time: 9)))"#;
    let typed = r#"(TITLE: "time", ranking: "time", panel: [TIME, "score"], rotation: (Name: "t",
        based_on: "srs", pieces: {"t": (colour: "RED", shapes: [".X./XXX"])},
        kicks: [(pieces: "T", turns: ["0R"], offsets: [Point(1, 0)], when: grounded)]),
        rules: (goal: time(60), time_limit: SOME((level: 1, Time: 9))))"#;
    assert_eq!(parse_typed::<ModeFile>(typed).unwrap(), parse_typed(plain).unwrap());
    let bare = parse_typed::<ModeFile>("(rotation: srs-plus)").unwrap();
    assert_eq!(bare, parse_typed("(rotation: \"srs-plus\")").unwrap());
}

#[test]
fn a_replay_in_capitals_is_the_same_replay() {
    for text in [SPRINT, include_str!("../fixtures/v2/replays/combo.ron")] {
        assert_eq!(shouted(text).parse::<Replay>().unwrap(), text.parse().unwrap());
    }
}

#[test]
fn no_file_is_made_with_a_name_that_windows_reserves() {
    let home = Home::new();
    for name in ["con", "NUL", "prn", "aux", "com1", "LPT9", "com²", "nul.old", "conin$"] {
        let exact = name.parse().unwrap();
        assert_mentions(
            home.store().save_mode(&exact, &ModeFile::default()).unwrap_err(),
            &["Windows"],
        );
        assert_mentions(
            home.store().save_position(&exact, Position::default()).unwrap_err(),
            &["Windows"],
        );
    }
    let plain =
        ["Con!", "com1", "com10", "console"].map(|name| FileName::plain(name).unwrap().to_string());
    assert_eq!(plain, ["my-con", "my-com1", "com10", "console"]);
    if cfg!(unix) {
        assert_eq!(home.write("modes/con.ron", "()").run(&["modes", "con"]).0, 0);
    }
}
