//! The screens that the menu leads to, besides the games.

use super::facts::{self, Facts};
use crate::engine::Mode;
use crate::ui::Whereabouts;
use crate::ui::connection::Entrance;
use crate::ui::context::Context;
use crate::ui::nav::destination::{Destination, HelpTopic};
use crate::ui::play::hints::game_keys;

/// The way to another screen.
#[derive(Debug)]
pub struct Entry {
    /// It opens the entry from any page.
    pub key: char,
    pub title: &'static str,
    pub about: &'static str,
    pub facts: fn(&Context) -> Facts,
    /// It is given the mode that the cursor was last on.
    pub destination: fn(Mode, &Context) -> Destination,
}

impl PartialEq for Entry {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

/// The front page's ways to play with others. Where there is only one, the menu opens on it.
pub fn online(context: &Context) -> &'static [Entry] {
    match context.whereabouts {
        Whereabouts::Offline => &[],
        Whereabouts::Local => JOIN_OR_HOST,
        Whereabouts::Visiting => ROOMS,
    }
}

/// The help for a game of `mode`.
pub fn help(mode: &Mode, context: &Context) -> HelpTopic {
    HelpTopic::of_game(&context.as_set(mode), game_keys(&context.settings.keys).hints())
}

const JOIN_OR_HOST: &[Entry] = &[
    Entry {
        key: 'n',
        title: "Join",
        about: "Play with people on a friend's server, with your own keys and look. All that you need is its address.",
        facts: facts::none,
        destination: |_, _| Destination::Join,
    },
    Entry {
        key: 'i',
        title: "Host",
        about: "Start a server on this machine, and invite friends. All that they need is ssh: you are shown the command to send them.",
        facts: facts::none,
        destination: |_, _| Destination::Host,
    },
];

const ROOMS: &[Entry] = &[Entry {
    key: 'n',
    title: "Rooms",
    about: "Play with whoever is on this server, or against a bot if nobody is.",
    facts: facts::none,
    destination: |_, _| Destination::Online(Entrance::default()),
}];

pub const CUSTOM_GAME: &[Entry] = &[Entry {
    key: 'c',
    title: "Custom game",
    about: "Change a mode's goal, well, speed and garbage, and keep it as your own, with its own score table.",
    facts: facts::none,
    destination: |mode, _| Destination::CustomGame(mode),
}];

pub const LEARNING: &[Entry] = &[
    Entry {
        key: 'e',
        title: "Lessons",
        about: "Learn by doing: first to move, turn and clear rows, and later the tucks, spins and kicks.",
        facts: facts::lessons,
        destination: |_, _| Destination::Lessons,
    },
    Entry {
        key: 'b',
        title: "Coach",
        about: "The bot looks over your latest games, played or imported, and names the three habits that cost you most.",
        facts: facts::none,
        destination: |_, _| Destination::Coach,
    },
    Entry {
        key: 'w',
        title: "Watch the bot",
        about: "See any mode played well, and take over when you like.",
        facts: facts::none,
        destination: |mode, _| Destination::ChooseWatch(mode),
    },
];

pub const PUZZLES: Entry = Entry {
    key: 'u',
    title: "Puzzles",
    about: "Your own mistakes, served again. Those that you miss return soon. A day's set takes five minutes.",
    facts: facts::puzzles,
    destination: |_, _| Destination::Puzzles(None),
};

pub const DRILLS: &[Entry] = &[
    PUZZLES,
    Entry {
        key: 'f',
        title: "Finesse drill",
        about: "Learn the fewest keys for every placement. The ones that you miss, here or in play, come back more often.",
        facts: facts::none,
        destination: |_, _| Destination::Drill,
    },
    Entry {
        key: 'o',
        title: "Openers",
        about: "Build the known starts until you need no help.",
        facts: facts::openers,
        destination: |_, _| Destination::Openers,
    },
    Entry {
        key: 'a',
        title: "Perfect clears",
        about: "Solve problems that empty the well, with a hint when you are stuck.",
        facts: facts::none,
        destination: |_, _| Destination::PerfectClears,
    },
];

pub const RECORDS: &[Entry] = &[
    Entry {
        key: 't',
        title: "High scores",
        about: "The best games of each mode and rotation system.",
        facts: facts::personal_bests,
        destination: |_, _| Destination::HighScores,
    },
    Entry {
        key: 'r',
        title: "Replays",
        about: "Watch any game again, have it reviewed, or take over and play on.",
        facts: facts::latest_games,
        destination: |_, _| Destination::Replays,
    },
    Entry {
        key: 'g',
        title: "Statistics",
        about: "Your totals, and a chart of your results over time for each mode.",
        facts: facts::none,
        destination: |mode, context| Destination::Statistics(context.as_set(&mode)),
    },
];

pub const OPTIONS: &[Entry] = &[
    Entry {
        key: 's',
        title: "Settings",
        about: "Rotation system, keys, handling, look and sound.",
        facts: facts::settings,
        destination: |_, _| Destination::Settings(None),
    },
    Entry {
        key: '?',
        title: "Help",
        about: "How to play, and the keys of a game.",
        facts: facts::none,
        destination: |_, context| Destination::Help(help(&context.catalog.modes()[0], context)),
    },
];
