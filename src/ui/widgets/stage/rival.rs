//! An opponent's card, in a game of three or more.

use ratatui::style::Style;

use super::Stage;
use crate::engine::{Frames, Game, Hue, Point, Status};
use crate::store::EffectsLevel;
use crate::ui::canvas::{Area, Canvas, width_of};
use crate::ui::widgets::layout::{Card, CardSize};
use crate::ui::widgets::well::{self, Well};
use crate::ui::{Depth, format};

pub struct Rival<'a> {
    stage: &'a Stage<'a>,
    seat: usize,
    game: &'a Game,
    /// Whether the main seat's attacks go here.
    is_target: bool,
    /// Whether this seat's attacks go to the main seat.
    is_attacker: bool,
}

impl<'a> Rival<'a> {
    pub fn new(stage: &'a Stage<'a>, seat: usize) -> Self {
        let main = stage.live.main_seat();
        Self {
            stage,
            seat,
            game: stage.live.game(seat),
            is_target: stage.target_of(main) == Some(seat),
            is_attacker: stage.target_of(seat) == Some(main),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, card: Card) {
        let well = self.stage.well(self.seat, self.game, canvas.look);
        let well = Well {
            ghost: None,
            level: well.level.min(EffectsLevel::Calm),
            has_lettering: false,
            grey_rows: if self.is_out() { i8::MAX } else { 0 },
            ..well
        };
        match card.size {
            CardSize::Line => return self.draw_line(canvas, card.name),
            CardSize::Dots => self.draw_dots(canvas, card.cells, &well),
            CardSize::Cells(scale) => well.draw_cells(canvas, card.cells, scale),
        }
        self.draw_walls(canvas, card.cells, &well);
        self.draw_name(canvas, card.name);
        self.draw_status(canvas, card.status);
        self.draw_end(canvas, card.cells);
    }

    fn is_out(&self) -> bool {
        self.game.is_over() && self.game.outcome().status != Status::Won
    }

    fn draw_dots(&self, canvas: &mut Canvas, cells: Area, well: &Well) {
        let look = canvas.look;
        let style = match () {
            _ if self.is_out() => look.grid,
            _ if well.is_in_danger() => look.bad,
            _ if self.is_target => look.accent,
            _ => look.text,
        };
        // The piece in play is left out: fifteen of them would keep a slow link busy.
        let shows_stack = !well.is_hidden && self.game.fade_after().is_none();
        for (x, up) in (0..cells.width).flat_map(|x| (0..cells.height).map(move |up| (x, up))) {
            let symbol = format::braille(|across, down| {
                let at = Point::new((2 * x + across) as i8, (4 * up + 3 - down) as i8);
                shows_stack && well.board.block(at).is_some()
            });
            if let Some(symbol) = symbol {
                canvas.put(cells.x + x, cells.bottom() - 1 - up, symbol, style);
            }
        }
    }

    fn draw_walls(&self, canvas: &mut Canvas, cells: Area, well: &Well) {
        let look = canvas.look;
        let (walls, style) = match () {
            _ if self.is_target => (['▐', '▌'], look.accent),
            _ if self.is_out() => (['▕', '▏'], look.grid),
            _ if well.is_in_danger() => (['▕', '▏'], look.bad),
            _ => (['▕', '▏'], look.frame),
        };
        let wall = |x| Area { x, width: 1, ..cells };
        canvas.fill(wall(cells.x - 1), walls[0], style);
        canvas.fill(wall(cells.right()), walls[1], style);
        well::draw_meter(canvas, wall(cells.x - 1), self.game);
    }

    fn name_style(&self, canvas: &Canvas) -> Style {
        match () {
            _ if self.is_attacker => canvas.look.bad,
            _ if self.is_target => canvas.look.accent,
            _ if self.is_out() => canvas.look.grid,
            _ => canvas.look.faint,
        }
    }

    /// A plate that is the floor of the well too.
    fn draw_name(&self, canvas: &mut Canvas, mut row: Area) {
        let (seat, style) = (&self.stage.live.seats()[self.seat], self.name_style(canvas));
        let mark = if self.is_attacker { '◂' } else { ' ' };
        canvas.put(row.cut_left(1).x, row.y, mark, style);
        // The smallest cards need their last column for the name.
        row.cut_right(i32::from(row.width > 8));
        let look = canvas.look;
        let plate = match look.grid.fg.filter(|_| look.depth >= Depth::Ansi256) {
            _ if self.is_out() => look.faint,
            Some(ground) if !self.is_target && !self.is_attacker => {
                Style::new().fg(look.palette.of(Hue::White).bright).bg(ground)
            }
            _ => style.reversed(),
        };
        canvas.fill(row, ' ', plate);
        let rest = canvas.text(row, format::leading(seat.name(), row.width), plate);
        if let Some(ping) = seat.ping().map(format::ping).filter(|it| width_of(it) < rest.width) {
            canvas.right_aligned(rest, &ping, plate);
        }
    }

    fn draw_status(&self, canvas: &mut Canvas, row: Area) {
        let (live, look) = (self.stage.live, canvas.look);
        let (wins, needed) = (live.round().wins()[self.seat], live.setup().wins());
        let (text, style) = match self.game.incoming_garbage(Frames::ZERO) {
            _ if self.game.rules().versus.is_none() => {
                (format::standing(live.mode().info().ranking, self.game), look.strong)
            }
            rows @ 1.. if !self.game.is_over() => (format!("+{rows}"), look.bad.bold()),
            _ if self.is_target => ("TARGET".into(), look.accent),
            _ if wins > 0 && needed > 1 => (format::wins(wins, needed), look.strong),
            _ => return,
        };
        canvas.clear(row.centred(width_of(&text), 1));
        canvas.centred(row, &text, style);
    }

    fn draw_end(&self, canvas: &mut Canvas, cells: Area) {
        let (look, mut middle) = (canvas.look, cells.centred(cells.width, 2));
        if self.is_out() {
            canvas.clear(middle.row(0));
            canvas.centred(middle.cut_top(1), "KO", look.bad.bold());
        }
        if let Some(place) = self.stage.live.round().place_of(self.seat) {
            let style = if self.is_out() { look.faint } else { look.good.bold() };
            canvas.clear(middle.row(0));
            canvas.centred(middle, &format::place(place), style);
        }
    }

    /// `▸Name   ▅+4`: the height of the stack and the garbage that waits.
    fn draw_line(&self, canvas: &mut Canvas, mut row: Area) {
        let (live, look, board) = (self.stage.live, canvas.look, self.game.board());
        let mark = match (self.is_target, self.is_attacker) {
            (true, true) => '◆',
            (true, false) => '▸',
            (false, true) => '◂',
            (false, false) => ' ',
        };
        let style = self.name_style(canvas);
        canvas.put(row.cut_left(1).x, row.y, mark, style);
        let (figure, figure_style) = if self.is_out() {
            ("KO".into(), look.faint)
        } else if self.game.rules().versus.is_none() {
            (format::standing(live.mode().info().ranking, self.game), look.strong)
        } else {
            let eighths = usize::from(board.stack_height()) * 8 / usize::from(board.height());
            let bar = format::BARS[eighths.min(7)];
            match self.game.incoming_garbage(Frames::ZERO) {
                0 => (bar.to_string(), look.text),
                rows => (format!("+{rows}{bar}"), look.bad),
            }
        };
        canvas.right_aligned(row.cut_right(width_of(&figure) + 1), &figure, figure_style);
        canvas.text(row, format::leading(live.seats()[self.seat].name(), row.width), style);
    }
}
