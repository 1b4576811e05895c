//! Which replays are listed, and in what order.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::store::Listing;
use crate::ui::context::Context;
use crate::ui::widgets::next_choice;

/// What comes first in the list.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Order {
    #[default]
    Newest,
    Best,
    Longest,
    Oldest,
}

/// The player's choice of what the list shows.
#[derive(Default)]
pub struct Filter {
    /// The name of the only mode to show.
    mode: Option<String>,
    order: Order,
    pub shows_false_starts: bool,
}

/// The game that the menu offers to resume has not been abandoned, however short it is.
fn is_false_start(listing: &Listing, context: &Context) -> bool {
    let offered = context.interrupted.as_ref().map(|game| &game.name);
    listing.is_false_start && offered != Some(&listing.entry.replay)
}

impl Filter {
    /// Goes round all the modes together, and then each that has been played.
    pub fn turn_mode(&mut self, by: i32, context: &Context) {
        let keys: BTreeSet<_> = context.listings.iter().map(|listing| &listing.key).collect();
        let named = |key| (context.place_in_menu(key), context.catalog.name_of_table(key));
        let modes: BTreeSet<_> = keys.into_iter().map(named).collect();
        let mut choices = vec![None];
        choices.extend(modes.into_iter().map(|(_, name)| Some(name)));
        self.mode = next_choice(&choices, &self.mode, by);
    }

    pub fn turn_order(&mut self) {
        use Order::{Best, Longest, Newest, Oldest};
        self.order = next_choice(&[Newest, Best, Longest, Oldest], &self.order, 1);
    }

    pub fn title(&self, context: &Context) -> String {
        let mode = match (&self.mode, self.of_mode(context).next()) {
            (None, _) => "All modes".into(),
            (Some(_), Some(listing)) => context.mode_title(&listing.key, &listing.title),
            (Some(name), None) => name.clone(),
        };
        let order = match self.order {
            Order::Newest => "newest",
            Order::Best => "best",
            Order::Longest => "longest",
            Order::Oldest => "oldest",
        };
        format!("{mode}, {order} first")
    }

    pub fn shown<'a>(&self, context: &'a Context) -> Vec<&'a Listing> {
        let mut shown: Vec<_> = self.of_mode(context).collect();
        shown.retain(|listing| self.shows_false_starts || !is_false_start(listing, context));
        match self.order {
            Order::Newest => {}
            Order::Oldest => shown.reverse(),
            Order::Longest => shown.sort_by_key(|listing| Reverse(listing.entry.result.frames)),
            Order::Best => {
                let group = |Listing { key, ranking, entry, .. }: &'a Listing| {
                    (&key.mode, *ranking as u8, !ranking.admits(&entry.result))
                };
                shown.sort_by(|a, b| {
                    let by_result = || a.ranking.compare(&a.entry.result, &b.entry.result);
                    group(a).cmp(&group(b)).then_with(by_result)
                });
            }
        }
        shown
    }

    /// The games of this mode that were abandoned within a few pieces.
    pub fn false_starts<'a>(&self, context: &'a Context) -> impl Iterator<Item = &'a Listing> {
        self.of_mode(context).filter(|listing| is_false_start(listing, context))
    }

    fn of_mode<'a>(&self, context: &'a Context) -> impl Iterator<Item = &'a Listing> {
        context.listings.iter().filter(|listing| {
            let mode = self.mode.as_ref();
            mode.is_none_or(|mode| *mode == context.catalog.name_of_table(&listing.key))
        })
    }
}
