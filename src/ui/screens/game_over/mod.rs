//! The result of a game, which is already on disk when this screen opens.
//!
//! `headline` has the figure that counts and `standing` its rank. Under them go the `figures` of a
//! solo game or the rounds of `matches`, each with `charts`, and then the `buttons`.

mod buttons;
mod charts;
mod confetti;
mod figures;
mod headline;
mod matches;
mod standing;

use std::time::{Duration, Instant};

use crossterm::event::KeyCode::{Char, Down, Enter, Esc, Left, Right, Tab, Up};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use self::buttons::Button;
use self::headline::Headline;
use self::matches::RoundTable;
use self::standing::Standing;
use crate::engine::Frames;
use crate::replay::Details;
use crate::store::{Action, EffectsLevel, Key, PlayerName, Settings};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::input::{Hint, Hotspot, KeyMap, Move, UserInput};
use crate::ui::nav::destination::{Destination, Finished};
use crate::ui::nav::request::{Request, StoreRequest};
use crate::ui::nav::screen::{Needs, Screen};
use crate::ui::widgets::well::{Well, WellPicture};
use crate::ui::widgets::{Cursor, Page, TextField, Typed, page};

/// The well stands beside the report only if it leaves this much for it.
const MIN_REPORT_WIDTH: u16 = 76;
const WELL_GAP: u16 = 4;
const NAME_LABEL: &str = "Name  ";
const NAME_WIDTH: u16 = PlayerName::MAX_CHARS as u16 + 1;
const PICTURE_EVERY: Duration = Duration::from_millis(33);

/// The result of the game that has just ended.
pub struct GameOver {
    finished: Finished,
    buttons: Vec<Button>,
    cursor: Cursor,
    rounds: RoundTable,
    /// The name, while it is being typed.
    name_field: Option<TextField>,
    opened_at: Instant,
}

/// What a key asks of this screen.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    PressChosen,
    Press(Button),
    Scroll(isize),
    Back,
}

impl GameOver {
    /// Someone who has no name yet is asked for one, if the game stands in a table.
    pub fn new(finished: Finished, context: &Context) -> Self {
        let is_ranked = context.scores.place_of(&finished.saved.name).is_some();
        let wants_name = is_ranked && context.settings.name == PlayerName::default();
        let mut buttons = Button::ALL.to_vec();
        // Two people have their names in the settings.
        buttons.retain(|&button| button != Button::Rename || !finished.is_shared());
        Self {
            finished,
            buttons,
            cursor: Cursor::default(),
            rounds: RoundTable::default(),
            name_field: wants_name.then(|| TextField::new("", PlayerName::MAX_CHARS)),
            opened_at: context.now,
        }
    }

    /// A letter that moves the piece is no shortcut here, since a late press may be meant for the game.
    fn keys(&self, context: &Context) -> KeyMap<Command> {
        let mut keys = KeyMap::new()
            .keys(
                [(Left, Command::Move(Move::Previous)), (Right, Command::Move(Move::Next))],
                "choose",
            )
            .unlisted(Tab, Command::Move(Move::Next))
            .key(Enter, "select", Command::PressChosen)
            .action(&context.settings.keys, Action::Retry, "retry", Command::Press(Button::Retry));
        for &button in &self.buttons {
            if let Some((letter, label)) = button.shortcut() {
                let is_free = !Key::new(Char(letter)).is_some_and(|it| moves_piece(it, context));
                keys = keys.key(Char(letter), label, Command::Press(button)).only_if(is_free);
            }
        }
        keys.keys([(Up, Command::Scroll(-1)), (Down, Command::Scroll(1))], "rounds")
            .in_help_only()
            .only_if(self.finished.rounds.len() > 1)
            .key(Char('q'), "menu", Command::Press(Button::Menu))
            .in_help_only()
            .key(Esc, "back", Command::Back)
    }

    /// A best, or a match that someone at this keyboard has won.
    fn is_celebrated(&self, context: &Context) -> bool {
        let finished = &self.finished;
        finished.is_won_match()
            || (finished.is_duel() && finished.round.winner().is_some())
            || Standing::of(&finished.saved, context).is_best
    }

    /// How long the screen has been open, while it still moves.
    fn age(&self, context: &Context) -> Option<Duration> {
        let age = context.now - self.opened_at;
        let moves_for = match context.look.effects {
            EffectsLevel::Full if self.is_celebrated(context) => confetti::DURATION,
            EffectsLevel::Full => headline::COUNT_UP,
            EffectsLevel::Calm | EffectsLevel::Off => Duration::ZERO,
        };
        (age < moves_for).then_some(age)
    }

    fn press(&mut self, button: Button) -> Request {
        let replay = self.finished.saved.replay.clone();
        match button {
            Button::Retry => Request::replace(self.finished.retry.clone().into()),
            Button::Watch => Request::open(Destination::Viewer(replay)),
            Button::Review => Request::open(Destination::Review(replay, Frames::ZERO)),
            Button::HighScores => Request::open(Destination::HighScores),
            Button::Rename => {
                let name = &replay.details().name;
                self.name_field = Some(TextField::new(name, PlayerName::MAX_CHARS));
                Request::Nothing
            }
            Button::Menu => Request::Menu,
        }
    }

    /// A click on a button keeps what has been typed, and then presses that button.
    fn type_name(&mut self, mut field: TextField, input: &UserInput, context: &Context) -> Request {
        let is_for_piece = matches!(input, UserInput::Key(key) if moves_piece(key.key, context)
            && (key.is_repeat || (key.text == Some(' ') && field.text().is_empty())));
        let typed = if is_for_piece { Typed::Unused } else { field.handle(input) };
        match (typed, input) {
            (Typed::Done(name), _) => self.rename(&name, context),
            (Typed::Cancelled, _) => Request::Nothing,
            (_, UserInput::Click(Hotspot::Row(_))) => {
                self.rename(field.text(), context).and(self.handle(input, context))
            }
            _ => {
                self.name_field = Some(field);
                Request::Nothing
            }
        }
    }

    /// Signs this game, and the ones to come. An empty name changes nothing.
    fn rename(&mut self, name: &str, context: &Context) -> Request {
        let Ok(name) = name.parse::<PlayerName>() else { return Request::Nothing };
        let saved = &mut self.finished.saved;
        let details = Details { name: (*name).clone(), ..saved.replay.details().clone() };
        saved.replay = saved.replay.clone().with_details(details);
        self.cursor.index = 0;
        Request::from(StoreRequest::SaveGame(saved.clone()))
            .and(StoreRequest::change_settings(Settings { name, ..context.settings.clone() }))
    }

    /// The name keeps its place whether or not it is being typed.
    fn draw_name(&self, frame: &mut Frame, row: Rect, context: &Context) {
        let Some(button) = self.buttons.iter().position(|&it| it == Button::Rename) else { return };
        let look = &context.look;
        let place = row.centered_horizontally(Length(NAME_LABEL.len() as u16 + NAME_WIDTH));
        let mut line = Line::from(Span::styled(NAME_LABEL, look.faint));
        match &self.name_field {
            Some(field) => {
                line.spans.extend(field.line(NAME_WIDTH, look).spans);
                if field.text().is_empty() {
                    line.push_span(Span::styled(" type yours", look.text));
                }
                frame.render_widget(line, place);
                frame.buffer_mut().set_style(place, look.selected);
            }
            None => {
                let name = &*self.finished.saved.replay.details().name;
                line.push_span(Span::styled(name, look.strong));
                frame.render_widget(line, place);
                context.hotspots.add(place, Hotspot::Row(button));
            }
        }
    }

    /// Draws the player's own well or, of two people's, the winner's. Returns the room that is left.
    fn draw_well(&self, frame: &mut Frame, area: Rect, context: &Context) -> Rect {
        let Finished { round, saved, .. } = &self.finished;
        let winner = round.winner().filter(|_| self.finished.is_shared());
        let game = &round.games()[winner.unwrap_or(Finished::OWN_SEAT)];
        let picture = WellPicture::new(Well::of_game(saved.replay.setup().mode(), game), context);
        let room = Rect { width: area.width.saturating_sub(MIN_REPORT_WIDTH + WELL_GAP), ..area };
        let Some(place) = picture.place_within(room).filter(|it| 2 * it.height > area.height)
        else {
            return area;
        };
        let columns = Layout::horizontal([Length(place.width), Fill(1)]).spacing(WELL_GAP);
        let [well, report] = area.layout(&columns);
        frame.render_widget(&picture, well.centered_vertically(Length(place.height)));
        report
    }
}

fn moves_piece(key: Key, context: &Context) -> bool {
    matches!(context.settings.keys.action(key), Some(Action::Play(_)))
}

impl Screen for GameOver {
    fn hints(&self, context: &Context) -> Vec<Hint> {
        match self.name_field {
            Some(_) => vec![Hint::new([Enter], "keep this name"), Hint::new([Esc], "skip")],
            None => self.keys(context).hints(),
        }
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        if let Some(field) = self.name_field.take() {
            return self.type_name(field, input, context);
        }
        let command = match input {
            UserInput::Click(Hotspot::Row(index)) => Some(Command::Press(self.buttons[*index])),
            UserInput::Scroll(rows) => Some(Command::Scroll(*rows)),
            UserInput::Key(key) if key.text.is_some() && moves_piece(key.key, context) => None,
            _ => self.keys(context).command(input),
        };
        match command {
            Some(Command::Move(step)) => self.cursor.apply(step, self.buttons.len()),
            Some(Command::PressChosen) => return self.press(self.buttons[self.cursor.index]),
            Some(Command::Press(button)) => return self.press(button),
            Some(Command::Scroll(rounds)) => self.rounds.scroll(rounds),
            Some(Command::Back) => return Request::back(),
            None => {}
        }
        Request::Nothing
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let finished = &self.finished;
        let age = self.age(context);
        let is_celebrated = self.is_celebrated(context);
        let standing = Standing::of(&finished.saved, context);
        let mode = finished.saved.replay.setup().mode();
        let title = headline::title(finished, &standing);
        let inside = Page::new(&title, self.hints(context), context)
            .plain_title()
            .remark(format::mode_and_system(mode))
            .draw(frame);
        let report = self.draw_well(frame, inside, context);

        let is_match = !finished.rounds.is_empty();
        let body_rows =
            if is_match { matches::height(finished) } else { figures::height(finished, context) };
        let gap = u16::from(report.height >= body_rows + 9);
        let margin = u16::from(page::is_big(frame.area()));
        let other_rows = body_rows + 2 + 2 * gap + margin;
        let headline = Headline::new(finished, standing, is_celebrated, age, context);
        let [top, _, name, _, body, _, buttons] = report.layout(&Layout::vertical([
            Length(headline.height(report, other_rows)),
            Length(margin),
            Length(1),
            Length(gap),
            Fill(1),
            Length(gap),
            Length(1),
        ]));
        frame.render_widget(&headline, top);
        self.draw_name(frame, name, context);
        if is_match {
            self.rounds.draw(frame, body, finished, &context.look);
        } else {
            figures::draw(frame, body, finished, context);
        }
        let chosen = self.name_field.is_none().then_some(self.cursor.index);
        buttons::draw(frame, buttons, &self.buttons, chosen, context);
        if let Some(age) = age.filter(|_| is_celebrated) {
            confetti::render(age, inside, frame.buffer_mut(), &context.look);
        }
    }

    fn needs(&self, context: &Context) -> Needs {
        Needs {
            text: self.name_field.is_some(),
            wake_at: self.age(context).map(|_| context.now + PICTURE_EVERY),
            ..Needs::PAGE
        }
    }
}
