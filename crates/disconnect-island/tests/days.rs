//! Every approach against literal answers and a naive oracle.

use disconnect_island::{APPROACHES, cells_to_flood};
use grid_kit::{Grid, Pos};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use rstest::rstest;

/// Sinks the island at `start`, and returns its cells.
fn sink(grid: &mut Grid<u8>, start: Pos) -> Vec<Pos> {
    let (mut stack, mut island) = (vec![start], Vec::new());
    while let Some(pos @ Pos { row, col }) = stack.pop() {
        if grid.get(pos) == Some(&1) {
            grid[pos] = 0;
            island.push(pos);
            let around = [
                (row + 1, col),
                (row, col + 1),
                (row.wrapping_sub(1), col),
                (row, col.wrapping_sub(1)),
            ];
            stack.extend(around.map(Pos::from));
        }
    }
    island
}

fn islands_without(grid: &Grid<u8>, flooded: &[Pos]) -> usize {
    let mut grid = grid.clone();
    for &pos in flooded {
        grid[pos] = 0;
    }
    grid.positions().filter(|&pos| grid[pos] == 1 && !sink(&mut grid, pos).is_empty()).count()
}

/// Tries ever larger sets of cells, with no thought of 2 being enough.
fn oracle(grid: &Grid<u8>) -> usize {
    let land = grid.positions().filter(|&pos| grid[pos] == 1);
    land.powerset().find(|cells| islands_without(grid, cells) != 1).unwrap().len()
}

fn assert_all_give(grid: &Grid<u8>, days: usize) {
    for approach in APPROACHES.iter().filter(|approach| (approach.accepts)(grid)) {
        let mut copy = grid.clone();
        assert_eq!((approach.solve)(&mut copy), days, "{} on\n{grid}", approach.name);
        assert!(copy == *grid, "{} changed the grid", approach.name);
    }
    let cells = cells_to_flood(&grid.mask(|&cell| cell == 1));
    assert!(cells.len() == days && cells.is_sorted(), "{cells:?} on\n{grid}");
    assert_ne!(islands_without(grid, &cells), 1, "{cells:?} on\n{grid}");
}

#[rstest]
#[case::empty("", 0)]
#[case::water("0", 0)]
#[case::all_water("00/00/00", 0)]
#[case::two_islands("10/01", 0)]
#[case::lone_cell("1", 1)]
#[case::lone_cell_in_water("10", 1)]
#[case::pair("110", 2)]
#[case::line("111", 1)]
#[case::block("11/11", 2)]
#[case::first_cell_is_the_cut("11/10", 1)]
#[case::cut_with_no_bridge("110/111/011", 1)]
#[case::cut_by_a_corner("0111/1111/1100", 1)]
#[case::ring("111/101/111", 2)]
#[case::jetty_in_a_lake("11111/10001/11001/10001/11111", 1)]
fn known_grids(#[case] picture: &str, #[case] days: usize) {
    let grid = Grid::parse_with(&picture.replace('/', "\n"), |c| Some(u8::from(c == '1'))).unwrap();
    assert_all_give(&grid, days);
}

#[rstest]
#[case(100, true)]
#[case(101, false)]
fn the_quadratic_approach_declines_large_grids(#[case] cols: usize, #[case] accepted: bool) {
    let grid = Grid::new(100, cols, 1);
    assert_eq!(
        APPROACHES.iter().map(|approach| (approach.accepts)(&grid)).collect_vec(),
        [true, accepted, true]
    );
}

#[test]
fn every_grid_to_four_by_four() {
    for (rows, cols) in iproduct!(0..=4, 0..=4) {
        for bits in 0..1_usize << (rows * cols) {
            let grid =
                Grid::from_fn(rows, cols, |pos| [0, 1][bits >> (pos.row * cols + pos.col) & 1]);
            assert_all_give(&grid, oracle(&grid));
        }
    }
}

#[test]
fn a_winding_maze_needs_no_deep_stack() {
    let turn = |row| if row % 4 == 1 { 2047 } else { 0 };
    let maze =
        Grid::from_fn(2048, 2048, |pos| u8::from(pos.row % 2 == 0 || pos.col == turn(pos.row)));
    assert_all_give(&maze, 1);
}

proptest! {
    /// Noise is rarely one island, and that island has many cut cells. So this keeps one island of
    /// it, near a word's edge, and wears away its cut cells one by one.
    #[test]
    fn random_islands(rows in 2..8_usize, cols in prop_oneof![2..12_usize, 63..=70_usize, 128..=134_usize], land in 0.6..0.95, seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut noise = Grid::from_fn(rows, cols, |pos| u8::from(pos.col + 10 >= cols && rng.f64() < land));
        loop {
            let islands = noise.positions().map(|pos| sink(&mut noise, pos));
            let island = islands.max_by_key(Vec::len).unwrap();
            for pos in island {
                noise[pos] = 1;
            }
            let days = oracle(&noise);
            assert_all_give(&noise, days);
            let [cut] = cells_to_flood(&noise.mask(|&cell| cell == 1))[..] else { break };
            noise[cut] = 0;
        }
    }
}
