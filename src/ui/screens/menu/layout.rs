//! Where the parts of the menu go.

use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Flex, Layout, Rect, Size};

use crate::store::EffectsLevel;
use crate::ui::context::Context;
use crate::ui::widgets::well::Scale;
use crate::ui::widgets::{BigText, page};

/// What the list and the card need side by side, and the most that they can use.
const MIN_PANEL_WIDTH: u16 = 55;
const MAX_PANEL: Size = Size::new(84, 32);
/// Room is kept for the usual well, so that nothing moves when another mode is chosen.
const USUAL_WELL: Size = Size::new(10, 20);

/// The areas of the menu, from the top down, and the well beside them.
pub struct MenuLayout {
    pub logo: Rect,
    pub tabs: Rect,
    pub panel: Rect,
    pub footer: Rect,
    /// `None` without the room for it, or without full effects.
    pub well: Option<Rect>,
}

impl MenuLayout {
    pub fn of(screen: Rect, context: &Context) -> Self {
        let is_big = page::is_big(screen);
        let gap = if is_big { 3 } else { 1 };
        let bounds = page::bounds(screen);
        let well_size = well_size(bounds, gap, context);

        let logo_rows = match bounds.height {
            ..19 => 1,
            _ if is_big => BigText::height(2),
            _ => BigText::height(1),
        };
        let spacing = u16::from(logo_rows > 1);
        let column_height = logo_rows + spacing + 1 + MAX_PANEL.height;
        let height = well_size.map_or(column_height, |well| well.height.max(column_height));
        let page = bounds.centered_vertically(Length(height + 1));
        let [body, footer] = page.layout(&Layout::vertical([Fill(1), Length(1)]));

        let well_columns = well_size.map_or(0, |well| well.width + gap);
        let columns = Layout::horizontal([Max(MAX_PANEL.width), Length(well_columns)]);
        let [column, beside] = body.layout(&columns.flex(Flex::Center));
        let rows = [Length(logo_rows), Length(spacing), Length(1), Max(MAX_PANEL.height)];
        let [logo, _, tabs, panel] = column.layout(&Layout::vertical(rows).flex(Flex::End));
        Self {
            logo,
            tabs,
            panel,
            footer: Rect { x: screen.x, width: screen.width, ..footer },
            well: well_size.map(|well| Rect { x: beside.x + gap, width: well.width, ..beside }),
        }
    }
}

/// With its walls, its floor, and the two rows in which pieces appear.
fn well_size(bounds: Rect, gap: u16, context: &Context) -> Option<Size> {
    if context.look.effects != EffectsLevel::Full {
        return None;
    }
    let scales = Scale::allowed(context.settings.cell_size, &context.look).iter();
    let scale = scales.copied().filter(|&scale| scale >= Scale::Normal).find(|scale| {
        let width = scale.width(USUAL_WELL.width) + 2;
        let panel_width = MIN_PANEL_WIDTH.max(2 * width);
        let rows_with_footer = scale.height(USUAL_WELL.height + 1) + 2;
        panel_width + gap + width <= bounds.width && rows_with_footer <= bounds.height
    })?;
    let inside = scale.size(USUAL_WELL.width, USUAL_WELL.height + 2);
    Some(Size::new(inside.width + 2, inside.height + 1))
}
