//! Cells, bounds and windows against plain sets.

use itertools::Itertools;
use life_universe::{BigInt, BitGrid, Options, Shape, Universe};
use proptest::prelude::*;

use crate::{Cells, GLIDER, cells, from_cells, soup};

/// The bits of an overview in which each cell is rounded down exactly.
fn exact_bits(live: &Cells, (left, top): (i64, i64), zoom: u32) -> Cells {
    live.iter().map(|(x, y)| ((x - left) >> zoom, (y - top) >> zoom)).collect()
}

fn lit(bits: &BitGrid) -> Cells {
    bits.ones().map(|at| (at.col.try_into().unwrap(), at.row.try_into().unwrap())).collect()
}

proptest! {
    #[test]
    fn views_match_the_set(
        corners in prop::collection::vec((-300..300i64, -300..300i64), 1..4),
        side in 1..50i64,
        seed: u64,
        corner in (-350..100i64, -350..100i64),
        (rows, cols) in (0..400u16, 0..400u16),
        zoom in 0..12u32,
    ) {
        let live: Cells = corners.into_iter().flat_map(|at| soup(at, side, seed)).collect();
        let universe = from_cells(&live, &Options::default());
        let in_order = live.iter().copied().sorted_by_key(|&(x, y)| (y, x));
        prop_assert!(universe.cells().unwrap().map(|cell| (cell.x, cell.y)).eq(in_order));
        prop_assert_eq!(universe.population(), live.len().into());

        let xs = live.iter().map(|cell| cell.0).minmax().into_option();
        let ys = live.iter().map(|cell| cell.1).minmax().into_option();
        let bounds = xs.zip(ys).map(|((left, right), (top, bottom))| {
            format!("{} x {} at ({left}, {top})", right - left + 1, bottom - top + 1)
        });
        prop_assert_eq!(universe.bounds().map(|bounds| bounds.to_string()), bounds);

        let shape = Shape::new(rows.into(), cols.into()).unwrap();
        let got = lit(&universe.overview(corner.0, corner.1, shape, zoom));
        let exact = exact_bits(&live, corner, zoom);
        let inside = |&&(x, y): &&(i64, i64)| (0..cols.into()).contains(&x) && (0..rows.into()).contains(&y);
        let slack = i64::from(zoom >= 5);
        let near = |set: &Cells, (x, y): (i64, i64), by: i64| {
            [(x, y), (x + by, y), (x, y + by), (x + by, y + by)].iter().any(|at| set.contains(at))
        };
        prop_assert!(exact.iter().filter(inside).all(|&at| near(&got, at, -slack)));
        // A square that straddles the top or left edge is drawn just inside it.
        let mut away_from_edges = got.iter().filter(|&&(x, y)| x.min(y) >= slack);
        prop_assert!(away_from_edges.all(|&at| near(&exact, at, slack)));
    }
}

#[test]
fn the_ends_of_i64_are_cells() {
    let corners =
        Cells::from_iter([(i64::MIN, i64::MAX), (i64::MAX, i64::MAX), (i64::MIN, i64::MIN)]);
    assert_eq!(cells(&from_cells(&corners, &Options::default())), corners);
}

#[test]
fn a_window_can_be_anywhere() {
    let far = BigInt::from(10).pow(50);
    let universe: Universe = format!("#CXRLE Pos=-{far},{far}\n{GLIDER}").parse().unwrap();
    let shape = Shape::new(3, 3).unwrap();
    assert_eq!(universe.window(-&far, far, shape).to_bytes(), [0, 1, 0, 0, 0, 1, 1, 1, 1]);
    assert_eq!(universe.window(0, 0, shape).count_ones(), 0);
    assert_eq!(universe.overview(BigInt::NEG_ONE << 200u8, 0, shape, u32::MAX).count_ones(), 1);
}

#[test]
fn a_clone_is_independent() {
    let original: Universe = GLIDER.parse().unwrap();
    let mut clone = original.clone();
    clone.advance(4u8).unwrap();
    assert_eq!(cells(&clone), cells(&original).iter().map(|(x, y)| (x + 1, y + 1)).collect());
}
