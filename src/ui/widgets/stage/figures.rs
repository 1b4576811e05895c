//! The lines of the side panel.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Alignment, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::analysis::{ConsoleFigures, Lead, Stats};
use crate::engine::{Figure, Frames, Game, Goal, Grading, Mode};
use crate::ui::format::{self, width_of};
use crate::ui::look::Look;
use crate::ui::widgets::big_text::BigText;
use crate::ui::widgets::figure_list::FigureList;
use crate::ui::widgets::well::rows_left;

/// The figures that may stand in block letters. Those that change on every tick would flicker.
const LARGE: [Figure; 6] =
    [Figure::Score, Figure::Time, Figure::Level, Figure::Lines, Figure::Garbage, Figure::BestCombo];
const MAX_LARGE: usize = 3;

/// All that a seat's figures are worked out from.
pub struct Figures<'a> {
    pub mode: &'a Mode,
    pub game: &'a Game,
    pub stats: &'a Stats,
    pub lead: Option<Lead>,
    pub look: &'a Look,
}

impl<'a> Figures<'a> {
    /// A row for each of `figures` that this game has.
    pub fn list(&self, figures: &[Figure]) -> FigureList<'a> {
        let mut list = FigureList::new(self.look);
        for &figure in figures {
            if let Some((label, value)) = self.line(figure) {
                list = list.styled_figure(label, value, self.style(figure));
            }
            if let Some(left) = self.rows_left(figure) {
                list = list.styled_figure("LEFT", left, self.look.accent);
            }
        }
        list
    }

    /// Draws as many of the leading figures as fit `area` in block letters, the first at `scale`.
    /// Returns the rows that they took, and the figures that are left.
    pub fn render_large(
        &self,
        figures: &[Figure],
        scale: u16,
        area: Rect,
        buffer: &mut Buffer,
    ) -> (u16, Vec<Figure>) {
        let mut small = Vec::new();
        let mut rows_taken = 0;
        let mut drawn = 0;
        for &figure in figures {
            let scale = if drawn == 0 { scale } else { 1 };
            // Letters of an odd scale leave half a row free under their label.
            let rows = BigText::height(scale) + 2 + (scale + 1) % 2;
            let can_be_large = drawn < MAX_LARGE
                && rows_taken + rows <= area.height
                && LARGE.contains(&figure)
                && !self.look.is_ascii
                && self.rows_left(figure).is_none();
            let Some((label, value)) = self.line(figure).filter(|_| can_be_large) else {
                small.push(figure);
                continue;
            };
            let style = if drawn == 0 { self.look.accent.not_bold() } else { self.look.text };
            let place = Rect { y: area.y + rows_taken, height: rows - 1, ..area };
            self.render_one_large(label, &value, scale, style, place, buffer);
            rows_taken += rows;
            drawn += 1;
        }
        (rows_taken, small)
    }

    fn render_one_large(
        &self,
        label: &str,
        value: &str,
        scale: u16,
        style: Style,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let look = self.look;
        // Tenths and goals stay small.
        let (large, small) = value.split_at(value.find(['.', '/']).unwrap_or(value.len()));
        let small_width = width_of(small) + u16::from(!small.is_empty());
        let [label_row, below] = area.layout(&Layout::vertical([Length(1), Fill(1)]));
        let [digits, tail] = below.layout(&Layout::horizontal([Fill(1), Length(small_width)]));
        let at_bottom = |area: Rect, rows| Rect { y: area.bottom() - rows, height: rows, ..area };
        Line::styled(label, look.faint).right_aligned().render(label_row, buffer);
        Line::styled(small, look.text).right_aligned().render(at_bottom(tail, 1), buffer);
        let letters =
            BigText::new(large, look).max_scale(scale).embossed(style).alignment(Alignment::Right);
        match letters.size_within(digits) {
            Some(size) => letters.render(at_bottom(digits, size.height), buffer),
            None => Line::styled(large, look.strong)
                .right_aligned()
                .render(at_bottom(digits, 1), buffer),
        }
    }

    /// What follows the figure of the rows that a race is for.
    fn rows_left(&self, figure: Figure) -> Option<u32> {
        let is_dig = matches!(self.game.rules().goal, Goal::Dig { .. });
        let counted = if is_dig { Figure::Garbage } else { Figure::Lines };
        rows_left(self.mode, self.game).filter(|_| figure == counted)
    }

    /// A label and a value, if this game has that figure.
    fn line(&self, figure: Figure) -> Option<(&'static str, String)> {
        let outcome = self.game.outcome();
        let rules = self.game.rules();
        let stats = self.stats;
        let out_of = |done: u32, goal: Option<u32>| {
            goal.map_or(done.to_string(), |goal| format!("{}/{goal}", done.min(goal)))
        };
        Some(match figure {
            Figure::Score => ("SCORE", format::grouped(outcome.score)),
            Figure::Level => {
                let next_stop = rules.level_stop(outcome.level).map(|stop| stop + 1);
                ("LEVEL", out_of(outcome.level, next_stop))
            }
            Figure::Lines => {
                let goal = if let Goal::Rows(rows) = rules.goal { Some(rows) } else { None };
                ("LINES", out_of(outcome.lines, goal))
            }
            Figure::Time => match (self.game.roll_remaining(), rules.goal) {
                (Some(remaining), _) => ("ROLL", format::clock(remaining)),
                (None, Goal::Time(time)) => ("TIME", format::clock(time - outcome.frames)),
                (None, _) if self.mode.counts_tenths() => ("TIME", format::clock(outcome.frames)),
                (None, _) => ("TIME", format::whole_seconds(outcome.frames)),
            },
            Figure::Pace => ("PACE", format::lead(self.lead?)),
            Figure::Pieces => ("PIECES", outcome.pieces.to_string()),
            Figure::PiecesPerSecond => {
                ("PPS", format::pieces_per_second(outcome.pieces, self.game.frame()))
            }
            Figure::KeysPerPiece => {
                ("KPP", format::ratio(stats.keys.into(), outcome.pieces.into()))
            }
            Figure::Faults => {
                ("FAULTS", stats.judges_finesse().then_some(stats.faults)?.to_string())
            }
            Figure::Grade if rules.hides_grade() && !self.game.is_over() => ("GRADE", "?".into()),
            Figure::Grade => ("GRADE", outcome.grade.map_or("-".into(), |grade| grade.to_string())),
            Figure::NextGrade => {
                let Grading::Score { grades, .. } = &rules.grading else { return None };
                (
                    "NEXT AT",
                    format::grouped(grades.next_after(outcome.score.try_into().ok()?)?.into()),
                )
            }
            Figure::Section => ("SECTION", format::clock(self.section_time())),
            Figure::Garbage => {
                let goal = if let Goal::Dig { rows, .. } = rules.goal { Some(rows) } else { None };
                ("DUG", out_of(self.game.garbage_cleared(), goal))
            }
            Figure::TetrisRate => {
                ("TETRISES", stats.tetris_rate().map_or("-".into(), |rate| format!("{rate}%")))
            }
            Figure::Drought => ("DROUGHT", stats.console.drought.to_string()),
            Figure::Burn => ("BURN", stats.console.burn.to_string()),
            Figure::Transition => {
                ("TRANS", stats.console.transition_score.map_or("-".into(), format::grouped))
            }
            Figure::Das => ("DAS", self.das_meter()),
            Figure::TapRate => ("TAPS", format::tap_rate(stats.console.tap_rate())),
            Figure::Attack => ("SENT", stats.attack.to_string()),
            Figure::BestCombo => ("BEST COMBO", stats.best_combo.to_string()),
            Figure::AttackPerMinute => ("APM", format!("{:.1}", stats.round.attack_per_minute())),
            Figure::AttackPerPiece => ("APP", format!("{:.2}", stats.round.attack_per_piece())),
            Figure::VersusScore => ("VS", format!("{:.0}", stats.round.versus_score())),
            Figure::BackToBack => ("B2B", stats.round.chain.to_string()),
            Figure::Received => ("RCVD", stats.round.received.to_string()),
            Figure::Cancelled => ("CANC", stats.round.cancelled.to_string()),
        })
    }

    /// How much of `whole` DAS is charged.
    fn das_share(&self, whole: u32) -> u32 {
        let (das, _) = self.game.rules().das_and_arr(self.game.speed_level(), self.game.handling());
        whole * self.game.das_charge().0 / Frames::covering(das).0.max(1)
    }

    /// A bar and its number.
    fn das_meter(&self) -> String {
        let bar = "━".repeat(self.das_share(4) as usize);
        format!("{bar} {:2}", self.game.das_charge().0)
    }

    /// The time in this section or, once the last has ended, that section's time.
    fn section_time(&self) -> Frames {
        let rows = self.stats.sections.rows(self.game.outcome().frames, None);
        let begun = rows.iter().rfind(|row| row.time > Frames::ZERO);
        begun.map_or(self.game.outcome().frames, |row| row.time)
    }

    fn style(&self, figure: Figure) -> Style {
        let look = self.look;
        match (figure, self.lead) {
            (Figure::Pace, Some(lead)) if lead.is_ahead() => look.good,
            (Figure::Pace, _) => look.bad,
            (Figure::Drought, _) if self.stats.console.drought >= ConsoleFigures::DROUGHT => {
                look.bad
            }
            // Of the NES's sixteen frames, up to nine lose the charge and fifteen keep it.
            (Figure::Das, _) => match self.das_share(16) {
                ..=9 => look.bad,
                10..=14 => look.accent,
                _ => look.good,
            },
            _ => look.strong,
        }
    }
}
