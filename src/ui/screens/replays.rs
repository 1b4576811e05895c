//! Every game played.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use crate::engine::Status;
use crate::replay::Origin;
use crate::store::{FileName, Listing, Store};
use crate::ui::context::Context;
use crate::ui::format;
use crate::ui::nav::destination::Destination;
use crate::ui::nav::request::{Answer, ExportFormat, Request, StoreRequest};
use crate::ui::old::canvas::{Area, Canvas, Gesture, wrap};
use crate::ui::old::keyboard::Nav;
use crate::ui::old::screen::{Needs, Screen, UserInput};
use crate::ui::old::{list, mouse, page, summary};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Order {
    #[default]
    Newest,
    Best,
    Longest,
    Oldest,
}

const ORDERS: [(Order, &str); 4] = [
    (Order::Newest, "newest"),
    (Order::Best, "best"),
    (Order::Longest, "longest"),
    (Order::Oldest, "oldest"),
];

#[derive(Default)]
pub struct Replays {
    /// The name of the only mode to show.
    mode: Option<String>,
    order: Order,
    shows_false_starts: bool,
    cursor: list::Cursor,
    /// What the player is being asked about deleting, and the warning that goes with it.
    to_delete: Option<(Vec<FileName>, String)>,
    /// The game for which the player is choosing a format.
    to_export: Option<FileName>,
    /// How the export went. It stays until the next key.
    message: Option<String>,
}

/// No filter, and then each mode that has been played.
fn filters(context: &Context) -> Vec<Option<String>> {
    let keys: BTreeSet<_> = context.listings.iter().map(|listing| &listing.key).collect();
    let named = |key| (context.place_in_menu(key), context.catalog.name_of_table(key));
    let modes: BTreeSet<_> = keys.into_iter().map(named).collect();
    [None].into_iter().chain(modes.into_iter().map(|(_, name)| Some(name))).collect()
}

fn can_resume(listing: &Listing) -> bool {
    let others = [Origin::Bot, Origin::Sim, Origin::Imported, Origin::Online];
    !others.contains(&listing.entry.details.origin) && listing.entry.result.status == Status::Quit
}

/// The game that the menu offers to resume has not been abandoned, however short it is.
fn is_false_start(listing: &Listing, context: &Context) -> bool {
    let offered = context.interrupted.as_ref().map(|game| &game.name);
    listing.is_false_start && offered != Some(&listing.entry.replay)
}

impl Replays {
    fn of_mode<'a>(&self, context: &'a Context) -> impl Iterator<Item = &'a Listing> {
        context.listings.iter().filter(|listing| {
            self.mode
                .as_ref()
                .is_none_or(|mode| *mode == context.catalog.name_of_table(&listing.key))
        })
    }

    fn shown<'a>(&self, context: &'a Context) -> Vec<&'a Listing> {
        let mut shown: Vec<_> = self
            .of_mode(context)
            .filter(|listing| self.shows_false_starts || !is_false_start(listing, context))
            .collect();
        match self.order {
            Order::Newest => {}
            Order::Oldest => shown.reverse(),
            Order::Longest => shown.sort_by_key(|listing| Reverse(listing.entry.result.frames)),
            Order::Best => shown.sort_by(|a, b| {
                let group = |listing: &'a Listing| {
                    (
                        &listing.key.mode,
                        listing.ranking as u8,
                        !listing.ranking.admits(&listing.entry.result),
                    )
                };
                group(a)
                    .cmp(&group(b))
                    .then_with(|| a.ranking.compare(&a.entry.result, &b.entry.result))
            }),
        }
        shown
    }

    fn ask_to_delete(&mut self, listing: &Listing, context: &Context) {
        let warning = match context.scores.place_of(&listing.entry.replay) {
            Some((table, rank)) => format!(
                "This replay holds a high score: rank {rank} in {}. Delete the replay and the score?",
                table.title
            ),
            None => format!("Delete this {} replay?", listing.title),
        };
        self.to_delete = Some((vec![listing.entry.replay.clone()], warning));
    }

    fn ask_to_prune(&mut self, context: &Context) {
        let names: Vec<_> = self
            .of_mode(context)
            .filter(|listing| is_false_start(listing, context))
            .map(|listing| listing.entry.replay.clone())
            .collect();
        let warning = format!(
            "Delete {}, abandoned within a few pieces?",
            format::counted(names.len() as u64, "short game")
        );
        self.to_delete = (!names.is_empty()).then_some((names, warning));
    }

    fn draw_dialog(&self, canvas: &mut Canvas) {
        if let Some((_, warning)) = &self.to_delete {
            page::ask_to_delete(canvas, warning);
        } else if self.to_export.is_some() {
            let formats = [
                ("c", "an asciinema recording"),
                ("f", "a fumen, a page for each piece"),
                ("esc", "cancel"),
            ];
            let mut inside = page::dialog(canvas, canvas.area(), "Export as", 35, 3);
            mouse::hint_column(canvas, &mut inside, &formats);
        } else if let Some(message) = &self.message {
            let width = (canvas.area().width - 6).min(70);
            let rows = wrap(message, width).len() as i32;
            let mut inside = page::dialog(canvas, canvas.area(), "Export", width, rows);
            canvas.paragraph(&mut inside, message, canvas.look.text);
        }
    }

    fn draw_list(&self, canvas: &mut Canvas, area: Area, shown: &[&Listing], context: &Context) {
        let look = canvas.look;
        let longest = shown.iter().map(|it| it.entry.result.frames.0).max().unwrap_or(0);
        let bests: HashSet<_> = context
            .scores
            .tables()
            .iter()
            .filter_map(|table| Some(&table.personal_best()?.replay))
            .collect();
        self.cursor.draw(canvas, area, shown.len(), |canvas, index, mut row, style| {
            let Listing { key, title, ranking, entry, .. } = shown[index];
            let share = f64::from(entry.result.frames.0) / f64::from(longest.max(1));
            summary::draw_row_bar(canvas, &mut row, share, look.frame);
            let is_wide = row.width >= 70;
            canvas.text(row.cut_left(11), title, style);
            let system = if key.rotation == key.mode {
                String::new()
            } else {
                format::system(&key.rotation)
            };
            canvas.text(row.cut_left(if is_wide { 6 } else { 0 }), &system, look.faint);
            canvas.right_aligned(
                row.cut_left(14),
                &format::result(*ranking, &entry.result),
                look.strong,
            );
            if is_wide {
                canvas.right_aligned(
                    row.cut_left(11),
                    &format::detail(*ranking, &entry.result, &entry.details),
                    look.faint,
                );
            }
            let mut mark = row.cut_right(if is_wide { 12 } else { 2 });
            mark.cut_left(if is_wide { 2 } else { 1 });
            match (bests.contains(&entry.replay), is_wide) {
                (true, _) => canvas.text(mark, if is_wide { "★ best" } else { "★" }, look.accent),
                (false, true) => {
                    canvas.text(mark, format::mark(&entry.details, &entry.result), look.text)
                }
                (false, false) => mark,
            };
            row.cut_left(2);
            canvas.right_aligned(row, &format::date(entry.details.date), look.faint);
        });
    }
}

impl Screen for Replays {
    fn handle(&mut self, input: &UserInput, context: &Context) -> Request {
        let gesture = mouse::read(input, self, context);
        if gesture == Gesture::Nothing {
            return Request::Nothing;
        }
        let nav = gesture.nav();
        if let Some((names, _)) = self.to_delete.take() {
            return if nav == Some(Nav::Letter('y')) {
                StoreRequest::DeleteReplays(names).into()
            } else {
                Request::Nothing
            };
        }
        if self.message.take().is_some() && nav == Some(Nav::Back) {
            return Request::Nothing;
        }
        if let Some(name) = self.to_export.take() {
            return match nav {
                Some(Nav::Letter('c')) => {
                    StoreRequest::ExportReplay(name, ExportFormat::Cast).into()
                }
                Some(Nav::Letter('f')) => {
                    StoreRequest::ExportReplay(name, ExportFormat::Fumen).into()
                }
                _ => Request::Nothing,
            };
        }
        let shown = self.shown(context);
        let Some(nav) = self.cursor.follow(gesture, shown.len()) else { return Request::Nothing };
        match (nav, shown.get(self.cursor.index)) {
            (Nav::Back, _) => return Request::back(),
            (Nav::Confirm, Some(listing)) => {
                return Request::open(Destination::SavedReplay(listing.entry.replay.clone()));
            }
            (Nav::Letter('b'), Some(listing)) => {
                return Request::open(Destination::SavedReview(listing.entry.replay.clone()));
            }
            (Nav::Letter('r'), Some(listing)) if can_resume(listing) => {
                return Request::open(Destination::Resume(listing.entry.replay.clone()));
            }
            (Nav::Delete | Nav::Letter('d'), Some(listing)) => self.ask_to_delete(listing, context),
            (Nav::Letter('e'), Some(listing)) if context.can_export => {
                self.to_export = Some(listing.entry.replay.clone())
            }
            (Nav::Letter('p'), _) => self.ask_to_prune(context),
            (Nav::Letter('a'), _) => self.shows_false_starts = !self.shows_false_starts,
            (Nav::Letter('s'), _) => {
                (self.order, self.cursor.index) =
                    (list::next_choice(&ORDERS.map(|order| order.0), &self.order, 1), 0)
            }
            (Nav::Left | Nav::Right | Nav::Next, _) => {
                self.mode = list::next_choice(&filters(context), &self.mode, list::step_of(nav));
                self.cursor.index = 0;
            }
            _ => {}
        }
        Request::Nothing
    }

    fn answer(&mut self, answer: Answer, _: &Context) -> Request {
        if let Answer::Message(message) = answer {
            self.message = Some(message);
        }
        Request::Nothing
    }

    fn needs(&self) -> Needs {
        mouse::needs(false)
    }

    fn draw(&self, canvas: &mut Canvas, context: &Context) {
        if context.listings.is_empty() {
            return page::empty(
                canvas,
                "Replays",
                "No replays yet",
                "Every game that you play is listed here.",
            );
        }
        let shown = self.shown(context);
        let selected = shown.get(self.cursor.index).or(shown.last());
        let mut keys = vec![
            ("enter", "watch"),
            ("b", "review"),
            ("←→", "mode"),
            ("s", "sort"),
            ("d", "delete"),
        ];
        keys.extend(context.can_export.then_some(("e", "export")));
        keys.push(("esc", "back"));
        let mut area = page::draw(canvas, "Replays", &keys);
        let title = |listing: &Listing| context.mode_title(&listing.key, &listing.title);
        let mode =
            self.mode.as_ref().map(|name| self.of_mode(context).next().map_or(name.clone(), title));
        let title = format!(
            "{}, {} first",
            mode.as_deref().unwrap_or("All modes"),
            ORDERS[self.order as usize].1
        );
        page::tabs(canvas, &mut area, &title, &format::counted(shown.len() as u64, "game"));

        let false_starts =
            self.of_mode(context).filter(|listing| is_false_start(listing, context)).count() as u64;
        if false_starts > 0 {
            let toggle = format!(
                "{} {}",
                if self.shows_false_starts { "hide" } else { "show" },
                format::counted(false_starts, "short abandoned game")
            );
            mouse::hint_row(canvas, area.cut_bottom(1), &[("a", toggle.as_str()), ("p", "prune")]);
        }
        if let Some(listing) = selected {
            summary::draw_game(canvas, &mut area, listing.ranking, &listing.entry);
            let mut row = area.cut_bottom(1).inset(2, 0);
            if can_resume(listing) {
                mouse::hint_row(canvas, row.cut_right(8), &[("r", "resume")]);
            }
            let file = Store::replay_file(&listing.entry.replay);
            if context.can_export {
                canvas.text(row, &file.display().to_string(), canvas.look.faint);
            }
        }
        if shown.is_empty() {
            page::message(
                canvas,
                area,
                "Nothing to show",
                "Play a few pieces more, and the game is listed here.",
            );
        } else {
            self.draw_list(canvas, area, &shown, context);
        }
        self.draw_dialog(canvas);
    }
}
