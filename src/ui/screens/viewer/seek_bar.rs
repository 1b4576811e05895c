//! The bar under a replay, which shows and sets the time.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::analysis::Timeline;
use crate::engine::Frames;
use crate::ui::look::Look;
use crate::ui::widgets::chart;

/// What can be marked on the bar. Each comes before those after it.
#[derive(Clone, Copy)]
enum Mark {
    Fault,
    DifficultClear,
    Clear,
}

/// The whole length of a replay, with the moment in view and marks for what happens in it.
pub struct SeekBar<'a> {
    pub timeline: &'a Timeline,
    pub now: Frames,
    pub shows_faults: bool,
    pub look: &'a Look,
}

/// The time that lies `part` of `whole` into a replay.
pub fn time_at(timeline: &Timeline, part: u16, whole: u16) -> Frames {
    let length = u64::from(timeline.length().0);
    Frames((length * u64::from(part.min(whole)) / u64::from(whole.max(1))) as u32)
}

impl SeekBar<'_> {
    fn has(&self, mark: Mark, (start, end): (Frames, Frames)) -> bool {
        match mark {
            Mark::Fault => {
                self.shows_faults && self.timeline.next_fault(start).is_some_and(|at| at < end)
            }
            Mark::DifficultClear => self.timeline.clears(start, end).any(|it| it.is_difficult()),
            Mark::Clear => self.timeline.clears(start, end).next().is_some(),
        }
    }

    /// The mark of each column. A kind that would crowd the bar is left out.
    fn marks(&self, spans: &[(Frames, Frames)]) -> Vec<Option<Mark>> {
        let mut marks = vec![None; spans.len()];
        for kind in [Mark::Fault, Mark::DifficultClear, Mark::Clear] {
            let with_kind = |(mark, &span): (&Option<Mark>, _)| {
                mark.or_else(|| self.has(kind, span).then_some(kind))
            };
            let more: Vec<_> = marks.iter().zip(spans).map(with_kind).collect();
            if chart::are_sparse(more.iter().flatten().count(), spans.len()) {
                marks = more;
            }
        }
        marks
    }
}

impl Widget for SeekBar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let look = self.look;
        let span = |column: u16| {
            let end = time_at(self.timeline, column + 1, area.width);
            let is_last = column + 1 == area.width;
            (time_at(self.timeline, column, area.width), end + Frames(is_last.into()))
        };
        let spans: Vec<_> = (0..area.width).map(span).collect();
        let mut line = Line::default();
        for (mark, &(start, end)) in self.marks(&spans).into_iter().zip(&spans) {
            let is_ahead = start > self.now;
            let unless_ahead = |style| if is_ahead { look.faint } else { style };
            line.push_span(match mark {
                _ if (start..end).contains(&self.now) => Span::styled("█", look.strong),
                Some(Mark::Fault) => Span::styled("×", look.bad),
                Some(Mark::DifficultClear) => Span::styled("◆", unless_ahead(look.accent)),
                Some(Mark::Clear) => Span::styled("•", unless_ahead(look.good)),
                None if is_ahead => Span::styled("─", look.frame),
                None => Span::styled("━", look.faint),
            });
        }
        line.render(area, buffer);
    }
}
