//! Totals, and each mode's results over time.

mod history;

use std::collections::BTreeMap;

use crossterm::event::KeyCode::{Esc, Left, Right, Tab};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Row, Tabs};

use self::history::Measure;
use crate::engine::{Frames, Mode, Ranking};
use crate::replay::Origin;
use crate::store::{Listing, TableKey};
use crate::ui::context::Context;
use crate::ui::format::{self, width_of};
use crate::ui::input::{Hint, Hotspot, KeyMap, Move, UserInput};
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::Screen;
use crate::ui::widgets::{Cursor, FigureList, Page, Picker, next_choice, text};

const GAMES_WIDTH: u16 = 5;
/// The cursor's mark, the count of games, and a scroll bar.
const LIST_MARGINS: u16 = GAMES_WIDTH + 5;
const MIN_LIST_WIDTH: u16 = 24;
const TOTALS_WIDTH: u16 = 22;
/// From this many rows on, the other two measures stand under the chosen one.
const ROWS_FOR_ALL_CHARTS: u16 = 28;

/// The modes that have been played, beside the totals and a chart of the chosen one.
pub struct Statistics {
    cursor: Cursor,
    measure: Measure,
}

/// What a key asks of this screen.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    Turn(i32),
    Back,
}

/// The games of one table, oldest first. Those from another game are kept apart from those played here.
struct Series<'a> {
    key: &'a TableKey,
    is_imported: bool,
    games: Vec<&'a Listing>,
}

/// In the order of the menu, with the imported ones last.
fn all_series(context: &Context) -> Vec<Series<'_>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for listing in context.listings.iter().rev().filter(|listing| counts(listing)) {
        let is_imported = listing.entry.details.origin == Origin::Imported;
        groups.entry((is_imported, &listing.key)).or_default().push(listing);
    }
    let mut all: Vec<_> = groups
        .into_iter()
        .map(|((is_imported, key), games)| Series { key, is_imported, games })
        .collect();
    all.sort_by_key(|series| (series.is_imported, context.place_in_menu(series.key)));
    all
}

/// Whether it is the player's own game. A take-over would count its first part twice.
fn counts(listing: &Listing) -> bool {
    use Origin::{AgainstProgram, Bot, SharedKeyboard, Sim, TakeOver};
    let origin = listing.entry.details.origin;
    !listing.is_false_start
        && !matches!(origin, Bot | Sim | TakeOver | SharedKeyboard | AgainstProgram)
}

impl Series<'_> {
    fn title(&self, context: &Context) -> String {
        let title = &self.games[0].title;
        if self.is_imported { title.to_string() } else { context.table_title(self.key, title) }
    }

    /// The games whose results can be compared.
    fn charted(&self) -> Vec<&Listing> {
        let is_charted = |game: &&Listing| match game.ranking {
            Ranking::Unranked => true,
            ranking if self.is_imported => ranking.admits(&game.entry.result),
            ranking => game.entry.ranks(ranking),
        };
        self.games.iter().copied().filter(is_charted).collect()
    }
}

/// What some games add up to.
#[derive(Default)]
struct Totals {
    games: u64,
    frames: u64,
    pieces: u64,
    lines: u64,
}

impl Totals {
    fn of<'a>(games: impl Iterator<Item = &'a &'a Listing>) -> Self {
        let mut totals = Self::default();
        for game in games {
            totals.games += 1;
            totals.frames += u64::from(game.length.0);
            totals.pieces += u64::from(game.entry.result.pieces);
            totals.lines += u64::from(game.entry.result.lines);
        }
        totals
    }

    fn time(&self) -> String {
        let seconds = self.frames / u64::from(Frames::SECOND.0);
        format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }
}

impl Statistics {
    /// Opens on `mode`, under any rotation system if not under its own, or else on the latest game.
    pub fn new(mode: &Mode, context: &Context) -> Self {
        let wanted = TableKey::of(mode);
        let fit = |(_, series): &(usize, Series)| {
            let is_same_mode = context.place_in_menu(series.key) == context.place_in_menu(&wanted);
            let latest = series.games.last().map(|game| game.entry.details.date);
            (!series.is_imported, *series.key == wanted, is_same_mode, latest)
        };
        let chosen = all_series(context).into_iter().enumerate().max_by_key(fit);
        Self { cursor: Cursor::at(chosen.map_or(0, |(index, _)| index)), measure: Measure::Result }
    }

    fn keys(context: &Context) -> KeyMap<Command> {
        let has_games = context.listings.iter().any(counts);
        KeyMap::new()
            .rows("mode", Command::Move)
            .only_if(has_games)
            .keys([(Left, Command::Turn(-1)), (Right, Command::Turn(1))], "chart")
            .unlisted(Tab, Command::Turn(1))
            .only_if(has_games)
            .key(Esc, "back", Command::Back)
    }

    fn draw_list(&self, frame: &mut Frame, area: Rect, all: &[Series], context: &Context) {
        let look = &context.look;
        let played = all.iter().filter(|series| !series.is_imported);
        let totals = Totals::of(played.flat_map(|series| &series.games));
        let figures = FigureList::new(look)
            .figure("All modes", format::counted(totals.games, "game"))
            .figure("Played", totals.time())
            .figure("Pieces", format::grouped(totals.pieces))
            .figure("Lines", format::grouped(totals.lines));
        let rows = if area.height > 14 { figures.height() } else { 0 };
        let [list, below] =
            area.layout(&Layout::vertical([Fill(1), Length(rows)]).spacing(rows.min(1)));
        frame.render_widget(&figures, below);

        let imported = all.iter().position(|series| series.is_imported);
        let picker = Picker::new(&self.cursor, all.len(), context)
            .widths([Fill(1), Length(GAMES_WIDTH)])
            .header(Row::new([Line::from("MODE"), Line::from("GAMES").right_aligned()]))
            .headings(imported.map(|index| (index, "Imported")).into_iter().collect());
        picker.draw(frame, list, |index| {
            let title = all[index].title(context);
            let title = text::shortened(&title, list.width.saturating_sub(LIST_MARGINS));
            let games = Line::from(all[index].games.len().to_string()).right_aligned();
            Row::new([Line::from(title.into_owned()), games])
        });
    }

    fn draw_detail(&self, frame: &mut Frame, area: Rect, series: &Series, context: &Context) {
        let look = &context.look;
        let totals = Totals::of(series.games.iter());
        let charted = series.charted();
        let can_be_best = |game: &&&Listing| {
            game.entry.can_be_best(game.ranking)
                || (series.is_imported
                    && !matches!(game.ranking, Ranking::Wins | Ranking::Unranked))
        };
        let contenders = charted.iter().filter(can_be_best);
        let best = contenders.min_by(|a, b| a.ranking.compare(&a.entry.result, &b.entry.result));
        let best = best.map_or("-".into(), |game| format::result(game.ranking, &game.entry.result));
        let speed = format::ratio(totals.pieces * u64::from(Frames::SECOND.0), totals.frames);
        let left = FigureList::new(look)
            .figure("Best", best)
            .figure("Games", format::grouped(totals.games))
            .figure("Played", totals.time());
        let right = FigureList::new(look)
            .figure("Lines", format::grouped(totals.lines))
            .figure("Pieces", format::grouped(totals.pieces))
            .figure("Pieces a second", speed);

        let rows = Layout::vertical([Length(left.height()), Length(1), Fill(1)]).spacing(1);
        let [figures, tabs, mut charts] = area.layout(&rows);
        let [left_area, right_area] =
            figures.layout(&Layout::horizontal([TOTALS_WIDTH; 2]).spacing(3));
        frame.render_widget(&left, left_area);
        frame.render_widget(&right, right_area);
        self.draw_tabs(frame, tabs, context);

        if charts.height >= ROWS_FOR_ALL_CHARTS && !charted.is_empty() {
            let [above, below] = charts.layout(&Layout::vertical([Fill(3), Fill(2)]).spacing(1));
            let halves: [Rect; 2] = below.layout(&Layout::horizontal([Fill(1); 2]).spacing(4));
            let others = Measure::ALL.into_iter().filter(|&other| other != self.measure);
            for (other, half) in others.zip(halves) {
                history::draw(frame, half, &charted, other, look);
            }
            charts = above;
        }
        history::draw(frame, charts, &charted, self.measure, look);
    }

    fn draw_tabs(&self, frame: &mut Frame, row: Rect, context: &Context) {
        let look = &context.look;
        let names = Measure::ALL.map(|measure| format!(" {} ", measure.name()));
        let mut x = row.x;
        for (index, name) in names.iter().enumerate() {
            let tab = Rect { x, width: width_of(name), ..row };
            context.hotspots.add(tab.intersection(row), Hotspot::Tab(index));
            x = tab.right() + 1;
        }
        let tabs = Tabs::new(names)
            .select(self.measure as usize)
            .padding("", "")
            .divider(" ")
            .style(look.faint)
            .highlight_style(look.selected);
        frame.render_widget(tabs, row);
    }
}

impl Screen for Statistics {
    fn hints(&self, context: &Context) -> Vec<Hint> {
        Self::keys(context).hints()
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        if let UserInput::Click(Hotspot::Tab(index)) = input {
            self.measure = Measure::ALL[*index];
        }
        match Self::keys(context).command(input) {
            Some(Command::Move(step)) => self.cursor.apply(step, all_series(context).len()),
            Some(Command::Turn(by)) => self.measure = next_choice(&Measure::ALL, &self.measure, by),
            Some(Command::Back) => return Request::back(),
            None => {}
        }
        Request::Nothing
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let page = Page::new("Statistics", self.hints(context), context);
        let all = all_series(context);
        let Some(series) = all.get(self.cursor.index) else {
            let advice = "Play a few games, and your progress shows here.";
            return page.draw_message(frame, "Nothing to count yet", advice);
        };
        let widest = all.iter().map(|series| width_of(&series.title(context))).max().unwrap_or(0);
        let list_width = (widest + LIST_MARGINS).min(frame.area().width / 3).max(MIN_LIST_WIDTH);
        let [list, detail] = page.draw_split(frame, list_width, &series.title(context));
        self.draw_list(frame, list, &all, context);
        self.draw_detail(frame, detail, series, context);
    }
}
