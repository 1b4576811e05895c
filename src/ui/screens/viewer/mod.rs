//! The replay viewer.

mod draw;

use std::time::Instant;

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};

use crate::analysis::{Pace, Timeline};
use crate::engine::{Figure, Frames};
use crate::live::LiveGame;
use crate::practice::Lesson;
use crate::replay::{Mismatch, Origin, Replay};
use crate::ui::context::Context;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::Request;
use crate::ui::old::canvas::Canvas;
use crate::ui::old::hints::KeyHint;
use crate::ui::old::keyboard::Nav;
use crate::ui::old::notice::Toast;
use crate::ui::old::screen::{Needs, Screen, UserInput};
use crate::ui::old::stage::Extras;
use crate::ui::old::stage::Stage;
use crate::ui::seating;

const KEYS: &[KeyHint] = &[
    ("tab", "next player"),
    ("space", "pause or play"),
    ("↑↓", "speed"),
    ("←→", "by piece"),
    (", .", "by frame"),
    ("[ ]", "by ten seconds"),
    ("n", "next fault"),
    ("0-9", "jump; or click"),
    ("t", "take over"),
    ("b", "review"),
    ("f", "share as fumen"),
    ("esc", "back"),
];
const SKIP: Frames = Frames(600);

pub struct Viewer {
    replay: Replay,
    timeline: Timeline,
    live: LiveGame,
    /// Why the replay does not play as it was recorded, if it does not.
    mismatch: Option<Mismatch>,
    /// The personal best, for the section table.
    best: Option<Pace>,
    toast: Toast,
    /// The lesson that this is the solution of.
    lesson: Option<&'static Lesson>,
}

impl Viewer {
    pub fn new(
        replay: Replay,
        timeline: Timeline,
        mismatch: Option<Mismatch>,
        context: &Context,
    ) -> Self {
        let (mut live, mut toast) = (seating::replay(&replay), Toast::default());
        live.run(context.now);
        if mismatch.is_some() {
            toast.show("This replay does not play as it was recorded", context.now);
        }
        Self { replay, timeline, live, mismatch, best: None, toast, lesson: None }
    }

    pub fn compared_with(self, best: Option<Pace>) -> Self {
        Self { best, ..self }
    }

    pub fn of_solution(lesson: &'static Lesson, context: &Context) -> Self {
        let replay = lesson.solution();
        let timeline = Timeline::of(&replay);
        Self { lesson: Some(lesson), ..Self::new(replay, timeline, None, context) }
    }

    /// Only a game of several has a next player.
    fn keys(&self) -> &'static [KeyHint<'static>] {
        &KEYS[usize::from(self.live.seats().len() == 1)..]
    }

    fn is_playing(&self) -> bool {
        !self.live.is_paused() && !self.live.is_over()
    }

    fn now(&self) -> Frames {
        self.live.elapsed()
    }

    /// The bot of 0.1.0 tapped where a person would hold, and faults would fill its replays.
    fn shows_faults(&self) -> bool {
        self.replay.details().origin != Origin::Bot
            && self.replay.setup().mode().info().panel.contains(&Figure::Faults)
    }

    fn seek(&mut self, time: Frames, context: &Context) {
        self.live.seek(&self.timeline, time, context.now);
    }

    fn step_to(&mut self, time: Frames, context: &Context) {
        self.seek(time, context);
        self.live.pause();
    }

    fn key(&mut self, nav: Nav, context: &Context) -> Request {
        let (now, length, speed) = (self.now(), self.timeline.length(), self.live.speed());
        let game = self.live.game(self.live.main_seat());
        match nav {
            Nav::Back => return Request::back(),
            Nav::Letter('t' | 'b') if self.lesson.is_some() => {
                self.toast.show("Esc goes back to the lesson, to try it yourself", context.now)
            }
            Nav::Letter('t') if self.live.round().is_last_and_over() => {
                self.toast.show("The game is over here: go back a little to take over", context.now)
            }
            Nav::Letter('t') => {
                return Request::open(Destination::TakeOver(self.replay.clone(), now));
            }
            Nav::Letter('b') => {
                return Request::open(Destination::Review(self.replay.clone(), now));
            }
            Nav::Letter('f') => {
                return Request::open(Destination::Share(game.position(), game.board().width()));
            }
            Nav::Next => self.live.follow(self.live.main_seat() + 1),
            Nav::Letter('?') => {
                return Request::open(crate::ui::old::screen::keys_page(self.keys()));
            }
            Nav::Letter(' ' | 'p') | Nav::Confirm if self.is_playing() => self.live.pause(),
            Nav::Letter(' ' | 'p') | Nav::Confirm => {
                if now >= length {
                    self.seek(Frames::ZERO, context);
                }
                self.live.run(context.now);
            }
            Nav::Up | Nav::Letter('+' | '=') => self.live.set_speed(speed.faster(), context.now),
            Nav::Down | Nav::Letter('-') => self.live.set_speed(speed.slower(), context.now),
            Nav::Left => self.step_to(self.timeline.previous_piece(now), context),
            Nav::Right => self.step_to(self.timeline.next_piece(now), context),
            Nav::Letter('n') => {
                match self.timeline.next_fault(now + Frames::ONE).filter(|_| self.shows_faults()) {
                    Some(fault) => self.step_to(fault, context),
                    None => self.toast.show("No more finesse faults", context.now),
                }
            }
            Nav::Letter(',') => self.step_to(now - Frames::ONE, context),
            Nav::Letter('.') => self.step_to(now + Frames::ONE, context),
            Nav::Letter('[') | Nav::PageUp => self.seek(now - SKIP, context),
            Nav::Letter(']') | Nav::PageDown => self.seek(now + SKIP, context),
            Nav::First => self.seek(Frames::ZERO, context),
            Nav::Last => self.seek(length, context),
            Nav::Letter(digit @ '0'..='9') => {
                self.seek(self.time_at(digit as i32 - '0' as i32, 10), context)
            }
            _ => {}
        }
        Request::Nothing
    }

    fn click(&mut self, mouse: &MouseEvent, context: &Context) {
        let layout = Stage {
            extras: Extras::SidebarAndFooter,
            ..Stage::new(&self.live, &context.settings, &context.look)
        }
        .layout(context.screen);
        let Some(bar) = layout
            .ok()
            .and_then(|layout| layout.footer)
            .map(|footer| self.footer(footer.into()).bar)
        else {
            return;
        };
        let (x, y) = (i32::from(mouse.column), i32::from(mouse.row));
        let is_click = mouse.kind == MouseEventKind::Down(MouseButton::Left)
            && bar.inset(-1, 0).contains(x, y);
        let is_drag =
            mouse.kind == MouseEventKind::Drag(MouseButton::Left) && (y - bar.y).abs() <= 2;
        if is_click || is_drag {
            self.seek(self.time_at(x - bar.x, bar.width - 1), context);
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
        if let UserInput::Mouse(mouse) = input {
            self.click(mouse, context);
        }
        input.nav().map_or(Request::Nothing, |nav| self.key(nav, context))
    }

    fn live(&self) -> Option<&LiveGame> {
        Some(&self.live)
    }

    fn live_mut(&mut self) -> Option<&mut LiveGame> {
        Some(&mut self.live)
    }

    /// A still picture is there to be studied, so nothing in it is caught half way.
    fn tick(&mut self, _: &Context) -> Request {
        if !self.is_playing() {
            self.live.settle_effects();
        }
        Request::Nothing
    }

    fn wake_at(&self, context: &Context) -> Option<Instant> {
        self.toast.wake_at(context.now)
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        self.draw_replay(canvas, context);
    }

    fn needs(&self) -> Needs {
        Needs { mouse: true, pointer: true, ..Needs::NOTHING }
    }
}
