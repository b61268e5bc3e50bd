use grid_kit::BitGrid;
use grid_kit::Connectivity::{self, Eight, Four};
use proptest::prelude::*;
use rstest::rstest;

use crate::oracle::{self, every_mask, mask, masks, winding};

fn check(mask: &BitGrid) {
    let size = (mask.rows(), mask.cols());
    for background in [Four, Eight] {
        let starts =
            mask.shape().positions().filter(|&pos| oracle::on_border(size, pos) && !mask[pos]);
        let reached = oracle::distances(size, starts, background.into(), |_, to| !mask[to]);
        let holes = BitGrid::from_fn(size.0, size.1, |pos| !mask[pos] && reached[pos].is_none());
        assert_eq!(mask.holes(background), holes, "{background:?} on {mask:?}");
    }
}

#[rstest]
#[case(".##./#..#/.##.", Four, 2, ".##./####/.##.")]
#[case(".##./#..#/.##.", Eight, 0, ".##./#..#/.##.")]
#[case("#.#/#.#/###", Four, 0, "#.#/#.#/###")]
#[case("#####/#...#/#.#.#/#...#/#####", Eight, 8, "#####/#####/#####/#####/#####")]
fn known_fills(
    #[case] before: &str,
    #[case] background: Connectivity,
    #[case] filled: usize,
    #[case] after: &str,
) {
    let mut mask = mask(before);
    assert_eq!((mask.fill_holes(background), mask), (filled, oracle::mask(after)));
}

#[test]
fn every_mask_to_four_by_four() {
    every_mask(4).for_each(|mask| check(&mask));
}

/// Walls round a winding corridor, with one way in.
fn walled_maze(side: usize) -> BitGrid {
    let corridor = winding(side - 2);
    let mut walls = BitGrid::from_fn(side, side, |pos| {
        corridor.get((pos.row.wrapping_sub(1), pos.col.wrapping_sub(1))) != Some(true)
    });
    walls.set((0, 1), false);
    walls
}

#[test]
fn a_winding_maze_is_filled_past_a_block() {
    let mut walls = walled_maze(2048);
    assert_eq!(walls.holes(Four).count_ones(), 0);
    // Halfway down the last lane, which ends one cell to the right of its bottom.
    walls.set((1023, 2045), true);
    assert_eq!(walls.fill_holes(Eight), 1024);
}

proptest! {
    #[test]
    fn random_masks(mask in masks(40)) {
        check(&mask);
    }

    #[test]
    fn damaged_mazes(side in 30..70_usize, flips in proptest::collection::vec(any::<(usize, usize)>(), 0..8)) {
        let mut walls = walled_maze(side);
        for (row, col) in flips {
            let pos = (row % side, col % side);
            walls.set(pos, !walls[pos]);
        }
        check(&walls);
    }
}
