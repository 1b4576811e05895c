//! The well: walls, stack, piece, ghost and the effects on them.
//!
//! A [`Well`] says what is to be seen, and the widgets of `view` draw it. They alone use `canvas`.

mod bursts;
mod canvas;
mod comet;
mod content;
mod lettering;
mod light;
mod particles;
mod plan;
mod preview;
mod tiler;
mod tiles;
mod view;
mod walls;

pub use self::comet::Comet;
pub use self::content::Well;
pub use self::lettering::rows_left;
pub use self::light::hue_of;
pub use self::plan::{Mark, numbered};
pub use self::preview::{PieceView, slot_height, upright};
pub use self::tiles::Scale;
pub use self::view::{Particles, WellPicture, WellView};
pub use self::walls::Meter;
