//! Saved positions, and progress in the lessons and the drill.

use wallkick::internal::practice::{Drill, DrillRecord, lessons};
use wallkick::internal::store::{FileName, Progress};
use wallkick::internal::{Position, parse_typed};

use crate::files::home::Home;
use crate::files::{assert_mentions, complaining, quietly};

#[test]
fn a_position_is_never_saved_over_another() {
    let home = Home::new();
    let name = FileName::plain("../My TSD!").unwrap();
    let positions =
        [r#"(board: ["X...XXXXXX", "XX.XXXXXXL"], queue: "TI", hold: O)"#, "(queue: \"S\")", "()"];
    let saved = positions.map(|text| {
        let position: Position = parse_typed(text).unwrap();
        (home.store().save_position(&name, position.clone()).unwrap(), position)
    });
    assert_eq!(home.names("positions"), ["my-tsd-2.ron", "my-tsd-3.ron", "my-tsd.ron"]);
    assert_eq!(quietly(|problems| home.store().positions(problems)), saved);

    home.write("positions/bad.ron", "(position: (\nboard: [\"X?\"]))");
    let words = ["bad.ron", "line 2", "not a cell"];
    assert_eq!(complaining(&words, |problems| home.store().positions(problems)), saved);
}

#[test]
fn progress_adds_up_on_disk() {
    let home = Home::new();
    let target = Drill::new(DrillRecord::default(), &[], 1).target().into();
    let changes: [&dyn Fn(&mut Progress); 3] = [
        &|progress| progress.solve(&lessons()[0]),
        &|progress| progress.drill.add(target, true),
        &|progress| progress.solve(&lessons()[2]),
    ];
    let mut expected = Progress::default();
    for change in changes {
        home.store().change_progress(change).unwrap();
        change(&mut expected);
    }
    assert_eq!(home.store().progress().unwrap(), expected);
    assert_eq!([0, 1, 2].map(|index| expected.has_solved(&lessons()[index])), [true, false, true]);
}

#[test]
fn broken_or_newer_progress_is_never_written_over() {
    for (text, word) in [("(lessons: [\n3])", "line 2"), ("(version: 3)", "upgrade")] {
        let home = Home::new();
        let store = home.write("progress.ron", text).store();
        let error = store.change_progress(|progress| progress.solve(&lessons()[0])).unwrap_err();
        assert_mentions(error, &["progress.ron", word]);
        assert_eq!(home.read("progress.ron"), text);
    }
}
