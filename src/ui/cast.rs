//! A replay as a run of pictures, for export.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::canvas::Canvas;
use super::widgets::layout::Extras;
use super::widgets::stage::Stage;
use super::{Capabilities, Depth, Look, ascii, seating};
use crate::engine::Frames;
use crate::live::LiveGame;
use crate::replay::Replay;
use crate::store::{Settings, Theme};

/// Thirty pictures a second.
const FRAMES_A_PICTURE: u32 = 2;

pub struct CastRenderer {
    live: LiveGame,
    settings: Settings,
    look: Look,
    picture: Buffer,
}

impl CastRenderer {
    /// It is 80×24, unless the well needs more.
    pub fn new(replay: &Replay, settings: Settings, themes: &[Theme]) -> Self {
        let usual = Rect::new(0, 0, 80, 24);
        let live = seating::replay(replay);
        let needed = Stage::new(&live, &settings).layout(usual.into(), Extras::None).err();
        let size = needed.map_or(usual, |(width, height)| {
            usual.union(Rect::new(0, 0, width as u16, height as u16))
        });
        let look =
            Look::new(&settings, themes, Capabilities { depth: Depth::True, has_unicode: true });
        Self { live, settings, look, picture: Buffer::empty(size) }
    }

    pub fn size(&self) -> Rect {
        self.picture.area
    }

    /// The next picture and its time, until the replay ends.
    pub fn next_picture(&mut self) -> Option<(Frames, &Buffer)> {
        (0..FRAMES_A_PICTURE).filter(|_| self.live.step()).last()?;
        let stage = Stage::new(&self.live, &self.settings);
        stage.draw(&mut Canvas::new(&mut self.picture, &self.look), Extras::None);
        if self.look.is_ascii {
            ascii::reduce(&mut self.picture);
        }
        Some((self.live.elapsed(), &self.picture))
    }
}
