//! Random letters: the judge's longest word, and ten million.

use minimum_pushes::APPROACHES;

fn word(letters: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(3016);
    (0..letters).map(|_| rng.lowercase()).collect()
}

grid_kit::bench_approaches!(
    APPROACHES,
    [("judge", 100_000, word(100_000)), ("large", 10_000_000, word(10_000_000))]
);
