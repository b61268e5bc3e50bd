//! Each of the kit's routines on noise, at a puzzle's size and at a photograph's.

use criterion::{BenchmarkId, Throughput};
use grid_kit::Connectivity::{Eight, Four};
use grid_kit::{BitGrid, Dsu, Element, Grid, Metric, Moves, Pathfinder, Pos, bfs, cost_field};

struct Input {
    bytes: Grid<u8>,
    mask: BitGrid,
    /// The first and last cells of the largest region.
    ends: (Pos, Pos),
}

/// A routine returns a number that depends on its work.
type Routine = fn(&Input) -> usize;

const ROUTINES: &[(&str, Routine)] = &[
    ("pack", |input| input.bytes.mask(|&byte| byte != 0).count_ones()),
    ("unpack", |input| std::hint::black_box(input.mask.to_bytes()).len()),
    ("regions", |input| input.mask.regions(Four).count()),
    ("regions-of-values", |input| input.bytes.regions(Eight).count()),
    ("labels", |input| std::hint::black_box(input.mask.regions(Four).labels()).rows()),
    ("facts", |input| input.mask.regions(Four).facts().len()),
    ("holes", |input| (!&input.mask).holes(Four).count_ones()),
    ("outlines", |input| input.mask.regions(Four).outlines().len()),
    ("close", |input| std::hint::black_box(input.mask.closed(&Element::square(2))).rows()),
    ("thin", |input| std::hint::black_box(input.mask.thinned()).rows()),
    ("distance-transform", |input| {
        std::hint::black_box(input.mask.distance_transform(Metric::Euclidean)).rows()
    }),
    ("cut-cells", |input| input.mask.cut_cells().len()),
    ("distances", |Input { mask, ends, .. }| {
        mask.distances([ends.0], Four).get(ends.1).unwrap_or(0)
    }),
    ("lazy-bfs", |Input { mask, ends, .. }| {
        bfs(mask.shape(), [ends.0], Four, |pos| mask[pos]).count()
    }),
    ("octile-path", |Input { mask, ends, .. }| {
        mask.octile_path(ends.0, ends.1).map_or(0, |route| route.cells().len())
    }),
    ("pathfinder", |Input { mask, ends, .. }| {
        let route = Pathfinder::new(mask, Moves::EightNoCornerCutting).path(ends.0, ends.1);
        route.map_or(0, |route| route.cells().len())
    }),
    ("cost-field", |Input { mask, ends, .. }| {
        let step = |_, to: Pos| mask[to].then_some(1 + to.col % 9);
        cost_field(mask.shape(), [ends.0], Four, step).get(ends.1).unwrap_or(0)
    }),
    ("dsu", join_neighbours),
];

fn join_neighbours(Input { mask, .. }: &Input) -> usize {
    let shape = mask.shape();
    let mut sets = Dsu::new(shape.area());
    for pos in mask.ones() {
        for next in mask.neighbours(pos, Four).filter(|&next| next < pos && mask[next]) {
            sets.union(shape.index_of(pos), shape.index_of(next));
        }
    }
    sets.count()
}

fn input(side: usize) -> Input {
    let mut rng = fastrand::Rng::with_seed(1);
    let bytes = Grid::from_fn(side, side, |_| u8::from(rng.f64() < 0.75));
    let mask = bytes.mask(|&byte| byte != 0);
    let regions = mask.regions(Four);
    let largest = regions.largest().expect("some cell is set");
    let last = regions.cells(largest.label()).last().expect("a region has a cell");
    Input { bytes, mask, ends: (largest.first(), last) }
}

fn main() {
    let mut criterion = grid_kit::quick_criterion!();
    let mut group = criterion.benchmark_group("grid-kit");
    group.sampling_mode(criterion::SamplingMode::Flat);
    for side in [30, 2048] {
        let input = input(side);
        group.throughput(Throughput::Elements((side * side) as u64));
        for (name, routine) in ROUTINES {
            let id = BenchmarkId::from_parameter(format!("{name} {side}x{side}"));
            group.bench_function(id, |bencher| bencher.iter(|| routine(&input)));
        }
    }
    group.finish();
    criterion.final_summary();
}
