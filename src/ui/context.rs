use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::connection::Connection;
use super::format;
use super::host::Whereabouts;
use super::input::Hotspots;
use super::look::{Capabilities, Look};
use crate::engine::{Game, Mode};
use crate::live::LiveGame;
use crate::store::{
    Catalog, Entry, FileName, Listing, Progress, Puzzles, RotationSetting, SavedGame, Scores,
    Settings, TableKey, Theme,
};
use crate::text::Label;

const TOAST_TIME: Duration = Duration::from_millis(2500);

/// How a saved game ended.
pub struct FinalBoard {
    pub replay: FileName,
    /// `None` if the replay cannot be read.
    pub end: Option<(Mode, Game)>,
}

/// What every screen may read. Only the app changes it, but for the hotspots that drawing adds.
pub struct Context {
    pub now: Instant,
    pub screen: Rect,
    pub hotspots: Hotspots,
    /// A brief word for the player, and when it goes away.
    toast: Option<(String, Instant)>,
    pub capabilities: Capabilities,
    pub has_releases: bool,
    pub whereabouts: Whereabouts,
    /// While the online screen is open, on top or not.
    pub connection: Option<Connection>,
    pub has_local_files: bool,
    /// Whether the host can play sound.
    pub has_speaker: bool,
    pub settings: Settings,
    pub look: Look,
    pub themes: Vec<Theme>,
    pub catalog: Catalog,
    pub scores: Scores,
    pub progress: Progress,
    pub puzzles: Puzzles,
    /// Every replay, newest first. It is read when a screen that shows it is opened.
    pub listings: Vec<Listing>,
    /// Of the game that was chosen last in such a list.
    pub final_board: Option<FinalBoard>,
    /// The mode that the menu opens on.
    pub last_mode: Option<Mode>,
    /// The game that the menu offers to resume.
    pub interrupted: Option<SavedGame>,
    /// Games that are not on disk yet. One that could not be written is tried again with each save.
    pub unsaved: Vec<SavedGame>,
    /// Whether the files are still being worked on.
    pub is_saving: bool,
    /// Whether the latest try left a game unwritten.
    pub has_failed_to_save: bool,
}

impl Context {
    pub fn new(
        now: Instant,
        capabilities: Capabilities,
        settings: Settings,
        themes: Vec<Theme>,
        catalog: Catalog,
    ) -> Self {
        Self {
            now,
            screen: Rect::ZERO,
            hotspots: Hotspots::default(),
            toast: None,
            capabilities,
            has_releases: false,
            whereabouts: Whereabouts::Offline,
            connection: None,
            has_local_files: true,
            has_speaker: false,
            look: Look::new(&settings, &themes, capabilities),
            settings,
            themes,
            catalog,
            scores: Scores::default(),
            progress: Progress::default(),
            puzzles: Puzzles::default(),
            listings: Vec::new(),
            final_board: None,
            last_mode: None,
            interrupted: None,
            unsaved: Vec::new(),
            is_saving: false,
            has_failed_to_save: false,
        }
    }

    /// The word that stands in place of the keys just now.
    pub fn toast(&self) -> Option<&str> {
        self.toast.as_ref().filter(|(_, until)| self.now < *until).map(|(text, _)| text.as_str())
    }

    pub fn toast_ends(&self) -> Option<Instant> {
        self.toast.as_ref().map(|(_, until)| *until).filter(|&until| self.now < until)
    }

    /// An empty `text` takes the toast away.
    pub fn show_toast(&mut self, text: impl Into<String>) {
        self.show_toast_for(text.into(), TOAST_TIME);
    }

    pub fn show_toast_for(&mut self, text: String, time: Duration) {
        self.toast = (!text.is_empty()).then_some((text, self.now + time));
    }

    /// The online match that is being played, if one is.
    pub fn shared_game(&self) -> Option<&LiveGame> {
        self.connection.as_ref()?.live()
    }

    pub fn shared_game_mut(&mut self) -> Option<&mut LiveGame> {
        self.connection.as_mut()?.live_mut()
    }

    /// 0 if nothing can be heard, for whatever reason.
    pub fn volume(&self) -> u8 {
        if self.has_speaker { self.settings.audible_volume() } else { 0 }
    }

    /// A game counts at once, whether or not it can be written.
    pub fn add_game(&mut self, game: SavedGame) {
        self.final_board = None;
        self.scores.add(&game);
        list(&game, &mut self.listings);
        self.unsaved.retain(|unsaved| unsaved.name != game.name);
        self.unsaved.push(game);
    }

    /// Takes the tables as they are on disk.
    pub fn set_scores(&mut self, scores: Scores) {
        self.scores = scores;
        for game in &self.unsaved {
            self.scores.add(game);
        }
    }

    /// Takes the list of the replays on disk.
    pub fn set_listings(&mut self, listings: Vec<Listing>) {
        self.listings = listings;
        for game in &self.unsaved {
            list(game, &mut self.listings);
        }
    }

    /// `mode` with the rotation system that a game of it would now use.
    pub fn as_set(&self, mode: &Mode) -> Mode {
        self.own_rotation(mode).unwrap_or(self.settings.rotation).apply(mode)
    }

    /// The system that has been chosen for this mode alone, or for it and its other lengths.
    pub fn own_rotation(&self, mode: &Mode) -> Option<RotationSetting> {
        let names = [Label::lossy(&self.catalog.name_of(mode)), self.catalog.family_name(mode)];
        names.iter().find_map(|name| self.settings.mode_rotations.get(name)).copied()
    }

    /// For sorting. Modes that are gone come last.
    pub fn place_in_menu(&self, key: &TableKey) -> usize {
        let mode = self.catalog.find(&self.catalog.name_of_table(key)).ok();
        self.catalog.modes().iter().position(|known| Some(known) == mode).unwrap_or(usize::MAX)
    }

    /// `title`, with whose mode it is where a built-in one and one of the player's share a name.
    pub fn mode_title(&self, key: &TableKey, title: &str) -> String {
        self.catalog.owner(key).map_or(title.into(), |owner| format!("{title} ({owner})"))
    }

    /// Names a table, and says so if its mode has other rules by now.
    pub fn table_title(&self, key: &TableKey, title: &str) -> String {
        let remark = if self.catalog.has_changed(key) { " (earlier rules)" } else { "" };
        format!("{} · {}{remark}", self.mode_title(key, title), format::system(&key.rotation))
    }

    pub fn personal_best(&self, mode: &Mode) -> Option<&Entry> {
        self.scores.table(&TableKey::of(mode))?.personal_best()
    }
}

fn list(game: &SavedGame, listings: &mut Vec<Listing>) {
    listings.retain(|listing| listing.entry.replay != game.name);
    listings.insert(0, Listing::of(game));
}
