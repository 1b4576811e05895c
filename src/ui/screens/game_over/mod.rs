//! The result of a game, which is already on disk when this screen opens.

mod report;
mod rounds;

use crate::engine::Frames;
use crate::replay::{Details, Origin};
use crate::store::{Action, PlayerName, Settings};
use crate::ui::canvas::{Area, Canvas};
use crate::ui::context::Context;
use crate::ui::keyboard::{KeyInput, Nav};
use crate::ui::nav::destination::{Destination, Finished};
use crate::ui::nav::request::{Request, StoreRequest};
use crate::ui::nav::screen::{Needs, Screen, UserInput};
use crate::ui::widgets::text_field::{TextField, Typed};
use crate::ui::widgets::well::Well;
use crate::ui::widgets::{list, page};

/// From this level on, the section table needs the blank rows above and below the report.
const MORE_THAN_TEN_SECTIONS: u32 = 1000;
const REPORT_COLUMNS: i32 = 52;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Retry,
    Name,
    Watch,
    Review,
    Scores,
    Menu,
}

const ITEMS: [(Item, char, &str); 6] = [
    (Item::Retry, 'r', "Retry"),
    (Item::Name, 'n', "Name"),
    (Item::Watch, 'w', "Watch the replay"),
    (Item::Review, 'b', "Review with the bot"),
    (Item::Scores, 't', "High scores"),
    (Item::Menu, 'q', "Menu"),
];

pub struct GameOver {
    finished: Finished,
    items: Vec<(Item, char, &'static str)>,
    selected: usize,
    /// How far the table of rounds is scrolled back from the last.
    rounds_back: usize,
    name_entry: Option<TextField>,
}

impl GameOver {
    pub fn new(finished: Finished, context: &Context) -> Self {
        let wants_name = context.scores.place_of(&finished.saved.name).is_some()
            && context.settings.name == PlayerName::default();
        // Two people have their names in the settings.
        let is_shared = finished.saved.replay.details().origin == Origin::SharedKeyboard;
        let items = ITEMS.into_iter().filter(|item| !(is_shared && item.0 == Item::Name)).collect();
        let selected = if wants_name { Item::Name } else { Item::Retry } as usize;
        Self { finished, items, selected, rounds_back: 0, name_entry: None }
    }

    fn choose(&mut self, item: Item) -> Request {
        let replay = self.finished.saved.replay.clone();
        match item {
            Item::Retry => Request::replace(self.finished.retry.clone().into()),
            Item::Name => {
                self.name_entry =
                    Some(TextField::new(&replay.details().name, PlayerName::MAX_CHARS));
                self.selected = item as usize;
                Request::Nothing
            }
            Item::Watch => Request::open(Destination::Viewer(replay)),
            Item::Review => Request::open(Destination::Review(replay, Frames::ZERO)),
            Item::Scores => Request::open(Destination::HighScores),
            Item::Menu => Request::Menu,
        }
    }

    /// Signs this game, and the ones to come.
    fn rename(&mut self, name: PlayerName, context: &Context) -> Request {
        let saved = &mut self.finished.saved;
        let details = Details { name: (*name).clone(), ..saved.replay.details().clone() };
        saved.replay = saved.replay.clone().with_details(details);
        self.selected = Item::Retry as usize;
        Request::from(StoreRequest::SaveGame(saved.clone()))
            .and(StoreRequest::change_settings(Settings { name, ..context.settings.clone() }))
    }

    fn key(&mut self, key: &KeyInput, context: &Context) -> Request {
        let action = context.settings.keys.action(key.key);
        let is_play_key = matches!(action, Some(Action::Play(_)));
        match key.nav() {
            Some(Nav::Confirm) => self.choose(self.items[self.selected].0),
            _ if action == Some(Action::Retry) && key.is_fresh() => self.choose(Item::Retry),
            Some(Nav::Back) if key.text.is_none() => Request::back(),
            Some(Nav::Back) if !is_play_key => self.choose(Item::Menu),
            Some(Nav::Letter(letter)) if !is_play_key && key.is_fresh() => {
                let item = self.items.iter().find(|item| item.1 == letter).map(|item| item.0);
                item.map_or(Request::Nothing, |item| self.choose(item))
            }
            Some(nav @ (Nav::Left | Nav::Right)) => {
                let back = self.rounds_back.saturating_add_signed(-list::step_of(nav) as isize);
                self.rounds_back = back.min(self.finished.rounds.len().saturating_sub(1));
                Request::Nothing
            }
            nav => {
                self.selected = nav
                    .map_or(self.selected, |nav| list::moved(self.selected, nav, self.items.len()));
                Request::Nothing
            }
        }
    }

    fn draw_items(&self, canvas: &mut Canvas, area: Area, context: &Context) {
        let look = canvas.look;
        list::draw(
            canvas,
            area,
            self.items.len(),
            Some(self.selected),
            |canvas, index, mut row, style| {
                let (item, letter, label) = self.items[index];
                let action = letter
                    .to_string()
                    .parse()
                    .ok()
                    .and_then(|key| context.settings.keys.action(key));
                let shortcut = if matches!(action, Some(Action::Play(_))) { ' ' } else { letter };
                canvas.text(row.cut_left(2), &shortcut.to_string(), look.faint);
                let mut rest = canvas.text(row, label, style);
                rest.cut_left(2);
                match (&self.name_entry, item) {
                    (Some(field), Item::Name) => field.draw(canvas, rest),
                    (None, Item::Name) => {
                        _ = canvas.text(
                            rest,
                            &self.finished.saved.replay.details().name,
                            look.strong,
                        )
                    }
                    _ => {}
                }
            },
        );
    }
}

impl Screen for GameOver {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        match (self.name_entry.as_mut().map(|field| field.handle(input)), input) {
            (None, UserInput::Key(key)) => self.key(key, context),
            (None | Some(Typed::Still), _) => Request::Nothing,
            (Some(typed), _) => {
                self.name_entry = None;
                let name = if let Typed::Done(name) = typed { name.parse().ok() } else { None };
                name.map_or(Request::Nothing, |name| self.rename(name, context))
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let keys: &[_] = match self.name_entry {
            Some(_) => &TextField::HINTS,
            None => &[("↑↓", "choose"), ("enter", "select"), ("esc", "back")],
        };
        let mut area = page::draw(canvas, &report::heading(&self.finished), keys);
        let well = Well::of_game(
            self.finished.saved.replay.setup().mode(),
            report::shown_game(&self.finished),
        );
        let beside_report = Area { width: area.width - REPORT_COLUMNS - 2, ..area };
        let room = page::room_for_well(canvas.area(), beside_report, well.board.height());
        if let Some(well) = well.draw_to_fit(canvas, room) {
            area.cut_left(well.width + 2);
        }
        area.height = area.height.min(20);
        if self.finished.round.game().outcome().level >= MORE_THAN_TEN_SECTIONS && area.height == 20
        {
            area = area.inset(0, -1);
        }
        report::draw_result(canvas, &mut area, &self.finished, context);
        self.draw_items(canvas, area.cut_bottom(self.items.len() as i32), context);
        if self.finished.rounds.is_empty() {
            report::draw_figures(canvas, area, &self.finished);
        } else {
            rounds::draw(canvas, area, &self.finished, self.rounds_back);
        }
    }

    fn needs(&self) -> Needs {
        Needs { text: self.name_entry.is_some(), ..Needs::default() }
    }
}
