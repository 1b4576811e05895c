use super::Viewer;
use crate::engine::{Button, Figure, Frames};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::old::canvas::{Area, Canvas, width_of};
use crate::ui::old::stage::Extras;
use crate::ui::old::stage::{self, Stage};
use crate::ui::old::{hints, tally};

const CAPS: [(Button, &str); 8] = [
    (Button::Left, "←"),
    (Button::Right, "→"),
    (Button::Soft, "soft"),
    (Button::Hard, "drop"),
    (Button::Ccw, "ccw"),
    (Button::Cw, "cw"),
    (Button::Half, "180"),
    (Button::Hold, "hold"),
];
const NARROW_PAD_ROWS: i32 = 4;

pub(super) struct Footer {
    speed: Area,
    pub bar: Area,
    time: Area,
    help: Area,
}

impl Viewer {
    pub(super) fn draw_replay(&self, canvas: &mut Canvas, context: &Context) {
        let (look, replay) = (canvas.look, &self.replay);
        let mut figures = replay.setup().mode().info().panel.clone();
        figures.retain(|&figure| figure != Figure::Faults || self.shows_faults());
        let stage = Stage {
            figures,
            extras: Extras::SidebarAndFooter,
            has_releases: context.has_releases,
            shows_faults: self.shows_faults(),
            since_end: stage::since_end(&self.live, context.now).filter(|_| self.is_playing()),
            ..Stage::new(&self.live, &context.settings, &context.look)
        };
        let Some(layout) = stage.draw(canvas) else { return };
        stage::round_result(canvas, layout.seats[0].cells, &self.live, self.live.main_seat());
        match (layout.sidebar, self.lesson) {
            (Some(mut sidebar), Some(lesson)) => {
                canvas.text(sidebar.cut_top(1), "THE SOLUTION", look.accent);
                self.draw_pad(canvas, &mut sidebar);
                sidebar.cut_top(1);
                canvas.paragraph(&mut sidebar, lesson.text(), look.text);
            }
            (Some(mut sidebar), None) => {
                canvas.text(
                    sidebar.cut_top(1),
                    &format!("REPLAY  {}", self.live.seats()[self.live.main_seat()].name()),
                    look.accent,
                );
                canvas.text(sidebar.cut_top(1), &self.result(), look.strong);
                canvas.text(sidebar.cut_top(1), &format::date(replay.details().date), look.faint);
                let warning = if self.mismatch.is_some() { "Does not verify" } else { "" };
                canvas.text(sidebar.cut_top(1), warning, look.bad);
                self.draw_pad(canvas, &mut sidebar);
                sidebar.cut_top(1);
                let seat = self.live.main_seat();
                let sections = &self.live.seats()[seat].stats().sections;
                if sections.is_empty() || self.live.seats().len() > 1 {
                    hints::column(canvas, &mut sidebar, self.keys());
                } else {
                    // The table takes the column under the previews too.
                    let mut table = Area::from(stage.under_previews(&layout.new));
                    table.cut_top(sidebar.y - table.y);
                    table.width = sidebar.right() - table.x;
                    tally::draw_sections(
                        canvas,
                        table,
                        sections,
                        self.live.game(seat).outcome().frames,
                        self.best.as_ref(),
                    );
                }
            }
            // The left column is full of figures and callouts.
            (None, _) if layout.seats[0].left.width > 0 => {
                let mut free = Area::from(stage.under_previews(&layout.new));
                if free.height >= NARROW_PAD_ROWS {
                    self.draw_pad(canvas, &mut free.cut_bottom(NARROW_PAD_ROWS));
                }
            }
            (None, _) => {}
        }
        if let Some(footer) = layout.footer {
            self.draw_footer(canvas, self.footer(footer));
            self.toast.draw(canvas, footer, context.now);
        }
    }

    /// A replay records the first player's result alone.
    fn result(&self) -> String {
        let ranking = self.live.mode().info().ranking;
        let is_first = self.live.main_seat() == 0;
        if is_first { format::result(ranking, &self.replay.outcome()) } else { String::new() }
    }

    pub(super) fn footer(&self, row: Area) -> Footer {
        let mut row = row.centred(row.width.min(120) - 2, 1);
        let help = row.cut_right(if row.width > 60 { 8 } else { 0 }).cut_right(6);
        let time = row.cut_right(2 * width_of(&format::clock(self.timeline.length())) + 2);
        Footer { speed: row.cut_left(7), bar: row, time, help }
    }

    fn draw_footer(&self, canvas: &mut Canvas, Footer { speed, bar, time, help }: Footer) {
        let look = canvas.look;
        let state = match (self.is_playing(), self.live.is_paused()) {
            (true, _) => format!("▸ {}", self.live.speed()),
            (false, true) => "paused".into(),
            (false, false) => "end".into(),
        };
        canvas.text(speed, &state, look.accent);
        for column in 0..bar.width {
            let is_last = column + 1 == bar.width;
            let (start, end) = (
                self.time_at(column, bar.width),
                self.time_at(column + 1, bar.width) + Frames(is_last.into()),
            );
            let has_fault =
                self.shows_faults() && self.timeline.next_fault(start).is_some_and(|at| at < end);
            let (symbol, style) =
                match self.timeline.clears(start, end).map(|clear| clear.is_difficult()).max() {
                    _ if (start..end).contains(&self.now()) => ('█', look.strong),
                    _ if has_fault => ('×', look.bad),
                    Some(is_difficult) if start > self.now() => {
                        (if is_difficult { '◆' } else { '•' }, look.faint)
                    }
                    Some(true) => ('◆', look.accent),
                    Some(false) => ('•', look.good),
                    None if start <= self.now() => ('━', look.faint),
                    None => ('─', look.frame),
                };
            canvas.put(bar.x + column, bar.y, symbol, style);
        }
        canvas.right_aligned(
            time,
            &format!("{}/{}", format::clock(self.now()), format::clock(self.timeline.length())),
            look.text,
        );
        hints::row(canvas, help, &[("?", "keys")]);
    }

    /// The buttons, lit while they are down.
    fn draw_pad(&self, canvas: &mut Canvas, area: &mut Area) {
        let (look, seat) = (canvas.look, self.live.main_seat());
        let (game, effects) = (self.live.game(seat), self.live.seats()[seat].effects());
        let is_roomy = area.width > 12;
        let mut row = area.cut_top(1);
        for (button, cap) in CAPS.into_iter().filter(|cap| game.rules().has(cap.0)) {
            if row.width < width_of(cap) || (button == Button::Ccw && is_roomy) {
                row = area.cut_top(1);
            }
            let is_lit = game.is_held(button) || effects.was_just_pressed(button, game.frame());
            row = canvas.text(row, cap, if is_lit { look.accent.reversed() } else { look.faint });
            row.cut_left(1 + i32::from(is_roomy));
        }
    }
}
