//! The first screen: the modes, and the way to everything else.

mod draw;

use std::collections::HashMap;

use crate::bot;
use crate::engine::Mode;
use crate::ui::canvas::Canvas;
use crate::ui::destination::{Activity, Destination, NewGame};
use crate::ui::keyboard::Nav;
use crate::ui::request::{Answer, Errand, Request};
use crate::ui::screen::{Screen, UserInput};
use crate::ui::widgets::list;
use crate::ui::world::World;

/// The way to another screen.
struct Door {
    key: char,
    title: &'static str,
    about: &'static str,
    /// It is given the mode that the cursor was last on.
    open: fn(Mode, &World) -> Request,
}

const fn door(
    key: char,
    title: &'static str,
    about: &'static str,
    open: fn(Mode, &World) -> Request,
) -> Door {
    Door { key, title, about, open }
}

const DOORS: [Door; 10] = [
    door('s', "Settings", "Rotation system, keys, handling and look.", |_, _| {
        Request::open(Destination::Settings)
    }),
    door('t', "High scores", "The best games of each mode and rotation system.", |_, _| {
        Request::open(Destination::HighScores)
    }),
    door(
        'r',
        "Replays",
        "Watch any game again, have it reviewed, or take over and play on.",
        |_, _| Request::open(Destination::Replays),
    ),
    door('g', "Statistics", "Your totals, and your results over time.", |_, _| {
        Request::open(Destination::Statistics)
    }),
    door('?', "Help", "The keys of a game.", |mode, world| {
        Request::open(Destination::Help(world.as_set(&mode), Activity::Game))
    }),
    door('e', "Lessons", "Learn spins and kicks by doing them.", |_, _| {
        Request::open(Destination::Lessons)
    }),
    door('f', "Finesse drill", "Learn the fewest keys for every placement.", |_, _| {
        Request::open(Destination::Drill)
    }),
    door('w', "Watch the bot", "See any mode played well.", |mode, _| {
        Request::open(Destination::ChooseWatch(mode))
    }),
    door('c', "Custom game", "Change a mode's rules, and keep it as your own.", |mode, _| {
        Request::open(Destination::CustomGame(mode))
    }),
    door('q', "Quit", "Back to the shell.", |_, _| Request::back()),
];
const DOOR_ROWS: usize = DOORS.len() / 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Resume,
    Mode(usize),
    Door(usize),
}

pub struct Menu {
    item: Item,
    /// The mode that the cursor was last on.
    mode: usize,
    /// By mode: the start level, or the place of the opponent, where the player has changed it.
    choices: HashMap<String, u32>,
    asked: Option<Question>,
}

/// What takes a second press, so that a stray key cannot do it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    /// By Esc, which is also the way back from every other screen.
    Quit,
    GiveUp,
}

fn items(world: &World) -> Vec<Item> {
    let resume = world.interrupted.as_ref().map(|_| Item::Resume);
    resume
        .into_iter()
        .chain((0..world.catalog.modes().len()).map(Item::Mode))
        .chain((0..DOORS.len()).map(Item::Door))
        .collect()
}

/// What left and right choose among: opponents in a match, and otherwise start levels.
fn choices(mode: &Mode) -> Vec<u32> {
    match (&mode.rules().versus, mode.rules().start_levels) {
        (Some(_), _) => (0..bot::opponents().len() as u32).collect(),
        (None, (lowest, highest)) => {
            (lowest..=highest).step_by(if highest - lowest > 100 { 100 } else { 1 }).collect()
        }
    }
}

impl Menu {
    pub fn new(world: &World) -> Self {
        Self { item: items(world)[0], mode: 0, choices: HashMap::new(), asked: None }
    }

    fn item(&self, world: &World) -> Item {
        if items(world).contains(&self.item) { self.item } else { Item::Mode(0) }
    }

    fn mode<'a>(&self, world: &'a World) -> &'a Mode {
        world.catalog.modes().get(self.mode).unwrap_or(&world.catalog.modes()[0])
    }

    fn select(&mut self, item: Item) {
        self.item = item;
        if let Item::Mode(index) = item {
            self.mode = index;
        }
    }

    fn choice(&self, mode: &Mode) -> u32 {
        let choices = choices(mode);
        self.choices
            .get(mode.name())
            .copied()
            .filter(|choice| choices.contains(choice))
            .unwrap_or(choices[0])
    }

    fn turn_choice(&mut self, mode: &Mode, by: i32) {
        self.choices.insert(
            mode.name().to_owned(),
            list::next_choice(&choices(mode), &self.choice(mode), by),
        );
    }

    fn new_game(&self, mode: &Mode) -> NewGame {
        let (game, choice) = (NewGame::of(mode.clone()), self.choice(mode));
        match mode.rules().versus {
            Some(_) => {
                NewGame { opponent: Some(bot::opponents()[choice as usize].strength), ..game }
            }
            None => NewGame { level: Some(choice), ..game },
        }
    }
}

impl Screen for Menu {
    fn handle(&mut self, input: &UserInput, world: &World) -> Request {
        let (items, item, mode) = (items(world), self.item(world), self.mode(world));
        let open = |door: &Door| (door.open)(mode.clone(), world);
        let Some(nav) = input.nav() else { return Request::Nothing };
        let is_escape =
            nav == Nav::Back && matches!(input, UserInput::Key(key) if key.text.is_none());
        let question = match (nav, item) {
            (Nav::Delete | Nav::Letter('d'), Item::Resume) => Some(Question::GiveUp),
            _ => is_escape.then_some(Question::Quit),
        };
        self.asked = question.filter(|_| self.asked != question);
        match (nav, item) {
            _ if self.asked.is_some() => {}
            (Nav::Back, _) => return Request::back(),
            (Nav::Confirm, Item::Resume) => return Request::open(Destination::Resume),
            (Nav::Delete | Nav::Letter('d'), Item::Resume) => {
                return Errand::GiveUpInterrupted.into();
            }
            (Nav::Confirm, Item::Mode(_)) => {
                return Request::open(Destination::Play(self.new_game(mode)));
            }
            (Nav::Confirm, Item::Door(index)) => return open(&DOORS[index]),
            (Nav::Letter(letter), _) => {
                return DOORS.iter().find(|door| door.key == letter).map_or(Request::Nothing, open);
            }
            (Nav::Left, Item::Door(..DOOR_ROWS)) | (Nav::Next, Item::Door(_)) => {
                self.select(Item::Mode(self.mode))
            }
            (Nav::Left | Nav::Right, Item::Door(index)) => {
                self.select(Item::Door((index + DOOR_ROWS) % DOORS.len()))
            }
            (Nav::Left, Item::Mode(_)) => self.turn_choice(mode, -1),
            (Nav::Right, Item::Mode(_)) if choices(mode).len() > 1 => self.turn_choice(mode, 1),
            (Nav::Right | Nav::Next, _) => self.select(Item::Door(0)),
            _ => self.select(
                items[list::moved(
                    items.iter().position(|&known| known == item).unwrap_or(0),
                    nav,
                    items.len(),
                )],
            ),
        }
        Request::Nothing
    }

    fn answer(&mut self, answer: Answer, world: &World) -> Request {
        if let Answer::Saved(name) = answer {
            self.select(Item::Mode(
                world.catalog.modes().iter().position(|mode| mode.name() == &*name).unwrap_or(0),
            ));
        }
        Request::Nothing
    }

    fn draw(&self, canvas: &mut Canvas, world: &World) {
        self.draw_menu(canvas, world);
    }
}
