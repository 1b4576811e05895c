use std::collections::HashSet;

use wallkick::internal::practice::{Attempt, Lesson, Slip, first_course, lessons};
use wallkick::{Button, Event, Game, Input, Piece, Replay};

use crate::coach::taps;

/// The lessons after the first course.
fn techniques() -> &'static [Lesson] {
    &lessons()[first_course().len()..]
}

#[test]
fn the_first_course_comes_first_and_only_it_is_guided() {
    let names: Vec<_> = first_course().iter().map(Lesson::name).collect();
    assert_eq!(
        names,
        ["move-turn-drop", "clear-a-row", "hold", "stack-flat", "tetris", "mend-a-hole"]
    );
    assert!(!techniques().iter().any(Lesson::is_guided));
}

#[test]
fn a_slip_in_the_first_course_is_named_and_fails_nothing() {
    use Button::{Cw, Hard, Left, Right};
    let cases: [(usize, &[Button], Slip); 6] = [
        (0, &[Hard], Slip::TooFarRight),
        (1, &[Left, Left, Left, Hard], Slip::TooFarLeft),
        (1, &[Cw, Hard], Slip::WrongWayRound),
        (1, &[Left, Left, Hard, Right, Hard, Hard], Slip::TooFewRows),
        (2, &[Hard], Slip::NotHeld),
        (
            3,
            &[Cw, Cw, Left, Hard, Right, Right, Hard, Left, Left, Left, Hard, Hard],
            Slip::LeftHole,
        ),
    ];
    for (index, buttons, slip) in cases {
        let mut run = Run::new(&first_course()[index]);
        for &button in buttons {
            run.tap(button);
        }
        assert_eq!((run.attempt.slip(), run.attempt.verdict()), (Some(slip), None));
        assert!(run.attempt.marked_place().is_some(), "{slip:?}");
        assert!(run.attempt.take_back().is_some(), "{slip:?}");
        assert_eq!(run.attempt.take_back(), None);
    }
}

#[test]
fn a_piece_without_marks_may_meet_the_goal_in_any_way() {
    use Button::{Cw, Hard, Left, Right};
    let mut run = Run::new(&first_course()[5]);
    for button in [Right, Right, Right, Right, Hard, Right, Right, Hard] {
        run.tap(button);
    }
    assert_eq!(run.attempt.marked_place(), None);
    // The solution has the T pointing down.
    for button in [Cw, Left, Left, Hard] {
        run.tap(button);
    }
    assert_eq!(run.attempt.verdict(), Some(true));
}

#[test]
fn every_solution_meets_its_goal_and_survives_a_file() {
    for lesson in lessons() {
        let replay: Replay = lesson.solution().to_string().parse().unwrap();
        replay.verify().unwrap();
        let mut playback = replay.playback();
        let mut attempt = lesson.attempt();
        while playback.step(|event| attempt.observe(&event)) {}
        assert_eq!(attempt.verdict(), Some(true), "{}", lesson.name());
    }
}

#[test]
fn every_file_is_a_lesson_with_a_short_text() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/config/lessons")).unwrap();
    let names = folder.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let files: HashSet<_> = names.filter(|name| name.ends_with(".ron")).collect();
    assert_eq!(files, lessons().iter().map(|lesson| format!("{}.ron", lesson.name())).collect());
    assert!(files.len() >= 12);
    for lesson in lessons() {
        assert!(lesson.text().len() <= 220, "{}", lesson.name());
        assert!(lesson.title().len().max(lesson.goal_text().len()) <= 36, "{}", lesson.name());
    }
}

#[test]
fn a_newcomer_may_think_for_half_a_minute() {
    for lesson in lessons() {
        let mut run = Run::new(lesson);
        let piece = run.game.piece();
        for _ in 0..30 * 60 {
            run.step(&[]);
        }
        assert_eq!((run.game.piece(), run.attempt.verdict()), (piece, None), "{}", lesson.name());
    }
}

#[test]
fn a_failed_attempt_stays_failed() {
    let lesson = lessons().iter().find(|lesson| lesson.name() == "s-spin").unwrap();
    let mut run = Run::new(lesson);
    run.lock();
    assert_eq!(run.attempt.verdict(), Some(false));
    let mut solution = lesson.solution().playback();
    while solution.step(|event| run.attempt.observe(&event)) {}
    assert_eq!(run.attempt.verdict(), Some(false));
}

#[test]
fn turning_then_shifting_then_dropping_fails_every_technique() {
    fn is_solved(start: &Run) -> bool {
        if let Some(verdict) = start.attempt.verdict() {
            return verdict;
        }
        let turns = [&[][..], &[Button::Cw], &[Button::Cw, Button::Cw], &[Button::Ccw]];
        let mut tried = HashSet::new();
        turns.into_iter().flat_map(|turn| (-5..=5_i8).map(move |x| (turn, x))).any(|(turn, x)| {
            let shift = if x < 0 { Button::Left } else { Button::Right };
            let mut run = Run { has_kicked: false, ..start.clone() };
            for &button in turn.iter() {
                run.tap(button);
            }
            for _ in 0..x.abs() {
                run.tap(shift);
            }
            !run.has_kicked && tried.insert(run.game.piece()) && is_solved(run.lock())
        })
    }
    for lesson in techniques() {
        assert!(!is_solved(&Run::new(lesson)), "{}", lesson.name());
    }
}

/// Tries every sequence of moves, so it also shows that the search can find a solution.
#[test]
fn only_the_lessons_that_are_not_about_kicks_can_be_solved_without_one() {
    fn is_solved(start: Run) -> bool {
        if let Some(verdict) = start.attempt.verdict() {
            return verdict;
        }
        let mut seen: HashSet<(Option<Piece>, bool)> = HashSet::new();
        let mut open = vec![start];
        let mut boards = Vec::new();
        while let Some(run) = open.pop() {
            let mut locked = run.clone();
            if locked.lock().attempt.verdict() == Some(true) {
                return true;
            }
            let cells = |run: &Run| {
                let at = |cell: i16| ((cell % 10) as i8, (cell / 10) as i8).into();
                (0..120).map(|cell| run.game.board().block(at(cell)).is_some()).collect::<Vec<_>>()
            };
            if !boards.contains(&cells(&locked)) {
                boards.push(cells(&locked));
                // Only a low stack can still be cleared by the few pieces that are left.
                if locked.game.board().stack_height() <= 4 && is_solved(locked) {
                    return true;
                }
            }
            for button in [Button::Left, Button::Right, Button::Cw, Button::Ccw, Button::Half] {
                let mut next = run.clone();
                next.tap(button);
                let is_turn = !matches!(button, Button::Left | Button::Right);
                if !next.has_kicked && seen.insert((next.game.piece(), is_turn)) {
                    open.push(next);
                }
            }
            open.extend(run.lowered().filter(|next| seen.insert((next.game.piece(), false))));
        }
        false
    }
    let solved = techniques().iter().filter(|lesson| is_solved(Run::new(lesson)));
    let names: Vec<_> = solved.map(Lesson::name).collect();
    assert_eq!(names, ["tuck", "t-spin-single", "t-spin-double", "tgm-centre-column"]);
}

/// An attempt that is played one move at a time, never holding a turn between pieces.
#[derive(Clone)]
struct Run {
    game: Game,
    attempt: Attempt,
    has_kicked: bool,
    is_arcade: bool,
}

impl Run {
    fn new(lesson: &'static Lesson) -> Self {
        let setup = lesson.setup();
        let is_arcade = setup.mode().rotation().starts_with("tgm");
        let mut run = Self {
            game: Game::new(&setup),
            attempt: lesson.attempt(),
            has_kicked: false,
            is_arcade,
        };
        run.step(&[]);
        run
    }

    fn step(&mut self, inputs: &[Input]) {
        self.game.step(inputs, |event| {
            self.has_kicked |= matches!(event, Event::Turn { kicked: true, .. });
            self.attempt.observe(&event);
        });
    }

    fn tap(&mut self, button: Button) {
        self.step(&taps(&[button]));
        self.step(&[]);
    }

    /// Locks the piece, and waits for the next.
    fn lock(&mut self) -> &Self {
        self.tap(if self.is_arcade { Button::Soft } else { Button::Hard });
        while self.game.piece().is_none() && !self.game.is_over() {
            self.step(&[]);
        }
        self
    }

    /// The piece a row lower, if it is in the air.
    fn lowered(mut self) -> Option<Self> {
        let before = self.game.piece();
        let frames = if self.is_arcade { 0 } else { 4 };
        let has_fallen = (0..frames).any(|_| {
            self.step(&[Input::Press(Button::Soft)]);
            self.game.piece() != before
        });
        self.step(&[Input::Release(Button::Soft)]);
        has_fallen.then_some(self)
    }
}
