//! The first screen: the modes, and the way to everything else.

mod draw;

use std::collections::HashMap;

use crate::bot;
use crate::engine::Mode;
use crate::ui::canvas::Canvas;
use crate::ui::context::Context;
use crate::ui::keyboard::Nav;
use crate::ui::nav::destination::{Activity, Destination, NewGame, Opponent};
use crate::ui::nav::request::{Answer, Request, StoreRequest};
use crate::ui::nav::screen::{Screen, UserInput};
use crate::ui::widgets::list;

/// The way to another screen.
struct Shortcut {
    key: char,
    title: &'static str,
    about: &'static str,
    /// It is given the mode that the cursor was last on.
    open: fn(Mode, &Context) -> Request,
}

const fn shortcut(
    key: char,
    title: &'static str,
    about: &'static str,
    open: fn(Mode, &Context) -> Request,
) -> Shortcut {
    Shortcut { key, title, about, open }
}

const SHORTCUTS: [Shortcut; 10] = [
    shortcut('s', "Settings", "Rotation system, keys, handling and look.", |_, _| {
        Request::open(Destination::Settings(None))
    }),
    shortcut('t', "High scores", "The best games of each mode and rotation system.", |_, _| {
        Request::open(Destination::HighScores)
    }),
    shortcut(
        'r',
        "Replays",
        "Watch any game again, have it reviewed, or take over and play on.",
        |_, _| Request::open(Destination::Replays),
    ),
    shortcut('g', "Statistics", "Your totals, and your results over time.", |mode, context| {
        Request::open(Destination::Statistics(context.as_set(&mode)))
    }),
    shortcut('?', "Help", "The keys of a game.", |mode, context| {
        Request::open(Destination::Help(context.as_set(&mode), Activity::Game))
    }),
    shortcut('e', "Lessons", "Learn spins and kicks by doing them.", |_, _| {
        Request::open(Destination::Lessons)
    }),
    shortcut('f', "Finesse drill", "Learn the fewest keys for every placement.", |_, _| {
        Request::open(Destination::Drill)
    }),
    shortcut('w', "Watch the bot", "See any mode played well.", |mode, _| {
        Request::open(Destination::ChooseWatch(mode))
    }),
    shortcut('c', "Custom game", "Change a mode's rules, and keep it as your own.", |mode, _| {
        Request::open(Destination::CustomGame(mode))
    }),
    shortcut('q', "Quit", "Back to the shell.", |_, _| Request::back()),
];
const SHORTCUT_ROWS: usize = SHORTCUTS.len() / 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Item {
    Resume,
    Mode(usize),
    Shortcut(usize),
}

pub struct Menu {
    item: Item,
    /// The mode that the cursor was last on.
    mode: usize,
    /// By place in the menu: the start level, or the place of the opponent, where the player has changed it.
    choices: HashMap<usize, u32>,
    asked: Option<Question>,
}

/// What takes a second press, so that a stray key cannot do it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Question {
    /// By Esc, which is also the way back from every other screen.
    Quit,
    GiveUp,
}

fn items(context: &Context) -> Vec<Item> {
    let resume = context.interrupted.as_ref().map(|_| Item::Resume);
    resume
        .into_iter()
        .chain((0..context.catalog.modes().len()).map(Item::Mode))
        .chain((0..SHORTCUTS.len()).map(Item::Shortcut))
        .collect()
}

/// What left and right choose among: opponents in a match, the last being a person, and otherwise start levels.
fn choices(mode: &Mode) -> Vec<u32> {
    match (&mode.rules().versus, mode.rules().start_levels) {
        (Some(_), _) => (0..=bot::opponents().len() as u32).collect(),
        (None, (lowest, highest)) => {
            (lowest..=highest).step_by(if highest - lowest > 100 { 100 } else { 1 }).collect()
        }
    }
}

impl Menu {
    pub fn new(context: &Context) -> Self {
        Self { item: items(context)[0], mode: 0, choices: HashMap::new(), asked: None }
    }

    fn item(&self, context: &Context) -> Item {
        if items(context).contains(&self.item) { self.item } else { Item::Mode(0) }
    }

    fn mode<'a>(&self, context: &'a Context) -> &'a Mode {
        context.catalog.modes().get(self.mode).unwrap_or(&context.catalog.modes()[0])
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
            .get(&self.mode)
            .copied()
            .filter(|choice| choices.contains(choice))
            .unwrap_or(choices[0])
    }

    fn turn_choice(&mut self, mode: &Mode, by: i32) {
        self.choices.insert(self.mode, list::next_choice(&choices(mode), &self.choice(mode), by));
    }

    fn new_game(&self, mode: &Mode) -> NewGame {
        let (game, choice) = (NewGame::of(mode.clone()), self.choice(mode));
        match mode.rules().versus {
            Some(_) => {
                let bot =
                    bot::opponents().get(choice as usize).map(|bot| Opponent::Bot(bot.strength));
                NewGame { opponent: bot.or(Some(Opponent::Human)), ..game }
            }
            None => NewGame { level: Some(choice), ..game },
        }
    }
}

impl Screen for Menu {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let (items, item, mode) = (items(context), self.item(context), self.mode(context));
        let open = |shortcut: &Shortcut| (shortcut.open)(mode.clone(), context);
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
            (Nav::Confirm, Item::Resume) => {
                let offered = context.interrupted.as_ref().map(|game| game.name.clone());
                return offered
                    .map_or(Request::Nothing, |name| Request::open(Destination::Resume(name)));
            }
            (Nav::Delete | Nav::Letter('d'), Item::Resume) => {
                return StoreRequest::GiveUpInterrupted.into();
            }
            (Nav::Confirm, Item::Mode(_)) => {
                return Request::open(Destination::Play(self.new_game(mode)));
            }
            (Nav::Confirm, Item::Shortcut(index)) => return open(&SHORTCUTS[index]),
            (Nav::Letter(letter), _) => {
                return SHORTCUTS
                    .iter()
                    .find(|shortcut| shortcut.key == letter)
                    .map_or(Request::Nothing, open);
            }
            (Nav::Left, Item::Shortcut(..SHORTCUT_ROWS)) | (Nav::Next, Item::Shortcut(_)) => {
                self.select(Item::Mode(self.mode))
            }
            (Nav::Left | Nav::Right, Item::Shortcut(index)) => {
                self.select(Item::Shortcut((index + SHORTCUT_ROWS) % SHORTCUTS.len()))
            }
            (Nav::Left, Item::Mode(_)) => self.turn_choice(mode, -1),
            (Nav::Right, Item::Mode(_)) if choices(mode).len() > 1 => self.turn_choice(mode, 1),
            (Nav::Right | Nav::Next, _) => self.select(Item::Shortcut(0)),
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

    fn answer(&mut self, answer: Answer, context: &Context) -> Request {
        if let Answer::Saved(name) = answer {
            // The new mode has moved the others.
            self.choices.clear();
            let (modes, saved) = (context.catalog.modes(), context.catalog.find(&name).ok());
            self.select(Item::Mode(modes.iter().position(|mode| Some(mode) == saved).unwrap_or(0)));
        }
        Request::Nothing
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        self.draw_menu(canvas, context);
    }
}
