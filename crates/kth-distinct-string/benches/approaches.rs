//! Short strings, about a third of them distinct: the judge's longest list, and a million.

use kth_distinct_string::APPROACHES;

/// `k` is near the number of distinct items, so that a scan goes most of the way.
fn input(items: usize) -> (Vec<String>, usize) {
    let mut rng = fastrand::Rng::with_seed(2053);
    ((0..items).map(|_| format!("{:x}", rng.usize(..items))).collect(), items / 3)
}

grid_kit::bench_approaches!(
    APPROACHES,
    [("judge", 1000, input(1000)), ("large", 1_000_000, input(1_000_000))]
);
