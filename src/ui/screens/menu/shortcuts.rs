//! The screens that the menu leads to, besides the games.

use crate::engine::Mode;
use crate::ui::context::Context;
use crate::ui::nav::destination::{Activity, Destination};
use crate::ui::nav::request::Request;

/// The way to another screen.
pub struct Shortcut {
    pub key: char,
    pub title: &'static str,
    pub about: &'static str,
    /// It is given the mode that the cursor was last on.
    pub open: fn(Mode, &Context) -> Request,
}

const fn shortcut(
    key: char,
    title: &'static str,
    about: &'static str,
    open: fn(Mode, &Context) -> Request,
) -> Shortcut {
    Shortcut { key, title, about, open }
}

pub const SHORTCUTS: [Shortcut; 12] = [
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
    shortcut('c', "Custom game", "Change a mode's rules, and keep it as your own.", |mode, _| {
        Request::open(Destination::CustomGame(mode))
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
    shortcut('o', "Openers", "Build the known starts until you need no help.", |_, _| {
        Request::open(Destination::Openers)
    }),
    shortcut('a', "Perfect clears", "Solve problems that empty the well.", |_, _| {
        Request::open(Destination::PerfectClears)
    }),
    shortcut('w', "Watch the bot", "See any mode played well.", |mode, _| {
        Request::open(Destination::ChooseWatch(mode))
    }),
    shortcut('q', "Quit", "Back to the shell.", |_, _| Request::back()),
];
pub const SHORTCUT_ROWS: usize = SHORTCUTS.len() / 2;
