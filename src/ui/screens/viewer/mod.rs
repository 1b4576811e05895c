//! The replay viewer.

mod pad;
mod seek_bar;

use std::cell::Cell;

use crossterm::event::KeyCode::{
    Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Tab, Up,
};
use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use self::seek_bar::{SeekBar, time_at};
use crate::analysis::{Pace, Timeline};
use crate::engine::{Figure, Frames};
use crate::live::LiveGame;
use crate::practice::Lesson;
use crate::replay::{Mismatch, Origin, Replay};
use crate::ui::context::Context;
use crate::ui::format::{self, width_of};
use crate::ui::input::{Hint, Hotspot, KeyMap, UserInput};
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::{Answer, Request, StoreRequest};
use crate::ui::nav::screen::{Needs, Screen};
use crate::ui::play::PlayView;
use crate::ui::widgets::hints::{HELP_KEY, HintColumn, HintRow};
use crate::ui::widgets::stage::{self, Extras, Stage, StageLayout};
use crate::ui::widgets::tally::Sections;
use crate::ui::widgets::{Prose, dialog};
use crate::ui::{clip, seating};

const SKIP: Frames = Frames(600);
const MAX_FOOTER_WIDTH: u16 = 118;
/// A drag keeps hold of the bar this many rows away from it.
const DRAG_REACH: u16 = 2;

/// A replay as it plays, with the keys to move about in it.
pub struct Viewer {
    replay: Replay,
    timeline: Timeline,
    live: LiveGame,
    /// Why the replay does not play as it was recorded, if it does not.
    mismatch: Option<Mismatch>,
    /// The personal best, for the section table.
    best: Option<Pace>,
    /// The lesson that this is the solution of.
    lesson: Option<&'static Lesson>,
    shows_faults: bool,
    can_export: bool,
    /// Where a clip has been saved, until the next key.
    report: Option<String>,
    /// Where the seek bar was last drawn.
    bar: Cell<Rect>,
}

/// What a key asks of this screen.
#[derive(Clone, Copy)]
enum Command {
    PauseOrPlay,
    Faster,
    Slower,
    /// Goes to this time, and pauses there.
    Step(Frames),
    Seek(Frames),
    NextFault,
    NextPlayer,
    TakeOver,
    Review,
    Share,
    Clip,
    Back,
}

impl Viewer {
    pub fn new(
        replay: Replay,
        timeline: Timeline,
        mismatch: Option<Mismatch>,
        context: &Context,
    ) -> Self {
        let mut live = seating::replay(&replay);
        live.run(context.now);
        // The bot of 0.1.0 tapped where a person would hold, and faults would fill its replays.
        let shows_faults = replay.details().origin != Origin::Bot
            && stage::panel(replay.setup().mode(), &context.settings).contains(&Figure::Faults);
        Self {
            replay,
            timeline,
            live,
            mismatch,
            best: None,
            lesson: None,
            shows_faults,
            can_export: context.has_local_files,
            report: None,
            bar: Cell::default(),
        }
    }

    pub fn compared_with(self, best: Option<Pace>) -> Self {
        Self { best, ..self }
    }

    pub fn of_solution(lesson: &'static Lesson, context: &Context) -> Self {
        let replay = lesson.solution();
        let timeline = Timeline::of(&replay);
        Self { lesson: Some(lesson), ..Self::new(replay, timeline, None, context) }
    }

    fn keys(&self) -> KeyMap<Command> {
        use Command::{Faster, PauseOrPlay, Seek, Slower, Step};
        let timeline = &self.timeline;
        let now = self.live.elapsed();
        let tenth = |digit: u8| Seek(time_at(timeline, digit.into(), 10));
        let mut keys = KeyMap::new()
            .key(Tab, "next player", Command::NextPlayer)
            .only_if(self.live.seats().len() > 1)
            .key(Char(' '), if self.is_playing() { "pause" } else { "play" }, PauseOrPlay)
            .also(Char('p'), PauseOrPlay)
            .unlisted(Enter, PauseOrPlay)
            .keys([(Up, Faster), (Down, Slower)], "speed")
            .also(Char('+'), Faster)
            .also(Char('-'), Slower)
            .unlisted(Char('='), Faster)
            .keys(
                [
                    (Left, Step(timeline.previous_piece(now))),
                    (Right, Step(timeline.next_piece(now))),
                ],
                "by piece",
            )
            .keys(
                [(Char(','), Step(now - Frames::ONE)), (Char('.'), Step(now + Frames::ONE))],
                "by frame",
            )
            .keys([(Char('['), Seek(now - SKIP)), (Char(']'), Seek(now + SKIP))], "by ten seconds")
            .unlisted(PageUp, Seek(now - SKIP))
            .unlisted(PageDown, Seek(now + SKIP))
            .keys([(Char('0'), tenth(0)), (Char('9'), tenth(9))], "any digit jumps")
            .described("Jump: each digit is a tenth of the game")
            .also(Home, Seek(Frames::ZERO))
            .also(End, Seek(timeline.length()));
        for digit in 1..9 {
            keys = keys.unlisted(Char(char::from(b'0' + digit)), tenth(digit));
        }
        keys.key(Char('n'), "next fault", Command::NextFault)
            .described("The next piece that wasted keys")
            .repeating()
            .only_if(self.shows_faults)
            .key(Char('t'), "take over", Command::TakeOver)
            .described("Play on from here yourself")
            .only_if(self.lesson.is_none() && !self.replay.setup().is_refereed())
            .key(Char('b'), "review", Command::Review)
            .only_if(self.lesson.is_none())
            .key(Char('f'), "share as fumen", Command::Share)
            .key(Char('g'), "save a GIF", Command::Clip)
            .described("Save the ten seconds up to here as a GIF")
            .only_if(self.can_export)
            .key(Esc, "back", Command::Back)
    }

    fn is_playing(&self) -> bool {
        !self.live.is_paused() && !self.live.is_over()
    }

    fn carry_out(&mut self, command: Command, context: &Context) -> Request {
        let now = self.live.elapsed();
        let live = &mut self.live;
        match command {
            Command::PauseOrPlay if !live.is_paused() && !live.is_over() => live.pause(),
            Command::PauseOrPlay => {
                if now >= self.timeline.length() {
                    live.seek(&self.timeline, Frames::ZERO, context.now);
                }
                live.run(context.now);
            }
            Command::Faster => live.set_speed(live.speed().faster(), context.now),
            Command::Slower => live.set_speed(live.speed().slower(), context.now),
            Command::Step(time) => {
                live.seek(&self.timeline, time, context.now);
                live.pause();
            }
            Command::Seek(time) => live.seek(&self.timeline, time, context.now),
            Command::NextFault => {
                return match self.timeline.next_fault(now + Frames::ONE) {
                    Some(fault) => self.carry_out(Command::Step(fault), context),
                    None => Request::say("No more finesse faults"),
                };
            }
            Command::NextPlayer => live.follow(live.main_seat() + 1),
            Command::TakeOver if live.round().is_last_and_over() => {
                return Request::say("The game is over here: go back a little to take over");
            }
            Command::TakeOver => {
                return Request::open(Destination::TakeOver(self.replay.clone(), now));
            }
            Command::Review => return Request::open(Destination::Review(self.replay.clone(), now)),
            Command::Share => {
                let game = live.game(live.main_seat());
                return Request::open(Destination::Share(game.position(), game.board().width()));
            }
            Command::Clip => {
                live.pause();
                // Near the start, it is the first ten seconds.
                let end = now.max(clip::USUAL_LENGTH).min(self.timeline.length());
                return StoreRequest::SaveClip(self.replay.clone(), end).into();
            }
            Command::Back => return Request::back(),
        }
        Request::Nothing
    }

    /// A click on the seek bar, or a drag along it.
    fn seek_by(&self, mouse: &MouseEvent) -> Option<Command> {
        let bar = self.bar.get();
        let is_on_bar = match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => {
                bar.outer(Margin::new(1, 0)).contains((mouse.column, mouse.row).into())
            }
            MouseEventKind::Drag(MouseButton::Left) => mouse.row.abs_diff(bar.y) <= DRAG_REACH,
            _ => false,
        };
        let column = mouse.column.saturating_sub(bar.x);
        let time = time_at(&self.timeline, column, bar.width.saturating_sub(1));
        is_on_bar.then_some(Command::Seek(time))
    }

    /// What stands above the buttons in the sidebar.
    fn heading(&self, context: &Context) -> Prose<'_> {
        let look = &context.look;
        if self.lesson.is_some() {
            return Prose::new().paragraph("THE SOLUTION", look.accent);
        }
        let seat = self.live.main_seat();
        // A replay records the first player's result alone.
        let result = format::result(self.live.mode().info().ranking, &self.replay.outcome());
        Prose::new()
            .paragraph(format!("REPLAY  {}", self.live.seats()[seat].name()), look.accent)
            .lines([
                Line::styled(if seat == 0 { result } else { String::new() }, look.strong),
                Line::styled(format::date(self.replay.details().date), look.faint),
                Line::styled(
                    if self.mismatch.is_some() { "Does not verify" } else { "" },
                    look.bad,
                ),
            ])
    }

    fn draw_sidebar(&self, frame: &mut Frame, sidebar: Rect, free: Rect, context: &Context) {
        let look = &context.look;
        let heading = self.heading(context).lines(pad::lines(&self.live, sidebar.width, look));
        let rows = Layout::vertical([Length(heading.height(sidebar.width)), Fill(1)]).spacing(1);
        let [above, below] = sidebar.layout(&rows);
        frame.render_widget(&heading, above);

        let seat = self.live.main_seat();
        let table = &self.live.seats()[seat].stats().sections;
        if let Some(lesson) = self.lesson {
            frame.render_widget(&Prose::new().paragraph(lesson.text(), look.text), below);
        } else if table.is_empty() || self.live.seats().len() > 1 {
            frame.render_widget(HintColumn::new(&self.hints(context), context), below);
        } else {
            // The table takes the column under the previews too.
            let columns = Rect { width: sidebar.right() - free.x, ..free };
            let area = columns.intersection(Rect { x: columns.x, width: columns.width, ..below });
            let now = self.live.game(seat).outcome().frames;
            frame.render_widget(Sections { table, now, best: self.best.as_ref(), look }, area);
        }
    }

    /// Without a sidebar the buttons go under the previews, unless the figures are there.
    fn draw_beside_well(
        &self,
        frame: &mut Frame,
        stage: &Stage,
        layout: &StageLayout,
        context: &Context,
    ) {
        let free = stage.under_previews(layout);
        if let Some(sidebar) = layout.sidebar {
            return self.draw_sidebar(frame, sidebar, free, context);
        }
        let pad = Prose::new().lines(pad::lines(&self.live, free.width, &context.look));
        let rows = pad.height(free.width);
        if layout.seats[0].left.width > 0 && rows <= free.height {
            frame.render_widget(&pad, Rect { y: free.bottom() - rows, height: rows, ..free });
        }
    }

    fn draw_footer(&self, frame: &mut Frame, row: Rect, context: &Context) {
        let look = &context.look;
        let now = self.live.elapsed();
        let length = format::clock(self.timeline.length());
        let row = row.inner(Margin::new(1, 0)).centered_horizontally(Length(MAX_FOOTER_WIDTH));
        let [state, bar, clock, _, help] = row.layout(&Layout::horizontal([
            Length(7),
            Fill(1),
            Length(2 * width_of(&length) + 2),
            Length(if row.width > 60 { 2 } else { 0 }),
            Length(if row.width > 60 { 6 } else { 0 }),
        ]));
        let word = match (self.is_playing(), self.live.is_paused()) {
            (true, _) => format!("▸ {}", self.live.speed()),
            (false, true) => "paused".into(),
            (false, false) => "end".into(),
        };
        frame.render_widget(Span::styled(word, look.accent), state);
        context.hotspots.add(Rect { width: state.width - 1, ..state }, Hotspot::Key(Char(' ')));
        let shows_faults = self.shows_faults;
        frame.render_widget(SeekBar { timeline: &self.timeline, now, shows_faults, look }, bar);
        self.bar.set(bar);
        let time = format!("{}/{length}", format::clock(now));
        frame.render_widget(Line::styled(time, look.text).right_aligned(), clock);
        frame.render_widget(HintRow(&[Hint::new([HELP_KEY], "help")], context), help);
    }
}

impl Screen for Viewer {
    fn hints(&self, _: &Context) -> Vec<Hint> {
        self.keys().hints()
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        if matches!(input, UserInput::Key(_)) && self.report.take().is_some() {
            return Request::Nothing;
        }
        let command = match input {
            UserInput::Mouse(mouse) => self.seek_by(mouse),
            _ => self.keys().command(input),
        };
        command.map_or(Request::Nothing, |command| self.carry_out(command, context))
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let mut stage = Stage {
            extras: Extras::SidebarAndFooter,
            has_releases: context.has_releases,
            shows_faults: self.shows_faults,
            best: self.best.as_ref(),
            since_end: stage::since_end(&self.live, context.now).filter(|_| self.is_playing()),
            ..Stage::new(&self.live, &context.settings, &context.look)
        };
        stage.figures.retain(|&figure| figure != Figure::Faults || stage.shows_faults);
        let Some(layout) = PlayView::new(&stage, Vec::new(), context).draw(frame) else { return };
        self.draw_beside_well(frame, &stage, &layout, context);
        if let Some(footer) = layout.footer.filter(|_| context.toast().is_none()) {
            self.draw_footer(frame, footer, context);
        }
        if let Some(report) = &self.report {
            dialog::draw_question(frame, report, &[Hint::new([Enter], "ok")], context);
        }
    }

    fn answer(&mut self, answer: Answer, _: &Context) -> Request {
        if let Answer::Message(text) = answer {
            self.report = Some(text);
        }
        Request::Nothing
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs { pointer: true, ..Needs::PAGE }
    }

    /// A still picture is there to be studied, so nothing in it is caught half way.
    fn tick(&mut self, _: &Context) -> Request {
        if !self.is_playing() {
            self.live.settle_effects();
        }
        Request::Nothing
    }

    fn live(&self) -> Option<&LiveGame> {
        Some(&self.live)
    }

    fn live_mut(&mut self) -> Option<&mut LiveGame> {
        Some(&mut self.live)
    }
}
