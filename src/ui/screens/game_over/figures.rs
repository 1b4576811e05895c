//! A finished solo game in figures.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use super::charts;
use crate::analysis::Stats;
use crate::engine::{Figure, Goal, Leveling, PieceKind, Scoring};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::look::Look;
use crate::ui::nav::destination::Finished;
use crate::ui::widgets::tally::{self, Sections, Splits};
use crate::ui::widgets::{FigureList, chart, stage};

const GAME_WIDTH: u16 = 15;
const CLEARS_WIDTH: u16 = 16;
const MEANING_WIDTH: u16 = 23;
const FIGURES_WIDTH: u16 = GAME_WIDTH + 2 + MEANING_WIDTH;

/// A figure for experts, with what it means.
struct Rate {
    label: &'static str,
    value: String,
    meaning: &'static str,
}

/// There are none unless the panel beside the well showed the speed.
fn rates(finished: &Finished, context: &Context) -> Vec<Rate> {
    let replay = &finished.saved.replay;
    let stats = &finished.stats[Finished::OWN_SEAT];
    if replay.setup().rules().has_console_look() {
        return console_rates(stats);
    }
    if !stage::panel(replay.setup().mode(), &context.settings).contains(&Figure::PiecesPerSecond) {
        return Vec::new();
    }
    let pieces = replay.outcome().pieces;
    let rate = |label, value, meaning| Rate { label, value, meaning };
    let mut rates = vec![
        rate("PPS", format::pieces_per_second(pieces, replay.length()), "pieces a second"),
        rate("KPP", format::ratio(stats.keys.into(), pieces.into()), "keys a piece"),
    ];
    if stats.judges_finesse() {
        let finesse = format::finesse(stats.faults, stats.judged);
        rates.push(rate("Faults", stats.faults.to_string(), "pieces that wasted keys"));
        rates.push(rate("Finesse", finesse, "pieces that wasted none"));
    }
    rates
}

fn console_rates(stats: &Stats) -> Vec<Rate> {
    let figures = &stats.console;
    let rate = |label, value, meaning| Rate { label, value, meaning };
    let tetris_rate = stats.tetris_rate().map_or("-".into(), |rate| format!("{rate}%"));
    let transition = figures.transition_score.map_or("-".into(), format::grouped);
    vec![
        rate("Tetris", tetris_rate, "of the rows"),
        rate("Burn", figures.burn.to_string(), "rows since a tetris"),
        rate("Drought", figures.longest_drought.to_string(), "most pieces with no I"),
        rate("Trans", transition, "score at first level-up"),
        rate("DAS", format!("{:.1}", figures.mean_charge()), "mean charge, of 16"),
        rate("Taps", format::tap_rate(figures.fastest_tap_rate()), "the fastest burst"),
    ]
}

/// The medals of an arcade game, or the pieces of one on the console. Otherwise it is empty.
fn last_line(finished: &Finished, look: &Look) -> Line<'static> {
    let rules = finished.saved.replay.setup().rules();
    let stats = &finished.stats[Finished::OWN_SEAT];
    if rules.has_console_look() {
        let counts = PieceKind::ALL.into_iter().zip(stats.console.pieces);
        let spans = counts.map(|(kind, count)| {
            [
                Span::styled(kind.letter().to_string(), look.faint),
                Span::styled(format!("{count} "), look.strong),
            ]
        });
        return [Span::styled("Dealt   ", look.faint)].into_iter().chain(spans.flatten()).collect();
    }
    let medals = stats.medals.earned(rules, &stats.sections, finished.best.as_ref());
    let mut line = tally::medals(&medals, look);
    if !medals.is_empty() {
        line.spans.insert(0, Span::styled("Medals  ", look.faint));
    }
    line
}

/// The figures of the game as a whole, and those of its clears.
fn counts<'a>(finished: &Finished, look: &'a Look) -> [FigureList<'a>; 2] {
    let outcome = finished.saved.replay.outcome();
    let rules = finished.saved.replay.setup().rules();
    let mut game = FigureList::new(look).figure("Time", outcome.frames);
    if rules.scoring != Scoring::None {
        game = game.figure("Score", format::grouped(outcome.score));
    }
    if rules.leveling != Leveling::Fixed {
        game = game.figure("Level", outcome.level);
    }
    game = game.figure("Lines", outcome.lines).figure("Pieces", outcome.pieces);
    [game, tally::clears(&finished.stats[Finished::OWN_SEAT], rules, look)]
}

/// The rows of the section table or of the splits, with a heading.
fn progress_height(finished: &Finished) -> u16 {
    let now = finished.saved.replay.outcome().frames;
    let sections = finished.stats[Finished::OWN_SEAT].sections.rows(now, None);
    match (sections.len(), finished.pace.splits(now, None).len()) {
        (0, 0) => 0,
        (0, splits) => splits as u16 + 1,
        // Sections have their heading only from five rows on, and a row for the pace.
        (sections, _) => (sections as u16 + 2).max(5),
    }
}

/// The rows that the figures need, without any chart.
pub fn height(finished: &Finished, context: &Context) -> u16 {
    let [game, clears] = counts(finished, &context.look);
    let figures = game.height().max(clears.height()) + rates(finished, context).len() as u16;
    let figures = figures + u16::from(last_line(finished, &context.look).width() > 0);
    figures.max(progress_height(finished))
}

/// The figures stand at the left. The charts go under them in a tall area, and otherwise beside them.
pub fn draw(frame: &mut Frame, area: Rect, finished: &Finished, context: &Context) {
    let look = &context.look;
    let rates = rates(finished, context);
    let needed = height(finished, context) + u16::from(!rates.is_empty());
    let is_tall = area.height > needed + 2 * chart::MIN_HEIGHT + 2;
    let rows = Layout::vertical([Length(if is_tall { needed + 1 } else { area.height }), Fill(1)]);
    let [upper, lower] = area.layout(&rows);
    let width = if rates.is_empty() { GAME_WIDTH + 3 + CLEARS_WIDTH } else { FIGURES_WIDTH };
    let spacing = if area.width > 80 || rates.is_empty() { 4 } else { 2 };
    let [left, right] =
        upper.layout(&Layout::horizontal([Length(width), Fill(1)]).spacing(spacing));
    let progress_rows = progress_height(finished);
    let is_alone = is_tall && progress_rows == 0;
    let left = if is_alone { upper.centered_horizontally(Length(width)) } else { left };

    let [game, clears] = counts(finished, look);
    let count_rows = game.height().max(clears.height());
    let last_rows = u16::from(last_line(finished, look).width() > 0);
    let gap = u16::from(left.height > count_rows + rates.len() as u16 + last_rows);
    let [counts, rest] = left.layout(&Layout::vertical([Length(count_rows), Fill(1)]).spacing(gap));
    let [game_area, clears_area] =
        counts.layout(&Layout::horizontal([GAME_WIDTH, CLEARS_WIDTH]).spacing(3));
    frame.render_widget(&game, game_area);
    frame.render_widget(&clears, clears_area);
    let [rate_area, last] = rest.layout(&Layout::vertical([Length(rates.len() as u16), Fill(1)]));
    draw_rates(frame, rate_area, &rates, look);
    frame.render_widget(last_line(finished, look), last);

    let gap = u16::from(progress_rows > 0 && right.height > progress_rows + chart::MIN_HEIGHT);
    let [progress, beside] =
        right.layout(&Layout::vertical([Length(progress_rows), Fill(1)]).spacing(gap));
    if progress.width >= tally::WIDTH {
        draw_progress(frame, progress, finished, look);
    }
    charts::draw(frame, if is_tall { lower } else { beside }, finished, look);
}

fn draw_rates(frame: &mut Frame, area: Rect, rates: &[Rate], look: &Look) {
    for (rate, row) in rates.iter().zip(area.rows()) {
        let columns = Layout::horizontal([Length(GAME_WIDTH), Fill(1)]).spacing(2);
        let [figure, meaning] = row.layout(&columns);
        frame.render_widget(&FigureList::new(look).figure(rate.label, &rate.value), figure);
        if meaning.width >= MEANING_WIDTH {
            frame.render_widget(Span::styled(rate.meaning, look.faint), meaning);
        }
    }
}

/// The arcade's sections, or else the splits.
fn draw_progress(frame: &mut Frame, area: Rect, finished: &Finished, look: &Look) {
    let now = finished.saved.replay.outcome().frames;
    let best = finished.best.as_ref();
    let table = &finished.stats[Finished::OWN_SEAT].sections;
    if !table.is_empty() {
        return frame.render_widget(Sections { table, now, best, look }, area);
    }
    let goal = finished.saved.replay.setup().rules().goal;
    let unit = if matches!(goal, Goal::Time(_)) { "score by time" } else { "time by rows" };
    let heading = vec![Span::styled("Splits  ", look.strong), Span::styled(unit, look.faint)];
    let [title, splits] = area.layout(&Layout::vertical([Length(1), Fill(1)]));
    frame.render_widget(Line::from(heading), title);
    frame.render_widget(Splits { pace: &finished.pace, best, goal, now, look }, splits);
}
