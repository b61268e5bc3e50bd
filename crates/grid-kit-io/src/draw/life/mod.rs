//! A Life pattern of any size as a picture or a film of bounded size.

mod camera;
mod film;

pub use self::camera::{Area, write_png};
pub use self::film::{Film, write_gif};
