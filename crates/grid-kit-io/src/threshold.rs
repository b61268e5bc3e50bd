//! The mask of a grid of numbers that is already in memory.

use grid_kit::{BitGrid, Grid};

use crate::error::Result;
use crate::options::On;
use crate::reading::Reading;
use crate::write::Number;
use crate::{decode, raster};

/// The cells that are on, just as [`GridFile::mask`](crate::GridFile::mask) finds them in a file of these numbers.
///
/// ```
/// use grid_kit::Grid;
/// use grid_kit_io::{On, Side, threshold};
///
/// let chances = Grid::from([[0.1, 0.2, 0.1, 0.0], [0.3, 0.9, 0.8, 0.1], [0.0, 0.1, 0.2, 0.1]]);
/// assert_eq!(threshold(&chances, &On::Auto)?.cells.to_string(), "....\n.##.\n....");
/// assert_eq!(threshold(&chances, &On::Threshold(0.1, Side::Dark))?.cells.count_ones(), 2);
/// # Ok::<(), grid_kit_io::Error>(())
/// ```
///
/// # Errors
/// Under [`On::Auto`], if either side could be the objects. The kind is then
/// [`Ambiguous`](crate::ErrorKind::Ambiguous).
#[doc(alias = "otsu", alias = "binarize", alias = "threshold_otsu")]
pub fn threshold<T: Number>(grid: &Grid<T>, on: &On) -> Result<Reading<BitGrid>> {
    let (bytes, number) = (bytemuck::cast_slice(grid.as_slice()), (T::KIND as u8, size_of::<T>()));
    let raster = decode::numbers(grid.shape(), bytes, number, cfg!(target_endian = "big"))?;
    Ok(raster::choose(&raster, on, false)?.reading)
}
