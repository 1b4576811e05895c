//! The keys of the screen below and, if that is a game, some advice on its rules and figures.

use crossterm::event::KeyCode::{self, Char, Enter, Esc};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Row;

use crate::controls::Control;
use crate::engine::{Button, Drops, Figure, Mode};
use crate::store::{Action, Bindings, Side};
use crate::ui::context::Context;
use crate::ui::format::width_of;
use crate::ui::input::{Hint, KeyMap, Move, Shown, UserInput};
use crate::ui::nav::destination::{Destination, HelpTopic};
use crate::ui::nav::request::Request;
use crate::ui::nav::screen::Screen;
use crate::ui::play::hints::{about, sendable_keys};
use crate::ui::widgets::hints::{HELP_KEY, key_names};
use crate::ui::widgets::{Cursor, Page, Picker, Prose, stage};

const ADVICE_WIDTH: u16 = 44;

/// A table of keys, which scrolls if it must.
pub struct Help {
    topic: HelpTopic,
    cursor: Cursor,
}

/// What a key asks of the help.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    ChangeKeys,
    Back,
}

/// A row of the table: some keys, and what they do.
struct Entry {
    keys: String,
    meaning: String,
    /// More about it, for when the cursor is on it.
    about: &'static str,
}

/// Rows under a heading.
type Section = (String, Vec<Entry>);

impl Help {
    pub fn new(topic: HelpTopic) -> Self {
        Self { topic, cursor: Cursor::default() }
    }

    fn keys(&self) -> KeyMap<Command> {
        KeyMap::new()
            .rows("scroll", Command::Move)
            .key(Char('b'), "change the keys", Command::ChangeKeys)
            .only_if(self.topic.mode.is_some())
            .key(Esc, "back", Command::Back)
            .also(HELP_KEY, Command::Back)
            .unlisted(Enter, Command::Back)
    }

    fn sections(&self, context: &Context) -> Vec<Section> {
        let settings = &context.settings;
        let mut sections = Vec::new();
        match &self.topic.mode {
            Some(mode) if self.topic.is_for_two => {
                for profile in Side::BOTH.map(|side| settings.two_players.side(side)) {
                    sections.push((
                        profile.name.to_uppercase(),
                        piece_entries(mode, &profile.keys, context),
                    ));
                }
            }
            Some(mode) => {
                sections.push(("THE PIECE".into(), piece_entries(mode, &settings.keys, context)))
            }
            None => {}
        }
        let heading = match self.topic.mode {
            Some(_) if self.topic.is_for_two => "FOR BOTH",
            Some(_) => "THE GAME",
            None => "ON THIS PAGE",
        };
        for (heading, hints) in [(heading, &self.topic.hints), ("THE MENU", &self.topic.menu_hints)]
        {
            let listed = hints.iter().filter(|hint| hint.shown != Shown::InFooter);
            let entries: Vec<_> = listed.filter_map(|hint| self.entry(hint, context)).collect();
            if !entries.is_empty() {
                sections.push((heading.into(), entries));
            }
        }

        let mut everywhere = Vec::new();
        if context.has_speaker {
            everywhere.extend(action_entry(
                Action::Mute,
                "Sound on or off",
                &settings.keys,
                context,
            ));
        }
        everywhere.push(Entry {
            keys: "ctrl+c".into(),
            meaning: "Save and exit".into(),
            about: "",
        });
        sections.push(("EVERYWHERE".into(), everywhere));
        sections
    }

    fn entry(&self, hint: &Hint, context: &Context) -> Option<Entry> {
        let meaning = hint.description.map_or_else(|| capitalised(&hint.label), String::from);
        let mut keys = [&hint.keys[..], &hint.other_keys].concat();
        // The player may have changed the keys since the help was opened.
        if let Some(action) = hint.action {
            let fixed = self.topic.hints.iter().filter(|other| other.action.is_none());
            keys = sendable_keys(&context.settings.keys, action, context.has_releases);
            keys.retain(|&key| !fixed.clone().any(|other| other.has_key(key)));
        }
        entry(&keys, meaning, context)
    }
}

fn entry(keys: &[KeyCode], meaning: String, context: &Context) -> Option<Entry> {
    (!keys.is_empty()).then(|| Entry { keys: key_names(keys, &context.look), meaning, about: "" })
}

fn action_entry(
    action: Action,
    meaning: &str,
    bindings: &Bindings,
    context: &Context,
) -> Option<Entry> {
    entry(&sendable_keys(bindings, action, context.has_releases), meaning.into(), context)
}

fn piece_entries(mode: &Mode, bindings: &Bindings, context: &Context) -> Vec<Entry> {
    let mut entries = Vec::new();
    for &(action, title) in Action::ALL {
        let Action::Play(control) = action else { continue };
        let is_sonic = control == Control::Hard && mode.rules().drops == Drops::Sonic;
        let meaning = if is_sonic { "Sonic drop: does not lock" } else { title };
        if mode.rules().has(control.button()) {
            let about = if is_sonic { "" } else { about(action) };
            let entry = action_entry(action, meaning, bindings, context);
            entries.extend(entry.map(|entry| Entry { about, ..entry }));
        }
    }
    entries
}

fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

fn advice<'a>(mode: &'a Mode, context: &Context) -> Prose<'a> {
    let look = &context.look;
    let rules = mode.rules();
    let remarks = [
        (true, "Fill a row from wall to wall to clear it, and keep the stack from the top."),
        (!rules.has(Button::Hard), &format!("{} has no hard drop.", mode.info().title)),
        (rules.soft_drop_locks(), "The soft drop locks a piece that has landed."),
        (
            rules.initial_rotation,
            "A turn held, or tapped, before a piece appears turns it at once.",
        ),
        (
            !context.has_releases,
            "This terminal does not say when a key is let go, so each press is a tap: use the keys to the wall and to the floor.",
        ),
    ];
    let mut advice = Prose::new();
    for (_, remark) in remarks.into_iter().filter(|(applies, _)| *applies) {
        advice = advice.paragraph(remark.to_owned(), look.text).gap();
    }
    for meaning in stage::panel(mode, &context.settings).into_iter().filter_map(meaning) {
        advice = advice.paragraph(meaning, look.faint);
    }
    advice
}

/// For a figure whose label does not explain it.
fn meaning(figure: Figure) -> Option<&'static str> {
    Some(match figure {
        Figure::PiecesPerSecond => "PPS is pieces a second.",
        Figure::KeysPerPiece => "KPP is keys a piece.",
        Figure::Faults => "FAULTS counts the pieces that took more keys than they needed.",
        Figure::Pace => "PACE is how far you are from your best.",
        Figure::TetrisRate => "TETRISES is their share of your rows.",
        Figure::Burn => "BURN is rows since the last tetris.",
        Figure::Transition => "TRANS is your score at the first level-up.",
        Figure::Attack => "SENT is the rows of garbage that you have sent.",
        Figure::AttackPerMinute => "APM is rows sent a minute.",
        Figure::AttackPerPiece => "APP is rows sent a piece.",
        Figure::VersusScore => "VS is rows sent and dug in 100 seconds.",
        Figure::BackToBack => "B2B is hard clears in a row.",
        Figure::Received => "RCVD is rows received.",
        Figure::Cancelled => "CANC is rows cancelled.",
        _ => return None,
    })
}

impl Screen for Help {
    fn hints(&self, _: &Context) -> Vec<Hint> {
        self.keys().hints()
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        match self.keys().command(input) {
            Some(Command::Move(step)) => {
                let length = self.sections(context).iter().map(|(_, entries)| entries.len()).sum();
                self.cursor.apply(step, length);
                Request::Nothing
            }
            Some(Command::ChangeKeys) if self.topic.is_for_two => {
                Request::open(Destination::Settings(None))
            }
            Some(Command::ChangeKeys) => Request::open(Destination::Bindings(None)),
            Some(Command::Back) => Request::back(),
            None => Request::Nothing,
        }
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let look = &context.look;
        let sections = self.sections(context);
        let mut headings = Vec::new();
        let mut entries: Vec<&Entry> = Vec::new();
        for (heading, section) in &sections {
            headings.push((entries.len(), heading.as_str()));
            entries.extend(section);
        }
        let keys_width = entries.iter().map(|entry| width_of(&entry.keys)).max().unwrap_or(0);
        let meanings_width =
            entries.iter().map(|entry| width_of(&entry.meaning)).max().unwrap_or(0);
        let table_width = keys_width + meanings_width + 6;
        let rows = (entries.len() + 2 * headings.len() - 1) as u16;

        let page = Page::new("Help", self.hints(context), context);
        let table: Rect = match &self.topic.mode {
            Some(mode) => {
                let advice = advice(mode, context);
                let page = page
                    .at_most(table_width + ADVICE_WIDTH + 5, rows.max(advice.height(ADVICE_WIDTH)));
                let [table, detail] = page.draw_split(frame, table_width, "How to play");
                let chosen = entries.get(self.cursor.index).filter(|it| !it.about.is_empty());
                let chosen = chosen.map(|it| format!("{}: {}", it.meaning, it.about));
                let chosen = Prose::new().paragraph(chosen.unwrap_or_default(), look.accent);
                let rows = chosen.height(detail.width);
                let rows =
                    if advice.height(detail.width) + rows <= detail.height { rows } else { 0 };
                let [above, below] = detail.layout(&Layout::vertical([Fill(1), Length(rows)]));
                frame.render_widget(&advice, above);
                frame.render_widget(&chosen, below);
                table
            }
            None => page.at_most(table_width.max(ADVICE_WIDTH), rows).draw(frame),
        };
        // The keys stand right beside their meanings, so that no eye can slip from one to another.
        let picker = Picker::new(&self.cursor, entries.len(), context).headings(headings);
        picker.widths([Length(keys_width + 1), Fill(1)]).draw(frame, table, |index| {
            let Entry { keys, meaning, .. } = entries[index];
            Row::new([
                Line::from(Span::styled(format!("{keys} "), look.strong)).right_aligned(),
                meaning.as_str().into(),
            ])
        });
    }
}
