//! One lesson, tried until it is solved.

use crossterm::event::KeyCode::{self, Enter, Esc};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use crate::controls::Control;
use crate::engine::{Frames, MAX_PREVIEWS};
use crate::live::{LiveGame, MAX_EFFECT_LENGTH, Policy};
use crate::practice::{Attempt, Lesson, Slip, first_course, lessons};
use crate::store::Action;
use crate::ui::context::Context;
use crate::ui::input::{Hint, KeyMap, UserInput};
use crate::ui::nav::destination::{Destination, HelpTopic, NewGame};
use crate::ui::nav::request::{Answer, Request, StoreRequest};
use crate::ui::nav::screen::{Needs, Screen};
use crate::ui::play::{self, PlayView};
use crate::ui::seating;
use crate::ui::widgets::Prose;
use crate::ui::widgets::hints::{HintColumn, key_name};
use crate::ui::widgets::stage::{Extras, Stage};

const WELL_DONE: &str = "Well done. Press enter for the next lesson.";
const FAREWELL: &str = "You know enough to play. In Marathon the pieces fall by themselves, and \
    faster every ten rows. Press enter to start it.";

/// How a guided lesson's text names the keys of a control.
const PLACEHOLDERS: [(&str, Control); 6] = [
    ("{left}", Control::Left),
    ("{right}", Control::Right),
    ("{cw}", Control::Cw),
    ("{ccw}", Control::Ccw),
    ("{hard}", Control::Hard),
    ("{hold}", Control::Hold),
];

/// A lesson's well, with its text beside it.
pub struct LessonScreen {
    index: usize,
    /// It is paused until the first key, so that there is time to read.
    live: LiveGame,
    attempt: Attempt,
    /// When the game is to stand still, once the attempt is decided.
    stops_at: Option<Frames>,
}

/// What a key asks of a lesson.
#[derive(Clone, Copy)]
enum Command {
    Start,
    Pause,
    Retry,
    GoOn,
    Solution,
    Help,
    Back,
}

impl LessonScreen {
    pub fn new(index: usize, context: &Context) -> Self {
        let lesson = &lessons()[index];
        let live = seating::solo(lesson.setup(), Policy::TAUGHT, &context.settings);
        Self { index, live, attempt: lesson.attempt(), stops_at: None }
    }

    fn lesson(&self) -> &'static Lesson {
        &lessons()[self.index]
    }

    fn keys(&self, context: &Context) -> KeyMap<Command> {
        let bindings = &context.settings.keys;
        // A guided lesson has no clock to stop or to start.
        let can_pause = !self.lesson().is_guided();
        let keys = match self.attempt.verdict() {
            Some(true) if self.ends_first_course() => {
                KeyMap::new().key(Enter, "play Marathon", Command::GoOn)
            }
            Some(true) => KeyMap::new().key(Enter, "go on", Command::GoOn),
            Some(false) => KeyMap::new().key(Enter, "retry", Command::Retry),
            None => KeyMap::new()
                .key(Enter, "start", Command::Start)
                .only_if(can_pause && self.live.is_paused()),
        };
        let keys = keys.action(bindings, Action::Retry, "retry", Command::Retry);
        let keys = if self.attempt.verdict() == Some(false) { keys.in_help_only() } else { keys };
        keys.action(bindings, Action::Undo, "retry", Command::Retry)
            .in_help_only()
            .action(bindings, Action::Hint, "watch the solution", Command::Solution)
            .action(bindings, Action::Pause, "pause", Command::Pause)
            .in_help_only()
            .only_if(can_pause)
            .action(bindings, Action::Quit, "back", Command::Back)
            .in_help_only()
            .action(bindings, Action::Help, "help", Command::Help)
            .key(Esc, "back", Command::Back)
    }

    fn go_on(&mut self, context: &Context) -> Request {
        if self.ends_first_course()
            && let Ok(marathon) = context.catalog.find("marathon")
        {
            return Request::replace(Destination::Play(NewGame::of(marathon.clone())));
        }
        if self.index + 1 == lessons().len() {
            return Request::Close(Answer::Lesson(self.index));
        }
        *self = Self::new(self.index + 1, context);
        Request::Nothing
    }

    fn ends_first_course(&self) -> bool {
        self.index + 1 == first_course().len()
    }

    /// The first course is numbered apart from the lessons that follow it.
    fn title(&self) -> String {
        let course = first_course().len();
        match self.index.checked_sub(course) {
            None => format!("Lesson {}/{course}", self.index + 1),
            Some(index) => format!("Lesson {}", index + 1),
        }
    }

    /// Without a sidebar, the words cover the well, so a guided lesson says only what to do now.
    fn words(&self, has_sidebar: bool, context: &Context) -> Prose<'static> {
        let look = &context.look;
        let lesson = self.lesson();
        let mut words = Prose::new();
        if has_sidebar || !lesson.is_guided() {
            words = words.paragraph(lesson.title(), look.accent);
            words = words.paragraph(lesson.text(), look.text).gap();
        }
        if !lesson.is_guided() {
            return words.paragraph(lesson.goal_text(), look.strong);
        }
        let Some(step) = self.attempt.step() else {
            let next = if self.ends_first_course() { FAREWELL } else { WELL_DONE };
            return words.paragraph(next, look.good);
        };
        words = words.paragraph(with_keys(&step.text, context), look.strong);
        match self.attempt.slip() {
            Some(slip) => {
                let advice = format!("{} Try it again.", with_keys(explanation(slip), context));
                words.gap().paragraph(advice, look.bad)
            }
            None => words,
        }
    }

    /// The keys of the piece one by one, for a player who is told which way to turn.
    fn piece_hints(&self, context: &Context) -> Vec<Hint> {
        use Control::{Ccw, Cw, Floor, Hard, Hold, Left, Right, Soft, WallLeft, WallRight};
        let groups: [&[Control]; 8] = [
            &[Left, Right],
            &[WallLeft, WallRight],
            &[Cw],
            &[Ccw],
            &[Soft],
            &[Floor],
            &[Hard],
            &[Hold],
        ];
        let is_guided = self.lesson().is_guided();
        let mut hints = Vec::new();
        for controls in groups {
            let Some(word) = play::hints::word_for(controls[0], self.live.mode().rules()) else {
                continue;
            };
            let first_key = |&control| keys_of(control, context).first().copied();
            let first_keys: Vec<_> = controls.iter().filter_map(first_key).collect();
            hints.push(match controls {
                [WallLeft, ..] | [Floor] if is_guided => continue,
                [Soft] if is_guided => Hint::new(first_keys, "lower"),
                [Cw] => Hint::new(keys_of(Cw, context), "clockwise"),
                [Ccw] => Hint::new(keys_of(Ccw, context), "anticlock."),
                _ => Hint::new(first_keys, word),
            });
        }
        hints.retain(|hint| !hint.keys.is_empty());
        hints
    }
}

fn keys_of(control: Control, context: &Context) -> Vec<KeyCode> {
    play::hints::sendable_keys(&context.settings.keys, Action::Play(control), context.has_releases)
}

/// `text` with the player's own keys in place of `{left}` and its like.
fn with_keys(text: &str, context: &Context) -> String {
    let mut text = text.to_owned();
    for (placeholder, control) in PLACEHOLDERS {
        let keys = keys_of(control, context);
        let names: Vec<_> = keys.iter().take(2).map(|&key| key_name(key, &context.look)).collect();
        let names = if names.is_empty() { "(no key is set)".into() } else { names.join(" or ") };
        text = text.replace(placeholder, &names);
    }
    text
}

fn explanation(slip: Slip) -> &'static str {
    match slip {
        Slip::NotHeld => "The marks are for another piece: press {hold} first.",
        Slip::WrongWayRound => "That was the wrong way round: {cw} turns it.",
        Slip::TooFarLeft => "That was too far left.",
        Slip::TooFarRight => "That was too far right.",
        Slip::WrongRow => "That was not on the marks.",
        Slip::LeftHole => "That left a hole. The marks show a way.",
        Slip::TooFewRows => "That left a gap in the row. The marks show a way.",
    }
}

impl Screen for LessonScreen {
    fn hints(&self, context: &Context) -> Vec<Hint> {
        self.keys(context).hints()
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let Some(command) = self.keys(context).command(input) else { return Request::Nothing };
        match command {
            Command::Start => self.live.run(context.now),
            Command::Pause => {
                self.live.pause();
                self.live.settle_effects();
            }
            Command::Retry => *self = Self::new(self.index, context),
            Command::GoOn => return self.go_on(context),
            Command::Back => return Request::Close(Answer::Lesson(self.index)),
            Command::Solution => return Request::open(Destination::Solution(self.lesson())),
            Command::Help => {
                return Request::open(Destination::Help(HelpTopic::of_game(
                    self.live.mode(),
                    self.hints(context),
                )));
            }
        }
        Request::Nothing
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs { piece_keys: self.attempt.verdict().is_none(), ..Needs::PLAY }
    }

    fn live(&self) -> Option<&LiveGame> {
        Some(&self.live)
    }

    fn live_mut(&mut self) -> Option<&mut LiveGame> {
        Some(&mut self.live)
    }

    fn after_frame(&mut self) -> Option<StoreRequest> {
        for event in self.live.seats()[0].events() {
            self.attempt.observe(event);
        }
        if let Some(position) = self.attempt.take_back() {
            self.live.set_position(0, position);
            self.live.settle_effects();
        }
        let is_solved = self.attempt.verdict()?;
        let is_news = self.stops_at.is_none();
        // A first clear deserves its effects. Elsewhere the next piece might lock during them.
        let applause = if self.lesson().is_guided() { MAX_EFFECT_LENGTH } else { Frames::ZERO };
        let now = self.live.elapsed();
        if now >= *self.stops_at.get_or_insert(now + applause) {
            self.live.pause();
            self.live.settle_effects();
        }
        (is_solved && is_news).then(|| StoreRequest::LessonSolved(self.lesson()))
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let look = &context.look;
        let lesson = self.lesson();
        let title = self.title();
        let mut shown = self.live.shown_game(0);
        if shown.frame() == Frames::ZERO {
            // The text speaks of the first piece, so it shows before the start.
            shown.to_mut().step(&[], |_| {});
        }
        // What the randomizer deals after the lesson's own pieces is no part of it.
        let dealt = self.attempt.placed()
            + usize::from(shown.piece().is_some())
            + usize::from(shown.held().is_some());
        let to_come = self.live.setup().position().queue.len().saturating_sub(dealt);
        let stage = Stage {
            extras: Extras::SidebarAndFooter,
            previews: to_come.min(MAX_PREVIEWS.into()) as u8,
            stand_in: Some(&shown),
            title: Some(&title),
            figures: Vec::new(),
            target: self.attempt.marked_place(),
            shows_piece: self.attempt.verdict().is_none(),
            ..Stage::new(&self.live, &context.settings, look)
        };
        let has_sidebar = stage.layout(frame.area()).is_ok_and(|layout| layout.sidebar.is_some());
        let words = self.words(has_sidebar, context);
        let mut view = PlayView::new(&stage, self.hints(context), context).words(words);
        match self.attempt.verdict() {
            Some(true) => view = view.banner("SOLVED!", ""),
            Some(false) => view = view.banner("NOT QUITE", ""),
            None if self.live.is_paused() && !lesson.is_guided() => view = view.banner("READY", ""),
            None => {}
        }
        let Some(layout) = view.draw(frame) else { return };
        let hints = self.piece_hints(context);
        let keys = HintColumn::new(&hints, context);
        let [_, area] =
            layout.seats[0].left.layout(&Layout::vertical([Fill(1), Length(keys.height() + 1)]));
        // The longest hints need a little of the margin.
        let more = layout.seats[0].margin.min(2);
        frame.render_widget(keys, Rect { x: area.x - more, width: area.width + more, ..area });
    }
}
