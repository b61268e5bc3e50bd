#![doc = include_str!("../README.md")]

mod cursor;
mod decode;
mod draw;
mod encoding;
mod error;
mod file;
mod format;
mod geo;
mod limits;
mod metadata;
mod options;
mod otsu;
mod raster;
mod reading;
mod scenario;
mod text;
mod threshold;
mod values;
mod volume;
mod wording;
mod write;

#[cfg(feature = "life")]
pub use draw::life;
pub use draw::{Glyph, Picture, is_overlay, write_outlines, write_overlay};
pub use error::{Error, ErrorKind, Place, Remedy};
pub use file::{GridFile, write_chars};
pub use grid_kit;
pub use limits::MAX_FILE_BYTES;
pub use metadata::Calibration;
pub use options::{Form, On, Options, Side};
pub use reading::{Note, Reading};
pub use scenario::{Scenario, read_scenarios};
pub use text::cell::Cell;
pub use threshold::threshold;
pub use volume::Volume;
pub use write::{Format, Number, write_labels, write_mask, write_numbers};

/// What the workspace's other readers share with this one. It is not part of the stable API.
#[doc(hidden)]
pub mod notation {
    pub use crate::cursor::{Cursor, QUOTES, strip_heading, unquoted};
    pub use crate::encoding::{decode, stream};
    pub use crate::text::grids;
    pub use crate::wording::{counted, error_at, excerpt, offset};
}
