//! The menu over a paused game.

use crossterm::event::KeyCode;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};
use ratatui::text::Line;
use ratatui::widgets::Row;

use crate::store::{Action, Key};
use crate::ui::context::Context;
use crate::ui::input::{Hint, KeyMap, Move, UserInput};
use crate::ui::nav::destination::{Destination, PausedGame};
use crate::ui::nav::request::{Answer, Request};
use crate::ui::nav::screen::{Needs, Screen};
use crate::ui::widgets::hints::Footer;
use crate::ui::widgets::stage::StageLayout;
use crate::ui::widgets::well::Scale;
use crate::ui::widgets::{Cursor, Dialog, Picker, text};

const ITEMS: [(Item, &str); 5] = [
    (Item::Resume, "Resume"),
    (Item::Retry, "Retry"),
    (Item::Settings, "Settings"),
    (Item::Help, "Help"),
    (Item::Quit, "Quit game"),
];
const MIN_WIDTH: u16 = 11;
const MAX_WIDTH: u16 = 16;

/// A row of the menu.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Resume,
    Retry,
    Settings,
    Help,
    Quit,
}

/// What a key asks of the menu.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    Choose(Item),
}

/// The pause menu. The game below has hidden its wells.
pub struct Pause {
    game: PausedGame,
    cursor: Cursor,
    /// The item that would give the game up, once it has been chosen the first time.
    awaits_confirmation: Option<Item>,
}

impl Pause {
    pub fn new(game: PausedGame) -> Self {
        Self { game, cursor: Cursor::default(), awaits_confirmation: None }
    }

    /// Esc never destroys anything, so of the usual ways back only `q` leaves the game.
    fn keys(&self, context: &Context) -> KeyMap<Command> {
        let bindings = &context.settings.keys;
        let q = KeyCode::Char('q');
        let is_q_free = Key::new(q).and_then(|key| bindings.action(key)).is_none();
        KeyMap::new()
            .rows("choose", Command::Move)
            .key(KeyCode::Enter, "select", Command::Choose(ITEMS[self.cursor.index].0))
            .action(bindings, Action::Retry, "retry", Command::Choose(Item::Retry))
            .key(q, "quit game", Command::Choose(Item::Quit))
            .only_if(is_q_free)
            .action(bindings, Action::Quit, "quit game", Command::Choose(Item::Quit))
            .action(bindings, Action::Help, "help", Command::Choose(Item::Help))
            .action(bindings, Action::Pause, "resume", Command::Choose(Item::Resume))
    }

    fn choose(&mut self, item: Item) -> Request {
        let is_confirmed = self.awaits_confirmation.take() == Some(item);
        let asks_first = match item {
            Item::Retry => self.game.confirms_retry,
            Item::Quit => self.game.confirms_quit,
            _ => false,
        };
        if asks_first && !is_confirmed {
            self.awaits_confirmation = Some(item);
            self.cursor.index = item as usize;
            return Request::Nothing;
        }
        match item {
            Item::Resume => Request::back(),
            Item::Retry => Request::Close(Answer::Retry),
            Item::Settings => Request::open(Destination::Settings(None)),
            Item::Help => Request::open(Destination::Help(self.game.help.clone())),
            Item::Quit => Request::Close(Answer::Leave),
        }
    }
}

impl Screen for Pause {
    fn hints(&self, context: &Context) -> Vec<Hint> {
        self.keys(context).hints()
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        match self.keys(context).command(input) {
            Some(Command::Choose(item)) => return self.choose(item),
            Some(Command::Move(step)) => {
                self.cursor.apply(step, ITEMS.len());
                self.awaits_confirmation.take_if(|item| *item != ITEMS[self.cursor.index].0);
            }
            None => {}
        }
        Request::Nothing
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let look = &context.look;
        let screen = frame.area();
        let scales = Scale::allowed(context.settings.cell_size, look);
        // If nothing fits, the game below is saying what size it needs.
        let Ok(layout) =
            StageLayout::fit(screen, self.game.mode.rules(), scales, self.game.arrangement)
        else {
            return;
        };
        // As wide as the well, so that the figures beside it stay whole.
        let cells = layout.seats[0].cells;
        let size = Size::new(
            cells.width.saturating_sub(4).clamp(MIN_WIDTH, MAX_WIDTH),
            ITEMS.len() as u16 + 2,
        );
        let over_well = Rect { x: cells.x, width: cells.width, ..screen }.outer(Margin::new(4, 0));
        // A click beside the box may only be meant to give the window its focus.
        let inside = Dialog::new("", size, context)
            .staying_open()
            .draw(frame, over_well.intersection(screen));
        let [title, list] = inside.layout(&Layout::vertical([Length(2), Fill(1)]));
        frame.render_widget(Line::styled("PAUSED", look.accent).centered(), title);
        let list = list.centered_horizontally(Length(MIN_WIDTH + 2));
        Picker::new(&self.cursor, ITEMS.len(), context)
            .draw(frame, list, |index| Row::new([ITEMS[index].1]));

        // Without a footer, the keys take the row of the hidden next piece, or else the last.
        let free_row = layout.seats[0].next_above.map_or(screen.height - 1, |above| above.y);
        let footer = layout.footer.unwrap_or(Rect { y: free_row, height: 1, ..screen });
        text::clear(footer, frame.buffer_mut(), look);
        match self.awaits_confirmation {
            Some(item) => {
                let purpose = if item == Item::Retry { "start over" } else { "quit this game" };
                let question = Line::styled(format!("Press it again to {purpose}"), look.accent);
                frame.render_widget(question.centered(), footer);
            }
            None => frame.render_widget(Footer::new(&self.hints(context), context), footer),
        }
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs { backdrop: true, ..Needs::PAGE }
    }
}
