//! The bot's review of a game, mistake by mistake.

mod figures;

use std::time::Instant;

use crate::analysis::{self, Judgement, Review, Timeline, Verdict};
use crate::engine::{Frames, Piece, PieceKind, Position};
use crate::practice::practice_like;
use crate::replay::Replay;
use crate::ui::context::Context;
use crate::ui::job::{self, Job, JobProgress};
use crate::ui::nav::destination::{Destination, NewGame};
use crate::ui::nav::request::Request;
use crate::ui::old::canvas::{Area, Canvas, Gesture};
use crate::ui::old::keyboard::Nav;
use crate::ui::old::preview::Previews;
use crate::ui::old::screen::{Needs, Screen, UserInput};
use crate::ui::old::{mouse, page, progress};
use crate::ui::widgets::well::tiles::Scale;
use crate::ui::widgets::well::{self, Well};

const TEXT_COLUMNS: i32 = 30;

pub struct ReviewScreen {
    replay: Replay,
    timeline: Timeline,
    opens_from: Frames,
    state: State,
    /// The placement that the bot's line is for, and that line.
    line: (Option<usize>, Vec<Piece>),
    thinking: Option<Job<(Option<usize>, Vec<Piece>)>>,
}

enum State {
    Working(Job<Option<Review>>, JobProgress),
    /// With the placement that is shown.
    Done(Review, usize),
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
        let (reviewed, reporter) = (replay.clone(), progress.reporter());
        let job = Job::spawn(move || {
            analysis::review(&reviewed, |done, total| reporter.report(done, total))
        });
        let state = State::Working(job, progress);
        Self { timeline, replay, opens_from, state, line: (None, Vec::new()), thinking: None }
    }

    /// What the player had before a placement.
    fn position(&self, judgement: &Judgement) -> Position {
        self.timeline.seek(judgement.retry_from).playback().game().position()
    }

    /// Practice from that moment: no clock, undo, and no replay.
    fn retry(&self, judgement: &Judgement) -> Request {
        Request::open(match practice_like(self.replay.setup().mode()) {
            Ok(mode) => {
                let position = Some(self.position(judgement));
                Destination::Play(NewGame { position, is_kept: false, ..NewGame::of(mode) })
            }
            Err(_) => Destination::TakeOver(self.replay.clone(), judgement.retry_from),
        })
    }

    /// Has the bot play on from the better placement that is shown, one line at a time.
    fn follow_up(&mut self) {
        if let Some(line) = self.thinking.as_ref().and_then(Job::take) {
            (self.line, self.thinking) = (line, None);
        }
        if let (&State::Done(ref review, index), None) = (&self.state, &self.thinking)
            && self.line.0 != Some(index)
            && let Some(judgement) = review.placements.get(index).filter(|it| it.better.is_some())
        {
            let (mode, position) = (self.replay.setup().mode().clone(), self.position(judgement));
            let judgement = judgement.clone();
            let line = move || (Some(index), analysis::follow_up(&mode, &position, &judgement));
            self.thinking = Some(Job::spawn(line));
        }
    }

    /// The piece in hold, then the one in play and the previews, as far as there is room.
    fn draw_queue(&self, canvas: &mut Canvas, mut area: Area, judgement: &Judgement) {
        let (look, mode) = (canvas.look, self.replay.setup().mode());
        let position = self.position(judgement);
        let previews =
            Previews { system: mode.rules().system(), palette: look.palette, scale: Scale::Half };
        for (title, kinds) in [("Hold", position.hold.as_slice()), ("Queue", &position.queue)] {
            if kinds.is_empty() {
                continue;
            }
            canvas.text(area, title, look.faint);
            for &kind in kinds {
                let width = if kind == PieceKind::I { 4 } else { 3 };
                if area.width >= width {
                    previews.piece(canvas, area.cut_left(width).row(1), kind.into(), false);
                    area.cut_left(1);
                }
            }
            area.cut_left(2);
        }
    }

    fn draw_wells(
        &self,
        canvas: &mut Canvas,
        area: &mut Area,
        judgement: &Judgement,
        line: &[Piece],
    ) {
        let plan = well::numbered(&judgement.board, line.iter().copied());
        let better = match judgement.better {
            None => "None better",
            Some(_) if judgement.better_uses_hold && line.len() > 1 => "Better: hold; 2, 3…",
            Some(_) if judgement.better_uses_hold => "Better: hold",
            Some(_) if line.len() > 1 => "Better, then 2, 3…",
            Some(_) => "Better",
        };
        let width =
            ((area.width - TEXT_COLUMNS) / 2 - 1).max(i32::from(judgement.board.width()) + 2);
        for (title, piece, plan) in [
            ("You played", Some(judgement.played), &[][..]),
            (better, judgement.better.or(Some(judgement.played)), &plan),
        ] {
            let well = Well {
                piece,
                plan,
                is_faded: true,
                ..Well::of_board(self.replay.setup().mode(), &judgement.board)
            };
            let below_title = Area::new(area.x, area.y + 1, width, area.height - 1);
            let room = page::room_for_well(canvas.area(), below_title, judgement.board.height());
            let Some(drawn) = page::well(canvas, room, &well) else {
                return;
            };
            canvas.centred(
                Area { y: drawn.y - 1, ..drawn },
                &format!(" {title} "),
                canvas.look.strong,
            );
            area.cut_left(drawn.width + if page::is_big(canvas.area()) { 3 } else { 1 });
        }
    }
}

impl Screen for ReviewScreen {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let gesture = mouse::read(input, self, context);
        if let (Gesture::Row(clicked), State::Done(_, index)) = (gesture, &mut self.state) {
            *index = clicked;
        }
        let Some(nav) = gesture.nav() else { return Request::Nothing };
        let (review, index) = match &mut self.state {
            _ if nav == Nav::Back => return Request::back(),
            State::Done(review, index) if !review.placements.is_empty() => (&*review, index),
            _ => return Request::Nothing,
        };
        let (last, moment) = (review.placements.len() - 1, review.placements[*index].retry_from);
        *index = match nav {
            Nav::Confirm | Nav::Letter('r') => {
                let judgement = review.placements[*index].clone();
                return self.retry(&judgement);
            }
            Nav::Letter('t') => {
                return Request::open(Destination::TakeOver(self.replay.clone(), moment));
            }
            Nav::Letter('f') => {
                let moment = self.timeline.seek(moment);
                let game = moment.playback().game();
                return Request::open(Destination::Share(game.position(), game.board().width()));
            }
            Nav::Right | Nav::Next => stops(review).find(|stop| stop > index).unwrap_or(*index),
            Nav::Left => stops(review).rfind(|stop| stop < index).unwrap_or(*index),
            Nav::Up => index.saturating_sub(1),
            Nav::Down => (*index + 1).min(last),
            Nav::First => 0,
            Nav::Last => last,
            _ => *index,
        };
        Request::Nothing
    }

    fn tick(&mut self, _: &Context) -> Request {
        if let State::Working(job, _) = &self.state
            && let Some(review) = job.take().flatten()
        {
            let is_ahead = |&stop: &usize| review.placements[stop].frame >= self.opens_from;
            let first = stops(&review).find(is_ahead).or(stops(&review).next()).unwrap_or(0);
            self.state = State::Done(review, first);
        }
        self.follow_up();
        Request::Nothing
    }

    fn wake_at(&self, context: &Context) -> Option<Instant> {
        (matches!(self.state, State::Working(..)) || self.thinking.is_some())
            .then(|| context.now + job::POLL_EVERY)
    }

    fn needs(&self) -> Needs {
        mouse::needs(false)
    }

    fn draw(&self, canvas: &mut Canvas, _: &Context) {
        match &self.state {
            State::Working(_, job) => {
                let (done, total) = job.done_and_total();
                let area = page::draw(canvas, "Review", &[("esc", "cancel")]);
                page::message(
                    canvas,
                    area,
                    "The bot is going through the game",
                    &format!("Piece {done} of {total}"),
                );
                progress::bar(canvas, area.centred(32, 5).last_row(), (done, total));
            }
            State::Done(review, _) if review.placements.is_empty() => {
                page::empty(
                    canvas,
                    "Review",
                    "Nothing to review",
                    &format!("{}.", review.why_empty().unwrap_or_default()),
                );
            }
            State::Done(review, index) => {
                let keys = [
                    ("←→", "mistakes"),
                    ("↑↓", "pieces"),
                    ("enter", "retry"),
                    ("t", "take over"),
                    ("f", "share"),
                    ("esc", "back"),
                ];
                // A match that was played online cannot be played on.
                let is_online = self.replay.setup().is_refereed();
                let keys = keys.into_iter().filter(|(key, _)| !(is_online && *key == "t"));
                page::draw(canvas, "Review", &keys.collect::<Vec<_>>());
                let mut area = page::inside(canvas.area());
                let line = if self.line.0 == Some(*index) { &self.line.1[..] } else { &[] };
                self.draw_wells(canvas, &mut area, &review.placements[*index], line);
                let mut area = area.inset(1, 0);
                self.draw_queue(canvas, area.cut_top(3), &review.placements[*index]);
                figures::draw_verdicts(canvas, &mut area, review, *index);
                figures::draw_graphs(canvas, area, review, *index);
            }
        }
    }
}
