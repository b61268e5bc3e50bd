//! Binary morphology, as shifts and ORs of whole words.
//!
//! A dilation is the union of the mask shifted by each offset of the element. Dilating by one element
//! and then by another dilates by the sums of their offsets, so large elements are built from few steps:
//!
//! - A rectangle is a column, then a row. A line of n cells, joined with its own copy n cells along, is a line
//!   of 2n (`lines`).
//! - A diamond grows likewise, by its four copies up, down, left and right.
//! - Any other element is the union of its runs, each of which is a shifted line.
//!
//! An erosion is a dilation of the background. A large mask goes through all of this in `bands`.

mod bands;
mod dilation;
mod element;
mod lines;
mod peeling;
mod thinning;

use self::bands::Step::{Dilate, Erode};
pub use self::element::Element;
use crate::core::{BitGrid, Dir};

/// # Morphology
///
/// Outside the grid counts as clear for a dilation and as set for an erosion. So an opening never adds
/// a cell, and a closing never removes one.
///
/// ```
/// use grid_kit::{BitGrid, Element};
///
/// let dashes: BitGrid = "##.##....#".parse()?;
/// assert_eq!(dashes.closed(&Element::square(1)).to_string(), "#####....#");
/// # Ok::<(), grid_kit::Error>(())
/// ```
impl BitGrid {
    /// The dilation: the cells that `element` covers when its centre is put on each set cell.
    #[doc(alias = "dilate", alias = "dilation", alias = "grow", alias = "Minkowski")]
    #[must_use]
    pub fn dilated(&self, element: &Element) -> Self {
        self.morphed(element, None, Dilate)
    }

    /// The erosion: the cells on which the centre of `element` can be put so that it covers no clear cell.
    #[doc(alias = "erode", alias = "erosion", alias = "shrink")]
    #[must_use]
    pub fn eroded(&self, element: &Element) -> Self {
        self.morphed(element, None, Erode)
    }

    /// The cells at which a unit of `rows` x `cols`, placed by its top left cell, stands wholly on set
    /// cells and inside the grid. Search this mask to move the unit.
    ///
    /// ```
    /// let floor = !"...#\n....\n#...".parse::<grid_kit::BitGrid>()?;
    /// assert_eq!(floor.fits(2, 2).to_string(), "##..\n.##.\n....");
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    #[doc(alias = "clearance", alias = "configuration space")]
    #[must_use]
    pub fn fits(&self, rows: usize, cols: usize) -> Self {
        if rows == 0 || cols == 0 {
            return !Self::new(self.rows(), self.cols());
        }
        // An erosion would take the outside as set. A shift takes it as clear.
        let mut fits = self.clone();
        for (dir, size) in
            [(Dir::North, rows.min(self.rows() + 1)), (Dir::West, cols.min(self.cols() + 1))]
        {
            let mut covered = 1;
            while covered < size {
                let step = covered.min(size - covered);
                fits &= fits.shifted(dir * step.cast_signed());
                covered += step;
            }
        }
        fits
    }

    /// The opening, an erosion and then a dilation. It removes what `element` does not fit in.
    #[doc(alias = "opening", alias = "despeckle")]
    #[must_use]
    pub fn opened(&self, element: &Element) -> Self {
        self.morphed(element, Some(Erode), Dilate)
    }

    /// The closing, a dilation and then an erosion. It fills the gaps that `element` does not fit in.
    #[doc(alias = "closing")]
    #[must_use]
    pub fn closed(&self, element: &Element) -> Self {
        self.morphed(element, Some(Dilate), Erode)
    }
}
