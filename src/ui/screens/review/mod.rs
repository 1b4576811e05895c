//! The bot's review of a game, mistake by mistake.

mod boards;
mod figures;

use crossterm::event::KeyCode::{Char, Enter, Esc, Left, Right, Tab};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;

use crate::analysis::{self, Judgement, Review, Timeline, Verdict};
use crate::engine::{Frames, Piece, Position};
use crate::practice::practice_like;
use crate::replay::Replay;
use crate::ui::context::Context;
use crate::ui::input::{Hint, KeyMap, Move, UserInput};
use crate::ui::job::{self, Job, JobProgress};
use crate::ui::nav::destination::{Destination, NewGame};
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::{Needs, Screen};
use crate::ui::widgets::{Page, dialog, page};

/// A game's placements, one at a time, each beside a better one.
pub struct ReviewScreen {
    replay: Replay,
    timeline: Timeline,
    opens_from: Frames,
    state: State,
    /// The placement that is shown.
    index: usize,
    line: BetterLine,
    thinking: Option<Job<BetterLine>>,
}

/// How far the review has come.
enum State {
    Working(Job<Option<Review>>, JobProgress),
    Done(Review),
}

/// A better placement and the bot's next ones.
#[derive(Default)]
struct BetterLine {
    /// The placement that it is for.
    index: Option<usize>,
    pieces: Vec<Piece>,
}

/// What a key asks of this screen.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    PreviousMistake,
    NextMistake,
    Retry,
    TakeOver,
    Share,
    Back,
}

/// What the left and right keys stop at: mistakes or, in a game without any, inaccuracies.
fn stops(review: &Review) -> impl DoubleEndedIterator<Item = usize> {
    let worst = review.placements.iter().map(|placement| placement.verdict).max();
    let mildest = worst.unwrap_or(Verdict::Best).clamp(Verdict::Inaccuracy, Verdict::Mistake);
    (0..review.placements.len()).filter(move |&index| review.placements[index].verdict >= mildest)
}

impl ReviewScreen {
    pub fn new(replay: Replay, timeline: Timeline, opens_from: Frames) -> Self {
        let progress = JobProgress::default();
        let reporter = progress.reporter();
        let reviewed = replay.clone();
        let job = Job::spawn(move || {
            analysis::review(&reviewed, |done, total| reporter.report(done, total))
        });
        let state = State::Working(job, progress);
        let line = BetterLine::default();
        Self { replay, timeline, opens_from, state, index: 0, line, thinking: None }
    }

    fn keys(&self) -> KeyMap<Command> {
        let back = KeyMap::new().key(Esc, "back", Command::Back);
        if self.shown().is_none() {
            return back;
        }
        KeyMap::new()
            .keys([(Left, Command::PreviousMistake), (Right, Command::NextMistake)], "mistakes")
            .unlisted(Tab, Command::NextMistake)
            .rows("pieces", Command::Move)
            .key(Enter, "retry", Command::Retry)
            .described("Try this piece again, without a clock")
            .also(Char('r'), Command::Retry)
            .key(Char('t'), "take over", Command::TakeOver)
            .described("Play the game on from here")
            .only_if(!self.replay.setup().is_refereed())
            .key(Char('f'), "share", Command::Share)
            .described("Copy the board as a fumen")
            .then(back)
    }

    /// The review and the placement in view, once there is one.
    fn shown(&self) -> Option<(&Review, &Judgement)> {
        let State::Done(review) = &self.state else { return None };
        Some((review, review.placements.get(self.index)?))
    }

    /// What the player had before a placement.
    fn position(&self, judgement: &Judgement) -> Position {
        self.timeline.seek(judgement.retry_from).playback().game().position()
    }

    /// Practice from that moment: no clock, undo, and no replay.
    fn retry(&self, judgement: &Judgement) -> Destination {
        match practice_like(self.replay.setup().mode()) {
            Ok(mode) => {
                let position = Some(self.position(judgement));
                Destination::Play(NewGame { position, is_kept: false, ..NewGame::of(mode) })
            }
            Err(_) => Destination::TakeOver(self.replay.clone(), judgement.retry_from),
        }
    }

    /// Has the bot play on from the better placement that is shown, one line at a time.
    fn follow_up(&mut self) {
        if let Some(line) = self.thinking.as_ref().and_then(Job::take) {
            self.line = line;
            self.thinking = None;
        }
        let index = Some(self.index);
        if self.thinking.is_none()
            && self.line.index != index
            && let Some((_, judgement)) = self.shown().filter(|(_, it)| it.better.is_some())
        {
            let mode = self.replay.setup().mode().clone();
            let position = self.position(judgement);
            let judgement = judgement.clone();
            self.thinking = Some(Job::spawn(move || BetterLine {
                index,
                pieces: analysis::follow_up(&mode, &position, &judgement),
            }));
        }
    }
}

fn draw_progress(frame: &mut Frame, page: Page, progress: &JobProgress, context: &Context) {
    let look = &context.look;
    let (done, total) = progress.done_and_total();
    let inside = page.at_most(44, 6).draw(frame);
    let [words, bar, _] = inside.layout(&Layout::vertical([Fill(1), Length(1), Length(1)]));
    let count = format!("Piece {done} of {total}");
    page::draw_message(frame, words, "The bot is going through the game", &count, look);
    frame.render_widget(dialog::progress_bar(done, total, look), bar);
}

impl Screen for ReviewScreen {
    fn hints(&self, _: &Context) -> Vec<Hint> {
        self.keys().hints()
    }

    fn handle(&mut self, input: &UserInput, _: &Context) -> Request {
        let Some(command) = self.keys().command(input) else { return Request::Nothing };
        let Some((review, judgement)) = self.shown() else { return Request::back() };
        let index = self.index;
        let wanted = match command {
            Command::Move(Move::Previous) => index.saturating_sub(1),
            Command::Move(Move::Next) => index + 1,
            Command::Move(Move::By(pieces)) => index.saturating_add_signed(pieces),
            Command::Move(Move::To(index)) => index,
            Command::PreviousMistake => stops(review).rfind(|&it| it < index).unwrap_or(index),
            Command::NextMistake => stops(review).find(|&it| it > index).unwrap_or(index),
            Command::Retry => return Request::open(self.retry(judgement)),
            Command::TakeOver => {
                let replay = self.replay.clone();
                return Request::open(Destination::TakeOver(replay, judgement.retry_from));
            }
            Command::Share => {
                let width = judgement.board.width();
                return Request::open(Destination::Share(self.position(judgement), width));
            }
            Command::Back => return Request::back(),
        };
        self.index = wanted.min(review.placements.len() - 1);
        Request::Nothing
    }

    fn tick(&mut self, _: &Context) -> Request {
        if let State::Working(job, _) = &self.state
            && let Some(review) = job.take().flatten()
        {
            let is_ahead = |&stop: &usize| review.placements[stop].frame >= self.opens_from;
            self.index = stops(&review).find(is_ahead).or(stops(&review).next()).unwrap_or(0);
            self.state = State::Done(review);
        }
        self.follow_up();
        Request::Nothing
    }

    fn needs(&self, context: &Context) -> Needs {
        let is_waiting = matches!(self.state, State::Working(..)) || self.thinking.is_some();
        Needs { wake_at: is_waiting.then(|| context.now + job::POLL_EVERY), ..Needs::PAGE }
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let page = Page::new("Review", self.hints(context), context).plain_title();
        let review = match &self.state {
            State::Working(_, progress) => return draw_progress(frame, page, progress, context),
            State::Done(review) => review,
        };
        if let Some(why) = review.why_empty() {
            return page.draw_message(frame, "Nothing to review", &format!("{why}."));
        }
        let judgement = &review.placements[self.index];
        let mode = self.replay.setup().mode();
        let line = if self.line.index == Some(self.index) { &self.line.pieces[..] } else { &[] };
        let remark = if line.len() > 1 { "2, 3, 4: the bot's next pieces" } else { "" };
        let inside = if remark.is_empty() { page } else { page.remark(remark) }.draw(frame);
        let side = boards::draw_wells(frame, inside, mode, judgement, line, context);
        let [queue, below] =
            side.layout(&Layout::vertical([Length(boards::QUEUE_HEIGHT), Fill(1)]).spacing(1));
        boards::draw_queue(frame, queue, mode, &self.position(judgement), &context.look);
        figures::draw(frame, below, review, self.index, context);
    }
}
