//! `grid_kit._native`: arrays in, a call to a library with the GIL released, and arrays out.
//!
//! The functions in `python/grid_kit` are what users call. They check the arguments, and name them in errors.
#![cfg(feature = "python")]

mod array;
mod axes;
mod labels;
mod maps;
mod mask;
mod ndimage;
mod regions;
mod values;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::labels::{find_objects, label_values, split};
    #[pymodule_export]
    use crate::maps::{Pathfinder, cost_field, cut_cells, field_of_view, thin};
    #[pymodule_export]
    use crate::mask::is_plain;
    #[pymodule_export]
    use crate::ndimage::{distances, fill, label, morph, nearest};
    #[pymodule_export]
    use crate::regions::Regions;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
