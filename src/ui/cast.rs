//! A replay as an asciinema recording.

use std::io::{self, Write};
use std::ops::ControlFlow;

use serde_json::json;

use super::canvas::Canvas;
use super::widgets::layout::Extras;
use super::widgets::stage::Stage;
use super::{Capabilities, Depth, Look, Painter, Picture, ascii, seating};
use crate::engine::Frames;
use crate::live::{self, Bookmark, LiveGame};
use crate::parallel;
use crate::replay::Replay;
use crate::store::{OnProgress, Settings, Theme};

/// Thirty pictures a second.
const FRAMES_A_PICTURE: u32 = 2;
/// The last picture stays up this long.
const LAST_LOOK: Frames = Frames(120);
/// The play that one thread draws: a whole number of pictures.
const STRETCH: Frames = Frames(1500 * FRAMES_A_PICTURE);

pub struct CastRenderer {
    replay: Replay,
    settings: Settings,
    look: Look,
    size: (u16, u16),
}

impl CastRenderer {
    /// It is 80×24, unless the well needs more.
    pub fn new(replay: &Replay, settings: Settings, themes: &[Theme]) -> Self {
        let (usual, live) = ((80, 24), seating::replay(replay));
        let look =
            Look::new(&settings, themes, Capabilities { depth: Depth::True, has_unicode: true });
        let needed = Stage::new(&live, &settings).layout(usual.into(), &look, Extras::None).err();
        let size = needed.map_or(usual, |(width, height)| {
            (usual.0.max(width as u16), usual.1.max(height as u16))
        });
        Self { replay: replay.clone(), settings, look, size }
    }

    /// The first picture, unless the replay is empty.
    pub fn first_picture(&self) -> Option<Picture> {
        let (mut live, mut picture) = (seating::replay(&self.replay), Picture::new(self.size));
        play_to_next_picture(&mut live)?;
        self.draw(&live, &mut picture);
        Some(picture)
    }

    /// Writes the whole recording. `progress` counts seconds of play, and may cut it short.
    pub fn write(&self, out: &mut dyn Write, progress: OnProgress) -> io::Result<ControlFlow<()>> {
        let (replay, (width, height)) = (&self.replay, self.size);
        let details = replay.details();
        let title = format!("Wallkick: {} by {}", replay.setup().mode().info().title, details.name);
        let timestamp = details.date.as_second();
        let header = json!({"version": 2, "width": width, "height": height, "timestamp": timestamp, "title": title});
        writeln!(out, "{header}")?;
        out.write_all(&event(Frames::ZERO, "\x1b[?25l"))?;

        let seconds = |time: Frames| (time.0 / Frames::SECOND.0) as usize;
        let take = |(end, events): (Frames, Vec<u8>)| match out.write_all(&events) {
            Ok(()) => progress(seconds(end), seconds(replay.length())).map_break(Ok),
            Err(error) => ControlFlow::Break(Err(error)),
        };
        let flow = parallel::stream(self.stretches(), |start| self.events_from(start), take);
        if let ControlFlow::Break(result) = flow {
            return result.map(ControlFlow::Break);
        }
        out.write_all(&event(replay.length() + LAST_LOOK, &format!("\x1b[{height};1H\x1b[?25h")))?;
        out.flush().map(ControlFlow::Continue)
    }

    /// The start of each. To play a stretch takes little time beside drawing it.
    fn stretches(&self) -> impl Iterator<Item = Bookmark> {
        let mut live = seating::replay(&self.replay);
        std::iter::from_fn(move || {
            let start = live.bookmark();
            (0..STRETCH.0).take_while(|_| live.step()).last().and(start)
        })
    }

    /// The time at which a stretch ends, and its events.
    fn events_from(&self, start: Bookmark) -> (Frames, Vec<u8>) {
        let (mut live, mut picture) = (seating::replay(&self.replay), Picture::new(self.size));
        live.go_to(start);
        let (mut painter, end) = (Painter::default(), live.elapsed() + STRETCH);
        if live.elapsed() > Frames::ZERO {
            self.draw(&live, &mut picture);
            painter = Painter::over(picture.clone());
        }
        let (mut events, mut bytes) = (Vec::new(), Vec::new());
        while live.elapsed() < end && play_to_next_picture(&mut live).is_some() {
            self.draw(&live, &mut picture);
            painter.paint(&picture, &mut bytes);
            if !bytes.is_empty() {
                add_event(&mut events, live.elapsed(), &bytes);
                bytes.clear();
            }
        }
        painter.stop(&mut bytes);
        add_event(&mut events, live.elapsed(), &bytes);
        (live.elapsed(), events)
    }

    fn draw(&self, live: &LiveGame, picture: &mut Picture) {
        Stage::new(live, &self.settings).draw(&mut Canvas::new(picture, &self.look), Extras::None);
        if self.look.is_ascii {
            ascii::reduce(picture);
        }
    }
}

/// `None` at the end of the replay.
fn play_to_next_picture(live: &mut LiveGame) -> Option<()> {
    (0..FRAMES_A_PICTURE).filter(|_| live.step()).last().map(drop)
}

fn event(time: Frames, output: &str) -> Vec<u8> {
    let mut line = Vec::new();
    add_event(&mut line, time, output.as_bytes());
    line
}

fn add_event(events: &mut Vec<u8>, time: Frames, output: &[u8]) {
    let milliseconds = (live::duration(time).as_micros() + 500) / 1000;
    // Memory takes every write.
    let _ = write!(events, "[{}.{:03}, \"o\", ", milliseconds / 1000, milliseconds % 1000);
    let _ = serde_json::to_writer(&mut *events, &String::from_utf8_lossy(output));
    events.extend(b"]\n");
}
