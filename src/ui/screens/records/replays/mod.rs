//! Every game that has been played or imported.

mod filter;
mod popup;

use std::collections::HashSet;

use crossterm::event::KeyCode::{Char, Delete, Enter, Esc, Left, Right, Tab};
use ratatui::Frame;
use ratatui::text::{Line, Span};

use self::filter::Filter;
use self::popup::Popup;
use super::game_list;
use crate::engine::{Ranking, Status};
use crate::replay::Origin;
use crate::store::{FileName, Listing, Store};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::input::{Hint, KeyMap, Move, UserInput};
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::{Answer, Request, StoreRequest};
use crate::ui::nav::screen::{Needs, Screen};
use crate::ui::widgets::{Column, Cursor, Page, Prose, page, text};

/// The list of replays.
#[derive(Default)]
pub struct Replays {
    filter: Filter,
    cursor: Cursor,
    /// The game under the cursor, which the cursor follows when the list changes.
    followed: Option<FileName>,
    popup: Option<Popup>,
}

/// What a key asks of this screen.
#[derive(Clone, Copy)]
enum Command {
    Move(Move),
    TurnMode(i32),
    Sort,
    Watch,
    Review,
    Resume,
    Delete,
    Export,
    Import,
    ToggleFalseStarts,
    Prune,
    Back,
}

fn can_resume(listing: &Listing) -> bool {
    let others = [Origin::Bot, Origin::Sim, Origin::Imported, Origin::Online];
    !others.contains(&listing.entry.details.origin) && listing.entry.result.status == Status::Quit
}

impl Replays {
    fn keys(&self, context: &Context) -> KeyMap<Command> {
        let chosen = self.chosen(context);
        let has_false_starts = self.filter.false_starts(context).next().is_some();
        let mut keys = KeyMap::new();
        if let Some(chosen) = chosen {
            keys = keys
                .rows("choose", Command::Move)
                .in_help_only()
                .key(Enter, "watch", Command::Watch)
                .key(Char('r'), "resume", Command::Resume)
                .only_if(can_resume(chosen))
                .key(Char('b'), "review", Command::Review)
                .described("Have the bot review the game")
                .key(Char('d'), "delete", Command::Delete)
                .also(Delete, Command::Delete);
        }
        keys.key(Char('i'), "import", Command::Import)
            .described("Import a TETR.IO file. Dropping one on the list does the same")
            .only_if(context.has_local_files)
            .key(Char('e'), "export", Command::Export)
            .only_if(context.has_local_files && chosen.is_some())
            .keys([(Left, Command::TurnMode(-1)), (Right, Command::TurnMode(1))], "mode")
            .unlisted(Tab, Command::TurnMode(1))
            .only_if(!context.listings.is_empty())
            .key(Char('s'), "sort", Command::Sort)
            .only_if(chosen.is_some())
            .key(Char('a'), "short games", Command::ToggleFalseStarts)
            .described("Show or hide the games abandoned within a few pieces")
            .in_help_only()
            .only_if(has_false_starts)
            .key(Char('p'), "prune", Command::Prune)
            .described("Delete those games")
            .in_help_only()
            .only_if(has_false_starts)
            .key(Esc, "back", Command::Back)
    }

    fn chosen<'a>(&self, context: &'a Context) -> Option<&'a Listing> {
        self.filter.shown(context).get(self.cursor.index).copied()
    }

    fn move_cursor(&mut self, step: Move, context: &Context) {
        let shown = self.filter.shown(context);
        self.cursor.apply(step, shown.len());
        self.followed = shown.get(self.cursor.index).map(|listing| listing.entry.replay.clone());
    }

    fn carry_out(&mut self, command: Command, context: &Context) -> Request {
        let chosen = self.chosen(context);
        let name = chosen.map(|listing| listing.entry.replay.clone());
        let open = |destination: fn(FileName) -> Destination| {
            name.clone().map(destination).map_or(Request::Nothing, Request::open)
        };
        match command {
            Command::Move(step) => self.move_cursor(step, context),
            Command::TurnMode(by) => {
                self.filter.turn_mode(by, context);
                self.move_cursor(Move::To(0), context);
            }
            Command::Sort => {
                self.filter.turn_order();
                self.move_cursor(Move::To(0), context);
            }
            Command::Watch => return open(Destination::SavedReplay),
            Command::Review => return open(Destination::SavedReview),
            Command::Resume => return open(Destination::Resume),
            Command::Delete => self.popup = chosen.map(|listing| ask_to_delete(listing, context)),
            Command::Export => self.popup = name.map(Popup::Export),
            Command::Import => self.popup = Some(Popup::import()),
            Command::ToggleFalseStarts => self.filter.shows_false_starts ^= true,
            Command::Prune => self.popup = Some(self.ask_to_prune(context)),
            Command::Back => return Request::back(),
        }
        Request::Nothing
    }

    fn ask_to_prune(&self, context: &Context) -> Popup {
        let replays: Vec<_> =
            self.filter.false_starts(context).map(|it| it.entry.replay.clone()).collect();
        let games = format::counted(replays.len() as u64, "short game");
        Popup::Delete {
            replays,
            question: format!("Delete {games}, abandoned within a few pieces?"),
        }
    }

    fn notes(&self, chosen: Option<&Listing>, width: u16, context: &Context) -> Prose<'static> {
        let look = &context.look;
        let mut lines = Vec::new();
        if let Some(Listing { entry, .. }) = chosen {
            lines.push(game_list::summary(entry, width, context));
            if context.has_local_files {
                let file = Store::replay_file(&entry.replay).display().to_string();
                lines.push(Line::styled(text::shortened(&file, width).into_owned(), look.faint));
            }
        }
        let false_starts = self.filter.false_starts(context).count() as u64;
        if false_starts > 0 {
            let verb = if self.filter.shows_false_starts { "hide" } else { "show" };
            let games = format::counted(false_starts, "short abandoned game");
            lines.push(Line::from(vec![
                Span::styled("a", look.strong),
                Span::styled(format!(" {verb} {games}  "), look.faint),
                Span::styled("p", look.strong),
                Span::styled(" prune", look.faint),
            ]));
        }
        Prose::new().lines(lines)
    }

    fn draw_list(&self, frame: &mut Frame, page: Page, context: &Context) {
        let shown = self.filter.shown(context);
        let chosen = shown.get(self.cursor.index).copied();
        let area = game_list::draw_page(frame, page, chosen.map(|it| &it.entry), context);
        let count = format::counted(shown.len() as u64, "game");
        let area =
            game_list::draw_switch(frame, area, &self.filter.title(context), &count, context);
        let area = game_list::draw_notes(frame, area, &self.notes(chosen, area.width, context));
        if shown.is_empty() {
            let advice = "Play a few pieces more, and the game is listed here.";
            return page::draw_message(frame, area, "Nothing to show", advice, &context.look);
        }
        let columns = columns(&shown, context);
        game_list::draw_table(frame, area, columns, &self.cursor, shown.len(), context);
    }
}

fn ask_to_delete(listing: &Listing, context: &Context) -> Popup {
    let question = match context.scores.place_of(&listing.entry.replay) {
        Some((table, rank)) => format!(
            "This replay holds a high score: rank {rank} in {}. Delete the replay and the score?",
            table.title
        ),
        None => format!("Delete this {} replay?", listing.title),
    };
    Popup::Delete { replays: vec![listing.entry.replay.clone()], question }
}

fn columns<'a>(shown: &'a [&'a Listing], context: &'a Context) -> Vec<Column<'a>> {
    let look = &context.look;
    let tables = context.scores.tables().iter();
    let bests: HashSet<_> = tables.filter_map(|it| Some(&it.personal_best()?.replay)).collect();
    let mode = Column::text("MODE", |row| Span::raw(&*shown[row].title));
    let system = Column::text("SYSTEM", |row| {
        let key = &shown[row].key;
        let is_pinned = key.rotation == key.mode;
        Span::styled(
            if is_pinned { String::new() } else { format::system(&key.rotation) },
            look.faint,
        )
    });
    let result = Column::figure("RESULT", |row| {
        Span::styled(format::result(shown[row].ranking, &shown[row].entry.result), look.strong)
    });
    let players = Column::text("PLAYED BY", |row| {
        let Listing { ranking, entry, .. } = shown[row];
        Span::raw(match ranking {
            Ranking::Wins => {
                format!("{} v {}", entry.details.name, format::player_name(&entry.details, 1))
            }
            _ => entry.details.name.to_string(),
        })
    });
    let time = Column::figure("LENGTH", |row| Span::raw(format::whole_seconds(shown[row].length)));
    let date = Column::text("DATE", |row| {
        Span::styled(format::day(shown[row].entry.details.date), look.faint)
    });
    let note = Column::text("NOTE", move |row| {
        let entry = &shown[row].entry;
        if bests.contains(&entry.replay) {
            Span::styled("★ best", look.accent)
        } else {
            Span::raw(format::mark(&entry.details, &entry.result))
        }
    });
    vec![
        mode,
        system.optional(5),
        result,
        players.optional(3),
        time.optional(4),
        date.optional(2),
        note.optional(1),
    ]
}

impl Screen for Replays {
    fn hints(&self, context: &Context) -> Vec<Hint> {
        self.popup.as_ref().map_or_else(|| self.keys(context).hints(), Popup::hints)
    }

    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        if let UserInput::Paste(paths) = input
            && context.has_local_files
            && matches!(self.popup, None | Some(Popup::Report(_) | Popup::Import(_)))
        {
            self.popup = None;
            return StoreRequest::Import(paths.clone()).into();
        }
        if let Some(popup) = &mut self.popup {
            let Some(request) = popup.handle(input) else { return Request::Nothing };
            self.popup = None;
            return request;
        }
        match self.keys(context).command(input) {
            Some(command) => self.carry_out(command, context),
            None => Request::Nothing,
        }
    }

    fn tick(&mut self, context: &Context) -> Request {
        let shown = self.filter.shown(context);
        let row = shown.iter().position(|it| Some(&it.entry.replay) == self.followed.as_ref());
        self.move_cursor(Move::To(row.unwrap_or(self.cursor.index)), context);
        game_list::fetch_board(shown.get(self.cursor.index).map(|it| &it.entry), context)
    }

    fn answer(&mut self, answer: Answer, _: &Context) -> Request {
        match answer {
            Answer::Message(text) => self.popup = Some(Popup::Report(text)),
            // An imported game keeps its own date, so it may be anywhere in the list.
            Answer::Saved(name) => {
                self.filter = Filter::default();
                self.followed = Some(name);
            }
            _ => {}
        }
        Request::Nothing
    }

    fn needs(&self, _: &Context) -> Needs {
        Needs { text: matches!(self.popup, Some(Popup::Import(_))), ..Needs::PAGE }
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let page = Page::new("Replays", self.keys(context).hints(), context);
        if context.listings.is_empty() {
            page.draw_message(frame, "No replays yet", "Every game that you play is listed here.");
        } else {
            self.draw_list(frame, page, context);
        }
        if let Some(popup) = &self.popup {
            popup.draw(frame, context);
        }
    }
}
