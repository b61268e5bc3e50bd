//! One shortest path between two cells, where a cell is either open or a wall.
//!
//! Most short queries need no search, since the direct route is open. The rest go to `fewest_steps`, or
//! to A* where a diagonal step has a length of its own or the edges wrap.

use alloc::vec::Vec;

use super::a_star::a_star;
use super::fewest_steps::{self, Floor};
use super::octile::{self, DIAGONAL, STRAIGHT, is_diagonal};
use crate::core::bits::{WORD, moved_right, straddling, unpack_row};
use crate::core::{BitGrid, Connectivity, Dir, Edges, Grid, Moves, Pos, Route, Shape, bfs};

/// A* visits this many cells for each turn that the flood from its goal gets.
const VISITS_PER_FLOOD: usize = 128;

/// # Shortest paths
///
/// The start need not be open. A short path takes little time or memory, however large the grid is. For
/// many paths on one map, use a [`Pathfinder`](crate::Pathfinder). Each method panics if either end is outside the grid.
impl BitGrid {
    /// A path through set cells with the fewest steps, if there is one. Of several such, it is one with
    /// the fewest diagonal steps.
    #[track_caller]
    pub fn shortest_path(
        &self,
        from: impl Into<Pos>,
        to: impl Into<Pos>,
        moves: impl Into<Moves>,
    ) -> Option<Route<usize>> {
        shortest(self.shape(), self, [from.into(), to.into()], moves.into())
    }

    /// The shortest path through set cells when a diagonal step costs √2 and cuts no corner, as in
    /// the Moving AI benchmarks.
    ///
    /// ```
    /// use grid_kit::BitGrid;
    ///
    /// let walls: BitGrid = "...\n..#".parse()?;
    /// let route = (!walls).octile_path((1, 0), (0, 2)).unwrap();
    /// assert_eq!(route.cost(), 1.0 + 2_f64.sqrt());
    /// # Ok::<(), grid_kit::Error>(())
    /// ```
    #[doc(alias = "astar", alias = "A*")]
    #[track_caller]
    pub fn octile_path(&self, from: impl Into<Pos>, to: impl Into<Pos>) -> Option<Route<f64>> {
        let (shape, moves) = (self.shape(), Moves::EightNoCornerCutting);
        let [from, to] = [shape.checked(from), shape.checked(to)];
        if !self[to] && from != to {
            return None;
        }
        if let Some(route) = direct_route([from, to], moves, |pos| self[pos]) {
            return Some(route);
        }
        // If the goal is shut in, a flood from it runs dry long before A* has tried the rest of the map.
        let (mut flood, mut visited, mut is_joined, mut is_shut_in) = (None, 0_usize, false, false);
        let mut look_round = |pos| {
            visited += 1;
            if visited.is_multiple_of(VISITS_PER_FLOOD) && !is_joined {
                let open = |pos| pos == from || self[pos];
                let flood = flood.get_or_insert_with(|| bfs(shape, [to], Connectivity::Four, open));
                let mut cells = flood.take(VISITS_PER_FLOOD / 8).peekable();
                is_shut_in = cells.peek().is_none();
                is_joined = cells.any(|(pos, _)| pos == from);
            }
            if is_shut_in { 0 } else { self.square_round(pos) }
        };
        let (look_round, mut last): (&mut dyn FnMut(Pos) -> u32, _) =
            (&mut look_round, (Pos::new(usize::MAX, 0), 0));
        let cells = with_diagonals(
            shape,
            [from, to],
            Moves::Eight,
            DIAGONAL,
            #[inline(always)]
            |here: Pos, next: Pos| {
                if last.0 != here {
                    last = (here, look_round(here));
                }
                let bit =
                    |row: usize, col: usize| 1 << (3 * (row + 1 - here.row) + (col + 1 - here.col));
                let needed =
                    bit(next.row, next.col) | bit(here.row, next.col) | bit(next.row, here.col);
                needed & !last.1 == 0
            },
        )?;
        let diagonals = cells.array_windows().filter(|&&[a, b]| is_diagonal(a, b)).count();
        Some(octile::route(cells, diagonals))
    }

    /// A bit for each of the 3 x 3 cells round `pos`, in raster order. The middle one is always set.
    #[inline]
    fn square_round(&self, pos: Pos) -> u32 {
        let (stride, index, bit) = (self.words_per_row(), pos.col / WORD, pos.col % WORD);
        let mut square = 1 << 4;
        for down in 0..3 {
            let row = (pos.row + down).wrapping_sub(1);
            if row < self.rows() {
                let word =
                    |index| if index < stride { self.words()[row * stride + index] } else { 0 };
                let three = match bit {
                    0 => moved_right(word(index.wrapping_sub(1)), word(index)),
                    63 => straddling(word(index), word(index + 1), bit - 1),
                    _ => word(index) >> (bit - 1),
                };
                square |= u32::from(three.to_le_bytes()[0] & 7) << (3 * down);
            }
        }
        square
    }
}

/// # Shortest paths
impl<T> Grid<T> {
    /// [`BitGrid::shortest_path`] through the cells that are `open`, which may be asked about a cell
    /// more than once, in any order.
    ///
    /// # Panics
    /// If either end is outside the grid.
    #[track_caller]
    pub fn shortest_path(
        &self,
        from: impl Into<Pos>,
        to: impl Into<Pos>,
        moves: impl Into<Moves>,
        open: impl FnMut(&T) -> bool,
    ) -> Option<Route<usize>> {
        shortest(self.shape(), (self, open), [from.into(), to.into()], moves.into())
    }
}

impl Floor for &BitGrid {
    #[inline]
    fn is_open(&mut self, pos: Pos) -> bool {
        self[pos]
    }

    #[inline]
    fn copy_row(&mut self, first: Pos, cells: &mut [u8]) {
        unpack_row(self.row_words(first.row), first.col, cells);
    }
}

impl<T, F: FnMut(&T) -> bool> Floor for (&Grid<T>, F) {
    #[inline]
    fn is_open(&mut self, pos: Pos) -> bool {
        self.1(&self.0[pos])
    }

    #[inline]
    fn copy_row(&mut self, first: Pos, flags: &mut [u8]) {
        for (flag, cell) in flags.iter_mut().zip(&self.0.row(first.row)[first.col..]) {
            *flag = self.1(cell).into();
        }
    }
}

#[track_caller]
fn shortest(
    shape: Shape,
    mut floor: impl Floor,
    [from, to]: [Pos; 2],
    moves: Moves,
) -> Option<Route<usize>> {
    let ends = [shape.checked(from), shape.checked(to)];
    let mut open = |pos| floor.is_open(pos);
    if from != to && !open(to) {
        return None;
    }
    let cells = if moves.edges() == Edges::Clipped {
        let direct = direct_route(ends, moves, open).map(Route::into_cells);
        direct.or_else(|| fewest_steps::search(shape, &mut floor, ends, moves))?
    } else if moves.connectivity() == Connectivity::Four {
        bfs(shape, [from], moves, open).path_to(to)?.into_cells()
    } else {
        // No path has as many steps as `STRAIGHT`, so the extra units never outweigh one step.
        with_diagonals(shape, ends, moves, STRAIGHT + 1, |_, next| open(next))?
    };
    Some(Route { cost: cells.len() - 1, cells })
}

#[inline]
fn direct_route(
    [from, to]: [Pos; 2],
    moves: Moves,
    mut open: impl FnMut(Pos) -> bool,
) -> Option<Route<f64>> {
    octile::direct_route(from, to, moves.connectivity(), |pos: Pos, dir: Dir| {
        let next = pos.moved(dir.offset());
        open(next) && !moves.bars_corner((pos, dir, next), |_, via| open(via))
    })
}

/// The cheapest path with eight moves, where a straight step costs [`STRAIGHT`].
#[inline(always)]
fn with_diagonals(
    shape: Shape,
    [from, to]: [Pos; 2],
    moves: Moves,
    diagonal: u64,
    mut can_step: impl FnMut(Pos, Pos) -> bool,
) -> Option<Vec<Pos>> {
    let estimate = move |pos| octile::distance(moves.gaps(shape, pos, to), diagonal);
    let route = a_star(
        shape,
        from,
        to,
        moves,
        #[inline(always)]
        move |a, b| can_step(a, b).then(|| if is_diagonal(a, b) { diagonal } else { STRAIGHT }),
        estimate,
    );
    route.map(Route::into_cells)
}
