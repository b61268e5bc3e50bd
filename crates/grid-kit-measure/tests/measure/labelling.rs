use std::collections::HashMap;

use grid_kit::{BitGrid, Grid};
use grid_kit_measure::{Adjacency, Error, Objects, Spacing, columns, distance_transform};
use itertools::{Itertools, iproduct};
use rstest::rstest;

use crate::{WIDTHS, noise, patchwork, real};

/// A flood from each voxel in raster order. Neighbours differ along at most `axes` axes.
fn flooded(slices: &[BitGrid], axes: usize) -> Grid<u32> {
    let mut labels = slices.iter().map(|slice| slice.to_grid(0, u32::MAX)).collect_vec();
    let sides = [slices.len(), slices[0].rows(), slices[0].cols()];
    let mut count = 0;
    for first @ (z, y, x) in iproduct!(0..sides[0], 0..sides[1], 0..sides[2]) {
        count += u32::from(labels[z][(y, x)] == u32::MAX);
        let mut stack = vec![first];
        while let Some((z, y, x)) = stack.pop() {
            if labels[z][(y, x)] == u32::MAX {
                labels[z][(y, x)] = count;
                let near = |at: usize, axis: usize| at.saturating_sub(1)..sides[axis].min(at + 2);
                let around = iproduct!(near(z, 0), near(y, 1), near(x, 2));
                stack
                    .extend(around.filter(|&(c, b, a)| {
                        c.abs_diff(z) + b.abs_diff(y) + a.abs_diff(x) <= axes
                    }));
            }
        }
    }
    Grid::from_fn(sides[0] * sides[1], sides[2], |pos| {
        labels[pos.row / sides[1]][(pos.row % sides[1], pos.col)]
    })
}

#[rstest]
#[case(Adjacency::Faces, 1)]
#[case(Adjacency::Edges, 2)]
#[case(Adjacency::Corners, 3)]
fn volumes_are_labelled_as_a_flood_labels_them(#[case] adjacency: Adjacency, #[case] axes: usize) {
    let check = |slices: &[BitGrid]| {
        assert_eq!(
            Objects::of_mask(slices, adjacency).unwrap().to_labels(),
            Some(flooded(slices, axes))
        );
    };
    for bits in 0..1 << 12 {
        check(&[0, 6].map(|first| {
            BitGrid::from_fn(2, 3, |pos| bits >> (first + 3 * pos.row + pos.col) & 1 == 1)
        }));
    }
    let mut rng = fastrand::Rng::with_seed(1);
    for (cols, slices, _) in iproduct!(WIDTHS, [1, 2, 5], 0..4) {
        check(
            &(0..slices)
                .map(|_| noise(&mut rng, 6, cols) & &noise(&mut rng, 6, cols))
                .collect_vec(),
        );
    }
}

#[rstest]
#[case(Adjacency::Faces, 1)]
#[case(Adjacency::Edges, 2)]
#[case(Adjacency::Corners, 3)]
fn the_pieces_of_each_label_are_those_of_its_mask(
    #[case] adjacency: Adjacency,
    #[case] axes: usize,
) {
    let mut rng = fastrand::Rng::with_seed(9);
    for (cols, slices) in iproduct!(WIDTHS, [1, 2, 4]) {
        let volume = (0..slices).map(|_| patchwork(&mut rng, 5, cols)).collect_vec();
        let (pieces, values) = Objects::of_labels::<i64>(&volume).unwrap().pieces(adjacency);
        let cells = || volume.iter().flat_map(Grid::iter).copied();
        let flood = |label| {
            flooded(
                &volume.iter().map(|slice| slice.mask(|&cell| cell == label)).collect_vec(),
                axes,
            )
        };
        let floods: HashMap<_, _> = cells().unique().map(|label| (label, flood(label))).collect();
        let names = cells().enumerate().map(|(at, label)| (label, floods[&label].as_slice()[at]));
        let in_order = names.clone().filter(|name| name.0 != 0).unique().collect_vec();
        let wanted = names
            .map(|name| in_order.iter().position(|&other| other == name).map_or(0, |at| at + 1));
        assert_eq!(pieces.to_labels::<usize>().unwrap().into_vec(), wanted.collect_vec());
        assert_eq!(values, in_order.iter().map(|name| name.0).collect_vec());
    }
}

#[test]
fn each_channel_is_measured_past_its_gaps() {
    let objects = Objects::of_labels::<u8>([Grid::from([[1, 1, 1, 2]])]).unwrap();
    let channels =
        [[1.0, f64::NAN, 5.0, f64::NAN], [2.0, 4.0, 9.0, 7.0]].map(|row| [Grid::from([row])]);
    let table = objects.measure_with_channels::<f64, _>(Spacing::default(), channels).unwrap();
    let shown = |object| {
        let of_channels = columns(object).filter(|(name, _)| name.ends_with(['0', '1']));
        of_channels.map(|(name, value)| format!("{name} {value:.1}")).join(", ")
    };
    assert_eq!(
        shown(&table[0]),
        "mean_0 3.0, mean_1 5.0, min_0 1.0, min_1 2.0, max_0 5.0, max_1 9.0, sum_0 6.0, sum_1 15.0, std_0 2.0, std_1 2.9"
    );
    assert_eq!(
        shown(&table[1]),
        "mean_0 NaN, mean_1 7.0, min_0 NaN, min_1 7.0, max_0 NaN, max_1 7.0, sum_0 NaN, sum_1 7.0, std_0 NaN, std_1 0.0"
    );
}

#[test]
fn slices_and_images_of_another_size_are_refused() {
    let (small, large) = (BitGrid::new(2, 2), BitGrid::new(2, 3));
    assert!(matches!(
        Objects::of_mask([&small, &large], Adjacency::Faces),
        Err(Error::WrongShape { .. })
    ));
    let objects = Objects::of_mask([&small, &small], Adjacency::Faces).unwrap();
    let with =
        |slices: Vec<Grid<u8>>| objects.measure_with(Spacing::default(), slices).unwrap_err();
    assert!(matches!(with(vec![Grid::new(2, 3, 0); 2]), Error::WrongShape { .. }));
    assert_eq!(with(vec![Grid::new(2, 2, 0); 3]), Error::WrongSlices { found: 3, expected: 2 });
}

#[test]
fn a_label_that_does_not_fit_is_not_cut_down() {
    let objects = Objects::of_labels([Grid::from([[300, 0]])]).unwrap();
    assert_eq!(
        (objects.to_labels::<u8>(), objects.to_labels()),
        (None, Some(Grid::from([[300_u16, 0]])))
    );
}

#[rstest]
fn distances_are_exact_for_any_spacing(
    #[values("1,1", "0.5,0.5", "2,0.5", "0.3,7")] spacing: Spacing,
) {
    let mut rng = fastrand::Rng::with_seed(2);
    for (cols, density) in iproduct!(WIDTHS, [0.0, 0.01, 0.1, 0.6]) {
        let mask = BitGrid::from_fn(9, cols, |_| rng.f64() < density);
        let distances = distance_transform(&mask, spacing);
        for pos in mask.shape().positions() {
            let to = |one: grid_kit::Pos| {
                (real(pos.row.abs_diff(one.row)) * spacing.row())
                    .hypot(real(pos.col.abs_diff(one.col)) * spacing.col())
            };
            let (found, nearest) =
                (f64::from(distances[pos]), mask.ones().map(to).fold(f64::INFINITY, f64::min));
            assert!(
                (found - nearest).abs() <= 1e-6 * found.min(nearest)
                    || found.min(nearest).is_infinite()
            );
        }
    }
}
