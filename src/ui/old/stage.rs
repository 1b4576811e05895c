use super::canvas::{Area, Canvas};
use super::{hints, page, pixel_font, shade};
use crate::engine::Status;
use crate::exchange::fumen::Pages;
use crate::live::{Beat, LiveGame, Phase};
use crate::ui::look::Look;
use crate::ui::widgets::stage::StageLayout;
pub use crate::ui::widgets::stage::{Extras, Stage, since_end};
use crate::ui::widgets::well::{Scale, Well, WellPicture};

#[derive(Clone, Copy)]
pub struct SeatAreas {
    pub left: Area,
    pub cells: Area,
}
pub struct Layout {
    pub scale: Scale,
    pub seats: Vec<SeatAreas>,
    pub sidebar: Option<Area>,
    pub footer: Option<Area>,
    pub new: StageLayout,
}
impl From<StageLayout> for Layout {
    fn from(new: StageLayout) -> Self {
        let seats = new
            .seats
            .iter()
            .map(|seat| SeatAreas { left: seat.left.into(), cells: seat.cells.into() })
            .collect();
        Self {
            scale: new.scale,
            seats,
            sidebar: new.sidebar.map(Into::into),
            footer: new.footer.map(Into::into),
            new,
        }
    }
}
impl Stage<'_> {
    pub fn draw(&self, canvas: &mut Canvas) -> Option<Layout> {
        let layout = self
            .layout(canvas.buffer.area)
            .map_err(|size| page::too_small(canvas, (size.width.into(), size.height.into())))
            .ok()?;
        self.render(&layout, canvas.buffer);
        Some(layout.into())
    }
    pub fn draw_keys(
        &self,
        canvas: &mut Canvas,
        layout: &Layout,
        keys: &[(impl AsRef<str>, impl AsRef<str>)],
    ) {
        match layout.footer {
            Some(footer) => hints::row(canvas, footer, keys),
            None => hints::column(canvas, &mut self.under_previews(&layout.new).into(), keys),
        }
    }
}
impl Well<'_> {
    pub fn draw_to_fit(&self, canvas: &mut Canvas, area: Area) -> Option<Area> {
        let look: &Look = canvas.look;
        let picture = WellPicture::old(*self, look);
        let place = picture.place_within(canvas.clip(area))?;
        let place = Area { x: area.x, ..place.into() };
        canvas.render(&picture, place);
        Some(place)
    }
}
/// The number stands in the upper part of the well, where it hides least of a stack.
pub fn countdown(canvas: &mut Canvas, cells: Area, beat: Option<Beat>) {
    let (look, upper) = (canvas.look, Area { height: cells.height * 3 / 4, ..cells });
    match beat {
        Some(Beat::Number(number)) => {
            let size = (cells.width / 10).max(1);
            let area = upper.centred(5 * size + 2, pixel_font::height(size) + 2);
            canvas.clear(area);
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
