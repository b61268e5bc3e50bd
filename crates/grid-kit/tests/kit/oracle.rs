//! Inputs, and plain answers that use none of the kit's neighbours or searches.

use std::collections::VecDeque;

use grid_kit::Connectivity::{Eight, Four};
use grid_kit::{BitGrid, Edges, Grid, Neighbourhood, Pos};
use itertools::iproduct;
use proptest::prelude::*;

pub(crate) const NEIGHBOURHOODS: [Neighbourhood; 4] = [
    Neighbourhood::new(Four, Edges::Clipped),
    Neighbourhood::new(Eight, Edges::Clipped),
    Four.wrapped(),
    Eight.wrapped(),
];

/// A picture with `/` between its rows.
pub(crate) fn mask(picture: &str) -> BitGrid {
    picture.replace('/', "\n").parse().unwrap()
}

/// Every mask of up to `side` x `side`, the empty shapes too.
pub(crate) fn every_mask(side: usize) -> impl Iterator<Item = BitGrid> {
    iproduct!(0..=side, 0..=side).flat_map(|(rows, cols)| {
        (0..1_u32 << (rows * cols)).map(move |bits| {
            BitGrid::from_fn(rows, cols, |pos| bits >> (pos.row * cols + pos.col) & 1 == 1)
        })
    })
}

/// Noise of any density, stretched sideways into longer runs, in widths round the ends of words.
pub(crate) fn masks(most_rows: usize) -> impl Strategy<Value = BitGrid> {
    let cols = prop_oneof![1..20_usize, 62..=66_usize, 127..=129_usize, Just(200)];
    let stretch = prop_oneof![3 => Just(1), 1 => 2..70_usize];
    (1..=most_rows, cols, stretch, 0.1..0.95, any::<u64>()).prop_map(
        |(rows, cols, stretch, density, seed)| {
            let (mut rng, mut set) = (fastrand::Rng::with_seed(seed), false);
            BitGrid::from_fn(rows, cols, |_| {
                set = if rng.usize(..stretch) == 0 { rng.f64() < density } else { set };
                set
            })
        },
    )
}

/// One corridor, a cell wide, that runs up and down every other column.
pub(crate) fn winding(side: usize) -> BitGrid {
    let turn = |col| if col % 4 == 1 { side - 1 } else { 0 };
    BitGrid::from_fn(side, side, |pos| pos.col % 2 == 0 || pos.row == turn(pos.col))
}

/// The neighbours of `pos`, once for each direction.
pub(crate) fn near(
    (rows, cols): (usize, usize),
    pos: Pos,
    around: Neighbourhood,
) -> impl Iterator<Item = Pos> {
    let count = if around.connectivity() == Four { 4 } else { 8 };
    let steps = [(0, 1), (1, 0), (1, 2), (2, 1), (0, 0), (0, 2), (2, 0), (2, 2)];
    steps.into_iter().take(count).filter_map(move |(down, right)| {
        let (row, col) = (rows + pos.row + down - 1, cols + pos.col + right - 1);
        let inside = (rows..2 * rows).contains(&row) && (cols..2 * cols).contains(&col);
        (inside || around.edges() == Edges::Wrapped).then(|| Pos::new(row % rows, col % cols))
    })
}

pub(crate) fn distances(
    (rows, cols): (usize, usize),
    starts: impl IntoIterator<Item = Pos>,
    around: Neighbourhood,
    allowed: impl Fn(Pos, Pos) -> bool,
) -> Grid<Option<usize>> {
    let mut found = Grid::new(rows, cols, None);
    let mut queue: VecDeque<_> = starts.into_iter().map(|start| (start, 0)).collect();
    while let Some((pos, distance)) = queue.pop_front() {
        if found[pos].is_none() {
            found[pos] = Some(distance);
            let onward = near((rows, cols), pos, around).filter(|&next| allowed(pos, next));
            queue.extend(onward.map(|next| (next, distance + 1)));
        }
    }
    found
}

/// The cells of each region of equal values, in raster order throughout. `None` is background.
pub(crate) fn regions<T: PartialEq + Clone>(
    grid: &Grid<Option<T>>,
    around: Neighbourhood,
) -> Vec<Vec<Pos>> {
    let (mut left, mut regions) = (grid.clone(), Vec::new());
    for start in grid.positions() {
        let (mut stack, mut cells) = (vec![start], Vec::new());
        while let Some(pos) = stack.pop() {
            if left[pos].is_some() && left[pos] == grid[start] {
                left[pos] = None;
                cells.push(pos);
                stack.extend(near((grid.rows(), grid.cols()), pos, around));
            }
        }
        cells.sort_unstable();
        regions.extend((!cells.is_empty()).then_some(cells));
    }
    regions
}

pub(crate) fn set_cells(mask: &BitGrid) -> Grid<Option<()>> {
    Grid::from_fn(mask.rows(), mask.cols(), |pos| mask[pos].then_some(()))
}

pub(crate) fn on_border((rows, cols): (usize, usize), pos: Pos) -> bool {
    pos.row == 0 || pos.col == 0 || pos.row + 1 == rows || pos.col + 1 == cols
}
