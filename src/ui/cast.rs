//! A replay as an asciinema recording.

use std::io::{self, Write};
use std::ops::{ControlFlow, Range};

use ratatui::backend::Backend;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use serde_json::json;

use super::look::{Capabilities, Depth, Look};
use super::painter::Painter;
use super::widgets::stage::Stage;
use super::{ascii, seating};
use crate::engine::Frames;
use crate::live::{self, Bookmark, LiveGame};
use crate::parallel;
use crate::replay::Replay;
use crate::store::{EffectsLevel, OnProgress, Settings, Theme};

/// Thirty pictures a second.
const FRAMES_A_PICTURE: u32 = 2;
/// The last picture stays up this long.
const LAST_LOOK: Frames = Frames(120);
/// The play that one thread draws: a whole number of pictures.
const STRETCH: Frames = Frames(1500 * FRAMES_A_PICTURE);

/// A longer recording has calm effects, since flying debris would be two thirds of its bytes.
const LONGEST_WITH_FULL_EFFECTS: Frames = Frames(10 * 60 * 60);

const USUAL_SIZE: Size = Size::new(80, 24);

/// Draws a replay picture by picture, and writes the bytes between them as a recording.
pub struct CastRenderer {
    replay: Replay,
    settings: Settings,
    look: Look,
    size: Size,
    span: Range<Frames>,
}

impl CastRenderer {
    /// The pictures are 80×24, unless the well needs more.
    pub fn new(replay: &Replay, settings: Settings, themes: &[Theme]) -> Self {
        let live = seating::replay(replay);
        let look =
            Look::new(&settings, themes, Capabilities { depth: Depth::True, has_unicode: true });
        let needed =
            Stage::new(&live, &settings, &look).layout(USUAL_SIZE.into()).err().unwrap_or_default();
        let size =
            Size::new(USUAL_SIZE.width.max(needed.width), USUAL_SIZE.height.max(needed.height));
        Self { replay: replay.clone(), settings, look, size, span: Frames::ZERO..replay.length() }
    }

    /// For only a part of the replay.
    pub fn within(self, span: Range<Frames>) -> Self {
        Self { span, ..self }
    }

    /// The first picture, unless the replay is empty.
    pub fn first_picture(&self) -> Option<Buffer> {
        let mut live = seating::replay(&self.replay);
        let mut picture = Buffer::empty(self.size.into());
        if !play_to_next_picture(&mut live) {
            return None;
        }
        self.draw(&live, &mut picture);
        Some(picture)
    }

    /// Writes the whole recording. `progress` counts seconds of play, and may cut it short.
    pub fn write(
        mut self,
        out: &mut dyn Write,
        progress: OnProgress,
    ) -> io::Result<ControlFlow<()>> {
        if self.span.end - self.span.start > LONGEST_WITH_FULL_EFFECTS {
            self.look.effects = self.look.effects.min(EffectsLevel::Calm);
        }
        let replay = &self.replay;
        let Size { width, height } = self.size;
        let details = replay.details();
        let title = format!("Wallkick: {} by {}", replay.setup().mode().info().title, details.name);
        let timestamp = details.date.as_second();
        let header = json!({"version": 2, "width": width, "height": height, "timestamp": timestamp, "title": title});
        writeln!(out, "{header}")?;
        out.write_all(&event(Frames::ZERO, "\x1b[?25l"))?;

        let seconds = |time: Frames| (time.0 / Frames::SECOND.0) as usize;
        let take = |(end, events): (Frames, Vec<u8>)| match out.write_all(&events) {
            Ok(()) => progress(seconds(end), seconds(self.span.end)).map_break(Ok),
            Err(error) => ControlFlow::Break(Err(error)),
        };
        let flow = parallel::stream(self.stretches(), |start| self.events_from(start), take);
        if let ControlFlow::Break(result) = flow {
            return result.map(ControlFlow::Break);
        }
        out.write_all(&event(
            self.span.end - self.span.start + LAST_LOOK,
            &format!("\x1b[{height};1H\x1b[?25h"),
        ))?;
        out.flush().map(ControlFlow::Continue)
    }

    /// Where each stretch starts. Playing through to find that is much quicker than drawing.
    fn stretches(&self) -> impl Iterator<Item = Bookmark> {
        let mut live = seating::replay(&self.replay);
        play(&mut live, self.span.start.0);
        std::iter::from_fn(move || {
            let start = live.bookmark().filter(|_| live.elapsed() < self.span.end);
            if start.is_some() && play(&mut live, STRETCH.0) { start } else { None }
        })
    }

    /// The time at which a stretch ends, and its events.
    fn events_from(&self, start: Bookmark) -> (Frames, Vec<u8>) {
        let mut live = seating::replay(&self.replay);
        live.go_to(start);
        let end = self.span.end.min(live.elapsed() + STRETCH);
        let mut painter = Painter::new(self.size);
        let mut shown = Buffer::empty(self.size.into());
        let mut next = shown.clone();
        if live.elapsed() > self.span.start {
            // The stretch before has left this picture on the screen.
            self.draw(&live, &mut shown);
        } else {
            painter.clear_screen();
        }
        let mut events = Vec::new();
        while live.elapsed() < end && play_to_next_picture(&mut live) {
            self.draw(&live, &mut next);
            let Ok(()) = painter.draw(shown.diff_iter(&next));
            std::mem::swap(&mut shown, &mut next);
            let output = painter.take_output();
            if !output.is_empty() {
                events.extend(event(live.elapsed() - self.span.start, &output));
            }
        }
        painter.reset_pen();
        events.extend(event(live.elapsed() - self.span.start, &painter.take_output()));
        (live.elapsed(), events)
    }

    fn draw(&self, live: &LiveGame, picture: &mut Buffer) {
        let screen = Rect::from(self.size);
        picture.reset();
        picture.set_style(screen, self.look.text);
        let stage = Stage::new(live, &self.settings, &self.look);
        if let Ok(layout) = stage.layout(screen) {
            stage.render(&layout, picture);
        }
        if self.look.is_ascii {
            ascii::reduce(picture);
        }
    }
}

/// Returns false at the end of the replay.
fn play_to_next_picture(live: &mut LiveGame) -> bool {
    play(live, FRAMES_A_PICTURE)
}

/// Plays up to `frames` frames. Returns false if there was not even one.
fn play(live: &mut LiveGame, frames: u32) -> bool {
    let mut played = 0;
    while played < frames && live.step() {
        played += 1;
    }
    played > 0
}

/// One line of a recording.
fn event(time: Frames, output: &str) -> Vec<u8> {
    let milliseconds = (live::duration(time).as_micros() + 500) / 1000;
    format!("[{}.{:03}, \"o\", {}]\n", milliseconds / 1000, milliseconds % 1000, json!(output))
        .into_bytes()
}
