//! The server's high scores, latest matches and ratings or, in a room, its standings and matches.

use crossterm::event::KeyCode::{Enter, Esc, Left, Right, Tab};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Row;

use super::standings;
use crate::engine::Ranking;
use crate::online::{RecordTable, StandingView, ToServer};
use crate::ui::connection::{Connection, Order, Place};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::input::{Hint, Hotspot, KeyMap, Move, UserInput};
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::Screen;
use crate::ui::widgets::{Cursor, Page, Picker, Prose, page, text};

const LIST_WIDTH: u16 = 21;
const DATE_WIDTH: u16 = 16;
/// A narrower table leaves out the dates.
const ROOM_FOR_DATES: u16 = 48;
const CAVEAT: &str = "The server plays each game again, but cannot tell a person from a program.";

/// The server's tables, beside the games of the chosen one.
#[derive(Default)]
pub struct ServerRecords {
    table: Cursor,
    game: Cursor,
}

/// One of the tables.
#[derive(Clone, Copy)]
enum Sheet<'a> {
    Games(&'a RecordTable),
    Standings(&'static str, &'a [StandingView]),
}

impl<'a> Sheet<'a> {
    fn title(self) -> &'a str {
        match self {
            Self::Games(table) => &table.title,
            Self::Standings(title, _) => title,
        }
    }

    fn rows(self) -> usize {
        match self {
            Self::Games(table) => table.entries.len(),
            Self::Standings(_, players) => players.len(),
        }
    }
}

/// What a key asks of this screen.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    Table(Move),
    Watch,
    Back,
}

fn keys(shown: Option<&Sheet>) -> KeyMap<Command> {
    let back = KeyMap::new().key(Esc, "back", Command::Back);
    if shown.is_none() {
        return back;
    }
    KeyMap::new()
        .keys(
            [(Left, Command::Table(Move::Previous)), (Right, Command::Table(Move::Next))],
            "table",
        )
        .unlisted(Tab, Command::Table(Move::Next))
        .rows("choose", Command::Move)
        .key(Enter, "watch", Command::Watch)
        .only_if(matches!(shown, Some(Sheet::Games(_))))
        .then(back)
}

/// The tables that have something in them. `None` until the server has sent them.
fn tables(context: &Context) -> Option<Vec<Sheet<'_>>> {
    let client = context.connection.as_ref()?.client();
    let games = client.records.as_ref()?.iter().map(Sheet::Games);
    let standings = |title| Sheet::Standings(title, &client.standings);
    let mut sheets = match &client.room {
        None => games.chain([standings("Ratings")]).collect(),
        Some(room) if room.kept => [standings("All evenings")].into_iter().chain(games).collect(),
        Some(_) => vec![standings("This evening")],
    };
    sheets.retain(|sheet| sheet.rows() > 0);
    Some(sheets)
}

impl Screen for ServerRecords {
    fn hints(&self, context: &Context) -> Vec<Hint> {
        keys(tables(context).unwrap_or_default().get(self.table.index)).hints()
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let tables = tables(context).unwrap_or_default();
        let shown = tables.get(self.table.index);
        let command = match input {
            UserInput::Click(Hotspot::Tab(index)) => Some(Command::Table(Move::To(*index))),
            _ => keys(shown).command(input),
        };
        match command {
            Some(Command::Move(step)) => self.game.apply(step, shown.map_or(0, |it| it.rows())),
            Some(Command::Table(step)) => {
                self.table.apply(step, tables.len());
                self.game = Cursor::default();
            }
            Some(Command::Watch) => {
                if let Some(Sheet::Games(table)) = shown
                    && let Some(game) = table.entries.get(self.game.index)
                {
                    return Order::Send(ToServer::Fetch { replay: game.replay.clone() }).into();
                }
            }
            Some(Command::Back) => return Request::back(),
            None => {}
        }
        Request::Nothing
    }

    fn tick(&mut self, context: &Context) -> Request {
        let place = context.connection.as_ref().map(Connection::place);
        if matches!(place, Some(Place::Lobby | Place::Room)) {
            Request::Nothing
        } else {
            Request::back()
        }
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let look = &context.look;
        let is_in_room = context.connection.as_ref().is_some_and(|it| it.client().room.is_some());
        let title = if is_in_room { "Standings" } else { "Server scores" };
        let page = Page::new(title, self.hints(context), context);
        let Some(tables) = tables(context) else {
            return page.draw_message(frame, "Asking the server…", "");
        };
        let Some(table) = tables.get(self.table.index) else {
            let advice = match is_in_room {
                true => "Each match of this room is entered.",
                false => "Finish a race in a public room, or any game over ssh, and it is entered.",
            };
            return page.draw_message(frame, "No game has been played here yet", advice);
        };
        let page = page.at_most(104, 24);
        let detail = if frame.area().width < 2 * LIST_WIDTH + 20 {
            let title = text::shortened(table.title(), frame.area().width / 2 - 4);
            page.remark(title).draw(frame)
        } else {
            let [list, detail] = page.draw_split(frame, LIST_WIDTH, table.title());
            self.draw_titles(frame, list, &tables, context);
            detail
        };
        let table = match *table {
            Sheet::Games(table) => table,
            Sheet::Standings(_, players) => {
                return standings::draw(frame, detail, players, &self.game, context);
            }
        };
        let caveat = Prose::new().paragraph(CAVEAT, look.faint);
        let caveat_rows =
            if page::is_big(frame.area()) || table.entries.len() + 4 < detail.height.into() {
                caveat.height(detail.width)
            } else {
                0
            };
        let [games, below] = detail.layout(&Layout::vertical([Fill(1), Length(caveat_rows)]));
        self.draw_games(frame, games, table, context);
        frame.render_widget(&caveat, below);
    }
}

impl ServerRecords {
    fn draw_titles(&self, frame: &mut Frame, area: Rect, tables: &[Sheet], context: &Context) {
        let look = &context.look;
        let picker =
            Picker::new(&self.table, tables.len(), context).focus(false).clicks(Hotspot::Tab);
        picker.draw(frame, area, |index| {
            let style = if index == self.table.index { look.accent } else { look.text };
            Row::new([Span::styled(text::shortened(tables[index].title(), area.width - 2), style)])
        });
    }

    fn draw_games(&self, frame: &mut Frame, area: Rect, table: &RecordTable, context: &Context) {
        let look = &context.look;
        let right = |text: String, style| Line::styled(text, style).right_aligned();
        let date_width = if area.width >= ROOM_FOR_DATES { DATE_WIDTH } else { 0 };
        let is_ranked = table.ranking != Ranking::Wins;
        let (place_width, result_width) = if is_ranked { (4, 10) } else { (0, 0) };
        let name_width = area.width.saturating_sub(place_width + result_width + date_width + 5);
        let header = [
            "".into(),
            if is_ranked { "Player" } else { "Match" }.into(),
            right("Result".into(), look.faint),
            right("Date".into(), look.faint),
        ];
        let picker = Picker::new(&self.game, table.entries.len(), context)
            .widths([Length(place_width), Fill(1), Length(result_width), Length(date_width)])
            .header(Row::new(header));
        picker.draw(frame, area, |index| {
            let game = &table.entries[index];
            Row::new([
                right(format::place(index + 1), look.faint),
                Line::raw(text::shortened(&game.name, name_width)),
                right(format::result(table.ranking, &game.result), look.strong),
                right(format::date(game.date), look.faint),
            ])
        });
    }
}
