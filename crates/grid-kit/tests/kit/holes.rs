use grid_kit::Connectivity::{self, Eight, Four};
use grid_kit::{BitGrid, Grid};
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

#[rstest]
#[case::nested(
    "aaaaaaa/a.....a/a.bbb.a/a.b.b.a/a.bbb.a/a.....a/aaaaaaa",
    "aaaaaaa/aaaaaaa/aabbbaa/aabbbaa/aabbbaa/aaaaaaa/aaaaaaa"
)]
#[case::lined("aaaaa/abbba/a...a/aaaaa", "aaaaa/abbba/aaaaa/aaaaa")]
#[case::between_two("aab/a.b/abb", "aab/a.b/abb")]
#[case::closed_by_corners(".a./a.a/.a.", ".a./aaa/.a.")]
fn a_hole_takes_the_innermost_label_around_it(#[case] before: &str, #[case] after: &str) {
    let mut grid: Grid<char> = before.replace('/', "\n").parse().unwrap();
    let filled = grid.fill_holes(&'.', Four);
    assert_eq!(grid.to_string().replace('\n', "/"), after);
    assert_eq!(filled, before.matches('.').count() - after.matches('.').count());
}

proptest! {
    #[test]
    fn random_labels(mask in masks(12), speckle in 0.0..0.2, seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let labels = mask.to_grid(0, 1).map(|&value| if rng.f64() < speckle { 2 } else { value });
        for around in [Four, Eight] {
            let holes = [1, 2].map(|label| labels.mask(|&other| other == label).holes(around));
            let mut filled = labels.clone();
            filled.fill_holes(&0, around);
            for (pos, &label) in filled.enumerate() {
                let enclosing: Vec<_> = (1..=2).filter(|&label| holes[label - 1][pos]).collect();
                let is_kept = labels[pos] != 0 || enclosing.is_empty();
                let is_right = if is_kept { label == labels[pos] } else { enclosing.contains(&label) };
                prop_assert!(is_right, "at {pos} of\n{labels}");
            }
        }
    }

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
