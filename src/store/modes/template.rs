//! A mode written out whole, with a comment on every field.

use crate::engine::{Mode, ModeFile, RotationSystem, RuleSet};
use crate::text::Label;
use crate::text::ron::{self, Document, write_line};

const INDENT: &str = "    ";

/// A file that stands alone and plays exactly as `mode` does. `name` is what `based_on` knows it by.
pub fn mode_template(mode: &Mode, name: &str) -> String {
    let info = mode.info();
    let system = mode.rules().system();
    let is_built_in =
        RotationSystem::built_in(system.name()).is_ok_and(|built_in| *built_in == *system);
    let rotation = if is_built_in {
        write_line(&system.name())
    } else {
        ron::write(system.file(), 2).trim_end().replace('\n', "\n    ")
    };

    let mut text = format!(
        "// Save this as modes/NAME.ron in the directory that `wallkick doctor` names, and it is in the menu.\n\
         // With `based_on: \"{name}\"` you can leave out every field that you do not change.\n\
         // Times are in frames, at 60 a second. `[(from, value), ...]` is a value that changes in steps.\n(\n"
    );
    let fields = [
        ("version", "", ModeFile::LATEST_VERSION.to_string()),
        ("title", "For the menu.", write_line(&Label::lossy(&format!("My {}", info.title)))),
        ("description", "", write_line(&info.description)),
        ("ranking", "Score, Time, Grade, Level, Wins or Unranked.", write_line(&info.ranking)),
        (
            "higher_start_is_practice",
            "Whether a game begun above the lowest level is unranked.",
            write_line(&info.higher_start_is_practice),
        ),
        (
            "sandbox",
            "Whether the player may undo, edit the board and switch gravity off.",
            write_line(&info.sandbox),
        ),
        ("panel", "The figures beside the well.", write_line(&info.panel)),
        (
            "level_colours",
            "Colours that replace the theme's, level by level.",
            write_line(&info.level_colours),
        ),
        (
            "bot",
            "What the bot, the hints and the review aim for: Attack, Survival or Tetris.",
            write_line(&info.bot),
        ),
        ("rotation", "A system's name, or one of your own written out in place.", rotation),
        (
            "pin_rotation",
            "Whether the player's rotation setting is ignored.",
            write_line(&mode.pins_rotation()),
        ),
    ];
    for (name, comment, value) in &fields {
        write_field(&mut text, 1, name, comment.lines(), value);
    }
    text += "    rules: (\n";
    for (name, comment, value) in RuleSet::described(mode.rules()) {
        // RON escapes a choice called `None`, but a rule reads it without the escape.
        let value = value.replace("r#None", "None");
        write_field(&mut text, 2, name, comment.iter().map(|line| line.trim()), &value);
    }
    text + "    ),\n)"
}

fn write_field<'a>(
    text: &mut String,
    depth: usize,
    name: &str,
    comment: impl Iterator<Item = &'a str>,
    value: &str,
) {
    let indent = INDENT.repeat(depth);
    text.extend(comment.map(|line| format!("{indent}// {line}\n")));
    *text += &format!("{indent}{name}: {value},\n");
}
