//! An `App` on the line of a `World`, and the keys and eyes of its player.

use std::cell::Cell;

use crossterm::event::{Event, KeyCode};
use tempfile::TempDir;
use wallkick::internal::online::ToServer;
use wallkick::internal::store::Store;
use wallkick::internal::ui::{App, Capabilities, Depth, Destination, Entrance, Host, Network};

use crate::online::world::World;

pub struct Visitor {
    pub world: World,
    pub app: App,
    pub size: (u16, u16),
    pub home: TempDir,
}

pub const CAPABILITIES: Capabilities = Capabilities { depth: Depth::True, has_unicode: true };

impl Visitor {
    pub fn new(mut world: World, first: Option<ToServer>) -> Self {
        let link = Cell::new(Some(world.link("ann")));
        let home = TempDir::new().unwrap();
        let size = (80, 24);
        let host = Host {
            network: Some(Network::Inside(Box::new(move || link.take().unwrap()))),
            ..Host::default()
        };
        let first =
            Destination::Online(Entrance { first: Vec::from_iter(first), ..Entrance::default() });
        let app =
            App::hosted(host, Store::at(home.path()), CAPABILITIES, first, size.into(), world.now)
                .unwrap();
        let mut visitor = Self { world, app, size, home };
        visitor.pass(30);
        visitor
    }

    pub fn pass(&mut self, frames: u32) -> &mut Self {
        for _ in 0..frames {
            self.world.step();
            self.app.advance(self.world.now);
            self.app.finish_file_work();
        }
        self
    }

    pub fn press(&mut self, keys: &[KeyCode]) -> &mut Self {
        for &key in keys {
            self.app.handle(Event::Key(key.into()), self.world.now);
            self.pass(12);
        }
        self
    }

    pub fn types(&mut self, text: &str) -> &mut Self {
        self.press(&text.chars().map(KeyCode::Char).collect::<Vec<_>>())
    }

    #[track_caller]
    pub fn sees_no(&mut self, words: &str) -> &mut Self {
        assert!(!self.text().contains(words), "{words:?} in\n{}", self.text());
        self
    }

    pub fn text(&self) -> String {
        let buffer = crate::screens::player::picture_of(&self.app, self.size);
        let row = |cells: &[ratatui::buffer::Cell]| {
            cells.iter().map(|it| it.symbol()).collect::<String>().trim_end().to_owned()
        };
        buffer.content.chunks(self.size.0.into()).map(row).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Self {
        assert!(self.text().contains(words), "no {words:?} in\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn press_until(&mut self, key: KeyCode, words: &str) -> &mut Self {
        (0..2000).find(|_| self.press(&[key]).text().contains(words));
        self.sees(words)
    }
}
