//! The lines of the side panel.

use ratatui::style::Style;

use super::{pixel_font, shade};
use crate::analysis::{Lead, Stats};
use crate::engine::{Figure, Frames, Game, Goal, Grading, Mode, Ranking};
use crate::ui::canvas::{Area, Canvas, width_of};
use crate::ui::{Look, format};

/// The figures that may stand in large letters. Those that change on every tick would flicker.
const LARGE: [Figure; 6] =
    [Figure::Score, Figure::Time, Figure::Level, Figure::Lines, Figure::Garbage, Figure::BestCombo];
const MOST_LARGE: usize = 3;

/// The rows still to be cleared, in a race against the clock.
pub fn rows_left(mode: &Mode, game: &Game) -> Option<u32> {
    match game.rules().goal {
        _ if mode.info().ranking != Ranking::Time => None,
        Goal::Rows(rows) => Some(rows.saturating_sub(game.outcome().lines)),
        Goal::Dig { rows, .. } => Some(rows.saturating_sub(game.garbage_cleared())),
        _ => None,
    }
}

pub struct Figures<'a> {
    pub mode: &'a Mode,
    pub game: &'a Game,
    pub stats: &'a Stats,
    pub lead: Option<Lead>,
}

impl Figures<'_> {
    /// Draws a row for each figure that this game has, and takes them off the top of `area`.
    pub fn draw(&self, canvas: &mut Canvas, area: &mut Area, figures: &[Figure]) {
        for &figure in figures {
            let Some((label, value)) = self.line(figure) else { continue };
            draw_line(canvas, area.cut_top(1), label, &value, self.style(figure, canvas.look));
            if let Some(left) = self.rows_left(figure) {
                draw_line(canvas, area.cut_top(1), "LEFT", &left.to_string(), canvas.look.accent);
            }
        }
    }

    /// Draws as many of the leading figures as fit `area` in large letters, the first at `size`,
    /// and takes them out of `figures`. Returns the rows that they took.
    pub fn draw_large(
        &self,
        canvas: &mut Canvas,
        mut area: Area,
        figures: &mut Vec<Figure>,
        size: i32,
    ) -> i32 {
        let (look, top, mut drawn) = (canvas.look, area.y, 0);
        figures.retain(|&figure| {
            let size = if drawn == 0 { size } else { 1 };
            // Letters of an odd size leave half a row free under their label.
            let rows = pixel_font::height(size) + 2 + (size + 1) % 2;
            let fits = drawn < MOST_LARGE && rows <= area.height && LARGE.contains(&figure);
            let line = self
                .line(figure)
                .filter(|_| fits && !look.is_ascii && self.rows_left(figure).is_none());
            let Some((label, value)) = line else { return true };
            let mut place = area.cut_top(rows);
            canvas.right_aligned(place.cut_top(1), label, look.faint);
            place.cut_bottom(1);
            // Tenths and goals stay small.
            let (large, small) = value.split_at(value.find(['.', '/']).unwrap_or(value.len()));
            canvas.text(place.cut_right(width_of(small)).last_row(), small, look.text);
            place.cut_right(i32::from(!small.is_empty()));
            let style = if drawn == 0 { look.accent.not_bold() } else { look.text };
            match pixel_font::fitting_scale(canvas, place, large, size) {
                Some(size) => {
                    let place = place
                        .cut_bottom(pixel_font::height(size))
                        .cut_right(pixel_font::width(large, size));
                    pixel_font::draw_scaled(canvas, place, large, size, |spot| {
                        shade::embossed(style, spot.row, spot.rows)
                    });
                }
                None => canvas.right_aligned(place.last_row(), large, look.strong),
            }
            drawn += 1;
            false
        });
        area.y - top
    }

    /// What follows the figure of the rows that a race is for.
    fn rows_left(&self, figure: Figure) -> Option<u32> {
        let is_dig = matches!(self.game.rules().goal, Goal::Dig { .. });
        let counted = if is_dig { Figure::Garbage } else { Figure::Lines };
        rows_left(self.mode, self.game).filter(|_| figure == counted)
    }

    fn line(&self, figure: Figure) -> Option<(&'static str, String)> {
        let (outcome, rules, stats) = (self.game.outcome(), self.game.rules(), self.stats);
        let out_of = |done: u32, goal: Option<u32>| {
            goal.map_or(done.to_string(), |goal| format!("{}/{goal}", done.min(goal)))
        };
        Some(match figure {
            Figure::Score => ("SCORE", format::grouped(outcome.score)),
            Figure::Level => {
                let next_stop = rules.level_stop(outcome.level).map(|stop| stop + 1);
                ("LEVEL", out_of(outcome.level, next_stop))
            }
            Figure::Lines => (
                "LINES",
                out_of(
                    outcome.lines,
                    if let Goal::Rows(rows) = rules.goal { Some(rows) } else { None },
                ),
            ),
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
            Figure::Drought => ("DROUGHT", stats.drought.to_string()),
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

    /// The time in this section or, once the last has ended, that section's time.
    fn section_time(&self) -> Frames {
        let rows = self.stats.sections.rows(self.game.outcome().frames, None);
        let begun = rows.iter().rfind(|row| row.time > Frames::ZERO);
        begun.map_or(self.game.outcome().frames, |row| row.time)
    }

    fn style(&self, figure: Figure, look: &Look) -> Style {
        const LONG_DROUGHT: u32 = 13;
        match (figure, self.lead) {
            (Figure::Pace, Some(lead)) if lead.is_ahead() => look.good,
            (Figure::Pace, _) => look.bad,
            (Figure::Drought, _) if self.stats.drought >= LONG_DROUGHT => look.bad,
            _ => look.strong,
        }
    }
}

fn draw_line(canvas: &mut Canvas, mut row: Area, label: &str, value: &str, style: Style) {
    // The number matters more than the end of its label.
    let room = (row.width - width_of(value) - 1).clamp(0, label.len() as i32);
    canvas.text(row.cut_left(room), &label[..room as usize], canvas.look.faint);
    canvas.right_aligned(row, value, style);
}
