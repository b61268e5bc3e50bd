//! Grids that several problems' cases are made of.

use std::ops::RangeInclusive;

use fastrand::Rng;
use grid_kit::{Grid, Pos};
use itertools::{Itertools, iproduct};

/// Every grid of this shape whose cells are under `values`.
pub(crate) fn every(rows: usize, cols: usize, values: u8) -> impl Iterator<Item = Grid<u8>> {
    let choices = (0..rows * cols).map(move |_| 0..values).multi_cartesian_product();
    choices.map(move |cells| Grid::from_fn(rows, cols, |pos| cells[pos.row * cols + pos.col]))
}

/// Every grid of 0 and 1 that has up to `cells` cells, and up to 5 a side.
pub(crate) fn every_tiny(cells: usize) -> impl Iterator<Item = Grid<u8>> {
    let shapes = iproduct!(1..=5, 1..=5).filter(move |(rows, cols)| rows * cols <= cells);
    shapes.flat_map(|(rows, cols)| every(rows, cols, 2))
}

/// Each cell is 1 with a chance of `percent`.
pub(crate) fn noise(rng: &mut Rng, (rows, cols): (usize, usize), percent: u8) -> Grid<u8> {
    Grid::from_fn(rows, cols, |_| u8::from(rng.u8(..100) < percent))
}

pub(crate) fn any_shape(rng: &mut Rng, sides: RangeInclusive<usize>) -> (usize, usize) {
    (rng.usize(sides.clone()), rng.usize(sides))
}

/// The shapes with one side of `side` and the other from 1 to 3.
pub(crate) fn thin_shapes(side: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..=3).flat_map(move |width| [(width, side), (side, width)])
}

/// One corridor of 1s, `width` cells wide, that winds to and fro from the top left corner to the bottom.
pub(crate) fn corridor(rows: usize, cols: usize, width: usize) -> Grid<u8> {
    Grid::from_fn(rows, cols, |Pos { row, col }| {
        let is_turn =
            if (row / (width + 1)).is_multiple_of(2) { col + width >= cols } else { col < width };
        u8::from(row % (width + 1) < width || is_turn)
    })
}

/// The grid in its four turns and their mirror images.
pub(crate) fn symmetries(grid: &Grid<u8>) -> [Grid<u8>; 8] {
    let [a, b, c, d] =
        [grid.clone(), grid.rotated_right(), grid.rotated_half(), grid.rotated_left()];
    [a.transposed(), b.transposed(), c.transposed(), d.transposed(), a, b, c, d]
}

/// From digits, with a space between rows.
pub(crate) fn of_digits(rows: &str) -> Grid<u8> {
    let rows = rows.split(' ').map(|row| row.bytes().map(|digit| digit - b'0'));
    Grid::from_rows(rows).expect("the rows are of one length")
}
