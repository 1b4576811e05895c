//! Short lessons that teach a technique by having the player do it. They are data, in
//! `config/lessons/`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::attempt::{Attempt, Goal, Step};
use crate::bot::Field;
use crate::controls::{Control, Controls};
use crate::engine::{
    Event, Frames, Invalid, Mode, ModeFile, Position, Queue, RotationChoice, RulePatch, Setup,
    Stack,
};
use crate::replay::{FrameInputs, Recorder, Replay};
use crate::text::{Label, embed, ron};

/// Each lesson's name and file, in the order of teaching.
const FILES: &[(&str, &str)] = &embed! { "lessons":
    "move-turn-drop", "clear-a-row", "hold", "stack-flat", "tetris", "mend-a-hole",
    "tuck", "t-spin-single", "t-spin-double", "wall-kick", "t-spin-triple",
    "s-spin", "z-spin", "z-spin-triple", "l-spin", "i-spin", "perfect-clear",
    "tgm-wall-kick", "tgm-centre-column", "tgm-irs", "tgm-climb", "tgm3-floor-kick"
};

/// How long a solution goes on after its last key, so that the clear can be seen.
const CLOSING_PAUSE: Frames = Frames::SECOND;

/// The mode of a trainer: that of the modern lessons, with hold.
pub fn training_mode(title: &str) -> Mode {
    let rules = RulePatch { hold: Some(true), ..RulePatch::default() };
    let changes = ModeFile { title: Some(Label::lossy(title)), rules, ..ModeFile::default() };
    let base = Family::Modern.mode().expect("the lessons' modes are valid");
    changes.resolve(Label::lossy("training"), Some(&base)).expect("hold suits any mode")
}

/// The lessons for someone who has never played. They are the first of [`lessons`].
pub fn first_course() -> &'static [Lesson] {
    &lessons()[..lessons().partition_point(Lesson::is_guided)]
}

/// Every lesson, in the order of teaching.
pub fn lessons() -> &'static [Lesson] {
    static LESSONS: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
        let lesson = |&(name, text)| {
            let file = ron::parse(text).expect("built-in lessons parse");
            Lesson::new(name, file).expect("built-in lessons are valid")
        };
        FILES.iter().map(lesson).collect()
    });
    &LESSONS
}

/// A lesson as it is written in `config/lessons/`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct LessonFile {
    title: Label,
    text: String,
    goal_text: Label,
    /// Without steps, the board is built so that only the lesson's technique can meet it.
    #[serde(default)]
    goal: Option<Goal>,
    mode: Family,
    /// These two fields override the mode of the lesson's family.
    #[serde(default)]
    rotation: Option<RotationChoice>,
    #[serde(default)]
    rules: RulePatch,
    /// All the pieces that the player gets.
    queue: Queue,
    board: Stack,
    /// In a guided lesson, what to say for each piece that the solution drops.
    #[serde(default)]
    steps: Vec<String>,
    /// Taps, each after a wait.
    solution: Vec<(Frames, Control)>,
}

impl ron::Document for LessonFile {}

/// The rules that a lesson is played under: one of the modes in `config/lessons/modes/`.
#[derive(Clone, Copy, Debug, Deserialize)]
enum Family {
    Modern,
    Arcade,
}

impl Family {
    fn mode(self) -> Result<Mode, Invalid> {
        let [modern, arcade] = embed!("lessons/modes": "modern", "arcade");
        let (name, text) = match self {
            Self::Modern => modern,
            Self::Arcade => arcade,
        };
        let file: ModeFile = ron::parse(text).expect("the lessons' modes parse");
        let base = file.based_on.as_deref().map(Mode::built_in).transpose()?;
        file.resolve(Label::lossy(name), base.as_ref())
    }
}

/// A board, a few pieces and a goal, with the text that explains them and a solution to watch.
#[derive(Debug)]
pub struct Lesson {
    name: &'static str,
    file: LessonFile,
    setup: Setup,
    steps: Vec<Step>,
}

impl Lesson {
    fn new(name: &'static str, file: LessonFile) -> Result<Self, Invalid> {
        // The pieces after the lesson's own would only distract.
        let previews = Some(file.queue.len().saturating_sub(1) as u8);
        let changes = ModeFile {
            title: Some(file.title.clone()),
            description: Some(file.goal_text.clone()),
            rotation: file.rotation.clone(),
            rules: RulePatch { previews, ..file.rules.clone() },
            ..ModeFile::default()
        };
        let mode = changes.resolve(Label::lossy("lesson"), Some(&file.mode.mode()?))?;
        let board = Some(file.board.clone());
        let position = Position { board, queue: file.queue.clone(), ..Position::default() };
        let setup = Setup::new(mode, 0).with_position(position)?;
        let mut lesson = Self { name, file, setup, steps: Vec::new() };
        if !lesson.file.steps.is_empty() {
            lesson.steps = lesson.steps_of_solution();
        }
        Ok(lesson)
    }

    /// Plays the solution, to find where each step starts and where its piece goes.
    fn steps_of_solution(&self) -> Vec<Step> {
        let mut playback = self.solution().playback();
        let mut steps = Vec::new();
        for text in &self.file.steps {
            let start = playback.game().position();
            let field = Field::from(playback.game().board());
            let mut place = None;
            while place.is_none() {
                let has_more = playback.step(|event| {
                    if let Event::Lock(lock) = event {
                        place = Some(lock.piece);
                    }
                });
                assert!(has_more, "the solution of {} drops a piece for each step", self.name);
            }
            steps.extend(place.map(|place| Step { text: text.clone(), place, start, field }));
        }
        steps
    }

    /// Whether it leads the player piece by piece, and takes mistakes back.
    pub fn is_guided(&self) -> bool {
        !self.steps.is_empty()
    }

    /// The name of its file, which stays the same from release to release.
    pub fn name(&self) -> &str {
        self.name
    }

    pub fn title(&self) -> &str {
        &self.file.title
    }

    pub fn text(&self) -> &str {
        &self.file.text
    }

    pub fn goal_text(&self) -> &str {
        &self.file.goal_text
    }

    pub fn setup(&self) -> Setup {
        self.setup.clone()
    }

    /// The lesson solved with taps alone, as in a terminal that reports no key releases.
    pub fn solution(&self) -> Replay {
        let mut recorder = Recorder::new(self.setup());
        let mut controls = Controls::default();
        let mut play = |controls: &mut Controls, frames: Frames| {
            for _ in 0..frames.0 {
                let mut inputs = FrameInputs::default();
                controls.frame(recorder.game(), &mut inputs);
                recorder.step_players(&[inputs], |_, _| {});
            }
        };
        for &(wait, control) in &self.file.solution {
            play(&mut controls, wait);
            controls.tap(control);
        }
        play(&mut controls, CLOSING_PAUSE);
        recorder.replay()
    }

    pub fn attempt(&'static self) -> Attempt {
        Attempt::new(self.file.goal, &self.steps, self.file.queue.len())
    }
}
