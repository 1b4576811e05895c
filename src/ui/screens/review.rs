//! The bot's review of a game, mistake by mistake.

use std::time::Instant;

use ratatui::style::Style;

use crate::analysis::{self, Judgement, Review, Timeline, Verdict};
use crate::engine::{Frames, Position};
use crate::replay::Replay;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::context::Context;
use crate::ui::job::{self, Job, JobProgress};
use crate::ui::keyboard::Nav;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::{Screen, UserInput};
use crate::ui::widgets::well::Well;
use crate::ui::widgets::{chart, page, progress};
use crate::ui::{Look, format};

const TEXT_COLUMNS: i32 = 30;

pub struct ReviewScreen {
    replay: Replay,
    timeline: Timeline,
    opens_from: Frames,
    state: State,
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

fn style_of(verdict: Verdict, look: &Look) -> Style {
    match verdict {
        Verdict::Best => look.good,
        Verdict::Good => look.text,
        Verdict::Inaccuracy => look.accent,
        Verdict::Mistake | Verdict::Blunder => look.bad,
    }
}

impl ReviewScreen {
    pub fn new(replay: Replay, timeline: Timeline, opens_from: Frames) -> Self {
        let progress = JobProgress::default();
        let (reviewed, reporter) = (replay.clone(), progress.reporter());
        let job = Job::spawn(move || {
            analysis::review(&reviewed, |done, total| reporter.report(done, total))
        });
        Self { timeline, replay, opens_from, state: State::Working(job, progress) }
    }

    fn draw_wells(&self, canvas: &mut Canvas, area: &mut Area, judgement: &Judgement) {
        let better = match judgement.better {
            None => "None better",
            Some(_) if judgement.better_uses_hold => "Better: hold",
            Some(_) => "Better",
        };
        let width =
            ((area.width - TEXT_COLUMNS) / 2 - 1).max(i32::from(judgement.board.width()) + 2);
        for (title, piece) in [
            ("You played", Some(judgement.played)),
            (better, judgement.better.or(Some(judgement.played))),
        ] {
            let well = Well {
                piece,
                is_faded: true,
                ..Well::of_board(self.replay.setup().mode(), &judgement.board)
            };
            let below_title = Area::new(area.x, area.y + 1, width, area.height - 1);
            let room = page::room_for_well(canvas.area(), below_title, judgement.board.height());
            let Some(drawn) = well.draw_to_fit(canvas, room) else {
                return;
            };
            canvas.centred(Area { y: area.y, ..drawn }, title, canvas.look.strong);
            area.cut_left(drawn.width + 1);
        }
    }
}

/// `position` is what the player had before the placement.
fn draw_verdicts(
    canvas: &mut Canvas,
    area: &mut Area,
    review: &Review,
    index: usize,
    position: &Position,
) {
    let (look, judgement) = (canvas.look, &review.placements[index]);
    let mut this = area.cut_top(6);
    let place = format!(
        "Piece {} of {}, at {}",
        index + 1,
        review.placements.len(),
        format::clock(judgement.frame)
    );
    canvas.text(this.cut_top(1), &place, look.faint);
    let hold = position.hold.map(|hold| format!(", hold {}", hold.letter())).unwrap_or_default();
    let queue: String =
        position.queue.iter().take(7).flat_map(|kind| [' ', kind.letter()]).collect();
    canvas.text(this.cut_top(1), &format!("Queue{queue}{hold}"), look.faint);
    canvas.text(
        this.cut_top(1),
        &judgement.verdict.to_string().to_uppercase(),
        style_of(judgement.verdict, look).bold(),
    );
    if let Some(reason) = &judgement.reason {
        canvas.paragraph(&mut this, &format!("It {reason}."), look.text);
    }

    page::figure(canvas, area, "Accuracy", &format!("{} of 100", review.accuracy));
    for verdict in Verdict::ALL {
        let mut row = area.cut_top(1);
        canvas.right_aligned(row.cut_right(6), &review.count(verdict).to_string(), look.text);
        canvas.text(row, &format!("  {verdict}"), style_of(verdict, look));
    }
    let skipped = format!("{} more, not judged", format::counted(review.unreviewed, "piece"));
    canvas.text(area.cut_top(1), if review.unreviewed > 0 { &skipped } else { "" }, look.faint);
}

fn draw_graph(canvas: &mut Canvas, mut area: Area, review: &Review, index: usize) {
    let look = canvas.look;
    canvas.text(area.cut_top(1), "The position's worth", look.faint);
    let mut graph = area.cut_top(8);
    let pointers = graph.cut_bottom(1);
    for (column, range) in chart::columns(graph, review.placements.len()) {
        let part = &review.placements[range.clone()];
        let worth = part.iter().map(|placement| placement.worth).min().unwrap_or(0);
        let has_mistake = part.iter().any(|placement| placement.verdict >= Verdict::Mistake);
        chart::bar(
            canvas,
            column,
            f64::from(worth) / 100.0,
            if has_mistake { look.bad } else { look.faint },
        );
        let (pointer, style) = if range.contains(&index) {
            ("↑", look.accent)
        } else {
            (if has_mistake { "!" } else { "" }, look.bad)
        };
        canvas.text(Area { x: column.x, width: 1, ..pointers }, pointer, style);
    }
}

impl Screen for ReviewScreen {
    fn handle(&mut self, input: &UserInput, _: &Context) -> Request {
        let Some(nav) = input.nav() else { return Request::Nothing };
        let (review, index) = match &mut self.state {
            _ if nav == Nav::Back => return Request::back(),
            State::Done(review, index) if !review.placements.is_empty() => (&*review, index),
            _ => return Request::Nothing,
        };
        let (last, moment) = (review.placements.len() - 1, review.placements[*index].retry_from);
        *index = match nav {
            Nav::Confirm | Nav::Letter('r' | 't') => {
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
        Request::Nothing
    }

    fn wake_at(&self, context: &Context) -> Option<Instant> {
        matches!(self.state, State::Working(..)).then(|| context.now + job::POLL_EVERY)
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
                    "No piece was placed in this game.",
                );
            }
            State::Done(review, index) => {
                let keys = [
                    ("←→", "mistakes"),
                    ("↑↓", "every piece"),
                    ("enter", "retry from here"),
                    ("f", "share"),
                    ("esc", "back"),
                ];
                page::draw(canvas, "Review", &keys);
                let mut area = page::bounds(canvas.area()).inset(0, 1);
                self.draw_wells(canvas, &mut area, &review.placements[*index]);
                let mut area = area.inset(1, 1);
                let moment = self.timeline.seek(review.placements[*index].retry_from);
                draw_verdicts(
                    canvas,
                    &mut area,
                    review,
                    *index,
                    &moment.playback().game().position(),
                );
                draw_graph(canvas, area, review, *index);
            }
        }
    }
}
