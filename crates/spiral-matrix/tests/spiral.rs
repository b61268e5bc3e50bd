//! Every approach against literal answers and a naive oracle.

use grid_kit::{Dir, Pos};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use rstest::rstest;
use spiral_matrix::{APPROACHES, Error, Spiral, Turn, spiral};

const FIRSTS: [(Dir, (isize, isize)); 4] =
    [(Dir::North, (-1, 0)), (Dir::East, (0, 1)), (Dir::South, (1, 0)), (Dir::West, (0, -1))];

/// Keeps a hand on the wall: turns whenever the cell on the inner side is new. It knows no leg lengths.
fn oracle(
    rows: usize,
    cols: usize,
    start: (usize, usize),
    first: (isize, isize),
    turn: Turn,
) -> Vec<Pos> {
    let side = 2 * rows.max(cols) + 3;
    let mut seen = vec![vec![false; side]; side];
    let step =
        |(r, c): (usize, usize), (dr, dc)| (r.strict_add_signed(dr), c.strict_add_signed(dc));
    let (mut at, mut heading, mut cells) = ((side / 2, side / 2), first, Vec::new());
    while cells.len() < rows * cols {
        seen[at.0][at.1] = true;
        let pos = Pos::new(
            (at.0 + start.0).wrapping_sub(side / 2),
            (at.1 + start.1).wrapping_sub(side / 2),
        );
        cells.extend((pos.row < rows && pos.col < cols).then_some(pos));
        at = step(at, heading);
        let turned =
            if turn == Turn::Right { (heading.1, -heading.0) } else { (-heading.1, heading.0) };
        let inner = step(at, turned);
        heading = if seen[inner.0][inner.1] { heading } else { turned };
    }
    cells
}

fn check(rows: usize, cols: usize, start: (usize, usize), first: usize, turn: Turn) {
    let expected = oracle(rows, cols, start, FIRSTS[first].1, turn);
    let mut spiral = Spiral::new(rows, cols, start)
        .unwrap()
        .with_heading(FIRSTS[first].0)
        .unwrap()
        .with_turn(turn);
    for approach in APPROACHES {
        assert_eq!((approach.solve)(&mut spiral), expected, "{} on {spiral:?}", approach.name);
    }
    let mut cells = spiral.into_iter();
    for (rank, &pos) in expected.iter().enumerate() {
        assert_eq!(spiral.rank(pos), Some(rank), "{pos} on {spiral:?}");
        assert_eq!((cells.len(), cells.next()), (expected.len() - rank, Some(pos)));
    }
    assert_eq!((cells.len(), cells.next(), cells.next()), (0, None, None));
    assert_eq!((spiral.rank((rows, 0)), spiral.rank((0, cols))), (None, None));
}

#[rstest]
#[case(1, 1, (0, 0), "0,0")]
#[case(1, 4, (0, 0), "0,0 0,1 0,2 0,3")]
#[case(1, 4, (0, 2), "0,2 0,3 0,1 0,0")]
#[case(3, 1, (1, 0), "1,0 2,0 0,0")]
#[case(3, 3, (1, 1), "1,1 1,2 2,2 2,1 2,0 1,0 0,0 0,1 0,2")]
#[case(2, 3, (1, 2), "1,2 1,1 0,1 0,2 1,0 0,0")]
fn known_spirals(
    #[case] rows: usize,
    #[case] cols: usize,
    #[case] start: (usize, usize),
    #[case] expected: &str,
) {
    assert_eq!(spiral(rows, cols, start).unwrap().join(" "), expected);
    for approach in APPROACHES {
        let cells = (approach.solve)(&mut Spiral::new(rows, cols, start).unwrap());
        assert_eq!(cells.iter().join(" "), expected, "{}", approach.name);
    }
}

#[rstest]
#[case(2, 3, (2, 0), "the start 2,0 is outside the grid of 2 x 3")]
#[case(2, 3, (0, 3), "the start 0,3 is outside the grid of 2 x 3")]
#[case(0, 0, (0, 0), "the start 0,0 is outside the grid of 0 x 0")]
fn a_start_outside_is_an_error(
    #[case] rows: usize,
    #[case] cols: usize,
    #[case] start: (usize, usize),
    #[case] message: &str,
) {
    assert_eq!(spiral(rows, cols, start).unwrap_err().to_string(), message);
}

#[test]
fn overflow_and_diagonals_are_errors() {
    assert!(matches!(
        Spiral::new(usize::MAX, 2, (0, 0)),
        Err(Error::TooLarge { rows: usize::MAX, cols: 2, .. })
    ));
    let diagonal = Spiral::new(1, 1, (0, 0)).unwrap().with_heading(Dir::NorthEast);
    assert_eq!(diagonal, Err(Error::Diagonal(Dir::NorthEast)));
}

#[test]
fn the_longest_row_does_not_overflow() {
    let last = usize::MAX - 1;
    let spiral = Spiral::new(1, usize::MAX, (0, last)).unwrap();
    assert_eq!(spiral.cells().nth(2), Some(Pos::new(0, last - 2)));
    assert_eq!((spiral.rank((0, 0)), spiral.rank((last, 0))), (Some(last), None));
    assert_eq!(Spiral::new(usize::MAX, 1, (0, 0)).unwrap().rank((last, 0)), Some(last));
}

#[rstest]
#[case(10_000, [true, true])]
#[case(1_000_000, [true, false])]
fn only_the_default_takes_a_very_long_row(#[case] cols: usize, #[case] accepted: [bool; 2]) {
    let spiral = Spiral::new(1, cols, (0, 0)).unwrap();
    assert_eq!(
        APPROACHES.iter().map(|approach| (approach.accepts)(&spiral)).collect_vec(),
        accepted
    );
    assert!(spiral.cells().eq((0..cols).map(|col| Pos::new(0, col))));
}

#[test]
fn every_spiral_to_six_by_six() {
    for (rows, cols, first, turn) in iproduct!(1..=6, 1..=6, 0..4, [Turn::Left, Turn::Right]) {
        iproduct!(0..rows, 0..cols).for_each(|start| check(rows, cols, start, first, turn));
    }
}

proptest! {
    #[test]
    fn random_spirals(rows in 1..70_usize, cols in 1..130_usize, start: (usize, usize), first in 0..4_usize, left: bool) {
        let turn = if left { Turn::Left } else { Turn::Right };
        check(rows, cols, (start.0 % rows, start.1 % cols), first, turn);
    }
}
