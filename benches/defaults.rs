//! The default of every problem in the judge's list, side by side, each on the largest of its cases.

use std::io;

use criterion::{BenchmarkId, SamplingMode, Throughput};
use grid_kit_judge::Problem;

fn main() {
    let mut criterion = grid_kit::quick_criterion!();
    let mut group = criterion.benchmark_group("grid-kit-benches");
    group.sampling_mode(SamplingMode::Flat);
    for exercise in Problem::all().iter().map(|problem| problem.exercise()) {
        let case = exercise.all_cases(0).pop().expect("a problem has cases");
        let items = exercise.signature.shape(&case).map_or(case.size(), grid_kit::Shape::area);
        let instance = exercise.solver.instance(&case);
        // Each run has its own copy of the input, so a batch is as many as fit in the cache.
        let batch = ((1 << 16) / items).max(1);
        let time = |runs| instance.time(0, runs, &mut io::sink()).expect("a sink takes all");
        group.throughput(Throughput::Elements(items as u64));
        group.bench_function(BenchmarkId::from_parameter(exercise.name), |bencher| {
            bencher.iter_custom(|runs| {
                let runs = usize::try_from(runs).expect("they take about a second");
                (0..runs).step_by(batch).map(|done| time(batch.min(runs - done))).sum()
            });
        });
    }
    group.finish();
    criterion.final_summary();
}
