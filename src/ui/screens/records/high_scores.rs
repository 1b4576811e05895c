//! The tables of the best games.

use std::collections::HashMap;

use crossterm::event::KeyCode::{Char, Enter, Esc, Left, Right, Tab};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Span;

use super::game_list;
use crate::bot::Skill;
use crate::engine::Ranking;
use crate::store::{Entry, FileName, Table, TableKey};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::input::{Hint, KeyMap, Move, UserInput};
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::Screen;
use crate::ui::widgets::{Column, Cursor, FigureList, Page, Prose, next_choice};

const TALLY_WIDTH: u16 = 42;

/// One table of scores at a time.
pub struct HighScores {
    table: Option<TableKey>,
    cursor: Cursor,
    /// Of the games that could have begun at another level.
    start_levels: HashMap<FileName, u32>,
}

/// What a key asks of this screen.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    Turn(i32),
    Watch,
    Review,
    Back,
}

/// In the order of the menu.
fn tables(context: &Context) -> Vec<&Table> {
    let mut tables: Vec<_> = context.scores.tables().iter().collect();
    tables.sort_by_key(|table| (context.place_in_menu(&table.key), &table.key));
    tables
}

impl HighScores {
    /// Opens on the newest entry.
    pub fn new(context: &Context) -> Self {
        let newest = context.scores.newest();
        let place = newest.and_then(|newest| context.scores.place_of(&newest.replay));
        let listings = context.listings.iter();
        Self {
            table: place.map(|(table, _)| table.key.clone()),
            cursor: Cursor::at(place.map_or(0, |(_, rank)| rank - 1)),
            start_levels: listings
                .filter_map(|listing| {
                    Some((listing.entry.replay.clone(), listing.entry.start_level?))
                })
                .collect(),
        }
    }

    fn keys(&self) -> KeyMap<Command> {
        let back = KeyMap::new().key(Esc, "back", Command::Back);
        if self.table.is_none() {
            return back;
        }
        KeyMap::new()
            .keys([(Left, Command::Turn(-1)), (Right, Command::Turn(1))], "table")
            .unlisted(Tab, Command::Turn(1))
            .rows("choose", Command::Move)
            .key(Enter, "watch", Command::Watch)
            .key(Char('b'), "review", Command::Review)
            .described("Have the bot review the game")
            .then(back)
    }

    fn table<'a>(&self, context: &'a Context) -> Option<&'a Table> {
        context.scores.table(self.table.as_ref()?)
    }

    fn chosen<'a>(&self, context: &'a Context) -> Option<&'a Entry> {
        self.table(context)?.entries.get(self.cursor.index)
    }

    fn columns<'a>(&'a self, table: &'a Table, context: &'a Context) -> Vec<Column<'a>> {
        let look = &context.look;
        let Table { entries, ranking, .. } = table;
        let newest = context.scores.newest().map(|entry| &entry.replay);
        let figure = |heading, value: fn(&Entry) -> String| {
            Column::figure(heading, move |row| Span::styled(value(&entries[row]), look.text))
        };
        let mut columns = Vec::new();
        // Matches are listed by date, and have no rank.
        if *ranking != Ranking::Wins {
            let rank = |row: usize| Span::styled((row + 1).to_string(), look.faint);
            columns.push(Column::figure("#", rank));
        }
        columns.push(Column::text("NAME", |row| Span::raw(&*entries[row].details.name)));
        columns.push(Column::figure(game_list::result_heading(*ranking), |row| {
            Span::styled(format::result(*ranking, &entries[row].result), look.strong)
        }));
        let time = figure("TIME", |entry| entry.result.frames.to_string());
        let lines = figure("LINES", |entry| entry.result.lines.to_string());
        match ranking {
            Ranking::Wins => columns.push(Column::text("OPPONENT", |row| {
                Span::raw(format::player_name(&entries[row].details, 1).to_string())
            })),
            Ranking::Time => {
                let speed =
                    |it: &Entry| format::pieces_per_second(it.result.pieces, it.result.frames);
                columns.push(figure("PPS", speed).optional(4));
            }
            Ranking::Grade | Ranking::Level => columns.push(time.optional(4)),
            Ranking::Survival => columns.push(lines.optional(4)),
            _ => columns.extend([lines.optional(4), time.optional(5)]),
        }
        let start = Column::figure("START", |row| {
            let level = self.start_levels.get(&entries[row].replay);
            Span::raw(level.map(u32::to_string).unwrap_or_default())
        });
        let date = Column::text("DATE", |row| {
            Span::styled(format::day(entries[row].details.date), look.faint)
        });
        let note = Column::text("NOTE", move |row| {
            let Entry { replay, details, result, .. } = &entries[row];
            match format::mark(details, result) {
                "" if newest == Some(replay) => Span::styled("new", look.good.bold()),
                mark => Span::raw(mark),
            }
        });
        columns.extend([start.optional(1), date.optional(3), note.optional(2)]);
        columns
    }
}

/// Draws the wins and losses against each bot, or against the hardest. Returns the room under them.
fn draw_tallies(frame: &mut Frame, area: Rect, table: &Table, context: &Context) -> Rect {
    let mut tallies: Vec<_> = table.matches.iter().collect();
    tallies.sort_by_key(|&(&bot, _)| (bot.strength, Skill::of(bot).speed()));
    let hidden = tallies.len().saturating_sub(usize::from(area.height / 2));
    let mut list = FigureList::new(&context.look);
    for &(&bot, tally) in &tallies[hidden..] {
        list = list.figure(format::opponent(bot), tally);
    }
    let rows = Layout::vertical([Length(list.height()), Fill(1)]).spacing(list.height().min(1));
    let [above, below] = area.layout(&rows);
    frame.render_widget(&list, Rect { width: above.width.min(TALLY_WIDTH), ..above });
    below
}

impl Screen for HighScores {
    fn hints(&self, _: &Context) -> Vec<Hint> {
        self.keys().hints()
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let chosen = self.chosen(context).map(|entry| entry.replay.clone());
        match (self.keys().command(input), self.table(context), chosen) {
            (Some(Command::Back), ..) => return Request::back(),
            (Some(Command::Move(step)), Some(table), _) => {
                self.cursor.apply(step, table.entries.len());
            }
            (Some(Command::Turn(by)), Some(table), _) => {
                self.table = Some(next_choice(&tables(context), &table, by).key.clone());
                self.cursor = Cursor::default();
            }
            (Some(Command::Watch), _, Some(name)) => {
                return Request::open(Destination::SavedReplay(name));
            }
            (Some(Command::Review), _, Some(name)) => {
                return Request::open(Destination::SavedReview(name));
            }
            _ => {}
        }
        Request::Nothing
    }

    fn tick(&mut self, context: &Context) -> Request {
        game_list::fetch_board(self.chosen(context), context)
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let page = Page::new("High scores", self.hints(context), context);
        let Some(table) = self.table(context) else {
            let advice = "Play a game to its end, and it is listed here.";
            return page.draw_message(frame, "No scores yet", advice);
        };
        let chosen = self.chosen(context);
        let area = game_list::draw_page(frame, page, chosen, context);
        let tables = tables(context);
        let number = tables.iter().take_while(|other| other.key != table.key).count() + 1;
        let title = context.table_title(&table.key, &table.title);
        let remark = format!("table {number} of {}", tables.len());
        let area = game_list::draw_switch(frame, area, &title, &remark, context);

        let summary = chosen.map(|entry| game_list::summary(entry, area.width, context));
        let mut notes = Prose::new().lines(summary);
        if context.scores.has_hidden_entries() {
            let word = "Scores from a newer Wallkick are kept; upgrade to see them.";
            notes = notes.paragraph(word, context.look.faint);
        }
        let area = game_list::draw_notes(frame, area, &notes);
        let area = draw_tallies(frame, area, table, context);
        let columns = self.columns(table, context);
        game_list::draw_table(frame, area, columns, &self.cursor, table.entries.len(), context);
    }
}
