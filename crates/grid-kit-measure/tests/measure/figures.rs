use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, SQRT_2};

use grid_kit::{BitGrid, Grid};
use grid_kit_measure::{Adjacency, Object, Objects, Spacing};
use itertools::{Itertools, iproduct};
use rstest::rstest;

use crate::{WIDTHS, assert_near, patchwork, real};

fn mean(values: impl Iterator<Item = f64> + Clone) -> f64 {
    values.clone().sum::<f64>() / real(values.count())
}

/// The variance of the points along a unit vector.
fn variance(points: &[[f64; 3]], along: [f64; 3]) -> f64 {
    let places =
        points.iter().map(|point| (0..3).map(|axis| point[axis] * along[axis]).sum::<f64>());
    let middle = mean(places.clone());
    mean(places.map(|place| (place - middle).powi(2)))
}

/// The greatest of `sign` times the variance along any direction, by climbing over the sphere.
fn extreme_variance(points: &[[f64; 3]], sign: f64) -> f64 {
    let at =
        |[a, b]: [f64; 2]| sign * variance(points, [a.sin(), a.cos() * b.sin(), a.cos() * b.cos()]);
    let (mut best, mut step) = ([0.0; 2], 0.5);
    while step > 1e-5 {
        let around = iproduct!(-3..=3, -3..=3)
            .map(|(a, b)| [best[0] + f64::from(a) * step, best[1] + f64::from(b) * step]);
        let (value, next) =
            around.map(|angles| (at(angles), angles)).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        step /= if value > at(best) + 1e-9 { 1.0 } else { 4.0 };
        best = next;
    }
    sign * at(best)
}

#[rstest]
fn every_figure_follows_its_definition(
    #[values(1, 3)] slices: usize,
    #[values("1,1,1", "3,0.5,0.5", "1,2,0.7")] spacing: Spacing,
) {
    let mut rng = fastrand::Rng::with_seed(3);
    let scale =
        [if slices > 1 { spacing.slice().unwrap() } else { 1.0 }, spacing.row(), spacing.col()];
    for cols in WIDTHS {
        let labels = (0..slices).map(|_| patchwork(&mut rng, 5, cols)).collect_vec();
        let image = (0..slices).map(|_| Grid::from_fn(5, cols, |_| rng.i16(..))).collect_vec();
        let all =
            iproduct!(0..slices, 0..5, 0..cols).into_group_map_by(|&(z, y, x)| labels[z][(y, x)]);
        let table = Objects::of_labels::<i64>(&labels)
            .unwrap()
            .measure_with::<i16>(spacing, &image)
            .unwrap();
        assert!(
            table.iter().map(|object| object.label).eq(all
                .keys()
                .copied()
                .filter(|&label| label != 0)
                .sorted())
        );
        let bounds = Objects::of_labels::<i64>(&labels).unwrap().bounds();
        assert!(table.iter().map(|object| &object.bounds).eq(&bounds));
        for object in table {
            let cells = all[&object.label].iter().map(|&(z, y, x)| [z, y, x]).collect_vec();
            let points = cells
                .iter()
                .map(|cell| [0, 1, 2].map(|axis| real(cell[axis]) * scale[axis]))
                .collect_vec();
            assert_near(object.area, real(cells.len()) * scale.iter().product::<f64>(), 1e-9);
            let mut touches = false;
            for (axis, side) in [slices, 5, cols].into_iter().enumerate() {
                assert_near(
                    object.centroid[axis],
                    mean(points.iter().map(|point| point[axis])),
                    1e-9,
                );
                let (least, most) =
                    cells.iter().map(|cell| cell[axis]).minmax().into_option().unwrap();
                assert_eq!(object.bounds[axis], least..most + 1);
                touches |= (axis > 0 || slices > 1) && (least == 0 || most + 1 == side);
            }
            assert_eq!(object.touches_border, touches);

            let values = cells.iter().map(|&[z, y, x]| f64::from(image[z][(y, x)]));
            let intensity = object.intensity.unwrap();
            assert_near(intensity.mean, mean(values.clone()), 1e-9);
            assert_near(intensity.sum, values.clone().sum(), 0.0);
            let squares = values.clone().map(|value| (value - intensity.mean).powi(2));
            assert_near(intensity.std, mean(squares).sqrt(), 1e-9);
            assert_eq!(values.minmax().into_option(), Some((intensity.min, intensity.max)));

            assert_eq!(object.planar.is_some(), slices == 1);
            if slices == 1 {
                check_planar(
                    &object,
                    &points,
                    &labels[0].mask(|&label| label == object.label),
                    spacing,
                );
            } else if cols < 64 {
                assert_near(object.major_axis.powi(2), 20.0 * extreme_variance(&points, 1.0), 1e-3);
                assert_near(
                    object.minor_axis.powi(2),
                    20.0 * extreme_variance(&points, -1.0),
                    1e-3,
                );
            }
        }
    }
}

fn check_planar(object: &Object, points: &[[f64; 3]], mask: &BitGrid, spacing: Spacing) {
    let planar = object.planar.unwrap();
    let along = |angle: f64| variance(points, [0.0, angle.cos(), angle.sin()]);
    let (most, least) = (along(planar.orientation), along(planar.orientation + FRAC_PI_2));
    assert!(planar.orientation.abs() <= FRAC_PI_2);
    assert!((0..90).all(|step| along(PI * real(step) / 90.0) <= most + 1e-9));
    assert_near(object.major_axis.powi(2), 16.0 * most, 1e-9);
    assert_near(object.minor_axis.powi(2), 16.0 * least, 1e-9);
    assert_near(planar.eccentricity.powi(2) * most, most - least, 1e-9);
    assert_near(planar.circularity, 4.0 * PI * object.area / planar.perimeter.powi(2), 1e-9);
    if (spacing.row() - spacing.col()).abs() < 1e-9 {
        let entries = |by: (isize, isize)| {
            real(
                mask.ones().filter(|&pos| !mask.step(pos, by).is_some_and(|pos| mask[pos])).count(),
            )
        };
        let crofton = FRAC_PI_4
            * (entries((0, 1)) + entries((1, 0)) + (entries((1, 1)) + entries((1, -1))) / SQRT_2);
        assert_near(planar.perimeter, crofton * spacing.row(), 1e-9);
    }
}

#[rstest]
fn a_disk_has_its_true_perimeter_whatever_the_shape_of_a_cell(
    #[values("1,1", "2,0.5", "0.4,1")] spacing: Spacing,
) {
    let is_in = |pos: grid_kit::Pos| {
        (real(pos.row) * spacing.row() - 70.3).hypot(real(pos.col) * spacing.col() - 70.1) <= 60.0
    };
    let disk = &Objects::of_mask([BitGrid::from_fn(340, 340, is_in)], Adjacency::Faces)
        .unwrap()
        .measure(spacing)[0];
    assert_near(disk.planar.unwrap().perimeter, 120.0 * PI, 0.01);
    assert_near(disk.minor_axis, 120.0, 0.01);
    assert!(!disk.touches_border);
}
