use grid_kit::Connectivity::{Eight, Four};
use grid_kit::{BitGrid, Element, Pos};
use itertools::iproduct;
use proptest::prelude::*;
use rstest::rstest;

use crate::oracle::{every_mask, grounds, mask, masks};

type Offsets = Vec<(isize, isize)>;
type Holds = Box<dyn Fn(usize, usize) -> bool>;

fn is_set(mask: &BitGrid, pos: Pos, (dy, dx): (isize, isize)) -> Option<bool> {
    mask.get((pos.row.wrapping_add_signed(dy), pos.col.wrapping_add_signed(dx)))
}

fn dilated(mask: &BitGrid, offsets: &Offsets) -> BitGrid {
    BitGrid::from_fn(mask.rows(), mask.cols(), |pos| {
        offsets.iter().any(|&(dy, dx)| is_set(mask, pos, (-dy, -dx)) == Some(true))
    })
}

fn eroded(mask: &BitGrid, offsets: &Offsets) -> BitGrid {
    BitGrid::from_fn(mask.rows(), mask.cols(), |pos| {
        offsets.iter().all(|&offset| is_set(mask, pos, offset) != Some(false))
    })
}

fn offsets_of(element: &BitGrid) -> Offsets {
    let centre = Pos::new(element.rows() / 2, element.cols() / 2);
    element.ones().map(|pos| pos - centre).map(|offset| (offset.rows, offset.cols)).collect()
}

fn check(mask: &BitGrid, element: &Element, offsets: &Offsets) {
    let (grown, shrunk) = (dilated(mask, offsets), eroded(mask, offsets));
    assert_eq!(mask.dilated(element), grown, "{mask:?} by {element:?}");
    assert_eq!(mask.eroded(element), shrunk, "{mask:?} by {element:?}");
    assert_eq!(mask.opened(element), dilated(&shrunk, offsets));
    assert_eq!(mask.closed(element), eroded(&grown, offsets));
    assert_eq!((mask - mask.closed(element)).count_ones(), 0);
}

/// Each round element, with whether it holds an offset of so many rows and columns.
fn round(radius: usize) -> [(Element, Holds); 3] {
    [
        (Element::square(radius), Box::new(move |dy, dx| dy.max(dx) <= radius)),
        (Element::diamond(radius), Box::new(move |dy, dx| dy + dx <= radius)),
        (Element::disk(radius), Box::new(move |dy, dx| dy * dy + dx * dx <= radius * radius)),
    ]
}

#[test]
fn every_tiny_mask_by_every_round_element() {
    for radius in 0..=4 {
        for (element, holds) in round(radius) {
            let side = 2 * radius + 1;
            let offsets = offsets_of(&BitGrid::from_fn(side, side, |pos| {
                holds(pos.row.abs_diff(radius), pos.col.abs_diff(radius))
            }));
            every_mask(3).for_each(|mask| check(&mask, &element, &offsets));
        }
    }
}

/// A dilation is the union of those of single cells, so this covers every mask of these shapes.
#[rstest]
fn each_cell_grows_to_the_whole_element(
    #[values((1, 40), (40, 1), (2, 23), (9, 11))] shape: (usize, usize),
) {
    let (rows, cols) = shape;
    for (radius, row, col) in iproduct!(0..42, 0..rows, 0..cols) {
        let dot = BitGrid::from_fn(rows, cols, |pos| pos == Pos::new(row, col));
        for (element, holds) in round(radius) {
            let expected = BitGrid::from_fn(rows, cols, |pos| {
                holds(pos.row.abs_diff(row), pos.col.abs_diff(col))
            });
            assert_eq!(dot.dilated(&element), expected, "{row},{col} by {element:?}");
        }
    }
}

#[rstest]
fn a_radius_may_be_any_size(
    #[values(Element::square, Element::diamond, Element::disk, |side| Element::rectangle(side, side))]
    element: fn(usize) -> Element,
) {
    let element = element(usize::MAX);
    assert_eq!(mask("#../...").dilated(&element), mask("###/###"));
    assert_eq!(mask("###/##.").eroded(&element), mask(".../..."));
    assert_eq!(mask("###/###").eroded(&element), mask("###/###"));
    assert_eq!(BitGrid::new(0, 5).closed(&element), BitGrid::new(0, 5));
}

/// These are many bands high, so rows on both sides of each cut are checked.
#[rstest]
fn tall_masks(#[values((2300, 50), (800, 193), (150, 2100))] shape: (usize, usize)) {
    let mut rng = fastrand::Rng::with_seed(1);
    let dots = BitGrid::from_fn(shape.0, shape.1, |_| rng.u8(..) < 12);
    let (hook, bar) = (mask("#..../...../...##/..#../#...."), !BitGrid::new(6, 2));
    for mask in [!&dots, dots] {
        check(&mask, &Element::from_mask(&hook), &offsets_of(&hook));
        check(&mask, &Element::rectangle(6, 2), &offsets_of(&bar));
    }
}

#[test]
fn a_row_may_reach_any_way_each_side() {
    let dots = BitGrid::from_fn(2, 260, |pos| pos.col == 63 + 65 * pos.row);
    for (left, right) in iproduct!(0..68, 0..68) {
        let row = BitGrid::from_fn(1, 141, |pos| (70 - left..=70 + right).contains(&pos.col));
        let expected = BitGrid::from_fn(2, 260, |pos| {
            (pos.col.saturating_sub(right)..=pos.col + left).contains(&(63 + 65 * pos.row))
        });
        assert_eq!(dots.dilated(&Element::from_mask(&row)), expected, "{left} and {right}");
    }
}

proptest! {
    #[test]
    fn any_mask_as_the_element(mask in masks(6), element in masks(4)) {
        check(&mask, &Element::from_mask(&element), &offsets_of(&element));
    }

    #[test]
    fn rectangles(ground in grounds(12), rows in 0..6_usize, cols in prop_oneof![0..20_usize, 120..300_usize]) {
        check(&!ground, &Element::rectangle(rows, cols), &offsets_of(&!BitGrid::new(rows, cols)));
    }

    #[test]
    fn large_radii(rows in 1..150_usize, cols in 1..330_usize, radius in 0..260_usize, seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let dots = [(); 2].map(|()| Pos::new(rng.usize(..rows), rng.usize(..cols)));
        let mask = BitGrid::from_fn(rows, cols, |pos| dots.contains(&pos));
        for (element, holds) in round(radius) {
            let is_near = |pos: Pos| dots.iter().any(|dot| holds(dot.row.abs_diff(pos.row), dot.col.abs_diff(pos.col)));
            prop_assert_eq!(mask.dilated(&element), BitGrid::from_fn(rows, cols, is_near));
        }
    }

    #[test]
    fn thinning_noise(mask in masks(30)) {
        check_skeleton(&mask);
    }

    #[test]
    fn thinning_thick_shapes(ground in grounds(40)) {
        check_skeleton(&ground);
    }
}

/// Guo and Hall's algorithm and then Rosenfeld's, a cell at a time.
fn thinned(mask: &BitGrid) -> BitGrid {
    const AROUND: [(isize, isize); 8] =
        [(0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1)];
    let pass = |mask: BitGrid, side: usize, is_guo_hall: bool| {
        BitGrid::from_fn(mask.rows(), mask.cols(), |pos| {
            let x = |i: usize| is_set(&mask, pos, AROUND[i % 8]) == Some(true);
            let count =
                |test: &dyn Fn(usize) -> bool| (0..8).step_by(2).filter(|&i| test(i)).count();
            let is_peeled = || {
                if is_guo_hall {
                    let pairs = count(&|i| x(i) || x(i + 1)).min(count(&|i| x(i + 1) || x(i + 2)));
                    (2..=3).contains(&pairs)
                        && !((x(side + 1) || x(side + 2) || !x(side + 7)) && x(side))
                } else {
                    (0..8).filter(|&i| x(i)).count() > 1 && !x(side)
                }
            };
            mask[pos] && !(count(&|i| !x(i) && (x(i + 1) || x(i + 2))) == 1 && is_peeled())
        })
    };
    let (mut mask, mut last) = (mask.clone(), None);
    for (sides, is_guo_hall) in [(&[0, 4][..], true), (&[2, 6, 0, 4], false)] {
        while last.replace(mask.clone()).as_ref() != Some(&mask) {
            mask = sides.iter().fold(mask, |mask, &side| pass(mask, side, is_guo_hall));
        }
        last = None;
    }
    mask
}

fn check_skeleton(mask: &BitGrid) {
    let skeleton = mask.thinned();
    assert_eq!(skeleton, thinned(mask), "{mask:?}");
    let topology = |mask: &BitGrid| {
        (mask.regions(Eight).count(), (!mask.padded(1, false)).regions(Four).count())
    };
    assert_eq!(topology(&skeleton), topology(mask), "{mask:?}");
    let is_inner =
        |&pos: &Pos| skeleton.neighbours(pos, Eight).filter(|&next| skeleton[next]).count() > 1;
    for pos in skeleton.ones().filter(is_inner).take(20) {
        let mut less = skeleton.clone();
        less.set(pos, false);
        assert_ne!(topology(&less), topology(mask), "{pos} of {skeleton:?}");
    }
}

#[test]
fn thinning_every_tiny_mask() {
    every_mask(4).for_each(|mask| check_skeleton(&mask));
}

proptest! {
    #[test]
    fn a_unit_fits_on_the_floor_and_inside_the_grid(
        floor in prop_oneof![masks(8), crate::oracle::grounds(12)],
        rows in 0..6_usize,
        cols in prop_oneof![0..6_usize, 60..140_usize],
    ) {
        let covered = |pos: grid_kit::Pos| itertools::iproduct!(pos.row..pos.row + rows, pos.col..pos.col + cols);
        let fits = |pos| covered(pos).all(|cell| floor.get(cell) == Some(true));
        prop_assert_eq!(floor.fits(rows, cols), BitGrid::from_fn(floor.rows(), floor.cols(), fits));
        prop_assert_eq!(floor.fits(usize::MAX, usize::MAX).count_ones(), 0);
    }
}
