//! Cell updates a second, by back end, rule, edges and threads.

use std::hint::black_box;
use std::num::NonZeroUsize;

use criterion::Throughput;
use grid_kit::{BitGrid, Edges};
use life_kernel::{Backend, Rule, Stepper};

const GENERATIONS: u32 = 16;

fn main() {
    let mut criterion = grid_kit::quick_criterion!();
    let mut group = criterion.benchmark_group("life-kernel");
    let mut rng = fastrand::Rng::with_seed(289);
    let alone = |rule| Stepper::new(rule).with_threads(NonZeroUsize::MIN);

    let mut boards = vec![
        ("torus/2048".to_owned(), 2048, alone(Rule::LIFE).with_edges(Edges::Wrapped)),
        ("any-rule/2048".to_owned(), 2048, alone(Rule::HIGH_LIFE)),
        ("one-thread/8192".to_owned(), 8192, alone(Rule::LIFE)),
        ("all-threads/8192".to_owned(), 8192, Stepper::default()),
    ];
    for backend in Backend::available() {
        let stepper = alone(Rule::LIFE).with_backend(backend);
        boards.push((format!("{}/2048", backend.name()), 2048, stepper));
        let block = std::array::from_fn(|_| rng.u64(..));
        group.throughput(Throughput::Elements(64 * 64 * 64 * u64::from(GENERATIONS)));
        group.bench_function(format!("{}/blocks", backend.name()), |bencher| {
            let keep = |_, rows: &_| _ = black_box(rows);
            bencher.iter(|| stepper.advance_blocks(64, GENERATIONS, |_| black_box(block), keep));
        });
    }
    for (name, side, stepper) in boards {
        let mut board = BitGrid::new(side, side);
        board.edit_words(|words| words.fill_with(|| rng.u64(..)));
        group.throughput(Throughput::Elements((side * side) as u64 * u64::from(GENERATIONS)));
        group.bench_function(name, |bencher| {
            bencher.iter(|| stepper.advance(&mut board, GENERATIONS.into()));
        });
    }
    group.finish();
    criterion.final_summary();
}
