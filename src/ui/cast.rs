//! A replay as an asciinema recording.

use std::io::{self, Write};
use std::ops::ControlFlow;

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use serde_json::json;

use super::canvas::Canvas;
use super::widgets::layout::Extras;
use super::widgets::stage::Stage;
use super::{Capabilities, Depth, Look, Painter, ascii, seating};
use crate::engine::Frames;
use crate::live::LiveGame;
use crate::replay::Replay;
use crate::store::{OnProgress, Settings, Theme};

/// Thirty pictures a second.
const FRAMES_A_PICTURE: u32 = 2;
/// The last picture stays up this long.
const LAST_LOOK: Frames = Frames(120);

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
        let look =
            Look::new(&settings, themes, Capabilities { depth: Depth::True, has_unicode: true });
        let needed = Stage::new(&live, &settings).layout(usual.into(), &look, Extras::None).err();
        let size = needed.map_or(usual, |(width, height)| {
            usual.union(Rect::new(0, 0, width as u16, height as u16))
        });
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

    /// Writes the whole recording. `progress` counts seconds of play, and may cut it short.
    pub fn write(
        mut self,
        out: &mut dyn Write,
        progress: OnProgress,
    ) -> io::Result<ControlFlow<()>> {
        let (size, replay) = (self.size(), self.live.replay());
        let details = replay.details();
        let title = format!("Wallkick: {} by {}", replay.setup().mode().info().title, details.name);
        let timestamp = details.date.as_second();
        let header = json!({"version": 2, "width": size.width, "height": size.height, "timestamp": timestamp, "title": title});
        writeln!(out, "{header}")?;
        let mut event = |time: Frames, text: &str| {
            let seconds = f64::from(time.0) / f64::from(Frames::SECOND.0);
            writeln!(out, "[{seconds:.3}, \"o\", {}]", json!(text))
        };
        let seconds = |time: Frames| (time.0 / Frames::SECOND.0) as usize;

        event(Frames::ZERO, "\x1b[?25l")?;
        let (mut painter, mut bytes) = (Painter::default(), Vec::new());
        while let Some((time, picture)) = self.next_picture() {
            painter.paint(picture, &mut bytes)?;
            if !bytes.is_empty() {
                event(time, &String::from_utf8_lossy(&bytes))?;
                bytes.clear();
            }
            if progress(seconds(time), seconds(replay.length())).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        event(replay.length() + LAST_LOOK, &format!("\x1b[0m\x1b[{};1H\x1b[?25h", size.height))?;
        out.flush().map(ControlFlow::Continue)
    }
}
