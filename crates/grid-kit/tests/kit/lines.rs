use grid_kit::{BitGrid, Dir, Error, Offset, Pos, Shape};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use rstest::rstest;

use crate::oracle::{MOVES, grounds, mask, masks};

#[rstest]
#[case(Dir::East.offset(), "1,1 1,2 1,3 1,4")]
#[case(Dir::NorthWest.offset(), "1,1 0,0")]
#[case(Offset::new(1, 2), "1,1 2,3")]
#[case(Offset::new(0, 0), "1,1")]
fn rays(#[case] by: Offset, #[case] cells: &str) {
    assert_eq!(Shape::new(4, 5).unwrap().ray((1, 1), by).join(" "), cells);
}

#[test]
fn lines_keep_within_half_a_cell_and_are_the_same_backwards() {
    let cells = Shape::new(9, 9).unwrap().positions();
    for (a, b) in iproduct!(cells.clone(), cells) {
        let line = a.line_to(b).collect_vec();
        assert_eq!((line[0], line[line.len() - 1], line.len()), (a, b, a.chebyshev(b) + 1));
        assert!(line.array_windows().all(|[p, q]| p.chebyshev(*q) == 1));
        let cross =
            |p: Pos| ((p - a).rows * (b - a).cols - (p - a).cols * (b - a).rows).unsigned_abs();
        assert!(line.iter().all(|&p| 2 * cross(p) <= a.chebyshev(b)));
        assert!(b.line_to(a).rev().eq(line));
    }
    let far = Pos::new(usize::MAX, usize::MAX);
    assert_eq!(Pos::new(0, 0).line_to(far).nth_back(1), Some(far - (1, 1)));
}

#[test]
fn a_wall_hides_what_is_behind_it_but_not_itself() {
    let floor = mask("#####/##.##/#####");
    let seen = BitGrid::from_fn(3, 5, |pos| floor.line_of_sight((1, 0), pos));
    assert_eq!(seen, mask("####./###../#####"));
    let cells = floor.shape().positions();
    assert!(
        iproduct!(cells.clone(), cells)
            .all(|(a, b)| floor.line_of_sight(a, b) == floor.line_of_sight(b, a))
    );
}

#[test]
fn masks_from_points() {
    let (cells, corner) = BitGrid::from_points([(5, -3), (4, -1), (5, -3)]).unwrap();
    assert_eq!((cells, corner), (mask("..#/#.."), Offset::new(4, -3)));
    assert_eq!(
        BitGrid::from_points(Vec::<Offset>::new()),
        Ok((BitGrid::new(0, 0), Offset::default()))
    );
    let apart = BitGrid::from_points([(isize::MIN, 0), (isize::MAX, 0)]);
    assert!(matches!(apart, Err(Error::TooLarge { .. })));
}

/// Whether the segment between two centres meets the square of `cell`, its edges included.
fn touches(a: Pos, b: Pos, cell: Pos) -> bool {
    let (along, to_cell) = (b - a, cell - a);
    let cross = to_cell.rows * along.cols - to_cell.cols * along.rows;
    a.manhattan(cell) + cell.manhattan(b) == a.manhattan(b)
        && 2 * cross.unsigned_abs() <= along.manhattan()
}

#[test]
fn a_supercover_has_every_touched_cell_in_order() {
    let cells = Shape::new(8, 10).unwrap().positions();
    for (a, b) in iproduct!(cells.clone(), cells.clone()) {
        let line = a.supercover_to(b).collect_vec();
        assert!(line.is_sorted_by_key(|pos| a.manhattan(*pos)));
        assert!(line.into_iter().sorted().eq(cells.clone().filter(|&cell| touches(a, b, cell))));
    }
}

proptest! {
    #[test]
    fn smoothed_routes_touch_no_wall(floor in prop_oneof![masks(12), grounds(20)], picks: [usize; 2], moves in 0..3_usize) {
        let from = floor.shape().pos_of(picks[0] % floor.shape().area());
        let steps = floor.distances([from], MOVES[moves]);
        let route = steps.path_from(steps.iter().nth(picks[1] % steps.iter().count()).unwrap().0).unwrap();
        let is_clear = |a, b| (!&floor).ones().all(|wall| wall == a || wall == b || !touches(a, b, wall));
        let waypoints = floor.smoothed(&route);
        prop_assert_eq!((waypoints.first(), waypoints.last()), (route.first(), route.last()));
        prop_assert!(route.iter().filter(|pos| waypoints.contains(pos)).eq(&waypoints));
        prop_assert!(waypoints.array_windows().all(|&[a, b]| is_clear(a, b) || moves == 1 && a.chebyshev(b) == 1));
        prop_assert!(waypoints.array_windows().all(|&[a, _, c]| !is_clear(a, c)));
        prop_assert!(floor.smoothed(&[]).is_empty());
    }
}

proptest! {
    #[test]
    fn tests_of_lines_agree_with_their_cells(floor in prop_oneof![masks(12), grounds(20)], pick: usize) {
        let a = floor.shape().pos_of(pick % floor.shape().area());
        for b in floor.shape().positions() {
            let passes = |pos| floor[pos] || pos == a || pos == b;
            prop_assert_eq!(floor.line_of_sight(a, b), a.line_to(b).all(passes));
            prop_assert_eq!(floor.line_is_clear(a, b), a.supercover_to(b).all(passes));
        }
    }
}
