//! A square from its middle wastes no step. A single row from its end wastes nearly all.

use spiral_matrix::Spiral;

fn workload(name: &str, rows: usize, cols: usize, start: (usize, usize)) -> (&str, usize, Spiral) {
    (name, rows * cols, Spiral::new(rows, cols, start).expect("the start is on the grid"))
}

grid_kit::bench_approaches!(
    spiral_matrix::APPROACHES,
    [
        workload("judge", 100, 100, (30, 60)),
        workload("square", 2048, 2048, (1024, 1024)),
        workload("one-row", 1, 10_000, (0, 0)),
    ]
);
