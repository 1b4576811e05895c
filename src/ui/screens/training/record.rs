//! How the tries at an opener or a kind of problem have gone.

use ratatui::layout::Constraint::{self, Fill, Length};
use ratatui::text::Line;
use ratatui::widgets::Row;

use crate::practice::TrainingRecord;
use crate::ui::format;
use crate::ui::look::Look;

/// The columns of a trainer's list.
pub const WIDTHS: [Constraint; 2] = [Fill(1), Length(4)];

pub fn header(title: &str) -> Row<'_> {
    Row::new([Line::from(title), Line::from("Rate").right_aligned()])
}

pub fn row<'a>(title: &'a str, record: &TrainingRecord, look: &Look) -> Row<'a> {
    Row::new([Line::from(title), Line::styled(rate(record), look.faint).right_aligned()])
}

/// For the panel beside a well.
pub fn figures(record: &TrainingRecord) -> Vec<(&'static str, String)> {
    let clock = |time: Option<_>| time.map_or("-".into(), format::clock);
    vec![
        ("DONE", format!("{}/{}", record.successes, record.tries)),
        ("RATE", rate(record)),
        ("BEST", clock(record.best)),
        ("MEAN", clock(record.mean_time())),
    ]
}

/// For the page that lists it.
pub fn sentence(record: &TrainingRecord) -> String {
    let done = format!(
        "You have done it {} of {}",
        record.successes,
        format::counted(record.tries, "time")
    );
    match record.best.zip(record.mean_time()) {
        _ if record.tries == 0 => "You have not tried it yet.".into(),
        Some((best, mean)) => format!(
            "{done}: at best in {}, and on average in {}.",
            format::clock(best),
            format::clock(mean)
        ),
        None => format!("{done}."),
    }
}

fn rate(record: &TrainingRecord) -> String {
    record.percent().map_or("-".into(), |percent| format!("{percent}%"))
}
