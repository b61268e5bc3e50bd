//! Each engine on a chaotic, a young and a regular pattern, a step after a small edit, and the RLE reader and writer.

use criterion::{BatchSize, Throughput};
use life_universe::{BitGrid, Cell, Engine, Format, Options, Universe};

fn main() {
    let mut criterion = grid_kit::quick_criterion!();
    let mut group = criterion.benchmark_group("life-universe");

    let mut rng = fastrand::Rng::with_seed(289);
    let board = BitGrid::from_fn(1024, 1024, |_| rng.bool());
    let soup = Universe::from_board(&board, &Options::default()).unwrap();
    let mut rle = Vec::new();
    soup.write(&mut rle, Format::Rle).unwrap();

    let acorn = b"bo$3bo$2o2b3o!";
    let switch_engine = b"8ob5o3b3o6b7ob5o!";
    let patterns: [(&str, &[u8], u32); 3] =
        [("soup", &rle, 1000), ("acorn", acorn, 5206), ("switch-engines", switch_engine, 30_000)];
    for (name, file, generations) in patterns {
        group.throughput(Throughput::Elements(generations.into()));
        for engine in [Engine::Auto, Engine::Tiles, Engine::HashLife] {
            let start = Universe::read(file, &Options::default().with_engine(engine)).unwrap();
            group.bench_function(format!("{name}/{engine}"), |bencher| {
                let run = |universe: &mut Universe| universe.advance(generations).unwrap();
                bencher.iter_batched_ref(|| start.clone(), run, BatchSize::PerIteration);
            });
        }
    }

    group.throughput(Throughput::Elements(1));
    let mut running = soup.clone();
    running.advance(5000).unwrap();
    group.bench_function("step/alone", |bencher| bencher.iter(|| running.step().unwrap()));
    group.bench_function("step/after-edits", |bencher| {
        bencher.iter(|| {
            let cut = running.copy(500..503, 500..503).unwrap();
            running.clear(500..503, 500..503).unwrap();
            running.paste(Cell::default(), &cut).unwrap();
            running.step().unwrap();
        });
    });

    group.throughput(Throughput::Bytes(rle.len() as u64));
    group.bench_function("read/rle", |bencher| {
        bencher.iter(|| Universe::read(rle.as_slice(), &Options::default()).unwrap());
    });
    group.bench_function("write/rle", |bencher| {
        bencher.iter(|| soup.write(std::io::sink(), Format::Rle).unwrap());
    });
    group.finish();
    criterion.final_summary();
}
