//! A game as it is played or watched: the wells, and the panels around them.

mod attacks;
mod callouts;
mod panels;
mod rival;

use std::time::Instant;

use self::panels::{Panels, next_box_height};
use self::rival::Rival;
use super::layout::{Arrangement, Extras, Layout, SeatAreas};
use super::preview::Previews;
use super::tiles::Scale;
use super::well::particles::Air;
use super::well::{Mark, Well};
use super::{hints, page, pixel_font, shade, well};
use crate::analysis::{Fault, Lead};
use crate::engine::{Figure, Frames, Game, Piece, Point, Status};
use crate::exchange::fumen::Pages;
use crate::live::{self, Beat, ENDING, LiveGame, Phase};
use crate::store::{EffectsLevel, Settings};
use crate::ui::Look;
use crate::ui::canvas::{Area, Canvas};

/// The previews of an opponent, and of a person whose hold and figures share their column.
const FEW_PREVIEWS: [u8; 2] = [2, 3];

const FAULT_FLASH: Frames = Frames(18);

pub struct Stage<'a> {
    pub live: &'a LiveGame,
    pub settings: &'a Settings,
    /// What is drawn in place of the main seat's game.
    pub stand_in: Option<&'a Game>,
    pub lead: Option<Lead>,
    pub target: Option<Piece>,
    pub plan: &'a [Mark],
    pub cursor: Option<Point>,
    pub shows_piece: bool,
    pub is_hidden: bool,
    /// Whether a finesse fault flashes, with its shortest keys.
    pub shows_faults: bool,
    /// Whether keys can be held, which changes the advice on a finesse fault.
    pub has_releases: bool,
    /// The time since the round ended, if the ending is to be played out. See [`since_end`].
    pub since_end: Option<Frames>,
    /// In place of the mode's title.
    pub title: Option<&'a str>,
    pub figures: &'a [Figure],
}

impl<'a> Stage<'a> {
    pub fn new(live: &'a LiveGame, settings: &'a Settings) -> Self {
        Self {
            live,
            settings,
            stand_in: None,
            lead: None,
            target: None,
            plan: &[],
            cursor: None,
            shows_piece: true,
            is_hidden: false,
            shows_faults: false,
            has_releases: true,
            since_end: None,
            title: None,
            figures: &live.mode().info().panel,
        }
    }

    /// The layout, or else the smallest size that would hold one.
    pub fn layout(&self, screen: Area, look: &Look, extras: Extras) -> Result<Layout, (i32, i32)> {
        let arrangement = Arrangement::of(self.live, extras);
        let scales = Scale::allowed(self.settings.cell_size, look);
        Layout::fit(screen, self.live.mode().rules(), scales, arrangement)
    }

    /// The seats in the order of a layout: the main one, and then round the table.
    fn seats(&self) -> impl Iterator<Item = usize> + use<> {
        let (main, seats) = (self.live.main_seat(), self.live.seats().len());
        (main..seats).chain(0..main)
    }

    /// Whom a seat attacks, while it plays.
    fn target_of(&self, seat: usize) -> Option<usize> {
        self.live.round().target_of(seat).filter(|_| !self.live.game(seat).is_over())
    }

    /// Each seat that has panels, with its place.
    pub fn places<'l>(
        &self,
        layout: &'l Layout,
    ) -> impl Iterator<Item = (usize, SeatAreas)> + use<'l> {
        self.seats().zip(layout.seats.iter().copied())
    }

    /// Returns where everything went, or says what size it needs and returns `None`.
    pub fn draw(&self, canvas: &mut Canvas, extras: Extras) -> Option<Layout> {
        let layout = self.layout(canvas.area(), canvas.look, extras);
        let layout = layout.map_err(|needed| page::too_small(canvas, needed)).ok()?;
        for (seat, SeatAreas { left, margin, cells, mut right, next_above }) in self.places(&layout)
        {
            let shown = self.live.shown_game(seat);
            let game = self.stand_in.filter(|_| seat == self.live.main_seat()).unwrap_or(&shown);
            let well = self.well(seat, game, canvas.look);
            let previews = Previews {
                system: game.rules().system(),
                palette: well.palette(canvas.look),
                scale: layout.scale,
            };
            let panels = Panels { stage: self, seat, game, well: &well, previews, margin };
            if let Some(above) = next_above {
                panels.next_above(canvas, above, self.settings.previews);
                panels.left(canvas, left);
            } else if left.width > 0 {
                panels.next(canvas, &mut right, self.settings.previews);
                panels.left(canvas, left);
            } else {
                let few = FEW_PREVIEWS[usize::from(self.live.people() > 1)];
                panels.next(canvas, &mut right, self.settings.previews.min(few));
                panels.left(canvas, right);
            }
            // Last, so that a piece that reaches above the well is never hidden.
            well.draw(canvas, cells, layout.scale);
        }
        for (seat, &card) in self.seats().skip(layout.seats.len()).zip(&layout.cards) {
            Rival::new(self, seat).draw(canvas, card);
        }
        self.draw_particles(canvas, &layout);
        Some(layout)
    }

    /// They take only what is still bare, so they come after all else.
    pub fn draw_particles(&self, canvas: &mut Canvas, layout: &Layout) {
        if canvas.look.effects < EffectsLevel::Full {
            return;
        }
        for (seat, SeatAreas { cells, left, right, margin, .. }) in self.places(layout) {
            // Nobody's debris falls into another's well.
            let x = left.x - margin;
            let end =
                if self.live.seats().len() == 1 { canvas.area().right() } else { right.right() };
            let bounds = Area::new(x, 0, end - x, cells.bottom());
            let well = self.well(seat, self.live.game(seat), canvas.look);
            let box_of = |column: Area, pieces: u8| Area {
                height: next_box_height(self.live.mode(), layout.scale, pieces.into()),
                ..column
            };
            let rules = self.live.mode().rules();
            let previews = box_of(right, self.settings.previews.min(rules.previews));
            let boxes = [box_of(left, rules.hold.into()), previews];
            well.draw_particles(canvas, Air { cells, scale: layout.scale, bounds, boxes });
        }
        self.draw_attacks(canvas, layout);
    }

    /// Names the keys in the footer or, where there is none, under the previews.
    pub fn draw_keys(
        &self,
        canvas: &mut Canvas,
        layout: &Layout,
        keys: &[(impl AsRef<str>, impl AsRef<str>)],
    ) {
        if let Some(footer) = layout.footer {
            return hints::row(canvas, footer, keys);
        }
        let mut area = self.under_previews(canvas.area(), layout);
        let rows = keys.len() as i32;
        if layout.seats[0].next_above.is_some() {
            area = area.cut_bottom(rows);
        }
        area.cut_top(i32::from(area.height > rows));
        hints::column(canvas, &mut area, keys);
    }

    /// The free part of the first seat's right column, as far as the sidebar or the screen's edge.
    pub fn under_previews(&self, screen: Area, layout: &Layout) -> Area {
        let SeatAreas { mut right, next_above, .. } = layout.seats[0];
        let game = self.live.game(self.live.main_seat());
        let previews = game.previews().take(self.settings.previews.into()).count();
        if next_above.is_none() {
            right.cut_top(next_box_height(self.live.mode(), layout.scale, previews));
        }
        if self.live.seats().len() == 1 {
            right.width = layout.sidebar.map_or(screen.right(), |sidebar| sidebar.x - 1) - right.x;
        }
        right
    }

    /// A seat's finesse fault, if it is younger than `length` and this mode counts faults.
    fn fault(&self, seat: usize, length: Frames) -> Option<Fault> {
        let fault = self.live.seats()[seat].stats().latest_fault?;
        let is_shown = self.shows_faults && !self.is_hidden;
        (is_shown && self.live.game(seat).frame() - fault.at < length).then_some(fault)
    }

    pub fn well<'g>(&'g self, seat: usize, game: &'g Game, look: &Look) -> Well<'g> {
        let (round, is_main) = (self.live.round(), seat == self.live.main_seat());
        // Sped up, effects would flash too often.
        let is_hurried = self.live.speed().frames_a_drawing() > Frames::ONE;
        let level = if is_hurried { look.effects.min(EffectsLevel::Calm) } else { look.effects };
        let after_end = match self.since_end {
            _ if !game.is_over() => Some(Frames::ZERO),
            None if round.is_over() => None,
            since_end => Some(round.frame() - game.frame() + since_end.unwrap_or_default()),
        };
        let greying = after_end.filter(|_| level.is_on() && game.outcome().status == Status::Lost);
        let rows = u32::from(game.rules().spawn_rows()) + 4;
        Well {
            piece: game.piece().filter(|_| self.shows_piece),
            ghost: game.ghost().filter(|_| self.shows_piece && self.settings.ghost),
            target: self.target.filter(|_| is_main),
            plan: self.plan,
            cursor: self.cursor,
            faulted_at: self
                .fault(seat, FAULT_FLASH)
                .filter(|_| look.effects.is_on())
                .map(|it| it.at),
            effects: Some(self.live.seats()[seat].effects()),
            level,
            after_end: after_end.unwrap_or(live::LONGEST_EFFECT),
            has_lettering: true,
            grey_rows: greying.map_or(0, |time| (time.min(ENDING).0 * rows / ENDING.0) as i8),
            is_hidden: self.is_hidden,
            ..Well::of_game(self.live.mode(), game)
        }
    }
}

/// Game time stands still once a round is over, so its ending goes by the clock.
pub fn since_end(live: &LiveGame, now: Instant) -> Option<Frames> {
    let (Phase::RoundOver { since } | Phase::Over { since }) = live.phase() else { return None };
    let frames = (now - since).div_duration_f32(live::duration(Frames::ONE)) as u32;
    // What is still moving when the picture comes to rest must not hang in the air.
    Some(if frames < ENDING.0 { Frames(frames) } else { live::LONGEST_EFFECT })
}

/// The number stands in the upper part of the well, where it hides least of a stack.
pub fn countdown(canvas: &mut Canvas, cells: Area, beat: Option<Beat>) {
    let (look, upper) = (canvas.look, Area { height: cells.height * 3 / 4, ..cells });
    match beat {
        Some(Beat::Number(number)) => {
            let size = (cells.width / 10).max(1);
            let area = upper.centred(5 * size + 2, pixel_font::height(size) + 2);
            canvas.clear(area);
            well::lay_backdrop(canvas, area);
            pixel_font::draw_scaled(canvas, area, &number.to_string(), size, |spot| {
                shade::embossed(look.accent, spot.row, spot.rows)
            });
        }
        Some(Beat::Ready) => canvas.centred(upper.centred(upper.width, 1), " READY ", look.accent),
        None => {}
    }
}

/// Between two rounds, says how the last one went for a seat.
pub fn round_result(canvas: &mut Canvas, cells: Area, live: &LiveGame, seat: usize) {
    let Phase::RoundOver { .. } = live.phase() else { return };
    let has_won = live.game(seat).outcome().status == Status::Won;
    let mut wins = live.round().wins();
    wins.rotate_left(seat);
    let shown = if wins.len() == 2 { &wins[..] } else { &[] };
    let score: Vec<_> = shown.iter().map(u8::to_string).collect();
    banner(canvas, cells, &[if has_won { "ROUND WON" } else { "ROUND LOST" }, &score.join(" - ")]);
}

/// Words across the middle of a well, on a clear strip.
pub fn banner(canvas: &mut Canvas, cells: Area, lines: &[&str]) {
    let mut strip = cells.centred(cells.width, lines.len() as i32 + 2);
    canvas.clear(strip);
    strip.cut_top(1);
    for (index, line) in lines.iter().enumerate() {
        canvas.centred(
            strip.cut_top(1),
            line,
            if index == 0 { canvas.look.accent } else { canvas.look.strong },
        );
    }
}

/// The number and the comment of the fumen's page that is open, if one is.
pub fn draw_page(canvas: &mut Canvas, mut area: Area, pages: &Pages) {
    let Some(page) = pages.current() else { return };
    area.cut_top(1);
    canvas.text(area.cut_top(1), &pages.title(), canvas.look.accent);
    canvas.paragraph(&mut area, page.comment(), canvas.look.text);
}
