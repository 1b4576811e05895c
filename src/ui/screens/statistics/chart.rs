//! One measure of a mode's games over time: a bar for each, and a line for the running average.

use crate::engine::{Frames, Ranking, Status};
use crate::store::{Faults, Listing};
use crate::ui::old::canvas::{Area, Canvas, width_of};
use crate::ui::old::{chart, page};
use crate::ui::{Depth, format};

/// The games that the running average covers.
const AVERAGED: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Result,
    Speed,
    Finesse,
}

impl Measure {
    pub const ALL: [Self; 3] = [Self::Result, Self::Speed, Self::Finesse];

    fn title(self, ranking: Ranking) -> &'static str {
        match (self, ranking) {
            (Self::Speed, _) => "Pieces a second",
            (Self::Finesse, _) => "Finesse",
            (_, Ranking::Score) => "Score",
            (_, Ranking::Time) => "Time; lower is better",
            (_, Ranking::Grade | Ranking::Level) => "Level",
            (_, Ranking::Wins) => "Matches won",
            (_, Ranking::Survival) => "Time survived",
            (_, Ranking::Combo) => "Longest combo",
            _ => "Lines",
        }
    }

    fn of(self, game: &Listing) -> Option<f64> {
        let outcome = game.entry.result;
        let pieces = f64::from(outcome.pieces);
        let value = match (self, game.ranking, game.faults) {
            (Self::Speed, ..) => pieces * f64::from(Frames::SECOND.0) / f64::from(game.length.0),
            (Self::Finesse, _, Faults::Counted { faults, judged }) => {
                100.0 * (1.0 - f64::from(faults) / f64::from(judged))
            }
            (Self::Finesse, ..) => return None,
            (_, Ranking::Score, _) => outcome.score as f64,
            (_, Ranking::Time | Ranking::Survival, _) => outcome.frames.0.into(),
            (_, Ranking::Combo, _) => outcome.best_combo?.into(),
            (_, Ranking::Grade | Ranking::Level, _) => outcome.level.into(),
            (_, Ranking::Wins, _) => 100.0 * f64::from(outcome.status == Status::Won),
            _ => outcome.lines.into(),
        };
        value.is_finite().then_some(value)
    }

    fn text(self, ranking: Ranking, value: f64) -> String {
        match (self, ranking) {
            (Self::Speed, _) => format!("{value:.2}"),
            (Self::Finesse, _) | (_, Ranking::Wins) => format!("{value:.1}%"),
            (_, Ranking::Time | Ranking::Survival) => Frames(value.round() as u32).to_string(),
            _ => format::grouped(value.round() as u64),
        }
    }
}

/// A game as it is charted.
struct Sample<'a> {
    game: &'a Listing,
    value: f64,
    average: f64,
    is_record: bool,
}

fn samples<'a>(games: &[&'a Listing], measure: Measure) -> Vec<Sample<'a>> {
    let (mut samples, mut best) = (Vec::<Sample>::new(), None::<&Listing>);
    for (game, value) in games.iter().filter_map(|&game| Some((game, measure.of(game)?))) {
        let beats =
            |best: &Listing| game.ranking.compare(&game.entry.result, &best.entry.result).is_lt();
        let is_record = game.entry.can_be_best(game.ranking) && best.is_none_or(beats);
        best = is_record.then_some(game).or(best);
        let recent = &samples[samples.len().saturating_sub(AVERAGED - 1)..];
        let average =
            (recent.iter().map(|it| it.value).sum::<f64>() + value) / (recent.len() + 1) as f64;
        samples.push(Sample { game, value, average, is_record });
    }
    samples
}

/// `games` are of one table, oldest first. As many of the latest as fit are shown.
pub fn draw(canvas: &mut Canvas, mut area: Area, games: &[&Listing], measure: Measure) {
    let (look, samples) = (canvas.look, samples(games, measure));
    let Some(latest) = samples.last() else {
        let (heading, advice) = match games {
            [] => ("No ranked result yet", "Play this mode to its end, and a chart begins here."),
            _ => ("Nothing to chart", "Finesse is judged with SRS, in a well ten wide."),
        };
        return page::message(canvas, area, heading, advice);
    };
    let ranking = latest.game.ranking;
    let text = |value| measure.text(ranking, value);
    let rest = canvas.text(area.cut_top(1), measure.title(ranking), look.strong);
    let averaged = samples.len().min(AVERAGED) as u64;
    canvas.right_aligned(
        rest,
        &format!("─ average of {}: {}", format::counted(averaged, "game"), text(latest.average)),
        look.good,
    );
    if let Some(best) = samples.iter().rfind(|sample| sample.is_record)
        && area.width > canvas.area().width / 2
    {
        let best = format::result(ranking, &best.game.entry.result);
        canvas.centred(
            area.cut_bottom(1),
            &format!("Bright bars were personal bests. Yours is {best}."),
            look.faint,
        );
    }

    // The scale covers only the range of what is shown, so that a tenth of a second can be seen.
    let axis_width = samples.iter().map(|sample| width_of(&text(sample.value))).max().unwrap_or(0);
    let shown =
        &samples[samples.len().saturating_sub((area.width - axis_width - 2).max(1) as usize)..];
    let values = || shown.iter().flat_map(|sample| [sample.value, sample.average]);
    let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
    let dates = area.cut_bottom(1);
    let axis = area.cut_left(axis_width);
    area.cut_left(1);
    canvas.fill(area.cut_left(1), '│', look.frame);
    canvas.right_aligned(axis.row(0), &text(high), look.faint);
    if high > low {
        canvas.right_aligned(axis.last_row(), &text(low), look.faint);
    }
    let rest = canvas.text(
        Area { y: dates.y, ..area },
        &format::date(shown[0].game.entry.details.date),
        look.faint,
    );
    if shown.len() > 1 {
        canvas.right_aligned(rest, &format::date(latest.game.entry.details.date), look.faint);
    }

    // The lowest value fills half of the bottom row, beside its label.
    let rows = f64::from(area.height);
    let height = |value: f64| {
        if high > low { 0.5 + (value - low) / (high - low) * (rows - 1.0) } else { rows - 0.5 }
    };
    let ordinary = if look.depth == Depth::NoColour { look.grid } else { look.frame };
    let pitch = chart::columns(area, shown.len()).nth(1).map_or(1, |(second, _)| second.x - area.x);
    for ((column, _), sample) in chart::columns(area, shown.len()).zip(shown) {
        let style = if sample.is_record { look.accent } else { ordinary };
        chart::bar(canvas, column, height(sample.value) / rows, style);
        let row = height(sample.average).floor();
        let mut line = Area { width: pitch, ..column }.row(column.height - 1 - row as i32);
        // The line passes behind a bar, so that it cuts no gap into it.
        line.cut_left(if height(sample.value) > row { column.width } else { 0 });
        canvas.fill(line, '─', look.good);
    }
}
