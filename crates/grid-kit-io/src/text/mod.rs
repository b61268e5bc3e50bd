//! Grids in text.
//!
//! ```text
//! remarks (by the model row) -> form -> sheet (map, literal, table, picture) -> survey -> rule
//! ```
//!
//! Each cell is a slice of the text, which is how an error finds its line.

pub(crate) mod cell;
mod document;
mod edit;
mod fields;
mod form;
mod lines;
mod literal;
mod map;
mod model;
mod numbering;
mod picture;
mod remarks;
mod rows;
mod rule;
mod sheet;
mod slips;
mod spelling;
mod survey;
mod table;
mod thousands;
mod to_raster;

pub(crate) use self::document::Text;
pub use self::document::grids;
pub(crate) use self::spelling::spellings;
