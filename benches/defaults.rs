//! The nine defaults side by side, on grids of 1024 x 1024 and text to match.

use criterion::measurement::WallTime;
use criterion::{BatchSize, BenchmarkGroup, BenchmarkId, SamplingMode, Throughput};
use grid_kit_benches::{Visitor, each_default};

struct Bench<'a>(BenchmarkGroup<'a, WallTime>);

impl Visitor for Bench<'_> {
    fn visit<I: Clone, O>(
        &mut self,
        problem: &str,
        items: usize,
        input: I,
        solve: impl Fn(&mut I) -> O,
    ) {
        self.0.throughput(Throughput::Elements(items as u64));
        self.0.bench_function(BenchmarkId::from_parameter(problem), |bencher| {
            bencher.iter_batched_ref(|| input.clone(), &solve, BatchSize::PerIteration);
        });
    }
}

fn main() {
    let mut criterion = grid_kit::quick_criterion!();
    let mut group = criterion.benchmark_group("grid-kit-benches");
    group.sampling_mode(SamplingMode::Flat);
    each_default(1 << 20, &mut Bench(group));
    criterion.final_summary();
}
