use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::{hints, keys};
use crate::engine::{Frames, Status};
use crate::live::{Beat, Phase};
use crate::ui::context::Context;
use crate::ui::input::Hint;
use crate::ui::widgets::hints::{Footer, HintColumn, HintRow};
use crate::ui::widgets::stage::{SeatAreas, Stage, StageLayout};
use crate::ui::widgets::{BigText, Prose, page, text};

/// The most rows that the keys of a game take when they stand in a column.
const KEY_ROWS: u16 = 8;

/// A [`Stage`] with all that a screen says around it: the countdown, a banner over the well, words
/// beside it, and the keys.
pub struct PlayView<'a> {
    stage: &'a Stage<'a>,
    context: &'a Context,
    hints: Vec<Hint>,
    banner: Option<[String; 2]>,
    words: Option<Prose<'a>>,
}

impl<'a> PlayView<'a> {
    pub fn new(stage: &'a Stage<'a>, hints: Vec<Hint>, context: &'a Context) -> Self {
        Self { stage, context, hints, banner: None, words: None }
    }

    /// Names the keys that move the piece too, ahead of the screen's own.
    pub fn piece_hints(mut self) -> Self {
        let piece_hints = self.hints_of(self.stage.live.main_seat());
        self.hints.splice(0..0, piece_hints);
        self
    }

    /// Words across the main well, in place of the result of its round.
    pub fn banner(self, heading: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { banner: Some([heading.into(), detail.into()]), ..self }
    }

    /// For the sidebar or, in a narrow window, the top of the well.
    pub fn words(self, words: Prose<'a>) -> Self {
        Self { words: Some(words), ..self }
    }

    /// Returns where everything went, or says what size it needs and returns `None`.
    pub fn draw(self, frame: &mut Frame) -> Option<StageLayout> {
        let layout = match self.stage.layout(frame.area()) {
            Ok(layout) => layout,
            Err(needed) => {
                page::draw_too_small(frame, needed, &self.context.look);
                return None;
            }
        };
        self.stage.render(&layout, frame.buffer_mut());
        if self.stage.is_hidden {
            return Some(layout);
        }
        self.draw_words(frame, &layout);
        for (seat, SeatAreas { cells, .. }) in self.stage.places(&layout) {
            if seat == self.stage.live.main_seat() || self.stage.live.seats()[seat].has_keys() {
                self.draw_over_well(frame, seat, cells);
            }
        }
        match layout.footer {
            Some(footer) => self.draw_footer(frame, footer),
            None => self.draw_keys_beside_well(frame, &layout),
        }
        Some(layout)
    }

    /// The room under the previews that the keys leave, where there is no footer for them.
    pub fn under_previews(stage: &Stage, layout: &StageLayout) -> Rect {
        let area = stage.under_previews(layout);
        match layout.footer {
            Some(_) => area,
            None if layout.seats[0].next_above.is_some() => {
                Rect { height: area.height.saturating_sub(KEY_ROWS), ..area }
            }
            None => Rect { height: 0, ..area },
        }
    }

    fn draw_words(&self, frame: &mut Frame, layout: &StageLayout) {
        let Some(words) = &self.words else { return };
        let area = layout.sidebar.unwrap_or_else(|| {
            let cells = layout.seats[0].cells;
            let upper = Rect { height: cells.height * 2 / 3, ..cells }.inner(Margin::new(0, 3));
            let area = Rect { height: words.height(upper.width).min(upper.height), ..upper };
            // Words in the terminal's own colour need its own background.
            let look = &self.context.look;
            for position in area.positions() {
                let cell = &mut frame.buffer_mut()[position];
                if Some(cell.bg) == look.backdrop() {
                    cell.bg = look.text.bg.unwrap_or_default();
                }
            }
            area
        });
        frame.render_widget(words, area);
    }

    fn draw_over_well(&self, frame: &mut Frame, seat: usize, cells: Rect) {
        let live = self.stage.live;
        match (live.phase(), &self.banner) {
            (phase @ Phase::Countdown { .. }, _) => {
                self.draw_countdown(frame, phase.beat(self.context.now), cells);
                if live.people() > 1 && live.game(seat).board().stack_height() == 0 {
                    self.draw_keys_in_well(frame, seat, cells);
                }
            }
            (_, Some([heading, detail])) => self.draw_banner(frame, heading, detail, cells),
            (Phase::RoundOver { .. }, None) => {
                let has_won = live.game(seat).outcome().status == Status::Won;
                let score = match live.round().wins()[..] {
                    [first, second] if seat == 0 => format!("{first} - {second}"),
                    [first, second] => format!("{second} - {first}"),
                    _ => String::new(),
                };
                self.draw_banner(
                    frame,
                    if has_won { "ROUND WON" } else { "ROUND LOST" },
                    &score,
                    cells,
                );
            }
            _ if live.setup().is_local_race() && live.game(seat).is_over() && !live.is_over() => {
                let has_finished = live.game(seat).outcome().status == Status::Won;
                let heading = if has_finished { "FINISHED" } else { "TOPPED OUT" };
                self.draw_banner(frame, heading, "Can it be beaten?", cells);
            }
            _ => {}
        }
    }

    /// The number stands in the upper part of the well, where it hides least of a stack.
    fn draw_countdown(&self, frame: &mut Frame, beat: Option<Beat>, cells: Rect) {
        let look = &self.context.look;
        let upper = Rect { height: cells.height * 3 / 4, ..cells };
        match beat {
            Some(Beat::Number(number)) => {
                let scale = (cells.width / 10).max(1);
                let area =
                    upper.centered(Length(5 * scale + 2), Length(BigText::height(scale) + 2));
                text::clear(area, frame.buffer_mut(), look);
                if let Some(backdrop) = look.backdrop() {
                    frame.buffer_mut().set_style(area, Style::new().bg(backdrop));
                }
                let number = number.to_string();
                frame.render_widget(
                    &BigText::new(&number, look).max_scale(scale).embossed(look.accent),
                    area,
                );
            }
            Some(Beat::Ready) => {
                let word = Line::from(Span::styled(" READY ", look.accent)).centered();
                frame.render_widget(word, upper.centered_vertically(Length(1)));
            }
            None => {}
        }
    }

    /// Words on a clear strip across the upper part of a well, above most stacks.
    fn draw_banner(&self, frame: &mut Frame, heading: &str, detail: &str, cells: Rect) {
        let look = &self.context.look;
        let words =
            Prose::new().paragraph(heading, look.accent).paragraph(detail, look.strong).centered();
        // An empty well may have the words for a perfect clear up there.
        let live = self.stage.live;
        let is_empty = live.game(live.main_seat()).board().stack_height() == 0
            && live.elapsed() > Frames::ZERO;
        let [upper, lower] =
            cells.layout(&Layout::vertical([Length(cells.height * 3 / 4), Fill(1)]));
        let strip = if is_empty { lower } else { upper }
            .centered_vertically(Length(words.height(cells.width) + 2));
        text::clear(strip, frame.buffer_mut(), look);
        frame.render_widget(&words, strip.inner(Margin::new(0, 1)));
    }

    fn hints_of(&self, seat: usize) -> Vec<Hint> {
        let live = self.stage.live;
        let seats = keys::seats(live, &self.context.settings).into_iter();
        let own = seats.filter(|&(other, _)| other == seat);
        own.flat_map(|(_, keys)| {
            hints::for_piece(live.mode().rules(), keys, self.context.has_releases)
        })
        .collect()
    }

    /// Two people have little room for their keys, so each well lists them while it is empty.
    fn draw_keys_in_well(&self, frame: &mut Frame, seat: usize, cells: Rect) {
        let hints = self.hints_of(seat);
        let rows = (hints.len() as u16).min(cells.height / 3);
        let [_, list] = cells.layout(&Layout::vertical([Fill(1), Length(rows)]));
        text::clear(list, frame.buffer_mut(), &self.context.look);
        let [_, list] =
            list.layout(&Layout::horizontal([Length(list.width.saturating_sub(12) / 2), Fill(1)]));
        frame.render_widget(HintColumn::new(&hints, self.context), list);
    }

    fn draw_footer(&self, frame: &mut Frame, footer: Rect) {
        let seats = keys::seats(self.stage.live, &self.context.settings);
        if seats.len() < 2 || self.context.toast().is_some() {
            return frame.render_widget(Footer::new(&self.hints, self.context), footer);
        }
        // Each one's keys stand on their own side.
        let halves: [Rect; 2] = footer.layout(&Layout::horizontal([Fill(1); 2]));
        for ((seat, _), half) in seats.into_iter().zip(halves) {
            frame.render_widget(HintRow(&self.hints_of(seat), self.context), half);
        }
    }

    /// Without a footer the keys go under the previews, and so does a toast.
    fn draw_keys_beside_well(&self, frame: &mut Frame, layout: &StageLayout) {
        let look = &self.context.look;
        let SeatAreas { left, right, next_above, .. } = layout.seats[0];
        let at_bottom =
            |area: Rect, rows| area.layout::<2>(&Layout::vertical([Fill(1), Length(rows)]))[1];
        let free = self.stage.under_previews(layout);
        if self.stage.live.people() < 2 {
            let column = HintColumn::new(&self.hints, self.context);
            let rows = match next_above {
                Some(_) => column.height(),
                None => free.height - u16::from(free.height > column.height()),
            };
            frame.render_widget(column, at_bottom(free, rows));
        }
        if let Some(toast) = self.context.toast() {
            // Where the keys have only a narrow column, it takes the place of the figures' end.
            let area = match next_above {
                Some(_) => at_bottom(free, KEY_ROWS),
                None if left.width > 0 => at_bottom(left, 4),
                None => at_bottom(right, 4),
            };
            text::clear(area, frame.buffer_mut(), look);
            frame.render_widget(&Prose::new().paragraph(toast, look.accent), area);
        }
    }
}
