//! Someone in front of the game, with a clock that moves only when told to.

use std::path::Path;
use std::time::{Duration, Instant};

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use tempfile::TempDir;
use wallkick::internal::store::{Key, Store};
use wallkick::internal::ui::{App, Capabilities, Depth, Destination, NewGame};
use wallkick::{Mode, Replay};

pub const TRUE_COLOUR: Capabilities = Capabilities { depth: Depth::True, has_unicode: true };
/// Slow enough that no key is taken for a repeat.
const KEY_PACE: u64 = 150;

pub struct Player {
    pub app: App,
    pub now: Instant,
    /// Whether file work takes no time on the test's clock.
    pub waits_for_files: bool,
    size: (u16, u16),
    home: TempDir,
}

pub fn fixture(mode: &str) -> Replay {
    std::fs::read_to_string(format!(
        "{}/tests/fixtures/v1/replays/{mode}.ron",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap()
    .parse()
    .unwrap()
}

pub fn seeded(mode: &str) -> Destination {
    Destination::Play(NewGame { seed: Some(1), ..NewGame::of(Mode::built_in(mode).unwrap()) })
}

/// What `app` draws in a window of this size.
pub fn picture_of(app: &App, (width, height): (u16, u16)) -> Buffer {
    let Ok(mut terminal) = Terminal::new(TestBackend::new(width, height));
    let Ok(frame) = terminal.draw(|frame| app.draw(frame));
    frame.buffer.clone()
}

pub fn home_with(files: &[(&str, &str)]) -> TempDir {
    let home = TempDir::new().unwrap();
    for (name, text) in files {
        let path = home.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    home
}

impl Player {
    pub fn in_home(home: TempDir, capabilities: Capabilities, first: Destination) -> Self {
        let now = Instant::now();
        let size = (80, 24);
        let mut app =
            App::new(Store::at(home.path()), capabilities, first, size.into(), now).unwrap();
        app.finish_file_work();
        Self { app, now, size, home, waits_for_files: true }
    }

    pub fn at(first: Destination) -> Self {
        Self::in_home(home_with(&[]), TRUE_COLOUR, first)
    }

    pub fn at_menu() -> Self {
        Self::at(Destination::Menu)
    }

    /// Just after the countdown of a game with seed 1.
    pub fn playing(mode: &str) -> Self {
        let mut player = Self::at(seeded(mode));
        player.wait(1550);
        player
    }

    /// At the start of a countdown, with these settings, in a terminal that reports releases.
    pub fn with_releases(settings: &str, first: Destination) -> Self {
        let mut player =
            Self::in_home(home_with(&[("settings.ron", settings)]), TRUE_COLOUR, first);
        player.key("Enter", KeyEventKind::Release);
        player
    }

    /// Ends the program as Ctrl+C does, and starts it again at the menu.
    pub fn restart(mut self) -> Self {
        self.app.shut_down();
        drop(self.app);
        Self::in_home(self.home, TRUE_COLOUR, Destination::Menu)
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// Wakes the app whenever it asks to be, as the event loop does.
    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        let end = self.now + Duration::from_millis(milliseconds);
        while self.now < end {
            self.now = self.app.wake_at().unwrap_or(end).clamp(
                self.now + Duration::from_micros(100),
                end.max(self.now + Duration::from_micros(100)),
            );
            self.app.wake(self.now);
            self.advance();
        }
        self
    }

    /// For what happens on another thread, in real time.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        let deadline = Instant::now() + Duration::from_secs(120);
        while !self.text().contains(text) {
            assert!(Instant::now() < deadline, "{text:?} never showed:\n{}", self.text());
            self.wait(20);
            std::thread::sleep(Duration::from_millis(1));
        }
        self
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        if let Event::Resize(width, height) = event {
            self.size = (width, height);
        }
        self.app.handle(event, self.now);
        self.advance();
        self
    }

    fn advance(&mut self) {
        self.app.advance(self.now);
        if self.waits_for_files {
            self.app.finish_file_work();
        }
    }

    pub fn key(&mut self, name: &str, kind: KeyEventKind) -> &mut Self {
        self.send(Event::Key(KeyEvent::new_with_kind(
            name.parse::<Key>().unwrap().code(),
            KeyModifiers::NONE,
            kind,
        )))
    }

    /// Taps keys, named as in the settings file, `gap` milliseconds apart.
    pub fn keys_at(&mut self, gap: u64, names: &str) -> &mut Self {
        for name in names.split_whitespace() {
            self.key(name, KeyEventKind::Press).wait(gap);
        }
        self
    }

    pub fn keys(&mut self, names: &str) -> &mut Self {
        self.keys_at(KEY_PACE, names)
    }

    /// Taps `names` again and again.
    #[track_caller]
    pub fn keys_until(&mut self, names: &str, text: &str) -> &mut Self {
        let has_shown = (0..1000).any(|_| self.keys(names).text().contains(text));
        assert!(has_shown, "{text:?} never showed:\n{}", self.text());
        self
    }

    /// Presses and releases each key.
    pub fn taps(&mut self, names: &str) -> &mut Self {
        for name in names.split_whitespace() {
            self.key(name, KeyEventKind::Press).wait(40).key(name, KeyEventKind::Release).wait(60);
        }
        self
    }

    pub fn types(&mut self, text: &str) -> &mut Self {
        for character in text.chars() {
            self.send(Event::Key(KeyCode::Char(character).into())).wait(KEY_PACE);
        }
        self
    }

    /// Uses the mouse on the first character of `text`, where that is first seen.
    #[track_caller]
    pub fn point(&mut self, kind: MouseEventKind, text: &str) -> &mut Self {
        let screen = self.sees(text).text();
        let place =
            |(line, row): (&str, u16)| Some((line[..line.find(text)?].chars().count(), row));
        let (column, row) = screen.lines().zip(0..).find_map(place).unwrap();
        let column = column as u16;
        let modifiers = KeyModifiers::NONE;
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers })).wait(KEY_PACE)
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        self.point(MouseEventKind::Down(MouseButton::Left), text)
    }

    /// Moves the menu's cursor to the mode with this title.
    #[track_caller]
    pub fn choose_mode(&mut self, title: &str) -> &mut Self {
        self.choose_row(title)
    }

    /// Moves the cursor of a list to the row with this title.
    #[track_caller]
    pub fn choose_row(&mut self, title: &str) -> &mut Self {
        let is_chosen = |player: &Self| {
            ['▸', '>'].iter().any(|mark| player.text().contains(&format!("{mark} {title}  ")))
        };
        self.keys("Home");
        assert!((0..60).any(|_| is_chosen(self) || is_chosen(self.keys("Down"))), "no {title}");
        self
    }

    /// As [`Player::lose`], and gives no name if one is asked for.
    pub fn top_out(&mut self) -> &mut Self {
        self.lose().skip_name()
    }

    pub fn skip_name(&mut self) -> &mut Self {
        if self.text().contains("keep this name") { self.keys("Esc") } else { self }
    }

    /// Drops pieces until the game is over, and lets the screen settle.
    pub fn lose(&mut self) -> &mut Self {
        for _ in 0..400 {
            if self.keys("Space v").text().contains("GAME OVER") {
                return self.wait(1000);
            }
        }
        panic!("the game goes on:\n{}", self.text());
    }

    pub fn picture(&self) -> Buffer {
        picture_of(&self.app, self.size)
    }

    pub fn text(&self) -> String {
        let picture = self.picture();
        let row = |y| {
            (0..self.size.0)
                .map(|x| picture[(x, y)].symbol())
                .collect::<String>()
                .trim_end()
                .to_owned()
                + "\n"
        };
        (0..self.size.1).map(row).collect()
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        assert!(self.text().contains(text), "{text:?} is not in:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn does_not_see(&mut self, text: &str) -> &mut Self {
        assert!(!self.text().contains(text), "{text:?} is in:\n{}", self.text());
        self
    }

    /// The value beside a label of the side panel.
    #[track_caller]
    pub fn figure(&self, label: &str) -> String {
        // Sparks fly over the panel's blank cells.
        let text = self.text().replace(|c| ('⠀'..='⣿').contains(&c), " ");
        let after =
            text.split_once(label).unwrap_or_else(|| panic!("{label:?} is not in:\n{text}")).1;
        after.split_whitespace().next().unwrap().trim_end_matches(['┃', '│']).to_owned()
    }

    /// The leftmost screen column of the piece in play, which is the only thing in lit blocks in the well.
    pub fn piece_column(&self) -> Option<usize> {
        self.text()
            .lines()
            .filter_map(|line| line.chars().take(51).skip(30).position(|c| c == '▗'))
            .min()
            .map(|column| column / 2)
    }

    /// The saved replays, oldest first. Each is verified.
    pub fn replays(&self) -> Vec<Replay> {
        let store = Store::at(self.home());
        let listings = store.list_replays(&mut Vec::new());
        let replays = listings
            .iter()
            .rev()
            .map(|listing| store.replay(&listing.entry.replay).unwrap().replay);
        replays.inspect(|replay| replay.verify().unwrap()).collect()
    }

    pub fn file(&self, name: &str) -> String {
        std::fs::read_to_string(self.home().join(name)).unwrap()
    }
}
