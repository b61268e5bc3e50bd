use grid_kit::{BitGrid, Dir, Offset, Pos, Sight};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;

use crate::oracle::{every_mask, masks};

/// The floor, and whether two walls that meet at a corner stop sight.
type Map<'a> = (&'a BitGrid, bool);

/// Whether light gets as far as `depth` on a ray just to one `side` of the slope `across / per`.
fn is_lit(
    (clear, stops): Map<'_>,
    from: Pos,
    ahead: Dir,
    depth: isize,
    (across, per): (isize, isize),
    side: isize,
) -> bool {
    let is_in_quarter = (2 * across + side).abs() < 2 * per;
    let nearest = |step: isize| (4 * step * across + 2 * per + side).div_euclid(4 * per);
    let is_clear = |step, across| {
        clear.step(from, ahead * step + ahead.turn_right() * across).is_some_and(|pos| clear[pos])
    };
    // The ray comes to a clear cell by a diagonal step between two walls.
    let squeezes = |step| {
        let (before, now) = (nearest(step - 1), nearest(step));
        before != now && is_clear(step, now) && !is_clear(step - 1, now) && !is_clear(step, before)
    };
    is_in_quarter
        && (1..depth).all(|step| is_clear(step, nearest(step)))
        && !(stops && (1..=depth).any(squeezes))
}

/// Casts a ray at a clear cell's centre. At a wall, it casts one past each edge of every cell.
fn sees(map @ (clear, _): Map<'_>, from: Pos, to: Pos) -> bool {
    let dot = |a: Offset, b: Offset| a.rows * b.rows + a.cols * b.cols;
    from == to
        || [Dir::North, Dir::East, Dir::South, Dir::West].into_iter().any(|ahead| {
            let [depth, across] =
                [ahead, ahead.turn_right()].map(|dir| dot(to - from, dir.offset()));
            let lit = |slope, side| is_lit(map, from, ahead, depth, slope, side);
            let at_centre = || lit((across, depth), -1) || lit((across, depth), 1);
            let edges = (1..=depth)
                .flat_map(|step| (-step..step).map(move |cell| (2 * cell + 1, 2 * step)));
            let hits = |&((up, per), side): &((isize, isize), isize)| {
                (4 * (up * depth - across * per) + side).abs() < 2 * per
            };
            depth >= across.abs()
                && (at_centre()
                    || !clear[to]
                        && iproduct!(edges, [-1, 1])
                            .filter(hits)
                            .any(|(slope, side)| lit(slope, side)))
        })
}

fn check(clear: &BitGrid, from: Pos, radius: usize) {
    let is_near = |to: Pos| {
        to.row.abs_diff(from.row).pow(2) + to.col.abs_diff(from.col).pow(2) <= radius * radius
    };
    for stops in [false, true] {
        let sight = if stops { Sight::new(radius).stopped_at_corners() } else { radius.into() };
        let is_seen = |to| is_near(to) && sees((clear, stops), from, to);
        let expected = BitGrid::from_fn(clear.rows(), clear.cols(), is_seen);
        assert_eq!(
            clear.field_of_view(from, sight),
            expected,
            "from {from}, {sight:?}, on {clear:?}"
        );
        assert!(clear.visible(from, sight).sorted().eq(expected.ones()));
    }
}

#[test]
fn a_diagonal_wall_can_stop_sight() {
    let floor = BitGrid::from_fn(7, 7, |pos| pos.row + pos.col != 5);
    let beyond = |sight| floor.visible((2, 2), sight).any(|pos| pos.row + pos.col > 5);
    assert!(beyond(Sight::new(10)) && !beyond(Sight::new(10).stopped_at_corners()));
}

#[test]
fn every_tiny_mask() {
    for clear in every_mask(4).step_by(3) {
        clear.shape().positions().step_by(3).for_each(|from| check(&clear, from, 9));
    }
}

#[test]
fn a_whole_room_is_seen_from_anywhere_in_it() {
    for (rows, cols) in iproduct!([1, 2, 7], [1, 3, 30]) {
        let floor = (!BitGrid::new(rows, cols)).padded(1, false).padded(2, true);
        let room = (!BitGrid::new(rows + 2, cols + 2)).padded(2, false);
        for from in (&floor & &room).ones() {
            assert_eq!(floor.field_of_view(from, usize::MAX), room, "from {from}");
        }
    }
}

#[test]
fn a_long_corridor_needs_no_deep_stack() {
    let corridor = !BitGrid::new(1, 1 << 20);
    assert_eq!(corridor.field_of_view((0, 0), usize::MAX), corridor);
}

proptest! {
    #[test]
    fn noise(clear in masks(14), pick: usize, radius in 0..24_usize) {
        check(&clear, clear.shape().pos_of(pick % clear.shape().area()), radius);
    }

    #[test]
    fn sight_is_mutual(walls in 0.02..0.3, radius in 1..20_usize, stops: bool, seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let clear = BitGrid::from_fn(13, 14, |_| rng.f64() > walls);
        let sight = if stops { Sight::new(radius).stopped_at_corners() } else { radius.into() };
        let views = grid_kit::Grid::from_fn(13, 14, |pos| clear.field_of_view(pos, sight));
        prop_assert!(iproduct!(clear.ones(), clear.ones()).all(|(a, b)| views[a][b] == views[b][a]));
    }
}
