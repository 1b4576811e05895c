//! Some seconds of a replay as an animated GIF. `scene` draws each picture on a `bitmap`.

mod bitmap;
mod scene;

use std::io::Write;
use std::ops::{ControlFlow, Range};

use gif::{Encoder, EncodingError, Repeat};

use self::bitmap::Bitmap;
use self::scene::Scene;
use super::look::{Capabilities, Depth, Look};
use super::seating;
use crate::engine::Frames;
use crate::replay::Replay;
use crate::store::{ColourDepth, OnProgress, Settings, Theme};

pub const USUAL_LENGTH: Frames = Frames(10 * 60);
pub const MAX_LENGTH: Frames = Frames(10 * 60 * 60);
/// Thirty pictures a second. Browsers slow down a GIF that has more than fifty.
const FRAMES_A_PICTURE: u32 = 2;
/// The last picture stays up this long before the clip starts again.
const LAST_LOOK: Frames = Frames(60);

/// Writes the play within `span`. `progress` counts frames, and may cut it short.
pub fn write(
    replay: &Replay,
    span: Range<Frames>,
    (settings, themes): (&Settings, &[Theme]),
    out: impl Write,
    progress: OnProgress,
) -> Result<ControlFlow<()>, EncodingError> {
    let in_colour = Settings { colours: ColourDepth::True, ..settings.clone() };
    let look =
        Look::new(&in_colour, themes, Capabilities { depth: Depth::True, has_unicode: true });
    let mut live = seating::replay(replay);
    while live.elapsed() < span.start.max(Frames::ONE) && live.step() {}
    let scene = Scene::new(&live, settings, &look);
    let size = scene.size();
    let mut encoder = Encoder::new(out, size.width, size.height, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;

    let mut shown = None;
    let mut pending = scene.draw(&live);
    let mut pending_since = live.elapsed();
    let mut put = |picture: &Bitmap, shown: Option<&Bitmap>, span: Range<Frames>| {
        // A GIF counts in hundredths. To round the two ends, and not the length, keeps it in time.
        let hundredths = |time: Frames| u64::from(time.0) * 100 / u64::from(Frames::SECOND.0);
        let delay = (hundredths(span.end) - hundredths(span.start)).clamp(2, u16::MAX.into());
        encoder.write_frame(&gif::Frame { delay: delay as u16, ..picture.changes_since(shown) })
    };
    while live.elapsed() < span.end && live.step() {
        let is_last = live.elapsed() == span.end.min(replay.length());
        if !is_last && !(live.elapsed() - span.start).0.is_multiple_of(FRAMES_A_PICTURE) {
            continue;
        }
        let picture = scene.draw(&live);
        if picture != pending {
            put(&pending, shown.as_ref(), pending_since..live.elapsed())?;
            shown = Some(std::mem::replace(&mut pending, picture));
            pending_since = live.elapsed();
        }
        let [done, total] = [live.elapsed(), span.end].map(|time| (time - span.start).0 as usize);
        if progress(done, total).is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    put(&pending, shown.as_ref(), pending_since..live.elapsed() + LAST_LOOK)?;
    encoder.into_inner()?.flush()?;
    Ok(ControlFlow::Continue(()))
}
