//! The verdict on one turn, from nothing but what the player could see at its start.

use super::merits::Merits;
use super::reason::Prospect;
use super::turns::{Turn, TurnEnd};
use super::{Judgement, Reason, Verdict, big, garbage, plans, shape};
use crate::bot::{
    Appraisal, Appraiser, Choice, Fall, Field, Generator, Hint, LOSING_WORTH, Placement,
    hint_remembering,
};
use crate::engine::{BotStyle, Frames, Game, Goal, Mode, PieceKind, Spin, Status};

/// The positions searched for each turn.
const NODES: usize = 46_000;
/// A deeper search may well choose any of this many placements that the review's own finds best.
const DOUBTFUL: usize = 3;

/// Weighs placements against the bot's, under one mode's rules.
pub struct Judge {
    appraiser: Appraiser,
    generator: Generator,
    style: BotStyle,
    wants_spins: bool,
    /// For Big pieces.
    halved: Option<Box<(Mode, Self)>>,
}

/// A verdict worse than the best, and the grounds for it.
struct Finding {
    verdict: Verdict,
    reason: Reason,
    better: Appraisal,
}

impl Judge {
    pub fn new(mode: &Mode) -> Self {
        let rules = mode.rules();
        let style = mode.info().bot;
        Self {
            appraiser: Appraiser::new(rules, style),
            generator: Generator::new(rules),
            style,
            wants_spins: style == BotStyle::Attack && rules.counts_spins(),
            halved: big::halved_mode(mode).map(|mode| Box::new((mode.clone(), Self::new(&mode)))),
        }
    }

    pub fn judge(&self, turn: &Turn) -> Judgement {
        let played = turn.lock.piece;
        // A piece that spawned into the stack had nowhere to go.
        let had_choice = turn.board.fits(played) && turn.end != TurnEnd::Finished;
        let finding = match had_choice {
            true if played.is_big() => self.find_for_big(turn),
            true => self.find(turn),
            false => None,
        };
        let verdict = finding.as_ref().map_or(Verdict::Best, |finding| finding.verdict);
        let fault = finding.filter(|finding| finding.verdict > Verdict::Good);
        Judgement {
            number: turn.number,
            position: turn.start.position_in_sight(),
            incoming: turn.start.incoming_garbage(Frames::ZERO),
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

    /// Like `judge`, but a fault is excused if it is only the roof of a T-spin in sight.
    pub fn judge_with_plans(&self, turn: &Turn) -> Judgement {
        let judgement = self.judge(turn);
        if self.sets_up_spin(turn, &judgement) {
            judgement.excused(Reason::SetsUpSpin)
        } else {
            judgement
        }
    }

    /// Whether the fault is only the roof of a T-spin that the pieces in sight can make.
    pub fn sets_up_spin(&self, turn: &Turn, judgement: &Judgement) -> bool {
        turn.start.rules().counts_spins()
            && !turn.lock.piece.is_big()
            && matches!(judgement.reason, Some(Reason::LeavesHoles(_)))
            && plans::sets_up_spin(turn, &self.generator)
    }

    fn find_for_big(&self, turn: &Turn) -> Option<Finding> {
        let (mode, judge) = self.halved.as_deref()?;
        let turn = big::halved_turn(turn, mode)?;
        let mut finding = judge.find(&turn)?;
        finding.better.piece = big::enlarged(finding.better.piece);
        Some(finding)
    }

    fn find(&self, turn: &Turn) -> Option<Finding> {
        let game = &turn.start;
        let placement = Placement::new(turn.lock.piece, turn.lock.clear.spin);
        let uses_hold = turn.has_held && game.piece()?.kind() != placement.kind;
        let choices = self.appraiser.appraise(
            game,
            &turn.memory,
            NODES,
            Some(Choice { placement, uses_hold }),
        );
        let played = choices.iter().find(|choice| choice.was_played)?;
        let rows_left = rows_left(game);
        if let Some(&better) = choices.iter().find(|choice| u32::from(choice.lines) >= rows_left) {
            let verdict = Verdict::Mistake;
            let reason = Reason::MissesFinish;
            return Some(Finding { verdict, reason, better });
        }

        let before = Field::from(game.board());
        let merits = Merits::new(&choices);
        let (better, loss) = self.better(&before, &merits, played)?;
        if played.worth < LOSING_WORTH && better.worth > LOSING_WORTH {
            let has_lost = turn.end == TurnEnd::ToppedOut;
            let reason = if has_lost { Reason::TopsOut } else { Reason::RisksTopOut };
            return Some(Finding { verdict: Verdict::Blunder, reason, better: *better });
        }
        let prospect = |choice| Prospect { choice, has_slot: self.has_slot(&choice.field) };
        let prospects = [played, better].map(prospect);
        let reason = Reason::between(&before, self.has_slot(&before), prospects, self.style);
        let reason = garbage::reason(game, played, better, reason).unwrap_or(reason);
        let is_needless = played.lines == 0 && !prospects[0].has_slot;
        let verdict = match (reason, Verdict::for_loss(loss)) {
            (_, verdict) if is_out_of_the_way(&before, played, rows_left) => {
                verdict.min(Verdict::Inaccuracy)
            }
            (Reason::CoversWell, _) if is_needless && before.holes() == 0 => Verdict::Blunder,
            (Reason::LeavesHoles(2..), Verdict::Inaccuracy) if is_needless => Verdict::Mistake,
            (_, verdict) => verdict.min(reason.worst_verdict()),
        };
        let is_excused = self.is_the_bots_own(turn, &merits, played, verdict);
        (!is_excused).then_some(Finding { verdict, reason, better: *better })
    }

    /// Whether the bot would play it too, so that following a hint is no fault. A hint takes long,
    /// so it is asked for only where the review's own search is in doubt, or it would be a fault.
    fn is_the_bots_own(
        &self,
        turn: &Turn,
        merits: &Merits,
        played: &Appraisal,
        verdict: Verdict,
    ) -> bool {
        let is_hinted = |hint: Hint| hint.piece.cells() == played.piece.cells();
        match merits.searched_rank(played) {
            None => false,
            Some(0) => true,
            Some(rank) => {
                verdict > Verdict::Best
                    && (rank < DOUBTFUL || verdict > Verdict::Good)
                    && hint_remembering(&turn.start, &turn.memory, self.style)
                        .is_some_and(is_hinted)
            }
        }
    }

    /// The choice to show in place of `played`, and how much `played` loses.
    fn better<'a>(
        &self,
        before: &Field,
        merits: &Merits<'a>,
        played: &Appraisal,
    ) -> Option<(&'a Appraisal, f64)> {
        let gain = |choice: &Appraisal| merits.gap(choice, played);
        // The placement shown may leave more holes than the one played only if it makes a T-spin slot.
        let best_with = |holes: u16| {
            let mut ahead = merits.best_first().take_while(|choice| gain(choice) > 0.0);
            ahead.find(|choice| choice.field.holes() <= holes || self.has_slot(&choice.field))
        };
        let best = best_with(played.field.holes())?;
        let clean = best_with(played.field.holes().min(before.holes()));
        let shown = clean.filter(|clean| gain(clean) >= gain(best) / 2.0).unwrap_or(best);
        Some((shown, gain(best)))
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
    if turn.end == TurnEnd::ToppedOut || !turn.board.fits(turn.lock.piece) {
        return 0;
    }
    field.place(turn.lock.piece.cells());
    shape::worth(&field, turn.board.height())
}
