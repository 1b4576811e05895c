use std::time::Duration;

use super::sandbox::Sandbox;
use super::{AfterEnd, GameScreen};
use crate::engine::Figure;
use crate::live::{self, ENDING, Phase};
use crate::replay::Origin;
use crate::store::Action;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::context::Context;
use crate::ui::nav::destination::Activity;
use crate::ui::widgets::hints;
use crate::ui::widgets::layout::{Layout, SeatAreas};
use crate::ui::widgets::stage::{self, Stage};
use crate::ui::widgets::tally::{self, Splits};

/// A save that keeps the player waiting this long says so.
const SLOW_SAVE: Duration = Duration::from_millis(150);
/// The most rows that the keys of a game take when they stand in a column.
const KEY_ROWS: i32 = 8;
const ROOM_FOR_ALL_KEYS: i32 = 50;

impl GameScreen {
    pub(super) fn draw_game(&self, canvas: &mut Canvas, context: &Context) {
        let stage = Stage {
            lead: self
                .best
                .as_ref()
                .filter(|_| self.details.origin != Origin::HigherStart)
                .and_then(|best| self.pace.lead(best)),
            target: self.sandbox.as_ref().and_then(|sandbox| sandbox.hint),
            is_hidden: self.live.is_paused() || self.after_end == AfterEnd::Back,
            has_releases: context.has_releases,
            since_end: stage::since_end(&self.live, context.now),
            // A newcomer's Marathon is no place to be told off.
            shows_faults: self.mode().rules().is_short() || self.sandbox.is_some(),
            ..Stage::new(&self.live, &context.settings)
        };
        let Some(layout) = stage.draw(canvas, self.extras()).filter(|_| !self.live.is_paused())
        else {
            return;
        };
        for (seat, areas) in
            stage.places(&layout).filter(|(seat, _)| self.live.seats()[*seat].has_keys())
        {
            self.draw_over_well(canvas, seat, areas.cells, context);
        }
        if let Some((sandbox, sidebar)) = self.sandbox.as_ref().zip(layout.sidebar) {
            self.draw_sandbox(canvas, sidebar, sandbox, context);
        }
        if self.live.seats().len() == 1 && layout.sidebar.is_none() {
            self.draw_tally(canvas, &stage, &layout);
        }
        if self.activity() == Activity::TwoPlayers {
            self.draw_keys_of_two(canvas, &layout, context);
        } else {
            let mut keys =
                hints::for_play(self.mode().rules(), &context.settings.keys, context.has_releases);
            let key = |action| hints::keys_of(&context.settings.keys, &[action]);
            keys.extend([(key(Action::Pause), "pause"), (key(Action::Help), "help")]);
            stage.draw_keys(canvas, &layout, &keys);
        }
        self.draw_message(canvas, &stage, &layout, context);
    }

    fn draw_over_well(&self, canvas: &mut Canvas, seat: usize, mut cells: Area, context: &Context) {
        match self.live.phase() {
            phase @ Phase::Countdown { .. } => {
                stage::countdown(canvas, cells, phase.beat(context.now));
                // Two people have little room for their keys, so each well lists them while it is empty.
                if self.activity() == Activity::TwoPlayers
                    && self.live.game(seat).board().stack_height() == 0
                {
                    let keys = &self.people(context)[seat].keys;
                    let keys = hints::for_play(self.mode().rules(), keys, context.has_releases);
                    let mut list = cells.cut_bottom((keys.len() as i32).min(cells.height / 3));
                    canvas.clear(list);
                    list.cut_left((list.width - 12).max(0) / 2);
                    hints::column(canvas, &mut list, &keys);
                }
            }
            _ => stage::round_result(canvas, cells, &self.live, seat),
        }
    }

    /// Each one's keys stand on their own side.
    fn draw_keys_of_two(&self, canvas: &mut Canvas, layout: &Layout, context: &Context) {
        let Some(footer) = layout.footer else { return };
        let mut halves = footer;
        for settings in self.people(context) {
            let half = halves.cut_left(footer.width / 2);
            let keys = hints::for_play(self.mode().rules(), &settings.keys, context.has_releases);
            // The keys that move are the easiest to remember, so they are the first to go.
            hints::row_of_leading(
                canvas,
                half,
                &keys[usize::from(half.width < ROOM_FOR_ALL_KEYS)..],
            );
        }
    }

    fn draw_message(&self, canvas: &mut Canvas, stage: &Stage, layout: &Layout, context: &Context) {
        let is_slow_to_save = matches!(self.live.phase(), Phase::Over { since } if context.now > since + live::duration(ENDING) + SLOW_SAVE)
            && context.is_saving;
        let Some(text) = is_slow_to_save.then_some("Saving…").or(self.toast.text(context.now))
        else {
            return;
        };
        // It takes the place of the keys or, where they have only a narrow column, of the figures' end.
        let SeatAreas { mut left, mut right, next_above, .. } = layout.seats[0];
        let mut area = layout.footer.unwrap_or_else(|| match next_above {
            Some(_) => stage.under_previews(canvas.area(), layout).cut_bottom(KEY_ROWS),
            None if left.width > 0 => left.cut_bottom(4),
            None => right.cut_bottom(4),
        });
        canvas.clear(area);
        match layout.footer {
            Some(footer) => canvas.centred(footer, text, canvas.look.accent),
            None => canvas.paragraph(&mut area, text, canvas.look.accent),
        }
    }

    fn draw_tally(&self, canvas: &mut Canvas, stage: &Stage, layout: &Layout) {
        let seat = self.live.main_seat();
        let (stats, game) = (self.live.seats()[seat].stats(), self.live.game(seat));
        // Without a footer the keys are named under the previews, and need room.
        let for_keys = if layout.footer.is_some() { 0 } else { KEY_ROWS };
        if !stats.sections.is_empty() {
            let mut area = stage.under_previews(canvas.area(), layout);
            area.cut_bottom(for_keys);
            let (area, now) = (area.inset(1, 0), game.outcome().frames);
            if area.width >= tally::WIDTH && !(for_keys > 0 && layout.seats[0].next_above.is_none())
            {
                tally::draw_sections(
                    canvas,
                    Area { width: area.width + 1, ..area },
                    &stats.sections,
                    now,
                    self.best.as_ref(),
                );
            }
            return;
        }
        let right = layout.seats[0].right;
        let x = right.right() + 2;
        let height = if for_keys > 0 { 7 } else { right.height };
        let mut area = Area { x, width: canvas.area().right() - x - 1, height, ..right };
        if area.width < tally::WIDTH {
            return;
        }
        // The kinds of clear matter only where they score.
        if self.mode().info().panel.contains(&Figure::Score) {
            tally::draw_clears(canvas, &mut area, stats, game.rules());
            area.cut_top(1);
        }
        let (goal, now) = (game.rules().goal, game.outcome().frames);
        Splits { pace: &self.pace, best: self.best.as_ref(), stats, goal, now }.draw(canvas, area);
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
                if self.live.has_gravity() { "gravity is on" } else { "gravity is off" },
            ),
            (key(&[Action::Edit]), "edit board, queue"),
        ];
        let garbage =
            if self.live.has_timed_garbage() { "garbage is on" } else { "garbage is off" };
        let has_garbage = self.setup().rules().timed_garbage.is_some();
        keys.extend(has_garbage.then(|| (key(&[Action::Garbage]), garbage)));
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
