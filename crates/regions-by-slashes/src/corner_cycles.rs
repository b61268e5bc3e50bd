//! Count the walls that close, instead of the space between them.
//!
//! Strokes run between the corners of cells. Start with one region, and with all the corners on the
//! border in one set. A stroke between two sets only joins them. A stroke within one set closes a
//! loop, and so cuts a region in two: this is Euler's formula.
//!
//! That is the whole idea, and this is its plain form:
//!
//! ```
//! use grid_kit::{Dsu, Shape};
//! use regions_by_slashes::{Stroke, parse};
//!
//! let grid = parse([r"/\", r"\/"])?;
//! let corners = Shape::new(grid.rows() + 1, grid.cols() + 1)?;
//! let mut sets = Dsu::new(corners.area());
//! for corner in corners.border() {
//!     sets.union(0, corners.index_of(corner));
//! }
//! let mut regions = 1;
//! for (pos, stroke) in grid.enumerate() {
//!     let (top, bottom) = match stroke {
//!         Stroke::Blank => continue,
//!         Stroke::Slash => ((pos.row, pos.col + 1), (pos.row + 1, pos.col)),
//!         Stroke::Backslash => ((pos.row, pos.col), (pos.row + 1, pos.col + 1)),
//!     };
//!     let were_apart = sets.union(corners.index_of(top), corners.index_of(bottom));
//!     if !were_apart {
//!         regions += 1;
//!     }
//! }
//! assert_eq!(regions, 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The tuned form asks the union-find less often. Going down a row at a time, a corner can be reached by
//! just two strokes:
//!
//! ```text
//! a . b     With one of them, `c` is simply in the set of `a` or of `b`, and with neither it starts
//!  \ /      a set. Only with both do two sets meet, and only then is the union-find asked.
//!   c
//! ```
//!
//! The processor cannot predict which case holds, so the row is swept with no branch, noting the meetings
//! as it goes. Time and space are O(mn).

use std::hint::select_unpredictable;
use std::mem;

use grid_kit::{Dsu, Grid};

use crate::Stroke::{self, Backslash, Slash};

const BORDER: usize = 0;

/// The number of regions. A grid with no cells has none.
#[must_use]
pub fn count(grid: &Grid<Stroke>) -> usize {
    if grid.shape().is_empty() {
        return 0;
    }
    let cols = grid.cols();
    let mut sets = Dsu::new(grid.shape().area());
    let mut closes_loop = |(a, b)| !sets.union(a, b);
    // A member of each corner's set, along the top and the bottom of the row.
    let (mut above, mut below) = (vec![BORDER; cols + 1], vec![BORDER; cols + 1]);
    let mut meetings = vec![(BORDER, BORDER); cols];
    let mut regions = 1;
    for (row, strokes) in grid.iter_rows().enumerate() {
        let mut met = 0;
        for col in 1..cols {
            let (a, b, alone) = (above[col - 1], above[col + 1], row * cols + col);
            let (from_a, from_b) = (strokes[col - 1] == Backslash, strokes[col] == Slash);
            below[col] = select_unpredictable(from_a, a, select_unpredictable(from_b, b, alone));
            meetings[met] = (a, b);
            met += usize::from(from_a & from_b);
        }
        regions += meetings[..met].iter().filter(|&&pair| closes_loop(pair)).count();
        regions += usize::from(strokes[0] == Slash && closes_loop((above[1], BORDER)));
        regions +=
            usize::from(strokes[cols - 1] == Backslash && closes_loop((above[cols - 1], BORDER)));
        mem::swap(&mut above, &mut below);
    }
    // The last corners are on the border too.
    regions + above[1..cols].iter().filter(|&&corner| closes_loop((corner, BORDER))).count()
}
