//! What can be wrong with the input.

use grid_kit::Shape;

pub(crate) const STEPS: &str = "dilate=R, erode=R, open=R, close=R, min-area=N, max-area=N, largest, clear-border, fill, fill=N, thin, prune=N or split";

/// Why objects could not be found or measured.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A slice is not of the shape of the first, or an intensity image not of the objects'.
    #[error("found an image of {found}; expected {expected}")]
    WrongShape {
        /// The shape that was given.
        found: Shape,
        /// The shape that it must have.
        expected: Shape,
    },
    /// An intensity image has another number of slices than the objects.
    #[error("expected {expected} slices, and found {found}")]
    WrongSlices {
        /// How many were given.
        found: usize,
        /// How many there must be.
        expected: usize,
    },
    /// A volume is past the limit.
    #[error("the volume is past the limit of 2^30 voxels")]
    TooLarge,
    /// A spacing is not usable.
    #[error("expected ROW,COL or SLICE,ROW,COL, each a number from 1e-30 to 1e30")]
    Spacing,
    /// A structuring element does not say which voxels touch.
    #[error("expected a structure with sides of 3 that is symmetric about its centre")]
    Structure,
    /// A dilation or an erosion was to be repeated until nothing changes, and goes round in a cycle.
    #[error("the result never stops changing, since the structure lacks its centre")]
    NeverSettles,
    /// A text is not a [`Step`](crate::Step).
    #[error("expected {}, where R and N are whole numbers from 0", STEPS)]
    Step,
    /// A step works only on a single image.
    #[error("on a stack, the steps are min-area, max-area, largest, clear-border and fill")]
    StepOnStack,
    /// A few values are in several pieces each, and nothing says whether they are labels or classes.
    #[error(
        "{pieces} pieces share {values} values, so a value may be one object or a class of objects"
    )]
    LabelsOrClasses {
        /// How many values there are, besides the ground.
        values: usize,
        /// How many connected pieces they are in.
        pieces: usize,
    },
    /// A volume's spacing, as given or as its file has it, has no distance between slices.
    #[error("this is a stack, and nothing says how far apart its slices are")]
    NoSliceSpacing,
    /// A file's pixels are of a size that no [`Spacing`](crate::Spacing) has.
    #[error("the file's calibration is unusable")]
    Calibration,
    /// A file could not be read as it was asked for.
    #[cfg(feature = "io")]
    #[error(transparent)]
    File(#[from] grid_kit_io::Error),
}
