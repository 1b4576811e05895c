//! Playing in a window, on a machine that may be too busy to keep time.
//!
//! The game pauses itself after a stall. The modes here have no gravity, so that the clock changes
//! nothing, and a test either resumes after such a pause or begins again.

use wallkick::{Game, Replay};

use crate::files::home::Home;
use crate::terminal::window::{CTRL_C, ENTER, Window};

/// Space going down and coming up, in the kitty protocol.
pub const HARD_DROP: &str = "\x1b[32u\x1b[32;1:3u";
pub const MENU: &str = "1 PLAY";
pub const PAUSED: &str = "PAUSED";
pub const SETTINGS: &str = "// Mine.\n(countdown: 15, effects: false)\n";

/// `still` goes on until it is topped out, and `brief` ends by itself. Both clocks show tenths.
pub fn home() -> Home {
    let mode = |frames| {
        let rules = format!("(gravity: RowsPerFrame(0), goal: Time({frames}))");
        format!("(based_on: \"marathon\", panel: [Time, Pieces], rules: {rules})")
    };
    let home = Home::new();
    home.write("settings.ron", SETTINGS)
        .write("modes/still.ron", mode(100_000))
        .write("modes/brief.ron", mode(12));
    home
}

impl Window {
    /// A game of `still` with a piece locked.
    pub fn in_mid_game(home: &Home) -> Self {
        let mut window = Self::open(home, &["play", "still"]);
        window.drop_a_piece();
        window
    }

    /// The word after a label of the side panel.
    pub fn figure(&self, label: &str) -> Option<String> {
        Some(self.text().split_once(label)?.1.split_whitespace().next()?.to_owned())
    }

    pub fn pieces(&self) -> u32 {
        self.figure("PIECES").and_then(|pieces| pieces.parse().ok()).unwrap_or(0)
    }

    /// Keeps the game going, and sends `keys` now and then.
    #[track_caller]
    pub fn play_until(&mut self, keys: &str, is_so: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let act =
            |window: &mut Self| _ = window.send(if window.shows(PAUSED) { ENTER } else { keys });
        self.expect_the_interface().try_until("the game to get there", act, is_so)
    }

    /// Keys that come before the interface are thrown away.
    #[track_caller]
    pub fn expect_the_interface(&mut self) -> &mut Self {
        self.wait("the interface", |window| !window.modes().flags[1].is_empty())
    }

    /// Waits for the clock to move. The keys whose effect was on the screen are then recorded.
    #[track_caller]
    pub fn tick(&mut self) -> &mut Self {
        let mut first = None;
        self.play_until("", |window| {
            window.figure("TIME").is_some_and(|time| *first.get_or_insert(time.clone()) != time)
        })
    }

    #[track_caller]
    pub fn drop_a_piece(&mut self) -> &mut Self {
        let before = self.tick().pieces();
        self.play_until(HARD_DROP, |window| window.pieces() > before).tick()
    }

    #[track_caller]
    pub fn top_out(&mut self) -> &mut Self {
        self.play_until(&HARD_DROP.repeat(20), |window| window.shows("Game over"))
    }

    /// From the game-over screen, which is deaf at first and may ask by itself. Leaves the field empty.
    #[track_caller]
    pub fn begin_name_entry(&mut self) -> &mut Self {
        let is_typing = |window: &mut Self| window.modes().flags[1] == [5] && window.shows("n_");
        self.try_until("name entry", |window| _ = window.send("n"), is_typing)
            .send(&"\x7f".repeat(16))
    }

    #[track_caller]
    pub fn quit(&mut self) {
        assert_eq!(self.send(CTRL_C).exit(), Some(0), "{}", self.text());
    }
}

/// Every replay, each of which must verify.
pub fn replays(home: &Home) -> Vec<Replay> {
    let names = home.names("replays").into_iter().filter(|name| name.ends_with(".ron"));
    names
        .map(|name| home.read(&format!("replays/{name}")).parse::<Replay>().unwrap())
        .inspect(|replay| replay.verify().unwrap())
        .collect()
}

#[track_caller]
pub fn only_replay(home: &Home) -> Replay {
    let mut replays = replays(home);
    assert_eq!(replays.len(), 1);
    replays.remove(0)
}

pub fn at_its_end(replay: &Replay) -> Game {
    let mut playback = replay.playback();
    while playback.step(|_| {}) {}
    playback.game().clone()
}

/// Seed 1 deals an S first, with its left end in column 3.
pub fn column(game: &Game) -> i8 {
    game.piece().unwrap().cells().iter().map(|cell| cell.x).min().unwrap()
}

/// Whether the menu of a new window offers to resume a game.
pub fn offers_resume(home: &Home) -> bool {
    let mut window = Window::open(home, &[]);
    window.expect(MENU).wait("a whole picture", |window| !window.modes().changed.contains(&2026));
    let is_offered = window.shows("Resume");
    window.quit();
    is_offered
}
