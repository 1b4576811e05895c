//! The bot's review of a game, mistake by mistake.

mod boards;
mod figures;
mod match_report;

use crossterm::event::KeyCode::{Char, Enter, Esc, Left, Right, Tab};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;

pub use self::match_report::MatchReport;
use crate::analysis::{self, Judgement, Puzzle, Review, Timeline, Verdict};
use crate::engine::{Frames, Piece};
use crate::practice::practice_like;
use crate::replay::Replay;
use crate::store::{FileName, PuzzleId};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::input::{Hint, KeyMap, Move, UserInput};
use crate::ui::job::{self, Job, JobProgress};
use crate::ui::nav::destination::{Destination, NewGame};
use crate::ui::nav::request::{Answer, Request};
use crate::ui::nav::screen::{Needs, Screen};
use crate::ui::widgets::comparison::Comparison;
use crate::ui::widgets::{Page, dialog, page};

/// The columns that the wells leave for the words and figures.
const MIN_TEXT_WIDTH: u16 = 30;

/// A game's placements, one at a time, each beside a better one.
pub struct ReviewScreen {
    replay: Replay,
    /// If it is among the player's replays.
    name: Option<FileName>,
    /// Whose placements are judged.
    seat: usize,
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
    Practise,
    NextPlayer,
    Match,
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

impl State {
    fn begin(replay: &Replay, seat: usize) -> Self {
        let progress = JobProgress::default();
        let reporter = progress.reporter();
        let replay = replay.clone();
        let review =
            move || analysis::review(&replay, seat, |done, total| reporter.report(done, total));
        Self::Working(Job::spawn(review), progress)
    }
}

impl ReviewScreen {
    pub fn new(
        replay: Replay,
        name: Option<FileName>,
        timeline: Timeline,
        opens_from: Frames,
    ) -> Self {
        let state = State::begin(&replay, 0);
        let line = BetterLine::default();
        Self { replay, name, seat: 0, timeline, opens_from, state, index: 0, line, thinking: None }
    }

    fn keys(&self) -> KeyMap<Command> {
        let setup = self.replay.setup();
        let is_done = matches!(self.state, State::Done(_));
        let back = KeyMap::new()
            .key(Char('m'), "match", Command::Match)
            .described("Why each round was lost, and the figures")
            .only_if(is_done && setup.rules().versus.is_some())
            .key(Char('o'), "other player", Command::NextPlayer)
            .only_if(is_done && setup.players() > 1)
            .key(Esc, "back", Command::Back);
        if self.shown().is_none() {
            return back;
        }
        KeyMap::new()
            .keys([(Left, Command::PreviousMistake), (Right, Command::NextMistake)], "mistakes")
            .unlisted(Tab, Command::NextMistake)
            .rows("pieces", Command::Move)
            .key(Enter, "retry", Command::Retry)
            .described("Try this piece again, and have it judged")
            .also(Char('r'), Command::Retry)
            .key(Char('t'), "take over", Command::TakeOver)
            .described("Play the game on from here")
            .only_if(!setup.is_refereed() && self.seat == 0)
            .key(Char('p'), "practise", Command::Practise)
            .described("Play on from here in Practice, with undo and no clock")
            .in_help_only()
            .key(Char('f'), "share", Command::Share)
            .described("Copy the board as a fumen")
            .in_help_only()
            .then(back)
    }

    /// The review and the placement in view, once there is one.
    fn shown(&self) -> Option<(&Review, &Judgement)> {
        let State::Done(review) = &self.state else { return None };
        Some((review, review.placements.get(self.index)?))
    }

    fn retry(&self, judgement: &Judgement) -> Request {
        let piece = judgement.number;
        let own = self.name.clone().filter(|_| self.seat == 0 && judgement.better.is_some());
        let id = own.map(|replay| PuzzleId { replay, piece });
        match Puzzle::of(&self.replay, self.seat, piece) {
            Some(puzzle) => Request::open(Destination::Puzzle(Box::new(puzzle), id)),
            None => Request::Nothing,
        }
    }

    /// Practice from that moment: no clock, undo, and no replay.
    fn practise(&self, judgement: &Judgement) -> Request {
        let Ok(mode) = practice_like(self.replay.setup().mode(), "Practice") else {
            return Request::say("Practice cannot have this mode's well");
        };
        let position = Some(judgement.position.clone());
        Request::open(Destination::Play(NewGame { position, is_kept: false, ..NewGame::of(mode) }))
    }

    fn review_next_player(&mut self) {
        self.opens_from = self.shown().map_or(Frames::ZERO, |(_, judgement)| judgement.frame);
        self.seat = (self.seat + 1) % self.replay.setup().players();
        self.state = State::begin(&self.replay, self.seat);
        self.line = BetterLine::default();
        self.thinking = None;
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
            && let Some((_, judgement)) = self.shown()
            && let Some(better) = judgement.better
        {
            let mode = self.replay.setup().mode().clone();
            let judgement = judgement.clone();
            self.thinking = Some(Job::spawn(move || BetterLine {
                index,
                pieces: analysis::follow_up(&mode, &judgement, better),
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
        let command = match self.keys().command(input) {
            None => return Request::Nothing,
            Some(Command::NextPlayer) => {
                self.review_next_player();
                return Request::Nothing;
            }
            Some(Command::Match) => {
                return Request::open(Destination::MatchReport(self.replay.clone(), self.seat));
            }
            Some(command) => command,
        };
        let Some((review, judgement)) = self.shown() else { return Request::back() };
        let index = self.index;
        let wanted = match command {
            Command::Move(Move::Previous) => index.saturating_sub(1),
            Command::Move(Move::Next) => index + 1,
            Command::Move(Move::By(pieces)) => index.saturating_add_signed(pieces),
            Command::Move(Move::To(index)) => index,
            Command::PreviousMistake => stops(review).rfind(|&it| it < index).unwrap_or(index),
            Command::NextMistake => stops(review).find(|&it| it > index).unwrap_or(index),
            Command::Retry => return self.retry(judgement),
            Command::Practise => return self.practise(judgement),
            Command::TakeOver => {
                let replay = self.replay.clone();
                return Request::open(Destination::TakeOver(replay, judgement.retry_from));
            }
            Command::Share => {
                let width = judgement.board.width();
                return Request::open(Destination::Share(judgement.position.clone(), width));
            }
            Command::NextPlayer | Command::Match | Command::Back => return Request::back(),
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

    fn answer(&mut self, answer: Answer, _: &Context) -> Request {
        if let (Answer::Moment(time), State::Done(review)) = (answer, &self.state) {
            let is_before = |&index: &usize| review.placements[index].frame < time;
            self.index = stops(review).rfind(is_before).unwrap_or(self.index);
        }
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
        let state = self.timeline.seek(judgement.retry_from + Frames::ONE);
        let round = state.playback().round();
        let name = |seat| format::player_name(self.replay.details(), seat);
        let is_match = round.games().len() > 1;
        let page = match line.len() {
            _ if is_match => {
                page.remark(format!("{}, round {}", name(self.seat), round.number() + 1))
            }
            0 | 1 => page,
            _ => page.remark("Better: 2, 3, 4 are what follows"),
        };
        let inside = page.draw(frame);
        let game = &round.games()[self.seat];
        let comparison = Comparison { mode, game, judgement, line, is_cropped: false };
        let side =
            comparison.draw(frame, inside, inside.width.saturating_sub(MIN_TEXT_WIDTH), context);
        let [queue, below] =
            side.layout(&Layout::vertical([Length(boards::QUEUE_HEIGHT), Fill(1)]).spacing(1));
        boards::draw_queue(frame, queue, mode, &judgement.position, &context.look);
        let mut below = figures::draw_verdict(frame, below, review, self.index, context);
        if is_match {
            let rival = round.target_of(self.seat).unwrap_or(usize::from(self.seat == 0));
            below = boards::draw_rival(
                frame,
                below,
                mode,
                (&name(rival), &round.games()[rival]),
                context,
            );
        }
        figures::draw_totals(frame, below, review, self.index, context);
    }
}
