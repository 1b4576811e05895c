//! The buttons of a replay, lit while they are down.

use ratatui::text::{Line, Span};

use crate::engine::Button;
use crate::live::LiveGame;
use crate::ui::format::width_of;
use crate::ui::look::Look;

const CAPS: [(Button, &str); 8] = [
    (Button::Left, "←"),
    (Button::Right, "→"),
    (Button::Soft, "soft"),
    (Button::Hard, "drop"),
    (Button::Ccw, "ccw"),
    (Button::Cw, "cw"),
    (Button::Half, "180"),
    (Button::Hold, "hold"),
];

/// Those of the main seat, in lines of at most `width` columns.
pub fn lines(live: &LiveGame, width: u16, look: &Look) -> Vec<Line<'static>> {
    let game = live.game(live.main_seat());
    let effects = live.seats()[live.main_seat()].effects();
    let is_roomy = width > 12;
    let mut lines = Vec::new();
    let mut line = Line::default();
    for (button, cap) in CAPS.into_iter().filter(|&(button, _)| game.rules().has(button)) {
        if line.width() as u16 + width_of(cap) > width || (button == Button::Ccw && is_roomy) {
            lines.push(std::mem::take(&mut line));
        }
        let is_lit = game.is_held(button) || effects.was_just_pressed(button, game.frame());
        line.push_span(Span::styled(cap, if is_lit { look.accent.reversed() } else { look.faint }));
        line.push_span(if is_roomy { "  " } else { " " });
    }
    lines.push(line);
    lines
}
