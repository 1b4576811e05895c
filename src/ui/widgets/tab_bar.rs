use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Tabs, Widget};

use crate::ui::context::Context;
use crate::ui::format::width_of;
use crate::ui::input::Hotspot;

/// A centred row of ratatui `Tabs`, each of which can be clicked.
pub struct TabBar<'a> {
    pub titles: &'a [&'a str],
    pub open: usize,
    pub context: &'a Context,
}

impl TabBar<'_> {
    /// Each tab has the digit that opens it, and wider margins, as far as `width` allows.
    fn labels(&self, width: u16) -> Vec<String> {
        let bare: u16 = self.titles.iter().map(|title| width_of(title)).sum();
        let spare_each = width.saturating_sub(bare) / self.titles.len().max(1) as u16;
        let label = |(title, digit): (&&str, usize)| match spare_each {
            ..4 => format!(" {title} "),
            4..6 => format!(" {digit} {title} "),
            _ => format!("  {digit} {title}  "),
        };
        self.titles.iter().zip(1..).map(label).collect()
    }
}

impl Widget for TabBar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let look = &self.context.look;
        let labels = self.labels(area.width);
        let width = labels.iter().map(|label| width_of(label)).sum();
        let row = area.centered_horizontally(Constraint::Length(width));
        let mut x = row.x;
        for (index, label) in labels.iter().enumerate() {
            let width = width_of(label);
            self.context.hotspots.add(Rect { x, width, ..row }, Hotspot::Tab(index));
            x += width;
        }
        Tabs::new(labels.into_iter().map(Line::from))
            .select(self.open)
            .highlight_style(look.accent.reversed())
            .divider("")
            .padding("", "")
            .render(row, buffer);
    }
}
