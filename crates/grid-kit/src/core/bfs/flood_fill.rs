//! Flood fill, as a paint program has it.
//!
//! The plain algorithm keeps a stack of cells, and looks at the neighbours of each. This one paints a
//! whole run of a row at once, and keeps a stack of *spans* to look through (Heckbert, 1990). A run
//! found under its parent leaves one span ahead, and one behind where it overhangs the parent:
//!
//! ```text
//! # p p p # ? ?     the parent's row
//! # # r r r r r     the run
//!     ? ? ? ? ?
//! ```

use alloc::vec::Vec;

use crate::core::{Connectivity, Edges, Grid, Moves, Pos, narrow};

/// # Flood fill
impl<T: Clone + PartialEq> Grid<T> {
    /// Writes `value` over the region of equal cells that holds `start`, and returns how many cells
    /// changed: 0 if they held `value` already. O(cells changed).
    ///
    /// ```
    /// use grid_kit::{Connectivity::Four, Grid};
    ///
    /// let mut canvas: Grid<char> = "..#.\n.#..".parse()?;
    /// assert_eq!(canvas.flood_fill((0, 0), Four, '~'), 3);
    /// assert_eq!(canvas.to_string(), "~~#.\n~#..");
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    ///
    /// # Panics
    /// If `start` is outside the grid.
    #[doc(alias = "bucket fill", alias = "seed fill")]
    #[inline]
    #[track_caller]
    pub fn flood_fill(
        &mut self,
        start: impl Into<Pos>,
        moves: impl Into<Moves>,
        value: T,
    ) -> usize {
        let (start, moves) = (start.into(), moves.into());
        // A painted cell is its own mark of having been seen, which needs the two values to differ.
        if self[start] == value {
            return 0;
        }
        let (old, has_corners) = (self[start].clone(), moves.of_regions() == Connectivity::Eight);
        let changed = match (moves.edges(), has_corners) {
            (Edges::Clipped, false) => self.paint_runs::<false, 0>(start, &old, &value),
            (Edges::Clipped, true) => self.paint_runs::<false, 1>(start, &old, &value),
            (Edges::Wrapped, false) => self.paint_runs::<true, 0>(start, &old, &value),
            (Edges::Wrapped, true) => self.paint_runs::<true, 1>(start, &old, &value),
        };
        // A NaN does not equal even itself, so the start may not have been painted.
        self[start] = value;
        changed.max(1)
    }

    /// A run touches the cells of the next row up to `REACH` columns past its ends.
    fn paint_runs<const WRAPS: bool, const REACH: usize>(
        &mut self,
        start: Pos,
        old: &T,
        new: &T,
    ) -> usize {
        let (rows, cols, cells) = (self.rows(), self.cols(), self.as_mut_slice());
        let (mut stack, mut changed) = (Vec::with_capacity(32), 0);
        let mut next = Some(Span::new(start.row, start.col, start.col + 1, 0));
        while let Some(span) = next.take().or_else(|| stack.pop()) {
            let [row, left, right] = [span.row, span.left, span.right].map(|at| at as usize);
            let (line, heading) = (&mut cells[row * cols..][..cols], span.heading as isize);
            let mut look = |down: isize, left, right, heading| {
                let row = row.wrapping_add_signed(down);
                let row = if WRAPS { row.wrapping_add(rows) % rows } else { row };
                if row < rows {
                    stack.extend(next.replace(Span::new(row, left, right, heading)));
                }
            };
            let mut col = left;
            while col < right {
                if line[col] != *old {
                    col += 1;
                    continue;
                }
                line[col].clone_from(new);
                let (mut first, mut end) = (col, col + 1);
                while col == left && first > 0 && line[first - 1] == *old {
                    first -= 1;
                    line[first].clone_from(new);
                }
                while end < cols && line[end] == *old {
                    line[end].clone_from(new);
                    end += 1;
                }
                (changed, col) = (changed + end - first, end + 1);

                let (from, to) = (first.saturating_sub(REACH), (end + REACH).min(cols));
                if WRAPS {
                    let across = [(first == 0, cols - 1), (end == cols, 0)];
                    for (_, col) in across.into_iter().filter(|&(is_at_edge, _)| is_at_edge) {
                        let reach = REACH.cast_signed();
                        (-reach..=reach).for_each(|down| look(down, col, col + 1, 0));
                    }
                }
                if heading == 0 {
                    look(-1, from, to, -1);
                    look(1, from, to, 1);
                    continue;
                }
                // The parent's run and the cell at each end of it need no second look.
                if from + 1 < left + REACH {
                    look(-heading, from, left + REACH - 1, -heading);
                }
                if to + REACH > right + 1 {
                    look(-heading, right + 1 - REACH, to, -heading);
                }
                look(heading, from, to, heading);
            }
        }
        changed
    }
}

/// The columns `left..right` of a row, to look through.
#[derive(Clone, Copy)]
struct Span {
    row: u32,
    left: u32,
    right: u32,
    /// 1 if its parent is in the row above, -1 if in the row below, and 0 if it has none.
    heading: i32,
}

impl Span {
    #[inline(always)]
    fn new(row: usize, left: usize, right: usize, heading: isize) -> Self {
        let heading = narrow(heading.cast_unsigned()).cast_signed();
        Self { row: narrow(row), left: narrow(left), right: narrow(right), heading }
    }
}
