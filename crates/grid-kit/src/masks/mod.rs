//! Measuring and cleaning masks and label images. It uses `core` alone.

mod distance_transform;
mod holes;
mod morphology;
mod regions;

pub use self::distance_transform::{Metric, Parabolas};
pub use self::morphology::Element;
pub use self::regions::{Forest, Outline, Region, Regions};
