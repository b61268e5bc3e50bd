#![expect(
    clippy::cast_precision_loss,
    clippy::cast_possible_truncation,
    reason = "distances are `f32`"
)]

use grid_kit::Metric::{Chebyshev, Euclidean, Manhattan};
use grid_kit::{BitGrid, Metric, Pos};
use proptest::prelude::*;
use rstest::rstest;

use crate::oracle::{every_mask, grounds, masks};

fn length(metric: Metric, a: Pos, b: Pos) -> f64 {
    let (dy, dx) = (a.row.abs_diff(b.row) as f64, a.col.abs_diff(b.col) as f64);
    match metric {
        Euclidean => (dy * dy + dx * dx).sqrt(),
        Manhattan => dy + dx,
        _ => dy.max(dx),
    }
}

fn check(mask: &BitGrid) {
    let ones: Vec<Pos> = mask.ones().collect();
    for metric in [Euclidean, Manhattan, Chebyshev] {
        let (distances, nearest) = (mask.distance_transform(metric), mask.nearest_ones(metric));
        assert_eq!((distances.shape(), nearest.is_none()), (mask.shape(), ones.is_empty()));
        for pos in mask.shape().positions() {
            let least =
                ones.iter().map(|&one| length(metric, pos, one)).fold(f64::INFINITY, f64::min);
            assert_eq!(
                distances[pos].to_bits(),
                (least as f32).to_bits(),
                "{metric:?} at {pos} of {mask:?}"
            );
            if let Some(nearest) = &nearest {
                assert!(mask[nearest[pos]] && length(metric, pos, nearest[pos]) <= least);
            }
        }
    }
}

#[test]
fn every_tiny_mask() {
    every_mask(4).for_each(|mask| check(&mask));
}

/// Squares of these distances fit neither an `f32` nor 32 bits.
#[rstest]
fn long_distances(#[values((3, 70_000), (70_000, 3))] shape: (usize, usize)) {
    let mut mask = BitGrid::new(shape.0, shape.1);
    mask.set((0, 2), true);
    mask.set((2, 1), true);
    check(&mask);
}

proptest! {
    #[test]
    fn noise(mask in masks(5)) {
        check(&mask);
    }

    #[test]
    fn blocks(ground in grounds(6)) {
        check(&!ground);
    }

    #[test]
    fn scattered_cells(rows in 1..140_usize, cols in 1..70_usize, count in 1..12, seed: u64) {
        let (mut rng, mut mask) = (fastrand::Rng::with_seed(seed), BitGrid::new(rows, cols));
        (0..count).for_each(|_| mask.set((rng.usize(..rows), rng.usize(..cols)), true));
        check(&mask);
    }
}
