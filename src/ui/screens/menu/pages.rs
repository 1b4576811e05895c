//! What stands on each page of the menu.

use super::choices::ModeRow;
use super::entries::{self, Entry};
use crate::engine::{Group, Mode};
use crate::ui::context::Context;

/// How many of the modern modes for one player are on the front page, in the catalog's order.
const SOLO_IN_FRONT: usize = 5;

/// A row of the list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Resume,
    /// By its place among the menu's rows of modes.
    Mode(usize),
    Entry(&'static Entry),
}

/// The list under one tab.
pub struct Page {
    pub title: &'static str,
    pub items: Vec<Item>,
    /// Each with the index of the item that it stands above.
    pub headings: Vec<(usize, &'static str)>,
}

impl Page {
    fn new(title: &'static str) -> Self {
        Self { title, items: Vec::new(), headings: Vec::new() }
    }

    /// A section without items is left out.
    fn section(mut self, heading: &'static str, items: Vec<Item>) -> Self {
        if !items.is_empty() {
            self.headings.push((self.items.len(), heading));
        }
        self.items.extend(items);
        self
    }
}

/// Where an item is listed.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub page: usize,
    pub row: usize,
}

/// All that the menu lists just now.
pub struct Pages([Page; Pages::COUNT]);

impl Pages {
    pub const COUNT: usize = 5;

    pub fn new(rows: &[ModeRow], context: &Context) -> Self {
        let modes = |kind| -> Vec<_> {
            let of_kind = (0..rows.len()).filter(|&row| Kind::of(rows[row].first()) == kind);
            of_kind.map(Item::Mode).collect()
        };
        let listed =
            |entries: &'static [Entry]| entries.iter().map(Item::Entry).collect::<Vec<_>>();
        let mut solo = modes(Kind::Solo);
        let more_solo = solo.split_off(SOLO_IN_FRONT.min(solo.len()));
        let own = [listed(entries::CUSTOM_GAME), modes(Kind::Other(Group::Own))].concat();
        Self([
            Page::new("PLAY")
                .section("CUT SHORT", context.interrupted.iter().map(|_| Item::Resume).collect())
                .section("SOLO", solo)
                .section("VERSUS", modes(Kind::Match))
                .section("ONLINE", listed(entries::online(context))),
            Page::new("ARCADE").section("GRAND MASTER", modes(Kind::Other(Group::Arcade))),
            Page::new("MORE")
                .section("SOLO", more_solo)
                .section("CLASSIC", modes(Kind::Other(Group::Classic)))
                .section("YOUR OWN", own),
            Page::new("TRAIN")
                .section("LEARN", listed(entries::LEARNING))
                .section("PRACTISE", [modes(Kind::Sandbox), listed(entries::DRILLS)].concat()),
            Page::new("YOU")
                .section("RECORDS", listed(entries::RECORDS))
                .section("OPTIONS", listed(entries::OPTIONS)),
        ])
    }

    pub fn page(&self, index: usize) -> &Page {
        &self.0[index]
    }

    pub fn titles(&self) -> [&'static str; Self::COUNT] {
        self.0.each_ref().map(|page| page.title)
    }

    /// Those of every page, in order.
    pub fn items(&self) -> impl Iterator<Item = Item> {
        self.0.iter().flat_map(|page| &page.items).copied()
    }

    pub fn find(&self, item: Item) -> Option<Place> {
        (0..Self::COUNT).find_map(|page| {
            let row = self.0[page].items.iter().position(|&listed| listed == item)?;
            Some(Place { page, row })
        })
    }
}

/// The section that a mode belongs in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Solo,
    Match,
    Sandbox,
    /// Any that is not modern.
    Other(Group),
}

impl Kind {
    fn of(mode: &Mode) -> Self {
        match mode.info().group {
            Group::Modern if mode.info().sandbox => Self::Sandbox,
            Group::Modern if mode.rules().versus.is_some() => Self::Match,
            Group::Modern => Self::Solo,
            group => Self::Other(group),
        }
    }
}
