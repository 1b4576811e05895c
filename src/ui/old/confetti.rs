//! A shower of blocks, for a best or a win.

use std::time::Duration;

use super::shade;
use crate::engine::Random;
use crate::ui::old::canvas::{Area, Canvas};

pub const LASTS: Duration = Duration::from_millis(3200);
const CELLS_FOR_EACH: i32 = 22;

/// The shower as it is `age` after it burst from the top of `area`. Draw it first, so that it stays
/// behind the text.
pub fn draw(canvas: &mut Canvas, area: Area, age: Duration) {
    let (look, time) = (canvas.look, age.div_duration_f64(LASTS));
    let mut random = Random::new(0);
    let mut share = || random.below(1000) as f64 / 1000.0;
    for index in 0..(area.width * area.height / CELLS_FOR_EACH).min(400) {
        let (reach, lift, weight, delay) = (share() - 0.5, share(), share(), share() * 0.2);
        let time = (time - delay) / 0.8;
        if !(0.0..1.0).contains(&time) {
            continue;
        }
        // Each flies out and up, is slowed by the air, and falls.
        let flown = 1.0 - (1.0 - time).powi(4);
        let across = 0.5 + 1.05 * reach * flown;
        let down = 0.2 - 0.35 * lift * flown + (1.2 + weight) * time * time;
        let x = area.x + (across * f64::from(area.width)) as i32;
        let half_row = (down * f64::from(2 * area.height)).floor() as i32;
        let y = area.y + half_row.div_euclid(2);
        let symbol = if half_row % 2 == 0 { '▀' } else { '▄' };
        if area.contains(x, y) {
            let style = shade::spectrum(look, index as usize);
            canvas.put(x, y, if look.is_ascii { '*' } else { symbol }, style);
        }
    }
}
