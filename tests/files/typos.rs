//! Each typo in a mode file is reported on the line where it was made, in plain words.

use crate::files::home::Home;
use crate::files::{quietly, reported};

const MODE: &str = r##"(
    based_on: "marathon",
    title: "Fast",
    description: "Mind the width: 3 is too few, and das: 0 too quick.",
    ranking: Time,
    panel: [Score, Level],
    level_colours: [{Red: "#ff0000"}],
    rotation: (
        name: "mine",
        based_on: "srs",
        spawn: (x: -2, y: 1),
        pieces: {
            O: (colour: Red, shapes: [".XX/.XX"]),
            T: (colour: Blue, shapes: [".X./XXX"]),
        },
    ),
    rules: (
        width: 10,
        board: ["XX..XXXXXX", "XXX.XXXXXX"],
        goal: Rows(40),
        hold: true,
        spawn: (x: -1, y: 2),
        start_levels: (1, 15),
        leveling: Rows(every: 10, last: 15),
        gravity: FramesPerRow([
            (1, 30),
            (2, 27),
        ]),
        lock_delay: 25,
    ),
)
"##;

/// The text that is replaced where it first stands, what replaces it, and the line and cause reported.
#[rustfmt::skip]
const TYPOS: &[(&str, &str, usize, &str)] = &[
    (r#""Fast","#, r#""Fast""#, 3, r#"a comma is missing after `"Fast"`"#),
    ("Time,", "Time", 5, "a comma is missing after `Time`"),
    ("Level],", "Level]", 6, "a comma is missing after `[Score, Level]`"),
    ("width: 10,", "width: 10", 18, "a comma is missing after `10`"),
    ("Rows(40),", "Rows(40)", 20, "a comma is missing after `Rows(40)`"),
    ("(1, 30),", "(1, 30)", 26, "a comma is missing after `(1, 30)`"),
    ("        ]),", "        ])", 28, "a comma is missing after `])`"),
    ("        },\n    ),", "        },\n    )", 16, "a comma is missing after `)`"),
    ("Score, Level", "Score Level", 6, "a comma is missing after `Score`"),
    ("(1, 15)", "(1 15)", 23, "a comma is missing after `1`"),
    ("every: 10,", "every: 10", 24, "a comma is missing after `10`"),
    ("true,", "true,,", 21, "there is one comma too many"),
    ("true,", "true;", 21, "write `,` instead of `;`"),
    ("25,", "25.", 29, "`lock_delay` needs a whole number from 0 up"),
    (r#""Fast""#, r#""Fast"#, 3, r#"a quote is missing or stray"#),
    (r#""Fast""#, r#"Fast""#, 3, r#"a quote is missing or stray"#),
    (r#""Fast""#, "Fast", 3, "`title` needs text in double quotes, not `Fast`"),
    (r#""Fast""#, "Very fast", 3, "`title` needs text in double quotes, not `Very`"),
    (r#""Fast""#, "'Fast'", 3, "text goes in double quotes, not in single ones"),
    (r#""Fast""#, "“Fast”", 3, "U+201C (“)"),
    (r#""Fast""#, r#""The "fast" one""#, 3, r#"a quote is missing or stray; within text, write \""#),
    (r#""Fast""#, r#""Up\down""#, 3, r"`title` has a stray backslash; write \\ for one"),
    (r#""XX..XXXXXX""#, r#""XX..XXXXXX"#, 19, r#"a quote is missing or stray"#),
    (r#""XXX.XXXXXX""#, r#""XXX.XXXXXX"#, 19, r#"a quote is missing or stray"#),
    (r##""#ff0000""##, "#ff0000", 7, "a colour goes in double quotes"),
    (r##""#ff0000""##, r#""red""#, 7, r##"a colour is written "#rrggbb""##),
    ("Level]", "Level", 6, "a `[` on this line lacks its closing `]`"),
    ("Level]", "Level)", 6, "`)` cannot close `[`"),
    ("[Score", "Score", 6, "`]` cannot close `(`"),
    ("[Score, Level]", "(Score, Level)", 6, "`panel` needs a list in square brackets, not `(`"),
    ("[Score, Level]", "Score", 6, "`panel` needs a list in square brackets, not `Score`"),
    ("Rows(40)", "Rows(40", 20, "a `(` on this line lacks its closing `)`"),
    ("Rows(40)", "Rows(40))", 20, "there is one `)` too many, or an opening bracket too few"),
    ("Rows(40)", "Rows 40", 20, "`goal` needs its values in parentheses"),
    ("Rows(40)", "Rows[40]", 20, "`goal` needs its values in parentheses"),
    ("(1, 15)", "(1, 15", 23, "a `(` on this line lacks its closing `)`"),
    ("y: 2)", "y: 2", 22, "a `(` on this line lacks its closing `)`"),
    ("last: 15)", "last: 15", 24, "a `(` on this line lacks its closing `)`"),
    ("(2, 27)", "(2, 27", 27, "a `(` on this line lacks its closing `)`"),
    ("        ]),", "        ],", 25, "a `(` on this line lacks its closing `)`"),
    ("        ]),", "        ),", 25, "a `[` on this line lacks its closing `]`"),
    ("        },\n", "", 12, "a `{` on this line lacks its closing `}`"),
    ("        },\n    ),", "        },", 8, "a `(` on this line lacks its closing `)`"),
    ("25,\n    ),", "25,", 17, "a `(` on this line lacks its closing `)`"),
    ("    ),\n)", "    ),", 1, "a `(` on this line lacks its closing `)`"),
    ("    ),\n)", "    ),\n))", 31, "`)` stands after the file's closing bracket"),
    ("rules: (", "rules:", 17, "`rules` has no value, or a `(` is missing after it"),
    ("rules: (", "rules: {", 17, "a `{` on this line lacks its closing `}`"),
    ("(\n    based", "\n    based", 2, "the file must begin with `(` and end with `)`"),
    (r#"0000"}"#, r#"0000""#, 7, "`]` cannot close `{`"),
    ("width: 10", "width 10", 18, "a colon and a value must follow `width`"),
    ("width: 10", "width = 10", 18, "write `:` instead of `=`"),
    ("width: 10", "width:", 18, "`width` has no value"),
    ("width: 10,", "width:", 18, "`width` has no value, or a `(` is missing after it"),
    ("width: 10", "width:: 10", 18, "`width` needs a whole number, not `:`"),
    ("rules: (", "rules (", 17, "a colon and a value must follow `rules`"),
    (r#"based_on: "marathon""#, r#"based_on "marathon""#, 2, "a colon and a value must follow `based_on`"),
    ("hold: true", "hold", 21, "a colon and a value must follow `hold`"),
    ("lock_delay", "lock-delay", 29, "unknown field `lock-delay`; did you mean `lock_delay`?"),
    ("lock_delay", "lock delay", 29, "unknown field `lock`; choose from"),
    ("lock_delay", "lockDelay", 29, "unknown field `lockDelay`; did you mean `lock_delay`?"),
    ("gravity", "gravty", 25, "unknown field `gravty`; did you mean `gravity`?"),
    ("title", "titel", 3, "unknown field `titel`; did you mean `title`?"),
    ("hold: true", "colour: Red", 21, "unknown field `colour`"),
    ("ranking: Time", "width: 8", 5, "unknown field `width`"),
    ("hold: true", "width: 8", 21, "`width` is given twice"),
    (r#"name: "mine""#, r#"nam: "mine""#, 9, "unknown field `nam`; did you mean `name`?"),
    ("(x: -1, y: 2)", "(x: -1)", 22, "`spawn` lacks `y`"),
    ("(x: -1, y: 2)", "(-1, 2)", 22, "`-1` needs a name and a colon before it"),
    ("Time,", "Tiem,", 5, "unknown choice `Tiem`; did you mean `Time`?"),
    ("Time,", "3,", 5, "unknown choice `3`"),
    ("Score, Level", r#""Scor", Level"#, 6, "unknown choice `Scor`; did you mean `Score`?"),
    ("Rows(40)", "Rows", 20, "`goal` needs its values in parentheses"),
    ("Rows(40)", "40", 20, "unknown choice `40`"),
    ("Rows(40)", "Lines(40)", 20, "unknown choice `Lines`"),
    ("Rows(40)", "Rows(40, 2)", 20, "there are too many values after `40`"),
    ("Rows(40)", "Endless(40)", 20, "a comma is missing after `Endless`, or `(` does not belong there"),
    ("Rows(40)", "Time(2:00)", 20, "a comma is missing after `2`, or `:` does not belong there"),
    ("Rows(every: 10, last: 15)", "Rows(10, 15)", 24, "`10` needs a name and a colon before it"),
    ("Blue", "Pink", 14, "unknown choice `Pink`"),
    ("true", "yes", 21, "`hold` needs true or false, not `yes`"),
    ("true", r#""true""#, 21, r#"`hold` needs true or false, not `"true"`"#),
    ("width: 10", "width: ten", 18, "`width` needs a whole number, not `ten`"),
    ("width: 10", r#"width: "10""#, 18, r#"`width` needs a whole number, not `"10"`"#),
    ("width: 10", "width: 1O", 18, "`width` needs a whole number, not `1O`"),
    ("25", "0.5", 29, "`lock_delay` needs a whole number from 0 up"),
    ("25", "-25", 29, "`lock_delay` needs a whole number from 0 up"),
    ("25", "25 frames", 29, "a comma is missing after `25`, or `frames` does not belong there"),
    ("25", "1/2", 29, "`/` does not belong here"),
    ("Rows(40)", "Rows(-40)", 20, "`goal` has a number that is negative or too large"),
    ("(1, 15)", "15", 23, "`start_levels` needs its values in parentheses"),
    ("(1, 15)", "(1, 5, 15)", 23, "there are too many values after `5`"),
    ("(1, 15)", "(1)", 23, "`start_levels` needs a tuple of size 2"),
    ("[Score, Level]", "Score, Level", 6, "`panel` needs a list in square brackets, not `Score`"),
    ("hold: true", "hold: true, 7", 21, "`7` needs a name and a colon before it"),
    ("hold: true", r#""hold": true"#, 21, r#"unknown field `"hold"`"#),
    ("x: -1, y: 2", "x: -1,\n y: 20", 23, "`spawn` must be from -8 to 8, not 20"),
    ("width: 10", "width: 3", 18, "`width` must be from 4 to 16, not 3"),
    ("y: 2", "y: 20", 22, "`spawn` must be from -8 to 8, not 20"),
    ("(2, 27)", "(2, 0)", 27, "`gravity` must be from 1 to 3600, not 0"),
    ("(2, 27)", "(1, 27)", 27, "each step must begin later than the one before"),
    ("every: 10", "every: 0", 24, "`every` must be from 1 to 10000, not 0"),
    ("(1, 15)", "(15, 1)", 23, "`start_levels` must be from 15 to 999, not 1"),
    (r#""marathon""#, r#""marathn""#, 2, r#"`based_on` names "marathn""#),
    (r#""srs""#, r#""ars""#, 10, r#"`rotation` "ars" is unknown"#),
    (r#"[".X./XXX"]"#, "[]", 14, "`shapes` of T must number 1, 2 or 4"),
    (r#""XXX.XXXXXX""#, r#""XXX?XXXXXX""#, 19, "'?' is not a cell; use . for empty, and X or a piece letter for filled"),
    ("true,", "true, # mine", 21, "a comment begins with //"),
    ("        hold", "        /* hold", 21, "this comment lacks its closing `*/`"),
    ("        hold", "        / hold", 21, "a comment begins with //"),
    ("hold: true", "hold:\u{a0}true", 21, "U+00A0 (\u{a0})"),
];

#[test]
fn each_typo_is_found_and_explained() {
    let home = Home::new();
    quietly(|problems| home.write("modes/m.ron", MODE).store().catalog(problems));
    let mut wrong_answers = Vec::new();
    for (right, wrong, line, cause) in TYPOS {
        for newline in ["\n", "\r\n"] {
            home.write("modes/m.ron", MODE.replacen(right, wrong, 1).replace('\n', newline));
            let expected = format!("m.ron: line {line}: {cause}");
            let (_, said) = reported(|problems| home.store().catalog(problems));
            if !matches!(&said[..], [one] if one.contains(&expected)) {
                wrong_answers.push(format!("{wrong:?}: wanted {expected}, got {said:?}"));
            }
        }
    }
    assert!(wrong_answers.is_empty(), "{}", wrong_answers.join("\n"));
}

#[test]
fn a_printed_mode_has_no_escaped_names() {
    let template = Home::new().run(&["modes", "zen"]).1;
    assert!(template.contains("grading: None,") && !template.contains("r#"), "{template}");
}
