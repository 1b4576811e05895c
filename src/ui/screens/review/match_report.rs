//! A match round by round, and its figures with a chart of each.

use crossterm::event::KeyCode::{Enter, Esc};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table};

use crate::analysis::{self, MATCH_FIGURES, MatchFigure, RoundFigures, RoundReport};
use crate::replay::Details;
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::input::{Hint, KeyMap, Move, UserInput};
use crate::ui::look::Look;
use crate::ui::nav::request::{Answer, Request};
use crate::ui::nav::screen::Screen;
use crate::ui::widgets::chart::{self, Bar, Chart};
use crate::ui::widgets::{Cursor, Page, Picker, Prose};

const LIST_WIDTH: u16 = 32;
const MAX_TABLE_WIDTH: u16 = 40;

/// One list: the rounds, and then the figures of the whole match.
pub struct MatchReport {
    details: Details,
    seat: usize,
    rounds: Vec<RoundReport>,
    cursor: Cursor,
}

/// What a key asks of this screen.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    ShowEnd,
    Back,
}

fn right<'a>(text: impl Into<Span<'a>>) -> Line<'a> {
    Line::from(text.into()).right_aligned()
}

impl MatchReport {
    pub fn new(details: Details, seat: usize, rounds: Vec<RoundReport>) -> Self {
        Self { details, seat, rounds, cursor: Cursor::default() }
    }

    fn keys(&self) -> KeyMap<Command> {
        KeyMap::new()
            .rows("choose", Command::Move)
            .key(Enter, "its last mistake", Command::ShowEnd)
            .only_if(self.rounds.get(self.cursor.index).is_some())
            .key(Esc, "back", Command::Back)
    }

    fn row(&self, index: usize, totals: [RoundFigures; 2], look: &Look) -> Row<'static> {
        let Some(round) = self.rounds.get(index) else {
            let figure = &MATCH_FIGURES[index - self.rounds.len()];
            let [own, rival] = totals.map(|it| figure.text(&it));
            let rival = Span::styled(rival, look.faint);
            return Row::new([figure.name.into(), right(own), right(rival)]);
        };
        let (result, style) = if round.has_won { ("won", look.good) } else { ("lost", look.bad) };
        Row::new([
            Line::from(format!("{:<2} {}", index + 1, round.defeat.name())),
            right(Span::styled(result, style)),
            right(Span::styled(format::whole_seconds(round.own.time), look.faint)),
        ])
    }

    fn draw_round(&self, frame: &mut Frame, area: Rect, round: &RoundReport, look: &Look) {
        let words = Prose::new()
            .paragraph(format::defeat(&self.details, self.seat, round), look.strong)
            .paragraph(if round.has_won { "" } else { round.defeat.advice() }, look.text)
            .gap();
        let [above, below] =
            area.layout(&Layout::vertical([Length(words.height(area.width)), Fill(1)]));
        frame.render_widget(&words, above);
        let names = [self.seat, round.rival_seat]
            .map(|seat| right(format::player_name(&self.details, seat).to_string()));
        let rows = MATCH_FIGURES.iter().map(|figure| {
            let [own, rival] = [round.own, round.rival].map(|it| right(figure.text(&it)));
            Row::new([Line::styled(figure.name, look.faint), own, rival])
        });
        let header = Row::new([Line::default()].into_iter().chain(names)).style(look.faint);
        let table = Table::new(rows, [Length(13), Fill(1), Fill(1)]).header(header);
        frame.render_widget(table, Rect { width: below.width.min(MAX_TABLE_WIDTH), ..below });
    }

    fn draw_figure(&self, frame: &mut Frame, area: Rect, figure: &MatchFigure, look: &Look) {
        let words = Prose::new().paragraph(figure.about, look.text).gap();
        let [above, below] =
            area.layout(&Layout::vertical([Length(words.height(area.width)), Fill(1)]));
        frame.render_widget(&words, above);
        let value = |figures: &RoundFigures| (figure.of)(figures).unwrap_or(0.0);
        let values = self.rounds.iter().flat_map(|round| [value(&round.own), value(&round.rival)]);
        let top = chart::round_up(values.fold(0.0, f64::max));
        let legend = [("won ", look.good), ("lost ", look.bad), ("─ rival", look.strong)];
        let chart = Chart {
            title: "By round",
            legend: Line::from_iter(legend.map(|(word, style)| Span::styled(word, style))),
            top,
            label: &|value| format!("{value:.*}", if top < 6.0 { 2 } else { 0 }),
            ends: ["1".into(), self.rounds.len().to_string()],
            look,
        };
        let bar = |rounds: &[RoundReport]| {
            let [own, rival] = analysis::match_totals(rounds);
            let style = match rounds {
                [round] if round.has_won => look.good,
                [_] => look.bad,
                _ => look.frame,
            };
            Bar { value: value(&own), style, line: Some(value(&rival)), mark: None }
        };
        let groups = chart::groups(self.rounds.len(), chart.capacity(below));
        let bars: Vec<_> = groups.map(|group| bar(&self.rounds[group])).collect();
        chart.render(&bars, below, frame.buffer_mut());
    }
}

impl Screen for MatchReport {
    fn hints(&self, _: &Context) -> Vec<Hint> {
        self.keys().hints()
    }

    fn handle(&mut self, input: &UserInput, _: &Context) -> Request {
        match self.keys().command(input) {
            Some(Command::Move(step)) => {
                self.cursor.apply(step, self.rounds.len() + MATCH_FIGURES.len());
            }
            Some(Command::ShowEnd) => {
                return Request::Close(Answer::Moment(self.rounds[self.cursor.index].ends_at));
            }
            Some(Command::Back) => return Request::back(),
            None => {}
        }
        Request::Nothing
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let look = &context.look;
        let index = self.cursor.index;
        let count = self.rounds.len();
        let title = match index.checked_sub(count) {
            Some(figure) => MATCH_FIGURES[figure].name.into(),
            None => format!("Round {}", index + 1),
        };
        let wins = self.rounds.iter().filter(|round| round.has_won).count();
        let name = format::player_name(&self.details, self.seat);
        let page = Page::new("Match", self.hints(context), context)
            .remark(format!("{name}: {wins} of {count}"));
        let [list, detail] = page.draw_split(frame, LIST_WIDTH, &title);
        let totals = analysis::match_totals(&self.rounds);
        Picker::new(&self.cursor, count + MATCH_FIGURES.len(), context)
            .widths([Fill(1), Length(5), Length(5)])
            .headings(vec![(0, "ROUNDS"), (count, "FIGURES, AND THE RIVAL'S")])
            .draw(frame, list, |index| self.row(index, totals, look));
        match self.rounds.get(index) {
            Some(round) => self.draw_round(frame, detail, round, look),
            None => self.draw_figure(frame, detail, &MATCH_FIGURES[index - count], look),
        }
    }
}
