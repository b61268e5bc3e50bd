//! Connected regions, found from runs and never from single cells.
//!
//! 1. Cut each row into runs, and number them in raster order (`runs`).
//! 2. Join each run to those that it touches in the row above (`join`), in a union-find (`forest`).
//! 3. Number the roots in order. A region's root is its first run, so labels come in raster order.
//!
//! That leaves a label for each run. A label grid (`labels`) and the facts of each region (`facts`)
//! are made from it only when asked for.

mod cells;
mod facts;
mod forest;
mod join;
mod labels;
mod outlines;
mod runs;
mod select;

use alloc::vec::Vec;

pub use self::facts::Region;
pub use self::forest::Forest;
use self::forest::SLACK;
pub use self::outlines::Outline;
use self::runs::Runs;
use crate::core::machine::{Strips, dispatch};
use crate::core::{BitGrid, Edges, Grid, Moves, Pos};

/// How many runs lie between two entries of `labels_before`.
const BLOCK: usize = 256;

/// The fewest cells that are worth another thread.
const STRIP: usize = 1 << 20;

/// The connected regions of a mask or of a grid, labelled from 1 in raster order of first cell.
///
/// It takes a few bits a cell and 4 bytes a run, and does not borrow what it was made from.
///
/// ```
/// use grid_kit::{BitGrid, Connectivity::{Eight, Four}};
///
/// let mask: BitGrid = "##..\n..#.\n#...".parse()?;
/// assert_eq!(mask.regions(Eight).count(), 2);
///
/// let regions = mask.regions(Four);
/// assert_eq!(regions.labels().to_string(), "1100\n0020\n3000");
/// assert_eq!(regions.facts()[0].area(), 2);
/// # Ok::<(), grid_kit::Error>(())
/// ```
#[doc(alias = "connected components", alias = "CCL", alias = "blobs", alias = "islands")]
#[derive(Clone, Debug)]
pub struct Regions {
    runs: Runs,
    /// By run number; the label of run 0, the background, is 0.
    run_labels: Vec<u32>,
    /// For each block of runs, how many labels appear before it.
    labels_before: Vec<u32>,
    count: usize,
    seams: Seams,
    moves: Moves,
}

/// What perimeters need beyond the runs: which cells join the one above, or one across a wrapped edge.
#[derive(Clone, Debug, Default)]
struct Seams {
    /// The cells equal to the one above. A mask needs none: any two of its cells are equal.
    equal_above: Option<BitGrid>,
    /// One cell of each pair that shares a side across a wrapped edge.
    wrapped: Vec<Pos>,
}

impl BitGrid {
    /// The connected regions of the set cells, in time close to linear in the words and runs.
    #[must_use]
    pub fn regions(&self, moves: impl Into<Moves>) -> Regions {
        Regions::of_mask(self.clone(), moves.into())
    }
}

/// # Regions
impl<T: PartialEq> Grid<T> {
    /// The connected regions of equal cells, in time close to linear. Every cell is in one.
    ///
    /// ```
    /// use grid_kit::{Connectivity::Four, Grid};
    ///
    /// let garden: Grid<char> = "aab\nbab".parse()?;
    /// assert_eq!(garden.regions(Four).labels().to_string(), "112\n312");
    /// assert_eq!(garden.regions(Four.wrapped()).count(), 2);
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    #[must_use]
    pub fn regions(&self, moves: impl Into<Moves>) -> Regions {
        let moves = moves.into();
        let (runs, equal_above) = Runs::of_values(self);
        let forest = join::values(self, &runs, &equal_above, moves.of_regions());
        let seams = Seams { equal_above: Some(equal_above), ..Seams::default() };
        Regions::finish(runs, forest, seams, moves, |a, b| self[a] == self[b])
    }
}

impl Regions {
    pub(crate) fn of_mask(mask: BitGrid, moves: Moves) -> Self {
        let runs = dispatch(
            #[inline(always)]
            |_| Runs::of_mask(mask),
        );
        let strips = Strips::new(runs.cells.shape(), STRIP);
        let forest = join::mask(&runs, strips, moves.of_regions());
        Self::finish(runs, forest, Seams::default(), moves, |_, _| true)
    }

    fn finish(
        runs: Runs,
        mut forest: Forest,
        mut seams: Seams,
        moves: Moves,
        equal: impl Fn(Pos, Pos) -> bool,
    ) -> Self {
        if moves.edges() == Edges::Wrapped {
            seams.wrapped = join::across_edges(&runs, &mut forest, moves.of_regions(), equal);
        }
        Self::from_labels(runs, forest.into_labels(), seams, moves)
    }

    fn from_labels(
        runs: Runs,
        (mut run_labels, count): (Vec<u32>, usize),
        seams: Seams,
        moves: Moves,
    ) -> Self {
        let (mut labels_before, mut seen) = (Vec::new(), 0);
        for block in run_labels.chunks(BLOCK) {
            labels_before.push(seen);
            seen = dispatch(
                #[inline(always)]
                |_| block.iter().fold(seen, |seen, &label| seen.max(label)),
            );
        }
        run_labels.extend([0; SLACK]);
        Self { runs, run_labels, labels_before, count, seams, moves }
    }

    /// The number of regions.
    #[must_use]
    pub fn count(&self) -> usize {
        self.count
    }

    /// The label of each run, in raster order. For a mask those are the runs of [`BitGrid::runs`].
    ///
    /// ```
    /// let regions = "#.##\n#...".parse::<grid_kit::BitGrid>()?.regions(grid_kit::Connectivity::Four);
    /// assert_eq!(regions.run_labels(), [1, 2, 1]);
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    #[must_use]
    pub fn run_labels(&self) -> &[u32] {
        &self.run_labels[1..=self.runs.count as usize]
    }

    /// The rows and columns of the grid that they are in.
    #[must_use]
    pub fn shape(&self) -> crate::Shape {
        self.runs.cells.shape()
    }

    /// The label of the cell at `pos`, or 0 for a clear cell of a mask. O(1).
    ///
    /// # Panics
    /// If `pos` is outside the grid.
    #[inline(always)]
    #[track_caller]
    pub fn label(&self, pos: impl Into<Pos>) -> u32 {
        self.runs.at(pos.into()).map_or(0, |run| self.run_labels[run])
    }
}
