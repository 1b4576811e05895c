//! The verdict on one turn, from nothing but what the player could see at its start.

use super::reason::Outlook;
use super::turns::{Sequel, Turn};
use super::{Judgement, Reason, Verdict, shape};
use crate::bot::{Appraisal, Appraiser, Choice, Fall, Field, Generator, LOST, Placement};
use crate::engine::{BotStyle, Game, Goal, Mode, PieceKind, Spin, Status};

/// The positions searched for each turn.
const NODES: usize = 60_000;
/// A worth below this holds a real chance of topping out.
const PERILOUS: i32 = LOST / 20;
/// The least loss for each verdict, as a share of what a middling placement would lose.
const THRESHOLDS: [(f64, Verdict); 4] = [
    (1.0, Verdict::Blunder),
    (0.5, Verdict::Mistake),
    (0.3, Verdict::Inaccuracy),
    (0.08, Verdict::Good),
];

pub struct Judge {
    appraiser: Appraiser,
    generator: Generator,
    style: BotStyle,
    wants_spins: bool,
}

/// A verdict worse than the best, and the grounds for it.
struct Finding {
    verdict: Verdict,
    reason: Reason,
    better: Appraisal,
}

impl Judge {
    pub fn new(mode: &Mode) -> Self {
        let (rules, style) = (mode.rules(), mode.card().bot);
        Self {
            appraiser: Appraiser::new(rules, style),
            generator: Generator::new(rules),
            style,
            wants_spins: style == BotStyle::Attack && rules.scoring.is_guideline(),
        }
    }

    pub fn judge(&self, turn: &Turn) -> Judgement {
        let played = turn.lock.piece;
        // A piece that spawned into the stack had nowhere to go.
        let had_choice = turn.board.fits(played) && turn.sequel != Sequel::Finished;
        let finding =
            turn.start.as_ref().filter(|_| had_choice).and_then(|game| self.find(game, turn));
        let verdict = finding.as_ref().map_or(Verdict::Best, |finding| finding.verdict);
        let fault = finding.filter(|finding| finding.verdict > Verdict::Good);
        Judgement {
            frame: turn.frame,
            retry_from: turn.retry_from,
            board: turn.board.clone(),
            played,
            better: fault.as_ref().map(|fault| fault.better.piece),
            better_uses_hold: fault.as_ref().is_some_and(|fault| fault.better.uses_hold),
            verdict,
            reason: fault.map(|fault| fault.reason),
            worth: worth_after(turn),
        }
    }

    fn find(&self, game: &Game, turn: &Turn) -> Option<Finding> {
        let placement = Placement::new(turn.lock.piece, turn.lock.clear.spin);
        let uses_hold = turn.has_held && game.piece()?.kind() != placement.kind;
        let choices = self.appraiser.appraise(game, NODES, Some(Choice { placement, uses_hold }));
        let played = choices.iter().find(|choice| choice.was_played)?;
        let rows_left = rows_left(game);
        if let Some(&better) = choices.iter().find(|choice| u32::from(choice.lines) >= rows_left) {
            return Some(Finding {
                verdict: Verdict::Mistake,
                reason: Reason::MissesFinish,
                better,
            });
        }

        let before = Field::from(game.board());
        let (better, loss) = self.better(&before, &choices, played)?;
        let outlook = |choice| Outlook { choice, has_slot: self.has_slot(&choice.field) };
        let reason = if played.worth < PERILOUS && better.worth > PERILOUS {
            if turn.sequel == Sequel::ToppedOut { Reason::TopsOut } else { Reason::RisksTopOut }
        } else {
            Reason::between(
                &before,
                self.has_slot(&before),
                [played, better].map(outlook),
                self.style,
            )
        };
        let by_loss = THRESHOLDS.into_iter().find(|&(least, _)| loss >= least).map(|step| step.1);
        let verdict = match reason {
            Reason::TopsOut | Reason::RisksTopOut => Verdict::Blunder,
            Reason::CoversWell
                if before.holes() == 0 && played.lines == 0 && !outlook(played).has_slot =>
            {
                Verdict::Blunder
            }
            _ if is_out_of_the_way(&before, played, rows_left) => by_loss?.min(Verdict::Inaccuracy),
            _ => by_loss?.min(reason.worst_verdict()),
        };
        Some(Finding { verdict, reason, better: *better })
    }

    /// The choice to show in place of `played`, and how much `played` loses against it.
    ///
    /// The loss is a share of what the median choice would lose, so it means the same whatever the
    /// size of the bot's weights.
    fn better<'a>(
        &self,
        before: &Field,
        choices: &'a [Appraisal],
        played: &Appraisal,
    ) -> Option<(&'a Appraisal, f64)> {
        let can_survive = choices.iter().any(|choice| choice.worth > PERILOUS);
        // The search alone is noisy, and forgives any mess that the bot's own hands could mend.
        let merit = |choice: &Appraisal| {
            let searched = if can_survive { choice.worth } else { choice.worth_at_once };
            f64::from(searched) + f64::from(choice.worth_at_once)
        };
        let mut ranked: Vec<_> = choices.iter().collect();
        ranked.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        let safe = ranked.iter().filter(|choice| !can_survive || choice.worth > PERILOUS).count();
        let middling = (merit(ranked[0]) - merit(ranked[safe / 2])).max(1.0);
        let gain = |choice: &Appraisal| merit(choice) - merit(played);

        // Advice must not look worse than what was played: its only excuse for a hole is a slot.
        let best_with = |holes: u16| {
            let is_sound = |field| Field::holes(field) <= holes || self.has_slot(field);
            ranked
                .iter()
                .copied()
                .take_while(|choice| gain(choice) > 0.0)
                .find(|c| is_sound(&c.field))
        };
        let best = best_with(played.field.holes())?;
        let clean = best_with(played.field.holes().min(before.holes()));
        let shown = clean.filter(|clean| gain(clean) >= gain(best) / 2.0).unwrap_or(best);
        Some((shown, gain(best) / middling))
    }

    /// Whether a T could spin into `field` and clear two rows or more.
    fn has_slot(&self, field: &Field) -> bool {
        let mut placements = Vec::new();
        if self.wants_spins && field.holes() > 0 {
            self.generator.list(field, PieceKind::T.into(), Fall::Free, &mut placements);
        }
        placements.iter().any(|t| t.spin == Spin::Full && { *field }.place(t.cells) >= 2)
    }
}

/// How many more rows win the game, as far as that is a matter of rows.
fn rows_left(game: &Game) -> u32 {
    match (game.rules().goal, game.outcome()) {
        (Goal::Rows(rows), outcome) if outcome.status == Status::Playing => rows - outcome.lines,
        _ => u32::MAX,
    }
}

/// Whether the piece leaves alone all the rows that are still needed.
fn is_out_of_the_way(before: &Field, played: &Appraisal, rows_left: u32) -> bool {
    let cells = played.piece.cells();
    let touched = shape::covered(before, cells).into_iter().chain(cells);
    before.holes() == 0 && touched.into_iter().all(|cell| cell.y as u32 >= rows_left)
}

fn worth_after(turn: &Turn) -> u8 {
    let mut field = Field::from(&turn.board);
    if turn.sequel == Sequel::ToppedOut || !turn.board.fits(turn.lock.piece) {
        return 0;
    }
    field.place(turn.lock.piece.cells());
    shape::worth(&field, turn.board.height())
}
