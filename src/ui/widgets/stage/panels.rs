//! What stands beside a well: the previews, the hold, the heading and the figures.

use std::cmp::Ordering;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Flex, Layout, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, Borders, Widget};

use super::callouts::Callouts;
use super::figures::Figures;
use super::layout::SeatAreas;
use super::scene::Stage;
use crate::controls::Control;
use crate::engine::{Dealt, Figure, Frames, Game, Goal, Ranking};
use crate::store::Action;
use crate::ui::format;
use crate::ui::look::Palette;
use crate::ui::widgets::big_text::BigText;
use crate::ui::widgets::hints::key_name;
use crate::ui::widgets::page::panel_block;
use crate::ui::widgets::tally;
use crate::ui::widgets::text::spread;
use crate::ui::widgets::well::{PieceView, Scale, Well, slot_height};

/// Rows that the panel keeps for naming a clear.
const CALLOUT_ROWS: u16 = 2;
const FAULT_CALLOUT: Frames = Frames(120);
/// The previews of an opponent, and of a person whose hold and figures share their column.
const OPPONENT_PREVIEWS: u8 = 2;
const SHARED_COLUMN_PREVIEWS: u8 = 3;
/// The grade has a box of its own in a column that is higher than this.
const ROWS_FOR_GRADE_BOX: u16 = 16;

/// The panels of one seat.
pub struct Panels<'a> {
    pub stage: &'a Stage<'a>,
    pub seat: usize,
    pub game: &'a Game,
    pub well: &'a Well<'a>,
    pub palette: &'a Palette,
    pub scale: Scale,
}

impl Panels<'_> {
    pub fn render(&self, areas: SeatAreas, buffer: &mut Buffer) {
        let previews = self.stage.previews;
        if let Some(above) = areas.next_above {
            self.render_next_above(above, buffer);
        } else if areas.left.width > 0 {
            self.render_next(previews, areas.right, buffer);
        } else {
            let few = if self.stage.live.people() > 1 {
                SHARED_COLUMN_PREVIEWS
            } else {
                OPPONENT_PREVIEWS
            };
            let below = self.render_next(previews.min(few), areas.right, buffer);
            let below = self.render_hold(below, buffer);
            // The wall is right beside this column.
            let [_, figures] = below.layout(&Layout::horizontal([Length(1), Fill(1)]));
            return self.render_figures(self.figures(), figures, 0, buffer);
        }
        let mut figures = self.figures();
        let mut below = self.render_hold(areas.left, buffer);
        if !self.game.rules().hold
            && figures.first() == Some(&Figure::Grade)
            && below.height > ROWS_FOR_GRADE_BOX
        {
            figures.remove(0);
            below = self.render_grade(below, buffer);
        }
        self.render_figures(figures, below, areas.margin, buffer);
    }

    /// Every well has the same clock, so only the first shows it.
    fn figures(&self) -> Vec<Figure> {
        let mut figures = self.stage.figures.clone();
        figures
            .retain(|&figure| figure != Figure::Time || self.seat == self.stage.live.main_seat());
        figures
    }

    /// The scale of block letters beside cells of this size.
    fn letter_scale(&self) -> u16 {
        (self.scale as u16 / 2).max(1)
    }

    fn piece(&self, dealt: Dealt) -> PieceView<'_> {
        let view = PieceView::new(dealt, self.game.rules().system(), self.scale, self.stage.look);
        PieceView { palette: self.palette, ..view }
    }

    /// Draws a box at the top right of `column`. Returns its inside, and the rest of the column.
    fn render_box(
        &self,
        title: &'static str,
        width: u16,
        height: u16,
        column: Rect,
        buffer: &mut Buffer,
    ) -> [Rect; 2] {
        let look = self.stage.look;
        let [top, rest] = column.layout(&Layout::vertical([Length(height), Fill(1)]));
        let [area] = top.layout(&Layout::horizontal([width]).flex(Flex::End));
        let block = panel_block(look).title(Span::styled(title, look.faint));
        let inside = block.inner(area);
        block.render(area, buffer);
        [inside, rest]
    }

    /// As many previews as fit, up to `most`. Returns the rest of the column.
    fn render_next(&self, most: u8, column: Rect, buffer: &mut Buffer) -> Rect {
        let height = |pieces| self.stage.box_height(self.scale, pieces);
        let fitting =
            (1..=u16::from(most)).take_while(|&pieces| height(pieces) <= column.height).count();
        let pieces: Vec<Dealt> = self.game.previews().take(fitting).collect();
        if pieces.is_empty() {
            return column;
        }
        let [inside, rest] =
            self.render_box(" NEXT ", column.width, height(pieces.len() as u16), column, buffer);
        let mut slot = Rect { height: height(1) - 2, ..inside };
        for dealt in pieces.into_iter().filter(|_| !self.stage.is_hidden) {
            self.piece(dealt).render(slot, buffer);
            slot.y = slot.bottom() + 1;
        }
        rest
    }

    /// The next piece in the columns in which it will spawn, and the later ones to its right.
    fn render_next_above(&self, area: Rect, buffer: &mut Buffer) {
        let rules = self.game.rules();
        let [row, gap] = area
            .layout(&Layout::vertical([Length(self.scale.height(slot_height(rules))), Fill(1)]));
        if rules.spawn_rows() <= rules.height {
            let lid = Block::new().borders(Borders::TOP).border_style(self.stage.look.grid);
            lid.render(Rect { x: gap.x - 1, width: gap.width + 2, ..gap }, buffer);
        }
        let mut pieces = self.game.previews().take(self.stage.previews.into());
        let Some(next) = pieces.next().filter(|_| !self.stage.is_hidden) else { return };
        let columns = rules.spawned(next).cells().map(|cell| cell.x.max(0) as u16);
        let left = columns.into_iter().min().unwrap_or(0);
        let right = columns.into_iter().max().unwrap_or(0);
        let spawn = Rect {
            x: row.x + self.scale.width(left),
            width: self.scale.width(right - left + 1),
            ..row
        };
        self.piece(next).render(spawn, buffer);
        let mut slot = Rect { x: row.right() + 1, width: self.scale.width(5), ..row };
        for dealt in pieces {
            self.piece(dealt).render(slot, buffer);
            slot.x = slot.right();
        }
    }

    /// Returns the rest of the column.
    fn render_hold(&self, column: Rect, buffer: &mut Buffer) -> Rect {
        if !self.game.rules().hold {
            return column;
        }
        let width = (self.scale.width(4) + 4).max(8);
        let [inside, rest] =
            self.render_box(" HOLD ", width, self.stage.box_height(self.scale, 1), column, buffer);
        if let Some(held) = self.game.held().filter(|_| !self.stage.is_hidden) {
            PieceView { is_spent: !self.game.can_hold(), ..self.piece(held) }
                .render(inside, buffer);
        }
        rest
    }

    /// Returns the rest of the column.
    fn render_grade(&self, column: Rect, buffer: &mut Buffer) -> Rect {
        let look = self.stage.look;
        let scale = self.letter_scale();
        let height = BigText::height(scale) + 4 - scale % 2;
        let [inside, rest] = self.render_box(" GRADE ", 14 * scale, height, column, buffer);
        let is_secret = self.game.rules().hides_grade() && !self.game.is_over();
        let grade = self.game.outcome().grade.filter(|_| !is_secret);
        let grade = grade.map_or("-".into(), |grade| grade.to_string());
        BigText::new(&grade, look).max_scale(scale).embossed(look.accent).render(inside, buffer);
        rest
    }

    /// The heading, the figures and the callouts. `margin` is the free columns to the left of `column`.
    fn render_figures(
        &self,
        mut figures: Vec<Figure>,
        column: Rect,
        margin: u16,
        buffer: &mut Buffer,
    ) {
        let Stage { live, look, lead, .. } = *self.stage;
        let widened = |area: Rect| Rect { x: area.x - margin, width: area.width + margin, ..area };
        let count = (figures.len() + self.stage.more_figures.len()) as u16;
        let gap = u16::from(column.height > count + CALLOUT_ROWS + 4);
        let heading = self.heading(column.width, column.height < count + 2);
        let [_, heading_area, _, body] = column.layout(&Layout::vertical([
            Length(gap),
            Length(heading.len() as u16),
            Length(gap),
            Fill(1),
        ]));
        Text::from(heading).render(heading_area, buffer);

        // Figures follow committed frames, so that the clock never runs ahead and back.
        let game = live.game(self.seat);
        let callouts = Callouts::new(self.well, game, look, widened(body).width);
        if callouts.rows() > 0 {
            // Where room is short, the last figures give way to a callout.
            figures.truncate(body.height.saturating_sub(callouts.rows()).max(1).into());
        }
        let values =
            Figures { mode: live.mode(), game, stats: live.seats()[self.seat].stats(), lead, look };
        let mut large_rows = 0;
        if self.scale > Scale::Normal {
            let for_the_rest = count + BigText::height(self.letter_scale()) + CALLOUT_ROWS;
            let room = Rect { height: body.height.saturating_sub(for_the_rest), ..widened(body) };
            (large_rows, figures) =
                values.render_large(&figures, self.letter_scale(), room, buffer);
        }
        let mut list = values.list(&figures);
        for (label, value) in &self.stage.more_figures {
            list = list.figure(*label, value);
        }
        let mut fault = self.medal_lines();
        fault.extend(self.fault_lines());
        let gap = gap.min(body.height.saturating_sub(large_rows + list.height() + callouts.rows()));
        let mut rest = body;
        let [_, list_area, _, fault_area] = [large_rows, list.height(), gap, fault.len() as u16]
            .map(|rows| {
                let [taken, below] = rest.layout(&Layout::vertical([Length(rows), Fill(1)]));
                rest = below;
                taken
            });
        list.render(list_area, buffer);
        Text::from(fault).right_aligned().render(fault_area, buffer);
        callouts.render(self.letter_scale(), look, widened(rest), buffer);
    }

    fn medal_lines(&self) -> Vec<Line<'static>> {
        let stats = self.stage.live.seats()[self.seat].stats();
        let medals = stats.medals.earned(self.game.rules(), &stats.sections, self.stage.best);
        medals.chunks(3).map(|row| tally::medals(row, self.stage.look)).collect()
    }

    /// How far a racer is ahead of the best of the others or behind, and for the NES in tetrises too.
    fn lead_lines(&self) -> Vec<Line<'static>> {
        let Stage { live, look, .. } = *self.stage;
        let own = live.game(self.seat);
        let rival = live.round().best_rival_of(self.seat).filter(|_| own.rules().versus.is_none());
        let Some(rival) = rival else { return Vec::new() };
        let (measure, unit): (fn(&Game) -> u64, _) =
            match (live.mode().info().ranking, own.rules().goal) {
                (Ranking::Score, _) => (|game| game.outcome().score, ""),
                (Ranking::Grade | Ranking::Level, _) => {
                    (|game| game.outcome().level.into(), " levels")
                }
                (Ranking::Combo, _) => (|game| game.outcome().best_combo.unwrap_or(0).into(), ""),
                (_, Goal::Dig { .. }) => (|game| game.garbage_cleared().into(), " rows"),
                _ => (|game| game.outcome().lines.into(), " rows"),
            };
        let (sign, style, behind, ahead) = match measure(own).cmp(&measure(rival)) {
            Ordering::Less => ("-", look.bad, own, rival),
            Ordering::Equal => ("±", look.faint, own, rival),
            Ordering::Greater => ("+", look.good, rival, own),
        };
        let lead = format::grouped(measure(ahead) - measure(behind));
        let tetrises = behind.tetrises_to_reach(ahead.outcome().score);
        let tetrises = tetrises
            .map(|count| format!("{sign}{count} tetris{}", if count == 1 { "" } else { "es" }));
        [format!("{sign}{lead}{unit}")]
            .into_iter()
            .chain(tetrises)
            .map(|it| Line::styled(it, style))
            .collect()
    }

    /// A recent finesse fault, with the keys that would have done.
    fn fault_lines(&self) -> Vec<Line<'static>> {
        let Stage { live, settings, look, has_releases, .. } = *self.stage;
        let Some(fault) = self.stage.fault(self.seat, FAULT_CALLOUT) else { return Vec::new() };
        let key = |control| {
            let keys = settings.keys.keys(Action::Play(control));
            keys.first().map(|key| key_name(key.code(), look)).unwrap_or_default()
        };
        // Where keys can be held, the way to the wall is to hold one.
        let step = |&control: &Control| match control {
            Control::WallLeft if has_releases => format!("hold {}", key(Control::Left)),
            Control::WallRight if has_releases => format!("hold {}", key(Control::Right)),
            _ => key(control),
        };
        let steps: Vec<_> =
            live.seats()[self.seat].stats().shortest_keys(fault).iter().map(step).collect();
        let advice = if steps.is_empty() { "just drop".into() } else { steps.join("  ") };
        vec![Line::styled("FAULT, better:", look.bad), Line::styled(advice, look.strong)]
    }

    /// The mode or, in a match, the player and how they stand: on one row if `is_cramped`.
    fn heading(&self, width: u16, is_cramped: bool) -> Vec<Line<'static>> {
        let Stage { live, look, title, .. } = *self.stage;
        if live.seats().len() == 1 {
            let title = title.unwrap_or(&live.mode().info().title).to_uppercase();
            let mut system = format::system(live.mode().rotation());
            if title.starts_with(&system) {
                system.clear();
            }
            return vec![spread(
                Span::styled(title, look.accent),
                Span::styled(system, look.faint),
                width,
            )];
        }
        let seat = &live.seats()[self.seat];
        let name = Span::styled(seat.name().to_uppercase(), look.accent);
        let standing = Span::styled(self.standing(), look.strong);
        if is_cramped && standing.width() <= usize::from(width / 2) {
            return vec![spread(name, standing, width)];
        }
        let mut ping = match seat.ping() {
            _ if seat.is_cut_off() => Some(Span::styled(format::NO_LINE, look.bad.bold())),
            ping => ping.map(|ping| Span::styled(format::ping(ping), look.faint)),
        };
        let mut lines = Vec::new();
        // A name of two words has a row for each, rather than be cut.
        let mut spans = match name
            .content
            .split_once(' ')
            .filter(|_| name.width() > width.into() && !is_cramped)
        {
            Some((first, rest)) => {
                [first, rest].map(|words| Span::styled(words.to_owned(), look.accent)).to_vec()
            }
            None => vec![name],
        };
        // With two wells there is room for all the figures, which have the racer's own already.
        spans.extend((!live.setup().is_local_race()).then_some(standing));
        for span in spans {
            let beside = ping.take_if(|ping| span.width() + ping.width() < width.into());
            lines.push(spread(span, beside.unwrap_or_default(), width));
        }
        let is_worth_a_row = self.seat == live.main_seat() || seat.is_cut_off();
        lines.extend(ping.filter(|_| is_worth_a_row).map(Line::from));
        lines.extend(self.lead_lines());
        let footing = format::footing(&live.setup().lineup().of(self.seat));
        if !footing.is_empty() && !is_cramped {
            lines.push(spread(Span::styled(footing, look.good), Span::default(), width));
        }
        if live.seats().len() > 2 && self.game.rules().versus.is_some() && !is_cramped {
            if live.setup().wins() > 1 {
                lines.push(Line::styled(self.wins(), look.strong));
            }
            let target = self.stage.target_of(self.seat).map(|target| live.seats()[target].name());
            let target = target.map_or(String::new(), |name| format!("▸ {name}"));
            lines.push(spread(Span::styled(target, look.accent), Span::default(), width));
            if live.can_aim() && self.seat == live.main_seat() {
                lines.push(Line::styled(format::aim(live.aim_of(self.seat)), look.faint));
            }
        }
        lines
    }

    fn standing(&self) -> String {
        let live = self.stage.live;
        let seats = live.seats().len();
        let is_battle = self.game.rules().versus.is_some();
        match live.round().place_of(self.seat) {
            _ if is_battle && seats == 2 => self.wins(),
            Some(place) => format!("{} of {}", format::place(place), live.round().sides().count()),
            None if is_battle => {
                let left = live.round().games().iter().filter(|game| !game.is_over()).count();
                format!("{left}/{seats} left")
            }
            None => format::standing(live.mode().info().ranking, self.game),
        }
    }

    fn wins(&self) -> String {
        let live = self.stage.live;
        format::wins(live.round().wins()[self.seat], live.setup().wins())
    }
}
