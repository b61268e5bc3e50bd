#![doc = include_str!("../README.md")]
#![expect(clippy::inline_always, reason = "`dispatch` speeds up only what is inlined into it")]

mod batches;
mod cells;
mod contacts;
mod error;
mod filling;
mod hull;
mod intensity;
mod label_rows;
mod labelling;
mod measuring;
mod moments;
mod object;
mod objects;
mod perimeter;
mod pieces;
#[cfg(feature = "io")]
mod pipeline;
mod prune;
#[cfg(feature = "io")]
mod reading;
mod segmentation;
mod spacing;
#[cfg(feature = "io")]
mod stack;
mod step;
mod table;
mod topology;
mod volume;
mod watershed;

pub use cells::{Cells, Grouped};
pub use error::Error;
pub use grid_kit;
pub use hull::Hull;
pub use intensity::{Pixels, Sampler};
pub use label_rows::LabelRows;
pub use labelling::Adjacency;
pub use moments::{Ellipse, Moments};
pub use object::{Intensity, Object, Planar};
pub use objects::Objects;
#[cfg(feature = "io")]
pub use pipeline::{Cleaned, Measured, Pipeline, Values};
pub use segmentation::Segmentation;
pub use spacing::{Spacing, distance_transform};
pub use step::{Footprint, Operation, Step};
pub use table::{Sample, Value, columns, csv_text, write_csv};
pub use volume::{BitVolume, Morphology};
