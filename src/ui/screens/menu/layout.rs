//! Where the parts of the menu go. A part that there is no room for has no size.

use crate::store::EffectsLevel;
use crate::ui::context::Context;
use crate::ui::old::canvas::Area;
use crate::ui::old::{page, pixel_font};

/// The longest title in large letters, with its margin.
const LARGE_LIST_COLUMNS: i32 = 66;
/// What the list and the card need side by side.
const LEAST_BESIDE_WELL: i32 = 55;

pub struct Layout {
    pub logo: Area,
    pub tabs: Area,
    pub list: Area,
    /// Whether the list is in large letters.
    pub is_list_large: bool,
    pub card: Area,
    pub well: Option<Area>,
    /// For the keys that work on every page.
    pub footer: Area,
    pub hints: Area,
}

impl Layout {
    pub fn of(screen: Area, context: &Context) -> Self {
        let (mut area, is_big) = (page::bounds(screen), page::is_big(screen));
        let hints = area.cut_bottom(1);
        area = area.inset(0, i32::from(is_big));

        // A well ten wide with its walls, and its twenty rows with the floor and one to spawn in.
        let sizes = [(42, 43, 6), (22, 22, if is_big { 4 } else { 1 })];
        let fits = |&(width, height, gap): &(i32, i32, i32)| {
            let beside = LEAST_BESIDE_WELL.max(width * 2);
            width + gap + beside <= area.width && height <= area.height
        };
        let size = sizes.into_iter().find(fits);
        let well =
            size.filter(|_| context.look.effects == EffectsLevel::Full).map(|(width, _, gap)| {
                let well = area.cut_right(width);
                area.cut_right(gap);
                well
            });

        let logo_rows = match area.height {
            ..19 => 1,
            19..30 => pixel_font::height(1),
            30..50 => pixel_font::height(2),
            _ => pixel_font::height(3),
        };
        let footer = area.cut_bottom(i32::from(area.height >= 15));
        area.cut_bottom(i32::from(is_big));
        let logo = area.cut_top(logo_rows);
        area.cut_top(i32::from(logo_rows > 1));
        let tabs = area.cut_top(if is_big { 3 } else { 1 });

        let is_list_large =
            area.width >= LARGE_LIST_COLUMNS + 50 && area.height >= 35 && !context.look.is_ascii;
        let list = area.cut_left(match area.width {
            _ if is_list_large => LARGE_LIST_COLUMNS,
            ..LEAST_BESIDE_WELL => 13,
            LEAST_BESIDE_WELL..70 => 18,
            _ => 25,
        });
        area.cut_left(if is_big { 3 } else { i32::from(list.width > 13) });
        Self { logo, tabs, list, is_list_large, card: area, well, footer, hints }
    }
}
