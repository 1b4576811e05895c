//! The player's own modes: what a file can do, and what its mistakes are told.

use wallkick::internal::{BUILT_IN_MODES, Command, Position};
use wallkick::{Event, Mode, Recorder, Setup, Spin};

use crate::rules::generate::load;
use crate::rules::guideline_scoring::drill;
use crate::rules::play::Play;

fn play(base: &str, rules: &str) -> Play {
    Play::of(&Setup::new(load(&format!("(based_on: {base:?}, rules: ({rules}))")).unwrap(), 1))
}

#[test]
fn a_mistake_names_its_field_and_what_is_valid() {
    let table = [
        ("gravty: RowsPerFrame(20)", "`gravty`", "`gravity`"),
        ("goal: Lines(40)", "`Lines`", "`Rows`"),
        ("width: 3", "`width`", "from 4 to 16, not 3"),
        ("width: 1000", "`width`", "from 4 to 16, not 1000"),
        ("width: -1", "`width`", "from 4 to 16, not -1"),
        ("height: 41", "`height`", "from 4 to 40, not 41"),
        ("height: 40", "`height`", "from 4 to 38 for the pieces of srs"),
        ("width: 4, spawn: (x: -1, y: 0)", "`width`", "from 6 to 16"),
        ("height: 4, spawn: (x: -2, y: -8)", "`height`", "from 9 to 40"),
        ("spawn: (x: 8, y: 0)", "`spawn`", "outside a well of any width"),
        ("spawn: (x: 0, y: 9)", "`spawn`", "from -8 to 8"),
        ("previews: 7", "`previews`", "from 0 to 6"),
        ("gravity: FramesPerRow(0)", "`gravity`", "from 1 to 3600"),
        ("gravity: MicrosPerRow([(1, 5), (2, 0)])", "`gravity`", "from 1 to 60000000"),
        ("leveling: Rows(every: 0, last: 9)", "`every`", "from 1 to 10000"),
        ("machine: Home(das: 9, arr: 0, soft_drop_every: 1)", "`arr`", "from 1 to 3600"),
        (
            "machine: Console(das: 9, arr: 1, first_piece_wait: 0, clear_beat: 0)",
            "`clear_beat`",
            "from 1 to 60",
        ),
        (r#"randomizer: History(rolls: 0, first: "I", history: "")"#, "`rolls`", "from 1 to 100"),
        (r#"randomizer: History(rolls: 1, first: "", history: "")"#, "`first`", "1 to 7 pieces"),
        ("goal: Rows(0)", "`goal`", "from 1 to 1000000"),
        ("goal: Dig(rows: 5, at_once: 19)", "`at_once`", "from 1 to 18"),
        ("start_levels: (5, 4)", "`start_levels`", "from 5 to 999"),
        ("lock_delay: 3601", "`lock_delay`", "from 0 to 3600"),
        ("lock_delay: -1", "`lock_delay`", "a whole number from 0 up"),
        ("goal: Rows(-1)", "`goal`", "negative or too large"),
        ("hold: true, ghost_below: \"high\"", "`ghost_below`", "a whole number"),
        ("lock_delay: []", "line 2", "1 to 1000 steps"),
        ("lock_delay: [(5, 1), (5, 2)]", "line 2", "later than the one before"),
        ("scoring: PerRow(1000001)", "`scoring`", "from 0 to 1000000"),
        (r#"board: ["XXX"]"#, "`board`", "3 cells in a well 10 wide"),
    ];
    for (rules, field, valid) in table {
        let error = load(&format!("(based_on: \"sprint\",\nrules: ({rules}))")).unwrap_err();
        assert!(error.contains(field) && error.contains(valid), "{rules}: {error}");
    }
}

#[test]
fn a_mistake_in_a_rotation_system_is_named_too() {
    let table = [
        (r#""ars""#, "choose from srs, tgm"),
        (r#"(based_on: "srs")"#, "needs a `name`"),
        (r#"(name: "a")"#, "`pieces` lacks I"),
        (r#"(name: "a", based_on: "a")"#, "\"a\" is unknown"),
        (
            r#"(name: "a", based_on: "srs", lock_reset: Move(0))"#,
            "`lock_reset` must be from 1 to 255",
        ),
        (r#"(name: "a", based_on: "srs", pieces: {T: (colour: Red, shapes: [])})"#, "1, 2 or 4"),
        (r#"(name: "a", based_on: "srs", pieces: {T: (colour: Red, shapes: ["XXX"])})"#, "four X"),
        (
            r#"(name: "a", based_on: "srs", kicks: [(pieces: "T", turns: ["00"], offsets: [])])"#,
            "two different states",
        ),
        (
            r#"(name: "a", based_on: "srs", kicks: [(pieces: "T", turns: [], offsets: [(5, 0)])])"#,
            "`offsets` must be from -4 to 4",
        ),
    ];
    for (rotation, message) in table {
        let error = load(&format!("(rotation: {rotation})")).unwrap_err();
        assert!(error.contains(message), "{rotation}: {error}");
    }
}

#[test]
fn a_file_changes_only_what_it_names_in_any_letter_case() {
    let mut play = play("sprint", "Gravity: rowsperframe(20)");
    assert_eq!(play.idle(1).y(), 0);
    for _ in 0..10 {
        play.clear(4);
    }
    assert_eq!(play.status(), "won");
}

#[test]
fn only_the_modes_with_a_system_of_their_own_refuse_another() {
    let pins = |name: &&str| Mode::built_in(name).unwrap().with_rotation("tgm").is_err();
    let pinned: Vec<_> = BUILT_IN_MODES.iter().map(|mode| mode.0).filter(pins).collect();
    let nes = ["nes", "nes-tournament", "nes-transition", "nes-taps", "nes-drought"];
    assert_eq!(pinned, [&nes[..], &["wide", "pivot"]].concat());
    let own = load(r#"(rotation: (name: "own", based_on: "srs"))"#).unwrap();
    assert!(own.with_rotation("tgm").is_err());
}

#[test]
fn every_example_in_the_manual_loads_and_plays() {
    let page = include_str!("../../docs/mode-files.md");
    let examples: Vec<_> =
        page.split("```ron").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() >= 4);
    for example in examples {
        let mode = load(example).unwrap_or_else(|error| panic!("{error}{example}"));
        let mut play = Play::of(&Setup::new(mode, 1));
        assert_eq!(play.idle(1).lock().status(), "playing", "{example}");
    }
}

#[test]
fn modern_play_takes_delays_and_irs() {
    let mut play = play("sprint", "entry_delay: 6, clear_delay: 20, initial_rotation: true");
    assert_eq!(play.clone().clear(1).until_spawn(), 27);
    assert_eq!((play.keys("hard +cw").until_spawn(), play.state().as_str()), (7, "R"));
}

#[test]
fn a_turn_that_is_over_does_not_turn_the_next_piece() {
    assert_eq!(play("sprint", "initial_rotation: true").keys("cw hard").state(), "0");
}

#[test]
fn a_time_limit_and_a_checkpoint_hold_at_a_level_that_a_spawn_reaches() {
    let to_level_1 = |rules| {
        let mut play = play("master", rules);
        play.clear(0).send(Command::Position(Position::default())).idle(1).clear(0);
        (play.status(), play.grade())
    };
    assert_eq!(to_level_1("time_limit: (level: 1, time: 1)").0, "lost");
    let checkpoint = "(level: 1, score: 0, time: 9)";
    let grading = format!(
        r#"grading: Score(grades: [(0, "9")], grand_master: [{checkpoint}, {checkpoint}])"#
    );
    assert_eq!(to_level_1(&grading).1, "GM");
}

#[test]
fn play_that_goes_on_at_999_ends_no_more_sections() {
    let mut play = play("master", "goal: Endless, start_levels: (998, 998)");
    play.clear(1).clear(1).clear(0);
    assert_eq!(play.events.iter().filter(|event| matches!(event.1, Event::Section(_))).count(), 1);
}

#[test]
fn words_in_another_case_and_choices_in_quotes_mean_the_same() {
    let read =
        |text| wallkick::internal::parse_typed::<wallkick::internal::ModeFile>(text).unwrap();
    assert_eq!(
        read(
            r#"(Ranking: "time", sandbox: TRUE, rules: (hold: False, time_limit: none, ghost_below: NONE, drops: "Sonic"))"#
        ),
        read(
            "(ranking: Time, sandbox: true, rules: (hold: false, time_limit: None, ghost_below: None, drops: Sonic))"
        ),
    );
}

#[test]
fn a_nested_rule_takes_its_other_fields_from_the_base() {
    let table = [
        ("versus", "versus: (wins: 7)", "wins: 7, clears: (0, 1, 2, 4), minis: (0, 1)"),
        ("dig", "goal: Dig(rows: 100)", "Dig(rows: 100, at_once: 10)"),
        ("death", "time_limit: (time: 9000)", "(level: 500, time: 9000)"),
        (
            "master2",
            "credit_roll: (length: 60)",
            "(length: 60, empties_well: true, fade_after: 300)",
        ),
        (
            "master2",
            "credit_roll: (fade_after: None)",
            "(length: 3701, empties_well: true, fade_after: None)",
        ),
        ("master2", "grading: Points(master_roll: (slack: 1))", "early_section: 3900, slack: 1,"),
        ("master", "randomizer: History(rolls: 9)", r#"rolls: 9, first: "IJLT""#),
        ("nes", "machine: Console(das: 8)", "Console(das: 8, arr: 6,"),
        ("marathon", "leveling: Rows(every: 5)", "Rows(every: 5, last: 15)"),
        ("marathon", "scoring: Guideline(combo: 1)", "back_to_back_percent: 150, combo: 1,"),
        ("wipe", "spawn: (y: 0)", "spawn: (x: -2, y: 0)"),
        // A rule that is written in full owes nothing to its base.
        (
            "master2",
            "credit_roll: (length: 60, empties_well: true)",
            "empties_well: true, fade_after: None",
        ),
    ];
    for (base, rules, expected) in table {
        let mode = load(&format!("(based_on: {base:?}, rules: ({rules}))")).unwrap();
        let written = Recorder::new(Setup::new(mode, 1)).replay().to_string();
        assert!(written.contains(expected), "{rules}: {written}");
    }
    for rules in ["versus: (wins: 7)", "goal: Dig(rows: 9)"] {
        let error = load(&format!("(based_on: \"sprint\", rules: ({rules}))")).unwrap_err();
        assert!(error.contains("lacks `"), "{error}");
    }
}

#[test]
fn spins_are_a_rule_that_a_match_keeps_without_scoring() {
    let table = [
        ("versus", "scoring: None", Spin::Full),
        ("versus", "spins: None", Spin::None),
        ("sprint", "scoring: None", Spin::None),
        ("sprint", "scoring: None, spins: TCorners", Spin::Full),
    ];
    for (base, rules, spin) in table {
        let mut play = play(base, rules);
        for input in drill("spin2").into_iter() {
            play.send(input);
        }
        assert_eq!(play.idle(1).last_lock().clear.spin, spin, "{base}: {rules}");
    }
}
