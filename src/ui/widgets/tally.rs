//! A game's clears by kind, and its splits, during play and after it.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table, Widget};

use super::figure_list::FigureList;
use crate::analysis::{Lead, Medal, Metal, Pace, SectionRow, SectionTable, Stats};
use crate::engine::{Frames, Goal, Hue, PieceKind, Rules};
use crate::ui::format;
use crate::ui::look::Look;

/// The columns that the clears need, and the narrowest table of splits.
pub const WIDTH: u16 = 13;
const SPLIT_WIDTH: u16 = 11;
const LEAD_WIDTH: u16 = 8;

/// How many clears of each kind there have been.
pub fn clears<'a>(stats: &Stats, rules: &Rules, look: &'a Look) -> FigureList<'a> {
    let [singles, doubles, triples, tetrises] = stats.clears;
    let mut list = FigureList::new(look)
        .figure("Singles", singles)
        .figure("Doubles", doubles)
        .figure("Triples", triples)
        .figure("Tetrises", tetrises);
    if rules.counts_spins() && !rules.has_arcade_look() {
        list = list.figure("T-spins", stats.spins);
    }
    if !rules.has_arcade_look() && !rules.has_console_look() {
        list = list.figure("Perfects", stats.perfect_clears);
    }
    if !rules.has_console_look() {
        list = list.figure("Best combo", stats.best_combo);
    }
    if rules.versus.is_some() {
        list = list.figure("Rows sent", stats.attack);
    }
    list
}

/// How many pieces of each kind have come.
pub fn piece_counts<'a>(stats: &Stats, look: &'a Look) -> FigureList<'a> {
    let counts = PieceKind::ALL.into_iter().zip(stats.console.pieces);
    counts.fold(FigureList::new(look), |list, (kind, count)| {
        list.figure(kind.letter().to_string(), count)
    })
}

/// Each medal's letters, in its metal's colour and with its rank, from 1 for bronze to 3 for gold.
pub fn medals(medals: &[(Medal, Metal)], look: &Look) -> Line<'static> {
    let spans = medals.iter().map(|&(medal, metal)| {
        let hue = match metal {
            Metal::Bronze => Hue::Orange,
            Metal::Silver => Hue::White,
            Metal::Gold => Hue::Yellow,
        };
        [
            Span::raw(" "),
            Span::styled(format!("{}{}", medal.letters(), metal as u8), look.hued(hue)),
        ]
    });
    spans.flatten().skip(1).collect()
}

/// The time at each quarter of the way. The lead over the best stands beside a time, or in its
/// place where there is room for only one.
pub struct Splits<'a> {
    pub pace: &'a Pace,
    pub best: Option<&'a Pace>,
    pub goal: Goal,
    pub now: Frames,
    pub look: &'a Look,
}

impl Widget for Splits<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let has_both = area.width >= SPLIT_WIDTH + LEAD_WIDTH;
        let mut figures = FigureList::new(self.look);
        let mut leads = FigureList::new(self.look);
        for split in self.pace.splits(self.now, self.best) {
            let (label, value) = match self.goal {
                Goal::Time(_) => {
                    (format!("{}s", split.time.0 / 60), format::grouped(split.progress))
                }
                _ => (split.progress.to_string(), split.time.to_string()),
            };
            let lead = split.lead.map(|lead| styled_lead(lead, self.look));
            figures = match lead.clone().filter(|_| !has_both) {
                Some((lead, style)) => figures.styled_figure(label, lead, style),
                None => figures.figure(label, value),
            };
            let (lead, style) = lead.unwrap_or_default();
            leads = leads.styled_figure("", lead, style);
        }
        let widths = if has_both { [SPLIT_WIDTH, LEAD_WIDTH] } else { [WIDTH, 0] };
        let [figures_area, leads_area] = area.layout(&Layout::horizontal(widths));
        figures.render(figures_area, buffer);
        leads.render(leads_area, buffer);
    }
}

fn styled_lead(lead: Lead, look: &Look) -> (String, Style) {
    (format::lead(lead), if lead.is_ahead() { look.good } else { look.bad })
}

/// A column of the section table.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Column {
    Level,
    Time,
    /// The first letter of COOL or REGRET.
    Letter,
    Lead,
    RunningTime,
    Tetrises,
    /// COOL or REGRET in full.
    Word,
}

impl Column {
    /// The most that fit in `width`. The narrowest set takes `WIDTH` columns, and the widest 42.
    fn fitting(width: u16) -> &'static [Self] {
        use Column::*;
        const SETS: [&[Column]; 4] = [
            &[Level, Time, RunningTime, Tetrises, Lead, Word],
            &[Level, Time, Letter, RunningTime, Tetrises, Lead],
            &[Level, Time, Letter, RunningTime, Lead],
            &[Level, Time, Letter, Lead],
        ];
        let fits = |set: &&[Column]| set.iter().map(|column| column.width()).sum::<u16>() <= width;
        SETS.into_iter().find(fits).unwrap_or(&[Level, Time, Letter])
    }

    fn heading(self) -> &'static str {
        match self {
            Self::Level => "LV",
            Self::Time => "SPLIT",
            Self::Lead => "BEST",
            Self::RunningTime => "TOTAL",
            Self::Tetrises => "TET",
            Self::Letter | Self::Word => "",
        }
    }

    fn width(self) -> u16 {
        match self {
            Self::Letter => 1,
            Self::Level | Self::Tetrises => 4,
            Self::Time | Self::Lead => 8,
            Self::RunningTime | Self::Word => 9,
        }
    }

    fn cell(self, row: &SectionRow, has_lead_column: bool, look: &Look) -> Line<'static> {
        let word = match (row.is_cool, row.is_regret) {
            (true, true) => "BOTH",
            (true, false) => "COOL",
            (false, true) => "REGRET",
            (false, false) => "",
        };
        let word_style = if row.is_regret { look.bad } else { look.good };
        let lead = row.lead.map(|lead| styled_lead(lead, look));
        let (text, style) = match (self, lead) {
            (Self::Level, _) => (row.level.to_string(), look.faint),
            (Self::Time, _) if !row.is_finished => (row.time.to_string(), look.text),
            // Without a column of its own, the lead colours the time.
            (Self::Time, Some((_, style))) if !has_lead_column => (row.time.to_string(), style),
            (Self::Time, _) => (row.time.to_string(), look.strong),
            (Self::Letter, _) => (word.chars().take(1).collect(), word_style),
            (Self::Lead, lead) => lead.unwrap_or_default(),
            (Self::RunningTime, _) => (row.running_time.to_string(), look.text),
            (Self::Tetrises, _) => (row.tetrises.to_string(), look.text),
            (Self::Word, _) => (format!("{word:<7}"), word_style),
        };
        Line::styled(text, style).right_aligned()
    }
}

/// The arcade's section table, with as many columns as fit, and under it the pace against the next
/// torikan. A short area shows the latest sections.
pub struct Sections<'a> {
    pub table: &'a SectionTable,
    pub now: Frames,
    pub best: Option<&'a Pace>,
    pub look: &'a Look,
}

impl Widget for Sections<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let look = self.look;
        let sections = self.table.rows(self.now, self.best);
        let columns = Column::fitting(area.width);
        let has_lead_column = columns.contains(&Column::Lead);
        let torikan = self.table.torikan_pace(self.now).filter(|_| area.height > 1);
        let header_rows = u16::from(has_lead_column && area.height > 4);
        let room = area.height.saturating_sub(u16::from(torikan.is_some()) + header_rows);
        let shown = &sections[sections.len().saturating_sub(room.into())..];
        let [table_area, below] =
            area.layout(&Layout::vertical([Length(header_rows + shown.len() as u16), Fill(1)]));

        let row = |section| {
            Row::new(columns.iter().map(|column| column.cell(section, has_lead_column, look)))
        };
        let widths = columns.iter().map(|column| column.width());
        let mut table = Table::new(shown.iter().map(row), widths).column_spacing(0);
        if header_rows > 0 {
            let heading = |&column: &Column| {
                let is_blank = column == Column::Lead && self.best.is_none();
                Line::from(if is_blank { "" } else { column.heading() }).right_aligned()
            };
            table = table.header(Row::new(columns.iter().map(heading)).style(look.faint));
        }
        table.render(table_area, buffer);

        let Some(pace) = torikan else { return };
        let (label, width) = if has_lead_column {
            (format!("{} by {}", pace.level, format::clock(pace.limit)), 21)
        } else {
            (format!("To {}", pace.level), WIDTH)
        };
        // It changes on every frame, so it shows only tenths.
        let (mut lead, style) = styled_lead(pace.lead, look);
        lead.pop();
        let line = FigureList::new(look).styled_figure(label, lead, style);
        line.render(Rect { width: width.min(below.width), ..below }, buffer);
    }
}
