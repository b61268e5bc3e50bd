//! Time and peak memory at a large size and at ten times that. Both should grow about tenfold.
//!
//! Criterion cannot count memory, so this is a plain program that prints a Markdown table.

use std::env;
use std::hint::black_box;
use std::time::{Duration, Instant};

use grid_kit::Connectivity::{Eight, Four};
use grid_kit::{
    BitGrid, Dir, Element, Grid, Metric, Moves, Pathfinder, Pos, cost_field, cost_field_within,
    search_states,
};
use grid_kit_benches::{Visitor, blobs, disks, each_default, maze, noise};
use grid_kit_io::{Format, GridFile, Options, write_mask};
use grid_kit_measure::{Adjacency, BitVolume, Hull, Morphology, Objects, Operation, Spacing};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// For each routine: its least time, and the most bytes it held beyond its input.
#[derive(Default)]
struct Costs(Vec<(String, Duration, usize)>);

impl Visitor for Costs {
    fn visit<I: Clone, O>(&mut self, name: &str, _: usize, input: I, solve: impl Fn(&mut I) -> O) {
        let (mut time, mut bytes) = (Duration::MAX, 0);
        for _ in 0..3 {
            let mut input = input.clone();
            HEAP.reset_peak_usage();
            let (held, started) = (HEAP.current_usage(), Instant::now());
            let _answer = black_box(solve(&mut input));
            (time, bytes) = (time.min(started.elapsed()), HEAP.peak_usage() - held);
        }
        self.0.push((name.to_owned(), time, bytes));
    }
}

fn costs(items: usize) -> Costs {
    let mut costs = Costs::default();
    each_default(items, &mut costs);
    let mask = noise(items.isqrt(), 1, 0.75).mask(|&cell| cell == 1);
    let stepper = game_of_life::Stepper::default();
    let top_row = Grid::new(1, mask.cols(), ()).positions();
    costs.visit("dense Life, 100 generations", items, mask.clone(), |mask| {
        stepper.advance(mask, 100);
    });
    costs.visit("count regions", items, &mask, |mask| mask.regions(Four).count());
    costs.visit("fill holes", items, !&mask, |mask| mask.fill_holes(Four));
    costs.visit("distances", items, &mask, |mask| mask.distances(top_row.clone(), Four));
    costs.visit("cut cells", items, &mask, |mask| mask.cut_cells());
    costs.visit("close by a square of 15", items, &mask, |mask| mask.closed(&Element::square(7)));
    costs.visit("close by a disk of 15", items, &mask, |mask| mask.closed(&Element::disk(7)));
    costs.visit("distance transform", items, !&mask, |mask| {
        mask.distance_transform(Metric::Euclidean)
    });
    costs.visit("outlines", items, &mask, |mask| mask.regions(Four).outlines());
    costs.visit("thin noise", items, &mask, |mask| mask.thinned());
    costs.visit("thin a solid", items, !BitGrid::new(mask.rows(), mask.cols()), |mask| {
        mask.thinned()
    });
    objects(items, &mut costs);
    searches(&mask, &mut costs);
    let mut csv = Vec::new();
    write_mask(&mut csv, Format::Csv, &mask).expect("memory can be written to");
    costs.visit("read a table", items, csv.as_slice(), |csv| {
        GridFile::read(*csv, &Options::default()).and_then(|file| file.mask())
    });
    costs
}

fn objects(items: usize, costs: &mut Costs) {
    let image = disks(items.isqrt());
    let mask = image.mask(|&cell| cell == 1);
    costs.visit("measure objects", items, mask.regions(Four).labels(), |labels| {
        Objects::of_labels::<u32>([&*labels])?.measure_with::<u8>(Spacing::default(), [&image])
    });
    costs.visit("split objects", items, &mask, |mask| {
        Objects::of_mask([*mask], Adjacency::Faces).map(|objects| objects.split(0.0))
    });
    let side = (1..=items).take_while(|side| side.pow(3) <= items).count();
    let volume = blobs(side).mask(|&cell| cell == 1);
    let slices: Vec<_> =
        (0..side).map(|slice| volume.cropped((slice * side, 0), side, side)).collect();
    costs.visit("label a volume", items, &slices, |slices| {
        Objects::of_mask(*slices, Adjacency::Corners)
    });
    let volume = BitVolume::new(slices).expect("the slices are of one shape");
    costs.visit("holes of a volume", items, (), |()| volume.holes(Adjacency::Faces));
    costs.visit("distances in a volume", items, (), |()| {
        volume.distance_transform(Spacing::default())
    });
    costs.visit("nearest voxels", items, (), |()| volume.nearest_ones(Spacing::default()));
    costs.visit("hull of a volume", items, (), |()| {
        let ball = |slice: usize| {
            let squared = |at: usize| (2 * at).abs_diff(side).pow(2);
            BitGrid::from_fn(side, side, |pos| {
                squared(slice) + squared(pos.row) + squared(pos.col) < side * side
            })
        };
        let objects = Objects::of_mask((0..side).map(ball), Adjacency::Faces).ok()?.grouped();
        objects.iter().next().map(|cells| Hull::default().fit(cells).feret_max(Spacing::default()))
    });
    let corridors = BitVolume::from(maze(items.isqrt(), items.isqrt()).mask(|&cell| cell == 1));
    let start = BitGrid::from_fn(items.isqrt(), items.isqrt(), |pos| pos == Pos::default());
    let cross = BitVolume::from(BitGrid::from_fn(3, 3, |pos| pos.row == 1 || pos.col == 1));
    costs.visit("dilate through a maze", items, (), |()| {
        let flood = Morphology {
            structure: &cross,
            iterations: None,
            within: Some(&corridors),
            outside: false,
        };
        flood.apply(Operation::Dilate, start.clone().into())
    });
}

/// Each goes from the first cell of the largest region to its last.
fn searches(mask: &BitGrid, costs: &mut Costs) {
    let (regions, shape, items) = (mask.regions(Four), mask.shape(), mask.shape().area());
    let largest = regions.largest().expect("some cell is set");
    let from = largest.first();
    let to = regions.cells(largest.label()).last().unwrap_or(from);
    let finder = || Pathfinder::new(mask, Moves::EightNoCornerCutting);
    costs.visit("pathfinder, one query", items, (), |()| finder().path(from, to));
    let (mut walled, middle) = (mask.clone(), Pos::new(shape.rows() / 2, shape.cols() / 2));
    walled.paste((middle.row, 0), &BitGrid::new(1, shape.cols()));
    costs.visit("pathfinder, towards a goal behind a wall", items, (), |()| {
        Pathfinder::new(&walled, Moves::EightNoCornerCutting).path_towards(from, to)
    });
    costs.visit("straightest path", items, (), |()| mask.shortest_path(from, to, Eight));
    costs.visit("pathfinder, prepare", items, (), |()| finder().prepare());
    costs.visit("cost field", items, (), |()| {
        cost_field(shape, [from], Four, |_, next| mask[next].then_some(1 + next.col % 9))
    });
    costs.visit("cost field, every cell a start", items, (), |()| {
        let starts = mask.ones().map(|pos| (pos, -6 * pos.manhattan(from).cast_signed()));
        cost_field_within(shape, starts, Some(0), Four, |_, next| mask[next].then_some(5))
    });
    costs.visit("states, with the time", items, (), |()| {
        let mut search = search_states(shape, [(middle, 0_u32)], |pos, time, next| {
            shape.neighbours(pos, Four).chain([pos]).for_each(|to| next.push(to, time + 1, 1_u32));
        });
        search.try_best_paths(items / 4, |_, _| false)
    });
    let pillars =
        BitGrid::from_fn(shape.rows(), shape.cols(), |pos| pos.row % 500 + pos.col % 500 > 0);
    costs.visit("field of view", items, (), |()| pillars.field_of_view(middle, usize::MAX));
    costs.visit("visible cells", items, (), |()| pillars.visible(middle, usize::MAX).count());
    costs.visit("where a unit fits", items, (), |()| pillars.fits(5, 9));
    let route = mask.shortest_path(from, to, Four).expect("they are in one region");
    costs.visit("smooth a path", items, (), |()| mask.smoothed(&route));
    costs.visit("terrain path", items, mask.to_grid(0_u8, 3), |tolls| {
        tolls.terrain_path(from, to, Eight, 1.5)
    });
    costs.visit("flood fill", items, mask.to_grid(0_u8, 1), |grid| grid.flood_fill(from, Four, 2));
    costs.visit("states, with turns", items, (), |()| {
        let mut search = search_states(shape, [(from, Dir::East)], |pos, facing, next| {
            if let Some(ahead) = mask.step(pos, facing).filter(|&ahead| mask[ahead]) {
                next.push(ahead, facing, 1);
            }
            next.push(pos, facing.turn_left(), 1000);
            next.push(pos, facing.turn_right(), 1000);
        });
        search.cost_to(to, Dir::East)
    });
}

fn main() {
    // `cargo bench` passes `--bench` alone. With a filter or flags of criterion's, this is not wanted.
    let items = match env::args().skip(1).collect::<Vec<_>>().as_slice() {
        [] => 1 << 10,
        [flag] if flag == "--bench" => 1 << 22,
        _ => return,
    };
    let (small, large) = (costs(items), costs(items * 10));
    if items < 1 << 22 {
        return println!("Testing scaling\nSuccess");
    }
    println!("| Routine | Time | At 10x | Growth | Peak KiB | At 10x |\n|---|--:|--:|--:|--:|--:|");
    for ((name, time, bytes), (_, later, more)) in small.0.into_iter().zip(large.0) {
        let growth = later.div_duration_f64(time);
        println!(
            "| {name} | {time:.1?} | {later:.1?} | {growth:.1} | {} | {} |",
            bytes / 1024,
            more / 1024
        );
    }
}
