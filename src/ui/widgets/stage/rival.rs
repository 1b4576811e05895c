//! An opponent's card, in a game of three or more.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::symbols::border;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Widget};

use super::layout::{Card, CardSize};
use super::scene::Stage;
use crate::engine::{Frames, Game, Hue, Point, Status};
use crate::store::EffectsLevel;
use crate::ui::format::{self, width_of};
use crate::ui::look::{Depth, Look};
use crate::ui::widgets::text::{self, spread};
use crate::ui::widgets::well::{Meter, Well, WellView};

/// A seat that is shown as a card.
pub struct Rival<'a> {
    stage: &'a Stage<'a>,
    look: &'a Look,
    seat: usize,
    game: &'a Game,
    /// Whether the main seat's attacks go here.
    is_target: bool,
    /// Whether this seat's attacks go to the main seat.
    is_attacker: bool,
    is_ally: bool,
}

impl<'a> Rival<'a> {
    pub fn new(stage: &'a Stage<'a>, seat: usize) -> Self {
        let main = stage.live.main_seat();
        Self {
            stage,
            look: stage.look,
            seat,
            game: stage.live.game(seat),
            is_target: stage.target_of(main) == Some(seat),
            is_attacker: stage.target_of(seat) == Some(main),
            is_ally: stage.live.setup().lineup().are_allies(main, seat),
        }
    }

    pub fn render(&self, card: Card, buffer: &mut Buffer) {
        let well = self.stage.well(self.seat, self.game);
        let well = Well {
            ghost: None,
            level: well.level.min(EffectsLevel::Calm),
            has_lettering: false,
            grey_rows: if self.is_out() { i8::MAX } else { 0 },
            ..well
        };
        match card.size {
            CardSize::Line => return self.line(card.name.width).render(card.name, buffer),
            CardSize::Dots => self.render_dots(&well, card.cells, buffer),
            CardSize::Cells(scale) => {
                WellView { well: &well, scale, has_walls: false, look: self.look }
                    .render(card.cells, buffer)
            }
        }
        self.render_walls(&well, card.cells, buffer);
        self.render_name(card.name, buffer);
        if let Some(status) = self.status() {
            self.render_label(status, card.status, buffer);
        }
        let middle = card.cells.centered_vertically(Length(2));
        for (label, row) in self.ending().into_iter().zip(middle.rows()) {
            text::clear(row, buffer, self.look);
            self.render_label(label, row, buffer);
        }
    }

    fn is_out(&self) -> bool {
        self.game.is_over() && self.game.outcome().status != Status::Won
    }

    fn render_dots(&self, well: &Well, cells: Rect, buffer: &mut Buffer) {
        let style = if self.is_out() {
            self.look.grid
        } else if well.is_in_danger() {
            self.look.bad
        } else if self.is_target {
            self.look.accent
        } else {
            self.look.text
        };
        // The piece in play is left out: fifteen of them would keep a slow link busy.
        let shows_stack = !well.is_hidden && self.game.fade_after().is_none();
        for position in cells.intersection(buffer.area).positions() {
            let x = i32::from(position.x - cells.x);
            let up = i32::from(cells.bottom() - 1 - position.y);
            let symbol = format::braille(|across, down| {
                let at = Point::new((2 * x + across) as i8, (4 * up + 3 - down) as i8);
                shows_stack && well.board.block(at).is_some()
            });
            if let Some(symbol) = symbol {
                buffer[position].set_char(symbol).set_style(style);
            }
        }
    }

    fn render_walls(&self, well: &Well, cells: Rect, buffer: &mut Buffer) {
        let style = if self.is_target {
            self.look.accent
        } else if self.is_out() {
            self.look.grid
        } else if well.is_in_danger() {
            self.look.bad
        } else if self.is_ally {
            self.look.good
        } else {
            self.look.frame
        };
        let [vertical_left, vertical_right] =
            if self.is_target { ["▐", "▌"] } else { ["▕", "▏"] };
        let walls = Block::new()
            .borders(Borders::LEFT | Borders::RIGHT)
            .border_set(border::Set { vertical_left, vertical_right, ..border::EMPTY })
            .border_style(style);
        let outside = Rect { x: cells.x - 1, width: cells.width + 2, ..cells };
        walls.render(outside, buffer);
        Meter(self.game, self.look).render(Rect { width: 1, ..outside }, buffer);
    }

    fn name_style(&self) -> Style {
        if self.is_attacker {
            self.look.bad
        } else if self.is_target {
            self.look.accent
        } else if self.is_out() {
            self.look.grid
        } else if self.is_ally {
            self.look.good
        } else {
            self.look.faint
        }
    }

    /// A plate that is the floor of the well too.
    fn render_name(&self, row: Rect, buffer: &mut Buffer) {
        let look = self.look;
        let seat = &self.stage.live.seats()[self.seat];
        // The smallest cards need their last column for the name.
        let [mark, plate, _] =
            row.layout(&Layout::horizontal([Length(1), Fill(1), Length((row.width > 8).into())]));
        Span::styled(if self.is_attacker { "◂" } else { " " }, self.name_style())
            .render(mark, buffer);
        let style = match look.grid.fg.filter(|_| look.depth >= Depth::Ansi256) {
            _ if self.is_out() => look.faint,
            Some(ground) if !self.is_target && !self.is_attacker && !self.is_ally => {
                Style::new().fg(look.palette.of(Hue::White).bright).bg(ground)
            }
            _ => self.name_style().reversed(),
        };
        let name = self.name(plate.width);
        let ping = seat
            .ping()
            .map(format::ping)
            .filter(|ping| width_of(&name) + width_of(ping) < plate.width);
        spread(name.into(), ping.unwrap_or_default().into(), plate.width)
            .style(style)
            .render(plate, buffer);
    }

    /// The name in at most `width` columns. A number at its end stays, since it tells namesakes apart.
    fn name(&self, width: u16) -> String {
        let name: &str = self.stage.live.seats()[self.seat].name();
        let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
        let number = format::leading(&name[stem.len()..], width);
        format!("{}{number}", format::leading(stem, width - width_of(number)))
    }

    fn status(&self) -> Option<Span<'static>> {
        let live = self.stage.live;
        let wins = live.round().wins()[self.seat];
        let incoming = self.game.incoming_garbage(Frames::ZERO);
        if live.seats()[self.seat].is_cut_off() {
            Some(Span::styled(format::NO_LINE, self.look.bad.bold()))
        } else if self.game.rules().versus.is_none() {
            Some(self.standing())
        } else if incoming > 0 && !self.game.is_over() {
            Some(Span::styled(format!("+{incoming}"), self.look.bad.bold()))
        } else if self.is_target {
            Some(Span::styled("TARGET", self.look.accent))
        } else if self.is_ally {
            Some(Span::styled("ALLY", self.look.good))
        } else if wins > 0 && live.setup().wins() > 1 {
            Some(Span::styled(format::wins(wins, live.setup().wins()), self.look.strong))
        } else {
            None
        }
    }

    fn standing(&self) -> Span<'static> {
        let ranking = self.stage.live.mode().info().ranking;
        Span::styled(format::standing(ranking, self.game), self.look.strong)
    }

    /// The words over a well that has come to its end.
    fn ending(&self) -> Vec<Span<'static>> {
        let mut words = Vec::new();
        if self.is_out() {
            words.push(Span::styled("KO", self.look.bad.bold()));
        }
        if let Some(place) = self.stage.live.round().place_of(self.seat) {
            let style = if self.is_out() { self.look.faint } else { self.look.good.bold() };
            words.push(Span::styled(format::place(place), style));
        }
        words
    }

    /// A word in the middle of `row`, on the plain background.
    fn render_label(&self, label: Span, row: Rect, buffer: &mut Buffer) {
        let area = row.centered_horizontally(Length(width_of(&label.content)));
        text::clear(area, buffer, self.look);
        label.render(area, buffer);
    }

    /// `▸Name   +4▅`: the garbage that waits, and the height of the stack.
    fn line(&self, width: u16) -> Line<'static> {
        let mark = match (self.is_target, self.is_attacker) {
            (true, true) => '◆',
            (true, false) => '▸',
            (false, true) => '◂',
            (false, false) if self.is_ally => '+',
            (false, false) => ' ',
        };
        let figure = if self.stage.live.seats()[self.seat].is_cut_off() {
            Span::styled("?", self.look.bad.bold())
        } else if self.is_out() {
            Span::styled("KO", self.look.faint)
        } else if self.game.rules().versus.is_none() {
            self.standing()
        } else {
            let board = self.game.board();
            let eighths = usize::from(board.stack_height()) * 8 / usize::from(board.height());
            let bar = format::BARS[eighths.min(7)];
            match self.game.incoming_garbage(Frames::ZERO) {
                0 => Span::styled(bar.to_string(), self.look.text),
                rows => Span::styled(format!("+{rows}{bar}"), self.look.bad),
            }
        };
        let name = self.name(width.saturating_sub(width_of(&figure.content) + 2));
        spread(Span::styled(format!("{mark}{name}"), self.name_style()), figure, width)
    }
}
