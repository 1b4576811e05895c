//! What a game shows besides its stage: the tally of clears, the splits, and the keys of Practice.

use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use super::sandbox::{self, Sandbox};
use super::{AfterEnd, GameScreen};
use crate::engine::Figure;
use crate::replay::Origin;
use crate::store::Action;
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::play::{self, PlayView};
use crate::ui::widgets::Prose;
use crate::ui::widgets::hints::HintColumn;
use crate::ui::widgets::stage::{self, Stage, StageLayout};
use crate::ui::widgets::tally::{self, Sections, Splits};

/// The rows for the tally where the keys stand under it.
const SHORT_TALLY_ROWS: u16 = 7;

impl GameScreen {
    pub(super) fn draw_game(&self, frame: &mut Frame, context: &Context) {
        let best = self.best.as_ref().filter(|_| self.details.origin != Origin::HigherStart);
        let record = self.section.as_ref().map(|name| context.progress.record(name));
        let best_time = record.map(|it| it.best.map_or("-".into(), |best| best.to_string()));
        let stage = Stage {
            best: self.best.as_ref(),
            more_figures: Vec::from_iter(best_time.map(|time| ("BEST", time))),
            extras: self.extras(),
            lead: best.and_then(|best| self.pace.lead(best)),
            target: self.sandbox.as_ref().and_then(|sandbox| sandbox.hint),
            is_hidden: self.live.is_paused() || self.after_end == AfterEnd::Back,
            has_releases: context.has_releases,
            since_end: stage::since_end(&self.live, context.now),
            // A newcomer's Marathon is no place to be told off.
            shows_faults: self.mode().rules().is_short() || self.sandbox.is_some(),
            ..Stage::new(&self.live, &context.settings, &context.look)
        };
        let hints = play::hints::game_keys(&context.settings.keys).hints();
        let mut view = PlayView::new(&stage, hints, context).piece_hints();
        if let AfterEnd::NextTry { time, lead } = self.after_end {
            let lead = lead.map(|lead| format!("{} on your best", format::lead(lead)));
            view = view.banner(
                time.map_or("TOPPED OUT".into(), |it| it.to_string()),
                lead.unwrap_or_default(),
            );
        }
        let layout = view.draw(frame);
        let Some(layout) = layout.filter(|_| !stage.is_hidden) else { return };
        match (&self.sandbox, layout.sidebar) {
            (Some(sandbox), Some(sidebar)) => self.draw_sandbox(frame, sandbox, sidebar, context),
            _ if self.live.seats().len() == 1 => self.draw_tally(frame, &stage, &layout),
            _ => {}
        }
    }

    fn draw_tally(&self, frame: &mut Frame, stage: &Stage, layout: &StageLayout) {
        let look = stage.look;
        let stats = self.live.seats()[0].stats();
        let game = self.live.game(0);
        let now = game.outcome().frames;
        let best = self.best.as_ref();
        if !stats.sections.is_empty() {
            let area = PlayView::under_previews(stage, layout);
            if area.width >= tally::WIDTH + 2 {
                let [_, area] = area.layout(&Layout::horizontal([Length(1), Fill(1)]));
                frame.render_widget(Sections { table: &stats.sections, now, best, look }, area);
            }
            return;
        }
        let right = layout.seats[0].right;
        let height = if layout.footer.is_some() { right.height } else { SHORT_TALLY_ROWS };
        let beyond = Rect { x: right.right() + 1, width: layout.screen.width, height, ..right };
        let mut area = beyond.intersection(layout.screen).inner(Margin::new(1, 0));
        if area.width < tally::WIDTH {
            return;
        }
        if game.rules().has_console_look() {
            let counts = tally::piece_counts(stats, look);
            return frame.render_widget(&counts, Rect { width: tally::WIDTH / 2 + 1, ..area });
        }
        // The kinds of clear matter only where they score, and only to those who count their speed.
        if [Figure::Score, Figure::PiecesPerSecond].iter().all(|it| stage.figures.contains(it)) {
            let clears = tally::clears(stats, game.rules(), look);
            let [top, below] =
                area.layout(&Layout::vertical([Length(clears.height() + 1), Fill(1)]));
            frame.render_widget(&clears, Rect { width: tally::WIDTH, ..top });
            area = below;
        }
        frame.render_widget(
            Splits { pace: &self.pace, best, goal: game.rules().goal, now, look },
            area,
        );
    }

    fn draw_sandbox(&self, frame: &mut Frame, sandbox: &Sandbox, area: Rect, context: &Context) {
        let look = &context.look;
        let page = sandbox.pages.current();
        let mut hints = sandbox::keys(&context.settings.keys, Some(&self.live)).hints();
        hints.retain(|hint| {
            page.is_some() || !matches!(hint.action, Some(Action::PreviousPage | Action::NextPage))
        });
        let keys = HintColumn::new(&hints, context);
        let [keys_area, below] =
            area.layout(&Layout::vertical([Length(keys.height() + 1), Fill(1)]));
        frame.render_widget(keys, keys_area);
        if let Some(page) = page {
            let words = Prose::new()
                .paragraph(sandbox.pages.title(), look.accent)
                .paragraph(page.comment(), look.text);
            frame.render_widget(&words, below);
        }
    }
}
