use grid_kit::Connectivity::{Eight, Four};
use grid_kit::{BitGrid, Grid, Pos};
use grid_kit_measure::Segmentation::{self, Labels, Mask};
use grid_kit_measure::{Adjacency, Error, Footprint, Objects, Step};
use itertools::{Itertools, iproduct};
use rstest::rstest;

use crate::{WIDTHS, noise, patchwork, real};

fn after(before: Segmentation, step: &str) -> Segmentation {
    before.apply(step.parse().unwrap(), Footprint::Disk, Adjacency::Faces)
}

fn labels_after(before: Segmentation, step: &str) -> Grid<i64> {
    let Labels(labels) = after(before, step) else { panic!("{step} lost the labels") };
    labels
}

#[rstest]
#[case("clear-border", "#...../..#.../....##", "....../..#.../......")]
#[case("fill=1", "######/#.#..#/######", "######/###..#/######")]
#[case("fill=2", "######/#.#..#/######", "######/######/######")]
#[case("open=0,1", "#####./.#..../.#.##.", "#####./....../......")]
#[case("dilate=1,0", "....../..#.../......", "..#.../..#.../..#...")]
#[case("prune=1", "...#.../#######", "......./#######")]
#[case("prune=1", "...#.../...#.../#######", "...#.../...#.../#######")]
#[case("prune=2", "....#..../....#..../#########", "........./........./#########")]
#[case(
    "prune=2",
    "####.####/....#..../....#..../....#....",
    "####.####/....#..../........./........."
)]
#[case("prune=9", ".####.", ".####.")]
fn steps_on_a_mask(#[case] step: &str, #[case] before: &str, #[case] wanted: &str) {
    let mask = |picture: &str| Mask(picture.replace('/', "\n").parse().unwrap());
    assert_eq!(after(mask(before), step), mask(wanted));
}

#[rstest]
#[case::by_default(None, 5, 1)]
#[case::as_given(Some(Adjacency::Faces), 0, 0)]
fn objects_join_across_corners_and_holes_do_not(
    #[case] given: Option<Adjacency>,
    #[case] on: usize,
    #[case] count: usize,
) {
    // Its hole leaks across corners too, and is still filled.
    let diamond = Mask(".#.\n#.#\n.#.".parse().unwrap());
    let steps = ["min-area=2", "fill"].map(|step| step.parse().unwrap());
    let after = diamond.apply_all(&steps, Footprint::Square, given);
    let adjacency = given.unwrap_or(Adjacency::Corners);
    assert_eq!((after.to_mask().count_ones(), after.objects(adjacency).count()), (on, count));
}

#[test]
fn pruning_keeps_regions_and_holes() {
    let mut rng = fastrand::Rng::with_seed(4);
    let topology = |mask: &BitGrid| {
        (mask.regions(Eight).count(), (!mask.padded(1, false)).regions(Four).count())
    };
    let mut removed = 0;
    for (cols, step) in iproduct!(WIDTHS, ["prune=1", "prune=3", "prune=99"]) {
        let skeleton = noise(&mut rng, 30, cols).thinned();
        let pruned = after(Mask(skeleton.clone()), step).to_mask();
        assert_eq!(
            (topology(&pruned), (&pruned - &skeleton).count_ones()),
            (topology(&skeleton), 0)
        );
        removed += (skeleton - &pruned).count_ones();
    }
    assert!(removed > 100);
}

#[rstest]
fn each_label_is_treated_as_a_mask_of_its_own(
    #[values("erode=1", "open=1", "close=2", "open=0,2", "dilate=0,1", "thin", "prune=2")]
    step: &str,
) {
    let mut rng = fastrand::Rng::with_seed(5);
    for cols in WIDTHS {
        let coarse = patchwork(&mut rng, 6, cols);
        let mut before = Grid::from_fn(18, cols, |pos| coarse[(pos.row / 3, pos.col)]);
        before[(9, cols / 2)] = 5;
        assert_eq!(labels_after(Labels(before.clone()), step), one_by_one(&before, step));
    }
    for before in sprawling() {
        assert_eq!(labels_after(Labels(before.clone()), step), one_by_one(&before, step));
    }
}

fn one_by_one(before: &Grid<i64>, step: &str) -> Grid<i64> {
    let mut wanted = before.map(|_| 0);
    for &label in before.iter().filter(|&&label| label != 0).unique().sorted().rev() {
        let alone = after(Mask(before.mask(|&cell| cell == label)), step).to_mask();
        alone
            .ones()
            .filter(|&pos| [0, label].contains(&before[pos]))
            .for_each(|pos| wanted[pos] = label);
    }
    wanted
}

/// Labels whose boxes are nearly empty: rings that touch or nearly do, and blobs that each have a stray cell.
fn sprawling() -> [Grid<i64>; 3] {
    let ring = |pos: Pos| {
        i64::try_from((pos.row.abs_diff(75).pow(2) + pos.col.abs_diff(80).pow(2)).isqrt()).unwrap()
    };
    let nested =
        |gap: i64| {
            Grid::from_fn(150, 150, |pos| {
                if ring(pos) % (2 + gap) < 2 { ring(pos) / (2 + gap) } else { 0 }
            })
        };
    let (mut random, mut strays) = (fastrand::Rng::with_seed(6), Grid::new(130, 130, 0));
    for label in 1..50 {
        let (row, col) = (130.0 * random.f64(), 130.0 * random.f64());
        disks(&[(row, col), (row + 4.0, col + 4.0)], 3.5).paint(&mut strays, label);
        strays[(random.usize(..130), random.usize(..130))] = label;
    }
    [nested(0), nested(2), strays]
}

#[test]
fn a_label_is_split_as_it_would_be_alone() {
    for before in sprawling() {
        let parts = labels_after(Labels(before.clone()), "split");
        let mut count = 0;
        for &label in before.iter().filter(|&&label| label != 0).unique() {
            let own = before.mask(|&cell| cell == label);
            let alone = labels_after(Labels(own.to_grid(0, 1)), "split");
            let pairs = own.ones().map(|pos| (parts[pos], alone[pos])).unique().collect_vec();
            assert!(
                pairs.iter().map(|pair| pair.0).all_unique()
                    && pairs.iter().map(|pair| pair.1).all_unique()
            );
            assert_eq!(pairs[0].0, label);
            count += pairs.len();
        }
        assert_eq!(parts.iter().filter(|&&label| label != 0).unique().count(), count);
    }
}

#[rstest]
#[case("dilate=2", [[9, 0, 0, 0, 0, 2, 0, 0, 0]], [[9, 9, 9, 2, 2, 2, 2, 2, 0]])]
#[case("min-area=3", [[9, 9, 2, 2, 0, 9, 0, 0, 0]], [[9, 9, 0, 0, 0, 9, 0, 0, 0]])]
#[case("max-area=2", [[9, 9, 2, 2, 0, 9, 0, 0, 0]], [[0, 0, 2, 2, 0, 0, 0, 0, 0]])]
#[case("largest", [[9, 9, 2, 2, 0, 2, 0, 0, 0]], [[0, 0, 2, 2, 0, 2, 0, 0, 0]])]
fn steps_on_labels(
    #[case] step: &str,
    #[case] before: [[i64; 9]; 1],
    #[case] wanted: [[i64; 9]; 1],
) {
    assert_eq!(labels_after(Labels(Grid::from(before)), step), Grid::from(wanted));
}

#[test]
fn small_holes_take_the_label_around_them() {
    let before = Grid::from([[4, 4, 4, 8, 8, 8, 8], [4, 0, 4, 8, 0, 0, 8], [4, 4, 4, 8, 8, 8, 8]]);
    assert_eq!(labels_after(Labels(before), "fill=1").row(1), [4, 4, 4, 8, 0, 0, 8]);
}

#[test]
fn a_volume_takes_only_the_steps_that_choose_objects() {
    let slices = ["...\n...\n..#", "...\n.#.\n...", "...\n...\n..."]
        .map(|slice| slice.parse::<BitGrid>().unwrap());
    let objects = Objects::of_mask(&slices, Adjacency::Faces).unwrap();
    let inner = objects.clone().apply(Step::ClearBorder).unwrap();
    assert_eq!((inner.count(), inner.to_labels::<u8>().unwrap()[(4, 1)]), (1, 1));
    assert_eq!(objects.apply(Step::Split(0)), Err(Error::StepOnStack));
}

fn disks(centres: &[(f64, f64)], radius: f64) -> BitGrid {
    let is_in = |pos: Pos| {
        centres.iter().any(|(row, col)| (real(pos.row) - row).hypot(real(pos.col) - col) <= radius)
    };
    BitGrid::from_fn(130, 130, is_in)
}

#[test]
fn a_lone_ellipse_stays_whole() {
    let mut rng = fastrand::Rng::with_seed(6);
    for _ in 0..300 {
        let (short, angle, centre) = (2.0 + 10.0 * rng.f64(), 3.2 * rng.f64(), 64.0 + rng.f64());
        let long = short * (1.0 + 5.0 * rng.f64());
        let ellipse = BitGrid::from_fn(130, 130, |pos| {
            let (y, x) = (real(pos.row) - centre, real(pos.col) - centre);
            ((x * angle.cos() + y * angle.sin()) / long)
                .hypot((y * angle.cos() - x * angle.sin()) / short)
                <= 1.0
        });
        assert_eq!(Objects::of_mask([ellipse], Adjacency::Corners).unwrap().split(0.0).count(), 1);
    }
}

#[test]
fn a_chain_of_disks_is_cut_at_its_necks() {
    let mut rng = fastrand::Rng::with_seed(7);
    for _ in 0..60 {
        let (radius, angle) = (6.0 + 10.0 * rng.f64(), 3.2 * rng.f64());
        let gap = radius * (1.3 + 0.5 * rng.f64());
        let centres =
            [-gap, 0.0, gap].map(|along| (64.2 + along * angle.sin(), 64.7 + along * angle.cos()));
        let mask = disks(&centres, radius);
        let labels = labels_after(Mask(mask.clone()), "split");
        assert_eq!(labels.mask(|&label| label != 0), mask);
        assert_eq!(
            labels.iter().copied().filter(|&label| label != 0).unique().collect_vec(),
            [1, 2, 3]
        );
        // The middle of each disk is all in one part, and no two share it.
        let cores = centres.map(|centre| {
            disks(&[centre], radius / 3.0).ones().map(|pos| labels[pos]).all_equal_value().unwrap()
        });
        assert!(cores.iter().all_unique());
        assert_eq!(labels_after(Mask(mask), "split=99").iter().max(), Some(&1));
    }
}

#[test]
fn splitting_labels_keeps_them_and_adds_new_ones() {
    let mut before = disks(&[(30.0, 30.0), (30.0, 48.0)], 10.0).to_grid(0, 5);
    disks(&[(48.0, 30.0)], 10.0).paint(&mut before, 1);
    let labels = labels_after(Labels(before), "split");
    assert_eq!([(30, 30), (30, 48), (48, 30)].map(|pos| labels[pos]), [5, 2, 1]);
}

#[test]
fn splitting_noise_loses_no_cell_and_joins_no_objects() {
    let mut rng = fastrand::Rng::with_seed(8);
    for cols in WIDTHS {
        let mask = !noise(&mut rng, 40, cols);
        let (regions, labels) = (mask.regions(Four), labels_after(Mask(mask.clone()), "split"));
        assert_eq!(labels.mask(|&label| label != 0), mask);
        assert!(
            mask.ones()
                .map(|pos| (labels[pos], regions.label(pos)))
                .unique()
                .map(|pair| pair.0)
                .all_unique()
        );
    }
}

#[test]
fn the_objects_of_a_volume_can_be_filled() {
    let slices = ["...\n.#.\n...", ".#.\n#.#\n.#.", "...\n.#.\n..."]
        .map(|it| it.parse::<BitGrid>().unwrap());
    let shell = Objects::of_mask(&slices, Adjacency::Corners).unwrap();
    let area = |most| {
        shell
            .clone()
            .apply(Step::Fill(most))
            .unwrap()
            .grouped()
            .iter()
            .map(grid_kit_measure::Cells::count)
            .sum::<usize>()
    };
    assert_eq!([None, Some(1), Some(0)].map(area), [7, 7, 6]);
}
