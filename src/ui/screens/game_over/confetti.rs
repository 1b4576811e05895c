//! A shower of blocks, for a best or a win.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use crate::engine::Random;
use crate::ui::look::Look;
use crate::ui::widgets::shade;

pub const DURATION: Duration = Duration::from_millis(3200);
const CELLS_FOR_EACH: u32 = 22;
const MAX_BLOCKS: u32 = 400;

/// The shower as it is `age` after it burst from the top of `area`. Draw it last: it takes only
/// open space, so that no word is hidden or joined to the next.
pub fn render(age: Duration, area: Rect, buffer: &mut Buffer, look: &Look) {
    let mut random = Random::new(0);
    let mut share = || random.below(1000) as f64 / 1000.0;
    for index in 0..(area.area() / CELLS_FOR_EACH).min(MAX_BLOCKS) {
        let reach = share() - 0.5;
        let lift = share();
        let weight = share();
        let delay = share() * 0.2;
        let time = (age.div_duration_f64(DURATION) - delay) / 0.8;
        // Each flies out and up, is slowed by the air, and falls.
        let flown = 1.0 - (1.0 - time).powi(4);
        let across = 0.5 + 1.05 * reach * flown;
        let down = 0.2 - 0.35 * lift * flown + (1.2 + weight) * time * time;
        if ![time, across, down].iter().all(|share| (0.0..1.0).contains(share)) {
            continue;
        }
        let half_row = (down * 2.0 * f64::from(area.height)) as u16;
        let column = (across * f64::from(area.width)) as u16;
        let position = Position::new(area.x + column, area.y + half_row / 2);
        let symbol = match half_row % 2 {
            _ if look.is_ascii => '*',
            0 => '▀',
            _ => '▄',
        };
        if is_open(position, buffer) {
            buffer[position].set_char(symbol).set_style(shade::spectrum(look, index as usize));
        }
    }
}

/// Whether there is nothing on either side for longer than a label is ever apart from its value.
fn is_open(at: Position, buffer: &Buffer) -> bool {
    const CLEARANCE: u16 = 5;
    let mut nearby = at.x.saturating_sub(CLEARANCE)..=at.x + CLEARANCE;
    nearby.all(|x| {
        buffer.cell((x, at.y)).is_some_and(|cell| matches!(cell.symbol(), " " | "▀" | "▄"))
    }) && buffer[at].symbol() == " "
}
