//! Cutting a grid into strips of rows, and working on them at once.
//!
//! With the feature `rayon`, the strips go to rayon's current pool. Without it, or on a small grid, there
//! is one strip, and the calling thread does it.

use core::ops::Range;

#[cfg(feature = "rayon")]
use super::threads::{available as threads_for, share};
use crate::core::Shape;

/// How a grid's rows are shared out.
#[derive(Clone, Copy)]
pub(crate) struct Strips {
    rows: usize,
    height: usize,
}

impl Strips {
    /// Strips of about `least_cells` or more, which should be a few hundred microseconds of work.
    pub(crate) fn new(shape: Shape, least_cells: usize) -> Self {
        /// Several strips each keep the threads busy when some strips take longer.
        const PER_THREAD: usize = 4;
        let most = shape.area() / least_cells;
        let count = match threads_for(most) {
            1 => 1,
            threads => most.min(PER_THREAD * threads),
        };
        Self { rows: shape.rows(), height: shape.rows().div_ceil(count).max(1) }
    }

    /// The rows of each strip, from the top. None is empty.
    pub(crate) fn iter(self) -> impl ExactSizeIterator<Item = Range<usize>> {
        let Self { rows, height } = self;
        (0..rows).step_by(height).map(move |top| top..rows.min(top + height))
    }
}

#[cfg(not(feature = "rayon"))]
const fn threads_for(_parts: usize) -> usize {
    1
}

/// Returns once `work` has been done on every part, and passes on any panic.
pub(crate) fn in_parallel<P: Send>(
    parts: impl ExactSizeIterator<Item = P>,
    work: impl Fn(P) + Sync,
) {
    #[cfg(feature = "rayon")]
    share(threads_for(parts.len()), parts, work);
    #[cfg(not(feature = "rayon"))]
    parts.for_each(work);
}
