//! The replay theatre.

mod draw;

use std::time::Instant;

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};

use crate::analysis::{ReplayState, Timeline};
use crate::engine::{Button, Frames, Input};
use crate::practice::Lesson;
use crate::replay::Replay;
use crate::ui::canvas::Canvas;
use crate::ui::clock::{FrameClock, Speed};
use crate::ui::context::Context;
use crate::ui::effects::{self, Effects};
use crate::ui::keyboard::Nav;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::{Needs, Screen, UserInput};
use crate::ui::widgets::hints::KeyHint;
use crate::ui::widgets::layout::{Extras, Layout};
use crate::ui::widgets::notice::Toast;

const KEYS: &[KeyHint] = &[
    ("space", "pause or play"),
    ("↑↓", "speed"),
    ("←→", "by piece"),
    (", .", "by frame"),
    ("[ ]", "by ten seconds"),
    ("0-9", "jump; or click"),
    ("t", "take over"),
    ("b", "review"),
    ("f", "share as fumen"),
    ("esc", "back"),
];
const SKIP: Frames = Frames(600);

pub struct Viewer {
    timeline: Timeline,
    moment: ReplayState,
    effects: [Effects; 2],
    clock: FrameClock,
    is_paused: bool,
    /// When each button was last pressed.
    pressed: [Option<Frames>; Button::ALL.len()],
    toast: Toast,
    /// The lesson that this is the solution of.
    lesson: Option<&'static Lesson>,
}

impl Viewer {
    pub fn new(replay: &Replay, context: &Context) -> Self {
        Self {
            timeline: Timeline::of(replay),
            moment: ReplayState::start(replay),
            effects: Default::default(),
            clock: FrameClock::new(context.now, Speed::NORMAL),
            is_paused: false,
            pressed: Default::default(),
            toast: Toast::default(),
            lesson: None,
        }
    }

    pub fn of_solution(lesson: &'static Lesson, context: &Context) -> Self {
        Self { lesson: Some(lesson), ..Self::new(&lesson.solution(), context) }
    }

    fn replay(&self) -> &Replay {
        self.moment.playback().replay()
    }

    fn now(&self) -> Frames {
        self.moment.playback().elapsed()
    }

    fn is_running(&self) -> bool {
        !self.is_paused && self.now() < self.timeline.length()
    }

    fn step(&mut self) {
        effects::play_frame(&mut self.moment, &mut self.effects);
        for input in self.moment.playback().inputs()[0].iter() {
            if let Input::Press(button) = input {
                self.pressed[*button as usize] = Some(self.now());
            }
        }
    }

    /// Plays the last stretch, so that the effects and the keys are as they were at `time`.
    fn seek(&mut self, time: Frames) {
        let time = time.min(self.timeline.length());
        self.moment = self.timeline.seek(time - effects::LONGEST);
        (self.effects, self.pressed) = Default::default();
        (self.now().0..time.0).for_each(|_| self.step());
    }

    fn step_to(&mut self, time: Frames) {
        self.is_paused = true;
        self.seek(time);
    }

    fn key(&mut self, nav: Nav, context: &Context) -> Request {
        let (now, length, mut speed) = (self.now(), self.timeline.length(), self.clock.speed());
        let round = self.moment.playback().round();
        match nav {
            Nav::Back => return Request::back(),
            Nav::Letter('t' | 'b') if self.lesson.is_some() => {
                self.toast.show("Esc goes back to the lesson, to try it yourself", context.now)
            }
            Nav::Letter('t') if round.is_last_and_over() => {
                self.toast.show("The game is over here: go back a little to take over", context.now)
            }
            Nav::Letter('t') => {
                return self.leave_for(Destination::TakeOver(self.replay().clone(), now));
            }
            Nav::Letter('b') => {
                return self.leave_for(Destination::Review(self.replay().clone(), now));
            }
            Nav::Letter('f') => {
                return self.leave_for(Destination::Share(
                    round.game().position(),
                    round.game().board().width(),
                ));
            }
            Nav::Letter('?') => return self.leave_for(Destination::Keys("replay", KEYS)),
            Nav::Letter(' ' | 'p') | Nav::Confirm if now >= length => {
                self.seek(Frames::ZERO);
                self.is_paused = false;
            }
            Nav::Letter(' ' | 'p') | Nav::Confirm => self.is_paused = !self.is_paused,
            Nav::Up | Nav::Letter('+' | '=') => speed = speed.faster(),
            Nav::Down | Nav::Letter('-') => speed = speed.slower(),
            Nav::Left => self.step_to(self.timeline.previous_piece(now)),
            Nav::Right => self.step_to(self.timeline.next_piece(now)),
            Nav::Letter(',') => self.step_to(now - Frames::ONE),
            Nav::Letter('.') => self.step_to(now + Frames::ONE),
            Nav::Letter('[') | Nav::PageUp => self.seek(now - SKIP),
            Nav::Letter(']') | Nav::PageDown => self.seek(now + SKIP),
            Nav::First => self.seek(Frames::ZERO),
            Nav::Last => self.seek(length),
            Nav::Letter(digit @ '0'..='9') => {
                self.seek(self.time_at(digit as i32 - '0' as i32, 10))
            }
            _ => return Request::Nothing,
        }
        self.clock = FrameClock::new(context.now, speed);
        Request::Nothing
    }

    fn leave_for(&mut self, destination: Destination) -> Request {
        self.is_paused = true;
        Request::open(destination)
    }

    fn click(&mut self, mouse: &MouseEvent, context: &Context) {
        let layout = Layout::fit(
            context.screen,
            self.replay().setup().rules(),
            context.settings.cell_size,
            Extras::SidebarAndFooter,
        );
        let Some(bar) =
            layout.ok().and_then(|layout| layout.footer).map(|footer| self.footer(footer).bar)
        else {
            return;
        };
        let (x, y) = (i32::from(mouse.column), i32::from(mouse.row));
        let is_click = mouse.kind == MouseEventKind::Down(MouseButton::Left)
            && bar.inset(-1, 0).contains(x, y);
        let is_drag =
            mouse.kind == MouseEventKind::Drag(MouseButton::Left) && (y - bar.y).abs() <= 2;
        if is_click || is_drag {
            self.seek(self.time_at(x - bar.x, bar.width - 1));
        }
    }

    /// The time that lies `part` of `whole` into the replay.
    fn time_at(&self, part: i32, whole: i32) -> Frames {
        let whole = whole.max(1);
        Frames(
            (u64::from(self.timeline.length().0) * part.clamp(0, whole) as u64 / whole as u64)
                as u32,
        )
    }
}

impl Screen for Viewer {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        match input {
            UserInput::Mouse(mouse) => self.click(mouse, context),
            UserInput::Stalled => self.clock = FrameClock::new(context.now, self.clock.speed()),
            _ => {}
        }
        input.nav().map_or(Request::Nothing, |nav| self.key(nav, context))
    }

    fn tick(&mut self, context: &Context) -> Request {
        if !self.is_running() {
            self.clock = FrameClock::new(context.now, self.clock.speed());
        }
        while self.is_running() && self.clock.take_frame(context.now) {
            self.step();
        }
        Request::Nothing
    }

    fn wake_at(&self, context: &Context) -> Option<Instant> {
        self.is_running()
            .then(|| self.clock.after(self.clock.speed().frames_a_drawing()))
            .or(self.toast.wake_at(context.now))
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        self.draw_replay(canvas, context);
    }

    fn needs(&self) -> Needs {
        Needs { mouse: true, ..Needs::default() }
    }
}
