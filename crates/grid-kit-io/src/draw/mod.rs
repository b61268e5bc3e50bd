//! Pictures of results, for people to look at.

mod ink;
#[cfg(feature = "life")]
pub mod life;
mod overlay;
mod paint;
mod picture;
mod scene;
mod svg;

pub use self::overlay::{is_overlay, write_overlay};
pub use self::picture::{Glyph, Picture};
pub use self::svg::write_outlines;
