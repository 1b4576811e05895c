//! One measure of a mode's games over time: a bar for each, and a line for the running average.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::engine::{Frames, Ranking, Status};
use crate::store::{Faults, Listing};
use crate::ui::format;
use crate::ui::look::Look;
use crate::ui::widgets::chart::{self, Bar, Chart};
use crate::ui::widgets::{page, text};

/// The games that the running average covers.
const AVERAGED: usize = 10;

/// What a chart shows of each game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Result,
    Speed,
    Finesse,
}

impl Measure {
    pub const ALL: [Self; 3] = [Self::Result, Self::Speed, Self::Finesse];

    pub fn name(self) -> &'static str {
        match self {
            Self::Result => "Result",
            Self::Speed => "Speed",
            Self::Finesse => "Finesse",
        }
    }

    fn title(self, ranking: Ranking) -> &'static str {
        match (self, ranking) {
            (Self::Speed, _) => "Pieces a second",
            (Self::Finesse, _) => "No wasted keys",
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

    /// The top of a scale that reaches `highest`.
    fn top(self, ranking: Ranking, highest: f64) -> f64 {
        const MINUTE: f64 = 3600.0;
        match (self, ranking) {
            (Self::Speed, _) => chart::round_up(highest.max(1.0)),
            (Self::Finesse, _) | (_, Ranking::Wins) => 100.0,
            (_, Ranking::Time | Ranking::Survival) if highest <= MINUTE => {
                60.0 * chart::round_up((highest / 60.0).max(2.0))
            }
            (_, Ranking::Time | Ranking::Survival) => MINUTE * chart::round_up(highest / MINUTE),
            _ => chart::round_up(highest.max(4.0)),
        }
    }

    /// A round value of that scale.
    fn label(self, ranking: Ranking, value: f64) -> String {
        match (self, ranking) {
            (Self::Speed, _) => format!("{value:.1}"),
            (Self::Finesse, _) | (_, Ranking::Wins) => format!("{value:.0}%"),
            (_, Ranking::Time | Ranking::Survival) => format::whole_seconds(Frames(value as u32)),
            _ => self.text(ranking, value),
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
    let mut samples: Vec<Sample> = Vec::new();
    let mut best: Option<&Listing> = None;
    for &game in games {
        let Some(value) = measure.of(game) else { continue };
        let beats =
            |best: &Listing| game.ranking.compare(&game.entry.result, &best.entry.result).is_lt();
        let is_record = game.entry.can_be_best(game.ranking) && best.is_none_or(beats);
        if is_record {
            best = Some(game);
        }
        let recent = &samples[samples.len().saturating_sub(AVERAGED - 1)..];
        let sum = recent.iter().map(|sample| sample.value).sum::<f64>() + value;
        let average = sum / (recent.len() + 1) as f64;
        samples.push(Sample { game, value, average, is_record });
    }
    samples
}

/// `games` are of one table, oldest first. As many of the latest as fit are shown.
pub fn draw(frame: &mut Frame, area: Rect, games: &[&Listing], measure: Measure, look: &Look) {
    let samples = samples(games, measure);
    let Some(latest) = samples.last() else {
        let (heading, advice) = match games {
            [] => ("No ranked result yet", "Play this mode to its end, and a chart begins here."),
            _ => ("Nothing to chart", "Finesse is judged with SRS, in a well ten wide."),
        };
        return page::draw_message(frame, area, heading, advice, look);
    };
    let ranking = latest.game.ranking;
    let [chart_area, legend] = area.layout(&Layout::vertical([Fill(1), Length(1)]));
    let last = |count: usize| &samples[samples.len().saturating_sub(count)..];
    let values = last(area.width.into()).iter().map(|sample| sample.value.max(sample.average));
    let mut chart = Chart {
        title: measure.title(ranking),
        legend: Line::styled(format!("latest {}", measure.text(ranking, latest.value)), look.faint),
        top: measure.top(ranking, values.fold(0.0, f64::max)),
        label: &|value| measure.label(ranking, value),
        ends: Default::default(),
        look,
    };
    let shown = last(chart.capacity(chart_area).max(1));
    chart.ends = [&shown[0], latest].map(|sample| format::day(sample.game.entry.details.date));
    let star = Span::styled("★", look.accent);
    let bar = |sample: &Sample| Bar {
        value: sample.value,
        style: if sample.is_record { look.accent } else { look.frame },
        line: Some(sample.average),
        mark: sample.is_record.then(|| star.clone()),
    };
    chart.render(&shown.iter().map(bar).collect::<Vec<_>>(), chart_area, frame.buffer_mut());

    let averaged = format::counted(samples.len().min(AVERAGED) as u64, "game");
    let average = format!("─ average of {averaged}: {}", measure.text(ranking, latest.average));
    let record = "★ set a best";
    let has_record = shown.iter().any(|sample| sample.is_record)
        && format::width_of(&average) + 2 + format::width_of(record) <= legend.width;
    let record = Span::styled(if has_record { record } else { "" }, look.accent.not_bold());
    frame.render_widget(
        text::spread(Span::styled(average, look.text), record, legend.width),
        legend,
    );
}
