use grid_kit::{BitGrid, Moves, Pathfinder, Pos};
use itertools::iproduct;
use proptest::prelude::*;
use rstest::rstest;

use crate::oracle::{self, MOVES, every_mask, grounds, mask, masks, winding};

fn check(finder: &mut Pathfinder, moves: Moves, from: Pos, goals: impl IntoIterator<Item = Pos>) {
    let open = finder.mask().clone();
    let size = (open.rows(), open.cols());
    let steps = |pos| oracle::steps(size, pos, moves, |to| open[to]);
    let lengths = oracle::costs(size, [from], steps);
    for to in goals {
        let (route, towards) = (finder.path(from, to), finder.path_towards(from, to));
        let context = || format!("{from} to {to} by {finder:?} on {open:?}");

        let gap = |a: usize, b: usize, side: usize| {
            a.abs_diff(b).min(if moves == moves.wrapped() { side - a.abs_diff(b) } else { side })
        };
        let squared =
            |pos: Pos| gap(pos.row, to.row, size.0).pow(2) + gap(pos.col, to.col, size.1).pow(2);
        let reached = lengths.positions().filter_map(|pos| Some((squared(pos), lengths[pos]?)));
        let best = reached.min_by(|a, b| a.partial_cmp(b).unwrap());
        assert_eq!(towards.is_some(), best.is_some(), "{}", context());
        if let Some((route, (least, length))) = towards.zip(best) {
            assert_eq!((route[0], squared(route[route.len() - 1])), (from, least), "{}", context());
            assert!((oracle::walk(&route, steps) - length).abs() < 1e-9, "{}", context());
        }

        assert_eq!(route.is_some(), lengths[to].is_some(), "{}", context());
        let Some((route, length)) = route.zip(lengths[to]) else { continue };
        let cells = route.cells();
        assert_eq!((cells[0], cells[cells.len() - 1]), (from, to));
        for found in [route.cost(), oracle::walk(cells, steps)] {
            assert!((found - length).abs() < 1e-9, "{found} for {length}: {}", context());
        }
    }
}

#[rstest]
fn every_path_to_three_by_three(#[values(0, 1, 2, 3, 4, 5)] moves: usize) {
    for (open, is_prepared) in iproduct!(every_mask(3).collect::<Vec<_>>(), [false, true]) {
        let mut finder = Pathfinder::new(&open, MOVES[moves]);
        if is_prepared {
            finder.prepare();
        }
        for from in open.shape().positions() {
            check(&mut finder, MOVES[moves], from, open.shape().positions());
        }
    }
}

#[test]
fn a_door_opened_after_preparing_is_used() {
    let mut finder = Pathfinder::new(&mask("##.##/##.##"), Moves::EightNoCornerCutting);
    let length = |finder: &mut Pathfinder| finder.path((0, 1), (0, 3)).map(|route| route.cost());
    finder.prepare();
    assert_eq!(length(&mut finder), None);
    finder.set((1, 2), true);
    assert_eq!(length(&mut finder), Some(4.0));

    finder.prepare();
    finder.set((1, 2), false);
    assert_eq!(length(&mut finder), None);
    finder.set((1, 2), true);
    assert_eq!(length(&mut finder), Some(4.0));
    assert!(format!("{finder:?}").contains("is_prepared: true"));
}

#[test]
fn a_long_winding_corridor() {
    let mut finder = Pathfinder::new(&winding(512), Moves::EightNoCornerCutting);
    for _ in 0..2 {
        let route = finder.path((0, 0), (0, 511)).unwrap();
        assert_eq!(route.cells().len(), 256 * 513);
        finder.prepare();
    }
}

#[test]
#[should_panic(expected = "position 0,2 is outside a grid of 1 x 2")]
fn an_end_outside_panics() {
    Pathfinder::new(&mask(".#"), Moves::Four).path((0, 0), (0, 2));
}

proptest! {
    #[test]
    fn queries_between_edits(
        open in prop_oneof![masks(20), grounds(20)],
        is_turned: bool,
        moves in prop_oneof![Just(2), 0..6_usize],
        seed: u64,
    ) {
        let (open, moves): (BitGrid, _) = (if is_turned { open.transposed() } else { open }, MOVES[moves]);
        let (mut rng, shape) = (fastrand::Rng::with_seed(seed), open.shape());
        let mut finder = Pathfinder::new(&open, moves);
        for round in 0..4 {
            let [from, goals @ ..] = [(); 12].map(|()| shape.pos_of(rng.usize(..shape.area())));
            check(&mut finder, moves, from, goals);
            if rng.bool() {
                finder.prepare();
            }
            for pos in goals.into_iter().take(round * 4) {
                finder.set(pos, rng.u8(..8) == 0);
            }
        }
    }
}
