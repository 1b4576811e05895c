//! What a result leads with: the figure that counts, and where it stands.

use std::time::Duration;

use ratatui::style::Style;

use super::{OWN_SEAT, is_shared, matches};
use crate::engine::{Frames, Goal, Outcome, Ranking, Status};
use crate::replay::Origin;
use crate::store::SavedGame;
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::nav::destination::Finished;
use crate::ui::old::canvas::{Area, Canvas, wrap};
use crate::ui::old::{pixel_font, shade};

/// The figure counts up to its value for this long.
pub const COUNT_UP: Duration = Duration::from_millis(700);
const GLINT: Duration = Duration::from_millis(1500);

/// Where a game stands in its table, or why it stands in none.
pub struct Standing {
    text: String,
    pub is_best: bool,
}

impl Standing {
    pub fn of(saved: &SavedGame, context: &Context) -> Self {
        let ordinary = |text: String| Self { text, is_best: false };
        let (details, outcome) = (saved.replay.details(), saved.replay.outcome());
        let Some((table, rank)) = context.scores.place_of(&saved.name) else {
            return ordinary(why_unranked(saved).into());
        };
        if let Some(tally) = details.difficulty().and_then(|bot| table.matches.get(&bot)) {
            return ordinary(format!("Against this bot: {tally}"));
        }
        let (ranking, place) = (table.ranking, format!("Rank {rank} of {}", table.entries.len()));
        if details.origin == Origin::ChosenSeed {
            return ordinary(format!("{place}; a chosen seed sets no best"));
        }
        let mut others = table.entries.iter().filter(|entry| entry.replay != saved.name);
        let other = others.find(|entry| entry.can_be_best(ranking)).map(|entry| entry.result);
        let other = other.map(|it| (format::result(ranking, &it), margin(ranking, &outcome, &it)));
        let is_best = table.personal_best().is_some_and(|best| best.replay == saved.name);
        let text = match (is_best, other) {
            (true, Some((old, Some(margin)))) => format!("{margin} better than {old} · {place}"),
            (true, Some((old, None))) => format!("It was {old} · {place}"),
            (false, Some((best, Some(margin)))) => {
                format!("{place} · {margin} behind your best, {best}")
            }
            (false, Some((best, None))) => format!("{place} · your best is {best}"),
            (_, None) => place,
        };
        let text = if is_best { format!("★ New personal best!  {text}") } else { text };
        Self { text, is_best }
    }
}

fn why_unranked(saved: &SavedGame) -> &'static str {
    let ranking = saved.replay.setup().mode().info().ranking;
    match saved.replay.details().origin {
        _ if ranking == Ranking::Unranked => "This mode is not ranked",
        Origin::SharedKeyboard => "A match between two people is not ranked",
        Origin::AgainstProgram => "A match against another program is not ranked",
        Origin::Online => "An online match is not ranked",
        Origin::TakeOver => "A take-over is not ranked",
        Origin::HigherStart => "A higher start is practice, and not ranked",
        Origin::Practice => "A game from a set position is not ranked",
        _ if ranking.admits(&saved.replay.outcome()) => "Not among the best hundred",
        _ => "Only a finished run is ranked",
    }
}

/// How far apart two results are, in the first thing that ranks them. `None` if they are level.
fn margin(ranking: Ranking, a: &Outcome, b: &Outcome) -> Option<String> {
    let count = |a: u64, b: u64, noun| (a != b).then(|| format::counted(a.abs_diff(b), noun));
    let seconds = f64::from(a.frames.0.abs_diff(b.frames.0)) / f64::from(Frames::SECOND.0);
    let time = (a.frames != b.frames).then(|| format!("{seconds:.2} s"));
    let level = count(a.level.into(), b.level.into(), "level");
    let grade = |it: &Outcome| it.grade.map_or(0, |grade| u64::from(grade.rank()) + 1);
    let combo = |it: &Outcome| it.best_combo.unwrap_or(0).into();
    match ranking {
        Ranking::Score => count(a.score, b.score, "point"),
        Ranking::Time | Ranking::Survival => time,
        Ranking::Grade => count(grade(a), grade(b), "grade").or(level).or(time),
        Ranking::Level => level.or(time),
        Ranking::Combo => count(combo(a), combo(b), "clear"),
        Ranking::Wins | Ranking::Unranked => None,
    }
}

pub fn title(finished: &Finished, standing: &Standing) -> String {
    let replay = &finished.saved.replay;
    let is_named = |&winner: &usize| {
        is_shared(finished) || (winner != OWN_SEAT && finished.round.games().len() > 2)
    };
    if let Some(winner) = finished.round.winner().filter(is_named) {
        return format!("Game over: {} wins", format::player_name(replay.details(), winner));
    }
    match (replay.outcome().status, replay.setup().rules()) {
        (Status::Won, _) if standing.is_best => "New best!",
        _ if standing.is_best => "Game over: new best!",
        _ if matches::is_won(finished) => "You win",
        (Status::Won, rules) if matches!(rules.goal, Goal::Time(_)) => "Time is up",
        (Status::Won, _) => "Finished",
        _ => "Game over",
    }
    .into()
}

/// The figure in large letters, counted up to `share` of its value, and what it is if that needs saying.
fn figure(finished: &Finished, share: f64) -> (String, Option<String>) {
    if !finished.rounds.is_empty() {
        let (figure, caption) = matches::result(finished);
        return (figure, Some(caption));
    }
    let (whole, ranking) =
        (finished.saved.replay.outcome(), finished.saved.replay.setup().mode().info().ranking);
    if let (Ranking::Grade | Ranking::Level, Some(grade)) = (ranking, whole.grade) {
        return (grade.to_string(), Some(format!("Grade {}", format::result(ranking, &whole))));
    }
    let part = |value: u32| (f64::from(value) * share) as u32;
    let counted = Outcome {
        score: if share < 1.0 { (whole.score as f64 * share) as u64 } else { whole.score },
        frames: Frames(part(whole.frames.0)),
        lines: part(whole.lines),
        level: part(whole.level),
        ..whole
    };
    (format::result(ranking, &counted).to_uppercase(), None)
}

pub struct Headline<'a> {
    pub finished: &'a Finished,
    pub standing: Standing,
    pub is_celebrated: bool,
    /// How long the screen has been open, while it still moves.
    pub age: Option<Duration>,
}

impl Headline<'_> {
    /// Takes its rows off the top of `area`, and leaves `kept` of them if it can.
    pub fn draw(&self, canvas: &mut Canvas, area: &mut Area, kept: i32, context: &Context) {
        let look = canvas.look;
        let (whole, caption) = figure(self.finished, 1.0);
        let is_unsaved = context.has_failed_to_save
            && context.unsaved.iter().any(|game| game.name == self.finished.saved.name);
        let standing = match &caption {
            Some(caption) => format!("{caption} · {}", self.standing.text),
            None => self.standing.text.clone(),
        };
        let style = if self.standing.is_best { look.good.bold() } else { look.text };
        let mut lines: Vec<(&str, Style)> =
            wrap(&standing, area.width).into_iter().map(|line| (line, style)).collect();
        let forfeit = self.finished.forfeit.iter().flat_map(|why| wrap(why, area.width));
        lines.extend(forfeit.map(|line| (line, look.bad)));
        lines.extend(is_unsaved.then_some(("Not saved. Ctrl+S or Ctrl+W tries again.", look.bad)));

        let spare = area.height - lines.len() as i32 - kept - 1;
        let least = pixel_font::HEIGHT.min(area.height - lines.len() as i32 - 2);
        let room = Area { height: spare.min(area.height * 3 / 10 + 1).max(least), ..*area };
        let scale = pixel_font::fitting_scale(canvas, room, &whole, 4);
        let place = area.cut_top(scale.map_or(1, pixel_font::height));
        self.draw_figure(canvas, place, scale.unwrap_or(0));
        area.cut_top(i32::from(spare > place.height));
        lines.into_iter().for_each(|(line, style)| canvas.centred(area.cut_top(1), line, style));
        area.cut_top(i32::from(area.height > kept || area.height > 8));
    }

    fn draw_figure(&self, canvas: &mut Canvas, place: Area, scale: i32) {
        let look = canvas.look;
        let time = self.age.map_or(1.0, |age| age.div_duration_f64(COUNT_UP).min(1.0));
        let (text, _) = figure(self.finished, 1.0 - (1.0 - time).powi(3));
        let since_counted = self.age.and_then(|age| age.checked_sub(COUNT_UP));
        let glint = since_counted.map(|time| (100.0 * time.div_duration_f64(GLINT)) as i32);
        pixel_font::draw_scaled(canvas, place, &text, scale, |spot| match self.is_celebrated {
            true => shade::rainbow(look, spot, glint),
            false => shade::embossed(look.accent, spot.row, spot.rows),
        });
    }
}
