//! The judge's largest number, and the largest of all.

use integer_to_words::{APPROACHES, Number};

grid_kit::bench_approaches!(
    APPROACHES,
    [("judge", 1, Number::from(i32::MAX)), ("large", 1, Number::from(u128::MAX))]
);
