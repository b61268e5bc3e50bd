//! The figures of one object's cells.

use grid_kit::{BitGrid, Connectivity, Grid, Pos};
use grid_kit_measure::{Adjacency, Hull, Objects, Sampler, Spacing};
use itertools::{Itertools, iproduct};
use rstest::rstest;

use crate::{assert_near, noise, real};

fn one_object(mask: &BitGrid) -> Objects {
    Objects::of_labels([mask.to_grid(0_u8, 1)]).unwrap()
}

/// In half cells.
fn doubled(pos: Pos) -> [i32; 2] {
    [pos.row, pos.col].map(|index| 2 * i32::try_from(index).unwrap())
}

fn diamonds(mask: &BitGrid) -> Vec<[i32; 2]> {
    let corners = |[y, x]: [i32; 2]| [[y - 1, x], [y + 1, x], [y, x - 1], [y, x + 1]];
    mask.ones().map(doubled).flat_map(corners).collect()
}

/// The cells that no line through two of the diamonds' corners parts from all of them.
fn convex_image(mask: &BitGrid) -> BitGrid {
    let points = diamonds(mask);
    let is_left = |a: [i32; 2], b: [i32; 2], c: [i32; 2]| {
        (b[0] - a[0]) * (c[1] - a[1]) >= (b[1] - a[1]) * (c[0] - a[0])
    };
    let edges = iproduct!(&points, &points)
        .filter(|&(&a, &b)| a != b && points.iter().all(|&c| is_left(a, b, c)))
        .collect_vec();
    BitGrid::from_fn(mask.rows(), mask.cols(), |pos| {
        edges.iter().all(|&(&a, &b)| is_left(a, b, doubled(pos)))
    })
}

#[rstest]
fn solidity_and_feret_are_those_of_the_diamonds_hull(#[values("1,1", "3,0.7")] spacing: Spacing) {
    let (mut rng, mut hull) = (fastrand::Rng::with_seed(5), Hull::default());
    for _ in 0..150 {
        let (rows, cols) = (rng.usize(1..12), rng.usize(1..16));
        let mut mask = BitGrid::new(rows, cols);
        (0..rng.usize(1..9)).for_each(|_| mask.set((rng.usize(..rows), rng.usize(..cols)), true));
        let (objects, convex) = (one_object(&mask), convex_image(&mask));
        let found = hull.fit(objects.grouped().iter().next().unwrap()).rows();
        assert!(found.eq(convex.runs().map(|run| run.cols)), "{mask}");

        let planar = objects.measure(spacing)[0].planar.unwrap();
        assert_near(planar.solidity, real(mask.count_ones()) / real(convex.count_ones()), 0.0);
        let corners = diamonds(&convex);
        let distances = iproduct!(&corners, &corners).map(|(a, b)| {
            (f64::from(a[0] - b[0]) * spacing.row()).hypot(f64::from(a[1] - b[1]) * spacing.col())
        });
        assert_near(planar.feret_max, distances.fold(0.0, f64::max) / 2.0, 1e-12);
    }
}

#[test]
fn holes_and_the_euler_number_follow_from_the_regions() {
    let mut rng = fastrand::Rng::with_seed(6);
    for _ in 0..100 {
        let mask = !noise(&mut rng, 7, 9);
        for cells in one_object(&mask).grouped().iter() {
            let holes = cells.holes().into_iter();
            let holes = holes.flat_map(|([_, row], cols)| cols.map(move |col| Pos::new(row, col)));
            assert!(holes.sorted().eq(mask.holes(Connectivity::Eight).ones()), "{mask}");
            let pieces = mask.regions(Connectivity::Eight).count();
            let holes = mask.holes(Connectivity::Four).regions(Connectivity::Four).count();
            assert_eq!(
                Some(cells.euler_number()),
                pieces.checked_signed_diff(holes).map(|number| number as i64)
            );
        }
    }
}

#[rstest]
#[case::cavity([false, true, false], 2, 1)]
#[case::tunnel([true, true, true], 0, 0)]
#[case::pit([true, true, false], 1, 0)]
fn a_cube_with_cells_out_of_its_axis(
    #[case] out: [bool; 3],
    #[case] euler: i64,
    #[case] holes: usize,
) {
    let slices = out.map(|is_out| BitGrid::from_fn(3, 3, |pos| !is_out || pos != Pos::new(1, 1)));
    let grouped = Objects::of_mask(slices, Adjacency::Faces).unwrap().grouped();
    assert!(
        grouped
            .iter()
            .map(|cells| (cells.euler_number(), cells.holes().len()))
            .eq([(euler, holes)])
    );
}

#[rstest]
#[case::square(BitGrid::from_fn(4, 6, |_| true), 16.0)]
#[case::diamond(BitGrid::from_fn(5, 5, |pos| pos.row.abs_diff(2) + pos.col.abs_diff(2) <= 2), 128_f64.sqrt())]
fn the_centre_line_joins_the_outermost_cells(#[case] mask: BitGrid, #[case] length: f64) {
    let grouped = one_object(&mask).grouped();
    assert_near(grouped.iter().next().unwrap().centre_line_perimeter(), length, 1e-12);
}

/// The object is larger than a batch, and its first value is far from the rest.
#[rstest]
#[case(0.0, 1.0)]
#[case(1e15, 1.0)]
#[case(2_f64.powi(63), 2048.0)]
fn an_offset_costs_the_spread_no_digits(#[case] offset: f64, #[case] unit: f64) {
    let mut rng = fastrand::Rng::with_seed(7);
    let mut steps = Grid::from_fn(3, 2500, |_| real(rng.usize(..5)));
    steps[(0, 0)] = 900.0;
    let mean = steps.iter().sum::<f64>() / 7500.0;
    let std = (steps.iter().map(|step| (step - mean).powi(2)).sum::<f64>() / 7500.0).sqrt();
    let (objects, image) =
        (one_object(&!BitGrid::new(3, 2500)), steps.map(|step| offset + step * unit));
    let found = objects.measure_with::<f64>(Spacing::default(), [&image]).unwrap()[0].intensity;
    assert_near(found.unwrap().std, std * unit, 1e-12);

    let pixels = Sampler::pixels(image.as_slice(), image.shape(), |value| value);
    let median = Sampler::default().median(objects.grouped().iter().next().unwrap(), &pixels);
    assert_near(median, offset + 2.0 * unit, 0.0);
}

#[test]
fn weighted_moments_are_sums_over_the_cells() {
    let mut rng = fastrand::Rng::with_seed(8);
    let mask =
        BitGrid::from_fn(6, 12, |pos| pos.row >= 2 && pos.col >= 1 && (pos.row + pos.col) % 5 > 0);
    let image = Grid::from_fn(6, 12, |_| rng.f64());
    let pixels = Sampler::pixels(image.as_slice(), image.shape(), |value| value);
    let (grouped, spacing) = (one_object(&mask).grouped(), Spacing::new(2.0, 0.5).unwrap());
    let cells = grouped.iter().next().unwrap();
    let [found, ..] = Sampler::default().moments(cells, &pixels, [0.0, 1.0, 3.0], spacing);
    for (down, right) in iproduct!(0..4, 0..4) {
        let term = |pos: Pos| {
            let (row, col) = (2.0 * real(pos.row - 2) - 1.0, 0.5 * real(pos.col - 1) - 3.0);
            image[pos] * row.powf(real(down)) * col.powf(real(right))
        };
        assert_near(found[down][right], mask.ones().map(term).sum(), 1e-12);
    }
}

#[test]
fn the_hull_of_a_tetrahedrons_corners_is_the_tetrahedron() {
    let corners = [[0, 0, 0], [6, 0, 0], [0, 6, 0], [0, 0, 6]];
    let slice =
        |slice| Grid::from_fn(7, 7, |pos| u8::from(corners.contains(&[slice, pos.row, pos.col])));
    let objects = Objects::of_labels((0..7).map(slice)).unwrap().grouped();
    let mut hull = Hull::default();
    let rows = hull.fit(objects.iter().next().unwrap()).rows();
    assert!(
        rows.eq(iproduct!(0..7, 0..7).map(|(slice, row)| 0..7_usize.saturating_sub(slice + row)))
    );
    // From half a cell behind one corner to half a cell before another.
    assert_near(hull.feret_max("2,1,1".parse().unwrap()), 14.0_f64.hypot(6.0), 1e-12);
}
