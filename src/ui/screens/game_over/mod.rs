//! The result of a game, which is already on disk when this screen opens.

mod charts;
mod figures;
mod headline;
mod matches;

use std::time::{Duration, Instant};

use self::headline::{Headline, Standing};
use crate::engine::Frames;
use crate::replay::{Details, Origin};
use crate::store::{Action, EffectsLevel, PlayerName, Settings};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::nav::destination::{Destination, Finished};
use crate::ui::nav::request::{Request, StoreRequest};
use crate::ui::old::canvas::{Area, Canvas, Gesture, width_of};
use crate::ui::old::keyboard::{KeyInput, Nav};
use crate::ui::old::screen::{Needs, Screen, UserInput};
use crate::ui::old::text_field::{TextField, Typed};
use crate::ui::old::{buttons, confetti, list, mouse, page};
use crate::ui::widgets::well::Well;

/// The seat whose result it is. A replay's outcome is that of its first.
const OWN_SEAT: usize = 0;
/// The well stands beside the report only if it leaves this much for it.
const REPORT_COLUMNS: i32 = 84;
const PICTURE_EVERY: Duration = Duration::from_millis(33);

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
    (Item::Watch, 'w', "Watch"),
    (Item::Review, 'b', "Review"),
    (Item::Scores, 't', "High scores"),
    (Item::Menu, 'q', "Menu"),
];

pub struct GameOver {
    finished: Finished,
    items: Vec<(Item, char, &'static str)>,
    selected: usize,
    /// How far a match's table is scrolled.
    scroll: usize,
    name_entry: Option<TextField>,
    opened_at: Instant,
}

fn is_shared(finished: &Finished) -> bool {
    finished.saved.replay.details().origin == Origin::SharedKeyboard
}

impl GameOver {
    pub fn new(finished: Finished, context: &Context) -> Self {
        let wants_name = context.scores.place_of(&finished.saved.name).is_some()
            && context.settings.name == PlayerName::default();
        // Two people have their names in the settings.
        let is_shared = is_shared(&finished);
        let items = ITEMS.into_iter().filter(|item| !(is_shared && item.0 == Item::Name)).collect();
        let selected = if wants_name { Item::Name } else { Item::Retry } as usize;
        Self { finished, items, selected, scroll: 0, name_entry: None, opened_at: context.now }
    }

    /// A best, or a match that someone at this keyboard has won.
    fn is_celebrated(&self, context: &Context) -> bool {
        matches::is_won(&self.finished)
            || (is_shared(&self.finished) && self.finished.round.winner().is_some())
            || Standing::of(&self.finished.saved, context).is_best
    }

    /// How long the screen has been open, while it still moves.
    fn age(&self, context: &Context) -> Option<Duration> {
        let age = context.now - self.opened_at;
        let moves_for = match context.look.effects {
            EffectsLevel::Full if self.is_celebrated(context) => confetti::LASTS,
            EffectsLevel::Full => headline::COUNT_UP,
            EffectsLevel::Calm | EffectsLevel::Off => Duration::ZERO,
        };
        (age < moves_for).then_some(age)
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
            Some(Nav::Confirm) => self.follow(Gesture::Key(Nav::Confirm)),
            _ if action == Some(Action::Retry) && key.is_fresh() => self.choose(Item::Retry),
            Some(Nav::Back) if key.text.is_some() && !is_play_key => self.choose(Item::Menu),
            Some(Nav::Back) if key.text.is_some() => Request::Nothing,
            Some(Nav::Letter(letter)) if !is_play_key && key.is_fresh() => {
                let item = self.items.iter().find(|item| item.1 == letter).map(|item| item.0);
                item.map_or(Request::Nothing, |item| self.choose(item))
            }
            nav => self.follow(nav.map_or(Gesture::Nothing, Gesture::Key)),
        }
    }

    fn follow(&mut self, gesture: Gesture) -> Request {
        let (count, steps) = (self.items.len(), matches::steps(&self.finished));
        match (gesture, gesture.nav()) {
            (Gesture::Row(index), _) => return self.choose(self.items[index].0),
            (_, Some(Nav::Confirm)) => return self.choose(self.items[self.selected].0),
            (_, Some(Nav::Back)) => return Request::back(),
            (_, Some(Nav::Up)) if steps > 1 => self.scroll = self.scroll.saturating_sub(1),
            (_, Some(Nav::Down)) if steps > 1 => self.scroll = (self.scroll + 1).min(steps - 1),
            (_, Some(nav @ (Nav::Left | Nav::Right | Nav::Next))) => {
                self.selected = list::cycled(self.selected, list::step_of(nav), count)
            }
            (_, Some(nav)) => self.selected = list::moved(self.selected, nav, count),
            (_, None) => {}
        }
        Request::Nothing
    }

    fn draw_buttons(&self, canvas: &mut Canvas, area: &mut Area, context: &Context) {
        let (look, name) = (canvas.look, &self.finished.saved.replay.details().name);
        let name_columns = match self.name_entry {
            Some(_) => PlayerName::MAX_CHARS as i32 + 1,
            None => width_of(name),
        };
        let width = |&(item, _, label): &(Item, char, &str)| {
            2 + width_of(label) + if item == Item::Name { 2 + name_columns } else { 0 }
        };
        let widths: Vec<_> = self.items.iter().map(width).collect();
        buttons::draw(canvas, area, &widths, self.selected, |canvas, index, mut row, style| {
            let (item, letter, label) = self.items[index];
            let key = letter.to_string().parse().ok();
            let action = key.and_then(|key| context.settings.keys.action(key));
            let shortcut = if matches!(action, Some(Action::Play(_))) { ' ' } else { letter };
            canvas.text(row.cut_left(2), &shortcut.to_string(), look.faint);
            let mut rest = canvas.text(row, label, style);
            rest.cut_left(2);
            match (&self.name_entry, item) {
                (Some(field), Item::Name) => field.draw(canvas, rest),
                (None, Item::Name) => _ = canvas.text(rest, name, look.strong),
                _ => {}
            }
        });
        area.cut_bottom(i32::from(area.height > 18));
    }

    /// The player's own well or, of two people's, the winner's. It takes its room off `area`.
    fn draw_well(&self, canvas: &mut Canvas, area: &mut Area) {
        let Finished { round, saved, .. } = &self.finished;
        let seat = round.winner().filter(|_| is_shared(&self.finished)).unwrap_or(OWN_SEAT);
        let well = Well::of_game(saved.replay.setup().mode(), &round.games()[seat]);
        let room = Area { width: area.width - REPORT_COLUMNS - 4, ..*area };
        if room.width >= 2 * i32::from(well.board.width()) + 2
            && let Some(drawn) = page::well(canvas, room, &well)
        {
            area.cut_left(drawn.width + 4);
        }
    }
}

impl Screen for GameOver {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let gesture = mouse::read(input, self, context);
        match (self.name_entry.as_mut().map(|field| field.follow(input, gesture)), input) {
            (None, UserInput::Key(key)) => self.key(key, context),
            (None, _) => self.follow(gesture),
            (Some(Typed::Still), _) => Request::Nothing,
            (Some(typed), _) => {
                self.name_entry = None;
                let name = if let Typed::Done(name) = typed { name.parse().ok() } else { None };
                name.map_or(Request::Nothing, |name| self.rename(name, context))
            }
        }
    }

    fn wake_at(&self, context: &Context) -> Option<Instant> {
        self.age(context).map(|_| context.now + PICTURE_EVERY)
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        let keys: &[_] = match self.name_entry {
            Some(_) => &TextField::HINTS,
            None => &[("←→", "choose"), ("enter", "select"), ("esc", "back")],
        };
        let (finished, age) = (&self.finished, self.age(context));
        let is_celebrated = self.is_celebrated(context);
        if let Some(age) = age.filter(|_| is_celebrated) {
            confetti::draw(canvas, canvas.area(), age);
        }
        let mode = finished.saved.replay.setup().mode();
        let played = format!("{} · {}", mode.info().title, format::system(mode.rotation()));
        let standing = Standing::of(&finished.saved, context);
        let title = headline::title(finished, &standing);
        let mut area = page::draw_with_remark(canvas, &title, &played, keys);
        // The buttons may stand right above the keys.
        area.height = page::inside(canvas.area()).bottom() - area.y;
        area.cut_bottom(i32::from(page::is_big(canvas.area())));
        self.draw_buttons(canvas, &mut area, context);
        self.draw_well(canvas, &mut area);

        let is_match = !finished.rounds.is_empty();
        let kept = if is_match { matches::rows(finished) } else { figures::rows(finished) };
        Headline { finished, standing, is_celebrated, age }.draw(canvas, &mut area, kept, context);
        if is_match {
            matches::draw(canvas, area, finished, self.scroll);
        } else {
            figures::draw(canvas, area, finished);
        }
    }

    fn needs(&self) -> Needs {
        mouse::needs(self.name_entry.is_some())
    }
}
