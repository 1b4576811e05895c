//! What stands on each page of the menu.

use super::choices::ModeRow;
use super::entries::{self, Entry};
use crate::engine::{Group, Hue, Mode};
use crate::ui::context::Context;

/// How many of the modern modes for one player are on the front page, in the catalog's order.
const SOLO_IN_FRONT: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Resume,
    /// By its place among the menu's rows of modes.
    Mode(usize),
    Entry(&'static Entry),
}

pub struct Page {
    pub title: &'static str,
    pub hue: Hue,
    /// Each with its heading. None is empty.
    pub sections: Vec<(&'static str, Vec<Item>)>,
}

impl Page {
    fn new<const N: usize>(
        title: &'static str,
        hue: Hue,
        sections: [(&'static str, Vec<Item>); N],
    ) -> Self {
        let sections = sections.into_iter().filter(|(_, items)| !items.is_empty()).collect();
        Self { title, hue, sections }
    }

    pub fn items(&self) -> impl Iterator<Item = Item> {
        self.sections.iter().flat_map(|(_, items)| items).copied()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Solo,
    Match,
    Sandbox,
    /// Any that is not modern.
    Of(Group),
}

fn kind_of(mode: &Mode) -> Kind {
    match mode.info().group {
        Group::Modern if mode.info().sandbox => Kind::Sandbox,
        Group::Modern if mode.rules().versus.is_some() => Kind::Match,
        Group::Modern => Kind::Solo,
        group => Kind::Of(group),
    }
}

pub fn pages(rows: &[ModeRow], context: &Context) -> [Page; 5] {
    let modes = |kind| -> Vec<_> {
        (0..rows.len()).filter(|&row| kind_of(rows[row].first()) == kind).map(Item::Mode).collect()
    };
    let listed = |entries: &'static [Entry]| entries.iter().map(Item::Entry).collect::<Vec<_>>();
    let mut solo = modes(Kind::Solo);
    let more_solo = solo.split_off(SOLO_IN_FRONT.min(solo.len()));
    let front = [
        ("", context.interrupted.iter().map(|_| Item::Resume).collect()),
        ("SOLO", solo),
        ("VERSUS", modes(Kind::Match)),
        ("ONLINE", listed(entries::online(context))),
    ];
    let more = [
        ("SOLO", more_solo),
        ("CLASSIC", modes(Kind::Of(Group::Classic))),
        ("YOUR OWN", [listed(entries::CUSTOM_GAME), modes(Kind::Of(Group::Own))].concat()),
    ];
    let training = [
        ("LEARN", listed(entries::LEARNING)),
        ("PRACTISE", [modes(Kind::Sandbox), listed(entries::DRILLS)].concat()),
    ];
    let own = [("RECORDS", listed(entries::RECORDS)), ("OPTIONS", listed(entries::OPTIONS))];
    [
        Page::new("PLAY", Hue::Cyan, front),
        Page::new("ARCADE", Hue::Red, [("GRAND MASTER", modes(Kind::Of(Group::Arcade)))]),
        Page::new("MORE", Hue::Purple, more),
        Page::new("TRAIN", Hue::Green, training),
        Page::new("YOU", Hue::Orange, own),
    ]
}
