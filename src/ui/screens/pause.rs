use crate::store::Action;
use crate::ui::canvas::{Area, Canvas};
use crate::ui::context::Context;
use crate::ui::keyboard::Nav;
use crate::ui::nav::destination::{Destination, PausedGame};
use crate::ui::nav::request::{Answer, Request};
use crate::ui::nav::screen::{Needs, Screen, UserInput};
use crate::ui::widgets::layout::Layout;
use crate::ui::widgets::tiles::Scale;
use crate::ui::widgets::{hints, list, mouse, page};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Resume,
    Retry,
    Settings,
    Help,
    Quit,
}

const ITEMS: [(Item, &str); 5] = [
    (Item::Resume, "Resume"),
    (Item::Retry, "Retry"),
    (Item::Settings, "Settings"),
    (Item::Help, "Help"),
    (Item::Quit, "Quit game"),
];

const ITEM_WIDTH: i32 = 11;

pub struct Pause {
    game: PausedGame,
    cursor: list::Cursor,
    /// The item that would give the game up, once it has been chosen the first time.
    awaits_confirmation: Option<Item>,
}

impl Pause {
    pub fn new(game: PausedGame) -> Self {
        Self { game, cursor: list::Cursor::default(), awaits_confirmation: None }
    }

    fn chosen(&self) -> Item {
        ITEMS[self.cursor.index].0
    }

    fn choose(&mut self, item: Item) -> Request {
        let is_confirmed = self.awaits_confirmation.take() == Some(item);
        let confirms =
            if item == Item::Retry { self.game.confirms_retry } else { self.game.confirms_quit };
        match item {
            Item::Retry | Item::Quit if confirms && !is_confirmed => {
                (self.awaits_confirmation, self.cursor.index) = (Some(item), item as usize);
                Request::Nothing
            }
            Item::Resume => Request::back(),
            Item::Retry => Request::Close(Answer::Retry),
            Item::Settings => Request::open(Destination::Settings(None)),
            Item::Help => {
                Request::open(Destination::Help(self.game.mode.clone(), self.game.activity))
            }
            Item::Quit => Request::Close(Answer::Leave),
        }
    }
}

impl Screen for Pause {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let gesture = mouse::read(input, self, context);
        let (action, is_letter) = match input {
            UserInput::Key(key) => (
                context.settings.keys.action(key.key).filter(|_| key.is_fresh()),
                key.text.is_some(),
            ),
            _ => (None, false),
        };
        match (action, gesture.nav()) {
            (_, Some(Nav::Confirm)) => self.choose(self.chosen()),
            (Some(Action::Pause), _) => self.choose(Item::Resume),
            (Some(Action::Retry), _) => self.choose(Item::Retry),
            (Some(Action::Help), _) => self.choose(Item::Help),
            (Some(Action::Quit), _) => self.choose(Item::Quit),
            // Of the ways back only `q` leaves the game. Esc never destroys anything, and a click
            // beside the box may be meant to give the window its focus.
            (None, Some(Nav::Back)) if is_letter => self.choose(Item::Quit),
            _ => {
                let is_clicked = self.cursor.follow(gesture, ITEMS.len()) == Some(Nav::Confirm);
                let item = self.chosen();
                self.awaits_confirmation.take_if(|awaiting| *awaiting != item);
                if is_clicked { self.choose(item) } else { Request::Nothing }
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        // The game below is then saying what size it needs.
        let Ok(layout) = Layout::fit(
            canvas.area(),
            self.game.mode.rules(),
            Scale::allowed(context.settings.cell_size, canvas.look),
            self.game.arrangement,
        ) else {
            return;
        };
        // As wide as the well, so that the figures beside it stay whole.
        let cells = layout.seats[0].cells;
        let width = (cells.width - 4).clamp(ITEM_WIDTH, 16);
        let over_well =
            Area { x: cells.x, width: cells.width, ..canvas.area() }.inset(-ITEM_WIDTH, 0);
        let mut inside = page::dialog(canvas, over_well, "", width, ITEMS.len() as i32 + 2);
        canvas.centred(inside.cut_top(2), "PAUSED", canvas.look.accent);
        self.cursor.draw(
            canvas,
            inside.centred(ITEM_WIDTH + 2, inside.height),
            ITEMS.len(),
            |canvas, index, row, style| {
                canvas.text(row, ITEMS[index].1, style);
            },
        );
        let key = |action| hints::keys_of(&context.settings.keys, &[action]);
        let keys = [
            ("↑↓".into(), "choose"),
            ("enter".into(), "select"),
            (key(Action::Retry), "retry"),
            ("q".into(), "quit game"),
            (key(Action::Pause), "resume"),
        ];
        // Without a footer, the keys take the row of the hidden next piece, or else the last.
        let free_row = layout.seats[0].next_above.map_or(canvas.area().height - 1, |above| above.y);
        let footer = layout.footer.unwrap_or(canvas.area().row(free_row));
        canvas.clear(footer);
        match self.awaits_confirmation {
            Some(Item::Retry) => {
                canvas.centred(footer, "Press it again to start over", canvas.look.accent)
            }
            Some(_) => {
                canvas.centred(footer, "Press it again to quit this game", canvas.look.accent)
            }
            None => hints::row(canvas, footer, &keys),
        }
    }

    fn needs(&self) -> Needs {
        Needs { backdrop: true, ..mouse::needs(false) }
    }
}
