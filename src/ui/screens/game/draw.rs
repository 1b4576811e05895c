use std::borrow::Cow;
use std::time::{Duration, Instant};

use super::sandbox::Sandbox;
use super::{ENDING, GameScreen, Phase};
use crate::engine::Status;
use crate::store::Action;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::widgets::layout::{Layout, Seat};
use crate::ui::widgets::stage::{self, Stage};
use crate::ui::widgets::tally::{self, Splits};
use crate::ui::widgets::{hints, pixel_font};

/// A countdown shorter than this is too quick for three numbers.
const SHORTEST_COUNT_OF_THREE: Duration = Duration::from_millis(700);

impl GameScreen {
    pub(super) fn draw_game(&self, canvas: &mut Canvas, context: &Context) {
        let live = &self.live;
        let shown = if self.phase == Phase::Playing {
            live.shown_game()
        } else {
            Cow::Borrowed(live.game())
        };
        let stage = Stage {
            shown: &shown,
            names: ["You".into(), self.details.opponent.map(format::opponent).unwrap_or_default()],
            lead: self.best.as_ref().and_then(|best| self.pace.lead(best)),
            target: self.sandbox.as_ref().and_then(|sandbox| sandbox.hint),
            is_hidden: matches!(self.phase, Phase::Resumed | Phase::Paused),
            grey_rows: self.grey_rows(context),
            ..Stage::of_live(live, &context.settings)
        };
        let Some(layout) = stage.draw(canvas, self.extras()) else { return };

        let cells = layout.seats[0].cells;
        match self.phase {
            Phase::Resumed | Phase::Paused => return,
            Phase::Countdown { since, until } => {
                draw_count(canvas, cells, since, until, context.now)
            }
            Phase::RoundOver { .. } => {
                let [wins, losses] = [0, 1].map(|player| live.recorder.round().wins()[player]);
                let verdict = if live.game().outcome().status == Status::Won {
                    "ROUND WON"
                } else {
                    "ROUND LOST"
                };
                stage::banner(canvas, cells, &[verdict, &format!("{wins} - {losses}")]);
            }
            Phase::Playing | Phase::Ending { .. } => {}
        }
        if let Some((sandbox, sidebar)) = self.sandbox.as_ref().zip(layout.sidebar) {
            self.draw_sandbox(canvas, sidebar, sandbox, context);
        }

        if let ([Seat { right, .. }], None) = (&layout.seats[..], layout.sidebar) {
            // Without a footer the keys are named under the previews, and need the room beside them.
            let height = if layout.footer.is_some() { right.height } else { 7 };
            let x = right.right() + 2;
            self.draw_tally(
                canvas,
                Area { x, width: canvas.area().right() - x - 1, height, ..*right },
            );
        }

        let mut keys =
            hints::for_play(self.mode().rules(), &context.settings.keys, context.has_releases);
        let key = |action| hints::keys_of(&context.settings.keys, &[action]);
        keys.extend([(key(Action::Pause), "pause"), (key(Action::Help), "help")]);
        stage.draw_keys(canvas, &layout, &keys);
        match (layout.footer, self.toast.text(context.now)) {
            (Some(footer), _) => self.toast.draw(canvas, footer, context.now),
            (None, Some(text)) => {
                let mut area = Area { y: layout.left.bottom() - 4, height: 4, ..layout.left };
                canvas.clear(area);
                canvas.paragraph(&mut area, text, canvas.look.accent);
            }
            (None, None) => {}
        }
    }

    /// The rows that the piece and its ghost have left or entered, if nothing else has changed.
    pub(super) fn draw_moved_piece(
        &self,
        canvas: &mut Canvas,
        context: &Context,
    ) -> Option<Vec<i32>> {
        let (before, shown) = (self.live.game(), self.live.shown_game());
        let is_same_piece =
            shown.outcome().pieces == before.outcome().pieces && shown.hold() == before.hold();
        if self.phase != Phase::Playing || !is_same_piece || shown.piece() == before.piece() {
            return None;
        }
        let layout = Layout::fit(
            canvas.area(),
            self.mode().rules(),
            context.settings.cell_size,
            self.extras(),
        )
        .ok()?;
        let target = self.sandbox.as_ref().and_then(|sandbox| sandbox.hint);
        let stage = Stage { target, ..Stage::of_live(&self.live, &context.settings) };
        let pieces = [before.piece(), before.ghost(), shown.piece(), shown.ghost()];
        let cells = pieces.into_iter().flatten().flat_map(|piece| piece.cells());
        Some(stage.well(0, &shown).redraw_rows(
            canvas,
            layout.seats[0].cells,
            layout.scale,
            cells.map(|cell| cell.y),
        ))
    }

    fn draw_tally(&self, canvas: &mut Canvas, mut area: Area) {
        if area.width < tally::WIDTH {
            return;
        }
        let (stats, game) = (&self.live.stats[0], self.live.game());
        tally::draw_clears(canvas, &mut area, stats, game.rules());
        area.cut_top(1);
        let (goal, now) = (game.rules().goal, game.outcome().frames);
        Splits { pace: &self.pace, best: self.best.as_ref(), stats, goal, now }.draw(canvas, area);
    }

    fn grey_rows(&self, context: &Context) -> i8 {
        let (Phase::RoundOver { since } | Phase::Ending { since }) = self.phase else { return 0 };
        let rows = f32::from(self.mode().rules().spawn_rows() + 4);
        if context.settings.effects {
            ((context.now - since).div_duration_f32(ENDING) * rows) as i8
        } else {
            0
        }
    }

    fn draw_sandbox(
        &self,
        canvas: &mut Canvas,
        mut area: Area,
        sandbox: &Sandbox,
        context: &Context,
    ) {
        let key = |actions: &[Action]| hints::keys_of(&context.settings.keys, actions);
        let mut keys = vec![
            (key(&[Action::Undo]), "undo"),
            (key(&[Action::Redo]), "redo"),
            (key(&[Action::Hint]), "hint from the bot"),
            (
                key(&[Action::Gravity]),
                if self.live.has_gravity { "gravity is on" } else { "gravity is off" },
            ),
            (key(&[Action::Edit]), "edit board, queue"),
        ];
        keys.extend(
            sandbox
                .pages
                .current()
                .map(|_| (key(&[Action::PreviousPage, Action::NextPage]), "turn the page")),
        );
        hints::column(canvas, &mut area, &keys);
        stage::draw_page(canvas, area, &sandbox.pages);
    }
}

/// The number stands in the upper part of the well, where it hides least of a stack.
fn draw_count(canvas: &mut Canvas, cells: Area, since: Instant, until: Instant, now: Instant) {
    let (look, length) = (canvas.look, until - since);
    let upper = Area { height: cells.height * 3 / 4, ..cells };
    if length >= SHORTEST_COUNT_OF_THREE {
        let number = ((until - now).div_duration_f32(length) * 3.0).ceil().max(1.0);
        let area = upper.centred(7, pixel_font::HEIGHT + 1);
        canvas.clear(area);
        pixel_font::draw(canvas, area, &number.to_string(), |_| look.accent);
    } else if !length.is_zero() {
        canvas.centred(upper.centred(upper.width, 1), " READY ", look.accent);
    }
}
